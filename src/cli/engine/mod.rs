//! The JavaScript engines behind `run`, `test` and `repl`: Node, or else the built-in QuickJS.

#[cfg(feature = "embedded")]
pub(super) mod embedded;
#[cfg(feature = "cli")]
pub(super) mod node;

use crate::loader::{Loader, resolved};
use crate::output::append_map_comment;
use crate::runtime::Helper;
use crate::{Format, Options, Output, flow};
use serde_json::{Value, json};
use std::io::{self, ErrorKind};
use std::path::Path;

/// The scripts that both engines load before their own.
const SHARED: &str =
    concat!(include_str!("frames.js"), include_str!("failures.js"), include_str!("prompt.js"));

const ON_NODE: &str = concat!(
    include_str!("children.js"),
    include_str!("node_prompt.js"),
    include_str!("testing.js"),
    include_str!("node.js"),
);

/// Set by Ctrl-C in the REPL. The signal's handler sets it itself: a thread might do so only after
/// Node has answered, and so stop the next entry.
#[cfg(feature = "cli")]
pub(super) static INTERRUPTED: std::sync::LazyLock<std::sync::Arc<std::sync::atomic::AtomicBool>> =
    std::sync::LazyLock::new(Default::default);

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum EngineName {
    Node,
    Embedded,
}

/// Code to run, with what is needed to explain its errors: the `Script` of `frames.js`.
pub(super) struct Script(Value);

impl Script {
    pub fn plain(file: &Path, code: &str) -> Self {
        Self(json!({"file": file.to_string_lossy(), "code": code}))
    }

    /// The code holds its map too, for debuggers and coverage tools.
    pub fn compiled(path: &Path, output: Output, files: &dyn Loader) -> Self {
        let Output { mut code, map, .. } = output;
        let file = files.identify(path).unwrap_or_else(|_| path.to_owned());
        let folder = resolved(file.parent().unwrap_or(path), files);
        if let Some(map) = &map {
            append_map_comment(&mut code, None, &map.to_json_in(&folder, None, files));
        }
        let mut script = Self::plain(&file, &code);
        script.0["map"] = map.map(|map| map.for_runner()).into();
        script.0["resumer"] = Helper::Resume.name().into();
        script.0["handOvers"] = flow::hand_overs().collect();
        script
    }
}

pub(super) fn listed(scripts: Vec<Script>) -> Value {
    scripts.into_iter().map(|script| script.0).collect()
}

/// What both engines need of the code.
pub(super) fn for_running(options: Options) -> Options {
    Options { format: Format::CommonJs, source_map: true, async_stacks: true, ..options }
}

/// The script that has Node carry out a plan. It is one function, whose text it can hand on to the
/// processes and threads that the program starts.
pub(super) fn launcher(plan: &Value) -> String {
    format!("(function launcher(plan) {{{SHARED}{ON_NODE}}})({plan});")
}

/// An engine that keeps its state from one request to the next. The requests are those of
/// `prompt.js`.
#[cfg(feature = "cli")]
pub(super) trait Session {
    /// Carries out a request, and gives the exit status if the engine has ended.
    fn request(&mut self, request: &Value) -> io::Result<Option<u8>>;
}

pub(super) fn choose<T>(
    engine: Option<EngineName>,
    node: impl FnOnce() -> io::Result<T>,
    embedded: impl FnOnce() -> io::Result<T>,
) -> io::Result<T> {
    match (engine != Some(EngineName::Embedded)).then(node) {
        Some(Err(error)) if error.kind() == ErrorKind::NotFound && engine.is_some() => {
            Err(io::Error::other("there is no `node` on the PATH"))
        }
        Some(Err(error)) if error.kind() == ErrorKind::NotFound => embedded(),
        Some(result) => result,
        None => embedded(),
    }
}

#[cfg(not(feature = "embedded"))]
pub(super) mod embedded {
    use super::{Value, io};

    const ABSENT: &str =
        "this asyncify was built without the `embedded` feature; install Node to run programs";

    pub(in crate::cli) fn run(_: &Value, _: &[std::ffi::OsString]) -> io::Result<u8> {
        Err(io::Error::other(ABSENT))
    }

    #[cfg(feature = "cli")]
    pub(in crate::cli) fn start() -> io::Result<Box<dyn super::Session>> {
        Err(io::Error::other(ABSENT))
    }
}
