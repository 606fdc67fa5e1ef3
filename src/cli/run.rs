//! `asyncify run FILE [ARGS…]`

use super::arguments::RunFlags;
use super::engine::{self, EngineName, Script};
use super::{Failed, Invocation, report};
use crate::bundle::{Bundle, Purpose};
use crate::format::Extension;
use crate::loader::resolved;
use serde_json::{Value, json};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl Invocation {
    pub(super) fn run_file(
        self: &Arc<Self>,
        words: &[OsString],
        engine: Option<EngineName>,
        flags: &RunFlags,
    ) -> Result<(), Failed> {
        let file = PathBuf::from(&words[0]);
        let is_inspected = flags.inspect.is_some() || flags.inspect_brk.is_some();
        if is_inspected && engine == Some(EngineName::Embedded) {
            return Err(report::misuse("only Node has an inspector", &*self.host));
        }
        if flags.starts_watch() && file == Path::new("-") {
            return Err(report::misuse("`--watch` needs a file to read", &*self.host));
        }
        if flags.starts_watch() {
            return self.watch_program(move |_| vec![file.clone()]);
        }
        let location = resolved(&file, &*self.host.files());
        let is_plain = Extension::of(&file).is_some();
        let scripts = if is_plain {
            vec![Script::plain(&location, &String::from_utf8_lossy(&self.read(&file)?))]
        } else {
            self.compile_program(&file)?
        };
        let mut plan = self.plan(scripts, flags);
        plan["main"] = plan["scripts"][0]["file"].clone();
        let launcher = (is_inspected || !is_plain).then(|| engine::launcher(&plan));
        let arguments = &words[1..];
        let status = engine::choose(
            engine.or(is_inspected.then_some(EngineName::Node)),
            || self.host.run_node(&location, launcher.as_deref(), arguments),
            || engine::embedded::run(&plan, arguments),
        );
        self.end_with(status)
    }

    fn compile_program(&self, file: &Path) -> Result<Vec<Script>, Failed> {
        let options = engine::for_running(self.options_for(file));
        let mut program = self.program();
        let entry = Bundle::compile_source(&self.read(file)?, &options, Purpose::Run);
        program.add_compiled(&options.path, entry);
        self.scripts_of(program)
    }

    /// The `Plan` of `engine/node.js`.
    pub(super) fn plan(&self, scripts: Vec<Script>, flags: &RunFlags) -> Value {
        let mut plan = self.bare_plan();
        plan["scripts"] = engine::listed(scripts);
        plan["inspector"] = json!(flags.inspect.as_ref().or(flags.inspect_brk.as_ref()));
        plan["breaks"] = flags.inspect_brk.is_some().into();
        plan
    }

    pub(super) fn bare_plan(&self) -> Value {
        let mut compiler = self.host.own_command();
        compiler.push("scripts".into());
        compiler.extend(self.arguments.options.shared_words());
        json!({"scripts": [], "compiler": compiler})
    }

    pub(super) fn end_with(&self, status: std::io::Result<u8>) -> Result<(), Failed> {
        match status.map_err(|error| self.engine_failure(&error))? {
            0 => Ok(()),
            status => Err(Failed(status)),
        }
    }

    pub(super) fn engine_failure(&self, error: &std::io::Error) -> Failed {
        self.host.say(&format!("error: {error}\n"));
        Failed(1)
    }
}
