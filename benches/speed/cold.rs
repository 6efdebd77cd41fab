//! `cargo build` of an empty crate and its dependencies, from an empty target folder.

use std::process::Command;

use crate::project::{Project, manifest};
use crate::{medians, seconds};

/// One way to build one project.
struct Build<'a> {
    name: &'a str,
    project: &'a Project,
    flags: &'a str,
    /// The index of the build that it is set against.
    baseline: usize,
}

pub fn report() {
    let alone = |name: &str, dependencies: &str| {
        Project::empty(name).with("Cargo.toml", manifest(name, dependencies) + "[workspace]")
    };
    let script = alone("cold_script", "[build-dependencies]\ncsv = \"1\"\npathfinding = \"4\"")
        .with("build.rs", "fn main() {}")
        .with("src/lib.rs", "");
    // The timed builds are offline, and `csv` is in no lock file of this workspace.
    let fetched = Command::new(env!("CARGO")).arg("fetch").current_dir(&script.folder).status();
    assert!(fetched.unwrap().success());
    let on_syn =
        "proc-macro2 = \"1\"\nquote = \"1\"\nsyn = { version = \"3\", features = [\"full\"] }";
    let syn = alone("cold_syn", "macros = { path = \"macros\" }")
        .with("macros/Cargo.toml", manifest("macros", on_syn) + "[lib]\nproc-macro = true")
        .with("macros/src/lib.rs", "");
    let grid =
        alone("cold_grid", r#"dungeon = { PATH, default-features = false, features = ["grid"] }"#);
    let plain = Project::new("cold_default", "");
    let with = |feature: &str| Project::new(&format!("cold_{feature}"), &format!("{feature:?}"));
    let [alloc, ldtk, tiled] = ["alloc", "ldtk", "tiled"].map(with);
    let builds = [
        ("empty build script on pathfinding and csv", &script, "", 0),
        ("default features", &plain, "", 0),
        ("the same with --release", &plain, "--release", 0),
        ("the same, given by path", &plain, "", 0),
        ("with alloc", &alloc, "", 0),
        ("with ldtk", &ldtk, "", 0),
        ("with tiled", &tiled, "", 0),
        ("empty macro crate on syn with full", &syn, "", 7),
        ("only the feature grid", &grid, "", 7),
    ]
    .map(|(name, project, flags, baseline)| Build { name, project, flags, baseline });
    let times = medians(5, builds.len(), |i| {
        let Build { name, project, flags, .. } = builds[i];
        let target = project.folder.join("target");
        project.write("src/lib.rs", "");
        _ = std::fs::remove_dir_all(&target);
        // Only a dependency that is given by path is built incrementally, and with its lints.
        let is_by_path = name.ends_with("by path");
        let mut build = project.command(format!("build --quiet {flags}").trim());
        build
            .env_remove("CARGO_PROFILE_DEV_DEBUG")
            .env("CARGO_TARGET_DIR", target)
            .env("CARGO_INCREMENTAL", if is_by_path { "1" } else { "0" })
            .env("RUSTFLAGS", if is_by_path { "" } else { "--cap-lints=allow" });
        seconds(|| assert!(build.status().unwrap().success()))
    });
    for (build, time) in builds.iter().zip(&times) {
        println!("{:<44}{time:>6.2} s {:>6.2}×", build.name, time / times[build.baseline]);
    }
}
