//! A game in progress.

pub(crate) mod event;
pub(crate) mod save;
pub(crate) mod snapshot;

use alloc::vec::Vec;
use core::fmt;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::error::raise;
use dungeon_level::grid::room::health_after;
use dungeon_level::level::LevelData;
use dungeon_level::{Direction, Error, Level, Part, Pos, Route, Sought, Step, Way};
use event::{Event, Logged};
use save::{BadSave, Save};
use snapshot::{OtherLevel, Snapshot, fingerprint};

use crate::game::campaign::{Kept, StagedPuzzle};
use crate::game::mechanics::{Deed, Demand, Traits};
use crate::game::memory::has;
use crate::game::refusal::Refusal;
use crate::game::rulebook::Rulebook;
use crate::game::variants::pruned;
use crate::layout::level_buf::LevelBuf;
use crate::search::campaign::driver as campaigns;
use crate::search::campaign::planner::StagePlace;
use crate::search::general::driver::way_on;
use crate::search::shorten::shorter_moves;
use crate::search::work::{OutOfWork, Work};

/// A game in progress, under the very rules that its level was solved by.
///
/// ```
/// # use dungeon::{Direction, Layout, Moves, Play, Refusal, Rules};
/// let mut layout = Layout::new(1, 4);
/// layout.item((0, 0), "key", 1).start((0, 1)).door((0, 2), "key", 1);
/// let level = layout.solve(Rules::new().moves(Moves::FourWay))?;
///
/// let mut play = Play::new(level.as_level(), 10);
/// assert!(matches!(play.step(Direction::Right), Err(Refusal::Door)));
/// for step in play.hint()?.unwrap().route() {
///     play.follow(step).unwrap();
/// }
/// assert!(play.is_won());
/// # Ok::<(), dungeon::Error>(())
/// ```
#[derive(Clone)]
pub struct Play<'a> {
    level: HeldLevel<'a>,
    /// The rules of the level, or of that level of a campaign which is played.
    book: Rulebook,
    now: Snapshot,
    /// What the last step did.
    log: Vec<Logged>,
}

/// A game in progress that owns its level, from [`Play::owning`].
pub type OwnedPlay = Play<'static>;

#[derive(Clone, Debug)]
enum HeldLevel<'a> {
    Borrowed(Level<'a>),
    Owned(LevelBuf),
}

impl HeldLevel<'_> {
    fn get(&self) -> Level<'_> {
        match self {
            Self::Borrowed(level) => *level,
            Self::Owned(level) => level.as_level(),
        }
    }
}

impl<'a> Play<'a> {
    /// Enters the start with this health, which is cut to `max_hp`.
    #[must_use]
    pub fn new(level: Level<'a>, hp: u32) -> Self {
        Self::begin(HeldLevel::Borrowed(level), hp)
    }

    /// As [`new`](Play::new), for a game that owns its level and so can be kept anywhere.
    ///
    /// ```
    /// # use dungeon::{Layout, OwnedPlay, Play, Rules};
    /// struct Resources {
    ///     play: OwnedPlay,
    /// }
    /// let resources = Resources { play: Play::owning(Layout::new(2, 3).solve(Rules::new())?, 10) };
    /// assert_eq!(resources.play.level().cols(), 3);
    /// # Ok::<(), dungeon::Error>(())
    /// ```
    #[must_use]
    pub fn owning(level: LevelBuf, hp: u32) -> Self {
        Self::begin(HeldLevel::Owned(level), hp)
    }

    fn begin(level: HeldLevel<'a>, hp: u32) -> Self {
        let puzzle = Puzzle::of_level(level.get());
        let kept =
            StagedPuzzle::of(&puzzle).map(|campaign| campaign.first_kept()).unwrap_or_default();
        let (book, now) = Snapshot::before_start(&puzzle, fingerprint(&puzzle), 0, kept, hp);
        let mut play = Self { level, book, now, log: Vec::new() };
        if hp > 0 {
            play.enter(None, play.now.place);
            play.advance();
        }
        play
    }

    /// Puts the winner of a campaign's level on the start of the next.
    fn advance(&mut self) {
        while self.is_won() && self.now.stage + 1 < LevelData::of(self.level()).table.stage_count()
        {
            let puzzle = Puzzle::of_level(self.level());
            let Some(campaign) = StagedPuzzle::of(&puzzle) else { return };
            let from = self.at();
            let kept = campaign.held(&self.book, &self.now.memory);
            let Snapshot { level, stage, hp, .. } = self.now;
            (self.book, self.now) = Snapshot::before_start(&puzzle, level, stage + 1, kept, hp);
            self.log.push(Logged::nameless(Event::Jumped { from, to: self.at() }));
            self.enter(None, self.now.place);
        }
    }

    /// How the level that is played was entered. Outside a campaign that is the start of the game.
    #[must_use]
    pub fn save(&self) -> Save {
        let puzzle = Puzzle::of_level(self.level());
        let (levels, items) = save_names(&puzzle);
        let level = levels[self.now.stage];
        let mut held: Vec<_> = items.into_iter().zip(self.now.kept.iter().copied()).collect();
        held.retain(|item| item.1 > 0);
        let namesakes = levels[..self.now.stage].iter().filter(|&&name| name == level).count();
        Save { namesakes, ..Save::new(level, self.now.first_hp, &held) }
    }

    /// Begins the level of a save afresh, with its health and its items. It does not ask whether a
    /// player could have come by those.
    ///
    /// # Errors
    ///
    /// When the save's level, health or items do not fit this game. Then nothing changes.
    pub fn load(&mut self, save: &Save) -> Result<(), BadSave> {
        let puzzle = Puzzle::of_level(self.level());
        let (levels, items) = save_names(&puzzle);
        let stage =
            (0..levels.len()).filter(|&stage| levels[stage] == save.level).nth(save.namesakes);
        let stage = stage.ok_or_else(|| BadSave::Level(save.level.clone()))?;
        let mut kept: Kept = vec![0; items.len()];
        for (name, count) in &save.items {
            let item = items.iter().position(|item| item.to_lowercase() == name.to_lowercase());
            let item = item.ok_or_else(|| BadSave::Item(name.clone()))?;
            kept[item] = kept[item].saturating_add(*count);
        }
        if !(1..=puzzle.options.max_hp).contains(&save.hp) {
            return Err(BadSave::Health(puzzle.options.max_hp));
        }
        self.log.clear();
        (self.book, self.now) =
            Snapshot::before_start(&puzzle, self.now.level, stage, kept, save.hp);
        self.enter(None, self.now.place);
        self.advance();
        Ok(())
    }

    fn pos(&self, place: usize) -> Pos {
        let (row, col) = self.book.pos(place);
        (self.now.top + row, col)
    }

    fn enter(&mut self, from: Option<usize>, place: usize) {
        let book = &self.book;
        let at = self.pos(place);
        let mut memory = self.now.memory.clone();
        let cost = from.map_or(0, |from| book.step_cost(from));
        let change = book.arrive(None, place, &mut memory);
        let before = i64::from(self.now.hp) - cost;
        self.now.place = place;
        let after = health_after(before, change, book.options.max_hp.into());
        self.now.hp = after.max(0) as u32;
        self.log.extend(match change {
            0 => None,
            ..0 => Some(Logged::nameless(Event::Hurt { at, amount: -change as u32 })),
            _ => Some(Logged::nameless(Event::Healed { at, amount: (after - before) as u32 })),
        });
        if self.now.hp == 0 {
            return;
        }
        let old = core::mem::replace(&mut self.now.memory, memory);
        for &mechanic in &book.at(place).mechanics {
            let Traits { bit: Some(bit), deed: Some(deed), .. } = Traits::of(mechanic) else {
                continue;
            };
            let is_on = has(&self.now.memory, bit);
            let (kind, count) = mechanic
                .count_change()
                .map_or((0, 0), |it| (it.kind, it.count.unsigned_abs() as u32));
            let (event, name) = match deed {
                _ if is_on == has(&old, bit) => continue,
                Deed::Opens => (Event::Opened { at, item: "", count }, kind),
                Deed::Takes { .. } => (Event::PickedUp { at, item: "", count }, kind),
                Deed::Flips { name } => (Event::Flipped { at, switch: "", is_on }, name),
            };
            self.log.push(Logged { event, name: book.item_kinds[name].name.clone() });
        }
    }

    fn jump(&mut self, to: usize) {
        self.log.push(Logged::nameless(Event::Jumped { from: self.at(), to: self.pos(to) }));
        self.enter(Some(self.now.place), to);
    }

    fn go(&mut self, to: Result<usize, Refusal>, is_a_jump: bool) -> Result<(), Refusal> {
        self.log.clear();
        let to = if self.is_won() || self.is_dead() { Err(Refusal::Over) } else { to }?;
        match self.book.lock(&self.book.at(to).mechanics, &self.now.memory) {
            Some(Demand::Pay { .. }) => return Err(Refusal::Door),
            Some(Demand::Hold { .. } | Demand::Switch { .. }) => return Err(Refusal::Gate),
            None if is_a_jump => self.jump(to),
            None => self.enter(Some(self.now.place), to),
        }
        let is_sent_on = to != self.book.room(to) && !self.is_won() && !self.is_dead();
        if let Some(end) = self.book.at(to).teleport.filter(|_| is_sent_on) {
            self.jump(end);
        }
        self.advance();
        Ok(())
    }

    /// The level that is played.
    #[must_use]
    pub fn level(&self) -> Level<'_> {
        self.level.get()
    }

    /// What the last step did, in order, or at first what entering the start did. There are none
    /// after a step that was refused, and after [`restore`](Self::restore).
    ///
    /// ```
    /// # use dungeon::{Direction, Event, Layout, Play, Rules};
    /// let level = Layout::new(1, 3).once((0, 1), -4).item((0, 1), "key", 1).solve(Rules::new())?;
    /// let mut play = Play::owning(level, 10);
    /// play.step(Direction::Right).unwrap();
    /// let events: Vec<Event> = play.events().collect();
    /// assert!(matches!(events[..], [Event::Hurt { amount: 4, .. }, Event::PickedUp { item: "key", .. }]));
    /// # Ok::<(), dungeon::Error>(())
    /// ```
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        self.log.iter().map(Logged::named)
    }

    /// The game as it stands, to go back to.
    ///
    /// ```
    /// # use dungeon::{Direction, Layout, Play, Rules};
    /// let mut play = Play::owning(Layout::new(1, 3).effect((0, 1), -4).solve(Rules::new())?, 10);
    /// let before = play.snapshot();
    /// play.step(Direction::Right).unwrap();
    /// play.restore(&before).unwrap();
    /// assert_eq!((play.at(), play.hp()), ((0, 0), 10));
    /// # Ok::<(), dungeon::Error>(())
    /// ```
    #[must_use]
    pub fn snapshot(&self) -> Snapshot {
        self.now.clone()
    }

    /// Goes back to a snapshot of this game, or of another game of the same level.
    ///
    /// # Errors
    ///
    /// When the snapshot's level differs in its name, rules, rooms or mechanics, which a 64-bit hash
    /// tells. Then nothing changes.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), OtherLevel> {
        if snapshot.level != self.now.level {
            return Err(OtherLevel);
        }
        if (snapshot.stage != self.now.stage || snapshot.kept != self.now.kept)
            && let Some(campaign) = StagedPuzzle::of(&Puzzle::of_level(self.level()))
        {
            self.book = campaign.book(snapshot.stage, &snapshot.kept);
        }
        self.now = snapshot.clone();
        self.log.clear();
        Ok(())
    }

    /// Steps to a neighbour, and on to its far end if it is a teleport.
    ///
    /// # Errors
    ///
    /// When the step is not allowed. Then nothing changes.
    pub fn step(&mut self, direction: Direction) -> Result<(), Refusal> {
        let to = self.book.step(self.book.room(self.now.place), direction as usize);
        self.go(to, false)
    }

    /// Takes the stairs of this room.
    ///
    /// # Errors
    ///
    /// As [`step`](Self::step).
    pub fn take_stairs(&mut self) -> Result<(), Refusal> {
        self.go(self.book.at(self.now.place).stairs.ok_or(Refusal::NoStairs), true)
    }

    /// Takes a step of a route. The start and a teleport's jump happen by themselves, so for those
    /// it does nothing.
    ///
    /// # Errors
    ///
    /// As [`step`](Self::step).
    pub fn follow(&mut self, step: Step) -> Result<(), Refusal> {
        self.log.clear();
        match step.way {
            Way::Step(direction) => self.step(direction),
            Way::Stairs => self.take_stairs(),
            _ => Ok(()),
        }
    }

    /// Where the player is.
    #[must_use]
    pub fn at(&self) -> Pos {
        self.pos(self.now.place)
    }

    /// The part of a world or the level of a campaign that the player is in.
    #[must_use]
    pub fn part(&self) -> Option<Part<'_>> {
        self.level().parts().find(|part| part.room(self.at()).is_some())
    }

    /// The health, which is 0 once the level is lost.
    #[must_use]
    pub fn hp(&self) -> u32 {
        self.now.hp
    }

    /// Whether the level is won.
    #[must_use]
    pub fn is_won(&self) -> bool {
        self.now.hp > 0 && self.book.is_won(self.now.place, &self.now.memory)
    }

    /// Whether the player has died. To learn whether a living one can still win, ask for a hint.
    #[must_use]
    pub fn is_dead(&self) -> bool {
        self.now.hp == 0
    }

    /// The items that are held, and how many of each.
    pub fn held(&self) -> impl Iterator<Item = (&str, u64)> {
        let kinds = self.book.item_kinds.iter().enumerate();
        let counts =
            kinds.map(|(i, kind)| (&*kind.name, self.book.held(i, &self.now.memory) as u64));
        counts.filter(|held| held.1 > 0)
    }

    /// Whether a switch is on.
    #[must_use]
    pub fn is_on(&self, switch: &str) -> bool {
        self.book.is_on(switch, &self.now.memory)
    }

    /// Whether a room had something that acts once, and all of that has: its monster is dead, its
    /// potion drunk, its item taken or its door open. In a campaign only the level that is played has such rooms.
    #[must_use]
    pub fn is_spent(&self, at: Pos) -> bool {
        let row = at.0.wrapping_sub(self.now.top);
        if row >= self.book.rooms.len() / self.book.cols || at.1 >= self.book.cols {
            return false;
        }
        let mechanics = &self.book.at(row * self.book.cols + at.1).mechanics;
        let mut bits = mechanics.iter().filter_map(|&mechanic| Traits::of(mechanic).spent_bit());
        bits.clone().next().is_some() && bits.all(|bit| has(&self.now.memory, bit))
    }

    /// A route that wins from here, or `None` if none does. It is the shortest where a modest search
    /// finds that. In a large level it may not be, so keep it while the player follows it.
    ///
    /// # Errors
    ///
    /// When the search reaches the level's work limit.
    pub fn hint(&self) -> Result<Option<Hint<'a>>, Error> {
        self.best_hint(0)
    }

    /// A route that wins from here and keeps the most health at its lowest point, or `None` if none wins.
    /// It takes several searches. If the work limit ends them after a win was found, it gives the safest
    /// route so far, and [`Hint::is_safest`] is false.
    ///
    /// # Errors
    ///
    /// As [`hint`](Self::hint).
    pub fn safest_hint(&self) -> Result<Option<Hint<'a>>, Error> {
        self.best_hint(self.now.hp.saturating_sub(1))
    }

    /// Bisects for the route that keeps the greatest margin, and is content with `enough`.
    fn best_hint(&self, mut enough: u32) -> Result<Option<Hint<'a>>, Error> {
        let puzzle = Puzzle::of_level(self.level());
        let work = &mut Work::of(&puzzle);
        let out_of_work = |_| raise::work_limit(puzzle.options.work_limit, Sought::Hint);
        let Some(mut best) = self.keeping(&puzzle, 0, work).map_err(out_of_work)? else {
            return Ok(None);
        };
        let mut at_most = self.now.hp - 1;
        while best.margin() < enough {
            let reserve = (best.margin() + 1).midpoint(enough);
            match work.lend(work.0 / 2, |work| self.keeping(&puzzle, reserve, work)) {
                Ok(Some(safer)) => best = safer,
                Ok(None) => (enough, at_most) = (reserve - 1, reserve - 1),
                Err(OutOfWork) => enough = reserve - 1,
            }
        }
        Ok(Some(Hint { is_safest: best.margin() >= at_most, ..best }))
    }

    /// A short route that wins with `reserve` less of both the health and the cap, and so keeps that margin.
    fn keeping(
        &self,
        puzzle: &Puzzle,
        reserve: u32,
        work: &mut Work,
    ) -> Result<Option<Hint<'a>>, OutOfWork> {
        let Snapshot { stage, ref kept, place, ref memory, .. } = self.now;
        let hp = i64::from(self.now.hp - reserve);
        let puzzle = puzzle.holding_back(reserve);
        let hint = |moves| Hint {
            level: self.level.clone(),
            from: self.at(),
            hp: self.hp(),
            moves,
            is_safest: false,
        };
        if self.is_dead() {
            return Ok(None);
        } else if let Some(campaign) = StagedPuzzle::of(&puzzle) {
            let player = StagePlace { stage, kept, at: Some((place, memory)) };
            return Ok(campaigns::way_on(&campaign, player, hp, work)?.map(hint));
        }
        let book = pruned(&Rulebook::of(&puzzle));
        let from = book.outset(Some((place, memory)));
        let found = way_on(from.clone(), hp, work)?.map(hint);
        Ok(found.map(|found| shorter_moves(&from, hp, found.route()).map_or(found, hint)))
    }
}

/// The names that a save may hold: those of the levels, and those of the kept items.
fn save_names(puzzle: &Puzzle) -> (Vec<&str>, Vec<&str>) {
    let Some(campaign) = StagedPuzzle::of(puzzle) else {
        return (vec![&puzzle.name], Vec::new());
    };
    let levels = (0..campaign.stages.len()).map(|stage| campaign.name(stage));
    (levels.collect(), (0..campaign.kinds.len()).map(|item| campaign.item_name(item)).collect())
}

impl fmt::Debug for Play<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Play")
            .field("at", &self.at())
            .field("hp", &self.hp())
            .finish_non_exhaustive()
    }
}

/// A way to win a game in progress, from [`Play::hint`] or [`Play::safest_hint`].
#[derive(Clone, Debug)]
pub struct Hint<'a> {
    level: HeldLevel<'a>,
    from: Pos,
    hp: u32,
    moves: Vec<u8>,
    is_safest: bool,
}

impl Hint<'_> {
    /// The steps that are still to be taken, without the room that the player is in.
    pub fn route(&self) -> Route<'_> {
        Route::new(self.level.get(), &self.moves, self.hp).resumed(self.from)
    }

    /// The health that the route keeps above 1 at its lowest point, the present one included.
    #[must_use]
    pub fn margin(&self) -> u32 {
        self.route().lowest().map_or(self.hp, |step| step.hp.min(self.hp)) - 1
    }

    /// Whether it is proven that no route from here keeps a greater margin.
    #[must_use]
    pub fn is_safest(&self) -> bool {
        self.is_safest
    }
}
