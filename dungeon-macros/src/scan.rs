//! Reads a plain row from its text.
//!
//! Each token that a macro looks at crosses the compiler's bridge, and the macro runs unoptimised.
//! Asking for a row's text crosses it once. `row` runs for each room, so it is written by hand.

use dungeon_level::WALL;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Plain rows between commas, with or without one more pair of brackets around them.
pub fn rows(input: TokenStream) -> Option<Vec<Vec<i32>>> {
    let mut tokens: Vec<TokenTree> = input.into_iter().collect();
    if let [TokenTree::Group(whole)] = &tokens[..]
        && whole.delimiter() == Delimiter::Bracket
        && let Some(TokenTree::Group(_)) = whole.stream().into_iter().next()
    {
        tokens = whole.stream().into_iter().collect();
    }
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
    let has_commas = tokens.iter().skip(1).step_by(2).all(is_comma);
    has_commas.then(|| tokens.iter().step_by(2).map(|group| row(&group.to_string())).collect())?
}

/// The rooms of `[1, -2, WALL]`. Anything else, valid or not, is left to the token walk.
pub fn row(text: &str) -> Option<Vec<i32>> {
    let mut rooms = vec![0; text.len() / 2];
    let slots = &mut rooms[..];
    let mut count = 0;
    let [b'[', ref inside @ ..] = *text.as_bytes() else { return None };
    let mut rest = inside;
    loop {
        let mut sign = 1;
        let mut value = 0;
        while let [b' ' | b'\n', after @ ..] = rest {
            rest = after;
        }
        if let [b'-', b' ', after @ ..] | [b'-', after @ ..] = rest {
            sign = -1;
            rest = after;
        }
        match rest {
            [b'0'..=b'9', ..] => {
                while let [digit @ b'0'..=b'9', after @ ..] = rest {
                    if value >= 100_000_000 {
                        return None;
                    }
                    value = value * 10 + (*digit - b'0') as i32;
                    rest = after;
                }
            }
            [b'W', b'A', b'L', b'L', after @ ..] if sign == 1 => (value, rest) = (WALL, after),
            [b']'] if sign == 1 => break,
            _ => return None,
        }
        while let [b' ' | b'\n', after @ ..] = rest {
            rest = after;
        }
        match rest {
            [b',', after @ ..] => rest = after,
            [b']'] => {}
            _ => return None,
        }
        slots[count] = sign * value;
        count += 1;
    }
    rooms.truncate(count);
    Some(rooms)
}
