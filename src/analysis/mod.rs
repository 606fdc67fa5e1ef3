//! One file, read and resolved. Compiling, `check`, `inspect` and the REPL all start from this.

mod fixing;
mod modules;
mod queries;

pub use fixing::{Fixed, fix};
pub(crate) use modules::{Dependencies, include_candidates, is_absent};
pub use queries::Symbol;

use crate::diagnostic::{Diagnostic, Problem, Severity, catalogue};
use crate::format::Format;
use crate::limits::{MAX_DIAGNOSTICS, MAX_SOURCE_BYTES, with_deep_stack};
use crate::names::{self, Resolved};
use crate::options::Options;
use crate::semantic::Block;
use crate::source::{Source, Span};
use crate::syntax::{self, Doubts, Parsed, Recall, Syntax, Thoroughness, Token, Tokens};
use std::cell::RefCell;
use std::path::Path;

/// What is known of one file, which may be broken. See [`analyse`].
pub struct Analysis<'t> {
    pub(crate) source: Source<'t>,
    pub(crate) program: Block,
    /// Its problems are moved to `problems`.
    pub(crate) resolved: Resolved,
    pub(crate) dependencies: Dependencies,
    /// In source order.
    pub(crate) problems: Vec<Problem>,
    #[cfg_attr(not(feature = "commands"), expect(dead_code))]
    /// If the file has syntax errors.
    pub(crate) doubts: Option<Doubts>,
    pub(crate) tokens: Tokens,
}

/// How much an analysis is to find out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Only what the file exports. It looks at no other file.
    Exports,
    /// What a compile needs, and no more problems than it shows.
    Compile,
    /// Every problem.
    Problems,
    /// Tokens, references and scopes too.
    Everything,
}

/// One file to analyse, and the part that it plays.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'s> {
    pub options: &'s Options,
    pub path: &'s Path,
    pub is_included: bool,
    /// For an entry of the REPL: the names of those before it.
    pub session: Option<&'s [String]>,
    pub depth: Depth,
    /// For a text that is being edited.
    pub recall: Option<&'s RefCell<Recall>>,
}

/// Reads one file, and ties its names to their definitions. It cannot fail: a file with mistakes
/// gives as much of a tree as it has. With a loader, it reads what other files export.
///
/// ```
/// let source = "total: 0\nfunc add(n)\n    total += n ==\n    retrun\n";
/// let analysis = asyncify::analyse(source, &asyncify::Options::default());
/// let codes: Vec<_> = analysis.diagnostics().iter().map(|found| found.code).collect();
/// assert_eq!(codes, ["double-equals", "undefined-name"]);
///
/// let inside = source.find("+=").unwrap() as u32;
/// let names: Vec<_> = analysis.scope_at(inside).iter().map(|symbol| symbol.name).collect();
/// assert_eq!(names, ["n", "total", "add"]);
/// ```
pub fn analyse<'t>(source: &'t (impl AsRef<[u8]> + ?Sized), options: &Options) -> Analysis<'t> {
    Subject::entry(options, Depth::Everything).analyse(source.as_ref())
}

impl<'s> Subject<'s> {
    pub fn entry(options: &'s Options, depth: Depth) -> Self {
        Self {
            options,
            path: &options.path,
            is_included: false,
            session: None,
            depth,
            recall: None,
        }
    }

    pub fn analyse<'t>(self, bytes: &'t [u8]) -> Analysis<'t> {
        with_deep_stack(|| {
            let (source, parsed) = self.parse(bytes);
            self.resolve(source, parsed)
        })
    }

    pub fn syntax(self) -> Syntax {
        let is_entry = !self.is_included && self.depth != Depth::Exports;
        self.options.syntax.filter(|_| is_entry).unwrap_or_else(|| Syntax::of(self.path))
    }

    fn most_problems(self) -> usize {
        match self.depth {
            Depth::Exports => 0,
            Depth::Compile => MAX_DIAGNOSTICS,
            Depth::Problems | Depth::Everything => usize::MAX,
        }
    }

    pub fn parse<'t>(self, bytes: &'t [u8]) -> (Source<'t>, Parsed) {
        if bytes.len() > MAX_SOURCE_BYTES {
            return (
                Source::new(self.path, ""),
                Parsed::refused(catalogue::too_large(Span::default())),
            );
        }
        let Ok(text) = str::from_utf8(bytes) else {
            let source = Source::new(self.path, &String::from_utf8_lossy(bytes)).into_owned();
            let offset = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
            return (source, Parsed::refused(catalogue::not_utf8(Span::at(offset, 0))));
        };
        let source = Source::new(self.path, text);
        let keeps_tokens = self.depth == Depth::Everything;
        let thoroughness = Thoroughness { most_problems: self.most_problems(), keeps_tokens };
        let parsed = with_deep_stack(|| {
            syntax::parse(&source.text, self.syntax(), thoroughness, self.recall)
        });
        (source, parsed)
    }

    pub fn resolve<'t>(self, source: Source<'t>, parsed: Parsed) -> Analysis<'t> {
        let Parsed { mut program, mut problems, doubts, tokens } = parsed;
        let is_broken = !problems.is_empty();
        if let Some(rewrite) = self.options.rewrite.as_ref().filter(|_| !is_broken) {
            rewrite(&mut program, self.path);
        }
        let neighbours = modules::Neighbours::of(self);
        let request = names::Request {
            source: &source,
            externs: &self.options.externs,
            debug: self.options.debug,
            is_included: self.is_included,
            is_esm: self.options.format == Format::Esm,
            modules: &neighbours,
            is_open: self.syntax() == Syntax::Sexpr,
            session: self.session,
            doubts: is_broken.then_some(&doubts),
            // Each unknown name is compared with every known one.
            most_problems: self.most_problems().min(20 * MAX_DIAGNOSTICS),
            keeps_places: self.depth == Depth::Everything,
        };
        let mut resolved = with_deep_stack(|| names::resolve(&mut program, &request));
        problems.append(&mut resolved.problems);
        problems.sort_by_key(|problem| problem.span().start);
        if self.options.deny_warnings {
            problems.iter_mut().for_each(|problem| problem.severity = Severity::Error);
        }
        let dependencies = neighbours.found.into_inner();
        Analysis {
            source,
            program,
            resolved,
            dependencies,
            problems,
            doubts: is_broken.then_some(doubts),
            tokens,
        }
    }
}

impl Analysis<'_> {
    #[cfg(feature = "commands")]
    pub(crate) fn into_owned(self) -> Analysis<'static> {
        let Self { source, program, resolved, dependencies, problems, doubts, tokens } = self;
        let source = source.into_owned();
        Analysis { source, program, resolved, dependencies, problems, doubts, tokens }
    }

    /// The text that spans refer to.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The statements of the file.
    pub fn tree(&self) -> &Block {
        &self.program
    }

    /// Every error and warning, in source order.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.problems.iter().map(|problem| problem.clone().locate(&self.source)).collect()
    }

    /// Every token, comments too, in source order.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens.all
    }

    /// The byte of the file as it is saved, with its CRLF and byte order mark, for one of the text.
    pub fn saved_offset(&self, offset: u32) -> usize {
        self.source.saved_offset(offset)
    }

    /// The other way.
    pub fn offset_of_saved(&self, saved: usize) -> u32 {
        self.source.offset_of_saved(saved)
    }
}
