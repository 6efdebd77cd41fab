//! Draws the game. Each room's look comes from its tag.

use std::io::{Result, Write};

use crossterm::style::{Color, Print, PrintStyledContent, Stylize};
use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, queue};
use dungeon::Pos;

use crate::game::Game;

const LOOKS: [(u8, &str, Color, &str); 11] = [
    (b'#', "██", Color::DarkGrey, ""),
    (b'E', "[]", Color::Yellow, "exit"),
    (b'~', "~~", Color::Blue, "water"),
    (b'^', "^^", Color::Grey, "spikes"),
    (b'g', "g ", Color::Magenta, "goblin"),
    (b'D', "D ", Color::Red, "dragon"),
    (b'+', "+ ", Color::Cyan, "potion"),
    (b's', "/ ", Color::White, "sword"),
    (b'k', "k ", Color::Yellow, "key"),
    (b'L', "▒▒", Color::DarkYellow, "door"),
    (b'o', "()", Color::Green, "teleporter"),
];

pub fn frame(out: &mut impl Write, game: &Game, message: &str, hinted: Option<Pos>) -> Result<()> {
    let play = &game.play;
    let level = play.level();
    // A player's own level has no parts, and is shown whole.
    let (name, top, rows, cols) = match play.part() {
        Some(part) => (part.name, part.first.0, part.rows, part.cols),
        None => (level.name(), 0, level.rows(), level.cols()),
    };
    let held: String = play.held().map(|(item, count)| format!("   {item} ×{count}")).collect();
    let health = format!("health {}/{}{held}", play.hp(), level.max_hp());
    queue!(
        out,
        Clear(ClearType::All),
        cursor::MoveTo(0, 0),
        Print(format!("{name}   {health}\r\n\r\n"))
    )?;
    let mut key = Vec::new();
    for row in top..top + rows {
        for at in (0..cols).map(|col| (row, col)) {
            let look = LOOKS.iter().find(|look| look.0 == level.tag(at) && !play.is_spent(at));
            let shown = match look {
                _ if at == play.at() => "@ ".bold(),
                Some(look) => look.1.with(look.2),
                None => ". ".dark_grey(),
            };
            queue!(
                out,
                PrintStyledContent(if hinted == Some(at) { shown.reverse() } else { shown })
            )?;
            if let Some(look) = look.filter(|look| !look.3.is_empty()) {
                let effect = game.effect(at);
                let effect = if effect == 0 { String::new() } else { format!(" {effect:+}") };
                key.push(format!("{} {}{effect}", look.1.trim(), look.3));
            }
        }
        queue!(out, Print("\r\n"))?;
    }
    key.sort();
    key.dedup();
    let lines: Vec<String> = key.chunks(5).map(|line| line.join("   ")).collect();
    let keys = "arrows or wasd: move   h: hint   c: careful hint   u: undo   r: retry   q: quit";
    queue!(out, Print(format!("\r\n{}\r\n{keys}\r\n\r\n{message}", lines.join("\r\n"))))?;
    out.flush()
}
