//! What the readers share during one load.

use crate::catalog::Catalog;
use crate::files::access::Access;
use crate::hints::Hints;
use crate::marked::MarkedLevel;
use crate::mistakes::Mistakes;

pub struct Context<'a, 'b> {
    pub hints: &'a Hints,
    pub access: &'a mut Access<'b>,
    pub catalog: Catalog,
}

/// One level, or why it could not be read.
pub struct Found {
    /// Its name, after that of its world if its project has several.
    pub full_name: String,
    pub path: Option<String>,
    pub level: Result<MarkedLevel, Mistakes>,
}
