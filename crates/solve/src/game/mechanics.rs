//! What each mechanic does to a step, and what it is like.
//!
//! The searches, the checks and the diagnoses get a [`Fixture`], whose variant they cannot see. They
//! ask for its [`Traits`], and `Traits::of`, `unmet`, `enter` and `Prospect::of` have no `_` arm. So a
//! new mechanic compiles only once it has answered every question that a pruning asks.

use dungeon_level::mechanic::stored::{MechanicTable, Stored};

use super::memory::{ItemKind, flip, has, set};

/// One mechanic in a room. Only this folder knows which one it is.
#[derive(Clone, Copy, PartialEq)]
pub struct Fixture(pub(super) Stored);

/// An item, or a door that takes one: the bit that says that it is used up, and what it counts.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    pub bit: usize,
    pub kind: usize,
    pub count: i64,
}

impl Fixture {
    pub(crate) fn read(table: MechanicTable<'_>, index: usize) -> Self {
        Self(table.stored(index))
    }

    /// The bit of something that changes health on the first entry, and that change.
    pub(crate) fn once(self) -> Option<(usize, i64)> {
        if let Stored::Once { bit, effect } = self.0 { Some((bit, effect)) } else { None }
    }

    /// The bit of something that is loot, and its amount.
    pub(crate) fn loot(self) -> Option<(usize, u64)> {
        if let Stored::Loot { bit, amount } = self.0 { Some((bit, amount)) } else { None }
    }

    /// What is picked up on the first entry.
    pub(crate) fn item(self) -> Option<Tally> {
        let Stored::Item { bit, kind, count, .. } = self.0 else { return None };
        Some(Tally { bit, kind, count })
    }

    /// What is paid on the first entry.
    pub(crate) fn price(self) -> Option<Tally> {
        let Stored::Door { bit, kind, count } = self.0 else { return None };
        Some(Tally { bit, kind, count })
    }

    /// What an item adds to the count of its kind, or what a door adds, which is negative.
    pub(crate) fn count_change(self) -> Option<Tally> {
        self.item().or_else(|| self.price().map(|price| Tally { count: -price.count, ..price }))
    }

    /// The bit that every entry flips, and the number of its name.
    pub(crate) fn switch(self) -> Option<(usize, usize)> {
        if let Stored::Switch { bit, name } = self.0 { Some((bit, name)) } else { None }
    }

    /// A door that has not been paid as a gate that nothing opens. Anything else stays as it is.
    pub(crate) fn kept_shut(self, memory: &[u64]) -> Self {
        match self.price() {
            Some(Tally { bit, kind, .. }) if !has(memory, bit) => {
                Self(Stored::Gate { kind, count: 1 << 50 })
            }
            _ => self,
        }
    }

    /// A switch as an item that is never given up, and a gate for it as one that wants that item.
    /// Anything else, and a switch whose bit is not among `latches`, stays as it is.
    pub(crate) fn latched(self, latches: &[u64]) -> Self {
        Self(match self.0 {
            Stored::Switch { bit, name } if has(latches, bit) => {
                Stored::Item { bit, kind: name, count: 1, is_goal: false }
            }
            Stored::SwitchGate { bit, name, .. } if has(latches, bit) => {
                Stored::Gate { kind: name, count: 1 }
            }
            other => other,
        })
    }
}

/// What a lock wants before its room may be entered.
#[derive(Clone, Copy, PartialEq)]
pub enum Demand {
    /// The player gives this up on the first entry, which sets `bit`.
    Pay {
        bit: usize,
        kind: usize,
        count: i64,
    },
    /// The player holds at least this on every entry.
    Hold {
        kind: usize,
        count: i64,
    },
    Switch {
        bit: usize,
        on: bool,
    },
}

/// What entering a room does that a player would tell of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Deed {
    Opens,
    Takes { kind: usize, count: i64 },
    Flips { name: usize },
}

/// What a mechanic is like, as far as the prunings need to know.
#[derive(Clone, Copy)]
pub(crate) struct Traits {
    /// The bit of the memory that entering its room changes. Without any such mechanic a room's
    /// need does not depend on the past.
    pub bit: Option<usize>,
    /// Whether every entry flips that bit. Otherwise the first entry sets it for good.
    pub toggles: bool,
    pub demand: Option<Demand>,
    /// What happens when the bit changes. Holding more of an item must never shut a way.
    pub deed: Option<Deed>,
    /// Whether the level is won only once its bit is set.
    pub is_goal: bool,
    /// The kind of item that lessens its room's damage. No door takes such an item.
    pub resisted_by: Option<usize>,
    /// Whether it changes only health or loot, so that the checks which ignore health leave it out.
    pub is_about_health: bool,
    /// Whether `deny = [unreachable_items]` wants its room to be reached.
    pub is_worth_reaching: bool,
}

impl Traits {
    pub fn of(Fixture(mechanic): Fixture) -> Self {
        const NONE: Traits = Traits {
            bit: None,
            toggles: false,
            demand: None,
            deed: None,
            is_goal: false,
            resisted_by: None,
            is_about_health: false,
            is_worth_reaching: false,
        };
        match mechanic {
            // A new mechanic that changes health or loot must also answer `Fixture::once` or `Fixture::loot`.
            Stored::Once { bit, .. } | Stored::Loot { bit, .. } => {
                Self { bit: Some(bit), is_about_health: true, is_worth_reaching: true, ..NONE }
            }
            Stored::Item { bit, kind, count, is_goal } => Self {
                is_goal,
                bit: Some(bit),
                deed: Some(Deed::Takes { kind, count }),
                is_worth_reaching: true,
                ..NONE
            },
            Stored::Door { bit, kind, count } => Self {
                bit: Some(bit),
                demand: Some(Demand::Pay { bit, kind, count }),
                deed: Some(Deed::Opens),
                ..NONE
            },
            Stored::Gate { kind, count } => {
                Self { demand: Some(Demand::Hold { kind, count }), ..NONE }
            }
            Stored::Switch { bit, name } => Self {
                bit: Some(bit),
                toggles: true,
                deed: Some(Deed::Flips { name }),
                is_worth_reaching: true,
                ..NONE
            },
            Stored::SwitchGate { bit, on, .. } => {
                Self { demand: Some(Demand::Switch { bit, on }), ..NONE }
            }
            Stored::Resist { kind, .. } => {
                Self { resisted_by: Some(kind), is_about_health: true, ..NONE }
            }
            Stored::Passage(_) => NONE,
        }
    }

    /// The bit that says that it has been used up, if it can be.
    pub fn spent_bit(self) -> Option<usize> {
        if self.toggles { None } else { self.bit }
    }

    /// The kind of item on whose count its effect depends.
    pub fn wanted_kind(self) -> Option<usize> {
        match self.demand {
            Some(Demand::Pay { kind, .. } | Demand::Hold { kind, .. }) => Some(kind),
            Some(Demand::Switch { .. }) | None => self.resisted_by,
        }
    }

    /// Whether it can make a step impossible that was possible before.
    pub fn can_shut_a_way(self, item_kinds: &[ItemKind]) -> bool {
        match self.demand {
            Some(Demand::Hold { kind, .. }) => item_kinds[kind].can_be_spent(),
            Some(Demand::Pay { .. } | Demand::Switch { .. }) | None => self.toggles,
        }
    }
}

/// The first demand of a room's doors and gates that a player with this memory does not meet.
pub(super) fn unmet(
    mechanics: &[Fixture],
    item_kinds: &[ItemKind],
    memory: &[u64],
) -> Option<Demand> {
    let mut rest = mechanics;
    while let [mechanic, later @ ..] = rest {
        let is_met = match mechanic.0 {
            Stored::Gate { kind, count } => item_kinds[kind].held(memory) >= count,
            Stored::SwitchGate { bit, on, .. } => has(memory, bit) == on,
            Stored::Door { bit, kind, .. } => {
                has(memory, bit) || item_kinds[kind].held(memory) >= price(mechanics, kind, memory)
            }
            Stored::Once { .. }
            | Stored::Item { .. }
            | Stored::Switch { .. }
            | Stored::Resist { .. }
            | Stored::Loot { .. }
            | Stored::Passage(_) => true,
        };
        if !is_met {
            return Traits::of(*mechanic).demand;
        }
        rest = later;
    }
    None
}

/// How many of one kind of item all the shut doors of a room take together.
fn price(mechanics: &[Fixture], wanted: usize, memory: &[u64]) -> i64 {
    let price = |mechanic: &Fixture| match mechanic.0 {
        Stored::Door { bit, kind, count } if kind == wanted && !has(memory, bit) => count,
        _ => 0,
    };
    mechanics.iter().map(price).sum()
}

/// What a room's `resist` give back of its damage, to a player who is about to enter it with this
/// memory and who holds `held(kind)` of each kind of item. `effect` is the room's own.
pub(super) fn relief(
    mechanics: &[Fixture],
    effect: i64,
    memory: &[u64],
    held: &dyn Fn(usize) -> i64,
) -> i64 {
    let mut change = effect;
    for mechanic in mechanics {
        if let Stored::Once { bit, effect } = mechanic.0
            && !has(memory, bit)
        {
            change += effect;
        }
    }
    mechanics.iter().fold(change, |change, mechanic| mechanic.0.resisted(change, held)) - change
}

/// Pays a room's doors, picks up its items and flips its switches. Gives what its `once` add to health.
pub(super) fn enter(mut mechanics: &[Fixture], memory: &mut [u64]) -> i64 {
    let mut change = 0;
    while let [mechanic, rest @ ..] = mechanics {
        match mechanic.0 {
            Stored::Once { bit, effect } if !has(memory, bit) => {
                change += effect;
                set(memory, bit);
            }
            Stored::Item { bit, .. } | Stored::Door { bit, .. } | Stored::Loot { bit, .. } => {
                set(memory, bit)
            }
            Stored::Switch { bit, .. } => flip(memory, bit),
            Stored::Once { .. }
            | Stored::Gate { .. }
            | Stored::Resist { .. }
            | Stored::SwitchGate { .. }
            | Stored::Passage(_) => {}
        }
        mechanics = rest;
    }
    change
}

/// What [`enter`] would do to a player with a given memory.
#[derive(Clone, Copy)]
pub(crate) struct Prospect {
    /// The player would pay a door, or meet a `once` that does not heal.
    pub spends: bool,
    pub heals: bool,
    /// The player would pick up an item or loot.
    pub gives: bool,
    /// One of those items must be collected.
    pub has_goal: bool,
    pub flips: bool,
}

impl Prospect {
    /// Whether the memory would stay as it is.
    #[inline(always)]
    pub fn is_idle(self) -> bool {
        !(self.spends || self.heals || self.gives || self.flips)
    }

    pub fn of(mut mechanics: &[Fixture], memory: &[u64]) -> Self {
        let mut prospect =
            Self { spends: false, heals: false, gives: false, has_goal: false, flips: false };
        while let [mechanic, rest @ ..] = mechanics {
            match mechanic.0 {
                Stored::Once { bit, effect: 1.. } => prospect.heals |= !has(memory, bit),
                Stored::Once { bit, .. } | Stored::Door { bit, .. } => {
                    prospect.spends |= !has(memory, bit)
                }
                Stored::Item { bit, is_goal, .. } => {
                    if !has(memory, bit) {
                        prospect.gives = true;
                        prospect.has_goal |= is_goal;
                    }
                }
                Stored::Loot { bit, .. } => prospect.gives |= !has(memory, bit),
                Stored::Switch { .. } => prospect.flips = true,
                Stored::Gate { .. }
                | Stored::Resist { .. }
                | Stored::SwitchGate { .. }
                | Stored::Passage(_) => {}
            }
            mechanics = rest;
        }
        prospect
    }
}
