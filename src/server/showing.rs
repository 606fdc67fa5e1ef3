//! The requests that show something of a file: hover, folds, colours and its JavaScript.

use super::Server;
use super::protocol::{self, Answer, Failure, markdown, object, range_at};
use crate::editor::{Colour, Coloured, FoldKind, Kind, Position};
use crate::source::Span;
use crate::typescript::in_source_words;
use serde_json::{Value, json};

const TOKEN_TYPES: [(&str, Colour); 16] = [
    ("wait", Colour::Wait),
    ("namespace", Colour::Name(Kind::Module)),
    ("class", Colour::Name(Kind::Class)),
    ("method", Colour::Name(Kind::Method)),
    ("property", Colour::Name(Kind::Field)),
    ("function", Colour::Name(Kind::Function)),
    ("parameter", Colour::Name(Kind::Parameter)),
    ("variable", Colour::Name(Kind::Variable)),
    ("enumMember", Colour::Name(Kind::EnumMember)),
    ("regexp", Colour::Regex),
    ("macro", Colour::Macro),
    ("keyword", Colour::Keyword),
    ("operator", Colour::Operator),
    ("number", Colour::Number),
    ("string", Colour::String),
    ("comment", Colour::Comment),
];

pub(super) fn legend() -> Value {
    let modifiers = ["declaration", "defaultLibrary", "async"];
    json!({"tokenTypes": TOKEN_TYPES.map(|(name, _)| name), "tokenModifiers": modifiers})
}

/// A bit for each of the legend's.
fn modifiers(token: Coloured) -> u32 {
    let flags = [token.is_definition, token.is_global, token.takes_callback];
    flags.into_iter().rev().fold(0, |bits, is_set| bits << 1 | u32::from(is_set))
}

/// The code may hold a run of backticks.
fn fenced(language: &str, code: &str) -> String {
    let longest_run = code.split(|sign| sign != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest_run + 1));
    format!("{fence}{language}\n{code}\n{fence}")
}

impl Server {
    pub(super) fn hover(&mut self, parameters: &Value) -> Answer {
        let (view, offset) = self.cursor(parameters)?;
        let own = self.project.describe(&view, offset);
        let name = view.name_at(offset);
        let typed = name
            .and_then(|name| self.ask_about("hover", &view, name.start))
            .map(|(found, _)| found);
        let typed = typed.unwrap_or_default();
        let signature = name.zip(typed["type"].as_str()).filter(|(_, own)| *own != ": any");
        let Some(span) = own.as_ref().map(|own| own.span).or(signature.map(|(name, _)| name))
        else {
            return Ok(Value::Null);
        };
        let (code, words) = own.map(|own| (own.code, own.documentation)).unzip();
        let parts = [
            code.map(|code| fenced("asyncify", &code)),
            signature.map(|(name, own)| {
                fenced("typescript", &format!("{}{}", view.text(name), in_source_words(own)))
            }),
            words.flatten().or(typed["documentation"].as_str().map(str::to_owned)),
        ];
        let text = parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n");
        Ok(json!({"contents": markdown(text), "range": protocol::range(view.range(span))}))
    }

    pub(super) fn folding(&self, parameters: &Value) -> Answer {
        let folds = self.view(parameters)?.folds().into_iter().map(|fold| {
            let kind = match fold.kind {
                FoldKind::Code => None,
                FoldKind::Comment => Some("comment"),
                FoldKind::Imports => Some("imports"),
            };
            let [first, last] = [fold.first_line, fold.last_line].map(Value::from);
            object([("startLine", first), ("endLine", last), ("kind", kind.into())])
        });
        Ok(folds.collect())
    }

    /// Gives JSON, since a value for each number would take as long as all the rest.
    pub(super) fn semantic_tokens(&self, parameters: &Value) -> Result<String, Failure> {
        let view = self.view(parameters)?;
        let wanted = range_at(parameters, "range").map(|range| range.map(|at| view.offset(at)));
        let [start, end] = wanted.unwrap_or([0, u32::MAX]);
        let mut data = Vec::new();
        let mut last = Position::default();
        for token in self.project.colours(&view, Span { start, end }) {
            let is_lexical = !matches!(token.colour, Colour::Wait | Colour::Name(_));
            if is_lexical && self.client.has_grammar {
                continue;
            }
            let kind = TOKEN_TYPES.iter().position(|(_, colour)| *colour == token.colour);
            let kind = kind.unwrap_or_default() as u32;
            // Few editors take a token of several lines.
            let mut offset = token.span.start as usize;
            for line in view.text(token.span).split('\n') {
                let [start, end] = view.range(Span::at(offset, line.len()));
                offset += line.len() + 1;
                if start < end {
                    let from = if start.line == last.line { last.column } else { 0 };
                    let place =
                        [start.line - last.line, start.column - from, end.column - start.column];
                    data.extend(place);
                    data.extend([kind, modifiers(token)]);
                    last = start;
                }
            }
        }
        Ok(format!(r#"{{"data":{}}}"#, serde_json::to_string(&data).unwrap_or_default()))
    }

    pub(super) fn javascript(&self, parameters: &Value) -> Answer {
        let view = self.view(parameters)?;
        let output = crate::compile(&view.saved, &view.options).map_err(|error| {
            let in_short = |mut diagnostic: crate::Diagnostic| {
                diagnostic.file = diagnostic.file.file_name().unwrap_or_default().into();
                diagnostic.short()
            };
            let lines: Vec<_> = error.diagnostics.into_iter().map(in_short).collect();
            Failure::refused(lines.join("\n"))
        })?;
        Ok(object([("code", output.code.into())]))
    }
}
