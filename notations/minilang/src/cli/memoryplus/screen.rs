//! Draws a session. A small terminal loses the key list, the frames and the history before it
//! loses a card.

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Padding, Paragraph, Wrap};
use tui_input::Input;

use super::session::Session;
use crate::memoryplus::{Face, Grid};

const INSTRUCTIONS: &str = "\
Find the pairs. Type:

start
  [level beginner|intermediate|expert]
  [time SECONDS] [view SECONDS]
choose a1-b2      turn two cards
choose a3 help 4  narrow down its match";
const KEYS: &str = "Esc quit · ↑↓ recall · PgUp PgDn history";
const PROMPT: &str = "> ";

/// The least width and height at which the history shows a whole command in its frame.
const HISTORY: (u16, u16) = (28, 6);
/// What a frame and its padding add to a width and to a height.
const FRAME: (u16, u16) = (4, 2);
/// The rows under the board that are never given up: the score, the reply and the command line.
const FOOTER: u16 = 3;

pub(super) fn draw(frame: &mut Frame<'_>, session: &mut Session<impl Fn() -> Duration>) {
    let area = frame.area();
    let grid = session.game.grid();
    let side = grid.as_ref().map(|grid| grid.side() as u16);
    let needed = side.map_or(0, |side| side + 1);

    // Spare rows go first to the lines that a narrow screen wraps, and then to the key list.
    let mut spare = area.height.saturating_sub(needed + FOOTER);
    let mut take = |wanted: u16| {
        let taken = wanted.min(spare);
        spare -= taken;
        taken
    };
    let reply_rows = 1 + take(if area.width < 60 { 2 } else { 1 });
    let tally_rows = 1 + take(u16::from(area.width < 60));
    let rows = [
        Fill(1),
        Length(tally_rows),
        Length(reply_rows),
        Length(1),
        Length(take(1)),
    ];
    let [body, tally, reply, prompt, keys] = area.layout(&Layout::vertical(rows));

    let board = match &grid {
        Some(grid) => board(grid, body),
        None => Text::raw(INSTRUCTIONS),
    };
    let [board_area, history_area] = divide(body, &board);
    draw_board(frame, board_area, board);
    draw_history(frame, history_area, session);
    if let Some(line) = session.game.tally() {
        frame.render_widget(wrapped(line.to_string().bold()), tally);
    }
    let line = match &session.reply {
        Some(Ok(outcome)) => outcome.to_string().green(),
        Some(Err(error)) => format!("Column {}: {}", error.column(), error.message()).red(),
        None => "Type `start` and press Enter.".into(),
    };
    frame.render_widget(wrapped(line), reply);
    draw_prompt(frame, prompt, &session.input);
    frame.render_widget(KEYS.dim(), keys);
}

fn wrapped(line: Span<'_>) -> Paragraph<'_> {
    Paragraph::new(line).wrap(Wrap { trim: true })
}

/// The grid, spread out if `area` has room. Part of a grid would mislead, so if it cannot fit this
/// says what it needs.
fn board(grid: &Grid, area: Rect) -> Text<'static> {
    let side = grid.side() as u16;
    let (width, height) = (1 + 4 * side, 1 + side);
    if area.width < width || area.height < height {
        let needs = format!("Too small:\nneeds {width}x{}", height + FOOTER);
        return Text::raw(needs).yellow();
    }
    let gap = if area.width >= width + side + FRAME.0 {
        " "
    } else {
        ""
    };
    let spread = area.height >= 2 * side + FRAME.1;

    let letters = ('A'..)
        .take(grid.side())
        .map(|letter| format!("{gap}  {letter} "));
    let mut lines = vec![Line::from(format!(" {}", letters.collect::<String>())).bold()];
    for (row, digit) in grid.rows().zip(1..) {
        if spread && digit > 1 {
            lines.push(Line::default());
        }
        let cards = row.iter().flat_map(|&face| [Span::raw(gap), card(face)]);
        lines.push(
            [digit.to_string().bold()]
                .into_iter()
                .chain(cards)
                .collect(),
        );
    }
    lines.into()
}

/// Colour only repeats what the characters say, so the game can be played without it.
fn card(face: Face) -> Span<'static> {
    let style = match face {
        Face::Down => Style::new().white().on_blue(),
        Face::Asked => Style::new().black().on_cyan(),
        Face::Highlighted => Style::new().black().on_yellow(),
        Face::Up(_) => Style::new().reversed().bold(),
        Face::Matched(_) => Style::new().green(),
    };
    Span::styled(face.to_string(), style)
}

fn framed(title: &str) -> Block<'_> {
    Block::bordered()
        .title(title)
        .padding(Padding::horizontal(1))
}

fn draw_board(frame: &mut Frame<'_>, area: Rect, board: Text<'_>) {
    let has_room = area.width >= board.width() as u16 + FRAME.0
        && area.height >= board.height() as u16 + FRAME.1;
    let block = if has_room {
        framed(" MemoryPlus ")
    } else {
        Block::new()
    };
    frame.render_widget(Paragraph::new(board).block(block), area);
}

/// Divides `body` between the board and, beside or under it if there is room, the history.
fn divide(body: Rect, board: &Text<'_>) -> [Rect; 2] {
    let width = board.width() as u16 + FRAME.0;
    let height = board.height() as u16 + FRAME.1;
    if body.width >= width + HISTORY.0 {
        body.layout(&Layout::horizontal([Length(width), Fill(1)]))
    } else if body.height >= height + HISTORY.1 {
        body.layout(&Layout::vertical([Length(height), Fill(1)]))
    } else {
        [body, Rect::ZERO]
    }
}

fn draw_history(frame: &mut Frame<'_>, area: Rect, session: &mut Session<impl Fn() -> Duration>) {
    let block = framed(" History ");
    let history = session.game.history();
    let hidden = history
        .lines()
        .count()
        .saturating_sub(block.inner(area).height.into());
    session.scroll = session.scroll.min(hidden);
    let lines: Text<'_> = history.lines().skip(hidden - session.scroll).collect();
    frame.render_widget(Paragraph::new(lines).block(block), area);
}

fn draw_prompt(frame: &mut Frame<'_>, area: Rect, input: &Input) {
    let columns = [Length(PROMPT.len() as u16), Fill(1)];
    let [prompt, line] = area.layout(&Layout::horizontal(columns));
    // The last column is kept for the cursor.
    let room = line.width.saturating_sub(1);
    let scroll = input.visual_scroll(room.into());
    let cursor = input
        .visual_cursor()
        .saturating_sub(scroll)
        .min(room.into());
    let scroll = u16::try_from(scroll).unwrap_or(u16::MAX - line.width);
    frame.render_widget(PROMPT.bold(), prompt);
    frame.render_widget(Paragraph::new(input.value()).scroll((0, scroll)), line);
    frame.set_cursor_position((line.x + cursor as u16, line.y));
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;
    use ratatui::crossterm::event::KeyCode;

    use super::*;
    use crate::memoryplus::Game;

    fn keys(text: &str) -> Vec<KeyCode> {
        let key = |c| {
            if c == '\n' {
                KeyCode::Enter
            } else {
                KeyCode::Char(c)
            }
        };
        text.chars().map(key).collect()
    }

    fn screen(width: u16, height: u16, keys: &[KeyCode]) -> String {
        let mut session = Session::new(Game::new(1, || Duration::ZERO));
        for &key in keys {
            assert!(session.press(key.into()).is_continue());
        }
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| draw(frame, &mut session)).unwrap();
        terminal.backend().to_string()
    }

    #[test]
    fn shows_the_grid_history_score_and_command_line() {
        let screen = screen(80, 24, &keys("start level expert\nchoose a3 help 4\nchoo"));
        assert_eq!(screen.matches("*##*").count(), 5, "{screen}");
        for part in [
            "│  └─ level expert",
            "   └─ help 4",
            "Score 0, pairs 0/32",
            "> choo",
        ] {
            assert!(screen.contains(part), "no {part} in\n{screen}");
        }
    }

    #[test]
    fn shows_every_card_or_none_at_any_size() {
        let keys = keys("start level expert\n");
        for width in [1, 2, 32, 33, 36, 37, 44, 45, 59, 60, 72, 73] {
            for height in [0, 1, 3, 11, 12, 13, 15, 17, 18, 23, 25] {
                let screen = screen(width, height, &keys);
                let cards = if width >= 33 && height >= 12 { 64 } else { 0 };
                assert_eq!(screen.matches("##").count(), cards, "{screen}");
            }
        }
        assert!(screen(30, 10, &keys).contains("needs 33x12"));
    }

    #[test]
    fn a_refused_command_can_be_recalled_and_corrected() {
        let mut typed = keys("start\nchoose a1-a5\n");
        assert!(screen(80, 24, &typed).contains("A5 is off the grid"));
        typed.extend([KeyCode::Up, KeyCode::Backspace]);
        typed.extend(keys("4\n"));
        assert!(screen(80, 24, &typed).contains("cell A4"));
    }

    #[test]
    fn the_history_follows_the_game_and_scrolls_back() {
        let mut typed = keys(&format!("start\n{}", "choose a1 help 1\n".repeat(9)));
        assert!(!screen(80, 24, &typed).contains("├─ start"));
        typed.extend([KeyCode::PageUp; 9]);
        assert!(screen(80, 24, &typed).contains("├─ start"));
    }
}
