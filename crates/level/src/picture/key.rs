//! The symbols of an SVG picture, and the key that explains them.

use core::fmt::{self, Formatter};

use super::labels::{Escaped, NameLabel, leads_back};
use super::scale::{self, Scale};
use crate::level::Level;
use crate::mechanic::view::{Mechanic, SIGNS};

/// The key's entries stand in columns this wide and rows this high, in pixels.
const ENTRY: (usize, usize) = (190, 24);

/// The key explains no more names than this.
const MOST_NAMES: usize = 40;

/// The outline of each kind of mechanic in the order of [`SIGNS`], as the attributes of a path.
pub const SHAPES: [&str; SIGNS.len()] = [
    r#"d="M-7-7h14v14h-14z" stroke-width="0.6""#,
    r#"d="M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0""#,
    r#"d="M-9 10V-1a9 9 0 0 1 18 0V10z" stroke-width="2.6""#,
    r#"d="M-10-9h20v18h-20zM-7-9v4M0-9v3M7-9v4M-7 9v-4M0 9v-3M7 9v-4" stroke-width="1.8""#,
    r#"d="M-10 9L-7-5h14L10 9zM1-5l5-6" stroke-width="1.5""#,
    r#"d="M-9-9h18v18h-18z" stroke-width="0.6""#,
    r#"d="M-10 9V-3h5v-3h6v-4h9V9z""#,
    r#"d="M-11 0l5.5-9.5h11L11 0L5.5 9.5h-11z""#,
    r#"d="M-9-9h18V2L0 10L-9 2z""#,
];
/// The outline of the far end of a jump that has no jump back.
pub const FAR_END: &str = r#"d="M-11 0l5.5-9.5h11L11 0L5.5 9.5h-11z" stroke-dasharray="2.5 2""#;
const NAME: &str = r#"d="M-10-9h20v18h-20z" stroke-width="0""#;

/// Something drawn about `(0, 0)`, within 10 units of it.
#[derive(Clone, Copy)]
pub enum Symbol {
    Start,
    Exit,
    Lowest,
    Loot,
    Line(RouteLine),
    /// A shape with a label in it. The shape is given as the attributes of a path.
    Labelled(&'static str, NameLabel),
    /// A room to change.
    Clear,
    /// A room of this colour, with a sign in this ink.
    Room(&'static str, &'static str, &'static str),
}

#[derive(Clone, Copy)]
pub enum RouteLine {
    Route,
    LootRoute,
}

impl RouteLine {
    /// Writes the attributes of a line of this width.
    #[inline]
    pub fn stroke(self, f: &mut Formatter<'_>, width: f32) -> fmt::Result {
        match self {
            Self::Route => write!(f, r#" stroke="{}" stroke-width="{width}""#, scale::INK),
            Self::LootRoute => write!(
                f,
                r##" stroke="#7a5c00" stroke-width="{width}" stroke-dasharray="{} {}""##,
                width * 2.0,
                width * 2.0
            ),
        }
    }
}

impl Symbol {
    #[inline]
    pub fn draw(self, f: &mut Formatter<'_>, (x, y): (f32, f32), size: f32) -> fmt::Result {
        let ink = scale::INK;
        let loot = scale::LOOT;
        write!(
            f,
            r#"<g transform="translate({x} {y}) scale({size})" text-anchor="middle" font-size="13" font-weight="bold">"#
        )?;
        match self {
            Self::Start => write!(
                f,
                r##"<circle r="9" fill="#fff" stroke="{ink}" stroke-width="2"/><text y="4.7">S</text>"##
            ),
            Self::Exit => write!(
                f,
                r##"<path d="M-9-9h18v18h-18z" fill="{ink}" stroke="#fff" stroke-width="1.5"/><text y="4.7" fill="#fff">E</text>"##
            ),
            Self::Lowest => write!(
                f,
                r##"<path d="M-10-8h20L0 10z" fill="#fff" stroke="{ink}" stroke-width="2"/><text y="3.5" font-size="12">!</text>"##
            ),
            Self::Loot => {
                write!(f, r#"<path d="M0-7l7 7-7 7-7-7z" fill="{loot}" stroke="{ink}"/>"#)
            }
            Self::Labelled(shape, label) => {
                let size = (24 / label.width()).min(13);
                write!(f, r#"<path {shape} fill="{}" stroke="{ink}"/>"#, label.colour)?;
                write!(f, r#"<text y="{}" font-size="{size}">{label}</text>"#, size as f32 * 0.375)
            }
            Self::Clear => write!(
                f,
                r##"<path d="M-9-9h18v18h-18z" fill="none" stroke="#fff" stroke-width="4"/><path d="M-9-9h18v18h-18zl18 18m0-18L-9 9" fill="none" stroke="#d1004d" stroke-width="2"/>"##
            ),
            Self::Line(line) => {
                f.write_str(r#"<path d="M-10 0h20""#)?;
                line.stroke(f, 2.5)?;
                f.write_str("/>")
            }
            Self::Room(colour, sign, ink) => write!(
                f,
                r##"<path d="M-9-9h18v18h-18z" fill="{colour}" stroke="#888"/><text y="4.5" fill="{ink}">{sign}</text>"##
            ),
        }?;
        f.write_str("</g>\n")
    }
}

/// Calls `entry` with each symbol that the level's picture uses, and its caption.
#[inline]
fn entries(
    level: &Level<'_>,
    scale: &Scale<'_>,
    entry: &mut dyn FnMut(Symbol, fmt::Arguments<'_>) -> fmt::Result,
) -> fmt::Result {
    entry(Symbol::Start, format_args!("start"))?;
    if level.data.options.has_exits {
        entry(Symbol::Exit, format_args!("exit"))?;
    }
    if !level.data.moves.is_empty() {
        entry(Symbol::Line(RouteLine::Route), format_args!("route"))?;
    }
    let table = level.data.table;
    let mechanics =
        table.of_all_rooms().filter_map(|index| Mechanic::read(table, index, level.cols()));
    for (kind, (sign, meaning)) in SIGNS.into_iter().enumerate() {
        if mechanics.clone().any(|mechanic| mechanic.sign_index() == kind) {
            let sign = if matches!(sign, 'o' | '→') { sign } else { ' ' };
            entry(
                Symbol::Labelled(SHAPES[kind], NameLabel::plain(sign)),
                format_args!("{meaning}"),
            )?;
        }
    }
    if table
        .of_all_rooms()
        .any(|index| table.stored(index).far_end().is_some() && !leads_back(table, index))
    {
        entry(Symbol::Labelled(FAR_END, NameLabel::plain(' ')), format_args!("far end of a jump"))?;
    }
    let words = (0..table.name_count()).filter(|&name| {
        !table.name(name).1 && table.of_all_rooms().any(|index| table.name_of(index) == name)
    });
    for name in words.take(MOST_NAMES) {
        entry(
            Symbol::Labelled(NAME, NameLabel::of_name(table, name)),
            format_args!("{}", Escaped(table.spelling(table.name(name).0), 22)),
        )?;
    }
    if let Some(overlay) = scale.overlay {
        entry(Symbol::Room(scale::HOPELESS, "", scale::INK), format_args!("out of reach"))?;
        if !overlay.changed.is_empty() {
            entry(Symbol::Clear, format_args!("change here"))?;
        }
    }
    if let Some(lowest) = scale.lowest(level) {
        entry(Symbol::Lowest, format_args!("lowest health: {}", lowest.hp))?;
    }
    entry(Symbol::Room(scale::WALL, "", scale::INK), format_args!("wall"))?;
    let tint = |colour| if scale.needs.is_some() { scale::FLOOR } else { colour };
    if let (damage @ 1.., _) = scale.strongest {
        let room = Symbol::Room(tint(scale::DAMAGE[2]), "−", scale::DAMAGE_INK);
        entry(room, format_args!("damage, up to {damage}"))?;
    }
    if let (_, potion @ 1..) = scale.strongest {
        let room = Symbol::Room(tint(scale::POTION[2]), "+", scale::POTION_INK);
        entry(room, format_args!("potion, up to {potion}"))?;
    }
    if let Some(loot) = level.loot() {
        entry(Symbol::Loot, format_args!("loot"))?;
        if loot.total() > 0 {
            entry(Symbol::Line(RouteLine::LootRoute), format_args!("most loot: {}", loot.total()))?;
        }
    }
    for (shade, colour) in scale::HEAT.into_iter().enumerate() {
        let room = Symbol::Room(colour, "", scale::INK);
        match scale.heat_band(shade) {
            Some((least, most)) if least == most => entry(room, format_args!("need {least}"))?,
            Some((least, _)) if least >= 100_000 => entry(room, format_args!("need from {least}"))?,
            Some((least, most)) => entry(room, format_args!("need {least} to {most}"))?,
            None => {}
        }
    }
    if level.places().any(|at| scale.colour(level, at) == scale::HOPELESS) {
        entry(Symbol::Room(scale::HOPELESS, "", scale::INK), format_args!("no health is enough"))?;
    }
    Ok(())
}

/// The key's height in pixels at this width.
#[inline]
pub fn height(level: &Level<'_>, scale: &Scale<'_>, width: usize) -> usize {
    let mut count = 0_usize;
    _ = entries(level, scale, &mut |_, _| {
        count += 1;
        Ok(())
    });
    count.div_ceil(width / ENTRY.0) * ENTRY.1
}

/// Draws the key down from `(0, 0)`.
#[inline]
pub fn draw(
    f: &mut Formatter<'_>,
    level: &Level<'_>,
    scale: &Scale<'_>,
    width: usize,
) -> fmt::Result {
    let columns = width / ENTRY.0;
    let mut i = 0;
    entries(level, scale, &mut |symbol, caption| {
        let (x, y) = (i % columns * ENTRY.0 + 10, i / columns * ENTRY.1 + 12);
        i += 1;
        symbol.draw(f, (x as f32, y as f32), 0.9)?;
        writeln!(f, r#"<text x="{}" y="{}" font-size="13">{caption}</text>"#, x + 16, y + 5)
    })
}
