//! Runs the stages over the entry file and everything it includes, and joins their output.

mod includes;

use crate::codegen::Generator;
use crate::diagnostic::{Diagnostic, Error, Problem, Severity, catalogue};
use crate::files::resolved;
use crate::flow::{Setting, module_variable};
use crate::limits::{MAX_DIAGNOSTICS, MAX_SOURCE_BYTES, with_deep_stack};
use crate::names::{self, Names, Resolved};
use crate::output::{Printer, SourceMap};
use crate::runtime::Helpers;
use crate::semantic::Block;
use crate::source::{Source, Span};
use crate::{Format, Options, Output, Syntax, Tree, format, syntax};
use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};

/// What a compile is for.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Purpose<'p> {
    Code,
    /// Only the diagnostics.
    Check,
    Run,
    /// An entry of the REPL, with the names of those before it.
    Prompt(&'p [String]),
}

pub(crate) struct Bundle<'o> {
    options: &'o Options,
    purpose: Purpose<'o>,
    code: String,
    map: Option<SourceMap>,
    helpers: Helpers,
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    files: Vec<PathBuf>,
    /// The number of each included file that is done, by its identity.
    done: FxHashMap<PathBuf, usize>,
    /// The identity and name of each file that is being compiled, outermost first.
    chain: Vec<(PathBuf, String)>,
    globals: FxHashSet<CompactString>,
}

impl<'o> Bundle<'o> {
    fn new(options: &'o Options, purpose: Purpose<'o>) -> Self {
        let (code, helpers, diagnostics, done, chain, globals) = Default::default();
        let (files, map) = (vec![options.path.clone()], options.source_map.then(SourceMap::default));
        Self { options, purpose, code, map, helpers, diagnostics, errors: 0, files, done, chain, globals }
    }

    pub fn compile(bytes: &[u8], options: &'o Options, purpose: Purpose<'o>) -> Result<Output, Error> {
        with_deep_stack(|| {
            let mut bundle = Self::new(options, purpose);
            let parsed = bundle.parse_file(bytes, &options.path, options.syntax_of_entry());
            bundle.finish(parsed)
        })
    }

    pub fn parse(bytes: &[u8], options: &'o Options) -> Result<Tree, Error> {
        let mut bundle = Self::new(options, Purpose::Check);
        let parsed = with_deep_stack(|| bundle.parse_file(bytes, &options.path, options.syntax_of_entry()));
        let tree = parsed.map(|(source, program)| Tree { program, text: source.text.into_owned() });
        tree.ok_or(Error { diagnostics: bundle.diagnostics, files: bundle.files })
    }

    pub fn compile_tree(tree: Tree, options: &'o Options) -> Result<Output, Error> {
        with_deep_stack(|| {
            Self::new(options, Purpose::Code).finish(Some((Source::new(&options.path, &tree.text), tree.program)))
        })
    }

    fn finish(mut self, entry: Option<(Source<'_>, Block)>) -> Result<Output, Error> {
        let options = self.options;
        if let Some((source, program)) = entry {
            self.start_output(&source);
            self.file(source, program, None);
        }
        let Self { mut code, map, helpers, diagnostics, errors, files, .. } = self;
        if errors > 0 {
            return Err(Error { diagnostics, files });
        }
        code.push('\n');
        helpers.write(&mut code, options.format.indent());
        options.format.close(&mut code);
        Ok(Output { code, map: map.map(SourceMap::finish), warnings: diagnostics, files })
    }

    fn parse_file<'t>(&mut self, bytes: &'t [u8], path: &Path, syntax: Syntax) -> Option<(Source<'t>, Block)> {
        let source = self.decode(bytes, path)?;
        let program = syntax::parse(&source.text, syntax).map_err(|problems| self.report(problems, &source)).ok()?;
        Some((source, program))
    }

    /// Compiles one file, after those that it includes.
    fn file(&mut self, source: Source<'_>, mut program: Block, identity: Option<PathBuf>) {
        let (path, is_included) = (&source.path, !self.chain.is_empty());
        self.options.rewrite.iter().for_each(|rewrite| rewrite(&mut program, path));
        let mut settings = names::Settings::new(&source, self.options, is_included);
        if let (Purpose::Prompt(names), false) = (self.purpose, is_included) {
            settings.lasting = Some(names);
        }
        let Resolved { names, includes, problems } = names::resolve(&mut program, &settings);
        self.report(problems, &source);

        // The entry file's identity only serves to find cycles.
        let identify = || self.options.loader.as_ref().filter(|_| !includes.is_empty())?.identify(path).ok();
        self.chain.push((identity.or_else(identify).unwrap_or_default(), source.name()));
        let mut numbers = Vec::new();
        for (wanted, span) in includes {
            match self.include(&wanted, span, path) {
                Ok(number) => numbers.push(number),
                Err(problem) => self.report([*problem], &source),
            }
        }
        self.chain.pop();
        if self.errors > 0 || self.purpose == Purpose::Check {
            return;
        }

        self.write_file(program, names, &source, &numbers, is_included);
    }

    fn write_file(
        &mut self,
        mut program: Block,
        mut names: Names,
        source: &Source,
        includes: &[usize],
        is_included: bool,
    ) {
        let (options, number) = (self.options, self.done.len() + 1);
        let is_esm = options.format == Format::Esm;
        for global in names.globals() {
            if self.globals.insert(global.clone()) && is_esm && !options.bundled {
                self.code.extend(format::node_global(global));
            }
        }
        names.spell(if is_included { None } else { Some(&self.globals) });
        let has_imports = is_included && program.imports().next().is_some();
        let folder = if has_imports { self.folder_from_entry(&source.path) } else { PathBuf::new() };
        let place_of = options.async_stacks.then(|| source.place_names());
        let setting = Setting {
            is_esm,
            included: is_included.then_some((number, &folder)),
            includes,
            place_of: place_of.as_deref(),
            notes_waits: self.purpose == Purpose::Run && !is_included,
            ..Setting::new(&names, &self.helpers)
        };
        let mut generator = Generator::new(setting, self.map.is_some());
        generator.print_functions(&mut program);
        self.code.reserve(generator.printed_bytes * 5 / 4);
        let output = generator.compile(&program);

        let mut printer = Printer::new(&output, &mut self.code, options.format.indent(), self.map.is_some());
        if is_included {
            printer.included_file(&source.name(), &module_variable(number));
        } else {
            printer.entry_file();
        }
        if let (Some(map), Some(marks)) = (&mut self.map, printer.marks) {
            if self.purpose != Purpose::Code {
                map.add_functions(source, names.titles.iter().map(|(title, span)| (title.as_str(), *span)));
            }
            map.add_file(source, &marks, &self.code);
        }
    }

    fn folder_from_entry(&self, file: &Path) -> PathBuf {
        let folder = |file: &Path| Some(resolved(file.parent()?, self.options.loader.as_deref()?));
        folder(file)
            .zip(folder(&self.options.path))
            .and_then(|(own, entry)| pathdiff::diff_paths(own, entry))
            .unwrap_or_default()
    }

    fn decode<'t>(&mut self, bytes: &'t [u8], path: &Path) -> Option<Source<'t>> {
        let (shown, problem): (_, fn(Span) -> _) = match str::from_utf8(bytes) {
            _ if bytes.len() > MAX_SOURCE_BYTES => ("".into(), catalogue::too_large),
            Ok(text) => return Some(Source::new(path, text)),
            Err(_) => (String::from_utf8_lossy(bytes), catalogue::not_utf8),
        };
        let source = Source::new(path, &shown);
        let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        self.report([*problem(Span::new(at, at))], &source);
        None
    }

    fn start_output(&mut self, source: &Source) {
        if source.text.starts_with("#!") {
            self.code.extend(source.text.split(['\n', '\u{2028}', '\u{2029}']).take(1).chain(["\n"]));
        }
        self.code.push_str("// Generated by asyncify. Edit the source instead.");
        self.options.format.open(&mut self.code);
    }

    fn report(&mut self, problems: impl IntoIterator<Item = Problem>, source: &Source) {
        for mut problem in problems {
            if self.options.deny_warnings {
                problem.severity = Severity::Error;
            }
            let warnings =
                self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Warning).count();
            self.errors += usize::from(problem.is_error());
            match if problem.is_error() { self.errors } else { warnings + 1 } {
                ..=MAX_DIAGNOSTICS => self.diagnostics.push(problem.locate(source)),
                count if count == MAX_DIAGNOSTICS + 1 && problem.is_error() => {
                    self.diagnostics.push(catalogue::too_many_errors(problem.span()).locate(source));
                }
                _ => {}
            }
        }
    }
}
