//! The command line, with a file for each command. Most reach the outside only through a [`Host`],
//! so that the npm package's command is this same code.

mod arguments;
mod check;
mod compile;
mod depfile;
mod engine;
mod explain;
mod fmt;
mod host;
mod inspect;
mod lsp;
mod option_flags;
mod program;
mod report;
mod run;
mod test;
mod tracking;
mod types;
mod watch;

#[cfg(feature = "cli")]
mod native;
#[cfg(feature = "cli")]
mod repl;
#[cfg(feature = "cli")]
mod shell;

pub use crate::typescript::Helper;
pub use host::{Changes, Host, Input, Next, OnChanges, OnInput};
#[cfg(feature = "cli")]
pub use native::main;

use crate::files::{Job, Sources};
use crate::{Diagnostic, Options};
use arguments::{Arguments, Command};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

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
    let result = match Arguments::read(words.into_iter().collect()) {
        Ok(arguments) => match arguments.options() {
            Ok(options) => Arc::new(Invocation { arguments, options, host }).run(),
            Err(message) => Err(report::misuse(&message, &*host)),
        },
        Err(usage) => Err(report::usage(&usage, &*host)),
    };
    result.map_or_else(|Failed(status)| status, |()| 0)
}

impl Invocation {
    /// A file, or for `-` standard input.
    fn try_to_read(&self, file: &Path) -> std::io::Result<Vec<u8>> {
        if file == "-" { self.host.read_input() } else { self.host.files().read(file) }
    }

    fn read(&self, file: &Path) -> Result<Vec<u8>, Failed> {
        let bytes = self.try_to_read(file);
        bytes.map_err(|error| self.fail(&Diagnostic::file_error("read", file, &error)))
    }

    /// The files among `paths`, and the sources below the folders.
    fn sources(&self, paths: &[PathBuf], excluded: &[String]) -> Result<Vec<Job>, Failed> {
        let sources =
            Sources { paths: paths.to_vec(), excluded: excluded.to_vec(), ..Sources::default() };
        sources.jobs(None, &*self.host.files()).map_err(|diagnostic| self.fail(&diagnostic))
    }

    fn listen(&self, on_input: impl FnMut(Input<'_>) -> Next + 'static) -> Result<(), Failed> {
        match self.host.keep_listening(Box::new(on_input)) {
            0 => Ok(()),
            status => Err(Failed(status)),
        }
    }

    fn options_for(&self, file: &Path) -> Options {
        let path = if file == "-" { "<stdin>".into() } else { file.to_owned() };
        Options { path, loader: Some(self.host.files()), ..self.options.clone() }
    }

    fn run(self: &Arc<Self>) -> Result<(), Failed> {
        match &self.arguments.command {
            None => self.compile(),
            Some(Command::Check(flags)) => self.check(flags),
            Some(Command::ContentMapper { declarations }) => self.map_content(declarations),
            Some(Command::Fmt { paths, exclude, check }) => self.fmt(paths, exclude, *check),
            Some(Command::Lsp { exclude, no_types, .. }) => self.lsp(exclude, !no_types),
            Some(Command::Helpers) => self.print_helpers(),
            Some(Command::Words) => self.print_words(),
            Some(Command::Explain { code }) => self.explain(code),
            Some(Command::Inspect { stage, file, json }) => self.inspect(*stage, file, *json),
            Some(Command::Run { engine, running, words }) => self.run_file(words, *engine, running),
            Some(Command::Test { paths, exclude, name, running }) => {
                self.test(paths, exclude, name, running)
            }
            Some(Command::Scripts { file }) => self.print_scripts(file),
            #[cfg(feature = "cli")]
            Some(Command::Repl { engine }) => self.repl(*engine),
            #[cfg(feature = "cli")]
            Some(Command::Completions { shell }) => self.completions(*shell),
            #[cfg(feature = "cli")]
            Some(Command::Man) => self.man_page(),
        }
    }
}
