//! What the designer calls the things in a level.

use std::collections::HashMap;

use dungeon_blueprint::placed::PlacedPart;
use dungeon_level::Pos;
use dungeon_read::diagnostic::phrases::quoted;
use dungeon_read::legend::draft::Draft;

#[derive(Default)]
pub struct ThingNames {
    /// For each room, the mark that changes health most, and the last one that has a mechanic.
    of_effects: HashMap<Pos, (u64, String)>,
    of_things: HashMap<Pos, String>,
    pub parts: Vec<PlacedPart>,
}

impl ThingNames {
    pub fn of(draft: &Draft) -> Self {
        let mut names = Self { parts: draft.blueprint.mechanics.parts.clone(), ..Self::default() };
        draft.each_mark(&mut |mark, meaning, rooms| {
            // A single character or a number tells no more than the map does.
            let is_a_name =
                |word: &&String| word.chars().nth(1).is_some() && word.parse::<i64>().is_err();
            let Some(name) = mark.words.first().filter(is_a_name).map(|word| quoted(word)) else {
                return;
            };
            let strength = meaning.first_effect().unsigned_abs();
            for &at in rooms {
                if strength > names.of_effects.get(&at).map_or(0, |known| known.0) {
                    names.of_effects.insert(at, (strength, name.clone()));
                }
                if meaning
                    .mechanics
                    .iter()
                    .any(|mechanic| mechanic.is_portable() || mechanic.is_lock())
                {
                    names.of_things.insert(at, name.clone());
                }
            }
        });
        names
    }

    /// The mark that changes health in a room, in backticks.
    pub fn effect(&self, at: Pos) -> Option<&str> {
        self.of_effects.get(&at).map(|known| known.1.as_str())
    }

    /// The mark that is an item, a switch or a lock in a room, in backticks.
    pub fn thing(&self, at: Pos) -> Option<&str> {
        self.of_things.get(&at).map(String::as_str)
    }
}
