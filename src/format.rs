//! The module formats: what stands before and after the compiled files.

use crate::text::Text;
use std::fmt::Write;

/// How the output hands over its exports.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// CommonJS: `exports` and `require`.
    #[default]
    CommonJs,
    /// An ES module: `import` and `export` statements.
    Esm,
    /// A script that leaks no names into a page.
    Iife {
        /// The dotted global name that holds the exports, unless the host has `module.exports`.
        /// Without one, they go on the global object.
        export_point: Option<String>,
    },
}

/// The extensions of JavaScript files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extension {
    /// `.js`
    #[default]
    Js,
    /// `.cjs`
    Cjs,
    /// `.mjs`
    Mjs,
}

impl Extension {
    pub(crate) fn named(name: &str) -> Option<Self> {
        [Self::Js, Self::Cjs, Self::Mjs].into_iter().find(|extension| extension.name() == name)
    }

    pub(crate) fn of(path: &std::path::Path) -> Option<Self> {
        Self::named(path.extension()?.to_str()?)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Js => "js",
            Self::Cjs => "cjs",
            Self::Mjs => "mjs",
        }
    }
}

const GLOBAL_OBJECT: &str = "typeof globalThis === 'object' ? globalThis : this";

impl Format {
    pub(crate) fn indent(&self) -> usize {
        usize::from(matches!(self, Format::Iife { .. }))
    }

    pub(crate) fn open(&self, code: &mut String) {
        if matches!(self, Format::Iife { .. }) {
            code.push_str("\n(function (exports) {");
        }
    }

    pub(crate) fn close(&self, code: &mut String) {
        let Format::Iife { export_point } = self else { return };
        let Some(point) = export_point else {
            let _ = writeln!(code, "}})({GLOBAL_OBJECT});");
            return;
        };
        let steps: Vec<_> =
            point.split('.').map(|step| format!("'{}'", Text::new(step).escaped())).collect();
        let _ = writeln!(
            code,
            "}})(typeof module === 'object' && module && module.exports || [{}].reduce(function \
             (parent, name) {{\n  \
             return parent[name] = parent[name] || {{}};\n}}, {GLOBAL_OBJECT}));",
            steps.join(", ")
        );
    }
}

/// What an ES module needs in order to use this CommonJS global on Node.
pub(crate) fn node_global(name: &str) -> Option<&'static str> {
    Some(match name {
        "require" => {
            "\nimport { createRequire as $createRequire } from 'node:module';\n\
             var require = $createRequire(import.meta.url);"
        }
        "__filename" => {
            "\nimport { fileURLToPath as $filePath } from 'node:url';\n\
             var __filename = $filePath(import.meta.url);"
        }
        "__dirname" => {
            "\nimport { fileURLToPath as $folderPath } from 'node:url';\n\
             import { dirname as $dirname } from 'node:path';\n\
             var __dirname = $dirname($folderPath(import.meta.url));"
        }
        _ => return None,
    })
}
