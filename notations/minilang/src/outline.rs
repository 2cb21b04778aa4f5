//! Draws a tree with box-drawing characters.

use std::fmt;

/// A tree of labels, held flat and in the order of drawing.
#[derive(Debug)]
pub(crate) struct Outline {
    root: String,
    /// Each node's depth, which is 1 for a child of the root, and label.
    nodes: Vec<(usize, String)>,
}

impl Outline {
    pub(crate) fn new(root: &str) -> Self {
        Self {
            root: root.to_owned(),
            nodes: Vec::new(),
        }
    }

    /// Adds a child to the latest node of `depth - 1`.
    pub(crate) fn push(&mut self, depth: usize, label: impl fmt::Display) {
        self.nodes.push((depth, label.to_string()));
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Working upwards, a branch runs on past a node if a node of its depth was seen below.
        let mut runs_on = Vec::new();
        let mut lines = Vec::with_capacity(self.nodes.len());
        for (depth, label) in self.nodes.iter().rev() {
            runs_on.resize(*depth, false);
            let has_sibling = std::mem::replace(&mut runs_on[depth - 1], true);
            let mut line: String = runs_on[..depth - 1]
                .iter()
                .map(|&runs| if runs { "│  " } else { "   " })
                .collect();
            line.extend([if has_sibling { "├─ " } else { "└─ " }, label]);
            lines.push(line);
        }
        writeln!(f, "{}", self.root)?;
        lines
            .iter()
            .rev()
            .try_for_each(|line| writeln!(f, "{line}"))
    }
}
