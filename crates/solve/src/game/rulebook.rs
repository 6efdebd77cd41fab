//! The rules of one level: where each step leads, what it does to health, and when the level is won.
//!
//! A *place* is where a player can be. It is the index of a room, or for a teleport that is about to
//! send the player on, that index plus the number of rooms.

use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::grid::direction::{DIRECTIONS, OFFSETS};
use dungeon_level::grid::room::{RoomWord, health_after};
use dungeon_level::grid::rules::{Corners, RuleOptions};
use dungeon_level::mechanic::stored::{MechanicTable, Passage, Stored};
use dungeon_level::{Pos, Potions, Way};

use super::mechanics::{Demand, Fixture, Tally, Traits, enter, relief, unmet};
use super::memory::{ItemKind, has, set};
use super::refusal::Refusal;

/// The mechanics of one room. Its passages have their own fields, and are not in `mechanics`.
#[derive(Clone, Default)]
pub struct Contents {
    pub mechanics: Vec<Fixture>,
    /// Whether one of them is a `resist`.
    pub resists: bool,
    /// Whether the level has a door or a gate here. Open or shut, it narrows a diagonal step.
    pub is_lock: bool,
    pub one_way: Option<usize>,
    pub stairs: Option<usize>,
    pub teleport: Option<usize>,
}

/// Where a search begins: a place that has been entered, and the memory there.
#[derive(Clone)]
pub(crate) struct Outset<'a> {
    pub book: &'a Rulebook,
    pub place: usize,
    pub memory: Vec<u64>,
    /// What entering the place adds to health, or 0 if the health is that in the place.
    pub change: i64,
}

impl Outset<'_> {
    /// The health in the place, of a player who had `hp` before.
    pub fn entered(&self, hp: i64) -> i64 {
        health_after(hp, self.change, self.book.options.max_hp.into())
    }

    /// Moves on into a place, unless it is locked.
    pub fn step(&mut self, to: usize) -> bool {
        let is_open = self.book.lock(&self.book.at(to).mechanics, &self.memory).is_none();
        if is_open {
            self.change = self.book.arrive(Some(self.place), to, &mut self.memory);
            self.place = to;
        }
        is_open
    }
}

#[derive(Clone)]
pub struct Rulebook {
    /// The word of each room, of which only the wall bit and the exit bit are read.
    pub rooms: Vec<u32>,
    /// What each room adds on every entry.
    pub effects: Vec<i32>,
    pub cols: usize,
    pub options: RuleOptions,
    /// For each room its index in `contents`, of which the first is empty.
    pub index: Vec<u32>,
    pub contents: Vec<Contents>,
    /// There is one for each of the level's names, and those of switches are never held.
    pub item_kinds: Vec<ItemKind>,
    /// How many bits of a memory are in use.
    pub bits: usize,
    /// The bits of the items that must be collected. It is as long as a memory.
    pub goals: Vec<u64>,
    /// Whether no walk wins, so that none ends. Some checks ask what such walks can reach.
    pub never_ends: bool,
    /// The steps of work that the dearest look at a room takes, beyond those of an ordinary one.
    pub room_steps: usize,
    has_teleports: bool,
    has_stairs: bool,
}

impl Rulebook {
    /// The rules of a level, without its loot.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::with_loot(puzzle, &[])
    }

    /// The rules of a level in which this loot is to be collected.
    pub fn with_loot(puzzle: &Puzzle, loot: &[u32]) -> Self {
        let Puzzle { ref rooms, cols, options, .. } = *puzzle;
        let table = MechanicTable(&puzzle.table);
        let item_kind = |number: usize| {
            let (name, is_wiring) = table.name(number);
            let spelling = table.spelling(name).into();
            ItemKind { name: name.into(), spelling, is_wiring, ..ItemKind::default() }
        };
        let mut book = Self {
            rooms: rooms.clone(),
            effects: rooms.iter().map(|&room| RoomWord(room).effect() as i32).collect(),
            cols,
            options,
            index: vec![0; rooms.len()],
            contents: vec![Contents::default()],
            item_kinds: (0..table.name_count()).map(item_kind).collect(),
            bits: 0,
            goals: Vec::new(),
            never_ends: false,
            room_steps: 0,
            has_teleports: false,
            has_stairs: false,
        };
        for index in table.of_all_rooms() {
            book.add(table.room(index), table.stored(index));
        }
        for (kind, count) in table.carried() {
            book.item_kinds[kind].carried += i64::from(count);
        }
        if options.potions == Some(Potions::Once) && book.can_return() {
            for room in 0..book.rooms.len() {
                if book.effects[room] > 0 {
                    let effect = core::mem::take(&mut book.effects[room]).into();
                    book.add(room, Stored::Once { bit: book.bits, effect });
                }
            }
        }
        for (room, &amount) in loot.iter().enumerate().filter(|loot| *loot.1 > 0) {
            book.add(room, Stored::Loot { bit: book.bits, amount: amount.into() });
        }
        for contents in &mut book.contents {
            contents.is_lock =
                contents.mechanics.iter().any(|&mechanic| Traits::of(mechanic).demand.is_some());
        }
        // Nothing flips this bit, so these gates stay shut.
        let bit = book.bits;
        for &room in &puzzle.avoided {
            book.add(room, Stored::SwitchGate { bit, name: 0, on: true });
        }
        book.count_items();
        book
    }

    pub(super) fn contents_mut(&mut self, room: usize) -> &mut Contents {
        if self.index[room] == 0 {
            self.index[room] = self.contents.len() as u32;
            self.contents.push(Contents::default());
        }
        &mut self.contents[self.index[room] as usize]
    }

    pub(super) fn add(&mut self, room: usize, mechanic: Stored) {
        let Traits { bit, demand, .. } = Traits::of(Fixture(mechanic));
        let wanted = if let Some(Demand::Switch { bit, .. }) = demand { Some(bit) } else { None };
        self.bits = bit.or(wanted).map_or(self.bits, |bit| self.bits.max(bit + 1));
        self.has_stairs |= matches!(mechanic, Stored::Passage(Passage::Stairs { .. }));
        self.has_teleports |= matches!(mechanic, Stored::Passage(Passage::Teleport { .. }));
        let contents = self.contents_mut(room);
        match mechanic {
            Stored::Passage(Passage::OneWay(direction)) => {
                contents.one_way = Some(direction as usize)
            }
            Stored::Passage(Passage::Stairs { to }) => contents.stairs = Some(to),
            Stored::Passage(Passage::Teleport { to }) => contents.teleport = Some(to),
            _ => contents.mechanics.push(Fixture(mechanic)),
        }
    }

    /// Fills in the goals, and what each item and each door does to the count of its kind.
    pub(super) fn count_items(&mut self) {
        self.goals = vec![0; self.bits / 64 + 1];
        self.item_kinds.iter_mut().for_each(|kind| kind.changes.clear());
        // All the rooms of an object list the same mechanics, which count only once.
        let mut first_room = vec![usize::MAX; self.bits];
        let mut changes = vec![Vec::new(); self.bits];
        for (room, contents) in self.contents.iter_mut().enumerate() {
            contents.resists =
                contents.mechanics.iter().any(|&it| Traits::of(it).resisted_by.is_some());
            for &mechanic in &contents.mechanics {
                let Some(Tally { bit, kind, count }) = mechanic.count_change() else { continue };
                first_room[bit] = first_room[bit].min(room);
                if first_room[bit] == room {
                    changes[bit].push((kind, count));
                }
                if Traits::of(mechanic).is_goal {
                    set(&mut self.goals, bit);
                }
            }
        }
        for (bit, changes) in changes.iter().enumerate() {
            changes.iter().for_each(|&(kind, each)| self.item_kinds[kind].add(bit, each));
        }
        let wanted = self.wanted_kinds();
        let kinds = self.item_kinds.iter().zip(wanted).filter(|&(_, is_wanted)| is_wanted);
        let longest = kinds.map(|(kind, _)| kind.changes.len()).max().unwrap_or(0);
        let fullest = self.contents.iter().map(|room| room.mechanics.len()).max().unwrap_or(0);
        self.room_steps = (fullest * (2 + longest)).saturating_sub(16);
    }

    /// For each kind of item, whether it matters to some room how many are held.
    pub fn wanted_kinds(&self) -> Vec<bool> {
        let mut wanted = vec![false; self.item_kinds.len()];
        for kind in self.mechanics().filter_map(|mechanic| Traits::of(mechanic).wanted_kind()) {
            wanted[kind] = true;
        }
        wanted
    }

    /// The same level, with each mechanic that is no passage replaced or left out.
    pub fn rewritten(&self, rewrite: &dyn Fn(Fixture) -> Option<Fixture>) -> Self {
        let mut book = self.clone();
        for contents in &mut book.contents {
            contents.mechanics = contents.mechanics.iter().copied().filter_map(rewrite).collect();
        }
        book.count_items();
        book
    }

    /// The same level with a barrier across each group of rooms. The barrier of group `i` is shut
    /// while bit `self.bits + i` of the memory is set, and nothing in the level changes that bit.
    pub fn with_barriers(&self, groups: &[Vec<usize>]) -> Self {
        let mut book = self.clone();
        for (group, rooms) in groups.iter().enumerate() {
            for &room in rooms {
                book.add(room, Stored::SwitchGate { bit: self.bits + group, name: 0, on: false });
            }
        }
        book.count_items();
        book
    }

    /// The steps of work that a changed copy of the level and its graph take.
    pub fn copy_steps(&self) -> usize {
        60 * self.rooms.len() + 400 * self.contents.len() + 20 * self.item_kinds.len()
    }

    /// The same level, with nothing in it that changes health or counts loot.
    pub fn without_health(&self) -> Self {
        let mut book = Self { effects: vec![0; self.rooms.len()], ..self.clone() };
        book.options.step_cost = 0;
        book.options.max_hp = u32::MAX;
        for contents in &mut book.contents {
            contents.mechanics.retain(|mechanic| !Traits::of(*mechanic).is_about_health);
        }
        book
    }

    /// The same level, in which no walk wins and so none ends.
    pub fn never_ending(self) -> Self {
        Self { never_ends: true, ..self }
    }

    /// The same level without walls and one-way rooms.
    pub fn all_floor(&self) -> Self {
        let mut book = Self { rooms: vec![0; self.rooms.len()], ..self.clone() };
        book.contents.iter_mut().for_each(|contents| contents.one_way = None);
        book
    }

    /// The same level, in which a `once` that no walk can enter twice is a plain effect.
    pub fn simplified(mut self) -> Self {
        if !self.can_return() {
            let shared = self.shared_bits();
            for room in 0..self.rooms.len() {
                let effect = &mut self.effects[room];
                self.contents[self.index[room] as usize].mechanics.retain(|mechanic| {
                    let once = mechanic.once().filter(|&(bit, _)| !has(&shared, bit));
                    once.inspect(|&(_, change)| *effect += change as i32).is_none()
                });
            }
        }
        self
    }

    /// The bits of the `once` and the doors that are in several places: in several rooms, or in a
    /// teleport, which is one place when walked into and another when jumped to.
    pub fn shared_bits(&self) -> Vec<u64> {
        let mut seen = self.blank();
        let mut shared = self.blank();
        let spent =
            |it: &Fixture| it.once().map(|once| once.0).or(it.price().map(|price| price.bit));
        for contents in &self.contents {
            for bit in contents.mechanics.iter().filter_map(spent) {
                let is_shared = has(&seen, bit) || contents.teleport.is_some();
                set(if is_shared { &mut shared } else { &mut seen }, bit);
            }
        }
        shared
    }

    pub fn mechanics(&self) -> impl Iterator<Item = Fixture> {
        self.contents.iter().flat_map(|contents| contents.mechanics.iter().copied())
    }

    /// Whether a room can be entered twice.
    pub fn can_return(&self) -> bool {
        self.options.moves.can_return() || self.has_teleports || self.has_stairs
    }

    /// Whether every step can be walked back, now and later.
    pub fn is_reversible(&self) -> bool {
        let leads_back =
            |room: usize| self.at(room).stairs.is_none_or(|end| self.at(end).stairs == Some(room));
        self.options.moves.can_return()
            && !self.has_teleports
            && self.contents.iter().all(|contents| contents.one_way.is_none())
            && (!self.has_stairs || (0..self.rooms.len()).all(leads_back))
            && !self
                .mechanics()
                .any(|mechanic| Traits::of(mechanic).can_shut_a_way(&self.item_kinds))
    }

    /// Whether some room or step takes health.
    pub fn can_hurt(&self) -> bool {
        self.options.step_cost > 0
            || self.effects.iter().any(|&effect| effect < 0)
            || self.mechanics().filter_map(Fixture::once).any(|(_, effect)| effect < 0)
    }

    /// Whether the past can matter to what lies ahead.
    pub fn has_memory(&self) -> bool {
        self.mechanics().any(|mechanic| Traits::of(mechanic).bit.is_some())
    }

    /// The memory before the start.
    pub fn blank(&self) -> Vec<u64> {
        vec![0; self.goals.len()]
    }

    /// The memory of a player who has entered these places, of which the first is the start.
    pub fn memory_after(&self, places: &[usize]) -> Vec<u64> {
        let mut memory = self.blank();
        for &place in places {
            self.enter(&self.at(place).mechanics, &mut memory);
        }
        memory
    }

    /// The memory of a player who has just entered the start.
    pub fn first_memory(&self) -> Vec<u64> {
        self.memory_after(&[self.start()])
    }

    /// A player in this place with this memory, or else one who enters the start.
    pub(crate) fn outset(&self, at: Option<(usize, &[u64])>) -> Outset<'_> {
        let (place, mut memory) =
            at.map_or((self.start(), self.blank()), |at| (at.0, at.1.to_vec()));
        let change = if at.is_none() { self.arrive(None, place, &mut memory) } else { 0 };
        Outset { book: self, place, memory, change }
    }

    pub fn places(&self) -> usize {
        self.rooms.len() * if self.has_teleports { 2 } else { 1 }
    }

    #[inline(always)]
    pub fn room(&self, place: usize) -> usize {
        if place < self.rooms.len() { place } else { place - self.rooms.len() }
    }

    pub fn pos(&self, place: usize) -> Pos {
        (self.room(place) / self.cols, self.room(place) % self.cols)
    }

    pub(crate) fn positions(&self, places: &[usize]) -> Vec<Pos> {
        places.iter().map(|&place| self.pos(place)).collect()
    }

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

    /// What the `resist` of a place give back of its damage, to a player who enters it with this memory.
    #[inline(always)]
    pub fn relief(&self, place: usize, memory: &[u64]) -> i64 {
        let Contents { resists: true, mechanics, .. } = self.at(place) else { return 0 };
        relief(mechanics, self.effect(place), memory, &|kind| self.held(kind, memory))
    }

    /// What a step into a place adds to health on every entry, for a player with this memory. `from`
    /// is `None` at the start.
    pub fn lasting_change(&self, from: Option<usize>, place: usize, memory: &[u64]) -> i64 {
        self.effect(place) + self.relief(place, memory)
            - from.map_or(0, |from| self.step_cost(from))
    }

    /// The most that the `resist` of a place can ever give back of its own effect.
    pub fn most_relief(&self, place: usize) -> i64 {
        self.resisted(place, self.effect(place), None) - self.effect(place)
    }

    /// What is left of a change of health in a place, for a player with this memory, or without
    /// one for a player who holds all that the level has.
    pub fn resisted(&self, place: usize, change: i64, memory: Option<&[u64]>) -> i64 {
        let Contents { resists: true, mechanics, .. } = self.at(place) else { return change };
        let held = |kind: usize| {
            memory.map_or_else(|| self.item_kinds[kind].most(), |memory| self.held(kind, memory))
        };
        mechanics.iter().fold(change, |change, mechanic| mechanic.0.resisted(change, &held))
    }

    /// What any step from a place costs.
    #[inline(always)]
    pub fn step_cost(&self, from: usize) -> i64 {
        if from < self.rooms.len() { self.options.step_cost as i64 } else { 0 }
    }

    #[inline(always)]
    pub fn directions(&self) -> usize {
        self.options.moves.directions()
    }

    /// The place that a step from a room leads to.
    pub fn step(&self, room: usize, direction: usize) -> Result<usize, Refusal> {
        let rooms = self.rooms.as_slice();
        let cols = self.cols as isize;
        let (down, right) = OFFSETS[direction];
        let col = room as isize % cols + right;
        let to = (room as isize + down * cols + right) as usize;
        if direction >= self.directions() {
            return Err(Refusal::Moves);
        } else if col < 0 || col >= cols || to >= rooms.len() || RoomWord(rooms[to]).is_wall() {
            return Err(Refusal::Wall);
        } else if direction >= 4 && self.options.corners != Corners::Cut {
            let across = rooms[(room as isize + right) as usize];
            let along = rooms[(to as isize - right) as usize];
            let beside =
                if self.options.corners == Corners::Kept { across | along } else { across & along };
            let is_narrow = |side: isize| {
                RoomWord(rooms[side as usize]).is_wall() || self.at(side as usize).is_lock
            };
            if RoomWord(beside).is_wall()
                || (is_narrow(room as isize + right) && is_narrow(to as isize - right))
            {
                return Err(Refusal::Corner);
            }
        }
        let index = self.index.as_slice();
        if index[room] | index[to] == 0 {
            return Ok(to);
        }
        if self.forbids_leaving(room, direction) || self.forbids_entering(to, direction) {
            Err(Refusal::OneWay)
        } else {
            Ok(if self.at(to).teleport.is_some() { to + rooms.len() } else { to })
        }
    }

    /// Whether a room is one-way, and leads in another direction than this.
    pub fn forbids_leaving(&self, room: usize, direction: usize) -> bool {
        matches!(self.at(room).one_way, Some(way) if way != direction)
    }

    /// Whether a room is one-way, and a step in this direction goes partly against it.
    pub fn forbids_entering(&self, room: usize, direction: usize) -> bool {
        let Some(way) = self.at(room).one_way else { return false };
        OFFSETS[way].0 * OFFSETS[direction].0 < 0 || OFFSETS[way].1 * OFFSETS[direction].1 < 0
    }

    /// The places that can follow one, whatever is held. They are written into `next`.
    pub fn onward<'a>(&self, place: usize, next: &'a mut [usize; 9]) -> &'a [usize] {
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
        &next[..count]
    }

    /// Whether one place can follow another, whatever is held.
    pub fn leads_to(&self, from: usize, to: usize) -> bool {
        self.onward(from, &mut [0; 9]).contains(&to)
    }

    /// How one place follows another.
    pub fn way(&self, from: usize, to: usize) -> Way {
        if from >= self.rooms.len() {
            return Way::Teleport;
        }
        (0..8)
            .find(|&direction| self.step(from, direction) == Ok(to))
            .map_or(Way::Stairs, |direction| Way::Step(DIRECTIONS[direction]))
    }

    /// How many of one kind of item a player with this memory holds.
    #[inline(always)]
    pub fn held(&self, kind: usize, memory: &[u64]) -> i64 {
        self.item_kinds.as_slice()[kind].held(memory)
    }

    /// The number of a name, in whatever letter case it is written.
    pub fn kind_called(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.item_kinds.iter().position(|kind| kind.name == name)
    }

    /// Whether the switch of this name is on for a player with this memory.
    pub fn is_on(&self, switch: &str, memory: &[u64]) -> bool {
        let wanted = self.kind_called(switch);
        self.mechanics()
            .filter_map(Fixture::switch)
            .any(|(bit, name)| Some(name) == wanted && has(memory, bit))
    }

    /// The first demand of a room's doors and gates that is not met.
    #[inline(always)]
    pub fn lock(&self, mechanics: &[Fixture], memory: &[u64]) -> Option<Demand> {
        unmet(mechanics, self.item_kinds.as_slice(), memory)
    }

    /// The demand of a room's first door or gate, whether or not it is met.
    pub fn demand(&self, room: usize) -> Option<Demand> {
        self.at(room).mechanics.iter().find_map(|&mechanic| Traits::of(mechanic).demand)
    }

    /// Pays a room's doors, picks up its items and flips its switches. Gives what they add to health.
    #[inline(always)]
    pub fn enter(&self, mechanics: &[Fixture], memory: &mut [u64]) -> i64 {
        enter(mechanics, memory)
    }

    /// Enters a place from another, or as the start. Gives the one sum by which health changes.
    pub fn arrive(&self, from: Option<usize>, place: usize, memory: &mut [u64]) -> i64 {
        self.lasting_change(from, place, memory) + self.enter(&self.at(place).mechanics, memory)
    }

    /// Whether a level can be won in a place, once all is collected.
    #[inline(always)]
    pub fn is_exit(&self, place: usize) -> bool {
        RoomWord(self.rooms.as_slice()[self.room(place)]).is_exit()
    }

    pub fn is_won(&self, place: usize, memory: &[u64]) -> bool {
        self.can_end_in(place) && self.has_all_goals(memory)
    }

    /// Whether a player who has collected all wins in a place.
    #[inline(always)]
    pub fn can_end_in(&self, place: usize) -> bool {
        !self.never_ends && (!self.options.has_exits || self.is_exit(place))
    }

    pub fn has_all_goals(&self, memory: &[u64]) -> bool {
        let goals = self.goals.as_slice();
        let mut i = 0;
        while i < goals.len() && goals[i] & !memory[i] == 0 {
            i += 1;
        }
        i == goals.len()
    }
}
