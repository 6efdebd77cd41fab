//! What one level's picture is drawn with: its sizes, its colours, and the overlay of a level that fails.
//!
//! No two things differ only in being red or green: damage is orange with a minus, a potion blue
//! with a plus, and needs go from light to dark.

use crate::grid::Pos;
use crate::level::Level;
use crate::level::route::Step;

pub const WALL: &str = "#686d77";
pub const FLOOR: &str = "#fbfaf7";
pub const HOPELESS: &str = "#c4c4c4";
pub const VEIL: &str = "#9aa0aa";
pub const WHITE: &str = "#fff";
pub const ALARM: &str = "#d1004d";
pub const INK: &str = "#111";
pub const LOOT: &str = "#ffd21f";
pub const LOOT_INK: &str = "#7a5c00";
pub const DAMAGE_INK: &str = "#8a3500";
pub const POTION_INK: &str = "#003f8f";
pub const DAMAGE: [&str; 3] = ["#fde6cc", "#fbc68c", "#f5a254"];
pub const POTION: [&str; 3] = ["#d9eaf9", "#aed2f2", "#7fb5e6"];
pub const HEAT: [&str; 5] = ["#fdf9ff", "#ecdff7", "#d9c1ee", "#c4a2e3", "#ad82d6"];

/// A room's side in the map's own units.
pub const ROOM: usize = 20;

/// A level, with what its picture is drawn to.
pub(super) struct Scale<'a> {
    pub level: Level<'a>,
    /// A room's side in pixels.
    pub pixels: usize,
    /// The greatest damage and the greatest potion, or 0.
    pub strongest: (u32, u32),
    /// The least and the greatest need, if needs are kept.
    pub needs: Option<(u32, u32)>,
    pub overlay: Option<Overlay<'a>>,
}

impl<'a> Scale<'a> {
    #[inline]
    pub fn of(level: Level<'a>, overlay: Option<Overlay<'a>>) -> Self {
        let effects = level.places().map(|at| level.first_effect(at) as i32);
        let (least, most) = effects.fold((0, 0), |(least, most), e| (e.min(least), e.max(most)));
        let needs = level.needs().map(|needs| {
            let needs = level.places().filter_map(|at| needs.get(at));
            needs.fold((u32::MAX, 0), |(least, most), need| (need.min(least), need.max(most)))
        });
        Self {
            level,
            pixels: (1200 / level.data.rows.max(level.data.cols)).clamp(2, 64),
            strongest: (least.unsigned_abs(), most.unsigned_abs()),
            needs,
            overlay,
        }
    }

    /// What a room does on the first entry. It is 0 for a wall.
    #[inline]
    pub fn effect(&self, at: Pos) -> i32 {
        self.level.first_effect(at) as i32
    }

    /// Whether rooms are large enough for digits. Smaller ones get a plus or a minus.
    #[inline]
    pub fn shows_numbers(&self) -> bool {
        self.pixels >= 24
    }

    /// The step of the route at which health is lowest, if the route is one that wins.
    #[inline]
    pub fn lowest(&self) -> Option<Step> {
        self.level
            .route()
            .lowest()
            .filter(|_| self.overlay.is_none_or(|overlay| overlay.has_health))
    }

    /// How much a symbol grows where rooms are too small for it to be found.
    #[inline]
    pub fn enlargement(&self) -> f32 {
        (16.0 / self.pixels as f32).max(1.0)
    }

    /// Which third of the level's damage, or of its potions, a nonzero effect is in.
    #[inline]
    pub fn strength(&self, effect: i32) -> usize {
        let strongest = if effect < 0 { self.strongest.0 } else { self.strongest.1 };
        ((3 * u64::from(effect.unsigned_abs()) - 1) / u64::from(strongest)) as usize
    }

    /// The needs that each shade of [`HEAT`] stands for; a shade may stand for none.
    #[inline]
    pub fn heat_band(&self, shade: usize) -> Option<(u32, u32)> {
        let (least, most) = self.needs?;
        let edge = |shade: usize| {
            u64::from(least)
                + (u64::from(most - least + 1) * shade as u64).div_ceil(HEAT.len() as u64)
        };
        (edge(shade) < edge(shade + 1)).then(|| (edge(shade) as u32, (edge(shade + 1) - 1) as u32))
    }

    /// A room's colour: by its need where needs are kept, else by its effect.
    #[inline]
    pub fn colour(&self, at: Pos) -> &'static str {
        match (self.effect(at), self.level.needs().zip(self.needs)) {
            _ if self.level.room(at).is_wall() => WALL,
            (_, Some((needs, (least, most)))) => needs.get(at).map_or(HOPELESS, |need| {
                let shades = HEAT.len() as u64;
                HEAT[(u64::from(need - least) * shades / u64::from(most - least + 1)) as usize]
            }),
            (0, None) => FLOOR,
            (effect @ ..0, None) => DAMAGE[self.strength(effect)],
            (effect, None) => POTION[self.strength(effect)],
        }
    }
}

/// What the picture of a level that fails shows in addition to the level.
#[derive(Clone, Copy, Debug)]
pub struct Overlay<'a> {
    pub caption: &'static str,
    /// Whether the route is one that wins, so that its health means something.
    pub has_health: bool,
    /// Whether a walk reaches each room. It may be empty, and then no room is veiled.
    pub reached: &'a [bool],
    /// The room that the error is about.
    pub blamed: Option<Pos>,
    /// The rooms that an edit changes.
    pub changed: &'a [Pos],
}
