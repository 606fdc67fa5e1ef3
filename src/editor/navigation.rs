//! Definitions, references and highlights.

use super::index::{Definition, Index, Occurrence, Usage};
use super::positions::Range;
use super::project::Project;
use super::target::Target;
use super::view::View;
use crate::limits::MAX_NESTING;
use crate::loader::is_source;
use crate::source::Span;
use crate::symbols::SymbolKind;
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::rc::Rc;

/// How far aliases are followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    /// The name changes: all that a rename must reach.
    NewName,
    Definition,
    /// There is none left.
    Value,
}

impl Project {
    pub(super) fn follow(&self, target: &Target, until: Until) -> Target {
        // Aliases can form a cycle.
        self.follow_within(target.clone(), until, &mut { MAX_NESTING })
    }

    fn follow_within(&self, mut target: Target, until: Until, steps: &mut usize) -> Target {
        while let Some(left) = steps.checked_sub(1) {
            *steps = left;
            if let Target::Property(owner, name) = &target {
                target = self.follow_within((**owner).clone(), Until::Value, steps).property(name);
            }
            match self.home_of(&target).and_then(|view| alias(&view.index, &target, until)) {
                Some(next) => target = next,
                None => break,
            }
        }
        target
    }

    /// A module that is only named need not be read.
    pub(super) fn home_of(&self, target: &Target) -> Option<Rc<View>> {
        if matches!(target, Target::Module(_)) { None } else { self.view(target.home()) }
    }

    pub(super) fn definition_of(
        &self,
        target: &Target,
        until: Until,
    ) -> Option<(Rc<View>, Definition)> {
        let target = self.follow(target, until);
        let view = self.home_of(&target)?;
        let definition = view.index.definitions.get(&target)?.clone();
        Some((view, definition))
    }

    pub fn definition(&self, view: &View, offset: u32) -> Option<(PathBuf, Range)> {
        let target = &view.index.occurrence_at(offset)?.target;
        if let Target::Module(file) = self.follow(target, Until::Definition) {
            return Some((file.path().to_owned(), Range::default()));
        }
        let place = |view: &View, span| Some((view.path().to_owned(), view.range(span)));
        match (self.definition_of(target, Until::Definition), target) {
            (Some((home, definition)), _) => place(&home, definition.name),
            (None, Target::Symbol(_, id)) => place(view, view.analysis.symbol(*id).span),
            (None, _) => None,
        }
    }

    /// Whether the word is a property or an import that no source file defines.
    pub fn needs_types(&self, view: &View, offset: u32) -> bool {
        let Some(occurrence) = view.index.occurrence_at(offset) else { return true };
        let target = self.follow(&occurrence.target, Until::Definition);
        match (&target, self.home_of(&target)) {
            (Target::Symbol(_, id), Some(home)) => {
                home.analysis.symbol(*id).kind == SymbolKind::Import
            }
            (Target::Module(_), _) => false,
            (_, home) => home.is_none_or(|home| !home.index.definitions.contains_key(&target)),
        }
    }

    /// Calls `visit` with the places in each file that mean what the word at an offset does.
    pub fn references(&self, view: &View, offset: u32, mut visit: impl FnMut(&View, Span, bool)) {
        let Some(start) = view.index.occurrence_at(offset) else { return };
        let wanted = self.follow(&start.target, Until::Definition);
        let is_shared = self.definition_of(&wanted, Until::Definition).is_some();
        // Without a definition to meet at, `{a}: b` and `{a}: b` elsewhere are different names.
        let until = if is_shared { Until::Definition } else { Until::NewName };
        self.search(view, &start.target, until, |view, found| {
            let mut spans: Vec<_> = found.iter().map(|each| (each.span, each.usage)).collect();
            spans.dedup_by_key(|(span, _)| *span);
            for (span, usage) in spans {
                let is_home = view.path() == wanted.home();
                visit(view, span, usage == Usage::Definition && (is_home || !is_shared));
            }
        });
    }

    /// Visits each file that has the target, with its places there.
    pub(super) fn search(
        &self,
        start: &View,
        target: &Target,
        until: Until,
        mut visit: impl FnMut(&View, Vec<&Occurrence>),
    ) {
        let wanted = self.follow(target, until);
        let mut unread = vec![start.path().to_owned()];
        let mut names = Vec::new();
        if let Some(name) = wanted.property_name().filter(|_| is_public(&wanted)) {
            names.push(name.to_owned());
            unread.extend(self.all_paths());
            unread.extend(Some(wanted.home().to_owned()).filter(|home| is_source(home)));
            unread.sort();
            unread.dedup();
        }
        // Each new name under which it is exported brings in the files that have that word.
        let mut searched = None;
        while searched != Some(names.len()) {
            searched = Some(names.len());
            unread.retain(|path| {
                let is_start = path == start.path();
                let has_word =
                    is_start || self.texts.read(path).is_some_and(|text| mentions(&text, &names));
                let Some(view) = has_word.then(|| self.view(path)).flatten() else { return true };
                let found = self.occurrences_of(&view, &wanted, until);
                for name in found.iter().filter_map(|each| each.target.property_name()) {
                    if !names.is_empty() && !names.iter().any(|known| known == name) {
                        names.push(name.to_owned());
                    }
                }
                visit(&view, found);
                false
            });
        }
    }

    fn occurrences_of<'v>(
        &self,
        view: &'v View,
        wanted: &Target,
        until: Until,
    ) -> Vec<&'v Occurrence> {
        let mut verdicts = FxHashMap::default();
        let is_wanted = |occurrence: &&'v Occurrence| {
            let target = &occurrence.target;
            let may_be =
                until != Until::NewName || target.property_name() == wanted.property_name();
            may_be
                && *verdicts.entry(target).or_insert_with(|| self.follow(target, until) == *wanted)
        };
        view.index.occurrences.iter().filter(is_wanted).collect()
    }
}

impl View {
    pub fn highlights(&self, offset: u32) -> Vec<(Span, Usage)> {
        let Some(start) = self.index.occurrence_at(offset) else { return Vec::new() };
        let same = self.index.occurrences.iter().filter(|each| each.target == start.target);
        same.map(|each| (each.span, each.usage)).collect()
    }
}

fn alias(index: &Index, target: &Target, until: Until) -> Option<Target> {
    let next = index.aliases.get(target)?;
    let has_definition = || index.definitions.contains_key(target);
    let goes_on = match until {
        Until::NewName => {
            target.is_export()
                && target.property_name() == next.property_name()
                && !has_definition()
        }
        Until::Definition => !has_definition(),
        Until::Value => true,
    };
    goes_on.then(|| next.clone())
}

/// Whether other files can reach it.
fn is_public(target: &Target) -> bool {
    match target {
        Target::Module(_) => true,
        Target::Property(owner, _) | Target::Instance(owner) => is_public(owner),
        Target::Symbol(..) | Target::Global(..) => false,
    }
}

fn mentions(bytes: &[u8], names: &[String]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    // A default export is imported without its name.
    names.iter().any(|name| text.contains(name) || (name == "default" && text.contains("import")))
}
