//! The forms in which a diagnostic is shown.

use super::excerpt::Label;
use super::{Diagnostic, Severity};
use serde_json::{Value, json};
use std::fmt::{self, Display, Write};

impl Diagnostic {
    /// One line: `file:line:column: error[code]: message`.
    pub fn short(&self) -> String {
        let Self { file, line, column, severity, code, message, .. } = self;
        let place = if *line == 0 { String::new() } else { format!(":{line}:{column}") };
        format!("{}{place}: {severity}[{code}]: {message}", file.display())
    }

    /// An object with `file`, `line`, `column`, `severity`, `code`, `message`, `help` and `labels`.
    pub fn json(&self) -> Value {
        let label = |label: &Label| json!({"line": label.line, "column": label.column, "length": label.length, "message": label.words});
        json!({
            "file": self.file.to_string_lossy(),
            "line": (self.line > 0).then_some(self.line),
            "column": (self.line > 0).then_some(self.column),
            "severity": self.severity.to_string(),
            "code": self.code,
            "message": self.message,
            "help": self.help,
            "labels": self.excerpts.labels.iter().map(label).collect::<Value>(),
        })
    }

    /// The short form, then each labelled source line and the help, without colour.
    pub fn plain(&self) -> String {
        let mut report = self.short();
        let text = &self.excerpts.text;
        for label in &self.excerpts.labels {
            let blank = |character| if character == '\t' { '\t' } else { ' ' };
            let lead: String = text[label.shown.start..label.marked.start].chars().map(blank).collect();
            let carets = "^".repeat(text[label.marked.clone()].chars().count().max(1));
            let line = &text[label.shown.clone()];
            let _ = write!(report, "\n{:>5} | {line}      | {lead}{carets} {}", label.line, label.words);
        }
        if let Some(help) = &self.help {
            let _ = write!(report, "\n help: {help}");
        }
        report + "\n" + self.diff.as_deref().unwrap_or_default()
    }

    /// The report as miette draws it.
    #[cfg(feature = "fancy")]
    pub fn fancy(&self, colour: bool) -> String {
        use miette::{GraphicalReportHandler, GraphicalTheme};
        let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let mut report = String::new();
        let _ = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).render_report(&mut report, self);
        report
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}

impl miette::Diagnostic for Diagnostic {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(format!("{}[{}]", self.severity, self.code)))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(if self.severity == Severity::Error { miette::Severity::Error } else { miette::Severity::Warning })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        Some(&self.excerpts)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = miette::LabeledSpan> + '_>> {
        Some(Box::new(self.excerpts.labelled_spans()))
    }
}
