//! Guesses a game's charset with the help of the games before it.

use super::game::Game;
use crate::charset::CharsetRule;
use crate::charset::evidence::Evidence;
use crate::frame::charset::{readings, sole_reading};

/// Settles the charset of games with too little text, by what earlier games were written in.
///
/// Readers look at each game alone, and two characters fit many charsets. The games of one archive
/// or folder mostly share theirs, so pass them through one detector in order.
///
/// ```
/// // Two problems in GBK, with no `CA`. The second says only 打劫.
/// let problems = b"(;C[\xBA\xDA\xCF\xC8\xA3\xAC\xB0\xD7\xC6\xE5\xB2\xBB\xBA\xC3]) (;C[\xB4\xF2\xBD\xD9])";
/// let mut detector = kifu::CharsetDetector::new();
/// for game in kifu::games(problems) {
///     assert_eq!(detector.review(game?).charset().name(), "GBK");
/// }
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CharsetDetector(Evidence);

impl CharsetDetector {
    /// A detector that has seen no game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Learns from a game, and gives it back with the likeliest charset. Its bytes stay as they are.
    ///
    /// A game whose [rule](Game::charset_rule) is neither `Detected` nor `Default` is not looked at.
    /// A guess from little text is changed unless the text makes much less sense that way, and is
    /// then reported as [`GuessedCharset`](crate::ErrorKind::GuessedCharset). One that the earlier
    /// games confirm is not reported, if no other charset makes more sense of the text.
    #[inline]
    pub fn review<'a>(&mut self, game: Game<'a>) -> Game<'a> {
        match game.charset_rule() {
            CharsetRule::Detected | CharsetRule::Default => self.review_guess(game),
            _ => game,
        }
    }

    fn review_guess<'a>(&mut self, mut game: Game<'a>) -> Game<'a> {
        if game.bytes.is_ascii() || self.0.has_no_use_for(game.frame.extent.choice) {
            return game;
        }
        let sole = game.shortcut().and_then(|_| sole_reading(game.bytes, None));
        let all = || readings(game.bytes, game.coding().pairs(), None);
        let readings = sole.map_or_else(all, |reading| vec![reading]);
        let extent = &mut game.frame.extent;
        if let Some((reading, choice)) = self.0.review(&readings, extent.choice) {
            if reading.pairs != extent.choice.coding.pairs() {
                (extent.is_grammatical, extent.counts) = (reading.faults == 0, None);
            }
            extent.choice = choice;
        }
        game
    }
}
