//! A record that only holds the SGF that a user uploaded.

use kifu::{Charset, Options, Writer};

use crate::records::error::{Error, Warnings};
use crate::records::line::Line;

/// Writes the upload's first game afresh. JSON has made it UTF-8, whatever its `CA` says.
pub(super) fn to_sgf(upload: Line<'_>, warnings: &mut Warnings) -> Result<String, Error> {
    let line = upload.number;
    let options = Options::new().recover(true).charset(Charset::UTF_8);
    let mut games = options.games(upload.text.as_bytes());
    let no_game = || Error::expected(line, "a game in `original_sgf`", upload.text);
    let game = games.next().and_then(Result::ok).ok_or_else(no_game)?;
    let mut writer = Writer::new(Vec::new()).declare_utf8(true);
    let mut events = game.events().flatten();
    (events.try_for_each(|event| writer.write_event(event))).map_err(|_| no_game())?;
    for repair in game.losses() {
        let code = repair.kind().code();
        warnings.guess(line, format_args!("repaired the uploaded SGF: {code}"));
    }
    if games.next().is_some() {
        warnings.left_out(line, "all but the first game of the uploaded SGF");
    }
    String::from_utf8(writer.into_inner()).map_err(|_| no_game())
}
