//! The state of the names pass.

use super::calls::{Identity, Suspicion};
use super::classes::Methods;
use super::functions::{Enclosing, ThisKind};
use super::generators::Generators;
use super::jumps::LoopNames;
use super::keepers::Keepers;
use super::macros::Surroundings;
use super::modules::Links;
use super::scopes::{Pending, Visibility};
use super::{Request, Resolved};
use crate::diagnostic::{Problem, catalogue};
use crate::semantic::Effects;
use crate::source::Span;
use crate::symbols::{FrameId, FrameTitle, Symbol, SymbolId};
use compact_str::CompactString;

pub(super) struct Resolver<'s> {
    pub request: &'s Request<'s>,
    pub found: Resolved,
    pub place: Place,
    pub surroundings: Surroundings,
    /// By symbol.
    pub pending: Vec<Pending>,
    /// By word.
    pub visibility: Vec<Visibility>,
    /// Outermost first. The file is not among them.
    pub functions: Vec<Enclosing>,
    pub classes: Vec<Methods>,
    pub suspicions: Vec<Suspicion>,
    pub awaited_calls: Vec<(Identity, u32)>,
    pub generators: Generators,
    pub keepers: Keepers,
    pub links: Links,
    /// The top level has a wait above the place.
    pub has_waited: bool,
    pub template_count: usize,
    /// The scope of each `for` around the place, outermost first.
    pub loops: Vec<LoopNames>,
    errors: usize,
}

/// What is allowed at the place being resolved.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub frame: FrameId,
    /// The first symbol of the innermost scope.
    pub scope_start: u32,
    /// How many scopes hold the place. The file's is the first.
    pub scope_depth: u32,
    /// The innermost is not the outermost one of its frame.
    pub is_inner: bool,
    pub in_loop: bool,
    pub in_pipeline: bool,
    pub in_await: bool,
    /// Inside a `within` or a `|[…]` of this function.
    pub is_bounded: bool,
    pub in_parameters: bool,
    pub in_super_arguments: bool,
    /// Under a header that made no sense, so the rest of this may be wrong.
    pub in_stray_body: bool,
    pub has_super: bool,
    pub this: ThisKind,
    /// The value being resolved becomes a property of some other object than `this`.
    pub is_foreign_property: bool,
    pub loop_kind: LoopKind,
    /// How many of `Resolver::loops` are out of a jump's reach.
    pub closed_loops: u32,
    /// What holds the place, if that must give its value at once.
    pub immediate: Option<Immediate>,
    pub returning: Returning,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Immediate {
    Accessor,
    Field,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum LoopKind {
    #[default]
    None,
    Sequential,
    FanOut,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Returning {
    #[default]
    OutsideFunction,
    Allowed,
    InExpression,
    InFanOut,
}

impl<'s> Resolver<'s> {
    pub fn new(request: &'s Request<'s>) -> Self {
        Self {
            request,
            found: Resolved::default(),
            place: Place::default(),
            surroundings: Surroundings::default(),
            pending: Vec::new(),
            visibility: Vec::new(),
            functions: Vec::new(),
            classes: Vec::new(),
            suspicions: Vec::new(),
            awaited_calls: Vec::new(),
            generators: Generators::default(),
            keepers: Keepers::default(),
            links: Links::default(),
            has_waited: false,
            template_count: 0,
            loops: Vec::new(),
            errors: 0,
        }
    }

    /// Keeps a problem, unless it may only follow from a syntax error.
    pub fn report(&mut self, problem: Problem) {
        let is_doubtful =
            self.request.doubts.is_some_and(|doubts| doubts.cover(problem.span().start))
                || (self.place.in_stray_body && problem.code.depends_on_surroundings());
        let warnings = self.found.problems.len() - self.errors;
        let alike = if problem.is_error() { self.errors } else { warnings };
        if !is_doubtful && alike <= self.request.most_problems {
            self.errors += usize::from(problem.is_error());
            self.found.problems.push(problem);
        }
    }

    /// A rewritten tree may hold a node that otherwise stands only beside a syntax error.
    pub fn report_hole(&mut self, span: Span) {
        if self.request.doubts.is_none() {
            self.report(catalogue::missing_value(span, "this place"));
        }
    }

    /// Whether text that could not be read may define or use this name.
    pub fn is_doubtful(&self, word: &str) -> bool {
        self.request.doubts.is_some_and(|doubts| doubts.mention(word))
    }

    pub fn has_too_many_errors(&self) -> bool {
        self.errors > self.request.most_problems
    }

    pub fn symbol(&mut self, symbol: SymbolId) -> &mut Symbol {
        &mut self.found.symbols[symbol]
    }

    pub fn new_frame(&mut self, title: CompactString, body: Span) -> FrameId {
        let frames = &mut self.found.symbols.frames;
        frames.push(FrameTitle { text: title, body, is_async: false });
        FrameId(frames.len() as u32 - 1)
    }

    pub fn at<T>(&mut self, place: Place, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.place, place);
        let result = inside(self);
        self.place = outer;
        result
    }

    /// Notes a wait.
    pub fn wait(&mut self, span: Span) -> Effects {
        if self.place.in_super_arguments {
            self.report(catalogue::in_super_arguments(span, "a wait"));
        } else if let Some(member) = self.place.immediate {
            let what = if member == Immediate::Field { "a field" } else { "an accessor" };
            self.report(catalogue::member_cannot_wait(span, what));
        } else if self.request.is_included && self.functions.is_empty() {
            self.report(catalogue::wait_in_include(span));
        }
        self.has_waited |= self.functions.is_empty();
        if let Some(generator) = self.generator() {
            self.found.symbols.frames[generator.index()].is_async = true;
        }
        Effects::Waits
    }
}
