//! Streaming PGN, with SAN, FEN and EPD.
