//! What can go wrong. The words are in `wording`.

mod kind;
mod mechanic_fault;
pub mod message;
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod raise;
pub mod validate;
pub mod wording;

use core::fmt;

pub use kind::{ErrorKind, Sought};
pub use mechanic_fault::MechanicFault;

/// Why a level has no answer: it cannot be won, or the call was wrong.
///
/// ```
/// # use dungeon::{ErrorKind, WALL, try_min_hp};
/// let error = try_min_hp(&[[0, WALL], [WALL, 0]]).unwrap_err();
/// assert!(error.is_unwinnable());
/// assert!(matches!(error.kind(), ErrorKind::WalledOff { reachable: 1, .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Error(pub(crate) ErrorKind);

impl Error {
    /// What went wrong, with its numbers and positions.
    #[must_use]
    pub const fn kind(&self) -> ErrorKind {
        self.0
    }

    /// Whether the level is well formed but cannot be won, because of its walls, its
    /// mechanics, `max_hp` or `start_hp`.
    ///
    /// A start or an exit in a wall is a wrong call, and a search that ran out of work proves
    /// nothing: both give `false`.
    #[must_use]
    pub const fn is_unwinnable(&self) -> bool {
        matches!(
            self.0,
            ErrorKind::WalledOff { .. }
                | ErrorKind::MaxHpTooLow { .. }
                | ErrorKind::StartHpTooLow { .. }
                | ErrorKind::Shut { .. }
                | ErrorKind::Uncollected { .. }
                | ErrorKind::Unwinnable
        )
    }

    #[track_caller]
    pub(crate) const fn panic(self) -> ! {
        panic!("{}", wording::describe(self.0).as_str())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(wording::describe(self.0).as_str())
    }
}

impl core::error::Error for Error {}
