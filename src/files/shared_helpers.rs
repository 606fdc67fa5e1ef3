//! `--shared-helpers`: one file of helpers for the outputs of each format.

use super::{JobRunner, Outcome};
use crate::Format;
use crate::loader::resolved;
use crate::output::{SourceMap, append_map_comment};
use crate::runtime::sharing;
use std::path::{Path, PathBuf};

impl JobRunner {
    pub(super) fn helpers_path(&self, format: &Format) -> Option<PathBuf> {
        let name = match format {
            Format::CommonJs => "asyncify-helpers.cjs",
            Format::Esm => "asyncify-helpers.mjs",
            Format::Iife { .. } => return None,
        };
        Some(self.helpers_folder.as_ref()?.join(name))
    }

    /// What an output imports them from.
    pub(super) fn way_to_helpers(&self, output: &Path, format: &Format) -> Option<String> {
        let helpers = resolved(&self.helpers_path(format)?, &*self.files);
        let way = pathdiff::diff_paths(helpers, resolved(output.parent()?, &*self.files))?;
        let way = way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Some(if way.starts_with("../") { way } else { format!("./{way}") })
    }

    /// After the jobs, does the action on the helpers that their outputs import. Those that the
    /// file has already are kept, since other outputs in the folder may need them.
    pub fn share_helpers(&self, outcomes: &[Outcome]) -> Outcome {
        let mut products = Vec::new();
        for format in [Format::CommonJs, Format::Esm] {
            let Some(path) = self.helpers_path(&format) else { continue };
            let needs = outcomes.iter().filter_map(|outcome| outcome.helpers.as_ref());
            let needs = needs.filter(|(file, _)| *file == path);
            let names: Vec<_> = needs.flat_map(|(_, names)| names).copied().collect();
            if names.is_empty() {
                continue;
            }
            let old = self.files.read_output(&path).unwrap_or_default();
            let old = String::from_utf8_lossy(&old);
            let is_wanted = |name: &str| names.contains(&name) || sharing::exports(&old, name);
            let mut module = sharing::module(is_wanted, format == Format::Esm);
            if self.map.is_some() {
                let map = SourceMap::default().finish(module.lines().count());
                append_map_comment(&mut module, None, &map.to_json(None, Path::to_owned));
            }
            products.push((path, module));
        }
        Outcome { diagnostics: self.deliver(products, &[]), ..Outcome::default() }
    }
}
