//! Parses amounts, which are integer expressions of literals and constants.

use super::parser::{Parser, call, integer, string};
use super::tokens::Delimiter::Parenthesis;
use super::tokens::{Literal, Token, digits, site, spelling};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::quoted;
use crate::diagnostic::site::Given;
use crate::settings::expression::{
    AMOUNTS, DIVISION_BY_ZERO, Expression, Term, Undefined, range_of_type,
};
use crate::settings::legend::Amount;

const MOST_DEPTH: usize = 64;

/// Reads one expression by recursive descent, and writes its terms in postfix order.
struct ExpressionReader<'t> {
    all: &'t [Token],
    /// The index of the next token.
    next: usize,
    /// How many brackets lie around these tokens.
    depth: usize,
    terms: &'t mut Vec<Given<Term>>,
}

/// Parses tokens that are all one expression.
pub fn expression(tokens: &[Token]) -> Result<Expression, Diagnostic> {
    let mut terms = Vec::new();
    ExpressionReader { all: tokens, next: 0, depth: 0, terms: &mut terms }.whole()?;
    Ok(Expression { terms })
}

impl ExpressionReader<'_> {
    fn whole(&mut self) -> Result<(), Diagnostic> {
        self.chain("+-", |reader| reader.chain("*/%", Self::signed))?;
        match &self.all[self.next..] {
            [] => Ok(()),
            rest => Err(site(rest).mistake(format!(
                "expected one of `+ - * / %`, found {}: put an operator or a comma before it, or \
                 write the number",
                quoted(&spelling(rest))
            ))),
        }
    }

    /// Writes a term that stands for the tokens from `first` on.
    fn write(&mut self, term: Term, first: usize) {
        self.terms.push(Given { value: term, site: site(&self.all[first..self.next]) });
    }

    /// Takes the next token if it is one of these operators.
    fn operator(&mut self, operators: &str) -> Option<char> {
        let token = self.all.get(self.next)?;
        let operator = operators.chars().find(|&sign| token.is(sign))?;
        self.next += 1;
        Some(operator)
    }

    /// Operands that are joined from left to right by operators of one precedence.
    fn chain(
        &mut self,
        operators: &str,
        operand: fn(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let first = self.next;
        operand(self)?;
        while let Some(operator) = self.operator(operators) {
            operand(self)?;
            self.write(Term::Operator(operator), first);
        }
        Ok(())
    }

    fn signed(&mut self) -> Result<(), Diagnostic> {
        let first = self.next;
        let mut minuses = 0;
        while let Some(sign) = self.operator("+-") {
            minuses += usize::from(sign == '-');
        }
        self.operand()?;
        (0..minuses).for_each(|_| self.write(Term::Negate, first));
        Ok(())
    }

    fn operand(&mut self) -> Result<(), Diagnostic> {
        let first = self.next;
        let rest = &self.all[first..];
        let Some(token) = rest.first() else {
            return Err(site(self.all)
                .mistake("a number is missing at the end of this expression: add one"));
        };
        if let Some(inside) = token.inside(Parenthesis).filter(|inside| !inside.is_empty()) {
            if self.depth == MOST_DEPTH {
                let message = "the brackets are nested deeper than 64: remove some";
                return Err(token.site.mistake(message));
            }
            self.next += 1;
            let depth = self.depth + 1;
            return ExpressionReader { all: &inside, next: 0, depth, terms: self.terms }.whole();
        }
        let len = (1..rest.len()).find(|&i| rest[i].is_operator()).unwrap_or(rest.len());
        let is_path_or_call =
            rest.get(1).is_some_and(|next| next.is(':') || next.group(Parenthesis).is_some());
        let operand = &rest[..if token.word().is_some() && is_path_or_call { len } else { 1 }];
        self.next += operand.len();
        self.write(term(operand)?, first);
        Ok(())
    }
}

/// One operand other than brackets.
fn term(tokens: &[Token]) -> Result<Term, Diagnostic> {
    let written = spelling(tokens);
    let refuse = |why: &str| site(tokens).mistake(format!("{} {why}", quoted(&written)));
    let end_of_type =
        written.split_once("::").and_then(|(name, end)| Some((range_of_type(name)?, end)));
    if let Some(digits) = digits(tokens) {
        return digits.parse().map(Term::Number).map_err(|_| {
            refuse(
                "is above `i128::MAX`, the largest number that settings can hold: write a smaller \
                 one",
            )
        });
    } else if let Some(("property", inside)) = call(tokens)
        && let Some(name) = string(&inside)
    {
        return Ok(Term::Property(name));
    }
    match (tokens, end_of_type) {
        (_, Some((range, "MIN"))) => Ok(Term::Number(*range.start())),
        (_, Some((range, "MAX"))) => Ok(Term::Number(*range.end())),
        _ if written == "value" => Ok(Term::Value),
        _ if matches!(written.rsplit("::").next(), Some("WALL" | "wall")) => {
            Err(refuse("is no number: write a wall as plain `WALL`, alone in its room"))
        }
        ([word], _) if word.word().is_some() => Ok(Term::Constant(written)),
        ([float], _) if float.literal() == Some(&Literal::Float) => {
            Err(refuse("is a float: amounts are whole, so write an integer"))
        }
        ([text], _) if matches!(text.literal(), Some(Literal::Str(_) | Literal::Char(_))) => {
            Err(refuse("is text: write an integer, or draw the level with `map` and a legend"))
        }
        _ => Err(refuse(
            "cannot stand in an expression: write an integer, or a name from `constants`",
        )),
    }
}

/// Refuses `value` and `property(..)` outside a meaning.
pub fn without_marks(expression: Expression) -> Result<Expression, Diagnostic> {
    match expression.first_of_a_mark() {
        None => Ok(expression),
        Some(term) => Err(term.site.mistake(
            "`value` and `property(..)` belong to a mark, so they stand only in a legend's \
             meaning: write a number or a constant",
        )),
    }
}

impl Parser<'_> {
    /// Replaces each constant by its value. Of several unknown names all but the last are reported
    /// here.
    fn bind(&mut self, mut expression: Expression) -> Result<Expression, Diagnostic> {
        let mut last = None;
        for term in &mut expression.terms {
            let Term::Constant(name) = &term.value else { continue };
            self.constants.count_use(name);
            if let Some(value) = self.constants.value(name) {
                term.value = Term::Number(value);
            } else if let Some((name, site)) = last.replace((name.clone(), term.site)) {
                self.mistakes.push_with(|| self.constants.unknown(&name, site));
            }
        }
        match last {
            Some((name, site)) => Err(self.constants.unknown(&name, site)),
            None => Ok(expression),
        }
    }

    /// The value of an expression that does not depend on a mark.
    pub fn number(&mut self, tokens: &[Token]) -> Result<i128, Diagnostic> {
        if let Some(literal) = integer(tokens) {
            return Ok(literal);
        }
        let parsed = expression(tokens).map_err(|mistake| mistake.blame(Some(site(tokens))))?;
        evaluate(&self.bind(without_marks(parsed)?)?, tokens)
    }

    /// An amount of health that is not negative.
    pub fn health(&mut self, tokens: &[Token]) -> Result<u32, Diagnostic> {
        if integer(tokens).is_some() {
            return Ok(self.unsigned(tokens, u32::MAX.into())? as u32);
        }
        let value = self.number(tokens)?;
        u32::try_from(value).map_err(|_| {
            let written = quoted(&spelling(tokens));
            let most = u32::MAX;
            site(tokens).mistake(format!("{written} is {value}, outside 0..={most}: change it"))
        })
    }

    /// An effect, or the `n` of a meaning.
    pub fn amount(&mut self, tokens: &[Token]) -> Result<Amount, Diagnostic> {
        let fixed = |value: i128| {
            i64::try_from(value).map(Amount::Fixed).map_err(|_| {
                let written = quoted(&spelling(tokens));
                site(tokens)
                    .mistake(format!("{written} is past every limit: write a smaller number"))
            })
        };
        if let Some(literal) = integer(tokens) {
            return fixed(literal);
        }
        let expression = self.bind(expression(tokens)?)?;
        let divides_by_zero = |pair: &&[Given<Term>]| {
            pair[0].value == Term::Number(0) && matches!(pair[1].value, Term::Operator('/' | '%'))
        };
        if let Some(pair) = expression.terms.windows(2).find(divides_by_zero) {
            Err(pair[1].site.mistake(DIVISION_BY_ZERO))
        } else if expression.first_of_a_mark().is_some() {
            Ok(Amount::Formula(expression))
        } else {
            fixed(evaluate(&expression, tokens)?)
        }
    }
}

/// Works out an expression whose constants have been replaced by their values.
fn evaluate(expression: &Expression, tokens: &[Token]) -> Result<i128, Diagnostic> {
    expression.evaluate(&AMOUNTS, &mut |_| None).map_err(|why| match why {
        Undefined::Operand(_) => site(tokens).echo(),
        Undefined::DivisionByZero(site) => site.mistake(DIVISION_BY_ZERO),
        Undefined::Overflow(site, operation) => {
            site.mistake(format!("`{operation}` overflows: use smaller numbers"))
        }
    })
}
