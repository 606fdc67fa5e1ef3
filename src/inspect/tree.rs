//! `inspect tree`

use super::{Item, collect, places};
use crate::analysis::Analysis;
use crate::semantic::{
    Binding, Children, Expr, ExprKind, Function, KeyKind, Literal, MethodKind, Name, Pattern,
    Statement, StatementKind, When,
};
use crate::visit::Node;

pub(super) fn item(file: &mut Analysis<'_>) -> Item {
    let text = &file.source.text;
    let mut place = places(&file.source);
    collect(&mut file.program, |node, parent| {
        let kind = format!("{:?}", node.kind());
        let place = place(node.span());
        let (detail, waits) = match node {
            Node::Block(block) => (String::new(), block.waits()),
            Node::Statement(statement) => (statement_detail(statement), statement.waits()),
            Node::Expr(expr) => (expression_detail(expr, text), expr.waits()),
            Node::Constructor(constructor) => (signature("", &constructor.function), false),
            Node::Method(method) => {
                let owner = if method.is_static { "static " } else { "" };
                let name = &text[method.key.span.range()];
                let title = match method.kind {
                    MethodKind::Plain => format!("{owner}{name}"),
                    MethodKind::Getter => format!("{owner}get {name}"),
                    MethodKind::Setter => format!("{owner}set {name}"),
                    MethodKind::Fields => format!("{owner}fields"),
                };
                (signature(&title, &method.function), false)
            }
        };
        let role = parent.map_or("", |parent| parent.role);
        Some(Item { role, place, flags: vec![("waits", waits)], ..Item::new(&kind, &detail) })
    })
}

/// Each name of the top level, with the tree of the statement that defines it.
#[cfg(feature = "cli")]
pub(crate) fn definitions(file: &mut Analysis<'_>) -> Vec<(String, Item)> {
    let trees = item(file).children;
    let symbols = &file.resolved.symbols;
    let with_tree = |symbol| {
        let is_above = |statement: &Statement| statement.span.start <= symbols[symbol].span.start;
        let index = file.program.statements.iter().rposition(is_above)?;
        Some((symbols.text(symbol).to_owned(), trees[index].clone()))
    };
    file.program.scope.symbols().filter_map(with_tree).collect()
}

fn listed<'n>(names: impl IntoIterator<Item = &'n Name>) -> String {
    names.into_iter().map(|name| &*name.text).collect::<Vec<_>>().join(", ")
}

/// A pattern without its keys and values, which are its children.
fn shape(pattern: &Pattern) -> String {
    match pattern {
        Pattern::Name(name) => name.text.to_string(),
        Pattern::List(items) => {
            format!("[{}]", items.iter().map(shape).collect::<Vec<_>>().join(", "))
        }
        Pattern::Object(entries) => {
            let items: Vec<_> = entries.iter().map(|(_, item)| shape(item)).collect();
            format!("{{{}}}", items.join(", "))
        }
        Pattern::Default(defaulted) => format!("{} := …", shape(&defaulted.pattern)),
        Pattern::Rest(rest) => format!("...{}", shape(rest)),
    }
}

fn signature(name: &str, function: &Function) -> String {
    let mut parameters: Vec<_> = function.parameters.iter().map(shape).collect();
    if let Some(index) = function.callback {
        parameters.insert(index.min(parameters.len()), "%%".into());
    }
    let star = if function.is_generator { "*" } else { "" };
    format!("{star}{name}({})", parameters.join(", "))
}

/// The names that a node itself defines.
#[derive(Default)]
struct Defined(Vec<Name>);

impl Children for Defined {
    fn child(&mut self, _: &'static str, _: When, _: Node<'_>) {}

    fn defines(&mut self, name: &mut Name, _: Binding) {
        self.0.push(name.clone());
    }
}

fn statement_detail(statement: &mut Statement) -> String {
    use StatementKind::*;
    let mut defined = Defined::default();
    statement.children(&mut defined);
    let defined = listed(&defined.0);
    match &statement.kind {
        Assignment(assignment) => {
            assignment.operator.map(|operator| format!("{operator:?}")).unwrap_or_default()
        }
        Func(func) => signature(&func.name.text, &func.function),
        Field(field) => field.key.text().into(),
        NamedJump(jump) if jump.continues => format!("continue {}", jump.name.text),
        NamedJump(jump) => format!("break {}", jump.name.text),
        Import(import) if import.forwards => {
            format!(
                "export {} from {:?}",
                listed(import.bindings.iter().map(|(_, name)| name)),
                import.path
            )
        }
        Extern(names) => listed(names),
        Export(export) => listed([&export.name].into_iter().chain(&export.path)).replace(", ", "."),
        Include(include) => format!("{:?} as {defined}", include.path),
        Import(import) => format!("{defined} from {:?}", import.path),
        _ => defined,
    }
}

fn expression_detail(expr: &Expr, source: &str) -> String {
    let literal = |literal: &Literal| match literal {
        Literal::Boolean(value) => value.to_string(),
        Literal::Number(spelling) | Literal::Regex(spelling) => spelling.to_string(),
        Literal::BigInt(digits) => format!("{digits}n"),
        Literal::Text(text) => format!("'{}'", text.escaped()),
    };
    match &expr.kind {
        ExprKind::Literal(value) => literal(value),
        ExprKind::Name(name) => name.text.to_string(),
        ExprKind::Member(member) => member.name.to_string(),
        ExprKind::Object(properties) => properties
            .iter()
            .map(|property| match &property.key.kind {
                KeyKind::Fixed(value) => literal(value),
                _ => source[property.key.span.range()].into(),
            })
            .collect::<Vec<_>>()
            .join(", "),
        ExprKind::Call(call) if call.constructs => "new".into(),
        ExprKind::Yield(yielded) if yielded.delegates => "*".into(),
        ExprKind::SideBySide(elements) if elements.is_race => "race".into(),
        ExprKind::Placeholder(_) => source[expr.span.range()].into(),
        ExprKind::Unary(unary) => format!("{:?}", unary.operator),
        ExprKind::Binary(binary) => source[binary.operator_span.range()].into(),
        ExprKind::Pipeline(pipeline) => source[pipeline.operator_span.range()].into(),
        ExprKind::Lambda(function) => signature("", function),
        _ => String::new(),
    }
}
