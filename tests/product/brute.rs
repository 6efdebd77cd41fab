//! The rules played forward by brute force. It shares no code with the solvers.

use std::collections::HashSet;

use dungeon::{Moves, Pos, Potions, Route, Rules, WALL};

use crate::random::{Random, literal};

/// A level with its rules.
#[derive(Clone, Debug)]
pub struct Game {
    pub grid: Vec<Vec<i32>>,
    pub moves: Moves,
    pub potions: Potions,
    pub start: Pos,
    pub exits: Vec<Pos>,
    pub max_hp: u32,
}

impl Game {
    pub fn classic(grid: Vec<Vec<i32>>) -> Self {
        let exits = vec![(grid.len() - 1, grid[0].len() - 1)];
        Self {
            grid,
            moves: Moves::RightDown,
            potions: Potions::Refill,
            start: (0, 0),
            exits,
            max_hp: u32::MAX,
        }
    }

    /// A level of up to 4×5 with a random start and exits, and often a cap.
    pub fn random(random: &mut Random, moves: Moves, potions: Potions) -> Self {
        let shape = (1 + random.below(4), 1 + random.below(5));
        let effects = -random.within(1..=7)..=0;
        let walls = random.below(35);
        let mut grid = random.grid(shape, effects, walls);
        let count = random.below(7);
        let strongest = random.within(1..=8);
        random.scatter(&mut grid, count, 1..=strongest);
        let mut game = Self { moves, potions, ..Self::classic(grid) };
        let open: Vec<Pos> = game.places().filter(|&at| game.effect(at).is_some()).collect();
        if random.percent(60) {
            game.start = open[random.below(open.len())];
            game.exits = (0..=random.below(3)).map(|_| open[random.below(open.len())]).collect();
        }
        if random.percent(60) {
            game.max_hp = 1 + random.below(12) as u32;
        }
        game
    }

    pub fn rules(&self) -> Rules<'_> {
        Rules::new()
            .moves(self.moves)
            .potions(self.potions)
            .start(self.start)
            .exits(&self.exits)
            .max_hp(self.max_hp)
    }

    /// The level and its rules as a macro's input.
    pub fn macro_input(&self) -> String {
        let moves = if self.moves == Moves::FourWay { "four_way" } else { "right_down" };
        let potions = if self.potions == Potions::Once { "once" } else { "refill" };
        let Self { start, exits, max_hp, .. } = self;
        let grid = literal(&self.grid);
        format!(
            "{grid}, moves = {moves}, potions = {potions}, start = {start:?}, exits = {exits:?}, \
             max_hp = {max_hp}"
        )
    }

    pub fn places(&self) -> impl Iterator<Item = Pos> {
        (0..self.grid.len()).flat_map(|row| (0..self.grid[0].len()).map(move |col| (row, col)))
    }

    pub fn effect(&self, (row, col): Pos) -> Option<i64> {
        self.grid.get(row)?.get(col).filter(|&&effect| effect != WALL).map(|&effect| effect.into())
    }

    fn next(&self, (row, col): Pos) -> Vec<Pos> {
        let mut next = vec![(row, col + 1), (row + 1, col)];
        if self.moves == Moves::FourWay {
            next.extend([(row, col.wrapping_sub(1)), (row.wrapping_sub(1), col)]);
        }
        next.retain(|&at| self.effect(at).is_some() && !self.exits.contains(&(row, col)));
        next
    }

    /// Health that survives every walk which enters no room twice, or the cap.
    fn plenty(&self) -> i64 {
        let damage: i64 =
            self.places().filter_map(|at| self.effect(at)).filter(|&effect| effect < 0).sum();
        (1 - damage).min(self.max_hp.into())
    }

    fn wins(&self, from: Pos, hp: i64) -> bool {
        let potions: Vec<Pos> = self.places().filter(|&at| self.effect(at) > Some(0)).collect();
        let plenty = self.plenty();
        let mut seen = HashSet::new();
        let mut open = vec![(from, hp, 0_u64)];
        while let Some((at, before, mut drunk)) = open.pop() {
            let mut effect = self.effect(at).unwrap();
            if self.potions == Potions::Once && effect > 0 {
                let bit = 1 << potions.iter().position(|&potion| potion == at).unwrap();
                effect = if drunk & bit == 0 { effect } else { 0 };
                drunk |= bit;
            }
            let hp = (before + effect).min(plenty);
            if hp >= 1 && self.exits.contains(&at) {
                return true;
            } else if hp >= 1 && seen.insert((at, hp, drunk)) {
                open.extend(self.next(at).into_iter().map(|next| (next, hp, drunk)));
            }
        }
        false
    }

    /// The least health that wins from a room.
    pub fn need(&self, from: Pos) -> Option<u32> {
        self.effect(from)?;
        let healths: Vec<i64> = (1..=self.plenty()).collect();
        healths.get(healths.partition_point(|&hp| !self.wins(from, hp))).map(|&hp| hp as u32)
    }

    /// The rooms that a walk from `from` enters, whatever the health.
    pub fn walked(&self, from: Pos) -> HashSet<Pos> {
        let mut seen = HashSet::new();
        let mut open = vec![from];
        while let Some(at) = open.pop() {
            if seen.insert(at) {
                open.extend(self.next(at));
            }
        }
        seen
    }

    /// Every right/down route from a room to an exit.
    pub fn routes(&self, from: Pos) -> Vec<Vec<Pos>> {
        if self.exits.contains(&from) {
            return vec![vec![from]];
        }
        let onward = self.next(from).into_iter().flat_map(|next| self.routes(next));
        onward.map(|route| [vec![from], route].concat()).collect()
    }

    /// The health after each room of a route, dead or alive.
    pub fn play(&self, route: &[Pos], mut hp: i64) -> Vec<i64> {
        let mut entered = HashSet::new();
        let mut enter = |&at| {
            let effect = self.effect(at).unwrap();
            let is_empty = !entered.insert(at) && effect > 0 && self.potions == Potions::Once;
            hp = (hp + if is_empty { 0 } else { effect }).min(self.max_hp.into());
            hp
        };
        route.iter().map(&mut enter).collect()
    }

    /// Asserts that a route is legal, and survives from `hp` with the health that it states.
    pub fn check_route(&self, route: Route<'_>, hp: u32) {
        let (rooms, stated): (Vec<Pos>, Vec<i64>) =
            route.map(|step| (step.at, i64::from(step.hp))).unzip();
        assert_eq!(rooms[0], self.start, "{self:?}");
        assert!(self.exits.contains(rooms.last().unwrap()), "{self:?}");
        assert!(rooms.windows(2).all(|pair| self.next(pair[0]).contains(&pair[1])), "{self:?}");
        assert_eq!(stated, self.play(&rooms, hp.into()), "{self:?}");
        assert!(stated.iter().all(|&hp| hp >= 1), "{self:?}");
    }
}
