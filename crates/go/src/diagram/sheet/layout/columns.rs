//! A sheet, whose parts run down one or two columns. The browser breaks its pages.

use std::iter::repeat_n;

use super::{CAPTION, COLUMN_WIDTH, LINE, PAGE_HEIGHT, PAGE_WIDTH, Scale, fill, fit};
use crate::diagram::sheet::part::Part;

const GRAPH_HEIGHT: f32 = 50.0;
/// What A4 has room for.
const TALLEST_PAGE: f32 = 277.0;
/// The end of a sheet is kept in one piece, which is at most so high. If that has to go on a page of
/// its own, the page before has all the more.
const END_HEIGHT: f32 = 160.0;
/// Over more columns, the errors of the estimate add up to too much to tell where a sheet ends.
const MOST_FORESEEN: usize = 6;

const IN_COLUMNS: Scale = Scale::new(COLUMN_WIDTH, [COLUMN_WIDTH, 66.0], 7.0);
/// Three boards go into a column.
const SMALL: Scale = Scale::new(COLUMN_WIDTH, [66.0; 2], 7.0);

/// The columns and the scales that are tried for a single page, from the largest.
const ON_ONE_PAGE: [(usize, Scale); 5] = [
    (1, Scale::new(PAGE_WIDTH, [160.0; 2], 16.0)),
    (1, Scale::new(PAGE_WIDTH, [100.0; 2], 11.0)),
    (2, Scale::new(COLUMN_WIDTH, [COLUMN_WIDTH; 2], 9.0)),
    (2, IN_COLUMNS),
    (2, SMALL),
];

pub(in crate::diagram::sheet) struct Columns {
    pub(in crate::diagram::sheet) scale: Scale,
    pub(in crate::diagram::sheet) count: usize,
    /// The first of the parts that stay together at the end.
    pub(in crate::diagram::sheet) end: usize,
}

impl Columns {
    pub(in crate::diagram::sheet) fn new(parts: &[Part], has_graph: bool) -> Columns {
        let graph = if has_graph { GRAPH_HEIGHT } else { 0.0 };
        let heights = |scale: Scale| unbroken_heights(parts, scale);
        let fits =
            |&(count, scale): &(usize, Scale)| fit(&heights(scale), count, PAGE_HEIGHT - graph);
        if let Some((count, scale)) = ON_ONE_PAGE.into_iter().find(fits) {
            return Columns {
                scale,
                count,
                end: parts.len(),
            };
        }
        let is_foreseen = |&scale: &Scale| {
            let mut rooms = [PAGE_HEIGHT, TALLEST_PAGE].into_iter();
            !has_graph && rooms.all(|room| ends_well(&heights(scale), room))
        };
        let (scale, end) = match [IN_COLUMNS, SMALL].into_iter().find(is_foreseen) {
            Some(scale) => (scale, parts.len()),
            None => (IN_COLUMNS, start_of_end(parts)),
        };
        Columns {
            scale,
            count: 2,
            end,
        }
    }
}

/// Whether the last page is sure to be more than half full.
fn ends_well(heights: &[f32], room: f32) -> bool {
    let columns = fill(heights, room);
    let last_page = columns.chunks(2).last().unwrap_or_default().concat();
    columns.len() <= MOST_FORESEEN && !fit(&last_page, 2, PAGE_HEIGHT / 2.0)
}

fn start_of_end(parts: &[Part]) -> usize {
    let fits = |&start: &usize| {
        fit(
            &unbroken_heights(&parts[start..], IN_COLUMNS),
            2,
            END_HEIGHT,
        )
    };
    let fitting = (0..parts.len()).rev().take_while(fits);
    fitting.last().unwrap_or(parts.len())
}

/// A column may break between any two lines of text, but a board keeps its caption and two of them.
fn unbroken_heights(parts: &[Part], scale: Scale) -> Vec<f32> {
    let mut heights = Vec::new();
    for part in parts {
        let (height, board) = (scale.height(part), scale.board_height(part));
        let first = height.min(board + CAPTION + 2.0 * LINE);
        heights.push(first);
        heights.extend(repeat_n(LINE, ((height - first) / LINE).round() as usize));
    }
    heights
}
