//! A worksheet, whose problems or solutions stand side by side.

use super::{COLUMN_WIDTH, LINE, PAGE_HEIGHT, PAGE_WIDTH, Scale, fill, fit};
use crate::diagram::sheet::part::Part;

/// The most pictures in a row, the height of a board, and its stones. The last are the usual ones,
/// and the others are tried first for a single page.
const ROW_SCALES: [(usize, f32, f32); 5] = [
    (1, 160.0, 18.0),
    (1, 100.0, 13.0),
    (2, COLUMN_WIDTH, 11.0),
    (2, 66.0, 8.0),
    (3, 66.0, 5.5),
];

/// A board with more lines than this would be too small in a third of the page.
const MOST_LINES_IN_THIRD: usize = 14;
/// A picture with more text than this gets a wider place.
const MOST_WORDS_HEIGHT: f32 = 8.0 * LINE;
const HIGHEST_ROW: f32 = PAGE_HEIGHT / 2.0;

pub(in crate::diagram::sheet) struct Row<'p> {
    pub(in crate::diagram::sheet) parts: &'p [Part],
    pub(in crate::diagram::sheet) scale: Scale,
}

/// The rows of each page. The last two pages share theirs evenly. If some row is so long a text that
/// it should be broken, all are left to the browser as one.
pub(in crate::diagram::sheet) fn pages(parts: &[Part]) -> Vec<Vec<Row<'_>>> {
    let (mut rows, mut heights) = (Vec::new(), Vec::new());
    for (places, height, stone) in ROW_SCALES {
        rows = Row::all(parts, places, Scale::new(PAGE_WIDTH, [height; 2], stone));
        heights = rows.iter().map(Row::height).collect();
        if fit(&heights, 1, PAGE_HEIGHT) {
            break;
        }
    }
    if heights.iter().any(|&height| height > HIGHEST_ROW) {
        return vec![rows];
    }
    let mut lengths = Vec::from_iter(fill(&heights, PAGE_HEIGHT).iter().map(|page| page.len()));
    if let [.., before, last] = &mut lengths[..] {
        let both = &heights[heights.len() - *before - *last..];
        let sum = |rows: &[f32]| rows.iter().sum::<f32>();
        while sum(&both[..*before - 1]) > sum(&both[*before..]) {
            (*before, *last) = (*before - 1, *last + 1);
        }
    }
    let mut rows = rows.into_iter();
    let page = |length| rows.by_ref().take(length).collect();
    lengths.into_iter().map(page).collect()
}

impl<'p> Row<'p> {
    fn all(mut parts: &'p [Part], most_places: usize, scale: Scale) -> Vec<Row<'p>> {
        let in_places = |places: usize| Scale {
            width: PAGE_WIDTH / places as f32 - 4.0,
            ..scale
        };
        let has_room = |part: &Part, places: usize| {
            part.picture().is_some_and(|picture| {
                (places < 3 || picture.drawing.columns().len() <= MOST_LINES_IN_THIRD)
                    && in_places(places).words_height(picture) <= MOST_WORDS_HEIGHT
            })
        };
        let mut rows = Vec::new();
        while !parts.is_empty() {
            let go_in_row = |&len: &usize| parts[..len].iter().all(|part| has_room(part, len));
            let len = (2..=most_places.min(parts.len()))
                .rfind(go_in_row)
                .unwrap_or(1);
            let (row, rest) = parts.split_at(len);
            rows.push(Row {
                parts: row,
                scale: in_places(len),
            });
            parts = rest;
        }
        rows
    }

    /// That of its highest board. The others are lowered, so that all captions stand in line.
    pub(in crate::diagram::sheet) fn board_height(&self) -> f32 {
        let heights = self.parts.iter().map(|part| self.scale.board_height(part));
        heights.fold(0.0, f32::max)
    }

    fn height(&self) -> f32 {
        let below = |part| self.scale.height(part) - self.scale.board_height(part);
        self.board_height() + self.parts.iter().map(below).fold(0.0, f32::max)
    }
}
