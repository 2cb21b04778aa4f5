use kifu_go::{GameInfo, MoveTime};

use crate::game;

#[test]
fn spellings_of_overtime() {
    #[rustfmt::skip]
    let rows = [
        ("5x30 byo-yomi", "5x30 byo-yomi|5x30|5 × 30s Byoyomi|byo-yomi: 5*30|5 periods of 30 seconds|30秒5回|\
                           30초 5회|读秒30秒5次|30s x 5|５ｘ３０|Japanese byo-yomi (5x0.5 min)"),
        ("30s byo-yomi", "30 sec byo-yomi|秒読み30秒"),
        ("byo-yomi", "byo-yomi"),
        ("25/600 canadian", "25/600 Canadian|25 moves / 10 min|25 stones in 10 minutes|10m/25 moves|\
                             Canadian byo-yomi 25/600"),
        ("10 fischer", "10 fischer|Fischer 10s|10 seconds increment"),
        ("0.5 fischer", "0.5 Fischer"),
        ("86400 simple", "86400 simple|1 day per move"),
        ("", "|none|no overtime|0|0x0 byo-yomi|0 fischer|25/10|30|30 byo-yomi|2.5x30|-5x30|5x30 fischer|\
              5x30 byo-yomi or 10 fischer|5x30x2|5x30x2x7|99999999999x30|10 Bronstein|none 30s"),
    ];
    for (expected, spellings) in rows {
        for spelling in spellings.split('|') {
            let sgf = format!("(;OT[{spelling}])");
            let overtime = GameInfo::read(&game(&sgf)).unwrap().overtime();
            let shown = overtime.map_or(String::new(), |overtime| overtime.to_string());
            assert_eq!(shown, expected, "{spelling}");
        }
    }
}

#[test]
fn fox_has_its_periods_in_two_properties() {
    let overtime = |sgf| Some(GameInfo::read(&game(sgf)).unwrap().overtime()?.to_string());
    assert_eq!(overtime("(;TC[5]TT[60])").unwrap(), "5x60 byo-yomi");
    assert_eq!(overtime("(;TC[0]TT[0])"), None);
    assert_eq!(overtime("(;TC[5])"), None);
}

/// Black's clocks, each as `left` or `left/count`, give these seconds used, with `-` for none.
fn assert_used(control: &str, clocks: &str, expected: &str) {
    let node = |clock: &str| match clock.split_once('/') {
        Some((left, count)) => format!(";B[aa]BL[{left}]OB[{count}];W[bb]"),
        None if clock == "-" => ";B[aa];W[bb]".to_owned(),
        None => format!(";B[aa]BL[{clock}];W[bb]"),
    };
    let sgf = format!(
        "(;{control}{})",
        clocks.split(' ').map(node).collect::<String>()
    );
    let times = GameInfo::read(&game(&sgf)).unwrap().move_times();
    let shown = |time: &MoveTime| time.used().map_or("-".into(), |used| used.to_string());
    let used: Vec<_> = times.iter().step_by(2).map(shown).collect();
    assert_eq!(used.join(" "), expected, "{sgf}");
}

#[test]
fn main_time_is_measured_between_two_readings() {
    assert_used("TM[600]", "599.9 599.9 - 580 570", "0.1 0 - - 10");
    assert_used("", "590 580", "- 10");
    assert_used("TM[600]BL[300]", "290", "10");
    assert_used("TM[10m]", "590,5 x 500 1e308 -1e308", "9.5 - - - -");
    assert_used("TM[60]", "1 -70", "59 -");
    // Time that the opponent gave.
    assert_used("TM[600]", "590 650 640", "10 - 10");
}

#[test]
fn a_period_of_byo_yomi_hides_the_time_of_its_moves() {
    let control = "TM[60]OT[5x30 byo-yomi]";
    assert_used(control, "50 20 30/5 30/5 30/4", "10 30 - - -");
    assert_used(control, "50 12/5 8/5", "10 - -");
    assert_used(control, "50/5 40/5 25/5", "10 10 -");
    assert_used(control, "50/0 5/0 25 20 - 15 10", "10 45 - - - - -");
    assert_used(control, "45 30 30", "15 - -");
    assert_used("TM[0]OT[3x10 byo-yomi]", "8 5", "- -");
    assert_used("OT[20 simple]", "15 12", "- -");
    assert_used("TM[60]", "50 30/5 30/5 30/4", "10 - - -");
}

#[test]
fn canadian_overtime_hides_only_the_last_stone_of_a_period() {
    let control = "TM[60]OT[3/100 Canadian]";
    assert_used(control, "10 95/2 80/1 100/3 93/2 93/1", "50 15 15 - 7 0");
    assert_used(control, "10/0 95/2 80/1 70/0 91/2", "50 15 15 10 9");
    assert_used(control, "10 95/2 80/1 70/3 60/2 50/1", "50 15 15 - - 10");
    assert_used(
        "TM[0]OT[25/600 Canadian]",
        "590/24 570/23 500/21",
        "10 20 -",
    );
    assert_used("TM[900]OT[25/600 Canadian]", "890/25 700/25", "10 190");
    assert_used("TM[60]", "50 590/24 580/23 600/25 595/24", "10 - 10 - 5");
}

#[test]
fn an_increment_counts_only_where_it_is_known() {
    assert_used("TM[60]OT[10 fischer]", "65 60 70 90", "5 15 0 -");
    // The clock holds no more than it starts with.
    assert_used("TM[60]OT[10 fischer]", "60 60 55 60 50", "- - 15 - 20");
    assert_used("TM[60]", "65 70 75 80 60", "- - - - -");
    assert_used("TM[60]OT[Bronstein 10]", "55 50", "- -");
}

#[test]
fn a_clock_that_rises_after_equal_periods_is_canadian() {
    let clocks = "50 596 590 580 577 570 598 590 589 580 500 592 590";
    assert_used("TM[60]", clocks, "10 - 6 10 3 7 - 8 1 9 80 - 2");
    // Rises at other distances may come from an increment.
    let clocks = "90 96 90 80 77 70 78 70 69 72 70";
    assert_used("TM[100]", clocks, &["-"; 11].join(" "));
}

#[test]
fn byo_yomi_with_no_name_and_no_count_hides_only_its_own_moves() {
    assert_used("TM[100]", "90 70 25 11 14 6", "10 20 - - - -");
    assert_used("TM[0]", "30 30 30", "- - -");
    let main: String = (1..=20).map(|it| format!("{} ", 300 - 10 * it)).collect();
    let expected = "10 ".repeat(20) + "- - - - - - -";
    assert_used("TM[300]", &(main + "11 14 6 11 28 23 28"), &expected);
    assert_used("TM[100]", "90 70 11 14 6 11 28", "- - - - - - -");
}

#[test]
fn each_move_of_the_main_line_has_its_own_time() {
    let sgf =
        "(;TM[60];BL[50]WL[60]B[aa];C[no move];W[bb]TU[1.5]WL[40](;W[cc]TU[-1]WL[35])(;B[dd]))";
    let times = GameInfo::read(&game(sgf)).unwrap().move_times();
    let times: Vec<_> = times
        .iter()
        .map(|time| time.left().zip(time.used()))
        .collect();
    assert_eq!(times, [(50.0, 10.0), (40.0, 1.5), (35.0, 5.0)].map(Some));
}
