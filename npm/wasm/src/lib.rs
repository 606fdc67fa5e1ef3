//! The compiler as WebAssembly. `npm/lib/core.cjs` is the other side of these calls.
//!
//! JavaScript fills the inbox, and calls a function, which takes what is there. Results go back
//! through `host::ask`, as requests for files do. Text travels as UTF-8 and the rest as JSON.

mod host;

use asyncify::{Diagnostic, Format, Options, Syntax};
use host::{JavaScript, ask, take_inbox};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The inbox holds the options, and from `source_start` on the source.
#[unsafe(no_mangle)]
pub extern "C" fn compile(source_start: usize) {
    let inbox = take_inbox();
    let (settings, source) = inbox.split_at(source_start);
    let options = options_from(&serde_json::from_slice(settings).unwrap_or_default());
    let described = |all: &[Diagnostic]| all.iter().map(with_report).collect::<Value>();
    let named = |files: &[PathBuf]| files.iter().map(|file| file.to_string_lossy()).collect::<Value>();
    let summary = match asyncify::compile(source, &options) {
        Ok(output) => {
            let _ = ask("code", "", output.code.as_bytes());
            let _ = output.map.map(|map| ask("map", "", map.to_json(None, Path::to_owned).as_bytes()));
            json!({"warnings": described(&output.warnings), "files": named(&output.files)})
        }
        Err(error) => json!({"diagnostics": described(&error.diagnostics), "files": named(&error.files)}),
    };
    let _ = ask("summary", "", summary.to_string().as_bytes());
}

/// The inbox holds the words of the command line. Gives the exit status.
#[unsafe(no_mangle)]
pub extern "C" fn command() -> u8 {
    let words: Vec<String> = serde_json::from_slice(&take_inbox()).unwrap_or_default();
    asyncify::cli::run(words.into_iter().map(Into::into), Arc::new(JavaScript))
}

fn with_report(diagnostic: &Diagnostic) -> Value {
    let mut data = diagnostic.json();
    data["rendered"] = diagnostic.fancy(false).into();
    data
}

/// `core.cjs` has checked the names and types.
fn options_from(settings: &Value) -> Options {
    let text = |key: &str| settings[key].as_str();
    let list = |key: &str| settings[key].as_array().into_iter().flatten().filter_map(Value::as_str);
    Options {
        path: text("filename").map_or(Options::default().path, PathBuf::from),
        externs: list("externs").map(str::to_owned).collect(),
        debug: settings["debug"].as_i64().unwrap_or_default(),
        include_folders: list("includeDirs").map(PathBuf::from).collect(),
        loader: Some(Arc::new(JavaScript)),
        format: match (text("format"), text("exportPoint")) {
            (Some("iife"), point) | (_, point @ Some(_)) => Format::Iife { export_point: point.map(str::to_owned) },
            (Some("esm"), _) => Format::Esm,
            _ => Format::CommonJs,
        },
        bundled: settings["bundled"] == true,
        source_map: settings["sourceMap"] == true,
        async_stacks: settings["asyncStacks"] == true,
        deny_warnings: settings["denyWarnings"] == true,
        syntax: text("syntax").map(|name| if name == "sexpr" { Syntax::Sexpr } else { Syntax::Dialect }),
        rewrite: None,
    }
}
