//! Errors and warnings. Their words are all in the catalogue.

pub(crate) mod catalogue;
mod excerpt;
pub(crate) mod habits;
mod report;

use crate::source::{Source, Span};
use excerpt::Excerpts;
use std::fmt;
use std::path::{Path, PathBuf};

/// Whether a diagnostic stops the compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// There is no output.
    Error,
    /// The program compiles, but probably does not do what was meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Severity::Error { "error" } else { "warning" })
    }
}

/// A catalogue entry as a compiler stage raises it, before it is tied to a file.
#[derive(Debug)]
pub(crate) struct Problem {
    pub code: &'static str,
    pub severity: Severity,
    message: String,
    /// The first is the primary one.
    labels: Vec<(Span, String)>,
    help: Option<String>,
}

pub(crate) type Fallible<T> = Result<T, Box<Problem>>;

impl Problem {
    pub fn span(&self) -> Span {
        self.labels[0].0
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether the text after it cannot be read with any confidence.
    pub fn spoils_the_rest(&self) -> bool {
        matches!(self.code, "unclosed-string" | "too-deep")
    }

    /// Whether it only says that the text makes no sense there, so a closer look may find the cause.
    pub fn is_general(&self) -> bool {
        matches!(
            self.code,
            "missing-value"
                | "unexpected-text"
                | "unclosed-bracket"
                | "missing-comma"
                | "missing-else"
                | "header-colon"
        )
    }

    /// For a problem with a file as a whole.
    pub fn about(self, file: &Path) -> Diagnostic {
        let Problem { code, severity, message, help, .. } = self;
        Diagnostic {
            code,
            severity,
            message,
            help,
            file: file.to_owned(),
            line: 0,
            column: 0,
            diff: None,
            excerpts: Excerpts::default(),
        }
    }

    pub fn locate(self, source: &Source) -> Diagnostic {
        let excerpts = Excerpts::new(source, self.labels);
        let (line, column) = excerpts.primary_place();
        let Problem { code, severity, message, help, .. } = self;
        Diagnostic { code, severity, message, help, file: source.path.clone(), line, column, diff: None, excerpts }
    }
}

/// An error or a warning at a place in a file.
///
/// It is a [`miette::Diagnostic`], so `Display` gives only the message; [`Diagnostic::plain`] gives a report.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// The stable name of this kind of mistake, such as `undefined-name`.
    pub code: &'static str,
    /// Error or warning.
    pub severity: Severity,
    /// The cause, in one line.
    pub message: String,
    /// The fix, where there is one.
    pub help: Option<String>,
    /// The file that holds the mistake.
    pub file: PathBuf,
    /// Counts from 1. It is 0 when the file as a whole is at fault.
    pub line: usize,
    /// Counts characters from 1.
    pub column: usize,
    /// For `out-of-date`, a unified diff from the file on disk to what it should hold.
    pub diff: Option<String>,
    excerpts: Excerpts,
}

impl Diagnostic {
    pub(crate) fn file_error(verb: &str, path: &Path, cause: &std::io::Error) -> Self {
        let help = if cause.kind() == std::io::ErrorKind::IsADirectory { "folders go with `--out-dir`" } else { "" };
        catalogue::cannot(Span::default(), verb, path, cause, help).about(path)
    }
}

/// Why a compile failed: at least one error, and any warnings.
#[derive(Clone)]
pub struct Error {
    /// In source order within each file.
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read before the compile gave up.
    pub files: Vec<PathBuf>,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics.iter().try_for_each(|diagnostic| writeln!(f, "{}", diagnostic.plain()))
    }
}

// `main` prints a returned error with `Debug`, and that should read as the report.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
