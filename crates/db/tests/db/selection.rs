//! Each criterion, and the hashes that must never change.

use kifu::Color;
use kifu_db::Selection;
use kifu_go::Rank;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::with_record;

const GAMES: [&str; 4] = [
    "(;PB[Lee Sedol]PW[Émile]BR[9p]WR[3d]DT[2015-06-30]RE[B+R]KM[6.5]EV[Meijin final];B[pd];W[dp])",
    "(;PB[Émile]PW[古力]BR[2k]WR[1k]DT[2015]RE[W+T]KM[-5]HA[2]SZ[9];W[cc])",
    "(;DT[2014-12]SZ[9:13]RE[0];B[aa];W[aa];B[bb])",
    "(;)",
];

fn selection(criteria: &[(&str, &str)]) -> Selection {
    criteria
        .iter()
        .fold(Selection::new(), |selection, (name, value)| {
            selection.with(name, value).unwrap()
        })
}

/// The numbers, from 1, of the games that meet the criteria.
fn chosen(games: &[impl AsRef<[u8]>], criteria: &[(&str, &str)]) -> Vec<usize> {
    let selection = selection(criteria);
    (1..=games.len())
        .filter(|n| with_record(&games[n - 1], |record| selection.matches(record)))
        .collect()
}

#[test]
fn each_criterion_chooses_its_games() {
    let cases: &[(&str, &str, &[usize])] = &[
        ("player", "éMILE", &[1, 2]),
        ("player", "古", &[2]),
        ("player", "L.e", &[]),
        ("black", "émile", &[2]),
        ("white", "émile", &[1]),
        ("since", "2015", &[1, 2]),
        ("since", "2015-06", &[1]),
        ("until", "2015", &[1, 2, 3]),
        ("until", "2015-06-30", &[1, 3]),
        ("size", "19", &[1, 4]),
        ("size", "9x13", &[3]),
        ("size", "..13", &[2]),
        ("winner", "white", &[2]),
        ("winner", "B", &[1]),
        ("rank", "3d..", &[1]),
        ("rank", "9p", &[]),
        ("rank", "5k..1k", &[2]),
        ("black_rank", "1p..", &[1]),
        ("white-rank", "..9d", &[1, 2]),
        ("komi", "6.5", &[1]),
        ("komi", "-5..0", &[2]),
        ("handicap", "0", &[1, 3, 4]),
        ("handicap", "1..", &[2]),
        ("moves", "1..2", &[1, 2]),
        ("moves", "..=0", &[4]),
        ("where", "EV~(?i)^meijin", &[1]),
        ("where", "EV!~Meijin", &[2, 3, 4]),
        ("where", r"result~\+T$", &[2]),
        ("where", "moves~^3$", &[3]),
        ("legal", "true", &[1, 2, 4]),
        ("legal", "False", &[1, 2, 3, 4]),
        ("sample", "0", &[]),
        ("sample", "1", &[1, 2, 3, 4]),
    ];
    for &(name, value, expected) in cases {
        assert_eq!(chosen(&GAMES, &[(name, value)]), expected, "{name} {value}");
    }
    assert_eq!(
        chosen(&GAMES, &[("player", "émile"), ("player", "sedol")]),
        [1]
    );
}

#[test]
fn a_value_may_be_typed_in_many_ways() {
    // Each row's values all choose the same games.
    let cases: &[(&str, &str, &[usize])] = &[
        (
            "rank",
            "3d+|>=3d|>2d|≥ 3 dan|3D +|三段以上|3d-9p|3d – 9p|３ｄ＋|3d to 9p",
            &[1],
        ),
        ("rank", "1-2k|2k-1k|1k..2k|<1d|<=1k|2k~1k", &[2]),
        ("white-rank", "2-3d|3..4 dan|3-dan|=3d", &[1]),
        ("size", "9-13|<19|9x9|９路|9 or less", &[2]),
        (
            "since",
            "2015/6/1|20150601|2015.06.01|1 June 2015|2015年6月|2015-6",
            &[1],
        ),
        ("komi", "6,5|6½|6目半|650|6-7|5,5..7,5|>0|.5+", &[1]),
        ("komi", "-5|−5|-6--4|-5-0|<0", &[2]),
        ("komi", "..1000|-200..200", &[1, 2]),
        ("moves", "2+|2-3|>1", &[1, 3]),
        ("winner", "b|Black|B+|黑", &[1]),
        ("where", "player~Émile|Player~^Ém|PLAYER~mile", &[1, 2]),
        ("where", "player!~Lee|player !~Sedol|BLACK!~Lee", &[2, 3, 4]),
        ("where", "DATE~-06|Date~30|Black-Rank~p", &[1]),
    ];
    for &(name, values, expected) in cases {
        for value in values.split('|') {
            assert_eq!(chosen(&GAMES, &[(name, value)]), expected, "{name} {value}");
        }
    }
}

#[test]
fn a_name_is_found_whatever_its_accents_hyphens_and_spaces() {
    for (part, name, is_found) in [
        ("lee se-dol", "Lee Sedol", true),
        ("sedol", "Lee Se\u{2011}Dol", true),
        ("jose", "José", true),
        ("José", "JOSE\u{301}", true),
        ("michal", "Michał", true),
        ("strauss", "Strauß", true),
        ("d'a", "D’Angelo", true),
        ("фед", "Фёдор", true),
        ("井山裕太", "井山\u{3000}裕太", true),
        ("ann", "Ａｎｎ", true),
        ("이세", "이센", false),
        ("コウ", "ゴウ", false),
        ("-", "Ann", false),
        ("-", "Se-dol", true),
    ] {
        let found = chosen(&[format!("(;PW[{name}])")], &[("player", part)]);
        assert_eq!(found.len(), usize::from(is_found), "{part} in {name}");
    }
}

#[test]
fn typed_criteria_and_closures_choose_too() {
    fn is_unwind_safe(_: &(impl std::panic::UnwindSafe + std::panic::RefUnwindSafe)) {}
    let new = Selection::new;
    let cases: [(_, &[usize]); 4] = [
        (new().moves(1..3), &[1, 2]),
        (new().rank_of(Color::White, Rank::dan(1).unwrap()..), &[1]),
        (
            new()
                .side(..)
                .filter(|record| record.game().bytes().len() < 9),
            &[4],
        ),
        (
            new()
                .filter(|_| panic!("no game gets this far"))
                .komi(9.0..),
            &[],
        ),
    ];
    for (selection, expected) in cases {
        is_unwind_safe(&selection);
        let matches = |n: &usize| with_record(GAMES[n - 1], |record| selection.matches(record));
        assert_eq!((1..=4).filter(matches).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_mistake_is_named() {
    let cases = [
        ("colour", "B", "expected player, black"),
        ("since", "2015-13", "expected a date"),
        ("rank", "9d..1d", "as in 1d..9d"),
        ("rank", "5d or so", "a range such as"),
        ("rank", "5d-", "a range such as"),
        ("rank", "-5d", "a range such as"),
        ("rank", "5", "a range such as"),
        ("rank", "1d,2d", "a range such as"),
        ("rank", "1d-3d-5d", "a range such as"),
        ("since", "03/04/2001", "expected a date"),
        ("since", "2015-02-30", "expected a date"),
        ("until", "2015..2016", "expected a date"),
        ("komi", "6.5,7.5", "a range such as"),
        ("size", "9,13", "a range such as"),
        ("moves", "1,000", "a range such as 50..200"),
        ("moves", "20-10", "as in 10..20"),
        ("moves", "..", "a range such as"),
        ("komi", "NaN", "a range such as"),
        ("komi", "0...5", "a range such as"),
        ("where", "EV", "NAME~REGEX"),
        ("where", "ev~x", "upper-case property"),
        ("where", "EV~(", "unclosed group"),
        ("where", "main_time", "in quotes for a shell"),
        ("where", "main_time>=", "a range such as 600..1800"),
        ("where", "main_time>=1,000", "a range such as"),
        ("where", "moves>10m", "a range such as"),
        ("where", "moves>5..9", "a range such as"),
        ("where", "moves>5 and moves<9", "a range such as"),
        ("where", "year=2015..2010", "as in 2010..2015"),
        ("where", "komi=NaN", "a range such as"),
        ("where", "black_rank>=5", "a range such as 5k..3d"),
        ("where", "black>5", "black is no number"),
        ("where", "ranked>0", "ranked is no number"),
        ("where", "ranked=maybe", "true or false"),
        ("where", "DATE>=2015", "use year"),
        ("where", "BR>=5d", "a number to compare the property BR"),
        ("sample", "1.5", "from 0 to 1"),
        ("shard", "0/8", "from 1 to N"),
        ("shard", "9/8", "from 1 to N"),
        ("limit", "-1", "whole number"),
    ];
    for (name, value, expected) in cases {
        let message = Selection::new().with(name, value).unwrap_err().to_string();
        assert!(message.contains(expected), "{name} {value}: {message}");
    }
}

/// The expected games were worked out with the reference implementation of XXH3.
#[test]
fn samples_and_shards_are_fixed_for_ever() {
    let games: Vec<_> = (1..=20).map(|number| format!("(;GN[{number}])")).collect();
    for share in ["0.25", "0,25", "25%", "1/4"] {
        assert_eq!(chosen(&games, &[("sample", share)]), [1, 2, 5, 9]);
    }
    assert_eq!(
        chosen(&games, &[("sample", "0.25"), ("seed", "7")]),
        [8, 10, 14, 19, 20]
    );
    assert_eq!(
        chosen(&games, &[("shard", "3/4"), ("seed", "7")]),
        [1, 6, 8, 16]
    );

    let mut all: Vec<_> = (1..=3)
        .flat_map(|k| chosen(&games, &[("shard", &format!("{k}/3"))]))
        .collect();
    all.sort_unstable();
    assert!(all.into_iter().eq(1..=20));
}

#[test]
fn a_selection_and_its_inverse_split_the_games() {
    let selections: [&[(&str, &str)]; 6] = [
        &[],
        &[("komi", "6.5")],
        &[("sample", "0.5")],
        &[("shard", "1/2")],
        &[("size", "19"), ("sample", "0.7"), ("seed", "3")],
        &[("legal", "true"), ("where", "EV!~Meijin")],
    ];
    for criteria in selections {
        let mut both = chosen(&GAMES, criteria);
        both.extend(chosen(&GAMES, &[&[("invert", "True")], criteria].concat()));
        both.sort_unstable();
        assert_eq!(both, [1, 2, 3, 4], "{criteria:?}");
    }
}

#[test]
fn a_sample_and_its_holdout_split_any_selection() {
    let game = |number: usize| format!("(;GN[{number}]SZ[{}])", [9, 19][number % 2]);
    let games: Vec<_> = (1..=60).map(game).collect();
    let selections: [&[(&str, &str)]; 4] = [
        &[],
        &[("size", "19")],
        &[("shard", "1/2")],
        &[("size", "9"), ("shard", "2/2"), ("seed", "7")],
    ];
    for criteria in selections {
        let part = |name| chosen(&games, &[criteria, &[(name, "30%")]].concat());
        let parts = [part("sample"), part("holdout")];
        assert!(parts.iter().all(|part| !part.is_empty()));
        let mut both = parts.concat();
        both.sort_unstable();
        assert_eq!(both, chosen(&games, criteria), "{criteria:?}");
    }
}

#[test]
fn a_holdout_is_inverted_only_if_it_stands_alone() {
    let games: Vec<_> = (1..=10).map(|number| format!("(;GN[{number}])")).collect();
    let with = |others: &[_]| chosen(&games, &[&[("holdout", "0.25")], others].concat());
    let invert = ("invert", "true");
    assert_eq!(with(&[]), [3, 4, 6, 7, 8, 10]);
    assert_eq!(with(&[invert]), [1, 2, 5, 9]);
    assert_eq!(with(&[invert, ("where", "GN~1")]), [3, 4, 6, 7, 8]);
    assert_eq!(with(&[invert, ("shard", "3/4")]), [3, 4, 7, 10]);
}

#[test]
fn shards_share_the_rest_of_a_sample() {
    let games: Vec<_> = (1..=20).map(|number| format!("(;GN[{number}])")).collect();
    let rest = |shard| {
        let criteria = [("sample", "0.25"), ("invert", "true"), ("shard", shard)];
        chosen(&games, &criteria)
    };
    assert_eq!(rest("3/4"), [6, 8, 16]);
    let mut all = [rest("1/2"), rest("2/2")].concat();
    all.sort_unstable();
    let left_out = (1..=20).filter(|n| ![1, 2, 5, 9].contains(n));
    assert!(all.into_iter().eq(left_out));
}

#[test]
fn numbers_and_whole_texts_are_compared() {
    let games = [
        "(;PB[Ann]BR[5d]TM[600]OT[5x30 byo-yomi]KM[6,5]RO[10]DT[2015-06]GC[ranked];B[aa]BL[9.5])",
        "(;PB[Anna]PW[Bo（黒）]BR[1p]TM[1h]OT[10 fischer]KM[-5]RO[9]DT[2009];B[aa]BL[70];W[bb];B[cc]BL[50])",
        "(;PW[ann]BR[3k]TM[59.5]RO[final]GC[unranked]HA[1][2]XX[1][2])",
        "(;)",
    ];
    let cases: &[(&str, &[usize])] = &[
        (
            "main_time>=600|main_time >= 10m|Main-Time≥600|main_time=>600",
            &[1, 2],
        ),
        (
            "main_time＞＝６００|main_time=600..1h|main_time!=59.5|period_time>0",
            &[1, 2],
        ),
        (
            "main_time<600|main_time<=59.5|main_time<>10m..|TM<600",
            &[3],
        ),
        (
            "main_time=600|main_time==600.0|TM>=600|KM=6.50|RO>9|RO!=9|periods=5",
            &[1],
        ),
        (
            "komi<0|komi=-5|komi=-6..-4|KM<=-5|year<2010|YEAR=2000-2010|moves>2",
            &[2],
        ),
        (
            "black_rank>=5d|black_strength>=30|black_strength>1k|black_rank!=3k",
            &[1, 2],
        ),
        (
            "black_rank=1k-5k|black_rank<1d|ranked=false|ranked!=True|RO=Final",
            &[3],
        ),
        (
            "overtime=Fischer|overtime='fischer'|overtime!=byo-yomi|white=bo（黒）",
            &[2],
        ),
        (
            "black=ann|DT=2015-06|ranked=true|BL<10|BL=9..10|black=~n$",
            &[1],
        ),
        ("player=ANN", &[1, 3]),
        ("player!=ann|BL>60|BL=50|BL!=9.5", &[2]),
        ("XX=1|XX=2|HA=2", &[3]),
        ("XX=1.2|HA=1.2|BL=10..49|black=A.n|black~a=b", &[]),
    ];
    for (conditions, expected) in cases {
        for condition in conditions.split('|') {
            assert_eq!(
                chosen(&games, &[("where", condition)]),
                *expected,
                "{condition}"
            );
        }
    }
}

#[test]
fn a_field_with_few_values_takes_their_other_spellings_and_refuses_the_rest() {
    let games = [
        "(;RE[B+R]RU[NZ]OT[5x30 byo-yomi])",
        "(;RE[W+2.5]RU[Japanese]OT[5 fischer])",
        "(;)",
    ];
    let first = "winner=black|winner!=White|result=B+Resign|result=b+r|result!=W+2.50|ruleset=NZ|\
                 ruleset=New Zealand|ruleset!=japan|overtime=byoyomi|OVERTIME=Byo yomi";
    for condition in first.split('|') {
        assert_eq!(chosen(&games, &[("where", condition)]), [1], "{condition}");
    }
    assert_eq!(chosen(&games, &[("where", "overtime!~.")]), [3]);
    let refused = "winner=Ann|winner!=null|result=B|result=|ruleset=japanese,korean|overtime=none|\
                   overtime=5x30 byo-yomi";
    for condition in refused.split('|') {
        assert!(
            Selection::new().with("where", condition).is_err(),
            "{condition}"
        );
    }
}

#[test]
fn a_property_that_any_node_may_hold_is_sought_in_all() {
    let games = [
        "(;C[a ladder];B[aa])",
        "(;PB[Ann];B[aa];W[bb]C[a ladder]XY[1]TR[aa][bb])",
        "(;PB[Ann];B[aa]C[a lad](;W[bb]C[der]TR[aa];TR[bb])(;W[cc]Comment[ladder]EV[Cup]))",
        "(;B[aa]C[a lad];W[bb]C[der]N[ladder])",
    ];
    for (condition, expected) in [
        ("C~ladder", &[1, 2, 3][..]),
        ("C!~ladder", &[4]),
        ("C~^der$", &[3, 4]),
        ("XY~1", &[2]),
        ("TR~aa,bb", &[2]),
        ("W~cc", &[3]),
        ("EV~Cup", &[]),
    ] {
        assert_eq!(
            chosen(&games, &[("where", condition)]),
            expected,
            "{condition}"
        );
    }
}

#[test]
fn a_name_can_be_asked_for_whole() {
    let games = [
        "(;PB[Dom]PW[Bovdom])",
        "(;PB[Bovdom]PW[Ann])",
        "(;PW[d-óm ])",
    ];
    let whole = ("whole_name", "true");
    assert_eq!(chosen(&games, &[("player", "Dom")]), [1, 2, 3]);
    assert_eq!(chosen(&games, &[("player", "Dom"), whole]), [1, 3]);
    assert_eq!(chosen(&games, &[whole, ("white", "Dom")]), [3]);
}

#[test]
fn the_seeds_of_conditions_pass() {
    for seed in kifu_checks::seeds("condition") {
        kifu_checks::condition::check(&seed);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_condition_passes_their_checks(
        name in "komi|black_rank|MAIN_TIME|ranked|player|KM|B|é",
        rest in "(!=|!~|[=<≥＝~])([-56d' 九\u{1b}]|\\.\\.){0,3}",
    ) {
        kifu_checks::condition::check(format!("{name}{rest}\n{}", GAMES.concat()).as_bytes());
    }
}
