//! A game's bytes together with where they came from, in a form that survives pickling.

use std::io;

use kifu::{Charset, ErrorKind, Event, GameBuf, Options, Value};
use kifu_go::{Fingerprint, Fingerprinter};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::fault::{Fault, Place, invalid};
use crate::memory::{AS_TEXT, check_nodes, detach_if_large, make_sure_of};

/// A game that outlives its scan.
pub(crate) struct Stored {
    buffer: GameBuf,
    /// `None` for text that was given to `parse`.
    pub(crate) source: Option<Box<str>>,
    /// When the pattern of the game's scan first held.
    pub(crate) matched_at: Option<u32>,
    pub(crate) is_strict: bool,
    original: Option<Box<Original>>,
}

/// An unpickled game is framed alone. This is what it was in its source.
struct Original {
    start: Place,
    charset: Charset,
    has_unsure_charset: bool,
    /// `None` if they are those of the buffer.
    bytes: Option<Box<[u8]>>,
    fingerprint: Option<Fingerprint>,
}

/// What a pickle holds of a [`Stored`].
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Pickled<'py> {
    bytes: Bound<'py, PyBytes>,
    stand_in: Option<Bound<'py, PyBytes>>,
    /// Given with a stand-in, whose own would differ: it goes by the bytes of text as stored.
    fingerprint: Option<[u8; 16]>,
    source: Option<String>,
    /// A pickle of version 0.1.0 lacks it.
    #[pyo3(default)]
    matched_at: Option<u32>,
    strict: bool,
    charset: String,
    /// Older pickles lack it too.
    #[pyo3(default)]
    unsure_charset: bool,
    start: Place,
}

pub(crate) fn options(strict: bool, charset_name: Option<&str>) -> PyResult<Options> {
    let options = Options::new().recover(!strict);
    charset_name.map_or(Ok(options), |name| Ok(options.charset(charset(name)?)))
}

pub(crate) fn charset(name: &str) -> PyResult<Charset> {
    let examples = "utf-8, gbk, big5, shift_jis, euc-jp, euc-kr, windows-1251 or latin1";
    Charset::from_name(name).ok_or_else(|| {
        invalid(
            "charset",
            format_args!("none is named {name:?}; try {examples}"),
        )
    })
}

/// Whether the game's charset is a guess that must not be written.
pub(crate) fn has_unsure_charset(game: &kifu::Game<'_>) -> bool {
    let kinds = [ErrorKind::GuessedCharset, ErrorKind::UnknownCharset];
    !game.bytes().is_ascii() && game.losses().any(|loss| kinds.contains(&loss.kind()))
}

fn escaped(value: Value<'_>) -> String {
    let text = value.text();
    let escape = |c| {
        matches!(c, '\\' | '[' | ']' | ':')
            .then_some('\\')
            .into_iter()
            .chain([c])
    };
    text.chars().flat_map(escape).collect()
}

impl Stored {
    pub(crate) fn new(game: &kifu::Game<'_>, source: Option<&str>, is_strict: bool) -> Self {
        Self {
            buffer: game.to_buf(),
            source: source.map(Box::from),
            matched_at: None,
            is_strict,
            original: None,
        }
    }

    pub(crate) fn game(&self) -> kifu::Game<'_> {
        self.buffer.as_game()
    }

    /// The game as it was stored in its source.
    pub(crate) fn bytes(&self) -> &[u8] {
        let original = self
            .original
            .as_ref()
            .and_then(|original| original.bytes.as_deref());
        original.unwrap_or(self.game().bytes())
    }

    pub(crate) fn charset(&self) -> Charset {
        self.original
            .as_ref()
            .map_or(self.game().charset(), |original| original.charset)
    }

    /// Whether it was unpickled with a charset that is only a guess, which its buffer cannot tell.
    pub(crate) fn was_unsure(&self) -> bool {
        (self.original.as_ref()).is_some_and(|original| original.has_unsure_charset)
    }

    pub(crate) fn fingerprint(&self, py: Python<'_>) -> PyResult<Option<Fingerprint>> {
        if let Some(known) = self
            .original
            .as_ref()
            .and_then(|original| original.fingerprint)
        {
            return Ok(Some(known));
        }
        detach_if_large(py, self.size(), || {
            check_nodes(&self.game()).map_err(PyMemoryError::new_err)?;
            Ok(Fingerprinter::new().fingerprint(&self.game()).ok())
        })
    }

    pub(crate) fn size(&self) -> usize {
        self.game().bytes().len()
    }

    /// Where the game starts in its source.
    pub(crate) fn start(&self) -> Place {
        if let Some(original) = &self.original {
            return original.start;
        }
        let game = self.game();
        let start = game.position(game.offset());
        Place {
            game: game.number(),
            offset: start.offset(),
            line: start.line(),
            column: start.column(),
        }
    }

    /// The exception for a fault in this game, placed in its source.
    pub(crate) fn error(&self, py: Python<'_>, error: &kifu::Error) -> PyErr {
        let mut fault = Fault::new(self.source.as_deref(), error);
        if let (Some(place), Some(original)) = (&mut fault.place, &self.original) {
            let start = original.start;
            if place.line == 1 {
                place.column += start.column - 1;
            }
            place.line += start.line - 1;
            place.offset += start.offset;
            place.game = start.game;
        }
        fault.into_error(py, "SgfError")
    }

    /// The exception for a `second` game, where only this one was expected.
    pub(crate) fn extra_game(&self, py: Python<'_>, second: &Self, advice: &str) -> PyErr {
        let mut message = format!("more than one game; {advice}");
        if (self.game().repairs()).any(|repair| repair.kind() == ErrorKind::UnclosedGame) {
            message += "; if they are variations of one game, strict=True reads it whole";
        }
        let fault = Fault::error(
            second.source.as_deref(),
            ErrorKind::ExtraGame.code(),
            message,
        );
        fault.at(second.start()).into_error(py, "SgfError")
    }

    pub(crate) fn pickle<'py>(&self, py: Python<'py>) -> PyResult<Pickled<'py>> {
        make_sure_of(self.size(), AS_TEXT, "bytes of SGF")?;
        let stand_in = detach_if_large(py, self.size(), || self.stand_in())?;
        let fingerprint = stand_in
            .as_ref()
            .map_or(Ok(None), |_| self.fingerprint(py))?;
        Ok(Pickled {
            fingerprint: fingerprint.map(Fingerprint::to_bytes),
            bytes: PyBytes::new(py, self.bytes()),
            stand_in: stand_in.map(|sgf| PyBytes::new(py, &sgf)),
            source: self.source.as_deref().map(String::from),
            matched_at: self.matched_at,
            strict: self.is_strict,
            charset: self.charset().name().into(),
            unsure_charset: self.was_unsure() || has_unsure_charset(&self.game()),
            start: self.start(),
        })
    }

    /// The game written afresh, if its own bytes would read differently when alone. `C[cut` is a
    /// game only for what stood around it.
    fn stand_in(&self) -> io::Result<Option<Vec<u8>>> {
        let game = self.game();
        let options = Options::new()
            .recover(!self.is_strict)
            .charset(self.charset());
        let is_plain =
            game.is_grammatical() && game.bytes() == self.bytes() && game.bytes().is_ascii();
        if is_plain || options.events(self.bytes()).eq(game.events()) {
            return Ok(None);
        }
        // Not by the library's writer, which would change `CA` to fit the UTF-8.
        let mut sgf = String::new();
        for event in game.events() {
            match event? {
                Event::StartVariation => sgf.push('('),
                Event::Node => sgf.push(';'),
                Event::Property(name) => sgf.push_str(&name.name()),
                Event::Value(value) => match value.compose() {
                    Some((one, other)) => sgf += &format!("[{}:{}]", escaped(one), escaped(other)),
                    None => sgf += &format!("[{}]", escaped(value)),
                },
                Event::EndVariation => sgf.push(')'),
            }
        }
        Ok(Some(sgf.into_bytes()))
    }

    pub(crate) fn unpickle(pickled: &Pickled<'_>) -> PyResult<Self> {
        let (bytes, charset) = (pickled.bytes.as_bytes(), charset(&pickled.charset)?);
        make_sure_of(bytes.len(), 2, "bytes of SGF")?;
        let options = Options::new().recover(!pickled.strict);
        let game = match &pickled.stand_in {
            Some(sgf) => options.charset(Charset::UTF_8).games(sgf.as_bytes()).next(),
            None => options.charset(charset).games(bytes).next(),
        };
        let Some(Ok(game)) = game else {
            return Err(invalid("pickle", "it holds no game"));
        };
        let original = Original {
            start: pickled.start,
            charset,
            has_unsure_charset: pickled.unsure_charset,
            bytes: (game.bytes() != bytes).then(|| bytes.into()),
            fingerprint: pickled.fingerprint.map(Fingerprint::from_bytes),
        };
        Ok(Self {
            original: Some(original.into()),
            matched_at: pickled.matched_at,
            ..Self::new(&game, pickled.source.as_deref(), pickled.strict)
        })
    }
}
