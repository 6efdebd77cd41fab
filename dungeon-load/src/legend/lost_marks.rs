//! Warnings about marks whose meaning does not reach the rooms, and about a misread `S` or `E`.

use super::matching::Matcher;
use super::meaning::Meaning;
use super::objects::covered;
use super::room_sum::RoomSum;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::quoted;
use crate::diagnostic::site::Given;
use crate::marks::level::MarkedLevel;
use crate::marks::mark::{Mark, Role};
use crate::marks::object::{Area, Object, Point, bounds, edges};
use crate::settings::legend::{Arm, Pattern};

/// The first warning of each kind.
pub fn find(
    marked: &MarkedLevel,
    meanings: &[Meaning],
    rooms: &[RoomSum],
    matcher: &Matcher<'_>,
) -> Vec<Diagnostic> {
    let about = |is_odd: &dyn Fn(&Object, &Meaning) -> bool, message: &str| {
        let mut objects =
            marked.objects.iter().filter(|object| marked.marks[object.mark].role == Role::Object);
        let object = objects.find(|object| is_odd(object, &meanings[object.mark]))?;
        Some(marked.site.mistake(message).at(marked.place_of_object(object)))
    };
    let all = [
        cut_off(marked, matcher),
        about(
            &|object, meaning| is_cut_off(marked, object, meaning),
            "this object's centre is outside the level, so what it means there is cut off: move \
             it in",
        ),
        about(
            &|object, meaning| (meaning.wall || meaning.blocks) && leaks(marked, object, rooms),
            "this wall or door is thinner than a room, and runs through rooms that it leaves \
             open: make it cover their centres",
        ),
        built_in_end(
            marked,
            meanings,
            matcher.arms(),
            "S",
            "start",
            |meaning| meaning.start,
            |arm| arm.meanings.start,
        ),
        built_in_end(
            marked,
            meanings,
            matcher.arms(),
            "E",
            "exit",
            |meaning| meaning.exit,
            |arm| arm.meanings.exit,
        ),
    ];
    all.into_iter().flatten().map(Diagnostic::into_warning).collect()
}

/// Warns of a tile that affects play, and that its layer's offset has moved out of the level.
fn cut_off(marked: &MarkedLevel, matcher: &Matcher<'_>) -> Option<Diagnostic> {
    let matters = |meaning: Option<Meaning>| meaning.is_some_and(|meaning| meaning.matters());
    let lost = marked
        .cut_off
        .iter()
        .find(|mark| matcher.mark(mark, &marked.layers[mark.layer]).is_ok_and(matters))?;
    Some(marked.mistake(format!(
        "tiles of layer {} that mean something lie outside the level, and are cut off: take back \
         the layer's offset, or erase them",
        quoted(&marked.layers[lost.layer].names[0])
    )))
}

/// Whether an object's centre is outside the level, and something that it means reaches no room.
fn is_cut_off(marked: &MarkedLevel, object: &Object, meaning: &Meaning) -> bool {
    let acts_on_its_area = !meaning.mechanics.is_empty() || meaning.each != 0;
    marked.room_at(object.spot).is_none()
        && (meaning.needs_its_spot() || (acts_on_its_area && covered(marked, object).is_empty()))
}

/// Whether a long, thin object has a point on its outline with no wall within half a room.
fn leaks(marked: &MarkedLevel, object: &Object, rooms: &[RoomSum]) -> bool {
    let Area::Within(corners) = &object.area else { return false };
    let Some((least, most)) = bounds(corners) else { return false };
    let length = |(from, to): (Point, Point)| (to.0 - from.0).hypot(to.1 - from.1);
    let twice_area: f64 = edges(corners).map(|(from, to)| from.0 * to.1 - to.0 * from.1).sum();
    if length((least, most)) < 1.5 || twice_area.abs() >= edges(corners).map(length).sum() {
        return false;
    }
    let is_shut =
        |point: Point| marked.room_at(point).map(|room| rooms[room].wall || rooms[room].blocks);
    let is_guarded = |(x, y): Point| {
        is_shut((x, y)).is_none()
            || [(0.0, 0.0), (0.5, 0.0), (-0.5, 0.0), (0.0, 0.5), (0.0, -0.5)]
                .into_iter()
                .any(|step| is_shut((x + step.0, y + step.1)) == Some(true))
    };
    // A corner may reach a little into a room, which may lie aslant from the nearest wall.
    let is_loose = |&(x, y): &Point| {
        let (x, y) = (x + (object.spot.0 - x) / 1000.0, y + (object.spot.1 - y) / 1000.0);
        let around = [(0.5, 0.5), (0.5, -0.5), (-0.5, 0.5), (-0.5, -0.5)];
        is_shut((x, y)).is_some()
            && around.iter().all(|step| is_shut((x + step.0, y + step.1)) != Some(true))
    };
    corners.iter().any(is_loose)
        || edges(corners).any(|(from, to)| {
            let steps = (2.0 * length((from, to))).min(10_000.0) as u32;
            (1..steps)
                .map(|i| f64::from(i) / f64::from(steps))
                .any(|t| !is_guarded((from.0 + t * (to.0 - from.0), from.1 + t * (to.1 - from.1))))
        })
}

/// Warns of a built-in `S` or `E` where the legend has a start or an exit of its own, since the
/// letter probably stands for something else.
fn built_in_end(
    marked: &MarkedLevel,
    meanings: &[Meaning],
    arms: &[Arm],
    letter: &str,
    end: &str,
    is_end: fn(&Meaning) -> bool,
    gives_end: fn(&Arm) -> bool,
) -> Option<Diagnostic> {
    let mark = meanings.iter().position(|meaning| meaning.arm.is_none() && is_end(meaning))?;
    let is_symbol = |pattern: &Pattern| {
        matches!(pattern, Pattern::Chars(_))
            || matches!(pattern, Pattern::Word(word) if word.chars().count() == 1)
    };
    let has_own = meanings.iter().any(|meaning| meaning.arm.is_some() && is_end(meaning))
        || arms.iter().any(|arm| {
            gives_end(arm) && arm.patterns.iter().any(|pattern| is_symbol(&pattern.value))
        });
    let message = format!(
        "`{letter}` is read as the built-in {end}, although the legend has its own: give it an \
         arm, which may be `'{letter}' => {end}`"
    );
    has_own.then(|| marked.at_first(mark, marked.site.mistake(message)))
}

/// With `'A'..='Z' => door(mark)` an `S` is a door, and the level would silently start in a corner.
pub fn start_in_a_range(
    marked: &MarkedLevel,
    meanings: &[Meaning],
    arms: &[Arm],
) -> Option<Diagnostic> {
    let is_taken = |(mark, meaning): (&Mark, &Meaning)| {
        let is_range = |pattern: &Given<Pattern>| match &pattern.value {
            Pattern::Chars(chars) => chars.contains(&'S'),
            _ => false,
        };
        mark.words == ["S"]
            && marked.layers[mark.layer].conventions.has_built_ins
            && meaning.has_mechanics()
            && meaning.arm.is_some_and(|arm| arms[arm].patterns.iter().any(is_range))
    };
    let mark = marked.marks.iter().zip(meanings).position(is_taken)?;
    let message = "a range in the legend takes this `S`, so it is not the start: put `'S' => \
                   start, 'E' => exit` before that arm, or add `start = (row, col)`";
    let has_start = meanings.iter().any(|meaning| meaning.start);
    (!has_start).then(|| marked.at_first(mark, marked.site.mistake(message)).into_warning())
}
