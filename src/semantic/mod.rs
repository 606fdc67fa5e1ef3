//! The semantic nodes: what a program means. Each is defined beside the list of its children, and
//! beside its `compile` method, which writes JavaScript into the context flow.

// A new node must fail to compile wherever it needs a decision.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod assignment;
mod block;
mod branch;
mod call;
mod chain;
mod children;
mod class;
mod constant;
mod expression;
mod for_await;
mod function;
mod generator;
mod handlers;
mod iteration;
mod known;
mod literal;
mod loops;
mod members;
mod module;
mod name;
mod nodes;
mod object;
mod operators;
mod order;
mod parameters;
mod pattern;
mod pipeline;
mod side_by_side;
mod spread;
mod stages;
mod wait;
mod within;

pub use crate::text::Text;
pub use assignment::*;
pub use block::*;
pub use branch::*;
pub use call::*;
pub use class::*;
pub use expression::*;
pub use function::*;
pub use generator::Yield;
pub use handlers::*;
pub use literal::*;
pub use loops::*;
pub use members::*;
pub use module::*;
pub use name::*;
pub use nodes::{ExprKind, StatementKind};
pub use object::{Key, KeyKind, Property};
pub use operators::*;
pub use pattern::{Defaulted, Pattern};
pub use pipeline::*;
pub use side_by_side::*;
#[doc(hidden)]
pub use stages::{Carried, Stages};
pub use wait::*;
pub use within::*;

pub(crate) use children::{Binding, Children, When};
pub(crate) use known::Builtin;
pub(crate) use pattern::PatternPart;

/// What [`crate::visit`] shows of this module.
pub(crate) mod visited {
    pub use super::children::Node;
    pub use super::nodes::NodeKind;
}

/// The list type of expressions: a `Vec` that is one word wide, which keeps the tree small.
pub use thin_vec::ThinVec;
