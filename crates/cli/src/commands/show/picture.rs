//! What `show` draws, in each format.

use std::fmt::Display;
use std::num::NonZeroU32;
use std::ops::Bound::{Included, Unbounded};

use kifu::Game;
use kifu_go::{Diagram, Sheet, SheetOptions, Worksheet};

use super::args::{Args, Moves, PictureFormat};

pub(super) enum Picture<'a> {
    Diagram(Box<Diagram>),
    Sheet(Box<Sheet<'a>>),
    Worksheet(Worksheet),
}

impl<'a> Picture<'a> {
    pub(super) fn new(
        game: &Game<'a>,
        args: &Args,
        format: PictureFormat,
        matched_at: Option<u32>,
    ) -> Result<Self, kifu_go::Error> {
        let moves = args.r#move.or(matched_at.map(Moves::After));
        if args.figures.is_some() || format == PictureFormat::Html {
            let (moves, usual) = match moves {
                Some(Moves::Range(range)) => (range, Some(NonZeroU32::MAX)),
                Some(Moves::After(last)) => ((Unbounded, Included(last)), None),
                None => ((Unbounded, Unbounded), None),
            };
            let mut options = SheetOptions::new().variations(!args.no_variations);
            if let Some(moves) = args.figures.or(usual) {
                options = options.moves_in_figure(moves);
            }
            return Ok(Self::Sheet(Box::new(options.sheet(game, moves)?)));
        }
        let diagram = match moves {
            Some(Moves::Range(range)) => Diagram::figure(game, range),
            Some(Moves::After(number)) => Diagram::at_move(game, number),
            None => Diagram::of_game(game),
        }?;
        let numbers = args.numbers.unwrap_or(u32::MAX);
        Ok(Self::Diagram(Box::new(diagram.number_last(numbers))))
    }

    pub(super) fn crop(self) -> Self {
        match self {
            Self::Diagram(diagram) => Self::Diagram(Box::new(diagram.crop())),
            Self::Sheet(sheet) => Self::Sheet(Box::new(sheet.crop())),
            Self::Worksheet(worksheet) => Self::Worksheet(worksheet.crop()),
        }
    }

    pub(super) fn drawn(&self, format: PictureFormat, wants_color: bool) -> Box<dyn Display + '_> {
        match (self, format) {
            (Self::Diagram(diagram), PictureFormat::Text) if wants_color => {
                Box::new(diagram.ansi())
            }
            (Self::Diagram(diagram), PictureFormat::Text) => Box::new(diagram.text()),
            (Self::Diagram(diagram), _) => Box::new(diagram.svg()),
            (Self::Sheet(sheet), PictureFormat::Text) if wants_color => Box::new(sheet.ansi()),
            (Self::Sheet(sheet), PictureFormat::Text) => Box::new(sheet.text()),
            (Self::Sheet(sheet), _) => Box::new(sheet.html()),
            (Self::Worksheet(sheet), PictureFormat::Text) if wants_color => Box::new(sheet.ansi()),
            (Self::Worksheet(sheet), PictureFormat::Text) => Box::new(sheet.text()),
            (Self::Worksheet(sheet), _) => Box::new(sheet.html()),
        }
    }
}
