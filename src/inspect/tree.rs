//! `inspect tree`

use super::{Analysed, Item, collect, places};
use crate::semantic::{Expr, ExprKind, Function, Literal, Name, Pattern, StatementKind};
use crate::visit::Node;

impl Analysed<'_> {
    pub(super) fn tree(&mut self) -> Item {
        let (text, mut place) = (&self.source.text, places(&self.source));
        collect(&mut self.program, |node, parent| {
            let (kind, span) = (format!("{:?}", node.kind()), node.span());
            let (detail, waits) = match node {
                Node::Block(block) => (String::new(), block.waits()),
                Node::Statement(statement) => (statement_detail(&mut statement.kind), statement.waits()),
                Node::Expr(expr) => (expression_detail(expr, text), expr.waits()),
                Node::Constructor(constructor) => (signature("", &constructor.function), false),
                Node::Method(method) => (signature(&text[method.key.span.range()], &method.function), false),
            };
            let role = parent.map_or("", |parent| parent.role);
            Some(Item { role, place: place(span), flags: vec![("waits", waits)], ..Item::new(&kind, &detail) })
        })
    }

    /// Each name of the top level, with the tree of the statement that defines it.
    #[cfg(feature = "cli")]
    pub fn definitions(&mut self) -> Vec<(String, Item)> {
        let (trees, names, statements) = (self.tree().children, &self.resolved.names, &self.program.statements);
        let with_tree = |symbol| {
            let index = statements.iter().rposition(|statement| statement.span.start <= names[symbol].span.start)?;
            Some((names.text(symbol).to_owned(), trees[index].clone()))
        };
        self.program.scope.symbols().filter_map(with_tree).collect()
    }
}

fn listed<'n>(names: impl IntoIterator<Item = &'n Name>) -> String {
    names.into_iter().map(|name| &*name.text).collect::<Vec<_>>().join(", ")
}

fn signature(name: &str, function: &Function) -> String {
    let mut parameters: Vec<_> = function.parameters.iter().map(|name| &*name.text).collect();
    function.callback.into_iter().for_each(|index| parameters.insert(index, "%%"));
    format!("{name}({})", parameters.join(", "))
}

fn defined(pattern: &mut Pattern) -> String {
    let mut names = Vec::new();
    pattern.each_name(&mut |name| names.push(name.clone()));
    listed(&names)
}

fn statement_detail(statement: &mut StatementKind) -> String {
    use StatementKind::*;
    match statement {
        Definition(definition) => defined(&mut definition.pattern),
        Assignment(assignment) => assignment.operator.map(|operator| format!("{operator:?}")).unwrap_or_default(),
        ForRange(range) => listed([&range.variable]),
        ForIn(items) => listed(items.key.iter().chain([&items.item])),
        Try(handlers) => listed(handlers.catch.iter().flat_map(|catch| &catch.name)),
        Func(func) => signature(&func.name.text, &func.function),
        Class(class) => listed([&class.name]),
        Enum { names, .. } | Extern(names) => listed(&*names),
        Export(export) => listed([&export.name].into_iter().chain(&export.path)).replace(", ", "."),
        Include(include) => format!("{:?} as {}", include.path, include.name.text),
        Import(import) => format!("{} from {:?}", listed(import.bindings.iter().map(|(_, name)| name)), import.path),
        _ => String::new(),
    }
}

fn expression_detail(expr: &Expr, source: &str) -> String {
    let literal = |literal: &Literal| match literal {
        Literal::Boolean(value) => value.to_string(),
        Literal::Number(spelling) | Literal::Regex(spelling) => spelling.to_string(),
        Literal::Text(text) => format!("'{}'", text.escaped()),
    };
    match &expr.kind {
        ExprKind::Literal(value) => literal(value),
        ExprKind::Name(name) => name.text.to_string(),
        ExprKind::Member(member) => member.name.to_string(),
        ExprKind::Object(properties) => {
            properties.iter().map(|property| literal(&property.key.value)).collect::<Vec<_>>().join(", ")
        }
        ExprKind::Call(call) if call.constructs => "new".into(),
        ExprKind::Placeholder(_) => source[expr.span.range()].into(),
        ExprKind::Unary(unary) => format!("{:?}", unary.operator),
        ExprKind::Binary(binary) => source[binary.operator_span.range()].into(),
        ExprKind::Pipeline(pipeline) => source[pipeline.operator_span.range()].into(),
        ExprKind::Lambda(function) => signature("", function),
        _ => String::new(),
    }
}
