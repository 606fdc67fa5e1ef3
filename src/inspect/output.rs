//! `inspect output`

use super::Item;
use crate::output::{BlockId, FunctionId, Js, Program, Stmt};

pub(super) fn item(program: &Program<'_>) -> Item {
    Item { kind: "Program".into(), text: String::new(), ..function(Program::ROOT, program) }
}

fn node(kind: &str, text: &str, children: impl IntoIterator<Item = Item>) -> Item {
    Item { children: children.into_iter().collect(), ..Item::new(kind, text) }
}

fn function(id: FunctionId, program: &Program<'_>) -> Item {
    let own = &program[id];
    let variables = own
        .variables
        .iter()
        .map(|(name, value)| node("Var", name, value.map(|&value| expression(value, program))));
    let siblings = own.siblings.iter().map(|&sibling| function(sibling, program));
    let head = format!("{}({})", own.name.unwrap_or_default(), own.parameters.join(", "));
    node("Function", &head, variables.chain(block("", own.body, program).children).chain(siblings))
}

fn block(role: &'static str, id: BlockId, program: &Program<'_>) -> Item {
    Item {
        role,
        ..node("Block", "", program[id].iter().map(|&(each, _)| statement(each, program)))
    }
}

fn statement(statement: Stmt<'_>, program: &Program<'_>) -> Item {
    let value = |value| expression(value, program);
    let block = |role, id| block(role, id, program);
    match statement {
        Stmt::Expression(inner) | Stmt::Bookkeeping(inner) => node("Statement", "", [value(inner)]),
        Stmt::Return(inner) => node("Return", "", inner.map(value)),
        Stmt::Throw(inner) => node("Throw", "", [value(inner)]),
        Stmt::Break(label) => Item::new("Break", label.unwrap_or_default()),
        Stmt::Continue(label) => Item::new("Continue", label.unwrap_or_default()),
        Stmt::Documentation(text) => {
            Item::new("Documentation", text.lines().next().unwrap_or_default())
        }
        Stmt::If(test, then, otherwise) => {
            let otherwise = Some(block("else", otherwise)).filter(|arm| !arm.children.is_empty());
            node("If", "", [value(test), block("then", then)].into_iter().chain(otherwise))
        }
        Stmt::For(head, body) => {
            node("For", "", head.iter().flatten().copied().map(value).chain([block("body", body)]))
        }
        Stmt::Try { body, catch, finally } => {
            let blocks = [
                Some(block("body", body)),
                catch.map(|(_, id)| block("catch", id)),
                finally.map(|id| block("finally", id)),
            ];
            node("Try", catch.map_or("", |(name, _)| name), blocks.into_iter().flatten())
        }
        Stmt::Labelled(label, body) => node("Labelled", label, [block("body", body)]),
        Stmt::Declaration(id) => function(id, program),
    }
}

fn expression(value: Js<'_>, program: &Program<'_>) -> Item {
    let with = |kind, text, parts: &[Js<'_>]| {
        node(kind, text, parts.iter().map(|&part| expression(part, program)))
    };
    match value {
        Js::Word(text, _) | Js::Temporary(text) | Js::Parameter(text) => Item::new("Word", text),
        Js::Number(text) => Item::new("Number", text),
        Js::Text(text) => Item::new("String", &format!("'{text}'")),
        Js::List(items) => with("List", "", items),
        Js::Object(entries) => with("Object", "", entries),
        Js::Access(&[object, Js::Text(name)], _) => with("Member", name, &[object]),
        Js::Access(parts, _) => with("Index", "", parts),
        Js::Call(parts, _) => with("Call", "", parts),
        Js::New(parts, _) => with("New", "", parts),
        Js::Unary(operator, &operand) => with("Unary", operator.text().trim(), &[operand]),
        Js::Increment(&target) => with("Increment", "", &[target]),
        Js::Binary(operator, sides) => with("Binary", operator.text.trim(), sides),
        Js::Conditional(parts) => with("Conditional", "", parts),
        Js::Function(id) => function(id, program),
    }
}
