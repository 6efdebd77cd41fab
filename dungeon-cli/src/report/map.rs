//! What was read of a level, as the page draws it.

use std::collections::HashMap;

use dungeon_blueprint::placed::{Placed, PlacedPart, Placement};
use dungeon_level::{Pos, Potions, Rules, WALL};
use dungeon_read::diagnostic::doubt::About;
use dungeon_read::legend::draft::Draft;
use serde_json::{Value, json};

/// `arms` has the text of each arm of the legend.
pub fn of(draft: &Draft, rules: Rules<'_>, arms: &[String]) -> Value {
    let blueprint = &draft.blueprint;
    let (rows, cols) = blueprint.shape();
    let index = |at: &Pos| at.0 * cols + at.1;
    let mut marks = vec![Vec::new(); rows * cols];
    draft.each_mark(&mut |mark, meaning, rooms| {
        let arm =
            meaning.arm.and_then(|arm| arms.get(arm)).map_or("a built-in meaning", String::as_str);
        let words = format!("`{}`, taken by {arm}", mark.names().join("`, `"));
        rooms.iter().for_each(|at| marks[index(at)].push(words.clone()));
    });
    let mut doubts = vec![None; rows * cols];
    for doubt in &draft.doubts {
        if let About::Rooms(doubted) = &doubt.about {
            let words = format!("{}, {}", doubted.thing, doubted.why);
            doubted.runs.iter().for_each(|run| doubts[run.clone()].fill(Some(words.clone())));
        }
    }

    // Rooms that are alike share one description.
    let mut numbers = HashMap::new();
    let mut kinds = Vec::new();
    let mut rooms = Vec::new();
    for ((&effect, marks), doubt) in blueprint.effects.iter().zip(marks).zip(doubts) {
        let effect = (effect != WALL).then_some(effect);
        let doubt = effect.and(doubt);
        rooms.push(*numbers.entry((effect, marks, doubt)).or_insert_with_key(
            |(effect, marks, doubt)| {
                kinds.push(json!({ "effect": effect, "marks": marks, "doubt": doubt }));
                kinds.len() - 1
            },
        ));
    }
    let thing = |Placement { mechanic, rooms, .. }: &Placement| {
        json!([mechanic.sign(), rooms.iter().map(index).collect::<Value>(), mechanic.word()])
    };
    let is_shown = |placed: &&Placement| {
        !matches!(
            placed.mechanic,
            Placed::Resist(..) | Placed::Landing(_) | Placed::Required | Placed::Optional
        )
    };
    let things = blueprint.mechanics.placed.iter().filter(is_shown);
    let part = |it: &PlacedPart| json!({ "name": it.name, "first": it.first, "shape": it.shape });
    let editors = draft.pieces().into_iter().filter_map(|(piece, first)| {
        Some(json!({ "first": first, "shape": [piece.rows, piece.cols], "corner": piece.corner? }))
    });
    let mut starts = Vec::from_iter(draft.start);
    starts
        .extend(draft.stages().filter_map(|(stage, top)| stage.start.map(|at| (top + at.0, at.1))));
    json!({
        "cols": cols,
        "kinds": kinds,
        "rooms": rooms,
        "things": things.map(thing).collect::<Value>(),
        "potionsAreUsedUp": rules.get_potions() == Some(Potions::Once),
        "starts": starts.iter().map(index).collect::<Value>(),
        "exits": draft.exits.iter().map(index).collect::<Value>(),
        "parts": blueprint.mechanics.parts.iter().map(part).collect::<Value>(),
        "editors": editors.collect::<Value>(),
    })
}
