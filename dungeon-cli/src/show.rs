//! `dungeon show`.

use std::io::{Write, stdout};

use dungeon_load::__private::{Count, Disk, Goal};

use crate::plan::{self, Rules, Stop};
use crate::terminal;

/// Gives whether the level passed.
pub fn run(path: String, rules: &Rules, level: Option<String>, svg: bool) -> Result<bool, Stop> {
    let Ok([mut request]) = <[_; 1]>::try_from(plan::requests(&[path], rules, &Disk)?) else {
        return Err(Stop::WrongCall(
            "this folder has several `.dungeon` files: name one".to_owned(),
        ));
    };
    if let Some(name) = level {
        request.set_level(name);
    }
    let (levels, findings) =
        plan::read(request, Count::One, &Disk).solve_all(Goal::Level).flatten();
    let passed = findings.mistakes.is_empty();
    terminal::diagnose(&findings.into_list());
    for level in levels {
        let picture = if svg { level.as_level().svg().to_string() } else { format!("{level}\n") };
        stdout().write_all(picture.as_bytes())?;
    }
    Ok(passed)
}
