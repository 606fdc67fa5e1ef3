//! What goes to standard error.

use super::Failed;
use asyncify::Diagnostic;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

pub fn diagnostics(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        say(diagnostic.fancy(io::stderr().is_terminal()));
    }
}

pub fn failure(message: impl Display) -> Failed {
    say(format!("error: {message}"));
    Failed
}

/// With standard error closed there is nobody to tell, and `eprintln!` would panic.
fn say(text: String) {
    let _ = writeln!(io::stderr(), "{text}");
}
