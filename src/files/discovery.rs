//! Turns files and folders into jobs.

use super::Job;
use crate::diagnostic::catalogue;
use crate::loader::{FileSystem, is_source, tidy};
use crate::{Diagnostic, Extension, Span};
use glob::Pattern;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

type Failure = Box<Diagnostic>;

/// Which files to compile.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// Files, and folders to search for `.fs` and `.fls` files. The search skips `node_modules` and
    /// hidden entries.
    pub paths: Vec<PathBuf>,
    /// Globs for what to leave out. Each is matched against an entry's name, its path, and its path
    /// below the folder.
    pub excluded: Vec<String>,
    /// That of the outputs.
    pub extension: Extension,
}

impl Sources {
    /// A job for each file, in a stable order. Under `out_dir`, the outputs mirror each folder's
    /// tree.
    pub fn jobs(
        &self,
        out_dir: Option<&Path>,
        files: &dyn FileSystem,
    ) -> Result<Vec<Job>, Failure> {
        let compile = |glob: &String| {
            let failure = |error: glob::PatternError| {
                Box::new(catalogue::bad_glob(Span::default(), glob, error.msg).about(glob.as_ref()))
            };
            Pattern::new(glob.trim_start_matches("./").trim_end_matches('/')).map_err(failure)
        };
        let excluded = self.excluded.iter().map(compile).collect::<Result<_, _>>()?;
        let mut search = Search {
            files,
            excluded,
            out_dir,
            extension: self.extension,
            jobs: Vec::new(),
            writers: HashMap::new(),
        };
        self.paths.iter().try_for_each(|path| search.visit(path, Path::new("")))?;
        Ok(search.jobs)
    }
}

struct Search<'s> {
    files: &'s dyn FileSystem,
    excluded: Vec<Pattern>,
    out_dir: Option<&'s Path>,
    extension: Extension,
    jobs: Vec<Job>,
    /// The input of each output.
    writers: HashMap<PathBuf, PathBuf>,
}

impl Search<'_> {
    fn visit(&mut self, path: &Path, relative: &Path) -> Result<(), Failure> {
        let mut entries = match self.files.list(path) {
            Ok(entries) => entries,
            // Reading the file will say what is wrong with it, in its turn.
            Err(error)
                if matches!(error.kind(), ErrorKind::NotADirectory | ErrorKind::NotFound) =>
            {
                let name = Path::new(path.file_name().unwrap_or_default());
                return if self.is_excluded(path, name) { Ok(()) } else { self.add(path, name) };
            }
            Err(error) => return Err(Box::new(Diagnostic::file_error("read", path, &error))),
        };
        entries.sort();
        for (name, is_folder) in entries {
            let path = path.join(&name);
            let relative = relative.join(&name);
            if name == "node_modules"
                || name.as_encoded_bytes().starts_with(b".")
                || self.is_excluded(&path, &relative)
            {
                continue;
            } else if is_folder {
                self.visit(&path, &relative)?;
            } else if is_source(&path) {
                self.add(&path, &relative)?;
            }
        }
        Ok(())
    }

    fn is_excluded(&self, path: &Path, relative: &Path) -> bool {
        let name = Path::new(path.file_name().unwrap_or_default());
        self.excluded
            .iter()
            .any(|glob| [name, relative, &tidy(path)].iter().any(|form| glob.matches_path(form)))
    }

    fn add(&mut self, input: &Path, relative: &Path) -> Result<(), Failure> {
        let output =
            self.out_dir.map(|folder| folder.join(relative.with_extension(self.extension.name())));
        match self.writers.insert(output.clone().unwrap_or_else(|| tidy(input)), tidy(input)) {
            None => self.jobs.push(Job { input: input.to_owned(), output }),
            Some(other) if other == tidy(input) => {}
            Some(other) => {
                return Err(Box::new(
                    catalogue::output_clash(
                        Span::default(),
                        &other,
                        input,
                        &output.unwrap_or_default(),
                    )
                    .about(input),
                ));
            }
        }
        Ok(())
    }
}
