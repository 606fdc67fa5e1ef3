//! `asyncify run FILE [ARGS…]`

use super::engine::{self, EngineName, Script};
use super::{Failed, Invocation};
use crate::bundle::{Bundle, Purpose};
use std::ffi::OsString;
use std::path::Path;

impl Invocation {
    pub(super) fn run_file(
        &self,
        words: &[OsString],
        engine: Option<EngineName>,
    ) -> Result<(), Failed> {
        let file = Path::new(&words[0]);
        let arguments = &words[1..];
        let source = self.read(file)?;
        let location = file.canonicalize().unwrap_or_else(|_| file.to_owned());
        let script = if file
            .extension()
            .is_some_and(|extension| ["js", "cjs", "mjs"].iter().any(|known| extension == *known))
        {
            Script::plain(&location, &String::from_utf8_lossy(&source))
        } else {
            let output = Bundle::compile_source(
                &source,
                &engine::for_running(self.options_for(file)),
                Purpose::Run,
            )
            .map_err(|error| self.fail_with(&error))?;
            output.warnings.iter().for_each(|warning| self.show(warning));
            Script::compiled(&location, output)
        };
        match engine::run(engine, &script, arguments)
            .map_err(|error| self.engine_failure(&error))?
        {
            0 => Ok(()),
            status => Err(Failed(status)),
        }
    }

    pub(super) fn engine_failure(&self, error: &std::io::Error) -> Failed {
        self.host.say(&format!("error: {error}\n"));
        Failed(1)
    }
}
