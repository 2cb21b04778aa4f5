//! The library's tests, in one binary because linking is slow.

mod cases;
