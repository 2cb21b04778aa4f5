//! The rules of assignments.

use kifu_minilang::assign::parse;
use proptest::prelude::*;

fn extract(text: &str) -> Vec<(&str, &str)> {
    let document = parse(text).unwrap();
    let rows = document.assignments();
    rows.map(|row| (row.key(), row.raw_value())).collect()
}

fn malformed(text: &str) -> Vec<u64> {
    let errors = parse(text).unwrap_err();
    errors.iter().map(|error| error.line()).collect()
}

#[test]
fn values_are_kept_raw() {
    for value in [
        r#""a=b=c""#,
        "''",
        r#""""#,
        r#"" a=b ""#,
        r#""a\"=b""#,
        r#"'a"b'"#,
        r#""a\\""#,
        r#""\n\é""#,
        r#""$1 = $$""#,
        "'\u{2028}\u{85}\0'",
    ] {
        assert_eq!(extract(&format!("x={value}")), [("x", value)]);
    }
}

#[test]
fn spaces_and_tabs_may_surround_each_part() {
    assert_eq!(extract(" \t_Key_9\t = \t'v' \t"), [("_Key_9", "'v'")]);
}

#[test]
fn repeated_keys_stay_separate_and_in_order() {
    let rows = [("b", "'1'"), ("a", "'2'"), ("b", "'3'")];
    assert_eq!(extract("\u{feff}b='1'\ra='2'\r\n\nb='3'"), rows);
}

#[test]
fn a_malformed_line_says_what_was_expected() {
    for (line, column, message) in [
        (
            r#"x="a=b"#,
            3,
            "`\"` to close this value, found the end of the line",
        ),
        (
            r#"c='a""#,
            3,
            "`'` to close this value, found the end of the line",
        ),
        (
            r#"x="a\""#,
            3,
            "`\"` to close this value, found the end of the line",
        ),
        (r#"x="a" extra"#, 7, "the end of the line, found `extra`"),
        (r#"x="a" y="b""#, 7, "the end of the line, found `y`"),
        ("x=a=b", 3, "a value in quotes, found `a`"),
        ("x=", 3, "a value in quotes, found the end of the line"),
        ("x==''", 3, "a value in quotes, found `=`"),
        ("x", 2, "`=`, found the end of the line"),
        ("clé=''", 3, "`=`, found `é`"),
        ("a-b=''", 2, "`=`, found `-`"),
        ("x\u{a0}=''", 2, "`=`, found `\\u{a0}`"),
        ("1x=''", 1, "a key or the end of the line, found `1`"),
        ("=''", 1, "a key or the end of the line, found `=`"),
        ("# note", 1, "a key or the end of the line, found `#`"),
    ] {
        let errors: Vec<_> = parse(line)
            .unwrap_err()
            .iter()
            .map(ToString::to_string)
            .collect();
        assert_eq!(
            errors,
            [format!("line 1, column {column}: expected {message}")]
        );
    }
}

#[test]
fn a_backslash_never_pairs_with_a_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(malformed(&format!("x='a\\{end}b'{end}y=''")), [1, 2]);
    }
}

#[test]
fn every_malformed_line_is_reported_once() {
    assert_eq!(
        malformed("a=1 2 3\r\nb=''\r\rc\nd='\ne=''\nf=\n"),
        [1, 4, 5, 7]
    );
}

#[test]
fn normalising_keeps_blank_lines() {
    for (text, normal) in [
        ("", ""),
        ("\u{feff}", ""),
        ("\n", "\n"),
        (" ", "\n"),
        ("x='' ", "x = ''\n"),
        ("x=''\n\t", "x = ''\n\n"),
        (
            "\r\n x=\"$1 = $$\"\r \ry\t=''\n\n",
            "\nx = \"$1 = $$\"\n\ny = ''\n\n",
        ),
    ] {
        assert_eq!(parse(text).unwrap().to_string(), normal, "{text:?}");
    }
}

proptest! {
    #![proptest_config(crate::repeatable(128))]

    #[test]
    fn any_value_comes_back_exactly(
        key in "[A-Za-z_][A-Za-z0-9_]{0,5}",
        value in r#""([^"\\\r\n]|\\[^\r\n])*"|'([^'\\\r\n]|\\['\\])*'"#,
        space in "[ \t]{0,2}",
    ) {
        let line = format!("{space}{key}{space}={space}{value}{space}");
        prop_assert_eq!(extract(&line), [(&*key, &*value)]);
    }
}
