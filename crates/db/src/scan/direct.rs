//! A scan on the calling thread, which copies no game.

use std::sync::Arc;

use super::item::{Given, Item, Note};
use super::read::PartReader;
use super::read::sink::{Flow, Found, Sink, go_on_if};
use super::settings::Settings;
use super::source::evidence::Reviewer;
use super::source::parts::{Parts, wanted};
use super::work::{Work, Worker};

pub(super) fn run<T, E>(
    settings: &Settings,
    work: Work<'_, T>,
    mut visit: impl FnMut(Given<'_, T>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut games_left, mut outcome) = (settings.selection.games_allowed(), Ok(()));
    if games_left == 0 {
        return outcome;
    }
    let mut sink = Direct {
        worker: Worker::new(settings, work),
        output: Vec::new(),
        notes: Vec::new(),
        visit: |given: Given<'_, T>| {
            games_left -= u64::from(matches!(given, Given::Item(Item::Game { .. })));
            outcome = visit(given);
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

impl<T, V: FnMut(Given<'_, T>) -> Flow> Sink for Direct<'_, T, V> {
    fn take(&mut self, source: &str, found: Found<'_>, reviewer: &Arc<Reviewer>) -> Flow {
        let game = match found {
            Found::Game(game) => reviewer.review(game),
            Found::Note(note) => return (self.visit)(note.of(source)),
        };
        let (output, notes) = (&mut self.output, &mut self.notes);
        output.clear();
        let value = self.worker.process(source, game, output, notes);
        for note in notes.drain(..) {
            (self.visit)(note.of(source))?;
        }
        value.map_or(Flow::Continue(()), |value| {
            (self.visit)(Given::Item(Item::Game {
                source,
                number: game.number(),
                output,
                value,
            }))
        })
    }

    fn note(&mut self, note: Note) -> Flow {
        (self.visit)(note.of(""))
    }
}
