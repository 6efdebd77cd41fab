//! A campaign of thirty levels with three kept items, against the same levels one by one.

use dungeon::{Loader, MemoryFiles};

use crate::mechanics::text;
use crate::random::Random;
use crate::seconds;

const LEGEND: &str = r#"moves = four_way, allow = [missing_names], legend = {
    'g' => (once(-6), resist("sword", 2)), 'o' => (once(-8), resist("shield", 3)),
    'w' => (once(-4), resist("boots", 2)), '+' => once(9), 'k' => item("key"), 'D' => door("key"),
    '1' => item("sword"), '2' => item("shield"), '3' => item("boots") }"#;

/// Four halls of 30×40 in all, with a door from each to the next and its key somewhere before it.
fn level(random: &mut Random, extra: &[u8]) -> String {
    let mut map = crate::mechanics::maze(random, 41, 10);
    map.truncate(30);
    map.iter_mut().for_each(|row| row.truncate(40));
    map.iter_mut().flatten().filter(|room| **room != b'#').for_each(|room| *room = b'.');
    for col in [9, 19, 29] {
        for row in &mut map {
            row[col - 1..=col + 1].copy_from_slice(b".#.");
        }
        map[random.below(30)][col] = b'D';
    }
    map[29].iter_mut().enumerate().filter(|room| room.0 % 10 != 9).for_each(|room| *room.1 = b'.');
    (map[29][0], map[29][38]) = (b'S', b'E');
    let keys = [8, 18, 28].map(|col| (b'k', col..col + 1));
    let monsters = b"gow".iter().cycle().take(20).chain(b"++++++").chain(extra);
    for (thing, cols) in keys.into_iter().chain(monsters.map(|&thing| (thing, 0..40))) {
        loop {
            let room = &mut map[random.below(30)][cols.start + random.below(cols.len())];
            if *room == b'.' {
                break *room = thing;
            }
        }
    }
    text(&map)
}

pub fn report() {
    for seed in 1..=3 {
        let random = &mut Random(seed);
        let extra = |index: usize| {
            [&b"1"[..], b"2", b"3"].get(index / 3).filter(|_| index % 3 == 1).copied()
        };
        let maps: Vec<String> =
            (0..90).map(|index| level(random, extra(index % 30).unwrap_or(b""))).collect();
        let time = |source: &str, count: usize, options: &str| {
            let add = |files: MemoryFiles, (index, map): (usize, &String)| {
                files.with(format!("l{index:02}.txt"), map.clone())
            };
            let files = maps[..count].iter().enumerate().fold(MemoryFiles::new(), add);
            let rules = format!("{source} = [\"l*.txt\"], {options} {LEGEND}");
            let loader = Loader::new().with_files(files).with_rules(&rules).unwrap();
            (0..3).map(|_| seconds(|| _ = loader.levels().unwrap())).fold(f64::MAX, f64::min)
        };
        let keep = r#"keep = ["sword", "shield", "boots"],"#;
        let (alone, whole, longer) =
            (time("files", 30, ""), time("campaign", 30, keep), time("campaign", 90, keep));
        println!(
            "seed {seed}: one by one {alone:.3} s, the campaign {:.2}×, and 90 levels {:.1}× of 30",
            whole / alone,
            longer / whole
        );
    }
}
