//! Tiled maps, as XML or JSON.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    dungeon_fuzz::read("a.tmx", bytes, &dungeon_fuzz::editor_options(bytes));
});
