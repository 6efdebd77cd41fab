//! Options that name what no file has, or that no file has a use for.

use crate::catalog::Catalog;
use crate::mistakes::Mistakes;
use crate::settings::Settings;

/// Reports those that steer reading.
pub fn check(settings: &Settings, catalog: &Catalog, mistakes: &mut Mistakes) {
    for name in settings.layers.get().into_iter().flatten() {
        mistakes.push_some(catalog.refuse_layer(&name.value).map(|why| name.site.mistake(why)));
    }
    let except = settings.except.get().filter(|_| !settings.is_borrowed(&settings.except));
    let except = except.into_iter().flatten().map(|name| (&name.value, name.site));
    for (name, site) in except.chain(settings.level.get().zip(settings.level.site())) {
        mistakes.push_some(catalog.refuse_level(name).map(|why| site.mistake(why)));
    }
    for (name, option) in [("skip_rows", &settings.skip_rows), ("skip_cols", &settings.skip_cols)] {
        if let (Some(site), false) =
            (option.name(), catalog.has_table || !catalog.has_files || settings.is_borrowed(option))
        {
            mistakes.push(site.mistake(format!("`{name}` drops a table's headers, and no table is read: remove it, or add `format = table`")));
        }
    }
}

/// Reports the arms of `expect_hp` for levels that do not exist.
pub fn check_expected(settings: &Settings, catalog: &Catalog, mistakes: &mut Mistakes) {
    let arms = settings.expect_hp.get().filter(|_| !settings.is_borrowed(&settings.expect_hp));
    for name in arms.into_iter().flatten().flat_map(|arm| &arm.names) {
        mistakes.push_some(catalog.refuse_level(&name.value).map(|why| name.site.mistake(why)));
    }
}
