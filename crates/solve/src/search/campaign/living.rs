//! Finds a living player who enters a stage of a campaign with kept items in given ranges.
//!
//! Fewer items are not easier to come by, since a poor player may die on the way, and wasting a key may
//! cost health. So no count stands in for another, and the search goes backwards over ranges of counts.
//!
//! To enter a stage, a player must leave the one before. That stage is searched once for a whole range of
//! players: with the most items of the range, and with any change of the counts that would suit one of
//! them. More items never hurt, so none of them needs less health than that walk. If no player in the
//! range has that health, the range is ruled out. If one has, the stage is searched for just that
//! player, who either gets through or is split from the rest of the range. So every player that is found
//! has a real walk, and every range that is ruled out is empty.

use alloc::vec::Vec;

use dungeon_level::mechanic::stored::MechanicTable;
use dungeon_level::{Level, Pos};

use super::leaving::{Errand, Traversal};
use crate::game::campaign::{Kept, StageOutline, StagedPuzzle};
use crate::game::ending::Legacy;
use crate::game::variants::add_opposite;
use crate::search::space::walk::ScoredWalk;
use crate::search::work::{OutOfWork, Work};

/// The search gives up rather than go back through more stages at once, which could overflow the stack.
const DEEPEST: usize = 200;

/// For each kept item, the least and the most of a count, or of a change to it.
pub(super) type Ranges = Vec<(i64, i64)>;

/// The health that players have.
#[derive(Clone, Copy)]
pub struct Lives {
    /// The health before the first stage.
    pub start_hp: u32,
    /// The health with which a stage begins again after a death.
    pub retry_hp: Option<u32>,
}

/// A player who enters a stage alive.
#[derive(Clone)]
pub(super) struct Entrant {
    pub kept: Kept,
    hp: i64,
    /// The player's index among the entrants of the stage before, and the walk there in the whole's rooms.
    pub before: usize,
    pub walk: Vec<Pos>,
    /// Whether that walk begins with the health of a retry.
    pub has_retried: bool,
}

/// A search for the least health that leaves a stage with `hp`, and changes the counts within `changes`.
struct Demands {
    kept: Kept,
    hp: i64,
    changes: Ranges,
}

/// The searches of a campaign's stages, each of which is made only once.
pub(super) struct Traversals<'a> {
    pub campaign: &'a StagedPuzzle<'a>,
    known: Vec<Vec<(Demands, Option<Traversal>)>>,
}

impl<'a> Traversals<'a> {
    pub fn new(campaign: &'a StagedPuzzle<'a>) -> Self {
        Self { campaign, known: campaign.stages.iter().map(|_| Vec::new()).collect() }
    }

    /// The traversal with the most items of `from` that needs the least health, of those that leave `hp`
    /// and would bring some counts of `from` into `to`. Without `to`, any counts will do.
    pub fn best(
        &mut self,
        stage: usize,
        from: &[(i64, i64)],
        to: Option<&Ranges>,
        hp: i64,
        work: &mut Work,
    ) -> Result<Option<Traversal>, OutOfWork> {
        let StageOutline { given, taken, enough_here, .. } = &self.campaign.stages[stage];
        let mut demands = Demands { kept: Vec::new(), hp, changes: Vec::new() };
        for (item, &(fewest, most)) in from.iter().enumerate() {
            let kept = most.min(enough_here[item].into());
            let (loss, gain) = (-kept.min(taken[item].into()), i64::from(given[item]));
            let wanted = to.map_or((loss, gain), |to| (to[item].0 - most, to[item].1 - fewest));
            demands.kept.push(kept as u32);
            demands.changes.push((wanted.0.max(loss), wanted.1.min(gain)));
        }
        work.spend(500 + 50 * self.known[stage].len())?;
        for (known, traversal) in &self.known[stage] {
            let is_settled = match traversal {
                Some(traversal) => {
                    (known.hp, &known.kept) == (hp, &demands.kept)
                        && contains(&demands.changes, &exactly(&traversal.changes))
                }
                None => known.hp <= hp && known.kept.iter().zip(&demands.kept).all(|(a, b)| a >= b),
            };
            if is_settled && contains(&known.changes, &demands.changes) {
                return Ok(traversal.clone());
            }
        }
        let traversal =
            if is_empty(&demands.changes) { None } else { self.search(stage, &demands, work)? };
        self.known[stage].push((demands, traversal.clone()));
        Ok(traversal)
    }

    fn search(
        &self,
        stage: usize,
        Demands { kept, hp, changes }: &Demands,
        work: &mut Work,
    ) -> Result<Option<Traversal>, OutOfWork> {
        let StagedPuzzle { stages, kinds, .. } = self.campaign;
        let mut book = self.campaign.book(stage, kept);
        work.spend(book.copy_steps())?;
        let mut legacy = Legacy { hp: *hp, items: Vec::new() };
        for (item, &(least, most)) in changes.iter().enumerate() {
            let given = i64::from(stages[stage].given[item]);
            if least > -i64::from(kept[item].min(stages[stage].taken[item])) {
                legacy.items.push((kinds[item], i64::from(kept[item]) + least));
            }
            if most < given {
                legacy.items.push((add_opposite(&mut book, kinds[item], given), given - most));
            }
        }
        Errand { from: book.outset(None), legacy }.traversal(kept, None, work)
    }
}

/// What is known of the players who enter each stage.
pub(super) struct Living<'a> {
    pub traversals: Traversals<'a>,
    /// For each stage, ranges that hold the counts of every player.
    pub bounds: Vec<Ranges>,
    pub entrants: Vec<Vec<Entrant>>,
    /// For each stage, ranges in which nobody enters it with as much as this health.
    ruled_out: Vec<Vec<(Ranges, i64)>>,
    /// For each stage, the health of a retry, or 0 if there is none or nothing in it takes health.
    retries: Vec<i64>,
}

impl<'a> Living<'a> {
    /// The players along the route of `won` are known from the beginning. That saves most searches.
    pub fn new(campaign: &'a StagedPuzzle<'a>, lives: Lives, won: Option<Level<'_>>) -> Self {
        let count = campaign.stages.len();
        let kept = campaign.first_kept();
        let mut bounds = vec![exactly(&kept)];
        let mut retries = Vec::new();
        for (stage, StageOutline { given, taken, .. }) in campaign.stages.iter().enumerate() {
            bounds.push(widened(&bounds[stage], taken, given));
            let retry = lives.retry_hp.filter(|_| campaign.book(stage, &kept).can_hurt());
            retries.push(retry.unwrap_or(0).into());
        }
        let hp = lives.start_hp.into();
        let first = Entrant { kept, hp, before: 0, walk: Vec::new(), has_retried: false };
        let mut entrants = vec![Vec::new(); count];
        entrants[0].push(first.clone());
        if let Some(won) = won.filter(|won| won.min_hp() <= lives.start_hp) {
            let table = MechanicTable(&campaign.whole.table);
            let route: Vec<_> = won.route().outline().collect();
            let walks = route.chunk_by(|a, b| campaign.stage_at(a.at) == campaign.stage_at(b.at));
            for (stage, steps) in (1..count).zip(walks) {
                entrants[stage].push(Entrant {
                    kept: table.kept(stage).map(|kept| kept.1).collect(),
                    hp: steps[steps.len() - 1].hp.into(),
                    walk: steps.iter().map(|step| step.at).collect(),
                    ..first
                });
            }
        }
        let ruled_out = vec![Vec::new(); count];
        Self { traversals: Traversals::new(campaign), bounds, entrants, ruled_out, retries }
    }

    /// The index of a player who enters a stage with counts in `wanted` and with at least `hp`. `depth` is
    /// the number of later stages that wait for the answer.
    pub fn find(
        &mut self,
        stage: usize,
        wanted: &Ranges,
        hp: i64,
        depth: usize,
        work: &mut Work,
    ) -> Result<Option<usize>, OutOfWork> {
        let entrants = &self.entrants[stage];
        work.spend(500 + 50 * (entrants.len() + self.ruled_out[stage].len()))?;
        let suits = |known: &Entrant| known.hp >= hp && contains(wanted, &exactly(&known.kept));
        let known = (0..entrants.len()).filter(|&index| suits(&entrants[index]));
        let known = known.max_by_key(|&index| entrants[index].hp);
        if known.is_some() || stage == 0 || self.is_ruled_out(stage, wanted, hp) {
            return Ok(known);
        } else if depth == DEEPEST {
            return Err(OutOfWork);
        }
        let earlier = stage - 1;
        let outline = &self.traversals.campaign.stages[earlier];
        let retry = self.retries[earlier];
        let sources = widened(wanted, &outline.given, &outline.taken);
        let sources = sources.into_iter().zip(&self.bounds[earlier]);
        let mut open: Vec<Ranges> =
            vec![sources.map(|(a, b)| (a.0.max(b.0), a.1.min(b.1))).collect()];
        while let Some(from) = open.pop() {
            if self.is_ruled_out(earlier, &from, 1) {
                continue;
            }
            let Some(hope) = self.traversals.best(earlier, &from, Some(wanted), hp, work)? else {
                continue;
            };
            let least = if hope.need <= retry { 1 } else { hope.need };
            let Some(index) = self.find(earlier, &from, least, depth + 1, work)? else { continue };
            let player = &self.entrants[earlier][index];
            let best =
                self.traversals.best(earlier, &exactly(&player.kept), Some(wanted), hp, work)?;
            if let Some(traversal) = best.filter(|best| best.need <= player.hp.max(retry)) {
                let entrant = self.after(earlier, index, traversal, hp);
                self.entrants[stage].push(entrant);
                return Ok(Some(self.entrants[stage].len() - 1));
            }
            open.extend(split(outline, from, &player.kept, &hope, wanted).ok_or(OutOfWork)?);
        }
        self.ruled_out[stage].push((wanted.clone(), hp));
        Ok(None)
    }

    fn is_ruled_out(&self, stage: usize, ranges: &Ranges, hp: i64) -> bool {
        let covers = |known: &(Ranges, i64)| known.1 <= hp && contains(&known.0, ranges);
        is_empty(ranges) || self.ruled_out[stage].iter().any(covers)
    }

    /// The player who enters the next stage after a traversal that leaves at least `leaves` health.
    fn after(&self, stage: usize, index: usize, traversal: Traversal, leaves: i64) -> Entrant {
        let campaign = self.traversals.campaign;
        let player = &self.entrants[stage][index];
        let book = campaign.book(stage, &player.kept);
        let from = book.outset(None);
        let has_retried = player.hp < traversal.need;
        let hp = if has_retried { self.retries[stage] } else { player.hp };
        let rooms = book.positions(&traversal.walk.places);
        let walk = rooms.iter().map(|at| (campaign.top(stage) + at.0, at.1)).collect();
        let scored = ScoredWalk::leaving(&book, traversal.walk, &from.memory, leaves);
        let scored = scored.expect("more items than are of use change nothing");
        let hp = scored.append_moves(from.entered(hp), 0, &mut Vec::new());
        Entrant { kept: campaign.held(&book, &scored.memory), hp, before: index, walk, has_retried }
    }
}

/// Parts a range in two, at a count that keeps a player in it from taking the traversal `hope` into
/// `wanted`. The part without that player comes last. There is always such a count.
fn split(
    StageOutline { taken, enough_here, .. }: &StageOutline<'_>,
    from: Ranges,
    kept: &[u32],
    hope: &Traversal,
    wanted: &Ranges,
) -> Option<[Ranges; 2]> {
    let held = |item: usize| i64::from(kept[item]);
    let useful = |item: usize| from[item].1.min(enough_here[item].into());
    let misses = (0..kept.len()).find_map(|item| {
        let (least, most) = wanted[item];
        let nearest = (held(item) + hope.changes[item]).clamp(least, most) - hope.changes[item];
        (nearest != held(item)).then_some((item, nearest))
    });
    // What no door takes, such as a sword, is the likeliest to make the difference.
    let lacks = (0..kept.len())
        .filter(|&item| held(item) < useful(item))
        .min_by_key(|&item| taken[item])
        .map(|item| (item, (held(item) + 1).midpoint(useful(item))));
    let (item, nearest) = misses.or(lacks)?;
    let (mut with, mut without) = (from.clone(), from);
    if nearest > held(item) {
        (with[item].1, without[item].0) = (nearest - 1, nearest);
    } else {
        (with[item].0, without[item].1) = (nearest + 1, nearest);
    }
    Some([with, without])
}

/// The ranges that hold just these counts.
pub(super) fn exactly<T: Copy + Into<i64>>(counts: &[T]) -> Ranges {
    counts.iter().map(|&count| (count.into(), count.into())).collect()
}

/// The counts that are at most `down` below some ranges, or `up` above them.
fn widened(ranges: &Ranges, down: &[u32], up: &[u32]) -> Ranges {
    let wider = |(item, &(least, most)): (usize, &(i64, i64))| {
        ((least - i64::from(down[item])).max(0), most + i64::from(up[item]))
    };
    ranges.iter().enumerate().map(wider).collect()
}

fn contains(outer: &Ranges, inner: &Ranges) -> bool {
    outer.iter().zip(inner).all(|(outer, inner)| outer.0 <= inner.0 && inner.1 <= outer.1)
}

fn is_empty(ranges: &Ranges) -> bool {
    ranges.iter().any(|range| range.0 > range.1)
}
