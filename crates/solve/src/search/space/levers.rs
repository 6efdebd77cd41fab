//! Takes switches out of a search, where `n` of them would make 2ⁿ states.
//!
//! If all the gates of a switch want it one way, call that way *good*. A *latch* stands for such a
//! switch, and is an item that stays good once it has been. Every walk of the level is a walk of the
//! latched level, so what is impossible there is impossible here.
//!
//! A walk of the latched level may flip a switch back by crossing it again. Where the switch has
//! plain floor beside it, a *bounce* mends that: a step off it and on again. Such a switch is
//! *steerable*, and health aside its latch is exact. Where a walk cannot be mended, the switch is
//! made real again and the search is repeated, which is abstraction refinement.

use alloc::vec::Vec;

use super::walk::PlaceWalk;
use crate::game::mechanics::{Demand, Traits};
use crate::game::memory::{clear, has, set};
use crate::game::rulebook::Rulebook;

/// The switches of a level that are searched as latches.
pub(crate) struct Latches<'a> {
    book: &'a Rulebook,
    /// The bits of those switches in a memory.
    pub bits: Vec<u64>,
    /// The bits of the switches that are good when off.
    inverted: Vec<u64>,
}

impl<'a> Latches<'a> {
    /// Every switch whose gates agree. There are none where potions refill, since a circuit that is
    /// repeated would flip them.
    pub fn all(book: &'a Rulebook) -> Self {
        let mut bits = book.blank();
        let mut wanted_on = book.blank();
        let mut inverted = book.blank();
        for mechanic in book.mechanics() {
            let traits = Traits::of(mechanic);
            if let Some(Demand::Switch { bit, on }) = traits.demand {
                set(if on { &mut wanted_on } else { &mut inverted }, bit);
            } else if let (Some(bit), true) = (traits.bit, traits.toggles) {
                set(&mut bits, bit);
            }
        }
        for (word, latches) in bits.iter_mut().enumerate() {
            *latches &= wanted_on[word] ^ inverted[word];
        }
        if bits.iter().any(|&word| word != 0) && book.effects.iter().any(|&effect| effect > 0) {
            bits.fill(0);
        }
        Self { book, bits, inverted }
    }

    /// Every switch whose gates agree, and that is steerable in each of its rooms.
    pub fn steerable(book: &'a Rulebook) -> Self {
        let mut latches = Self::all(book);
        if !latches.is_empty() {
            unsteerable(book).for_each(|bit| clear(&mut latches.bits, bit));
        }
        latches
    }

    /// Whether every switch of the level is steerable, also those that are no latches.
    pub fn are_all_switches_steerable(&self) -> bool {
        unsteerable(self.book).next().is_none()
    }

    pub fn is_empty(&self) -> bool {
        self.bits.iter().all(|&word| word == 0)
    }

    /// The latched level, and what a memory of the real one is there. A latch's bit says that it is
    /// good.
    pub fn apply(&self, memory: &[u64]) -> (Rulebook, Vec<u64>) {
        let mut book = self.book.rewritten(&|mechanic| Some(mechanic.latched(&self.bits)));
        for mechanic in self.book.mechanics() {
            if let Some((bit, name)) = mechanic.switch() {
                book.item_kinds[name].is_latch = has(&self.bits, bit);
            }
        }
        let memory =
            (0..memory.len()).map(|word| memory[word] ^ (self.bits[word] & self.inverted[word]));
        (book, memory.collect())
    }

    /// The bits of the latches that some gate on a walk finds the wrong way in the real level.
    fn offenders(&self, places: &[usize], memory: &[u64]) -> Vec<u64> {
        let mut memory = memory.to_vec();
        let mut offenders = self.book.blank();
        for &place in &places[1..] {
            let mechanics = &self.book.at(place).mechanics;
            for &mechanic in mechanics {
                if let Some(Demand::Switch { bit, on }) = Traits::of(mechanic).demand
                    && has(&memory, bit) != on
                {
                    set(&mut offenders, bit);
                }
            }
            self.book.enter(mechanics, &mut memory);
        }
        offenders
    }

    /// Turns a walk of the latched level into one of the real level from its `memory`, if bounces
    /// can. The switches that needed any are real from now on, in case the walk will not do.
    pub fn realise(&mut self, walk: PlaceWalk, memory: &[u64]) -> Option<PlaceWalk> {
        let offenders = self.offenders(&walk.places, memory);
        if offenders.iter().all(|&word| word == 0) {
            return Some(walk);
        }
        let mut places = Vec::from([walk.places[0]]);
        let mut now = memory.to_vec();
        for &place in &walk.places[1..] {
            let mechanics = &self.book.at(place).mechanics;
            places.push(place);
            self.book.enter(mechanics, &mut now);
            if let [only] = mechanics[..]
                && let Some((bit, _)) = only.switch()
                && has(&offenders, bit)
                && has(&now, bit) == has(&self.inverted, bit)
                && let Some(beside) = bounce(self.book, place)
            {
                places.extend([beside, place]);
                self.book.enter(mechanics, &mut now);
            }
        }
        self.bits.iter_mut().zip(offenders).for_each(|(latches, offenders)| *latches &= !offenders);
        let is_mended = self.offenders(&places, memory).iter().all(|&word| word == 0);
        is_mended.then_some(PlaceWalk { places, circuits: Vec::new() })
    }
}

/// The bits of the switches that have no bounce in some room.
fn unsteerable(book: &Rulebook) -> impl Iterator<Item = usize> {
    (0..book.rooms.len()).filter(|&room| book.index[room] != 0).flat_map(move |room| {
        let switches = book.at(room).mechanics.iter().filter_map(|mechanic| mechanic.switch());
        switches.filter(move |_| bounce(book, room).is_none()).map(|(bit, _)| bit)
    })
}

/// The least harmful room to step to from a switch, and back, with nothing else happening.
fn bounce(book: &Rulebook, place: usize) -> Option<usize> {
    let contents = book.at(place);
    if contents.mechanics.len() > 1 || contents.teleport.is_some() || book.is_exit(place) {
        return None;
    }
    let is_plain =
        |to| to < book.rooms.len() && book.at(to).mechanics.is_empty() && !book.is_exit(to);
    let leads_back = |&to: &usize| is_plain(to) && book.leads_to(to, place);
    book.onward(place, &mut [0; 9])
        .iter()
        .copied()
        .filter(leads_back)
        .max_by_key(|&to| book.effect(to))
}
