//! The same games, saved in each charset and in each way that programs save them.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use kifu::{Charset, Options};

use crate::{RECOVER, recovered, repair_codes, tidy};

/// Each has characters whose second byte is `\` or `]` where the charset has any, at the end of a
/// value and in its middle.
static SAMPLES: [(&Encoding, [&str; 3]); 7] = [
    (
        SHIFT_JIS,
        ["山田十", "鈴木一郎 九段", "黒の手は(好評)で、十分に可能"],
    ),
    (
        GBK,
        [
            "王誠",
            "朴廷朷",
            "黑棋布局不错，(朴廷朷)和王誠的对局很精彩，王誠",
        ],
    ),
    (
        BIG5,
        ["許大同", "陳成功", "因為黑棋先手，(原因)是白棋不能成功"],
    ),
    (
        EUC_KR,
        ["김철수", "이영희", "흑이 불계승을 거둔 바둑입니다"],
    ),
    (
        EUC_JP,
        ["山田太郎", "鈴木一郎 九段", "黒の手はとてもよい形です"],
    ),
    (
        WINDOWS_1251,
        [
            "Иван Петров",
            "Анна Смирнова",
            "Хороший ход, чёрные живут в углу",
        ],
    ),
    (WINDOWS_1252, ["José", "René Müller", "très bien joué"]),
];

fn game(declaration: &str, [black, white, comment]: [&str; 3]) -> String {
    format!(
        "(;GM[1]PB[{black}]PW[{white}]{declaration};B[pd](;W[dp]C[{comment}])(;W[dd]C[{comment}]))"
    )
}

/// Encodes a game, and if asked escapes each second byte that is `\` or `]`.
fn encode(game: &str, encoding: &'static Encoding, escapes_bytes: bool) -> Vec<u8> {
    let characters = game
        .chars()
        .flat_map(|c| match *encoding.encode(&c.to_string()).0 {
            [lead, trail @ (b'\\' | b']')] if escapes_bytes => vec![lead, b'\\', trail],
            ref bytes => bytes.to_vec(),
        });
    characters.collect()
}

#[test]
fn each_charset_is_read_declared_or_not_and_escaped_or_not() {
    for options in [Options::new(), RECOVER] {
        let (mut collection, mut expected) = (Vec::new(), Vec::new());
        for (encoding, texts) in SAMPLES {
            for declaration in [
                String::new(),
                format!("CA[{}]", encoding.name()),
                "CA[UTF-8]".into(),
            ] {
                for escapes_bytes in [false, true] {
                    expected.push(game(&declaration, texts));
                    collection.extend(encode(expected.last().unwrap(), encoding, escapes_bytes));
                }
            }
        }
        let games = options.games(&collection).map(|game| tidy(game.unwrap()));
        for (game, expected) in games.zip(&expected) {
            assert_eq!(&game, expected);
        }
        assert_eq!(options.games(&collection).count(), expected.len());
    }
}

#[test]
fn an_override_holds_in_either_way_of_escaping() {
    for (encoding, texts) in SAMPLES {
        let options = Options::new().charset(Charset::from_name(encoding.name()).unwrap());
        for escapes_bytes in [false, true] {
            let bytes = encode(&game("CA[KOI8-R]", texts), encoding, escapes_bytes);
            assert_eq!(
                tidy(options.games(&bytes).next().unwrap().unwrap()),
                game("CA[KOI8-R]", texts)
            );
        }
    }
}

#[test]
fn damage_and_a_legacy_charset_go_together() {
    for (encoding, texts) in SAMPLES {
        let whole = game("", texts);
        let unclosed = &whole[..whole.len() - 1];
        let bytes = encode(&format!("{unclosed}\n{whole}\nthe end"), encoding, false);
        assert_eq!(recovered(&bytes), whole.repeat(2));
        assert_eq!(repair_codes(&bytes), ["unclosed-game", "text-outside-game"]);
    }
}

#[test]
fn a_name_cut_in_half_costs_one_character() {
    for (encoding, texts) in &SAMPLES[..5] {
        for declaration in [String::new(), format!("CA[{}]", encoding.name())] {
            let text = game(&format!("GN[#]{declaration}"), *texts);
            let mut bytes = encode(&text, encoding, false);
            // No other byte of these games is a `#`.
            let half = encoding.encode(texts[0]).0[0];
            bytes
                .iter_mut()
                .filter(|byte| **byte == b'#')
                .for_each(|byte| *byte = half);
            let read = recovered(&bytes);
            assert!(
                read.contains(texts[1]) && read.ends_with(&format!("C[{}]))", texts[2])),
                "{read}"
            );
        }
    }
}

#[test]
fn a_soft_break_inside_a_character_is_removed() {
    assert_eq!(
        recovered(b"(;C[\xE5\x90\x8D\xE6\xA3\x8B\xE8\\\n\xAD\x9C])"),
        "(;C[名棋譜])"
    );
    assert_eq!(
        recovered(b"(;CA[GBK]C[\xCD\xF5\xD0\\\r\n\xA1])"),
        "(;CA[GBK]C[王小])"
    );
}

#[test]
fn an_accent_before_a_bracket_is_no_second_byte() {
    assert_eq!(
        recovered(b"(;C[to [Jos\xE9]: hi];B[pd])"),
        "(;C[to [José\\]: hi];B[pd])"
    );
    assert_eq!(
        recovered(b"(;C[to [Jos\xE9\\]: hi];B[pd])"),
        "(;C[to [José\\]: hi];B[pd])"
    );
}

#[test]
fn compose_steps_over_second_bytes() {
    let arena = kifu::Arena::new();
    let tree = kifu::parse(b"(;CA[SJIS]AP[\x8F\\:\x95]])", &arena).unwrap();
    let (name, version) = tree.root().get("AP").unwrap().value().compose().unwrap();
    assert_eq!([name.text(), version.text()], ["十", "評"]);
}
