//! A streaming, zero-copy reader for SGF, the Smart Game Format.
