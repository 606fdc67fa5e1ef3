//! `export`, `include` and `enum`.

use super::{Expr, Name};
use crate::flow::Flow;
use crate::output::{At, Js, operator};
use crate::source::Span;

/// `export a.b.c: value`
#[derive(Clone, Debug)]
pub struct Export {
    /// The first name.
    pub name: Name,
    /// The names after the dots.
    pub path: Vec<Name>,
    /// Right of the colon.
    pub value: Expr,
}

/// `include 'path' as name`
#[derive(Clone, Debug)]
pub struct Include {
    /// As written.
    pub path: String,
    /// Where the path is.
    pub path_span: Span,
    /// Bound to the file's exports.
    pub name: Name,
    /// Its index among the includes of its file.
    pub(crate) index: usize,
}

impl Export {
    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let mut value = self.value.compile(flow);
        if self.name.meaning.symbol().is_some() {
            self.name.define(value, flow);
            return export_name(&self.name, flow);
        }
        if !self.path.is_empty() && !self.value.is_stable(flow) {
            value = flow.hold_briefly(value);
        }
        let mut target = flow.export_target(&self.name.text);
        for step in &self.path {
            flow.assign(target, flow.js.binary(&operator::OR, target, Js::Object(&[])));
            target = flow.js.member_at(target, &step.text, At::of(step.span));
        }
        flow.assign(target, value);
    }
}

pub(super) fn export_name<'a>(name: &'a Name, flow: &mut Flow<'a>) {
    let (target, value) = (flow.export_target(&name.text), name.compile(flow));
    flow.assign(target, value);
}

pub(super) fn compile_enum<'a>(names: &'a [Name], exported: bool, flow: &mut Flow<'a>) {
    for (index, name) in names.iter().enumerate() {
        name.define(flow.js.number(index), flow);
        if exported {
            export_name(name, flow);
        }
    }
}

impl Include {
    /// An include whose path stands at `path_span`.
    pub fn new(path: String, path_span: Span, name: Name) -> Self {
        Self { path, path_span, name, index: 0 }
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        self.name.define(flow.included(self.index), flow);
    }
}
