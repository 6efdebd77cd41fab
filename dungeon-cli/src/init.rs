//! `dungeon init`.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, ErrorKind, Write, stdout};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use dungeon_load::__private::{self as pipeline, Count};
use dungeon_read::Files;
use dungeon_read::diagnostic::phrases::count;
use dungeon_read::files::paths::{extension, place_in_series, tidy};
use dungeon_read::files::store::Disk;
use dungeon_read::settings::request::Request;

use crate::plan::{self, Stop};
use crate::terminal;

const NAME: &str = "levels.dungeon";
const NUMBERS_ARE_EFFECTS: &str = "// Each number is its own effect on health. If some are tiles' \
                                   ids, give each an arm, such as `1 => wall`.\n";
const NUMBERS_ARE_LISTED: &str = "// The numbers may be tiles' ids, so each has an arm. If they \
                                  are effects on health, put\n// `_ => value` in place of their arms.\n";

/// Gives whether the files could be read.
pub fn run(mut files: Vec<String>, with: &str) -> Result<bool, Stop> {
    // A shell puts `10` before `2`.
    let series = |file: &String| place_in_series(file).map(|place| place.0);
    for run in files.chunk_by_mut(|a, b| series(a) == series(b)) {
        run.sort_by_key(|file| place_in_series(file));
    }
    files.iter().try_for_each(|file| plan::must_exist(file, &Disk))?;
    let given = plan::resolve(&Request::from_text(with), &Disk);
    let settings = given.settings();
    if !given.errors().is_empty() {
        terminal::diagnose(&given.errors());
        return Err(Stop::WrongCall(format!("`{NAME}` was not written: mend `--with`")));
    } else if !settings.source.is_unset() || settings.legend.get().is_some() {
        return Err(Stop::WrongCall(
            "`init` writes the source and the legend itself: leave them out of `--with`".to_owned(),
        ));
    }
    let mut options = if with.is_empty() { String::new() } else { format!("{with},\n") };
    if settings.moves.get().is_none() {
        options += "moves = four_way, // or right_down\n";
    }
    let limits = if settings.limits.get().is_none() { "limits = large" } else { "" };
    let request =
        Request { files: Some(files.clone()), ..Request::from_text(&format!("{options}{limits}")) };
    let mut setup = plan::resolve(&request, &Disk);
    let read =
        |setup| pipeline::run(setup, Count::All, &mut plan::access(&Disk), &mut |_| Vec::new());
    let report = read(setup.clone());
    let mut arms = report.missing_arms;
    setup.lists_numbers = true;
    let with_numbers = read(setup).missing_arms;
    // An empty tile is -1, and a flipped one is far below that. A number in between is an effect.
    let is_damage = |arm: &String| {
        let number = arm.split_whitespace().next().and_then(|mark| mark.parse().ok());
        matches!(number, Some(-1_000_000..-1))
    };
    let advice = if with_numbers.len() == arms.len() {
        ""
    } else if with_numbers.iter().any(is_damage) {
        NUMBERS_ARE_EFFECTS
    } else {
        arms = with_numbers;
        NUMBERS_ARE_LISTED
    };
    let unread = report.levels.iter().map(|on_each| &on_each[0]).filter(|level| !level.is_read);
    let unread: Vec<_> = unread.filter_map(|level| level.mistakes.shown.first().cloned()).collect();
    let is_read = unread.is_empty();
    let text = rules(&as_patterns(&files), &arms, advice, &options);
    let refuse = |error: io::Error| match error.kind() {
        ErrorKind::AlreadyExists => format!("`{NAME}` exists already: edit it, or move it away"),
        _ => format!("`{NAME}` cannot be written: {error}"),
    };
    let written = File::create_new(NAME).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(refuse).map_err(Stop::WrongCall)?;
    terminal::diagnose(&unread);
    let next = match arms.len() {
        _ if !is_read => "mend the errors above there or in the levels, then run".to_owned(),
        0 => "now run".to_owned(),
        marks => format!("replace the `?` of {} with a meaning, then run", count(marks, "mark")),
    };
    terminal::unless_closed(writeln!(stdout(), "wrote {NAME}: {next} `dungeon check`"))?;
    Ok(is_read)
}

/// The files, with a pattern in place of those that are all of their kind in their folder, so that
/// a new level there is checked too. Numbered files of several kinds share one pattern or have none,
/// so that they stay in order.
fn as_patterns(files: &[String]) -> Vec<String> {
    let given: HashSet<PathBuf> = files.iter().map(|file| tidy(Path::new(file))).collect();
    let mut numbered = HashMap::<PathBuf, HashSet<String>>::new();
    for file in files {
        if let Some((series, _)) = place_in_series(file) {
            numbered.entry(series.with_file_name("")).or_default().insert(extension(file));
        }
    }
    let pattern = |file: &String| {
        let folder = tidy(Path::new(file).parent()?);
        let is_mixed = numbered.get(&folder).is_some_and(|kinds| kinds.len() > 1);
        let ending = Path::new(file).extension()?.to_str()?;
        let pattern = if is_mixed { "*".to_owned() } else { format!("*.{ending}") };
        let mut names = Disk.list(&Path::new(".").join(&folder)).ok()?;
        names.retain(|name| {
            let kind = extension(name);
            !name.starts_with('.') && kind != "dungeon" && (is_mixed || kind == extension(file))
        });
        let is_given = |name: &String| {
            given.contains(&folder.join(name)) && !["world", "ldtk"].contains(&&*extension(name))
        };
        let fits = !file.contains(['*', '$'])
            && names.iter().any(|name| Path::new(file).ends_with(name))
            && names.iter().all(is_given);
        fits.then(|| folder.join(pattern).to_string_lossy().replace(MAIN_SEPARATOR, "/"))
    };
    let mut seen = HashSet::new();
    let paths = files.iter().map(|file| pattern(file).unwrap_or_else(|| file.clone()));
    paths.filter(|path| seen.insert(path.clone())).collect()
}

fn rules(files: &[String], arms: &[String], advice: &str, options: &str) -> String {
    let source =
        if matches!(files, [only] if only.ends_with(".world")) { "world" } else { "files" };
    let files: String = files.iter().map(|file| format!("    {file:?},\n")).collect();
    let arms: String = arms.iter().map(|arm| format!("{arm}\n")).collect();
    format!(
        "// `dungeon check` reads this file, and so do the macros, through `include`.
{source} = [
{files}],

// What each mark means: 0 for floor, an effect on health such as -4 or 6, wall, start or exit,
// or a mechanic such as once(-4), item(\"key\") or door(\"key\").
// In maps and tables `#`, `.`, `S` and `E` are known already.
{advice}legend = {{
{arms}}},

{options}// potions = once, // or refill: whether a potion heals again
// max_hp = 20,
// start_hp = 20, // the health with which the game starts, for the margin
// expect_margin = 3..=8,
// expect_hp = 1..=10,
"
    )
}
