//! Every kind of expression and statement, and where each one's children and `compile` method are.

use super::children::Node;
use super::*;
use crate::flow::{Flow, Jump};
use crate::output::{Js, Stmt};
use crate::symbols::SymbolKind;

/// Defines the two enums, and `NodeKind` with the variants of both.
macro_rules! nodes {
    ($(
        $(#[$about:meta])*
        $name:ident { $($(#[$doc:meta])* $variant:ident $(($payload:ty))?,)* }
    )*) => {
        $(
            $(#[$about])*
            #[derive(Clone, Debug)]
            #[non_exhaustive]
            pub enum $name { $($(#[$doc])* $variant $(($payload))?,)* }

            impl $name {
                fn node_kind(&self) -> NodeKind {
                    match self { $($name::$variant { .. } => NodeKind::$variant,)* }
                }
            }
        )*

        /// The variants of [`Node`], [`StatementKind`] and [`ExprKind`], without their contents.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum NodeKind { Block, Constructor, Method, $($($variant,)*)* }
    };
}

nodes! {
    /// The kinds of expression.
    ExprKind {
        /// `1`, `'a'`, `true`, `/a/`
        Literal(Box<Literal>),
        /// `` `a ${b}` ``: its texts and holes in order.
        Template(ThinVec<Expr>),
        /// `a`
        Name(Box<Name>),
        /// `this`
        This,
        /// The `super` of `super.method(…)`.
        Super,
        /// `[a, b]`
        List(ThinVec<Expr>),
        /// `{a: b}`
        Object(ThinVec<Property>),
        /// `a.b`
        Member(Box<Member>),
        /// `a[b]`
        Index(Box<Index>),
        /// `a[b, c]`
        Slice(Box<Slice>),
        /// `a(b)`, `*A(b)`
        Call(Box<Call>),
        /// `%%`, as an argument.
        Placeholder(Box<Placeholder>),
        /// `await a`
        Await(Box<Expr>),
        /// `-a`
        Unary(Box<Unary>),
        /// `a + b`
        Binary(Box<Binary>),
        /// `a if c else b`
        Conditional(Box<Conditional>),
        /// `(a): b`
        Lambda(Box<Function>),
        /// `a |: b`
        Pipeline(Box<Pipeline>),
        /// `&[a, b]`, `|[a, b]`
        SideBySide(Box<SideBySide>),
        /// `a within 500`
        Bounded(Box<Bounded>),
        /// `yield a`, `yield* a`
        Yield(Box<Yield>),
        /// `...a`, in a list or among arguments.
        Spread(Box<Expr>),
        /// `a?.b.c`, as a whole.
        Chain(Box<Expr>),
        /// The `a?` in that.
        Optional(Box<Expr>),
        /// The first argument of the call that `` tag`a ${b}` `` stands for.
        Texts(Box<Texts>),
        /// `import(path)`
        Load(ThinVec<Expr>),
        /// `import.meta`
        ImportMeta,
        /// In a broken file, an assignment where a value belongs.
        Assigning(Box<Assignment>),
        /// Where a broken file has no value.
        Missing,
        #[doc(hidden)]
        Stages(Stages),
        #[doc(hidden)]
        Carried(Carried),
    }

    /// The kinds of statement.
    StatementKind {
        /// An expression, run for its effects.
        Expression(Expr),
        /// `name: value`
        Definition(Box<Definition>),
        /// `name := value`, `a.b: value`, `name += value`
        Assignment(Box<Assignment>),
        /// `if`, `ifnot`
        If(Box<If>),
        /// `switch subject`
        Switch(Box<Switch>),
        /// `while condition`
        While(Box<While>),
        /// `for i range end`
        ForRange(Box<ForRange>),
        /// `for item in items`
        ForIn(Box<ForIn>),
        /// `for await item in items`
        ForAwait(Box<ForIn>),
        /// `within 500`
        Within(Box<Within>),
        /// `break`
        Break,
        /// `continue`
        Continue,
        /// `break row`, `continue row`
        NamedJump(Box<NamedJump>),
        /// `return`, `return value`
        Return(Option<Expr>),
        /// `throw value`
        Throw(Expr),
        /// `delete a.b`
        Delete(Expr),
        /// `try`
        Try(Box<Try>),
        /// `%` alone on a line.
        Tick,
        /// `func name(a, b)`
        Func(Box<Func>),
        /// `class Name`
        Class(Box<Class>),
        /// `name: value` in a class.
        Field(Box<Field>),
        /// `debugger`
        Debugger,
        /// `enum A, B`
        Enum(Box<Enum>),
        /// `extern a, b`
        Extern(ThinVec<Name>),
        /// `export a.b: value`
        Export(Box<Export>),
        /// `include 'path' as name`
        Include(Box<Include>),
        /// `import name from 'path'`
        Import(Box<Import>),
        /// In a broken file, the body of a line that made no sense.
        Stray(Box<Block>),
    }
}

impl Node<'_> {
    /// What it is.
    pub fn kind(&self) -> NodeKind {
        match self {
            Node::Block(_) => NodeKind::Block,
            Node::Constructor(_) => NodeKind::Constructor,
            Node::Method(_) => NodeKind::Method,
            Node::Statement(statement) => statement.kind.node_kind(),
            Node::Expr(expr) => expr.kind.node_kind(),
        }
    }
}

impl Expr {
    pub(crate) fn children(&mut self, to: &mut impl Children) {
        use ExprKind::*;
        match &mut self.kind {
            Literal(_) | Name(_) | This | Super | Missing | Carried(_) | Texts(_) | ImportMeta => {}
            Assigning(assignment) => assignment.children(to),
            Template(items) | List(items) | Load(items) => to.operands("item", items),
            Object(properties) => properties.iter_mut().for_each(|property| property.children(to)),
            Member(member) => to.operand("object", &mut member.object),
            Index(index) => index.children(to),
            Slice(slice) => slice.children(to),
            Call(call) => call.children(to),
            Placeholder(placeholder) => placeholder.children(to),
            Await(operand) | Spread(operand) | Chain(operand) | Optional(operand) => {
                to.operand("operand", operand)
            }
            Unary(unary) => to.operand("operand", &mut unary.operand),
            Binary(binary) => binary.children(to),
            Conditional(conditional) => conditional.children(to),
            Lambda(function) => function.children(to),
            Pipeline(pipeline) => pipeline.children(to),
            SideBySide(elements) => elements.children(to),
            Bounded(bounded) => bounded.children(to),
            Yield(yielded) => to.operands("operand", &mut yielded.value),
            Stages(stages) => stages.children(to),
        }
    }

    /// Gives the output expression, and may write statements on the way.
    pub(super) fn compile_for<'a>(&'a self, usage: Usage, flow: &mut Flow<'a>) -> Js<'a> {
        // Operators nest deepest, and WebAssembly's stack has no room for a large frame at each.
        if let ExprKind::Binary(binary) = &self.kind {
            return binary.compile(usage, flow);
        }
        self.compile_by_kind(usage, flow)
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn compile_by_kind<'a>(&'a self, usage: Usage, flow: &mut Flow<'a>) -> Js<'a> {
        use ExprKind::*;
        match &self.kind {
            Literal(literal) => literal.compile(flow),
            Template(parts) => literal::compile_template(parts, flow),
            Name(name) => name.compile(flow),
            This => flow.this(),
            Super => class::compile_super(flow),
            List(items) => spread::compile_list(items, flow),
            Spread(source) => spread::compile_spread(source, flow),
            Chain(links) => {
                chain::compile_chain(links, usage, flow, |flow| links.compile_for(usage, flow))
            }
            Optional(operand) => chain::compile_optional(operand, flow),
            Texts(texts) => texts.compile(flow),
            Load(arguments) => module::compile_load(arguments, self.span, flow),
            ImportMeta => flow.import_meta(),
            Object(properties) => object::compile_object(properties, flow),
            Member(member) => member.compile(flow),
            Index(index) => index.compile(flow),
            Slice(slice) => slice.compile(flow),
            Call(call) => call.compile(usage, flow),
            Await(operand) => wait::compile_await(operand, self.span, flow),
            Unary(unary) => unary.compile(flow),
            Binary(binary) => binary.compile(usage, flow),
            Conditional(conditional) => conditional.compile(usage, flow),
            Lambda(function) => function.compile(None, flow),
            Pipeline(pipeline) => pipeline.compile(usage, flow),
            SideBySide(elements) => elements.compile(self.span, flow),
            Bounded(bounded) => bounded.compile(usage, flow),
            Yield(yielded) => yielded.compile(flow),
            Stages(stages) => stages.compile(flow),
            Carried(_) => flow.carried,
            Placeholder(_) | Assigning(_) | Missing => unreachable!("the names pass reports these"),
        }
    }
}

impl Statement {
    pub(crate) fn children(&mut self, to: &mut impl Children) {
        use StatementKind::*;
        match &mut self.kind {
            Break | Continue | NamedJump(_) | Tick | Debugger | Extern(_) => {}
            Switch(switch) => switch.children(to),
            Field(field) => to.operand("value", &mut field.value),
            Expression(value) | Throw(value) | Delete(value) => to.operand("value", value),
            Return(value) => to.operands("value", value),
            Definition(definition) => definition.children(to),
            Assignment(assignment) => assignment.children(to),
            If(branches) => branches.children(to),
            While(repeat) => repeat.children(to),
            ForRange(range) => range.children(to),
            ForIn(items) | ForAwait(items) => items.children(to),
            Within(within) => within.children(to),
            Try(handlers) => handlers.children(to),
            Func(func) => func.children(to),
            Class(class) => class.children(to),
            Enum(members) => members.children(to),
            Export(export) => to.operand("value", &mut export.value),
            Include(include) => to.defines(&mut include.name, Binding::new(SymbolKind::Other)),
            Import(import) => import.children(to),
            Stray(body) => to.blocks("body", [&mut **body]),
        }
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        use StatementKind::*;
        match &self.kind {
            Expression(expression) => expression.compile_dropped(Usage::WholeStatement, flow),
            Definition(definition) => definition.compile(flow),
            Assignment(assignment) => assignment.compile(flow),
            If(branches) => branches.compile(flow),
            While(repeat) => repeat.compile(flow),
            ForRange(range) => range.compile(flow),
            ForIn(items) => items.compile(flow),
            ForAwait(items) => items.compile_awaiting(self.span.head("for".len()), flow),
            Within(within) => within.compile(flow),
            Switch(switch) => switch.compile(flow),
            Break => flow.leave(Jump::Break(None)),
            Continue => flow.leave(Jump::Continue(None)),
            NamedJump(jump) => jump.compile(flow),
            Field(field) => field.compile(flow),
            Debugger => flow.evaluate(Js::word("debugger")),
            Return(None) => flow.leave(Jump::Return(None)),
            Return(Some(value)) if flow.in_async_generator() => {
                generator::compile_return(value, flow)
            }
            Return(Some(value)) => value.compile_returned(flow),
            Throw(value) => {
                let value = value.compile(flow);
                flow.finish_with(Stmt::Throw(value));
            }
            Delete(target) => target.compile_deletion(flow),
            Try(handlers) => handlers.compile(flow),
            Tick => wait::compile_tick(self.span, flow),
            Class(class) => class.compile(flow),
            Enum(members) => members.compile(flow),
            Export(export) => export.compile(flow),
            Include(include) => include.compile(flow),
            // Their block or file compiles these.
            Func(_) | Extern(_) | Import(_) => {}
            Stray(_) => unreachable!("the names pass reports this"),
        }
    }
}
