//! Keeps a load of many large levels from holding them all at once.
//!
//! Names can be checked only once every file has been read. So the levels past a number of rooms are
//! *shelved* when they are first read: only their names and their files are kept. Each is read again
//! when its turn comes, and is let go when it has been solved.

use std::collections::VecDeque;
use std::sync::Arc;

use dungeon_read::diagnostic::mistakes::Mistakes;
use dungeon_read::files::access::Access;
use dungeon_read::marks::assembly::Assembly;
use dungeon_read::read::context::{Context, ReadLevel};
use dungeon_read::read::hints::Hints;

use super::source::Assembled;

/// Gives levels in their order, and reads each file of shelved ones once.
#[derive(Default)]
pub struct Shelf {
    /// The levels that are still to come of the file that was read last.
    rest: VecDeque<ReadLevel>,
}

impl Shelf {
    pub fn take(
        &mut self,
        level: &Assembled,
        hints: &Hints,
        access: &mut Access<'_>,
    ) -> Result<Vec<Arc<Assembly>>, Mistakes> {
        let Some(shelved) = &level.shelved else { return level.level.clone() };
        if shelved.is_first {
            self.rest = Context::new(hints, access).read_again(shelved)?.into();
        }
        let again = self.rest.pop_front().filter(|again| again.full_name == level.name);
        let again = again.ok_or_else(|| shelved.changed())?;
        Ok(vec![Arc::new(Assembly::single(again.level?))])
    }
}
