//! Runs `rustc` on small programs, with the macro crates built as `cargo build` builds them.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::project::{Project, checkout, manifest};
use crate::random::literal;
use crate::{medians, seconds};

const ROUNDS: usize = 11;
/// Macros that do nothing but take in their input, in three ways.
const BASELINES: &str = r#"
use proc_macro::{TokenStream, TokenTree};
#[proc_macro]
pub fn ignore(_: TokenStream) -> TokenStream { "1u32".parse().unwrap() }
fn count(tokens: TokenStream) -> usize {
    tokens.into_iter().map(|token| match token {
        TokenTree::Group(group) => count(group.stream()),
        TokenTree::Literal(literal) => literal.to_string().len(),
        _ => 0,
    }).sum()
}
#[proc_macro]
pub fn walk(input: TokenStream) -> TokenStream { format!("{}u32", count(input)).parse().unwrap() }
#[proc_macro]
pub fn array(input: TokenStream) -> TokenStream {
    format!("{}u32", syn::parse::<syn::ExprArray>(input).unwrap().elems.len()).parse().unwrap()
}"#;

pub struct Compiler {
    /// The programs and their files are here.
    pub folder: Project,
    rustc: PathBuf,
    /// The arguments that give a program `dungeon` with its default features, or with all.
    default: Vec<String>,
    editors: Vec<String>,
}

/// A library with one `static`. A library, so that the times are `rustc`'s and not the linker's.
pub fn program(kind: &str, value: &str) -> String {
    format!("#![allow(unused)]\nuse dungeon::*;\npub static VALUE: {kind} = {value};\n")
}

pub fn plain_array(grid: &[Vec<i32>]) -> String {
    program(&format!("[[i32; {}]; {}]", grid[0].len(), grid.len()), &literal(grid))
}

pub fn level(input: &str) -> String {
    program("Level", &format!("level!({input})"))
}

/// Builds a project, and gives the arguments for its library of this name.
fn library(project: &Project, name: &str) -> Vec<String> {
    let messages = project.pass("build --message-format=json").0;
    let mut artifacts =
        messages.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let artifact = artifacts.find(|artifact| artifact["target"]["name"] == name).unwrap();
    let deps = project.target().join("debug/deps");
    vec![
        format!("--extern={name}={}", artifact["filenames"][0].as_str().unwrap()),
        format!("-Ldependency={}", deps.display()),
    ]
}

impl Compiler {
    pub fn new() -> Self {
        let syn = "syn = { version = \"3\", features = [\"full\"] }";
        let baselines = Project::empty("baselines")
            .with(
                "Cargo.toml",
                manifest("baselines", syn) + "[lib]\nproc-macro = true\n[workspace]",
            )
            .with("src/lib.rs", BASELINES);
        let dungeon = |name, features| {
            library(&Project::new(name, features).with("src/lib.rs", ""), "dungeon")
        };
        let sysroot = Command::new("rustc").args(["--print", "sysroot"]).output().unwrap().stdout;
        Self {
            folder: Project::empty("programs"),
            rustc: PathBuf::from(String::from_utf8(sysroot).unwrap().trim()).join("bin/rustc"),
            default: [dungeon("default", ""), library(&baselines, "baselines")].concat(),
            editors: dungeon("editors", "\"tiled\", \"ldtk\""),
        }
    }

    fn command(&self, source: &str) -> Command {
        self.command_for("lib", source)
    }

    fn command_for(&self, crate_type: &str, source: &str) -> Command {
        self.folder.write("main.rs", source);
        let is_editor = [".tmx", ".tmj", ".ldtk"].iter().any(|end| source.contains(end));
        let mut rustc = Command::new(&self.rustc);
        rustc.args(["--edition=2024", "--crate-type", crate_type, "main.rs"]).args(if is_editor {
            &self.editors
        } else {
            &self.default
        });
        rustc.current_dir(&self.folder.folder).env("CARGO_MANIFEST_DIR", &self.folder.folder);
        rustc
    }

    /// The command, optimised as `cargo install` builds it.
    pub fn dungeon(&self, arguments: &[&str]) -> Command {
        let mut build = self.folder.command("build --release --quiet -p dungeon-cli");
        assert!(build.current_dir(checkout()).status().unwrap().success());
        let mut command = Command::new(self.folder.target().join("release/dungeon"));
        command.args(arguments).current_dir(&self.folder.folder);
        command
    }

    pub fn milliseconds(&self, source: &str) -> f64 {
        let mut command = self.command(source);
        1000.0 * seconds(|| assert!(command.status().unwrap().success()))
    }

    /// The median time of each program, in milliseconds.
    pub fn times(&self, sources: &[&str]) -> Vec<f64> {
        medians(ROUNDS, sources.len(), |i| self.milliseconds(sources[i]))
    }

    /// Prints programs' times as multiples of that of the plain 200×200 array.
    pub fn against_plain_array(&self, cases: &[(&str, String)]) {
        let plain = plain_array(&crate::square(200, 0, 1));
        let times = self.times(
            &[plain.as_str()]
                .into_iter()
                .chain(cases.iter().map(|case| case.1.as_str()))
                .collect::<Vec<_>>(),
        );
        println!("{:<52}{:>6.0} ms", "plain array", times[0]);
        for ((name, _), time) in cases.iter().zip(&times[1..]) {
            println!("{name:<52}{time:>6.0} ms {:>6.2}×", time / times[0]);
        }
    }

    /// One run: its seconds, its peak memory in MB (on Linux, else 0), and its errors.
    pub fn watch(&self, source: &str) -> (f64, u64, String) {
        let mut command = self.command(source);
        let start = Instant::now();
        let mut peak = 0;
        let mut child = command.arg("--error-format=short").stderr(Stdio::piped()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kilobytes = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok()
            });
            peak = peak.max(kilobytes.unwrap_or(0_u64));
            std::thread::sleep(Duration::from_millis(2));
        }
        (
            start.elapsed().as_secs_f64(),
            peak * 1024 / 1_000_000,
            String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap(),
        )
    }

    pub fn executable_bytes(&self, source: &str) -> u64 {
        let source = format!("{source}fn main() {{ std::hint::black_box(&VALUE); }}");
        assert!(
            self.command_for("bin", &source)
                .args(["-O", "-Cstrip=symbols"])
                .status()
                .unwrap()
                .success()
        );
        self.folder
            .folder
            .join("main")
            .with_extension(std::env::consts::EXE_EXTENSION)
            .metadata()
            .unwrap()
            .len()
    }
}
