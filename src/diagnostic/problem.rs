//! A mistake as a stage raises it, before it is tied to a file.

use super::excerpt::{Excerpts, visible};
use super::{Code, Diagnostic, Edit, Fix, Label, Place, Severity};
use crate::source::{Source, Span};
use std::path::Path;

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub code: Code,
    pub severity: Severity,
    pub message: String,
    /// The first is the primary one.
    labels: Vec<(Span, String)>,
    help: Option<String>,
    pub repairs: Vec<Repair>,
    /// Whether the help is to end with the user's own line, as the first repair leaves it.
    shows_repair: bool,
}

/// A fix, before it is tied to a file.
#[derive(Clone, Debug)]
pub(crate) struct Repair {
    pub is_safe: bool,
    /// In source order.
    pub edits: Vec<(Span, String)>,
}

impl Repair {
    pub fn replace(span: Span, text: &str) -> Self {
        Self { is_safe: true, edits: vec![(span, text.to_owned())] }
    }

    pub fn and(mut self, span: Span, text: &str) -> Self {
        self.edits.push((span, text.to_owned()));
        self
    }

    pub fn safe_if(self, is_safe: bool) -> Self {
        Self { is_safe: self.is_safe && is_safe, ..self }
    }

    /// The line of the first edit, once it is mended, if that is short enough to quote.
    fn preview(&self, source: &Source) -> Option<String> {
        const LONGEST: usize = 120;
        let (_, line) = source.line(self.edits.first()?.0.start);
        if line.range().len() > LONGEST {
            return None;
        }
        let mut mended = source.text[line.range()].to_owned();
        for (span, text) in self.edits.iter().rev().filter(|(span, _)| span.end <= line.end) {
            let start = (span.start - line.start) as usize;
            mended.replace_range(start..start + span.range().len(), text);
        }
        let first_line = mended.lines().next()?.trim();
        (!first_line.is_empty()).then(|| one_line(first_line))
    }
}

impl Problem {
    pub(super) fn new(
        code: Code,
        message: String,
        labels: Vec<(Span, String)>,
        help: String,
    ) -> Self {
        Self {
            code,
            severity: code.severity(),
            message: one_line(&message),
            labels: labels.into_iter().map(|(span, words)| (span, one_line(&words))).collect(),
            help: (!help.is_empty()).then(|| one_line(&help)),
            repairs: Vec::new(),
            shows_repair: false,
        }
    }

    /// Adds a repair that the help already speaks of.
    pub fn or(mut self, repair: Repair) -> Self {
        self.repairs.push(repair);
        self
    }

    /// Adds the repair, if there is one, and has the help show its result.
    pub fn mended_by(mut self, repair: Option<Repair>) -> Self {
        self.shows_repair = true;
        self.repairs.extend(repair);
        self
    }

    pub fn span(&self) -> Span {
        self.labels[0].0
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// For a problem with a file as a whole.
    pub fn about(self, file: &Path) -> Diagnostic {
        Diagnostic {
            code: self.code.name(),
            severity: self.severity,
            message: self.message,
            help: self.help,
            file: file.to_owned(),
            line: 0,
            column: 0,
            diff: None,
            labels: Vec::new(),
            fixes: Vec::new(),
            excerpts: Excerpts::default(),
        }
    }

    pub fn locate(mut self, source: &Source) -> Diagnostic {
        let shown = self.repairs.first().filter(|_| self.shows_repair);
        if let Some(line) = shown.and_then(|repair| repair.preview(source)) {
            self.help = Some(match self.help {
                Some(help) => format!("{help} (here: `{line}`)"),
                None => format!("write `{line}`"),
            });
        }
        let labels: Vec<_> = self.labels.iter().map(|label| located_label(label, source)).collect();
        Diagnostic {
            line: labels[0].place.line,
            column: labels[0].place.column,
            labels,
            fixes: self.repairs.iter().map(|repair| located_fix(repair, source)).collect(),
            excerpts: Excerpts::new(source, &self.labels),
            ..self.about(&source.path)
        }
    }
}

fn located_label((span, message): &(Span, String), source: &Source) -> Label {
    let covered = source.text.get(span.range()).unwrap_or_default();
    let length = covered.chars().take_while(|&letter| letter != '\n').count();
    Label { place: place_of(*span, source), length, message: message.clone() }
}

fn located_fix(repair: &Repair, source: &Source) -> Fix {
    let edits = repair.edits.iter().map(|(span, text)| Edit {
        place: place_of(*span, source),
        text: text.replace('\n', source.saved_line_end()),
    });
    Fix { is_safe: repair.is_safe, edits: edits.collect() }
}

fn place_of(span: Span, source: &Source) -> Place {
    let line_and_column = |offset: u32| {
        let (index, line) = source.line(offset);
        let text = &source.text[line.range()];
        let before = &text[..text.floor_char_boundary((offset - line.start) as usize)];
        (index + 1, before.chars().count() + 1)
    };
    let (line, column) = line_and_column(span.start);
    let (end_line, end_column) = line_and_column(span.end);
    Place { bytes: source.saved_range(span), line, column, end_line, end_column }
}

/// Quoted source may be long or hold line ends, and a message is one readable line.
fn one_line(text: &str) -> String {
    const MOST: usize = 600;
    let mut line: String = text.chars().take(MOST).map(visible).collect();
    if text.chars().nth(MOST).is_some() {
        line.push('…');
    }
    line
}
