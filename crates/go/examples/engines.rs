//! Has two GTP engines play on 9 by 9, refuses illegal moves, and prints the game as SGF:
//! `cargo run -p kifu-go --example engines -- 'gnugo --mode gtp' 'gnugo --mode gtp --level 1'`.

use std::error::Error;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use kifu::{Color, Document};
use kifu_go::{Cursor, Point};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Starts an engine, and gives a function that sends it a command and returns the answer.
fn start(command: Option<String>) -> Result<impl FnMut(&str) -> Result<String>> {
    let command = command.ok_or("give two commands: Black's engine and White's")?;
    let mut words = command.split_whitespace();
    let mut engine = Command::new(words.next().unwrap_or_default());
    let engine = engine.args(words).stdin(Stdio::piped());
    let engine = engine.stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = engine.stdin.zip(engine.stdout).ok_or("no pipes")?;
    let mut lines = BufReader::new(output).lines().map_while(io::Result::ok);
    Ok(move |command: &str| {
        writeln!(input, "{command}")?;
        let answer: String = lines.by_ref().take_while(|line| !line.is_empty()).collect();
        let refused = || format!("the engine answered `{command}` with {answer:?}");
        Ok(answer.strip_prefix('=').ok_or_else(refused)?.trim().into())
    })
}

fn main() -> Result<()> {
    let mut commands = std::env::args().skip(1);
    let mut engines = [start(commands.next())?, start(commands.next())?];
    let mut cursor = Cursor::new(Document::parse(b"(;GM[1]FF[4]SZ[9]KM[7.5]RU[Chinese])")?)?;
    for (ask, player) in engines.iter_mut().zip(["PB", "PW"]) {
        for command in ["boardsize 9", "clear_board", "komi 7.5"] {
            ask(command)?;
        }
        cursor.set(player, [ask("name")?])?;
    }
    let mut passes = 0;
    let result = loop {
        let color = cursor.goban().turn();
        let mover = usize::from(color == Color::White);
        let answer = engines[mover](&format!("genmove {color}"))?.to_lowercase();
        let point = match &*answer {
            "resign" => break format!("{}+R", !color),
            "pass" => None,
            vertex => Some(Point::from_gtp(vertex, cursor.board().size())?),
        };
        cursor.play(color, point)?;
        engines[1 - mover](&format!("play {color} {answer}"))?;
        passes = if point.is_none() { passes + 1 } else { 0 };
        if passes == 2 {
            break engines[0]("final_score")?;
        }
    };
    cursor.edit(|game| game.set(game.root(), "RE", result))?;
    Ok(io::stdout().write_all(&cursor.get_ref().save()?)?)
}
