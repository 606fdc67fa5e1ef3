//! From the editor's URIs to real paths, and back to the spelling that the editor used.

use crate::loader::is_rooted;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use rustc_hash::FxHashMap;
use serde_json::Value;
use std::path::{Path, PathBuf};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

#[derive(Default)]
pub(super) struct Uris {
    pub open: FxHashMap<PathBuf, Document>,
    /// The real path and the URI of each folder of the workspace.
    pub folders: Vec<(PathBuf, String)>,
}

pub(super) struct Document {
    pub uri: String,
    pub version: Value,
}

impl Uris {
    pub fn of(&self, path: &Path) -> String {
        if let Some(document) = self.open.get(path) {
            return document.uri.clone();
        }
        let mut below = self
            .folders
            .iter()
            .filter_map(|(folder, uri)| Some((uri, path.strip_prefix(folder).ok()?)));
        match (below.next(), escaped(path)) {
            (Some((uri, rest)), _) => format!("{}/{}", uri.trim_end_matches('/'), escaped(rest)),
            (None, _) if !is_rooted(path) => path.to_string_lossy().into_owned(),
            (None, share) if share.starts_with("//") => format!("file:{share}"),
            (None, whole) => format!("file:///{}", whole.trim_start_matches('/')),
        }
    }
}

fn escaped(path: &Path) -> String {
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    utf8_percent_encode(&text, ESCAPED).to_string()
}

/// If it is that of a file.
pub(super) fn path_of(uri: &str) -> Option<PathBuf> {
    let rest = percent_decode_str(uri.strip_prefix("file:")?).decode_utf8_lossy();
    let local = ["//localhost/", "///"].iter().find_map(|host| rest.strip_prefix(host));
    Some(match local {
        // On Windows it is `C:/a`.
        Some(rest) if is_rooted(rest.as_ref()) => rest.into(),
        Some(rest) => format!("/{rest}").into(),
        None => rest.into_owned().into(),
    })
}
