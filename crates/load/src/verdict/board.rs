//! A level as it was read, for a game with rules of its own.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::{Pos, Rules, WALL};
use dungeon_read::legend::draft::{Draft, Origin};
use dungeon_read::marks::mark::{Mark, Property, Role};
use dungeon_read::settings::Settings;
use dungeon_search::BuiltInRules;
use dungeon_search::built_in::rules_of;

use super::worse::WorseReading;

/// A level with all that was drawn in it, for a game with rules of its own. Nothing about it has been
/// proven. It owns its data, so a game can keep it.
///
/// ```
/// # use dungeon::Loader;
/// let rules = r#"map = "@$.", start = none, legend = { '@' | '$' => 0 }"#;
/// let board = Loader::parse(rules)?.boards()?.remove(0);
/// assert_eq!(board.marked("$"), [(0, 1)]);
/// assert!(!board.is_wall((0, 2)) && board.is_wall((0, 3)));
/// # Ok::<(), dungeon::LoadError>(())
/// ```
#[derive(Clone)]
pub struct Board {
    name: String,
    cols: usize,
    start: Option<Pos>,
    exits: Vec<Pos>,
    rooms: Vec<BoardRoom>,
    objects: Vec<Object>,
    properties: Vec<(String, String)>,
    notes: Vec<String>,
    /// What the built-in rules would play. There is none without a start or without `moves`.
    puzzle: Option<Puzzle>,
    /// Whether some game has asked for that in vain. A board's clones share it.
    is_missed: Arc<AtomicBool>,
}

#[derive(Clone, Default)]
struct BoardRoom {
    effect: i32,
    marks: Vec<String>,
    tags: Vec<u8>,
}

/// An object of Tiled, or an entity of LDtk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// The name that Tiled shows for it, or else its class or its identifier.
    pub name: String,
    /// All that a legend could call it: its class, its name, its tags.
    pub marks: Vec<String>,
    /// The rooms that it covers. The first is the one under its centre.
    pub rooms: Vec<Pos>,
    /// Its properties or fields. The items of a list are parted by commas.
    pub properties: Vec<(String, String)>,
}

fn value_of<'a>(properties: &'a [(String, String)], name: &str) -> Option<&'a str> {
    properties.iter().find(|property| property.0 == name).map(|property| property.1.as_str())
}

impl Object {
    /// The value of one of its properties.
    pub fn property(&self, name: &str) -> Option<&str> {
        value_of(&self.properties, name)
    }

    fn new(mark: &Mark, rooms: &[Pos]) -> Self {
        Self {
            name: mark.name.as_ref().or(mark.words.first()).cloned().unwrap_or_default(),
            marks: mark.words.clone(),
            rooms: rooms.to_vec(),
            properties: mark.properties.iter().filter_map(Property::as_text).collect(),
        }
    }
}

impl Board {
    /// The board of a draft whose form has been checked. Under a worse reading it has walls in the rooms in doubt.
    pub(crate) fn new(
        name: &str,
        draft: &Draft,
        settings: &Settings,
        worse: Option<&WorseReading<'_>>,
    ) -> Self {
        let blueprint =
            worse.and_then(|worse| worse.blueprint.as_ref()).unwrap_or(&draft.blueprint);
        let rules = worse.map_or(settings.rules(), |worse| worse.rules);
        let cols = blueprint.cols;
        let mut rooms = vec![BoardRoom::default(); blueprint.effects.len()];
        for (index, (room, &effect)) in rooms.iter_mut().zip(&blueprint.effects).enumerate() {
            room.effect =
                if worse.is_some_and(|worse| worse.is_shut[index]) { WALL } else { effect };
        }
        let mut objects = Vec::new();
        draft.each_mark(&mut |mark, meaning, places| {
            if mark.role == Role::Object {
                objects.push(Object::new(mark, places));
            }
            for &(row, col) in places {
                let room = &mut rooms[row * cols + col];
                room.marks.extend(mark.names());
                room.tags.extend(meaning.tag.map(|tag| tag.1));
            }
        });
        for (room, &tag) in rooms.iter_mut().zip(&blueprint.tags) {
            room.tags.extend(Some(tag).filter(|_| tag != 0 && room.tags.is_empty()));
        }
        let parts = if let Origin::Marked(level) = &draft.origin { &level.parts[..] } else { &[] };
        let has_moves =
            !settings.moves.is_unset() || parts.iter().all(|part| !part.marked.needs_moves());
        // Without an exit the built-in rules never win, unless the level says that it has none.
        let lacks_exit = draft.exits.is_empty() && settings.exits.is_unset();
        let mut puzzle =
            Puzzle::new(blueprint, if lacks_exit { rules.no_exits() } else { rules }).ok();
        puzzle.iter_mut().for_each(|puzzle| puzzle.options.has_exits |= lacks_exit);
        Self {
            name: name.to_owned(),
            cols,
            start: draft.start,
            exits: blueprint.exits.clone(),
            rooms,
            objects,
            properties: parts.iter().flat_map(|part| part.marked.properties.clone()).collect(),
            notes: parts.iter().flat_map(|part| part.marked.notes.clone()).collect(),
            puzzle: puzzle.filter(|_| has_moves && draft.start.is_some()),
            is_missed: Arc::default(),
        }
    }

    pub(crate) fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref()
    }

    /// What it lacks, if [`BuiltInRules`] were made of it in vain.
    pub(crate) fn lack(&self) -> Option<&'static str> {
        self.is_missed.load(Ordering::Relaxed).then_some(match self.start {
            None => "a start: remove `start = none`",
            _ => "to know how the player moves: add `moves = four_way` or `moves = right_down`",
        })
    }

    /// Its name, which no other level of its load has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rooms.len() / self.cols
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The start. There is one unless the rules say `start = none`.
    pub fn start(&self) -> Option<Pos> {
        self.start
    }

    /// The exits, of which there may be none.
    pub fn exits(&self) -> &[Pos] {
        &self.exits
    }

    fn room(&self, (row, col): Pos) -> Option<&BoardRoom> {
        (row < self.rows() && col < self.cols).then(|| &self.rooms[row * self.cols + col])
    }

    /// What the legend gives a room to add to health, or `None` for a wall or a place outside the level.
    pub fn effect(&self, at: Pos) -> Option<i32> {
        self.room(at).map(|room| room.effect).filter(|&effect| effect != WALL)
    }

    /// Whether a place is a wall, or lies outside the level.
    pub fn is_wall(&self, at: Pos) -> bool {
        self.effect(at).is_none()
    }

    /// What is in a room, on all layers: each character, word, number, class, name and tag of the editor. A
    /// tile is also there as `tileset:id`.
    pub fn marks(&self, at: Pos) -> &[String] {
        self.room(at).map_or(&[], |room| &room.marks)
    }

    /// The tag of each mark in a room that has one: the legend's `tag(n)`, or a map's character.
    pub fn tags(&self, at: Pos) -> &[u8] {
        self.room(at).map_or(&[], |room| &room.tags)
    }

    /// The rooms that have one of their [`marks`](Self::marks), in reading order.
    pub fn marked(&self, mark: &str) -> Vec<Pos> {
        self.rooms_that(&|room| room.marks.iter().any(|known| known == mark))
    }

    /// The rooms that have any of these [`tags`](Self::tags), in reading order.
    pub fn tagged(&self, tags: &[u8]) -> Vec<Pos> {
        self.rooms_that(&|room| room.tags.iter().any(|tag| tags.contains(tag)))
    }

    fn rooms_that(&self, holds: &dyn Fn(&BoardRoom) -> bool) -> Vec<Pos> {
        let rooms = (0..self.rooms.len()).filter(|&room| holds(&self.rooms[room]));
        rooms.map(|room| (room / self.cols, room % self.cols)).collect()
    }

    /// The editor's objects.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The level's own properties: those of a Tiled map, the fields of an LDtk level, or the `Key: value`
    /// lines and the `Solution` of a Sokoban level.
    pub fn properties(&self) -> &[(String, String)] {
        &self.properties
    }

    /// The value of one of its [`properties`](Self::properties).
    pub fn property(&self, name: &str) -> Option<&str> {
        value_of(&self.properties, name)
    }

    /// The lines of its text that are no rows: those that `skip_rows` or `comment` has passed over, and
    /// the text around a Sokoban level.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Without a start or without `moves` the rules allow no move, and [`Loader::prove`](crate::Loader::prove)
/// says what is missing.
impl From<&Board> for BuiltInRules {
    fn from(board: &Board) -> Self {
        if let Some(puzzle) = &board.puzzle {
            return rules_of(puzzle);
        }
        board.is_missed.store(true, Ordering::Relaxed);
        let cell = Blueprint { cols: 3, effects: vec![0, WALL, 0], ..Blueprint::default() };
        rules_of(
            &Puzzle::new(&cell, Rules::new()).expect("a start, a wall and an exit are well formed"),
        )
    }
}

impl From<Board> for BuiltInRules {
    fn from(board: Board) -> Self {
        Self::from(&board)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("name", &self.name)
            .field("rows", &self.rows())
            .field("cols", &self.cols)
            .finish_non_exhaustive()
    }
}
