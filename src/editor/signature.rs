//! A function's parameters, as they are written.

use super::index::{Callable, Definition, Kind};
use super::view::View;
use crate::source::{Span, line_around};
use crate::syntax::{Role, Token, TokenKind};

/// How many bytes of a header or a parameter are shown.
const LONGEST: usize = 300;

impl View {
    /// Each in one line, without comments.
    pub(super) fn parameters(&self, callable: Callable) -> Vec<String> {
        let mut parameters = vec![String::new()];
        let mut depth = 0;
        let mut previous: Option<&Token> = None;
        let tokens = self.tokens_around(callable.start).1.iter();
        for token in tokens.filter(|token| token.kind != TokenKind::Comment) {
            depth -= usize::from(token.role == Role::Closes && depth > 0);
            let is_over = depth == 0 || token.kind == TokenKind::Skipped || token.starts_line;
            if is_over && previous.is_some() {
                break;
            }
            let text = self.text(token.span);
            if depth == 1 && text == "," {
                parameters.push(String::new());
            } else if let Some((parameter, previous)) = parameters.last_mut().zip(previous) {
                let is_tight = previous.span.end == token.span.start
                    || parameter.is_empty()
                    || matches!(previous.role, Role::Opens(_))
                    || token.role == Role::Closes;
                parameter.extend([if is_tight { "" } else { " " }, text]);
            }
            depth += usize::from(matches!(token.role, Role::Opens(_)));
            previous = Some(token);
        }
        parameters.pop_if(|last| last.is_empty());
        parameters.iter().map(|parameter| shortened(parameter)).collect()
    }

    /// One line that shows what a definition is.
    pub fn header(&self, definition: &Definition) -> String {
        let Definition { kind, name, whole, callable, .. } = *definition;
        let line = line_around(self.analysis.text(), name.start as usize);
        let Some(callable) = callable else {
            return match kind {
                Kind::Parameter => format!("{} # a parameter", self.text(name)),
                _ => shortened(self.text(line).trim()),
            };
        };
        let end = if kind == Kind::Class { name.end } else { callable.start };
        let head = self.text(Span { start: whole.start, end });
        format!("{}({})", shortened(head), self.parameters(callable).join(", "))
    }

    /// The arguments that a call cannot leave out, with its `%%`, if it takes one.
    pub(super) fn needed_arguments(&self, callable: Callable) -> Option<Vec<String>> {
        let place = callable.callback?;
        let mut arguments = self.parameters(callable);
        if place.follows_optional {
            arguments.truncate(place.earliest as usize);
            let keepers: Vec<_> = self.analysis.resolved.symbols.keepers(callable.frame).collect();
            while keepers.contains(&arguments.len()) {
                arguments.push("undefined".to_owned());
            }
            arguments.push("%%".to_owned());
        }
        while arguments.pop_if(|last| last.starts_with("...") || last.contains(":=")).is_some() {}
        Some(arguments)
    }
}

fn shortened(text: &str) -> String {
    let first_line = text.split('\n').next().unwrap_or_default();
    let kept = &first_line[..first_line.floor_char_boundary(LONGEST)];
    if kept.len() < text.len() { format!("{kept}…") } else { kept.to_owned() }
}
