//! Finds the source files below a folder.

use super::FileSystem;
use crate::Diagnostic;
use crate::diagnostic::catalogue;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// A source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// Where it is.
    pub path: PathBuf,
    /// Its path below the folder that was searched, or its name if it was given itself.
    pub relative: PathBuf,
}

/// Each file among `paths`, and each `.fs` and `.fls` file below each folder, in a stable order.
/// `node_modules` and hidden entries are skipped.
pub fn find_sources(paths: &[PathBuf], files: &dyn FileSystem) -> Result<Vec<Found>, Box<Diagnostic>> {
    let mut found = Vec::new();
    for path in paths {
        walk(path, Path::new(""), files, &mut found)?;
    }
    Ok(found)
}

fn walk(path: &Path, relative: &Path, files: &dyn FileSystem, found: &mut Vec<Found>) -> Result<(), Box<Diagnostic>> {
    let mut entries = match files.list(path) {
        Ok(entries) => entries,
        // Reading the file will say what is wrong with it, in its turn.
        Err(error) if matches!(error.kind(), ErrorKind::NotADirectory | ErrorKind::NotFound) => {
            found.push(Found { path: path.to_owned(), relative: path.file_name().unwrap_or_default().into() });
            return Ok(());
        }
        Err(error) => return Err(Box::new(catalogue::cannot(Default::default(), "read", path, &error).about(path))),
    };
    entries.sort();
    for (name, is_folder) in entries {
        let (path, relative) = (path.join(&name), relative.join(&name));
        if name == "node_modules" || name.as_encoded_bytes().starts_with(b".") {
            continue;
        } else if is_folder {
            walk(&path, &relative, files, found)?;
        } else if path.extension().is_some_and(|extension| extension == "fs" || extension == "fls") {
            found.push(Found { path, relative });
        }
    }
    Ok(())
}
