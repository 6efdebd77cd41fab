//! Large, easy levels that would strain a search over all states. Tests and benchmarks share them.

use crate::random::Random;

/// The rules for the maps of this file. A lever is a letter from `ぁ` on, and its gate one from `一` on.
pub fn rules(levers: u32) -> String {
    let mut arms = String::new();
    for i in 0..levers {
        arms += &format!("'{}' => switch(\"s{i}\"), '{}' => gate(\"s{i}\"), ", lever(i), gate(i));
    }
    format!(
        "moves = four_way, legend = {{ {arms} '*' => item(\"coin\"), 'T' => teleport(\"pair\"), \
         'v' => one_way(down), 'k' => item(\"key\"), 'D' => door(\"key\") }}"
    )
}

fn lever(index: u32) -> char {
    char::from_u32('ぁ' as u32 + index).unwrap()
}

fn gate(index: u32) -> char {
    char::from_u32('一' as u32 + index).unwrap()
}

/// An open square with a start, an exit, some coins and the marks of `others` at random.
pub fn field(side: usize, coins: usize, others: &str, seed: u64) -> String {
    let random = &mut Random(seed);
    let mut rooms = vec!['.'; side * side];
    // Marks keep off the edge and off each other's sides, so that none shuts anything in.
    let is_apart =
        |room: &usize| [room / side, room % side].iter().all(|at| at % 2 == 1 && at + 1 < side);
    let mut free: Vec<usize> = (0..rooms.len()).filter(is_apart).collect();
    for mark in format!("SE{others}{}", "*".repeat(coins)).chars() {
        rooms[free.swap_remove(random.below(free.len()))] = mark;
    }
    rooms.chunks(side).map(|row| row.iter().collect::<String>() + "\n").collect()
}

/// A corridor of gates, each with its lever in an alcove before it. It ends in `end`.
pub fn levers(count: u32, end: &str) -> String {
    let alcoves: String = (0..count).map(|i| format!("{}#", lever(i))).collect();
    let corridor: String = (0..count).map(|i| format!(".{}", gate(i))).collect();
    format!("#{alcoves}{}\nS{corridor}{end}\n", "#".repeat(end.len()))
}
