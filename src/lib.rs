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
#[cfg(feature = "commands")]
#[doc(hidden)]
pub mod cli;
mod codegen;
mod diagnostic;
pub mod files;
mod flow;
mod format;
#[cfg(feature = "commands")]
mod inspect;
pub mod limits;
mod names;
mod output;
mod runtime;
pub mod semantic;
mod source;
mod syntax;
pub mod visit;

pub use diagnostic::catalogue::CODES;
pub use diagnostic::{Diagnostic, Error, Severity};
pub use files::{Build, Loader};
pub use format::Format;
pub use output::SourceMap;
pub use source::Span;
pub use syntax::Syntax;

use bundle::{Bundle, Purpose};
use std::path::{Path, PathBuf};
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
    /// Supplies included files: [`files::Disk`], or one of your own. Without one, `include` is an error.
    pub loader: Option<Arc<dyn Loader>>,
    /// The module format.
    pub format: Format,
    /// Whether an ES module leaves `require`, `__filename` and `__dirname` to a bundler.
    pub bundled: bool,
    /// Whether to make [`Output::map`].
    pub source_map: bool,
    /// Whether an `Error` gains a line in its stack for each wait that it passes up through.
    pub async_stacks: bool,
    /// Whether warnings count as errors.
    pub deny_warnings: bool,
    /// The front end. By default it is S-expressions for a `.lisp` file, and the dialect for any other.
    pub syntax: Option<Syntax>,
    /// Called on the tree of each file, included ones too, with its path, before names are checked.
    pub rewrite: Option<Rewrite>,
}

/// A change to a file's tree, usually made with [`visit::walk`].
pub type Rewrite = Arc<dyn Fn(&mut semantic::Block, &Path) + Send + Sync>;

impl Options {
    fn syntax_of_entry(&self) -> Syntax {
        self.syntax.unwrap_or_else(|| Syntax::of(&self.path))
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            path: "<input>".into(),
            externs: Vec::new(),
            debug: 0,
            include_folders: Vec::new(),
            loader: None,
            format: Format::default(),
            bundled: false,
            source_map: false,
            async_stacks: false,
            deny_warnings: false,
            syntax: None,
            rewrite: None,
        }
    }
}

/// A compiled program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// The JavaScript.
    pub code: String,
    /// The source map, if it was asked for. The code does not name it.
    pub map: Option<SourceMap>,
    /// What compiled, but looks like a mistake.
    pub warnings: Vec<Diagnostic>,
    /// The source's own path, then each included file.
    pub files: Vec<PathBuf>,
}

/// Compiles `source`, which is text or the bytes of a UTF-8 file, together with all it includes.
///
/// ```
/// use asyncify::{Format, Options};
/// use std::{collections::HashMap, path::PathBuf, sync::Arc};
///
/// let files = HashMap::from([(PathBuf::from("sizes.fs"), "export small: 1".to_owned())]);
/// let options = Options { format: Format::Esm, loader: Some(Arc::new(files)), ..Options::default() };
/// let output = asyncify::compile("include './sizes.fs' as sizes\nexport size: sizes.small", &options)?;
/// assert!(output.code.ends_with("export { size };\n"));
///
/// let error = asyncify::compile("consle.log(1)", &options).unwrap_err();
/// assert_eq!(error.diagnostics[0].help.as_deref(), Some("did you mean `console`?"));
/// # Ok::<(), asyncify::Error>(())
/// ```
pub fn compile(source: impl AsRef<[u8]>, options: &Options) -> Result<Output, Error> {
    Bundle::compile(source.as_ref(), options, Purpose::Code)
}

/// The same diagnostics, without making the code.
pub(crate) fn check(source: impl AsRef<[u8]>, options: &Options) -> Result<Output, Error> {
    Bundle::compile(source.as_ref(), options, Purpose::Check)
}

/// One parsed file.
#[derive(Clone, Debug)]
pub struct Tree {
    /// Its statements.
    pub program: semantic::Block,
    text: String,
}

impl Tree {
    /// The text that the spans refer to.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// Parses one file. Names are not checked, and includes are not read, until [`compile_tree`].
pub fn parse(source: impl AsRef<[u8]>, options: &Options) -> Result<Tree, Error> {
    Bundle::parse(source.as_ref(), options)
}

/// Compiles a tree, which may have been rewritten. See [`visit`] for an example.
pub fn compile_tree(tree: Tree, options: &Options) -> Result<Output, Error> {
    Bundle::compile_tree(tree, options)
}
