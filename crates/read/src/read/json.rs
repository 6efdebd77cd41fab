//! JSON for the editors' readers: a guarded parse, and fields that say what is wrong with them.

#[cfg(feature = "ldtk")]
use std::borrow::Cow;
use std::ops::Range;

use dungeon_level::Limits;
use dungeon_level::error::validate;
use serde_json::Value;

use super::json_skip;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::{advice, quoted};
use crate::files::text::Text;

pub const MOST_DEPTH: usize = 64;
pub const TOO_DEEP: &str = "the file is nested deeper than the limit of 64: flatten its groups";
const RESAVE: &str = "the file is damaged, so save it again from the editor";

pub fn damaged(what: impl std::fmt::Display) -> String {
    format!("{what}: {RESAVE}")
}

/// Refuses a level or a layer past the limits, before its memory is taken.
pub fn check_sides(rows: i64, cols: i64, limits: Limits) -> Result<(usize, usize), String> {
    let side = |side: i64| usize::try_from(side.max(0)).unwrap_or(usize::MAX);
    let checked = validate::sides(side(rows), side(cols), limits);
    checked.map_err(|error| match advice(error).as_str() {
        "" => error.to_string(),
        advice => format!("{error}; {advice}"),
    })?;
    Ok((side(rows), side(cols)))
}

/// Lists shorter than this are not worth a second parse.
const LONG: usize = 1000;

/// Parses a file. A long list under one of the `deferred` keys is left in the text, so that it
/// costs next to nothing unless it is read.
pub fn parse(text: &Text, deferred: &[&str]) -> Result<Value, Diagnostic> {
    parse_within(text, 0..text.body.trim_end().len(), deferred)
}

/// Where a value stands in the text, if [`parse`] left it there.
pub fn deferred(value: &Value) -> Option<Range<usize>> {
    Some(value.get("\0from")?.as_u64()? as usize..value.get("\0to")?.as_u64()? as usize)
}

/// The value itself, or else what [`parse`] left in the text.
#[cfg(feature = "ldtk")]
pub fn undefer<'a>(
    text: &Text,
    value: &'a Value,
    keys: &[&str],
) -> Result<Cow<'a, Value>, Diagnostic> {
    match deferred(value).filter(|range| text.body.get(range.clone()).is_some()) {
        Some(range) => parse_within(text, range, keys).map(Cow::Owned),
        None => Ok(Cow::Borrowed(value)),
    }
}

fn parse_within(text: &Text, range: Range<usize>, keys: &[&str]) -> Result<Value, Diagnostic> {
    let body = &text.body[..range.end];
    let mut depth = 0;
    let mut at = range.start;
    let bytes = body.as_bytes();
    let mut kept = String::new();
    let mut copied = at;
    let mut string = 0..0;
    while at < bytes.len() {
        match bytes[at] {
            b'"' => {
                string = at..json_skip::after_string(bytes, at);
                at = string.end - 1;
            }
            b'[' | b'{' if depth == MOST_DEPTH => return Err(text.mistake(at, TOO_DEEP)),
            b'[' if !string.is_empty()
                && at - string.end < 8
                && keys.contains(&body[string.clone()].trim_matches('"')) =>
            {
                let end = json_skip::rest(bytes, at + 1, false).end + 1;
                if end - at > LONG && end <= bytes.len() {
                    kept +=
                        &format!(r#"{}{{"\u0000from":{at},"\u0000to":{end}}}"#, &body[copied..at]);
                    copied = end;
                    at = end - 1;
                } else {
                    depth += 1;
                }
                string = 0..0;
            }
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth > 0 => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    if !kept.is_empty()
        && let Ok(value) = serde_json::from_str(&(kept + &body[copied..]))
    {
        return Ok(value);
    }
    serde_json::from_str(&body[range.start..]).map_err(|error| {
        let line: usize = body[range.start..]
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1))
            .map(str::len)
            .sum();
        let cause = error.to_string();
        let cause = if error.is_eof() {
            "it ends too early"
        } else {
            cause.split(" at line").next().unwrap_or_default()
        };
        text.mistake(
            range.start + line + error.column().saturating_sub(1),
            damaged(format!("this is not valid JSON ({cause})")),
        )
    })
}

/// A property's value as a legend's `has` spells it. `None` is no value.
pub fn spell(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        Value::Number(number) if number.is_f64() => number.as_f64().map(|float| float.to_string()),
        other => Some(other.to_string()),
    }
}

/// The fields of an object. A number may be a string, as all are in XML. `null` counts as missing.
pub trait JsonFields {
    fn field(&self, key: &str) -> Option<&Value>;

    fn float_or(&self, key: &str, default: f64) -> Result<f64, String> {
        let Some(value) = self.field(key) else { return Ok(default) };
        let float = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        float.filter(|float| float.abs() < 1e15).ok_or_else(|| {
            damaged(format!("`{key}` is {}, not a number in range", quoted(&value.to_string())))
        })
    }

    fn int_or(&self, key: &str, default: i64) -> Result<i64, String> {
        let float = self.float_or(key, default as f64)?;
        if float.fract() == 0.0 {
            Ok(float as i64)
        } else {
            Err(damaged(format!("`{key}` is not a whole number")))
        }
    }

    fn required(&self, key: &str) -> Result<&Value, String> {
        self.field(key).ok_or_else(|| damaged(format!("`{key}` is missing")))
    }

    fn int(&self, key: &str) -> Result<i64, String> {
        self.required(key).and_then(|_| self.int_or(key, 0))
    }

    fn positive(&self, key: &str) -> Result<f64, String> {
        let size = self.int(key)?;
        if size > 0 { Ok(size as f64) } else { Err(damaged(format!("`{key}` is {size}"))) }
    }

    /// It is empty if it is missing.
    fn text(&self, key: &str) -> &str {
        self.field(key).and_then(Value::as_str).unwrap_or_default()
    }

    /// It is empty if it is missing.
    fn list(&self, key: &str) -> Result<&[Value], String> {
        match self.field(key) {
            None => Ok(&[]),
            Some(Value::Array(list)) => Ok(list),
            Some(_) => Err(damaged(format!("`{key}` is not a list"))),
        }
    }
}

impl JsonFields for Value {
    fn field(&self, key: &str) -> Option<&Value> {
        self.get(key).filter(|value| !value.is_null())
    }
}
