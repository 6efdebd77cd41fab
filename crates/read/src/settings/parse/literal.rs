//! Rust's literals in a rules file.

use super::tokens::Literal;

/// The literal that a text begins with and its length, or what is wrong with it. `None` means that
/// the text begins with something else.
pub fn read(text: &str) -> Option<Result<(Literal, usize), &'static str>> {
    let after_hashes = |rest: &str| rest.trim_start_matches('#').starts_with('"');
    Some(match text.as_bytes() {
        [b'0'..=b'9', ..] => number(text),
        [b'"', ..] => quoted(text).map(|(value, len)| (Literal::Str(value), len)),
        [b'\'', ..] => character(text).map(|(value, len)| (Literal::Char(value), len)),
        [b'b', b'\'', ..] => character(&text[1..]).and_then(|(value, len)| {
            let byte = value.try_into().map_err(|_| "this is no byte: write a number")?;
            Ok((Literal::Byte(byte), len + 1))
        }),
        [b'r', ..] if after_hashes(&text[1..]) => raw(text),
        _ => return None,
    })
}

fn number(text: &str) -> Result<(Literal, usize), &'static str> {
    let word_end = |from: usize| {
        text[from..]
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .map_or(text.len(), |len| from + len)
    };
    let mut end = word_end(0);
    let (radix, first) = match text.as_bytes() {
        [b'0', b'x', ..] => (16, 2),
        [b'0', b'o', ..] => (8, 2),
        [b'0', b'b', ..] => (2, 2),
        _ => (10, 0),
    };
    let whole = &text[first..end];
    let (digits, suffix) =
        whole.split_at(whole.find(|c: char| !c.is_digit(radix) && c != '_').unwrap_or(whole.len()));
    let has_point = suffix.is_empty()
        && text[end..].strip_prefix('.').is_some_and(|rest| {
            !rest.starts_with(|c: char| c == '.' || c == '_' || c.is_alphabetic())
        });
    if radix == 10 && (has_point || suffix.starts_with(['e', 'E'])) {
        end = if has_point { word_end(end + 1) } else { end };
        if text[..end].ends_with(['e', 'E']) && text[end..].starts_with(['+', '-']) {
            end = word_end(end + 1);
        }
        return Ok((Literal::Float, end));
    }
    let digits = digits.replace('_', "");
    let decimal = if radix == 10 {
        format!("{:0>1}", digits.trim_start_matches('0'))
    } else {
        let bad = "this number has no digits or too many: write it in decimal";
        u128::from_str_radix(&digits, radix).map_err(|_| bad)?.to_string()
    };
    Ok((Literal::Int(decimal, suffix.to_owned()), end))
}

fn character(text: &str) -> Result<(char, usize), &'static str> {
    let bad = "single quotes hold one character: write `'x'`, or use double quotes for a word";
    let (value, len) = quoted(text).map_err(|_| bad)?;
    Ok((value.parse().map_err(|_| bad)?, len))
}

/// The value and the length of what stands between the first character and its twin.
fn quoted(text: &str) -> Result<(String, usize), &'static str> {
    let mut chars = text.chars();
    let mut value = String::new();
    let quote = chars.next();
    loop {
        match chars.next() {
            None => return Err("this quote is never closed: close it, or remove it"),
            end if end == quote => return Ok((value, text.len() - chars.as_str().len())),
            Some('\\') if chars.as_str().starts_with('\n') => {
                chars = chars.as_str().trim_start_matches([' ', '\t', '\n']).chars();
            }
            Some('\\') => {
                let bad = r"a `\` in this string begins no escape: write `\\`, or `/` in a path";
                let (c, rest) = escape(chars.as_str()).ok_or(bad)?;
                value.push(c);
                chars = rest.chars();
            }
            Some(plain) => value.push(plain),
        }
    }
}

/// The character that follows a backslash, and the text after it.
fn escape(text: &str) -> Option<(char, &str)> {
    let code = |hex: &str| char::from_u32(u32::from_str_radix(&hex.replace('_', ""), 16).ok()?);
    if let Some(rest) = text.strip_prefix('x') {
        Some((code(rest.get(..2)?)?, &rest[2..]))
    } else if let Some(rest) = text.strip_prefix("u{") {
        rest.split_once('}').and_then(|(hex, rest)| Some((code(hex)?, rest)))
    } else {
        let known = "nrt0\\'\"".find(text.chars().next()?)?;
        Some((b"\n\r\t\0\\'\""[known].into(), &text[1..]))
    }
}

fn raw(text: &str) -> Result<(Literal, usize), &'static str> {
    let (opening, rest) = text.split_once('"').unwrap_or_default();
    let closing = format!("\"{}", &opening[1..]);
    let len = rest.find(&closing).ok_or("this raw string is never closed: close it")?;
    Ok((Literal::Str(rest[..len].to_owned()), opening.len() + 1 + len + closing.len()))
}
