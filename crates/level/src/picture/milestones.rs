//! The rooms by which the pictures show the order of a route.

use crate::grid::direction::Way;
use crate::grid::pos::Pos;
use crate::level::Level;
use crate::level::stored_route::opposite;
use crate::mechanic::view::{Acts, Mechanic};

/// The steps that are searched for milestones.
const MOST_STEPS: usize = 5000;

/// The rooms that tell a route's order: where something happens, and where it turns back. An object
/// of several rooms counts only where it is first entered.
#[inline]
pub fn milestones<'a>(level: &Level<'a>) -> impl Iterator<Item = Pos> + use<'a> {
    let steps = level.route().outline().take(MOST_STEPS);
    let level = *level;
    let pairs = steps.clone().zip(steps.clone().skip(1).map(Some).chain([None]));
    pairs.enumerate().filter_map(move |(i, (step, next))| {
        let turns = match (step.way, next.map(|next| next.way)) {
            (Way::Step(there), Some(Way::Step(back))) => opposite(there as u8) == back as u8,
            _ => false,
        };
        let indices = |at: Pos| level.data.table.of_room(at.0 * level.data.cols + at.1);
        let acts = |index| {
            Mechanic::read(level.data.table, index, level.data.cols)
                .map_or(Acts::Never, |found| found.look().1)
        };
        let happens = |index: usize| match acts(index) {
            Acts::First => {
                let is_the_same = |other| {
                    level.data.table.bit_of(other) == level.data.table.bit_of(index)
                        && acts(other) == Acts::First
                };
                !steps.clone().take(i).any(|earlier| indices(earlier.at).any(is_the_same))
            }
            Acts::Always => true,
            Acts::Never => false,
        };
        (turns || matches!(step.way, Way::Stairs | Way::Teleport) || indices(step.at).any(happens))
            .then_some(step.at)
    })
}
