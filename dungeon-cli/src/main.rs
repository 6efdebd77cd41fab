//! The `dungeon` command.

mod changes;
mod check;
mod github;
mod init;
mod json;
mod names;
mod plan;
mod playthrough;
mod report;
mod show;
mod story;
mod summary;
mod terminal;
mod watch;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use check::{CheckFlags, Selection};
use plan::{RulesChoice, Stop};

/// Tells whether game levels can be won, and with how little health.
#[derive(Parser)]
#[command(
    name = "dungeon",
    version,
    after_help = "Exit status: 0 all pass, 1 a level or its settings fail, 2 a wrong call."
)]
struct Call {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Prints a line for each level, with its least health, its steps and what was proven
    Check(CheckFlags),
    /// Prints one HTML page with every level, its route and its errors
    Report(Selection),
    /// Prints a level with its route, and tells the playthrough
    Show {
        /// A .dungeon file or a level file. Without one, the .dungeon file of this folder
        path: Option<String>,
        #[command(flatten)]
        rules: RulesChoice,
        /// The level to show, where there are several
        #[arg(long, value_name = "NAME")]
        level: Option<String>,
        /// Prints an SVG picture in place of text
        #[arg(long)]
        svg: bool,
    },
    /// Writes a levels.dungeon here, with an arm to fill in for each mark
    Init {
        /// A level file
        #[arg(value_name = "FILE", required = true)]
        files: Vec<String>,
        /// Options that the files need to be read, such as 'split = blank_lines'
        #[arg(long, value_name = "OPTIONS")]
        with: Vec<String>,
    },
}

fn main() -> ExitCode {
    let passed = match Call::parse().command {
        Command::Check(flags) => check::run(&flags),
        Command::Report(levels) => report::run(&levels),
        Command::Show { path, rules, level, svg } => show::run(path, &rules, level, svg),
        Command::Init { files, with } => init::run(files, &plan::joined(&with)),
    };
    match passed {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(Stop::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::FAILURE,
        Err(Stop::Output(error)) => {
            terminal::complain(&format!("the output cannot be written: {error}"));
            ExitCode::FAILURE
        }
        Err(Stop::WrongCall(message)) => {
            terminal::complain(&message);
            ExitCode::from(2)
        }
    }
}
