//! The commands and their flags.

use super::option_flags::OptionFlags;
use crate::files::MapMode;
use crate::options::Refusal;
use crate::{Format, Options};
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
    options: OptionFlags,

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

    /// Report errors and warnings, without compiling
    Check {
        /// Files, and folders to search for .fs and .fls files
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,

        /// Leave out the files and folders that match
        #[arg(long, value_name = "GLOB")]
        exclude: Vec<String>,

        /// First apply the safe fixes to the files; for `-`, print the result
        #[arg(long)]
        fix: bool,
    },

    /// Explain an error's code, with a wrong and a right example
    Explain {
        /// Such as undefined-name
        code: String,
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
    #[arg(long, value_name = "WHERE", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "file")]
    source_map: Option<MapPlace>,
}

#[derive(Clone, Copy, ValueEnum)]
enum MapPlace {
    File,
    Inline,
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
    /// Or else what is wrong with them.
    pub fn options(&self) -> Result<Options, String> {
        let mut options = self.options.read().map_err(|refusal| match refusal {
            Refusal::ExportPointWithoutIife => "`--export-point` is for `--format iife`".to_owned(),
            Refusal::BadValue(option) => {
                format!(
                    "bad value for `--{}`: {}",
                    option.flag.map_or("", |flag| flag.long),
                    option.about
                )
            }
        })?;
        let extension = self.compile.output().and_then(|path| path.extension());
        if extension.is_some_and(|extension| extension == "mjs") && !self.options.chooses_format() {
            options.format = Format::Esm;
        }
        Ok(options)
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

    /// What is wrong with this combination of flags.
    pub fn misuse(&self) -> Option<&'static str> {
        let is_batch = self.out_dir.is_some();
        let rules = [
            (self.inputs().count() > 1 && !is_batch, "several inputs need `--out-dir`"),
            (
                (is_batch || self.watch) && self.reads_standard_input(),
                "`--out-dir` and `--watch` need files or folders to read",
            ),
            (
                (self.verify || self.watch || self.depfile.is_some())
                    && !is_batch
                    && self.output().is_none(),
                "`--verify`, `--watch` and `--depfile` need `-o` or `--out-dir`",
            ),
            (self.watch && !cfg!(feature = "cli"), "only the native `asyncify` has `--watch`"),
        ];
        rules.into_iter().find_map(|(is_broken, message)| is_broken.then_some(message))
    }
}
