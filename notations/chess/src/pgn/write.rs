//! PGN's export format.

use std::fmt::{Display, Write as _};
use std::io;

use super::event::{Comment, Event, Style};
use super::lines::{self, Lines};
use super::outcome::Outcome;
use crate::notation::san::San;
use crate::text::escape;

/// The tags that every exported game begins with, and the value of each when it is not known.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// The most characters in a line of movetext.
const WIDTH: usize = 79;

/// Writes events as PGN in the export format, in UTF-8.
///
/// It completes and sorts the tags, spells their names as the standard does,
/// numbers the moves, respells each legal move in canonical SAN
/// and wraps lines. A move that cannot be played is written as given. A comment is never broken up,
/// so a long one makes a long line.
///
/// A game is written when its [`Event::EndGame`] comes, and [`Event::StartGame`] drops an
/// unfinished one. So a reader's events can be passed straight on, and a broken game leaves no trace.
///
/// ```
/// use kifu_chess::{Reader, Writer};
///
/// let mut writer = Writer::new(Vec::new());
/// for event in Reader::new(br#"[White "Morphy"] 1.e2e4 e5!? (1...c5) 2.Ng1-f3 1-0"#) {
///     writer.write_event(event?)?;
/// }
/// let pgn = String::from_utf8(writer.into_inner())?;
/// assert!(pgn.starts_with("[Event \"?\"]\n"));
/// assert!(pgn.ends_with("[Result \"1-0\"]\n\n1. e4 e5 $5 (1... c5) 2. Nf3 1-0\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    sink: W,
    draft: Draft,
}

impl<W: io::Write> Writer<W> {
    /// A writer that makes one write to `sink` for each game.
    pub fn new(sink: W) -> Self {
        Self {
            sink,
            draft: Draft::default(),
        }
    }

    /// Takes the next event.
    ///
    /// # Errors
    ///
    /// Those of the sink, and [`io::ErrorKind::InvalidInput`] for an event that no reader would
    /// give: a tag after a move, or variations that do not balance.
    pub fn write_event(&mut self, event: Event<'_>) -> io::Result<()> {
        let misplaced = |what| Err(io::Error::new(io::ErrorKind::InvalidInput, what));
        let draft = &mut self.draft;
        let depth = draft.play.as_ref().map_or(0, |play| play.lines.depth());
        match event {
            Event::StartGame => *draft = Draft::default(),
            Event::Tag(_) if draft.play.is_some() => return misplaced("a tag follows a move"),
            Event::Tag(tag) => draft
                .tags
                .push((tag.standard_name().into(), tag.text().into())),
            Event::Move(san) => draft.add_move(san),
            Event::Glyph(glyph) => draft.movetext.word(glyph),
            Event::Comment(comment) => draft.add_comment(comment),
            Event::StartVariation => {
                draft.play().lines.start_variation();
                draft.movetext.open();
                draft.after_move = false;
            }
            Event::EndVariation if depth == 0 => return misplaced("no variation is open"),
            Event::EndVariation => {
                draft.play().lines.end_variation();
                draft.movetext.close();
                draft.after_move = false;
            }
            // The export format has no place for a result in a variation.
            Event::Outcome(outcome) if depth > 0 => {
                draft.add_comment(Comment::stored(
                    outcome.to_string().as_bytes(),
                    Style::Braces,
                ));
            }
            Event::Outcome(outcome) => draft.outcome = Some(outcome),
            Event::EndGame if depth > 0 => return misplaced("a variation is still open"),
            Event::EndGame => {
                let game = std::mem::take(draft).finish();
                self.sink.write_all(game.as_bytes())?;
            }
        }
        Ok(())
    }

    /// Gives the sink back. An unfinished game is dropped.
    pub fn into_inner(self) -> W {
        self.sink
    }
}

/// The game being written.
#[derive(Debug, Default)]
struct Draft {
    tags: Vec<(String, String)>,
    movetext: Movetext,
    /// Set up at the first move, when all the tags are known.
    play: Option<Play>,
    /// Whether a move of Black's would follow White's directly, and so need no number.
    after_move: bool,
    outcome: Option<Outcome>,
}

#[derive(Debug)]
struct Play {
    lines: Lines,
    /// How many plies were played before the game's first position.
    earlier_plies: u64,
}

impl Draft {
    fn tag(&self, wanted: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().rfind(|(name, _)| name == wanted)?;
        Some(value)
    }

    fn play(&mut self) -> &mut Play {
        let play = self.play.take().unwrap_or_else(|| {
            let fen = self.tag("FEN").unwrap_or_default();
            let variant = self.tag("Variant").unwrap_or_default();
            let board = lines::is_chess960(variant).and_then(|is_960| lines::set_up(fen, is_960));
            Play {
                lines: Lines::new(board.ok()),
                earlier_plies: earlier_plies(fen),
            }
        });
        self.play.insert(play)
    }

    fn add_move(&mut self, san: San) {
        let play = self.play();
        let plies = play.earlier_plies + play.lines.now.ply;
        let san = match play.lines.play(san) {
            Some(Ok(played)) => play.lines.before.board.notate(played),
            _ => san,
        };
        let number = plies / 2 + 1;
        match (plies % 2, self.after_move) {
            (0, _) => self.movetext.word(format_args!("{number}. {san}")),
            (_, false) => self.movetext.word(format_args!("{number}... {san}")),
            (_, true) => self.movetext.word(san),
        }
        self.after_move = true;
    }

    fn add_comment(&mut self, comment: Comment<'_>) {
        let text = comment.text();
        if comment.is_rest_of_line() {
            let space = if text.is_empty() { "" } else { " " };
            self.movetext.word(format_args!(";{space}{text}\n"));
        } else if memchr::memchr(b'}', text.as_bytes()).is_none() {
            self.movetext.comment(&text);
        } else {
            // A recovered comment may hold a `}`, which PGN cannot escape.
            for part in text.split('}') {
                self.movetext.comment(part.trim_ascii());
            }
        }
        self.after_move = false;
    }

    fn finish(mut self) -> String {
        let tagged = self.tag("Result");
        let outcome = (self.outcome)
            .or_else(|| Outcome::from_marker(tagged?))
            .unwrap_or(Outcome::Unknown);
        if tagged.is_none() {
            self.tags.push(("Result".into(), outcome.to_string()));
        }
        let setup = self.tag("FEN").map(|_| ("SetUp", "1"));
        for (name, unknown) in ROSTER.into_iter().chain(setup) {
            if self.tag(name).is_none() {
                self.tags.push((name.into(), unknown.into()));
            }
        }
        let rank = |name: &str| ROSTER.iter().take_while(|row| row.0 != name).count();
        (self.tags).sort_by(|(a, _), (b, _)| (rank(a), a).cmp(&(rank(b), b)));

        let mut game = String::new();
        for (name, value) in &self.tags {
            game.extend(["[", name, " \"", &escape(value), "\"]\n"]);
        }
        self.movetext.word(outcome);
        game + "\n" + &self.movetext.finish() + "\n\n"
    }
}

/// Reads the side to move and the move number alone, so that variants are numbered rightly too.
fn earlier_plies(fen: &str) -> u64 {
    let fields: Vec<_> = fen.split_whitespace().collect();
    let number = fields.get(5).and_then(|field| field.parse::<u32>().ok());
    2 * u64::from(number.unwrap_or(1).saturating_sub(1)) + u64::from(fields.get(1) == Some(&"b"))
}

/// Words, wrapped into lines.
#[derive(Debug, Default)]
struct Movetext {
    text: String,
    /// How many characters the last line of `text` has.
    column: usize,
    /// The latest word, held back because a `)` may yet lengthen it.
    word: String,
}

impl Movetext {
    fn word(&mut self, word: impl Display) {
        if !self.word.ends_with('(') || self.word.len() > WIDTH / 2 {
            self.place_word();
        }
        write!(self.word, "{word}").expect("a String takes any text");
    }

    fn comment(&mut self, text: &str) {
        self.word('{');
        let space = if text.is_empty() { "" } else { " " };
        self.word.extend([space, text, " }"]);
    }

    fn open(&mut self) {
        self.word('(');
    }

    fn close(&mut self) {
        if self.word.ends_with('\n') || self.word.len() >= WIDTH {
            self.place_word();
        }
        self.word.push(')');
    }

    fn place_word(&mut self) {
        if self.word.is_empty() {
            return;
        }
        let width = |line: Option<&str>| line.map_or(0, |line| line.chars().count());
        if self.column > 0 {
            let fits = self.column + 1 + width(self.word.split('\n').next()) <= WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        if self.word.contains('\n') {
            self.column = 0;
        }
        self.column += width(self.word.rsplit('\n').next());
        self.text.push_str(&self.word);
        self.word.clear();
    }

    fn finish(mut self) -> String {
        self.place_word();
        self.text
    }
}
