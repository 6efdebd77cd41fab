//! A level as an SVG picture.

use core::fmt::{self, Formatter};

use super::badges::{self, centre};
use super::key::{self, RouteLine, Symbol};
use super::labels::Escaped;
use super::scale::{self, Overlay, ROOM, Scale, shown_effect};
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
        let scale = &Scale::of(level, self.overlay);
        let inner = (level.data.cols * scale.pixels).max(LEAST_WIDTH);
        let key_top = HEADING + level.data.rows * scale.pixels + MARGIN;
        let width = LEFT + inner + MARGIN;
        let height = key_top + key::height(level, scale, inner) + MARGIN;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" fill="{}">"#,
            scale::INK
        )?;
        heading(f, level, scale, inner)?;

        let zoom = scale.pixels as f32 / ROOM as f32;
        writeln!(f, r#"<g transform="translate({LEFT} {HEADING}) scale({zoom})">"#)?;
        rooms(f, level, scale)?;
        if !scale.shows_numbers() {
            signs(f, level, scale)?;
        }
        if let Some(loot) = level.loot().filter(|loot| loot.total() > 0) {
            line(f, loot.route(), RouteLine::LootRoute, scale)?;
        }
        line(f, level.route(), RouteLine::Route, scale)?;
        arrows(f, level.route(), scale)?;
        badges::badges(f, level, scale)?;
        if scale.shows_numbers() {
            numbers(f, level, scale)?;
        }
        badges::overlay(f, level, scale)?;
        markers(f, level, scale)?;

        writeln!(f, "</g>\n<g transform=\"translate({LEFT} {HEADING})\">")?;
        frame(f, level, scale)?;
        writeln!(f, "</g>\n<g transform=\"translate({MARGIN} {key_top})\">")?;
        key::draw(f, level, scale, inner)?;
        f.write_str("</g>\n</svg>\n")
    }
}

#[inline]
fn heading(
    f: &mut Formatter<'_>,
    level: &Level<'_>,
    scale: &Scale<'_>,
    width: usize,
) -> fmt::Result {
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
fn rooms(f: &mut Formatter<'_>, level: &Level<'_>, scale: &Scale<'_>) -> fmt::Result {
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
                if col < level.data.cols && scale.colour(level, (row, col)) == colour {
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
fn signs(f: &mut Formatter<'_>, level: &Level<'_>, scale: &Scale<'_>) -> fmt::Result {
    for (ink, sign) in [(scale::DAMAGE_INK, -1), (scale::POTION_INK, 1)] {
        write!(f, r#"<path stroke="{ink}" stroke-width="3" stroke-opacity="0.7" d=""#)?;
        for at in level.places() {
            let Some(effect) = shown_effect(level, at).filter(|effect| effect.signum() == sign)
            else {
                continue;
            };
            let (x, y) = centre(at);
            let arm = 3 + 2 * scale.strength(effect);
            write!(f, "M{} {y}h{}", x - arm, 2 * arm)?;
            if sign > 0 {
                write!(f, "m-{arm}-{arm}v{}", 2 * arm)?;
            }
        }
        f.write_str("\"/>\n")?;
    }
    let Some(loot) = level.loot() else { return Ok(()) };
    write!(f, r#"<path fill="{}" stroke="{}" d=""#, scale::LOOT, scale::INK)?;
    for (x, y) in level.places().filter(|&at| loot.at(at) > 0).map(centre) {
        write!(f, "M{x} {}l7 7-7 7-7-7z", y - 7)?;
    }
    f.write_str("\"/>\n")
}

/// Effects and loot in digits. Each is drawn twice, first as a halo that parts it from the route.
#[inline]
fn numbers(f: &mut Formatter<'_>, level: &Level<'_>, scale: &Scale<'_>) -> fmt::Result {
    let fit = |number: u32, most: f32| (24.0 / (number.ilog10() + 2) as f32).min(most);
    f.write_str("<g text-anchor=\"middle\" font-weight=\"bold\" stroke-linejoin=\"round\">\n")?;
    for at in level.places() {
        let (x, y) = centre(at);
        if let Some(effect) = shown_effect(level, at).filter(|&effect| effect != 0) {
            let (sign, ink) =
                if effect < 0 { ('−', scale::DAMAGE_INK) } else { ('+', scale::POTION_INK) };
            let amount = effect.unsigned_abs();
            let halo = scale.colour(level, at);
            let size = fit(amount, 7.5);
            let y = y as f32 + size * 0.35;
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" font-size="{size}" stroke="{halo}" stroke-width="3">{sign}{amount}</text>"#
            )?;
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{ink}">{sign}{amount}</text>"#
            )?;
        }
        if let Some(amount @ 1..) = level.loot().map(|loot| loot.at(at)) {
            Symbol::Loot.draw(f, (x as f32 - 6.5, y as f32 + 6.5), 0.4)?;
            let size = fit(amount, 7.5) * 0.6;
            writeln!(
                f,
                r#"<text x="{}" y="{}" font-size="{size}" text-anchor="start">{amount}</text>"#,
                x - 3,
                y + 8
            )?;
        }
    }
    f.write_str("</g>\n")
}

/// A route as a line through its rooms. Where rooms are small, a wider white line lies under it.
#[inline]
fn line(
    f: &mut Formatter<'_>,
    route: Route<'_>,
    line: RouteLine,
    scale: &Scale<'_>,
) -> fmt::Result {
    let pixels = if scale.shows_numbers() { 2.5 } else { 3.5 };
    let width = (pixels * ROOM as f32 / scale.pixels as f32).max(1.0);
    let casings: &[bool] = if scale.shows_numbers() { &[false] } else { &[true, false] };
    for &casing in casings {
        f.write_str(r#"<path fill="none" stroke-linejoin="round""#)?;
        if casing {
            write!(f, r##" stroke="#fff" stroke-width="{}""##, width * 2.2)?;
        } else {
            line.stroke(f, width * if matches!(line, RouteLine::LootRoute) { 1.5 } else { 1.0 })?;
        }
        f.write_str(" d=\"")?;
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
    write!(f, r##"<path fill="{}" stroke="#fff" stroke-width="{}" d=""##, scale::INK, size / 8.0)?;
    for step in route.outline().step_by(24_usize.div_ceil(scale.pixels)) {
        let Way::Step(direction) = step.way else { continue };
        let (down, right) = OFFSETS[direction as usize];
        let (dx, dy) = (right as f32, down as f32);
        // The head begins where the step enters the room, so that of a step back does not cover it.
        let x = centre(step.at).0 as f32 - dx * ROOM as f32 / 2.0;
        let y = centre(step.at).1 as f32 - dy * ROOM as f32 / 2.0;
        let (along, across) = (1.4 * size, 0.9 * size);
        write!(
            f,
            "M{} {}L{} {}L{} {}z",
            x + dx * along,
            y + dy * along,
            x - dy * across,
            y + dx * across,
            x + dy * across,
            y - dx * across
        )?;
    }
    f.write_str("\"/>\n")
}

/// The start, the exits and the lowest point. They sit in a room's upper corners, and stay large
/// enough to find however small the rooms are.
#[inline]
fn markers(f: &mut Formatter<'_>, level: &Level<'_>, scale: &Scale<'_>) -> fmt::Result {
    let size = (0.85 * ROOM as f32 / scale.pixels as f32).max(0.36);
    let aside = if scale.shows_numbers() { 6.5 } else { 0.0 };
    let mut mark = |symbol: Symbol, at, dx: f32, dy: f32| {
        let (x, y) = centre(at);
        symbol.draw(f, (x as f32 + dx, y as f32 + dy), size)
    };
    // Where rooms are tiny, a few potions would be lost among them.
    let potions = level.places().filter(|&at| shown_effect(level, at) > Some(0));
    if scale.pixels < 12 && potions.clone().count() <= FEW_POTIONS {
        let potion = Symbol::Room(scale::POTION[2], "+", scale::POTION_INK);
        potions.into_iter().try_for_each(|at| mark(potion, at, 0.0, 0.0))?;
    }
    level.exits().try_for_each(|at| mark(Symbol::Exit, at, -aside, -aside))?;
    let shift = if level.is_exit(level.start()) { 16.0 * size } else { 0.0 };
    mark(Symbol::Start, level.start(), -aside, shift - aside)?;
    let table = level.data.table;
    for record in table.of_room(STAGES as usize).skip(1) {
        let room = table.fields(record)[0] as usize;
        mark(Symbol::Start, (room / level.cols(), room % level.cols()), -aside, -aside)?;
    }
    let Some(lowest) = scale.lowest(level) else { return Ok(()) };
    let shared = lowest.at == level.start() || level.is_exit(lowest.at);
    let dx = if shared { (19.0 * size - aside).max(0.0) } else { -aside };
    mark(Symbol::Lowest, lowest.at, dx, -aside)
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
fn frame(f: &mut Formatter<'_>, level: &Level<'_>, scale: &Scale<'_>) -> fmt::Result {
    let pixels = scale.pixels;
    let every = [1, 2, 5, 10].into_iter().find(|every| every * pixels >= SPACING).unwrap_or(20);
    f.write_str("<g font-size=\"11\" fill=\"#555\" text-anchor=\"middle\">\n")?;
    for col in (0..level.data.cols).step_by(every) {
        writeln!(f, r#"<text x="{}" y="-5">{col}</text>"#, col * pixels + pixels / 2)?;
    }
    for row in (0..level.data.rows).step_by(every) {
        writeln!(
            f,
            r#"<text x="-4" y="{}" text-anchor="end">{row}</text>"#,
            row * pixels + pixels / 2 + 4
        )?;
    }
    f.write_str("</g>\n")?;
    for part in level.parts() {
        let x = part.first.1 * pixels;
        let y = part.first.0 * pixels;
        let width = part.cols * pixels;
        let height = part.rows * pixels;
        let ink = scale::INK;
        writeln!(
            f,
            r#"<path d="M{x} {y}h{width}v{height}h-{width}z" fill="none" stroke="{ink}" stroke-width="2"/>"#
        )?;
        let most = (width / 7).max(2) - 1;
        let plate = 7 * part.name.chars().count().min(most + 1) + 6;
        // The name stands in the bottom right corner, which the markers of a room leave free.
        let (right, bottom) = (x + width, y + height);
        writeln!(f, r#"<path d="M{right} {bottom}h-{plate}v-14h{plate}z" fill="{ink}"/>"#)?;
        let name = Escaped(part.name, most);
        writeln!(
            f,
            r##"<text x="{}" y="{}" font-size="11" fill="#fff" text-anchor="end">{name}</text>"##,
            right.saturating_sub(3),
            bottom.saturating_sub(3)
        )?;
    }
    Ok(())
}
