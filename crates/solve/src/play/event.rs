//! What a step did, for a game's sounds and animations.

use alloc::string::String;
use alloc::vec::Vec;

use dungeon_level::grid::pos::Pos;

use crate::game::mechanics::{Deed, Traits};
use crate::game::memory::has;
use crate::game::rulebook::Rulebook;

/// One thing that a step did, from [`Play::events`](crate::Play::events). Names are in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The player picked up an item.
    #[non_exhaustive]
    PickedUp {
        /// Its room.
        at: Pos,
        /// Its name.
        item: &'a str,
        /// How many it gave.
        count: u32,
    },
    /// The player opened a door.
    #[non_exhaustive]
    Opened {
        /// Its room.
        at: Pos,
        /// What it took.
        item: &'a str,
        /// How many.
        count: u32,
    },
    /// The player flipped a switch.
    #[non_exhaustive]
    Flipped {
        /// Its room.
        at: Pos,
        /// Its name.
        switch: &'a str,
        /// Whether it is on now.
        is_on: bool,
    },
    /// A room took health. The `step_cost` is no event.
    #[non_exhaustive]
    Hurt {
        /// The room.
        at: Pos,
        /// Its damage, after any `resist`.
        amount: u32,
    },
    /// A room gave health.
    #[non_exhaustive]
    Healed {
        /// The room.
        at: Pos,
        /// What was gained, which `max_hp` may have cut down to 0.
        amount: u32,
    },
    /// The player took stairs, was sent on by a teleport, or came to the next level of a campaign.
    #[non_exhaustive]
    Jumped {
        /// The room of the stairs or the teleport.
        from: Pos,
        /// The far end.
        to: Pos,
    },
}

/// An event that owns its name, since a campaign may have gone on to a level without that name.
#[derive(Clone)]
pub(super) struct Logged {
    pub event: Event<'static>,
    pub name: String,
}

impl Logged {
    pub fn nameless(event: Event<'static>) -> Self {
        Self { event, name: String::new() }
    }

    pub fn named(&self) -> Event<'_> {
        let mut event: Event<'_> = self.event;
        if let Event::PickedUp { item: name, .. }
        | Event::Opened { item: name, .. }
        | Event::Flipped { switch: name, .. } = &mut event
        {
            *name = &self.name;
        }
        event
    }
}

/// Logs what the mechanics of a place did, given the memory before and after it was entered.
pub(super) fn log_mechanics(
    book: &Rulebook,
    (place, at): (usize, Pos),
    before: &[u64],
    after: &[u64],
    log: &mut Vec<Logged>,
) {
    for &mechanic in &book.at(place).mechanics {
        let traits = Traits::of(mechanic);
        let Some(bit) = traits.bit.filter(|&bit| has(before, bit) != has(after, bit)) else {
            continue;
        };
        let (kind, change) =
            mechanic.count_change().map_or((0, 0), |tally| (tally.kind, tally.count));
        let count = change.unsigned_abs() as u32;
        let (event, name) = match traits.deed {
            None => continue,
            Some(Deed::Opens) => (Event::Opened { at, item: "", count }, kind),
            Some(Deed::Takes { .. }) => (Event::PickedUp { at, item: "", count }, kind),
            Some(Deed::Flips { name }) => {
                (Event::Flipped { at, switch: "", is_on: has(after, bit) }, name)
            }
        };
        log.push(Logged { event, name: book.item_kinds[name].name.clone() });
    }
}
