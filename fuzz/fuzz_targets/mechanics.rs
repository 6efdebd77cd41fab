//! Small levels with every mechanic, through the search, the checks, the diagnoses and `Play`.

#![no_main]

use dungeon_level::{Check, Direction, Moves, Potions, Rules};
use dungeon_solve::{Layout, Play};

const WAYS: [Direction; 4] = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
const CHECKS: [Check; 3] = [Check::SoftLocks, Check::UnreachableItems, Check::UnreachableRooms];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [shape, options, cap, things @ ..] = bytes else { return };
    let (rows, cols) = (1 + usize::from(shape & 7), 1 + usize::from(shape >> 3 & 7));
    let mut layout = Layout::new(rows, cols);
    for thing in things.chunks_exact(3).take(40) {
        let room = usize::from(thing[0]) % (rows * cols);
        place(&mut layout, (room / cols, room % cols), thing[1], thing[2]);
    }
    let mut rules = Rules::new()
        .moves(
            [Moves::RightDown, Moves::FourWay, Moves::FourWay, Moves::EightWay]
                [usize::from(options & 3)],
        )
        .potions(if options & 4 == 0 { Potions::Once } else { Potions::Refill })
        .step_cost(u32::from(options >> 3 & 1))
        .max_hp(if *cap == 0 { u32::MAX } else { u32::from(*cap) })
        .work_limit(2_000_000);
    if options & 16 != 0 {
        rules = rules.no_exits();
    }

    if let Err(diagnosis) = layout.check(rules, .., &CHECKS) {
        assert!(!diagnosis.to_string().is_empty());
    }
    let Ok(solved) = layout.solve(rules) else { return };
    let level = solved.as_level();
    dungeon_fuzz::play(level);
    // The route wins from `min_hp`, and from no less.
    for (hp, wins) in [(level.min_hp(), true), (level.min_hp() - 1, false)] {
        let mut play = Play::new(level, hp);
        level.route().for_each(|step| _ = play.follow(step));
        assert_eq!(play.is_won(), wins);
        assert!(Play::new(level, hp).hint().map_or(true, |hint| hint.is_some() == wins));
    }
});

fn place(layout: &mut Layout, at: (usize, usize), what: u8, how: u8) {
    let name = ["a", "b", "c"][usize::from(how) % 3];
    let lever = ["x", "y"][usize::from(how) % 2];
    let count = 1 + u32::from(how >> 7);
    let effect = i32::from(how % 19) - 9;
    match what % 19 {
        0 => layout.wall(at),
        1 => layout.effect(at, effect),
        2 => layout.once(at, effect),
        3 => layout.item(at, name, count),
        4 => layout.door(at, name, count),
        5 => layout.gate(at, name, count),
        6 => layout.switch(at, lever),
        7 => layout.gate(at, lever, 1),
        8 => layout.gate_off(at, lever),
        9 => layout.one_way(at, WAYS[usize::from(how) % 4]),
        10 => layout.stairs(at, name),
        11 => layout.teleport(at, name),
        12 => layout.landing(at, name),
        13 => layout.cover(at),
        14 => layout.collect(name),
        15 => layout.start(at),
        16 => layout.resist(at, name, count),
        17 => layout.resist_all(at, name),
        _ => layout.exit(at),
    };
}
