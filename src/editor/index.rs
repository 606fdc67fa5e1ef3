//! The words of one file, with what each refers to, and its definitions.

use super::target::Target;
use crate::source::Span;
use crate::symbols::{CallbackPlace, FrameId};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Index {
    /// In source order. A shorthand is two: first its name, and then its key.
    pub occurrences: Vec<Occurrence>,
    pub definitions: FxHashMap<Target, Definition>,
    /// What only stands for something else, as an import or `short: some.name` does.
    pub aliases: FxHashMap<Target, Target>,
    /// The symbols that are one thing with an export, and so are renamed with it.
    pub joined: FxHashMap<Target, Target>,
    /// The braces of an `import` or of a pattern, and what they take names from.
    pub name_lists: Vec<(Span, Target)>,
    /// What `this` is in each function that has its own. Outer ones come first.
    pub receivers: Vec<(Span, Option<Target>)>,
    /// Where each placeholder that waits starts, in order.
    pub placeholders: Vec<u32>,
    /// Where each `debugger` statement starts. Only the names pass can tell one from a name.
    pub debuggers: FxHashSet<u32>,
}

#[derive(Clone)]
pub(super) struct Occurrence {
    pub span: Span,
    pub target: Target,
    pub usage: Usage,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    Read,
    Assignment,
    Definition,
}

/// Whether the word has a second meaning, which a rename must keep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Plain,
    /// The name in `{a}`.
    ShorthandName,
    /// The key in that.
    ShorthandKey,
    /// `import {a}` from a module that is not ours to change.
    ForeignName,
}

#[derive(Clone)]
pub(crate) struct Definition {
    pub kind: Kind,
    pub name: Span,
    /// Its statement or member.
    pub whole: Span,
    pub documentation: Option<String>,
    /// It belongs in the outline of its file.
    pub is_listed: bool,
    pub(super) callable: Option<Callable>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Module,
    Class,
    Constructor,
    Method,
    Field,
    Function,
    Parameter,
    Variable,
    EnumMember,
}

#[derive(Clone, Copy)]
pub(super) struct Callable {
    /// Where its parameters open.
    pub start: u32,
    pub callback: Option<CallbackPlace>,
    pub frame: FrameId,
}

impl Definition {
    pub(super) fn of_name(kind: Kind, name: Span) -> Self {
        Self { kind, name, whole: name, documentation: None, is_listed: false, callable: None }
    }
}

impl Index {
    /// The word under a cursor, or else the one that ends there.
    pub fn occurrence_at(&self, offset: u32) -> Option<&Occurrence> {
        let earlier = self.occurrences.partition_point(|each| each.span.start <= offset);
        let last = self.occurrences[..earlier].last().filter(|last| last.span.touches(offset))?;
        self.occurrence_starting(last.span.start)
    }

    pub fn occurrence_starting(&self, start: u32) -> Option<&Occurrence> {
        let first = self.occurrences.partition_point(|each| each.span.start < start);
        self.occurrences.get(first).filter(|found| found.span.start == start)
    }

    /// The names that this file gives `owner`, with the target of each.
    pub fn properties(&self, owner: &Target) -> Vec<&Target> {
        let undefined = self.aliases.keys().filter(|key| !self.definitions.contains_key(key));
        let is_owned = |key: &&Target| matches!(key, Target::Property(of, _) if **of == *owner);
        let mut found: Vec<_> = self.definitions.keys().chain(undefined).filter(is_owned).collect();
        found.sort_by_key(|key| key.property_name());
        found
    }
}
