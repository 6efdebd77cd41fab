//! Makes one report of the verdicts, and of what can be judged only over all the levels.

use dungeon_read::diagnostic::doubt::{About, Doubt};
use dungeon_read::diagnostic::mistakes::{Mistakes, merge};
use dungeon_read::diagnostic::phrases::{distinct_names, quoted};
use dungeon_read::legend::Interpreter;
use dungeon_read::settings::Settings;
use dungeon_read::settings::setup::Setup;
use dungeon_read::settings::values::Denial;

use super::drafted::{Candidate, DraftedLevel};
use super::source::WholeSource;
use crate::verdict::report::{LevelReport, Report, say_doubts_once};
use crate::verdict::{Proof, Verdict};

/// Adds the reports on some levels, each on every difficulty, and compares each with the one before.
pub fn add_levels(
    reports: &mut Vec<Vec<LevelReport>>,
    levels: Vec<DraftedLevel<'_>>,
    verdicts: Vec<Vec<Verdict>>,
) {
    let mut verdicts = verdicts.into_iter();
    for DraftedLevel { name, path, is_wanted, is_read, candidates, .. } in levels {
        let mut verdicts = verdicts.next().unwrap_or_default().into_iter();
        let mut on_each = Vec::new();
        for Candidate { variant, draft, mut mistakes, allowed } in candidates {
            let verdict = verdicts.next().unwrap_or_default();
            mistakes.append(verdict.mistakes);
            let renamed = draft.as_ref().and_then(|draft| draft.renamed_layer.as_ref());
            if let Some((first, help)) = mistakes.shown.first_mut().zip(renamed) {
                *first = first.clone().help(help);
            }
            let mut report = LevelReport {
                name: name.clone(),
                path: path.clone(),
                difficulty: variant.name().map(str::to_owned),
                is_wanted,
                is_read,
                level: verdict.level,
                bounds: verdict.bounds,
                has_start_hp: !variant.settings.start_hp.is_unset(),
                proof: verdict.proof,
                allowed: verdict.allowed,
                diagnosis: verdict.diagnosis,
                mistakes,
            };
            let of_whole = allowed.iter().filter(|doubt| matches!(doubt.about, About::Whole(_)));
            of_whole.for_each(|doubt| report.note_allowed(doubt));
            let is_compared = variant.settings.denies(Denial::EasierThanPrevious);
            if let (true, Some(before), Some(draft)) = (is_compared, reports.last(), draft) {
                let previous = &before[on_each.len()];
                let mistake = is_easier(&report, previous).map(|message| draft.mistake(message));
                if mistake.is_some() || (report.passed() && previous.passed()) {
                    report.proof.record(Denial::EasierThanPrevious.word(), mistake.is_none());
                }
                report.mistakes.push_some(mistake);
            }
            on_each.push(report);
        }
        reports.push(on_each);
    }
}

/// The report on the wanted levels, with what is wrong with several of them at once.
pub fn report(
    mut levels: Vec<Vec<LevelReport>>,
    setup: &Setup,
    source: WholeSource,
    legends: &[Interpreter<'_>],
) -> Report {
    let WholeSource { mut mistakes, warnings, catalog, doubts } = source;
    levels.retain(|on_each| on_each[0].is_wanted);
    let mut on_each = Vec::new();
    for (difficulty, (variant, legend)) in setup.variants.iter().zip(legends).enumerate() {
        let absent = catalog.as_ref().map(|catalog| legend.absent(catalog)).unwrap_or_default();
        let mut reports: Vec<_> = levels.iter_mut().map(|level| &mut level[difficulty]).collect();
        let mut mistakes = Mistakes::default();
        for doubt in setup.doubts.iter().chain(&doubts).chain(&absent) {
            if let (true, About::Whole(error)) =
                (stands(doubt, &mut reports, &variant.settings), &doubt.about)
            {
                mistakes.push(error.clone().help(doubt.way_out()));
            }
        }
        mistakes.keep(legend.unmatched.report(&variant.settings));
        say_doubts_once(reports, &legend.in_doubt.listing());
        on_each.push((variant.name(), mistakes));
    }
    mistakes.append(merge(&on_each, false));
    Report { mistakes, warnings, levels, missing_arms: legends[0].unmatched.arms(usize::MAX) }
}

/// Takes the proof from each level for which `allow` does not settle a doubt about them all, and tells
/// whether there is one.
fn stands(doubt: &Doubt, levels: &mut [&mut LevelReport], settings: &Settings) -> bool {
    let mut stands = false;
    for level in levels {
        if settings.allows(doubt.allowance, &level.name, level.path.as_deref()) {
            level.note_allowed(doubt);
        } else {
            stands = true;
            (level.level, level.bounds, level.proof) = (None, None, Proof::default());
        }
    }
    stands
}

/// The message for a level that is not known to be as hard as the one before it.
fn is_easier(level: &LevelReport, previous: &LevelReport) -> Option<String> {
    let bounds = level.bounds?;
    let other = previous.bounds?;
    let names =
        distinct_names(&[level, previous].map(|report| (&*report.name, report.path.as_deref())));
    let name = quoted(&names[0]);
    let before = quoted(&names[1]);
    match (bounds.exact(), other.exact()) {
        _ if other.at_most.is_some_and(|most| bounds.at_least >= most) => None,
        (Some(hp), Some(other)) => Some(format!(
            "level {name} is easier than {before} before it, with a `min_hp` of {hp} against \
             {other}: make it harder, or reorder the levels"
        )),
        _ if level.passed() && previous.passed() => Some(format!(
            "level {name} may be easier than {before} before it, since the search for a `min_hp` \
             stopped at the `work_limit`: raise that"
        )),
        _ => None,
    }
}

/// Gives each diagnostic its level and its place, and makes errors of warnings that are denied.
pub fn located(mut report: Report, setup: &Setup) -> Report {
    let Report { mistakes, warnings, levels, .. } = &mut report;
    if setup.settings().denies(Denial::Warnings) {
        for mut warning in warnings.drain(..) {
            warning.0.is_warning = false;
            mistakes.push(warning);
        }
    }
    for diagnostic in mistakes.shown.iter_mut().chain(warnings) {
        *diagnostic = setup.locate(diagnostic.clone());
    }
    for LevelReport { name, path, mistakes, .. } in levels.iter_mut().flatten() {
        for mistake in &mut mistakes.shown {
            *mistake = setup.locate(mistake.clone());
            mistake.0.level = Some(name.clone());
            mistake.0.position.path = mistake.0.position.path.take().or(path.clone());
        }
    }
    report
}
