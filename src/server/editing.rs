//! The requests that change text: rename, formatting and fixes.

use super::Server;
use super::diagnostics::{Findings, published, range_of};
use super::protocol::{self, Answer, Failure, list_at, object, range_at, text_at};
use crate::editor::View;
use crate::{Diagnostic, Fix};
use serde_json::{Map, Value, json};

pub(super) const QUICK_FIX: &str = "quickfix";
pub(super) const FIX_ALL: &str = "source.fixAll.asyncify";

impl Server {
    pub(super) fn prepare_rename(&self, parameters: &Value) -> Answer {
        let (view, offset) = self.cursor(parameters)?;
        let span = self.project.renamable(&view, offset).map_err(Failure::refused)?;
        Ok(protocol::range(view.range(span)))
    }

    pub(super) fn rename(&self, parameters: &Value) -> Answer {
        let (view, offset) = self.cursor(parameters)?;
        let renamed = self.project.rename(&view, offset, text_at(parameters, "newName")?);
        let mut changes = Map::new();
        for (path, edits) in renamed.map_err(Failure::refused)? {
            let edits = edits.iter().map(|(range, text)| protocol::edit(*range, text));
            changes.insert(self.uris.of(&path), edits.collect());
        }
        Ok(object([("changes", changes.into())]))
    }

    /// Editors format on saving, when a second report of a syntax error would only be in the way.
    pub(super) fn formatting(&self, parameters: &Value) -> Answer {
        let view = self.view(parameters)?;
        let Some(formatted) = self.project.format(&view) else { return Ok(Value::Null) };
        let text = formatted.map_err(|error| Failure::refused(error.to_string()))?;
        Ok(replacement(&view, &text).into_iter().collect())
    }

    pub(super) fn code_actions(&self, parameters: &Value) -> Answer {
        let view = self.view(parameters)?;
        let [start, end] = range_at(parameters, "range")?;
        let only = list_at(&parameters["context"], "only");
        let is_asked =
            |kind: &str| only.iter().filter_map(Value::as_str).any(|own| kind.starts_with(own));
        let uri = self.uris.of(view.path());
        let mut diagnostics = Findings::of(&view).diagnostics;
        let type_errors = self.types.errors.get(view.path()).filter(|_| !self.types.has_work());
        diagnostics.extend(type_errors.into_iter().flatten().map(|(error, _)| error.clone()));
        let mut actions = Vec::new();
        for diagnostic in diagnostics.iter().filter(|_| only.is_empty() || is_asked(QUICK_FIX)) {
            let [from, to] = range_of(diagnostic, &view);
            if from.line <= end.line && start.line <= to.line {
                actions.extend(
                    diagnostic.fixes.iter().map(|fix| quick_fix(diagnostic, fix, &view, &uri)),
                );
            }
        }
        let has_safe_fix = diagnostics.iter().flat_map(|each| &each.fixes).any(|fix| fix.is_safe);
        if has_safe_fix && is_asked(FIX_ALL) {
            let fixed = crate::fix(&String::from_utf8_lossy(&view.saved), &view.options);
            let edit = json!({"changes": {uri: Vec::from_iter(replacement(&view, &fixed.text))}});
            actions.push(json!({"title": "Apply every safe fix", "kind": FIX_ALL, "edit": edit}));
        }
        Ok(actions.into())
    }
}

fn quick_fix(diagnostic: &Diagnostic, fix: &Fix, view: &View, uri: &str) -> Value {
    let edits = fix.edits.iter();
    let edits =
        edits.map(|edit| protocol::edit(view.saved_range(edit.place.bytes.clone()), &edit.text));
    json!({
        "title": title(diagnostic, fix, view),
        "kind": QUICK_FIX,
        "isPreferred": fix.is_safe || diagnostic.fixes.len() == 1,
        "diagnostics": [published(diagnostic, view, uri)],
        "edit": {"changes": {uri: edits.collect::<Value>()}},
    })
}

fn title(diagnostic: &Diagnostic, fix: &Fix, view: &View) -> String {
    const LONGEST: usize = 40;
    let general = || format!("Fix: {}", diagnostic.message);
    let [edit] = &fix.edits[..] else { return general() };
    let old = String::from_utf8_lossy(view.saved.get(edit.place.bytes.clone()).unwrap_or_default());
    match (old.trim(), edit.text.trim()) {
        (old, new) if old == new || old.len().max(new.len()) > LONGEST => general(),
        ("", new) => format!("Insert `{new}`"),
        (old, "") => format!("Remove `{old}`"),
        (old, new) => format!("Change `{old}` to `{new}`"),
    }
}

/// One edit, of the lines from the first that differs to the last.
fn replacement(view: &View, text: &str) -> Option<Value> {
    let [old, new] = [&view.saved[..], text.as_bytes()];
    let lines = |bytes| <[u8]>::split_inclusive(bytes, |&byte| byte == b'\n');
    let length_if_same = |(old, new): (&[u8], &[u8])| (old == new).then_some(old.len());
    let head: usize = lines(old).zip(lines(new)).map_while(length_if_same).sum();
    let later_lines = lines(&old[head..]).rev().zip(lines(&new[head..]).rev());
    let tail: usize = later_lines.map_while(length_if_same).sum();
    let range = view.saved_range(head..old.len() - tail);
    (old != new).then(|| protocol::edit(range, &text[head..new.len() - tail]))
}
