use dungeon::dungeon;

fn main() {
    match 7_u32 {
        dungeon![[1, 2.5]] => {}
        dungeon![[1, TRAP], [3]] => {}
        _ => {}
    }
}
