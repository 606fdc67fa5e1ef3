//! The forms in which a diagnostic is shown.

use super::{Diagnostic, Edit, Fix, Label, Place, Severity};
use serde_json::{Value, json};
use std::fmt::{self, Display, Write};

impl Diagnostic {
    /// One line: `file:line:column: error[code]: message`.
    pub fn short(&self) -> String {
        let Self { file, line, column, severity, code, message, .. } = self;
        let place = if *line == 0 { String::new() } else { format!(":{line}:{column}") };
        format!("{}{place}: {severity}[{code}]: {message}", file.display())
    }

    /// The fields as JSON, with the primary label's byte range as `span`.
    pub fn json(&self) -> Value {
        let primary = self.labels.first().map(|label| &label.place);
        let bytes = primary.map(|place| &place.bytes);
        json!({
            "file": self.file.to_string_lossy(),
            "line": primary.map(|place| place.line),
            "column": primary.map(|place| place.column),
            "span": bytes.map(|bytes| json!({"start": bytes.start, "end": bytes.end})),
            "severity": self.severity.to_string(),
            "code": self.code,
            "message": self.message,
            "help": self.help,
            "labels": self.labels.iter().map(Label::json).collect::<Value>(),
            "fixes": self.fixes.iter().map(Fix::json).collect::<Value>(),
        })
    }

    /// The short form, then each labelled source line and the help, without colour.
    pub fn plain(&self) -> String {
        let mut report = self.short();
        let text = &self.excerpts.text;
        for label in &self.excerpts.labels {
            let blank = |character| if character == '\t' { '\t' } else { ' ' };
            let lead: String =
                text[label.shown.start..label.marked.start].chars().map(blank).collect();
            let carets = "^".repeat(text[label.marked.clone()].chars().count().max(1));
            let line = &text[label.shown.clone()];
            let _ = write!(
                report,
                "\n{:>5} | {line}      | {lead}{carets} {}",
                label.line, label.words
            );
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
        let theme =
            if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let mut report = String::new();
        let _ = GraphicalReportHandler::new_themed(theme)
            .with_wrap_lines(false)
            .render_report(&mut report, self);
        report
    }
}

impl Place {
    fn json(&self) -> Value {
        json!({
            "start": self.bytes.start,
            "end": self.bytes.end,
            "line": self.line,
            "column": self.column,
            "endLine": self.end_line,
            "endColumn": self.end_column,
        })
    }
}

impl Label {
    fn json(&self) -> Value {
        let mut object = self.place.json();
        object["length"] = self.length.into();
        object["message"] = self.message.as_str().into();
        object
    }
}

impl Fix {
    fn json(&self) -> Value {
        let edit = |edit: &Edit| {
            let mut object = edit.place.json();
            object["text"] = edit.text.as_str().into();
            object
        };
        json!({"safe": self.is_safe, "edits": self.edits.iter().map(edit).collect::<Value>()})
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
        Some(if self.severity == Severity::Error {
            miette::Severity::Error
        } else {
            miette::Severity::Warning
        })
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
