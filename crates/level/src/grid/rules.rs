//! The rules under which a level is played, with its list of exits.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::iter::FusedIterator;
use core::slice::from_ref;

use super::Pos;
use super::per_room::PerRoom;
use super::room::RoomWord;

pub use dungeon_core::WALL;

/// The most loot that one room may hold.
pub const MAX_LOOT: u32 = 1_000_000;

/// A few seconds of an unoptimised macro, and less than 500 MB.
const DEFAULT_WORK_LIMIT: u64 = 400_000_000;

/// The steps that a route may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Right or down, so no room is entered twice.
    #[default]
    RightDown,
    /// Right, down, left or up.
    FourWay,
    /// Those, and the four diagonals.
    EightWay,
}

impl Moves {
    /// How many of the `DIRECTIONS` a step may take.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn directions(self) -> usize {
        match self {
            Self::RightDown => 2,
            Self::FourWay => 4,
            Self::EightWay => 8,
        }
    }

    /// Whether a walk can come back to a room that it has left.
    #[doc(hidden)]
    pub const fn can_return(self) -> bool {
        !matches!(self, Self::RightDown)
    }
}

/// What a room with a positive effect does when it is entered again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Potions {
    /// It heals on every entry.
    Refill,
    /// It heals on the first entry, and is 0 afterwards.
    Once,
}

/// How large a level and its effects may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limits {
    /// Sides `1..=200`, effects `-1000..=1000`.
    #[default]
    Standard,
    /// Sides `1..=2000`, effects `-1_000_000..=1_000_000`.
    Large,
}

impl Limits {
    /// The most rows, and the most columns, that a level may have.
    #[must_use]
    pub const fn max_side(self) -> usize {
        match self {
            Self::Standard => dungeon_core::MAX_SIDE,
            Self::Large => 2000,
        }
    }

    /// The most health that one room may add or take.
    #[must_use]
    pub const fn max_effect(self) -> i32 {
        match self {
            Self::Standard => dungeon_core::MAX_EFFECT,
            Self::Large => 1_000_000,
        }
    }
}

/// A check of a level's layout. It ignores health and follows every other rule, so a walk ends
/// when it wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Check {
    /// A room that is no wall, and that no walk from the start enters.
    UnreachableRooms,
    /// The same, but only for an exit, or a room with an effect, loot, `once`, an item or a switch.
    UnreachableItems,
    /// A room that a walk enters and from which no walk reaches an exit. It is for
    /// [`Moves::RightDown`] without mechanics.
    DeadEnds,
    /// A walk from the start after which no walk wins.
    SoftLocks,
    /// A door or a gate that guards nothing: with it shut for good, every other room that could be
    /// reached still can be.
    BypassedLocks,
}

/// Which diagonal steps may pass a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub enum Corners {
    Cut,
    /// A step may pass one wall, but not go between two.
    CutOneSide,
    Kept,
}

/// The rules but for the exits, which a solved level marks in its rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub struct RuleOptions {
    pub moves: Moves,
    pub potions: Option<Potions>,
    pub start: Pos,
    pub max_hp: u32,
    pub limits: Limits,
    pub work_limit: u64,
    pub step_cost: u32,
    pub corners: Corners,
    pub has_exits: bool,
}

#[allow(missing_docs, reason = "`dungeon` does not export it")]
impl RuleOptions {
    pub const fn of(rules: Rules<'_>) -> Self {
        rules.options
    }

    /// Whether steps are straight and free, and lead to an exit, as the fast solvers need.
    pub const fn are_plain(&self) -> bool {
        let is_straight = matches!(self.moves, Moves::RightDown | Moves::FourWay);
        is_straight && self.step_cost == 0 && self.has_exits
    }
}

/// The rules of a level, as a const builder.
///
/// ```
/// # use dungeon::{Rules, solve};
/// const RULES: Rules = Rules::new().start((0, 1)).exits(&[(1, 1), (0, 2)]).max_hp(20);
/// assert_eq!(solve(&[[-9, -1, -5], [0, -2, 0]], RULES).min_hp(), 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Rules<'a> {
    pub(crate) options: RuleOptions,
    pub(crate) exits: Option<ExitList<'a>>,
}

impl<'a> Rules<'a> {
    /// The classic rules: right and down from the top left to the bottom right, with no cap on
    /// health, under [`Limits::Standard`].
    pub const fn new() -> Self {
        let options = RuleOptions {
            moves: Moves::RightDown,
            potions: None,
            start: (0, 0),
            max_hp: u32::MAX,
            limits: Limits::Standard,
            step_cost: 0,
            corners: Corners::Cut,
            has_exits: true,
            work_limit: DEFAULT_WORK_LIMIT,
        };
        Self { options, exits: None }
    }

    /// Sets the steps that a route may take.
    pub const fn moves(self, moves: Moves) -> Self {
        Self { options: RuleOptions { moves, ..self.options }, ..self }
    }

    /// Says whether potions refill. A level must say if it has one that can be entered twice.
    pub const fn potions(self, potions: Potions) -> Self {
        Self { options: RuleOptions { potions: Some(potions), ..self.options }, ..self }
    }

    /// Sets the first room of every route.
    pub const fn start(self, start: Pos) -> Self {
        Self { options: RuleOptions { start, ..self.options }, ..self }
    }

    /// Sets the exits. A route ends at the first that it enters.
    pub const fn exits(self, exits: &'a [Pos]) -> Self {
        let options = RuleOptions { has_exits: true, ..self.options };
        Self { options, exits: Some(ExitList::Listed(exits)) }
    }

    /// Says that there is no exit: the level is won as soon as all is collected.
    pub const fn no_exits(self) -> Self {
        Self { options: RuleOptions { has_exits: false, ..self.options }, ..self.exits(&[]) }
    }

    /// Sets the health that every step takes.
    pub const fn step_cost(self, step_cost: u32) -> Self {
        Self { options: RuleOptions { step_cost, ..self.options }, ..self }
    }

    /// Says whether a diagonal step may pass a wall. By default it may.
    pub const fn cut_corners(self, cut_corners: bool) -> Self {
        let corners = if cut_corners { Corners::Cut } else { Corners::Kept };
        Self { options: RuleOptions { corners, ..self.options }, ..self }
    }

    /// Sets the most health that a player can hold, at the start and after each room.
    pub const fn max_hp(self, max_hp: u32) -> Self {
        Self { options: RuleOptions { max_hp, ..self.options }, ..self }
    }

    /// Sets how large the level and its effects may be.
    pub const fn limits(self, limits: Limits) -> Self {
        Self { options: RuleOptions { limits, ..self.options }, ..self }
    }

    /// Sets how many steps each search may take.
    /// The default is 400 million. Running out is an error, never an approximate answer.
    pub const fn work_limit(self, work_limit: u64) -> Self {
        Self { options: RuleOptions { work_limit, ..self.options }, ..self }
    }

    /// The steps that a route may take.
    #[must_use]
    pub const fn get_moves(&self) -> Moves {
        self.options.moves
    }

    /// Whether potions refill, if the rules say.
    #[must_use]
    pub const fn get_potions(&self) -> Option<Potions> {
        self.options.potions
    }

    /// The health that every step takes.
    #[must_use]
    pub const fn get_step_cost(&self) -> u32 {
        self.options.step_cost
    }

    /// Whether a diagonal step may pass a wall.
    #[must_use]
    pub const fn get_cut_corners(&self) -> bool {
        !matches!(self.options.corners, Corners::Kept)
    }

    /// The exits, which are the bottom right `corner` unless others were given.
    pub(crate) const fn exits_or(&self, corner: &'a Pos) -> ExitList<'a> {
        if let Some(exits) = self.exits { exits } else { ExitList::Listed(from_ref(corner)) }
    }
}

impl Default for Rules<'_> {
    fn default() -> Self {
        Self::new()
    }
}

/// The rules with no diagonal step between two walls. A step may still pass one.
pub const fn without_squeezing(rules: Rules<'_>) -> Rules<'_> {
    Rules { options: RuleOptions { corners: Corners::CutOneSide, ..rules.options }, ..rules }
}

/// The exits that are still to be read, whether they were written out or are marked in a level's rooms.
#[derive(Clone, Copy)]
pub(crate) enum ExitList<'a> {
    Listed(&'a [Pos]),
    Marked { rooms: PerRoom<'a>, shape: (usize, usize), next: usize },
}

impl ExitList<'_> {
    pub const fn pop(&mut self) -> Option<Pos> {
        match self {
            Self::Listed(list) => {
                let [first, rest @ ..] = *list else { return None };
                *list = rest;
                Some(*first)
            }
            Self::Marked { rooms, shape, next } => {
                while *next < shape.0 * shape.1 {
                    let at = (*next / shape.1, *next % shape.1);
                    *next += 1;
                    if RoomWord(rooms.at(at, *shape, RoomWord::WALL)).is_exit() {
                        return Some(at);
                    }
                }
                None
            }
        }
    }
}

impl PartialEq for ExitList<'_> {
    fn eq(&self, other: &Self) -> bool {
        Exits(*self).eq(Exits(*other))
    }
}

impl Eq for ExitList<'_> {}

impl Hash for ExitList<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Exits(*self).inspect(|at| at.hash(state)).count().hash(state);
    }
}

impl fmt::Debug for ExitList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(Exits(*self)).finish()
    }
}

/// The exits of a level in reading order, from [`Level::exits`](crate::Level::exits).
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Exits<'a>(pub(crate) ExitList<'a>);

impl Iterator for Exits<'_> {
    type Item = Pos;

    fn next(&mut self) -> Option<Pos> {
        self.0.pop()
    }
}

impl FusedIterator for Exits<'_> {}
