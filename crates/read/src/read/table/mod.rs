//! Tables as people and spreadsheets save them, and Tiled's CSV export.

mod doubts;
pub mod grid;
mod headers;
mod split;
