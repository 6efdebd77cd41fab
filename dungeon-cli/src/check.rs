//! `dungeon check`.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use dungeon_load::__private::{
    self as pipeline, Count, DraftedLevel, LevelReport, Purpose, Report, Verdict, mistakes_of,
};
use dungeon_read::diagnostic::phrases::{count, distinct_names};
use dungeon_read::files::store::Disk;
use dungeon_read::settings::setup::Setup;
use dungeon_read::{Diagnostic, Files};

use crate::changes::{Earlier, Standings};
use crate::plan::{self, Plan, RulesChoice, Stop};
use crate::summary::{self, DifficultyTable};
use crate::watch::Watched;
use crate::{github, json, terminal};

/// How the results are printed.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Text,
    Json,
    GitHub,
}

/// Gives whether all passed.
pub fn run(
    paths: &[String],
    rules: &RulesChoice,
    style: Style,
    watch: bool,
    since: Option<Earlier>,
) -> Result<bool, Stop> {
    if !watch {
        let reports = check(paths, rules, &Disk)?;
        let passed = reports.iter().all(|report| {
            report.mistakes.is_empty() && report.levels.iter().flatten().all(LevelReport::passed)
        });
        terminal::unless_closed(
            print(reports, style)
                .and_then(|now| since.map_or(Ok(()), |before| tell_changes(&now, &before, style))),
        )?;
        return Ok(passed);
    }
    let mut is_first = true;
    let mut before = since;
    loop {
        let files = Watched::default();
        match check(paths, rules, &files) {
            // An editor may take a file away for a moment while it saves.
            Err(Stop::WrongCall(message)) if !is_first => terminal::complain(&message),
            reports => {
                let now = print(reports?, style)?;
                if !now.is_empty() {
                    before.iter().try_for_each(|before| tell_changes(&now, before, style))?;
                    before = Some(Earlier { standings: now, is_checked_whole: true });
                }
            }
        }
        terminal::say("watching for a save; Ctrl-C ends\n");
        files.wait_for_a_change();
        is_first = false;
    }
}

/// Changes stand with the verdicts, unless a program reads those.
fn tell_changes(now: &Standings, before: &Earlier, style: Style) -> io::Result<()> {
    for line in now.since(before).iter().map(|line| github::plain(&terminal::one_line(line))) {
        if style == Style::Text { writeln!(io::stdout(), "{line}")? } else { terminal::say(&line) }
    }
    Ok(())
}

/// The settings of each load that a call asks for. It prints the notes on how they were chosen.
pub fn setups(
    paths: &[String],
    rules: &RulesChoice,
    files: &dyn Files,
) -> Result<Vec<Setup>, Stop> {
    let Plan { requests, mut notes } = plan::plan(paths, rules, files)?;
    let mut setups = Vec::new();
    for request in requests {
        let setup = plan::resolve(&request, files);
        notes.extend(plan::dropped_checks(&request, &setup, files));
        notes.extend(plan::idle_constants(&request, &setup, files));
        setups.push(setup);
    }
    notes.iter().for_each(|note| terminal::say(note));
    Ok(setups)
}

fn check(paths: &[String], rules: &RulesChoice, files: &dyn Files) -> Result<Vec<Report>, Stop> {
    let judge = &mut |levels: &[DraftedLevel<'_>]| solve(levels, Purpose::Health);
    let run = |setup| pipeline::run(setup, Count::All, &mut plan::access(files), judge);
    Ok(setups(paths, rules, files)?.into_iter().map(run).collect())
}

/// Solves some levels, on every core.
pub fn solve(jobs: &[DraftedLevel<'_>], purpose: Purpose) -> Vec<Vec<Verdict>> {
    let mut verdicts: Vec<Vec<Verdict>> = vec![Vec::new(); jobs.len()];
    let next = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(jobs.len()) {
            let sender = sender.clone();
            let next = &next;
            scope.spawn(move || {
                loop {
                    let job = next.fetch_add(1, Ordering::Relaxed);
                    let Some(level) = jobs.get(job) else { break };
                    _ = sender.send((job, level.solve(purpose, true)));
                }
            });
        }
        drop(sender);
        terminal::with_progress(&receiver, jobs.len(), |(job, verdict)| verdicts[job] = verdict);
    });
    verdicts
}

/// Prints the results, and gives how each level stands.
fn print(reports: Vec<Report>, style: Style) -> io::Result<Standings> {
    let json = style == Style::Json;
    let plain = |line: String| if style == Style::GitHub { github::plain(&line) } else { line };
    let mut standings = Standings::default();
    let mut out = BufWriter::new(io::stdout().lock());
    // Level files that share their rules would each repeat a mistake in them.
    let mut said = HashSet::new();
    let mut all = 0;
    let mut passed = 0;
    let levels =
        reports.iter().flat_map(|report| &report.levels).flat_map(|on_each| on_each.first());
    let names = distinct_names(
        &levels.map(|level| (&*level.name, level.path.as_deref())).collect::<Vec<_>>(),
    );
    let table = DifficultyTable::new(&reports, &names);
    let mut names = names.iter();
    let mut heading = String::new();
    let mut needs_key = false;
    let mut annotated = Vec::new();
    let mut explain = |out: &mut dyn Write, diagnostics: &[Diagnostic]| {
        if style == Style::GitHub {
            annotated.extend_from_slice(diagnostics);
        } else if !diagnostics.is_empty() {
            out.flush()?;
            terminal::diagnose(diagnostics);
        }
        io::Result::Ok(())
    };
    for report in &reports {
        let mut general = report.general();
        general.retain(|diagnostic| said.insert(diagnostic.to_string()));
        if json && !general.is_empty() {
            writeln!(out, "{}", json::settings(&general))?;
        } else {
            explain(&mut out, &general)?;
        }
        for (on_each, name) in report.levels.iter().zip(&mut names) {
            all += 1;
            on_each.iter().for_each(|level| standings.add(level, name));
            passed += usize::from(on_each.iter().all(LevelReport::passed));
            if json {
                for level in on_each {
                    writeln!(
                        out,
                        "{}",
                        json::level(level, level.passed(), &level.mistakes.clone().into_report())
                    )?;
                }
                continue;
            } else if on_each[0].difficulty.is_none() {
                writeln!(out, "{}", plain(summary::line(&on_each[0], name)))?;
            } else {
                if std::mem::replace(&mut heading, table.heading(on_each)) != heading {
                    writeln!(out, "{heading}")?;
                }
                writeln!(out, "{}", plain(table.row(on_each, name)))?;
                needs_key |= !on_each.iter().all(LevelReport::passed);
            }
            for line in on_each.iter().flat_map(summary::details) {
                writeln!(out, "{}", plain(line))?;
            }
            explain(&mut out, &mistakes_of(on_each).into_report())?;
        }
    }
    github::annotations(&annotated).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    out.flush()?;
    if needs_key {
        terminal::say(DifficultyTable::KEY);
    }
    if !json && all > 1 {
        terminal::say(&format!("{passed} of {} passed", count(all, "level")));
    }
    Ok(standings)
}
