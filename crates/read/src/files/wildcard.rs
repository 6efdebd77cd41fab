//! `*` in the name of a file or a folder.

/// The names that match in any letter case, in natural order: `2` before `10`. As in a shell, a `*`
/// at the start passes over names that begin with a dot.
pub fn matching(pattern: &str, names: &[String]) -> Vec<String> {
    let pattern = &pattern.to_lowercase();
    let is_shown = |name: &str| pattern.starts_with('.') || !name.starts_with('.');
    let mut found = names.to_vec();
    found.retain(|name| is_shown(name) && matches(pattern, &name.to_lowercase()));
    found.sort_by_cached_key(|name| (natural_key(name), name.clone()));
    found.dedup();
    found
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((first, others)) = pattern.split_once('*') else { return pattern == name };
    let (middle, last) = others.rsplit_once('*').unwrap_or(("", others));
    let inner = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    inner.is_some_and(|inner| {
        middle.split('*').try_fold(inner, |rest, part| Some(rest.split_once(part)?.1)).is_some()
    })
}

/// The name in lower case and without its extension, with each number led by its length.
fn natural_key(name: &str) -> String {
    let mut key = String::new();
    let mut rest = name.rsplit_once('.').map_or(name, |parts| parts.0);
    while let Some(first) = rest.find(|c: char| c.is_ascii_digit()) {
        let after = rest[first..].trim_start_matches(|c: char| c.is_ascii_digit());
        let number = rest[first..rest.len() - after.len()].trim_start_matches('0');
        key += &format!("{}{:04}{number}", &rest[..first], number.len());
        rest = after;
    }
    (key + rest).to_lowercase()
}
