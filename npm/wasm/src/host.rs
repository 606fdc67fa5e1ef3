//! Files and streams, as JavaScript lends them.

use asyncify::cli::{Changes, Helper, Host, Input, Next, OnChanges, OnInput};
use asyncify::files::{Commit, FileSystem, Loader};
use serde_json::json;
use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static ON_CHANGES: RefCell<Option<OnChanges>> = const { RefCell::new(None) };
    static ON_INPUT: RefCell<Option<OnInput>> = const { RefCell::new(None) };
}

/// The inbox holds the next of standard input, or is empty for a pause. Gives the exit status, or
/// -1 to wait, or -2 for work.
#[unsafe(no_mangle)]
pub extern "C" fn heard(is_end: bool) -> i32 {
    let bytes = take_inbox();
    let input = match &bytes[..] {
        _ if is_end => Input::End,
        [] => Input::Pause,
        bytes => Input::Bytes(bytes),
    };
    match ON_INPUT.with_borrow_mut(|on_input| on_input.as_mut().map(|tell| tell(input))) {
        Some(Next::Exit(status)) => status.into(),
        Some(Next::Wait) => -1,
        Some(Next::Work) => -2,
        None => 1,
    }
}

/// The inbox holds the list of what has changed, or `null`. Gives whether to go on watching.
#[unsafe(no_mangle)]
pub extern "C" fn changed() -> bool {
    let changes: Changes = serde_json::from_slice(&take_inbox()).unwrap_or_default();
    ON_CHANGES.with_borrow_mut(|on_changes| on_changes.as_mut().is_some_and(|go_on| go_on(changes)))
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
        "EACCES" | "EPERM" => ErrorKind::PermissionDenied,
        "EPIPE" => ErrorKind::BrokenPipe,
        _ => ErrorKind::Other,
    };
    Err(io::Error::new(kind, message))
}

fn ask_for_text(verb: &str, path: impl AsRef<Path>) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&ask(verb, path, &[])?).into_owned())
}

pub struct JavaScript;

/// A write that JavaScript has prepared for this path.
struct Staged<'f>(&'f Path);

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        let _ = ask("discard", self.0, &[]);
    }
}

impl Loader for JavaScript {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        ask("read", path, &[])
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        ask_for_text("identify", path).map(PathBuf::from)
    }
}

impl FileSystem for JavaScript {
    fn write(&self, path: &Path, content: &str) -> io::Result<()> {
        self.stage(path, content)?()
    }

    fn stage<'f>(&'f self, path: &'f Path, content: &'f str) -> io::Result<Commit<'f>> {
        let staged = Staged(path);
        ask("stage", path, content.as_bytes())?;
        Ok(Box::new(move || {
            let staged = staged;
            ask("commit", staged.0, &[]).map(drop)
        }))
    }

    fn link_target(&self, path: &Path) -> Option<PathBuf> {
        ask_for_text("linkTarget", path).ok().map(PathBuf::from)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
        let entries: Vec<(String, bool)> = serde_json::from_slice(&ask("list", folder, &[])?)?;
        Ok(entries.into_iter().map(|(name, is_folder)| (name.into(), is_folder)).collect())
    }
}

/// JavaScript has one helper at a time.
struct Thread;

impl Helper for Thread {
    fn send(&mut self, line: &str) -> io::Result<()> {
        ask("sendToHelper", "", line.as_bytes()).map(drop)
    }

    fn receive(&mut self, patience: Duration) -> io::Result<Option<String>> {
        let line = ask_for_text("receiveFromHelper", patience.as_millis().to_string())?;
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        let _ = ask("stopHelper", "", &[]);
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

    fn says_to_terminal(&self) -> bool {
        ask("saysToTerminal", "", &[]).is_ok_and(|answer| answer == b"true")
    }

    fn variable(&self, name: &str) -> String {
        ask_for_text("variable", name).unwrap_or_default()
    }

    fn own_command(&self) -> Vec<String> {
        let answer = ask("ownCommand", "", &[]).unwrap_or_default();
        serde_json::from_slice(&answer).unwrap_or_default()
    }

    /// JavaScript runs it once the command has returned, and sets the exit status itself.
    fn run_node(
        &self,
        file: &Path,
        launcher: Option<&str>,
        arguments: &[OsString],
    ) -> io::Result<u8> {
        let launch = json!({"launcher": launcher, "argumentCount": arguments.len()});
        ask("runNode", file, launch.to_string().as_bytes()).map(|_| 0)
    }

    fn restart(&self, words: &[OsString]) -> io::Result<()> {
        let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
        ask("restart", "", json!(words).to_string().as_bytes()).map(drop)
    }

    fn start_helper(&self, script: &str) -> io::Result<Box<dyn Helper>> {
        ask("startHelper", "", script.as_bytes())?;
        Ok(Box::new(Thread))
    }

    fn watch(&self, folder: &Path) -> io::Result<()> {
        ask("watch", folder, &[]).map(drop)
    }

    fn keep_watching(&self, on_changes: OnChanges) -> bool {
        ON_CHANGES.set(Some(on_changes));
        false
    }

    fn keep_listening(&self, on_input: OnInput) -> u8 {
        ON_INPUT.set(Some(on_input));
        u8::from(ask("listen", "", &[]).is_err())
    }
}
