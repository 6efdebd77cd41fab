//! The worse reading of a level, in which every room in doubt is shut, and the errors of a verdict
//! that does not hold under it.
//!
//! Shutting rooms only takes walks away. So a route that wins under both readings proves that
//! `min_hp` is the same under both, and under every reading between them.
//!
//! A lock or a foe that reaches into other rooms is not read as a wall there. It *spreads* to them, in
//! a second reading. That must have the same `min_hp`, but its routes are not those of the level.

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::name::{Name, ObjectId};
use dungeon_blueprint::placed::{GateWants, Placed, Placement};
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_blueprint::sorting::sort;
use dungeon_level::grid::rules::without_squeezing;
use dungeon_level::{Error, ErrorKind, Level, Loot, Pos, Rules, Step, WALL, Way};
use dungeon_read::diagnostic::Diagnostic;
use dungeon_read::diagnostic::doubt::{About, Doubt, DoubtedRooms, Spread};
use dungeon_read::diagnostic::mistakes::{MOST_SHOWN, Mistakes};
use dungeon_read::legend::draft::Draft;
use dungeon_read::settings::Settings;
use dungeon_solve::LevelBuf;
use dungeon_solve::layout::level_buf::{self, into_level};
use dungeon_solve::search::answer::{Aim, Answer};
use dungeon_solve::search::shorten::shortened;

const SAY_CUT_CORNERS: &str =
    "add `cut_corners = true` if a player can do that, or else `cut_corners = false`";

pub struct WorseReading<'a> {
    draft: &'a Draft,
    doubts: Vec<(&'a Doubt, &'a DoubtedRooms)>,
    settings: &'a Settings,
    /// For each room, whether it is in doubt.
    pub is_shut: Vec<bool>,
    /// For each room, whether it has a door or a gate. Those narrow a diagonal step as walls do.
    is_lock: Vec<bool>,
    /// `None` means that the start or every exit is shut.
    pub blueprint: Option<Blueprint>,
    pub rules: Rules<'static>,
    /// The same level for the solvers, unless it plainly cannot be won.
    pub puzzle: Option<Puzzle>,
    /// The locks and the foes that have spread in it.
    pub spreads: Vec<&'a Spread>,
}

impl<'a> WorseReading<'a> {
    /// The readings that differ from the plain one, which is `puzzle`, from the better to the worse.
    pub fn all(
        draft: &'a Draft,
        doubts: &'a [Doubt],
        settings: &'a Settings,
        puzzle: &Puzzle,
    ) -> Vec<Self> {
        let spreads_of =
            |doubt: &'a Doubt| doubted(doubt).map_or(&[][..], |doubt| &doubt.1.spreads);
        let shutting = doubts.iter().filter(|doubt| spreads_of(doubt).is_empty());
        let shut = Self::of(draft, shutting, settings, Some(puzzle));
        let spreads: Vec<&Spread> = doubts.iter().flat_map(spreads_of).collect();
        if spreads.is_empty() {
            return Vec::from_iter(shut);
        }
        let base = shut.as_ref().map_or(Some(&draft.blueprint), |shut| shut.blueprint.as_ref());
        let spread = Self::of(draft, doubts, settings, Some(puzzle)).map(|reading| Self {
            puzzle: base
                .and_then(|base| Puzzle::new(&spread_out(base, &spreads), reading.rules).ok()),
            spreads,
            ..reading
        });
        shut.into_iter().chain(spread).collect()
    }

    /// The reading that shuts the rooms of these doubts, unless that is the plain reading.
    pub fn of(
        draft: &'a Draft,
        doubts: impl IntoIterator<Item = &'a Doubt>,
        settings: &'a Settings,
        puzzle: Option<&Puzzle>,
    ) -> Option<Self> {
        let doubts: Vec<_> = doubts.into_iter().filter_map(doubted).collect();
        let doubts_corners = settings.doubts_corners();
        if doubts.is_empty() && !doubts_corners {
            return None;
        }
        let effects = &draft.blueprint.effects;
        let mut is_shut = vec![false; effects.len()];
        for room in doubts.iter().flat_map(|doubt| doubt.1.runs.iter().cloned().flatten()) {
            is_shut[room] = effects[room] != WALL;
        }
        let rules =
            if doubts_corners { without_squeezing(settings.rules()) } else { settings.rules() };
        let mut is_lock = vec![false; effects.len()];
        let locks =
            draft.blueprint.mechanics.placed.iter().filter(|placed| placed.mechanic.is_lock());
        for room in locks.flat_map(|lock| &lock.rooms).filter_map(|&at| draft.blueprint.index(at)) {
            is_lock[room] = true;
        }
        let mut reading = Self {
            draft,
            doubts,
            settings,
            is_shut,
            is_lock,
            blueprint: None,
            rules,
            puzzle: None,
            spreads: Vec::new(),
        };
        let differs = reading.is_shut.contains(&true)
            || (doubts_corners && reading.squeeze_near((0, 0)).is_some());
        if !differs {
            return None;
        }
        reading.blueprint = reading.shut_rooms(puzzle);
        reading.puzzle =
            reading.blueprint.as_ref().and_then(|blueprint| Puzzle::new(blueprint, rules).ok());
        Some(reading)
    }

    fn index(&self, (row, col): Pos) -> usize {
        row * self.draft.blueprint.cols + col
    }

    fn pos(&self, room: usize) -> Pos {
        (room / self.draft.blueprint.cols, room % self.draft.blueprint.cols)
    }

    /// The level with walls in the rooms in doubt. Where a mechanic must stay, so that locks and
    /// goals count the same, there is a gate that nothing opens instead.
    fn shut_rooms(&self, puzzle: Option<&Puzzle>) -> Option<Blueprint> {
        let jumps = |has_stairs| puzzle.map(|puzzle| puzzle.jumps(has_stairs)).unwrap_or_default();
        let mut blueprint = self.draft.blueprint.clone();
        let mut is_shut = self.is_shut.clone();
        // No gate may lie at the far end of a teleport, so the teleport is shut in its place.
        let teleports = jumps(false);
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &(from, to) in &teleports {
                has_grown |= is_shut[self.index(to)]
                    && !std::mem::replace(&mut is_shut[self.index(from)], true);
            }
        }
        let placed = &mut blueprint.mechanics.placed;
        let mut has_mechanic = vec![false; is_shut.len()];
        let far_ends = jumps(true).into_iter().map(|jump| jump.1);
        for at in placed.iter().flat_map(|placement| placement.rooms.clone()).chain(far_ends) {
            has_mechanic[self.index(at)] = true;
        }
        for placement in
            placed.iter_mut().filter(|placement| matches!(placement.mechanic, Placed::Teleport(_)))
        {
            placement.rooms.retain(|&at| !is_shut[self.index(at)]);
        }

        let mut barred = Vec::new();
        for room in (0..is_shut.len()).filter(|&room| is_shut[room]) {
            if has_mechanic[room] {
                barred.push(self.pos(room));
            } else {
                blueprint.effects[room] = WALL;
            }
            blueprint.loot.get_mut(room).into_iter().for_each(|amount| *amount = 0);
        }
        if let Some(&spot) = barred.first() {
            let mechanic = Placed::Gate(Name::Object(ObjectId::new("in doubt")), GateWants::Any);
            placed.push(Placement { mechanic, spot, rooms: barred });
        }
        blueprint.exits.retain(|&exit| !is_shut[self.index(exit)]);
        let has_lost_exits = blueprint.exits.is_empty() && !self.draft.exits.is_empty();
        (!has_lost_exits && self.draft.start.is_none_or(|start| !is_shut[self.index(start)]))
            .then_some(blueprint)
    }

    fn is_wall(&self, at: Pos) -> bool {
        self.is_shut[self.index(at)]
            || self.is_lock[self.index(at)]
            || self.draft.blueprint.effect_at(at).is_none()
    }

    /// The rooms in doubt that a route enters or that keep it from a corner, and the first step that
    /// it takes between two plain walls.
    fn obstacles(&self, route: &[Step]) -> (Vec<Pos>, Option<Pos>) {
        let steps = (0..route.len()).filter(|&step| !self.meets_the_foe_anyway(route, step));
        let mut rooms: Vec<Pos> = steps.map(|step| route[step].at).collect();
        let mut squeeze = None;
        for pair in route.windows(2).filter(|pair| matches!(pair[1].way, Way::Step(_))) {
            let (from, to) = (pair[0].at, pair[1].at);
            let sides = [(from.0, to.1), (to.0, from.1)];
            if from.0.abs_diff(to.0) != 1 || from.1.abs_diff(to.1) != 1 {
                continue;
            } else if self.settings.cut_corners.get() == Some(&false) {
                rooms.extend(sides);
            } else if self.settings.doubts_corners() && sides.iter().all(|&side| self.is_wall(side))
            {
                rooms.extend(sides);
                if sides.iter().all(|&side| !self.is_shut[self.index(side)]) {
                    squeeze.get_or_insert(to);
                }
            }
        }
        rooms.retain(|&at| self.is_shut[self.index(at)]);
        (rooms, squeeze)
    }

    /// Whether a step is into a plain room that only some foes reach, right before or after a step into
    /// the room of each. The route then takes their damage once, as it would in the game.
    fn meets_the_foe_anyway(&self, route: &[Step], step: usize) -> bool {
        let at = route[step].at;
        let blueprint = &self.draft.blueprint;
        let around = &route[step.saturating_sub(1)..route.len().min(step + 2)];
        let is_met = |spread: &&Spread| {
            spread.effect < 0 && around.iter().any(|step| self.index(step.at) == spread.from)
        };
        let mut foes =
            self.spreads.iter().filter(|spread| spread.run.contains(&self.index(at))).peekable();
        foes.peek().is_some()
            && foes.all(is_met)
            && blueprint.effect_at(at) <= Some(0)
            && blueprint.mechanics.signs_at(at).is_empty()
    }

    /// Whether a route of the plain reading can be walked under this one too.
    fn allows(&self, route: &[Step]) -> bool {
        self.obstacles(route) == (Vec::new(), None)
    }

    /// An error for each doubt that a route hangs on, in the order in which it meets them.
    fn errors_along(&self, route: &[Step]) -> Vec<Diagnostic> {
        let (rooms, squeeze) = self.obstacles(route);
        let walk: Vec<Pos> = route.iter().map(|step| step.at).collect();
        let mut errors = self.errors_in(&rooms, &walk);
        errors.extend(squeeze.map(|at| {
            let message = format!(
                "the proof steps diagonally between two walls or locks to {at:?}: {SAY_CUT_CORNERS}"
            );
            self.draft.mistake_along(at, &walk, &[], &message)
        }));
        errors
    }

    /// An error for each doubt that holds some of these rooms of a walk, in their order.
    pub fn errors_in(&self, rooms: &[Pos], walk: &[Pos]) -> Vec<Diagnostic> {
        let mut order = vec![usize::MAX; self.is_shut.len()];
        for place in (0..rooms.len()).rev() {
            let room = self.index(rooms[place]);
            if self.is_shut[room] {
                order[room] = place;
            }
        }
        // A room has one error, since the arm that mends it may settle its other doubts too.
        let mut found = vec![None; rooms.len()];
        for &(doubt, doubted) in &self.doubts {
            let places = doubted.runs.iter().flat_map(|run| &order[run.clone()]);
            let first = places.copied().min().unwrap_or(usize::MAX);
            if let Some(slot) = found.get_mut(first) {
                slot.get_or_insert((doubt, doubted));
            }
        }
        let error = |(&at, found): (&Pos, Option<(&Doubt, &DoubtedRooms)>)| {
            let (doubt, rooms) = found?;
            let verb = if walk.contains(&at) { "crosses" } else { "cuts the corner of" };
            let message = format!("the proof {verb} {} at {at:?}, {}", rooms.thing, rooms.why);
            Some(about(self.draft.mistake_along(at, walk, &[], &message), doubt, rooms))
        };
        rooms.iter().zip(found).filter_map(error).take(MOST_SHOWN).collect()
    }

    /// The room below a diagonal step between two walls that is nearest to a place.
    fn squeeze_near(&self, to: Pos) -> Option<Pos> {
        let (rows, cols) = self.draft.blueprint.shape();
        let is_open = |at| self.draft.blueprint.effect_at(at).is_some();
        let squeezes = |&(row, col): &Pos, other: usize| {
            let is_step = is_open((row, col)) && is_open((row - 1, other));
            is_step && self.is_wall((row, other)) && self.is_wall((row - 1, col))
        };
        let rooms = (cols..rows * cols).map(|room| self.pos(room));
        let is_below = |at: &Pos| squeezes(at, at.1 + 1) || squeezes(at, at.1.wrapping_sub(1));
        rooms.filter(is_below).min_by_key(|&at| distance(at, to))
    }

    /// The doubt that is nearest to a place: its room, its words, and itself unless it is a diagonal step.
    pub fn nearest(&self, to: Pos) -> (Pos, String, Option<(&Doubt, &DoubtedRooms)>) {
        let shut = (0..self.is_shut.len()).filter(|&room| self.is_shut[room]);
        let Some(room) = shut.min_by_key(|&room| distance(self.pos(room), to)) else {
            let at = self.squeeze_near(to).unwrap_or(to);
            let step = format!("a diagonal step between two walls or locks to {at:?}");
            return (at, format!("{step}: {SAY_CUT_CORNERS}"), None);
        };
        let at = self.pos(room);
        let holds_it = |rooms: &DoubtedRooms| rooms.runs.iter().any(|run| run.contains(&room));
        let doubt = self.doubts.iter().copied().find(|doubt| holds_it(doubt.1));
        let words = doubt.map(|(_, rooms)| format!("{} at {at:?}, {}", rooms.thing, rooms.why));
        (at, words.unwrap_or_default(), doubt)
    }

    /// The error for a `claim` that holds only under the plain reading. Under this one it fails
    /// near the room `near`.
    pub fn error_near(&self, claim: &str, near: Pos) -> Diagnostic {
        let (at, words, doubt) = self.nearest(near);
        let message =
            format!("{claim} only if what is in doubt is open to the player, such as {words}");
        let error = self.draft.mistake_at(at, message);
        doubt.into_iter().fold(error, |error, (doubt, rooms)| about(error, doubt, rooms))
    }

    /// The answer for the plain `puzzle`, with a route that keeps out of the rooms in doubt, unless this
    /// reading needs more health. `is_short` tells whether its route is a short one, and must stay so.
    /// The answer is for the level that `adapted` makes of the puzzle.
    pub fn confirm_answer(
        &self,
        answer: Answer,
        puzzle: &Puzzle,
        adapted: &dyn Fn(&Puzzle) -> Puzzle,
        is_short: bool,
    ) -> Result<Answer, Mistakes> {
        let puzzle = &adapted(puzzle);
        if self.allows(&answer.outline(puzzle)) {
            return Ok(answer);
        }
        if let Some(worse) = &self.puzzle.as_ref().map(adapted)
            && let Ok(mut around) = level_buf::answer(worse, Aim::Within(1, answer.min_hp))
            && around.min_hp <= answer.min_hp
        {
            around.min_hp = answer.min_hp;
            return Ok(match self.spreads.is_empty() {
                true => {
                    answer.with_route_of(if is_short { shortened(worse, around) } else { around })
                }
                false => answer,
            });
        }
        let route = if is_short { answer } else { shortened(puzzle, answer) }.outline(puzzle);
        let errors = self.errors_along(&route);
        Err(self.or_near(errors, "the health that is needed is proven", route[0].at))
    }

    /// These errors, or else the one for a `claim` that fails near a room.
    pub fn or_near(&self, mut errors: Vec<Diagnostic>, claim: &str, near: Pos) -> Mistakes {
        errors.extend(errors.is_empty().then(|| self.error_near(claim, near)));
        let mut mistakes = Mistakes::default();
        errors.into_iter().for_each(|error| mistakes.push(self.draft.in_parts(error)));
        mistakes
    }

    /// The level, unless the loot or the needs that it states hang on a doubt. Its richest route then
    /// keeps out of the rooms in doubt.
    pub fn confirm_level(&self, level: LevelBuf) -> Result<LevelBuf, Diagnostic> {
        let stated = level.as_level();
        let richest: Vec<Step> = stated.loot().iter().flat_map(Loot::route).collect();
        let mut rooms =
            (0..self.is_shut.len()).filter(|&room| !self.is_shut[room]).map(|room| self.pos(room));
        let has_needs = stated.needs().is_some();
        if self.allows(&richest) && !has_needs {
            return Ok(level);
        }
        let under_worse = self.puzzle.as_ref().and_then(|worse| {
            let answer = level_buf::answer(worse, Aim::LeastHealth).ok()?;
            into_level(worse.clone(), answer, stated.loot().map(|loot| loot.hp()), has_needs).ok()
        });
        let other = under_worse.as_ref().map(LevelBuf::as_level);
        let total = |level: Level<'_>| level.loot().map(|loot| loot.total());
        if other.and_then(total) != total(stated) {
            let (rooms, squeeze) = self.obstacles(&richest);
            let near = rooms.first().copied().or(squeeze).unwrap_or_default();
            Err(self.error_near("the most loot is proven", near))
        } else if let Some(at) = rooms.find(|&at| {
            other.and_then(|other| other.needs()?.get(at))
                != stated.needs().and_then(|needs| needs.get(at))
        }) {
            Err(self.error_near(&format!("the need at {at:?} is proven"), at))
        } else {
            Ok(under_worse
                .filter(|_| self.spreads.is_empty())
                .map_or(level.clone(), |other| level_buf::with_richest_of(level, other)))
        }
    }
}

/// Marks an error as being about a doubt, and adds the way out.
fn about(mut error: Diagnostic, doubt: &Doubt, rooms: &DoubtedRooms) -> Diagnostic {
    error.0.doubt_kind = Some(format!("{}, {}", rooms.thing, rooms.why));
    error.0.doubted_places = rooms.count;
    error.help(doubt.way_out())
}

/// A level whose locks and foes are also in the rooms that they reach.
fn spread_out(base: &Blueprint, spreads: &[&Spread]) -> Blueprint {
    let mut blueprint = base.clone();
    let pos = |room: usize| (room / base.cols, room % base.cols);
    for Spread { from, run, effect } in spreads {
        for Placement { mechanic, rooms, .. } in &mut blueprint.mechanics.placed {
            if (mechanic.is_lock() || matches!(mechanic, Placed::Once(_)))
                && rooms.contains(&pos(*from))
            {
                rooms.extend(run.clone().map(pos));
                sort(rooms);
                rooms.dedup();
            }
        }
        for known in blueprint.effects[run.clone()].iter_mut().filter(|known| **known != WALL) {
            *known = known.saturating_add(*effect as i32);
        }
    }
    blueprint
}

/// The room that the error of a check names, or else the first.
pub fn room_of(error: Error) -> Pos {
    match error.kind() {
        ErrorKind::SoftLock { at, .. }
        | ErrorKind::Skipped { at, .. }
        | ErrorKind::Denied { first: [Some(at), ..], .. } => at,
        _ => (0, 0),
    }
}

fn doubted(doubt: &Doubt) -> Option<(&Doubt, &DoubtedRooms)> {
    if let About::Rooms(rooms) = &doubt.about { Some((doubt, rooms)) } else { None }
}

fn distance(a: Pos, b: Pos) -> usize {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}
