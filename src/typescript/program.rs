//! The views that one query needs: those of its files, and of all that they import.

use super::setup::Setup;
use crate::analysis::{Depth, Subject};
use crate::loader::resolved;
use crate::options::Options;
use crate::source::Source;
use crate::typed_view::{DECLARATIONS, TypedView, typed_view};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(crate) struct TypedFile {
    pub source: Source<'static>,
    pub view: TypedView,
    /// The lines that have an error of the compiler's own, from 0.
    pub broken_lines: FxHashSet<usize>,
    uses_browser: bool,
    pub bytes: Vec<u8>,
}

impl TypedFile {
    pub fn new(bytes: Vec<u8>, options: &Options) -> Self {
        let mut analysis = Subject::entry(options, Depth::Everything).analyse(&bytes);
        let view = typed_view(&mut analysis, options);
        let errors = analysis.problems.iter().filter(|problem| problem.is_error());
        let broken_lines = errors.map(|error| analysis.source.line(error.span().start).0).collect();
        let is_of_browser = |name: &_| name == "window" || name == "document";
        let uses_browser = analysis.resolved.symbols.globals().any(is_of_browser);
        let source = analysis.source.clone().into_owned();
        drop(analysis);
        Self { source, view, broken_lines, uses_browser, bytes }
    }
}

/// Views that are kept while their sources stay the same.
#[derive(Default)]
pub(crate) struct Views(FxHashMap<PathBuf, Rc<TypedFile>>);

pub(crate) struct Program {
    setup: Setup,
    /// By the name of the view.
    pub files: BTreeMap<String, Rc<TypedFile>>,
    pub roots: Vec<String>,
}

/// TypeScript has `/` on every system.
fn view_name(path: &Path) -> String {
    format!("{}.js", path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}

impl Views {
    /// `options_of` is for real paths, which the roots have too.
    pub fn program(
        &mut self,
        setup: Setup,
        roots: Vec<TypedFile>,
        options_of: &dyn Fn(&Path) -> Options,
    ) -> Program {
        let names: Vec<_> = roots.iter().map(|root| view_name(&root.source.path)).collect();
        let mut unread: Vec<_> = roots.iter().flat_map(|root| root.view.imports.clone()).collect();
        let mut files: BTreeMap<_, _> =
            names.iter().cloned().zip(roots.into_iter().map(Rc::new)).collect();
        while let Some(path) = unread.pop() {
            // It is named as it is imported, since TypeScript cannot follow a link to a view.
            let name = view_name(&path);
            if let Some(file) =
                (!files.contains_key(&name)).then(|| self.file(&path, options_of)).flatten()
            {
                unread.extend(file.view.imports.iter().cloned());
                files.insert(name, file);
            }
        }
        Program { setup, files, roots: names }
    }

    fn file(
        &mut self,
        path: &Path,
        options_of: &dyn Fn(&Path) -> Options,
    ) -> Option<Rc<TypedFile>> {
        let options = options_of(path);
        let loader = options.loader.as_deref()?;
        let bytes = loader.read(&resolved(path, loader)).ok()?;
        if self.0.get(path).is_none_or(|known| known.bytes != bytes) {
            self.0.insert(path.to_owned(), Rc::new(TypedFile::new(bytes, &options)));
        }
        self.0.get(path).cloned()
    }
}

impl Program {
    /// `query` has the action, and what else that needs.
    pub fn line(&self, mut query: Value) -> String {
        let each = |part: fn(&TypedView) -> Value| {
            Map::from_iter(self.files.iter().map(|(name, file)| (name.clone(), part(&file.view))))
        };
        query["typescript"] = self.setup.package.to_string_lossy().into();
        query["config"] = self.setup.config.as_deref().map(Path::to_string_lossy).into();
        query["declarations"] = DECLARATIONS.into();
        query["views"] = each(|view| view.text.as_str().into()).into();
        query["includes"] = each(|view| json!(view.includes)).into();
        query["roots"] = json!(self.roots);
        query["usesBrowser"] = self.files.values().any(|file| file.uses_browser).into();
        query.to_string()
    }
}
