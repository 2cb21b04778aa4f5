use std::fmt::Display;

use kifu_go::internal::whole;

/// Each row is a value, and the texts that give it, joined by `|`.
fn assert_reads<T: Display>(read: fn(&str) -> Option<T>, rows: &[(&str, &str)]) {
    for (expected, texts) in rows {
        for text in texts.split('|') {
            let got = read(text).map_or("none".into(), |value| value.to_string());
            assert_eq!(got, *expected, "{text}");
        }
    }
}

#[test]
#[rustfmt::skip]
fn a_value_is_understood_whole_or_refused() {
    assert_reads(whole::rank, &[
        ("5d", "5d| 5D |5 dan|5-dan|五段|５ｄ|业余5段"),
        ("9p", "9p|P9|9 dan pro"),
        ("1d", "shodan"),
        ("none", "|5|5d+|5d-|-5d|4-5d|4d-5d|>=5d|5d or so|5d k|5dd|5.5d"),
    ]);
    assert_reads(whole::date, &[
        ("2015-06-01", "2015-06-01|2015/6/1|20150601|2015.6.1.|1 June 2015|June 1st, 2015|2015年6月1日|平成27年6月1日"),
        ("2015-06", "2015/6|June 2015|06/2015|2015年6月"),
        ("2015", "2015|2015年"),
        ("none", "|15|2015-|2015-13|2015-02-30|20150230|03/04/2015|2015-2016|2015-06-01x|2015-06-01 12:00|1-2 June 2015|about 2015"),
    ]);
    assert_reads(whole::number, &[
        ("6.5", "6.5|6,5|6，5|6½|+6.5|６．５|6目半"),
        ("-5.5", "-5,5|−5.5"),
        ("none", "|six|6.5x|5-6|1,000|NaN|inf"),
    ]);
    assert_reads(whole::komi, &[("7.5", "7,5|750|375|3.75|3又3/4子"), ("none", "7.5 or so")]);
}
