//! Writes a level's table of mechanics, in the form that `MechanicTable` reads.
//!
//! A campaign has one table, which is joined from those of its levels. In it the levels share their
//! names, and each level has rooms and bits of its own.

use alloc::collections::BTreeMap;
use alloc::string::ToString;
use alloc::vec::Vec;

use dungeon_level::Need;
use dungeon_level::mechanic::stored::{
    CARRIED, ENTRIES, HEADER, KEPT, MechanicTable, NAME, NAMELESS, NEVER_FINISHED, PARTS, RECORD,
    RecordFields, STAGES, Stored,
};

use crate::name::{Name, ObjectId, Word};
use crate::pack::put;
use crate::placed::PlacedPart;

/// Writes a level's table. Records must be added in their stored order: the rooms' mechanics, those
/// about a campaign, what is carried, and then the parts.
#[derive(Default)]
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
        Self { names, numbers: vec![None; names.len()], ..Self::default() }
    }

    /// Rooms must come in reading order.
    pub fn mechanic(&mut self, room: usize, mechanic: Stored) {
        self.record(room as u32, mechanic.encode());
    }

    pub fn carried(&mut self, kind: usize, count: u32) {
        self.record(CARRIED, [0, 0, kind as u32, count]);
    }

    pub fn part(&mut self, name: usize, first_room: usize, shape: (usize, usize)) {
        self.record(PARTS, [first_room as u32, shape.0 as u32, name as u32, shape.1 as u32]);
    }

    fn record(&mut self, room: u32, [tag, bit, name, amount]: RecordFields) {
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

/// The name that has this number in a table.
fn name_in(table: MechanicTable<'_>, number: usize) -> Name {
    match table.name(number) {
        (text, true) => Name::Object(ObjectId::new(text.trim_start_matches("object "))),
        (text, false) => Name::word(table.spelling(text)),
    }
}

/// One level of a campaign, checked alone.
pub(crate) struct CheckedStage<'a> {
    pub table: MechanicTable<'a>,
    pub part: &'a PlacedPart,
    /// Its start, among its own rooms.
    pub start: usize,
}

/// The table of a campaign that is `cols` wide. Its checkpoints are blank.
pub(crate) fn join(stages: &[CheckedStage<'_>], kept: &[Name], cols: usize) -> Vec<u8> {
    // The kept names come first, and then for each level its title and its own names.
    let mut all = kept.to_vec();
    let mut firsts = Vec::new();
    for CheckedStage { table, part, .. } in stages {
        firsts.push(all.len());
        all.push(Name::Word(Word::exact(&part.name)));
        all.extend((0..table.name_count()).map(|number| name_in(*table, number)));
    }
    let names: Vec<&Name> = all.iter().collect();
    // For each name, the number of the first that is the same.
    let mut numbers = BTreeMap::new();
    let shared: Vec<usize> = all
        .iter()
        .enumerate()
        .map(|(number, name)| *numbers.entry(name).or_insert(number))
        .collect();

    let mut writer = TableWriter::new(&names);
    let mut beginnings = Vec::new();
    let mut first_bit = 0;
    for (CheckedStage { table, part, start }, first) in stages.iter().zip(&firsts) {
        let moved = |room: usize| (part.first.0 + room / part.shape.1) * cols + room % part.shape.1;
        let mut bits = 0;
        for index in table.of_all_rooms() {
            bits = bits.max(table.bit_of(index) + 1);
            let [tag, bit, name, amount] = table.stored(index).with_far_end(&moved).encode();
            let name = if name as usize == NAMELESS {
                name
            } else {
                shared[first + 1 + name as usize] as u32
            };
            writer.record(moved(table.room(index)) as u32, [tag, first_bit + bit, name, amount]);
        }
        beginnings.push([moved(*start) as u32, first_bit, NAMELESS as u32, 0]);
        first_bit += bits as u32;
    }
    for fields in beginnings {
        writer.record(STAGES, fields);
    }
    for _ in stages {
        put(&mut writer.records, &[ENTRIES, 0, 0, 0, 0]);
    }
    for _ in stages {
        for kind in 0..kept.len() {
            writer.record(KEPT, [0, 0, kind as u32, 0]);
        }
    }
    for (kind, count) in stages[0].table.carried() {
        writer.carried(shared[firsts[0] + 1 + kind], count);
    }
    for (CheckedStage { part, .. }, &first) in stages.iter().zip(&firsts) {
        writer.part(shared[first], part.first.0 * cols, part.shape);
    }
    writer.finish()
}

/// The table of the level that has these rooms and whose bits begin at `first_bit`, for a player who
/// carries so many of each kind. It counts rooms and bits from 0. It has only the names that it
/// uses, of which the first are those of `carried`.
pub fn of_stage(
    table: MechanicTable<'_>,
    rooms: core::ops::Range<usize>,
    first_bit: u32,
    carried: &[(usize, u32)],
) -> Vec<u8> {
    let records = table.of_room(rooms.start).start..table.of_room(rooms.end).start;
    let used = records.clone().map(|index| table.name_of(index)).filter(|&name| name != NAMELESS);
    // For each name of the campaign, its number in the level.
    let mut numbers = vec![NAMELESS; table.name_count()];
    let mut all = Vec::new();
    for number in carried.iter().map(|held| held.0).chain(used) {
        if numbers[number] == NAMELESS {
            numbers[number] = all.len();
            all.push(name_in(table, number));
        }
    }
    let names: Vec<&Name> = all.iter().collect();
    let mut writer = TableWriter::new(&names);
    (0..names.len()).for_each(|index| _ = writer.number(index));
    for index in records {
        let stored = table.stored(index).with_far_end(&|room| room - rooms.start);
        let [tag, _, name, amount] = stored.encode();
        let bit = table.bit_of(index) as u32 - first_bit;
        let name = *numbers.get(name as usize).unwrap_or(&NAMELESS) as u32;
        writer.record((table.room(index) - rooms.start) as u32, [tag, bit, name, amount]);
    }
    carried.iter().for_each(|(kind, count)| writer.carried(numbers[*kind], *count));
    writer.finish()
}

/// Fills in how the route enters one level, and its lowest health there.
pub fn write_checkpoint(table: &mut [u8], stage: usize, hp: u32, lowest_hp: u32, kept: &[u32]) {
    let entry = MechanicTable(table).of_room(ENTRIES as usize).start + stage;
    let first_kept = MechanicTable(table).of_room(KEPT as usize).start + stage * kept.len();
    write(table, entry, 0, hp);
    write(table, entry, 1, lowest_hp);
    kept.iter().enumerate().for_each(|(index, &count)| write(table, first_kept + index, 3, count));
}

/// Fills in what one level needs, at best and at worst.
pub fn write_needs(table: &mut [u8], stage: usize, needs: [Need; 2]) {
    let entry = MechanicTable(table).of_room(ENTRIES as usize).start + stage;
    for (field, need) in (2..).zip(needs) {
        match need {
            Need::Health(health) if health != NEVER_FINISHED => write(table, entry, field, health),
            Need::Never => write(table, entry, field, NEVER_FINISHED),
            _ => {}
        }
    }
}

fn write(table: &mut [u8], record: usize, field: usize, value: u32) {
    table[HEADER + RECORD * record + 4 * (1 + field)..][..4].copy_from_slice(&value.to_le_bytes());
}
