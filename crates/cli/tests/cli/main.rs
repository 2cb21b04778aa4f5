//! Tests that run the `kifu` binary.

mod check;
mod dedupe;
mod edit;
mod edit_files;
mod endings;
mod explore;
mod jobs;
mod joined;
mod list;
mod manual;
mod moves;
mod names;
mod ogs;
mod openings;
mod own_input;
mod released;
mod rewrite;
mod sandbox;
mod search;
mod show;
mod sort;
mod split;
mod stats;
mod status;
mod trees;
mod writing;
