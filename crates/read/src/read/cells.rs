//! The distinct cells of a table or an array, and the numbers that they spell.

use super::interner::{Interner, UNSEEN};
use super::text_layer::NO_MARK;
use crate::diagnostic::phrases::quoted;
use crate::marks::mark::{Mark, Role, Turn};
use crate::settings::format::Format;

/// Plain integers up to this size are read without being copied.
const PLAIN: i32 = 99_999_999;
/// The bits of a Tiled id that are no flips.
pub const ID_BITS: u32 = u32::MAX >> 4;

/// Whatever may stand between two cells.
pub const SEPARATORS: [char; 5] = [',', ';', '\t', '|', ' '];

pub struct CellValue {
    /// It is empty for a plain integer.
    pub text: String,
    /// `Ok(None)` for a word, and an error for a number that is not plainly whole.
    pub number: Result<Option<i64>, String>,
    pub count: usize,
    mark: Option<u32>,
}

#[derive(Default)]
pub struct CellValues {
    pub all: Vec<CellValue>,
    pub marks: Vec<Mark>,
    known: Interner,
}

impl CellValues {
    /// The index of a cell's value, or `None` if the cell is blank.
    pub fn intern(&mut self, cell: &[u8]) -> Option<u32> {
        let (sign, mut digits) =
            if let [b'-', digits @ ..] = cell { (-1, digits) } else { (1, cell) };
        let mut is_plain = matches!(digits, [b'1'..=b'9', ..]) || matches!(cell, [b'0']);
        let mut value = 0;
        while let ([digit, rest @ ..], true) = (digits, is_plain) {
            value = value * 10 + *digit as i32 - b'0' as i32;
            digits = rest;
            is_plain = *digit >= b'0' && *digit <= b'9' && value <= PLAIN;
        }
        let slot = if is_plain {
            self.known.number((sign * value) as i64)
        } else {
            let text = String::from_utf8_lossy(cell).trim().to_owned();
            if text.is_empty() {
                return None;
            }
            self.known.word(text)
        };
        if *slot == UNSEEN {
            let text = if is_plain {
                String::new()
            } else {
                String::from_utf8_lossy(cell).trim().to_owned()
            };
            let number = if is_plain { Ok(Some((sign * value) as i64)) } else { number(&text) };
            self.all.push(CellValue { text, number, count: 0, mark: None });
            *slot = self.all.len() as u32;
        }
        self.all.as_mut_slice()[*slot as usize - 1].count += 1;
        Some(*slot - 1)
    }

    /// The mark for a value, and what is wrong with it. Only the values in the grid become marks, and not its title.
    pub fn mark(&mut self, value: u32, format: Format) -> (u32, Option<&str>) {
        let value = &mut self.all.as_mut_slice()[value as usize];
        if let Some(mark) = value.mark {
            return (mark, if let Err(why) = &value.number { Some(why) } else { None });
        }
        let number = match &value.number {
            Ok(Some(-1)) if format == Format::TiledCsv => {
                value.mark = Some(NO_MARK);
                return (NO_MARK, None);
            }
            Ok(Some(id))
                if format == Format::TiledCsv
                    && (i32::MIN.into()..=u32::MAX.into()).contains(id) =>
            {
                Some((*id as u32 & ID_BITS).into())
            }
            Ok(number) => *number,
            Err(_) => None,
        };
        let turn = match &value.number {
            Ok(Some(gid)) if format == Format::TiledCsv => Turn::of_gid(*gid as u32),
            _ => Turn::default(),
        };
        let words = if number.is_some() { Vec::new() } else { vec![value.text.clone()] };
        let fault = if let Err(why) = &value.number { Some(why.as_str()) } else { None };
        let role = if fault.is_some() { Role::Faulty } else { Role::Cell };
        value.mark = Some(self.marks.len() as u32);
        self.marks.push(Mark { words, number, role, turn, ..Mark::default() });
        (self.marks.len() as u32 - 1, fault)
    }
}

/// The whole number that a cell spells, as people and spreadsheets write them. `None` is a word.
pub fn number(cell: &str) -> Result<Option<i64>, String> {
    let (sign, unsigned) = match cell.strip_prefix(['-', '\u{2212}', '\u{2013}']) {
        Some(unsigned) => (-1, unsigned),
        None => (1, cell.strip_prefix('+').unwrap_or(cell)),
    };
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    let Ok(exponent) = exponent.parse::<i16>() else { return Ok(None) };
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(None);
    }
    let found = quoted(cell);
    if mantissa == unsigned
        && fraction.len() == 3
        && (1..=3).contains(&whole.len())
        && !whole.starts_with('0')
    {
        return Err(format!(
            "the separator in {found} could mark decimals or thousands: write a whole number \
             without one"
        ));
    }
    let significant = digits.trim_end_matches('0');
    let power = i64::from(exponent) + whole.len() as i64 - significant.len() as i64;
    if significant.is_empty() {
        return Ok(Some(0));
    }
    let power = u32::try_from(power)
        .map_err(|_| format!("{found} is not a whole number, and health is whole: round it"))?;
    let size = significant
        .parse::<i64>()
        .ok()
        .and_then(|number| number.checked_mul(10_i64.checked_pow(power)?));
    size.map(|size| Some(sign * size))
        .ok_or_else(|| format!("{found} is past every limit: write a smaller number"))
}
