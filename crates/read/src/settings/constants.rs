//! The named numbers of `constants`, and the `difficulties` that replace some of them.

use std::collections::HashMap;

use super::expression::{DIVISION_BY_ZERO, Expression, Term, Undefined, range_of_type};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::doubt::{Allowance, Doubt};
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::{choices, is_slip, quoted};
use crate::diagnostic::site::{Given, Site};

/// More difficulties than this are refused, since the settings are parsed once for each.
pub const MOST_DIFFICULTIES: usize = 64;

/// `NAME: type = expression`, as it was written.
#[derive(Clone)]
pub struct Definition {
    pub name: Given<String>,
    pub type_name: Option<Given<String>>,
    pub expression: Expression,
    /// Where the expression stands.
    pub site: Site,
}

/// A difficulty, with the constants that it replaces.
#[derive(Clone)]
pub struct DifficultyChanges {
    pub name: Given<String>,
    pub changes: Vec<Definition>,
}

/// What some settings say in `constants` and `difficulties`.
#[derive(Clone, Default)]
pub struct Tuning {
    pub definitions: Vec<Definition>,
    pub difficulties: Vec<DifficultyChanges>,
}

/// One constant, worked out.
#[derive(Clone)]
pub struct Constant {
    /// Its name.
    pub name: Given<String>,
    /// Its integer type.
    pub type_name: String,
    /// `None` means that it has a mistake, which has been reported.
    pub value: Option<i128>,
    /// How often it is named, by the settings and by other constants.
    uses: usize,
}

/// All the constants, as written or on one difficulty.
#[derive(Clone, Default)]
pub struct Constants {
    /// The constants in the order of their definitions, with those of an included file first.
    pub list: Vec<Constant>,
    index: HashMap<String, usize>,
}

impl Tuning {
    /// Lays the tuning of the including settings over this one, name by name. It doubts a new
    /// constant that was probably meant to replace another.
    pub fn overlay(&mut self, outer: Self, doubts: &mut Vec<Doubt>) {
        let is_in =
            |list: &[Definition], name: &str| list.iter().any(|listed| listed.name.value == name);
        for Definition { name, .. } in &outer.definitions {
            let is_meant = |candidate: &&Definition| {
                is_slip(&candidate.name.value, &name.value)
                    && !is_in(&outer.definitions, &candidate.name.value)
            };
            if !is_in(&self.definitions, &name.value)
                && let Some(near) = self.definitions.iter().find(is_meant)
            {
                let message = format!(
                    "{} is a new constant, and does not replace the included {}: mend the \
                     spelling, or give it a name that is less alike",
                    quoted(&name.value),
                    quoted(&near.name.value)
                );
                doubts.push(name.site.mistake(message).into_doubt(Some(Allowance::MissingNames)));
            }
        }
        replace(&mut self.definitions, outer.definitions);
        for difficulty in outer.difficulties {
            let name = &difficulty.name.value;
            match self.difficulties.iter_mut().find(|present| present.name.value == *name) {
                Some(present) => replace(&mut present.changes, difficulty.changes),
                None => self.difficulties.push(difficulty),
            }
        }
    }

    /// Works out every constant, after replacing those in `changes`.
    pub fn evaluate(&self, changes: &[Definition], mistakes: &mut Mistakes) -> Constants {
        let mut constants = Constants::default();
        let mut definitions: Vec<&Definition> = self.definitions.iter().collect();
        for (index, Definition { name, type_name, .. }) in self.definitions.iter().enumerate() {
            let type_name = type_name.as_ref().map_or("i32", |given| &given.value).to_owned();
            constants.index.insert(name.value.clone(), index);
            constants.list.push(Constant { name: name.clone(), type_name, value: None, uses: 0 });
        }
        for change in changes {
            let name = &change.name;
            let Some(index) = constants.find(&name.value) else {
                mistakes.push(constants.unknown(&name.value, name.site).help(
                    "a difficulty only replaces constants: declare this one in `constants`, or \
                     mend its name",
                ));
                continue;
            };
            let declared = &constants.list[index].type_name;
            if let Some(type_name) =
                change.type_name.as_ref().filter(|type_name| type_name.value != *declared)
            {
                mistakes.push(type_name.site.mistake(format!(
                    "{} has the type `{declared}` on every difficulty: leave the type out here",
                    quoted(&name.value)
                )));
            }
            definitions[index] = change;
        }
        constants.work_out(&definitions, mistakes);
        constants
    }
}

/// Puts each new definition in the place of the one with its name, whose type it keeps unless it has
/// one of its own.
fn replace(definitions: &mut Vec<Definition>, new: Vec<Definition>) {
    let known = definitions.len();
    for mut definition in new {
        let name = &definition.name.value;
        match definitions[..known].iter_mut().find(|present| present.name.value == *name) {
            Some(present) => {
                definition.type_name = definition.type_name.or(present.type_name.take());
                *present = definition;
            }
            None => definitions.push(definition),
        }
    }
}

impl Constants {
    /// The value of a constant that stands in only one place.
    pub fn used_once(&self, name: &str) -> Option<i128> {
        let constant = &self.list[self.find(name)?];
        if constant.uses == 1 { constant.value } else { None }
    }

    /// Counts one place in which a constant stands.
    pub(super) fn count_use(&mut self, name: &str) {
        if let Some(index) = self.find(name) {
            self.list[index].uses += 1;
        }
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.index.get(name).copied()
    }

    /// The value of a constant, unless it is unknown or has a mistake.
    pub fn value(&self, name: &str) -> Option<i128> {
        self.list[self.find(name)?].value
    }

    /// Whether a word is a constant's name, or a slip away from one.
    pub(crate) fn resembles(&self, word: &str) -> bool {
        self.list.iter().any(|constant| is_slip(&constant.name.value, word))
    }

    /// The mistake of using a name that has no value. It is silent if its cause has been reported.
    pub(crate) fn unknown(&self, name: &str, site: Site) -> Diagnostic {
        if self.find(name).is_some() {
            return site.echo();
        } else if self.list.is_empty() {
            return site.mistake(format!(
                "there is no constant {}, and a macro or a rules file cannot see the value of a \
                 constant in Rust: write a whole number, add the option `constants = {{ NAME = 3 }}`, \
                 or call the const fn `min_hp`",
                quoted(name)
            ));
        }
        let names: Vec<String> =
            self.list.iter().take(1000).map(|constant| constant.name.value.clone()).collect();
        let choices = choices(name, &names, "constants");
        site.mistake(format!("there is no constant {}: {choices}", quoted(name)))
    }

    /// Gives each constant its value, after those that it uses. This is a depth-first search with a
    /// stack of its own, so that a long chain of constants cannot overflow the call stack.
    fn work_out(&mut self, definitions: &[&Definition], mistakes: &mut Mistakes) {
        let mut is_seen = vec![false; definitions.len()];
        let mut is_open = vec![false; definitions.len()];
        // Each open constant, with the number of its terms that have been looked at.
        let mut open: Vec<(usize, usize)> = Vec::new();
        for first in 0..definitions.len() {
            if !is_seen[first] {
                open.push((first, 0));
            }
            while let Some((index, looked_at)) = open.pop() {
                is_seen[index] = true;
                let expression = &definitions[index].expression;
                let Some(term) = expression.terms.get(looked_at) else {
                    is_open[index] = false;
                    self.list[index].value =
                        mistakes.keep(self.value_of(index, definitions[index]));
                    continue;
                };
                is_open[index] = true;
                open.push((index, looked_at + 1));
                let Term::Constant(name) = &term.value else { continue };
                self.count_use(name);
                let is_repeat = || {
                    expression.terms[..looked_at].iter().any(|earlier| earlier.value == term.value)
                };
                match self.find(name) {
                    Some(used) if !is_seen[used] => open.push((used, 0)),
                    Some(used) if !is_open[used] => {}
                    _ if is_repeat() => {}
                    Some(used) => mistakes.push_with(|| self.circle(&open, used, term.site)),
                    None => mistakes.push_with(|| self.unknown(name, term.site)),
                }
            }
        }
    }

    /// The mistake of the last open constant using the open constant `used`.
    fn circle(&self, open: &[(usize, usize)], used: usize, site: Site) -> Diagnostic {
        const MOST_NAMES: usize = 12;
        let members = &open[open.iter().position(|entry| entry.0 == used).unwrap_or(0)..];
        let link = |entry: &(usize, usize)| quoted(&self.list[entry.0].name.value) + " → ";
        let circle: String = members.iter().take(MOST_NAMES).map(link).collect();
        let cut = if members.len() > MOST_NAMES { "… → " } else { "" };
        let name = quoted(&self.list[used].name.value);
        site.mistake(format!(
            "{name} depends on itself, in the circle {circle}{cut}{name}: give one of them a \
             value that needs none of the others"
        ))
    }

    fn value_of(&self, index: usize, definition: &Definition) -> Result<i128, Diagnostic> {
        let Definition { expression, site, .. } = definition;
        let Constant { name, type_name, .. } = &self.list[index];
        let range = range_of_type(type_name).unwrap_or(i128::MIN..=i128::MAX);
        let mut operand =
            |term: &Term| if let Term::Constant(name) = term { self.value(name) } else { None };
        let name = quoted(&name.value);
        let limits = format!(
            "`{type_name}`, which holds {range:?}: change the number, or name another type"
        );
        if let Some(Given { value, site }) = expression.literal_outside(&range) {
            return Err(site.mistake(format!("in {name}, {value} is outside the type {limits}")));
        }
        match expression.evaluate(&range, &mut operand) {
            Ok(value) if range.contains(&value) => Ok(value),
            Ok(value) => Err(site.mistake(format!("{name} is {value}, outside its type {limits}"))),
            Err(Undefined::Operand(_)) => Err(site.echo()),
            Err(Undefined::DivisionByZero(site)) => Err(site.mistake(DIVISION_BY_ZERO)),
            Err(Undefined::Overflow(site, operation)) => {
                Err(site.mistake(format!("in {name}, `{operation}` overflows the type {limits}")))
            }
        }
    }
}
