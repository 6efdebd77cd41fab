//! Which solver a level gets. The preconditions of every fast solver stand here and nowhere else.

use crate::grid::rules::{Moves, Potions, RuleOptions};
use crate::mechanic::stored::MechanicTable;

/// The solvers that a level can get.
pub enum SolverChoice {
    /// `right_down`, which relies on no room being entered twice.
    RightDown,
    /// `refill`, which relies on every step having a way back, and every cycle an even length.
    Refill,
    /// `general` with the help of `refill` and `few_potions`, which rely on potions being all that changes.
    Once,
    /// `general`, which takes any level.
    General,
}

impl SolverChoice {
    /// The fastest solver whose preconditions a level meets.
    pub const fn choose(options: &RuleOptions, mechanics: MechanicTable<'_>) -> Self {
        match (options.moves, options.potions) {
            _ if !options.are_plain() || mechanics.has_mechanics() => Self::General,
            (Moves::RightDown, _) => Self::RightDown,
            (Moves::FourWay, Some(Potions::Refill) | None) => Self::Refill,
            (Moves::FourWay, Some(Potions::Once)) => Self::Once,
            (Moves::EightWay, _) => Self::General,
        }
    }
}
