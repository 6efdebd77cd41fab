//! The levels of a campaign, each as a level of its own. Such a level is a *stage*.
//!
//! All that a stage gets from those before it is the health, and a count of each kept item.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::ops::Range;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_blueprint::table_writer;
use dungeon_level::Pos;
use dungeon_level::grid::room::RoomWord;
use dungeon_level::grid::rules::RuleOptions;
use dungeon_level::mechanic::stored::{MechanicTable, STAGES, Stored};

use super::rulebook::Rulebook;

/// How many of each kept item are held, in the order of `keep`.
pub type Kept = Vec<u32>;

/// A puzzle whose levels are played one after another. `whole` has them all in one grid.
pub struct StagedPuzzle<'a> {
    pub whole: &'a Puzzle,
    pub stages: Vec<StageOutline<'a>>,
    /// The number of each kept name, which is the same in every stage.
    pub kinds: Vec<usize>,
    /// The numbers of those names in the whole.
    names: Vec<usize>,
}

/// Where one level lies in the campaign's grid, and what it does with the kept items.
pub struct StageOutline<'a> {
    name: &'a str,
    /// Its rooms in the whole, with the wall that pads its rows.
    pub rooms: Range<usize>,
    /// Its start in the whole.
    pub start: usize,
    first_bit: u32,
    /// How many of each kept item its rooms give, and how many its doors take.
    pub given: Kept,
    pub taken: Kept,
    /// For each kept item, the count beyond which more change nothing in this stage.
    pub enough_here: Kept,
    /// The same for this stage and all that follow it.
    pub enough: Kept,
}

impl<'a> StagedPuzzle<'a> {
    /// `None` means that the level is no campaign.
    pub fn of(whole: &'a Puzzle) -> Option<Self> {
        let table = MechanicTable(&whole.table);
        let names: Vec<usize> =
            whole.is_campaign().then(|| table.kept(0).map(|kept| kept.0).collect())?;
        let mut campaign =
            Self { whole, stages: Vec::new(), kinds: (0..names.len()).collect(), names };
        for (part, record) in table.parts().zip(table.of_room(STAGES as usize)) {
            let [start, first_bit, ..] = table.fields(record);
            let rooms = part.first_room..part.first_room + part.shape.0 * whole.cols;
            let name = table.name(part.name).0;
            let [given, taken, enough_here] = campaign.uses_of_kept(&rooms);
            let start = start as usize;
            let enough = enough_here.clone();
            let stage =
                StageOutline { name, rooms, start, first_bit, given, taken, enough_here, enough };
            campaign.stages.push(stage);
        }
        let mut later = campaign.none();
        for stage in campaign.stages.iter_mut().rev() {
            for (item, enough) in stage.enough.iter_mut().enumerate() {
                *enough = later[item].saturating_add(stage.taken[item]).max(*enough);
                later[item] = *enough;
            }
        }
        Some(campaign)
    }

    /// How many of each kept item some rooms give, how many they take, and how many are enough for them.
    fn uses_of_kept(&self, rooms: &Range<usize>) -> [Kept; 3] {
        let table = MechanicTable(&self.whole.table);
        let [mut given, mut taken, mut wanted] = [self.none(), self.none(), self.none()];
        let word = |count: i64| count.clamp(0, u32::MAX.into()) as u32;
        let mut seen = BTreeSet::new();
        for index in table.of_room(rooms.start).start..table.of_room(rooms.end).start {
            let item = self.names.iter().position(|&name| name == table.name_of(index));
            let Some(item) = item else { continue };
            match table.stored(index) {
                Stored::Item { bit, count, .. } if seen.insert((bit, item)) => {
                    given[item] = given[item].saturating_add(word(count));
                }
                Stored::Door { bit, count, .. } if seen.insert((bit, item)) => {
                    taken[item] = taken[item].saturating_add(word(count));
                }
                Stored::Gate { count, .. } => wanted[item] = wanted[item].max(word(count)),
                Stored::Resist { amount, .. } => {
                    let damage = word(self.most_damage(table.room(index)));
                    wanted[item] = wanted[item].max(damage.div_ceil(word(amount)));
                }
                _ => {}
            }
        }
        let enough = taken.iter().zip(wanted).map(|(taken, wanted)| taken.saturating_add(wanted));
        let enough = enough.collect();
        [given, taken, enough]
    }

    /// The damage of a room together with all its monsters.
    fn most_damage(&self, room: usize) -> i64 {
        let table = MechanicTable(&self.whole.table);
        let effect = RoomWord(self.whole.rooms[room]).effect();
        let monsters = table.of_room(room).map(|at| table.stored(at).first_effect());
        monsters.chain([effect]).map(|effect| -effect.min(0)).sum()
    }

    /// None of any kept item.
    pub fn none(&self) -> Kept {
        vec![0; self.kinds.len()]
    }

    /// The kept items that the player has at the first start.
    pub fn first_kept(&self) -> Kept {
        let table = MechanicTable(&self.whole.table);
        let count = |&kind: &usize| table.carried().find(|held| held.0 == kind);
        self.names.iter().map(|name| count(name).map_or(0, |held| held.1)).collect()
    }

    /// The kept items that a player holds in a stage's book.
    pub fn held(&self, book: &Rulebook, memory: &[u64]) -> Kept {
        self.kinds.iter().map(|&kind| book.held(kind, memory).min(u32::MAX.into()) as u32).collect()
    }

    /// Cuts each count of kept items down to what can be of use from this stage on. After the last
    /// stage nothing is of use.
    pub fn useful(&self, stage: usize, kept: &[u32]) -> Kept {
        let enough = |item: usize| self.stages.get(stage).map_or(0, |stage| stage.enough[item]);
        kept.iter().enumerate().map(|(item, &count)| count.min(enough(item))).collect()
    }

    /// The fewest and the most useful items with which a stage could be left, if it is entered with
    /// `kept`.
    pub fn bounds_after(&self, stage: usize, kept: &[u32]) -> (Kept, Kept) {
        let StageOutline { given, taken, .. } = &self.stages[stage];
        let changed = |by: &Kept, change: fn(u32, u32) -> u32| {
            let counts: Kept = kept.iter().zip(by).map(|(&held, &by)| change(held, by)).collect();
            self.useful(stage + 1, &counts)
        };
        (changed(taken, u32::saturating_sub), changed(given, u32::saturating_add))
    }

    /// A stage as a level of its own, which is entered with these kept items.
    pub fn puzzle(&self, stage: usize, kept: &[u32]) -> Puzzle {
        let Puzzle { rooms, cols, options, table, required, avoided, .. } = self.whole;
        let table = MechanicTable(table);
        let StageOutline { rooms: span, start, first_bit, .. } = &self.stages[stage];
        let mut carried: Vec<_> = self.names.iter().copied().zip(kept.iter().copied()).collect();
        carried.extend(table.carried().filter(|held| stage == 0 && !self.names.contains(&held.0)));
        let within = |rooms: &Vec<usize>| -> Vec<usize> {
            rooms.iter().filter(|room| span.contains(room)).map(|room| room - span.start).collect()
        };
        Puzzle {
            name: self.name(stage).into(),
            rooms: rooms[span.clone()].to_vec(),
            cols: *cols,
            options: RuleOptions { start: ((start - span.start) / cols, start % cols), ..*options },
            table: table_writer::of_stage(table, span.clone(), *first_bit, &carried),
            loot: Vec::new(),
            required: required.iter().map(within).filter(|rooms| !rooms.is_empty()).collect(),
            avoided: within(avoided),
        }
    }

    pub fn book(&self, stage: usize, kept: &[u32]) -> Rulebook {
        Rulebook::of(&self.puzzle(stage, kept))
    }

    /// A stage's book for any kept items. Its memory ends in a word for each, with the count brought in.
    pub fn book_for_any_kept(&self, stage: usize) -> Rulebook {
        let mut book = self.book(stage, &self.none());
        for &kind in &self.kinds {
            (0..32)
                .for_each(|bit| book.item_kinds[kind].add(64 * book.goals.len() + bit, 1 << bit));
            book.goals.push(0);
        }
        book
    }

    pub fn name(&self, stage: usize) -> &'a str {
        self.stages[stage].name
    }

    /// A kept item's name as the designer wrote it.
    pub fn item_name(&self, item: usize) -> &'a str {
        let table = MechanicTable(&self.whole.table);
        table.spelling(table.name(self.names[item]).0)
    }

    /// The row of the whole in which a stage begins.
    pub fn top(&self, stage: usize) -> usize {
        self.stages[stage].rooms.start / self.whole.cols
    }

    /// A stage's start in the whole.
    pub fn start(&self, stage: usize) -> Pos {
        (self.stages[stage].start / self.whole.cols, self.stages[stage].start % self.whole.cols)
    }

    /// The stage that has a room of the whole.
    pub fn stage_at(&self, (row, _): Pos) -> usize {
        self.stages.partition_point(|stage| stage.rooms.start <= row * self.whole.cols) - 1
    }
}
