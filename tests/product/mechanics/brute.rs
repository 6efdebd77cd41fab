//! "One step" played by brute force, straight from the manual. It shares no code with the solvers.

use std::collections::{BTreeSet, HashMap, HashSet};

use dungeon::{Direction, Layout, Moves, Pos, Potions, Rules, WALL, Way};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Once(i32),
    Item(&'static str, u32),
    Door(&'static str, u32),
    Gate(&'static str, u32),
    GateAll(&'static str),
    On(&'static str),
    Off(&'static str),
    Switch(&'static str),
    OneWay(Direction),
    Stairs(Pos),
    Teleport(Pos),
    Resist(&'static str, Option<u32>),
}

#[derive(Clone, Debug)]
pub struct World {
    pub grid: Vec<Vec<i32>>,
    pub loot: Vec<(Pos, u32)>,
    /// Each with the rooms that it covers.
    pub things: Vec<(Thing, Vec<Pos>)>,
    pub start: Pos,
    /// None means `exits = none`.
    pub exits: Vec<Pos>,
    pub moves: Moves,
    pub potions: Potions,
    pub max_hp: u32,
    pub step_cost: u32,
    pub cut_corners: bool,
    pub carry: Vec<&'static str>,
    pub collect: Vec<&'static str>,
}

/// All but the health.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub at: Pos,
    used: u64,
    /// The potions and the loot that are gone, by their rooms.
    taken: u128,
    on: BTreeSet<&'static str>,
}

/// One room of a step: the state after it, and its change of health.
pub type Entry = (State, i64);

pub const STEPS: [(Direction, (isize, isize)); 8] = [
    (Direction::Right, (0, 1)),
    (Direction::Down, (1, 0)),
    (Direction::Left, (0, -1)),
    (Direction::Up, (-1, 0)),
    (Direction::DownRight, (1, 1)),
    (Direction::DownLeft, (1, -1)),
    (Direction::UpLeft, (-1, -1)),
    (Direction::UpRight, (-1, 1)),
];

impl World {
    pub fn plain(grid: Vec<Vec<i32>>) -> Self {
        let exits = vec![(grid.len() - 1, grid[0].len() - 1)];
        let (loot, things, carry, collect) = Default::default();
        Self {
            grid,
            loot,
            things,
            start: (0, 0),
            exits,
            moves: Moves::FourWay,
            potions: Potions::Once,
            max_hp: u32::MAX,
            step_cost: 0,
            cut_corners: true,
            carry,
            collect,
        }
    }

    pub fn layout(&self) -> Layout {
        let mut layout = Layout::from_rows(&self.grid);
        for (i, (thing, rooms)) in self.things.iter().enumerate() {
            let at = rooms[0];
            let pair = i.to_string();
            match *thing {
                Thing::Once(effect) => layout.once(at, effect),
                Thing::Item(name, count) => layout.item(at, name, count),
                Thing::Door(name, count) => layout.door(at, name, count),
                Thing::Gate(name, count) => layout.gate(at, name, count),
                Thing::GateAll(name) => layout.gate_all(at, name),
                Thing::On(name) => layout.gate(at, name, 1),
                Thing::Off(name) => layout.gate_off(at, name),
                Thing::Switch(name) => layout.switch(at, name),
                Thing::Resist(name, Some(amount)) => layout.resist(at, name, amount),
                Thing::Resist(name, None) => layout.resist_all(at, name),
                Thing::OneWay(direction) => layout.one_way(at, direction),
                Thing::Stairs(to) => layout.landing(to, &pair).stairs(at, &pair),
                Thing::Teleport(to) => layout.landing(to, &pair).teleport(at, &pair),
            };
            rooms[1..].iter().for_each(|&room| _ = layout.cover(room));
        }
        self.loot.iter().for_each(|&(at, amount)| _ = layout.loot(at, amount));
        self.carry.iter().for_each(|name| _ = layout.carry(name, 1));
        self.collect.iter().for_each(|name| _ = layout.collect(name));
        layout
    }

    pub fn rules(&self) -> Rules<'_> {
        let rules = Rules::new()
            .moves(self.moves)
            .potions(self.potions)
            .start(self.start)
            .max_hp(self.max_hp);
        let rules = rules.step_cost(self.step_cost).cut_corners(self.cut_corners);
        if self.exits.is_empty() { rules.no_exits() } else { rules.exits(&self.exits) }
    }

    pub fn places(&self) -> impl Iterator<Item = Pos> {
        (0..self.grid.len()).flat_map(|row| (0..self.grid[0].len()).map(move |col| (row, col)))
    }

    pub fn is_open(&self, (row, col): Pos) -> bool {
        self.grid.get(row).and_then(|row| row.get(col)).is_some_and(|&effect| effect != WALL)
    }

    pub fn things_at(&self, at: Pos) -> impl Iterator<Item = (usize, Thing)> {
        self.things
            .iter()
            .enumerate()
            .filter(move |own| own.1.1.contains(&at))
            .map(|(i, own)| (i, own.0))
    }

    /// The same level with some rooms turned into plain floor.
    pub fn cleared(&self, rooms: &[Pos]) -> Self {
        let mut world = self.clone();
        rooms.iter().for_each(|&(row, col)| world.grid[row][col] = 0);
        world.things.iter_mut().for_each(|own| own.1.retain(|at| !rooms.contains(at)));
        world.things.retain(|own| !own.1.is_empty());
        world
    }

    /// The same level with nothing in it that changes health.
    pub fn harmless(&self) -> Self {
        let mut world = Self { step_cost: 0, max_hp: 1, loot: Vec::new(), ..self.clone() };
        world.grid.iter_mut().flatten().filter(|room| **room != WALL).for_each(|room| *room = 0);
        world.things.retain(|own| !matches!(own.0, Thing::Once(_)));
        world
    }

    fn given(&self, wanted: &str, used: u64) -> i64 {
        let change = |(i, own): (usize, &(Thing, Vec<Pos>))| match own.0 {
            Thing::Item(name, count) if name == wanted && used >> i & 1 == 1 => i64::from(count),
            _ => 0,
        };
        self.things.iter().enumerate().map(change).sum()
    }

    pub fn held(&self, wanted: &str, state: &State) -> i64 {
        let paid = self.things.iter().enumerate().map(|(i, own)| match own.0 {
            Thing::Door(name, count) if name == wanted && state.used >> i & 1 == 1 => {
                i64::from(count)
            }
            _ => 0,
        });
        self.carry.iter().filter(|&&name| name == wanted).count() as i64
            + self.given(wanted, state.used)
            - paid.sum::<i64>()
    }

    pub fn is_won(&self, state: &State) -> bool {
        let is_left = |(i, own): (usize, &(Thing, Vec<Pos>))| {
            matches!(own.0, Thing::Item(name, _) if self.collect.contains(&name))
                && state.used >> i & 1 == 0
        };
        (self.exits.is_empty() || self.exits.contains(&state.at))
            && !self.things.iter().enumerate().any(is_left)
    }

    fn enter(&self, before: &State, at: Pos, cost: u32) -> Entry {
        let mut state = State { at, ..before.clone() };
        let bit = self.bit(at);
        let is_once = self.grid[at.0][at.1] > 0 && self.potions == Potions::Once;
        let mut change =
            if is_once && state.taken & bit != 0 { 0 } else { self.grid[at.0][at.1].into() };
        if is_once || self.loot.iter().any(|own| own.0 == at) {
            state.taken |= bit;
        }
        for (i, thing) in self.things_at(at) {
            match thing {
                Thing::Once(effect) if state.used >> i & 1 == 0 => change += i64::from(effect),
                Thing::Switch(name) if !state.on.remove(name) => _ = state.on.insert(name),
                _ => {}
            }
            if matches!(thing, Thing::Once(_) | Thing::Item(..) | Thing::Door(..)) {
                state.used |= 1 << i;
            }
        }
        for (_, thing) in self.things_at(at) {
            if let Thing::Resist(name, amount) = thing
                && change < 0
            {
                let less = amount.map_or(-change, i64::from) * self.held(name, before);
                change = (change + less).min(0);
            }
        }
        (state, change - i64::from(cost))
    }

    fn bit(&self, at: Pos) -> u128 {
        1 << (at.0 * self.grid[0].len() + at.1)
    }

    pub fn begin(&self, at: Pos) -> Entry {
        self.enter(&State { at, used: 0, taken: 0, on: BTreeSet::new() }, at, 0)
    }

    /// The one or two rooms of a step, if it is allowed.
    pub fn step(&self, from: &State, way: Way) -> Option<Vec<Entry>> {
        let offset = |direction| STEPS.iter().find(|step| step.0 == direction).unwrap().1;
        let moved = |(down, right): (isize, isize)| {
            (from.at.0.wrapping_add_signed(down), from.at.1.wrapping_add_signed(right))
        };
        let to = match way {
            Way::Step(direction) => {
                let step @ (down, right) = offset(direction);
                let count = [Moves::RightDown, Moves::FourWay, Moves::EightWay]
                    .iter()
                    .position(|&own| own == self.moves)?;
                let sides = [moved((down, 0)), moved((0, right))];
                let is_lock = |at| {
                    self.things_at(at).any(|thing| {
                        matches!(
                            thing.1,
                            Thing::Door(..)
                                | Thing::Gate(..)
                                | Thing::GateAll(_)
                                | Thing::On(_)
                                | Thing::Off(_)
                        )
                    })
                };
                let is_cut = down != 0
                    && right != 0
                    && (!sides.iter().all(|&at| self.is_open(at))
                        || sides.into_iter().all(is_lock));
                let is_against = |own| matches!(own, Thing::OneWay(way) if offset(way).0 * down < 0 || offset(way).1 * right < 0);
                let is_allowed = STEPS[..2 << count].iter().any(|own| own.0 == direction)
                    && (self.cut_corners || !is_cut)
                    && !self
                        .things_at(from.at)
                        .any(|own| matches!(own.1, Thing::OneWay(way) if way != direction))
                    && !self.things_at(moved(step)).any(|own| is_against(own.1));
                Some(moved(step)).filter(|&to| is_allowed && self.is_open(to))?
            }
            _ => self
                .things_at(from.at)
                .find_map(|own| if let Thing::Stairs(to) = own.1 { Some(to) } else { None })?,
        };
        let entry = self.enter(from, to, self.step_cost);
        let paid = State {
            used: from.used
                | self
                    .things_at(to)
                    .filter(|own| matches!(own.1, Thing::Door(..)))
                    .map(|own| 1 << own.0)
                    .sum::<u64>(),
            ..from.clone()
        };
        let is_met = |(_, thing)| match thing {
            Thing::Door(name, _) => self.held(name, &paid) >= 0,
            Thing::Gate(name, count) => self.held(name, from) >= count.into(),
            Thing::GateAll(name) => self.held(name, from) >= self.given(name, u64::MAX),
            Thing::On(name) => from.on.contains(name) || self.held(name, from) >= 1,
            Thing::Off(name) => !from.on.contains(name),
            _ => true,
        };
        let end = self
            .things_at(to)
            .find_map(|own| if let Thing::Teleport(end) = own.1 { Some(end) } else { None });
        let jump = end
            .filter(|_| way != Way::Stairs && !self.is_won(&entry.0))
            .map(|end| self.enter(&entry.0, end, 0));
        self.things_at(to).all(is_met).then(|| [entry].into_iter().chain(jump).collect())
    }

    pub fn steps(&self, from: &State) -> Vec<Vec<Entry>> {
        STEPS
            .map(|step| Way::Step(step.0))
            .into_iter()
            .chain([Way::Stairs])
            .filter_map(|way| self.step(from, way))
            .collect()
    }

    /// Every state that can be come to alive, with the most health that it can be had with.
    pub fn alive(&self, from: State, hp: i64, stops_at_a_win: bool) -> HashMap<State, i64> {
        // More than this is of no use in levels as small as the tests', and refilling must stop.
        let cap = i64::from(self.max_hp).min(400);
        let mut best = HashMap::new();
        let mut open = vec![(from, hp.min(cap))];
        while let Some((state, hp)) = open.pop() {
            if hp <= best.get(&state).copied().unwrap_or(0) {
                continue;
            }
            best.insert(state.clone(), hp);
            if self.is_won(&state) && stops_at_a_win {
                break;
            }
            for step in if self.is_won(&state) { Vec::new() } else { self.steps(&state) } {
                let after = step
                    .iter()
                    .fold(hp, |hp, entry| if hp < 1 { 0 } else { (hp + entry.1).min(cap) });
                open.push((step[step.len() - 1].0.clone(), after));
            }
        }
        best
    }

    pub fn wins_from(&self, state: &State, hp: i64) -> bool {
        self.alive(state.clone(), hp, true).keys().any(|state| self.is_won(state))
    }

    /// The fewest steps that win, from a state that can be won from with this health.
    pub fn fewest_steps(&self, from: &State, hp: i64) -> usize {
        let mut best = HashMap::from([(from.clone(), hp)]);
        let mut layer = vec![(from.clone(), hp)];
        for count in 0.. {
            assert!(!layer.is_empty());
            if layer.iter().any(|own| self.is_won(&own.0)) {
                return count;
            }
            for (state, hp) in std::mem::take(&mut layer) {
                for step in self.steps(&state) {
                    let enter = |hp: i64, entry: &Entry| {
                        if hp < 1 { 0 } else { (hp + entry.1).min(self.max_hp.into()) }
                    };
                    let after = step.iter().fold(hp, enter);
                    let next = step[step.len() - 1].0.clone();
                    if after > best.get(&next).copied().unwrap_or(0) {
                        best.insert(next.clone(), after);
                        layer.push((next, after));
                    }
                }
            }
        }
        unreachable!()
    }

    /// The least health that wins from a room.
    pub fn need(&self, from: Pos) -> Option<u32> {
        let (state, change) = self.begin(from);
        let healths: Vec<i64> = (1..=i64::from(self.max_hp).min(300)).collect();
        let wins = |hp: i64| self.wins_from(&state, hp + change);
        wins(*healths.last()?).then(|| healths[healths.partition_point(|&hp| !wins(hp))] as u32)
    }

    pub fn can_be_won(&self) -> bool {
        self.harmless().need(self.start).is_some()
    }

    pub fn loot_of(&self, state: &State) -> u64 {
        self.loot
            .iter()
            .filter(|own| state.taken & self.bit(own.0) != 0)
            .map(|own| u64::from(own.1))
            .sum()
    }

    pub fn most_loot(&self, hp: u32) -> u64 {
        let (state, change) = self.begin(self.start);
        self.alive(state, i64::from(hp) + change, false)
            .keys()
            .filter(|state| self.is_won(state))
            .map(|state| self.loot_of(state))
            .max()
            .unwrap()
    }

    /// The rooms that some walk enters, whatever the health.
    pub fn entered(&self) -> HashSet<Pos> {
        let mut world = self.harmless();
        if world.exits.is_empty()
            && !world
                .things
                .iter()
                .any(|own| matches!(own.0, Thing::Item(name, _) if world.collect.contains(&name)))
        {
            world.exits = vec![(usize::MAX, 0)];
        }
        let states = world
            .alive(world.begin(self.start).0, 1, false)
            .into_keys()
            .filter(|state| !world.is_won(state));
        states
            .flat_map(|state| world.steps(&state).concat())
            .map(|entry| entry.0.at)
            .chain([self.start])
            .collect()
    }

    pub fn has_soft_lock(&self) -> bool {
        let world = self.harmless();
        let mut doubtful: HashSet<State> = world
            .alive(world.begin(self.start).0, 1, false)
            .into_keys()
            .filter(|state| !world.is_won(state))
            .collect();
        let onward: Vec<_> =
            doubtful.iter().map(|state| (state.clone(), world.steps(state))).collect();
        loop {
            let before = doubtful.len();
            for (state, steps) in &onward {
                if steps.iter().any(|step| !doubtful.contains(&step[step.len() - 1].0)) {
                    doubtful.remove(state);
                }
            }
            if doubtful.len() == before {
                return before > 0;
            }
        }
    }
}
