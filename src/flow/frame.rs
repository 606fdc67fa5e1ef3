//! Frames. A frame is a function with variables of its own, as against the callbacks and sibling
//! functions inside it, which share them.

use super::first_step::FirstStep;
use super::jumps::{Jump, Region};
use super::labels::{Label, LabelId};
use super::{Arrival, Cursor, Flow};
use crate::output::{At, FunctionId, Js, Stmt};
use crate::source::Span;
use crate::symbols::FrameId;
use compact_str::format_compact;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FrameKind {
    File,
    /// A function of the source.
    Function,
    /// A lambda that shares `this` with the function around it.
    Arrow,
    /// It gives its object, and so never a promise.
    Constructor,
    /// One side-by-side pass. It shares `this` with the function around it.
    Pass,
    /// Scaffolding that holds no source statements.
    Wrapper,
}

pub(super) struct Frame<'a> {
    pub id: FrameId,
    pub kind: FrameKind,
    pub root: FunctionId,
    /// What `return`, `break` and `continue` have to cross, outermost first.
    pub regions: Vec<Region<'a>>,
    pub labels: Vec<Label<'a>>,
    /// The jumps that each open `finally` has put off.
    pub crossings: Vec<(LabelId, Jump<'a>)>,
    /// Where an error must go.
    pub handler: Option<LabelId>,
    /// How many of a `%%` parameter, a waiting `try` and a waiting loop hold the current place.
    pub guards: u32,
    /// How many waiting loops do.
    pub loops: usize,
    pub waits_so_far: u32,
    pub has_task: bool,
    /// There is one if its task reports to a callback.
    pub first_step: Option<FirstStep>,
    /// A `within` holds the current place, or may hold the call of this frame.
    pub can_be_cancelled: bool,
    this: &'a str,
    /// How often each generated name is used.
    name_counts: Vec<(&'static str, u32)>,
}

impl Frame<'_> {
    pub fn new(kind: FrameKind, id: FrameId, root: FunctionId) -> Self {
        Self {
            id,
            kind,
            root,
            regions: Vec::new(),
            labels: Vec::new(),
            crossings: Vec::new(),
            handler: None,
            guards: 0,
            loops: 0,
            waits_so_far: 0,
            has_task: false,
            first_step: None,
            can_be_cancelled: false,
            this: "this",
            name_counts: Vec::new(),
        }
    }
}

const THIS_ALIAS: &str = "$this";

impl<'a> Flow<'a> {
    /// A function whose statements `body` writes, in a new frame.
    pub fn function(
        &mut self,
        kind: FrameKind,
        id: FrameId,
        name: Option<&'a str>,
        parameters: &[&'a str],
        body: impl FnOnce(&mut Self),
    ) -> Js<'a> {
        let outer_id = std::mem::replace(&mut self.program.frame, id);
        let root = self.program.add_function(name, parameters, self.at);
        let mut frame = Frame::new(kind, id, root);
        if matches!(kind, FrameKind::Pass | FrameKind::Arrow) {
            frame.this = self.frame.this;
        }
        if kind != FrameKind::Wrapper {
            self.placement.set_root(id, root);
        }
        let outer = std::mem::replace(&mut self.frame, frame);
        self.fill(root, Arrival::default(), |flow| {
            let at = flow.at;
            body(flow);
            flow.at = at;
            flow.close_first_step();
        });
        self.frame = outer;
        self.program.frame = outer_id;
        Js::Function(root)
    }

    /// Says where the current frame's source function stands, from its parameters on.
    pub fn place_function(&mut self, span: Span) {
        let function = &mut self.program[self.frame.root];
        function.at = At::of(span);
        function.end = At(span.end);
    }

    /// The function of this frame, if its text is made already.
    pub fn printed_function(&mut self, frame: FrameId) -> Option<Js<'a>> {
        let printed = self.printed.get(frame.index())?.as_ref()?;
        let function = self.program.add_function(None, &[], self.at);
        self.program[function].printed = Some(printed);
        Some(Js::Function(function))
    }

    /// A function without parameters that shares the current frame.
    pub fn inner_function(&mut self, body: impl FnOnce(&mut Self)) -> Js<'a> {
        let function = self.program.add_function(None, &[], self.at);
        self.fill(function, Arrival::default(), body);
        Js::Function(function)
    }

    /// Writes another function's body, and comes back.
    pub(super) fn fill(
        &mut self,
        function: FunctionId,
        arrival: Arrival,
        body: impl FnOnce(&mut Self),
    ) {
        let ends = self.switch_to(Cursor::start_of(function, &self.program, arrival));
        let at = self.at;
        let end = std::mem::replace(&mut self.end, At::NONE);
        body(self);
        self.end = end;
        self.ends = ends;
        self.at = at;
    }

    /// Declares a named function for the whole frame: in place if ES5 allows that, else at the end.
    pub fn declare_function(&mut self, function: Js<'a>) {
        let Js::Function(function) = function else {
            unreachable!("a function that needs a wrapper is no declaration")
        };
        let root = self.frame.root;
        match self.ends[..] {
            [only] if only.block == self.program[root].body => {
                self.emit(Stmt::Declaration(function))
            }
            _ => self.program[root].siblings.push(function),
        }
    }

    pub fn document_function(&mut self, function: Js<'a>, text: Option<&'a str>) {
        if let Js::Function(function) = function {
            self.program[function].documentation = text;
        }
    }

    pub fn document_next(&mut self, text: Option<&'a str>) {
        if let Some(text) = text {
            self.emit(Stmt::Documentation(text));
        }
    }

    pub fn this(&self) -> Js<'a> {
        Js::word(self.frame.this)
    }

    /// Keeps `this` for the callbacks of this frame.
    pub fn alias_this(&mut self) {
        self.declare_initialized(THIS_ALIAS, Js::word("this"));
        self.frame.this = THIS_ALIAS;
    }

    /// From here on, `this` means the variable that this gives.
    pub fn rebind_this(&mut self) -> Js<'a> {
        self.program[self.frame.root].variables.push((THIS_ALIAS, None));
        self.frame.this = THIS_ALIAS;
        self.this()
    }

    /// A variable that is set before the frame's first statement.
    pub fn declare_initialized(&mut self, name: &'a str, value: Js<'a>) {
        self.program[self.frame.root].variables.push((name, Some(self.js.boxed(value))));
    }

    /// `$t`, then `$t2`, and so on. Source names have no `$`, so none can clash.
    pub fn fresh_name(&mut self, base: &'static str) -> &'a str {
        match self.frame.name_counts.iter_mut().find(|(name, _)| *name == base) {
            Some((_, count)) => {
                *count += 1;
                self.js.string(&format_compact!("{base}{count}"))
            }
            None => {
                self.frame.name_counts.push((base, 1));
                base
            }
        }
    }
}
