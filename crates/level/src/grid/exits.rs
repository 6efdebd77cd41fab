//! A list of exits, whether it was written out or is marked in a level's rooms.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::iter::FusedIterator;

use super::per_room::PerRoom;
use super::pos::Pos;
use super::room::RoomWord;

/// The exits that are still to be read.
#[derive(Clone, Copy)]
pub(crate) enum ExitList<'a> {
    One(Pos),
    Listed(&'a [Pos]),
    Marked { rooms: PerRoom<'a>, shape: (usize, usize), next: usize },
}

impl ExitList<'_> {
    pub const fn pop(&mut self) -> Option<Pos> {
        match self {
            Self::One(only) => {
                let only = *only;
                *self = Self::Listed(&[]);
                Some(only)
            }
            Self::Listed(list) => {
                let [first, rest @ ..] = *list else { return None };
                *list = rest;
                Some(*first)
            }
            Self::Marked { rooms, shape, next } => {
                while *next < shape.0 * shape.1 {
                    let at = (*next / shape.1, *next % shape.1);
                    *next += 1;
                    if RoomWord(rooms.at(at, *shape, RoomWord::WALL)).is_exit() {
                        return Some(at);
                    }
                }
                None
            }
        }
    }
}

impl PartialEq for ExitList<'_> {
    fn eq(&self, other: &Self) -> bool {
        Exits(*self).eq(Exits(*other))
    }
}

impl Eq for ExitList<'_> {}

impl Hash for ExitList<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Exits(*self).inspect(|at| at.hash(state)).count().hash(state);
    }
}

impl fmt::Debug for ExitList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(Exits(*self)).finish()
    }
}

/// The exits of a level in reading order, from [`Level::exits`](crate::Level::exits).
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Exits<'a>(pub(crate) ExitList<'a>);

impl Iterator for Exits<'_> {
    type Item = Pos;

    fn next(&mut self) -> Option<Pos> {
        self.0.pop()
    }
}

impl FusedIterator for Exits<'_> {}
