//! What a step did, for a game's sounds and animations.

use alloc::string::String;

use dungeon_level::Pos;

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
