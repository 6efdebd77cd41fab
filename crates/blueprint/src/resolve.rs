//! Checks the mechanics that were placed in a level, and turns them into their stored form.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use dungeon_level::error::raise;
use dungeon_level::grid::rules::RuleOptions;
use dungeon_level::mechanic::stored::{ALL_DAMAGE, Passage, Stored};
use dungeon_level::{Error, MechanicFault, Pos, WALL};

use crate::far_ends::FarEnds;
use crate::name::{Name, Word};
use crate::placed::{GateWants, Link, Mechanics, Placed, Placement};
use crate::sorting::sort_by_key;
use crate::table_writer::TableWriter;

/// The most that one item gives, or one door or gate wants.
pub const MAX_COUNT: u32 = 1_000_000;
/// The most that all the `once` of a room may come to, which keeps a step's sum in a word.
const MOST_IN_A_ROOM: u64 = 1_000_000_000;

/// What the level does with one name.
#[derive(Clone, Default)]
struct NameUses {
    /// How many items of this name the rooms give.
    given: u64,
    /// How many the player holds at the start.
    carried: u32,
    is_item: bool,
    is_collected: bool,
    /// Whether a door takes it.
    is_spent: bool,
    /// The bit of the switch that has this name.
    switch: Option<usize>,
    /// The names that an item of this name gives too.
    relays: Vec<usize>,
}

struct Resolver<'a> {
    effects: &'a [i32],
    cols: usize,
    options: &'a RuleOptions,
    /// Each name has a number, which is its index in `names` and in `uses`.
    numbers: BTreeMap<&'a Name, usize>,
    names: Vec<&'a Name>,
    uses: Vec<NameUses>,
    /// Each mechanic with the number of its room.
    contents: Vec<(usize, Stored)>,
    bits: usize,
    report: &'a mut dyn FnMut(Error),
}

/// Reports every fault, and gives the table. The table is valid only if no fault was reported.
pub(crate) fn resolve(
    mechanics: &Mechanics,
    effects: &[i32],
    cols: usize,
    options: &RuleOptions,
    report: &mut dyn FnMut(Error),
) -> Vec<u8> {
    let part_names: Vec<Name> =
        mechanics.parts.iter().map(|part| Name::Word(Word::exact(&part.name))).collect();
    let mut resolver = Resolver {
        effects,
        cols,
        options,
        numbers: BTreeMap::new(),
        names: Vec::new(),
        uses: Vec::new(),
        contents: Vec::new(),
        bits: 0,
        report,
    };
    resolver.place_all(mechanics);
    sort_by_key(&mut resolver.contents, |&(room, _)| room);
    resolver.check_rooms();

    // These names need numbers before the writer borrows the list.
    for name in &part_names {
        resolver.number(name);
    }
    let mut table = TableWriter::new(&resolver.names);
    for &(room, mechanic) in &resolver.contents {
        table.mechanic(room, mechanic);
    }
    for (name, _) in &mechanics.carried {
        let kind = resolver.numbers[name];
        if let count @ 1.. = core::mem::take(&mut resolver.uses[kind].carried) {
            table.carried(kind, count);
        }
    }
    for (part, name) in mechanics.parts.iter().zip(&part_names) {
        table.part(resolver.numbers[name], part.first.0 * cols + part.first.1, part.shape);
    }
    table.finish()
}

impl<'a> Resolver<'a> {
    fn place_all(&mut self, mechanics: &'a Mechanics) {
        for (from, to) in &mechanics.relays {
            let to = self.number(to);
            self.uses_of(from).relays.push(to);
        }
        for name in &mechanics.collected {
            self.uses_of(name).is_collected = true;
        }
        for (name, count) in &mechanics.carried {
            let uses = self.uses_of(name);
            uses.is_item = true;
            uses.carried = uses.carried.saturating_add(*count);
        }
        // What a lock means depends on what gives its name, so items and switches come first.
        for placement in &mechanics.placed {
            if let Placed::Item(name, count) = &placement.mechanic {
                self.item(placement, name, *count, mechanics.collects_all);
            }
        }
        for placement in &mechanics.placed {
            if let Placed::Switch(name) = &placement.mechanic {
                self.switch(placement.spot, name);
            } else if let Placed::Door(name, _) = &placement.mechanic
                && !self.open(&placement.rooms).is_empty()
            {
                self.uses_of(name).is_spent = true;
            }
        }
        let far_ends = FarEnds::of(mechanics);
        for placement in &mechanics.placed {
            let rooms = self.open(&placement.rooms);
            if rooms.is_empty() && placement.mechanic == Placed::Required {
                self.refuse(placement.spot, MechanicFault::RequiredInWall);
            } else if !rooms.is_empty()
                && let Some(mechanic) = self.other(placement, &far_ends)
            {
                self.add(&rooms, mechanic);
            }
        }
    }

    fn number(&mut self, name: &'a Name) -> usize {
        let number = *self.numbers.entry(name).or_insert(self.names.len());
        if number == self.names.len() {
            self.names.push(name);
            self.uses.push(NameUses::default());
        }
        number
    }

    fn uses_of(&mut self, name: &'a Name) -> &mut NameUses {
        let number = self.number(name);
        &mut self.uses[number]
    }

    /// Reports a fault, and gives no mechanic.
    fn refuse(&mut self, at: Pos, fault: MechanicFault) -> Option<Stored> {
        (self.report)(raise::bad_mechanic(at, fault));
        None
    }

    fn new_bit(&mut self) -> usize {
        self.bits += 1;
        self.bits - 1
    }

    /// Those of some rooms that are no walls.
    fn open(&self, rooms: &[Pos]) -> Vec<usize> {
        let numbers = rooms.iter().map(|(row, col)| row * self.cols + col);
        numbers.filter(|&room| self.effects[room] != WALL).collect()
    }

    fn add(&mut self, rooms: &[usize], mechanic: Stored) {
        self.contents.extend(rooms.iter().map(|&room| (room, mechanic)));
    }

    fn checked_count(&mut self, at: Pos, count: u32) -> i64 {
        if !(1..=MAX_COUNT).contains(&count) {
            self.refuse(at, MechanicFault::CountOutOfRange);
        }
        count.into()
    }

    /// Places an item, and under the same bit every item that it is relayed to.
    fn item(&mut self, placement: &Placement, name: &'a Name, count: u32, collects_all: bool) {
        let rooms = self.open(&placement.rooms);
        let bit = self.new_bit();
        let count = self.checked_count(placement.spot, count);
        if rooms.is_empty() {
            self.refuse(placement.spot, MechanicFault::ItemInWall);
        }
        let mut kinds = vec![self.number(name)];
        let mut done = 0;
        while let Some(&kind) = kinds.get(done) {
            let uses = &mut self.uses[kind];
            uses.is_item = true;
            uses.given += count as u64;
            for relayed in &uses.relays {
                if !kinds.contains(relayed) {
                    kinds.push(*relayed);
                }
            }
            let is_goal = uses.is_collected || collects_all;
            self.add(&rooms, Stored::Item { bit, kind, count, is_goal });
            done += 1;
        }
    }

    fn switch(&mut self, at: Pos, name: &'a Name) {
        let rooms = self.open(&[at]);
        let name = self.number(name);
        let bit = self.uses[name].switch.unwrap_or_else(|| self.new_bit());
        self.uses[name].switch = Some(bit);
        if rooms.is_empty() {
            self.refuse(at, MechanicFault::SwitchInWall);
        } else if self.uses[name].is_item {
            self.refuse(at, MechanicFault::SwitchNamedAsItem);
        }
        self.add(&rooms, Stored::Switch { bit, name });
    }

    /// The stored form of a mechanic that is neither an item nor a switch.
    fn other(&mut self, placement: &'a Placement, far_ends: &FarEnds<'_>) -> Option<Stored> {
        let at = placement.spot;
        Some(match &placement.mechanic {
            Placed::Item(..)
            | Placed::Switch(_)
            | Placed::Landing(_)
            | Placed::Required
            | Placed::Optional => {
                return None;
            }
            &Placed::Once(effect) => {
                let limits = self.options.limits;
                if effect.unsigned_abs() > limits.max_effect() as u32 {
                    (self.report)(raise::effect_out_of_range(at, effect, limits));
                }
                Stored::Once { bit: self.new_bit(), effect: effect.into() }
            }
            Placed::Door(name, count) => {
                let count = self.checked_count(at, *count);
                let kind = self.number(name);
                if self.uses[kind].switch.is_some() && !self.uses[kind].is_item {
                    self.refuse(at, MechanicFault::DoorWantsSwitch);
                }
                Stored::Door { bit: self.new_bit(), kind, count }
            }
            Placed::Gate(name, wants) => self.gate(at, name, *wants)?,
            Placed::Resist(name, amount) => self.resist(at, name, *amount)?,
            Placed::OneWay(direction) => Stored::Passage(Passage::OneWay(*direction)),
            Placed::Stairs(link) => {
                Stored::Passage(Passage::Stairs { to: self.far_end(at, link, far_ends)? })
            }
            Placed::Teleport(link) => {
                Stored::Passage(Passage::Teleport { to: self.far_end(at, link, far_ends)? })
            }
        })
    }

    fn gate(&mut self, at: Pos, name: &'a Name, wants: GateWants) -> Option<Stored> {
        let is_wiring = matches!(name, Name::Object(_));
        let name = self.number(name);
        let NameUses { given, is_item, switch, .. } = self.uses[name];
        let count = match (wants, switch) {
            (GateWants::Off, None) if is_item => {
                return self.refuse(at, MechanicFault::GateWantsItemOff);
            }
            // A switch that the level lacks stays off, in a bit that nothing flips.
            (GateWants::Off, None) => {
                return Some(Stored::SwitchGate { bit: self.new_bit(), name, on: false });
            }
            (GateWants::Off | GateWants::Any, Some(bit)) => {
                return Some(Stored::SwitchGate { bit, name, on: wants == GateWants::Any });
            }
            // The switch has been reported for having an item's name.
            (_, Some(_)) if is_item => return None,
            (_, Some(_)) => return self.refuse(at, MechanicFault::GateCountsSwitch),
            (GateWants::Any, None) => 1,
            (GateWants::All, None) if given > u32::MAX.into() => {
                return self.refuse(at, MechanicFault::GateWantsTooMany);
            }
            // A gate that waits for what is wired to it stays shut if nothing is.
            (GateWants::All, None) => given.max(is_wiring.into()) as i64,
            (GateWants::Count(count), None) => self.checked_count(at, count),
        };
        Some(Stored::Gate { kind: name, count })
    }

    /// Holding more must never be worse, so what resists can be neither switched off nor given up.
    fn resist(&mut self, at: Pos, name: &'a Name, amount: Option<u32>) -> Option<Stored> {
        let amount = amount.map_or(ALL_DAMAGE, |amount| self.checked_count(at, amount));
        let kind = self.number(name);
        match self.uses[kind] {
            NameUses { switch: Some(_), is_item: false, .. } => {
                self.refuse(at, MechanicFault::ResistNamesSwitch)
            }
            NameUses { is_spent: true, .. } => self.refuse(at, MechanicFault::ResistNamesKey),
            _ => Some(Stored::Resist { kind, amount }),
        }
    }

    /// The one open room that a jump leads to, if it leads anywhere.
    fn far_end(&mut self, at: Pos, link: &Link, far_ends: &FarEnds<'_>) -> Option<usize> {
        let (at, fault) = match (&far_ends.candidates(link, at)[..], link) {
            ([], _) if far_ends.is_way_in(link, at) => return None,
            ([], Link::InMap { part: None, .. }) => (at, MechanicFault::NoSuchMap),
            ([], Link::Named(_) | Link::Property(_) | Link::InMap { .. }) => {
                (at, MechanicFault::NoFarEnd)
            }
            ([], Link::Room(_)) => (at, MechanicFault::NoSuchRoom),
            ([], Link::Object(_)) => (at, MechanicFault::NoSuchObject),
            ([], Link::Next | Link::Previous) => (at, MechanicFault::NoSuchFloor),
            (&[end], _) => match self.open(&[end])[..] {
                [room] => return Some(room),
                _ => (end, MechanicFault::FarEndInWall),
            },
            _ => (at, MechanicFault::SeveralFarEnds),
        };
        self.refuse(at, fault);
        None
    }

    /// Checks what must not share a room, and that potions are explained where a jump can lead back.
    fn check_rooms(&mut self) {
        let cols = self.cols;
        let mut is_teleported_to = vec![false; self.effects.len()];
        let mut has_jump = false;
        for &(_, mechanic) in &self.contents {
            if let Stored::Passage(Passage::Teleport { to }) = mechanic {
                is_teleported_to[to] = true;
            }
            has_jump |= mechanic.far_end().is_some();
        }
        for mechanics in self.contents.chunk_by(|a, b| a.0 == b.0) {
            let room = mechanics[0].0;
            let at = (room / cols, room % cols);
            if let Some(fault) = clash(mechanics, at == self.options.start, is_teleported_to[room])
            {
                (self.report)(raise::bad_mechanic(at, fault));
            }
        }
        if has_jump
            && self.options.potions.is_none()
            && !self.options.moves.can_return()
            && let Some(room) = self.effects.iter().position(|&effect| effect > 0)
        {
            (self.report)(raise::potions_unset((room / cols, room % cols)));
        }
    }
}

/// What is wrong with having these mechanics in one room, if anything is.
fn clash(room: &[(usize, Stored)], is_start: bool, is_far_end: bool) -> Option<MechanicFault> {
    let count = |is_it: fn(Stored) -> bool| room.iter().filter(|entry| is_it(entry.1)).count();
    let is_locked = count(|it| {
        matches!(it, Stored::Door { .. } | Stored::Gate { .. } | Stored::SwitchGate { .. })
    }) > 0;
    if is_locked && is_start {
        Some(MechanicFault::LockedStart)
    } else if is_locked && is_far_end {
        Some(MechanicFault::LockedFarEnd)
    } else if count(|it| matches!(it, Stored::Passage(Passage::OneWay(_)))) > 1 {
        Some(MechanicFault::TwoOneWays)
    } else if count(|it| it.far_end().is_some()) > 1 {
        Some(MechanicFault::TwoJumps)
    } else {
        let onces: u64 = room.iter().map(|entry| entry.1.first_effect().unsigned_abs()).sum();
        // Up to 1000 `once` reach that sum only if one is out of range, which has been reported.
        (room.len() > 1000 && onces > MOST_IN_A_ROOM).then_some(MechanicFault::TooManyOnces)
    }
}
