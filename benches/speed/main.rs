//! Every figure in `docs/performance.md`. `cargo bench --bench speed -- NAME..` runs some sections.

#[path = "../../tests/common/project.rs"]
#[allow(dead_code)]
mod project;
#[path = "../../tests/common/random.rs"]
mod random;

mod adventures;
mod build_time;
mod campaign;
mod cold;
mod compiler;
mod files;
mod growth;
mod keys;
mod mechanics;
mod ordinary;
mod own_rules;
mod potions;
mod run_time;

use compiler::Compiler;

fn main() {
    if own_rules::serves_as_a_child() {
        return;
    }
    let asked: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let compiler = std::cell::LazyCell::new(Compiler::new);
    let sections: [(&str, &dyn Fn()); 17] = [
        ("classic", &|| build_time::classic(&compiler)),
        ("const", &|| build_time::in_const(&compiler)),
        ("rules", &|| build_time::rules(&compiler)),
        ("files", &|| files::report(&compiler)),
        ("command", &|| files::command(&compiler)),
        ("growth", &|| growth::time_and_memory(&compiler)),
        ("bytes", &|| growth::bytes(&compiler)),
        ("potions", &|| potions::report(&compiler)),
        ("mechanics", &|| mechanics::report(&compiler)),
        ("mending", &|| mechanics::mending(&compiler)),
        ("ordinary", &|| ordinary::report(&compiler)),
        ("keys", &|| keys::report(&compiler)),
        ("campaign", &campaign::report),
        ("adventures", &|| adventures::report(&compiler)),
        ("search", &own_rules::report),
        ("run", &run_time::report),
        ("cold", &cold::report),
    ];
    let names = sections.map(|section| section.0);
    if let Some(unknown) = asked.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no section `{unknown}`: choose from {}", names.join(", "));
        std::process::exit(2);
    }
    for (name, run) in sections
        .into_iter()
        .filter(|section| asked.is_empty() || asked.iter().any(|name| name == section.0))
    {
        println!("\n## {name}\n");
        run();
    }
}

/// Runs the cases in turn for several rounds, so that a slow spell hits all alike. Gives each
/// one's median.
fn medians(rounds: usize, cases: usize, mut measure: impl FnMut(usize) -> f64) -> Vec<f64> {
    let mut samples = vec![Vec::new(); cases];
    for case in (0..rounds).flat_map(|_| 0..cases) {
        samples[case].push(measure(case));
    }
    samples.iter_mut().for_each(|samples| samples.sort_by(f64::total_cmp));
    samples.iter().map(|samples| samples[rounds / 2]).collect()
}

fn seconds<T>(run: impl FnOnce() -> T) -> f64 {
    let start = std::time::Instant::now();
    std::hint::black_box(run());
    start.elapsed().as_secs_f64()
}

/// A random square level of effects in `-1000..=1000` that can be won, with this percentage of walls.
fn square(side: usize, walls: usize, seed: u64) -> Vec<Vec<i32>> {
    let random = &mut random::Random(seed);
    let rules = dungeon::Rules::new().limits(dungeon::Limits::Large);
    let mut grids = std::iter::repeat_with(|| random.grid((side, side), -1000..=1000, walls));
    grids.find(|grid| dungeon::solve_rows(grid, rules).is_ok()).unwrap()
}
