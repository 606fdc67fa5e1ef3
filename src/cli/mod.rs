//! The command line, with a file for each command. Compiling and checking reach the outside only
//! through a [`Host`], so that the npm package's command is this same code.

mod arguments;
mod check;
mod compile;
mod depfile;
mod explain;
mod inspect;
mod option_flags;
mod report;

#[cfg(feature = "cli")]
mod engine;
#[cfg(feature = "cli")]
mod native;
#[cfg(feature = "cli")]
mod repl;
#[cfg(feature = "cli")]
mod run;
#[cfg(feature = "cli")]
mod shell;
#[cfg(feature = "cli")]
mod watch;

#[cfg(feature = "cli")]
pub use native::main;

use crate::files::FileSystem;
use crate::{Diagnostic, Options};
use arguments::{Arguments, Command};
use clap::Parser;
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::sync::Arc;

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
    /// Whether standard error is a terminal that may have colour.
    fn wants_colour(&self) -> bool;
    /// Told as each of several files is done.
    fn progress(&self, _done: usize, _total: usize) {}
}

/// A command has failed with this exit status, and has already said why.
struct Failed(u8);

/// One run of the command.
struct Invocation {
    arguments: Arguments,
    options: Options,
    host: Arc<dyn Host>,
}

/// Runs a command line, whose first word is the program's name, and gives the exit status.
pub fn run(words: impl IntoIterator<Item = OsString>, host: Arc<dyn Host>) -> u8 {
    let result = match Arguments::try_parse_from(words) {
        Ok(arguments) => match arguments.options() {
            Ok(options) => Invocation { arguments, options, host }.run(),
            Err(message) => Err(report::misuse(&message, &*host)),
        },
        Err(usage) => Err(report::usage(&usage, &*host)),
    };
    result.map_or_else(|Failed(status)| status, |()| 0)
}

impl Invocation {
    /// A file, or for `-` standard input.
    fn read(&self, file: &Path) -> Result<Vec<u8>, Failed> {
        let bytes = if file == "-" { self.host.read_input() } else { self.host.files().read(file) };
        bytes.map_err(|error| self.fail(&Diagnostic::file_error("read", file, &error)))
    }

    fn options_for(&self, file: &Path) -> Options {
        let path = if file == "-" { "<stdin>".into() } else { file.to_owned() };
        Options { path, loader: Some(self.host.files()), ..self.options.clone() }
    }

    fn run(&self) -> Result<(), Failed> {
        match &self.arguments.command {
            None => self.compile(),
            Some(Command::Check { paths, exclude, fix }) => self.check(paths, exclude, *fix),
            Some(Command::Explain { code }) => self.explain(code),
            Some(Command::Inspect { stage, file, json }) => self.inspect(*stage, file, *json),
            #[cfg(feature = "cli")]
            Some(Command::Run { engine, words }) => self.run_file(words, *engine),
            #[cfg(feature = "cli")]
            Some(Command::Repl { engine }) => self.repl(*engine),
            #[cfg(feature = "cli")]
            Some(Command::Completions { shell }) => self.completions(*shell),
            #[cfg(feature = "cli")]
            Some(Command::Man) => self.man_page(),
        }
    }
}
