//! The one wording of each error. It names options, but in no one caller's syntax.

use super::kind::{ErrorKind, Sought};
use super::message::Message;
use crate::grid::Pos;
use crate::grid::rules::{Check, Limits, MAX_LOOT};

pub(crate) const fn describe(kind: ErrorKind) -> Message {
    let mut message = Message::new();
    let m = &mut message;
    match kind {
        ErrorKind::NoRows => m.text("the level has no rows: give it at least one row of one room"),
        ErrorKind::EmptyRow { row } => {
            m.text("row ").number(row as u64).text(" has no rooms: fill it or remove it")
        }
        ErrorKind::RaggedRow { row, len, expected } => {
            m.text("row ").number(row as u64).text(" has ").count(len, "room");
            m.text(if row == 1 {
                ", but the row before it has "
            } else {
                ", but the rows before it have "
            });
            m.number(expected as u64).text(": make all rows the same length")
        }
        ErrorKind::TooManyRows { rows, limits } => too_long(m, rows, "row", limits),
        ErrorKind::TooManyCols { cols, limits } => too_long(m, cols, "column", limits),
        ErrorKind::EffectOutOfRange { at, effect, limits } => {
            let large_would_do = effect.unsigned_abs() <= Limits::Large.max_effect() as u32;
            m.text(
                describe_effect(Message::new().signed(effect).as_str(), Some(at), limits).as_str(),
            );
            m.text(if large_would_do { OR_LARGE } else { "" })
        }
        ErrorKind::RoomOutside { at, last } => outside(m, "the room ", at, last),
        ErrorKind::NoExit => m.text("the level has no exit: give it at least one"),
        ErrorKind::StartOutside { at, last } => outside(m, "the start ", at, last),
        ErrorKind::ExitOutside { at, last } => outside(m, "the exit ", at, last),
        ErrorKind::StartInWall { at } => in_wall(m, "the start", at),
        ErrorKind::ExitInWall { at } => in_wall(m, "the exit", at),
        ErrorKind::LootInCampaign => {
            m.text("the most loot is found only for a single level: load the levels with `files`")
        }
        ErrorKind::ZeroMaxHp => m.text("`max_hp` is 0, and a player needs 1 to be alive: raise it"),
        ErrorKind::PotionsUnset { at } => {
            m.text("the potion at ").pos(at);
            m.text(" can be entered again: set `potions` to say whether it refills or heals once")
        }
        ErrorKind::NeedsHeap => m.text(
            "`solve` and `try_solve` have no heap, which `potions = once` under four-way moves, \
             eight-way moves, `step_cost` and `exits = none` need: use `level!` at compile time, \
             or `solve_rows` at run time",
        ),
        ErrorKind::WalledOff { reachable, nearest, exit } => {
            m.text("no exit can be reached: the start leads to only ").count(reachable, "room");
            m.text(", and the nearest to an exit is ").pos(nearest);
            m.text("; open a way to the exit at ").pos(exit)
        }
        ErrorKind::MaxHpTooLow { max_hp: u32::MAX } => m.text(
            "every route needs more health than the 4294967295 that a player can have: weaken the \
             rooms on the way",
        ),
        ErrorKind::MaxHpTooLow { max_hp } => {
            m.text("no route can be survived with a `max_hp` of ").number(max_hp as u64);
            m.text(
                ", although there is a way to win: raise `max_hp`, or weaken the rooms on the way",
            )
        }
        ErrorKind::WorkLimit { work_limit, sought } => out_of_work(m, work_limit, sought),
        ErrorKind::LootRows { rows, expected } => {
            m.text("the loot has ").count(rows, "row").text(", but the level has ");
            m.number(expected as u64).text(SAME_SHAPE)
        }
        ErrorKind::LootCols { row, len, expected } => {
            m.text("row ").number(row as u64).text(" of the loot has ").count(len, "room");
            m.text(", but the level's rows have ").number(expected as u64).text(SAME_SHAPE)
        }
        ErrorKind::LootOutOfRange { at, amount } => {
            return describe_loot(m.number(amount as u64).as_str(), Some(at));
        }
        ErrorKind::LootInWall { at } => {
            m.text("the loot at ").pos(at).text(" is in a wall: move it or open that room")
        }
        ErrorKind::LootHpOutOfRange { hp, min_hp, max_hp } => {
            m.text("`loot_hp` is ").number(hp as u64).text(", outside `min_hp..=max_hp`: ");
            m.text("choose a health in ").number(min_hp as u64).text("..=").number(max_hp as u64)
        }
        ErrorKind::DeadEndsDoNotApply => m.text(
            "`dead_ends` is for right/down levels that have an exit and no mechanics: check this \
             one with `soft_locks`",
        ),
        ErrorKind::StepCostOutOfRange { step_cost, limits } => {
            let large_would_do = step_cost <= Limits::Large.max_effect() as u32;
            m.text("`step_cost` is ").number(step_cost as u64).text(", above ");
            m.signed(limits.max_effect()).text(": use a smaller cost");
            m.text(if large_would_do { OR_LARGE } else { "" })
        }
        ErrorKind::BadMechanic { at, fault } => {
            m.text(fault.words().0).text(" at ").pos(at).text(" ").text(fault.words().1)
        }
        ErrorKind::Shut { at } => m
            .text("the level cannot be won: no walk that could win gets past ")
            .pos(at)
            .text("; open that room, or give the player what it wants"),
        ErrorKind::Uncollected { at } => m
            .text("the level cannot be won: no walk collects the item at ")
            .pos(at)
            .text(" and goes on to win; move it, or open a way"),
        ErrorKind::Unwinnable => m.text(
            "the level cannot be won, and the search for the cause ran out of work: check a part \
             of it at a time, or use fewer doors, items and switches",
        ),
        ErrorKind::SoftLock { at } => m
            .text("the level has a soft lock: after a step into ")
            .pos(at)
            .text(" it can no longer be won; open a way back, or add what is then missing"),
        ErrorKind::Skipped { at } => {
            m.text("the required room at ")
                .pos(at)
                .text(" can be skipped: a walk wins without entering it; ");
            m.text("block that way, or remove `required`")
        }
        ErrorKind::UnexpectedHp { min_hp, is_too_hard } => {
            unexpected(m.text("`min_hp` is ").number(min_hp as u64), "`expect_hp`", is_too_hard)
        }
        ErrorKind::StartHpOutOfRange { start_hp, max_hp } => {
            return describe_health("start_hp", start_hp, max_hp);
        }
        ErrorKind::StartHpTooLow { start_hp, min_hp } => {
            m.text("the level cannot be won from a `start_hp` of ").number(start_hp as u64);
            m.text(": it needs ")
                .number(min_hp as u64)
                .text("; make it easier, or raise `start_hp`")
        }
        ErrorKind::UnexpectedMargin { at_least, at_most, is_too_hard } => {
            unexpected(margin(m, at_least, at_most), "`expect_margin`", is_too_hard)
        }
        ErrorKind::NotOptional { at, short_by, is_exact } => {
            return describe_not_optional("room", at, short_by, is_exact);
        }
        ErrorKind::Denied { check, count, first } => denied(m, check, count, first),
    };
    message
}

/// The words for an `option` whose health no player can have.
pub const fn describe_health(option: &str, hp: u32, max_hp: u32) -> Message {
    let mut message = Message::new();
    message.text("`").text(option).text("` is ").number(hp as u64);
    match hp {
        0 => message.text(", and a player without health is dead: give at least 1"),
        _ => message
            .text(", above the `max_hp` of ")
            .number(max_hp as u64)
            .text(": lower it, or raise `max_hp`"),
    };
    message
}

/// The words for [`ErrorKind::NotOptional`], with a name for the `thing`.
pub const fn describe_not_optional(
    thing: &str,
    at: Pos,
    short_by: Option<u32>,
    is_exact: bool,
) -> Message {
    let mut message = Message::new();
    let m = message.text("the optional ").text(thing).text(" at ").pos(at);
    m.text(" is needed after all: a player who skips all that is optional ");
    match short_by {
        Some(hp) => {
            m.text(if is_exact { "falls " } else { "falls at least " }).number(hp as u64);
            m.text(" health short; make the level easier")
        }
        None => m.text("cannot win with any health; open another way"),
    };
    m.text(", or remove `optional`");
    message
}

const fn in_wall<'m>(m: &'m mut Message, what: &str, at: Pos) -> &'m mut Message {
    m.text(what).text(" ").pos(at).text(" is a wall: open that room or move ").text(what)
}

const fn unexpected<'m>(m: &'m mut Message, option: &str, is_too_hard: bool) -> &'m mut Message {
    m.text(", outside ").text(option).text(": make the level ");
    m.text(if is_too_hard { "easier" } else { "harder" }).text(", or change ").text(option)
}

const fn margin(m: &mut Message, at_least: u32, at_most: u32) -> &mut Message {
    m.text("the margin is ");
    if at_least < at_most {
        m.text("from ").number(at_least as u64).text(" to ");
    }
    m.number(at_most as u64)
}

const OR_LARGE: &str = ", or set `limits` to large";
const SAME_SHAPE: &str = ": give the loot the level's shape";

/// Words an effect out of range. It is given as text, since it may fit no integer.
pub const fn describe_effect(effect: &str, at: Option<Pos>, limits: Limits) -> Message {
    let mut message = Message::new();
    let most = limits.max_effect();
    place(message.text("effect ").text(effect), at).text(" is outside ").signed(-most);
    message.text("..=").signed(most).text(": use a smaller effect");
    message
}

/// Words an amount of loot out of range, which may fit no integer either.
pub const fn describe_loot(amount: &str, at: Option<Pos>) -> Message {
    let mut message = Message::new();
    place(message.text("loot ").text(amount), at).text(" is outside 0..=");
    message.number(MAX_LOOT as u64).text(": use an amount in that range");
    message
}

const fn place(m: &mut Message, at: Option<Pos>) -> &mut Message {
    match at {
        Some(at) => m.text(" at ").pos(at),
        None => m,
    }
}

const fn too_long<'m>(
    m: &'m mut Message,
    len: usize,
    noun: &str,
    limits: Limits,
) -> &'m mut Message {
    m.text("the level has ").count(len, noun).text(", outside 1..=");
    m.number(limits.max_side() as u64).text(": make it smaller");
    m.text(if len <= Limits::Large.max_side() { OR_LARGE } else { "" })
}

const fn outside<'m>(m: &'m mut Message, what: &str, at: Pos, last: Pos) -> &'m mut Message {
    m.text(what)
        .pos(at)
        .text(" is outside the level: choose a (row, col) from (0, 0) to ")
        .pos(last)
}

const fn out_of_work(m: &mut Message, work_limit: u64, sought: Sought) -> &mut Message {
    m.text("the search for ");
    match sought {
        Sought::LeastHealth { .. } => m.text("the least health"),
        Sought::MostLoot { .. } => m.text("the most loot"),
        Sought::Margin { .. } => m.text("the margin"),
        Sought::WithoutOptional => m.text("a win without the optional rooms"),
        Sought::Hint => m.text("a hint"),
        Sought::Skip { at } => m.text("a walk that skips the required room at ").pos(at),
        Sought::Finding { check: Check::SoftLocks } => m.text("soft locks"),
        Sought::Finding { check: Check::BypassedLocks } => m.text("bypassed locks"),
        Sought::Finding { .. } => m.text("rooms out of reach"),
    };
    m.text(" stopped at the `work_limit` of ").number(work_limit).text(": ");
    match sought {
        Sought::LeastHealth { at_least, at_most, .. } => {
            m.text("`min_hp` is at least ").number(at_least as u64);
            match at_most {
                Some(most) => m.text(" and at most ").number(most as u64),
                None => m.text(", if the level can be won at all"),
            };
            m.text("; raise `work_limit`, or use fewer potions, monsters and items")
        }
        Sought::MostLoot { at_least, at_most } => {
            m.text("the total is at least ").number(at_least).text(" and at most ").number(at_most);
            m.text("; raise `work_limit`, or put loot in fewer rooms")
        }
        Sought::Hint => m.text(
            "it is not known whether the game can still be won; solve the level with a higher \
             `work_limit`",
        ),
        Sought::Margin { at_least, at_most } => margin(m, at_least, at_most)
            .text("; raise `work_limit`, or use fewer potions, monsters and items"),
        Sought::Skip { .. } | Sought::WithoutOptional | Sought::Finding { .. } => {
            m.text("nothing is proven; raise `work_limit`, or use fewer doors, items and switches")
        }
    }
}

const fn denied(
    m: &mut Message,
    check: Check,
    count: usize,
    first: [Option<Pos>; 3],
) -> &mut Message {
    let (finding, fix) = match check {
        Check::UnreachableRooms => {
            (" cannot be reached from the start: ", "; open a way in, or fill with wall")
        }
        Check::UnreachableItems => (
            " with an exit, loot, an item or an effect cannot be reached from the start: ",
            "; open a way in, or move what is there",
        ),
        Check::BypassedLocks => (
            " with a door or a gate can be walked around: ",
            "; close the way around, or take the lock out",
        ),
        Check::DeadEnds | Check::SoftLocks => (
            " can be entered but not left for an exit: ",
            "; open a way to the right or down, or fill with wall",
        ),
    };
    m.count(count, "room").text(finding);
    let mut shown = 0;
    while shown < first.len() {
        let Some(at) = first[shown] else { break };
        m.text(if shown == 0 { "" } else { ", " }).pos(at);
        shown += 1;
    }
    if count > shown {
        m.text(" and ").number((count - shown) as u64).text(" more");
    }
    m.text(fix)
}
