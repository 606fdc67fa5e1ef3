//! The JavaScript engines behind `run` and `repl`: Node, or else the built-in QuickJS.

#[cfg(feature = "embedded")]
mod embedded;
mod node;

use crate::runtime::Helper;
use crate::{Format, Options, Output, flow};
use serde_json::{Value, json};
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::atomic::AtomicBool;

/// The scripts that both engines load before their own.
const SHARED: &str =
    concat!(include_str!("frames.js"), include_str!("failures.js"), include_str!("prompt.js"));

/// Set by Ctrl-C in the REPL.
pub(super) static INTERRUPTED: AtomicBool = AtomicBool::new(false);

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

    pub fn compiled(file: &Path, output: Output) -> Self {
        let mut script = Self::plain(file, &output.code);
        script.0["map"] = output.map.map(|map| map.for_runner()).into();
        script.0["resumer"] = Helper::Resume.name().into();
        script.0["handOvers"] = flow::hand_overs().collect();
        script
    }

    pub fn as_request(&self) -> Value {
        json!({"evaluate": self.0})
    }
}

/// What both engines need of the code.
pub(super) fn for_running(options: Options) -> Options {
    Options { format: Format::CommonJs, source_map: true, async_stacks: true, ..options }
}

/// An engine that keeps its state from one request to the next. The requests are those of
/// `prompt.js`.
pub(super) trait Session {
    /// Carries out a request, and gives the exit status if the engine has ended.
    fn request(&mut self, request: &Value) -> io::Result<Option<u8>>;
}

/// Runs a script to its end, and gives its exit status.
pub(super) fn run(
    engine: Option<EngineName>,
    script: &Script,
    arguments: &[OsString],
) -> io::Result<u8> {
    choose(engine, || node::run(script, arguments), || embedded::run(script, arguments))
}

pub(super) fn start(engine: Option<EngineName>) -> io::Result<Box<dyn Session>> {
    choose(engine, node::start, embedded::start)
}

fn choose<T>(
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
mod embedded {
    use super::{OsString, Script, Session, io};

    const ABSENT: &str =
        "this asyncify was built without the `embedded` feature; install Node to run programs";

    pub(super) fn run(_: &Script, _: &[OsString]) -> io::Result<u8> {
        Err(io::Error::other(ABSENT))
    }

    pub(super) fn start() -> io::Result<Box<dyn Session>> {
        Err(io::Error::other(ABSENT))
    }
}
