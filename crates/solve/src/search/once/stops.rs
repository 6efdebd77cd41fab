//! Shrinks a level to a graph of its potions, and turns an order of them back into steps.
//!
//! An edge never crosses a potion or an exit, so health only falls along it, and it is survived
//! exactly when more health is left than its damage. A *stop* is one potion. Where the cap is out
//! of reach, drinking early wastes nothing, and potions with no damage between them are one stop.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_level::grid::room::{RoomWord, health_after, need_before};

use super::board::Board;
use super::least_damage::LeastDamage;
use crate::search::queue::ranked;
use crate::search::work::{OutOfWork, Work};

/// Stands for a cost or a need that no health pays. Sums of two do not overflow.
pub(super) const NEVER: i64 = i64::MAX / 4;
/// The steps of the work limit that passing one room costs, and that keeping one edge costs.
const ROOM_STEPS: usize = 45;
const EDGE_STEPS: usize = 40;
const NO_STOP: u32 = u32::MAX;

/// The stops that can be reached. Every cost is a damage, or [`NEVER`].
#[derive(Default)]
pub(super) struct StopGraph {
    /// For each stop, what it heals.
    pub gains: Vec<i64>,
    /// For each stop, its neighbours in ascending order, each with the cost, which is the same both
    /// ways.
    pub edges: Vec<Vec<(usize, i64)>>,
    /// The cost from before the start to each stop.
    pub entries: Vec<i64>,
    /// The cost from each stop into an exit.
    pub finishes: Vec<i64>,
    /// The cost from before the start into an exit.
    pub direct: i64,
    pub max_hp: i64,
}

impl StopGraph {
    /// The cost between two stops, where `None` is the start or an exit.
    pub fn cost(&self, from: Option<usize>, to: Option<usize>) -> i64 {
        match (from, to) {
            (None, None) => self.direct,
            (None, Some(to)) => self.entries[to],
            (Some(from), None) => self.finishes[from],
            (Some(from), Some(to)) => {
                let edges = &self.edges[from];
                edges.binary_search_by_key(&to, |edge| edge.0).map_or(NEVER, |i| edges[i].1)
            }
        }
    }

    /// The health that a plan, a list of stops, needs at the start and then on leaving each stop. A
    /// stop heals only on its first visit. Where the cap rules out the rest of the plan, the need
    /// is [`NEVER`].
    pub fn needs_along(&self, plan: &[usize]) -> Vec<i64> {
        let mut first_visit = vec![0; self.gains.len()];
        plan.iter().enumerate().rev().for_each(|(i, &stop)| first_visit[stop] = i);
        let mut needs = vec![NEVER; plan.len() + 1];
        let mut on_arrival = 1;
        for i in (0..=plan.len()).rev() {
            let from = i.checked_sub(1).map(|i| plan[i]);
            let need = on_arrival + self.cost(from, plan.get(i).copied());
            if need > self.max_hp {
                break;
            }
            needs[i] = need;
            let drunk = from.filter(|&stop| first_visit[stop] == i - 1);
            on_arrival = need_before(drunk.map_or(0, |stop| self.gains[stop]), need);
        }
        needs
    }
}

/// Which cells belong to which stop. It builds the [`StopGraph`], and turns plans back into steps.
pub(super) struct Stops<'a> {
    board: &'a Board,
    least_damage: LeastDamage<'a>,
    /// Whether potions with no damage between them are one stop, which is right only if the cap is
    /// out of reach.
    merges: bool,
    /// For each cell, its stop if it is a potion that has been found, and else `NO_STOP`.
    stop_of: Vec<u32>,
    /// One cell of each stop.
    cells: Vec<usize>,
    /// The cells that merging has been through.
    merged: Vec<bool>,
}

impl<'a> Stops<'a> {
    pub fn new(board: &'a Board, merges: bool) -> Self {
        let len = board.rooms.len();
        let stop_of = vec![NO_STOP; len];
        let merged = vec![false; len];
        Self {
            board,
            least_damage: LeastDamage::new(board),
            merges,
            stop_of,
            cells: Vec::new(),
            merged,
        }
    }

    /// Finds the stops that can be reached from the start, and the edges between them.
    pub fn shrink(&mut self, work: &mut Work) -> Result<StopGraph, OutOfWork> {
        let board = self.board;
        let mut graph = StopGraph { max_hp: board.max_hp, ..StopGraph::default() };
        let first_damage = (-board.room(board.start).effect()).max(0);
        let (entries, direct) = self.explore(board.start, None, &mut graph.gains, work)?;
        while let Some(&cell) = self.cells.get(graph.edges.len()) {
            let (edges, finish) =
                self.explore(cell, Some(graph.edges.len()), &mut graph.gains, work)?;
            graph.edges.push(edges);
            graph.finishes.push(finish);
        }
        graph.direct = direct + first_damage;
        graph.entries = vec![NEVER; graph.gains.len()];
        entries.into_iter().for_each(|(stop, cost)| graph.entries[stop] = cost + first_damage);
        Ok(graph)
    }

    /// The edges from a cell to stops other than `current`, and the cost into an exit.
    fn explore(
        &mut self,
        from: usize,
        current: Option<usize>,
        gains: &mut Vec<i64>,
        work: &mut Work,
    ) -> Result<(Vec<(usize, i64)>, i64), OutOfWork> {
        let rooms = &self.board.rooms[..];
        let mut found = Vec::new();
        let mut damages = Vec::new();
        let mut finish = NEVER;
        self.least_damage.begin(from);
        while let Some((cell, damage)) = self.least_damage.nearest() {
            work.spend(ROOM_STEPS)?;
            let room = RoomWord(rooms[cell]);
            if room.is_exit() {
                finish = finish.min(damage);
            } else if room.effect() <= 0 || current == Some(self.stop_of[cell] as usize) {
                self.least_damage.pass(cell);
            } else {
                work.spend(EDGE_STEPS)?;
                if self.stop_of[cell] == NO_STOP {
                    gains.push(self.add_stop(cell));
                }
                found.push(self.stop_of[cell] as usize);
                damages.push(damage);
            }
        }
        // A merged stop is found at each of its potions, and first at the nearest.
        let mut edges: Vec<(usize, i64)> = Vec::new();
        for i in ranked((0..found.len()).collect(), &|i| found[i] as i64) {
            if edges.last().is_none_or(|last| last.0 != found[i]) {
                edges.push((found[i], damages[i]));
            }
        }
        Ok((edges, finish))
    }

    /// Makes a stop of a potion and of those that merge with it, and gives their sum.
    fn add_stop(&mut self, potion: usize) -> i64 {
        let stop = self.cells.len() as u32;
        let mut gain = 0;
        let mut open = vec![potion];
        self.cells.push(potion);
        self.merged[potion] = true;
        while let Some(cell) = open.pop() {
            if self.board.room(cell).effect() > 0 {
                self.stop_of[cell] = stop;
                gain += self.board.room(cell).effect();
            }
            for next in self.board.around(cell) {
                let room = self.board.room(next);
                let harmless = !room.is_wall() && !room.is_exit() && room.effect() >= 0;
                if self.merges && harmless && !self.merged[next] {
                    self.merged[next] = true;
                    open.push(next);
                }
            }
        }
        gain
    }

    /// The steps of a plan that can be survived. They leave for an exit as soon as health allows,
    /// and drink no more of a merged stop than the rest of the plan needs.
    pub fn retrace(&mut self, graph: &StopGraph, plan: &[usize]) -> Vec<u8> {
        let needs = graph.needs_along(plan);
        let board = self.board;
        let mut player = Retracing {
            cell: board.start,
            hp: needs[0],
            drunk: vec![false; board.rooms.len()],
            steps: Vec::new(),
        };
        player.enter(board, board.start);
        let mut current = NO_STOP;
        for (&stop, &need) in plan.iter().zip(&needs[1..]) {
            self.walk(&mut player, current, |stop_there, _| stop_there == stop as u32);
            current = stop as u32;
            while player.hp < need {
                self.walk(&mut player, current, |stop_there, drunk| {
                    stop_there == current && !drunk
                });
            }
            if player.hp > graph.finishes[stop] {
                break;
            }
        }
        self.walk(&mut player, current, |stop_there, _| stop_there == NO_STOP);
        player.steps
    }

    /// Moves the player to the nearest potion or exit that is `wanted`, across no potions but those
    /// of the stop `current`. `wanted` is given the room's stop, which is `NO_STOP` for an exit, and
    /// whether it has been drunk.
    fn walk(&mut self, player: &mut Retracing, current: u32, wanted: impl Fn(u32, bool) -> bool) {
        self.least_damage.begin(player.cell);
        let goal = loop {
            let (cell, _) = self.least_damage.nearest().expect("a plan follows the graph's edges");
            let room = self.board.room(cell);
            let is_floor = !room.is_exit() && room.effect() <= 0;
            if !is_floor && wanted(self.stop_of[cell], player.drunk[cell]) {
                break cell;
            } else if is_floor || (!room.is_exit() && self.stop_of[cell] == current) {
                self.least_damage.pass(cell);
            }
        };
        for step in self.least_damage.steps_to(goal) {
            player.enter(self.board, self.board.after(player.cell, step));
            player.steps.push(step);
        }
    }
}

/// The game as it stands while a plan is retraced.
struct Retracing {
    cell: usize,
    hp: i64,
    drunk: Vec<bool>,
    steps: Vec<u8>,
}

impl Retracing {
    fn enter(&mut self, board: &Board, cell: usize) {
        let effect = board.room(cell).effect();
        self.hp = health_after(self.hp, if self.drunk[cell] { 0 } else { effect }, board.max_hp);
        self.cell = cell;
        self.drunk[cell] = effect > 0;
    }
}
