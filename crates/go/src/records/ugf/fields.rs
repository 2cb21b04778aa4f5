//! The game information in a UGF header, whose values are lists with commas.

use kifu::Color;

use crate::records::error::Error;
use crate::records::header;
use crate::records::line::{Line, Lines};
use crate::records::record::Record;

/// Values that are kept as they are written.
const TEXTS: [(&str, &str); 3] = [("Place", "PC"), ("Writer", "US"), ("Copyright", "CP")];

/// Lists that are kept without their blank values.
const LISTS: [(&str, &str); 2] = [("Title", "EV"), ("Commentator", "AN")];

/// The codes of rules. Any other is kept as it is written.
#[rustfmt::skip]
const RULES: [(&str, &str); 6] = [
    ("JP", "Japanese"), ("JPN", "Japanese"), ("CH", "Chinese"), ("CHN", "Chinese"),
    ("KR", "Korean"), ("KOR", "Korean"),
];

/// The keys of each side's players. A pair has two.
const PLAYERS: [(Color, [&str; 2], &str); 2] = [
    (Color::Black, ["PlayerB", "BMemb1"], "PlayerB2"),
    (Color::White, ["PlayerW", "WMemb1"], "PlayerW2"),
];

/// Results that have no winner: drawn, void, void, unfinished, still in play, and unknown.
#[rustfmt::skip]
const NO_WINNER: [(&str, &str); 7] = [
    ("D", "Draw"), ("N", "Void"), ("N1", "Void"), ("A", "Void"), ("P", ""), ("E", "?"), ("", ""),
];

/// Each key and its value.
pub(super) struct Fields<'a>(Vec<(&'a str, Line<'a>)>);

impl<'a> Fields<'a> {
    pub(super) fn gather(lines: impl Lines<'a>, record: &mut Record) -> Fields<'a> {
        let mut fields = Vec::new();
        for line in lines {
            match line.text.split_once('=') {
                Some((key, value)) => fields.push((key.trim(), line.with(unquote(value.trim())))),
                None => record.skip(line),
            }
        }
        Fields(fields)
    }

    fn get(&self, key: &str) -> Option<Line<'a>> {
        let mut values = (self.0.iter()).filter(|(name, _)| name.eq_ignore_ascii_case(key));
        values.find_map(|&(_, value)| (!value.text.is_empty()).then_some(value))
    }

    pub(super) fn counts_rows_from_bottom(&self) -> bool {
        (self.get("CoordinateType")).is_some_and(|kind| kind.text.eq_ignore_ascii_case("IGS"))
    }

    pub(super) fn handicap(&self) -> Option<Line<'a>> {
        let stones = self.get("Hdcp").map(|terms| split(terms).0);
        stones.filter(|stones| !stones.text.is_empty())
    }

    pub(super) fn read(&self, record: &mut Record) -> Result<(), Error> {
        if let Some(crypt) = self.get("Crypt")
            && !crypt.text.contains("PLAIN")
            && !["", "0"].contains(&split(crypt).0.text)
        {
            return Err(Error::scrambled(crypt.number));
        }
        if let Some(size) = self.get("Size") {
            record.size = header::size(size)?;
        }
        for (color, first, partner) in PLAYERS {
            if let Some(player) = first.iter().find_map(|key| self.get(key)) {
                read_players(color, player, self.get(partner), record);
            }
        }
        if let Some(dates) = self.get("Date") {
            read_dates(dates, record);
        }
        if let Some(terms) = self.get("Hdcp") {
            record.set_komi(split(terms).1, |komi| komi);
        }
        if let Some(winner) = self.get("Winner") {
            read_result(winner, record);
        }
        if let Some(rules) = self.get("Rule") {
            let known = (RULES.iter()).find(|(code, _)| code.eq_ignore_ascii_case(rules.text));
            record.set("RU", known.map_or(rules, |(_, name)| rules.with(name)));
        }
        for (key, name) in LISTS {
            if let Some(list) = self.get(key) {
                let parts = list.text.split(',').map(str::trim);
                let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
                record.set(name, list.with(&parts.join(", ")));
            }
        }
        for (key, name) in TEXTS {
            if let Some(text) = self.get(key) {
                record.set(name, text);
            }
        }
        if let Some(comment) = self.get("Comment") {
            record.remark(comment);
        }
        Ok(())
    }
}

/// Tools that edit INI files may put a value in quotation marks.
fn unquote(value: &str) -> &str {
    let inner = value.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(value)
}

/// A list's first value, and the rest.
fn split(list: Line<'_>) -> (Line<'_>, Line<'_>) {
    let (first, rest) = list.text.split_once(',').unwrap_or((list.text, ""));
    (
        list.with(first),
        list.with(rest.trim_end_matches([',', ' '])),
    )
}

/// A player is `name,rank,,e-mail`.
fn read_players(color: Color, player: Line<'_>, partner: Option<Line<'_>>, record: &mut Record) {
    let players = [Some(player), partner].into_iter().flatten().map(split);
    let (names, ranks): (Vec<_>, Vec<_>) = players
        .filter(|(name, rest)| !name.text.is_empty() || !rest.text.is_empty())
        .map(|(name, rest)| (name.text, tidy_rank(split(rest).0.text)))
        .unzip();
    let ranks = ranks.join(" & ");
    let ranks = ranks.trim_matches([' ', '&']);
    record.set_player(color, player.with(&names.join(" & ")), ranks);
}

/// Turns `9-dan` or `九段` into `9d`. The doubt in `2k?` stays, and so does a title.
fn tidy_rank(text: &str) -> String {
    let longest = if text.is_ascii() { "10-kyu".len() } else { 3 };
    let is_bare = text.chars().count() <= longest && !text.ends_with(['?', '*']);
    let rank = header::rank(text).filter(|_| is_bare);
    rank.map_or_else(|| text.to_owned(), |rank| rank.to_string())
}

/// The dates are `first day,time,last day,time`.
fn read_dates(dates: Line<'_>, record: &mut Record) {
    let days = dates.text.split(',').step_by(2).take(2);
    let mut days: Vec<_> = days
        .filter_map(|day| header::date(record, dates.with(day)))
        .collect();
    days.dedup_by(|last, first| last <= first);
    let days: Vec<_> = days.iter().map(ToString::to_string).collect();
    record.set("DT", dates.with(&days.join(",")));
}

/// The result is `B,2.50`, `W,C` for a resignation, `W,T` for time, `W,F` for a forfeit, or one of
/// [`NO_WINNER`].
fn read_result(value: Line<'_>, record: &mut Record) {
    let (Line { text: winner, .. }, Line { text: how, .. }) = split(value);
    if let Some((_, result)) = NO_WINNER.iter().find(|(code, _)| *code == winner) {
        return record.set("RE", value.with(result));
    }
    if winner != "B" && winner != "W" {
        return record.keep_unread("result", value);
    }
    let how = match (how, header::points(how)) {
        (_, Some(margin)) if margin > 0.0 => margin.to_string(),
        ("", _) | (_, Some(0.0)) => String::new(),
        ("C" | "R", _) => "R".to_owned(),
        ("T", _) => "T".to_owned(),
        _ if how.starts_with('F') => "F".to_owned(),
        _ => {
            record.keep_unread("way of winning", value.with(how));
            String::new()
        }
    };
    record.set("RE", value.with(&format!("{winner}+{how}")));
}
