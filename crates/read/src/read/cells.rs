//! The distinct cells of a table or an array, and the numbers that they spell.

use super::interner::{Interner, UNSEEN};
use super::text_layer::NO_MARK;
use crate::diagnostic::phrases::quoted;
use crate::marks::mark::{Mark, Turn};
use crate::settings::format::Format;

/// The bits of a Tiled id below the top four, in which Tiled keeps how the tile is flipped.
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

impl CellValue {
    /// The number that the cell spells, if it spells a whole one.
    pub fn whole(&self) -> Option<i64> {
        *self.number.as_ref().ok()?
    }

    fn to_mark(&self, format: Format) -> Mark {
        let gid = self.whole().filter(|_| format == Format::TiledCsv);
        let id = gid.filter(|gid| (i32::MIN.into()..=u32::MAX.into()).contains(gid));
        let number = id.map(|id| (id as u32 & ID_BITS).into()).or(self.whole());
        let words = if number.is_some() { Vec::new() } else { vec![self.text.clone()] };
        let turn = gid.map(|gid| Turn::of_gid(gid as u32)).unwrap_or_default();
        Mark { words, number, turn, ..Mark::default() }
    }
}

impl CellValues {
    /// The index of a cell's value, or `None` if the cell is blank.
    pub fn intern(&mut self, cell: &[u8]) -> Option<u32> {
        let text = || String::from_utf8_lossy(cell).trim().to_owned();
        let plain = plain_integer(cell);
        let slot = match plain {
            Some(number) => self.known.number(number),
            None => self.known.word(Some(text()).filter(|text| !text.is_empty())?),
        };
        if *slot == UNSEEN {
            let text = if plain.is_some() { String::new() } else { text() };
            let number = if plain.is_some() { Ok(plain) } else { number(&text) };
            self.all.push(CellValue { text, number, count: 0, mark: None });
            *slot = self.all.len() as u32;
        }
        self.all.as_mut_slice()[*slot as usize - 1].count += 1;
        Some(*slot - 1)
    }

    /// The mark for a value, and what is wrong with the value. A mark is made only when it is asked
    /// for, so the cells of a title or a header get none.
    pub fn mark(&mut self, value: u32, format: Format) -> (u32, Option<&str>) {
        let value = &mut self.all.as_mut_slice()[value as usize];
        let mark = match value.mark {
            Some(mark) => mark,
            None if format == Format::TiledCsv && value.whole() == Some(-1) => NO_MARK,
            None => {
                self.marks.push(value.to_mark(format));
                *value.mark.insert(self.marks.len() as u32 - 1)
            }
        };
        (mark, if let Err(why) = &value.number { Some(why) } else { None })
    }
}

/// A short integer without leading zeros. Nearly every cell is one, and is read without a copy.
fn plain_integer(cell: &[u8]) -> Option<i64> {
    let (sign, mut digits) = if let [b'-', digits @ ..] = cell { (-1, digits) } else { (1, cell) };
    let is_plain = digits.len() < 9 && matches!(digits, [b'1'..=b'9', ..] | [b'0']);
    let mut value = 0;
    while let ([digit @ b'0'..=b'9', rest @ ..], true) = (digits, is_plain) {
        value = value * 10 + (*digit - b'0') as i64;
        digits = rest;
    }
    if let ([], true) = (digits, is_plain) { Some(sign * value) } else { None }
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
    let may_be_thousands = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    if mantissa == unsigned && fraction.len() == 3 && may_be_thousands {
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
