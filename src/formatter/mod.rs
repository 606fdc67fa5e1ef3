//! The formatter. It moves the parser's tokens, and changes only what is between them, and the
//! comma that ends a list.
//!
//! `reading` nests the tokens as `pieces`, with the `gaps` and the `spacing` between them.
//! `breaking` decides how each bracket is laid out, and `printing` writes it.

mod breaking;
mod gaps;
mod pieces;
mod printing;
mod reading;
mod spacing;

use crate::analysis::{Depth, Subject};
use crate::diagnostic::{Error, Problem, catalogue};
use crate::limits::{MAX_DIAGNOSTICS, MAX_SOURCE_BYTES, with_deep_stack};
use crate::options::Options;
use crate::source::{Source, Span};
use crate::syntax::{Parsed, Role, Syntax, Token, TokenKind, Tokens};
use printing::Printer;
use reading::Reader;

/// Gives the file in the one style, with its own byte order mark and line ends. Only a syntax error
/// fails it: names are not checked.
///
/// ```
/// let formatted = asyncify::format("if ready\n  go( 1,2 )  # now\n", &Default::default())?;
/// assert_eq!(formatted, "if ready\n    go(1, 2) # now\n");
/// # Ok::<(), asyncify::Error>(())
/// ```
pub fn format(source: impl AsRef<[u8]>, options: &Options) -> Result<String, Error> {
    let subject = Subject::entry(options, Depth::Everything);
    with_deep_stack(|| {
        let (source, Parsed { problems, tokens, .. }) = subject.parse(source.as_ref());
        if problems.is_empty() {
            return format_tokens(&source, &tokens, subject);
        }
        Err(failure(problems, &source))
    })
}

/// For a file without syntax errors.
pub(crate) fn format_tokens(
    source: &Source,
    tokens: &Tokens,
    subject: Subject<'_>,
) -> Result<String, Error> {
    let text =
        rewrite(source, tokens, subject).map_err(|problem| failure(vec![*problem], source))?;
    Ok(source.as_saved(&text))
}

fn failure(problems: Vec<Problem>, source: &Source) -> Error {
    let shown = problems.into_iter().take(MAX_DIAGNOSTICS);
    let diagnostics = shown.map(|problem| problem.locate(source)).collect();
    Error { diagnostics, files: vec![source.path.clone()] }
}

fn rewrite(source: &Source, tokens: &Tokens, subject: Subject<'_>) -> Result<String, Box<Problem>> {
    let refusal = |span, cause, help| Err(Box::new(catalogue::cannot_format(span, cause, help)));
    if subject.syntax() == Syntax::Sexpr {
        return refusal(Span::default(), "it is in S-expressions", "");
    }
    let text = Printer::file(Reader::new(&source.text, tokens));
    if text.len() > MAX_SOURCE_BYTES {
        return refusal(Span::default(), "it would grow past the limit of a file's size", "");
    }
    if text == source.text {
        return Ok(text);
    }
    // Blanks decide whether `switch`, `within` and `yield` are names, so the result is read again.
    let (_, again) = subject.parse(text.as_bytes());
    let changed = first_change(skeleton(&source.text, tokens), skeleton(&text, &again.tokens));
    match changed.or(again.problems.first().map(|_| Span::default())) {
        Some(span) => refusal(
            span,
            "in the usual layout it would mean something else",
            "rename a `switch`, `within` or `yield` that is a name, or move the comment",
        ),
        None => Ok(text),
    }
}

fn first_change<'t>(
    mut before: impl Iterator<Item = (Span, Bone<'t>)>,
    after: impl Iterator<Item = (Span, Bone<'t>)>,
) -> Option<Span> {
    let mut after = after.map(|(_, bone)| bone);
    before.find(|(_, bone)| after.next() != Some(*bone)).map(|(span, _)| span)
}

/// All that a token means.
#[derive(Clone, Copy, PartialEq)]
struct Bone<'t> {
    text: &'t str,
    role: Role,
    starts_line: bool,
    /// How many blocks hold it.
    depth: usize,
}

/// The tokens that the formatter must keep, and their places.
fn skeleton<'t>(text: &'t str, tokens: &'t Tokens) -> impl Iterator<Item = (Span, Bone<'t>)> {
    let mut code = tokens.all.iter().filter(|token| token.kind != TokenKind::Comment).peekable();
    let mut blocks = tokens.blocks.iter().peekable();
    let mut open_until = Vec::new();
    std::iter::from_fn(move || {
        let mut token: &Token = code.next()?;
        if token.kind == TokenKind::Punctuation && &text[token.span.range()] == "," {
            token = code.next_if(|next| next.role == Role::Closes).unwrap_or(token);
        }
        let Token { span, role, starts_line, .. } = *token;
        while open_until.pop_if(|end| *end <= span.start).is_some() {}
        open_until.extend(blocks.next_if(|block| block.start <= span.start).map(|block| block.end));
        let text = spacing::spelling(token, text);
        Some((span, Bone { text, role, starts_line, depth: open_until.len() }))
    })
}
