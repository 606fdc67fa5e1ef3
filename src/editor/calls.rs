//! Signature help: the call that the cursor is in, which is usually not closed yet.

use super::navigation::Until;
use super::project::Project;
use super::view::View;
use crate::source::{Span, word_before};
use crate::syntax::{Bracket, Role, Token, TokenKind};

pub(crate) struct CallHelp {
    pub parameters: Vec<String>,
    /// The index of the parameter that is being given.
    pub active: usize,
    pub documentation: Option<String>,
}

#[derive(Clone, Copy)]
pub(crate) struct OpenCall {
    /// The last word before its parenthesis.
    pub callee: Span,
    /// The index of the argument that the cursor is in.
    pub argument: usize,
}

/// What is open at a place.
enum Open {
    Block { end: u32 },
    Brackets { opener: Token, commas: usize },
}

impl Project {
    pub fn call_help(&self, view: &View, call: OpenCall, offset: u32) -> Option<CallHelp> {
        let OpenCall { callee, argument } = call;
        let end = callee.end;
        let known = view.index.occurrence_at(end).filter(|callee| callee.span.end == end);
        let target = known.map(|callee| callee.target.clone()).or_else(|| view.path_before(end))?;
        let (home, definition) = self.definition_of(&target, Until::Value)?;
        let parameters = home.parameters(definition.callable?);
        let rest = parameters.iter().position(|parameter| parameter.starts_with("..."));
        let typed = view.tokens_around(offset).0.last().map(|token| token.kind);
        let callback = parameters.iter().position(|parameter| parameter == "%%");
        let active = callback.filter(|_| typed == Some(TokenKind::Placeholder));
        Some(CallHelp {
            active: active.unwrap_or(argument.min(rest.unwrap_or(usize::MAX))),
            parameters,
            documentation: definition.documentation,
        })
    }
}

impl View {
    /// The innermost call in the cursor's statement.
    pub fn call_around(&self, offset: u32) -> Option<OpenCall> {
        let mut blocks = self.analysis.tokens.blocks.iter().peekable();
        let mut open = Vec::new();
        for token in
            self.tokens_around(offset).0.iter().filter(|each| each.kind != TokenKind::Comment)
        {
            close_blocks(&mut open, token.span.start);
            while let Some(block) = blocks.next_if(|block| block.start <= token.span.start) {
                open.push(Open::Block { end: block.end });
            }
            let is_in_brackets = |innermost: &mut Open| matches!(innermost, Open::Brackets { .. });
            while token.starts_line && open.pop_if(is_in_brackets).is_some() {}
            match (token.role, open.last_mut()) {
                (Role::Opens(_), _) => open.push(Open::Brackets { opener: *token, commas: 0 }),
                (Role::Closes, _) => drop(open.pop_if(is_in_brackets)),
                (_, Some(Open::Brackets { commas, .. })) => {
                    *commas += self.commas_in(token, offset)
                }
                _ => {}
            }
        }
        if blocks.next().is_some_and(|block| block.start < offset) {
            return None;
        }
        let in_statement = open.iter().rev().map_while(|each| match each {
            Open::Block { .. } => None,
            Open::Brackets { opener, commas } => Some((opener, *commas)),
        });
        let mut calls =
            in_statement.filter(|(opener, _)| opener.role == Role::Opens(Bracket::Arguments));
        let (opener, argument) = calls.next()?;
        let lead = self.text(Span { start: 0, end: opener.span.start });
        let lead = lead.trim_end().trim_end_matches("?.");
        let callee = Span::new(lead.len() - word_before(lead).len(), lead.len());
        Some(OpenCall { callee, argument })
    }

    /// The last comma of an unclosed call is in skipped text.
    fn commas_in(&self, token: &Token, cursor: u32) -> usize {
        let is_sign = matches!(token.kind, TokenKind::Punctuation | TokenKind::Skipped);
        let typed = Span { end: token.span.end.min(cursor), ..token.span };
        if is_sign { self.text(typed).matches(',').count() } else { 0 }
    }
}

/// With any bracket that was left open in them.
fn close_blocks(open: &mut Vec<Open>, offset: u32) {
    let end_of = |each: &Open| if let Open::Block { end } = each { Some(*end) } else { None };
    while let Some(innermost) = open.iter().rposition(|each| end_of(each).is_some())
        && end_of(&open[innermost]).is_some_and(|end| end <= offset)
    {
        open.truncate(innermost);
    }
}
