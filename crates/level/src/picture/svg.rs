//! A level as an SVG picture.

use core::fmt::{self, Formatter};

use super::badges::{self, centre};
use super::key::{self, Symbol};
use super::labels::Escaped;
use super::scale::{self, INK, Overlay, ROOM, Scale, WHITE};
use crate::grid::direction::{OFFSETS, Way};
use crate::level::route::{Route, steps_taken};
use crate::level::{Level, LevelData};
use crate::mechanic::stored::STAGES;

const MARGIN: usize = 16;
/// The pixels left of the level, and above it.
const LEFT: usize = 34;
const HEADING: usize = 76;
const LEAST_WIDTH: usize = 380;
const FEW_POTIONS: usize = 100;

impl<'a> Level<'a> {
    /// The level as an SVG picture, written by `Display`.
    ///
    /// ```
    /// # use dungeon::{Level, Rules, solve};
    /// const HALL: Level = solve(&[[-2, 5, -4]], Rules::new()).as_level();
    /// assert!(HALL.svg().to_string().starts_with("<svg"));
    /// ```
    #[must_use]
    #[inline]
    pub fn svg(&self) -> Svg<'a> {
        Svg { level: *self, overlay: None }
    }
}

/// A picture of a level, from [`Level::svg`]. `Display` writes it.
///
/// It shows walls, effects, mechanics, the start, the exits, loot, the route with its lowest point, and
/// needs as a heat map where they are kept, with a key. A key and its door, a lever and its gate, and the
/// two ends of a jump share a colour and a label. Effects are numbers up to 50 rooms a
/// side, and signs above that. It has no ids, styles or scripts, so several can stand in one HTML
/// page. The picture is for people, and its look may change.
#[derive(Clone, Copy, Debug)]
pub struct Svg<'a> {
    pub(crate) level: Level<'a>,
    pub(crate) overlay: Option<Overlay<'a>>,
}

impl fmt::Display for Svg<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let level = &self.level;
        let scale = &Scale::of(self.level, self.overlay);
        let inner = (level.data.cols * scale.pixels).max(LEAST_WIDTH);
        let key_top = HEADING + level.data.rows * scale.pixels + MARGIN;
        let width = LEFT + inner + MARGIN;
        let height = key_top + key::height(scale, inner) + MARGIN;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" fill="{INK}">"#
        )?;
        heading(f, scale, inner)?;

        let zoom = scale.pixels as f32 / ROOM as f32;
        writeln!(f, r#"<g transform="translate({LEFT} {HEADING}) scale({zoom})">"#)?;
        rooms(f, scale)?;
        if !scale.shows_numbers() {
            signs(f, scale)?;
        }
        let width = if scale.shows_numbers() { 2.5 } else { 3.5 };
        if let Some(loot) = level.loot().filter(|loot| loot.total() > 0) {
            line(f, scale, loot.route(), scale::LOOT_INK, 1.5 * width)?;
        }
        line(f, scale, level.route(), INK, width)?;
        arrows(f, level.route(), scale)?;
        badges::badges(f, scale)?;
        if scale.shows_numbers() {
            numbers(f, scale)?;
        }
        badges::overlay(f, scale)?;
        markers(f, scale)?;

        writeln!(f, "</g>\n<g transform=\"translate({LEFT} {HEADING})\">")?;
        frame(f, scale)?;
        writeln!(f, "</g>\n<g transform=\"translate({MARGIN} {key_top})\">")?;
        key::draw(f, scale, inner)?;
        f.write_str("</g>\n</svg>\n")
    }
}

#[inline]
fn heading(f: &mut Formatter<'_>, scale: &Scale<'_>, width: usize) -> fmt::Result {
    let level = &scale.level;
    let name = if level.data.name.is_empty() { "level" } else { level.data.name };
    writeln!(f, "<title>{}</title>", Escaped(name, usize::MAX))?;
    writeln!(f, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
    let name = Escaped(name, width / 13);
    writeln!(f, r#"<text x="{MARGIN}" y="28" font-size="18" font-weight="bold">{name}</text>"#)?;
    let LevelData { rows, cols, min_hp, .. } = level.data;
    write!(f, r#"<text x="{MARGIN}" y="48" font-size="13">{rows}×{cols}, "#)?;
    if let Some(margin) = level.margin() {
        write!(f, "margin {margin}, ")?;
    }
    match (scale.overlay, steps_taken(level)) {
        (Some(overlay), _) if overlay.has_health => {
            write!(f, "{}: min_hp {min_hp}", overlay.caption)
        }
        (Some(overlay), _) => f.write_str(overlay.caption),
        (None, 1) => write!(f, "min_hp {min_hp}, 1 step"),
        (None, steps) => write!(f, "min_hp {min_hp}, {steps} steps"),
    }?;
    f.write_str("</text>\n")
}

/// One path for each colour, in which neighbours in a row are one rectangle.
#[inline]
fn rooms(f: &mut Formatter<'_>, scale: &Scale<'_>) -> fmt::Result {
    let level = &scale.level;
    let (width, height) = (level.data.cols * ROOM, level.data.rows * ROOM);
    writeln!(f, r#"<path d="M0 0h{width}v{height}H0z" fill="{}"/>"#, scale::FLOOR)?;
    let shades: [&[&str]; 3] = match scale.needs {
        Some(_) => [&scale::HEAT, &[scale::HOPELESS], &[scale::WALL]],
        None => [&scale::DAMAGE, &scale::POTION, &[scale::WALL]],
    };
    for &colour in shades.into_iter().flatten() {
        write!(f, r#"<path shape-rendering="crispEdges" fill="{colour}" d=""#)?;
        for row in 0..level.data.rows {
            let mut run = 0;
            for col in 0..=level.data.cols {
                if col < level.data.cols && scale.colour((row, col)) == colour {
                    run += ROOM;
                } else if run > 0 {
                    write!(f, "M{} {}h{run}v{ROOM}h-{run}z", col * ROOM - run, row * ROOM)?;
                    run = 0;
                }
            }
        }
        f.write_str("\"/>\n")?;
    }
    write!(
        f,
        r##"<path fill="none" stroke="#888" stroke-width="0.3" d="M0 0h{width}v{height}H0z"##
    )?;
    if scale.shows_numbers() {
        (1..level.data.rows).try_for_each(|row| write!(f, "M0 {}h{width}", row * ROOM))?;
        (1..level.data.cols).try_for_each(|col| write!(f, "M{} 0v{height}", col * ROOM))?;
    }
    f.write_str("\"/>\n")
}

/// Effects as a minus or a plus that grows with the effect, and loot as small diamonds.
#[inline]
fn signs(f: &mut Formatter<'_>, scale: &Scale<'_>) -> fmt::Result {
    let level = &scale.level;
    for (ink, sign) in [(scale::DAMAGE_INK, -1), (scale::POTION_INK, 1)] {
        write!(f, r#"<path stroke="{ink}" stroke-width="3" stroke-opacity="0.7" d=""#)?;
        for at in level.places().filter(|&at| scale.effect(at).signum() == sign) {
            let (x, y) = centre(at);
            let arm = (3 + 2 * scale.strength(scale.effect(at))) as f32;
            write!(f, "M{} {y}h{}", x - arm, 2.0 * arm)?;
            if sign > 0 {
                write!(f, "m-{arm}-{arm}v{}", 2.0 * arm)?;
            }
        }
        f.write_str("\"/>\n")?;
    }
    let Some(loot) = level.loot() else { return Ok(()) };
    write!(f, r#"<path fill="{}" stroke="{INK}" d=""#, scale::LOOT)?;
    for (x, y) in level.places().filter(|&at| loot.at(at) > 0).map(centre) {
        write!(f, "M{x} {}l7 7-7 7-7-7z", y - 7.0)?;
    }
    f.write_str("\"/>\n")
}

/// Effects and loot in digits. Each is drawn twice, first as a halo that parts it from the route.
#[inline]
fn numbers(f: &mut Formatter<'_>, scale: &Scale<'_>) -> fmt::Result {
    let level = &scale.level;
    let fit = |number: u32, most: f32| (24.0 / (number.ilog10() + 2) as f32).min(most);
    f.write_str("<g text-anchor=\"middle\" font-weight=\"bold\" stroke-linejoin=\"round\">\n")?;
    for at in level.places() {
        let (x, y) = centre(at);
        let effect = scale.effect(at);
        if effect != 0 {
            let (sign, ink) =
                if effect < 0 { ('−', scale::DAMAGE_INK) } else { ('+', scale::POTION_INK) };
            let amount = effect.unsigned_abs();
            let halo = scale.colour(at);
            let size = fit(amount, 7.5);
            for (fill, halo_width) in [(halo, 3), (ink, 0)] {
                write!(f, r#"<text x="{x}" y="{}" font-size="{size}" "#, y + size * 0.35)?;
                write!(f, r#"fill="{fill}" stroke="{halo}" stroke-width="{halo_width}">"#)?;
                writeln!(f, "{sign}{amount}</text>")?;
            }
        }
        if let Some(amount @ 1..) = level.loot().map(|loot| loot.at(at)) {
            key::LOOT.draw(f, (x - 6.5, y + 6.5), 0.4)?;
            write!(f, r#"<text x="{}" y="{}" text-anchor="start" "#, x - 3.0, y + 8.0)?;
            writeln!(f, r#"font-size="{}">{amount}</text>"#, fit(amount, 7.5) * 0.6)?;
        }
    }
    f.write_str("</g>\n")
}

/// A route as a line through its rooms, which is dashed unless it is in [`INK`]. Where rooms are small, a
/// wider white line lies under it.
#[inline]
fn line(
    f: &mut Formatter<'_>,
    scale: &Scale<'_>,
    route: Route<'_>,
    ink: &str,
    pixels: f32,
) -> fmt::Result {
    let width = (pixels * ROOM as f32 / scale.pixels as f32).max(1.0);
    let dash = if ink == INK { 0.0 } else { 2.0 * width };
    let strokes = [(WHITE, 2.2 * width, 0.0), (ink, width, dash)];
    for (ink, width, dash) in &strokes[usize::from(scale.shows_numbers())..] {
        write!(f, r#"<path fill="none" stroke-linejoin="round" stroke="{ink}" "#)?;
        write!(f, r#"stroke-width="{width}" stroke-dasharray="{dash}" d=""#)?;
        for step in route.clone().outline() {
            // A jump is a gap, whose ends share a label.
            let pen = if matches!(step.way, Way::Step(_)) { 'L' } else { 'M' };
            let (x, y) = centre(step.at);
            write!(f, "{pen}{x},{y}")?;
        }
        f.write_str("\"/>\n")?;
    }
    Ok(())
}

/// An arrowhead on each step of a route, or where rooms are small on every few.
#[inline]
fn arrows(f: &mut Formatter<'_>, route: Route<'_>, scale: &Scale<'_>) -> fmt::Result {
    let size = (5.0 * ROOM as f32 / scale.pixels as f32).max(2.0);
    write!(f, r#"<path fill="{INK}" stroke="{WHITE}" stroke-width="{}" d=""#, size / 8.0)?;
    for step in route.outline().step_by(24_usize.div_ceil(scale.pixels)) {
        let Way::Step(direction) = step.way else { continue };
        let (down, right) = OFFSETS[direction as usize];
        let (dx, dy) = (right as f32, down as f32);
        let (x, y) = centre(step.at);
        // The head begins where the step enters the room, so that of a step back does not cover it.
        for (pen, along, across) in [("M", 1.4, 0.0), ("L", 0.0, 0.9), ("L", 0.0, -0.9)] {
            let along = along * size - ROOM as f32 / 2.0;
            let across = across * size;
            write!(f, "{pen}{} {}", x + dx * along - dy * across, y + dy * along + dx * across)?;
        }
        f.write_str("z")?;
    }
    f.write_str("\"/>\n")
}

/// The start, the exits and the lowest point. They sit in a room's upper corners, and stay large
/// enough to find however small the rooms are.
#[inline]
fn markers(f: &mut Formatter<'_>, scale: &Scale<'_>) -> fmt::Result {
    let level = &scale.level;
    let size = (0.85 * ROOM as f32 / scale.pixels as f32).max(0.36);
    let aside = if scale.shows_numbers() { 6.5 } else { 0.0 };
    let mut mark = |symbol: Symbol, at, dx: f32, dy: f32| {
        let (x, y) = centre(at);
        symbol.draw(f, (x + dx, y + dy), size)
    };
    // Where rooms are tiny, a few potions would be lost among them.
    let potions = level.places().filter(|&at| scale.effect(at) > 0);
    if scale.pixels < 12 && potions.clone().count() <= FEW_POTIONS {
        potions.into_iter().try_for_each(|at| mark(key::POTION, at, 0.0, 0.0))?;
    }
    level.exits().try_for_each(|at| mark(key::EXIT, at, -aside, -aside))?;
    let shift = if level.is_exit(level.start()) { 16.0 * size } else { 0.0 };
    mark(key::START, level.start(), -aside, shift - aside)?;
    let table = level.data.table;
    for record in table.of_room(STAGES as usize).skip(1) {
        let room = table.fields(record)[0] as usize;
        mark(key::START, (room / level.cols(), room % level.cols()), -aside, -aside)?;
    }
    let Some(lowest) = scale.lowest() else { return Ok(()) };
    let shared = lowest.at == level.start() || level.is_exit(lowest.at);
    let dx = if shared { (19.0 * size - aside).max(0.0) } else { -aside };
    mark(key::LOWEST, lowest.at, dx, -aside)
}

/// The picture of a level that fails.
pub fn with_overlay<'a>(level: Level<'a>, overlay: Overlay<'a>) -> Svg<'a> {
    Svg { level, overlay: Some(overlay) }
}

/// The pixels that a number needs to keep clear of the next.
const SPACING: usize = 24;

/// Draws the numbers of the rows and the columns, and the outlines of a world's parts. It draws in
/// pixels, with the level's top left corner at `(0, 0)`.
#[inline]
fn frame(f: &mut Formatter<'_>, scale: &Scale<'_>) -> fmt::Result {
    let level = &scale.level;
    let pixels = scale.pixels;
    let every = [1, 2, 5, 10].into_iter().find(|every| every * pixels >= SPACING).unwrap_or(20);
    f.write_str("<g font-size=\"11\" fill=\"#555\" text-anchor=\"middle\">\n")?;
    for col in (0..level.data.cols).step_by(every) {
        writeln!(f, r#"<text x="{}" y="-5">{col}</text>"#, col * pixels + pixels / 2)?;
    }
    for row in (0..level.data.rows).step_by(every) {
        let y = row * pixels + pixels / 2 + 4;
        writeln!(f, r#"<text x="-4" y="{y}" text-anchor="end">{row}</text>"#)?;
    }
    f.write_str("</g>\n")?;
    for part in level.parts() {
        let width = part.cols * pixels;
        let height = part.rows * pixels;
        let most = (width / 7).max(2) - 1;
        let plate = 7 * part.name.chars().count().min(most + 1) + 6;
        // The name stands in the bottom right corner, which the markers of a room leave free.
        let corner = (part.first.1 * pixels + width, part.first.0 * pixels + height);
        write!(f, r#"<g transform="translate{corner:?}"><path d="M0 0h-{plate}v-14H0z"/>"#)?;
        write!(f, r#"<path d="M0 0h-{width}v-{height}H0z" fill="none" stroke="{INK}" "#)?;
        write!(f, r#"stroke-width="2"/><text x="-3" y="-3" font-size="11" fill="{WHITE}" "#)?;
        writeln!(f, r#"text-anchor="end">{}</text></g>"#, Escaped(part.name, most))?;
    }
    Ok(())
}
