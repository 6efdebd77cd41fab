//! Seeded random numbers and levels, the same on every machine. Tests and benchmarks share them.

use std::ops::RangeInclusive;

use dungeon_level::WALL;

/// The `SplitMix64` generator.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below((range.end() - range.start() + 1) as usize) as i32
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    /// Uniform effects, with this percentage of walls anywhere but the top left and bottom right.
    pub fn grid(
        &mut self,
        (rows, cols): (usize, usize),
        effects: RangeInclusive<i32>,
        walls: usize,
    ) -> Vec<Vec<i32>> {
        let mut room = |at| {
            let is_corner = at == (0, 0) || at == (rows - 1, cols - 1);
            if self.percent(walls) && !is_corner { WALL } else { self.within(effects.clone()) }
        };
        (0..rows).map(|row| (0..cols).map(|col| room((row, col))).collect()).collect()
    }

    /// A square maze carved depth first, in which this percentage of the other walls is opened.
    pub fn maze(
        &mut self,
        side: usize,
        floor: RangeInclusive<i32>,
        opened: usize,
    ) -> Vec<Vec<i32>> {
        let mut open = vec![vec![false; side]; side];
        let mut trail = vec![(0_usize, 0_usize)];
        while let Some(&(row, col)) = trail.last() {
            open[row][col] = true;
            let around = [
                (row, col + 2),
                (row + 2, col),
                (row, col.wrapping_sub(2)),
                (row.wrapping_sub(2), col),
            ];
            let fresh: Vec<_> =
                around.into_iter().filter(|&(r, c)| r < side && c < side && !open[r][c]).collect();
            if fresh.is_empty() {
                trail.pop();
            } else {
                let next = fresh[self.below(fresh.len())];
                open[row.midpoint(next.0)][col.midpoint(next.1)] = true;
                trail.push(next);
            }
        }
        open[side - 1][side - 2..].fill(true);
        let mut room =
            |open| if open || self.percent(opened) { self.within(floor.clone()) } else { WALL };
        open.into_iter().map(|row| row.into_iter().map(&mut room).collect()).collect()
    }

    /// Turns rooms that are neither wall nor potion into potions.
    pub fn scatter(&mut self, grid: &mut [Vec<i32>], count: usize, potions: RangeInclusive<i32>) {
        let mut floor: Vec<&mut i32> =
            grid.iter_mut().flatten().filter(|room| (WALL + 1..=0).contains(room)).collect();
        for _ in 0..count.min(floor.len()) {
            *floor.swap_remove(self.below(floor.len())) = self.within(potions.clone());
        }
    }
}

/// A grid in the syntax of the macros, which is also that of an array.
pub fn literal(grid: &[Vec<i32>]) -> String {
    format!("{grid:?}").replace(&WALL.to_string(), "WALL")
}
