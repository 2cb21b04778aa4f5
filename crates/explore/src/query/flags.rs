//! A query as the flags of `kifu search`. The page searches by these, so the command agrees with it.

use kifu::Color;
use kifu_db::Selection;
use kifu_go::{Pattern, PatternError, Size};

use super::position::size_name;
use crate::refusal::Refusal;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flags {
    pub(super) size: Size,
    /// As [`Selection::with`] takes them.
    pub(super) criteria: Vec<(&'static str, String)>,
    pub(super) needs_whole_name: bool,
    pub(super) diagram: Option<String>,
    pub(super) moves_played: Option<String>,
    pub(super) to_play: Option<Color>,
    pub(crate) swaps_colors: bool,
}

impl Flags {
    /// Every criterion but the pattern.
    pub(crate) fn selection(&self) -> Result<Selection, Refusal> {
        Ok(self.selection_of_any_size()?.size(self.size))
    }

    pub(crate) fn selection_of_any_size(&self) -> Result<Selection, Refusal> {
        let mut selection = Selection::new().whole_name(self.needs_whole_name);
        for (name, value) in &self.criteria {
            selection = selection
                .with(name, value)
                .map_err(|cause| Refusal::of(name, cause))?;
        }
        Ok(selection)
    }

    pub(crate) fn pattern(&self) -> Result<Pattern, Refusal> {
        let refuse = |error: PatternError| {
            let advice = "draw a larger region, or search in any order";
            Refusal::new(format_args!(
                "in this region, {}; {advice}",
                error.message()
            ))
        };
        let pattern = self.unrestricted_pattern().map_err(refuse)?;
        Ok(pattern.swap_colors(self.swaps_colors).to_play(self.to_play))
    }

    fn unrestricted_pattern(&self) -> Result<Pattern, PatternError> {
        let moves = self.moves_played.as_deref().unwrap_or_default();
        match &self.diagram {
            Some(diagram) => diagram
                .parse::<Pattern>()?
                .named_on(self.size)
                .followed_by(moves),
            None => Pattern::after_moves(moves, self.size),
        }
    }

    pub(crate) fn words(&self) -> Vec<String> {
        let mut valued = vec![("size", size_name(self.size))];
        valued.extend(self.criteria.iter().cloned());
        valued.extend(self.to_play.map(|color| ("to-play", color.to_string())));
        valued.extend(
            self.moves_played
                .clone()
                .map(|moves| ("moves-played", moves)),
        );
        // The line break lets the diagram start at the margin.
        valued.extend(self.diagram.iter().map(|it| ("pattern", format!("\n{it}"))));

        let switches = [
            ("--whole-name", self.needs_whole_name),
            ("--no-swap", !self.swaps_colors),
        ];
        let switches = switches.into_iter().filter(|&(_, is_on)| is_on);
        let words = valued
            .into_iter()
            .flat_map(|(name, value)| match value.starts_with('-') {
                true => vec![format!("--{name}={value}")],
                false => vec![format!("--{name}"), value],
            });
        switches
            .map(|(name, _)| name.to_owned())
            .chain(words)
            .collect()
    }
}
