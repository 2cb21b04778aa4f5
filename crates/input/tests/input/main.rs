//! Tests of the public interface, on archives that they write themselves.

mod compressed;
mod folders;
mod limits;
mod members;
mod names;
mod nesting;
mod pack;
mod properties;
mod seen;
mod seven_z;
mod tar;
mod threads;
mod zip;
