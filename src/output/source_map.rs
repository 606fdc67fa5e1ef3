//! Source maps, in version 3 of the format.

use super::marks::Column;
use super::{At, Mark};
use crate::loader::{Loader, resolved};
use crate::source::{ColumnUnit, Source};
use crate::symbols::FrameTitle;
use base64::prelude::{BASE64_STANDARD, Engine};
use compact_str::CompactString;
use indexmap::IndexSet;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// The helpers are mapped to a source that debuggers are told to skip. It has a single line, so
/// that it counts for nothing in a report of coverage.
const HELPERS_NAME: &str = "asyncify-helpers";
const HELPERS_TEXT: &str = "// In the run-time support that asyncify writes. /* c8 ignore start */";

/// Ties places in the generated code to places in the source files.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    sources: Vec<(PathBuf, String)>,
    names: IndexSet<CompactString, rustc_hash::FxBuildHasher>,
    mappings: Vec<u8>,
    /// Those of the helpers, which follow the others.
    helper_mappings: String,
    /// For `run`: the source, extent and name of each function.
    functions: Vec<Value>,
    /// How much of the code is mapped, and the UTF-16 column there.
    done: usize,
    column: i64,
    /// Each field of a segment is written as its difference from the last.
    previous: [i64; 5],
}

impl SourceMap {
    /// The map as JSON. `file` names the generated file, and `name` gives the path to write for
    /// each source, which readers take as relative to the map.
    pub fn to_json(&self, file: Option<&Path>, name: impl Fn(&Path) -> PathBuf) -> String {
        let has_helpers = !self.helper_mappings.is_empty();
        let sources = self.sources.iter().map(|(path, _)| source_url(&name(path)));
        let sources: Value = sources.chain(has_helpers.then(|| HELPERS_NAME.into())).collect();
        let contents = self.sources.iter().map(|(_, text)| text.as_str());
        let contents: Vec<_> = contents.chain(has_helpers.then_some(HELPERS_TEXT)).collect();
        let ignored = has_helpers.then(|| format!("\"ignoreList\":[{}],", self.sources.len()));
        let file = file
            .map(|file| format!("\"file\":{},", json!(file.to_string_lossy())))
            .unwrap_or_default();
        let contents = serde_json::to_string(&contents).unwrap_or_default();
        let names: Value = self.names.iter().map(CompactString::as_str).collect();
        let mappings = str::from_utf8(&self.mappings).unwrap_or_default();
        format!(
            "{{\"version\":3,{file}\"sources\":{sources},\"sourcesContent\":{contents},\
             {}\"names\":{names},\"mappings\":\"{mappings}{}\"}}\n",
            ignored.unwrap_or_default(),
            self.helper_mappings,
        )
    }

    /// The same for a map in `folder`, which is a real path.
    pub(crate) fn to_json_in(
        &self,
        folder: &Path,
        file: Option<&Path>,
        files: &dyn Loader,
    ) -> String {
        let relative = |source: &Path| pathdiff::diff_paths(resolved(source, files), folder);
        self.to_json(file, |source| relative(source).unwrap_or_else(|| source.into()))
    }

    /// The `RunnerMap` of `cli/engine/frames.js`.
    #[cfg(feature = "commands")]
    pub(crate) fn for_runner(&self) -> Value {
        let sources: Value =
            self.sources.iter().map(|(path, text)| json!([path.to_string_lossy(), text])).collect();
        let mappings = String::from_utf8_lossy(&self.mappings);
        json!({"sources": sources, "mappings": mappings, "functions": self.functions})
    }

    /// Notes the functions of the file that is added next.
    pub(crate) fn add_functions(&mut self, source: &Source, frames: &[FrameTitle]) {
        let index = self.sources.len();
        let mut places = source.places(ColumnUnit::Utf16);
        self.functions.extend(frames.iter().map(|FrameTitle { text, body, .. }| {
            json!([index, places.of(body.start), places.of(body.end), text.as_str()])
        }));
    }

    /// Adds a file whose code has just been printed.
    pub(crate) fn add_file(
        &mut self,
        source: &Source,
        frames: &[FrameTitle],
        marks: &[Mark],
        code: &str,
    ) {
        let index = self.sources.len() as i64;
        let mut places = source.places(ColumnUnit::Utf16);
        self.sources.push((source.path.clone(), source.text.to_string()));
        for mark in marks {
            self.advance(code, mark.generated as usize);
            if mark.source == At::NONE {
                self.segment(&[self.column]);
                continue;
            }
            let offset = match mark.column {
                Column::Above => source.line(mark.source.0).1.start.saturating_sub(1),
                Column::First => source.line(mark.source.0).1.start,
                _ => mark.source.0,
            };
            let (line, column) = places.of(offset);
            let column = column.max(u32::from(matches!(mark.column, Column::NotFirst)));
            let name = frames
                .get(mark.frame.index())
                .map(|frame| self.names.insert_full(frame.text.clone()).0);
            let fields = [self.column, index, line.into(), column.into(), name.unwrap_or(0) as i64];
            self.segment(&fields[..4 + usize::from(name.is_some())]);
        }
        // A segment without a source, so that the helpers are not taken for the last statement.
        self.advance(code, code.len());
        self.segment(&[self.column]);
    }

    /// Lines were added above all that is mapped.
    pub(crate) fn move_down(&mut self, lines: usize) {
        self.mappings.splice(..0, std::iter::repeat_n(b';', lines));
    }

    /// Some readers drop a last segment that no separator follows.
    pub(crate) fn finish(mut self, helper_lines: usize) -> Self {
        self.mappings.push(b';');
        let end = self.mappings.len();
        for _ in 0..helper_lines {
            self.previous[0] = 0;
            self.segment(&[0, self.sources.len() as i64, 0, 0]);
            self.mappings.push(b';');
        }
        self.helper_mappings = self.mappings.drain(end..).map(char::from).collect();
        self
    }

    fn advance(&mut self, code: &str, offset: usize) {
        for &byte in &code.as_bytes()[self.done..offset] {
            if byte == b'\n' {
                self.mappings.push(b';');
                self.column = 0;
                self.previous[0] = 0;
            } else {
                self.column += i64::from(ColumnUnit::Utf16.width(byte));
            }
        }
        self.done = offset;
    }

    fn segment(&mut self, fields: &[i64]) {
        const DIGITS: &[u8; 64] =
            b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        if self.mappings.last().is_some_and(|&last| last != b';') {
            self.mappings.push(b',');
        }
        for (&field, previous) in fields.iter().zip(&mut self.previous) {
            let difference = field - std::mem::replace(previous, field);
            let mut rest = difference.unsigned_abs() << 1 | u64::from(difference < 0);
            while rest >= 32 {
                self.mappings.push(DIGITS[32 + (rest & 31) as usize]);
                rest >>= 5;
            }
            self.mappings.push(DIGITS[rest as usize]);
        }
    }
}

/// A source is a URL. Only what a URL would misread is escaped, so that people can still read it.
fn source_url(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    ['%', '#', '?', '\\', '\n', '\t']
        .iter()
        .fold(path, |url, &special| url.replace(special, &format!("%{:02X}", special as u8)))
}

/// Names the map `file`, or without one holds the map itself.
pub(crate) fn append_map_comment(code: &mut String, file: Option<&Path>, json: &str) {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
    code.push_str("//# sourceMappingURL=");
    match file.and_then(Path::file_name) {
        Some(name) => code.extend(percent_encode(name.as_encoded_bytes(), ESCAPED)),
        None => {
            code.push_str("data:application/json;charset=utf-8;base64,");
            BASE64_STANDARD.encode_string(json, code);
        }
    }
    code.push('\n');
}
