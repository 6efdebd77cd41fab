//! Names what makes a search large, for a level that it could not decide.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::story::name;
use crate::game::mechanics::Traits;
use crate::game::memory::{has, set};
use crate::game::rulebook::Rulebook;
use crate::search::queue::ranked;

/// How many kinds of item, and how many switches, are named.
const MOST_NAMED: usize = 4;

/// What the search had to remember in this level, in words. It is empty if there is nothing.
pub(super) fn of(book: &Rulebook) -> String {
    let mut seen = book.blank();
    let mut items = vec![0; book.item_kinds.len()];
    let mut doors = items.clone();
    let mut switches = Vec::new();
    let mut potions = 0;
    let mut monsters = 0;
    for mechanic in book.mechanics() {
        let Some(bit) = Traits::of(mechanic).bit.filter(|&bit| !has(&seen, bit)) else { continue };
        set(&mut seen, bit);
        if let Some(item) = mechanic.item() {
            items[item.kind] += 1;
        } else if let Some(price) = mechanic.price() {
            doors[price.kind] += 1;
        } else if let Some((_, effect)) = mechanic.once() {
            *if effect > 0 { &mut potions } else { &mut monsters } += 1;
        }
        switches.extend(mechanic.switch().map(|switch| switch.1));
    }
    let count = |count: usize, one: &str, many: &str| {
        format!("{count} {}", if count == 1 { one } else { many })
    };
    let kinds = (0..items.len()).filter(|&kind| items[kind] > 0).collect();
    let kinds = ranked(kinds, &|kind| -((items[kind] + doors[kind]) as i64));
    let words = |&kind: &usize| match doors[kind] {
        0 => format!("{} of {}", items[kind], name(book, kind)),
        doors => format!(
            "{} of {} with {}",
            items[kind],
            name(book, kind),
            count(doors, "door", "doors")
        ),
    };
    let mut parts: Vec<String> = kinds.iter().take(MOST_NAMED).map(words).collect();
    let others = kinds.iter().skip(MOST_NAMED).map(|&kind| items[kind]).sum();
    parts.extend((others > 0).then(|| count(others, "other item", "other items")));
    if !switches.is_empty() {
        let names: Vec<String> =
            switches.iter().take(MOST_NAMED).map(|&switch| name(book, switch)).collect();
        let more = if switches.len() > MOST_NAMED { ", .." } else { "" };
        parts.push(format!(
            "{} ({}{more})",
            count(switches.len(), "switch", "switches"),
            names.join(", ")
        ));
    }
    parts.extend(
        (potions > 0).then(|| count(potions, "potion that heals once", "potions that heal once")),
    );
    parts.extend((monsters > 0).then(|| count(monsters, "monster", "monsters")));
    if parts.is_empty() {
        String::new()
    } else {
        format!("the search grows with each of: {}", parts.join("; "))
    }
}
