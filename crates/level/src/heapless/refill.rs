//! Four-way moves with potions that refill, in O(n log n) whatever the effects and the cap.
//!
//! A grid is bipartite, so a cycle splits into pairs of neighbours, and gains health only if the
//! effects of some pair sum above 0. A potion in such a pair is a *pump*, unless one of the two is
//! an exit: *pacing*, stepping back and forth between the two, fills health to the cap. Pumps and
//! exits are the *sources*, from which needs spread backwards. Between other rooms no pair sums
//! above 0, so `2·need + effect` never falls along a step backwards, and Dijkstra's order holds on
//! it.
//!
//! A source's *region* is the rooms whose need comes from it. A pump is *useful* only if, from full
//! health, it leads to an exit, directly or through other pumps. With full health at a source, a
//! room that needs `n` to get there is reached with `max_hp + 1 - n`, which tells where the player
//! can cross from one region into the next. If some pumps are not useful, the needs are spread
//! again without them.
//!
//! The solver works in buffers that its caller gives, so const code and code with a heap share it.
//! Its loops over all rooms avoid calls, since const evaluation allows only so many.

use crate::grid::room::{NO_NEED, RoomGrid, RoomWord, STEP_BITS, health_after};
use crate::grid::unrolled::each_index;
use crate::level::stored_route::{PACE, PACE_LEN, opposite};

/// The most bytes of moves for each room. A route enters a pump once and may pace there, and enters
/// any other room up to three times. It paces only before a room that hurts, and so at most twice
/// for each such room.
pub const MOVES_PER_ROOM: usize = 5;
const NONE: u32 = u32::MAX;
/// The `slot` of a room whose need no neighbour may change.
const FIXED: u32 = NONE - 1;
/// The heading of a source, which has no step to take.
const HERE: u8 = u8::MAX;
/// A flag in `ways`: the room is an exit or a pump, so no neighbour sets its need.
const IS_STOP: u8 = 1 << 4;
/// A flag in `ways`: needs spread from this exit or pump. A deadly exit lacks it, and `link` takes
/// it from the pumps that are not useful.
const IS_SOURCE: u8 = 1 << 5;
/// The shift that takes a room's word to its effect.
const EFFECT: u32 = RoomWord::EFFECT_SHIFT;

/// What is noted about one room.
#[derive(Clone, Copy)]
pub struct RoomNotes {
    /// While needs spread, its index in the heap. While regions are linked, the next room of its
    /// region.
    slot: u32,
    /// The source in whose region it lies, or `NONE`.
    source: u32,
    /// For a pump, the last room of its region on its way to an exit.
    link: u32,
    /// For a pump, the direction of the step from `link` into the next region.
    across: u8,
    /// The direction of the first step to the best of all sources, and to the best of the useful
    /// ones.
    heading: [u8; 2],
    /// A bit for each direction in which there is a room and no wall, and [`IS_STOP`] and
    /// [`IS_SOURCE`].
    ways: u8,
}

impl RoomNotes {
    /// The notes before the solver has run.
    pub const BLANK: Self =
        Self { slot: NONE, source: NONE, link: NONE, across: HERE, heading: [HERE; 2], ways: 0 };
}

/// A level and the solver's buffers, each of which has one entry for each room.
pub struct Refill<'a> {
    /// The level.
    pub grid: RoomGrid<'a>,
    /// These must begin as all [`RoomNotes::BLANK`].
    pub notes: &'a mut [RoomNotes],
    /// Space for Dijkstra's queue.
    pub heap: &'a mut [u128],
    /// The solver writes each room's need here.
    pub needs: &'a mut [u32],
}

impl Refill<'_> {
    /// Fills in the needs and the moves, and gives the number of bytes of moves. `None` means that
    /// no health wins.
    pub const fn solve(&mut self, moves: &mut [u8]) -> Option<usize> {
        self.find_sources();
        self.spread(0);
        // The index of the heading that leads to useful sources.
        let useful = if self.link() { 0 } else { 1 };
        if useful == 1 {
            self.spread(useful);
        }
        if self.needs[self.grid.start_index()] == NO_NEED {
            None
        } else {
            Some(self.trace(useful, moves))
        }
    }

    /// What each direction adds to a room's index.
    #[inline(always)]
    const fn offsets(&self) -> [isize; 4] {
        [1, self.grid.cols as isize, -1, -(self.grid.cols as isize)]
    }

    /// The direction in which pacing from a room gains most, and the gain of one trip, or 0 if none
    /// gains.
    const fn pacing(&self, room: usize) -> (u8, i64) {
        let rooms = self.grid.rooms;
        let offsets = self.offsets();
        let ways = self.notes[room].ways;
        let mut best = (0, 0);
        each_index!(direction in 4 => {
            if ways >> direction & 1 != 0 {
                let other = rooms[(room as isize + offsets[direction]) as usize];
                let gain = ((rooms[room] as i32 >> EFFECT) + (other as i32 >> EFFECT)) as i64;
                if other & RoomWord::EXIT == 0 && gain > best.1 {
                    best = (direction as u8, gain);
                }
            }
        });
        best
    }

    /// Fills in each room's `ways`.
    const fn find_sources(&mut self) {
        const WALL: u32 = RoomWord::WALL;
        let RoomGrid { rooms, cols, max_hp, .. } = self.grid;
        let mut room = 0;
        let len = rooms.len();
        while room < len {
            let word = rooms[room];
            let col = room % cols;
            if word & WALL == 0 {
                self.notes[room].ways = (col + 1 < cols && rooms[room + 1] & WALL == 0) as u8
                    | ((room + cols < len && rooms[room + cols] & WALL == 0) as u8) << 1
                    | ((col > 0 && rooms[room - 1] & WALL == 0) as u8) << 2
                    | ((room >= cols && rooms[room - cols] & WALL == 0) as u8) << 3;
                let effect = (word as i32 >> EFFECT) as i64;
                if word & RoomWord::EXIT != 0 || (effect > 0 && self.pacing(room).1 > 0) {
                    self.notes[room].ways |=
                        if -effect < max_hp as i64 { IS_STOP | IS_SOURCE } else { IS_STOP };
                }
            }
            room += 1;
        }
    }

    /// Dijkstra backwards from the sources, on `(2·need + effect, steps)`. It fills in the needs,
    /// and one of the two headings.
    const fn spread(&mut self, heading: usize) {
        let RoomGrid { rooms, max_hp, .. } = self.grid;
        let offsets = self.offsets();
        let notes = &mut *self.notes;
        let heap = &mut *self.heap;
        let needs = &mut *self.needs;
        let mut scanned = 0;
        let mut queued = 0;
        let len = rooms.len();
        each_index!(room in len => {
            notes[room].slot = if notes[room].ways & IS_STOP == 0 { NONE } else { FIXED };
            needs[room] = NO_NEED;
        });
        // An entry of the heap has its key in the high 64 bits, and its room in the low 32.
        macro_rules! put {
            ($entry:expr, $slot:expr) => {{
                let entry = $entry;
                heap[$slot] = entry;
                notes[entry as u32 as usize].slot = $slot as u32;
            }};
        }
        loop {
            // Keys need not rise on the step from a source, so all sources go first.
            let (room, steps);
            if scanned < len {
                room = scanned;
                steps = 0;
                scanned = scanned + 1;
                if notes[room].ways & IS_SOURCE == 0 {
                    continue;
                }
                let effect = rooms[room] as i32 >> EFFECT;
                needs[room] = if effect < 0 { (1 - effect) as u32 } else { 1 };
                notes[room].source = room as u32;
            } else if queued > 0 {
                room = heap[0] as u32 as usize;
                steps = (heap[0] >> 64) as u64 & ((1 << STEP_BITS) - 1);
                queued -= 1;
                let last = heap[queued];
                let mut slot = 0;
                let mut child = 1;
                while child < queued {
                    if child + 1 < queued && heap[child + 1] < heap[child] {
                        child += 1;
                    }
                    if last < heap[child] {
                        break;
                    }
                    put!(heap[child], slot);
                    slot = child;
                    child = child << 1 | 1;
                }
                put!(last, slot);
                notes[room].slot = FIXED;
            } else {
                return;
            }
            let RoomNotes { ways, source, .. } = notes[room];
            let after = needs[room] as i64;
            let mut direction = 4;
            while direction > 0 {
                direction -= 1;
                let before = (room as isize + offsets[direction]) as usize;
                if ways >> direction & 1 == 0 || notes[before].slot == FIXED {
                    continue;
                }
                let effect = (rooms[before] as i32 >> EFFECT) as i64;
                let known = notes[before].slot;
                let need = if after > effect { after - effect } else { 1 };
                let key = (((2 * need + effect) as u64) << STEP_BITS) + steps + 1;
                let entry = (key as u128) << 64 | before as u128;
                if need > max_hp as i64 || (known != NONE && heap[known as usize] <= entry) {
                    continue;
                }
                let mut slot = if known == NONE { queued } else { known as usize };
                queued += (known == NONE) as usize;
                while slot > 0 && heap[(slot - 1) >> 1] > entry {
                    put!(heap[(slot - 1) >> 1], slot);
                    slot = (slot - 1) >> 1;
                }
                put!(entry, slot);
                needs[before] = need as u32;
                notes[before].source = source;
                notes[before].heading[heading] = direction as u8 ^ 2;
            }
        }
    }

    /// Finds the useful pumps, breadth first from the exits and region by region, and gives each
    /// its `link` towards an exit. The other pumps are sources no longer. Gives whether all are
    /// useful.
    const fn link(&mut self) -> bool {
        let RoomGrid { rooms, max_hp, .. } = self.grid;
        let offsets = self.offsets();
        let notes = &mut *self.notes;
        let linked = &mut *self.heap;
        let needs = &*self.needs;
        let mut sources = 0;
        let mut done = 0;
        let mut count = 0;
        // Each region becomes a list that begins at its source, and ends at a slot that is still
        // `FIXED`.
        each_index!(room in rooms.len() => {
            let head = notes[room].source as usize;
            if head == room {
                sources += 1;
                if rooms[room] & RoomWord::EXIT == 0 {
                    notes[room].ways &= !IS_SOURCE;
                } else {
                    linked[count] = room as u128;
                    count = count + 1;
                }
            } else if head != NONE as usize {
                notes[room].slot = notes[head].slot;
                notes[head].slot = room as u32;
            }
        });
        let mut room = FIXED as usize;
        while count < sources && (room != FIXED as usize || done < count) {
            if room == FIXED as usize {
                room = linked[done] as usize;
                done = done + 1;
            }
            let RoomNotes { ways, slot, .. } = notes[room];
            each_index!(direction in 4 => {
                let other = (room as isize + offsets[direction]) as usize;
                if ways >> direction & 1 != 0 && notes[other].source != NONE {
                    let pump = notes[other].source as usize;
                    if notes[pump].ways & IS_SOURCE == 0
                        && needs[other] as i64 + needs[room] as i64 - 1 <= max_hp as i64
                    {
                        notes[pump].link = other as u32;
                        notes[pump].across = direction as u8 ^ 2;
                        notes[pump].ways |= IS_SOURCE;
                        linked[count] = pump as u128;
                        count = count + 1;
                    }
                }
            });
            room = slot as usize;
        }
        count == sources
    }

    /// Writes the steps from a room to its source into `moves`, from index `len` on. Gives the
    /// index after them, and the source.
    const fn follow(
        &self,
        heading: usize,
        mut room: usize,
        moves: &mut [u8],
        mut len: usize,
    ) -> (usize, usize) {
        let offsets = self.offsets();
        while self.notes[room].heading[heading] != HERE {
            moves[len] = self.notes[room].heading[heading];
            room = (room as isize + offsets[moves[len] as usize]) as usize;
            len = len + 1;
        }
        (len, room)
    }

    /// For steps from a room that full health survives, gives `(need, sum, ceiling)`. `need` is the
    /// least health that survives them, and they turn a health `hp` into `min(hp + sum, ceiling)`.
    const fn score(&self, mut room: usize, steps: &[u8]) -> (i64, i64, i64) {
        let RoomGrid { rooms, max_hp, .. } = self.grid;
        let offsets = self.offsets();
        let mut need = 1;
        let mut sum = 0;
        let mut ceiling = max_hp as i64;
        each_index!(i in steps.len() => {
            room = (room as isize + offsets[steps[i] as usize]) as usize;
            let effect = (rooms[room] as i32 >> EFFECT) as i64;
            sum += effect;
            need = if 1 - sum > need { 1 - sum } else { need };
            ceiling = if ceiling + effect < max_hp as i64 { ceiling + effect } else { max_hp as i64 };
        });
        (need, sum, ceiling)
    }

    /// Writes the route, and gives its length in bytes. It goes to a source and then from pump to
    /// pump, and paces at each only until the way to the next can be survived.
    const fn trace(&self, useful: usize, moves: &mut [u8]) -> usize {
        let start = self.grid.start_index();
        let max_hp = self.grid.max_hp as i64;
        let (mut len, mut room) = self.follow(useful, start, moves, 0);
        let (_, sum, ceiling) = self.score(start, moves.split_at(len).0);
        let effect = RoomWord(self.grid.rooms[start]).effect();
        let mut hp =
            health_after(health_after(self.needs[start] as i64, effect, max_hp), sum, ceiling);
        while !RoomWord(self.grid.rooms[room]).is_exit() {
            let border = self.notes[room].link as usize;
            let across = self.notes[room].across;
            let middle = self.follow(0, border, moves, len).0;
            // These steps lead from the border to the pump, and the route takes them the other way.
            each_index!(i in (middle - len).div_ceil(2) => {
                let first = moves[len + i];
                let last = moves[middle - 1 - i];
                moves[len + i] = opposite(last);
                moves[middle - 1 - i] = opposite(first);
            });
            moves[middle] = across;
            let beyond = (border as isize + self.offsets()[across as usize]) as usize;
            let (mut end, next) = self.follow(0, beyond, moves, middle + 1);
            let (need, sum, ceiling) = self.score(room, moves.split_at(end).0.split_at(len).1);
            if need > hp {
                let (direction, gain) = self.pacing(room);
                let trips = (need - hp + gain - 1) / gain;
                each_index!(i in end - len => {
                    moves[end + PACE_LEN - 1 - i] = moves[end - 1 - i];
                });
                moves[len] = PACE | direction;
                each_index!(i in PACE_LEN - 1 => { moves[len + 1 + i] = (trips >> (8 * i)) as u8; });
                hp = health_after(hp, trips * gain, max_hp);
                end = end + PACE_LEN;
            }
            hp = health_after(hp, sum, ceiling);
            len = end;
            room = next;
        }
        len
    }
}
