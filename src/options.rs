//! The options of a compile, defined once for the library, the command line and the npm package.

use crate::format::{Extension, Format};
use crate::loader::Loader;
use crate::semantic::Block;
use crate::syntax::Syntax;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A change to a file's tree, usually made with [`walk`](crate::visit::walk).
pub type Rewrite = Arc<dyn Fn(&mut Block, &Path) + Send + Sync>;

/// An entry is a field, its default, and `=>` its name in JavaScript and its flag, if it has them.
macro_rules! options {
    ($(
        $(#[doc = $doc:literal])+
        $field:ident: $kind:ty = $default:expr $(=> $name:literal, $flag:expr)?;
    )*) => {
        /// How to compile.
        #[derive(Clone)]
        pub struct Options { $($(#[doc = $doc])+ pub $field: $kind,)* }

        impl Default for Options {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        /// The options that can be given from outside Rust.
        pub fn descriptions() -> Vec<Description> {
            let mut all = Vec::new();
            $(
                let _about = concat!($($doc),+).trim_ascii();
                $(all.push(Description {
                    name: $name,
                    about: _about,
                    flag: $flag,
                    shape: <$kind>::SHAPE,
                    set: |options, given| <$kind>::read(given).map(|value| options.$field = value),
                });)?
            )*
            all.push(EXPORT_POINT);
            all
        }
    };
}

options! {
    /// The source's path, for `__file__`, diagnostics and finding includes. It is not read.
    path: PathBuf = "<input>".into() => "filename", None;
    /// Globals of the host, as if every file declared them with `extern`.
    externs: Vec<String> = Vec::new()
        => "externs", Flag::everywhere("externs").takes('e', "NAME:NAME");
    /// The value of `__debug__`, a whole number.
    debug: i64 = 0 => "debug", Flag::everywhere("debug").takes('D', "N");
    /// Where else to look for an `include` whose path does not start with `./` or `../`.
    include_folders: Vec<PathBuf> = Vec::new()
        => "includeDirs", Flag::everywhere("include-dir").takes('I', "DIR");
    /// Supplies other source files: [`Disk`](crate::files::Disk), or one of your own. Without one,
    /// `include` is an error, and imports are not checked.
    loader: Option<Arc<dyn Loader>> = None;
    /// The module format. It is CommonJS by default.
    format: Format = Format::default() => "format", Some(Flag::everywhere("format"));
    /// The extension of the outputs, which the path of each imported source file takes.
    out_extension: Option<Extension> = None
        => "outExtension", Some(Flag::for_output("out-extension"));
    /// Whether an ES module leaves `require`, `__filename` and `__dirname` to a bundler.
    bundled: bool = false => "bundled", None;
    /// The path from which the output imports its helpers. Without one, it holds them itself.
    helpers_from: Option<String> = None => "helpersFrom", None;
    /// Whether to make a source map.
    source_map: bool = false => "sourceMap", None;
    /// Whether an `Error` gains a line in its stack for each wait that it passes up through.
    async_stacks: bool = false => "asyncStacks", Some(Flag::for_output("async-stacks"));
    /// Whether warnings count as errors.
    deny_warnings: bool = false => "denyWarnings", Some(Flag::everywhere("deny-warnings"));
    /// The front end. By default it is S-expressions for a `.lisp` file, and else the dialect.
    syntax: Option<Syntax> = None => "syntax", Some(Flag::everywhere("syntax"));
    /// Called on the tree of each file, included ones too, with its path, before names are checked.
    rewrite: Option<Rewrite> = None;
}

/// In Rust, it is a part of the format.
const EXPORT_POINT: Description = Description {
    name: "exportPoint",
    about: "The global that holds the exports, dots allowed. It implies the format `iife`.",
    flag: Flag::for_output("export-point").takes('p', "NAME"),
    shape: Shape::Text,
    set: |options, given| {
        let point = String::read(given).filter(|point| !point.split('.').any(str::is_empty))?;
        options.format = Format::Iife { export_point: Some(point) };
        Some(())
    },
};

/// An option, as the command line and the npm package see it.
pub struct Description {
    pub name: &'static str,
    pub about: &'static str,
    pub flag: Option<Flag>,
    pub shape: Shape,
    set: fn(&mut Options, &Given) -> Option<()>,
}

#[derive(Clone, Copy)]
pub struct Flag {
    pub long: &'static str,
    pub short: Option<char>,
    pub value_name: &'static str,
    /// Whether it goes with every subcommand, and not only with compiling.
    pub is_global: bool,
}

impl Flag {
    const fn everywhere(long: &'static str) -> Self {
        Self { long, short: None, value_name: "NAME", is_global: true }
    }

    const fn for_output(long: &'static str) -> Self {
        Self { is_global: false, ..Self::everywhere(long) }
    }

    const fn takes(self, short: char, value_name: &'static str) -> Option<Self> {
        Some(Self { short: Some(short), value_name, ..self })
    }
}

/// What an option takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Switch,
    Number,
    Text,
    Names,
    Paths,
    OneOf(&'static [&'static str]),
}

/// What it was given.
#[derive(Debug)]
pub enum Given {
    Switch(bool),
    Number(i64),
    Text(OsString),
    List(Vec<OsString>),
}

/// Why options were refused.
pub enum Refusal {
    BadValue(Description),
    ExportPointWithoutIife,
}

impl Options {
    /// The options that `value_of` gives, and the defaults for the rest.
    #[doc(hidden)]
    pub fn from_given(value_of: impl Fn(&Description) -> Option<Given>) -> Result<Self, Refusal> {
        let mut options = Options::default();
        let mut allows_export_point = true;
        for description in descriptions() {
            let Some(given) = value_of(&description) else { continue };
            if description.name == EXPORT_POINT.name && !allows_export_point {
                return Err(Refusal::ExportPointWithoutIife);
            }
            if (description.set)(&mut options, &given).is_none() {
                return Err(Refusal::BadValue(description));
            }
            if description.shape == Format::SHAPE {
                allows_export_point = matches!(options.format, Format::Iife { .. });
            }
        }
        Ok(options)
    }
}

trait FromGiven: Sized {
    const SHAPE: Shape;

    fn read(given: &Given) -> Option<Self>;
}

/// An entry is a type, its shape, and how to read it.
macro_rules! readable {
    ($($kind:ty: $shape:expr, $given:pat => $value:expr;)*) => {
        $(impl FromGiven for $kind {
            const SHAPE: Shape = $shape;

            fn read(given: &Given) -> Option<Self> {
                if let $given = given { $value } else { None }
            }
        })*
    };
}

readable! {
    bool: Shape::Switch, Given::Switch(is_on) => Some(*is_on);
    i64: Shape::Number, Given::Number(number) => Some(*number);
    String: Shape::Text, Given::Text(text) => text.to_str().map(str::to_owned);
    Option<String>: Shape::Text, Given::Text(text) => text.to_str().map(|text| Some(text.into()));
    PathBuf: Shape::Text, Given::Text(path) => Some(path.into());
    Vec<PathBuf>: Shape::Paths, Given::List(paths) => Some(paths.iter().map(Into::into).collect());
    Vec<String>: Shape::Names, Given::List(names) => {
        names.iter().map(|name| name.to_str().map(str::to_owned)).collect()
    };
    Format: Shape::OneOf(&["cjs", "esm", "iife"]), Given::Text(name) => match name.to_str()? {
        "cjs" => Some(Format::CommonJs),
        "esm" => Some(Format::Esm),
        "iife" => Some(Format::Iife { export_point: None }),
        _ => None,
    };
    Option<Extension>: Shape::OneOf(&["js", "cjs", "mjs", ".js", ".cjs", ".mjs"]),
        Given::Text(name) => Extension::named(name.to_str()?.trim_start_matches('.')).map(Some);
    Option<Syntax>: Shape::OneOf(&["dialect", "sexpr"]), Given::Text(name) => match name.to_str()? {
        "dialect" => Some(Some(Syntax::Dialect)),
        "sexpr" => Some(Some(Syntax::Sexpr)),
        _ => None,
    };
}
