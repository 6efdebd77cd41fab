//! The methods of [`Layout`] that place mechanics.

use dungeon_blueprint::edit::{Edit, rooms_of};
use dungeon_blueprint::name::Name;
use dungeon_blueprint::placed::{GateWants, Link, Placed, Placement};
use dungeon_level::{Direction, Pos};

use super::builder::Layout;

/// Each of these adds to what a room has. Names ignore letter case.
///
/// ```
/// # use dungeon::{Layout, Moves, Rules};
/// let mut layout = Layout::new(1, 5);
/// layout.item((0, 0), "key", 1).once((0, 1), -4).start((0, 2)).door((0, 3), "key", 1);
/// assert_eq!(layout.solve(Rules::new().moves(Moves::FourWay))?.min_hp(), 5);
/// # Ok::<(), dungeon::Error>(())
/// ```
impl Layout {
    /// Adds `effect` to health on the first entry only.
    pub fn once(&mut self, at: Pos, effect: i32) -> &mut Self {
        self.put(at, Placed::Once(effect))
    }

    /// Gives `count` of an item on the first entry.
    pub fn item(&mut self, at: Pos, name: &str, count: u32) -> &mut Self {
        self.put(at, Placed::Item(Name::word(name), count))
    }

    /// Lets the room be entered the first time only by giving up `count` of an item.
    pub fn door(&mut self, at: Pos, name: &str, count: u32) -> &mut Self {
        self.put(at, Placed::Door(Name::word(name), count))
    }

    /// Lets the room be entered only while holding `count` of an item, or with a count of 1 while
    /// a switch is on.
    pub fn gate(&mut self, at: Pos, name: &str, count: u32) -> &mut Self {
        let wants = if count == 1 { GateWants::Any } else { GateWants::Count(count) };
        self.put(at, Placed::Gate(Name::word(name), wants))
    }

    /// Lets the room be entered only while holding as many of an item as the rooms give.
    pub fn gate_all(&mut self, at: Pos, name: &str) -> &mut Self {
        self.put(at, Placed::Gate(Name::word(name), GateWants::All))
    }

    /// Lets the room be entered only while a switch is off.
    pub fn gate_off(&mut self, at: Pos, name: &str) -> &mut Self {
        self.put(at, Placed::Gate(Name::word(name), GateWants::Off))
    }

    /// Makes the room's damage `amount` less for each of an item that is held. It never heals.
    pub fn resist(&mut self, at: Pos, name: &str, amount: u32) -> &mut Self {
        self.put(at, Placed::Resist(Name::word(name), Some(amount)))
    }

    /// Takes all the room's damage away while an item is held.
    pub fn resist_all(&mut self, at: Pos, name: &str) -> &mut Self {
        self.put(at, Placed::Resist(Name::word(name), None))
    }

    /// Flips a switch on every entry.
    pub fn switch(&mut self, at: Pos, name: &str) -> &mut Self {
        self.put(at, Placed::Switch(Name::word(name)))
    }

    /// Lets the room be left for a neighbour only one way, and never entered against it.
    pub fn one_way(&mut self, at: Pos, direction: Direction) -> &mut Self {
        self.put(at, Placed::OneWay(direction))
    }

    /// Adds a step to the one landing of this name, or else to the one other jump of it.
    pub fn stairs(&mut self, at: Pos, name: &str) -> &mut Self {
        self.put(at, Placed::Stairs(Link::Named(Name::word(name))))
    }

    /// Sends whoever steps in from a neighbour to where [`stairs`](Self::stairs) would lead.
    pub fn teleport(&mut self, at: Pos, name: &str) -> &mut Self {
        self.put(at, Placed::Teleport(Link::Named(Name::word(name))))
    }

    /// Makes the room the far end of the stairs and teleports of this name.
    pub fn landing(&mut self, at: Pos, name: &str) -> &mut Self {
        self.put(at, Placed::Landing(Name::word(name)))
    }

    /// Fails the level if some walk wins without entering the room, whatever the health. With
    /// [`cover`](Self::cover), any one of several rooms will do.
    pub fn required(&mut self, at: Pos) -> &mut Self {
        self.put(at, Placed::Required)
    }

    /// Fails the level unless it can be won without entering any optional room, from
    /// [`start_hp`](Self::start_hp) if that is given, and within `max_hp`.
    pub fn optional(&mut self, at: Pos) -> &mut Self {
        self.put(at, Placed::Optional)
    }

    /// Makes the mechanic that was placed last cover another room too. A `once`, an item and a door
    /// then act once for all their rooms. A switch and a far end stay in their first.
    pub fn cover(&mut self, at: Pos) -> &mut Self {
        self.change(at, |blueprint, _| {
            if let Some(last) =
                blueprint.mechanics.placed.last_mut().filter(|last| !last.rooms.contains(&at))
            {
                last.rooms.push(at);
            }
        })
    }

    /// Makes each item of one name give another too.
    pub fn relay(&mut self, item: &str, also: &str) -> &mut Self {
        self.blueprint.mechanics.relays.push((Name::word(item), Name::word(also)));
        self
    }

    /// Lets the player hold `count` more of an item at the start.
    pub fn carry(&mut self, name: &str, count: u32) -> &mut Self {
        self.blueprint.mechanics.carry(name, count);
        self
    }

    /// Lets the level be won only after every item of this name was picked up.
    pub fn collect(&mut self, name: &str) -> &mut Self {
        self.blueprint.mechanics.collected.push(Name::word(name));
        self
    }

    /// Lets the level be won only after every item was picked up.
    pub fn collect_all(&mut self) -> &mut Self {
        self.blueprint.mechanics.collects_all = true;
        self
    }

    /// Turns a room into plain floor: no wall, no effect, and no mechanic. It stays the start or an
    /// exit, and keeps its loot and its tag.
    pub fn clear(&mut self, at: Pos) -> &mut Self {
        self.change(at, |blueprint, _| blueprint.clear(at))
    }

    /// Makes the changes of an edit that a [`Diagnosis`](crate::Diagnosis) of this layout suggests.
    /// A [`Change::MaxHp`](dungeon_blueprint::Change::MaxHp) is left to the caller, who holds the rules.
    ///
    /// ```
    /// # use dungeon::{Layout, Moves, Rules};
    /// let rules = Rules::new().moves(Moves::FourWay);
    /// let mut layout = Layout::new(1, 6);
    /// layout.door((0, 2), "key", 1).item((0, 4), "key", 1);
    /// let why = layout.check(rules, .., &[]).unwrap_err();
    /// assert_eq!(why.edits()[0].message, "move the `key` from (0, 4) to (0, 1)");
    /// assert!(layout.apply(&why.edits()[0]).solve(rules).is_ok());
    /// ```
    pub fn apply(&mut self, edit: &Edit) -> &mut Self {
        for at in rooms_of(edit) {
            self.change(at, |_, _| {});
        }
        if self.fault.is_none() {
            edit.changes.iter().for_each(|change| self.blueprint.make(change));
        }
        self
    }

    fn put(&mut self, at: Pos, mechanic: Placed) -> &mut Self {
        self.change(at, |blueprint, _| {
            blueprint.mechanics.placed.push(Placement { mechanic, spot: at, rooms: vec![at] })
        })
    }
}
