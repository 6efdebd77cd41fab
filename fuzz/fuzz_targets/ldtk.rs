//! LDtk projects.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    dungeon_fuzz::read("a.ldtk", bytes, &dungeon_fuzz::editor_options(bytes));
});
