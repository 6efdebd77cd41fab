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
mod in_const;
mod layout;
mod level;
mod loader;
mod macros;
mod mechanics;
mod modules;
mod ordinary;
mod own_rules;
mod solvers;
mod svg;
