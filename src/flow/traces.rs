//! Async stack traces: the line that each wait adds to an error.

use super::{Flow, FrameKind};
use crate::output::{Js, operator};
use crate::runtime::Helper;
use crate::source::Span;

impl<'a> Flow<'a> {
    /// `load (main.fs:3:12)`
    pub(super) fn site_text(&self, site: Span) -> Option<Js<'a>> {
        let place = self.file.place_of?(site.start);
        Some(
            self.js.text(&format!("{} ({place})", self.symbols.frames[self.frame.id.index()].text)),
        )
    }

    /// Lets `run` name the wait that a stalled top level is in. No site means that it has ended.
    pub fn note_wait(&mut self, site: Option<Span>) {
        if self.file.notes_waits && self.frame.kind == FrameKind::File && self.is_reachable() {
            self.assign(
                Js::word("$waiting"),
                site.and_then(|site| self.site_text(site)).unwrap_or(Js::NULL),
            );
        }
    }

    /// A truthy `error`, once it has passed through the wait at `site`.
    pub(super) fn traced(&self, error: Js<'a>, site: Span) -> Js<'a> {
        self.site_text(site).map_or(error, |site| self.helper(Helper::Trace, &[error, site]))
    }

    /// The same for an `error` that may be falsy, at no cost when it is.
    pub(super) fn traced_if_any(&self, error: Js<'a>, site: Span) -> Js<'a> {
        self.file
            .place_of
            .map_or(error, |_| self.js.binary(&operator::AND, error, self.traced(error, site)))
    }
}
