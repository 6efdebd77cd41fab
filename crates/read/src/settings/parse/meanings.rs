//! The right side of a legend's arm: effects, flags such as `wall`, and mechanics.

use dungeon_blueprint::name::Word;
use dungeon_blueprint::placed::GateWants;
use dungeon_level::Direction;

use super::parser::{Parser, call, string};
use super::tokens::Delimiter::Parenthesis;
use super::tokens::{Literal, Token, inside, literal, site, spelling};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::{nearest, quoted};
use crate::settings::legend::{Amount, Destination, Meanings, Written, WrittenName, can_be_joined};

const MEANINGS: &str = "an integer, `wall`, `open`, `start`, `exit`, `loot(n)`, `tag(n)`, \
                        `each(n)`, `value`, `property(\"name\")` or a mechanic such as \
                        `item(\"key\")`";

/// The words of the meanings other than mechanics.
pub const MEANING_WORDS: [&str; 12] = [
    "wall", "open", "start", "exit", "loot", "tag", "each", "value", "property", "joined",
    "required", "optional",
];

/// The words of the meanings that are mechanics.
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
    pub fn meanings(&mut self, tokens: &[Token]) -> Result<Meanings, Diagnostic> {
        let several = inside(tokens, Parenthesis);
        let each = several.as_ref().map_or_else(|| vec![tokens], |inside| self.items(inside));
        if each.is_empty() {
            return Err(self.expected(tokens, MEANINGS));
        }
        let mut meanings = Meanings::default();
        let (mut is_required, mut is_optional) = (false, false);
        for tokens in each {
            let set = |flag: &mut bool| std::mem::replace(flag, true);
            if let Some(("each" | "once", amount)) = call(tokens) {
                meanings.amount_text = spelling(&amount);
            }
            let is_repeated = match (spelling(tokens).as_str(), call(tokens)) {
                ("wall" | "WALL", _) => set(&mut meanings.wall),
                ("open", _) => set(&mut meanings.open),
                ("start", _) => set(&mut meanings.start),
                ("joined", _) => set(&mut meanings.joined),
                ("exit", _) => set(&mut meanings.exit),
                ("required", _) => {
                    meanings.mechanics.push(Written::Required);
                    set(&mut is_required)
                }
                ("optional", _) if self.constants.value("optional").is_none() => {
                    meanings.mechanics.push(Written::Optional);
                    set(&mut is_optional)
                }
                (_, Some(("loot", n))) if !n.is_empty() => {
                    meanings.loot.replace(self.amount(&n)?).is_some()
                }
                (_, Some(("tag", n))) if !n.is_empty() => {
                    meanings.tag.replace(self.tag(&n)?).is_some()
                }
                (_, Some(("each", n))) if !n.is_empty() => {
                    meanings.each.replace(self.amount(&n)?).is_some()
                }
                (_, Some(("relay", inside))) => {
                    meanings.relays.push(self.mechanic("relay", &inside, tokens)?);
                    false
                }
                (_, Some((word, inside))) if MECHANICS.contains(&word) => {
                    meanings.mechanics.push(self.mechanic(word, &inside, tokens)?);
                    false
                }
                _ => {
                    let is_amount = self.is_meant_as_amount(tokens);
                    let effect = self.amount(tokens).map_err(|mistake| {
                        if is_amount { mistake } else { self.not_a_meaning(tokens) }
                    })?;
                    meanings.amount_text = spelling(tokens);
                    meanings.effect.replace(effect).is_some()
                }
            };
            if is_repeated {
                let found = quoted(&spelling(tokens));
                let message =
                    format!("{found} is the second meaning of its kind in this arm: keep one");
                return Err(site(tokens).mistake(message));
            }
        }
        if (meanings.wall && meanings.open) || (is_required && is_optional) {
            let both = if is_required && is_optional {
                "`required` and `optional`"
            } else {
                "`wall` and `open`"
            };
            return Err(site(tokens).mistake(format!("a mark cannot be both {both}: keep one")));
        }
        if meanings.joined && !meanings.mechanics.iter().any(can_be_joined) {
            return Err(site(tokens).mistake(
                "`joined` makes touching rooms one `door`, `item`, `once`, `required` or `optional`, and this \
                 arm has none of them: add one, or remove `joined`",
            ));
        }
        Ok(meanings)
    }

    /// Whether a faulty meaning is better blamed as an amount than as an unknown word.
    fn is_meant_as_amount(&self, tokens: &[Token]) -> bool {
        match tokens[0].word() {
            Some("value" | "property") => true,
            Some(word) => word.contains(char::is_uppercase) || self.constants.resembles(word),
            None => {
                !tokens[0].is('?')
                    && !matches!(tokens[0].literal(), Some(Literal::Str(_) | Literal::Char(_)))
            }
        }
    }

    fn not_a_meaning(&mut self, tokens: &[Token]) -> Diagnostic {
        if spelling(tokens) == "?" {
            return site(tokens).mistake(
                "this mark has no meaning yet: replace the `?` with `0` for floor, `wall`, \
                 `start`, `exit`, an effect such as `-4`, or a mechanic such as `item(\"key\")`",
            );
        }
        let known = [&MEANING_WORDS.map(String::from)[..], &MECHANICS.map(String::from)].concat();
        let mistake = self.expected(tokens, MEANINGS);
        match tokens[0].word().and_then(|word| nearest(word, &known).filter(|near| near.0 != word))
        {
            Some((near, true)) => mistake.help(format!("did you mean `{near}`?")),
            _ => mistake,
        }
    }

    /// An amount, or the byte of an ASCII character.
    fn tag(&mut self, tokens: &[Token]) -> Result<Amount, Diagnostic> {
        match literal(tokens) {
            Some(Literal::Byte(byte)) => Ok(Amount::Fixed((*byte).into())),
            Some(Literal::Char(c)) if c.is_ascii() => Ok(Amount::Fixed(*c as i64)),
            _ => self.amount(tokens),
        }
    }

    /// `word(inside)`, which is all of `tokens`. For a `relay` it is the item that is passed on.
    fn mechanic(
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
