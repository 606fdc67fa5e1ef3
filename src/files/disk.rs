//! The real file system.

use super::{Commit, FileSystem, Loader};
use crate::limits::MAX_SOURCE_BYTES;
use crate::loader::MOST_LINKS;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The real file system.
pub struct Disk;

impl Loader for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        read_source(file, size)
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        // On Windows the standard form starts with `\\?\`, which Node cannot take.
        dunce::canonicalize(path)
    }
}

impl FileSystem for Disk {
    fn read_output(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        // Bounded, since a device may never end.
        (&file).take(file.metadata()?.len()).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, path: &Path, content: &str) -> io::Result<()> {
        self.stage(path, content)?()
    }

    /// No reader or failure finds the file half written. It keeps its permissions, and a symbolic
    /// link is written through.
    fn stage<'f>(&'f self, path: &'f Path, content: &'f str) -> io::Result<Commit<'f>> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) || is_descriptor(path) {
            // A device, a pipe or another process's open file must not be replaced.
            let mut file = File::options().append(true).open(path)?;
            return Ok(Box::new(move || file.write_all(content.as_bytes())));
        }
        let is_same = |existing: &fs::Metadata| {
            existing.len() == content.len() as u64
                && fs::read(path).is_ok_and(|old| old == content.as_bytes())
        };
        // Most of a rebuilt folder is unchanged, and Make only needs to see a new time.
        if existing.as_ref().is_some_and(is_same)
            && File::open(path).and_then(|file| file.set_modified(SystemTime::now())).is_ok()
        {
            return Ok(Box::new(|| Ok(())));
        }
        stage_replacement(path, content, existing)
    }

    fn link_target(&self, path: &Path) -> Option<PathBuf> {
        fs::read_link(path).ok()
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
        fs::read_dir(folder)?
            .map(|entry| {
                entry.and_then(|entry| Ok((entry.file_name(), entry.file_type()?.is_dir())))
            })
            .collect()
    }
}

/// Reads a source of about `size` bytes, stopping once it is surely over the limit.
pub fn read_source(reader: impl Read, size: u64) -> io::Result<Vec<u8>> {
    let most = MAX_SOURCE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(size.min(most) as usize + 1);
    reader.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether it leads to a link such as `/dev/fd/3`.
fn is_descriptor(path: &Path) -> bool {
    let next = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    let mut links = std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS);
    links.any(|link| {
        let is_systems = link.starts_with("/dev") || link.starts_with("/proc");
        is_systems && link.parent().is_some_and(|folder| folder.ends_with("fd"))
    })
}

fn stage_replacement(
    path: &Path,
    content: &str,
    existing: Option<fs::Metadata>,
) -> io::Result<Commit<'static>> {
    let path = match fs::read_link(path) {
        Ok(target) => path.canonicalize().unwrap_or_else(|_| path.with_file_name(target)),
        Err(_) => path.to_owned(),
    };
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if existing.is_none() {
        fs::create_dir_all(folder)?;
    }
    // Opened here, because tempfile would make it readable by its owner alone.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(content.as_bytes())?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok(Box::new(|| file.persist(path).map(drop).map_err(|failure| failure.error)))
}
