use std::num::NonZero;
use std::time::Duration;

use kifu_db::batches::{Batch, Batching, Output};
use kifu_db::{Cell, Item, Scan};
use kifu_go::{Planes, Symmetry};

/// Games of 0 to 11 moves, with stones enough that no two positions are alike.
fn games(count: usize) -> String {
    let point = |index: usize| [index % 9, index / 9].map(|n| char::from(b'a' + n as u8));
    let game = |number: usize| {
        let moves = (0..number % 12).map(|index| {
            let [column, row] = point(index * 2 + 1);
            format!(";{}[{column}{row}]", ["B", "W"][index % 2])
        });
        let [column, row] = point(36 + number);
        let moves: String = moves.collect();
        format!("(;SZ[9]RE[W+R]AB[{column}{row}]{moves})")
    };
    (0..count).map(game).collect()
}

fn batching() -> Batching {
    Batching {
        features: "stones:2,turn".parse().unwrap(),
        fields: Vec::new(),
        batch_size: NonZero::new(8).unwrap(),
        shuffle: 50,
        augment: false,
        seed: 0,
        epoch: 0,
        part: 0,
        parts: NonZero::<u64>::MIN,
    }
}

/// The batches, and the codes of errors followed by what was left out.
fn run(batching: Batching, sgf: &str, jobs: usize) -> (Vec<Batch>, Vec<String>) {
    let scan = Scan::from_reader("memory", std::io::Cursor::new(sgf.to_owned()));
    let scan = scan.options(kifu::Options::new()).jobs(jobs);
    let mut running = batching.start(scan, |item, notes| {
        if let Item::Error(error) = item {
            notes.push(error.code().to_owned());
        }
    });
    let (mut batches, mut notes) = (Vec::new(), Vec::new());
    loop {
        match running.next_within(Duration::from_secs(60)).unwrap() {
            Output::Batch(batch) => batches.push(batch),
            Output::Note(note) => notes.push(note),
            Output::NoMemory => panic!("no memory"),
            Output::End(left_out) => {
                notes.push(left_out.to_string());
                return (batches, notes);
            }
        }
    }
}

fn positions(batches: &[Batch]) -> Vec<&[u8]> {
    let planes = batches.iter().map(|batch| &batch.planes);
    planes.flat_map(|planes| planes.chunks(5 * 81)).collect()
}

fn sorted<T: Ord>(mut things: Vec<T>) -> Vec<T> {
    things.sort();
    things
}

#[test]
fn with_no_buffer_the_positions_are_those_of_the_games_in_order() {
    let (sgf, mut batching) = (games(40), batching());
    batching.shuffle = 0;
    batching.fields = vec!["game".parse().unwrap(), "move".parse().unwrap()];
    let (mut planes, mut expected) = (Planes::new(&batching.features), Vec::new());
    for game in kifu::games(sgf.as_bytes()).flatten() {
        let mut buffer = [0; 11 * 5 * 81];
        let moves = planes.write(&game, Symmetry::IDENTITY, &mut buffer);
        expected.extend_from_slice(&buffer[..moves.unwrap() * 5 * 81]);
    }
    let (batches, _) = run(batching, &sgf, 2);
    assert_eq!(positions(&batches).concat(), expected);
    assert_eq!(batches[0].shape, [8, 5, 9, 9]);
    assert_eq!(batches[0].moves, [1, 1, 3, 1, 3, 5, 1, 3]);
    assert_eq!(batches[0].outcomes, [-1, -1, 1, -1, 1, -1, -1, 1]);
    let numbers = [[2, 3, 3, 4, 4, 4, 5, 5], [1, 1, 2, 1, 2, 3, 1, 2]];
    assert_eq!(batches[0].fields, numbers.map(|it| it.map(Cell::Integer)));
}

#[test]
fn shuffled_and_turned_positions_keep_the_fields_of_their_own_moves() {
    let mut batching = batching();
    batching.augment = true;
    batching.fields = Vec::from(["row", "column", "BL"].map(|name| name.parse().unwrap()));
    let sgf = "(;SZ[9]RE[B+R];B[ab]BL[9];W[cf]WL[8];B[hd]BL[7])".repeat(20);
    let mut clocks = Vec::new();
    for batch in run(batching, &sgf, 2).0 {
        for (at, played) in batch.moves.iter().enumerate() {
            assert_eq!(batch.fields[0][at], Cell::Integer(played / 9));
            assert_eq!(batch.fields[1][at], Cell::Integer(played % 9));
            clocks.push(format!("{} {}", batch.outcomes[at], batch.fields[2][at]));
        }
    }
    assert_eq!(
        sorted(clocks),
        [["-1 "; 20], ["1 7"; 20], ["1 9"; 20]].concat()
    );
}

#[test]
fn the_seed_and_the_epoch_decide_the_batches_and_the_jobs_do_not() {
    let batches = |seed, epoch, jobs| {
        let mut batching = batching();
        (batching.seed, batching.epoch, batching.augment) = (seed, epoch, true);
        run(batching, &games(40), jobs).0
    };
    assert_eq!(batches(1, 0, 1), batches(1, 0, 5));
    assert_ne!(batches(1, 0, 1), batches(2, 0, 1));
    assert_ne!(batches(1, 0, 1), batches(1, 1, 1));
    assert_ne!(batches(1, 0, 1), batches(0, 1, 1));
}

#[test]
fn the_parts_have_each_position_once_and_equally_many_batches() {
    for count in [24, 30, 35, 40] {
        let (sgf, mut batching) = (games(count), batching());
        let (whole, _) = run(batching.clone(), &sgf, 1);
        for parts in [2, 3, 7] {
            batching.parts = NonZero::new(parts).unwrap();
            let mut all = Vec::new();
            for part in 0..parts {
                batching.part = part;
                let (batches, _) = run(batching.clone(), &sgf, 1);
                assert_eq!(batches.len(), whole.len().div_ceil(parts as usize));
                all.extend(batches);
            }
            assert_eq!(sorted(positions(&all)), sorted(positions(&whole)));
        }
    }
}

#[test]
fn games_that_cannot_be_used_are_counted_and_errors_are_passed_on() {
    let sgf = "(;SZ[13];B[aa]) (;SZ[9];B[aa](;W[bb])(;W[aa])) (;SZ[9];B[aa];W[aa]) (;GM[2]) \
               (;SZ[9];B[zz]) (;SZ[9];B[aa]";
    let (batches, notes) = run(batching(), sgf, 2);
    assert_eq!(sorted(batches[0].moves.clone()), [0, 10]);
    let left_out = "left out 4 of 5 games: 1 of another size than 9x9, 2 with an illegal move, \
                    1 with no Go board";
    assert_eq!(notes, ["unclosed-game", left_out]);
}
