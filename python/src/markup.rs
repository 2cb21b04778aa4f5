//! `kifu.Markup`.

use std::collections::BTreeMap;

use kifu_go::{Line, Mark, Size};
use pyo3::prelude::*;

use crate::point::{Pair, pair, pairs};

/// What a node draws on the board. Values that are unreadable or off the board are left out.
#[pyclass(frozen, get_all, module = "kifu")]
pub(crate) struct Markup {
    /// For each marked point, "circle", "cross", "square", "triangle" or "selected".
    marks: BTreeMap<Pair, &'static str>,
    /// For each labelled point, its text.
    labels: BTreeMap<Pair, String>,
    /// For each point of territory, "B" or "W".
    territory: BTreeMap<Pair, String>,
    /// The tail and the head of each arrow.
    arrows: Vec<(Pair, Pair)>,
    /// The ends of each line.
    lines: Vec<(Pair, Pair)>,
    /// The points that the latest `DD`, here or above, has dimmed.
    dimmed: Vec<Pair>,
    /// The points that the latest `VW`, here or above, leaves out.
    hidden: Vec<Pair>,
}

impl Markup {
    pub(crate) fn new(markup: &kifu_go::Markup, size: Size) -> Self {
        let ends = |line: Line| (pair(line.from()), pair(line.to()));
        let (marks, labels, territory) = (markup.marks(), markup.labels(), markup.territory());
        Self {
            marks: marks.map(|(at, mark)| (pair(at), name(mark))).collect(),
            labels: (labels.map(|label| (pair(label.point()), label.text().into()))).collect(),
            territory: (territory.map(|(at, color)| (pair(at), color.to_string()))).collect(),
            arrows: markup.arrows().map(ends).collect(),
            lines: markup.lines().map(ends).collect(),
            dimmed: pairs(size.points().filter(|&point| markup.is_dimmed(point))),
            hidden: pairs(size.points().filter(|&point| !markup.is_visible(point))),
        }
    }
}

fn name(mark: Mark) -> &'static str {
    match mark {
        Mark::Circle => "circle",
        Mark::Cross => "cross",
        Mark::Square => "square",
        Mark::Triangle => "triangle",
        _ => "selected",
    }
}

#[pymethods]
impl Markup {
    fn __repr__(&self) -> String {
        let (marks, labels) = (self.marks.len(), self.labels.len());
        format!("<kifu.Markup marks={marks} labels={labels}>")
    }
}
