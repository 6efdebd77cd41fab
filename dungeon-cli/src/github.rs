//! The workflow commands of `check --github`, which GitHub Actions shows as annotations.

use std::path::{Path, absolute};

use dungeon_read::diagnostic::phrases::count;
use dungeon_read::files::paths::tidy;
use dungeon_read::{Diagnostic, Severity};

use crate::terminal;

/// Text that stays one command's message.
fn escaped(text: &str) -> String {
    let lines: Vec<String> = text.replace('%', "%25").split('\n').map(terminal::one_line).collect();
    lines.join("%0A")
}

/// Text that stays one property's value.
fn escaped_property(text: &str) -> String {
    escaped(text).replace(':', "%3A").replace(',', "%2C")
}

/// A path from the top of the repository, which is how GitHub finds a file.
fn in_repository(path: &str) -> String {
    let inside = || {
        let top = std::env::var_os("GITHUB_WORKSPACE")?;
        Some(tidy(&absolute(path).ok()?).strip_prefix(top).ok()?.to_owned())
    };
    let path = inside().unwrap_or_else(|| tidy(Path::new(path)));
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// GitHub shows only this many errors of one step, and as many warnings.
const MOST_SHOWN: usize = 10;

/// The annotations, with the errors first, and a notice of those that GitHub will not show.
pub fn annotations(diagnostics: &[Diagnostic]) -> Vec<String> {
    let mut lines = Vec::new();
    for (severity, noun) in [(Severity::Error, "more error"), (Severity::Warning, "more warning")] {
        let before = lines.len();
        lines.extend(diagnostics.iter().filter(|said| said.severity() == severity).map(annotation));
        if let Some(more @ 1..) = (lines.len() - before).checked_sub(MOST_SHOWN) {
            lines.push(format!(
                "::notice title=dungeon::The log of this step has {}",
                count(more, noun)
            ));
        }
    }
    lines
}

fn annotation(diagnostic: &Diagnostic) -> String {
    let command = if diagnostic.severity() == Severity::Warning { "warning" } else { "error" };
    let title = diagnostic
        .level()
        .filter(|name| !name.is_empty())
        .map_or("dungeon".to_owned(), |name| format!("level {name}"));
    let properties = [
        ("file", diagnostic.path().map(in_repository)),
        ("line", diagnostic.line().map(|line| line.to_string())),
        ("col", diagnostic.column().map(|column| column.to_string())),
        ("title", Some(title)),
    ];
    let property = |(name, value): (&str, Option<String>)| {
        Some(format!("{name}={}", escaped_property(&value?)))
    };
    let properties: Vec<String> = properties.into_iter().filter_map(property).collect();
    format!("::{command} {}::{}", properties.join(","), escaped(&diagnostic.to_string()))
}

/// A line of plain output. The runner obeys an older form of command anywhere within one.
pub fn plain(line: &str) -> String {
    line.replace("##[", "## [")
}
