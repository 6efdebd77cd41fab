//! Makes a winning route short. The solvers seek only the least health, so their routes may wander.
//!
//! The starting health stays as it is, and a route is replaced only by one that wins from it in
//! fewer steps. So nothing here can change a verdict, and each search has a small allowance of its
//! own in place of the work limit. A *step* is a move that the player makes, which the start and a
//! teleport's jump are not.

mod a_star;
mod detours;
pub mod routes;
