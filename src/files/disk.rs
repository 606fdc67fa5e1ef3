//! The real file system.

use super::{FileSystem, Loader};
use crate::limits::MAX_SOURCE_BYTES;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// The real file system.
pub struct Disk;

impl Loader for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        read_source(file, size)
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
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
        write_atomically(path, content)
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

/// Replaces a file in one step, so that no reader or failure finds it half written. It creates
/// missing folders, keeps the file's permissions, and writes through a symbolic link.
fn write_atomically(path: &Path, content: &str) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe must not be replaced.
        return fs::write(path, content);
    }
    let is_same = |existing: &fs::Metadata| {
        existing.len() == content.len() as u64
            && fs::read(path).is_ok_and(|old| old == content.as_bytes())
    };
    // Most of a rebuilt folder is unchanged, and Make only needs to see a new time.
    if existing.as_ref().is_some_and(is_same)
        && File::open(path).and_then(|file| file.set_modified(std::time::SystemTime::now())).is_ok()
    {
        return Ok(());
    }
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
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
