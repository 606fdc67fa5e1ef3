//! The format that Node expects of a file.

use crate::format::{Extension, Format};
use crate::loader::{Loader, is_source, resolved};
use std::path::Path;

/// By its extension, and for `.js` or a source by the `type` in the nearest `package.json`.
pub(super) fn format_of(file: &Path, files: &dyn Loader) -> Format {
    let is_module = match Extension::of(file) {
        Some(Extension::Mjs) => true,
        Some(Extension::Cjs) => false,
        None if !is_source(file) => false,
        Some(Extension::Js) | None => is_in_module_package(&resolved(file, files), files),
    };
    if is_module { Format::Esm } else { Format::CommonJs }
}

fn is_in_module_package(file: &Path, files: &dyn Loader) -> bool {
    let mut folders =
        file.ancestors().skip(1).take_while(|folder| !folder.ends_with("node_modules"));
    let Some(bytes) = folders.find_map(|folder| files.read(&folder.join("package.json")).ok())
    else {
        return false;
    };
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    serde_json::from_slice(text).is_ok_and(|package: serde_json::Value| package["type"] == "module")
}
