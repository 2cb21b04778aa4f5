//! Problems to hand out, with their solutions on later pages.

use std::fmt::{self, Formatter};
use std::ops::Range;

use kifu::Game;

use super::book::{ends_question, has_several_sizes, is_book, nodes_that_set_up};
use super::compose::{Composer, Plan, USUAL_MOVES};
use super::line::Line;
use super::part::{Comment, Part, Picture, PictureLimit};
use super::{html, listing};
use crate::cut::branches::branches;
use crate::cut::trunk::{trunk, trunk_end};
use crate::diagram::question::{Question, to_play};
use crate::diagram::text::{ANSI, PLAIN, Style};
use crate::diagram::view::around;
use crate::diagram::walk::{DrawnGame, Walk};
use crate::error::Error;

/// Problems, each with who is to play and its comment, and after them all their solutions.
///
/// ```
/// let book = b"(;SZ[5](;AB[ba]AW[aa]C[Take it.];B[ab])(;AB[aa]AW[ab];W[ba]C[Taken.]))";
/// let mut worksheet = kifu_go::Worksheet::new();
/// for game in kifu::games(book) {
///     worksheet.add(&game?)?;
/// }
/// let text = worksheet.text().to_string();
/// assert!(text.contains("Problem 1. Black to play\n\nTake it."));
/// assert!(text.ends_with("Solution 2\n\nWhite 1: Taken.\n"));
/// # Ok::<(), kifu_go::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Worksheet {
    questions: Vec<Part>,
    solutions: Vec<Part>,
    /// Where each problem's question is, and its solutions.
    problems: Vec<(usize, Range<usize>)>,
    limit: PictureLimit,
}

impl Worksheet {
    /// A worksheet with no problem yet.
    pub fn new() -> Worksheet {
        Worksheet::default()
    }

    /// Adds a game as a problem: the position before its first move is the question, and all that
    /// follows is the solution. If the game branches before any move into lines that set up their own
    /// stones, it is a book, and each branch is added in the same way.
    ///
    /// # Errors
    ///
    /// As for [`SheetOptions::sheet`](crate::SheetOptions::sheet), whose limit holds for the whole
    /// worksheet. Nothing has been added then.
    pub fn add(&mut self, game: &Game<'_>) -> Result<(), Error> {
        let drawn = DrawnGame::new(game, 0)?;
        let lengths = [
            self.questions.len(),
            self.solutions.len(),
            self.problems.len(),
        ];
        let limit = self.limit;
        let added = match has_several_sizes(&drawn) {
            true => self.add_as_games(drawn),
            false => self.add_branches(&drawn),
        };
        added.inspect_err(|_| {
            self.questions.truncate(lengths[0]);
            self.solutions.truncate(lengths[1]);
            self.problems.truncate(lengths[2]);
            self.limit = limit;
        })
    }

    /// A cursor keeps to one size of board, so each branch is cut out, without the book's preface.
    fn add_as_games(&mut self, drawn: DrawnGame) -> Result<(), Error> {
        let fork = trunk_end(&drawn.document);
        self.add_preface(Question::read(&mut drawn.walk(), |node| node.id() == fork));
        let mut book = drawn.document;
        for node in Vec::from_iter(trunk(&book).map(|node| node.id())) {
            for name in ["C", "GC", "GN", "N"] {
                book.remove(node, name)?;
            }
        }
        for branch in branches(book)? {
            let (game, before) = (branch?.to_game(), self.len());
            self.add_branches(&DrawnGame::new(&game.as_game(), 0)?)?;
            if self.len() == before {
                // It was copied all the same.
                self.limit.count(drawn.size)?;
            }
        }
        Ok(())
    }

    /// Walks a book in place, so that its chapters may nest and their words are said once.
    fn add_branches(&mut self, drawn: &DrawnGame) -> Result<(), Error> {
        let (mut walk, setting_up) = (drawn.walk(), nodes_that_set_up(drawn));
        // Each fork of the book that is still open, with its next branch.
        let mut forks = Vec::from_iter(walk.next_node().map(|root| (walk.bookmark.clone(), root)));
        while let Some((fork, branch)) = forks.pop() {
            walk.bookmark = fork.before(branch);
            forks.extend(branch.next_sibling().map(|next| (fork, next)));
            let question = Question::read(&mut walk, ends_question);
            let below = walk.next_node().filter(|next| next.id() != branch.id());
            let has_stones = !question.drawing.stones.is_empty();
            let fork = below.filter(|&first| is_book(&walk, first, has_stones, &setting_up));
            if fork.is_some() || (!has_stones && walk.next_node().is_none()) {
                self.add_preface(question);
                forks.extend(fork.map(|first| (walk.bookmark.clone(), first)));
            } else {
                self.add_problem(question, &mut walk, below.is_some())?;
            }
        }
        Ok(())
    }

    /// What a book or one of its chapters says before its problems.
    fn add_preface(&mut self, Question { name, lines, .. }: Question) {
        if !(name.is_empty() && lines.is_empty()) {
            self.questions.push(Part::Comment(Comment {
                subject: name,
                lines,
                markup: String::new(),
            }));
        }
    }

    fn add_problem(
        &mut self,
        question: Question,
        walk: &mut Walk<'_>,
        has_siblings: bool,
    ) -> Result<(), Error> {
        self.limit.count(walk.drawn.size)?;
        let number = self.problems.len() + 1;
        let mut picture = Picture::new(question.drawing, to_play(question.turn));
        (picture.title, picture.name) = (format!("Problem {number}"), question.name);
        (picture.comments).extend((!question.lines.is_empty()).then(|| Comment {
            lines: question.lines,
            ..Comment::default()
        }));
        let first = self.solutions.len();
        if walk.next_node().is_some() {
            let mut line = Line::new(walk.bookmark.clone(), Some(String::new()));
            line.has_siblings = has_siblings;
            let plan = Plan {
                moves_in_figure: USUAL_MOVES,
                last: u32::MAX,
                has_variations: true,
                is_problem: false,
                prefix: format!("{number}."),
            };
            let mut parts = Composer::new(walk, plan, &mut self.limit).compose(line)?;
            // Of several lines, only the comments tell which is right.
            if let [Part::Picture(only)] = &mut parts[..] {
                only.title = format!("Solution {number}");
            }
            self.solutions.extend(parts);
        }
        (self.problems).push((self.questions.len(), first..self.solutions.len()));
        self.questions.push(picture.into());
        Ok(())
    }

    /// The number of problems.
    pub fn len(&self) -> usize {
        self.problems.len()
    }

    /// Whether there is no problem.
    pub fn is_empty(&self) -> bool {
        self.problems.is_empty()
    }

    /// [Crops](crate::Diagram::crop) each problem so far to the part of the board that its question
    /// and its solutions use.
    #[must_use]
    pub fn crop(mut self) -> Worksheet {
        for (question, solutions) in &self.problems {
            let solutions = &mut self.solutions[solutions.clone()];
            let parts = solutions.iter_mut().chain([&mut self.questions[*question]]);
            let pictures = Vec::from_iter(parts.filter_map(Part::picture_mut));
            if let Some(used) = around(pictures.iter().flat_map(|it| it.drawing.used_points())) {
                (pictures.into_iter()).for_each(|picture| picture.drawing.crop_to(used));
            }
        }
        self
    }

    /// A page that needs no other file, and prints in black and white.
    pub fn html(&self) -> impl fmt::Display {
        Page(self)
    }

    /// Plain text.
    pub fn text(&self) -> impl fmt::Display {
        Listing(self, &PLAIN)
    }

    /// Text for a terminal, in ANSI colours.
    pub fn ansi(&self) -> impl fmt::Display {
        Listing(self, &ANSI)
    }

    fn sections(&self) -> impl Iterator<Item = (&'static str, &[Part])> {
        let sections = [
            ("Problems", &self.questions[..]),
            ("Solutions", &self.solutions[..]),
        ];
        sections.into_iter().filter(|(_, parts)| !parts.is_empty())
    }
}

struct Page<'w>(&'w Worksheet);

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        html::write_start("Problems", f)?;
        (self.0.sections()).try_for_each(|(title, parts)| html::write_rows(title, parts, f))?;
        html::write_end(f)
    }
}

struct Listing<'w>(&'w Worksheet, &'static Style);

impl fmt::Display for Listing<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, (title, parts)) in self.0.sections().enumerate() {
            writeln!(f, "{}{title}", if index == 0 { "" } else { "\n" })?;
            listing::write_parts(parts, self.1, f)?;
        }
        Ok(())
    }
}
