//! One row a game or a move, as a table, CSV, JSON Lines or Parquet.

mod csv;
pub(crate) mod encode;
pub(crate) mod format;
#[cfg(feature = "parquet")]
mod parquet;
mod run;
mod table;

use std::io::{self, Write};

use self::encode::{MoveEncoder, RowEncoder};
use self::format::{Format, Heading};
use crate::scan::Scan;

/// Writes the rows that a [`RowEncoder`] or a [`MoveEncoder`] made, in bounded memory.
///
/// ```
/// use kifu_db::{Format, Item, RowEncoder, RowWriter, Scan};
///
/// # let folder = tempfile::tempdir()?;
/// # std::fs::write(folder.path().join("a.sgf"), "(;PB[Go Seigen]KM[0];B[pd])")?;
/// let encoder = RowEncoder::new(Format::Csv, ["black".parse()?, "komi".parse()?]);
/// let mut writer = RowWriter::new(&encoder, Vec::new())?;
/// Scan::new([&folder]).run(
///     move |record, output| Ok(encoder.encode(record, output)),
///     |item| match item {
///         Item::Game { output, .. } => writer.write_row(output),
///         _ => Ok(()),
///     },
/// )?;
/// assert_eq!(writer.finish()?, b"black,komi\nGo Seigen,0.0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct RowWriter<W> {
    output: W,
    held: HeldRows,
}

#[derive(Debug)]
enum HeldRows {
    None,
    Table(table::Table),
    #[cfg(feature = "parquet")]
    Parquet(Box<parquet::Parquet>),
}

impl<W: Write> RowWriter<W> {
    /// Starts a file of the encoder's format and fields.
    pub fn new(encoder: &RowEncoder, output: W) -> io::Result<Self> {
        Self::start(encoder.format, &encoder.headings(), output)
    }

    /// As [`new`](Self::new), for rows of moves.
    pub fn per_move(encoder: &MoveEncoder, output: W) -> io::Result<Self> {
        Self::start(encoder.format, &encoder.headings(), output)
    }

    fn start(format: Format, headings: &[Heading<'_>], mut output: W) -> io::Result<Self> {
        let held = match format {
            Format::JsonLines => HeldRows::None,
            Format::Csv => {
                let names: Vec<_> = headings.iter().map(|&(name, _)| name).collect();
                writeln!(output, "{}", names.join(","))?;
                HeldRows::None
            }
            Format::Table => HeldRows::Table(table::Table::new(headings)),
            #[cfg(feature = "parquet")]
            Format::Parquet => HeldRows::Parquet(Box::new(parquet::Parquet::new(headings)?)),
            #[cfg(not(feature = "parquet"))]
            Format::Parquet => {
                let message = "Parquet needs the `parquet` feature of kifu-db";
                return Err(io::Error::new(io::ErrorKind::Unsupported, message));
            }
        };
        Ok(Self { output, held })
    }

    /// Lets a table drop the start of each `source`, if that keeps its lines within so many columns
    /// of a terminal.
    #[must_use]
    pub fn fit(mut self, columns: usize) -> Self {
        if let HeldRows::Table(table) = &mut self.held {
            table.line_width = columns;
        }
        self
    }

    /// Lets Parquet be encoded on as many threads as this scan has.
    #[must_use]
    #[cfg_attr(not(feature = "parquet"), expect(unused_mut, unused_variables))]
    pub fn threads_of(mut self, scan: &Scan) -> Self {
        #[cfg(feature = "parquet")]
        if let HeldRows::Parquet(parquet) = &mut self.held {
            parquet.threads = crate::threads::Threads::of(scan);
        }
        self
    }

    /// Writes one game's row or rows, or holds them back until their page or row group is full.
    pub fn write_row(&mut self, row: &[u8]) -> io::Result<()> {
        match &mut self.held {
            HeldRows::None => self.output.write_all(row),
            HeldRows::Table(table) => table.write_row(row, &mut self.output),
            #[cfg(feature = "parquet")]
            HeldRows::Parquet(parquet) => parquet.write_row(row, &mut self.output),
        }
    }

    /// Writes what was held back, and gives back the output.
    pub fn finish(mut self) -> io::Result<W> {
        match self.held {
            HeldRows::None => {}
            HeldRows::Table(mut table) => table.write_page(&mut self.output)?,
            #[cfg(feature = "parquet")]
            HeldRows::Parquet(parquet) => parquet.finish(&mut self.output)?,
        }
        Ok(self.output)
    }
}
