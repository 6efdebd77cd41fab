//! Makes errors for `dungeon`'s other crates, which cannot build a `#[non_exhaustive]` variant.

use super::{Error, ErrorKind, MechanicFault, Sought};
use crate::grid::Pos;
use crate::grid::rules::{Check, Limits};

/// Declares a function for each listed variant of an enum. It builds the variant, and wraps it.
#[macro_export]
macro_rules! constructors {
    (
        $result:ty = $wrap:path, $enum:ident;
        $($name:ident: $variant:ident { $($field:ident: $type:ty),* })*
    ) => {$(
        pub const fn $name($($field: $type),*) -> $result {
            $wrap($enum::$variant { $($field),* })
        }
    )*};
}

constructors! {
    Error = Error, ErrorKind;
    effect_out_of_range: EffectOutOfRange { at: Pos, effect: i32, limits: Limits }
    room_outside: RoomOutside { at: Pos, last: Pos }
    potions_unset: PotionsUnset { at: Pos }
    max_hp_too_low: MaxHpTooLow { max_hp: u32 }
    work_limit: WorkLimit { work_limit: u64, sought: Sought }
    loot_hp_out_of_range: LootHpOutOfRange { hp: u32, min_hp: u32, max_hp: u32 }
    dead_ends_do_not_apply: DeadEndsDoNotApply {}
    loot_in_campaign: LootInCampaign {}
    bad_mechanic: BadMechanic { at: Pos, fault: MechanicFault }
    shut: Shut { at: Pos }
    uncollected: Uncollected { at: Pos }
    unwinnable: Unwinnable {}
    soft_lock: SoftLock { at: Pos }
    skipped: Skipped { at: Pos }
    unexpected_hp: UnexpectedHp { min_hp: u32, is_too_hard: bool }
    start_hp_out_of_range: StartHpOutOfRange { start_hp: u32, max_hp: u32 }
    start_hp_too_low: StartHpTooLow { start_hp: u32, min_hp: u32 }
    unexpected_margin: UnexpectedMargin { at_least: u32, at_most: u32, is_too_hard: bool }
    not_optional: NotOptional { at: Pos, short_by: Option<u32>, is_exact: bool }
    denied: Denied { check: Check, count: usize, first: [Option<Pos>; 3] }
}

constructors! {
    Sought = core::convert::identity, Sought;
    least_health: LeastHealth { at_least: u32, at_most: Option<u32>, part: Option<usize> }
    most_loot: MostLoot { at_least: u64, at_most: u64 }
    margin: Margin { at_least: u32, at_most: u32 }
    skip: Skip { at: Pos }
    finding: Finding { check: Check }
}
