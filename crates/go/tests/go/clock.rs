use kifu_go::GameInfo;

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
