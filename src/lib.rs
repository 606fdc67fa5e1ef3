//! asyncify compiles straight-line code to plain callback JavaScript.
//!
//! ```
//! let source = "fs: require('fs')\nconsole.log(fs.readFile('a.txt', %%))\n";
//! let output = asyncify::compile(source, &asyncify::Options::default())?;
//! assert!(output.code.contains("fs.readFile('a.txt', function (error, result) {"));
//! # Ok::<(), asyncify::Error>(())
//! ```
//!
//! ```text
//! source ─ grammar.pest ─▶ semantic nodes ─ names ─▶ compile(flow) ─▶ output nodes ─▶ JavaScript
//!          syntax/         semantic/        names/   flow/            output/
//! ```

#![warn(missing_docs)]

mod bundle;
mod diagnostic;
mod flow;
pub mod fs;
pub mod limits;
mod loader;
mod names;
mod output;
mod runtime;
pub mod semantic;
mod source;
mod syntax;

pub use diagnostic::catalogue::CODES;
pub use diagnostic::{Diagnostic, Error, Severity};
pub use loader::Loader;
pub use source::Span;

use std::path::PathBuf;
use std::sync::Arc;

/// How to compile.
#[derive(Clone)]
pub struct Options {
    /// The source's path, for `__file__`, diagnostics and finding includes. It is not read.
    pub path: PathBuf,
    /// Globals of the host, as if every file declared them with `extern`.
    pub externs: Vec<String>,
    /// The value of `__debug__`.
    pub debug: i64,
    /// Where else to look for an `include` whose path does not start with `./` or `../`.
    pub include_folders: Vec<PathBuf>,
    /// Supplies included files: [`fs::Disk`], or one of your own. Without one, `include` is an error.
    pub loader: Option<Arc<dyn Loader>>,
}

impl Default for Options {
    fn default() -> Self {
        Self { path: "<input>".into(), externs: Vec::new(), debug: 0, include_folders: Vec::new(), loader: None }
    }
}

/// A compiled program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// The JavaScript.
    pub code: String,
    /// What compiled, but looks like a mistake.
    pub warnings: Vec<Diagnostic>,
    /// The source's own path, then each included file.
    pub files: Vec<PathBuf>,
}

/// Compiles `source`, which is text or the bytes of a UTF-8 file, together with all it includes.
pub fn compile(source: impl AsRef<[u8]>, options: &Options) -> Result<Output, Error> {
    limits::with_deep_stack(|| bundle::Bundle::compile(source.as_ref(), options))
}
