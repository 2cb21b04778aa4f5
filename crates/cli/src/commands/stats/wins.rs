//! The table of a player's wins and losses.

use std::io::{self, Write};

use kifu_db::{Score, Wins};
use kifu_output::printable;
use unicode_width::UnicodeWidthStr;

use kifu_db::internal::{count, grouped};

/// Of each list of names, and of each chart.
pub(super) const MOST_ROWS: usize = 16;
const COLUMNS: [&str; 4] = ["Games", "Won", "Lost", "Win rate"];

pub(super) fn write_table(name: &str, wins: &Wins, output: &mut impl Write) -> io::Result<()> {
    let totals = ["In all", "As Black", "As White"].map(String::from);
    let name = printable(name.trim());
    let mut totals: Vec<_> = totals.into_iter().zip(wins.totals()).collect();
    totals.push(("Ended on time".to_owned(), wins.on_time()));
    let mut parts = vec![(format!("Results of {name}"), totals)];
    // Part of a name may fit several players, and the reader should see that it does.
    let names = wins.names();
    if names.len() > 1 {
        parts.push(("Under the names".to_owned(), fitted(names)));
    }
    parts.push(("By year".to_owned(), wins.years()));
    parts.push(("Against".to_owned(), fitted(wins.opponents())));
    parts.retain(|(_, rows)| rows.iter().any(|(_, score)| score.games > 0));

    let mut lines = Vec::new();
    for (heading, rows) in parts {
        lines.push((heading, COLUMNS.map(String::from), "\n"));
        let row = |(label, score)| (format!("  {label}"), cells(score), "");
        lines.extend(rows.into_iter().map(row));
    }
    let label_width = lines.iter().map(|line| line.0.width()).max().unwrap_or(0);
    let width = grouped(wins.totals()[0].games).len().max(COLUMNS[0].len());
    for (label, [games, won, lost, rate], gap) in lines {
        let padding = label_width - label.width();
        let numbers = format!("{games:>width$}  {won:>width$}  {lost:>width$}  {rate:>8}");
        writeln!(
            output,
            "{gap}{label}{:padding$}  {}",
            "",
            numbers.trim_end()
        )?;
    }
    if wins.either_side() > 0 {
        let games = count(wins.either_side(), "game");
        writeln!(
            output,
            "\nNot counted: {games} in which both names fit {name}"
        )?;
    }
    Ok(())
}

/// The rate is of the games that had a winner.
fn cells(score: Score) -> [String; 4] {
    let rate = match score.wins + score.losses {
        0 => String::new(),
        decided => format!("{:.1}%", 100.0 * score.wins as f64 / decided as f64),
    };
    let [games, won, lost] = [score.games, score.wins, score.losses].map(grouped);
    [games, won, lost, rate]
}

/// Few enough rows, and safe for a terminal.
fn fitted(mut rows: Vec<(Option<&str>, Score)>) -> Vec<(String, Score)> {
    let mut unnamed = "unknown";
    if rows.len() > MOST_ROWS {
        let add = |sum: Score, (_, score): (_, Score)| Score {
            games: sum.games + score.games,
            wins: sum.wins + score.wins,
            losses: sum.losses + score.losses,
        };
        let rest = rows.drain(MOST_ROWS - 1..).fold(Score::default(), add);
        rows.push((None, rest));
        unnamed = "others";
    }
    let label = |name: Option<&str>| printable(name.unwrap_or(unnamed)).into_owned();
    (rows.into_iter().map(|(name, score)| (label(name), score))).collect()
}
