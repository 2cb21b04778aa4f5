//! Extended Position Description: a position and operations on one line.

use std::fmt;
use std::str::FromStr;

use super::fen::{counter, read_first_fields, split_field, write_first_fields};
use crate::board::position::Position;
use crate::board::{Board, Move};
use crate::error::{Error, ErrorKind, quote};
use crate::text::escape;

/// The opcodes whose moves follow one another. Those of any other are alternatives.
const SEQUENCES: [&str; 2] = ["pv", "sv"];

/// One line of EPD. It parses from that line and displays as it.
///
/// ```
/// use kifu_chess::Epd;
///
/// let line = r#"6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; id "back rank; easy";"#;
/// let epd: Epd = line.parse()?;
/// assert_eq!(epd.id(), Some("back rank; easy"));
/// assert_eq!(epd.moves("bm")?[0].to_string(), "a1a8");
/// assert_eq!(epd.to_string(), line);
/// # Ok::<(), kifu_chess::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    position: Position,
    operations: Vec<Operation>,
}

/// An opcode and its operands, such as `bm Nf3 e4;`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    opcode: String,
    operands: Vec<Operand>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Operand {
    text: String,
    quoted: bool,
}

impl Epd {
    /// A record of a position. Counters other than 0 and 1 become `hmvc` and `fmvn` operations.
    pub fn new(position: Position) -> Self {
        let counters = [
            ("hmvc", position.halfmove_clock, 0),
            ("fmvn", position.fullmove_number, 1),
        ];
        let operations = (counters.into_iter())
            .filter(|(_, value, usual)| value != usual)
            .map(|(opcode, value, _)| Operation::new(opcode, [value]))
            .collect();
        Self {
            position,
            operations,
        }
    }

    /// The position, with the counters that `hmvc` and `fmvn` give.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The operations, in the order written.
    pub fn operations(&self) -> &[Operation] {
        &self.operations
    }

    /// The last operation with that opcode.
    pub fn get(&self, opcode: &str) -> Option<&Operation> {
        self.operations.iter().rfind(|found| found.opcode == opcode)
    }

    /// The name that the `id` operation gives.
    pub fn id(&self) -> Option<&str> {
        self.get("id")?.operands().next()
    }

    /// The moves of an operation such as `bm` or `am`, and none if it is absent. Those of `pv` and
    /// `sv` are played one after another.
    ///
    /// # Errors
    ///
    /// If the position is illegal, or an operand is not a legal move.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, Error> {
        let Some(operation) = self.get(opcode) else {
            return Ok(Vec::new());
        };
        self.position.validate_for_play()?;
        let mut board = Board(self.position);
        // Some test suites write `bm Nf3, e4;`.
        let words = operation.operands().flat_map(|text| text.split([' ', ',']));
        (words.filter(|word| !word.is_empty()))
            .map(|word| match SEQUENCES.contains(&opcode) {
                true => board.play_san(word.parse()?),
                false => board.resolve(word.parse()?),
            })
            .collect()
    }

    /// Adds an operation, or replaces the one with that opcode. Operands are quoted as needed.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::BadEpd`] if the opcode is not a word, an operand holds a line break, or a
    /// counter is not a number.
    pub fn set(
        &mut self,
        opcode: &str,
        operands: impl IntoIterator<Item: fmt::Display>,
    ) -> Result<(), Error> {
        let operation = Operation::new(opcode, operands);
        self.admit(&operation).map_err(bad_epd)?;
        match self.operations.iter().rposition(|old| old.opcode == opcode) {
            Some(index) => self.operations[index] = operation,
            None => self.operations.push(operation),
        }
        Ok(())
    }

    /// Checks an operation, and takes over the counter that it sets.
    fn admit(&mut self, operation: &Operation) -> Result<(), String> {
        let opcode = operation.opcode();
        let is_word = opcode.starts_with(|c: char| c.is_ascii_alphabetic())
            && (opcode.chars()).all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_word {
            return Err(format!("{} is not an opcode", quote(opcode)));
        }
        if operation.operands().any(|text| text.contains(['\n', '\r'])) {
            return Err(format!("an operand of {opcode} holds a line break"));
        }
        let first = operation.operands().next().unwrap_or_default();
        let position = &mut self.position;
        match opcode {
            "hmvc" => position.set_halfmove_clock(counter(first, "halfmove clock")?),
            "fmvn" => position.set_fullmove_number(counter(first, "move number")?),
            _ => {}
        }
        Ok(())
    }

    fn read(line: &str) -> Result<Self, String> {
        let line = line.trim();
        if line.contains(['\n', '\r']) {
            return Err("a record is one line, and this is several".to_owned());
        }
        let (mut position, mut rest) = read_first_fields(line)?;
        // Perft suites and opening books put a whole FEN before the operations.
        for set in [Position::set_halfmove_clock, Position::set_fullmove_number] {
            let (field, after) = split_field(rest);
            if let Ok(value) = field.parse() {
                set(&mut position, value);
                rest = after;
            }
        }
        let mut epd = Self::new(position);
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ';');
            if rest.is_empty() {
                return Ok(epd);
            }
            let operation;
            (operation, rest) = Operation::read(rest)?;
            epd.admit(&operation)?;
            epd.operations.push(operation);
        }
    }
}

impl Operation {
    fn new(opcode: &str, operands: impl IntoIterator<Item: fmt::Display>) -> Self {
        let takes_strings = matches!(
            opcode.as_bytes(),
            b"id" | b"eco" | b"nic" | [b'c' | b'v', b'0'..=b'9']
        );
        let operands = operands.into_iter().map(|operand| {
            let text = operand.to_string();
            let quoted = takes_strings
                || text.is_empty()
                || text.contains(|c: char| c.is_whitespace() || c == ';' || c == '"');
            Operand { text, quoted }
        });
        Self {
            opcode: opcode.to_owned(),
            operands: operands.collect(),
        }
    }

    /// The name of the operation, such as `bm`.
    pub fn opcode(&self) -> &str {
        &self.opcode
    }

    /// The operands, without quotation marks or escapes.
    pub fn operands(&self) -> impl ExactSizeIterator<Item = &str> {
        self.operands.iter().map(|operand| operand.text.as_str())
    }

    /// Reads up to the next `;` outside a string, and gives the text from there.
    fn read(text: &str) -> Result<(Self, &str), String> {
        let (opcode, mut rest) = split_field(text);
        let mut operands = Vec::new();
        loop {
            let (word, after_word) = split_field(rest);
            let quoted = word.starts_with('"');
            let text;
            (text, rest) = match word {
                "" => break,
                _ if quoted => read_string(&rest.trim_start()[1..])
                    .ok_or_else(|| format!("a string of {} is not closed", quote(opcode)))?,
                _ => (word.to_owned(), after_word),
            };
            operands.push(Operand { text, quoted });
        }
        let opcode = opcode.to_owned();
        Ok((Self { opcode, operands }, rest))
    }
}

/// Reads a string whose opening quotation mark is gone, and gives the text after it.
fn read_string(text: &str) -> Option<(String, &str)> {
    let mut string = String::new();
    let mut chars = text.chars();
    loop {
        match chars.next()? {
            '"' => return Some((string, chars.as_str())),
            '\\' if chars.as_str().starts_with(['"', '\\']) => string.extend(chars.next()),
            other => string.push(other),
        }
    }
}

fn bad_epd(reason: String) -> Error {
    Error::new(ErrorKind::BadEpd, format!("bad EPD: {reason}"))
}

impl FromStr for Epd {
    type Err = Error;

    /// Reads one line. The last `;` may be missing, and the position may be a whole FEN.
    fn from_str(line: &str) -> Result<Self, Error> {
        Self::read(line).map_err(bad_epd)
    }
}

impl fmt::Display for Epd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_first_fields(&self.position, f)?;
        (self.operations.iter()).try_for_each(|operation| write!(f, " {operation}"))
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.opcode)?;
        for Operand { text, quoted } in &self.operands {
            match quoted {
                true => write!(f, " \"{}\"", escape(text))?,
                false => write!(f, " {text}")?,
            }
        }
        f.write_str(";")
    }
}
