//! Rename. Each changed file is analysed again, and every name in it must mean what it did.

use super::index::{Form, Occurrence};
use super::navigation::Until;
use super::positions::Range;
use super::project::Project;
use super::target::{File, Target};
use super::view::View;
use crate::analysis::{Analysis, analyse};
use crate::diagnostic::Problem;
use crate::options::Options;
use crate::source::{Span, is_word_part};
use crate::syntax::TokenKind;
use rustc_hash::FxHashSet;
use std::path::PathBuf;

/// The replacements in one file.
pub(crate) type Changes = (PathBuf, Vec<(Range, String)>);

impl Project {
    /// The word that a rename at an offset would change, or else why it cannot.
    pub fn renamable(&self, view: &View, offset: u32) -> Result<Span, String> {
        self.subject(view, offset).map(|occurrence| occurrence.span)
    }

    fn subject<'v>(&self, view: &'v View, offset: u32) -> Result<&'v Occurrence, String> {
        let occurrence = view.index.occurrence_at(offset).ok_or("there is no name here")?;
        let word = view.text(occurrence.span);
        let target = self.follow(&occurrence.target, Until::NewName);
        let cause = match &target {
            Target::Symbol(..) if word.starts_with('$') => "the pipeline gives it that name",
            Target::Symbol(..) => return Ok(occurrence),
            Target::Global(..) => "the program does not define it",
            Target::Module(_) | Target::Instance(_) => "it is no name of the program",
            _ if !target.is_export() => "a property can be reached in ways that do not show",
            _ if word == "default" => "that is the name of every default export",
            _ if self.is_exported(&target) => return Ok(occurrence),
            _ => "its module has no `export` of that name",
        };
        Err(format!("`{word}` cannot be renamed: {cause}"))
    }

    fn is_exported(&self, target: &Target) -> bool {
        self.home_of(target).is_some_and(|home| {
            home.index.definitions.contains_key(target) || home.index.aliases.contains_key(target)
        })
    }

    pub fn rename(&self, view: &View, offset: u32, new: &str) -> Result<Vec<Changes>, String> {
        let subject = self.subject(view, offset)?;
        let old = view.text(subject.span);
        check_name(new, subject.target.property_name().is_some())?;
        let mut outcomes = Vec::new();
        if old != new {
            self.search(view, &subject.target, Until::NewName, |view, found| {
                let change = Change { view, old, new, found };
                outcomes.push(change.checked());
            });
        }
        let changes: Vec<_> = outcomes.into_iter().collect::<Result<_, _>>()?;
        Ok(changes.into_iter().filter(|(_, edits)| !edits.is_empty()).collect())
    }
}

fn check_name(new: &str, is_export: bool) -> Result<(), String> {
    let source = format!("{new}: 0\n");
    let analysis = analyse(&source, &Options::default());
    if !analysis.problems.is_empty() || !analysis.symbols().map(|each| each.name).eq([new]) {
        return Err(format!("`{new}` cannot be a name"));
    }
    if is_export && new == "default" {
        return Err("an export cannot be renamed to `default`".to_owned());
    }
    Ok(())
}

/// A rename, in one file.
struct Change<'c> {
    view: &'c View,
    old: &'c str,
    new: &'c str,
    found: Vec<&'c Occurrence>,
}

impl Change<'_> {
    fn checked(&self) -> Result<Changes, String> {
        self.check_unread_text()?;
        self.check_exports()?;
        let edits: Vec<_> = self.found.iter().map(|each| (each.span, self.text(each))).collect();
        if !edits.is_empty() {
            self.check_meanings(&edits)?;
        }
        let located = edits.into_iter().map(|(span, text)| (self.view.range(span), text));
        Ok((self.view.path().to_owned(), located.collect()))
    }

    /// The file's own name is always last, so its end moves as the later text does.
    fn text(&self, occurrence: &Occurrence) -> String {
        let Self { old, new, .. } = self;
        match occurrence.form {
            Form::Plain => (*new).to_owned(),
            Form::ShorthandName => format!("{old}: {new}"),
            Form::ShorthandKey => format!("{new}: {old}"),
            Form::ForeignName => format!("{old} as {new}"),
        }
    }

    fn refusal(&self, offset: u32, cause: &str) -> Result<(), String> {
        self.refusal_at(self.view.analysis.source.line(offset).0, cause)
    }

    fn refusal_at(&self, line_index: usize, cause: &str) -> Result<(), String> {
        let file = self.view.path().file_name().unwrap_or_default().display();
        let line = line_index + 1;
        Err(format!(
            "`{}` cannot be renamed to `{}`: {cause}, at {file}:{line}",
            self.old, self.new
        ))
    }

    /// A use in text that made no sense would be left behind.
    fn check_unread_text(&self) -> Result<(), String> {
        let Some(doubts) = &self.view.analysis.doubts else { return Ok(()) };
        let text = self.view.analysis.text();
        for (start, _) in text.match_indices(self.old) {
            let (before, after) = (&text[..start], &text[start + self.old.len()..]);
            let is_member = before.ends_with('.') && !before.ends_with("...");
            let is_word = !before.ends_with(is_word_part) && !after.starts_with(is_word_part);
            let start = start as u32;
            let token = self.view.tokens_around(start + 1).0.last();
            let is_code = token.is_some_and(|token| match token.kind {
                TokenKind::Name => {
                    !is_member || self.found.iter().any(|each| each.target.is_export())
                }
                kind => kind == TokenKind::Skipped,
            });
            let is_unread = || self.view.index.occurrence_starting(start).is_none();
            if is_word && is_code && doubts.cover(start) && is_unread() {
                return self.refusal(start, "a line with a syntax error may use it");
            }
        }
        Ok(())
    }

    /// An export may be set twice, so no error would show this.
    fn check_exports(&self) -> Result<(), String> {
        let own = Target::Module(File::new(self.view.path()));
        let renamed = own.clone().property(self.old);
        let clash = own.property(self.new);
        let all = &self.view.index.occurrences;
        match all.iter().find(|each| each.target == clash) {
            Some(other) if self.found.iter().any(|each| each.target == renamed) => {
                self.refusal(other.span.start, "that name is exported already")
            }
            _ => Ok(()),
        }
    }

    fn check_meanings(&self, edits: &[(Span, String)]) -> Result<(), String> {
        let before = &self.view.analysis;
        let mut text = String::new();
        let mut done = 0;
        // The end of each edit, before and after.
        let mut ends = vec![(0, 0)];
        for (span, replacement) in edits {
            text.extend([&before.text()[done..span.start as usize], replacement]);
            done = span.end as usize;
            ends.push((span.end, text.len() as u32));
        }
        text += &before.text()[done..];
        let moved = |offset: u32| {
            let (old, new) = ends[ends.partition_point(|&(old, _)| old <= offset) - 1];
            new + (offset - old)
        };
        let after = analyse(&text, &Options { loader: None, ..self.view.options.clone() });

        if let Some(error) = new_error(before, &after) {
            return self.refusal_at(after.source.line(error.span().start).0, &error.message);
        }
        let mut now = meanings(&after);
        let cause = "a name would come to mean something else";
        for (name, definition) in meanings(before) {
            if now.next() != Some((moved(name), definition.map(moved))) {
                return self.refusal(name, cause);
            }
        }
        // A word such as `debugger` has become a name.
        if let Some((name, _)) = now.next() {
            return self.refusal_at(after.source.line(name).0, cause);
        }
        Ok(())
    }
}

/// Where each use of a name ends, and where its definition does.
fn meanings(analysis: &Analysis<'_>) -> impl Iterator<Item = (u32, Option<u32>)> {
    let end_of = |id| analysis.symbol(id).span.end;
    analysis.references().map(move |reference| (reference.span.end, reference.symbol.map(end_of)))
}

/// A rename keeps every line where it is.
fn new_error<'a>(before: &Analysis<'_>, after: &'a Analysis<'_>) -> Option<&'a Problem> {
    let key = |analysis: &Analysis<'_>, problem: &Problem| {
        (analysis.source.line(problem.span().start).0, problem.code.name())
    };
    let known: FxHashSet<_> = before.problems.iter().map(|old| key(before, old)).collect();
    after.problems.iter().find(|new| new.is_error() && !known.contains(&key(after, new)))
}
