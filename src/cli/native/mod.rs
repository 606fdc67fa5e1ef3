//! The real process.

use super::Host;
use crate::files::{Disk, FileSystem, read_source};
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The `asyncify` command.
pub fn main() -> ExitCode {
    ExitCode::from(super::run(std::env::args_os(), Arc::new(Process { start: Instant::now() })))
}

struct Process {
    start: Instant,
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

    fn wants_colour(&self) -> bool {
        io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty())
    }

    fn progress(&self, done: usize, total: usize) {
        if self.start.elapsed() > Duration::from_secs(1) && io::stderr().is_terminal() {
            self.say(&if done < total {
                format!("\rcompiling: {done} of {total} files")
            } else {
                "\r\x1b[K".into()
            });
        }
    }
}
