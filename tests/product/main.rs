//! The product as users call it.

mod brute;
#[path = "../common/project.rs"]
mod project;
#[path = "../common/random.rs"]
mod random;

mod agreement;
mod builds;
mod classic;
mod extremes;
mod level;
mod macros;
mod solvers;
mod svg;
