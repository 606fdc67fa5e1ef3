//! Reads the options that JavaScript gives.

use asyncify::Options;
use asyncify::options::{Given, Refusal, descriptions};
use serde_json::{Map, Value};

/// Or else gives the message of a `TypeError`.
pub fn read(settings: &Map<String, Value>) -> Result<Options, String> {
    let names: Vec<_> = descriptions().iter().map(|option| option.name).collect();
    let bad_value = |name: &str| format!("the option `{name}` cannot be {}", settings[name]);
    for (name, value) in settings {
        if !names.contains(&name.as_str()) {
            return Err(format!("`{name}` is not an option; they are {}", names.join(", ")));
        }
        given(value).ok_or_else(|| bad_value(name))?;
    }
    Options::from_given(|option| given(settings.get(option.name)?)).map_err(|refusal| match refusal
    {
        Refusal::BadValue(option) => bad_value(option.name),
        Refusal::ExportPointWithoutIife => "`exportPoint` is for the format `iife`".into(),
    })
}

fn given(value: &Value) -> Option<Given> {
    match value {
        Value::Bool(is_on) => Some(Given::Switch(*is_on)),
        Value::Number(number) => number.as_i64().map(Given::Number),
        Value::String(text) => Some(Given::Text(text.into())),
        Value::Array(items) => {
            let texts = items.iter().map(|item| item.as_str().map(Into::into));
            texts.collect::<Option<_>>().map(Given::List)
        }
        Value::Null | Value::Object(_) => None,
    }
}
