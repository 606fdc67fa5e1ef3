//! `##` lines, as JSDoc.

use super::writer::Writer;
use crate::semantic::Documentation;
use crate::source::{BLANKS, Span, line_around};

/// Their comment declares a type, and may stand alone.
const TYPE_TAGS: [&str; 3] = ["@typedef", "@callback", "@import"];

/// The text of each line, without its `## `.
#[derive(Default)]
pub(super) struct Lines(Vec<Span>);

impl Writer<'_> {
    /// Those of a statement or a member that starts at `start`.
    pub fn lines_above(&self, start: u32, documentation: &Option<Box<Documentation>>) -> Lines {
        let Some(documentation) = documentation else { return Lines::default() };
        let text = self.analysis.text();
        let above = |line: &Span| Some(line_around(text, line.start.checked_sub(1)? as usize));
        let own = line_around(text, start as usize);
        let lines = std::iter::successors(above(&own), above);
        let count = documentation.0.split('\n').count();
        let mut lines: Vec<_> = lines.take(count).map(|line| self.without_signs(line)).collect();
        lines.reverse();
        Lines(lines)
    }

    fn without_signs(&self, line: Span) -> Span {
        let text = self.source(line).trim_start_matches(BLANKS).trim_start_matches("##");
        let text = text.strip_prefix(' ').unwrap_or(text);
        Span::at(line.end as usize - text.len(), text.trim_end().len())
    }

    pub fn has_tag(&self, lines: &Lines, tags: &[&str]) -> bool {
        let mut words = lines.0.iter().flat_map(|&line| self.source(line).split([' ', '{']));
        words.any(|word| tags.contains(&word))
    }

    /// It ends where a line starts.
    pub fn document(&mut self, lines: &Lines) {
        self.documented.extend(lines.0.iter().map(|line| line.start));
        self.comment(lines, true);
    }

    /// The same text again, for a second declaration of one thing.
    pub fn repeat_documentation(&mut self, lines: &Lines) {
        if !self.has_tag(lines, &TYPE_TAGS) {
            self.comment(lines, false);
        }
    }

    fn comment(&mut self, Lines(lines): &Lines, is_mapped: bool) {
        if lines.is_empty() {
            return;
        }
        self.write("/**");
        for &line in lines {
            if lines.len() > 1 {
                self.line(" *");
            }
            let text = self.source(line).replace("*/", "*\\/");
            self.write(if text.is_empty() { "" } else { " " });
            if is_mapped {
                self.word(&text, line);
                self.note_imports_in(&text);
            } else {
                self.write(&text);
            }
        }
        if lines.len() > 1 {
            self.new_line();
        }
        self.write(" */");
        self.new_line();
    }

    /// The comments that declare a type, and document nothing.
    pub fn lone_types(&mut self) {
        let mut runs: Vec<Lines> = Vec::new();
        let mut last_end = None;
        for comment in self.analysis.comments() {
            let line = line_around(self.analysis.text(), comment.start as usize);
            let text = self.without_signs(line);
            if !self.source(line).trim_start().starts_with("##")
                || self.documented.contains(&text.start)
            {
                continue;
            }
            match runs.last_mut().filter(|_| last_end == line.start.checked_sub(1)) {
                Some(run) => run.0.push(text),
                None => runs.push(Lines(vec![text])),
            }
            last_end = Some(line.end);
        }
        runs.retain(|run| self.has_tag(run, &TYPE_TAGS));
        for run in &runs {
            self.new_line();
            self.document(run);
            self.write(";");
        }
    }
}
