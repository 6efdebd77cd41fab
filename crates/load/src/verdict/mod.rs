//! What is proven about one level, and the modules that prove it and word its errors.

mod balance;
#[cfg(feature = "search")]
pub(crate) mod board;
mod explain;
mod faults;
mod judging;
#[cfg(feature = "search")]
mod own_rules;
pub(crate) mod report;
mod retries;
mod slips;
pub(crate) mod trial;
mod tuning;
mod worse;

use dungeon_level::{Need, Part, Pos};
use dungeon_read::diagnostic::mistakes::Mistakes;
use dungeon_solve::{Diagnosis, LevelBuf};

/// How much is wanted of a level that passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// The level itself, with its exact `min_hp`, a short route and its most loot.
    Level,
    /// The same, but any route will do.
    Number,
    /// Its exact `min_hp`, and a short route. If the work limit is reached, bounds that show it to
    /// pass will do.
    Health,
    /// The same, and the level with that route but without its loot.
    Playthrough,
    /// Only that it passes.
    Proof,
}

/// What is known of a level's `min_hp`, or of its margin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// It is proven to be no less.
    pub at_least: u32,
    /// It is proven to be no more.
    pub at_most: Option<u32>,
}

impl Bounds {
    /// The figure, if the bounds meet.
    pub fn exact(self) -> Option<u32> {
        self.at_most.filter(|&most| most == self.at_least)
    }
}

impl std::fmt::Display for Bounds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.at_most {
            None => write!(f, "at least {}", self.at_least),
            Some(most) if most == self.at_least => write!(f, "{most}"),
            Some(most) => write!(f, "from {} to {most}", self.at_least),
        }
    }
}

/// What has been proven about a level, beside the bounds on its `min_hp`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Proof {
    /// The steps of a route that wins, if one was wanted and found.
    pub steps: Option<u64>,
    /// Whether a room or a step changes health, without which `min_hp` says nothing. It is looked
    /// into only for [`Purpose::Health`].
    pub has_health: bool,
    /// The word `winnable`, and the settings' word for each check that held.
    pub held: Vec<&'static str>,
    /// The word for each check that failed, or ran out of work.
    pub failed: Vec<&'static str>,
    /// The margin, if the level is won from a `start_hp`.
    pub margin: Option<Bounds>,
    /// The room in which the walk that keeps the margin has the least health, and that place in words.
    pub tightest: Option<(Pos, String)>,
    /// The margin of a player who skips all that is optional.
    pub margin_without_optional: Option<Bounds>,
    /// How the route comes through each level, if it is that of a campaign.
    pub stages: Vec<Stage>,
}

/// One level of a campaign, with its `Checkpoint`.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// Its name.
    pub name: String,
    /// Its top left room in the campaign.
    pub first: Pos,
    /// The health with which the route enters it.
    pub hp: u32,
    /// The route's lowest health in it.
    pub lowest_hp: u32,
    /// The kept items with which the route enters it.
    pub kept: Vec<(String, u32)>,
    /// The least health that finishes it with the best items that a living player can bring.
    pub need: Need,
    /// The same with the worst of them.
    pub need_at_worst: Need,
}

impl Stage {
    fn of(part: Part<'_>) -> Option<Self> {
        let checkpoint = part.checkpoint?;
        Some(Self {
            name: part.name.to_owned(),
            first: part.first,
            hp: checkpoint.hp(),
            lowest_hp: checkpoint.lowest_hp(),
            kept: checkpoint.kept().map(|(item, count)| (item.to_owned(), count)).collect(),
            need: checkpoint.need(),
            need_at_worst: checkpoint.need_at_worst(),
        })
    }
}

impl Proof {
    pub(crate) fn record(&mut self, check: &'static str, has_held: bool) {
        if has_held { self.held.push(check) } else { self.failed.push(check) }
    }
}

/// What solving a level gave. It keeps the answer even if a check such as `expect_hp` then fails.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    pub(crate) level: Option<LevelBuf>,
    pub(crate) bounds: Option<Bounds>,
    pub(crate) proof: Proof,
    pub(crate) mistakes: Mistakes,
    /// The words in `allow` without which a doubt about its rooms would fail it.
    pub(crate) allowed: Vec<&'static str>,
    /// The diagnosis of the first error, if errors were to be explained.
    pub(crate) diagnosis: Option<Diagnosis>,
}
