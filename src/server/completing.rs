//! The requests that help with typing: completion and signatures.

use super::Server;
use super::protocol::{self, Answer, list_at, markdown, object};
use crate::editor::{Kind, Range, Suggestion, SuggestionKind, View};
use crate::typescript::in_source_words;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

impl Server {
    pub(super) fn completion(&mut self, parameters: &Value) -> Answer {
        let (view, offset) = self.cursor(parameters)?;
        let mut completions = self.project.complete(&view, offset);
        let replaced = completions.replaced.map(|span| view.range(span));
        // A slash or a quote asks for a path, and is no reason to offer names.
        let trigger = parameters["context"]["triggerCharacter"].as_str();
        if trigger.is_some_and(|sign| sign != ".") && replaced.is_none() {
            return Ok(json!([]));
        }
        if replaced.is_none() {
            self.add_members(&mut completions.suggestions, &view, offset);
        }
        let suggestions = completions.suggestions.into_iter().enumerate();
        Ok(suggestions.map(|(rank, each)| self.completion_item(each, rank, replaced)).collect())
    }

    fn add_members(&mut self, suggestions: &mut Vec<Suggestion>, view: &View, offset: u32) {
        let Some(Value::Array(members)) = self.typed_members(view, offset) else { return };
        let known: FxHashSet<_> = suggestions.iter().map(|each| each.label.clone()).collect();
        for member in members {
            let Some(name) = member["name"].as_str().filter(|name| !known.contains(*name)) else {
                continue;
            };
            let mut kinds = [Kind::Method, Kind::Function, Kind::Class, Kind::Module]
                .into_iter()
                .map(SuggestionKind::Defined);
            let kind = kinds.find(|&kind| member["kind"] == item_kind(kind));
            let before: Option<Vec<String>> =
                serde_json::from_value(member["arguments"].clone()).ok();
            let arguments = before
                .filter(|_| view.wants_call(offset))
                .map(|before| [before, vec!["%%".into()]].concat());
            let plain =
                Suggestion::plain(name, kind.unwrap_or(SuggestionKind::Defined(Kind::Field)));
            suggestions.push(Suggestion { arguments, ..plain });
        }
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

    pub(super) fn signature_help(&mut self, parameters: &Value) -> Answer {
        let (view, offset) = self.cursor(parameters)?;
        let Some(call) = view.call_around(offset) else { return Ok(Value::Null) };
        let name = view.text(call.callee);
        let typed = self.ask_about("signatures", &view, call.callee.start);
        let typed = typed.map(|(found, _)| found).unwrap_or_default();
        let overloads = list_at(&typed, "overloads").iter().map(Overload::of);
        let mut overloads: Vec<_> = overloads.collect();
        let mut words = typed["documentation"].as_str().map(str::to_owned);
        let mut active = call.argument;
        if overloads.is_empty() {
            let Some(own) = self.project.call_help(&view, call, offset) else {
                return Ok(Value::Null);
            };
            overloads.push(Overload { parameters: own.parameters, ..Overload::default() });
            words = own.documentation;
            active = own.active;
        }
        let fitting = overloads.iter().position(|each| each.parameters.len() > active);
        let signatures: Value =
            overloads.iter().map(|each| each.described(name, &words, active)).collect();
        Ok(object([
            ("signatures", signatures),
            ("activeSignature", fitting.unwrap_or(0).into()),
            ("activeParameter", active.into()),
        ]))
    }
}

#[derive(Default)]
struct Overload {
    parameters: Vec<String>,
    /// With its colon.
    result: String,
}

impl Overload {
    fn of(typed: &Value) -> Self {
        let texts =
            list_at(typed, "parameters").iter().filter_map(Value::as_str).map(in_source_words);
        let result = in_source_words(typed["result"].as_str().unwrap_or_default());
        Self {
            parameters: texts.filter(|text| !text.is_empty()).collect(),
            result: format!(": {result}"),
        }
    }

    fn described(&self, name: &str, words: &Option<String>, active: usize) -> Value {
        let length = |text: &str| text.encode_utf16().count();
        let mut start = length(name) + "(".len();
        let places = self.parameters.iter().map(|parameter| {
            let place = [start, start + length(parameter)];
            start = place[1] + ", ".len();
            json!({"label": place})
        });
        let rest = self.parameters.iter().position(|parameter| parameter.starts_with("..."));
        object([
            ("label", format!("{name}({}){}", self.parameters.join(", "), self.result).into()),
            ("parameters", places.collect()),
            (
                "activeParameter",
                rest.filter(|&rest| rest < active && rest + 1 == self.parameters.len()).into(),
            ),
            ("documentation", words.clone().map(markdown).into()),
        ])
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
