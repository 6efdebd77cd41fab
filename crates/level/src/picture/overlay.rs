//! What the picture of a level that fails shows besides.

use crate::grid::pos::Pos;

#[derive(Clone, Copy, Debug)]
pub struct Overlay<'a> {
    pub caption: &'static str,
    /// Whether the route is one that wins, so that its health means something.
    pub has_health: bool,
    /// For each room, or for none.
    pub reached: &'a [bool],
    /// The room that the error is about.
    pub blamed: Option<Pos>,
    /// The rooms that an edit changes.
    pub changed: &'a [Pos],
}
