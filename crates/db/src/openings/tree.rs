//! Counts sorted lines into a tree of a bounded number of nodes.

use std::cmp::Reverse;

use kifu::Color;
use kifu_go::Point;

use super::line::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    /// The root has none.
    pub(super) played: Option<(Color, Point)>,
    depth: u16,
    pub(super) games: u64,
    /// Black's and White's.
    pub(super) wins: [u64; 2],
}

impl Node {
    fn new(played: Option<(Color, Point)>, depth: usize) -> Self {
        Self {
            played,
            depth: depth as u16,
            games: 0,
            wins: [0; 2],
        }
    }
}

pub(super) struct Builder {
    /// From the root to the end of the last line. A node's counts reach its parent when it is left.
    path: Vec<Node>,
    /// The nodes that have been left and are frequent enough, each after its descendants.
    kept: Vec<Node>,
    min_games: u64,
    most_nodes: usize,
}

impl Builder {
    /// `most_nodes` does not count the root.
    pub(super) fn new(min_games: u64, most_nodes: usize) -> Self {
        Self {
            path: vec![Node::new(None, 0)],
            kept: Vec::new(),
            min_games,
            most_nodes,
        }
    }

    /// Lines must come in the order of their keys.
    pub(super) fn add(&mut self, line: &Line) {
        let pairs = self.path[1..].iter().zip(line.moves());
        let shared = pairs.take_while(|(node, played)| node.played == Some(*played));
        let shared = shared.count();
        self.leave_below(shared);
        for played in line.moves().skip(shared) {
            self.path.push(Node::new(Some(played), self.path.len()));
        }
        if let Some(last) = self.path.last_mut() {
            last.games += 1;
            if let Some(winner) = line.winner {
                last.wins[usize::from(winner == Color::White)] += 1;
            }
        }
    }

    pub(super) fn finish(mut self) -> Tree {
        self.leave_below(0);
        self.prune();
        self.kept.append(&mut self.path);
        Tree::new(self.kept, self.min_games)
    }

    fn leave_below(&mut self, depth: usize) {
        while let [.., parent, node] = &mut self.path[depth..] {
            parent.games += node.games;
            parent.wins = [0, 1].map(|color| parent.wins[color] + node.wins[color]);
            if node.games >= self.min_games {
                self.kept.push(*node);
            }
            self.path.pop();
            if self.kept.len() == 2 * self.most_nodes {
                self.prune();
            }
        }
    }

    /// Raises the least number of games just enough for the nodes to fit. No node has more games
    /// than its parent, so what stays is still a tree.
    fn prune(&mut self) {
        if self.kept.len() > self.most_nodes {
            let mut counts: Vec<_> = self.kept.iter().map(|node| Reverse(node.games)).collect();
            let (_, &mut Reverse(too_few), _) = counts.select_nth_unstable(self.most_nodes);
            self.min_games = too_few + 1;
            self.kept.retain(|node| node.games > too_few);
        }
    }
}

pub(super) struct Tree {
    /// Each after its descendants, and so the root last.
    pub(super) nodes: Vec<Node>,
    /// For each node, the index at which its descendants begin.
    starts: Vec<usize>,
    pub(super) min_games: u64,
}

impl Tree {
    fn new(nodes: Vec<Node>, min_games: u64) -> Self {
        let mut starts: Vec<usize> = Vec::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            let mut start = index;
            while start > 0 && nodes[start - 1].depth > node.depth {
                start = starts[start - 1];
            }
            starts.push(start);
        }
        Self {
            nodes,
            starts,
            min_games,
        }
    }

    pub(super) fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The most played first.
    pub(super) fn children(&self, parent: usize) -> Vec<usize> {
        let before = |index: usize| (index > self.starts[parent]).then(|| index - 1);
        let earlier = |&child: &usize| before(self.starts[child]);
        let mut children: Vec<_> = std::iter::successors(before(parent), earlier).collect();
        children.sort_unstable_by_key(|&child| (Reverse(self.nodes[child].games), child));
        children
    }
}

#[cfg(test)]
mod tests {
    use kifu::Color;
    use kifu_go::{Point, Size};

    use super::{Builder, Tree};
    use crate::openings::line::Line;

    fn tree(min_games: u64, most_nodes: usize) -> Tree {
        let line = |number: u32| {
            let point = |digit| Point::new((number * number % 997 / digit % 3) as u8, 0).unwrap();
            let moves = [1, 3, 9, 27, 81].map(|digit| (Color::Black, point(digit)));
            let moves = moves.into_iter().take(number as usize % 6);
            Line::new(Size::STANDARD, Some(Color::White), moves)
        };
        let mut lines: Vec<_> = (0..600).map(line).collect();
        lines.sort_by_key(Line::key);
        let mut builder = Builder::new(min_games, most_nodes);
        for line in &lines {
            builder.add(line);
            assert!(builder.kept.len() < 2 * most_nodes);
        }
        builder.finish()
    }

    #[test]
    fn a_tree_that_would_not_fit_is_the_largest_exact_one_that_does() {
        const ROOMY: usize = 10_000;
        for most_nodes in [1, 2, 7, 40, 100] {
            let fitted = tree(1, most_nodes);
            assert!(fitted.nodes.len() <= most_nodes + 1);
            assert_eq!(fitted.nodes, tree(fitted.min_games, ROOMY).nodes);
            assert!(tree(fitted.min_games - 1, ROOMY).nodes.len() > most_nodes + 1);
            assert_eq!(fitted.nodes[fitted.root()].wins, [0, 600]);
        }
    }
}
