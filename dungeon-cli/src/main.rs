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
use std::path::Path;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use changes::{Earlier, Standings};
use check::Style;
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
    Check {
        /// A .dungeon file or a level file [default: the .dungeon files in this folder]
        #[arg(value_name = "PATH")]
        paths: Vec<String>,
        #[command(flatten)]
        settings: RulesFlags,
        /// Prints a JSON object for each level, one to a line
        #[arg(long)]
        json: bool,
        /// Prints errors and warnings as annotations for GitHub Actions
        #[arg(long, conflicts_with = "json")]
        github: bool,
        /// Checks again on each save and tells what has changed, until Ctrl-C
        #[arg(long)]
        watch: bool,
        /// Tells what has changed since the check whose --json is in this file
        #[arg(long, value_name = "FILE")]
        since: Option<String>,
    },
    /// Prints one HTML page with every level, its route and its errors
    Report {
        /// A .dungeon file or a level file [default: the .dungeon files in this folder]
        #[arg(value_name = "PATH")]
        paths: Vec<String>,
        #[command(flatten)]
        settings: RulesFlags,
        /// Tells what has changed since the check whose --json is in this file
        #[arg(long, value_name = "FILE")]
        since: Option<String>,
    },
    /// Prints a level with its route, and tells the playthrough
    Show {
        /// A .dungeon file or a level file. Without one, the .dungeon file of this folder
        path: Option<String>,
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
        /// Options that the files need to be read, such as 'split = blank_lines'
        #[arg(long, value_name = "OPTIONS")]
        with: Vec<String>,
    },
}

#[derive(Args)]
struct RulesFlags {
    /// The rules for level files [default: the .dungeon file that names them, or else the nearest]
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
        Self { file: rules, with: joined(&with), difficulty }
    }
}

/// The options of all `--with` flags as one text.
fn joined(with: &[String]) -> String {
    let options: Vec<&str> = with.iter().map(|text| text.trim().trim_end_matches(',')).collect();
    options.join(",\n")
}

fn earlier(
    since: Option<String>,
    paths: &[String],
    settings: &RulesFlags,
) -> Result<Option<Earlier>, Stop> {
    let is_whole = |path: &String| path.ends_with(".dungeon") || Path::new(path).is_dir();
    let is_checked_whole = settings.difficulty.is_none() && paths.iter().all(is_whole);
    let standings =
        since.map(|path| Standings::read(&path)).transpose().map_err(Stop::WrongCall)?;
    Ok(standings.map(|standings| Earlier { standings, is_checked_whole }))
}

fn main() -> ExitCode {
    let passed = match Call::parse().command {
        Command::Check { paths, settings, json, github, watch, since } => {
            let style = if json {
                Style::Json
            } else if github {
                Style::GitHub
            } else {
                Style::Text
            };
            earlier(since, &paths, &settings)
                .and_then(|since| check::run(&paths, &settings.into(), style, watch, since))
        }
        Command::Report { paths, settings, since } => earlier(since, &paths, &settings)
            .and_then(|since| report::run(&paths, &settings.into(), since.as_ref())),
        Command::Show { path, settings, level, svg } => {
            show::run(path, &settings.into(), level, svg)
        }
        Command::Init { files, with } => init::run(files, &joined(&with)),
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
