//! The commands and their flags.

use crate::files::MapMode;
use crate::{Format, Options, Syntax};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  asyncify run src.fs                      compile and run
  asyncify src.fs -o out.js                compile a file
  asyncify src.fs -o out.js --source-map   and write out.js.map
  asyncify src -d dist --watch             compile a folder, and again on each change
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
    /// Compile a program and run it, leaving no file behind
    #[cfg(feature = "cli")]
    Run {
        /// The JavaScript engine [default: node if it is on the PATH]
        #[arg(long)]
        engine: Option<super::engine::EngineName>,

        /// The program, and then its own arguments
        #[arg(required = true, trailing_var_arg = true, value_name = "FILE [ARGS]")]
        words: Vec<std::ffi::OsString>,
    },

    /// Try code at a prompt
    #[cfg(feature = "cli")]
    Repl {
        /// The JavaScript engine [default: node if it is on the PATH]
        #[arg(long)]
        engine: Option<super::engine::EngineName>,
    },

    /// Show a stage of the compiler
    Inspect {
        stage: crate::inspect::Stage,

        /// The source file, or `-` for standard input
        file: PathBuf,

        /// Give it as data
        #[arg(long)]
        json: bool,
    },

    /// Report errors and warnings, and write nothing
    Check {
        /// Files, and folders to search for .fs and .fls files
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,

        /// Leave out the files and folders that match
        #[arg(long, value_name = "GLOB")]
        exclude: Vec<String>,
    },

    /// Print a completion script for a shell
    #[cfg(feature = "cli")]
    Completions { shell: clap_complete::Shell },

    /// Print the man page
    #[cfg(feature = "cli")]
    Man,
}

#[derive(Args)]
pub struct CompileFlags {
    /// The source file, or with -d files and folders; without one, or with `-`, standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The source file, as a flag
    #[arg(short, long, value_name = "FILE")]
    input_file: Option<PathBuf>,

    /// Write here instead of to standard output, creating missing folders
    #[arg(short, long = "output-file", visible_alias = "output", value_name = "FILE")]
    output: Option<PathBuf>,

    /// Compile every .fs and .fls file among the paths, and mirror their tree here
    #[arg(short = 'd', long, value_name = "DIR", conflicts_with = "output")]
    pub out_dir: Option<PathBuf>,

    /// Leave out the files and folders that match
    #[arg(long, value_name = "GLOB", requires = "out_dir")]
    pub exclude: Vec<String>,

    /// The module format [default: cjs; esm for an output that ends in .mjs]
    #[arg(long)]
    format: Option<FormatName>,

    /// The global that holds the exports, dots allowed; implies `--format iife`
    #[arg(short = 'p', long, value_name = "NAME")]
    export_point: Option<String>,

    /// Write nothing; print a diff and fail if the output on disk differs
    #[arg(long)]
    pub verify: bool,

    /// Write the files that were read here, for Make and Ninja
    #[arg(long, value_name = "FILE", conflicts_with = "verify")]
    pub depfile: Option<PathBuf>,

    /// Compile again whatever a change affects
    #[arg(short, long, conflicts_with = "verify")]
    #[cfg_attr(not(feature = "cli"), arg(hide = true))]
    pub watch: bool,

    /// Write a source map beside the output, or inside it
    #[arg(long, value_name = "WHERE", num_args = 0..=1, require_equals = true, default_missing_value = "file")]
    source_map: Option<MapPlace>,

    /// Add each wait that an error passes through to its stack
    #[arg(long)]
    async_stacks: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum FormatName {
    Cjs,
    Esm,
    Iife,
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

    /// The front end [default: sexpr for a .lisp file, else dialect]
    #[arg(long, global = true)]
    syntax: Option<Syntax>,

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
            syntax: self.language.syntax,
            debug: self.language.debug,
            include_folders: self.language.include_folders.clone(),
            deny_warnings: self.language.deny_warnings,
            format: self.compile.format(),
            async_stacks: self.compile.async_stacks,
            ..Options::default()
        }
    }
}

impl CompileFlags {
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.input_file.iter().chain(&self.paths)
    }

    pub fn reads_standard_input(&self) -> bool {
        self.inputs().all(|path| path == "-")
    }

    pub fn output(&self) -> Option<&PathBuf> {
        self.output.as_ref().filter(|&path| path != "-")
    }

    pub fn map(&self) -> Option<MapMode> {
        self.source_map.map(|place| match place {
            MapPlace::File => MapMode::File,
            MapPlace::Inline => MapMode::Inline,
        })
    }

    fn format(&self) -> Format {
        let is_module = self.output().is_some_and(|path| path.extension().is_some_and(|extension| extension == "mjs"));
        match (self.format, &self.export_point) {
            (Some(FormatName::Iife), point) | (_, point @ Some(_)) => Format::Iife { export_point: point.clone() },
            (Some(FormatName::Esm), _) => Format::Esm,
            (None, _) if is_module => Format::Esm,
            _ => Format::CommonJs,
        }
    }

    /// What is wrong with this combination of flags.
    pub fn misuse(&self) -> Option<&'static str> {
        let (is_batch, point) = (self.out_dir.is_some(), self.export_point.as_ref());
        let rules = [
            (self.inputs().count() > 1 && !is_batch, "several inputs need `--out-dir`"),
            (
                (is_batch || self.watch) && self.reads_standard_input(),
                "`--out-dir` and `--watch` need files or folders to read",
            ),
            (
                (self.verify || self.watch || self.depfile.is_some()) && !is_batch && self.output().is_none(),
                "`--verify`, `--watch` and `--depfile` need `-o` or `--out-dir`",
            ),
            (self.watch && !cfg!(feature = "cli"), "only the native `asyncify` has `--watch`"),
            (
                point.is_some() && self.format.is_some_and(|name| name != FormatName::Iife),
                "`--export-point` is for `--format iife`",
            ),
            (
                point.is_some_and(|point| point.split('.').any(str::is_empty)),
                "an export point is a name, or names joined by dots",
            ),
        ];
        rules.into_iter().find_map(|(is_broken, message)| is_broken.then_some(message))
    }
}
