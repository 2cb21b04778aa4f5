//! One game, turned as the query is. Its nodes are named by their places in file order.

use std::collections::HashMap;
use std::iter::successors;

use axum::Json;
use axum::extract::Path;
use kifu::{Color, Document, NodeId, NodeRef};
use kifu_db::Record;
use kifu_go::{Cursor, Evaluations, Matcher, Point, Rectangle, Symmetry, Turn, WinrateGraph};
use serde::Serialize;

use super::list::{Fields, fields};
use super::picture::Picture;
use crate::query::Query;
use crate::query::position::{Address, Position};
use crate::refusal::Refusal;
use crate::server::Loaded;
use crate::work::in_background;

/// The game is read anew for each step, which must stay quick.
const MOST_NODES: u64 = 100_000;

#[derive(Serialize)]
pub(super) struct Opened {
    fields: Fields,
    /// Whether the query's black stones are the game's white ones.
    is_swapped: bool,
    /// The node of each number of moves of the main line, from 0.
    main_line: Vec<usize>,
    matched_at: Option<u32>,
    graph: Option<Graph>,
}

#[derive(Serialize)]
struct Graph {
    svg: String,
    /// Where the main line starts and ends in the SVG.
    start: f64,
    end: f64,
}

#[derive(Serialize)]
pub(super) struct Node {
    picture: Picture,
    /// The position as a query.
    address: Address,
    /// From the root through this node, and on by first children.
    line: Vec<usize>,
    moves: u32,
    turn: Color,
    last_move: Option<Branch>,
    /// The stones that Black and White have taken.
    captures: [u32; 2],
    /// Its name, the comment on the game and its own.
    comments: Vec<String>,
    children: Vec<Branch>,
    /// This node among them.
    siblings: Vec<usize>,
}

#[derive(Serialize)]
struct Branch {
    node: usize,
    color: Option<Color>,
    point: Option<Point>,
    name: String,
}

pub(super) async fn open(
    Path(index): Path<usize>,
    query: Query,
    Loaded(database): Loaded,
) -> Result<Json<Opened>, Refusal> {
    in_background(move |_| {
        let record = database.record(index)?;
        let game = TurnedGame::new(&record, &query)?;
        let evaluations = Evaluations::read(record.game())?;
        let graph = WinrateGraph::new(&evaluations).map(|graph| Graph {
            svg: graph.svg().to_string(),
            start: graph.svg_x(0),
            end: graph.svg_x(evaluations.moves()),
        });
        Ok(Json(Opened {
            fields: fields(&record),
            is_swapped: game.hit.is_some_and(|hit| hit.is_swapped),
            main_line: game.main_line()?,
            matched_at: game.hit.map(|hit| hit.moves),
            graph,
        }))
    })
    .await
}

pub(super) async fn node(
    Path((index, place)): Path<(usize, usize)>,
    query: Query,
    Loaded(database): Loaded,
) -> Result<Json<Node>, Refusal> {
    in_background(move |_| {
        TurnedGame::new(&database.record(index)?, &query)?
            .node(place)
            .map(Json)
    })
    .await
}

struct TurnedGame {
    document: Document,
    places: HashMap<NodeId, usize>,
    hit: Option<FirstHit>,
}

#[derive(Clone, Copy)]
struct FirstHit {
    moves: u32,
    is_swapped: bool,
    /// On the turned board.
    area: Rectangle,
}

impl TurnedGame {
    fn new(record: &Record<'_>, query: &Query) -> Result<Self, Refusal> {
        if record.counts()?.nodes() > MOST_NODES {
            return Err(Refusal::new(format_args!(
                "this game has more than {MOST_NODES} nodes; save it, and open it in an editor"
            )));
        }
        let (pattern, mut matcher) = (query.flags()?.pattern()?, Matcher::new());
        let hit = matcher.hits(&pattern, record.game())?.next();
        let symmetry = hit.map_or(Symmetry::IDENTITY, |hit| hit.symmetry());
        let mut document = record.game().edit()?;
        let size = Cursor::new(&document)?.board().size();
        Turn::from(symmetry).apply(&mut document)?;
        let turn = |point| symmetry.apply(point, size);
        Ok(Self {
            places: document.nodes().map(|node| node.id()).zip(0..).collect(),
            document,
            hit: hit.map(|hit| FirstHit {
                moves: hit.moves(),
                is_swapped: hit.is_swapped(),
                area: Rectangle::new(turn(hit.area().top_left()), turn(hit.area().bottom_right())),
            }),
        })
    }

    fn place(&self, node: NodeRef<'_>) -> usize {
        self.places[&node.id()]
    }

    /// No moves are the last node before the first move, which has all the setup.
    fn main_line(&self) -> Result<Vec<usize>, Refusal> {
        let (mut cursor, mut nodes) = (Cursor::new(&self.document)?, vec![0]);
        loop {
            match (cursor.step(), &mut nodes[..]) {
                (Some(_), _) => nodes.push(self.place(cursor.node())),
                (None, [start]) => *start = self.place(cursor.node()),
                (None, _) => {}
            }
            if !cursor.forward() {
                return Ok(nodes);
            }
        }
    }

    fn node(&self, place: usize) -> Result<Node, Refusal> {
        let node = self.document.nodes().nth(place);
        let node = node.ok_or_else(|| Refusal::new("the game has no such node"))?;
        let mut cursor = Cursor::new(&self.document)?;
        let children = node.children().map(|child| {
            cursor.go_to(child.id());
            self.branch(&cursor)
        });
        let children = Vec::from_iter(children);
        cursor.go_to(node.id());

        let goban = cursor.goban();
        let mut position = Position::of(cursor.board());
        position.turn = children
            .first()
            .and_then(|next| next.color)
            .unwrap_or(goban.turn());
        position.set_region(self.hit.map(|hit| hit.area));
        let mut line = Vec::from_iter(successors(node.parent(), NodeRef::parent));
        line.reverse();
        line.extend(successors(Some(node), NodeRef::first_child));
        let siblings = node
            .parent()
            .into_iter()
            .flat_map(|parent| parent.children());
        Ok(Node {
            picture: Picture::new(&cursor, position.region),
            address: position.address(),
            line: line.into_iter().map(|node| self.place(node)).collect(),
            moves: goban.last_move().map_or(0, |step| step.number()),
            turn: position.turn,
            last_move: cursor.step().map(|_| self.branch(&cursor)),
            captures: [Color::Black, Color::White].map(|color| goban.captures(color)),
            comments: ["N", "GC", "C"]
                .into_iter()
                .filter_map(|name| text(node, name))
                .collect(),
            children,
            siblings: siblings.map(|node| self.place(node)).collect(),
        })
    }

    fn branch(&self, cursor: &Cursor<&Document>) -> Branch {
        let (step, size) = (cursor.step(), cursor.board().size());
        let point = step.and_then(|step| step.point());
        let other = || match step {
            Some(_) => "pass".to_owned(),
            None => text(cursor.node(), "N").unwrap_or("setup".to_owned()),
        };
        Branch {
            node: self.place(cursor.node()),
            color: step.map(|step| step.color()),
            point,
            name: point
                .and_then(|point| point.to_gtp(size))
                .unwrap_or_else(other),
        }
    }
}

/// The value of a property, unless it is blank.
fn text(node: NodeRef<'_>, name: &str) -> Option<String> {
    Some(node.get(name)?.text().into_owned()).filter(|text| !text.trim().is_empty())
}
