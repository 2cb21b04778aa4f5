//! The game information in a GIB header. Most of it stands there two or three times over, and no
//! one place is in every file.

use kifu::Color;

use crate::info::outcome::Outcome;
use crate::info::rank::Rank;
use crate::records::error::Error;
use crate::records::header;
use crate::records::line::{Line, Lines};
use crate::records::record::Record;

/// A place in the header.
#[derive(Clone, Copy)]
enum Place {
    /// `\[KEY=value\]`.
    Field(&'static str),
    /// `\[KEY=...,ITEM:value,...\]`.
    Item(&'static str, &'static str),
    /// `\[GAMETAG=...,Xvalue,...\]`.
    Tag(char),
}

use Place::{Field, Item, Tag};

const MAIN: &str = "GAMEINFOMAIN";
const SUB: &str = "GAMEINFOSUB";

// The places of each value, best first. Komi and margin are in tenths of a point.
const SIZE: &[Place] = &[Item(MAIN, "LINE")];
const KOMI: &[Place] = &[Item(MAIN, "GONGJE"), Field("GAMEGONGJE"), Tag('G')];
const DUM: &[Place] = &[Item(MAIN, "DUM"), Field("GAMEDUM"), Tag('D')];
const RESULT_CODE: &[Place] = &[Item(MAIN, "GRLT"), Tag('W')];
const MARGIN: &[Place] = &[Item(MAIN, "ZIPSU"), Field("GAMEZIPSU"), Tag('Z')];
const DATE: &[Place] = &[Item(SUB, "GDATE"), Tag('C'), Field("GAMEDATE")];
const COMMENT: &[Place] = &[Field("GAMECOMMENT"), Item(SUB, "GCMT")];
const TEXTS: [(&str, &[Place]); 2] = [
    ("GN", &[Field("GAMENAME"), Item(SUB, "GNAME")]),
    ("PC", &[Field("GAMEPLACE"), Item(SUB, "GPLC")]),
];

/// Each player's name and level code. `GAMEBLACKLEVEL` may hold anything, even the name.
#[rustfmt::skip]
const PLAYERS: [(Color, [Place; 3], Place); 2] = [
    (Color::Black, [Field("GAMEBLACKNAME"), Item("BUSERINFO", "BID"), Item("BUSERINFO", "BNICK")], Item("BUSERINFO", "BLV")),
    (Color::White, [Field("GAMEWHITENAME"), Item("WUSERINFO", "WID"), Item("WUSERINFO", "WNICK")], Item("WUSERINFO", "WLV")),
];

/// Results by code. Those that end in `+` take the margin, and `F` is a lost connection.
#[rustfmt::skip]
const RESULTS: [(&str, &str); 8] = [
    ("0", "B+"), ("1", "W+"), ("3", "B+R"), ("4", "W+R"),
    ("5", "B+F"), ("6", "W+F"), ("7", "B+T"), ("8", "W+T"),
];
const NO_RESULT: &str = "255";

pub(super) fn read<'a>(lines: impl Lines<'a>, record: &mut Record) -> Result<(), Error> {
    let fields = Fields::gather(lines, record);
    if let Some(size) = fields.find(SIZE) {
        record.size = header::size(size)?;
    }
    for (color, name, level) in PLAYERS {
        if let Some(player) = fields.find(&name) {
            let (name, rank) = split_rank(player.text);
            let rank = rank.or_else(|| rank_of_level(fields.find(&[level])?.text));
            let rank = rank.map(|rank| rank.to_string()).unwrap_or_default();
            record.set_player(color, player.with(name), &rank);
        }
    }
    if let Some(date) = fields.find(DATE) {
        record.set_date(date);
    }
    read_komi(&fields, record);
    read_result(&fields, record);
    read_time(&fields, record);
    for (name, places) in TEXTS {
        if let Some(text) = fields.find(places) {
            record.set(name, text);
        }
    }
    if let Some(comment) = fields.find(COMMENT) {
        record.remark(comment);
    }
    Ok(())
}

/// Splits `Ann (3K)`. Brackets that hold no rank are part of the name, unless they start like one.
fn split_rank(text: &str) -> (&str, Option<Rank>) {
    let split = text.strip_suffix([')', '）']);
    match split.and_then(|text| text.rsplit_once(['(', '（'])) {
        Some((name, rank)) => match header::rank(rank) {
            None if !rank.contains(char::REPLACEMENT_CHARACTER) && !is_numbered(rank) => {
                (text, None)
            }
            rank => (name, rank),
        },
        None => (text, None),
    }
}

/// Whether this is a number of one or two digits and a unit, as a garbled `3段` still is.
fn is_numbered(text: &str) -> bool {
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit());
    matches!(text.len() - unit.len(), 1 | 2) && !unit.is_empty()
}

fn rank_of_level(level: &str) -> Option<Rank> {
    match level.parse().ok()? {
        level @ 0..=17 => Rank::kyu(18 - level),
        level @ 18..=26 => Rank::dan(level - 17),
        level => Rank::professional(level - 26),
    }
}

fn read_komi(fields: &Fields, record: &mut Record) {
    // `DUM:5` comes with the words "White Dum(5)". It may be reverse komi, so `GONGJE:0` may be false.
    if let Some(dum) = fields.find(DUM).filter(|dum| dum.text != "0") {
        let condition = fields.find(&[Field("GAMECONDITION")]);
        let text = format!("DUM:{}", dum.text);
        record.keep_unread("komi", condition.unwrap_or(dum.with(&text)));
    } else if let Some(komi) = fields.find(KOMI) {
        record.set_komi(komi, |tenths| tenths / 10.0);
    }
}

fn read_result(fields: &Fields, record: &mut Record) {
    let code = fields
        .find(RESULT_CODE)
        .filter(|code| code.text != NO_RESULT);
    let known = code.and_then(|code| RESULTS.iter().find(|(known, _)| *known == code.text));
    if let Some((code, &(_, result))) = code.zip(known) {
        let tenths = fields
            .find(MARGIN)
            .and_then(|margin| header::points(margin.text));
        let result = match tenths.filter(|&tenths| tenths > 0.0 && result.ends_with('+')) {
            Some(tenths) => format!("{result}{}", tenths / 10.0),
            None => result.to_owned(),
        };
        record.set("RE", code.with(&result));
    } else if let Some(words) = fields.find(&[Field("GAMERESULT")]) {
        match Outcome::find(words.text) {
            Some(outcome) => record.set("RE", words.with(&outcome.to_string())),
            None => record.keep_unread("result", words),
        }
    } else if let Some(code) = code {
        record.keep_unread("result code", code);
    }
}

/// `GTIME:300-30-1` is 300 seconds, and then one period of 30.
fn read_time(fields: &Fields, record: &mut Record) {
    let Some(time) = fields.find(&[Item(MAIN, "GTIME")]) else {
        return;
    };
    let numbers: Result<Vec<u32>, _> = time.text.split('-').map(str::parse).collect();
    let Ok(&[main, seconds, periods]) = numbers.as_deref() else {
        return record.keep_unread("time limit", time);
    };
    record.set("TM", time.with(&main.to_string()));
    if seconds > 0 && periods > 0 {
        record.set("OT", time.with(&format!("{periods}x{seconds} byo-yomi")));
    }
}

/// Each field's first line, and its `KEY=value`.
struct Fields(Vec<(u64, String)>);

impl Fields {
    fn gather<'a>(lines: impl Lines<'a>, record: &mut Record) -> Fields {
        let mut fields: Vec<(u64, String)> = Vec::new();
        for line in lines {
            match (line.text.strip_prefix(r"\["), fields.last_mut()) {
                (Some(field), _) => fields.push((line.number, field.to_owned())),
                (None, Some((_, open))) if !open.ends_with(r"\]") => open.extend(["\n", line.text]),
                (None, _) => record.skip(line),
            }
        }
        Fields(fields)
    }

    /// The value in the first of these places that is not blank.
    fn find(&self, places: &[Place]) -> Option<Line<'_>> {
        let value = |&place: &Place| match place {
            Field(key) => self.field(key),
            Item(key, name) => {
                let list = self.field(key)?;
                Some(list.with(item(list.text, name)?))
            }
            Tag(letter) => {
                let list = self.field("GAMETAG")?;
                let mut tags = list.text.split(',').map(str::trim);
                // The names come last, as in `I:Ann`, and may hold commas.
                let mut tags = tags.by_ref().take_while(|tag| !starts_item(tag));
                Some(list.with(tags.find_map(|tag| tag.strip_prefix(letter))?))
            }
        };
        (places.iter().filter_map(value)).find(|value| !value.text.is_empty())
    }

    fn field(&self, key: &str) -> Option<Line<'_>> {
        self.0.iter().find_map(|&(number, ref field)| {
            let (name, value) = field.split_once('=')?;
            // Half a character at the value's end swallows the backslash.
            let value = value.trim_end();
            let closed = value.strip_suffix(r"\]").or(value.strip_suffix(']'));
            let text = closed.unwrap_or(value).trim();
            (name.trim() == key).then_some(Line { number, text })
        })
    }
}

/// The value of `name` in a list such as `GNAME:Cup, round 2,GDATE:2020- 9- 5`.
fn item<'a>(list: &'a str, name: &str) -> Option<&'a str> {
    let commas = list.match_indices(',').map(|(at, _)| at);
    let ends = commas.filter(|&at| starts_item(&list[at + 1..]));
    let mut start = 0;
    ends.chain([list.len()]).find_map(|end| {
        let item = &list[std::mem::replace(&mut start, end + 1)..end];
        item.trim_start().strip_prefix(name)?.strip_prefix(':')
    })
}

fn starts_item(text: &str) -> bool {
    let text = text.trim_start();
    let after_name = text.trim_start_matches(|c: char| c.is_ascii_uppercase());
    after_name.len() < text.len() && after_name.starts_with(':')
}
