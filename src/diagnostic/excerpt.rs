//! The source lines that a diagnostic shows. It keeps only those, cut to a readable length.

use crate::source::{Source, Span};
use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};
use std::ops::Range;

/// How many bytes of a long line are shown on each side of the place.
const REACH: usize = 80;

#[derive(Clone, Debug, Default)]
pub(super) struct Excerpts {
    file: String,
    /// The shown lines, each with a line end.
    pub text: String,
    pub labels: Vec<Marker>,
}

#[derive(Clone, Debug)]
pub(super) struct Marker {
    pub words: String,
    pub line: usize,
    /// In characters.
    pub column: usize,
    /// The shown line and the marked part of it, as ranges of `Excerpts::text`.
    pub shown: Range<usize>,
    pub marked: Range<usize>,
}

impl Excerpts {
    pub fn new(source: &Source, labels: &[(Span, String)]) -> Self {
        let mut excerpts = Self { file: source.name(), text: String::new(), labels: Vec::new() };
        for (span, words) in labels {
            excerpts.add(source, *span, words.clone());
        }
        excerpts
    }

    fn add(&mut self, source: &Source, span: Span, words: String) {
        let (line, whole) = source.line(span.start);
        let text = &source.text[whole.range()];
        let start = text.floor_char_boundary((span.start - whole.start) as usize);
        let (from, to) = if text.len() <= 2 * REACH {
            (0, text.len())
        } else {
            (
                text.floor_char_boundary(start.saturating_sub(REACH)),
                text.floor_char_boundary(start + REACH),
            )
        };
        let end = text
            .floor_char_boundary(span.end.saturating_sub(whole.start) as usize)
            .clamp(start, to);

        let mut shown = String::from(if from > 0 { "…" } else { "" });
        shown.extend(text[from..start].chars().map(visible));
        let mark_start = shown.len();
        shown.extend(text[start..end].chars().map(visible));
        let mark_end = shown.len();
        shown.extend(text[end..to].chars().map(visible));
        shown.push_str(if to < text.len() { "…\n" } else { "\n" });

        let same_line = self
            .labels
            .iter()
            .find(|other| other.line == line + 1 && self.text[other.shown.clone()] == shown);
        let base = same_line.map(|other| other.shown.start).unwrap_or_else(|| {
            self.text.push_str(&shown);
            self.text.len() - shown.len()
        });
        self.labels.push(Marker {
            words,
            line: line + 1,
            column: text[..start].chars().count() + 1,
            shown: base..base + shown.len(),
            marked: base + mark_start..base + mark_end,
        });
    }

    pub fn labelled_spans(&self) -> impl Iterator<Item = LabeledSpan> {
        self.labels.iter().enumerate().map(|(index, label)| {
            let make = if index == 0 {
                LabeledSpan::new_primary_with_span
            } else {
                LabeledSpan::new_with_span
            };
            make(Some(label.words.clone()), label.marked.clone())
        })
    }
}

/// Keeps a source file from sending control codes to the terminal.
pub(super) fn visible(character: char) -> char {
    if (character.is_control() && character != '\t')
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    {
        char::REPLACEMENT_CHARACTER
    } else {
        character
    }
}

impl SourceCode for Excerpts {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds = |label: &&Marker| {
            label.marked.start == span.offset() && span.offset() + span.len() < label.shown.end
        };
        let label = self.labels.iter().find(holds).ok_or(MietteError::OutOfBounds)?;
        let bytes = self.text[label.shown.clone()].as_bytes();
        let line = label.line - 1;
        let column = label.column - 1;
        Ok(Box::new(MietteSpanContents::new_named(
            self.file.clone(),
            bytes,
            label.shown.clone().into(),
            line,
            column,
            1,
        )))
    }
}
