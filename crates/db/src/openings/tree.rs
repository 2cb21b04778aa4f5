//! Counts sorted lines into a tree of a bounded number of stones.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use kifu::Color;

use super::line::{Line, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Node {
    /// The root has none.
    pub(super) step: Option<Step>,
    depth: u16,
    pub(super) games: u64,
    /// Black's and White's.
    pub(super) wins: [u64; 2],
}

impl Node {
    fn new(step: Option<Step>, depth: usize) -> Self {
        Self {
            step,
            depth: depth as u16,
            games: 0,
            wins: [0; 2],
        }
    }

    /// The stones that it places.
    fn stones(&self) -> usize {
        match &self.step {
            Some(Step::Setup(stones)) => stones.len(),
            _ => 1,
        }
    }
}

pub(super) struct Builder {
    /// From the root to the end of the last line. A node's counts reach its parent when it is left.
    path: Vec<Node>,
    /// The nodes that have been left and are frequent enough, each after its descendants.
    kept: Vec<Node>,
    kept_stones: usize,
    min_games: u64,
    most_stones: usize,
}

impl Builder {
    pub(super) fn new(min_games: u64, most_stones: usize) -> Self {
        Self {
            path: vec![Node::new(None, 0)],
            kept: Vec::new(),
            kept_stones: 0,
            min_games,
            most_stones,
        }
    }

    /// Lines must come in the order of their keys.
    pub(super) fn add(&mut self, line: &Line) {
        let mut steps = line.steps().peekable();
        let is_shared = |node: &&Node| steps.next_if(|it| Some(it) == node.step.as_ref()).is_some();
        let shared = self.path[1..].iter().take_while(is_shared).count();
        self.leave_below(shared);
        for step in steps {
            self.path.push(Node::new(Some(step), self.path.len()));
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
            if let Some(node) = self.path.pop().filter(|it| it.games >= self.min_games) {
                self.kept_stones += node.stones();
                self.kept.push(node);
            }
            if self.kept_stones >= 2 * self.most_stones {
                self.prune();
            }
        }
    }

    /// Raises the least number of games just enough for the stones to fit. No node has more games
    /// than its parent, so what stays is still a tree.
    fn prune(&mut self) {
        let mut by_games = BTreeMap::<u64, usize>::new();
        for node in &self.kept {
            *by_games.entry(node.games).or_default() += node.stones();
        }
        while self.kept_stones > self.most_stones
            && let Some((too_few, stones)) = by_games.pop_first()
        {
            self.min_games = too_few + 1;
            self.kept_stones -= stones;
        }
        self.kept.retain(|node| node.games >= self.min_games);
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

    fn tree(min_games: u64, most_stones: usize) -> Tree {
        let line = |number: u32| {
            let point = |digit| Point::new((number * number % 997 / digit % 3) as u8, 0).unwrap();
            let moves = [1, 3, 9, 27, 81].map(|digit| (Color::Black, point(digit)));
            let moves = moves.into_iter().take(number as usize % 6);
            Line::new(Size::STANDARD, Some(Color::White), Vec::new(), moves)
        };
        let mut lines: Vec<_> = (0..600).map(line).collect();
        lines.sort_by_key(Line::key);
        let mut builder = Builder::new(min_games, most_stones);
        for line in &lines {
            builder.add(line);
            assert!(builder.kept.len() < 2 * most_stones);
        }
        builder.finish()
    }

    #[test]
    fn a_tree_that_would_not_fit_is_the_largest_exact_one_that_does() {
        const ROOMY: usize = 10_000;
        for most_stones in [1, 2, 7, 40, 100] {
            let fitted = tree(1, most_stones);
            assert!(fitted.nodes.len() <= most_stones + 1);
            assert_eq!(fitted.nodes, tree(fitted.min_games, ROOMY).nodes);
            assert!(tree(fitted.min_games - 1, ROOMY).nodes.len() > most_stones + 1);
            assert_eq!(fitted.nodes[fitted.root()].wins, [0, 600]);
        }
    }
}
