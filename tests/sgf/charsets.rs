//! The same games, saved in each charset and in each way that programs save them.

use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, ISO_2022_JP, KOI8_R, SHIFT_JIS, WINDOWS_1250,
    WINDOWS_1251, WINDOWS_1252,
};
use kifu::{Charset, CharsetDetector, Options};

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
    (
        WINDOWS_1252,
        [
            "José",
            "René Müller",
            "très bien joué, la partie est déjà terminée",
        ],
    ),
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
fn utf8_with_a_question_mark_for_a_last_byte_is_still_utf8() {
    // All of these bytes are also Shift_JIS.
    let game = [
        "(;PB[轮回".as_bytes(),
        b"\xE4\xB9?",
        "园]PW[胡".as_bytes(),
        b"\xE5\xAD?",
        "豪]BR[9段]WR[2段])".as_bytes(),
    ];
    let expected = "(;PB[轮回\u{FFFD}?园]PW[胡\u{FFFD}?豪]BR[9段]WR[2段])";
    assert_eq!(recovered(game.concat()), expected);
}

#[test]
fn utf8_with_question_marks_for_any_later_bytes_is_still_utf8() {
    let clean = "(;PB[嗜睡客]PW[陳威廷]BR[9段]WR[P1段])".as_bytes();
    let names = clean.iter().enumerate().take(27);
    let later: Vec<_> = names.filter(|(_, byte)| *byte & 0xC0 == 0x80).collect();
    assert_eq!(later.len(), 12);
    for lost in (1..1_u32 << 12).filter(|lost| lost.count_ones() <= 4) {
        let mut game = clean.to_vec();
        for (bit, &(at, _)) in later.iter().enumerate() {
            if lost >> bit & 1 == 1 {
                game[at] = b'?';
            }
        }
        assert_eq!(recovered(&game), String::from_utf8_lossy(&game));
    }
}

#[test]
fn utf8_with_a_question_mark_in_a_character_of_four_bytes_is_still_utf8() {
    for lost in 1..4 {
        let mut game = "(;PB[𠮷田]BR[9段])".as_bytes().to_vec();
        game["(;PB[".len() + lost] = b'?';
        assert_eq!(recovered(&game), String::from_utf8_lossy(&game));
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

#[test]
fn a_declaration_is_believed_where_the_text_is_utf8_only_by_chance() {
    for (encoding, name) in [
        (GBK, "谢伟"),
        (GBK, "谢谢"),
        (GBK, "陆"),
        (EUC_KR, "천"),
        (WINDOWS_1251, "Её"),
    ] {
        let game = format!("(;CA[{}]PB[{name}])", encoding.name());
        let bytes = encode(&game, encoding, false);
        assert!(str::from_utf8(&bytes).is_ok());
        assert_eq!((recovered(&bytes), repair_codes(&bytes)), (game, vec![]));
    }
    assert_eq!(
        recovered("(;C[é ;CA[SJIS]N[é\\]CA[GBK])"),
        "(;C[é ;CA[SJIS]N[é\\]CA[GBK])"
    );
    for label in ["GB2312", "EUC-KR", "Big5", "ISO-8859-1", "windows-1251"] {
        for name in ["谢伟", "王", "김", "José", "Иван", "Ann 6½ é"] {
            let game = format!("(;CA[{label}]PB[{name}])");
            assert_eq!(
                (recovered(&game), repair_codes(&game)),
                (game, vec!["wrong-charset"])
            );
        }
    }
}

#[test]
fn iso_2022_jp_is_read_declared_or_not_and_escaped_or_not() {
    // These hold the bytes of `]`, `\`, `(`, `)`, `;` and `[`.
    let texts = ["芝田丸", "山田 移", "檀毅、丸い形で十分に可能です。"];
    for declaration in ["", "CA[csISO2022JP]"] {
        let whole = game(declaration, texts);
        let plain = ISO_2022_JP.encode(&whole).0.into_owned();
        let plain = String::from_utf8(plain).unwrap();
        let escaped = plain.replace("4]", "4\\]").replace("0\\", "0\\\\");
        for bytes in [&plain, &escaped, &plain.replace("\x1B(B", "\x1B(J")] {
            let twice = bytes.repeat(2);
            assert_eq!(
                (recovered(&twice), repair_codes(&twice)),
                (whole.repeat(2), vec![])
            );
        }
    }
}

/// Each game's comment and repairs, with the evidence of the games before it.
fn reviewed(comments: &[(&'static Encoding, &str)]) -> Vec<(String, Vec<&'static str>)> {
    let mut detector = CharsetDetector::new();
    let review = |(encoding, comment): &(&'static Encoding, &str)| {
        let bytes = encode(&format!("(;C[{comment}])"), encoding, false);
        let game = detector.review(RECOVER.games(&bytes).next().unwrap().unwrap());
        let codes = game.repairs().map(|repair| repair.code());
        (
            tidy(game).replace("(;C[", "").replace("])", ""),
            codes.collect(),
        )
    };
    comments.iter().map(review).collect()
}

#[test]
fn earlier_games_settle_a_short_text_and_do_not_overrule_another_script() {
    let comments = [
        (GBK, "黑先，白棋在角上不能做活，只能打劫。"),
        (GBK, "打劫"),
        (GBK, "黑活"),
        (WINDOWS_1252, "Müller"),
        (GBK, "失败"),
        (
            WINDOWS_1250,
            "Białe grają i żyją. Czarne mogą się bronić, ale grupa już nie ucieknie stąd.",
        ),
        (WINDOWS_1250, "Uciekaj się"),
        (WINDOWS_1250, "Żyje"),
    ];
    let read = reviewed(&comments);
    for ((_, comment), (text, _)) in comments.iter().zip(&read) {
        assert_eq!(text, comment);
    }
    assert!(read[0].1.is_empty());
    assert_eq!(read[3].1, ["guessed-charset"]);
}

#[test]
fn a_thin_guess_is_reported_until_earlier_games_confirm_it() {
    let read = reviewed(&[(WINDOWS_1250, "Teraz białe grają."); 12]);
    assert_eq!(read[0].1, ["guessed-charset"]);
    assert_eq!(read[11], ("Teraz białe grają.".into(), vec![]));
}

#[test]
fn earlier_games_settle_second_bytes_and_utf8_by_chance() {
    for (encoding, first, short) in [
        (
            GBK,
            "黑先，白棋在角上不能做活，只能打劫。",
            &["目录", "谢伟", "变化"][..],
        ),
        (
            SHIFT_JIS,
            "黒の手はとてもよい形です",
            &["十", "可能", "評", "表示"],
        ),
        (
            BIG5,
            "因為黑棋先手，所以白棋不能在角上做活了",
            &["成功", "原因", "許"],
        ),
    ] {
        for text in short {
            let read = reviewed(&[(encoding, first), (encoding, text)]);
            assert_eq!(read[1].0, *text);
        }
    }
    assert_eq!(repair_codes("(;C[лΰ])"), ["guessed-charset"]);
    assert!(repair_codes("(;CP[© Ann]C[да])(;CA[UTF-8]C[α])").is_empty());
}

/// For each charset, a comment that is sure and a name that is not, but reads right alone.
static NEIGHBOURS: [(&Encoding, &str, &str); 7] = [
    (GBK, "黑先，白棋在角上不能做活，只能打劫。", "丁浩 芈昱廷"),
    (BIG5, "因為黑棋先手，所以白棋不能在角上做活了", "蕭正浩"),
    (
        SHIFT_JIS,
        "黒の手はとてもよい形ですが、白も",
        "高尾紳路 羽根直樹",
    ),
    (
        EUC_KR,
        "흑이 이 수로 바둑을 이기고 백은 집이 없다",
        "조치훈",
    ),
    (
        WINDOWS_1251,
        "Чёрные начинают и живут в углу доски",
        "Динерштейн",
    ),
    (KOI8_R, "Чёрные начинают и живут в углу доски", "Сурин"),
    (
        WINDOWS_1252,
        "Très bien joué: à côté, le blanc a déjà été créé, près de là",
        "Müller",
    ),
];

#[test]
fn earlier_games_make_no_nonsense_of_a_plausible_name() {
    for (theirs, comment, _) in NEIGHBOURS {
        for (own, _, name) in NEIGHBOURS {
            let read = reviewed(&[(theirs, comment), (theirs, comment), (own, name)]);
            assert_eq!(read[2].0, name, "after {}", theirs.name());
        }
    }
}

#[test]
fn earlier_games_confirm_no_guess_that_another_language_reads_better() {
    for (theirs, comment, _) in &NEIGHBOURS[..4] {
        for (own, name) in [
            (GBK, "柳斌"),
            (GBK, "汪洋"),
            (EUC_KR, "허준"),
            (BIG5, "曾志"),
        ] {
            let (text, codes) = reviewed(&[(theirs, comment), (own, name)]).remove(1);
            assert!(text == name || codes.contains(&"guessed-charset"), "{text}");
        }
    }
}
