//! Errors and warnings. A stage raises a [`Problem`], which becomes a [`Diagnostic`] once it is
//! tied to a file. Their words are in `catalogue.rs` and `habits.rs`.

// Some are raised only by the commands.
#[cfg_attr(not(feature = "commands"), allow(dead_code))]
pub(crate) mod catalogue;
#[cfg_attr(not(feature = "commands"), allow(dead_code))]
mod code;
mod excerpt;
mod habits;
mod problem;
mod report;

pub(crate) use code::Code;
pub use code::{CODES, explanation};
pub(crate) use habits::Habit;
pub(crate) use problem::{Problem, Repair};

use crate::source::Span;
use excerpt::Excerpts;
use std::fmt;
use std::ops::Range;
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

/// A stretch of a file. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Place {
    /// In the file as it is saved, with its byte order mark and its own line ends.
    pub bytes: Range<usize>,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

/// A place that a diagnostic points at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Label {
    /// Where.
    pub place: Place,
    /// How many characters of its first line it covers.
    pub length: usize,
    /// What is there.
    pub message: String,
}

/// A change that mends a mistake.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fix {
    /// Whether it surely keeps what was meant, so that it can be applied unseen.
    pub is_safe: bool,
    /// In source order. They do not overlap.
    pub edits: Vec<Edit>,
}

/// A replacement of text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edit {
    /// What goes.
    pub place: Place,
    /// What comes, with the file's own line ends.
    pub text: String,
}

/// An error or a warning at a place in a file.
///
/// It is a [`miette::Diagnostic`], so `Display` gives only the message; [`Diagnostic::plain`] gives
/// a report.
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
    /// For `out-of-date` and `not-formatted`, a unified diff to what the file should hold.
    pub diff: Option<String>,
    /// The first is the primary one. There is none when the file as a whole is at fault.
    pub labels: Vec<Label>,
    /// The ways to mend it. At most one is safe.
    pub fixes: Vec<Fix>,
    excerpts: Excerpts,
}

impl Diagnostic {
    pub(crate) fn file_error(verb: &str, path: &Path, cause: &std::io::Error) -> Self {
        let help = if cause.kind() == std::io::ErrorKind::IsADirectory {
            "folders go with `--out-dir`"
        } else {
            ""
        };
        catalogue::cannot(Span::default(), verb, path, cause, help).about(path)
    }

    /// Adds the diff from what its file holds to what it should. `state` names the latter.
    pub(crate) fn with_diff(self, old: &str, new: &str, state: &str) -> Self {
        let name = self.file.display().to_string();
        let lines = similar::TextDiff::from_lines(old, new);
        let diff = lines.unified_diff().header(&name, &format!("{name}\t({state})")).to_string();
        Self { diff: Some(diff), ..self }
    }
}

/// Why a compile failed: at least one error, and any warnings.
#[derive(Clone)]
pub struct Error {
    /// In source order within each file.
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read before the compile gave up, or was looked for in vain.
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
