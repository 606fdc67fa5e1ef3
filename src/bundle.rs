//! Runs the stages over the entry file and everything it includes, and joins their output.

use crate::codegen::Generator;
use crate::diagnostic::{Diagnostic, Error, Problem, Severity, catalogue};
use crate::files::{resolved, tidy};
use crate::flow::{Setting, module_variable};
use crate::limits::{MAX_DIAGNOSTICS, MAX_NESTING, MAX_SOURCE_BYTES};
use crate::names::{self, Names, Resolved};
use crate::output::{Printer, SourceMap};
use crate::runtime::Helpers;
use crate::semantic::Block;
use crate::source::{Source, Span};
use crate::{Format, Options, Output, format, syntax};
use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};
use std::io;
use std::path::{Path, PathBuf};

pub(crate) struct Bundle<'o> {
    options: &'o Options,
    code: String,
    map: Option<SourceMap>,
    helpers: Helpers,
    /// Whether code is wanted, or only diagnostics.
    generates: bool,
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
    pub fn compile(bytes: &[u8], options: &'o Options, generates: bool) -> Result<Output, Error> {
        let (code, helpers, diagnostics, done, chain, globals) = Default::default();
        let (files, map) = (vec![options.path.clone()], options.source_map.then(SourceMap::default));
        let mut bundle =
            Self { options, code, map, helpers, generates, diagnostics, errors: 0, files, done, chain, globals };
        let identity = options.loader.as_ref().and_then(|loader| loader.identify(&options.path).ok());
        bundle.file(bytes, &options.path, identity.unwrap_or_default());
        let Self { mut code, map, helpers, diagnostics, errors, files, .. } = bundle;
        if errors > 0 {
            return Err(Error { diagnostics, files });
        }
        code.push('\n');
        helpers.write(&mut code, options.format.indent());
        options.format.close(&mut code);
        Ok(Output { code, map: map.map(SourceMap::finish), warnings: diagnostics, files })
    }

    /// Compiles one file, after those that it includes.
    fn file(&mut self, bytes: &[u8], path: &Path, identity: PathBuf) {
        let Some(source) = self.decode(bytes, path) else { return };
        let is_included = !self.chain.is_empty();
        if !is_included {
            self.start_output(&source);
        }
        let mut program = match syntax::parse(&source.text) {
            Ok(program) => program,
            Err(problems) => return self.report(problems, &source),
        };
        let settings =
            names::Settings { source: &source, externs: &self.options.externs, debug: self.options.debug, is_included };
        let Resolved { names, includes, problems } = names::resolve(&mut program, &settings);
        self.report(problems, &source);

        self.chain.push((identity, source.name()));
        let mut numbers = Vec::new();
        for (wanted, span) in includes {
            match self.include(&wanted, span, path) {
                Ok(number) => numbers.push(number),
                Err(problem) => self.report([*problem], &source),
            }
        }
        self.chain.pop();
        if self.errors > 0 || !self.generates {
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
            if self.globals.insert(global.clone()) && is_esm {
                self.code.extend(format::node_global(global));
            }
        }
        names.spell(if is_included { None } else { Some(&self.globals) });
        let has_imports = is_included && program.imports().next().is_some();
        let folder = if has_imports { self.folder_from_entry(&source.path) } else { PathBuf::new() };
        let place_of = options.async_stacks.then(|| source.place_names());
        let setting = Setting {
            names: &names,
            helpers: &self.helpers,
            is_esm,
            included: is_included.then_some((number, &folder)),
            includes,
            place_of: place_of.as_deref(),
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

    /// Compiles an included file unless that is done, and gives its number.
    fn include(&mut self, wanted: &str, span: Span, includer: &Path) -> Result<usize, Box<Problem>> {
        let failure = |error: io::Error, help: &str| catalogue::missing_include(span, wanted, &error.to_string(), help);
        let loader =
            self.options.loader.as_ref().ok_or_else(|| failure(io::Error::other("no loader was given"), ""))?;
        let candidates = self.candidates(wanted, includer);
        for location in &candidates {
            let opened = loader.identify(location).and_then(|identity| {
                let is_known =
                    self.done.contains_key(&identity) || self.chain.iter().any(|(open, _)| *open == identity);
                Ok((if is_known { Vec::new() } else { loader.read(location)? }, identity))
            });
            match opened {
                Ok((bytes, identity)) => return self.included_file(&bytes, identity, location, span),
                Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {}
                Err(error) => return Err(failure(error, "")),
            }
        }
        let mut tried: Vec<_> = candidates.iter().map(|path| format!("`{}`", tidy(path).display())).collect();
        tried.dedup();
        Err(failure(io::Error::other("there is no such file"), &format!("looked for {}", tried.join(", "))))
    }

    fn candidates(&self, wanted: &str, includer: &Path) -> Vec<PathBuf> {
        let beside = |file: &Path| file.parent().unwrap_or(Path::new("")).join(wanted);
        if wanted.starts_with("./") || wanted.starts_with("../") || Path::new(wanted).is_absolute() {
            return vec![beside(includer)];
        }
        let searched = self.options.include_folders.iter().map(|folder| folder.join(wanted));
        [beside(&self.options.path)].into_iter().chain(searched).chain([wanted.into()]).collect()
    }

    fn included_file(
        &mut self,
        bytes: &[u8],
        identity: PathBuf,
        location: &Path,
        span: Span,
    ) -> Result<usize, Box<Problem>> {
        if let Some(&number) = self.done.get(&identity) {
            return Ok(number);
        }
        if let Some(start) = self.chain.iter().position(|(open, _)| *open == identity) {
            let names: Vec<_> =
                self.chain[start..].iter().chain([&self.chain[start]]).map(|(_, name)| name.as_str()).collect();
            return Err(catalogue::include_cycle(span, &names.join(" → ")));
        }
        if self.chain.len() > MAX_NESTING {
            return Err(catalogue::too_deep(span, "includes"));
        }
        // A `..` after a symbolic link cannot be tidied away.
        let is_same = |path: &PathBuf| {
            self.options.loader.as_ref().is_some_and(|loader| loader.identify(path).is_ok_and(|it| it == identity))
        };
        let has_parent_step = location.components().any(|step| step == std::path::Component::ParentDir);
        let path = Some(tidy(location))
            .filter(|path| !has_parent_step || is_same(path))
            .unwrap_or_else(|| location.to_owned());
        self.files.push(path.clone());
        self.file(bytes, &path, identity.clone());
        self.done.insert(identity, self.done.len() + 1);
        Ok(self.done.len())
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
