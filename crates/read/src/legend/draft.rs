//! A level's blueprint, and how to point at its rooms.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::Arc;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::name::Name;
use dungeon_level::error::validate;
use dungeon_level::{ErrorKind, Pos, WALL};

use super::meaning::Meaning;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::doubt::Doubt;
use crate::diagnostic::excerpt::Excerpt;
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::{advice, quoted, visible};
use crate::diagnostic::site::Site;
use crate::marks::assembly::Assembly;
use crate::marks::level::MarkedLevel;
use crate::marks::mark::Mark;
use crate::settings::Settings;
use crate::settings::values::{Collect, Rows};

/// A blueprint that is not yet checked, with what messages need to point at its source.
pub struct Draft {
    pub blueprint: Blueprint,
    pub misfits: Vec<(Pos, Misfit)>,
    /// A level for a game's own rules may lack a start or exits.
    pub start: Option<Pos>,
    pub exits: Vec<Pos>,
    /// Whether marks give the start and the exits, and not the corners.
    pub has_marked_ends: bool,
    /// Help for its first error, if a layer may have been renamed and `_` has taken its marks.
    pub renamed_layer: Option<String>,
    /// Whether a game's own rules judge it. Those may make any room matter, so messages show them all.
    pub has_own_rules: bool,
    pub origin: Origin,
    /// For each part, what each of its marks means.
    pub meanings: Vec<Vec<Meaning>>,
    /// What may have been misread. Once `allow` is applied, only doubts about rooms are left.
    pub doubts: Vec<Doubt>,
}

/// A number that a blueprint cannot hold, kept for the message. The blueprint has 0 in its place.
pub enum Misfit {
    Effect(String),
    Loot(String),
    /// `WALL` in the option `loot`, at a room that is not a wall.
    LootWall,
}

/// What a draft was made from.
pub enum Origin {
    /// Rows of numbers in the settings, with the site of the whole grid.
    Literal(Site, Rows),
    /// The marks of a map or of files.
    Marked(Arc<Assembly>),
    /// The levels of a campaign, with the site of that source.
    Campaign(Site, Vec<Draft>),
}

/// Gives a blueprint the option `loot` if that has the level's shape, and returns what does not fit.
fn take_loot(blueprint: &mut Blueprint, Rows { numbers, huge, .. }: &Rows) -> Vec<(Pos, Misfit)> {
    let (rows, cols) = blueprint.shape();
    if numbers.len() != rows || numbers.iter().any(|row| row.len() != cols) {
        return Vec::new();
    }
    blueprint.loot = vec![0; rows * cols];
    let mut misfits = Vec::new();
    for (room, amount) in numbers.concat().into_iter().enumerate() {
        let at = (room / cols, room % cols);
        match amount {
            0.. => blueprint.loot[room] = amount as u32,
            WALL if blueprint.effects[room] == WALL => {}
            WALL => misfits.push((at, Misfit::LootWall)),
            _ => misfits.push((at, Misfit::Loot(amount.to_string()))),
        }
    }
    misfits.extend(huge.iter().map(|(at, digits)| (*at, Misfit::Loot(digits.clone()))));
    misfits
}

impl Draft {
    /// Adds what the settings say to a blueprint. Their start and their exits replace its own.
    pub fn new(
        mut blueprint: Blueprint,
        mut misfits: Vec<(Pos, Misfit)>,
        origin: Origin,
        settings: &Settings,
    ) -> Self {
        if let Some(loot) = settings.loot.get() {
            misfits.extend(take_loot(&mut blueprint, loot));
        }
        let start = settings.start.get().copied().unwrap_or(blueprint.start);
        blueprint.start = Some(start.unwrap_or_default());
        if !settings.exits.is_unset() {
            blueprint.exits = settings.listed_exits().iter().map(|exit| exit.value).collect();
        }
        let mechanics = &mut blueprint.mechanics;
        for name in settings.carry.items() {
            mechanics.carry(&name.value, 1);
        }
        match settings.collect.get() {
            Some(Collect::All) => mechanics.collects_all = true,
            Some(Collect::Named(names)) => {
                mechanics.collected = names.iter().map(|name| Name::word(&name.value)).collect()
            }
            None => {}
        }
        Self {
            exits: blueprint.exits.clone(),
            blueprint,
            misfits,
            start,
            has_marked_ends: false,
            renamed_layer: None,
            has_own_rules: settings.has_own_rules(),
            origin,
            meanings: Vec::new(),
            doubts: Vec::new(),
        }
    }

    /// Makes a draft of rows of numbers, if they make a rectangle within the limits.
    pub fn from_rows(rows: Rows, site: Site, settings: &Settings) -> Result<Self, Mistakes> {
        let lengths: Vec<Option<usize>> = rows.numbers.iter().map(|row| Some(row.len())).collect();
        let most = settings.limits().max_side();
        let mut mistakes = Mistakes::default();
        validate::shape(&lengths, settings.limits(), &mut |error| {
            let site = match error.kind() {
                ErrorKind::TooManyRows { .. } => rows.sites[most].0,
                ErrorKind::EmptyRow { row, .. } | ErrorKind::RaggedRow { row, .. } => {
                    rows.sites[row].0
                }
                _ => {
                    rows.site_of((lengths.iter().position(|&len| len > Some(0)).unwrap_or(0), most))
                }
            };
            mistakes.push(site.mistake(error).help(advice(error)));
        });
        mistakes.or(())?;
        let cols = rows.numbers[0].len();
        let misfits =
            rows.huge.iter().map(|(at, digits)| (*at, Misfit::Effect(digits.clone()))).collect();
        let (start, exits) = (Some((0, 0)), vec![(lengths.len() - 1, cols - 1)]);
        let effects = rows.numbers.concat();
        let blueprint = Blueprint { cols, effects, start, exits, ..Blueprint::default() };
        Ok(Self::new(blueprint, misfits, Origin::Literal(site, rows), settings))
    }

    /// A mistake about this level, with its positions as places in the parts.
    pub fn in_parts(&self, mistake: Diagnostic) -> Diagnostic {
        mistake.in_parts(&self.blueprint.mechanics.parts)
    }

    /// Each level of a campaign with the row in which it begins. Any other level has none.
    pub fn stages(&self) -> impl Iterator<Item = (&Self, usize)> {
        let stages = if let Origin::Campaign(_, stages) = &self.origin { &stages[..] } else { &[] };
        stages.iter().zip(self.blueprint.mechanics.parts.iter().map(|part| part.first.0))
    }

    /// Each level that was read for this one, with its top left room in it.
    pub fn pieces(&self) -> Vec<(&MarkedLevel, Pos)> {
        self.pieces_from(0).into_iter().map(|piece| piece.0).collect()
    }

    /// The same with what their marks mean, if this level begins in the row `top`.
    fn pieces_from(&self, top: usize) -> Vec<((&MarkedLevel, Pos), &Vec<Meaning>)> {
        let Origin::Marked(level) = &self.origin else {
            return self.stages().flat_map(|(stage, top)| stage.pieces_from(top)).collect();
        };
        let parts =
            level.parts.iter().map(|part| (&part.marked, (top + part.first.0, part.first.1)));
        parts.zip(&self.meanings).collect()
    }

    /// The level of a campaign that holds a room, and the room's place in it.
    fn stage_at(&self, at: Pos) -> Option<(&Self, Pos)> {
        let (stage, top) = self.stages().take_while(|stage| stage.1 <= at.0).last()?;
        Some((stage, (at.0 - top, at.1)))
    }

    /// Visits each cell and each tile with its room, and each object with its rooms, the one under its
    /// centre first.
    pub fn each_mark(&self, visit: &mut dyn FnMut(&Mark, &Meaning, &[Pos])) {
        for ((marked, first), meanings) in self.pieces_from(0) {
            let mut visit =
                |mark: usize, rooms: &[Pos]| visit(&marked.marks[mark], &meanings[mark], rooms);
            let moved = |(row, col): Pos| (first.0 + row, first.1 + col);
            for &(room, mark) in marked.layers.iter().flat_map(|layer| &layer.placed) {
                visit(mark as usize, &[moved(marked.pos(room as usize))]);
            }
            #[cfg(feature = "editors")]
            for object in &marked.objects {
                let spot = marked.room_at(object.spot).map(|room| moved(marked.pos(room)));
                let mut rooms = Vec::from_iter(spot);
                for (row, run) in super::objects::covered(marked, object) {
                    rooms.extend(run.map(|col| moved((row, col))).filter(|&at| Some(at) != spot));
                }
                visit(object.mark, &rooms);
            }
        }
    }

    /// A mistake of the level as a whole.
    pub fn mistake(&self, message: impl Display) -> Diagnostic {
        match &self.origin {
            Origin::Literal(site, _) | Origin::Campaign(site, _) => site.mistake(message),
            Origin::Marked(level) => level.site.mistake(message).inside(&level.title),
        }
    }

    /// A mistake about a room. If the room is in the level, its place and the map around it are
    /// added.
    pub fn mistake_at(&self, at: Pos, message: impl Display) -> Diagnostic {
        self.mistake_along(at, &[], &[], &message.to_string())
    }

    /// The same, with a route and the rooms to change in the map.
    pub fn mistake_along(
        &self,
        at: Pos,
        route: &[Pos],
        changed: &[Pos],
        message: &str,
    ) -> Diagnostic {
        let shape = self.blueprint.shape();
        let mut mistake = match &self.origin {
            _ if at.0 >= shape.0 || at.1 >= shape.1 => return self.mistake(message),
            Origin::Campaign(..) => {
                let Some((stage, own)) = self.stage_at(at) else { return self.mistake(message) };
                let within = |rooms| within(rooms, (at.0 - own.0, 0), stage.blueprint.shape());
                return stage.mistake_along(own, &within(route), &within(changed), message);
            }
            Origin::Literal(_, rows) => rows.site_of(at).mistake(message),
            Origin::Marked(level) => {
                match level.part_at(at).filter(|part| level.is_world || !part.0.title.is_empty()) {
                    None => self.mistake(message),
                    Some((part, room)) => {
                        let mut place = part.place_of_room(room);
                        if level.is_world {
                            place.words += &format!(
                                " of the part {}, which is {at:?} in the world",
                                quoted(&part.name)
                            );
                        }
                        part.site.mistake(message).at(place)
                    }
                }
            }
        };
        let top = if let Origin::Marked(level) = &self.origin { level.top } else { 0 };
        mistake.0.position.room = Some((top + at.0, at.1));
        // A game's own rules may make much of what the built-in ones take for floor.
        let mut tags = HashMap::<Pos, String>::new();
        if self.has_own_rules {
            self.each_mark(&mut |_, meaning, rooms| {
                let sign = match meaning.tag {
                    Some((_, tag)) if tag.is_ascii_graphic() => char::from(tag).to_string(),
                    Some((_, tag)) => format!("<{tag}>"),
                    None => return,
                };
                rooms.iter().for_each(|&at| *tags.entry(at).or_default() += &sign);
            });
        }
        // In a world only the room's own part is shown, with its own numbers.
        let part = self.blueprint.mechanics.parts.iter().find(|part| part.holds(at));
        let (first, own_shape) = part.map_or(((0, 0), shape), |part| (part.first, part.shape));
        let label = |(row, col): Pos| {
            let at = (first.0 + row, first.1 + col);
            self.label(at, tags.get(&at).map_or("", String::as_str))
        };
        let excerpt = Excerpt {
            shape: own_shape,
            label: &label,
            at: (at.0 - first.0, at.1 - first.1),
            route: &within(route, first, own_shape),
            changed: &within(changed, first, own_shape),
            shows_all: self.has_own_rules,
        };
        mistake.and(excerpt.draw())
    }

    /// The character that a room was drawn with, if it is in a map of one layer.
    fn character(&self, at: Pos) -> Option<char> {
        if let Some((stage, at)) = self.stage_at(at) {
            return stage.character(at);
        }
        let Origin::Marked(level) = &self.origin else { return None };
        let (part, room) =
            level.part_at(at).filter(|part| part.0.layers.len() == 1 && part.0.is_drawn())?;
        let (text, offsets) = part.layers[0].text.as_ref()?;
        Some(text.body[offsets[room] as usize..].chars().next().map_or(' ', visible))
    }

    /// The rows in the characters that they were drawn with, if every part is a map of one layer.
    pub fn drawing(&self) -> Option<Vec<Vec<char>>> {
        let parts = &self.blueprint.mechanics.parts;
        let (rows, cols) = self.blueprint.shape();
        let mut drawing = vec![vec![' '; cols]; rows];
        for (row, line) in drawing.iter_mut().enumerate() {
            for (col, character) in line.iter_mut().enumerate() {
                if parts.is_empty() || parts.iter().any(|part| part.holds((row, col))) {
                    *character = self.character((row, col))?;
                }
            }
        }
        Some(drawing)
    }

    /// A room as its map draws it, or else as `Level` prints it, with its `tags`.
    fn label(&self, at: Pos, tags: &str) -> String {
        if let Some(character) = self.character(at) {
            return character.to_string();
        }
        let signs = self.blueprint.mechanics.signs_at(at);
        let start = if Some(at) == self.start { "S" } else { "" };
        let exit = if self.exits.contains(&at) { "E" } else { "" };
        let all = format!("{start}{exit}{signs}{tags}");
        let is_huge =
            |misfit: &(Pos, Misfit)| misfit.0 == at && matches!(misfit.1, Misfit::Effect(_));
        match self.blueprint.effect_at(at) {
            None => format!("{start}{exit}{}#", tags.trim_matches('#')),
            Some(0) if self.misfits.iter().any(is_huge) => all + "…",
            Some(0) if all.is_empty() => ".".to_owned(),
            Some(0) => all,
            Some(effect) => format!("{all}{effect}"),
        }
    }
}

/// Those of some rooms that lie in a rectangle, counted from its first room.
fn within(rooms: &[Pos], first: Pos, shape: (usize, usize)) -> Vec<Pos> {
    let own = rooms.iter().map(|at| (at.0.wrapping_sub(first.0), at.1.wrapping_sub(first.1)));
    own.filter(|at| at.0 < shape.0 && at.1 < shape.1).collect()
}
