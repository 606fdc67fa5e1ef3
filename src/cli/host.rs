//! What a command needs of the process that it runs in.

use crate::files::FileSystem;
use crate::typescript::Helper;
use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The entries that have changed in watched folders. Without a set, anything may have.
pub type Changes = Option<HashSet<PathBuf>>;

/// Gives whether to go on watching.
pub type OnChanges = Box<dyn FnMut(Changes) -> bool>;

/// What a command that listens is told.
pub enum Input<'b> {
    /// The next of standard input.
    Bytes(&'b [u8]),
    /// Nothing has come, so it may do some work.
    Pause,
    /// Nothing more will.
    End,
}

/// What it wants then.
#[derive(Clone, Copy)]
pub enum Next {
    /// More input.
    Wait,
    /// More input if there is any, or else a pause.
    Work,
    /// To end, with this status.
    Exit(u8),
}

/// A command that listens.
pub type OnInput = Box<dyn FnMut(Input<'_>) -> Next>;

/// The process that a command runs in.
pub trait Host: Send + Sync {
    /// Its file system.
    fn files(&self) -> Arc<dyn FileSystem>;
    /// All of standard input.
    fn read_input(&self) -> io::Result<Vec<u8>>;
    /// Writes to standard output.
    fn print(&self, text: &str) -> io::Result<()>;
    /// Writes to standard error.
    fn say(&self, text: &str);
    /// Whether standard input is a terminal.
    fn is_interactive(&self) -> bool;
    /// Whether standard error is one.
    fn says_to_terminal(&self) -> bool;
    /// A variable of the environment, which is empty if it is not set.
    fn variable(&self, name: &str) -> String;
    /// Told as each of several files is done.
    fn progress(&self, _done: usize, _total: usize) {}

    /// The program and the first arguments that start this command again.
    fn own_command(&self) -> Vec<String>;
    /// Has Node run a JavaScript file, or else the `launcher` script, and gives the exit status.
    /// `arguments` are the last words of the command line.
    fn run_node(
        &self,
        file: &Path,
        launcher: Option<&str>,
        arguments: &[OsString],
    ) -> io::Result<u8>;
    /// Starts this command with other words, once the process that the last call started has been
    /// ended.
    fn restart(&self, words: &[OsString]) -> io::Result<()>;

    /// Has Node run `script`, as the body of a function of `builtin` and `load`, which require and
    /// import. It gives the function that answers a line.
    fn start_helper(&self, script: &str) -> io::Result<Box<dyn Helper>>;

    /// Watches the entries of a folder, and not those below. A second call renews the watch.
    fn watch(&self, folder: &Path) -> io::Result<()>;
    /// Reports changes until told to stop, and gives whether that has happened. A host with an
    /// event loop returns at once.
    fn keep_watching(&self, on_changes: OnChanges) -> bool;
    /// Reports standard input until told to exit, and gives that status. A host with an event loop
    /// returns 0 at once.
    fn keep_listening(&self, on_input: OnInput) -> u8;
}

impl dyn Host + '_ {
    pub(super) fn has_capable_terminal(&self) -> bool {
        self.says_to_terminal() && self.variable("TERM") != "dumb"
    }

    pub(super) fn wants_colour(&self) -> bool {
        let is_forced = !matches!(&*self.variable("CLICOLOR_FORCE"), "" | "0");
        let is_possible = || self.has_capable_terminal() && self.variable("CLICOLOR") != "0";
        self.variable("NO_COLOR").is_empty() && (is_forced || is_possible())
    }
}
