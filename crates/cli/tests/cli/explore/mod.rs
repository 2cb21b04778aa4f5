//! `kifu explore`, as its page and as others call it.

mod access;
mod answers;
mod board;
mod server;
