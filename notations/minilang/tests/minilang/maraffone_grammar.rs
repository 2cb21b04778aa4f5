//! The grammar of Maraffone records, tested by editing the sample.

use kifu_minilang::maraffone::parse;

pub(crate) const SAMPLE: &str = include_str!("../../samples/maraffone.txt");

/// The sample with its first `from` replaced.
pub(crate) fn edited(from: &str, to: &str) -> String {
    assert!(SAMPLE.contains(from), "the sample has no {from}");
    SAMPLE.replacen(from, to, 1)
}

#[test]
fn the_way_of_writing_does_not_change_the_score() {
    let words: Vec<_> = SAMPLE.split_whitespace().collect();
    for text in [
        SAMPLE.to_lowercase(),
        SAMPLE.to_uppercase(),
        format!("\u{feff}{}", words.join("\r\n")),
        words.join("\r"),
        words
            .join(" ")
            .replace(", ", ",")
            .replace(": ", ":")
            .replace(" & ", "&"),
        SAMPLE.replace(':', "\t\u{a0}:"),
        SAMPLE
            .replace("PARTITA 1", "PARTITA")
            .replace("PARTITA 2", "PARTITA 09"),
        SAMPLE.replace("DICHIARA Busso", "DICHIARA Volo"),
        SAMPLE.replace("Anna", "Élodie2").replace("Bruno", "Reno"),
        SAMPLE
            .replacen("Anna", "Niccolò", 2)
            .replace("Anna", "NICCOLO\u{300}"),
    ] {
        assert_eq!(parse(&text).unwrap().score().unwrap().totals(), [10, 12]);
    }
}

#[test]
fn an_error_says_what_was_expected() {
    let first_trick = SAMPLE.lines().find(|line| line.contains("MANO")).unwrap();
    let twice = first_trick.repeat(2);
    for (from, to, line, expected) in [
        ("MARAFFONE", "MARAFONE", 1, "`MARAFFONE`, found `MARAFONE`"),
        ("COPPIE:", "COPPIE", 2, "`:`, found `Anna`"),
        (", Bruno & Dario", "", 2, "`,`, found `.`"),
        ("Anna", "2Anna", 2, "a name, found `2`"),
        ("Anna", "Anna_", 2, "`&`, found `_`"),
        ("11", "-1", 3, "a number, found `-`"),
        ("11", "4294967296", 3, "a number from 0 to 4294967295"),
        ("PARTITA 1", "}", 5, "`PARTITA`, found `}`"),
        (
            "PARTITA 1",
            "PARTITA uno",
            5,
            "a number or `{`, found `uno`",
        ),
        ("CARTE", "", 6, "`CARTE`, found `:`"),
        (
            "Due di Bastoni, ",
            "",
            7,
            "`,`, found `;`; a deal has four hands of ten cards",
        ),
        (
            "RICEVE",
            "RICEVE Re di Coppe,",
            7,
            "`;`, found `,`; a deal has four hands",
        ),
        (
            "Quattro di Spade;",
            "Quattro di Spade.",
            7,
            "`;`, found `.`",
        ),
        (
            "Due di",
            "Otto di",
            7,
            "`Tre`, `Due`, `Asso`, `Re`, `Cavallo`, `Fante`, `Sette`",
        ),
        ("Due di", "Due", 7, "`di`, found `Bastoni`"),
        (
            "A Denari",
            "A Cuori",
            11,
            "`Bastoni`, `Coppe`, `Denari` or `Spade`, found `Cuori`",
        ),
        (
            "Busso",
            "Passo",
            12,
            "`Busso`, `Striscio` or `Volo`, found `Passo`",
        ),
        (
            "DICHIARA",
            "DICE",
            12,
            "`DICHIARA` or `GIOCA`, found `DICE`",
        ),
        (
            "Dario GIOCA",
            "Dario DICHIARA Volo GIOCA",
            12,
            "`GIOCA`, found `DICHIARA`",
        ),
        (
            ", Dario GIOCA Asso di Spade",
            "",
            12,
            "`,`, found `.`; a trick has four cards",
        ),
        (
            "Cavallo di Spade.",
            "Cavallo di Spade,",
            12,
            "`.`, found `,`; a trick has four",
        ),
        (
            first_trick,
            "",
            22,
            "`MANO`, found `}`; a deal has ten tricks",
        ),
        (
            first_trick,
            &twice,
            21,
            "`}`, found `MANO`; a deal has ten tricks",
        ),
        (
            "PARTITA 2",
            "} PARTITA 2",
            24,
            "the end of the record, found `PARTITA`",
        ),
        ("PARTITA 2", "MANO", 24, "`PARTITA` or `}`, found `MANO`"),
    ] {
        let error = parse(&edited(from, to)).unwrap_err();
        assert!(
            error.message().starts_with(&format!("expected {expected}")),
            "{error}"
        );
        assert_eq!(error.line(), line, "{error}");
    }
}

#[test]
fn names_may_have_apostrophes_and_hyphens() {
    for name in ["D'Angelo", "Dell’Orto", "Niccolo'", "Anna-Maria", "Re-Magi"] {
        // The pairs spell it one way, and the deals another.
        let text = SAMPLE.replacen("Anna", "FIRST", 1);
        let text = text.replace("Anna", &name.replace('\'', "’"));
        let text = text.replace("FIRST", name);
        let score = parse(&text).unwrap().score().unwrap().to_string();
        assert!(score.contains(&format!("{name} & Carla 10")), "{score}");
    }
    for name in ["De Luca", "Anna_B", "Anna di Rimini"] {
        let error = parse(&SAMPLE.replace("Anna", name)).unwrap_err();
        assert!(error.message().contains("a name is one word"), "{error}");
    }
}

#[test]
fn no_word_of_the_grammar_is_a_name() {
    let words = "maraffone coppie soglia partita distribuzione carte riceve briscola decisa da a \
                 mano dichiara gioca DI tre due asso re cavallo fante sette sei cinque quattro \
                 bastoni coppe denari spade busso striscio volo";
    for word in words.split(' ') {
        let error = parse(&SAMPLE.replace("Anna", word)).unwrap_err();
        assert!(error.message().ends_with("cannot be a name"), "{error}");
    }
}

#[test]
fn a_record_that_is_cut_short_is_an_error() {
    for (end, _) in SAMPLE.trim_end().match_indices('\n') {
        let error = parse(&SAMPLE[..end]).unwrap_err();
        assert!(
            error.message().contains("found the end of the record"),
            "{error}"
        );
    }
}

#[test]
fn the_tree_shows_a_record_that_breaks_the_rules() {
    let text = edited("DA Carla A Denari", "DA Zeno A coppe");
    let record = parse(&text).unwrap();
    assert!(record.score().is_err());
    let tree = record.tree();
    for part in [
        "Match\n├─ Pairs\n│  ├─ Anna & Carla\n│  └─ Bruno & Dario\n├─ Target 11\n├─ Deal 1\n",
        "│  │  └─ Hand Dario\n│  │     ├─ Cavallo di Bastoni\n",
        "│  │  └─ Zeno: Coppe\n│  ├─ Trick 1\n│  │  ├─ Signal Busso\n│  │  ├─ Carla: Tre di Spade\n",
        "\n      └─ Anna: Asso di Bastoni\n",
    ] {
        assert!(tree.contains(part), "no {part} in\n{tree}");
    }
}
