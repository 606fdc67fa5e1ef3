//! What goes to standard output and standard error.

use super::arguments::MessageFormat;
use super::{Arguments, Failed, Host, Invocation};
use crate::Diagnostic;
use crate::files::Outcome;
use clap::error::ErrorKind;
use clap::{ColorChoice, CommandFactory};
use std::collections::HashSet;
use std::io;

/// Bad usage, or the answer to `--help` or `--version`.
pub(super) fn usage(error: &clap::Error, host: &dyn Host) -> Failed {
    let text = error.render();
    if !error.use_stderr() {
        return Failed(u8::from(
            host.print(&text.to_string())
                .is_err_and(|error| error.kind() != io::ErrorKind::BrokenPipe),
        ));
    }
    host.say(&if host.wants_colour() { text.ansi().to_string() } else { text.to_string() });
    Failed(2)
}

pub(super) fn misuse(message: &str, host: &dyn Host) -> Failed {
    usage(&Arguments::command().error(ErrorKind::ArgumentConflict, message), host)
}

impl Invocation {
    pub(super) fn show(&self, diagnostic: &Diagnostic) {
        let colour = match self.arguments.report.color {
            ColorChoice::Auto => self.host.wants_colour(),
            choice => choice == ColorChoice::Always,
        };
        let text = match self.arguments.report.message_format {
            MessageFormat::Human => diagnostic.fancy(colour),
            MessageFormat::Short => diagnostic.short(),
            MessageFormat::Json => diagnostic.json().to_string(),
        };
        self.host.say(&(text + "\n"));
    }

    pub(super) fn fail(&self, diagnostic: &Diagnostic) -> Failed {
        self.show(diagnostic);
        Failed(1)
    }

    pub(super) fn fail_with(&self, error: &crate::Error) -> Failed {
        error.diagnostics.iter().for_each(|diagnostic| self.show(diagnostic));
        Failed(1)
    }

    /// A mistake in a file that several others include is shown once.
    pub(super) fn report(&self, outcomes: &[Outcome]) -> Result<(), Failed> {
        let mut shown = HashSet::new();
        for outcome in outcomes {
            for diagnostic in
                outcome.diagnostics.iter().filter(|diagnostic| shown.insert(diagnostic.short()))
            {
                self.print(diagnostic.diff.as_deref().unwrap_or_default())?;
                self.show(diagnostic);
            }
            self.print(&outcome.printed)?;
        }
        if outcomes.iter().any(Outcome::failed) { Err(Failed(1)) } else { Ok(()) }
    }

    /// A line for people, which would spoil a stream of JSON.
    pub(super) fn remark(&self, line: &str) {
        if self.arguments.report.message_format != MessageFormat::Json {
            self.host.say(&format!("{line}\n"));
        }
    }

    /// A reader that has gone away has what it wanted.
    pub(super) fn print(&self, text: &str) -> Result<(), Failed> {
        match self.host.print(text) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(self.fail(&Diagnostic::file_error("write", "<stdout>".as_ref(), &error)))
            }
            _ => Ok(()),
        }
    }
}
