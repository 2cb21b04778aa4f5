//! Answers an upload as a server would: `upload < game.sgf > mended.sgf`.

use std::io::{self, Write};
use std::process::ExitCode;

use kifu_go::Validator;

const VALIDATOR: Validator = Validator::new().max_bytes(1 << 20).max_games(100);

fn main() -> io::Result<ExitCode> {
    let validation = VALIDATOR.validate_stream(io::stdin());
    for fault in validation.diagnostics() {
        eprintln!("{fault}");
    }
    match validation.fixed() {
        Ok(sgf) => io::stdout().write_all(sgf).map(|()| ExitCode::SUCCESS),
        Err(cause) => {
            eprintln!("refused: {}", cause.code());
            Ok(ExitCode::FAILURE)
        }
    }
}
