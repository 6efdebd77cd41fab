//! Adds up the meanings of each room's marks.

use std::ops::Range;

use super::matching::Matcher;
use super::meaning::Meaning;
use super::unmatched::Unmatched;
use crate::diagnostic::Diagnostic;
use crate::marked::{Area, MarkedLevel, Object, settle};
use crate::mistakes::Mistakes;
use crate::words::count;

/// What the marks of one room come to.
#[derive(Clone, Copy)]
pub struct RoomSum {
    pub is_marked: bool,
    pub wall: bool,
    pub open: bool,
    pub exit: bool,
    pub start: bool,
    pub tag: u8,
    tag_rank: u32,
    pub effect: i128,
    pub loot: i128,
}

impl RoomSum {
    const EMPTY: Self = Self {
        is_marked: false,
        wall: false,
        open: false,
        exit: false,
        start: false,
        tag: 0,
        tag_rank: u32::MAX,
        effect: 0,
        loot: 0,
    };

    /// Adds what holds in every room that a mark covers.
    #[inline(always)]
    fn cover(&mut self, meaning: &Meaning) {
        self.is_marked = true;
        self.wall |= meaning.wall;
        self.open |= meaning.open;
        self.exit |= meaning.exit;
        self.effect += meaning.each as i128;
        if let Some((rank, tag)) = meaning.tag
            && rank < self.tag_rank
        {
            (self.tag_rank, self.tag) = (rank, tag);
        }
    }

    /// Adds all that a mark means, in the room under its centre.
    #[inline(always)]
    fn hold(&mut self, meaning: &Meaning) {
        self.cover(meaning);
        self.effect += meaning.effect as i128;
        self.loot += meaning.loot as i128;
        self.start |= meaning.start;
    }
}

/// The rooms in reading order, or `None` if some mark has no arm.
pub fn fill(
    marked: &MarkedLevel,
    matcher: &Matcher<'_>,
    unmatched: &mut Unmatched,
) -> Result<Option<Vec<RoomSum>>, Mistakes> {
    let mut mistakes = Mistakes::default();
    let (mut meanings, mut lacking) = (Vec::new(), Vec::new());
    for (i, mark) in marked.marks.iter().enumerate() {
        let meaning = matcher.mark(mark, &marked.layers[mark.layer]).unwrap_or_else(|mistake| {
            mistakes.push_with(|| locate(marked, i, mistake));
            Some(Meaning::default())
        });
        lacking.extend(meaning.is_none().then_some(i));
        meanings.push(meaning.unwrap_or_default());
    }
    unmatched.add(marked, &lacking);

    let mut all = vec![RoomSum::EMPTY; marked.rows * marked.cols];
    let (rooms, meanings) = (&mut all[..], &meanings[..]);
    for layer in &marked.layers {
        let mut placed = &layer.placed[..];
        while let [(room, mark), rest @ ..] = placed {
            rooms[*room as usize].hold(&meanings[*mark as usize]);
            placed = rest;
        }
    }
    for object in &marked.objects {
        if let Err(message) = place(marked, object, &meanings[object.mark], rooms) {
            mistakes.push_with(|| marked.site.mistake(message).at(marked.place_of_object(object)));
        }
    }
    mistakes.keep(fill_empty(marked, matcher, rooms));
    mistakes.or(lacking.is_empty().then_some(all))
}

/// Adds the first place of a mark to a mistake about it.
fn locate(marked: &MarkedLevel, mark: usize, mistake: Diagnostic) -> Diagnostic {
    let layer = marked.marks[mark].layer;
    let placed = marked.layers[layer].placed.iter().find(|placed| placed.1 as usize == mark);
    match (
        placed.map(|placed| placed.0 as usize),
        marked.objects.iter().find(|object| object.mark == mark),
    ) {
        (Some(room), _) => {
            mistake.at(marked.place(room, &[layer])).and(marked.excerpt(room, layer))
        }
        (_, Some(object)) => mistake.at(marked.place_of_object(object)),
        _ => mistake,
    }
}

fn place(
    marked: &MarkedLevel,
    object: &Object,
    meaning: &Meaning,
    rooms: &mut [RoomSum],
) -> Result<(), String> {
    let (width, height) = match (object.area, meaning.spread()) {
        (Area::Box(width, height), _) => (width, height),
        (Area::Unknown(_), None) => (0.0, 0.0),
        (Area::Unknown(shape), Some(word)) => {
            return Err(format!(
                "`{word}` covers an area, and the rooms that {shape} covers are not known: make the object a point or an upright rectangle"
            ));
        }
    };
    let ((x, y), centre) = (object.centre, marked.room_at(object.centre));
    let edges = |middle: f64, size: f64| (settle(middle - size / 2.0), settle(middle + size / 2.0));
    let (across, down) = (edges(x, width), edges(y, height));
    let overlaps = |(from, to): (f64, f64), len: usize| to > 0.0 && from < len as f64;
    if centre.is_none()
        && !(overlaps(across, marked.cols) && overlaps(down, marked.rows))
        && *meaning != Meaning::default()
    {
        return Err(
            "this object lies wholly outside the level: move it in, or give it the meaning 0"
                .to_owned(),
        );
    }
    if let Some(centre) = centre {
        rooms[centre].hold(meaning);
    }
    if meaning.spread().is_some() {
        for row in covered(down, marked.rows) {
            let others = covered(across, marked.cols).map(|col| row * marked.cols + col);
            others.filter(|&room| Some(room) != centre).for_each(|room| rooms[room].cover(meaning));
        }
    }
    Ok(())
}

/// The rows or columns whose centres are in `from..to`.
fn covered((from, to): (f64, f64), len: usize) -> Range<usize> {
    let first_from = |edge: f64| ((edge - 0.5).ceil() as usize).min(len);
    first_from(from)..first_from(to)
}

fn fill_empty(
    marked: &MarkedLevel,
    matcher: &Matcher<'_>,
    rooms: &mut [RoomSum],
) -> Result<(), Diagnostic> {
    let meaning = matcher.empty()?;
    let is_map = marked.is_drawn();
    let (mut first, mut empties, mut i) = (0, 0, rooms.len());
    while i > 0 {
        i -= 1;
        if !rooms[i].is_marked {
            (first, empties) = (i, empties + 1);
            rooms[i].tag = if is_map { b' ' } else { 0 };
            if let Some(meaning) = &meaning {
                rooms[i].hold(meaning);
            }
        }
    }
    let is_floor = marked.layers.iter().any(|layer| layer.conventions.empty_is_floor);
    if empties == 0 || meaning.is_some() || is_floor || marked.layers.is_empty() {
        return Ok(());
    }
    let cause = if is_map { "a space or a short line" } else { "an empty cell" };
    let others =
        if empties > 1 { format!(" ({} in all)", count(empties, "room")) } else { String::new() };
    let mistake = marked.site.mistake(format!(
        "room {:?} has no mark, because of {cause}{others}: fill it, or give the legend an arm such as `empty => 0` or `empty => wall`",
        marked.pos(first)
    ));
    let mistake =
        if marked.title.is_empty() { mistake } else { mistake.at(marked.place(first, &[0])) };
    Err(mistake.and(marked.excerpt(first, 0)))
}
