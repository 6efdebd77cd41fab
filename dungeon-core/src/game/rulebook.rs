//! The rules of one step. The search, the checks and `Play` all ask them here.
//!
//! A *place* is a room's index, or that plus the number of rooms for a teleport that is about to
//! send the player on. A *memory* is a set of bits: the things that are spent, and the switches
//! that are on. What is held follows from it.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use crate::grid::direction::{DIRECTIONS, OFFSETS, Way};
use crate::grid::pos::Pos;
use crate::grid::room::RoomWord;
use crate::grid::rules::{Moves, Options, Potions};
use crate::level::puzzle::Puzzle;
use crate::mechanic::stored::{Kind, MechanicTable, Record};

#[inline(always)]
pub(crate) fn has(memory: &[u64], bit: usize) -> bool {
    memory[bit >> 6] >> (bit & 63) & 1 == 1
}

#[inline(always)]
pub(crate) fn set(memory: &mut [u64], bit: usize) {
    memory[bit >> 6] |= 1 << (bit & 63);
}

/// Whether a step has a part against a one-way room's direction.
#[inline]
pub(crate) fn is_against(way: usize, step: usize) -> bool {
    OFFSETS[way].0 * OFFSETS[step].0 < 0 || OFFSETS[way].1 * OFFSETS[step].1 < 0
}

/// What a room does, with the bit of its memory, or wants.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stored {
    Once { bit: usize, effect: i64 },
    Item { bit: usize, kind: usize, count: i64 },
    Loot { bit: usize, amount: u64 },
    Switch { bit: usize },
    Door { bit: usize, kind: usize, count: i64 },
    Gate { kind: usize, count: i64 },
    SwitchGate { bit: usize, on: bool },
}

/// The mechanics of one room.
#[derive(Clone, Default)]
pub(crate) struct Contents {
    pub mechanics: Vec<Stored>,
    pub one_way: Option<usize>,
    pub stairs: Option<usize>,
    pub teleport: Option<usize>,
}

/// One kind of item.
#[derive(Clone)]
pub(crate) struct ItemKind {
    pub name: String,
    pub carried: i64,
    /// What each item adds, and each door takes.
    pub changes: Vec<(usize, i64)>,
}

/// Why a step is not allowed, whatever is held.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Barrier {
    Moves,
    Wall,
    Corner,
    OneWay,
}

#[derive(Clone)]
pub(crate) struct Rulebook {
    /// Only their walls and exits count.
    pub rooms: Vec<u32>,
    /// What each room adds on every entry.
    pub effects: Vec<i32>,
    pub cols: usize,
    pub options: Options,
    /// For each room its index in `contents`, of which the first is empty.
    pub index: Vec<u32>,
    pub contents: Vec<Contents>,
    pub item_kinds: Vec<ItemKind>,
    pub bits: usize,
    /// The items to collect.
    pub goals: Vec<u64>,
    /// Whether a walk goes on for ever, as it does for some checks.
    pub never_ends: bool,
    has_teleports: bool,
    has_stairs: bool,
}

impl Rulebook {
    /// The rules of a level, without its loot.
    #[inline]
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::new(
            puzzle.rooms.clone(),
            puzzle.cols,
            puzzle.options,
            MechanicTable(&puzzle.table),
            &[],
        )
    }

    /// `loot` is empty unless it is to be collected.
    #[inline]
    pub fn new(
        rooms: Vec<u32>,
        cols: usize,
        options: Options,
        table: MechanicTable<'_>,
        loot: &[u32],
    ) -> Self {
        let mut effects = vec![0; rooms.len()];
        let words = &rooms[..];
        let slots = &mut effects[..];
        let mut room = 0;
        while room < words.len() {
            slots[room] = RoomWord(words[room]).effect() as i32;
            room += 1;
        }
        let index = vec![0; rooms.len()];
        let contents = vec![Contents::default()];
        let mut book = Self {
            rooms,
            effects,
            cols,
            options,
            index,
            contents,
            item_kinds: Vec::new(),
            bits: 0,
            goals: Vec::new(),
            never_ends: false,
            has_teleports: false,
            has_stairs: false,
        };
        let mut item_kinds = BTreeMap::new();
        let mut goals = Vec::new();
        for record in (0..table.len()).map(|i| table.record(i)) {
            book.add(record, table, &mut item_kinds);
            goals.extend((record.kind == Kind::Goal).then_some(record.bit as usize));
        }
        if options.potions == Some(Potions::Once) && book.can_return() {
            for room in 0..book.rooms.len() {
                if book.effects[room] > 0 {
                    let effect = core::mem::take(&mut book.effects[room]).into();
                    book.add_new(room, &|bit| Stored::Once { bit, effect });
                }
            }
        }
        for (room, &amount) in loot.iter().enumerate().filter(|loot| *loot.1 > 0) {
            book.add_new(room, &|bit| Stored::Loot { bit, amount: amount.into() });
        }
        book.goals = vec![0; book.bits / 64 + 1];
        goals.into_iter().for_each(|bit| set(&mut book.goals, bit));
        book
    }

    #[inline]
    fn contents_mut(&mut self, room: usize) -> &mut Contents {
        if self.index[room] == 0 {
            self.index[room] = self.contents.len() as u32;
            self.contents.push(Contents::default());
        }
        &mut self.contents[self.index[room] as usize]
    }

    #[inline]
    fn add_new(&mut self, room: usize, mechanic: &dyn Fn(usize) -> Stored) {
        let mechanic = mechanic(self.bits);
        self.contents_mut(room).mechanics.push(mechanic);
        self.bits += 1;
    }

    /// `known` has each stock by its name's offset, and each change by that and its bit.
    #[inline]
    fn add(
        &mut self,
        record: Record,
        table: MechanicTable<'_>,
        known: &mut BTreeMap<(u32, u32), usize>,
    ) {
        let room = record.room as usize;
        let bit = record.bit as usize;
        let count = i64::from(record.amount);
        let mut kind = |change: i64| {
            let kind = *known.entry((record.name, u32::MAX)).or_insert(self.item_kinds.len());
            if kind == self.item_kinds.len() {
                self.item_kinds.push(ItemKind {
                    name: table.name(record).into(),
                    carried: 0,
                    changes: Vec::new(),
                });
            }
            if change != 0 && known.insert((record.name, record.bit), kind).is_none() {
                self.item_kinds[kind].changes.push((bit, change));
            }
            kind
        };
        let mechanic = match record.kind {
            Kind::Once => Stored::Once { bit, effect: (record.amount as i32).into() },
            Kind::Item | Kind::Goal => Stored::Item { bit, kind: kind(count), count },
            Kind::Door => Stored::Door { bit, kind: kind(-count), count },
            Kind::Gate => Stored::Gate { kind: kind(0), count },
            Kind::SwitchGate => Stored::SwitchGate { bit, on: count == 1 },
            Kind::Switch => Stored::Switch { bit },
            Kind::OneWay => return self.contents_mut(room).one_way = Some(count as usize),
            Kind::Stairs => {
                return (self.has_stairs, self.contents_mut(room).stairs) =
                    (true, Some(count as usize));
            }
            Kind::Teleport => {
                return (self.has_teleports, self.contents_mut(room).teleport) =
                    (true, Some(count as usize));
            }
            Kind::Carried => {
                let kind = kind(0);
                return self.item_kinds[kind].carried += count;
            }
            Kind::Part => return,
        };
        self.bits = self.bits.max(bit + 1);
        self.contents_mut(room).mechanics.push(mechanic);
    }

    /// The same level, with nothing in it that changes health or counts loot.
    #[inline]
    pub fn without_health(&self) -> Self {
        let mut book = Self { effects: vec![0; self.rooms.len()], ..self.clone() };
        book.options.step_cost = 0;
        book.options.max_hp = u32::MAX;
        for contents in &mut book.contents {
            contents
                .mechanics
                .retain(|mechanic| !matches!(mechanic, Stored::Once { .. } | Stored::Loot { .. }));
        }
        book
    }

    /// The same level, in which no walk wins and so none ends.
    #[inline]
    pub fn never_ending(self) -> Self {
        Self { never_ends: true, ..self }
    }

    /// The same level without walls and one-way rooms.
    #[inline]
    pub fn all_floor(&self) -> Self {
        let mut book = Self { rooms: vec![0; self.rooms.len()], ..self.clone() };
        book.contents.iter_mut().for_each(|contents| contents.one_way = None);
        book
    }

    /// The same level, in which a `once` that no walk can enter twice is a plain effect.
    #[inline]
    pub fn simplified(mut self) -> Self {
        if !self.can_return() {
            let shared = self.shared_bits();
            for room in 0..self.rooms.len() {
                let effect = &mut self.effects[room];
                self.contents[self.index[room] as usize].mechanics.retain(
                    |mechanic| match *mechanic {
                        Stored::Once { bit, effect: own } if !has(&shared, bit) => {
                            *effect += own as i32;
                            false
                        }
                        _ => true,
                    },
                );
            }
        }
        self
    }

    /// The bits of the `once` and the doors that are in several places: in several rooms, or in a
    /// teleport, which is one place when walked into and another when jumped to.
    #[inline]
    pub fn shared_bits(&self) -> Vec<u64> {
        let mut seen = self.blank();
        let mut shared = self.blank();
        for contents in &self.contents {
            for &mechanic in &contents.mechanics {
                if let Stored::Once { bit, .. } | Stored::Door { bit, .. } = mechanic {
                    let is_shared = has(&seen, bit) || contents.teleport.is_some();
                    set(if is_shared { &mut shared } else { &mut seen }, bit);
                }
            }
        }
        shared
    }

    #[inline]
    pub fn mechanics(&self) -> impl Iterator<Item = Stored> {
        self.contents.iter().flat_map(|contents| contents.mechanics.iter().copied())
    }

    /// Whether a room can be entered twice.
    #[inline]
    pub fn can_return(&self) -> bool {
        self.options.moves.can_return() || self.has_teleports || self.has_stairs
    }

    /// Whether every step can be walked back, now and later.
    #[inline]
    pub fn is_reversible(&self) -> bool {
        let is_spent =
            |kind: usize| self.item_kinds[kind].changes.iter().any(|change| change.1 < 0);
        let leads_back =
            |room: usize| self.at(room).stairs.is_none_or(|end| self.at(end).stairs == Some(room));
        self.options.moves.can_return()
            && !self.has_teleports
            && self.contents.iter().all(|contents| contents.one_way.is_none())
            && (!self.has_stairs || (0..self.rooms.len()).all(leads_back))
            && !self.mechanics().any(|mechanic| {
                matches!(mechanic, Stored::Switch { .. })
                    || matches!(mechanic, Stored::Gate { kind, .. } if is_spent(kind))
            })
    }

    /// Whether the past can matter to what lies ahead.
    #[inline]
    pub fn has_memory(&self) -> bool {
        self.mechanics()
            .any(|mechanic| !matches!(mechanic, Stored::Gate { .. } | Stored::SwitchGate { .. }))
    }

    /// The memory before the start.
    #[inline]
    pub fn blank(&self) -> Vec<u64> {
        vec![0; self.goals.len()]
    }

    /// The memory of a player who has entered these places, of which the first is the start.
    #[inline]
    pub fn memory_after(&self, places: &[usize]) -> Vec<u64> {
        let mut memory = self.blank();
        for &place in places {
            Self::enter(&self.at(place).mechanics, &mut memory);
        }
        memory
    }

    /// The memory of a player who has just entered the start.
    #[inline]
    pub fn first_memory(&self) -> Vec<u64> {
        self.memory_after(&[self.start()])
    }

    #[inline]
    pub fn places(&self) -> usize {
        self.rooms.len() * if self.has_teleports { 2 } else { 1 }
    }

    #[inline(always)]
    pub fn room(&self, place: usize) -> usize {
        if place < self.rooms.len() { place } else { place - self.rooms.len() }
    }

    #[inline]
    pub fn pos(&self, place: usize) -> Pos {
        (self.room(place) / self.cols, self.room(place) % self.cols)
    }

    #[inline]
    pub fn start(&self) -> usize {
        self.options.start.0 * self.cols + self.options.start.1
    }

    #[inline(always)]
    pub fn at(&self, place: usize) -> &Contents {
        &self.contents.as_slice()[self.index.as_slice()[self.room(place)] as usize]
    }

    #[inline(always)]
    pub fn effect(&self, place: usize) -> i64 {
        self.effects.as_slice()[self.room(place)] as i64
    }

    /// What any step from a place costs.
    #[inline(always)]
    pub fn step_cost(&self, from: usize) -> i64 {
        if from < self.rooms.len() { self.options.step_cost as i64 } else { 0 }
    }

    #[inline(always)]
    pub fn directions(&self) -> usize {
        match self.options.moves {
            Moves::RightDown => 2,
            Moves::FourWay => 4,
            Moves::EightWay => 8,
        }
    }

    /// The place that a step from a room leads to.
    #[inline]
    pub fn step(&self, room: usize, direction: usize) -> Result<usize, Barrier> {
        let rooms = self.rooms.as_slice();
        let cols = self.cols as isize;
        let (down, right) = OFFSETS[direction];
        let col = room as isize % cols + right;
        let to = (room as isize + down * cols + right) as usize;
        if direction >= self.directions() {
            return Err(Barrier::Moves);
        } else if col < 0 || col >= cols || to >= rooms.len() || RoomWord(rooms[to]).is_wall() {
            return Err(Barrier::Wall);
        } else if direction >= 4 && !self.options.cut_corners {
            let beside =
                rooms[(room as isize + right) as usize] | rooms[(to as isize - right) as usize];
            if RoomWord(beside).is_wall() {
                return Err(Barrier::Corner);
            }
        }
        let index = self.index.as_slice();
        if index[room] | index[to] == 0 {
            return Ok(to);
        }
        if self.at(room).one_way.is_some_and(|way| way != direction)
            || self.at(to).one_way.is_some_and(|way| is_against(way, direction))
        {
            Err(Barrier::OneWay)
        } else {
            Ok(if self.at(to).teleport.is_some() { to + rooms.len() } else { to })
        }
    }

    /// Writes the places that can follow one, whatever is held, and counts them.
    #[inline]
    pub fn onward(&self, place: usize, next: &mut [usize; 9]) -> usize {
        let contents = self.at(place);
        let mut count = 0;
        let mut direction = 0;
        let directions = if place < self.rooms.len() { self.directions() } else { 0 };
        while direction < directions {
            if let Ok(to) = self.step(place, direction) {
                next[count] = to;
                count += 1;
            }
            direction += 1;
        }
        if let Some(end) = if directions == 0 { contents.teleport } else { contents.stairs } {
            next[count] = end;
            count += 1;
        }
        count
    }

    /// How one place follows another.
    #[inline]
    pub fn way(&self, from: usize, to: usize) -> Way {
        if from >= self.rooms.len() {
            return Way::Teleport;
        }
        (0..8)
            .find(|&direction| self.step(from, direction) == Ok(to))
            .map_or(Way::Stairs, |direction| Way::Step(DIRECTIONS[direction]))
    }

    #[inline]
    pub fn held(&self, kind: usize, memory: &[u64]) -> i64 {
        let kind = &self.item_kinds.as_slice()[kind];
        let mut held = kind.carried;
        let mut changes = kind.changes.as_slice();
        while let [(bit, change), rest @ ..] = changes {
            if has(memory, *bit) {
                held += *change;
            }
            changes = rest;
        }
        held
    }

    /// The first of a room's doors and gates that is not met.
    #[inline]
    pub fn lock(&self, mechanics: &[Stored], memory: &[u64]) -> Option<Stored> {
        let mut i = 0;
        while i < mechanics.len() {
            let is_met = match mechanics[i] {
                Stored::Gate { kind, count } => self.held(kind, memory) >= count,
                Stored::SwitchGate { bit, on } => has(memory, bit) == on,
                Stored::Door { bit, kind, .. } if !has(memory, bit) => {
                    let price = |mechanic: &Stored| match *mechanic {
                        Stored::Door { bit, kind: own, count }
                            if own == kind && !has(memory, bit) =>
                        {
                            count
                        }
                        _ => 0,
                    };
                    self.held(kind, memory) >= mechanics.iter().map(price).sum()
                }
                _ => true,
            };
            if !is_met {
                return Some(mechanics[i]);
            }
            i += 1;
        }
        None
    }

    /// Pays a room's doors, picks up its items and flips its switches. Gives its unspent `once`.
    #[inline]
    pub fn enter(mut mechanics: &[Stored], memory: &mut [u64]) -> i64 {
        let mut change = 0;
        while let [mechanic, rest @ ..] = mechanics {
            match *mechanic {
                Stored::Once { bit, effect } if !has(memory, bit) => {
                    change += effect;
                    set(memory, bit);
                }
                Stored::Item { bit, .. } | Stored::Door { bit, .. } | Stored::Loot { bit, .. } => {
                    set(memory, bit)
                }
                Stored::Switch { bit } => memory[bit >> 6] ^= 1 << (bit & 63),
                Stored::Once { .. } | Stored::Gate { .. } | Stored::SwitchGate { .. } => {}
            }
            mechanics = rest;
        }
        change
    }

    /// Enters a place from another, or as the start. Gives the one sum by which health changes.
    #[inline]
    pub fn arrive(&self, from: Option<usize>, place: usize, memory: &mut [u64]) -> i64 {
        self.effect(place) + Self::enter(&self.at(place).mechanics, memory)
            - from.map_or(0, |from| self.step_cost(from))
    }

    /// Whether a level can be won in a place, once all is collected.
    #[inline(always)]
    pub fn is_exit(&self, place: usize) -> bool {
        RoomWord(self.rooms.as_slice()[self.room(place)]).is_exit()
    }

    #[inline]
    pub fn is_won(&self, place: usize, memory: &[u64]) -> bool {
        if self.never_ends || (self.options.has_exits && !self.is_exit(place)) {
            return false;
        }
        let goals = self.goals.as_slice();
        let mut i = 0;
        while i < goals.len() && goals[i] & !memory[i] == 0 {
            i += 1;
        }
        i == goals.len()
    }
}
