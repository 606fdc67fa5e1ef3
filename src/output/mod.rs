//! Output nodes: plain ES5 that knows nothing of waiting, and its printer.

mod factory;
mod marks;
pub(crate) mod operator;
mod print_expression;
mod print_module;
mod printer;
mod source_map;

pub(crate) use factory::JsFactory;
pub(crate) use marks::Mark;
pub(crate) use operator::{Operator, Prefix};
pub(crate) use printer::Printer;
pub use source_map::SourceMap;
pub(crate) use source_map::append_map_comment;

use crate::source::Span;
use crate::symbols::FrameId;
use bumpalo::collections::Vec as ArenaVec;
use std::ops::{Index, IndexMut};

/// The source offset that a node came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct At(pub u32);

impl At {
    pub const NONE: At = At(u32::MAX);

    pub fn of(span: Span) -> Self {
        Self(span.start)
    }
}

/// Where an output statement came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub at: At,
    /// The end of the source statement, if this is the first that it runs.
    pub end: At,
}

impl Origin {
    pub const NONE: Origin = Origin { at: At::NONE, end: At::NONE };
}

/// An output expression.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Js<'a> {
    /// A name, keyword or regular expression.
    Word(&'a str, At),
    /// A generated variable that keeps its value across waits.
    Temporary(&'a str),
    /// A parameter of the callback being written.
    Parameter(&'a str),
    Number(&'a str),
    /// The inside of a single-quoted string.
    Text(&'a str),
    List(&'a [Js<'a>]),
    /// Keys and values in turn.
    Object(&'a [Js<'a>]),
    /// An object and a key. A key that is a suitable text prints after a dot.
    Access(&'a [Js<'a>; 2], At),
    /// The callee, then the arguments.
    Call(&'a [Js<'a>], At),
    New(&'a [Js<'a>], At),
    Unary(Prefix, &'a Js<'a>),
    Increment(&'a Js<'a>),
    Binary(&'static Operator, &'a [Js<'a>; 2]),
    Conditional(&'a [Js<'a>; 3]),
    Function(FunctionId),
}

impl<'a> Js<'a> {
    pub const NULL: Js<'static> = Js::word("null");
    pub const UNDEFINED: Js<'static> = Js::word("undefined");

    pub const fn word(text: &'a str) -> Self {
        Js::Word(text, At::NONE)
    }

    /// Whether evaluating it surely does nothing.
    pub fn is_inert(self) -> bool {
        matches!(
            self,
            Js::Temporary(_)
                | Js::Parameter(_)
                | Js::Number(_)
                | Js::Text(_)
                | Js::Word("undefined", _)
        )
    }
}

/// An output statement.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stmt<'a> {
    Expression(Js<'a>),
    /// An expression that may be dropped if another such one follows it at once.
    Bookkeeping(Js<'a>),
    Return(Option<Js<'a>>),
    Throw(Js<'a>),
    Break(Option<&'a str>),
    Continue(Option<&'a str>),
    If(Js<'a>, BlockId, BlockId),
    /// The start, the test and the advance.
    For(&'a [Option<Js<'a>>; 3], BlockId),
    Try {
        body: BlockId,
        catch: Option<(&'a &'a str, BlockId)>,
        finally: Option<BlockId>,
    },
    Labelled(&'a str, BlockId),
    Declaration(FunctionId),
    /// The text of a JSDoc comment.
    Documentation(&'a str),
}

impl Stmt<'_> {
    pub fn leaves(&self) -> bool {
        matches!(self, Stmt::Return(_) | Stmt::Throw(_) | Stmt::Break(_) | Stmt::Continue(_))
    }

    /// Those that it holds itself, outside any function.
    pub fn blocks(&self) -> impl Iterator<Item = BlockId> + use<> {
        let blocks = match *self {
            Stmt::If(_, then, otherwise) => [Some(then), Some(otherwise), None],
            Stmt::For(_, body) | Stmt::Labelled(_, body) => [Some(body), None, None],
            Stmt::Try { body, catch, finally } => [Some(body), catch.map(|(_, it)| it), finally],
            _ => [None; 3],
        };
        blocks.into_iter().flatten()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BlockId(u32);

impl BlockId {
    pub const EMPTY: BlockId = BlockId(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FunctionId(u32);

pub(crate) type Block<'a> = ArenaVec<'a, (Stmt<'a>, Origin)>;

pub(crate) struct Function<'a> {
    pub name: Option<&'a str>,
    pub parameters: &'a [&'a str],
    pub at: At,
    /// The source function that it is, or is a step of.
    pub frame: FrameId,
    /// For the former, the end of its body.
    pub end: At,
    /// Its one `var` statement.
    pub variables: ArenaVec<'a, (&'a str, Option<&'a Js<'a>>)>,
    pub body: BlockId,
    /// Declared after the body.
    pub siblings: ArenaVec<'a, FunctionId>,
    /// Printed where it is declared, or is an object's entry.
    pub documentation: Option<&'a str>,
    /// Stands for all the rest.
    pub printed: Option<&'a Printed>,
}

/// A function's text without indentation, and its marks for a source map.
#[derive(Clone, Debug)]
pub(crate) struct Printed {
    pub code: Box<str>,
    pub marks: Box<[Mark]>,
}

/// A name in an `import` or `export` statement: as other modules know it, and as this one does.
pub(crate) struct ModuleItem<'a> {
    pub outside: &'a str,
    pub inside: &'a str,
}

/// An `import` statement, or an `export … from`.
pub(crate) struct ModuleRequest<'a> {
    /// Escaped.
    pub path: &'a str,
    pub items: Vec<ModuleItem<'a>>,
    /// The object after `with`.
    pub attributes: Option<Js<'a>>,
    /// The items are exported under their `inside` names.
    pub forwards: bool,
}

/// The blocks and functions of one file. Nodes refer to them by index, so that the flow can go on
/// filling a callback after the call that holds it is written.
pub(crate) struct Program<'a> {
    js: JsFactory<'a>,
    blocks: Vec<Block<'a>>,
    functions: Vec<Function<'a>>,
    /// That of the functions that are added.
    pub frame: FrameId,
    pub imports: Vec<ModuleRequest<'a>>,
    pub exports: Vec<ModuleItem<'a>>,
    /// What an ES module awaits after its last statement.
    pub awaited: Option<Js<'a>>,
}

impl<'a> Program<'a> {
    /// The file itself.
    pub const ROOT: FunctionId = FunctionId(0);

    pub fn new(js: JsFactory<'a>) -> Self {
        let mut program = Self {
            js,
            blocks: Vec::with_capacity(64),
            functions: Vec::with_capacity(32),
            frame: FrameId::FILE,
            imports: Vec::new(),
            exports: Vec::new(),
            awaited: None,
        };
        program.add_block();
        program.add_function(None, &[], At::NONE);
        program
    }

    pub fn add_block(&mut self) -> BlockId {
        self.blocks.push(self.js.vector(0));
        BlockId(self.blocks.len() as u32 - 1)
    }

    /// Whether control surely does not reach the block's end.
    pub fn always_leaves(&self, block: BlockId) -> bool {
        match self[block].last() {
            Some(&(Stmt::If(_, then, otherwise), _)) => {
                self.always_leaves(then) && self.always_leaves(otherwise)
            }
            last => last.is_some_and(|(statement, _)| statement.leaves()),
        }
    }

    pub fn add_function(
        &mut self,
        name: Option<&'a str>,
        parameters: &[&'a str],
        at: At,
    ) -> FunctionId {
        let js = self.js;
        let body = self.add_block();
        let parameters = js.slice(parameters);
        self.functions.push(Function {
            name,
            parameters,
            at,
            frame: self.frame,
            end: At::NONE,
            variables: js.vector(0),
            body,
            siblings: js.vector(0),
            documentation: None,
            printed: None,
        });
        FunctionId(self.functions.len() as u32 - 1)
    }
}

macro_rules! indexed_by {
    ($id:ty, $field:ident, $item:ty) => {
        impl<'a> Index<$id> for Program<'a> {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }

        impl<'a> IndexMut<$id> for Program<'a> {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0 as usize]
            }
        }
    };
}

indexed_by!(BlockId, blocks, Block<'a>);
indexed_by!(FunctionId, functions, Function<'a>);
