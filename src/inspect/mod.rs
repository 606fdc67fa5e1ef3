//! Shows each stage of the compiler, as a drawn tree or as JSON.

mod item;
mod output;
mod scopes;
mod tree;

pub(crate) use item::Item;

use crate::analysis::{Analysis, Depth, Subject};
use crate::bundle::{Bundle, Purpose};
use crate::codegen::Generator;
use crate::diagnostic::Error;
use crate::flow::{FileContext, Layout};
use crate::format::Format;
use crate::options::Options;
use crate::semantic::Block;
use crate::source::{ColumnUnit, Source, Span};
use crate::typed_view::{Mapping, TypedView, typed_view};
use crate::visit::{Node, Parent, Visitor, walk};
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Stage {
    /// Each token's kind, text and place
    Tokens,
    /// The semantic nodes, with those that wait marked
    Tree,
    /// Each block's names, and whether they are captured or reassigned
    Scopes,
    /// The output nodes
    Output,
    /// The view that TypeScript checks
    Types,
}

/// `tokens` also works on a file with errors in its names, and `types` on any.
pub(crate) fn inspect(
    bytes: &[u8],
    stage: Stage,
    as_json: bool,
    options: &Options,
) -> Result<String, Error> {
    let mut file = Subject::entry(options, Depth::Everything).analyse(bytes);
    let needs_correct_file = match stage {
        Stage::Types => false,
        Stage::Tokens => file.doubts.is_some(),
        Stage::Tree | Stage::Scopes | Stage::Output => true,
    };
    if needs_correct_file {
        Bundle::compile(&mut file, options, Purpose::Check)?;
    }
    Ok(crate::limits::with_deep_stack(|| {
        let root = match stage {
            Stage::Tokens => return tokens(&file, as_json),
            Stage::Types => return types(&typed_view(&mut file, options), &file, as_json),
            Stage::Tree => tree::item(&mut file),
            Stage::Scopes => scopes::item(&mut file),
            Stage::Output => output_nodes(&file, options),
        };
        if as_json { format!("{}\n", root.json()) } else { root.drawn() }
    }))
}

#[cfg(feature = "cli")]
pub(crate) use tree::definitions;

fn output_nodes(file: &Analysis<'_>, options: &Options) -> Item {
    let symbols = &file.resolved.symbols;
    let layout = Layout::new(symbols, Some(&Default::default()));
    let helpers = Default::default();
    let includes = Vec::from_iter(1..=file.resolved.includes.len());
    let is_esm = options.format == Format::Esm;
    let context =
        FileContext { is_esm, includes: &includes, ..FileContext::new(symbols, &layout, &helpers) };
    output::item(&Generator::new(context, false).compile(&file.program))
}

/// Gives a function from a span to its line and column, counted as in diagnostics.
fn places<'s>(source: &'s Source<'_>) -> impl FnMut(Span) -> Option<(usize, usize)> + 's {
    let mut places = source.places(ColumnUnit::Character);
    move |span| {
        let (line, column) = places.of(span.start);
        Some((line as usize + 1, column as usize + 1))
    }
}

fn tokens(file: &Analysis<'_>, as_json: bool) -> String {
    let mut place = places(&file.source);
    let items = file.tokens().iter().map(|token| {
        let kind = format!("{:?}", token.kind).to_lowercase();
        Item { place: place(token.span), ..Item::new(&kind, &file.text()[token.span.range()]) }
    });
    if as_json {
        return format!("{}\n", items.map(|item| item.json()).collect::<Value>());
    }
    items
        .map(|item| format!("{:<8} {:<12} {}\n", item.place_text(), item.kind, item.shown_text()))
        .collect()
}

fn types(view: &TypedView, file: &Analysis<'_>, as_json: bool) -> String {
    if !as_json {
        return view.text.clone();
    }
    let mapping = |word: &Mapping| {
        let source = file.source.saved_range(word.source);
        json!({"view": [word.view.start, word.view.end], "source": [source.start, source.end]})
    };
    let mappings: Value = view.words.iter().map(mapping).collect();
    format!("{}\n", json!({"text": view.text, "mappings": mappings}))
}

/// Turns a walk of the tree into items. `describe` may pass a node over, and its children then go
/// to its parent.
fn collect(
    program: &mut Block,
    describe: impl FnMut(Node<'_>, Option<Parent>) -> Option<Item>,
) -> Item {
    struct Collector<F> {
        describe: F,
        open: Vec<Option<Item>>,
    }
    impl<F: FnMut(Node<'_>, Option<Parent>) -> Option<Item>> Visitor for Collector<F> {
        fn enter(&mut self, node: Node<'_>, parent: Option<Parent>) {
            self.open.push((self.describe)(node, parent));
        }

        fn exit(&mut self, _: Node<'_>, parent: Option<Parent>) {
            if let Some(Some(item)) = self.open.pop_if(|_| parent.is_some())
                && let Some(holder) = self.open.iter_mut().rev().flatten().next()
            {
                holder.children.push(item);
            }
        }
    }
    let mut collector = Collector { describe, open: Vec::new() };
    walk(program, &mut collector);
    collector.open.pop().flatten().unwrap_or_default()
}
