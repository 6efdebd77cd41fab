//! The classic problem: from the top left to the bottom right, moving right and down.

use dungeon::{
    ErrorKind, Rules, WALL, dungeon, min_hp, min_hp_rows, solve_rows, try_min_hp, try_solve,
};

use crate::brute::Game;
use crate::random::Random;

/// Asserts one answer from the macro, the const fn in a const, and the run-time function.
macro_rules! all_give {
    ($hp:literal: $($rows:tt),*) => {
        assert_eq!([dungeon![$($rows),*], const { min_hp(&[$($rows),*]) }, min_hp_rows(&[$($rows),*]).unwrap()], [$hp; 3]);
    };
}

#[test]
fn known_answers() {
    all_give!(7: [-2, -3, 3], [-5, -10, 1], [10, 30, -5]);
    all_give!(1: [0]);
    all_give!(1: [1000]);
    all_give!(1001: [-1000]);
    all_give!(1: [1, 2], [3, 4]);
    all_give!(8: [-1, -2], [-3, -4]);
    all_give!(11: [-5, -5, 1000, -1]);
    all_give!(10: [0, WALL], [-9, 0]);
}

/// At (1, 2) the way with the higher low point arrives with too little for the last room.
#[test]
fn a_grid_on_which_a_forward_greedy_dp_is_wrong() {
    all_give!(3: [1, -3, 3], [0, -2, 0], [-3, -3, -3]);
}

fn by_every_route(grid: Vec<Vec<i32>>) -> Option<u32> {
    let game = Game::classic(grid);
    let need = |route: Vec<_>| (1 - game.play(&route, 0).into_iter().min().unwrap()).max(1) as u32;
    game.routes((0, 0)).into_iter().map(need).min()
}

fn compare_arrays<const R: usize, const C: usize>(random: &mut Random) {
    for round in 0..60 {
        let most = [3, 30, 1000][round % 3];
        let rows = random.grid((R, C), -most..=most, round % 4 * 8);
        let array: [[i32; C]; R] = std::array::from_fn(|row| rows[row][..].try_into().unwrap());
        assert_eq!(try_min_hp(&array).ok(), by_every_route(rows.clone()), "{rows:?}");
        assert_eq!(min_hp_rows(&rows), try_min_hp(&array));
        assert_eq!(
            try_solve(&array, Rules::new()).map(|solved| solved.min_hp()),
            try_min_hp(&array)
        );
    }
}

#[test]
fn every_route_at_every_remainder_of_the_unrolled_loop() {
    let random = &mut Random(1);
    macro_rules! rows {
        ($($rows:literal)*) => { $(
            compare_arrays::<$rows, 1>(random);
            compare_arrays::<$rows, 2>(random);
            compare_arrays::<$rows, 5>(random);
        )* };
    }
    rows!(1 2 3 4 5 6 7 8 9);
}

/// Whether this health wins, by the most health with which each room can be left.
fn wins(grid: &[Vec<i32>], hp: u32) -> bool {
    let mut most = vec![0; grid[0].len()];
    most[0] = i64::from(hp);
    for row in grid {
        for (col, &effect) in row.iter().enumerate() {
            let before = most[col].max(if col > 0 { most[col - 1] } else { 0 });
            most[col] = if before > 0 && effect != WALL { before + i64::from(effect) } else { 0 };
        }
    }
    most[most.len() - 1] > 0
}

#[test]
fn shapes_up_to_the_limits() {
    let random = &mut Random(2);
    let shapes = (1..=200).map(|rows| (rows, 1 + random.below(200))).collect::<Vec<_>>();
    for shape in shapes.into_iter().chain([(1, 1), (1, 200), (200, 1), (200, 200)]) {
        let grid = random.grid(shape, -1000..=[0, 500, 1000][shape.0 % 3], shape.1 % 2 * 10);
        match min_hp_rows(&grid) {
            Ok(hp) => assert!(wins(&grid, hp) && !wins(&grid, hp - 1), "{shape:?}"),
            Err(error) => assert!(error.is_unwinnable() && !wins(&grid, u32::MAX), "{shape:?}"),
        }
    }
}

#[test]
fn the_strongest_effects_neither_overflow_nor_open_a_wall() {
    static WORST: [[i32; 200]; 200] = [[-1000; 200]; 200];
    assert_eq!(const { min_hp(&WORST) }, 399_001);
    let mut best = vec![vec![1000; 200]; 200];
    best[198][199] = WALL;
    best[199][198] = WALL;
    assert!(matches!(
        min_hp_rows(&best).unwrap_err().kind(),
        ErrorKind::WalledOff { reachable: 39_997, .. }
    ));
}

#[test]
fn an_effect_out_of_range_is_found_in_every_room() {
    for (row, col, bad) in
        (0..27).flat_map(|i| [1001, -1001, i32::MAX, WALL + 1].map(|bad| (i / 3, i % 3, bad)))
    {
        let mut grid = [[WALL; 3]; 9];
        grid[row][col] = bad;
        let error = try_min_hp(&grid).unwrap_err();
        assert!(
            matches!(error.kind(), ErrorKind::EffectOutOfRange { at, effect, .. } if (at, effect) == ((row, col), bad))
        );
        assert_eq!((min_hp_rows(&grid), error.is_unwinnable()), (Err(error), false));
    }
}

#[test]
fn bad_shapes_are_errors_at_run_time() {
    for (rows, words) in [
        (vec![], "no rows"),
        (vec![vec![]], "row 0 has no rooms"),
        (vec![vec![0, 0], vec![0, 0], vec![0]], "row 2 has 1 room, but the rows before it have 2"),
        (vec![vec![0]; 201], "201 rows, outside 1..=200"),
        (vec![vec![0; 201]], "201 columns, outside 1..=200"),
    ] {
        let error = min_hp_rows(&rows).unwrap_err();
        assert!(error.to_string().contains(words) && !error.is_unwinnable(), "{error}");
        assert_eq!(solve_rows(&rows, Rules::new()).unwrap_err(), error);
    }
}

#[test]
fn a_panic_has_the_words_of_the_error() {
    let panic = std::panic::catch_unwind(|| min_hp(&[[0, WALL, 0]])).unwrap_err();
    assert_eq!(
        panic.downcast_ref::<String>(),
        Some(&try_min_hp(&[[0, WALL, 0]]).unwrap_err().to_string())
    );
}
