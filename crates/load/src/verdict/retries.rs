//! What each level of a campaign needs, and the check that a retry gives enough for it.
//!
//! Where rooms are in doubt, the players of each reading are held against the needs of each. More
//! walks let more players get to a level, and fewer walks make it need more.

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::edit::{Change, Edit, changes, rooms_mut, rooms_of};
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_blueprint::table_writer::write_needs;
use dungeon_level::{Need, Pos};
use dungeon_read::diagnostic::Diagnostic;
use dungeon_read::diagnostic::in_parts::in_parts;
use dungeon_read::diagnostic::phrases::{list, quoted};
use dungeon_solve::diagnose::blame::{collect_help, entered_with, lack};
use dungeon_solve::diagnose::edits::judge::Standards;
use dungeon_solve::game::campaign::StagedPuzzle;
use dungeon_solve::layout::diagnosis::{diagnose, unexpected_hp};
use dungeon_solve::layout::level_buf;
use dungeon_solve::search::answer::{Aim, Answer};
use dungeon_solve::search::campaign::living::Lives;
use dungeon_solve::search::campaign::saves::{LostSave, Saves};

use super::trial::{Hearing, Trial};
use super::{Purpose, tuning};

/// The needs of one level may take the work limit divided by this, in a build and in the command.
const BUILD_SHARE: u64 = 50;
const COMMAND_SHARE: u64 = 5;
const CLAIM: &str = "the check `retry_hp` is proven";

impl Hearing<'_> {
    /// Writes the needs into the checkpoints of a campaign, and checks `retry_hp`.
    pub(super) fn check_retries(&mut self, answer: &Answer) {
        let Self { trial, ref puzzle, .. } = *self;
        let worse = self.readings.last();
        let lives = trial.lives(puzzle);
        let share = match trial.purpose {
            Purpose::Proof | Purpose::Number if lives.retry_hp.is_none() => return,
            Purpose::Health | Purpose::Playthrough => COMMAND_SHARE,
            _ => BUILD_SHARE,
        };
        let Some(plain) = &StagedPuzzle::of(puzzle) else { return };
        let won = Some(answer.level(puzzle));
        let shut = worse.and_then(|worse| StagedPuzzle::of(worse.puzzle.as_ref()?));
        let mut pairs = vec![Saves::new(plain, plain, lives, won)];
        if let Some(shut) = &shut {
            pairs.push(Saves::new(plain, shut, lives, won));
            pairs.push(Saves::new(shut, plain, lives, None));
            pairs.push(Saves::new(shut, shut, lives, None));
        }
        // Nothing is proven of a reading that is no well formed level.
        let unread = worse.filter(|_| shut.is_none());
        if lives.retry_hp.is_some() {
            let unproven = || Some(trial.draft.in_parts(unread?.error_near(CLAIM, (0, 0))));
            let mistake = self.first_mistake(plain, &mut pairs).or_else(unproven);
            self.verdict.proof.record("retry_hp", mistake.is_none());
            mistake.into_iter().for_each(|mistake| self.verdict.mistakes.push(mistake));
        }
        let steps = if unread.is_some() { 0 } else { puzzle.options.work_limit / share };
        let readings: Vec<_> = pairs.iter_mut().map(|saves| saves.figures(steps)).collect();
        for (stage, needs) in readings[0].iter().enumerate() {
            let agreed = |end: usize| {
                let is_agreed = readings.iter().all(|other| other[stage][end] == needs[end]);
                if is_agreed { needs[end] } else { Need::Unknown }
            };
            write_needs(&mut self.puzzle.table, stage, [agreed(0), agreed(1)]);
        }
    }

    /// `pairs` begins with the players and the needs of the plain reading.
    fn first_mistake(
        &self,
        plain: &StagedPuzzle<'_>,
        pairs: &mut [Saves<'_>],
    ) -> Option<Diagnostic> {
        let trial @ Trial { draft, settings, .. } = self.trial;
        let count = plain.stages.len();
        let steps = plain.whole.options.work_limit.saturating_mul(count as u64);
        let findings = pairs.iter_mut().map(|saves| saves.first_lost(count - 1, steps).transpose());
        let (pair, finding) = findings.enumerate().find_map(|(pair, it)| Some((pair, it?)))?;
        Some(match (finding, self.readings.last().filter(|_| pair > 0)) {
            (Ok(lost), None) => trial.lost_save(plain, &lost),
            (Ok(lost), Some(worse)) => {
                let error = worse.error_near(CLAIM, (plain.top(lost.stage), 0));
                draft.in_parts(error.note(format!("otherwise {}", words(plain, &lost))))
            }
            (Err(stage), _) => {
                let message = format!(
                    "the work limit was reached before it was known whether a retry is enough for \
                     every player who enters {}: raise `work_limit`, or keep fewer kinds of item",
                    quoted(plain.name(stage))
                );
                draft.mistake(message).blame(settings.work_limit.site())
            }
        })
    }
}

impl Trial<'_> {
    fn lives(&self, puzzle: &Puzzle) -> Lives {
        let start_hp = self.settings.start_hp.get().copied().unwrap_or(puzzle.options.max_hp);
        Lives { start_hp, retry_hp: self.settings.retry_hp.get().copied() }
    }

    /// The error for a lost save. It shows the walk in the last level that gives or takes what is lacking.
    fn lost_save(&self, campaign: &StagedPuzzle<'_>, lost: &LostSave) -> Diagnostic {
        let message = words(campaign, lost);
        if !self.explains {
            return self.draft.mistake(message);
        }
        let lives = self.lives(campaign.whole);
        let walk = [&lost.walk[..], &[campaign.start(lost.stage)]].concat();
        let is_to_blame = |at: &&Pos| {
            let stage = &campaign.stages[campaign.stage_at(**at)];
            lost.lacking.iter().any(|&item| stage.given[item] > 0 || stage.taken[item] > 0)
        };
        let at = *lost.walk.iter().rfind(is_to_blame).unwrap_or(&walk[walk.len() - 1]);
        let mut error = self.draft.mistake_along(at, &walk, &[], &message);
        error.0.route = Some(walk);
        if !lost.retried.is_empty() {
            let names = lost.retried.iter().map(|&stage| campaign.name(stage).to_owned());
            let names = list(&Vec::from_iter(names), "and");
            error = error.note(format!("this player gets there by a retry in {names}"));
        }
        let is_mended = |blueprint: &Blueprint, lives| {
            let Ok(puzzle) = Puzzle::new(blueprint, self.settings.rules()) else { return false };
            StagedPuzzle::of(&puzzle).is_some_and(|campaign| {
                let mut saves = Saves::new(&campaign, &campaign, lives, None);
                matches!(saves.first_lost(lost.stage, puzzle.options.work_limit / 8), Ok(None))
            })
        };
        error.0.edits = self.edits(campaign, lost).unwrap_or_default();
        error.0.edits.retain(|edit| {
            let mut blueprint = self.draft.blueprint.clone();
            edit.changes.iter().for_each(|change| blueprint.make(change));
            is_mended(&blueprint, lives)
        });
        let mut remedies: Vec<String> = error.edits().iter().map(Edit::to_string).collect();
        if let Need::Health(need) = lost.need
            && is_mended(&self.draft.blueprint, Lives { retry_hp: Some(need), ..lives })
        {
            remedies.push(format!("raise `retry_hp` to {need}"));
        }
        if let [first, others @ ..] = &remedies[..] {
            error = error.help(format!("{first}, and this error is gone"));
            error = others.iter().fold(error, |error, other| error.help(format!("or {other}")));
        }
        if !lost.lacking.is_empty() {
            error = error.help(collect_help(campaign, &lost.lacking));
        }
        error.blame(self.settings.retry_hp.site())
    }

    /// The edits after which the player of a lost save can finish its level with the health of a retry.
    fn edits(&self, campaign: &StagedPuzzle<'_>, lost: &LostSave) -> Option<Vec<Edit>> {
        let retry_hp = lost.retry_hp;
        let top = campaign.top(lost.stage);
        let level = entered_with(&self.draft.blueprint, campaign, lost.stage, &lost.kept);
        // A level that no health finishes has no route to ease, but a cap that is too low has its edits.
        let rules = self.settings.rules();
        let rules = if lost.need == Need::Never { rules.max_hp(retry_hp) } else { rules };
        let answer = level_buf::answer(&Puzzle::new(&level, rules).ok()?, Aim::LeastHealth);
        let error =
            answer.as_ref().map_or_else(|&error| error, |it| unexpected_hp(it.min_hp, retry_hp));
        let families = tuning::families(self.draft, self.settings, self.constants);
        let is_here = |at: &&Pos| campaign.stage_at(**at) == lost.stage;
        let here =
            |rooms: &[Pos]| rooms.iter().filter(is_here).map(|at| (at.0 - top, at.1)).collect();
        let tied: Vec<Vec<Pos>> = families.iter().map(|family| here(&family.rooms)).collect();
        let slices: Vec<&[Pos]> = tied.iter().map(Vec::as_slice).collect();
        let standards = Standards { hp: (1, retry_hp), margin: None, deny: &[], tied: &slices };
        let mut edits =
            diagnose(&level, rules, error, answer.as_ref().ok(), standards).edits().to_vec();
        edits.retain(|edit| !matches!(edit.changes[0], Change::MaxHp { .. }));
        for edit in &mut edits {
            let family = tied.iter().position(|rooms| *rooms == rooms_of(edit));
            edit.changes.iter_mut().flat_map(rooms_mut).for_each(|room| room.0 += top);
            edit.message = format!("in {} {edit}", quoted(campaign.name(lost.stage)));
            // An arm of the legend changes its rooms in all levels alike.
            if let Some((family, by)) = family.zip(tuning::even_change(edit)) {
                edit.changes =
                    families[family].rooms.iter().map(|&at| changes::eased(at, by)).collect();
                let message = tuning::message(edit, &families)?;
                edit.message = in_parts(&message, &self.draft.blueprint.mechanics.parts);
            }
        }
        Some(edits)
    }
}

/// "a player can enter `lair` without the `sword`, and then needs 23 health, but a retry gives 20"
fn words(campaign: &StagedPuzzle<'_>, lost: &LostSave) -> String {
    let level = quoted(campaign.name(lost.stage));
    let lack = lack(campaign, &lost.kept, &lost.lacking);
    let player = match lost.lacking[..] {
        [] => format!("a player who enters {level}"),
        _ => format!("a player can enter {level} {lack}, and then"),
    };
    let Need::Health(need) = lost.need else {
        return format!(
            "{player} cannot finish it with any health that `max_hp` allows, so no retry helps"
        );
    };
    format!("{player} needs {need} health, but a retry gives {}", lost.retry_hp)
}
