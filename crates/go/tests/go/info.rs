use std::fmt::Display;

use kifu::Color;
use kifu_go::{Counts, Date, GameInfo, Outcome, Rank, Replay, Rules, Size};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{cases, game, repeatable};

fn field(sgf: &str, name: &str) -> Value {
    fn shown(value: Option<impl Display>) -> Value {
        json!(value.map(|value| value.to_string()))
    }
    let game = game(sgf);
    let (info, counts) = (GameInfo::read(&game).unwrap(), Counts::read(&game).unwrap());
    match name {
        "black" => shown(info.black()),
        "event" => shown(info.event()),
        "white_rank" => shown(info.white_rank()),
        "black_rank" => shown(info.black_rank()),
        "date" => shown(info.date()),
        "result" => shown(info.result()),
        "winner" => shown(
            info.winner()
                .map(|color| if color == Color::Black { 'B' } else { 'W' }),
        ),
        "ruleset" => shown(info.ruleset()),
        "ranked" => json!(info.is_ranked()),
        "komi" => json!(info.komi()),
        "handicap" => json!(info.handicap()),
        "size" => json!(info.size().and_then(Size::side)),
        "width" => json!(info.size().map(Size::width)),
        "height" => json!(info.size().map(Size::height)),
        "moves" => json!(counts.moves()),
        "position" => shown(Replay::new().final_position(&game).ok()),
        "nodes" => json!(counts.nodes()),
        property => shown(info.get(property).map(|value| value.text())),
    }
}

/// Each row is what a field should be, and values of a property that give it, joined by `|`.
fn assert_spellings(property: &str, name: &str, rows: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (expected, spellings) in rows {
        for spelling in spellings.split('|') {
            let got = field(&format!("(;{property}[{spelling}])"), name).to_string();
            if got.trim_matches('"') != *expected {
                wrong.push(format!("{property}[{spelling}] is {got}, not {expected}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn sample_cases() {
    let files = [
        include_str!("../cases/info.json"),
        include_str!("../cases/spellings.json"),
    ];
    for (case, sample) in files.into_iter().flat_map(cases) {
        for (name, expected) in sample["fields"].as_object().unwrap() {
            let got = field(sample["sgf"].as_str().unwrap(), name);
            let same_number = got.is_number() && got.as_f64() == expected.as_f64();
            assert!(got == *expected || same_number, "{case}: {name} is {got}");
        }
    }
}

/// Each field lists the values that are right.
#[test]
fn misreads_of_real_files() {
    for (case, sample) in cases(include_str!("../cases/misreads.json")) {
        for (name, choices) in sample["fields"].as_object().unwrap() {
            let got = field(sample["sgf"].as_str().unwrap(), name);
            let is_same = |right: &Value| {
                *right == got || (got.is_number() && got.as_f64() == right.as_f64())
            };
            assert!(
                choices.as_array().unwrap().iter().any(is_same),
                "{case}: {name} is {got}"
            );
        }
    }
}

#[test]
#[rustfmt::skip]
fn a_margin_comes_only_from_the_phrase_that_states_it() {
    assert_spellings("RE", "result", &[
        ("B+", "B+, White hung at his 126th move|B+ 88th move|B+, 1846|Black wins 184 to 177|Black wins 184.5-176.5|B+ 184:177"),
        ("B+", "Black wins 2 games to 1|Black wins 3-1|B+3 or 4|Black wins by more than 10|Black wins with 184 points"),
        ("B+", "B 120 W 100, Black wins|Black 45 points, White 40 points. Black won|White 6.5, Black wins|Black wins. Black 184"),
        ("B+", "黑185子胜|黑胜185子|黑184 白177 黑胜|黑胜 184比177|黑贴6目半胜|Black wins, komi was 6.5|Black wins on board 2"),
        ("B+R", "White resigns. B 120 W 100|White resigned on the 88th move|黑123 中盘胜|B+R, ahead by 3.5"),
        ("B+1.5", "黑185子 胜3/4子|黑185子胜3/4子|Black gives 5.5 and wins by 1.5|W 6.5, B+1.5|6.5 komi, B+1.5|黑贴5目半 黑胜1目半"),
        ("B+1.5", "Black wins, 1.5|Black wins: 1.5|B+1.5 according to Kido|B+1.5 - 250 moves|Black wins by 1.5!>> 50:48.5"),
        ("B+1.5", "黑以1目半的优势获胜|李昌镐执黑 285手 1目半胜|黒1目半|Black 184, White 176; Black wins by 1.5|B+1.5 (184 to 176)"),
        ("B+3", "Black wins 3|Black wins (3 points)|B+3 (moves after 150 not known)|B 3|Black by 3"),
        ("null", "B 120 W 100|Black 184, White 177|White to play 3|Black 2-1|Black 250 moves"),
    ]);
}

#[test]
#[rustfmt::skip]
fn results() {
    assert_spellings("RE", "result", &[
        ("B+R", "B+Res|b + resign|Black+Resignation|Ｂ＋Ｒ|B+R.|B+Resign (move 120)|White resigned"),
        ("B+R", "Black wins by resignation|Black won by resign|Black by resignation|White resigns; Black wins"),
        ("B+R", "黑棋中盘胜|黑中盤勝|李昌镐执黑中盘胜|白认输|白中盘负|黒番中押し勝ち|123手完 黒中押勝|白投了"),
        ("B+R", "흑 불계승|201수 흑불계승|백 불계패|211手 黒中押し|黑中盘|黑胜(中盘)"),
        ("W+T", "W+T|White wins on time|Black lost on time|Black loses by time|白超时胜|黑超时|黑超时负"),
        ("W+T", "黑方超时,白方胜|白時間切れ勝ち|黒時間切れ負け|백 시간승|W+Timeout|Black forfeits on time"),
        ("B+F", "B+F|Black wins by default|White forfeits|黑不战胜|黒不戦勝|白反則負け|白弃权|흑 기권승|흑 반칙승|흑 부전승"),
        ("W+2.5", "W+2,5|W+2.50|W+2½|W+2 1/2|W 2.5|White by 2.5|White won by 2.5 points|Won by White by 2.5"),
        ("W+2.5", "白胜2目半|白胜二目半|白２目半勝ち|白番2目半勝|共250手 白胜2.5目|백 2집반승|백2집 반 승|黑负2目半"),
        ("W+2.5", "白胜1又1/4子|白胜一又四分之一子|白胜1.25子|After 250 moves White wins by 2.5|W+2.5 (komi 6.5)"),
        ("B+0.5", "B+.5|黑胜半目|黑胜1/4子|黑胜四分之一子|흑 반집승|Black wins by half a point|B+½"),
        ("B+1", "黑胜半子|黑胜1点|黒1目勝ち|B+1.0"),
        ("B+12", "黑胜十二目|黑棋赢了12目|黑胜6子|黑胜。12目"),
        ("B+2.5", "B＋2。5|黑胜2・5目|黑胜【2.5】"),
        ("B+", "B|Black|B+?|Black wins|黑胜|黒勝ち|흑승|B+0.0|Black wins at move 120|Winner: Black|Black beats White|黑胜 共120手"),
        ("W+", "Jigo, White wins|持碁白勝ち"),
        ("Draw", "0|Tie|和棋|共250手 和棋|持碁|ジゴ|무승부"),
        ("Void", "void|No result|无胜负|三劫循环 無勝負|共50手 打挂|打ち掛け"),
        ("null", "|unknown|Resign|3.5|1-0|Both lost|B+R or W+R|白洪淅中盘胜|백홍석 불계승|共150手 格中盘胜|B?|Black to play"),
    ]);
}

#[test]
#[rustfmt::skip]
fn dates() {
    assert_spellings("DT", "date", &[
        ("2001-03-04", "2001-3-4|2001.03.04|2001/03/04 12:30|2001-03-04T12:30:00Z|20010304|20010304123000|2001 03 04"),
        ("2001-03-04", "played on 2001-03-04|2001-03-04,05|2001-03-04..2001-04-01|2001.03.04-05|Game 3, 2001-03-04"),
        ("2001-03-04", "2001年3月4日|２００１年３月４日|二〇〇一年三月四日|2001年3月4、5日|2001년 3월 4일|2001. 3. 4.|平成13年3月4日"),
        ("2001-03-04", "4 March 2001|March 4, 2001|Mar. 4th 2001|the 4th of March, 2001|04-Mar-2001|2001 Mar 4|2001-Mar-04"),
        ("2001-03-04", "Sun Mar  4 12:30:00 UTC 2001|4-5 March 2001|4 March - 2 April 2001|March 4 & 5, 2001|民國90年3月4日"),
        ("2001-03-24", "24/03/2001|3/24/2001|24.3.2001|24-03-2001|24-25/03/2001|二〇〇一年三月二十四日"),
        ("2001-03-04", "2001。3。4|2001・3・4|2001、3、4|2001，3，4|2001ー03ー04|2001／3／4|2001年3月4〜5日"),
        ("2001-03-03", "03/03/2001"),
        ("2000-12-30", "30 Dec - 2 Jan 2001|Dec 30 2000 - Jan 2 2001"),
        ("2000-02-29", "2000-02-29"),
        ("1989-01-08", "平成元年1月8日"),
        ("2001-02", "2001-02-29|2001-02-00|2001-02-??|February 2001|02/2001|2001年2月|2001年2月号登载|2001-02,03"),
        ("2001", "2001-13-01|2001,2002|2001-2002|spring 2001|2001年秋|2001年(某报9月1日至9日连载)|2001 2nd game|1.2.2001"),
        ("1931-11-02", "2, 5 en 9 November 1931|2 et 9 Nov 1931|2 through 9 November 1931|12:01 2 Nov 1931|2nd game, 2 Nov 1931"),
        ("1931-11", "2 ja 9 November 1931|2, 5 ja 9 November 1931|14 & 15/11/1931|14/15-11-1931|1931/11"),
        ("1931-11-24", "12:10 24/11/1931|1st game, 24 November 1931|Game 3, 24.11.1931|Date:1931-11-24|3, 1931-11-24"),
        ("1861-10-03", "3rd Oct, 8th May 1861/2|3 Oct - 8 May 1861-62|3 Oct - 8 May 1861/1862|3 Oct - 8 May 1862"),
        ("1861", "1861/2|1861/62|1861-62|1861/1862"),
        ("2010", "2010/11"),
        ("1870", "明治3年5月1日"),
        ("null", "|?|0000-00-00|9999-99-99|03/04/01|1930s|1930年代|196x|12:30|March|123456|20032001"),
    ]);
}

#[test]
#[rustfmt::skip]
fn ranks() {
    assert_spellings("BR", "black_rank", &[
        ("9p", "9P|9 pro|pro 9d|9 dan pro|9-dan professional|职业九段|職業9段|プロ九段|프로 9단|Meijin, 9p|９ｐ"),
        ("1d", "1D|1st dan|shodan|初段|초단|一段|业余1段|アマ初段|아마 1단|1a|1d*|1 amateur dan"),
        ("9p", "P9|p 9|Ｐ９|Pro 9|P9*|职业9"),
        ("5d", "D5|dan 5|业余5|业5段"),
        ("12k", "K12|kyu 12"),
        ("null", "P10|P|P2, P3|a 3 time champion"),
        ("null", "-2k|−2 kyu|(-2k)|OGS -1d|<20k|>5d|5-7d|5~7 dan|5/6d|3/4k|5 or 6 dan|5 to 7d|3-4级|三至四段|5,6d|0.5d"),
        ("12k", "11.6k|12.0k|11.1 kyu|12k (950)|1850, 12k"),
        ("2d", "2.0d|2.9d|ama-2d|Lee - 2d|2d, 25th champion"),
        ("10d", "10d|10段"),
        ("18k", "18K|18k*|18 Kyu|18-kyu|18級|十八级|18급|[18k"),
        ("null", "|NR|-|pro|5|0k|99d|2100|5d & 3d|十段|名人|9 points"),
    ]);
}

#[test]
#[rustfmt::skip]
fn komi() {
    assert_spellings("KM", "komi", &[
        ("6.5", "6½|6 1/2|+6.5|６．５|6.5 points|6目半|コミ6目半|黑贴六目半|6집반|덤 6.5|650.00|3.25|3又1/4子"),
        ("7.5", "3又3/4子|黑贴3.75子|三又四分之三子"),
        ("-5.5", "-550|−5.5|逆コミ5目半|reverse 5.5"),
        ("0.5", ".5|半目"),
        ("0.0", "-0|0.00"),
        ("6.75", "6.75|675"),
        ("50.0", "50"),
        ("3.5", "3.5"),
        ("0.75", "0.75"),
        ("200.5", "200.5"),
        ("7.0", "350"),
        ("6.5", "6，5|6。5|6・5|6、5|６·５"),
        ("-6.5", "ー6.5|－６，５"),
        ("null", "?|NaN|inf|5.5 or 6.5|200|250|300|361|500|99999999999999999999999"),
    ]);
    assert_eq!(field("(;AP[GNU Go:3.8]KM[50]AP[foxwq])", "komi"), 0.5);
    assert_eq!(field("(;KM[350]RU[Japanese])", "komi"), 3.5);
    for (result, komi) in [("W+0.5", json!(null)), ("B+1.75", json!(null)), ("B+2", json!(0.0)), ("B+0.02", json!(0.0)), ("B+R", json!(0.0))] {
        assert_eq!(field(&format!("(;AP[foxwq]KM[0.00]RE[{result}])"), "komi"), komi, "{result}");
        assert_eq!(field(&format!("(;KM[0.00]RE[{result}])"), "komi"), 0.0, "{result}");
    }
    assert_eq!(field("(;KM[200]AP[foxwq])", "komi"), 2.0);
    assert_eq!(field("(;KM[400]RU[Chinese]TC[3]TT[30])", "komi"), 8.0);
    assert_eq!(field("(;KM[7]AP[foxwq])", "komi"), 7.0);
    assert_eq!(field("(;KM[350]RU[Chinese])", "komi"), 7.0);
}

#[test]
#[rustfmt::skip]
fn handicaps_and_sizes() {
    assert_spellings("HA", "handicap", &[
        ("0", "| |0|even|互先|某某先相先.先|호선|对子|平下|猜先|맞바둑|nigiri"),
        ("2", " 2 |２|2.0|2 stones|H2|二子|让2子|某二三二.二子|2점"),
        ("null", "-2|2.5|?|先二先|about 2"),
    ]);
    assert_spellings("SZ", "width", &[("19", "| 19 |19:19|19x19|１９|19路"), ("null", "0|53|-1|big|9:")]);
    assert_eq!(field("(;GM[3])", "size"), Value::Null);
}

#[test]
#[rustfmt::skip]
fn a_margin_may_stand_before_or_after_its_verb() {
    assert_spellings("RE", "result", &[
        ("B+3.5", "黒勝ち 3目半|黒勝ち(3目半)|흑 3.5집 이김|흑 3집반 남김|Black wins on points (3.5)"),
        ("B+3", "B+3 Punkte|Black wins by a margin of 3 points|Black wins by only 3|黑胜出3目|흑 3점승|黒3目勝 1846年"),
        ("B+", "B+3'5|B+3. 5"),
    ]);
    assert_eq!(field("(;BR[5、6段])", "black_rank"), Value::Null);
}

#[test]
fn information_ends_with_the_first_move() {
    let sgf = "(;PW[];PW[a]C[x][y](;B[aa]PB[b];KM[1])(;RE[B+R]))";
    let info = GameInfo::read(&game(sgf)).unwrap();
    assert_eq!(
        (info.white().unwrap(), info.black().unwrap()),
        ("a".into(), "b".into())
    );
    assert_eq!((info.komi(), info.result()), (None, None));
    assert!(info.get("KM").is_none());
    assert_eq!(
        info.values("C")
            .map(|value| value.text())
            .collect::<Vec<_>>(),
        ["x", "y"]
    );
}

#[test]
fn information_comes_from_further_down_only_if_the_start_has_none() {
    let sgf = "(;C[a];B[pd];W[dp]C[b](;B[pp]PB[x]PC[y]HA[2];SZ[9]RE[B+R])(;B[dd]PW[z]))";
    let fields =
        ["black", "PC", "result", "handicap", "size", "C", "PW", "SZ"].map(|name| field(sgf, name));
    assert_eq!(
        json!(fields),
        json!(["x", "y", "B+R", 2, 19, "a", null, null])
    );
    assert_eq!(field("(;PB[];B[pd];PB[x])", "black"), "x");
    assert_eq!(field("(;GN[a];B[pd];PB[x])", "black"), Value::Null);
}

#[test]
fn a_handicap_is_read_from_the_stones() {
    for (sgf, stones) in [
        ("(;AB[dd][pp];W[pd])", 2),
        ("(;HA[0];AB[dd][pp][dp]PL[W])", 3),
        ("(;HA[many]AB[cd][qp];W[pd])", 2),
        ("(;SZ[9]AB[gc][cg];W[ee])", 2),
        ("(;B[pd];B[dp];B[pp];W[dd];B[cf];B[fc])", 3),
        ("(;B[pd](;B[dp];W[dd]))", 2),
        ("(;RE[W+R];B[pd];B[qf];W[dd])", 2),
        ("(;HA[4]AB[dd][pp];W[pd])", 4),
        ("(;HA[1];B[pd];W[dd])", 1),
        ("(;AB[dd][pp];B[pd];W[dp])", 3),
        ("(;B[pd][dp];W[pp])", 2),
        ("(;HD[3];W[qf])", 3),
        ("(;HD[3]HA[2];W[qf])", 2),
        ("(;HA[0]HD[2];W[qf])", 2),
        // Even games, problems and diagrams.
        ("(;B[pd];W[];B[dp];W[dd])", 0),
        ("(;AB[dd];W[pd])", 0),
        ("(;AB[dd][pp]AW[dp][pd];W[qf])", 0),
        ("(;AB[dd][pp];B[pd])", 0),
        ("(;AW[dd];B[pd][dp];W[pp])", 0),
        ("(;B[pd][pd];W[pp])", 0),
        ("(;HD[high];W[pp])", 0),
        ("(;AB[dd][pp]PL[B])", 0),
        ("(;AB[ba][bb][ab];W[aa])", 0),
        ("(;AB[cb:cj];W[bb])", 0),
        ("(;AB[pd][qf];W[qc])", 0),
        ("(;B[pd];B[dp])", 0),
        ("(;GM[4]SZ[19]AB[dd][pp];W[pd])", 0),
    ] {
        assert_eq!(field(sgf, "handicap"), stones, "{sgf}");
    }
}

#[test]
fn old_long_names_and_a_tesuji() {
    assert_eq!(field("(;PlayerBlack[a];Black[aa];White[bb])", "black"), "a");
    assert_eq!(field("(;PlayerBlack[a];Black[aa];White[bb])", "moves"), 2);
    assert_eq!(field("(;B[aa]TE[1]KO[])", "event"), Value::Null);
}

#[test]
fn a_strict_error_is_not_hidden() {
    let game = kifu::games(b"(;PB[a];B[aa];W[bb]junk)")
        .next()
        .unwrap()
        .unwrap();
    assert!(GameInfo::read(&game).is_err());
    assert!(Counts::read(&game).is_err());
}

#[test]
fn values_sort_and_parse() {
    fn assert_sorted<T: std::str::FromStr + Ord + Display>(texts: &str) {
        let values: Vec<T> = texts
            .split(' ')
            .filter_map(|text| text.parse().ok())
            .collect();
        assert!(values.is_sorted_by(|a, b| a < b));
        assert_eq!(
            values
                .iter()
                .map(T::to_string)
                .collect::<Vec<_>>()
                .join(" "),
            texts
        );
    }
    assert_sorted::<Rank>("30k 2k 1k 1d 9d 1p 9p");
    assert_sorted::<Date>("0999 1999-12-31 2000 2000-01 2000-01-01");
    assert_sorted::<Outcome>("B+0.5 B+10 B+R B+T B+F B+ W+1 Draw Void");
    for typo in [
        "2015-13",
        "2015-02-30",
        "2015-00",
        "15",
        "2015-1-1",
        "2015-01-01x",
    ] {
        assert!(typo.parse::<Date>().is_err(), "{typo}");
    }
    let february: Date = "2000-02".parse().unwrap();
    assert_eq!(
        format!("{} {}", february.first_day(), february.last_day()),
        "2000-02-01 2000-02-29"
    );
}

#[test]
fn rule_names() {
    for (text, rules) in [
        ("Japanese (1989)", Some(Rules::JAPANESE)),
        ("Korean", Some(Rules::JAPANESE)),
        ("中国规则", Some(Rules::CHINESE)),
        ("New Zealand", Some(Rules::NEW_ZEALAND)),
        ("GOE", Some(Rules::ING)),
        ("Tromp-Taylor", Some(Rules::TROMP_TAYLOR)),
        ("koSIMPLEscoreTERRITORYtaxSEKIsui0", Some(Rules::JAPANESE)),
        ("koSITUATIONALscoreAREAtaxNONEsui0button1", Some(Rules::AGA)),
        ("ニュージーランド", Some(Rules::NEW_ZEALAND)),
        ("area scoring", None),
    ] {
        assert_eq!(Rules::find(text), rules, "{text}");
    }
}

proptest! {
    #![proptest_config(repeatable(500))]

    #[test]
    fn whatever_is_found_reads_back(
        text in "([0-9]{1,5}|[-+./:, ]|[BWRkdp]|Mar|Dec|wins|[黑白胜目子半又段年月日九十百]|昭和|分之){0,12}"
    ) {
        if let Some(date) = Date::find(&text) {
            prop_assert_eq!(date.to_string().parse(), Ok(date));
        }
        if let Some(rank) = Rank::find(&text) {
            prop_assert_eq!(rank.to_string().parse(), Ok(rank));
        }
        if let Some(outcome) = Outcome::find(&text) {
            prop_assert_eq!(outcome.to_string().parse(), Ok(outcome));
        }
    }
}

#[test]
fn names_of_rule_sets() {
    #[rustfmt::skip]
    assert_spellings("RU", "ruleset", &[
        ("japanese", "Japanese|JP|日本|koSIMPLEscoreTERRITORYtaxSEKIsui0"),
        ("korean", "Korean|한국"),
        ("chinese", "Chinese|中国规则|koSIMPLEscoreAREAtaxNONEsui0whbNfpok1"),
        ("aga", "AGA (Area)"),
        ("new-zealand", "NZ|New Zealand"),
        ("ing", "GOE|Ing Goe"),
        ("tromp-taylor", "Tromp-Taylor|koPOSITIONALscoreAREAtaxNONEsui1"),
        ("null", "|Uchikomi|Old Chinese|Japanese or Chinese|koPOSITIONALscoreAREAtaxALLsui1"),
    ]);
}

#[test]
fn only_a_whole_item_says_that_a_game_was_ranked() {
    #[rustfmt::skip]
    assert_spellings("GC", "ranked", &[
        ("true", "ranked|live,ranked|blitz, Ranked"),
        ("false", "correspondence,unranked"),
        ("null", "|the top ranked player|ranked,unranked"),
    ]);
}
