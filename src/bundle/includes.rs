//! Finds the file that an `include` names, and compiles it once.

use super::Bundle;
use crate::analysis::{Depth, Subject, include_candidates, is_absent};
use crate::diagnostic::{Problem, catalogue};
use crate::limits::{MAX_NESTING, with_deep_stack};
use crate::loader::{Loader, tidy};
use crate::source::Span;
use std::io;
use std::path::{Component, Path, PathBuf};

impl Bundle<'_> {
    /// Compiles an included file unless that is done, and gives its number.
    pub(super) fn include(
        &mut self,
        wanted: &str,
        span: Span,
        includer: &Path,
    ) -> Result<usize, Box<Problem>> {
        let failure = |cause: &str, help: &str| {
            Box::new(catalogue::missing_include(span, wanted, cause, help))
        };
        let loader =
            self.options.loader.as_deref().ok_or_else(|| failure("no loader was given", ""))?;
        let candidates = include_candidates(wanted, includer, self.options);
        for location in &candidates {
            match self.open(location, loader) {
                Ok((bytes, identity)) => {
                    return self.included_file(&bytes, identity, location, span);
                }
                Err(error) if is_absent(&error) => {}
                Err(error) => return Err(failure(&error.to_string(), "")),
            }
        }
        self.others.extend(candidates.iter().map(|path| tidy(path)));
        let mut tried: Vec<_> =
            candidates.iter().map(|path| format!("`{}`", tidy(path).display())).collect();
        tried.dedup();
        Err(failure("there is no such file", &format!("looked for {}", tried.join(", "))))
    }

    /// Gives a file's content, unless it has been read before, and its identity.
    fn open(&self, location: &Path, loader: &dyn Loader) -> io::Result<(Vec<u8>, PathBuf)> {
        let identity = loader.identify(location)?;
        let is_known = self.done.contains_key(&identity)
            || self.chain.iter().any(|open| open.identity == identity);
        let bytes = if is_known { Vec::new() } else { loader.read(location)? };
        Ok((bytes, identity))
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
        if let Some(start) = self.chain.iter().position(|open| open.identity == identity) {
            let cycle = self.chain[start..].iter().chain([&self.chain[start]]);
            let names: Vec<_> = cycle.map(|open| open.name.as_str()).collect();
            return Err(Box::new(catalogue::include_cycle(span, &names.join(" → "))));
        }
        if self.chain.len() > MAX_NESTING {
            return Err(Box::new(catalogue::too_deep(span, "includes")));
        }
        let path = self.shortest_name(location, &identity);
        self.files.push(path.clone());
        let subject = Subject {
            path: &path,
            is_included: true,
            ..Subject::entry(self.options, Depth::Compile)
        };
        with_deep_stack(|| self.file(&mut subject.analyse(bytes), identity.clone()));
        self.done.insert(identity, self.done.len() + 1);
        Ok(self.done.len())
    }

    /// A `..` after a symbolic link cannot be tidied away.
    fn shortest_name(&self, location: &Path, identity: &Path) -> PathBuf {
        let tidied = tidy(location);
        let has_parent_step = location.components().any(|step| step == Component::ParentDir);
        let is_same =
            |loader: &dyn Loader| loader.identify(&tidied).is_ok_and(|found| found == identity);
        let keeps_meaning = !has_parent_step || self.options.loader.as_deref().is_some_and(is_same);
        if keeps_meaning { tidied } else { location.to_owned() }
    }
}
