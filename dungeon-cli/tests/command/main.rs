//! The command, run as a process.

mod art;
mod balance;
mod check;
mod designing;
mod desk;
mod difficulties;
mod fronts;
mod github;
mod hooks;
mod init_and_show;
mod mechanics;
mod one_verdict;
#[path = "../../../tests/common/project.rs"]
#[allow(dead_code)]
mod project;
mod reports;
