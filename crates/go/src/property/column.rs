//! One property, along the moves of the main line.

use std::borrow::Cow;

use kifu::{Event, Game};

use super::effect::mover;

/// The text of a property in the node of each of the [`moves`](crate::moves), or `None` where the
/// node does not have it. Commas join several values.
///
/// ```
/// let game = kifu::games(b"(;BL[600];B[pd]BL[592.5];W[dp]WL[598])").next().unwrap()?;
/// let clock: Vec<_> = kifu_go::column(&game, "BL")?.collect();
/// assert_eq!(clock, [Some("592.5".into()), None]);
/// # Ok::<(), kifu::Error>(())
/// ```
///
/// # Errors
///
/// The game was read strictly and is not valid SGF.
pub fn column<'a>(
    game: &Game<'a>,
    name: &str,
) -> Result<impl Iterator<Item = Option<Cow<'a, str>>>, kifu::Error> {
    if let Some(error) = game.error() {
        return Err(error);
    }
    let mut events = game.events().flatten();
    let mut is_over = false;
    Ok(std::iter::from_fn(move || {
        let (mut has_move, mut is_wanted, mut text) = (false, false, None::<Cow<'a, str>>);
        while !is_over {
            match events.next().unwrap_or(Event::EndVariation) {
                Event::Property(ident) => {
                    has_move |= mover(ident).is_some();
                    is_wanted = ident == name;
                }
                Event::Value(value) if is_wanted => match &mut text {
                    Some(text) => text.to_mut().extend([",", &value.text()]),
                    None => text = Some(value.text()),
                },
                Event::Value(_) | Event::StartVariation => {}
                Event::Node if has_move => break,
                Event::Node => text = None,
                Event::EndVariation => is_over = true,
            }
        }
        has_move.then_some(text)
    }))
}
