//! What tells where a room is: the numbers of the rows and the columns, and a world's parts.

use core::fmt::{self, Formatter};

use super::scale::{self, Scale};
use super::xml::Escaped;
use crate::level::Level;

/// The pixels that a number needs to keep clear of the next.
const SPACING: usize = 24;

/// Draws in pixels, with the level's top left corner at `(0, 0)`.
#[inline]
pub fn draw(f: &mut Formatter<'_>, level: &Level<'_>, scale: &Scale) -> fmt::Result {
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
