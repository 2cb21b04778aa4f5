//! The server of `kifu explore`, and its page.
