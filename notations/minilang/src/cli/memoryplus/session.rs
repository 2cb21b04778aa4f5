//! What the keys do.

use std::ops::ControlFlow;
use std::time::Duration;

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use crate::error::Error;
use crate::memoryplus::{self, Game, Outcome};

/// How many lines of history a page key moves.
const SCROLL_STEP: usize = 3;

/// A game, and the state of the screen around it.
pub(super) struct Session<C> {
    pub(super) game: Game<C>,
    pub(super) input: Input,
    /// What came of the latest command.
    pub(super) reply: Option<Result<Outcome, Error>>,
    /// How many lines the history is scrolled back from its end.
    pub(super) scroll: usize,
    /// Every line entered, refused ones too, so that they can be recalled and corrected.
    entered: Vec<String>,
    /// The entry on the command line, or `entered.len()` for a new one.
    recalled: usize,
}

impl<C: Fn() -> Duration> Session<C> {
    pub(super) fn new(game: Game<C>) -> Self {
        Self {
            game,
            input: Input::default(),
            reply: None,
            scroll: 0,
            entered: Vec::new(),
            recalled: 0,
        }
    }

    /// Acts on a key, and breaks if the player quits.
    pub(super) fn press(&mut self, key: KeyEvent) -> ControlFlow<()> {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        match key.code {
            KeyCode::Esc => return ControlFlow::Break(()),
            KeyCode::Char('c' | 'd') if control => return ControlFlow::Break(()),
            KeyCode::Enter => self.enter(),
            // A pasted LF arrives as Ctrl-J.
            KeyCode::Char('j') if control => self.enter(),
            KeyCode::Up => self.recall(self.recalled.saturating_sub(1)),
            KeyCode::Down => self.recall(self.recalled + 1),
            KeyCode::PageUp => self.scroll += SCROLL_STEP,
            KeyCode::PageDown => self.scroll = self.scroll.saturating_sub(SCROLL_STEP),
            _ => _ = self.input.handle_event(&Event::Key(key)),
        }
        ControlFlow::Continue(())
    }

    fn enter(&mut self) {
        let line = self.input.value_and_reset();
        if !line.trim().is_empty() {
            self.reply = Some(memoryplus::parse(&line).and_then(|command| self.game.run(command)));
            self.entered.push(line);
            self.scroll = 0;
        }
        self.recalled = self.entered.len();
    }

    fn recall(&mut self, index: usize) {
        if index != self.recalled && index <= self.entered.len() {
            self.recalled = index;
            self.input = Input::new(self.entered.get(index).cloned().unwrap_or_default());
        }
    }
}
