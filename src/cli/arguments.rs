//! The commands and their flags.

use super::option_flags::OptionFlags;
use crate::Options;
use crate::files::MapMode;
use crate::options::Refusal;
use clap::{Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use std::ffi::OsString;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  asyncify run src.fs                      compile and run
  asyncify src.fs -o out.js                compile a file
  asyncify src.fs -o out.js --source-map   and write out.js.map
  asyncify src -d dist --watch             compile a folder, and again on each change
  asyncify test                            run the *.test.fs files below this folder
  asyncify check src                       report mistakes below a folder
  asyncify fmt src                         format the files below a folder";

const STANDARD_OUTPUT: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];

/// Compiles straight-line code to plain callback JavaScript.
#[derive(Parser)]
#[command(name = "asyncify", version, before_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub compile: CompileFlags,

    #[command(flatten)]
    pub options: OptionFlags,

    #[command(flatten)]
    pub report: ReportFlags,

    /// The command line, with a subcommand first and without the program's name.
    #[arg(skip)]
    pub words: Vec<OsString>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile a program and run it, leaving no file behind
    Run {
        /// The JavaScript engine [default: node if it is on the PATH]
        #[arg(long)]
        engine: Option<super::engine::EngineName>,

        #[command(flatten)]
        running: RunFlags,

        /// The program, and then its own arguments
        #[arg(required = true, trailing_var_arg = true, value_name = "FILE [ARGS]")]
        words: Vec<OsString>,
    },

    /// Run tests with node:test
    Test {
        /// Files, and folders to search for *.test.fs files
        #[arg(default_value = ".", value_name = "PATH")]
        paths: Vec<PathBuf>,

        /// Leave out the files and folders that match
        #[arg(long, value_name = "GLOB")]
        exclude: Vec<String>,

        /// Run only the tests whose names match a regular expression
        #[arg(long, value_name = "PATTERN")]
        name: Vec<String>,

        #[command(flatten)]
        running: RunFlags,
    },

    /// For a running program: a file that it loads, compiled
    #[command(hide = true)]
    Scripts { file: PathBuf },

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
    Check(CheckFlags),

    /// Rewrite files in the one style
    Fmt {
        /// Files, and folders to search for .fs and .fls files; `-` formats standard input
        #[arg(default_value = "-", value_name = "PATH")]
        paths: Vec<PathBuf>,

        /// Leave out the files and folders that match
        #[arg(long, value_name = "GLOB")]
        exclude: Vec<String>,

        /// Write nothing; print a diff and fail if a file would change
        #[arg(long)]
        check: bool,
    },

    /// Serve an editor, on standard input and output
    Lsp {
        /// Do not check the files and folders that match, unless they are open
        #[arg(long, value_name = "GLOB")]
        exclude: Vec<String>,

        /// Do not run the project's TypeScript
        #[arg(long)]
        no_types: bool,

        /// Many editors pass this
        #[arg(long, hide = true)]
        stdio: bool,
    },

    /// For TypeScript: the typed view of each file that it asks for
    #[command(hide = true)]
    ContentMapper { declarations: PathBuf },

    /// For the npm package: all the helpers, as a module
    #[command(hide = true)]
    Helpers,

    /// For an editor's grammar: the words of the language
    #[command(hide = true)]
    Words,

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
pub struct CheckFlags {
    /// Files, and folders to search for .fs and .fls files
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Leave out the files and folders that match
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,

    /// First apply the safe fixes to the files; for `-`, print the result
    #[arg(long)]
    pub fix: bool,

    /// Also report the errors that the project's TypeScript finds
    #[arg(long)]
    pub types: bool,
}

#[derive(Args)]
pub struct RunFlags {
    /// Start again when a file of the program changes
    #[arg(short, long)]
    watch: bool,

    /// This process was started by a watch
    #[arg(long, hide = true)]
    watched: bool,

    /// Let a debugger attach
    #[arg(long, value_name = "[HOST:]PORT", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "9229")]
    pub inspect: Option<String>,

    /// The same, and wait for one before the first line
    #[arg(long, value_name = "[HOST:]PORT", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "9229", conflicts_with = "inspect")]
    pub inspect_brk: Option<String>,
}

impl RunFlags {
    pub fn starts_watch(&self) -> bool {
        self.watch && !self.watched
    }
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

    /// Write the helpers once, in a file that the outputs import
    #[arg(long, requires = "out_dir")]
    pub shared_helpers: bool,

    /// Write nothing; print a diff and fail if the output on disk differs
    #[arg(long)]
    pub verify: bool,

    /// Write a TypeScript declaration file beside each output
    #[arg(long)]
    pub declaration: bool,

    /// Write the files that were read here, for Make and Ninja
    #[arg(long, value_name = "FILE", conflicts_with = "verify")]
    pub depfile: Option<PathBuf>,

    /// Compile again whatever a change affects
    #[arg(short, long, conflicts_with = "verify")]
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

    /// When to use colour; `auto` goes by the terminal, NO_COLOR and CLICOLOR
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
    /// A flag before a subcommand counts as one after it, and so is used or refused.
    pub fn read(mut words: Vec<OsString>) -> Result<Self, clap::Error> {
        let mut matches = Self::command().try_get_matches_from(&words)?;
        let is_subcommand =
            |word: &OsString| matches.subcommand_name().is_some_and(|name| word == name);
        if let Some(before @ 1..) = words.iter().skip(1).position(is_subcommand) {
            words[1..before + 2].rotate_right(1);
            matches = Self::command().try_get_matches_from(&words)?;
        }
        let arguments = Self::from_arg_matches(&matches)?;
        Ok(Self { words: words.into_iter().skip(1).collect(), ..arguments })
    }

    /// Or else what is wrong with them.
    pub fn options(&self) -> Result<Options, String> {
        let options = self.options.read().map_err(|refusal| match refusal {
            Refusal::ExportPointWithoutIife => "`--export-point` is for `--format iife`".to_owned(),
            Refusal::BadValue(option) => {
                format!(
                    "bad value for `--{}`: {}",
                    option.flag.map_or("", |flag| flag.long),
                    option.about
                )
            }
        })?;
        let writes_or_checks = matches!(
            self.command,
            None | Some(Command::Helpers)
                | Some(Command::Check { .. } | Command::Inspect { .. } | Command::Lsp { .. })
        );
        if self.options.chooses_format() && !writes_or_checks {
            return Err("code that is run is always CommonJS, so it takes no `--format`".to_owned());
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
        self.output.as_ref().filter(|&path| !STANDARD_OUTPUT.iter().any(|name| path == *name))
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
                (is_batch || self.watch || self.declaration) && self.reads_standard_input(),
                "`--out-dir`, `--watch` and `--declaration` need files or folders to read",
            ),
            (
                (self.verify || self.watch || self.declaration || self.depfile.is_some())
                    && !is_batch
                    && self.output().is_none(),
                "`--verify`, `--watch`, `--declaration` and `--depfile` need `-o` or `--out-dir`",
            ),
        ];
        rules.into_iter().find_map(|(is_broken, message)| is_broken.then_some(message))
    }
}
