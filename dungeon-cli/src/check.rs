//! `dungeon check`.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::{Mutex, mpsc};
use std::{iter, thread};

use clap::Args;
use dungeon_load::__private::{
    self as pipeline, Count, DraftedLevel, LevelReport, Purpose, Report, Verdict, mistakes_of,
};
use dungeon_read::diagnostic::phrases::distinct_names;
use dungeon_read::files::store::Disk;
use dungeon_read::settings::setup::Setup;
use dungeon_read::{Diagnostic, Files};

use crate::changes::{Earlier, LastFigures};
use crate::plan::{self, RulesChoice, Stop};
use crate::summary::{self, DifficultyTable};
use crate::watch::Watched;
use crate::{github, json, terminal};

/// The levels of `check` and `report`, and what they are compared with.
#[derive(Args)]
pub struct Selection {
    /// A .dungeon file or a level file [default: the .dungeon files in this folder]
    #[arg(value_name = "PATH")]
    pub paths: Vec<String>,
    #[command(flatten)]
    rules: RulesChoice,
    /// Tells what has changed since the check whose --json is in this file
    #[arg(long, value_name = "FILE")]
    since: Option<String>,
}

impl Selection {
    /// The settings of each load that the call asks for.
    pub fn setups(&self, files: &dyn Files) -> Result<Vec<Setup>, Stop> {
        let requests = plan::plan(&self.paths, &self.rules, files)?;
        Ok(requests.iter().map(|request| plan::resolve(request, files)).collect())
    }

    pub fn earlier(&self) -> Result<Option<Earlier>, Stop> {
        let Some(path) = &self.since else { return Ok(None) };
        let is_whole = |path: &String| path.ends_with(".dungeon") || Path::new(path).is_dir();
        let is_checked_whole = self.rules.difficulty.is_none() && self.paths.iter().all(is_whole);
        let standings = LastFigures::read(path).map_err(Stop::WrongCall)?;
        Ok(Some(Earlier { standings, is_checked_whole }))
    }
}

#[derive(Args)]
pub struct CheckFlags {
    #[command(flatten)]
    levels: Selection,
    /// Prints a JSON object for each level, one to a line
    #[arg(long)]
    json: bool,
    /// Prints errors and warnings as annotations for GitHub Actions
    #[arg(long, conflicts_with = "json")]
    github: bool,
    /// Checks again on each save and tells what has changed, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

/// Gives whether all passed.
pub fn run(flags: &CheckFlags) -> Result<bool, Stop> {
    let mut before = flags.levels.earlier()?;
    if !flags.watch {
        let reports = check(&flags.levels, &Disk)?;
        terminal::unless_closed(print(&reports, before.as_ref(), flags))?;
        let is_sound = reports.iter().all(|report| report.mistakes.is_empty());
        return Ok(is_sound && levels_of(&reports).flatten().all(LevelReport::passed));
    }
    let mut is_first = true;
    loop {
        let files = Watched::default();
        match check(&flags.levels, &files) {
            // An editor may take a file away for a moment while it saves.
            Err(Stop::WrongCall(message)) if !is_first => terminal::complain(&message),
            reports => {
                let reports = reports?;
                let has_levels = levels_of(&reports).next().is_some();
                print(&reports, before.as_ref().filter(|_| has_levels), flags)?;
                if has_levels {
                    let standings = LastFigures::of(levels_of(&reports).flatten());
                    before = Some(Earlier { standings, is_checked_whole: true });
                }
            }
        }
        terminal::say("watching for a save; Ctrl-C ends\n");
        files.wait_for_a_change();
        is_first = false;
    }
}

/// Each level on all its difficulties.
fn levels_of(reports: &[Report]) -> impl Iterator<Item = &Vec<LevelReport>> {
    reports.iter().flat_map(|report| &report.levels)
}

fn check(levels: &Selection, files: &dyn Files) -> Result<Vec<Report>, Stop> {
    let judge = &mut |levels: &[DraftedLevel<'_>]| solve(levels, Purpose::Health);
    let run = |setup| pipeline::run(setup, Count::All, &mut plan::access(files), judge);
    Ok(levels.setups(files)?.into_iter().map(run).collect())
}

/// Solves some levels, on every core.
pub fn solve(levels: &[DraftedLevel<'_>], purpose: Purpose) -> Vec<Vec<Verdict>> {
    let mut verdicts = vec![Vec::new(); levels.len()];
    let waiting = Mutex::new(levels.iter().zip(&mut verdicts));
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let (sender, solved) = mpsc::channel();
    thread::scope(|scope| {
        for sender in iter::repeat_n(sender, cores.min(levels.len())) {
            let jobs = iter::from_fn(|| waiting.lock().ok()?.next());
            let done = jobs.map(move |(level, verdict)| *verdict = level.solve(purpose, true));
            scope.spawn(move || done.for_each(|()| _ = sender.send(())));
        }
        terminal::count_progress(&solved, levels.len());
    });
    verdicts
}

fn print(reports: &[Report], before: Option<&Earlier>, flags: &CheckFlags) -> io::Result<()> {
    let plain = |line: String| if flags.github { github::plain(&line) } else { line };
    let mut out = BufWriter::new(io::stdout().lock());
    // Level files that share their rules would each repeat a mistake in them.
    let mut said = HashSet::new();
    let names = levels_of(reports).map(|on_each| (&*on_each[0].name, on_each[0].path.as_deref()));
    let names = distinct_names(&names.collect::<Vec<_>>());
    let table = DifficultyTable::new(reports, &names);
    let mut names = names.iter();
    let mut heading = String::new();
    let mut annotated = Vec::new();
    let mut explain = |out: &mut dyn Write, diagnostics: &[Diagnostic]| {
        if flags.github {
            annotated.extend_from_slice(diagnostics);
        } else if !diagnostics.is_empty() {
            out.flush()?;
            terminal::diagnose(diagnostics);
        }
        io::Result::Ok(())
    };
    for report in reports {
        let mut general = report.general();
        general.retain(|diagnostic| said.insert(diagnostic.to_string()));
        if flags.json {
            if !general.is_empty() {
                writeln!(out, "{}", json::line(None, &general))?;
            }
            for level in report.levels.iter().flatten() {
                let errors = level.mistakes.clone().into_report();
                writeln!(out, "{}", json::line(Some(level), &errors))?;
            }
            continue;
        }
        explain(&mut out, &general)?;
        for (on_each, name) in report.levels.iter().zip(&mut names) {
            if on_each[0].difficulty.is_none() {
                writeln!(out, "{}", plain(summary::line(&on_each[0], name)))?;
            } else {
                if std::mem::replace(&mut heading, table.heading(on_each)) != heading {
                    writeln!(out, "{heading}")?;
                }
                writeln!(out, "{}", plain(table.row(on_each, name)))?;
            }
            for line in on_each.iter().flat_map(summary::details) {
                writeln!(out, "{}", plain(line))?;
            }
            explain(&mut out, &mistakes_of(on_each).into_report())?;
        }
    }
    github::annotations(&annotated).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    out.flush()?;
    let listed = || levels_of(reports).filter(|_| !flags.json);
    if listed().flatten().any(|level| level.difficulty.is_some() && !level.passed()) {
        terminal::say(DifficultyTable::KEY);
    }
    if let all @ 2.. = listed().count() {
        let passed = listed().filter(|on_each| on_each.iter().all(LevelReport::passed)).count();
        terminal::say(&format!("{passed} of {all} levels passed"));
    }
    // Changes stand with the verdicts, unless a program reads those.
    let changes = before.map(|before| LastFigures::of(levels_of(reports).flatten()).since(before));
    for line in changes.iter().flatten().map(|line| github::plain(&terminal::one_line(line))) {
        if flags.json || flags.github { terminal::say(&line) } else { writeln!(out, "{line}")? }
    }
    out.flush()
}
