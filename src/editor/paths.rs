//! Completion of the path in an `import` or an `include`.

use super::completion::{Completions, Suggestion, SuggestionKind};
use super::project::Project;
use super::view::View;
use crate::analysis::include_candidates;
use crate::keywords::Keyword;
use crate::loader::{is_relative, is_source, tidy};
use crate::source::{Span, line_around, word_before};
use std::path::Path;

/// What an `import` can name besides source files.
const FOREIGN_EXTENSIONS: [&str; 4] = ["js", "cjs", "mjs", "json"];

impl Project {
    /// If the cursor is in such a path, whose quote need not be closed.
    pub(super) fn complete_path(&self, view: &View, offset: u32) -> Option<Completions> {
        let line = line_around(view.analysis.text(), offset as usize);
        let (lead, typed) = view.text(Span { end: offset, ..line }).rsplit_once(['\'', '"'])?;
        let keyword = word_before(lead.trim_end().trim_end_matches('('));
        let is_include = keyword == Keyword::Include.text();
        let is_text = lead.matches(['\'', '"']).count() % 2 == 1;
        let is_member =
            lead.trim_end().trim_end_matches('(').trim_end_matches(keyword).ends_with('.');
        if is_text || is_member || !(is_include || matches!(keyword, "from" | "import" | "require"))
        {
            return None;
        }

        let name_start = typed.rfind('/').map_or(0, |slash| slash + 1);
        let (folder, name) = typed.split_at(name_start);
        // Without it, the path would name a package.
        let prefix = if folder.is_empty() && !is_include { "./" } else { "" };
        let mut folders = match is_include {
            true => include_candidates(folder, view.path(), &view.options),
            false if folder.is_empty() || is_relative(folder) => {
                vec![view.path().with_file_name(folder)]
            }
            false => Vec::new(),
        };
        folders.retain(|folder| crate::loader::is_rooted(folder));
        let entries =
            folders.iter().flat_map(|folder| self.entries(&tidy(folder), view, is_include));
        let prefixed =
            entries.map(|(name, kind)| Suggestion::plain(&format!("{prefix}{name}"), kind));
        let mut suggestions: Vec<_> = prefixed.collect();
        suggestions.sort_by(|first, second| first.label.cmp(&second.label));
        suggestions.dedup_by(|first, second| first.label == second.label);
        let replaced = Span { start: offset - name.len() as u32, end: offset };
        Some(Completions { replaced: Some(replaced), suggestions })
    }

    fn entries(
        &self,
        folder: &Path,
        view: &View,
        is_include: bool,
    ) -> Vec<(String, SuggestionKind)> {
        let entries = self.texts.files().list(folder).unwrap_or_default().into_iter();
        let wanted = entries.filter_map(|(name, is_folder)| {
            let path = folder.join(&name);
            let name = name.into_string().ok()?;
            let is_foreign = path
                .extension()
                .is_some_and(|own| FOREIGN_EXTENSIONS.iter().any(|known| own == *known));
            let is_module =
                (is_source(&path) || (is_foreign && !is_include)) && path != view.path();
            let is_shown = !name.starts_with('.')
                && name != "node_modules"
                && !name.contains(['\'', '"', '\\']);
            let kind = if is_folder { SuggestionKind::Folder } else { SuggestionKind::File };
            (is_shown && (is_folder || is_module)).then_some((name, kind))
        });
        wanted.collect()
    }
}
