//! What sheets and worksheets are made of.

use crate::board::size::Size;
use crate::diagram::caption::Caption;
use crate::diagram::drawing::Drawing;
use crate::error::Error;

/// Each picture repeats the board, so a few bytes of moves can make a large one. A board with more
/// points than the standard one has fewer pictures in proportion.
const MOST_PICTURES: usize = 10_000;

/// No text in it holds a control character, and any may be empty.
#[derive(Clone, Debug)]
pub(super) enum Part {
    Picture(Box<Picture>),
    /// One on the main line, or between a book's problems.
    Comment(Comment),
}

impl Part {
    pub(super) fn picture(&self) -> Option<&Picture> {
        match self {
            Part::Picture(picture) => Some(picture),
            Part::Comment(_) => None,
        }
    }

    pub(super) fn picture_mut(&mut self) -> Option<&mut Picture> {
        match self {
            Part::Picture(picture) => Some(picture),
            Part::Comment(_) => None,
        }
    }
}

/// A board with its words.
#[derive(Clone, Debug)]
pub(super) struct Picture {
    /// Whether it is a figure of the game, which is printed larger than a diagram.
    pub(super) is_of_main_line: bool,
    /// Such as `Figure 2`.
    pub(super) title: String,
    /// What the file calls it.
    pub(super) name: String,
    pub(super) drawing: Drawing,
    pub(super) caption: Caption,
    /// `FG` can keep the caption's notes off the page.
    pub(super) prints_notes: bool,
    pub(super) comments: Vec<Comment>,
}

impl Picture {
    /// A diagram that has only its caption so far.
    pub(super) fn new(drawing: Drawing, progress: String) -> Picture {
        Picture {
            is_of_main_line: false,
            title: String::new(),
            name: String::new(),
            drawing,
            caption: Caption {
                progress,
                notes: Vec::new(),
            },
            prints_notes: true,
            comments: Vec::new(),
        }
    }
}

impl From<Picture> for Part {
    fn from(picture: Picture) -> Part {
        Part::Picture(Box::new(picture))
    }
}

/// What is said about a move.
#[derive(Clone, Debug, Default)]
pub(super) struct Comment {
    /// Such as `Black 43`.
    pub(super) subject: String,
    pub(super) lines: Vec<String>,
    /// Where its labels and marks are, since text cannot draw them all.
    pub(super) markup: String,
}

/// The points of all the pictures so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PictureLimit {
    used: usize,
}

impl PictureLimit {
    pub(super) fn count(&mut self, size: Size) -> Result<(), Error> {
        let points = |size: Size| usize::from(size.width()) * usize::from(size.height());
        let most = MOST_PICTURES * points(Size::STANDARD);
        let each = points(size).max(points(Size::STANDARD));
        self.used += each;
        match self.used <= most {
            true => Ok(()),
            false => Err(Error::too_many_figures(most / each)),
        }
    }
}
