//! The product as users call it.

#[path = "../common/random.rs"]
mod random;
mod support;

mod solvers;
