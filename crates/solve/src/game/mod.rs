//! What one step does. The searches, the checks, the diagnoses and `Play` all ask this folder.

pub mod campaign;
pub(crate) mod ending;
pub(crate) mod mechanics;
pub(crate) mod memory;
pub(crate) mod refusal;
pub mod rulebook;
mod touching;
pub mod variants;
