//! The real process.

mod child;
mod folders;
mod helper;
mod listening;

use super::{Helper, Host, OnChanges, OnInput, engine};
use crate::files::{Disk, FileSystem, read_source};
use crate::lock::lock;
use folders::Folders;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::{Child, ExitCode};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

/// The `asyncify` command.
pub fn main() -> ExitCode {
    // One deep stack for all that the command does, so that no step need map its own.
    ExitCode::from(crate::limits::with_deep_stack(|| {
        let process =
            Process { start: Instant::now(), folders: OnceLock::new(), child: Mutex::default() };
        super::run(std::env::args_os(), Arc::new(process))
    }))
}

struct Process {
    start: Instant,
    folders: OnceLock<notify::Result<Folders>>,
    /// The program that `run --watch` has started.
    child: Mutex<Option<Child>>,
}

impl Host for Process {
    fn files(&self) -> Arc<dyn FileSystem> {
        Arc::new(Disk)
    }

    fn read_input(&self) -> io::Result<Vec<u8>> {
        read_source(io::stdin(), 0)
    }

    fn print(&self, text: &str) -> io::Result<()> {
        io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())
    }

    /// With standard error closed there is nobody to tell, and `eprint!` would panic.
    fn say(&self, text: &str) {
        let _ = io::stderr().write_all(text.as_bytes());
    }

    fn is_interactive(&self) -> bool {
        io::stdin().is_terminal()
    }

    fn says_to_terminal(&self) -> bool {
        io::stderr().is_terminal()
    }

    fn variable(&self, name: &str) -> String {
        std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
    }

    fn own_command(&self) -> Vec<String> {
        vec![std::env::current_exe().unwrap_or_default().to_string_lossy().into_owned()]
    }

    fn run_node(
        &self,
        file: &Path,
        launcher: Option<&str>,
        arguments: &[OsString],
    ) -> io::Result<u8> {
        engine::node::run(file, launcher, arguments)
    }

    fn restart(&self, words: &[OsString]) -> io::Result<()> {
        let mut running = lock(&self.child);
        running.take().map(child::stop).transpose()?;
        *running = Some(child::start(words)?);
        Ok(())
    }

    fn start_helper(&self, script: &str) -> io::Result<Box<dyn Helper>> {
        helper::start(script)
    }

    fn watch(&self, folder: &Path) -> io::Result<()> {
        let folders = self.folders.get_or_init(Folders::new).as_ref();
        folders.map_err(|error| io::Error::other(error.to_string()))?.watch(folder)
    }

    fn keep_watching(&self, mut on_changes: OnChanges) -> bool {
        if let Some(Ok(folders)) = self.folders.get() {
            while on_changes(folders.next_changes()) {}
        }
        true
    }

    fn keep_listening(&self, on_input: OnInput) -> u8 {
        listening::listen(on_input)
    }

    fn progress(&self, done: usize, total: usize) {
        let host: &dyn Host = self;
        if self.start.elapsed() > Duration::from_secs(1) && host.has_capable_terminal() {
            self.say(&if done < total {
                format!("\rcompiling: {done} of {total} files")
            } else {
                "\r\x1b[K".into()
            });
        }
    }
}
