//! Levels solved in const, with no heap.

use core::fmt;

use crate::error::validate::{self, attempt};
use crate::error::{Error, ErrorKind};
use crate::grid::per_room::PerRoom;
use crate::grid::room::{NO_NEED, RoomGrid};
use crate::grid::rules::{RuleOptions, Rules};
use crate::heapless::choice::SolverChoice;
use crate::heapless::refill::{MOVES_PER_ROOM, Refill, RoomNotes};
use crate::heapless::shortest::{self, Shortening};
use crate::heapless::{reach, right_down};
use crate::level::{Level, LevelData};
use crate::mechanic::stored::MechanicTable;

/// Solves a level under `rules`: its least health, every room's need, and a route.
///
/// It moves right and down, or four ways with potions that refill or with none. One-time potions,
/// diagonal steps and a `step_cost` need a heap, and so `level!` or `solve_rows`.
///
/// This is for small levels. A [`Solution`] takes 9 bytes a room on the stack, and four-way moves
/// 41 more while they are solved. rustc stops a const evaluation somewhere above 1000×1000.
/// Under four-way moves it allows a random 200×200, slowly.
///
/// `solve(..).as_level()` borrows from a temporary, so it can be chained only directly in a
/// `const` or `static` item. Elsewhere, bind the solution first.
///
/// ```
/// # use dungeon::{Level, Rules, solve};
/// const HALL: Level = solve(&[[-2, -3, 3], [-5, -10, 1], [10, 30, -5]], Rules::new()).as_level();
/// assert_eq!(HALL.min_hp(), 7);
/// assert_eq!(HALL.needs().unwrap().get((1, 1)), Some(11));
/// ```
///
/// # Panics
///
/// With the text of the error that [`try_solve`] returns. In a const, that fails the build.
#[must_use]
#[track_caller]
#[inline]
pub const fn solve<const R: usize, const C: usize>(
    grid: &[[i32; C]; R],
    rules: Rules<'_>,
) -> Solution<R, C> {
    let mut solution = Solution::BLANK;
    if let Err(error) = solution.fill(grid.as_flattened(), rules) {
        error.panic()
    }
    solution
}

/// [`solve`], with an error in place of the panic.
///
/// ```
/// # use dungeon::{Rules, try_solve};
/// let error = try_solve(&[[9, -5]], Rules::new().max_hp(5)).unwrap_err();
/// assert!(error.is_unwinnable());
/// ```
///
/// # Errors
///
/// When the level is not well formed or cannot be won, or the rules need a heap.
#[inline]
pub const fn try_solve<const R: usize, const C: usize>(
    grid: &[[i32; C]; R],
    rules: Rules<'_>,
) -> Result<Solution<R, C>, Error> {
    let mut solution = Solution::BLANK;
    attempt!(solution.fill(grid.as_flattened(), rules));
    Ok(solution)
}

/// The bytes of moves that a level of any size has room for beside its needs.
const FEW_MOVES: usize = 256;

/// A solved level of `R` rows and `C` columns, from [`solve`]. It borrows nothing.
#[derive(Clone)]
pub struct Solution<const R: usize, const C: usize> {
    rooms: [[u32; C]; R],
    storage: RouteStorage<R, C>,
    /// The moves, if they are more than the rooms and no more than this holds.
    few_moves: [u8; FEW_MOVES],
    move_count: usize,
    min_hp: u32,
    options: RuleOptions,
}

#[derive(Clone)]
enum RouteStorage<const R: usize, const C: usize> {
    Needs {
        needs: [[u32; C]; R],
        moves: [[u8; C]; R],
    },
    /// A route so long that it takes the place of the needs.
    LongRoute([[[u8; MOVES_PER_ROOM]; C]; R]),
}

impl<const R: usize, const C: usize> Solution<R, C> {
    const BLANK: Self = Self {
        rooms: [[0; C]; R],
        storage: RouteStorage::Needs { needs: [[NO_NEED; C]; R], moves: [[0; C]; R] },
        few_moves: [0; FEW_MOVES],
        move_count: 0,
        min_hp: NO_NEED,
        options: Rules::new().options,
    };

    /// Works in place, since an unoptimised build copies each large value that is returned.
    #[inline]
    const fn fill(&mut self, effects: &[i32], rules: Rules<'_>) -> Result<(), Error> {
        self.options = rules.options;
        let solver = SolverChoice::choose(&self.options, MechanicTable::EMPTY);
        if let SolverChoice::General = solver {
            return Err(Error(ErrorKind::NeedsHeap));
        }
        attempt!(validate::sides(R, C, self.options.limits));
        attempt!(validate::lay_out(effects, C, rules, self.rooms.as_flattened_mut()));
        match solver {
            SolverChoice::RightDown => self.right_and_down(),
            SolverChoice::Refill => self.four_ways(),
            SolverChoice::Once | SolverChoice::General => return Err(Error(ErrorKind::NeedsHeap)),
        }
        if self.min_hp == NO_NEED {
            return Err(reach::why_unwinnable(self.rooms.as_flattened_mut(), C, &self.options));
        } else if R * C <= shortest::MOST {
            self.shorten();
        }
        Ok(())
    }

    const fn shorten(&mut self) {
        let LevelData { needs: Some(PerRoom::Words(needs)), moves: known, .. } =
            self.as_level().data
        else {
            return;
        };
        let RuleOptions { start, max_hp, moves, .. } = self.options;
        let grid = RoomGrid { rooms: self.rooms.as_flattened(), cols: C, start, max_hp };
        let mut shorter = [0; shortest::MOST];
        if (moves.can_return() || grid.has_several_exits())
            && let Shortening::Shorter(steps) =
                shortest::search(grid, moves, needs, known, &mut shorter)
        {
            self.keep_moves(shorter.split_at(steps).0);
        }
    }

    /// Stores a route beside the needs, and gives whether it fits.
    const fn keep_moves(&mut self, route: &[u8]) -> bool {
        let RouteStorage::Needs { moves, .. } = &mut self.storage else { return false };
        let home =
            if route.len() <= R * C { moves.as_flattened_mut() } else { &mut self.few_moves };
        self.move_count = route.len();
        route.len() <= home.len() && {
            home.split_at_mut(route.len()).0.copy_from_slice(route);
            true
        }
    }

    #[inline]
    const fn right_and_down(&mut self) {
        let RouteStorage::Needs { needs, moves } = &mut self.storage else { return };
        let RuleOptions { start, max_hp, .. } = self.options;
        let grid = RoomGrid { rooms: self.rooms.as_flattened(), cols: C, start, max_hp };
        right_down::fill_needs(grid, needs.as_flattened_mut());
        self.min_hp = needs[start.0][start.1];
        if self.min_hp != NO_NEED {
            self.move_count =
                right_down::trace(grid, needs.as_flattened(), moves.as_flattened_mut());
        }
    }

    /// Kept apart so that only these moves take the stack for their scratch.
    #[inline(never)]
    const fn four_ways(&mut self) {
        let RouteStorage::Needs { needs, .. } = &mut self.storage else { return };
        let RuleOptions { start, max_hp, .. } = self.options;
        let notes = &mut [[RoomNotes::BLANK; C]; R];
        let heap = &mut [[0; C]; R];
        let mut route = [[[0; MOVES_PER_ROOM]; C]; R];
        let bytes = route.as_flattened_mut().as_flattened_mut();
        let mut solver = Refill {
            grid: RoomGrid { rooms: self.rooms.as_flattened(), cols: C, start, max_hp },
            notes: notes.as_flattened_mut(),
            heap: heap.as_flattened_mut(),
            needs: needs.as_flattened_mut(),
        };
        let Some(count) = solver.solve(bytes) else { return };
        self.min_hp = needs[start.0][start.1];
        if !self.keep_moves(bytes.split_at(count).0) {
            self.storage = RouteStorage::LongRoute(route);
        }
    }

    /// The least starting health that reaches an exit alive.
    #[must_use]
    #[inline]
    pub const fn min_hp(&self) -> u32 {
        self.min_hp
    }

    /// The level with its route and its needs. The needs give way to a four-way route that takes
    /// more than 256 bytes and more than one for each room: one for a step, and five for a wait.
    #[must_use]
    #[inline]
    pub const fn as_level(&self) -> Level<'_> {
        let (needs, moves) = match &self.storage {
            RouteStorage::Needs { needs, moves } => (
                Some(PerRoom::Words(needs.as_flattened())),
                if self.move_count <= R * C { moves.as_flattened() } else { &self.few_moves },
            ),
            RouteStorage::LongRoute(moves) => (None, moves.as_flattened().as_flattened()),
        };
        LevelData {
            name: "",
            rows: R,
            cols: C,
            options: self.options,
            min_hp: self.min_hp,
            rooms: PerRoom::Words(self.rooms.as_flattened()),
            moves: moves.split_at(self.move_count).0,
            needs,
            richest: None,
            margins: None,
            difficulty: None,
            table: MechanicTable::EMPTY,
        }
        .into_level()
    }
}

impl<const R: usize, const C: usize> fmt::Debug for Solution<R, C> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solution").field(&self.as_level()).finish()
    }
}
