//! A small game for the terminal. One `start_hp` must last for all six levels, so every point counts.
//! `cargo run --example crawl -- FILE` plays a level of your own, and `-- --resume SAVE` goes on from the
//! save that the game prints when you quit.

mod campaign;
mod draw;
mod game;

#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::{IsTerminal, Result, stdout};
use std::path::Path;
use std::process::ExitCode;

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::{cursor, execute, terminal};

use dungeon::{Direction, LevelBuf, LoadError, Loader};

use campaign::CAMPAIGN;
use game::{Game, read_save, write_save};

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run() -> std::result::Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (loaded, save) = match &arguments[..] {
        [] => (None, None),
        [flag, text] if flag == "--resume" => {
            let save = text.to_str().and_then(read_save);
            (None, Some(save.ok_or("a save looks like `maze,16,sword=1`")?))
        }
        [path] => (Some(load(path)?), None),
        _ => return Err("give one level file, or `--resume SAVE`".into()),
    };
    let level = loaded.as_ref().map_or(CAMPAIGN, LevelBuf::as_level);
    let mut game = Game::new(level, level.start_hp());
    if let Some(save) = save {
        game.load(&save)?;
    }
    if !stdout().is_terminal() {
        return Err("crawl needs a terminal: run it without a pipe".into());
    }
    if in_raw_mode(|| play(&mut game)).map_err(|error| format!("the terminal failed: {error}"))? {
        println!("You won.");
    } else if loaded.is_none() {
        println!("Go on with `--resume {}`.", write_save(&game.play.save()));
    }
    Ok(())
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
fn play(game: &mut Game) -> Result<bool> {
    // The hinted way is kept while the player follows it: solving anew at each step could dither.
    let mut way = Vec::new();
    let mut wants_hint = false;
    let mut wants_safest = false;
    loop {
        let is_over = game.play.is_won() || game.play.is_dead();
        let mut message = game.news()
            + match (is_over, game.play.is_won()) {
                (true, true) => "You made it. Press Enter.",
                (true, false) => "You died. Undo, or retry.",
                (false, _) => "You have little health to spare. Water and spikes hurt every time.",
            };
        if wants_hint && !is_over {
            message = advise(game, wants_safest, &mut way);
        }
        let hinted = way.first().filter(|_| wants_hint).map(|next| next.beside(game.play.at()));
        draw::frame(&mut stdout(), game, &message, hinted)?;

        let Some(key) = event::read()?.as_key_press_event() else { continue };
        wants_hint = matches!(key.code, KeyCode::Char('h' | 'c'));
        if wants_hint && wants_safest != (key.code == KeyCode::Char('c')) {
            wants_safest = !wants_safest;
            way.clear();
        }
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
                    game.retry()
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
fn advise(game: &Game, wants_safest: bool, way: &mut Vec<Direction>) -> String {
    if way.is_empty() {
        match game.way_out(wants_safest) {
            Ok(found) => *way = found.unwrap_or_default(),
            Err(error) => return format!("No hint: {error}."),
        }
    }
    match way.first() {
        Some(next) => format!("Hint: go {}.", format!("{next:?}").to_lowercase()),
        None => "No way out is left. Undo, or retry.".to_owned(),
    }
}
