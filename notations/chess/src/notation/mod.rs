//! Moves and positions as text: SAN, FEN and EPD.

pub(crate) mod epd;
mod fen;
mod resolve;
pub(crate) mod san;
