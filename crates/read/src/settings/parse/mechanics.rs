//! The meanings that are mechanics, and their names.

use dungeon_blueprint::name::Word;
use dungeon_blueprint::placed::GateWants;
use dungeon_level::Direction;

use super::parser::Parser;
use super::tokens::{Literal, Token, literal, spelling};
use super::values::{call, string};
use crate::diagnostic::Diagnostic;
use crate::settings::legend::{Amount, Destination, Written, WrittenName};

/// The words of the meanings that this file parses.
pub const MECHANICS: [&str; 11] = [
    "once", "item", "door", "gate", "switch", "one_way", "stairs", "teleport", "landing", "relay",
    "resist",
];
const WAYS: [(&str, Direction); 4] = [
    ("right", Direction::Right),
    ("left", Direction::Left),
    ("up", Direction::Up),
    ("down", Direction::Down),
];

/// How a mechanic is written.
fn usage(word: &str) -> String {
    match word {
        "once" => "`once(n)`".to_owned(),
        "one_way" => "`one_way(right)`, or `left`, `up` or `down`".to_owned(),
        "item" | "door" | "gate" | "resist" => {
            format!("`{word}(\"name\")` or `{word}(\"name\", n)`")
        }
        _ => format!("`{word}(\"name\")`"),
    }
}

impl Parser<'_> {
    /// `word(inside)`, which is all of `tokens`. For a `relay` it is the item that is passed on.
    pub fn mechanic(
        &mut self,
        word: &str,
        inside: &[Token],
        tokens: &[Token],
    ) -> Result<Written, Diagnostic> {
        let one = Amount::Fixed(1);
        Ok(match (word, &self.items(inside)[..]) {
            ("once", [effect]) => Written::Once(self.amount(effect)?),
            ("item" | "relay", [name]) => Written::Item(self.name(name)?, one),
            ("item", [name, count]) => Written::Item(self.name(name)?, self.amount(count)?),
            ("door", [name]) => Written::Door(self.name(name)?, one),
            ("door", [name, count]) => Written::Door(self.name(name)?, self.amount(count)?),
            ("gate", [[not, name @ ..]]) if not.is('!') && !name.is_empty() => {
                Written::Gate(self.name(name)?, GateWants::Off)
            }
            ("gate", [name]) => Written::Gate(self.name(name)?, GateWants::Any),
            ("gate", [name, all]) if spelling(all) == "all" => {
                Written::Gate(self.name(name)?, GateWants::All)
            }
            ("gate", [name, count]) => {
                Written::Gate(self.name(name)?, GateWants::Count(self.amount(count)?))
            }
            ("resist", [name]) => Written::Resist(self.name(name)?, None),
            ("resist", [name, amount]) => {
                Written::Resist(self.name(name)?, Some(self.amount(amount)?))
            }
            ("switch", [name]) => Written::Switch(self.name(name)?),
            ("one_way", [way]) => Written::OneWay(self.choice(way, &WAYS)?),
            ("stairs", to @ ([_] | [_, _])) => Written::Stairs(self.destination(to)?),
            ("teleport", to @ ([_] | [_, _])) => Written::Teleport(self.destination(to)?),
            ("landing", [name]) => Written::Landing(self.name(name)?),
            _ => return Err(self.expected(tokens, &usage(word))),
        })
    }

    /// A name, or the name of a map and a name in that map.
    fn destination(&mut self, names: &[&[Token]]) -> Result<Destination, Diagnostic> {
        match (names, spelling(names[0]).as_str()) {
            ([map, name], _) => Ok(Destination::InMap(self.name(map)?, self.name(name)?)),
            (_, "next") => Ok(Destination::Next),
            (_, "previous") => Ok(Destination::Previous),
            _ => self.name(names[0]).map(Destination::Named),
        }
    }

    fn name(&mut self, tokens: &[Token]) -> Result<WrittenName, Diagnostic> {
        let property =
            call(tokens).filter(|call| call.0 == "property").and_then(|call| string(&call.1));
        match (literal(tokens), spelling(tokens).as_str(), property) {
            (Some(Literal::Str(name)), ..) if !name.is_empty() => {
                Ok(WrittenName::Fixed(Word::new(name)))
            }
            (Some(Literal::Char(name)), ..) => Ok(WrittenName::Fixed(Word::new(&name.to_string()))),
            (_, "mark", _) => Ok(WrittenName::Mark),
            (_, "this", _) => Ok(WrittenName::This),
            (.., Some(property)) => Ok(WrittenName::Property(property)),
            _ => Err(self.expected(
                tokens,
                "a name in quotes such as `\"key\"`, or `mark`, `this` or `property(\"name\")`",
            )),
        }
    }
}
