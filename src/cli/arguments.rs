//! The flags.

use asyncify::Options;
use clap::Parser;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const EXAMPLES: &str = "\
Examples:
  asyncify src.fs -o out.js          compile a file
  asyncify src.fs | node             compile to standard output, and run that
  asyncify -e jQuery:chrome page.fs  declare globals of the host";

/// Compiles straight-line code to plain callback JavaScript.
#[derive(Parser)]
#[command(name = "asyncify", version, before_help = EXAMPLES)]
pub struct Arguments {
    /// The source file; without one, or with `-`, standard input
    #[arg(value_name = "FILE")]
    pub input: Option<PathBuf>,

    /// The source file, as a flag
    #[arg(short, long, value_name = "FILE", conflicts_with = "input")]
    pub input_file: Option<PathBuf>,

    /// Write here instead of to standard output, creating missing folders
    #[arg(short, long = "output-file", visible_alias = "output", value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Declare globals of the host, separated by `:`
    #[arg(short, long, value_name = "NAMES", value_delimiter = ':')]
    externs: Vec<String>,

    /// The value of `__debug__`
    #[arg(short = 'D', long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    debug: i64,

    /// Also look for includes in this folder
    #[arg(short = 'I', long = "include-dir", value_name = "DIR")]
    include_folders: Vec<PathBuf>,
}

impl Arguments {
    pub fn options(&self, path: &Path) -> Options {
        Options {
            path: path.to_owned(),
            externs: self.externs.clone(),
            debug: self.debug,
            include_folders: self.include_folders.clone(),
            loader: Some(Arc::new(asyncify::fs::Disk)),
        }
    }
}
