//! Finds the file that an `include` names, and compiles it once.

use super::Bundle;
use crate::Syntax;
use crate::diagnostic::{Problem, catalogue};
use crate::files::tidy;
use crate::limits::MAX_NESTING;
use crate::source::Span;
use std::io;
use std::path::{Path, PathBuf};

impl Bundle<'_> {
    /// Compiles an included file unless that is done, and gives its number.
    pub(super) fn include(&mut self, wanted: &str, span: Span, includer: &Path) -> Result<usize, Box<Problem>> {
        let failure = |error: io::Error, help: &str| catalogue::missing_include(span, wanted, &error.to_string(), help);
        let loader =
            self.options.loader.as_ref().ok_or_else(|| failure(io::Error::other("no loader was given"), ""))?;
        let candidates = self.candidates(wanted, includer);
        for location in &candidates {
            let opened = loader.identify(location).and_then(|identity| {
                let is_known =
                    self.done.contains_key(&identity) || self.chain.iter().any(|(open, _)| *open == identity);
                Ok((if is_known { Vec::new() } else { loader.read(location)? }, identity))
            });
            match opened {
                Ok((bytes, identity)) => return self.included_file(&bytes, identity, location, span),
                Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {}
                Err(error) => return Err(failure(error, "")),
            }
        }
        let mut tried: Vec<_> = candidates.iter().map(|path| format!("`{}`", tidy(path).display())).collect();
        tried.dedup();
        Err(failure(io::Error::other("there is no such file"), &format!("looked for {}", tried.join(", "))))
    }

    fn candidates(&self, wanted: &str, includer: &Path) -> Vec<PathBuf> {
        let beside = |file: &Path| file.parent().unwrap_or(Path::new("")).join(wanted);
        if wanted.starts_with("./") || wanted.starts_with("../") || Path::new(wanted).has_root() {
            return vec![beside(includer)];
        }
        let searched = self.options.include_folders.iter().map(|folder| folder.join(wanted));
        [beside(&self.options.path)].into_iter().chain(searched).chain([wanted.into()]).collect()
    }

    fn included_file(
        &mut self,
        bytes: &[u8],
        identity: PathBuf,
        location: &Path,
        span: Span,
    ) -> Result<usize, Box<Problem>> {
        if let Some(&number) = self.done.get(&identity) {
            return Ok(number);
        }
        if let Some(start) = self.chain.iter().position(|(open, _)| *open == identity) {
            let names: Vec<_> =
                self.chain[start..].iter().chain([&self.chain[start]]).map(|(_, name)| name.as_str()).collect();
            return Err(catalogue::include_cycle(span, &names.join(" → ")));
        }
        if self.chain.len() > MAX_NESTING {
            return Err(catalogue::too_deep(span, "includes"));
        }
        // A `..` after a symbolic link cannot be tidied away.
        let is_same = |path: &PathBuf| {
            self.options.loader.as_ref().is_some_and(|loader| loader.identify(path).is_ok_and(|it| it == identity))
        };
        let has_parent_step = location.components().any(|step| step == std::path::Component::ParentDir);
        let path = Some(tidy(location))
            .filter(|path| !has_parent_step || is_same(path))
            .unwrap_or_else(|| location.to_owned());
        self.files.push(path.clone());
        if let Some((source, program)) = self.parse_file(bytes, &path, Syntax::of(&path)) {
            self.file(source, program, Some(identity.clone()));
        }
        self.done.insert(identity, self.done.len() + 1);
        Ok(self.done.len())
    }
}
