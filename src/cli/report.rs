//! What goes to standard output and standard error.

use super::Failed;
use super::arguments::{MessageFormat, ReportFlags};
use asyncify::Diagnostic;
use asyncify::files::Outcome;
use clap::ColorChoice;
use std::io::{self, IsTerminal, Write};

impl ReportFlags {
    pub fn diagnostic(self, diagnostic: &Diagnostic) {
        say(&match self.message_format {
            MessageFormat::Human => diagnostic.fancy(self.has_colour()),
            MessageFormat::Short => diagnostic.short(),
            MessageFormat::Json => diagnostic.json().to_string(),
        });
    }

    pub fn outcome(self, outcome: &Outcome) -> Result<(), Failed> {
        outcome.diagnostics.iter().for_each(|diagnostic| self.diagnostic(diagnostic));
        print(&outcome.printed)?;
        if outcome.failed() { Err(Failed) } else { Ok(()) }
    }

    pub fn failure(self, diagnostic: &Diagnostic) -> Failed {
        self.diagnostic(diagnostic);
        Failed
    }

    fn has_colour(self) -> bool {
        match self.color {
            ColorChoice::Auto => {
                io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty())
            }
            choice => choice == ColorChoice::Always,
        }
    }
}

/// A reader that has gone away has what it wanted.
pub fn print(text: &str) -> Result<(), Failed> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            say(&format!("error: cannot write to standard output: {error}"));
            Err(Failed)
        }
        _ => Ok(()),
    }
}

/// With standard error closed there is nobody to tell, and `eprintln!` would panic.
fn say(text: &str) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}
