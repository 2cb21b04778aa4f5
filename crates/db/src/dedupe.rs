//! Telling which games are copies of earlier ones.
