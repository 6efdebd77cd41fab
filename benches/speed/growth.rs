//! What a larger level costs: time, memory, and bytes in the executable.

use crate::build_time::inputs;
use crate::compiler::{Compiler, level, plain_array};
use crate::random::{Random, literal};
use crate::square;

/// 632² is ten times 200².
pub fn time_and_memory(compiler: &Compiler) {
    let programs = |side| {
        let levels =
            inputs(side, 0).map(|(name, input)| (name, level(&format!("{input}, limits = large"))));
        [("plain array", plain_array(&square(side, 0, 1)))].into_iter().chain(levels)
    };
    for ((name, small), (_, large)) in programs(200).zip(programs(632)) {
        let [small, large] = [small, large].map(|source| {
            let mut runs = [(); 3].map(|()| compiler.watch(&source));
            runs.sort_by(|a, b| a.0.total_cmp(&b.0));
            assert_eq!(runs[1].2, "");
            (runs[1].0, runs[1].1)
        });
        println!(
            "{name:<30}{:>5.2} s → {:>5.2} s {:>5.1}× {:>5} MB → {:>4} MB",
            small.0,
            large.0,
            large.0 / small.0,
            small.1,
            large.1
        );
    }
}

pub fn bytes(compiler: &Compiler) {
    let least = compiler.executable_bytes(&level("[0]"));
    let few = literal(&Random(1).grid((200, 200), -100..=100, 0));
    let many = literal(&square(200, 0, 1));
    for (name, source) in [
        ("plain array", plain_array(&square(200, 0, 1))),
        ("201 kinds of room", level(&few)),
        ("2001 kinds of room", level(&many)),
        ("2001 kinds of room, with needs", level(&format!("{many}, keep_needs = true"))),
    ] {
        let added = compiler.executable_bytes(&source) - least;
        println!("{name:<34}{added:>8} bytes {:>6.2} a room", added as f64 / 40_000.0);
    }
}
