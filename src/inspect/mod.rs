//! Shows each stage of the compiler, as a drawn tree or as JSON.

mod output;
mod scopes;
mod tree;

use crate::codegen::Generator;
use crate::flow::Setting;
use crate::names::{self, Resolved};
use crate::semantic::Block;
use crate::source::{Source, Span};
use crate::{Error, Format, Options, syntax};
use serde_json::{Map, Value, json};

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
}

/// A node of any stage.
#[derive(Clone, Default)]
pub(crate) struct Item {
    /// What it is to its parent.
    role: &'static str,
    kind: String,
    text: String,
    place: Option<(usize, usize)>,
    flags: Vec<(&'static str, bool)>,
    children: Vec<Item>,
}

pub(crate) fn inspect(bytes: &[u8], stage: Stage, as_json: bool, options: &Options) -> Result<String, Error> {
    let tree = crate::parse(bytes, options)?;
    if stage != Stage::Tokens {
        crate::check(bytes, options)?;
    }
    Ok(crate::limits::with_deep_stack(|| {
        let mut file = Analysed::new(Source::new(&options.path, &tree.text), tree.program, options);
        let root = match stage {
            Stage::Tokens => return tokens(&file.source, as_json, options),
            Stage::Tree => file.tree(),
            Stage::Scopes => file.scopes(),
            Stage::Output => file.output(options),
        };
        if as_json { format!("{}\n", root.json()) } else { root.drawn() }
    }))
}

/// A file after the names pass.
pub(crate) struct Analysed<'t> {
    source: Source<'t>,
    program: Block,
    resolved: Resolved,
}

impl<'t> Analysed<'t> {
    pub fn new(source: Source<'t>, mut program: Block, options: &Options) -> Self {
        let resolved = names::resolve(&mut program, &names::Settings::new(&source, options, false));
        Self { source, program, resolved }
    }

    fn output(&mut self, options: &Options) -> Item {
        self.resolved.names.spell(Some(&Default::default()));
        let (helpers, includes) = (Default::default(), Vec::from_iter(1..=self.resolved.includes.len()));
        let is_esm = options.format == Format::Esm;
        let setting = Setting { is_esm, includes: &includes, ..Setting::new(&self.resolved.names, &helpers) };
        output::item(&Generator::new(setting, false).compile(&self.program))
    }
}

/// Gives a function from a span to its line and column, counted as in diagnostics.
fn places<'s>(source: &'s Source<'_>) -> impl FnMut(Span) -> Option<(usize, usize)> + 's {
    let mut places = source.places(|byte| u8::from(byte & 0xc0 != 0x80));
    move |span| Some(places(span.start)).map(|(line, column)| (line as usize + 1, column as usize + 1))
}

fn tokens(source: &Source<'_>, as_json: bool, options: &Options) -> String {
    let mut place = places(source);
    let tokens = syntax::tokens(&source.text, options.syntax_of_entry()).into_iter();
    let items = tokens.map(|(kind, span)| Item { place: place(span), ..Item::new(kind, &source.text[span.range()]) });
    if as_json {
        return format!("{}\n", items.map(|item| item.json()).collect::<Value>());
    }
    items.map(|item| format!("{:<8} {:<12} {}\n", item.place_text(), item.kind, item.shown_text())).collect()
}

impl Item {
    fn new(kind: &str, text: &str) -> Self {
        Self { kind: kind.to_owned(), text: text.to_owned(), ..Self::default() }
    }

    fn place_text(&self) -> String {
        self.place.map(|(line, column)| format!("{line}:{column}")).unwrap_or_default()
    }

    fn shown_text(&self) -> String {
        self.text
            .chars()
            .map(|letter| if letter.is_control() { letter.escape_debug().to_string() } else { letter.into() })
            .collect()
    }

    pub fn drawn(&self) -> String {
        let mut picture = String::new();
        self.draw("", "", &mut picture);
        picture
    }

    fn draw(&self, lead: &str, margin: &str, picture: &mut String) {
        let role = if matches!(self.role, "" | "statement" | "item" | "value" | "member") {
            String::new()
        } else {
            format!("{}:", self.role)
        };
        let flags = self.flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| format!("[{flag}]"));
        let words = [
            role,
            self.kind.clone(),
            self.shown_text(),
            self.place.map(|_| format!("@{}", self.place_text())).unwrap_or_default(),
        ];
        let words: Vec<_> = words.into_iter().chain(flags).filter(|word| !word.is_empty()).collect();
        picture.extend([lead, &words.join(" "), "\n"]);
        for (index, child) in self.children.iter().enumerate() {
            let (branch, below) =
                if index + 1 == self.children.len() { ("└── ", "    ") } else { ("├── ", "│   ") };
            child.draw(&format!("{margin}{branch}"), &format!("{margin}{below}"), picture);
        }
    }

    fn json(&self) -> Value {
        let texts = [("role", self.role), ("kind", &self.kind), ("text", &self.text)];
        let mut object: Map<_, _> =
            texts.iter().filter(|(_, text)| !text.is_empty()).map(|&(key, text)| (key.into(), json!(text))).collect();
        object.extend(
            self.place
                .into_iter()
                .flat_map(|(line, column)| [("line".into(), json!(line)), ("column".into(), json!(column))]),
        );
        object.extend(self.flags.iter().map(|&(flag, is_set)| (flag.into(), json!(is_set))));
        if !self.children.is_empty() {
            object.insert("children".into(), self.children.iter().map(Item::json).collect());
        }
        Value::Object(object)
    }
}

/// Turns a walk of the tree into items. `describe` may pass a node over, and its children then go to its parent.
fn collect(
    program: &mut Block,
    describe: impl FnMut(crate::visit::Node<'_>, Option<crate::visit::Parent>) -> Option<Item>,
) -> Item {
    use crate::visit::{Node, Parent, Visitor, walk};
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
