//! Async stack traces: the line that each wait adds to an error.

use super::Flow;
use crate::output::{Js, operator};
use crate::runtime::Helper;
use crate::source::{Source, Span};

pub(super) struct Sites<'a> {
    file: String,
    places: Box<dyn FnMut(u32) -> (u32, u32) + 'a>,
}

impl<'a> Flow<'a> {
    pub fn trace_waits_in(&mut self, source: &'a Source) {
        self.sites = Some(Sites { file: source.name(), places: Box::new(source.utf16_places()) });
    }

    /// `load (main.fs:3:12)`
    fn site_text(&mut self, site: Span) -> Option<Js<'a>> {
        let sites = self.sites.as_mut()?;
        let ((line, column), function) = ((sites.places)(site.start), self.names.title(self.frame.id));
        Some(self.js.text(&format!("{function} ({}:{}:{})", sites.file, line + 1, column + 1)))
    }

    /// A truthy `error`, once it has passed through the wait at `site`.
    pub(super) fn traced(&mut self, error: Js<'a>, site: Span) -> Js<'a> {
        self.site_text(site).map_or(error, |site| self.helper(Helper::Trace, &[error, site]))
    }

    /// The same for an `error` that may be falsy, at no cost when it is.
    pub(super) fn traced_if_any(&mut self, error: Js<'a>, site: Span) -> Js<'a> {
        if self.sites.is_none() { error } else { self.js.binary(&operator::AND, error, self.traced(error, site)) }
    }
}
