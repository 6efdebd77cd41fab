//! Options that name what no file has, or that no file has a use for.

use std::collections::HashMap;

use super::context::ReadLevel;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::quoted;
use crate::files::paths::stem;
use crate::marks::catalog::{Catalog, is_called};
use crate::settings::Settings;

/// Reports those that steer reading. `built` has the levels that come of what was read, which in a
/// world are not its parts.
pub fn check(settings: &Settings, catalog: &Catalog, built: &Catalog, mistakes: &mut Mistakes) {
    for name in settings.layers.get().into_iter().flatten() {
        mistakes.push_some(catalog.refuse_layer(&name.value).map(|why| name.site.mistake(why)));
    }
    let except = settings.except.get().filter(|_| !settings.is_borrowed(&settings.except));
    for name in except.into_iter().flatten() {
        mistakes.push_some(catalog.refuse_level(&name.value).map(|why| name.site.mistake(why)));
    }
    if let Some((name, site)) = settings.level.get().zip(settings.level.site()) {
        mistakes.push_some(built.refuse_level(name).map(|why| site.mistake(why)));
    }
    macro_rules! used {
        ($($name:ident if $is_used:expr => $what:literal,)*) => {$(
            let is_fine = $is_used || !catalog.has_files || settings.is_borrowed(&settings.$name);
            if let (Some(site), false) = (settings.$name.name(), is_fine) {
                mistakes.push(site.mistake(concat!("`", stringify!($name), "` ", $what)));
            }
        )*};
    }
    let has_text = catalog.has_table || catalog.has_map;
    used! {
        skip_rows if has_text => "drops the first lines of a map or a table, and neither is read: remove it",
        skip_cols if catalog.has_table => "drops a table's headers, and no table is read: remove it, or add `format = table`",
        comment if has_text => "drops lines of a map or a table, and neither is read: remove it",
        split if has_text => "parts maps or tables, and neither is read: remove it",
    }
}

/// Reports the arms of `expect_hp` for levels that do not exist.
pub fn check_expected(settings: &Settings, catalog: &Catalog, mistakes: &mut Mistakes) {
    let arms = settings.expect_hp.get().filter(|_| !settings.is_borrowed(&settings.expect_hp));
    for name in arms.into_iter().flatten().flat_map(|arm| &arm.names) {
        mistakes.push_some(catalog.refuse_level(&name.value).map(|why| name.site.mistake(why)));
    }
}

/// Warns of each arm of `expect_hp` that is named after a file whose levels all take other arms.
pub fn overruled_files(settings: &Settings, levels: &[ReadLevel]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let Some(arms) = settings.expect_hp.get().filter(|_| !settings.is_world()) else {
        return warnings;
    };
    let mut takers = HashMap::<String, u32>::new();
    for level in levels {
        let Some(file) = level.path.as_deref().map(stem) else { continue };
        let arm = settings.expected(&|own| is_called(&level.full_name, own), Some(&file));
        let takes_it = arm.is_some_and(|arm| arm.names.iter().any(|own| own.value == file));
        *takers.entry(file).or_insert(0) += u32::from(takes_it);
    }
    for name in arms.iter().flat_map(|arm| &arm.names) {
        if takers.get(&name.value) == Some(&0)
            && settings.level.is_unset()
            && !levels.iter().any(|level| is_called(&level.full_name, &name.value))
        {
            let message = format!(
                "every level of the file {} takes the arm with its own name, so this one checks \
                 nothing: name the files in those arms, or remove this",
                quoted(&name.value)
            );
            warnings.push(name.site.mistake(message).into_warning());
        }
    }
    warnings
}

/// Warns of the options that change nothing here, and have always been allowed all the same.
pub fn idle_options(settings: &Settings, catalog: &Catalog) -> Vec<Diagnostic> {
    let idle = [
        (
            settings.project.name(),
            settings.is_borrowed(&settings.project) || catalog.has_tiled,
            "`project` is for Tiled maps, and none is read: remove it",
        ),
        (
            settings.anchor.name(),
            settings.is_borrowed(&settings.anchor) || catalog.has_tiled || catalog.has_ldtk,
            "`anchor` places an editor's objects, and no editor's level is read: remove it",
        ),
    ];
    let mut warnings = Vec::new();
    for (site, has_use, message) in idle {
        warnings.extend(site.filter(|_| !has_use).map(|site| site.mistake(message).into_warning()));
    }
    warnings
}
