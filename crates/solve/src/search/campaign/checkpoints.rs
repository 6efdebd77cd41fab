//! Records how a campaign's route enters each of its levels.

use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_blueprint::table_writer::write_checkpoint;

use crate::game::campaign::StagedPuzzle;
use crate::search::answer::Answer;

/// Writes the checkpoints of this answer's route into the puzzle, if it is a campaign.
pub fn record(puzzle: &mut Puzzle, answer: &Answer) {
    let Some(campaign) = StagedPuzzle::of(puzzle) else { return };
    let route = answer.outline(puzzle);
    let mut checkpoints = Vec::new();
    let mut hp = answer.min_hp;
    let mut kept = campaign.first_kept();
    let by_stage = route.chunk_by(|a, b| campaign.stage_at(a.at) == campaign.stage_at(b.at));
    for (stage, steps) in by_stage.enumerate() {
        let book = campaign.book(stage, &kept);
        let top = campaign.top(stage);
        let rooms: Vec<usize> =
            steps.iter().map(|step| (step.at.0 - top) * book.cols + step.at.1).collect();
        let lowest = steps.iter().fold(u32::MAX, |lowest, step| lowest.min(step.hp));
        checkpoints.push((hp, lowest, kept));
        hp = steps[steps.len() - 1].hp;
        kept = campaign.held(&book, &book.memory_after(&rooms));
    }
    for (stage, (hp, lowest, kept)) in checkpoints.into_iter().enumerate() {
        write_checkpoint(&mut puzzle.table, stage, hp, lowest, &kept);
    }
}
