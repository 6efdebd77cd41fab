//! Const `solve` under four-way moves.

use dungeon::{Level, Moves, Potions, Rules, WALL, solve, solve_rows, try_solve};

use crate::brute::Game;
use crate::random::Random;
use crate::solvers::rounds;

const REFILL: Rules = Rules::new().moves(Moves::FourWay).potions(Potions::Refill);

fn compare<const R: usize, const C: usize>(random: &mut Random) {
    for _ in 0..rounds(150) {
        let walls = random.below(25);
        let grid = random.grid((R, C), -6..=5, walls);
        let max_hp = if random.percent(70) { 3 + random.below(12) as u32 } else { u32::MAX };
        let mut game =
            Game { moves: Moves::FourWay, potions: Potions::Refill, max_hp, ..Game::classic(grid) };
        let open: Vec<_> = game.places().filter(|&at| game.effect(at).is_some()).collect();
        game.start = open[random.below(open.len())];
        game.exits.extend(random.percent(30).then(|| open[random.below(open.len())]));
        let array: [[i32; C]; R] =
            std::array::from_fn(|row| game.grid[row][..].try_into().unwrap());
        match try_solve(&array, game.rules()) {
            Ok(solution) => {
                let level = solution.as_level();
                let needs = solution.as_level().needs().unwrap();
                assert_eq!(Some(level.min_hp()), game.need(game.start), "{game:?}");
                game.check_route(level.route(), level.min_hp());
                game.places().for_each(|at| assert_eq!(needs.get(at), game.need(at), "{game:?}"));
            }
            Err(error) => {
                assert_eq!(game.need(game.start), None, "{game:?}");
                assert_eq!(error, solve_rows(&array, game.rules()).unwrap_err());
            }
        }
    }
}

#[test]
fn it_agrees_with_the_brute_force() {
    let random = &mut Random(1);
    compare::<1, 1>(random);
    compare::<1, 9>(random);
    compare::<7, 1>(random);
    compare::<4, 5>(random);
}

#[test]
fn it_takes_64_by_64_in_a_const() {
    const GRID: [[i32; 64]; 64] = {
        let mut grid = [[0; 64]; 64];
        let mut i = 1;
        while i < 64 * 64 - 1 {
            let mixed = (i * i * 31 + i * 7) % 211;
            grid[i / 64][i % 64] = if mixed < 20 { WALL } else { mixed as i32 % 23 - 17 };
            i += 1;
        }
        grid
    };
    const LEVEL: Level = solve(&GRID, REFILL.max_hp(40)).as_level();
    let game = Game {
        moves: Moves::FourWay,
        potions: Potions::Refill,
        max_hp: 40,
        ..Game::classic(GRID.map(Vec::from).into())
    };
    assert_eq!(Some(LEVEL.min_hp()), game.need((0, 0)));
    game.check_route(LEVEL.route(), LEVEL.min_hp());
}

#[test]
fn a_route_that_waits_all_the_way_takes_the_place_of_the_needs() {
    let row: [i32; 198] = std::array::from_fn(|col| [1, 0, -5][col % 3]);
    let game = Game {
        moves: Moves::FourWay,
        potions: Potions::Refill,
        max_hp: 6,
        ..Game::classic(vec![row.into()])
    };
    let solution = solve(&[row], game.rules());
    game.check_route(solution.as_level().route(), 1);
    assert!(solution.as_level().needs().is_none());
}

#[test]
fn a_solution_takes_nine_bytes_a_room() {
    assert!(size_of::<dungeon::Solution<200, 200>>() < 9 * 200 * 200 + 400);
}
