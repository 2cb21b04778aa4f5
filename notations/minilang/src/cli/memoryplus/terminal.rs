//! Takes over the terminal for a game, and gives it back as it was.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ratatui::backend::Backend;
use ratatui::crossterm::event::{self, Event};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::screen;
use super::session::Session;
use crate::cli::console::{Failure, print};
use crate::memoryplus::Game;

/// How long the screen may lag behind the clock.
const TICK: Duration = Duration::from_millis(100);

pub(super) fn play(seed: u64) -> Result<(), Failure> {
    let opened = Instant::now();
    let mut session = Session::new(Game::new(seed, move || opened.elapsed()));
    let played = interact(&mut session);
    let restored = ratatui::try_restore();
    played.and(restored).map_err(Failure::Output)?;
    match session.game.tally() {
        Some(tally) => print(&format!("{tally}\n")),
        None => Ok(()),
    }
}

fn interact(session: &mut Session<impl Fn() -> Duration>) -> io::Result<()> {
    // Left to their default action, these signals would leave the terminal in raw mode.
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    let mut terminal = ratatui::try_init()?;
    while !stop.load(Ordering::Relaxed) {
        terminal.draw(|frame| screen::draw(frame, session))?;
        if event::poll(TICK)?
            && let Event::Key(key) = event::read()?
            && key.is_press()
            && session.press(key).is_break()
        {
            break;
        }
    }
    // In a window that has been widened, tmux would spill the last frame into the scrollback.
    terminal.backend_mut().clear()
}
