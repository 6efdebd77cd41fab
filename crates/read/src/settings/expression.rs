//! Integer arithmetic on literals, constants and what a mark holds.

use std::ops::RangeInclusive;

use crate::diagnostic::site::{Given, Site};

/// An expression in postfix order, so that a long one needs no recursion to be worked out.
#[derive(Clone, Default)]
pub struct Expression {
    pub terms: Vec<Given<Term>>,
}

#[derive(Clone, PartialEq)]
pub enum Term {
    Number(i128),
    Constant(String),
    /// The number that a mark is.
    Value,
    /// A property of a mark.
    Property(String),
    /// Changes the sign of the latest result.
    Negate,
    /// Joins the two latest results with one of `+ - * / %`.
    Operator(char),
}

/// Why an expression has no value.
#[derive(Debug)]
pub enum Undefined {
    /// The index of a term whose value the caller did not give.
    Operand(usize),
    DivisionByZero(Site),
    /// The result of one operation is out of range. The text shows its operands.
    Overflow(Site, String),
}

impl Expression {
    /// Works it out as Rust does, where each operation must give a result in `range`. `operand`
    /// gives the value of a constant, of `value` or of a property.
    pub fn evaluate(
        &self,
        range: &RangeInclusive<i128>,
        operand: &mut dyn FnMut(&Term) -> Option<i128>,
    ) -> Result<i128, Undefined> {
        let mut results = Vec::new();
        for (index, Given { value: term, site }) in self.terms.iter().enumerate() {
            let result = match *term {
                Term::Number(number) => number,
                Term::Constant(_) | Term::Value | Term::Property(_) => {
                    operand(term).ok_or(Undefined::Operand(index))?
                }
                Term::Negate => {
                    let only: i128 = results.pop().unwrap_or(0);
                    let result = only.checked_neg().filter(|result| range.contains(result));
                    result.ok_or_else(|| Undefined::Overflow(*site, format!("-({only})")))?
                }
                Term::Operator(operator) => {
                    let right = results.pop().unwrap_or(0);
                    let left = results.pop().unwrap_or(0);
                    let result = match operator {
                        '+' => left.checked_add(right),
                        '-' => left.checked_sub(right),
                        '*' => left.checked_mul(right),
                        _ if right == 0 => return Err(Undefined::DivisionByZero(*site)),
                        '/' => left.checked_div(right),
                        _ if right == -1 && left == *range.start() && left < 0 => None,
                        _ => left.checked_rem(right),
                    };
                    let shown = || match result {
                        Some(result) => format!("{left} {operator} {right} = {result}"),
                        None => format!("{left} {operator} {right}"),
                    };
                    let fitting = result.filter(|result| range.contains(result));
                    fitting.ok_or_else(|| Undefined::Overflow(*site, shown()))?
                }
            };
            results.push(result);
        }
        Ok(results.pop().unwrap_or(0))
    }

    /// The first literal operand that is outside `range`, with the minus before it if it has one.
    pub fn literal_outside(&self, range: &RangeInclusive<i128>) -> Option<Given<i128>> {
        self.terms.windows(2).find_map(|pair| {
            let Term::Number(value) = pair[0].value else { return None };
            let is_outside = !range.contains(&value) && pair[1].value != Term::Negate;
            is_outside.then_some(Given { value, site: pair[0].site })
        })
    }

    /// The first `value` or `property(..)` in it.
    pub fn first_of_a_mark(&self) -> Option<&Given<Term>> {
        self.terms.iter().find(|term| matches!(term.value, Term::Value | Term::Property(_)))
    }
}

pub const DIVISION_BY_ZERO: &str = "this divides by zero: change the divisor";

/// The range in which an amount is worked out. Each use of an amount has a narrower limit.
pub const AMOUNTS: RangeInclusive<i128> = i64::MIN as i128..=i64::MAX as i128;

/// The values of an integer type. `isize` and `usize` have 32 bits, so that a constant fits on every
/// target, and `u128` ends where `i128` does.
pub fn range_of_type(name: &str) -> Option<RangeInclusive<i128>> {
    let bits = match name.get(1..)? {
        "8" => 8,
        "16" => 16,
        "32" | "size" => 32,
        "64" => 64,
        "128" => 128,
        _ => return None,
    };
    match name.get(..1)? {
        "i" => Some(i128::MIN >> (128 - bits)..=i128::MAX >> (128 - bits)),
        "u" => Some(0..=i128::MAX >> (127 - bits.min(127))),
        _ => None,
    }
}
