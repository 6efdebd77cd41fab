//! Checks a layout's mechanics, and turns them into a table.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::far_ends::FarEnds;
use super::placed::{GateWants, Link, Mechanics, Placed, Placement};
use super::stored::{self, EVERYWHERE, Kind, Record};
use crate::error::{Error, ErrorKind};
use crate::grid::pos::Pos;
use crate::grid::rules::{Options, WALL};

/// The most that one item gives, or one door or gate wants.
pub const MAX_COUNT: u32 = 1_000_000;
/// The most that all the `once` of a room may come to, which keeps a step's sum in a word.
const MOST_IN_A_ROOM: u64 = 1_000_000_000;

type Words = &'static (&'static str, &'static str);

#[derive(Default)]
struct NameUses<'a> {
    offset: Option<u32>,
    /// How many the rooms give.
    given: u64,
    is_item: bool,
    switch: Option<u32>,
    relays: Vec<&'a str>,
    is_collected: bool,
}

struct Resolver<'a> {
    effects: &'a [i32],
    cols: usize,
    options: &'a Options,
    names: BTreeMap<&'a str, NameUses<'a>>,
    spelled: Vec<u8>,
    records: Vec<Record>,
    bits: u32,
    report: &'a mut dyn FnMut(Error),
}

/// Reports every fault, and gives the table, which is of use only without one.
#[inline]
pub(crate) fn resolve(
    mechanics: &Mechanics,
    effects: &[i32],
    cols: usize,
    options: &Options,
    report: &mut dyn FnMut(Error),
) -> Vec<u8> {
    // The first name is the empty one, for records without any.
    let mut own = Resolver {
        effects,
        cols,
        options,
        names: BTreeMap::new(),
        spelled: vec![0; 4],
        records: Vec::new(),
        bits: 0,
        report,
    };
    for (from, to) in &mechanics.relays {
        own.name(from).relays.push(to);
    }
    for name in &mechanics.collected {
        own.name(name).is_collected = true;
    }
    for (name, count) in &mechanics.carried {
        own.name(name).is_item = true;
        own.add(&[EVERYWHERE], Kind::Carried, 0, name, *count);
    }
    for part in &mechanics.parts {
        let first = part.first.0 * cols + part.first.1;
        let shape = part.shape.0 << 16 | part.shape.1;
        own.add(&[EVERYWHERE], Kind::Part, first as u32, &part.name, shape as u32);
    }
    // What a lock means depends on what gives its name.
    mechanics.placed.iter().for_each(|placed| own.item(placed, mechanics.collects_all));
    mechanics.placed.iter().for_each(|placed| own.switch(placed));
    let far_ends = FarEnds::of(mechanics);
    mechanics.placed.iter().for_each(|placed| own.other(placed, &far_ends));
    own.records.sort_by_key(|record| record.room);
    own.check_rooms();
    stored::write(&own.records, &own.spelled)
}

impl<'a> Resolver<'a> {
    #[inline]
    fn name(&mut self, name: &'a str) -> &mut NameUses<'a> {
        self.names.entry(name).or_default()
    }

    #[inline]
    fn refuse(&mut self, at: Pos, words: Words) {
        (self.report)(Error(ErrorKind::BadMechanic { at, words }));
    }

    #[inline]
    fn new_bit(&mut self) -> u32 {
        self.bits += 1;
        self.bits - 1
    }

    /// Those of some rooms that are no walls.
    #[inline]
    fn open(&self, rooms: &[Pos]) -> Vec<u32> {
        let mut open: Vec<u32> = rooms.iter().map(|at| (at.0 * self.cols + at.1) as u32).collect();
        open.retain(|&room| self.effects[room as usize] != WALL);
        open
    }

    #[inline]
    fn add(&mut self, rooms: &[u32], kind: Kind, bit: u32, name: &'a str, amount: u32) {
        let next = self.spelled.len() as u32;
        let offset = if name.is_empty() { 0 } else { *self.name(name).offset.get_or_insert(next) };
        if offset == next {
            self.spelled.extend_from_slice(&(name.len() as u32).to_le_bytes());
            self.spelled.extend_from_slice(name.as_bytes());
        }
        for &room in rooms {
            self.records.push(Record { room, kind, bit, name: offset, amount });
        }
    }

    #[inline]
    fn check_count(&mut self, at: Pos, count: u32) {
        if !(1..=MAX_COUNT).contains(&count) {
            self.refuse(at, &("the count", "is outside 1..=1000000: use one in that range"));
        }
    }

    #[inline]
    fn item(&mut self, Placement { mechanic, spot, rooms }: &'a Placement, collects_all: bool) {
        let Placed::Item(name, count) = mechanic else { return };
        let rooms = self.open(rooms);
        let bit = self.new_bit();
        self.check_count(*spot, *count);
        if rooms.is_empty() {
            self.refuse(*spot, &("the item", "is in a wall: move it, or make that room `open`"));
        }
        let mut given = vec![name.as_str()];
        let mut done = 0;
        while let Some(&name) = given.get(done) {
            let known = self.name(name);
            known.is_item = true;
            known.given += u64::from(*count);
            for relayed in &known.relays {
                if !given.contains(relayed) {
                    given.push(relayed);
                }
            }
            let kind = if known.is_collected || collects_all { Kind::Goal } else { Kind::Item };
            self.add(&rooms, kind, bit, name, *count);
            done += 1;
        }
    }

    #[inline]
    fn switch(&mut self, Placement { mechanic, spot, .. }: &'a Placement) {
        let Placed::Switch(name) = mechanic else { return };
        let rooms = self.open(&[*spot]);
        let bit = self.switch_bit(name);
        if rooms.is_empty() {
            self.refuse(*spot, &("the switch", "is in a wall: move it, or make that room `open`"));
        } else if self.name(name).is_item {
            self.refuse(*spot, &("the switch", "has the name of an item: rename one of them"));
        }
        self.add(&rooms, Kind::Switch, bit, name, 0);
    }

    #[inline]
    fn switch_bit(&mut self, name: &'a str) -> u32 {
        let bit = self.name(name).switch.unwrap_or_else(|| self.new_bit());
        *self.name(name).switch.insert(bit)
    }

    #[inline]
    fn other(
        &mut self,
        Placement { mechanic, spot, rooms }: &'a Placement,
        far_ends: &FarEnds<'_>,
    ) {
        let rooms = self.open(rooms);
        let at = *spot;
        match mechanic {
            _ if rooms.is_empty() => {}
            Placed::Item(..) | Placed::Switch(_) | Placed::Landing(_) => {}
            &Placed::Once(effect) => {
                let limits = self.options.limits;
                let bit = self.new_bit();
                if effect.unsigned_abs() > limits.max_effect() as u32 {
                    (self.report)(Error(ErrorKind::EffectOutOfRange { at, effect, limits }));
                }
                self.add(&rooms, Kind::Once, bit, "", effect as u32);
            }
            Placed::Door(name, count) => {
                self.check_count(at, *count);
                if self.name(name).switch.is_some() && !self.name(name).is_item {
                    self.refuse(
                        at,
                        &("the door", "wants a switch, which cannot be given up: make it a `gate`"),
                    );
                }
                let bit = self.new_bit();
                self.add(&rooms, Kind::Door, bit, name, *count);
            }
            Placed::Gate(name, want) => self.gate(&rooms, at, name, *want),
            Placed::OneWay(direction) => self.add(&rooms, Kind::OneWay, 0, "", *direction as u32),
            Placed::Stairs(link) => self.jump(&rooms, at, Kind::Stairs, link, far_ends),
            Placed::Teleport(link) => self.jump(&rooms, at, Kind::Teleport, link, far_ends),
        }
    }

    #[inline]
    fn gate(&mut self, rooms: &[u32], at: Pos, name: &'a str, want: GateWants) {
        let NameUses { given, is_item, switch, .. } = *self.name(name);
        match (want, switch) {
            (GateWants::Off, None) if is_item => self.refuse(
                at,
                &("the gate", "wants an item to be off, as only a switch can be: remove the `!`"),
            ),
            // A switch that the level lacks stays off, in a bit that nothing flips.
            (GateWants::Off, None) => {
                let bit = self.new_bit();
                self.add(rooms, Kind::SwitchGate, bit, name, 0);
            }
            (GateWants::Off | GateWants::Any, Some(bit)) => {
                self.add(rooms, Kind::SwitchGate, bit, name, (want == GateWants::Any).into())
            }
            (_, Some(_)) if is_item => {}
            (_, Some(_)) => self.refuse(
                at,
                &("the gate", "counts a switch, which is only on or off: remove the count"),
            ),
            (GateWants::Any, None) => self.add(rooms, Kind::Gate, 0, name, 1),
            (GateWants::All, None) => match u32::try_from(given) {
                Ok(all) => self.add(rooms, Kind::Gate, 0, name, all),
                Err(_) => self
                    .refuse(at, &("the gate", "wants more than can be counted: give fewer items")),
            },
            (GateWants::Count(count), None) => {
                self.check_count(at, count);
                self.add(rooms, Kind::Gate, 0, name, count);
            }
        }
    }

    #[inline]
    fn jump(&mut self, rooms: &[u32], at: Pos, kind: Kind, link: &Link, far_ends: &FarEnds<'_>) {
        match (&far_ends.candidates(link, at)[..], link) {
            ([], Link::Named(_)) => self.refuse(at, &("the jump", "has no far end: add one `landing` of its name, or one other `stairs` or `teleport`")),
            ([], Link::Object(_)) => self.refuse(at, &("the jump", "refers to no other object of this level: mend the reference, or read the levels as one `world`")),
            ([], _) => self.refuse(at, &("the jump", "has no far end: `stairs(next)` needs one `stairs(previous)` in the next part of a `world`, and the other way round")),
            (&[end], _) => match self.open(&[end])[..] {
                [room] => self.add(rooms, kind, 0, "", room),
                _ => self.refuse(end, &("the far end", "is in a wall: move it, or make that room `open`")),
            },
            _ => self.refuse(at, &("the jump", "could lead to several rooms: give each pair a name of its own, or add one `landing`")),
        }
    }

    /// Checks what must not share a room, and that potions are explained where a jump can lead back.
    #[inline]
    fn check_rooms(&mut self) {
        let records = core::mem::take(&mut self.records);
        let cols = self.cols;
        let mut is_far_end = vec![false; if records.is_empty() { 0 } else { self.effects.len() }];
        records
            .iter()
            .filter(|record| record.kind == Kind::Teleport)
            .for_each(|record| is_far_end[record.amount as usize] = true);
        let mut has_jump = false;
        for own in records.chunk_by(|a, b| a.room == b.room).filter(|own| own[0].room != EVERYWHERE)
        {
            let room = own[0].room as usize;
            let at = (room / cols, room % cols);
            let count =
                |kinds: &[Kind]| own.iter().filter(|record| kinds.contains(&record.kind)).count();
            let is_locked = count(&[Kind::Door, Kind::Gate, Kind::SwitchGate]) > 0;
            let jumps = count(&[Kind::Stairs, Kind::Teleport]);
            let onces = own
                .iter()
                .filter(|record| record.kind == Kind::Once)
                .map(|record| u64::from((record.amount as i32).unsigned_abs()));
            has_jump |= jumps > 0;
            if is_locked && at == self.options.start {
                self.refuse(at, &("the start", "is a door or a gate: move one of them"));
            } else if is_locked && is_far_end[room] {
                self.refuse(at, &("the far end of a teleport", "is a door or a gate: to lock the teleport, put a `landing` at its far end, or use `stairs`"));
            } else if count(&[Kind::OneWay]) > 1 {
                self.refuse(at, &("the room", "has two `one_way`: keep one"));
            } else if jumps > 1 {
                self.refuse(
                    at,
                    &("the room", "has two far ends, by stairs or teleports: keep one"),
                );
            } else if own.len() > 1000 && onces.sum::<u64>() > MOST_IN_A_ROOM {
                self.refuse(at, &("the room", "has too many `once`: spread them out"));
            }
        }
        if has_jump
            && self.options.potions.is_none()
            && !self.options.moves.can_return()
            && let Some(room) = self.effects.iter().position(|&effect| effect > 0)
        {
            (self.report)(Error(ErrorKind::PotionsUnset { at: (room / cols, room % cols) }));
        }
        self.records = records;
    }
}
