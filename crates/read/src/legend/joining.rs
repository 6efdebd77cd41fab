//! The meaning `joined`: a door, an item or a `once` that is drawn as several rooms is one thing.

use dungeon_blueprint::placed::Placement;
use dungeon_level::Pos;

use crate::marks::assembly::Assembly;

/// The four places that share a side with a room. Some may lie outside the level.
pub fn beside((row, col): Pos) -> [Pos; 4] {
    [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))]
}

/// A placement from an arm with `joined`.
pub struct Joinable {
    /// Its index among the placements.
    pub placement: usize,
    /// The index of that arm.
    pub arm: Option<usize>,
    /// Which of its mark's mechanics it is.
    pub slot: usize,
}

/// Makes one placement of each group of equal ones from one arm whose rooms share a side.
pub fn join(placed: &mut Vec<Placement>, joinable: &[Joinable], level: &Assembly) {
    let Assembly { rows, cols, .. } = *level;
    if joinable.is_empty() {
        return;
    }
    let mut in_room = vec![Vec::new(); rows * cols];
    for piece in joinable {
        for (row, col) in &placed[piece.placement].rooms {
            in_room[row * cols + col].push(piece);
        }
    }

    // For each room, the last group that was given it.
    let mut holder = vec![usize::MAX; rows * cols];
    // A placement that has joined an earlier one is left without rooms.
    for first in joinable {
        let mut open = std::mem::take(&mut placed[first.placement].rooms);
        while let Some((row, col)) = open.pop() {
            if std::mem::replace(&mut holder[row * cols + col], first.placement) == first.placement
            {
                continue;
            }
            placed[first.placement].rooms.push((row, col));
            let near = [(row, col)].into_iter().chain(beside((row, col)));
            let near = near.filter(|&(row, col)| row < rows && col < cols);
            for other in near.flat_map(|(row, col)| &in_room[row * cols + col]) {
                let is_alike = (other.arm, other.slot) == (first.arm, first.slot)
                    && placed[other.placement].mechanic == placed[first.placement].mechanic;
                if is_alike && other.placement > first.placement {
                    open.append(&mut placed[other.placement].rooms);
                }
            }
        }
    }
    placed.retain(|placement| !placement.rooms.is_empty());
}
