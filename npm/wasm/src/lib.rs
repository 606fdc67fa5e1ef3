//! The compiler as WebAssembly. `npm/lib/core.cjs` is the other side of these calls.
//!
//! JavaScript fills the inbox, and calls a function, which takes what is there. Results go back
//! through `host::ask`, as requests for files do. Text travels as UTF-8 and the rest as JSON.

mod host;
mod options;

use asyncify::{Diagnostic, Options};
use host::{JavaScript, ask, take_inbox};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The inbox holds the options, and from `source_start` on the source.
#[unsafe(no_mangle)]
pub extern "C" fn compile(source_start: usize) {
    let inbox = take_inbox();
    let (settings, source) = inbox.split_at(source_start);
    let summary = match options::read(&serde_json::from_slice(settings).unwrap_or_default()) {
        Ok(options) => {
            summary_of(source, &Options { loader: Some(Arc::new(JavaScript)), ..options })
        }
        Err(message) => json!({"misuse": message}),
    };
    let _ = ask("summary", "", summary.to_string().as_bytes());
}

/// Sends the code and the map, and gives the rest.
fn summary_of(source: &[u8], options: &Options) -> Value {
    let described = |all: &[Diagnostic]| all.iter().map(with_report).collect::<Value>();
    let named =
        |files: &[PathBuf]| files.iter().map(|file| file.to_string_lossy()).collect::<Value>();
    match asyncify::compile(source, options) {
        Ok(output) => {
            let _ = ask("code", "", output.code.as_bytes());
            if let Some(map) = output.map {
                let _ = ask("map", "", map.to_json(None, Path::to_owned).as_bytes());
            }
            json!({"warnings": described(&output.warnings), "files": named(&output.files)})
        }
        Err(error) => {
            json!({"diagnostics": described(&error.diagnostics), "files": named(&error.files)})
        }
    }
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
