//! The requests that help with typing: completion and signatures.

use super::Server;
use super::protocol::{self, Answer, markdown, object};
use crate::editor::{Kind, Range, Suggestion, SuggestionKind};
use serde_json::{Value, json};

impl Server {
    pub(super) fn completion(&self, parameters: &Value) -> Answer {
        let (view, offset) = self.cursor(parameters)?;
        let completions = self.project.complete(&view, offset);
        let replaced = completions.replaced.map(|span| view.range(span));
        // A slash or a quote asks for a path, and is no reason to offer names.
        let trigger = parameters["context"]["triggerCharacter"].as_str();
        if trigger.is_some_and(|sign| sign != ".") && replaced.is_none() {
            return Ok(json!([]));
        }
        let suggestions = completions.suggestions.into_iter().enumerate();
        Ok(suggestions.map(|(rank, each)| self.completion_item(each, rank, replaced)).collect())
    }

    fn completion_item(
        &self,
        suggestion: Suggestion,
        rank: usize,
        replaced: Option<Range>,
    ) -> Value {
        const SNIPPET: u8 = 2;
        let Suggestion { label, kind, detail, documentation, arguments } = suggestion;
        let is_snippet = self.client.takes_snippets && arguments.is_some();
        let call = arguments.map(|arguments| {
            let list = if is_snippet { with_tab_stops(arguments) } else { arguments };
            format!("{label}({})", list.join(", "))
        });
        object([
            ("textEdit", replaced.map(|range| protocol::edit(range, &label)).into()),
            ("label", label.into()),
            ("kind", item_kind(kind).into()),
            ("sortText", format!("{rank:05}").into()),
            ("detail", detail.into()),
            ("documentation", documentation.map(markdown).into()),
            ("insertText", call.into()),
            ("insertTextFormat", is_snippet.then_some(SNIPPET).into()),
        ])
    }

    pub(super) fn signature_help(&self, parameters: &Value) -> Answer {
        let (view, offset) = self.cursor(parameters)?;
        let Some(help) = self.project.call_help(&view, offset) else { return Ok(Value::Null) };
        let label = format!("{}({})", help.name, help.parameters.join(", "));
        let length = |text: &str| text.encode_utf16().count();
        let mut start = length(&help.name) + "(".len();
        let places = help.parameters.iter().map(|parameter| {
            let place = [start, start + length(parameter)];
            start = place[1] + ", ".len();
            json!({"label": place})
        });
        let signature = object([
            ("label", label.into()),
            ("parameters", places.collect()),
            ("documentation", help.documentation.map(markdown).into()),
        ]);
        Ok(json!({"signatures": [signature], "activeSignature": 0, "activeParameter": help.active}))
    }
}

fn with_tab_stops(arguments: Vec<String>) -> Vec<String> {
    let mut count = 0;
    let stop = |argument: String| {
        if argument == "%%" {
            return argument;
        }
        count += 1;
        let escaped = argument.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}");
        format!("${{{count}:{escaped}}}")
    };
    arguments.into_iter().map(stop).collect()
}

fn item_kind(kind: SuggestionKind) -> u8 {
    match kind {
        SuggestionKind::Defined(Kind::Method) => 2,
        SuggestionKind::Defined(Kind::Function) => 3,
        SuggestionKind::Defined(Kind::Constructor) => 4,
        SuggestionKind::Defined(Kind::Field) => 5,
        SuggestionKind::Defined(Kind::Parameter | Kind::Variable) => 6,
        SuggestionKind::Defined(Kind::Class) => 7,
        SuggestionKind::Defined(Kind::Module) => 9,
        SuggestionKind::Keyword => 14,
        SuggestionKind::File => 17,
        SuggestionKind::Folder => 19,
        SuggestionKind::Defined(Kind::EnumMember) => 20,
    }
}
