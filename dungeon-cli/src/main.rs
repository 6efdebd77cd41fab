//! The `dungeon` command.

mod check;
mod init;
mod json;
mod plan;
mod show;
mod summary;
mod terminal;
mod watch;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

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
    /// Prints a line for each level, with the least health that wins it
    Check {
        /// A .dungeon file or a level file [default: the .dungeon files in this folder]
        #[arg(value_name = "PATH")]
        paths: Vec<String>,
        #[command(flatten)]
        settings: RulesFlags,
        /// Prints a JSON object for each level, one to a line
        #[arg(long)]
        json: bool,
        /// Checks again on each save, until Ctrl-C
        #[arg(long)]
        watch: bool,
    },
    /// Prints a level with its route
    Show {
        /// A .dungeon file or a level file
        path: String,
        #[command(flatten)]
        settings: RulesFlags,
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
    },
}

#[derive(Args)]
struct RulesFlags {
    /// The rules for level files [default: the one .dungeon file in their folder, or the nearest above]
    #[arg(long, value_name = "FILE")]
    rules: Option<String>,
    /// Options that replace those of the rules, such as 'max_hp = 20'
    #[arg(long, value_name = "OPTIONS")]
    with: Vec<String>,
    /// The one difficulty to take, where the rules have several
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
}

impl From<RulesFlags> for RulesChoice {
    fn from(RulesFlags { rules, with, difficulty }: RulesFlags) -> Self {
        let options: Vec<&str> =
            with.iter().map(|text| text.trim().trim_end_matches(',')).collect();
        Self { file: rules, with: options.join(",\n"), difficulty }
    }
}

fn main() -> ExitCode {
    let passed = match Call::parse().command {
        Command::Check { paths, settings, json, watch } => {
            check::run(&paths, &settings.into(), json, watch)
        }
        Command::Show { path, settings, level, svg } => {
            show::run(path, &settings.into(), level, svg)
        }
        Command::Init { files } => init::run(files),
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
