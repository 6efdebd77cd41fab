//! The symbols of an SVG picture, and the key that explains them.

use core::fmt::{self, Formatter};

use super::labels::{Escaped, NameLabel, lone_far_end};
use super::scale::{self, ALARM, INK, Scale, WHITE};
use crate::mechanic::view::Mechanic;

/// The key's entries stand in columns this wide and rows this high, in pixels.
const ENTRY: (usize, usize) = (190, 24);

/// The key explains no more names than this.
const MOST_NAMES: usize = 40;

/// The sign of each kind of mechanic, what it stands for, and its shape.
pub const KINDS: [(char, &str, &str); 9] = [
    ('o', "acts once", r#"d="M-7-7h14v14h-14z" stroke-width="0.6""#),
    ('i', "item", r#"d="M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0""#),
    ('D', "door", r#"d="M-9 10V-1a9 9 0 0 1 18 0V10z" stroke-width="2.6""#),
    ('G', "gate", r#"d="M-10-9h20v18h-20zm3 0v4m14-4v4m0 14v-4M-7 9v-4" stroke-width="1.8""#),
    ('X', "switch", r#"d="M-10 9L-7-5h14L10 9zM1-5l5-6" stroke-width="1.5""#),
    ('→', "one way", SQUARE),
    ('H', "stairs", r#"d="M-10 9V-3h5v-3h6v-4h9V9z""#),
    ('T', "teleport", r#"d="M-11 0l5.5-9.5h11L11 0L5.5 9.5h-11z""#),
    ('R', "resisted by an item", r#"d="M-9-9h18V2L0 10L-9 2z""#),
];
/// The shape of the far end of a jump that has no jump back.
pub const FAR_END: &str = r#"d="M-11 0l5.5-9.5h11L11 0L5.5 9.5h-11z" stroke-dasharray="2.5 2""#;
const NAME: &str = r#"d="M-10-9h20v18h-20z" stroke-width="0""#;
const SQUARE: &str = r#"d="M-9-9h18v18h-18z" stroke-width="0.6""#;
const CROSSED: &str = r#"d="M-9-9h18v18h-18zl18 18m0-18L-9 9" stroke-width="2" fill-opacity="0.6""#;
const DASHES: &str = r#"d="M-10 0h20" stroke-width="2.5" stroke-dasharray="5""#;

pub const START: Symbol =
    Symbol::new(r#"d="M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0" stroke-width="2""#, 'S', WHITE, INK);
pub const EXIT: Symbol = Symbol::new(r#"d="M-9-9h18v18h-18z" stroke-width="1.5""#, 'E', INK, WHITE);
pub const LOWEST: Symbol = Symbol::new(r#"d="M-10-8h20L0 12z" stroke-width="2""#, '!', WHITE, INK);
pub const LOOT: Symbol = Symbol::new(r#"d="M0-7l7 7-7 7-7-7z""#, ' ', scale::LOOT, INK);
pub const POTION: Symbol = Symbol::new(SQUARE, '+', scale::POTION[2], scale::POTION_INK);
pub const CHANGED: Symbol = Symbol::new(CROSSED, ' ', WHITE, ALARM);
const ROUTE: Symbol = Symbol::new(r#"d="M-10 0h20" stroke-width="2.5""#, ' ', WHITE, INK);
const LOOT_ROUTE: Symbol = Symbol::new(DASHES, ' ', WHITE, scale::LOOT_INK);

/// A shape about `(0, 0)` and within about 10 units of it, which has its label's colour.
#[derive(Clone, Copy)]
pub struct Symbol {
    /// The attributes of a path.
    pub shape: &'static str,
    pub label: NameLabel,
    /// The colour of the outline and of the text.
    pub ink: &'static str,
}

impl Symbol {
    #[inline]
    const fn new(shape: &'static str, sign: char, colour: &'static str, ink: &'static str) -> Self {
        Self { shape, label: NameLabel { colour, ..NameLabel::plain(sign) }, ink }
    }

    #[inline]
    pub fn draw(self, f: &mut Formatter<'_>, (x, y): (f32, f32), size: f32) -> fmt::Result {
        let Self { shape, label, ink } = self;
        let font_size = (24 / label.width()).min(13);
        let baseline = font_size as f32 * 0.375;
        write!(f, r#"<g transform="translate({x} {y}) scale({size})" text-anchor="middle">"#)?;
        write!(f, r#"<path {shape} fill="{}" stroke="{ink}"/>"#, label.colour)?;
        write!(f, r#"<text y="{baseline}" font-size="{font_size}" font-weight="bold" "#)?;
        writeln!(f, r#"fill="{ink}">{label}</text></g>"#)
    }
}

/// Calls `entry` with each symbol that the level's picture uses, and its caption.
#[inline]
fn entries(
    scale: &Scale<'_>,
    entry: &mut dyn FnMut(Symbol, fmt::Arguments<'_>) -> fmt::Result,
) -> fmt::Result {
    let level = &scale.level;
    let table = level.data.table;
    let records = table.of_all_rooms();
    let room = |colour| Symbol::new(SQUARE, ' ', colour, INK);
    entry(START, format_args!("start"))?;
    if level.data.options.has_exits {
        entry(EXIT, format_args!("exit"))?;
    }
    if !level.data.moves.is_empty() {
        entry(ROUTE, format_args!("route"))?;
    }
    let mechanics = records.clone().filter_map(|index| Mechanic::read(table, index, level.cols()));
    for (sign, meaning, shape) in KINDS {
        if mechanics.clone().any(|mechanic| mechanic.kind_sign() == sign) {
            let sign = if matches!(sign, 'o' | '→') { sign } else { ' ' };
            entry(Symbol::new(shape, sign, WHITE, INK), format_args!("{meaning}"))?;
        }
    }
    if records.clone().any(|index| lone_far_end(table, index).is_some()) {
        entry(Symbol::new(FAR_END, ' ', WHITE, INK), format_args!("far end of a jump"))?;
    }
    let words = (0..table.name_count()).filter(|&name| {
        !table.name(name).1 && records.clone().any(|index| table.name_of(index) == name)
    });
    for name in words.take(MOST_NAMES) {
        let symbol = Symbol { shape: NAME, label: NameLabel::of_name(table, name), ink: INK };
        entry(symbol, format_args!("{}", Escaped(table.spelling(table.name(name).0), 22)))?;
    }
    if let Some(overlay) = scale.overlay {
        entry(room(scale::HOPELESS), format_args!("out of reach"))?;
        if !overlay.changed.is_empty() {
            entry(CHANGED, format_args!("change here"))?;
        }
    }
    if let Some(lowest) = scale.lowest() {
        entry(LOWEST, format_args!("lowest health: {}", lowest.hp))?;
    }
    entry(room(scale::WALL), format_args!("wall"))?;
    let tint = |colour| if scale.needs.is_some() { scale::FLOOR } else { colour };
    if let (damage @ 1.., _) = scale.strongest {
        let room = Symbol::new(SQUARE, '−', tint(scale::DAMAGE[2]), scale::DAMAGE_INK);
        entry(room, format_args!("damage, up to {damage}"))?;
    }
    if let (_, potion @ 1..) = scale.strongest {
        let room = Symbol::new(SQUARE, '+', tint(scale::POTION[2]), scale::POTION_INK);
        entry(room, format_args!("potion, up to {potion}"))?;
    }
    if let Some(loot) = level.loot() {
        entry(LOOT, format_args!("loot"))?;
        if loot.total() > 0 {
            entry(LOOT_ROUTE, format_args!("most loot: {}", loot.total()))?;
        }
    }
    for (shade, room) in scale::HEAT.map(room).into_iter().enumerate() {
        match scale.heat_band(shade) {
            Some((least, most)) if least == most => entry(room, format_args!("need {least}"))?,
            Some((least, _)) if least >= 100_000 => entry(room, format_args!("need from {least}"))?,
            Some((least, most)) => entry(room, format_args!("need {least} to {most}"))?,
            None => {}
        }
    }
    if level.places().any(|at| scale.colour(at) == scale::HOPELESS) {
        entry(room(scale::HOPELESS), format_args!("no health is enough"))?;
    }
    Ok(())
}

/// The key's height in pixels at this width.
#[inline]
pub fn height(scale: &Scale<'_>, width: usize) -> usize {
    let mut count = 0_usize;
    _ = entries(scale, &mut |_, _| {
        count += 1;
        Ok(())
    });
    count.div_ceil(width / ENTRY.0) * ENTRY.1
}

/// Draws the key down from `(0, 0)`.
#[inline]
pub fn draw(f: &mut Formatter<'_>, scale: &Scale<'_>, width: usize) -> fmt::Result {
    let columns = width / ENTRY.0;
    let mut i = 0;
    entries(scale, &mut |symbol, caption| {
        let (x, y) = (i % columns * ENTRY.0 + 10, i / columns * ENTRY.1 + 12);
        i += 1;
        symbol.draw(f, (x as f32, y as f32), 0.9)?;
        writeln!(f, r#"<text x="{}" y="{}" font-size="13">{caption}</text>"#, x + 16, y + 5)
    })
}
