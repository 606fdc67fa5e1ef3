//! The requests that find places.

use super::Server;
use super::protocol::{self, Answer, object, symbol_kind, text_at};
use crate::editor::{Definition, Kind, Range, Usage, View};
use crate::source::Span;
use compact_str::CompactString;
use serde_json::Value;
use std::iter::Peekable;
use std::path::Path;

/// The editor asks again as the query grows.
const MOST_SYMBOLS: usize = 500;

/// What is kept of a definition, for the search of the workspace.
pub(super) struct Listed {
    name: CompactString,
    container: Option<CompactString>,
    kind: Kind,
    range: Range,
}

impl Listed {
    pub fn all_of(view: &View) -> Vec<Self> {
        let mut around: Vec<&Definition> = Vec::new();
        let listed = view.outline().into_iter().map(|definition| {
            while around.pop_if(|outer| !holds(outer, definition)).is_some() {}
            let container = around.last().map(|outer| view.text(outer.name).into());
            around.push(definition);
            let name = view.text(definition.name).into();
            Self { name, container, kind: definition.kind, range: view.range(definition.name) }
        });
        listed.collect()
    }
}

fn holds(outer: &Definition, inner: &Definition) -> bool {
    inner.whole.start < outer.whole.end && inner.whole.end <= outer.whole.end
}

impl Server {
    fn location(&self, path: &Path, range: Range) -> Value {
        object([("uri", self.uris.of(path).into()), ("range", protocol::range(range))])
    }

    pub(super) fn definition(&mut self, parameters: &Value) -> Answer {
        let (view, offset) = self.cursor(parameters)?;
        let own = self.project.definition(&view, offset);
        let typed =
            self.project.needs_types(&view, offset).then(|| self.typed_definition(&view, offset));
        Ok(typed.flatten().or(own.map(|(path, range)| self.location(&path, range))).into())
    }

    fn typed_definition(&mut self, view: &View, offset: u32) -> Option<Value> {
        let (mut found, program) = self.ask_about("definition", view, offset)?;
        let name = found["file"].as_str()?.to_owned();
        let Some(file) = program.files.get(&name) else {
            let is_of_library = !name.ends_with("/asyncify.d.ts");
            let uri = self.uris.of(name.as_ref()).into();
            return is_of_library.then(|| object([("uri", uri), ("range", found["range"].take())]));
        };
        let [start, end] = [0, 1].map(|index| found["bytes"][index].as_u64().unwrap_or(0) as u32);
        let span = file.view.source_of(Span { start, end })?;
        let home = self.project.view(&self.project.texts.real_path(&file.source.path))?;
        Some(self.location(home.path(), home.range(span)))
    }

    pub(super) fn references(&self, parameters: &Value) -> Answer {
        let (view, offset) = self.cursor(parameters)?;
        let wants_definition = parameters["context"]["includeDeclaration"] != false;
        let mut locations = Vec::new();
        self.project.references(&view, offset, |view, span, is_definition| {
            if wants_definition || !is_definition {
                locations.push(self.location(view.path(), view.range(span)));
            }
        });
        Ok(locations.into())
    }

    pub(super) fn highlights(&self, parameters: &Value) -> Answer {
        const READ: u8 = 2;
        const WRITE: u8 = 3;
        let (view, offset) = self.cursor(parameters)?;
        let highlights = view.highlights(offset).into_iter().map(|(span, usage)| {
            let kind = if usage == Usage::Read { READ } else { WRITE };
            object([("range", protocol::range(view.range(span))), ("kind", kind.into())])
        });
        Ok(highlights.collect())
    }

    pub(super) fn document_symbols(&self, parameters: &Value) -> Answer {
        let view = self.view(parameters)?;
        Ok(symbols_in(None, &mut view.outline().into_iter().peekable(), &view).into())
    }

    pub(super) fn workspace_symbols(&mut self, parameters: &Value) -> Answer {
        let query = text_at(parameters, "query")?.to_lowercase();
        self.catch_up();
        let mut found = Vec::new();
        for (path, record) in &self.checker.records {
            let ranked = record
                .outline
                .iter()
                .filter_map(|each| Some((rank(&each.name, &query)?, path, each)));
            found.extend(ranked);
        }
        found.sort_by_key(|(rank, ..)| *rank);
        let symbols = found.into_iter().take(MOST_SYMBOLS).map(|(_, path, listed)| {
            object([
                ("name", listed.name.as_str().into()),
                ("kind", symbol_kind(listed.kind).into()),
                ("containerName", listed.container.as_deref().into()),
                ("location", self.location(path, listed.range)),
            ])
        });
        Ok(symbols.collect())
    }
}

/// Lower is better. There is none unless the name has the query's letters, in order.
fn rank(name: &str, query: &str) -> Option<(bool, usize)> {
    let mut letters = name.chars().flat_map(char::to_lowercase);
    let matches = query.chars().all(|wanted| letters.any(|letter| letter == wanted));
    matches.then(|| (!name.to_lowercase().contains(query), name.len()))
}

fn symbols_in<'v>(
    outer: Option<&Definition>,
    outline: &mut Peekable<impl Iterator<Item = &'v Definition>>,
    view: &View,
) -> Vec<Value> {
    let mut symbols = Vec::new();
    while let Some(definition) =
        outline.next_if(|next| outer.is_none_or(|outer| holds(outer, next)))
    {
        let Definition { name, whole, kind, .. } = *definition;
        symbols.push(object([
            ("name", view.text(name).into()),
            ("kind", symbol_kind(kind).into()),
            ("range", protocol::range(view.range(whole.to(name)))),
            ("selectionRange", protocol::range(view.range(name))),
            ("children", symbols_in(Some(definition), outline, view).into()),
        ]));
    }
    symbols
}
