//! Follows a game's events, and puts each evaluation at its position of the main line.

use kifu::internal::{MainLineVisitor, ShortMove, visit_main_line};
use kifu::{Color, Event, Game};
use memchr::memmem;

use super::node::Node;
use super::value::Evaluation;
use super::{Evaluations, comments};

impl Evaluations {
    /// Reads a game's evaluations, without replaying it.
    ///
    /// # Errors
    ///
    /// The game was read strictly and is not valid SGF.
    pub fn read(game: &Game<'_>) -> Result<Evaluations, kifu::Error> {
        match game.error() {
            Some(error) => Err(error),
            None => Ok(read_valid(game)),
        }
    }
}

fn read_valid(game: &Game<'_>) -> Evaluations {
    let mut walk = Walk::default();
    // Only Fox writes beside the main line, so no other game is read to its end.
    if memmem::find(game.bytes(), comments::FOX_ENGINE.as_bytes()).is_none() {
        visit_main_line(game, &mut walk);
        walk.end_node();
        return walk.evaluations;
    }
    let (mut events, mut forks) = (game.events().flatten(), Vec::new());
    let mut in_comment = false;
    for event in events.by_ref() {
        walk.event(event);
        match event {
            Event::Property(ident) => in_comment = ident == "C",
            // A merge joins a variation to the main line if it starts with the played move.
            Event::Value(value) if in_comment => {
                walk.offer(comments::fox(&value.text()).unwrap_or_default());
            }
            Event::StartVariation => forks.push(walk.evaluations.moves()),
            Event::EndVariation => break,
            _ => {}
        }
    }
    read_side_variations(events, forks, &mut walk.evaluations);
    walk.evaluations
}

/// Reads the comment in the first node of each variation that leaves the main line. The events are
/// those after the main line, and `forks` has the moves before each of its opening parentheses.
fn read_side_variations<'a>(
    events: impl Iterator<Item = Event<'a>>,
    mut forks: Vec<usize>,
    evaluations: &mut Evaluations,
) {
    let (mut fork, mut depth, mut nodes, mut in_comment) = (forks.pop(), 0_usize, 0_usize, false);
    for event in events {
        match event {
            Event::StartVariation => depth += 1,
            Event::EndVariation if depth == 0 => fork = forks.pop(),
            Event::EndVariation if depth == 1 => (depth, nodes) = (0, 0),
            Event::EndVariation => depth -= 1,
            Event::Node => nodes += 1,
            Event::Property(ident) => in_comment = nodes == 1 && ident == "C",
            Event::Value(value) if in_comment => {
                if let Some((moves, found)) = fork.zip(comments::fox(&value.text())) {
                    evaluations.offer(moves, found);
                }
            }
            Event::Value(_) => {}
        }
    }
}

#[derive(Default)]
struct Walk<'a> {
    evaluations: Evaluations,
    node: Node<'a>,
    /// An evaluation of the start for who is to move, which only the first move will tell.
    start_for_first_mover: Evaluation,
}

impl Walk<'_> {
    fn end_node(&mut self) {
        let node = std::mem::take(&mut self.node);
        if node.has_setup {
            self.evaluations.set_up();
            self.start_for_first_mover = Evaluation::default();
        }
        self.offer(node.before);
        if let Some(mover) = node.mover {
            self.offer(node.before_for_mover.of(mover));
            self.play(mover);
        }
        self.offer(node.after());
        match node.mover.map(|mover| !mover).or(node.to_play) {
            Some(next) => self.offer(node.after_for_next.of(next)),
            None => {
                let start = &mut self.start_for_first_mover;
                *start = start.or_better(node.after_for_next);
            }
        }
    }

    fn play(&mut self, mover: Color) {
        if self.evaluations.moves() == 0 {
            self.offer(self.start_for_first_mover.of(mover));
        }
        self.evaluations.play(mover);
    }

    /// Offers an evaluation of the latest position.
    fn offer(&mut self, evaluation: Evaluation) {
        self.evaluations.offer(self.evaluations.moves(), evaluation);
    }
}

impl<'a> MainLineVisitor<'a> for Walk<'a> {
    fn moves(&mut self, moves: &[ShortMove]) {
        let color = |short: &ShortMove| match short[0] {
            b'B' => Color::Black,
            _ => Color::White,
        };
        let Some((last, bare)) = moves.split_last() else {
            return;
        };
        self.end_node();
        bare.iter().for_each(|short| self.play(color(short)));
        self.node.mover = Some(color(last));
    }

    fn event(&mut self, event: Event<'a>) {
        match event {
            Event::Node | Event::StartVariation | Event::EndVariation => self.end_node(),
            Event::Property(ident) => self.node.start_property(ident),
            Event::Value(value) => self.node.add_value(value),
        }
    }
}
