//! The kinds of error, with their numbers and positions.

use super::mechanic_fault::MechanicFault;
use crate::grid::Pos;
use crate::grid::rules::{Check, Limits};

/// The kinds of [`Error`](crate::Error).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The grid has no rows.
    NoRows,
    /// A row has no rooms.
    #[non_exhaustive]
    EmptyRow {
        /// The row, from 0.
        row: usize,
    },
    /// A row is longer or shorter than those before it.
    #[non_exhaustive]
    RaggedRow {
        /// The row, from 0.
        row: usize,
        /// Its length.
        len: usize,
        /// The length of the rows before it.
        expected: usize,
    },
    /// The grid has more rows than the limits allow.
    #[non_exhaustive]
    TooManyRows {
        /// How many it has.
        rows: usize,
        /// The limits in force.
        limits: Limits,
    },
    /// The grid has more columns than the limits allow.
    #[non_exhaustive]
    TooManyCols {
        /// How many it has.
        cols: usize,
        /// The limits in force.
        limits: Limits,
    },
    /// A room adds or takes more than the limits allow.
    #[non_exhaustive]
    EffectOutOfRange {
        /// The room.
        at: Pos,
        /// Its effect.
        effect: i32,
        /// The limits in force.
        limits: Limits,
    },
    /// A `Layout` was told to put something in a room that it does not have.
    #[non_exhaustive]
    RoomOutside {
        /// The room.
        at: Pos,
        /// The grid's bottom right room.
        last: Pos,
    },
    /// The list of exits is empty.
    NoExit,
    /// The start is outside the grid.
    #[non_exhaustive]
    StartOutside {
        /// The start.
        at: Pos,
        /// The grid's bottom right room.
        last: Pos,
    },
    /// The start is a wall.
    #[non_exhaustive]
    StartInWall {
        /// The start.
        at: Pos,
    },
    /// An exit is outside the grid.
    #[non_exhaustive]
    ExitOutside {
        /// The exit.
        at: Pos,
        /// The grid's bottom right room.
        last: Pos,
    },
    /// An exit is a wall.
    #[non_exhaustive]
    ExitInWall {
        /// The exit.
        at: Pos,
    },
    /// A campaign was given loot. The most loot is found only for a single level.
    LootInCampaign,
    /// `max_hp` is 0.
    ZeroMaxHp,
    /// A potion can be entered twice, and the rules do not say whether potions refill.
    #[non_exhaustive]
    PotionsUnset {
        /// The first potion.
        at: Pos,
    },
    /// `solve` or `try_solve` was given rules that need a heap: one-time potions under four-way moves,
    /// eight-way moves, a `step_cost`, or no exits.
    NeedsHeap,
    /// No walk from the start reaches an exit, whatever the health.
    #[non_exhaustive]
    WalledOff {
        /// How many rooms can be reached, the start included.
        reachable: usize,
        /// The one of them that is the fewest rows plus columns from an exit.
        nearest: Pos,
        /// The exit that it is nearest to.
        exit: Pos,
    },
    /// A walk reaches an exit, but none can be survived under `max_hp`.
    #[non_exhaustive]
    MaxHpTooLow {
        /// The cap in force.
        max_hp: u32,
    },
    /// A search ran out of work. It proves nothing but the bounds in `sought`.
    #[non_exhaustive]
    WorkLimit {
        /// The limit in force.
        work_limit: u64,
        /// What it looked for.
        sought: Sought,
    },
    /// The loot has more or fewer rows than the level.
    #[non_exhaustive]
    LootRows {
        /// How many it has.
        rows: usize,
        /// How many the level has.
        expected: usize,
    },
    /// A row of the loot is longer or shorter than the level's rows.
    #[non_exhaustive]
    LootCols {
        /// The row, from 0.
        row: usize,
        /// Its length.
        len: usize,
        /// The length of the level's rows.
        expected: usize,
    },
    /// A room holds more than 1,000,000 of loot.
    #[non_exhaustive]
    LootOutOfRange {
        /// The room.
        at: Pos,
        /// Its loot.
        amount: u32,
    },
    /// A wall holds loot.
    #[non_exhaustive]
    LootInWall {
        /// The wall.
        at: Pos,
    },
    /// The health for which loot is to be maximised is outside `min_hp..=max_hp`.
    #[non_exhaustive]
    LootHpOutOfRange {
        /// The health asked for.
        hp: u32,
        /// The least health that wins.
        min_hp: u32,
        /// The cap in force.
        max_hp: u32,
    },
    /// Dead ends were denied in a level that has four-way or eight-way moves, mechanics, or no exit.
    DeadEndsDoNotApply,
    /// A step takes more than the limits allow.
    #[non_exhaustive]
    StepCostOutOfRange {
        /// What it takes.
        step_cost: u32,
        /// The limits in force.
        limits: Limits,
    },
    /// A mechanic cannot work where or as it is, such as a teleport without a far end.
    #[non_exhaustive]
    BadMechanic {
        /// Its room.
        at: Pos,
        /// What is wrong with it.
        fault: MechanicFault,
    },
    /// No walk wins, whatever the health, because none gets past a door, a gate or a one-way room.
    #[non_exhaustive]
    Shut {
        /// That room.
        at: Pos,
    },
    /// No walk wins, whatever the health, because none collects an item and all the others.
    #[non_exhaustive]
    Uncollected {
        /// That item.
        at: Pos,
    },
    /// It is proven that no route wins, but the search for the cause ran out of work.
    Unwinnable,
    /// A walk from the start leaves a level that no walk wins.
    #[non_exhaustive]
    SoftLock {
        /// The room that its last step enters.
        at: Pos,
    },
    /// Some walk wins, health aside, without entering a room that is required.
    #[non_exhaustive]
    Skipped {
        /// That room, or the first room of that object.
        at: Pos,
    },
    /// `min_hp` is outside the range that was expected.
    #[non_exhaustive]
    UnexpectedHp {
        /// The least health that wins.
        min_hp: u32,
        /// Whether that is above the range.
        is_too_hard: bool,
    },
    /// `start_hp` is 0, or above `max_hp`.
    #[non_exhaustive]
    StartHpOutOfRange {
        /// The health that was given.
        start_hp: u32,
        /// The cap in force.
        max_hp: u32,
    },
    /// The level cannot be won from `start_hp`.
    #[non_exhaustive]
    StartHpTooLow {
        /// The health that was given.
        start_hp: u32,
        /// The least health that wins.
        min_hp: u32,
    },
    /// The margin is outside the range that was expected.
    #[non_exhaustive]
    UnexpectedMargin {
        /// A walk keeps this margin.
        at_least: u32,
        /// No walk keeps more.
        at_most: u32,
        /// Whether the margin is below the range.
        is_too_hard: bool,
    },
    /// The level cannot be won without entering an optional room.
    #[non_exhaustive]
    NotOptional {
        /// The first room of a thing that is needed, alone or once other optional things are skipped.
        at: Pos,
        /// A player who skips all that is optional lacks at least this much of both starting health
        /// and `max_hp`. It is `None` if no health is enough.
        short_by: Option<u32>,
        /// Whether that much more is enough.
        is_exact: bool,
    },
    /// A denied check found rooms.
    #[non_exhaustive]
    Denied {
        /// The check.
        check: Check,
        /// How many rooms it found.
        count: usize,
        /// The first of them in reading order; `None` past `count`.
        first: [Option<Pos>; 3],
    },
}

/// What a search looked for when it reached the [work limit](ErrorKind::WorkLimit).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sought {
    /// `min_hp`.
    #[non_exhaustive]
    LeastHealth {
        /// No smaller starting health wins.
        at_least: u32,
        /// A starting health that is known to win, if one was found.
        at_most: Option<u32>,
        /// In a campaign, the index of the level in which the work ran out.
        part: Option<usize>,
    },
    /// The most loot.
    #[non_exhaustive]
    MostLoot {
        /// A total that is known to be in reach.
        at_least: u64,
        /// No greater total is in reach.
        at_most: u64,
    },
    /// The margin.
    #[non_exhaustive]
    Margin {
        /// A walk keeps this margin.
        at_least: u32,
        /// No walk keeps more.
        at_most: u32,
    },
    /// A walk that wins without entering an optional room.
    WithoutOptional,
    /// A way on for a game in progress.
    Hint,
    /// A walk that skips a required room.
    #[non_exhaustive]
    Skip {
        /// That room, or the first room of that object.
        at: Pos,
    },
    /// What a check finds.
    #[non_exhaustive]
    Finding {
        /// The check.
        check: Check,
    },
}
