//! Prints every SGF file in the given files, folders and archives; with `-l`, their sizes and names.
//!
//! ```text
//! cargo run --release -p kifu-input --example cat -- games.tar.gz
//! ```

use std::io::{self, BufRead, BufWriter, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;

use kifu_input::{Entries, Options, Reader, Stream};

fn main() -> io::Result<ExitCode> {
    let mut arguments = std::env::args_os().skip(1).peekable();
    let list = arguments.next_if(|argument| argument == "-l").is_some();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let options = Options::new(["sgf", "sgfs"]).threads(cores);
    let mut reader = Reader::new(&options);
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut status = ExitCode::SUCCESS;

    // A fault in the input is reported and passed; one in the output ends the program.
    let mut visit = |stream: Result<Stream<'_>, kifu_input::Error>| {
        match stream
            .map_err(io::Error::from)
            .and_then(|stream| print(stream, list, &mut out))
        {
            Ok(()) => {}
            Err(error) if kifu_input::Error::from_io(&error).is_some() => {
                eprintln!("{error}");
                status = ExitCode::FAILURE;
            }
            Err(error) => return ControlFlow::Break(error),
        }
        ControlFlow::Continue(())
    };
    let flow = Entries::new(arguments, &options).try_for_each(|entry| match entry {
        Ok(entry) => reader.read(&entry, &mut visit),
        Err(error) => visit(Err(error)),
    });
    flow.break_value().map_or_else(|| out.flush(), Err)?;
    Ok(status)
}

fn print(mut stream: Stream<'_>, list: bool, out: &mut impl Write) -> io::Result<()> {
    let mut size = 0;
    while let bytes @ [_, ..] = stream.fill_buf()? {
        let len = bytes.len();
        if !list {
            out.write_all(bytes)?;
        }
        stream.consume(len);
        size += len;
    }
    if list {
        writeln!(out, "{size}\t{}", stream.name().escape_debug())?;
    }
    Ok(())
}
