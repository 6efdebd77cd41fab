//! Options that name what no file has, or that no file has a use for.

use std::collections::{HashMap, HashSet};

use super::context::LevelSource;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::doubt::{Allowance, Doubt};
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::quoted;
use crate::files::paths::{extension, place_in_series, stem};
use crate::marks::catalog::{Catalog, LeftOut};
use crate::settings::Settings;
use crate::settings::format::Format;
use crate::settings::values::{Expected, PerLevel, Source, is_called};

/// Reports those that steer reading. `built` has the levels that come of what was read, which in a
/// world are not its parts.
pub fn check(settings: &Settings, catalog: &Catalog, built: &Catalog) -> Result<(), Mistakes> {
    let mut mistakes = Mistakes::default();
    for name in settings.layers.items() {
        mistakes.push_some(catalog.refuse_layer(&name.value).map(|why| name.site.mistake(why)));
    }
    let except = settings.except.items().iter().filter(|_| !settings.is_borrowed(&settings.except));
    for name in except.filter(|name| left_out(catalog, &name.value).is_empty()) {
        mistakes.push_some(catalog.refuse_level(&name.value).map(|why| name.site.mistake(why)));
    }
    if let Some((name, site)) = settings.level.get().zip(settings.level.site()) {
        mistakes.push_some(built.refuse_level(name).map(|why| site.mistake(why)));
    }
    macro_rules! used {
        ($($name:ident if $is_used:expr => $what:literal,)*) => {$(
            if let Some(site) = settings.meant_here(&settings.$name).filter(|_| catalog.has_files && !$is_used) {
                mistakes.push(site.mistake(concat!("`", stringify!($name), "` ", $what)));
            }
        )*};
    }
    let has = |format| catalog.formats.contains(&format);
    let has_table = has(Format::Table) || has(Format::TiledCsv);
    let has_text = has_table || has(Format::Map);
    used! {
        skip_rows if has_text => "drops the first lines of a map or a table, and neither is read: remove it",
        skip_cols if has_table => "drops a table's headers, and no table is read: remove it, or add `format = table`",
        comment if has_text => "drops lines of a map or a table, and neither is read: remove it",
        split if has_text => "parts maps or tables, and neither is read: remove it",
    }
    mistakes.or(())
}

fn left_out<'a>(catalog: &'a Catalog, name: &str) -> Vec<&'a LeftOut> {
    catalog.left_out.iter().filter(|level| is_called(&level.full_name, name)).collect()
}

/// Doubts each name in `except` that leaves out more than one level.
pub fn namesakes_left_out(settings: &Settings, catalog: &Catalog) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for name in settings.except.items() {
        if let [first, second, ..] = left_out(catalog, &name.value)[..] {
            let shown = |level: &LeftOut| match first.full_name == second.full_name {
                true => format!("a level in {}", quoted(&level.path)),
                false => quoted(&level.full_name),
            };
            let message = format!(
                "{} stands for both {} and {}, so neither is checked: rename one, or write more of its path",
                quoted(&name.value),
                shown(first),
                shown(second)
            );
            doubts.push(name.site.mistake(message).into_doubt(Some(Allowance::Namesakes)));
        }
    }
    doubts
}

/// Reports the arms of `expect_hp`, `expect_margin` and `allow` for levels that do not exist.
pub fn check_level_arms(settings: &Settings, catalog: &Catalog) -> Result<(), Mistakes> {
    let mut mistakes = Mistakes::default();
    let Settings { expect_hp, expect_margin, allow, .. } = settings;
    let expected = [expect_hp, expect_margin].into_iter();
    let expected =
        expected.filter_map(|option| option.get().filter(|_| !settings.is_borrowed(option)));
    let allowed = allow.get().filter(|_| !settings.is_borrowed(allow)).map(|arms| arms.names());
    for name in expected.flat_map(PerLevel::names).chain(allowed.unwrap_or_default()) {
        mistakes.push_some(catalog.refuse_level(&name.value).map(|why| name.site.mistake(why)));
    }
    mistakes.or(())
}

/// Doubts each arm of `expect_hp` or `expect_margin` that is named after a file whose levels all take
/// other arms.
pub fn overruled_files(settings: &Settings, levels: &[LevelSource]) -> Vec<Doubt> {
    let options = [settings.expect_hp.get(), settings.expect_margin.get()].into_iter().flatten();
    let options = options.filter(|_| !settings.has_parts());
    options.flat_map(|arms| overruled(arms, settings, levels)).collect()
}

fn overruled(arms: &PerLevel<Expected>, settings: &Settings, levels: &[LevelSource]) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    let mut takers = HashMap::<String, usize>::new();
    for level in levels {
        let Some(file) = level.path.as_deref().map(stem) else { continue };
        let arm = arms.arm(&level.full_name, Some(&file));
        let takes_it = arm.is_some_and(|arm| arm.names.iter().any(|listed| listed.value == file));
        *takers.entry(file).or_insert(0) += usize::from(takes_it);
    }
    for name in arms.names() {
        if takers.get(&name.value) == Some(&0)
            && settings.level.is_unset()
            && !levels.iter().any(|level| is_called(&level.full_name, &name.value))
        {
            let message = format!(
                "every level of the file {} takes the arm with its own name, so this one checks \
                 nothing: name the files in those arms, or remove this",
                quoted(&name.value)
            );
            doubts.push(name.site.mistake(message).into_doubt(None));
        }
    }
    doubts
}

/// Doubts a campaign whose patterns put the files of one series against the order of their numbers.
pub fn misordered_files(settings: &Settings, levels: &[LevelSource]) -> Option<Doubt> {
    let Source::Campaign(paths) = settings.source.get()? else { return None };
    let is_listed = |file: &str| paths.iter().any(|path| file.ends_with(&path.written));
    let mut played = HashSet::new();
    let mut last_of_series = HashMap::new();
    for level in levels {
        let file = level
            .other_paths
            .last()
            .filter(|path| extension(path) == "world")
            .or(level.path.as_ref())?;
        let Some((series, numbers)) = place_in_series(file) else { continue };
        if !played.insert(file.clone()) {
            continue;
        }
        if let Some((earlier, higher)) = last_of_series.insert(series, (file, numbers.clone()))
            && higher > numbers
            && !(is_listed(earlier) && is_listed(file))
        {
            let message = format!(
                "the campaign plays {} before {}, against their numbers: match them with one pattern, \
                 or list them without a `*` in the order of play",
                quoted(earlier),
                quoted(file)
            );
            return Some(settings.source.site()?.mistake(message).into_doubt(None));
        }
    }
    None
}

/// Warns of the options that change nothing here.
pub fn idle_options(settings: &Settings, catalog: &Catalog) -> Vec<Diagnostic> {
    let has_tiled = catalog.formats.contains(&Format::Tiled);
    let has_editor = catalog.formats.iter().any(|format| format.is_editor());
    let project = settings
        .meant_here(&settings.project)
        .filter(|_| !has_tiled)
        .map(|site| site.mistake("`project` is for Tiled maps, and none is read: remove it"));
    let anchor = settings.meant_here(&settings.anchor).filter(|_| !has_editor).map(|site| {
        site.mistake(
            "`anchor` places an editor's objects, and no editor's level is read: remove it",
        )
    });
    project.into_iter().chain(anchor).map(Diagnostic::into_warning).collect()
}
