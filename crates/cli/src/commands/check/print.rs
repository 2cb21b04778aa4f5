//! A fault in each of the formats.

use std::fmt::{self, Display};

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};
use kifu::Game;
use kifu_db::Record;
use kifu_go::{FindingKind, Severity};
use kifu_output::printable;

use super::Counts;
use super::excerpt::Excerpt;
use super::fault::Fault;
use crate::report::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// Each fault with an excerpt, and then the counts
    Text,
    /// One line a fault, and then the counts
    Short,
    /// Only the counts
    Counts,
    /// One object a fault: source, game, severity, code, line, column, message, move
    Jsonl,
}

/// Whatever it writes is safe for a terminal.
#[derive(Clone)]
pub(super) struct Printer {
    format: Format,
    renderer: Renderer,
    ignored: Vec<String>,
}

impl Printer {
    pub(super) fn new(format: Format, color: bool, ignored: Vec<String>) -> Self {
        let renderer = if color {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        // Excerpts are short already, even in wide characters.
        Self {
            format,
            renderer: renderer.term_width(400),
            ignored,
        }
    }

    pub(super) fn ignores(&self, code: &str) -> bool {
        self.ignored.iter().any(|ignored| ignored == code)
    }

    /// Counts a fault and appends it to `output`, unless it is ignored.
    pub(super) fn print(
        &self,
        fault: &Fault<'_>,
        game: Option<&Game<'_>>,
        counts: &mut Counts,
        output: &mut Vec<u8>,
    ) {
        if self.ignores(fault.code) {
            return;
        }
        *counts.entry((fault.code, fault.severity)).or_default() += 1;
        let text = match self.format {
            Format::Text => self.with_excerpt(fault, game),
            Format::Short => short(fault, game),
            Format::Jsonl => json(fault, game),
            Format::Counts => return,
        };
        output.extend_from_slice(text.as_bytes());
    }

    /// Says that a game has more findings of a kind than were printed.
    pub(super) fn print_omitted(
        &self,
        record: &Record<'_>,
        kind: FindingKind,
        number: u64,
        output: &mut Vec<u8>,
    ) {
        let (source, game) = (record.source(), record.game());
        let message = format!(
            "{} more of `{}` in this game are not listed",
            grouped(number),
            kind.code()
        );
        // It is no fault of its own, so it goes into no count.
        self.print(
            &Fault::of_omission(source, game, message),
            Some(game),
            &mut Counts::new(),
            output,
        );
    }

    fn with_excerpt(&self, fault: &Fault<'_>, game: Option<&Game<'_>>) -> String {
        let level = if fault.severity == Severity::Error {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let title = level
            .primary_title(printable(&fault.message))
            .id(fault.code);
        let source = printable(fault.source);
        let render =
            |element: Element<'_>| self.renderer.render(&[title.clone().element(element)]) + "\n\n";
        let Some((line, column)) = fault.place(game) else {
            return render(Origin::path(source).into());
        };
        let Some((game, Excerpt { text, span })) =
            game.and_then(|game| Some((game, Excerpt::new(game, &fault.span)?)))
        else {
            return render(
                Origin::path(source)
                    .line(line as usize)
                    .char_column(column as usize)
                    .into(),
            );
        };
        // The renderer counts columns from the excerpt's start, which may be anywhere in its line.
        let miscounted = format!(":{line}:{}\n", text[..span.start].chars().count() + 1);
        let underline = AnnotationKind::Primary
            .span(span)
            .label(format!("game {}", game.number()));
        let snippet = Snippet::source(text)
            .path(source)
            .line_start(line as usize)
            .annotation(underline);
        render(snippet.into()).replacen(&miscounted, &format!(":{line}:{column}\n"), 1)
    }
}

fn short(fault: &Fault<'_>, game: Option<&Game<'_>>) -> String {
    let place = fault
        .place(game)
        .map(|(line, column)| format!(":{line}:{column}"))
        .unwrap_or_default();
    let (source, message) = (printable(fault.source), printable(&fault.message));
    format!(
        "{source}{place}: {}: {message} [{}]\n",
        fault.severity, fault.code
    )
}

fn json(fault: &Fault<'_>, game: Option<&Game<'_>>) -> String {
    let (line, column) = fault.place(game).unzip();
    format!(
        "{{\"source\":{},\"game\":{},\"severity\":\"{}\",\"code\":\"{}\",\
         \"line\":{},\"column\":{},\"message\":{},\"move\":{}}}\n",
        json_string(fault.source),
        or_null(fault.game),
        fault.severity,
        fault.code,
        or_null(line),
        or_null(column),
        json_string(&fault.message),
        or_null(fault.move_number),
    )
}

fn or_null(number: Option<impl Display>) -> impl Display {
    fmt::from_fn(move |f| match &number {
        Some(number) => number.fmt(f),
        None => f.write_str("null"),
    })
}

/// Escapes all that [`printable`] would, not only what JSON demands.
fn json_string(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_str("\"")?;
        for c in text.chars() {
            match c {
                '"' | '\\' => write!(f, "\\{c}")?,
                _ if printable(c.encode_utf8(&mut [0; 4])).starts_with('\\') => {
                    write!(f, "\\u{:04x}", u32::from(c))?
                }
                _ => c.fmt(f)?,
            }
        }
        f.write_str("\"")
    })
}
