//! Hover.

use super::index::{Definition, Kind};
use super::navigation::Until;
use super::project::Project;
use super::target::Target;
use super::view::View;
use crate::keywords::PipelineVariable;
use crate::source::Span;
use std::rc::Rc;

pub(crate) struct Description {
    pub span: Span,
    /// In the dialect.
    pub code: String,
    /// In Markdown.
    pub documentation: Option<String>,
}

impl Project {
    pub fn describe(&self, view: &View, offset: u32) -> Option<Description> {
        let Some(occurrence) = view.index.occurrence_at(offset) else {
            return view.describe_placeholder(offset);
        };
        let span = occurrence.span;
        if let Some(variable) = PipelineVariable::of(view.text(span))
            && matches!(occurrence.target, Target::Symbol(..))
        {
            return Some(view.described(span, about_variable(variable)));
        }
        if let Target::Module(file) = self.follow(&occurrence.target, Until::Value) {
            let code = format!("# {}", file.path().file_name()?.display());
            return Some(Description { span, code, documentation: None });
        }
        let (code, documentation) =
            match (self.most_telling(&occurrence.target), &occurrence.target) {
                (Some((home, definition)), _) => {
                    (home.header(&definition), definition.documentation)
                }
                (None, Target::Symbol(_, id)) => {
                    let name = view.analysis.symbol(*id).span;
                    (view.header(&Definition::of_name(Kind::Variable, name)), None)
                }
                (None, _) => return None,
            };
        Some(Description { span, code, documentation })
    }

    /// The function that a name stands for, or else its own definition.
    pub(super) fn most_telling(&self, target: &Target) -> Option<(Rc<View>, Definition)> {
        let own = self.definition_of(target, Until::Definition);
        if own.as_ref().is_some_and(|(_, own)| own.callable.is_some()) {
            return own;
        }
        let function = self.definition_of(target, Until::Value);
        let Some((home, mut function)) = function.filter(|(_, found)| found.callable.is_some())
        else {
            return own;
        };
        let own_words = own.and_then(|(_, own)| own.documentation);
        function.documentation = own_words.or(function.documentation);
        Some((home, function))
    }
}

impl View {
    fn described(&self, span: Span, words: &str) -> Description {
        Description {
            span,
            code: self.text(span).to_owned(),
            documentation: Some(words.to_owned()),
        }
    }

    fn describe_placeholder(&self, offset: u32) -> Option<Description> {
        let token = self.tokens_around(offset + 1).0.last()?;
        let is_wait = self.index.placeholders.binary_search(&token.span.start).is_ok();
        let words = match (self.text(token.span), is_wait) {
            _ if !token.span.touches(offset) => return None,
            ("%%", true) => "Waits for a callback `(error, result)`. An error is thrown here.",
            ("%", true) => "Waits for a callback that has no error argument.",
            ("%%", false) => "The function's callback, which gets what it returns or throws.",
            _ => return None,
        };
        Some(self.described(token.span, words))
    }
}

fn about_variable(variable: PipelineVariable) -> &'static str {
    match variable {
        PipelineVariable::Item => "The item of this pass of the pipeline.",
        PipelineVariable::Index => "The number of this pass of the pipeline, from 0.",
        PipelineVariable::Key => "The key of the item.",
        PipelineVariable::Result => "The array that the pipeline has collected so far.",
    }
}
