use dungeon::*;

const RULES: Rules = Rules::new().moves(Moves::FourWay).potions(Potions::Once);
const HP: u32 = solve(&[[0, 1, 0]], RULES).min_hp();

fn main() {}
