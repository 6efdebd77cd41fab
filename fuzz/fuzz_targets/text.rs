//! Maps, tables and arrays. The first byte picks the reader and its options.

#![no_main]

const CALLS: [(&str, &str); 8] = [
    ("a.txt", ""),
    ("a.txt", "format = map, legend = { empty => wall, _ => -1 }"),
    ("a.csv", ""),
    ("a.csv", "legend = { x => loot(1), empty => 0, _ => value }"),
    ("a.csv", "skip_rows = 1, skip_cols = 2"),
    ("a.csv", "format = tiled_csv, legend = { 0..=9 => tag(value), _ => wall }"),
    ("a.json", "legend = { empty => 0 }"),
    ("b.csv", "skip_rows = 0, deny = [dead_ends], max_hp = 5"),
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [pick, bytes @ ..] = data {
        let (name, options) = CALLS[usize::from(*pick) % CALLS.len()];
        dungeon_fuzz::read(name, bytes, options);
    }
});
