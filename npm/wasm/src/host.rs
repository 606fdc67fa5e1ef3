//! Files and streams, as JavaScript lends them.

use asyncify::cli::Host;
use asyncify::files::{FileSystem, Loader};
use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for `length` bytes from JavaScript.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(Vec::as_mut_ptr)
}

pub fn take_inbox() -> Vec<u8> {
    INBOX.take()
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Leaves its answer in the inbox. If it gives false, that is an error's code, a blank, and its
    /// message.
    fn request(
        verb: *const u8,
        verb_length: usize,
        path: *const u8,
        path_length: usize,
        data: *const u8,
        data_length: usize,
    ) -> bool;
}

pub fn ask(verb: &str, path: impl AsRef<Path>, data: &[u8]) -> io::Result<Vec<u8>> {
    let path = path.as_ref().as_os_str().as_encoded_bytes();
    // SAFETY: JavaScript only reads these three slices, during the call.
    if unsafe {
        request(verb.as_ptr(), verb.len(), path.as_ptr(), path.len(), data.as_ptr(), data.len())
    } {
        return Ok(take_inbox());
    }
    let answer = String::from_utf8_lossy(&take_inbox()).into_owned();
    let (code, message) = answer.split_once(' ').unwrap_or_default();
    let kind = match code {
        "ENOENT" => ErrorKind::NotFound,
        "ENOTDIR" => ErrorKind::NotADirectory,
        "EISDIR" => ErrorKind::IsADirectory,
        "EPIPE" => ErrorKind::BrokenPipe,
        _ => ErrorKind::Other,
    };
    Err(io::Error::new(kind, message))
}

pub struct JavaScript;

impl Loader for JavaScript {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        ask("read", path, &[])
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(String::from_utf8_lossy(&ask("identify", path, &[])?).into_owned().into())
    }
}

impl FileSystem for JavaScript {
    fn write(&self, path: &Path, content: &str) -> io::Result<()> {
        ask("write", path, content.as_bytes()).map(drop)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
        let entries: Vec<(String, bool)> = serde_json::from_slice(&ask("list", folder, &[])?)?;
        Ok(entries.into_iter().map(|(name, is_folder)| (name.into(), is_folder)).collect())
    }
}

impl Host for JavaScript {
    fn files(&self) -> Arc<dyn FileSystem> {
        Arc::new(JavaScript)
    }

    fn read_input(&self) -> io::Result<Vec<u8>> {
        ask("readInput", "", &[])
    }

    fn print(&self, text: &str) -> io::Result<()> {
        ask("print", "", text.as_bytes()).map(drop)
    }

    fn say(&self, text: &str) {
        let _ = ask("say", "", text.as_bytes());
    }

    fn is_interactive(&self) -> bool {
        ask("isInteractive", "", &[]).is_ok_and(|answer| answer == b"true")
    }

    fn wants_colour(&self) -> bool {
        ask("wantsColour", "", &[]).is_ok_and(|answer| answer == b"true")
    }
}
