//! The game: a `Play` under the rules that its level was proven by, with undo, saves and hints.

use dungeon::{BadSave, Direction, Error, Event, Level, Mechanic, Play, Pos, Save, Snapshot, Way};

#[derive(Clone)]
pub struct Game<'a> {
    pub play: Play<'a>,
    /// The game as it was before each step.
    history: Vec<Snapshot>,
}

impl<'a> Game<'a> {
    pub fn new(level: Level<'a>, starting_hp: u32) -> Self {
        Self { play: Play::new(level, starting_hp), history: Vec::new() }
    }

    /// Moves if that is allowed, and gives whether it was.
    pub fn step(&mut self, direction: Direction) -> bool {
        let before = self.play.snapshot();
        let has_moved = self.play.step(direction).is_ok();
        self.history.extend(has_moved.then_some(before));
        has_moved
    }

    /// Takes back the last step.
    pub fn undo(&mut self) {
        if let Some(before) = self.history.pop() {
            self.play.restore(&before).expect("the snapshot is of this game");
        }
    }

    /// Begins the level of a save. That can be undone like a step.
    pub fn load(&mut self, save: &Save) -> Result<(), BadSave> {
        let before = self.play.snapshot();
        self.play.load(save)?;
        self.history.push(before);
        Ok(())
    }

    /// Begins the present level again, as it was entered.
    pub fn retry(&mut self) {
        self.load(&self.play.save()).expect("the save is of this game");
    }

    /// What entering a room would add to health now, without a sword.
    pub fn effect(&self, at: Pos) -> i32 {
        match self.play.level().mechanic(at, 0) {
            Some(Mechanic::Once { effect, .. }) if !self.play.is_spent(at) => effect,
            _ => self.play.level().effect(at).unwrap_or(0),
        }
    }

    /// What the last step did, in words.
    pub fn news(&self) -> String {
        let tell = |event| match event {
            Event::PickedUp { item, .. } => format!("You find a {item}. "),
            Event::Opened { .. } => "The door opens. ".to_owned(),
            Event::Hurt { amount, .. } => format!("You lose {amount} health. "),
            Event::Healed { amount, .. } => format!("You gain {amount} health. "),
            Event::Jumped { .. } => "You find yourself elsewhere. ".to_owned(),
            _ => String::new(),
        };
        self.play.events().map(tell).collect()
    }

    /// The steps of a way that still wins, or `None` if none does. It is a short one, unless the one that
    /// keeps the most health in hand is wanted.
    pub fn way_out(&self, wants_safest: bool) -> Result<Option<Vec<Direction>>, Error> {
        let hint = if wants_safest { self.play.safest_hint() } else { self.play.hint() }?;
        Ok(hint.map(|hint| hint.route().filter_map(|step| direction(step.way)).collect()))
    }
}

/// A save as one word, such as `maze,16,sword=1`.
pub fn write_save(save: &Save) -> String {
    let items: String = save.items.iter().map(|(item, count)| format!(",{item}={count}")).collect();
    format!("{},{}{items}", save.level, save.hp)
}

/// Reads what [`write_save`] wrote.
pub fn read_save(text: &str) -> Option<Save> {
    let mut fields = text.split(',');
    let mut save = Save::new(fields.next()?, fields.next()?.parse().ok()?, &[]);
    for field in fields {
        let (item, count) = field.split_once('=')?;
        save.items.push((item.to_owned(), count.parse().ok()?));
    }
    Some(save)
}

/// The key to press for a step of a route. The start and a teleport's jump need none.
pub fn direction(way: Way) -> Option<Direction> {
    match way {
        Way::Step(direction) => Some(direction),
        _ => None,
    }
}
