//! The small shapes of the protocol, to and from JSON.

use crate::editor::{Kind, Position, Range};
use serde_json::{Value, json};

pub(super) type Answer = Result<Value, Failure>;

pub(super) struct Failure {
    pub code: i32,
    pub cause: String,
}

impl Failure {
    pub fn not_json(error: &serde_json::Error) -> Self {
        Self { code: -32700, cause: format!("the message is not JSON: {error}") }
    }

    pub fn invalid(cause: &str) -> Self {
        Self { code: -32600, cause: cause.to_owned() }
    }

    pub fn unknown_method(method: &str) -> Self {
        Self { code: -32601, cause: format!("there is no method `{method}`") }
    }

    pub fn bad_parameter(name: &str) -> Self {
        Self { code: -32602, cause: format!("`{name}` is missing or malformed") }
    }

    pub fn too_early() -> Self {
        Self { code: -32002, cause: "the first request must be `initialize`".to_owned() }
    }

    /// The request was sound, and the editor is to show why it is not carried out.
    pub fn refused(cause: String) -> Self {
        Self { code: -32803, cause }
    }
}

pub(super) fn text_at<'v>(object: &'v Value, name: &str) -> Result<&'v str, Failure> {
    object[name].as_str().ok_or_else(|| Failure::bad_parameter(name))
}

pub(super) fn list_at<'v>(object: &'v Value, name: &str) -> &'v [Value] {
    object[name].as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn position_at(object: &Value, name: &str) -> Result<Position, Failure> {
    let number = |field| {
        let number = object[name][field].as_u64().ok_or_else(|| Failure::bad_parameter(name))?;
        Ok(u32::try_from(number).unwrap_or(u32::MAX))
    };
    Ok(Position { line: number("line")?, column: number("character")? })
}

pub(super) fn range_at(object: &Value, name: &str) -> Result<Range, Failure> {
    let mut range = [position_at(&object[name], "start")?, position_at(&object[name], "end")?];
    range.sort();
    Ok(range)
}

pub(super) fn range(range: Range) -> Value {
    let [start, end] =
        range.map(|at| object([("line", at.line.into()), ("character", at.column.into())]));
    object([("start", start), ("end", end)])
}

/// `json!` copies the values that it is given, which is slow for a long answer.
pub(super) fn object<const N: usize>(entries: [(&str, Value); N]) -> Value {
    let given = entries.into_iter().filter(|(_, value)| !value.is_null());
    Value::Object(given.map(|(key, value)| (key.to_owned(), value)).collect())
}

pub(super) fn edit(place: Range, text: &str) -> Value {
    object([("range", range(place)), ("newText", text.into())])
}

pub(super) fn markdown(text: String) -> Value {
    json!({"kind": "markdown", "value": text})
}

pub(super) fn symbol_kind(kind: Kind) -> u8 {
    match kind {
        Kind::Module => 2,
        Kind::Class => 5,
        Kind::Method => 6,
        Kind::Field => 8,
        Kind::Constructor => 9,
        Kind::Function => 12,
        Kind::Parameter | Kind::Variable => 13,
        Kind::EnumMember => 22,
    }
}
