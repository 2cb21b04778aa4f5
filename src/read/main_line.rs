//! A game's main line, with its moves in runs. It is quicker than the events, and says the same.

use super::game::Game;
use crate::lex::shortcut::{MainLineVisitor, Shortcut};
use crate::lex::vector;
use crate::lex::vector::block::{Classify, Pass};
use crate::value::event::Event;

/// Shows `visitor` the nodes, properties and values of the main line, up to any error.
#[inline]
pub fn visit_main_line<'a>(game: &Game<'a>, visitor: &mut impl MainLineVisitor<'a>) {
    if let Some(shortcut) = game.shortcut() {
        return vector::run(Visit { shortcut, visitor });
    }
    for event in game.events() {
        match event {
            Ok(Event::StartVariation) => {}
            Ok(Event::EndVariation) | Err(_) => return,
            Ok(event) => visitor.event(event),
        }
    }
}

/// As [`visit_main_line`], from the node of the main line that starts at this offset in the input.
/// It gives the nodes of all variations, and does nothing unless framing has counted them.
#[inline]
pub fn count_and_visit_from<'a>(
    game: &Game<'a>,
    offset: u64,
    visitor: &mut impl MainLineVisitor<'a>,
) -> Option<u64> {
    let is_exact = u32::try_from(game.bytes().len()).is_ok();
    let ((nodes, _), _) = game.counts().zip(game.shortcut()).filter(|_| is_exact)?;
    let rest = game.bytes().get((offset - game.offset()) as usize..)?;
    let shortcut = Shortcut::new(rest, game.coding());
    vector::run(Visit { shortcut, visitor });
    Some(nodes as u64)
}

struct Visit<'a, 'v, V> {
    shortcut: Shortcut<'a>,
    visitor: &'v mut V,
}

impl<'a, V: MainLineVisitor<'a>> Pass for Visit<'a, '_, V> {
    type Output = ();

    #[inline(always)]
    fn run(self, classify: impl Classify) {
        self.shortcut.visit_main_line(classify, self.visitor);
    }
}
