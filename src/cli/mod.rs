//! The command line: all process work, and a file for each command.

mod arguments;
mod compile;
mod report;

use arguments::Arguments;
use clap::Parser;
use std::process::ExitCode;

/// A command has failed, and has already said why.
pub struct Failed;

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    match compile::run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failed) => ExitCode::FAILURE,
    }
}
