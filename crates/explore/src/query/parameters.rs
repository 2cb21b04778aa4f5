//! Reads the parameters of an address, each once.

use std::fmt::Display;
use std::str::FromStr;

use kifu::Color;

use crate::refusal::Refusal;

const LONGEST_FILTER: usize = 200;

/// The names and values that have not been read yet.
pub(super) struct Parameters(Vec<(String, String)>);

impl Parameters {
    /// An empty value is as none.
    pub(super) fn new(mut given: Vec<(String, String)>) -> Self {
        given.retain(|(_, value)| !value.trim().is_empty());
        Self(given)
    }

    /// Refuses any that is left.
    pub(super) fn finish(self) -> Result<(), Refusal> {
        match self.0.first() {
            Some((name, _)) => Err(Refusal::of(name, "it is unknown, or given twice")),
            None => Ok(()),
        }
    }

    pub(super) fn read<T, E: Display>(
        &mut self,
        name: &str,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Refusal> {
        let place = self.0.iter().position(|(known, _)| known == name);
        let value = place.map(|place| read(self.0.remove(place).1.trim()));
        value.transpose().map_err(|cause| Refusal::of(name, cause))
    }

    pub(super) fn parse<T: FromStr<Err: Display>>(
        &mut self,
        name: &str,
    ) -> Result<Option<T>, Refusal> {
        self.read(name, str::parse)
    }
}

pub(super) fn color(text: &str) -> Result<Color, String> {
    match text {
        "B" => Ok(Color::Black),
        "W" => Ok(Color::White),
        _ => Err(format!("expected B or W, found {text:?}")),
    }
}

/// It goes into a command that is pasted into a terminal.
pub(super) fn filter(text: &str) -> Result<String, String> {
    if text.chars().count() > LONGEST_FILTER || text.contains(char::is_control) {
        return Err(format!(
            "expected one line of up to {LONGEST_FILTER} characters"
        ));
    }
    Ok(text.to_owned())
}
