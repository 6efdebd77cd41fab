//! The rooms by which the pictures show the order of a route.

use crate::grid::direction::Way;
use crate::grid::pos::Pos;
use crate::level::Level;
use crate::level::stored_route::opposite;
use crate::mechanic::view::{Acts, Mechanic};

/// The steps that are searched for milestones.
const MOST_STEPS: usize = 5000;

/// The rooms that tell a route's order: where something happens, and where it turns back.
#[inline]
pub fn milestones<'a>(level: &Level<'a>) -> impl Iterator<Item = Pos> + use<'a> {
    let steps = level.route().outline().take(MOST_STEPS);
    let level = *level;
    let pairs = steps.clone().zip(steps.clone().skip(1).map(Some).chain([None]));
    pairs.enumerate().filter_map(move |(i, (step, next))| {
        let turns = matches!((step.way, next.map(|next| next.way)), (Way::Step(a), Some(Way::Step(b))) if opposite(a as u8) == b as u8);
        let happens = |mechanic: Mechanic<'_>| match mechanic.look().1 {
            Acts::First => steps.clone().take(i).all(|earlier| earlier.at != step.at),
            Acts::Always => true,
            Acts::Never => false,
        };
        (turns || matches!(step.way, Way::Stairs | Way::Teleport) || level.mechanics(step.at).any(happens)).then_some(step.at)
    })
}
