//! Positions as planes of zeros and ones, for training a network.
//!
//! ```text
//! replay ──> line, liberties ──> snapshot ──> write
//! ```
//!
//! A snapshot is far smaller than its planes, so that is what a shuffle buffer holds.

pub(crate) mod features;
mod liberties;
pub(crate) mod line;
pub(crate) mod snapshot;
pub(crate) mod write;

use kifu::Game;

use self::features::Features;
use self::line::Snapshots;
use self::write::PlaneWriter;
use crate::board::symmetry::Symmetry;
use crate::error::Error;
use crate::replay::{moves, read_go_board};

/// Writes the position before each move of a main line as planes of zeros and ones. Keep one for
/// many games.
///
/// The positions are those of [`Replay`](crate::Replay), and there is one for each of the
/// [`moves`]. The *mover* is whoever plays that move, in turn or not.
///
/// ```
/// use kifu_go::{Planes, Symmetry};
///
/// let game = kifu::games(b"(;SZ[2];B[aa];W[bb])").next().unwrap()?;
/// let mut planes = Planes::new(&"stones:1,legal".parse()?);
/// let shape = planes.shape(&game, Symmetry::MIRROR)?;
/// assert_eq!(shape, [2, 3, 2, 2]);
///
/// let mut buffer = vec![0; shape.iter().product()];
/// planes.write(&game, Symmetry::MIRROR, &mut buffer)?;
/// // Before White's move: White's stones, Black's stones, and where White may play.
/// assert_eq!(buffer[12..], [0, 0, 0, 0,  0, 1, 0, 0,  1, 0, 1, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Each method that takes a game fails if it is not Go, has an impossible size, or was read
/// strictly and is not valid SGF.
#[derive(Debug)]
pub struct Planes {
    planes: usize,
    snapshots: Snapshots,
    writer: PlaneWriter,
}

impl Planes {
    /// Writes these features.
    pub fn new(features: &Features) -> Planes {
        Planes {
            planes: features.planes(),
            snapshots: Snapshots::new(features),
            writer: PlaneWriter::new(features),
        }
    }

    /// The numbers of moves, planes, rows and columns that [`write`](Self::write) gives. A symmetry
    /// that swaps rows with columns swaps the last two.
    pub fn shape(&self, game: &Game<'_>, symmetry: Symmetry) -> Result<[usize; 4], Error> {
        let size = symmetry.apply_to_size(read_go_board(game)?);
        let [height, width] = [size.height(), size.width()].map(usize::from);
        Ok([moves(game)?.count(), self.planes, height, width])
    }

    /// Writes the planes at the start of `buffer` in the order of their [`shape`](Self::shape), and
    /// gives the number of moves. The buffer need not be clear, and the rest of it stays as it is.
    ///
    /// # Errors
    ///
    /// Also if the buffer is too short. It then holds the positions that fit.
    pub fn write(
        &mut self,
        game: &Game<'_>,
        symmetry: Symmetry,
        mut buffer: &mut [u8],
    ) -> Result<usize, Error> {
        let mut written = Ok(0);
        self.snapshots.visit(game, |snapshot| {
            match (
                buffer.split_off_mut(..self.planes * snapshot.points().len()),
                &mut written,
            ) {
                (Some(planes), Ok(count)) => {
                    self.writer.write(snapshot, symmetry, planes);
                    *count += 1;
                }
                _ => written = Err(Error::SHORT_BUFFER),
            }
            written.is_ok()
        })?;
        written
    }
}
