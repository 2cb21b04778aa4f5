//! The position that a game starts from, and the turns that bring it onto another.

use kifu::Document;

use crate::board::Board;
use crate::board::symmetry::Symmetry;
use crate::cut::trunk::trunk_end;
use crate::error::Error;
use crate::play::cursor::Cursor;

/// The board where the lines part or the first move is made. The root must have no move.
pub(super) fn start_of(game: &Document) -> Result<Board, Error> {
    let mut cursor = Cursor::new(game)?;
    cursor.go_to(trunk_end(game));
    Ok(cursor.board().clone())
}

/// The symmetries that make `own` into `wanted`, of which there is at least one.
pub(super) fn symmetries(own: &Board, wanted: &Board) -> Result<Vec<Symmetry>, Error> {
    let size = own.size();
    let mut all = Vec::from(Symmetry::ALL);
    all.retain(|symmetry| symmetry.apply_to_size(size) == wanted.size());
    if all.is_empty() {
        let [own, first] = [size, wanted.size()].map(|size| (size.width(), size.height()));
        return Err(Error::other_size(own, first));
    }
    all.retain(|symmetry| {
        (size.points()).all(|point| own.get(point) == wanted.get(symmetry.apply(point, size)))
    });
    if all.is_empty() {
        return Err(Error::OTHER_SETUP);
    }
    Ok(all)
}
