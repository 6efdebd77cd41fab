//! `cargo build` of an empty crate and its dependencies, from an empty target folder.

use crate::project::{Project, manifest};
use crate::{medians, seconds};

pub fn report() {
    let on_syn =
        "proc-macro2 = \"1\"\nquote = \"1\"\nsyn = { version = \"3\", features = [\"full\"] }";
    let baseline = Project::empty("cold_syn")
        .with("macros/Cargo.toml", manifest("macros", on_syn) + "[lib]\nproc-macro = true")
        .with("macros/src/lib.rs", "")
        .with("Cargo.toml", manifest("cold_syn", "macros = { path = \"macros\" }") + "[workspace]");
    let only_grid = r#"dungeon = { PATH, default-features = false, features = ["grid"] }"#;
    let projects = [
        ("empty macro crate on syn with full", baseline),
        (
            "only the feature grid",
            Project::empty("cold_grid")
                .with("Cargo.toml", manifest("cold_grid", only_grid) + "[workspace]"),
        ),
        ("default features", Project::new("cold_default", "")),
        ("the same, given by path", Project::new("cold_path", "")),
        ("with ldtk", Project::new("cold_ldtk", "\"ldtk\"")),
        ("with tiled", Project::new("cold_tiled", "\"tiled\"")),
    ];
    let times = medians(5, projects.len(), |i| {
        let project = &projects[i].1;
        let target = projects[i].1.folder.join("target");
        project.write("src/lib.rs", "");
        _ = std::fs::remove_dir_all(&target);
        // Only a dependency that is given by path is built incrementally, and with its lints.
        let is_by_path = projects[i].0.contains("path");
        let mut build = project.command("build --quiet");
        build
            .env_remove("CARGO_PROFILE_DEV_DEBUG")
            .env("CARGO_TARGET_DIR", target)
            .env("CARGO_INCREMENTAL", if is_by_path { "1" } else { "0" })
            .env("RUSTFLAGS", if is_by_path { "" } else { "--cap-lints=allow" });
        seconds(|| assert!(build.status().unwrap().success()))
    });
    for ((name, _), time) in projects.iter().zip(&times) {
        println!("{name:<36}{time:>6.2} s {:>6.2}×", time / times[0]);
    }
}
