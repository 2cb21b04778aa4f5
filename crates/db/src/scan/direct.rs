//! A scan on the calling thread, which copies no game.

use std::sync::Arc;

use kifu::Game;

use super::evidence::Turn;
use super::frame::{Flow, go_on_if};
use super::item::{Item, Note};
use super::parts::{Parts, wanted};
use super::read::{PartReader, Sink};
use super::settings::Settings;
use super::work::{Work, Worker};

pub(super) fn run<T, E>(
    settings: &Settings,
    work: Work<'_, T>,
    mut visit: impl FnMut(Item<'_, T>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut games_left, mut outcome) = (settings.selection.games_allowed(), Ok(()));
    if games_left == 0 {
        return outcome;
    }
    let mut sink = Direct {
        worker: Worker::new(settings, work),
        output: Vec::new(),
        notes: Vec::new(),
        visit: |item: Item<'_, T>| {
            games_left -= u64::from(matches!(item, Item::Game { .. }));
            outcome = visit(item);
            go_on_if(outcome.is_ok() && games_left > 0)
        },
    };
    let mut reader = PartReader::new(settings, &wanted());
    let _ = Parts::new(settings).try_for_each(|part| reader.read(part, &mut sink));
    outcome
}

struct Direct<'a, T, V> {
    worker: Worker<'a, T>,
    output: Vec<u8>,
    notes: Vec<Note>,
    visit: V,
}

impl<T, V: FnMut(Item<'_, T>) -> Flow> Sink for Direct<'_, T, V> {
    fn game(&mut self, source: &str, game: Game<'_>, turn: &Arc<Turn>) -> Flow {
        let (output, notes) = (&mut self.output, &mut self.notes);
        output.clear();
        let value = self
            .worker
            .process(source, turn.review(game), output, notes);
        for note in notes.drain(..) {
            (self.visit)(note.into_item(source))?;
        }
        value.map_or(Flow::Continue(()), |value| {
            (self.visit)(Item::Game {
                source,
                number: game.number(),
                output,
                value,
            })
        })
    }

    fn note(&mut self, source: &str, note: Note) -> Flow {
        (self.visit)(note.into_item(source))
    }
}
