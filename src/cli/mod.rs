//! The command line: all process work, and a file for each command.

mod arguments;
mod check;
mod compile;
mod report;

use arguments::{Arguments, Command};
use clap::Parser;
use std::process::ExitCode;

/// A command has failed, and has already said why.
pub struct Failed;

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match &arguments.command {
        None => compile::run(&arguments),
        Some(Command::Check { paths }) => check::run(paths, &arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failed) => ExitCode::FAILURE,
    }
}
