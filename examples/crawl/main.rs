//! A small game for the terminal. You get its `min_hp` for all six levels, so every point counts.
//! `cargo run --example crawl -- FILE` plays a level of your own.

mod campaign;
mod draw;
mod game;

#[cfg(test)]
mod tests;

use std::io::{IsTerminal, Result, stdout};
use std::path::Path;
use std::process::ExitCode;

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::{cursor, execute, terminal};

use dungeon::{Direction, LevelBuf, LoadError, Loader};

use campaign::CAMPAIGN;
use game::Game;

fn main() -> ExitCode {
    let loaded = match std::env::args_os().nth(1).map(load).transpose() {
        Ok(loaded) => loaded,
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    };
    if !stdout().is_terminal() {
        eprintln!("crawl needs a terminal: run it without a pipe");
        return ExitCode::FAILURE;
    }
    let level = loaded.as_ref().map_or(CAMPAIGN, LevelBuf::as_level);
    match in_raw_mode(|| play(Game::new(level, level.min_hp()))) {
        Ok(has_won) => println!("{}", if has_won { "You won." } else { "You gave up." }),
        Err(error) => {
            eprintln!("the terminal failed: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

/// A player's own level, under the campaign's rules.
fn load(path: impl AsRef<Path>) -> std::result::Result<LevelBuf, LoadError> {
    Loader::parse(include_str!("levels.dungeon"))?.level(path)
}

fn in_raw_mode<T>(run: impl FnOnce() -> Result<T>) -> Result<T> {
    terminal::enable_raw_mode()?;
    let result =
        execute!(stdout(), terminal::EnterAlternateScreen, cursor::Hide).and_then(|()| run());
    terminal::disable_raw_mode()?;
    execute!(stdout(), cursor::Show, terminal::LeaveAlternateScreen).and(result)
}

/// Gives `false` if the player quits.
fn play(mut game: Game) -> Result<bool> {
    // The hinted way is kept while the player follows it: solving anew at each step could dither.

    let mut way = Vec::new();
    let mut wants_hint = false;
    loop {
        let is_over = game.play.is_won() || game.play.is_dead();
        let mut message = game.news()
            + match (is_over, game.play.is_won()) {
                (true, true) => "You made it. Press Enter.",
                (true, false) => "You died. Undo, or restart.",
                (false, _) => "Your health is just enough. Water and spikes hurt every time.",
            };
        if wants_hint && !is_over {
            message = advise(&game, &mut way);
        }
        let hinted = way.first().filter(|_| wants_hint).map(|next| next.beside(game.play.at()));
        draw::frame(&mut stdout(), &game, &message, hinted)?;

        let Some(key) = event::read()?.as_key_press_event() else { continue };
        wants_hint = key.code == KeyCode::Char('h');
        let direction = match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Ok(false);
            }
            KeyCode::Char('q') | KeyCode::Esc => return Ok(false),
            KeyCode::Enter if game.play.is_won() => return Ok(true),
            KeyCode::Left | KeyCode::Char('a') => Direction::Left,
            KeyCode::Down | KeyCode::Char('s') => Direction::Down,
            KeyCode::Up | KeyCode::Char('w') => Direction::Up,
            KeyCode::Right | KeyCode::Char('d') => Direction::Right,
            KeyCode::Char(back @ ('u' | 'r')) => {
                if back == 'r' {
                    game.restart()
                } else {
                    game.undo()
                }
                way = Vec::new();
                continue;
            }
            _ => continue,
        };

        if game.step(direction) {
            way = way.strip_prefix(&[direction]).unwrap_or_default().to_vec();
        }
    }
}

/// Words the next step of `way`, and first searches for one if it is empty.
fn advise(game: &Game, way: &mut Vec<Direction>) -> String {
    if way.is_empty() {
        match game.way_out() {
            Ok(found) => *way = found.unwrap_or_default(),
            Err(error) => return format!("No hint: {error}."),
        }
    }
    match way.first() {
        Some(next) => format!("Hint: go {}.", format!("{next:?}").to_lowercase()),
        None => "No way out is left. Undo, or restart.".to_owned(),
    }
}
