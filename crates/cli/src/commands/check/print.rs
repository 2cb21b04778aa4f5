//! A fault in each of the formats.

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use kifu::Game;
use kifu_db::internal::pack;
use kifu_go::{Diagnostic, Severity};
use kifu_output::{json_line, printable};
use serde::{Deserialize, Serialize};

use super::excerpt::Excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum FaultFormat {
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

/// A fault as it comes from the thread that printed it. It may have waited on disk.
#[derive(Serialize, Deserialize)]
pub(super) struct Printed<'a> {
    pub(super) code: &'a str,
    pub(super) severity: Severity,
    /// How many faults it counts as.
    pub(super) number: u64,
    pub(super) message: &'a str,
    pub(super) text: &'a str,
}

#[derive(Clone)]
pub(super) struct Printer {
    format: FaultFormat,
    renderer: Renderer,
    ignored: Vec<&'static str>,
}

impl Printer {
    pub(super) fn new(format: FaultFormat, color: bool, ignored: Vec<&'static str>) -> Self {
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

    /// Appends a fault to `output` as a [`Printed`], unless it is ignored.
    pub(super) fn print(
        &self,
        source: &str,
        fault: &Diagnostic,
        game: Option<&Game<'_>>,
        output: &mut Vec<u8>,
    ) {
        let (code, severity, number) = match fault.omitted() {
            Some((kind, number)) => (kind.code(), kind.severity(), number),
            None => (fault.code(), fault.severity(), 1),
        };
        if self.ignored.contains(&code) {
            return;
        }
        let text = match self.format {
            _ if self.ignored.contains(&fault.code()) => String::new(),
            FaultFormat::Text => self.with_excerpt(source, fault, game),
            FaultFormat::Short => short(source, fault),
            FaultFormat::Jsonl => json(source, fault),
            FaultFormat::Counts => String::new(),
        };
        let printed = Printed {
            code,
            severity,
            number,
            message: fault.message(),
            text: &text,
        };
        pack(&printed, output);
    }

    /// The text is safe for a terminal, though it may hold colours.
    fn with_excerpt(&self, source: &str, fault: &Diagnostic, game: Option<&Game<'_>>) -> String {
        let level = if fault.severity() == Severity::Error {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let title = level.clone().primary_title(printable(fault.message()));
        let title = self
            .renderer
            .render(&[Group::with_title(title.id(fault.code()))]);
        let render = |element: Element<'_>| {
            self.renderer
                .render(&[Group::with_level(level.clone()).element(element)])
        };
        let (line, column) = (fault.line(), fault.column());
        let mut origin = Origin::path(printable(source));
        if let Some(line) = line {
            origin = origin.line(line as usize);
        }
        if let Some(column) = column {
            origin = origin.char_column(column as usize);
        }
        let origin = render(origin.into());
        let (Some(game), Some(line), Some(span)) = (game, line, fault.span()) else {
            return format!("{title}\n{origin}\n\n");
        };
        let Some(Excerpt { text, span }) = Excerpt::new(game, &span) else {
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

fn short(source: &str, fault: &Diagnostic) -> String {
    let space = if fault.line().is_some() { "" } else { " " };
    printable(&format!("{source}:{space}{fault}")).into_owned() + "\n"
}

fn json(source: &str, fault: &Diagnostic) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        source: &'a str,
        #[serde(flatten)]
        fault: &'a Diagnostic,
    }
    String::from_utf8(json_line(&Line { source, fault })).expect("JSON is UTF-8")
}
