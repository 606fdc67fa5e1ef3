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

mod analysis;
mod bundle;
#[cfg(feature = "commands")]
#[doc(hidden)]
pub mod cli;
mod codegen;
mod diagnostic;
#[cfg(feature = "commands")]
mod editor;
pub mod files;
mod flow;
mod format;
mod formatter;
mod globals;
#[cfg(feature = "commands")]
mod inspect;
mod interface;
mod keywords;
pub mod limits;
mod loader;
mod lock;
mod names;
#[doc(hidden)]
pub mod options;
mod output;
mod parallel;
mod runtime;
pub mod semantic;
#[cfg(feature = "commands")]
mod server;
mod source;
mod symbols;
mod syntax;
mod text;
#[cfg(feature = "commands")]
mod typed_view;
#[cfg(feature = "commands")]
mod typescript;
pub mod visit;

pub use analysis::{Analysis, Fixed, Symbol, analyse, fix};
pub use bundle::Output;
pub use diagnostic::{CODES, Diagnostic, Edit, Error, Fix, Label, Place, Severity, explanation};
pub use files::Build;
pub use format::{Extension, Format};
pub use formatter::format;
pub use loader::Loader;
pub use names::Reference;
#[doc(inline)]
pub use options::{Options, Rewrite};
pub use output::SourceMap;
pub use source::Span;
pub use symbols::{SymbolId, SymbolKind};
pub use syntax::{Syntax, Token, TokenKind};

use analysis::{Depth, Subject};
use bundle::{Bundle, Purpose};
use source::Source;
use syntax::Parsed;

/// Compiles `source`, which is text or the bytes of a UTF-8 file, together with all it includes.
///
/// ```
/// use asyncify::{Format, Options};
/// use std::{collections::HashMap, path::PathBuf, sync::Arc};
///
/// let files = HashMap::from([(PathBuf::from("sizes.fs"), "export small: 1".to_owned())]);
/// let mut options = Options { format: Format::Esm, ..Options::default() };
/// options.loader = Some(Arc::new(files));
/// let source = "include './sizes.fs' as sizes\nexport size: sizes.small";
/// let output = asyncify::compile(source, &options)?;
/// assert!(output.code.ends_with("export { size };\n"));
///
/// let error = asyncify::compile("consle.log(1)", &options).unwrap_err();
/// assert_eq!(error.diagnostics[0].help.as_deref(), Some("did you mean `console`?"));
/// # Ok::<(), asyncify::Error>(())
/// ```
pub fn compile(source: impl AsRef<[u8]>, options: &Options) -> Result<Output, Error> {
    Bundle::compile_source(source.as_ref(), options, Purpose::Code)
}

/// One parsed file.
#[derive(Clone, Debug)]
pub struct Tree {
    /// Its statements.
    pub program: semantic::Block,
    source: Source<'static>,
}

impl Tree {
    /// The text that the spans refer to.
    pub fn text(&self) -> &str {
        &self.source.text
    }
}

/// Parses one file, and fails on a syntax error. Names are not checked, and includes are not read,
/// until [`compile_tree`]. For a tree of a broken file, see [`analyse`].
pub fn parse(source: impl AsRef<[u8]>, options: &Options) -> Result<Tree, Error> {
    let (source, parsed) = Subject::entry(options, Depth::Compile).parse(source.as_ref());
    if parsed.problems.is_empty() {
        return Ok(Tree { program: parsed.program, source: source.into_owned() });
    }
    let diagnostics = parsed.problems.into_iter().map(|problem| problem.locate(&source)).collect();
    Err(Error { diagnostics, files: vec![options.path.clone()] })
}

/// Compiles a tree, which may have been rewritten. See [`visit`] for an example.
pub fn compile_tree(tree: Tree, options: &Options) -> Result<Output, Error> {
    let Tree { program, mut source } = tree;
    source.path.clone_from(&options.path);
    limits::with_deep_stack(|| {
        let mut analysis =
            Subject::entry(options, Depth::Compile).resolve(source, Parsed::of(program));
        Bundle::compile(&mut analysis, options, Purpose::Code)
    })
}
