//! A fault in each of the formats.

use std::borrow::Cow;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use kifu::Game;
use kifu_db::Cell;
use kifu_go::Severity;
use kifu_output::printable;

use super::excerpt::Excerpt;
use super::fault::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// Faults with excerpts, but only the first of many alike, and then the counts
    Text,
    /// One line a fault, and then the counts
    Short,
    /// Only the counts
    Counts,
    /// One object a fault: source, game, severity, code, line, column, message, move
    #[value(alias = "json", alias = "ndjson")]
    Jsonl,
}

/// A fault as it comes from the thread that printed it.
pub(super) struct Printed<'a> {
    pub(super) code: Cow<'a, str>,
    pub(super) severity: Severity,
    /// How many faults it counts as.
    pub(super) number: u64,
    pub(super) message: Cow<'a, str>,
    pub(super) text: Cow<'a, str>,
}

impl<'a> Printed<'a> {
    fn pack(self, output: &mut Vec<u8>) {
        let cells = [
            Cell::Text(self.code),
            Cell::Integer((self.severity == Severity::Error).into()),
            Cell::Integer(self.number.cast_signed()),
            Cell::Text(self.message),
            Cell::Text(self.text),
        ];
        cells.iter().for_each(|cell| cell.pack(output));
    }

    /// The faults that [`Printer::print`] appended.
    pub(super) fn unpack(packed: &'a [u8]) -> impl Iterator<Item = Self> {
        use Cell::{Integer, Text};
        let mut cells = Cell::unpack(packed);
        std::iter::from_fn(move || match std::array::from_fn(|_| cells.next()) {
            [
                Some(Text(code)),
                Some(Integer(is_error)),
                Some(Integer(number)),
                Some(Text(message)),
                Some(Text(text)),
            ] => Some(Self {
                code,
                severity: if is_error == 1 {
                    Severity::Error
                } else {
                    Severity::Warning
                },
                number: number.cast_unsigned(),
                message,
                text,
            }),
            _ => None,
        })
    }
}

#[derive(Clone)]
pub(super) struct Printer {
    format: Format,
    renderer: Renderer,
    ignored: Vec<&'static str>,
}

impl Printer {
    pub(super) fn new(format: Format, color: bool, ignored: Vec<&'static str>) -> Self {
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

    /// Appends a fault to `output` as a packed [`Printed`], unless it is ignored.
    pub(super) fn print(&self, fault: &Fault<'_>, game: Option<&Game<'_>>, output: &mut Vec<u8>) {
        let (code, severity, number) = match fault.omitted {
            Some((kind, number)) => (kind.code(), kind.severity(), number),
            None => (fault.code, fault.severity, 1),
        };
        if self.ignored.contains(&code) {
            return;
        }
        let text = match self.format {
            _ if self.ignored.contains(&fault.code) => String::new(),
            Format::Text => self.with_excerpt(fault, game),
            Format::Short => short(fault, game),
            Format::Jsonl => json(fault, game),
            Format::Counts => String::new(),
        };
        let printed = Printed {
            code: code.into(),
            severity,
            number,
            message: Cow::Borrowed(&fault.message),
            text: text.into(),
        };
        printed.pack(output);
    }

    /// The text is safe for a terminal, though it may hold colours.
    fn with_excerpt(&self, fault: &Fault<'_>, game: Option<&Game<'_>>) -> String {
        let level = if fault.severity == Severity::Error {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let title = level.clone().primary_title(printable(&fault.message));
        let title = self
            .renderer
            .render(&[Group::with_title(title.id(fault.code))]);
        let render = |element: Element<'_>| {
            self.renderer
                .render(&[Group::with_level(level.clone()).element(element)])
        };
        let (line, column) = fault.place(game);
        let mut origin = Origin::path(printable(fault.source));
        if let Some(line) = line {
            origin = origin.line(line as usize);
        }
        if let Some(column) = column {
            origin = origin.char_column(column as usize);
        }
        let origin = render(origin.into());
        let (Some(game), Some(line)) = (game, line) else {
            return format!("{title}\n{origin}\n\n");
        };
        let Some(Excerpt { text, span }) = Excerpt::new(game, &fault.span) else {
            return format!("{title}\n{origin}\n\n");
        };
        // The excerpt is drawn apart from the place, since the renderer would count the column from
        // the excerpt's start, which may be anywhere in its line.
        let underline = AnnotationKind::Primary.span(span);
        let snippet = Snippet::source(text)
            .line_start(line as usize)
            .annotation(underline.label(format!("game {}", game.number())));
        let (snippet, margin) = (render(snippet.into()), line.to_string().len());
        format!("{title}\n{:margin$}{origin}\n{snippet}\n\n", "")
    }
}

fn short(fault: &Fault<'_>, game: Option<&Game<'_>>) -> String {
    let (line, column) = fault.place(game);
    let place: String = [line, column]
        .iter()
        .flatten()
        .map(|number| format!(":{number}"))
        .collect();
    let (source, message) = (printable(fault.source), printable(&fault.message));
    format!(
        "{source}{place}: {}: {message} [{}]\n",
        fault.severity, fault.code
    )
}

fn json(fault: &Fault<'_>, game: Option<&Game<'_>>) -> String {
    let (line, column) = fault.place(game);
    let text = |text| Cell::Text(Cow::Borrowed(text));
    let number =
        |number: Option<u64>| number.map_or(Cell::Null, |n| Cell::Integer(n.cast_signed()));
    let members = [
        ("source", text(fault.source)),
        ("game", number(fault.game)),
        ("severity", Cell::Text(fault.severity.to_string().into())),
        ("code", text(fault.code)),
        ("line", number(line)),
        ("column", number(column)),
        ("message", text(&fault.message)),
        ("move", number(fault.move_number.map(u64::from))),
    ];
    let mut json = Vec::new();
    Cell::write_object(members, &mut json).expect("a Vec takes any write");
    String::from_utf8(json).expect("JSON is UTF-8") + "\n"
}
