//! Joins the drafts of a campaign's levels into one.

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::name::Name;

use super::draft::{Draft, Origin};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::doubt::About;
use crate::read::check_campaign_size;
use crate::settings::Settings;

impl Draft {
    /// The campaign of these levels, of which there is at least one.
    ///
    /// # Errors
    ///
    /// When they have too many rooms in all.
    pub fn campaign(
        name: &str,
        mut stages: Vec<Self>,
        settings: &Settings,
    ) -> Result<Self, Diagnostic> {
        let site = settings.source.site().unwrap_or_default();
        let rows: usize = stages.iter().map(|stage| stage.blueprint.shape().0 + 1).sum();
        let cols = stages.iter().map(|stage| stage.blueprint.cols).max().unwrap_or(0);
        check_campaign_size(rows, cols, site)?;
        let mut kept = Vec::new();
        for name in settings.keep.get().map_or(&[][..], Vec::as_slice) {
            let name = Name::word(&name.value);
            if !kept.contains(&name) {
                kept.push(name);
            }
        }
        let mut levels = Vec::new();
        for stage in &mut stages {
            stage.blueprint.keep(&kept, levels.is_empty());
            levels.push(stage.blueprint.clone());
        }
        let blueprint = Blueprint::joined(name.to_owned(), levels, kept);

        let mut doubts = Vec::new();
        for (stage, part) in stages.iter_mut().zip(&blueprint.mechanics.parts) {
            let moved =
                |room: usize| (part.first.0 + room / part.shape.1) * cols + room % part.shape.1;
            for mut doubt in std::mem::take(&mut stage.doubts) {
                // A run over several rows now takes in the wall beside them, which is shut anyway.
                if let About::Rooms(rooms) = &mut doubt.about {
                    rooms.spreads.iter_mut().for_each(|spread| spread.from = moved(spread.from));
                    let spreads = rooms.spreads.iter_mut().map(|spread| &mut spread.run);
                    for run in rooms.runs.iter_mut().chain(spreads) {
                        *run = if run.start < run.end {
                            moved(run.start)..moved(run.end - 1) + 1
                        } else {
                            0..0
                        };
                    }
                }
                doubts.push(doubt);
            }
        }
        Ok(Self {
            start: stages[0].start,
            exits: blueprint.exits.clone(),
            has_marked_ends: stages[0].has_marked_ends,
            renamed_layer: stages.iter().find_map(|stage| stage.renamed_layer.clone()),
            has_own_rules: false,
            misfits: Vec::new(),
            meanings: Vec::new(),
            origin: Origin::Campaign(site, stages),
            blueprint,
            doubts,
        })
    }
}
