//! The semantic nodes: what a program means. Each is defined beside its `compile` method, which
//! writes JavaScript into the context flow.

mod assignment;
mod branch;
mod call;
mod class;
mod constant;
mod expression;
mod function;
mod handlers;
mod iteration;
mod literal;
mod loops;
mod module;
mod name;
mod operators;
mod order;
mod pipeline;
mod side_by_side;
mod statement;
mod wait;

pub use assignment::{Assignment, Definition, Pattern};
pub use branch::{Arm, Conditional, If};
pub use call::{Call, Index, Member, Slice};
pub use class::{Class, Constructor, Method};
pub use expression::{Expr, ExprKind};
pub use function::{Func, Function};
pub use handlers::{Catch, Try};
pub use literal::{Key, Literal, Property, Text};
pub use loops::{ForIn, ForRange, While};
pub use module::{Export, Import, Include};
pub use name::Name;
pub use operators::{Binary, BinaryOperator, Unary, UnaryOperator};
pub use pipeline::{Pipeline, PipelineBody, PipelineKind};
pub use side_by_side::Together;
pub use statement::{Block, Statement, StatementKind};
pub use wait::Placeholder;

pub(crate) use expression::{Effects, Usage};
pub(crate) use function::ThisUse;
pub(crate) use module::compile_file;

/// The list type of expressions: a `Vec` that is one word wide, which keeps the tree small.
pub use thin_vec::ThinVec;
