//! What users see when a level or a call is wrong.

use std::fs;
use std::path::Path;
use std::process::Command;

#[path = "common/project.rs"]
#[allow(dead_code)]
mod project;

/// The compiler whose wording and layout the snapshots hold.
const RECORDED_WITH: &str = "rustc 1.95.";

#[test]
fn errors() {
    let rustc = std::env::var("RUSTC").unwrap_or("rustc".to_owned());
    let version = Command::new(rustc).arg("--version").output().unwrap().stdout;
    if version.starts_with(RECORDED_WITH.as_bytes()) {
        trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
    } else {
        our_messages_alone();
    }
}

/// Compiles all cases as modules of one crate, and looks for the first line of each message.
fn our_messages_alone() {
    let mut source = "#![allow(unused)]\nfn main() {}\n".to_owned();
    let mut expected = Vec::new();
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ui").read_dir().unwrap();
    let paths = cases.map(|entry| entry.unwrap().path());
    for (i, path) in
        paths.filter(|path| path.extension().is_some_and(|end| end == "rs")).enumerate()
    {
        source += &format!("#[path = {path:?}] mod case_{i};\n");
        let snapshot = fs::read_to_string(path.with_extension("stderr")).unwrap();
        let ours = |line: &str| {
            let panic = line.split_once("evaluation panicked: ").map(|parts| parts.1);
            line.strip_prefix("error: ").or(panic).map(str::to_owned)
        };
        expected.extend(snapshot.lines().filter_map(ours));
    }
    let output = project::Project::new("ui", "").with("src/main.rs", source).fail("check");
    assert!(expected.len() > 70);
    expected.iter().for_each(|message| assert!(output.contains(message), "{message}\n\n{output}"));
}
