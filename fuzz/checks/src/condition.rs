//! Conditions of `--where`: no game meets both one and its negation, and a refusal is safe to print.
//! The first line is the condition, and the rest is SGF.

use kifu_db::{Record, Selection};

/// Asserts the invariants for any bytes.
pub fn check(data: &[u8]) {
    let end = data.iter().position(|&byte| byte == b'\n');
    let (condition, sgf) = data.split_at(end.unwrap_or(0));
    let condition = String::from_utf8_lossy(condition);
    let selection = match Selection::new().with("where", &condition) {
        Ok(selection) => selection,
        Err(error) => return assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    };
    let (name, rest) = condition.split_once('!').unwrap_or_default();
    let is_name = name
        .bytes()
        .all(|it| it.is_ascii_alphabetic() || it == b'_');
    // Without its `!`, `!=<5` and `!=~a` would start with other operators.
    let is_negated = rest.starts_with('~')
        || (rest.strip_prefix('=')).is_some_and(|value| value.starts_with(char::is_alphanumeric));
    let opposite = (is_name && is_negated).then(|| {
        Selection::new()
            .with("where", &format!("{name}{rest}"))
            .unwrap()
    });
    for game in kifu::Options::new().recover(true).games(sgf).flatten() {
        let record = Record::new("a.sgf", game);
        let is_met = selection.matches(&record);
        match opposite.as_ref().map(|opposite| opposite.matches(&record)) {
            Some(other) if rest.starts_with('~') => assert_ne!(is_met, other, "{condition}"),
            Some(other) => assert!(!(is_met && other), "{condition}"),
            None => {}
        }
    }
}
