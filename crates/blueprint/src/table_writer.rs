//! Writes a level's table of mechanics, in the form that `MechanicTable` reads.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use dungeon_level::mechanic::stored::{
    CARRIED, NAME, NAMELESS, PARTS, RECORD, RecordFields, Stored, StoredPart,
};

use crate::name::Name;
use crate::pack::put;

/// Writes a level's table. Records must be added in the order in which the methods stand here.
pub(crate) struct TableWriter<'a> {
    names: &'a [&'a Name],
    /// For each of `names` its number in the table, which counts them in the order of their first use.
    numbers: Vec<Option<u32>>,
    records: Vec<u8>,
    entries: Vec<u8>,
    text: Vec<u8>,
    spellings: Vec<u8>,
}

impl<'a> TableWriter<'a> {
    /// What is added gives each name as its index in `names`.
    pub fn new(names: &'a [&'a Name]) -> Self {
        Self {
            names,
            numbers: vec![None; names.len()],
            records: Vec::new(),
            entries: Vec::new(),
            text: Vec::new(),
            spellings: Vec::new(),
        }
    }

    /// Rooms must come in reading order.
    pub fn mechanic(&mut self, room: usize, mechanic: Stored) {
        self.record(room as u32, mechanic.encode());
    }

    pub fn carried(&mut self, kind: usize, count: u32) {
        self.record(CARRIED, [0, 0, kind as u32, count]);
    }

    pub fn part(&mut self, StoredPart { name, first_room, shape }: StoredPart) {
        self.record(PARTS, [first_room as u32, shape.0 as u32, name as u32, shape.1 as u32]);
    }

    pub fn record(&mut self, room: u32, [tag, bit, name, amount]: RecordFields) {
        let name = if name as usize == NAMELESS { name } else { self.number(name as usize) };
        put(&mut self.records, &[room, tag, bit, name, amount]);
    }

    fn number(&mut self, index: usize) -> u32 {
        if let Some(known) = self.numbers[index] {
            return known;
        }
        let number = (self.entries.len() / NAME) as u32;
        let text = self.names[index].to_string();
        let is_object = matches!(self.names[index], Name::Object(_));
        put(&mut self.entries, &[self.text.len() as u32, text.len() as u32, is_object.into()]);
        self.text.extend_from_slice(text.as_bytes());
        if let Name::Word(word) = self.names[index]
            && word.spelling() != text
        {
            self.spellings.extend_from_slice(word.spelling().as_bytes());
            self.spellings.push(0);
        }
        *self.numbers[index].insert(number)
    }

    pub fn finish(self) -> Vec<u8> {
        if self.records.is_empty() {
            return Vec::new();
        }
        let counts = [self.records.len() / RECORD, self.entries.len() / NAME];
        let mut header = Vec::new();
        put(&mut header, &counts.map(|count| count as u32));
        [header, self.records, self.entries, self.text, self.spellings].concat()
    }
}
