//! How large each picture is printed, and what stays together on a page.
//!
//! Only the browser knows the paper and the fonts. Heights are estimated here so that no page is left
//! with a single picture. Lengths are in millimetres, for what A4 and Letter have in common.

pub(super) mod columns;
pub(super) mod rows;

use super::part::{Comment, Part, Picture};
use crate::diagram::caption;
use crate::diagram::svg::Image;
use crate::diagram::svg::paint::PITCH;

const PAGE_WIDTH: f32 = 184.0;
const COLUMN_WIDTH: f32 = 88.0;
/// What a heading leaves of a page.
const PAGE_HEIGHT: f32 = 244.0;
/// A line of text is so high, and a narrow character so wide.
const LINE: f32 = 4.5;
const CHARACTER: f32 = 1.65;
/// The space after a comment.
const GAP: f32 = 1.2;
/// A caption's first line, and the space around a picture.
const CAPTION: f32 = 7.8;

/// The most that a board may measure.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// That of the column or the place, which the text fills.
    width: f32,
    /// The heights of a figure and of a diagram.
    heights: [f32; 2],
    stone: f32,
}

impl Scale {
    const fn new(width: f32, heights: [f32; 2], stone: f32) -> Scale {
        Scale {
            width,
            heights,
            stone,
        }
    }

    /// The width and the height of a picture's board.
    pub(super) fn size(self, picture: &Picture) -> (f32, f32) {
        let (width, height) = Image::in_print(&picture.drawing).size();
        let (width, height) = (width as f32, height as f32);
        let most = self.heights[usize::from(!picture.is_of_main_line)];
        let factor = (self.width / width)
            .min(most / height)
            .min(self.stone / PITCH as f32);
        (width * factor, height * factor)
    }

    fn board_height(self, part: &Part) -> f32 {
        part.picture().map_or(0.0, |picture| self.size(picture).1)
    }

    fn height(self, part: &Part) -> f32 {
        match part {
            Part::Picture(picture) => self.size(picture).1 + CAPTION + self.words_height(picture),
            Part::Comment(comment) => self.comment_height(comment),
        }
    }

    /// Of what follows the first line of a caption.
    fn words_height(self, picture: &Picture) -> f32 {
        let notes = picture
            .caption
            .notes
            .iter()
            .map(|note| note.len() + 2)
            .sum();
        let caption = picture.title.len() + 2 + picture.caption.progress.len();
        let comments = picture.comments.iter().map(|it| self.comment_height(it));
        (self.text_height(caption) - LINE)
            + self.text_height(notes)
            + self.text_height(caption::columns(&picture.name))
            + comments.sum::<f32>()
    }

    fn comment_height(self, comment: &Comment) -> f32 {
        let lines = comment.lines.iter();
        lines
            .map(|line| self.text_height(caption::columns(line)).max(LINE))
            .sum::<f32>()
            + GAP
    }

    fn text_height(self, characters: usize) -> f32 {
        (characters as f32 * CHARACTER / self.width).ceil() * LINE
    }
}

/// The items that go into each of as many columns or pages of this height as they need.
fn fill(mut heights: &[f32], room: f32) -> Vec<&[f32]> {
    let mut filled = Vec::new();
    while !heights.is_empty() {
        let mut used = 0.0;
        let fitting = heights.iter().take_while(|&&height| {
            used += height;
            used <= room
        });
        let (taken, rest) = heights.split_at(fitting.count().max(1));
        filled.push(taken);
        heights = rest;
    }
    filled
}

/// Whether the items go into so many columns of this height.
fn fit(heights: &[f32], columns: usize, room: f32) -> bool {
    heights.iter().all(|&height| height <= room) && fill(heights, room).len() <= columns
}
