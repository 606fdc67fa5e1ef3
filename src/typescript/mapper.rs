//! A content mapper, through which a TypeScript project imports source files.

use super::program::TypedFile;
use crate::options::Options;
use crate::typed_view::Mapping;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

pub(crate) struct Mapper {
    /// A copy of `view.d.ts`.
    pub declarations: PathBuf,
}

impl Mapper {
    pub fn answer(
        &self,
        method: &str,
        parameters: &Value,
        options_of: &dyn Fn(&Path) -> Options,
    ) -> Value {
        let text = |name: &str| parameters[name].as_str().unwrap_or_default();
        match method {
            "initialize" => json!({"positionEncoding": "utf-8", "diagnosticSource": "asyncify"}),
            "openProject" => json!({}),
            "transform" => {
                let options = options_of(text("fileName").as_ref());
                self.transformed(&TypedFile::new(text("content").into(), &options))
            }
            _ => Value::Null,
        }
    }

    /// The view only lends its types. Its errors need sorting out, which `check --types` does.
    fn transformed(&self, file: &TypedFile) -> Value {
        const IGNORE: u8 = 0;
        let path = self.declarations.to_string_lossy().replace('\\', "/");
        let head = format!("/// <reference path=\"{path}\" />\n");
        // Even an empty file is a module.
        let text = format!("{head}{}export {{}};\n", file.view.text);
        let segment = |word: &Mapping| {
            let saved = file.source.saved_range(word.source);
            let kind = u8::from(!word.is_verbatim);
            json!([
                head.len() + word.view.start as usize,
                word.view.range().len(),
                saved.start,
                saved.len(),
                kind
            ])
        };
        // A place in the source may have only one counterpart.
        let mut done = std::collections::BTreeSet::new();
        let words = file.view.words.iter().filter(|word| !word.view.range().is_empty());
        let names = words.filter(|word| word.is_verbatim && done.insert(word.source.start));
        json!({
            "extension": ".js",
            "mappings": names.map(segment).collect::<Value>(),
            "diagnosticDirectives": {
                "unusedExpectDirectiveDiagnostics": [],
                "directives": [[0, 0, 0, text.len(), IGNORE]],
            },
            "text": text,
        })
    }
}
