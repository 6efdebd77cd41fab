//! `solve_rows` under every rule. Six bytes pick the rules, and each other byte is a room.

#![no_main]

use std::collections::HashSet;

use dungeon_level::{Check, Limits, Moves, Potions, Rules, WALL, min_hp_rows};
use dungeon_solve::solve_rows;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [flags, cols, start, exit, other_exit, cap, ref rooms @ ..] = data[..data.len().min(150)]
    else {
        return;
    };
    let cols = usize::from(cols % 12) + 1;
    let scale = if flags & 1 == 0 { 1 } else { 8000 };
    let effect = |&byte: &u8| match byte as i8 {
        127 => i32::MAX,
        ..-100 => WALL,
        effect => i32::from(effect) * scale,
    };
    let rows: Vec<Vec<i32>> =
        rooms.chunks(cols).map(|row| row.iter().map(effect).collect()).collect();
    let classic = solve_rows(&rows, Rules::new()).map(|level| level.min_hp());
    assert_eq!(min_hp_rows(&rows), classic);

    let at = |byte: u8| (usize::from(byte) / cols, usize::from(byte) % cols);
    let exits = [at(exit), at(other_exit)];
    let max_hp = if flags & 2 == 0 { u32::MAX } else { u32::from(cap) * scale as u32 };
    let rules = Rules::new()
        .start(at(start))
        .exits(&exits)
        .max_hp(max_hp)
        .limits(Limits::Large)
        .work_limit(300_000);
    let four_way = rules.moves(Moves::FourWay);
    let results = [rules, four_way.potions(Potions::Once), four_way.potions(Potions::Refill)]
        .map(|rules| solve_rows(&rows, rules));

    // Each of these rules allows every route of the one before it.
    let needs = results.iter().filter_map(|result| match result {
        Ok(level) => Some(u64::from(level.min_hp())),
        Err(error) => error.is_unwinnable().then_some(u64::MAX),
    });
    assert!(needs.is_sorted_by(|stricter, looser| stricter >= looser));
    for level in results.into_iter().flatten() {
        dungeon_fuzz::play(level.as_level());
        for check in [Check::UnreachableRooms, Check::UnreachableItems, Check::DeadEnds] {
            assert!(level.deny(check).err().is_none_or(|error| !error.to_string().is_empty()));
        }
        let loot: Vec<Vec<u32>> = rows
            .iter()
            .map(|row| row.iter().map(|room| room.unsigned_abs() % 1024).collect())
            .collect();
        let hp = level.min_hp().saturating_add(cap.into()).min(max_hp);
        let level = level.clone().with_loot(&loot, Some(hp)).unwrap_or(level);
        if let Some(found) = level.as_level().loot() {
            // A four-way route may enter a room again, and its loot counts once.
            let entered: HashSet<_> = found.route().map(|step| step.at).collect();
            let taken: u64 = entered.into_iter().map(|room| u64::from(found.at(room))).sum();
            assert_eq!(taken, found.total());
        }
        if flags == 0 {
            assert!(
                format!("{}{}", level.as_level(), level.as_level().svg()).ends_with("</svg>\n")
            );
        }
    }
});
