//! The commands and their flags.

use asyncify::Options;
use asyncify::files::{Action, Builder, Disk, MapMode};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;
use std::sync::Arc;

const EXAMPLES: &str = "\
Examples:
  asyncify src.fs -o out.js                compile a file
  asyncify src.fs -o out.js --source-map   and write out.js.map
  asyncify check src                       report mistakes below a folder";

/// Compiles straight-line code to plain callback JavaScript.
#[derive(Parser)]
#[command(name = "asyncify", version, before_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub compile: CompileFlags,

    #[command(flatten)]
    pub language: LanguageFlags,

    #[command(flatten)]
    pub report: ReportFlags,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report errors and warnings, and write nothing
    Check {
        /// Files, and folders to search for .fs and .fls files
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
}

#[derive(Args)]
pub struct CompileFlags {
    /// The source file; without one, or with `-`, standard input
    #[arg(value_name = "FILE")]
    pub input: Option<PathBuf>,

    /// The source file, as a flag
    #[arg(short, long, value_name = "FILE", conflicts_with = "input")]
    pub input_file: Option<PathBuf>,

    /// Write here instead of to standard output, creating missing folders
    #[arg(short, long = "output-file", visible_alias = "output", value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Write a source map beside the output, or inside it
    #[arg(long, value_name = "WHERE", num_args = 0..=1, require_equals = true, default_missing_value = "file")]
    source_map: Option<MapPlace>,

    /// Add each wait that an error passes through to its stack
    #[arg(long)]
    async_stacks: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum MapPlace {
    File,
    Inline,
}

#[derive(Args)]
pub struct LanguageFlags {
    /// Declare globals of the host, separated by `:`
    #[arg(short, long, value_name = "NAMES", value_delimiter = ':', global = true)]
    externs: Vec<String>,

    /// The value of `__debug__`
    #[arg(short = 'D', long, value_name = "N", default_value_t = 0, allow_negative_numbers = true, global = true)]
    debug: i64,

    /// Also look for includes in this folder
    #[arg(short = 'I', long = "include-dir", value_name = "DIR", global = true)]
    include_folders: Vec<PathBuf>,

    /// Fail on warnings too
    #[arg(long, global = true)]
    deny_warnings: bool,
}

#[derive(Args, Clone, Copy)]
pub struct ReportFlags {
    /// How to write errors and warnings
    #[arg(long, value_name = "FORMAT", default_value = "human", global = true)]
    pub message_format: MessageFormat,

    /// When to use colour; `auto` means on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto", global = true)]
    pub color: ColorChoice,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    Human,
    Short,
    Json,
}

impl Arguments {
    pub fn options(&self) -> Options {
        Options {
            externs: self.language.externs.clone(),
            debug: self.language.debug,
            include_folders: self.language.include_folders.clone(),
            deny_warnings: self.language.deny_warnings,
            async_stacks: self.compile.async_stacks,
            ..Options::default()
        }
    }

    pub fn builder(&self, action: Action) -> Builder {
        let map = self.compile.source_map.map(|place| match place {
            MapPlace::File => MapMode::File,
            MapPlace::Inline => MapMode::Inline,
        });
        Builder { options: self.options(), map, action, files: Arc::new(Disk) }
    }
}
