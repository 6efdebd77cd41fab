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
use dungeon_read::legend::draft::Draft;
use dungeon_read::settings::Settings;
use dungeon_read::settings::constants::Constants;
use dungeon_solve::diagnose::edits::judge::Standards;
use dungeon_solve::game::campaign::StagedPuzzle;
use dungeon_solve::layout::diagnosis::{diagnose, unexpected_hp};
use dungeon_solve::layout::level_buf;
use dungeon_solve::search::answer::{Aim, Answer};
use dungeon_solve::search::campaign::living::Lives;
use dungeon_solve::search::campaign::saves::{LostSave, Saves};

use super::worse::WorseReading;
use super::{Purpose, Verdict, tuning};

/// The needs of one level may take the work limit divided by this, in a build and in the command.
const BUILD_SHARE: u64 = 50;
const COMMAND_SHARE: u64 = 5;
const CLAIM: &str = "the check `retry_hp` is proven";

/// One level that can be won, and what the settings ask of it.
pub(super) struct Retries<'a> {
    pub draft: &'a Draft,
    pub settings: &'a Settings,
    pub constants: &'a Constants,
    /// Whether its mistakes will be shown.
    pub explains: bool,
    pub purpose: Purpose,
}

impl Retries<'_> {
    /// Writes the needs into the checkpoints of a campaign, and checks `retry_hp`.
    pub fn check(
        &self,
        puzzle: &mut Puzzle,
        answer: &Answer,
        worse: Option<&WorseReading<'_>>,
        verdict: &mut Verdict,
    ) {
        let start_hp = self.settings.start_hp.get().copied().unwrap_or(puzzle.options.max_hp);
        let lives = Lives { start_hp, retry_hp: self.settings.retry_hp.get().copied() };
        let share = match self.purpose {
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
            let mistake = self
                .first_mistake(plain, lives, &mut pairs, worse)
                .or_else(|| Some(self.draft.in_parts(unread?.error_near(CLAIM, (0, 0)))));
            verdict.proof.record("retry_hp", mistake.is_none());
            mistake.into_iter().for_each(|mistake| verdict.mistakes.push(mistake));
        }
        let steps = if unread.is_some() { 0 } else { puzzle.options.work_limit / share };
        let readings: Vec<_> = pairs.iter_mut().map(|saves| saves.figures(steps)).collect();
        for (stage, needs) in readings[0].iter().enumerate() {
            let agreed = |end: usize| {
                let is_agreed = readings.iter().all(|other| other[stage][end] == needs[end]);
                if is_agreed { needs[end] } else { Need::Unknown }
            };
            write_needs(&mut puzzle.table, stage, [agreed(0), agreed(1)]);
        }
    }

    /// `pairs` begins with the players and the needs of the plain reading.
    fn first_mistake(
        &self,
        campaign: &StagedPuzzle<'_>,
        lives: Lives,
        pairs: &mut [Saves<'_>],
        worse: Option<&WorseReading<'_>>,
    ) -> Option<Diagnostic> {
        let count = campaign.stages.len();
        let steps = campaign.whole.options.work_limit.saturating_mul(count as u64);
        let mut findings = pairs.iter_mut().map(|saves| saves.first_lost(count - 1, steps));
        let (pair, finding) =
            findings.by_ref().enumerate().find_map(|(pair, it)| Some((pair, it.transpose()?)))?;
        Some(match (finding, worse.filter(|_| pair > 0)) {
            (Ok(lost), None) => self.lost_save(campaign, lives, &lost),
            (Ok(lost), Some(worse)) => {
                let near = (campaign.top(lost.stage), 0);
                let error = worse.error_near(CLAIM, near);
                self.draft
                    .in_parts(error.note(format!("otherwise {}", words(campaign, lives, &lost))))
            }
            (Err(stage), _) => {
                let message = format!(
                    "the work limit was reached before it was known whether a retry is enough for \
                     every player who enters {}: raise `work_limit`, or keep fewer kinds of item",
                    quoted(campaign.name(stage))
                );
                self.draft.mistake(message).blame(self.settings.work_limit.site())
            }
        })
    }

    /// The error for a lost save. It shows the walk in the last level that gives or takes what is lacking.
    fn lost_save(&self, campaign: &StagedPuzzle<'_>, lives: Lives, lost: &LostSave) -> Diagnostic {
        let message = words(campaign, lives, lost);
        if !self.explains {
            return self.draft.mistake(message);
        }
        let cols = campaign.whole.cols;
        let start = campaign.stages[lost.stage].start;
        let walk = [&lost.walk[..], &[(start / cols, start % cols)]].concat();
        let is_to_blame = |at: &&Pos| {
            let stage = &campaign.stages[campaign.stage_at(**at)];
            lost.lacking.iter().any(|&item| stage.given[item] > 0 || stage.taken[item] > 0)
        };
        let at = *lost.walk.iter().rfind(is_to_blame).unwrap_or(&walk[walk.len() - 1]);
        let mut error = self.draft.mistake_along(at, &walk, &[], &message);
        error.0.route = Some(walk);
        if !lost.retried.is_empty() {
            let names: Vec<String> =
                lost.retried.iter().map(|&stage| campaign.name(stage).to_owned()).collect();
            error =
                error.note(format!("this player gets there by a retry in {}", list(&names, "and")));
        }
        let is_mended = |blueprint: &Blueprint, lives| {
            let Ok(puzzle) = Puzzle::new(blueprint, self.settings.rules()) else { return false };
            StagedPuzzle::of(&puzzle).is_some_and(|campaign| {
                let mut saves = Saves::new(&campaign, &campaign, lives, None);
                matches!(saves.first_lost(lost.stage, puzzle.options.work_limit / 8), Ok(None))
            })
        };
        error.0.edits = self.edits(campaign, lives, lost).unwrap_or_default();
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
        for (index, remedy) in remedies.iter().enumerate() {
            error = error.help(match index {
                0 => format!("{remedy}, and this error is gone"),
                _ => format!("or {remedy}"),
            });
        }
        let names: Vec<&str> = lost.lacking.iter().map(|&item| campaign.item_name(item)).collect();
        if !names.is_empty() {
            error = error.help(format!(
                "`collect = {names:?}` lets no player leave any of that behind in a level"
            ));
        }
        error.blame(self.settings.retry_hp.site())
    }

    /// The edits after which the player of a lost save can finish its level with the health of a retry.
    fn edits(
        &self,
        campaign: &StagedPuzzle<'_>,
        lives: Lives,
        lost: &LostSave,
    ) -> Option<Vec<Edit>> {
        let retry_hp = lives.retry_hp?;
        let top = campaign.top(lost.stage);
        let mut level = self.draft.blueprint.stages().swap_remove(lost.stage);
        for (item, &count) in lost.kept.iter().enumerate().filter(|_| lost.stage > 0) {
            level.mechanics.carry(campaign.item_name(item), count);
        }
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
            if let (Some(family), &Change::Effect { by, .. }) = (family, &edit.changes[0])
                && edit
                    .changes
                    .iter()
                    .all(|it| matches!(*it, Change::Effect { by: own, .. } if own == by))
            {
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
fn words(campaign: &StagedPuzzle<'_>, lives: Lives, lost: &LostSave) -> String {
    let level = quoted(campaign.name(lost.stage));
    let lack = |&item: &usize| match (lost.kept[item], quoted(campaign.item_name(item))) {
        (0, name) => format!("without the {name}"),
        (1, name) => format!("with only one {name}"),
        (count, name) => format!("with only {count} of {name}"),
    };
    let lacks: Vec<String> = lost.lacking.iter().map(lack).collect();
    let player = match lacks[..] {
        [] => format!("a player who enters {level}"),
        _ => format!("a player can enter {level} {}, and then", lacks.join(" and ")),
    };
    match (lost.need, lives.retry_hp) {
        (Need::Health(need), Some(retry_hp)) => {
            format!("{player} needs {need} health, but a retry gives {retry_hp}")
        }
        _ => format!(
            "{player} cannot finish it with any health that `max_hp` allows, so no retry helps"
        ),
    }
}
