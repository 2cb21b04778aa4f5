//! A file that is rewritten is unchanged, or still holds every value that was not to change.
//!
//! Each text in a [`Sample`] starts with a serial number, so that finding it again takes no parser.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use arbitrary::{Result, Unstructured};
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};
use kifu::{Arena, Options};
use kifu_db::edit::{Editor, Edits};
use kifu_db::encode::{self, Tidy};
use kifu_db::rewrite::{Rewrite, RewrittenInput};
use kifu_db::{Item, Scan};

/// Each charset with its name, a text that is too short to tell it by, and one that is not.
const CHARSETS: [(&Encoding, &str, [&str; 2]); 7] = [
    (UTF_8, "UTF-8", ["Ann", "a [5k] :) (really)"]),
    (
        UTF_8,
        "UTF-8",
        ["李喆", "第十届世界职业围棋锦标赛决赛三番棋第一局"],
    ),
    (
        GBK,
        "GB2312",
        ["好棋", "这一手是本局的关键，黑棋中盘胜，白棋没有机会"],
    ),
    (
        SHIFT_JIS,
        "SJIS",
        ["十段", "この手は可能ですが、白の形がよくないと思います"],
    ),
    (
        BIG5,
        "Big5",
        ["成功", "這一手是本局的關鍵，黑棋中盤勝，白棋沒有機會"],
    ),
    (
        EUC_KR,
        "EUC-KR",
        ["김철수", "이 수는 좋은 수이고 흑이 불계로 이겼습니다"],
    ),
    (
        WINDOWS_1252,
        "ISO-8859-1",
        ["José", "Très bien joué, déjà gagné à la fin de la journée"],
    ),
];

const ROOTS: [&str; 4] = ["GM[1]FF[4]SZ[9]", "SZ[9]", "SZ[9]GN", "SZ[9]PB[a]PW"];
/// What a variation may start with. The last makes recovery cut the game.
const VARIATIONS: [&str; 6] = ["", "", "GN", "AP", "ST[2]CA[UTF-8]N", "GM[1]FF[4]N"];
const NAMES: [&str; 6] = ["C", "N", "MY_W", "X-RATING", "Comment", "LZ"];

/// A file of games on a 9x9 board, in any mix of charsets and damage.
#[derive(Debug, Default)]
pub struct Sample {
    /// The file.
    pub bytes: Vec<u8>,
    /// Each text as it is stored, and as UTF-8.
    texts: Vec<(Vec<u8>, String)>,
    /// Whether damage may have parted some stones from their `SZ`.
    may_lack_size: bool,
}

/// Rewrites a sample in each way that the library has.
pub fn check(data: &[u8]) {
    let (sample, folder) = (Sample::new(data), tempfile::tempdir().unwrap());
    let path = folder.path().join("a.sgf");
    let check = |how: &str, rewrite: &dyn Fn()| {
        fs::write(&path, &sample.bytes).unwrap();
        rewrite();
        sample.check(how, &fs::read(&path).unwrap());
    };
    for edits in [
        Edits::default(),
        Edits::default().fix(true),
        Edits::default().set("EV", "大会").unwrap(),
        Edits::default().turn("90".parse().unwrap()),
    ] {
        check(&format!("{edits:?}"), &|| {
            let editor = Editor::new(Scan::new([&path]).jobs(1), edits.clone());
            editor.in_place(|_| Ok(())).unwrap();
        });
    }
    for rewrite in [Rewrite::Copied, Rewrite::Converted] {
        check(&format!("{rewrite:?}"), &|| write_games(&path, rewrite));
    }
}

fn write_games(path: &Path, rewrite: Rewrite) {
    let (source, options) = (path.display().to_string(), Options::new().recover(true));
    let (mut input, mut games) = (
        RewrittenInput::new(path, source, options, rewrite),
        Vec::new(),
    );
    let scanned: io::Result<()> = Scan::new([path]).jobs(1).run_with(
        Arena::new,
        move |arena, record, output| match rewrite {
            Rewrite::Converted => Tidy::new().encode(arena, record, output),
            _ => encode::original(arena, record, output),
        },
        |item| {
            input.note(&item);
            match item {
                Item::Game { output, .. } => games.write_all(output),
                _ => Ok(()),
            }
        },
    );
    scanned.unwrap();
    if input.check().is_ok() {
        fs::write(path, games).unwrap();
    }
}

impl Sample {
    /// Makes a file by any choices.
    pub fn new(choices: &[u8]) -> Self {
        let (mut sample, mut u) = (Self::default(), Unstructured::new(choices));
        while !u.is_empty() && sample.add_game(&mut u).is_ok() {}
        let bytes = &sample.bytes;
        sample.texts.retain(|(stored, _)| holds(bytes, stored));
        sample
    }

    /// Panics if something is missing from what the file has become.
    pub fn check(&self, how: &str, after: &[u8]) {
        let files = format!("{}\n{}", self.bytes.escape_ascii(), after.escape_ascii());
        for (stored, text) in &self.texts {
            let is_kept = holds(after, stored) || holds(after, text.as_bytes());
            assert!(is_kept, "{how} lost {text}:\n{files}");
        }
        let is_off_board = |bytes: &[u8]| match bytes {
            [b';', b'B' | b'W', b'[', column, row, b']'] => *column.max(row) > b'i',
            _ => false,
        };
        let has_moved_off = !self.may_lack_size && after.windows(6).any(is_off_board);
        assert!(
            !has_moved_off,
            "{how} moved a stone off the board:\n{files}"
        );
    }

    /// Stops looking for the texts of a game, which was to be removed.
    pub(crate) fn forget(&mut self, game: &[u8]) {
        (self.texts).retain(|(stored, text)| !holds(game, stored) && !holds(game, text.as_bytes()));
    }

    fn add_game(&mut self, u: &mut Unstructured<'_>) -> Result<()> {
        let (charset, harm) = (u.choose(&CHARSETS)?, u.int_in_range(0..=19)?);
        let start = self.bytes.len();
        self.put("(;");
        if u.ratio(1, 3)? {
            self.put(&format!("CA[{}]", charset.1));
        }
        self.add_property(u.choose(&ROOTS)?, charset, u)?;
        // The places at which text may be put in with no harm to a character.
        let (mut depth, mut gaps) = (1, Vec::new());
        while depth > 0 {
            gaps.push(self.bytes.len());
            let is_in_node = self.bytes.last() != Some(&b')');
            match u.int_in_range(0..=5)? {
                0 => {
                    self.put(")");
                    depth -= 1;
                }
                1 | 2 if is_in_node => {
                    self.put(u.choose(&[";B[ac]", ";W[gb]"])?);
                    self.add_property(u.choose(&NAMES)?, charset, u)?;
                }
                3 if is_in_node => self.put(";W[dd]"),
                _ => {
                    let first = u.choose(&VARIATIONS)?;
                    // With another fault, nothing may show that such a cut is wrong.
                    self.may_lack_size |= first.starts_with("GM") && harm == 1;
                    self.put("(;");
                    self.add_property(first, charset, u)?;
                    depth += 1;
                }
            }
        }
        let gap = *u.choose(&gaps)?;
        match harm {
            1 => _ = self.bytes.pop(),
            2 => self.put(")"),
            3 => self
                .bytes
                .truncate(u.int_in_range(start..=self.bytes.len())?),
            4 => _ = self.bytes.remove(start),
            5 => _ = self.bytes.remove(gap - 1),
            6 => self.bytes.insert(gap, *u.choose(b"()[];\\\0")?),
            7..=10 => {
                let around = [("", " "), ("<", ">"), ("[", "]"), ("_W[", "]")][harm - 7];
                let text = self.new_text(charset, u)?;
                let stray = [b" ", around.0.as_bytes(), &text, around.1.as_bytes()].concat();
                let place = *u.choose(&[gap, self.bytes.len()])?;
                self.bytes.splice(place..place, stray);
            }
            _ => {}
        }
        self.may_lack_size |= (3..=10).contains(&harm);
        self.put(u.choose(&["\n", "", "\r\n"])?);
        Ok(())
    }

    /// Adds `start`, and a text if that ends in a name.
    fn add_property(
        &mut self,
        start: &str,
        charset: &Texts,
        u: &mut Unstructured<'_>,
    ) -> Result<()> {
        self.put(start);
        if start.ends_with(char::is_alphabetic) {
            let text = self.new_text(charset, u)?;
            self.bytes.extend([b"[", &text[..], b"]"].concat());
        }
        Ok(())
    }

    fn new_text(
        &mut self,
        (encoding, _, words): &Texts,
        u: &mut Unstructured<'_>,
    ) -> Result<Vec<u8>> {
        let text = format!("no{}.{}", self.texts.len(), u.choose(words)?);
        let stored = encoding.encode(&text).0.into_owned();
        self.texts.push((stored.clone(), text));
        Ok(stored)
    }

    fn put(&mut self, text: &str) {
        self.bytes.extend(text.as_bytes());
    }
}

type Texts = (&'static Encoding, &'static str, [&'static str; 2]);

/// Whether the text is there, with whatever escapes.
fn holds(file: &[u8], text: &[u8]) -> bool {
    let bare = |bytes: &[u8]| Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\\'));
    let text = bare(text);
    bare(file).windows(text.len()).any(|bytes| bytes == text)
}
