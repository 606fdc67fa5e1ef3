//! Asks the project's own TypeScript about typed views. Nothing else in the compiler needs it.
//!
//! Its API is for JavaScript, so the scripts in `helper/` run on Node, and answer a line of JSON
//! with another. Each query brings all the views that it needs.

mod errors;
mod mapper;
mod program;
mod setup;
mod wording;

pub(crate) use errors::type_errors;
pub(crate) use mapper::Mapper;
pub(crate) use program::{Program, TypedFile, Views};
pub(crate) use setup::Setup;
pub(crate) use wording::in_source_words;

use serde_json::Value;
use std::io;
use std::time::Duration;

/// The body of a function that is given `require` and `import`, and gives the one that answers.
pub(crate) const SCRIPT: &str = concat!(
    include_str!("helper/program.js"),
    include_str!("helper/errors.js"),
    include_str!("helper/editor.js"),
    include_str!("helper/declarations.js"),
    "return answer;\n",
);

/// A script that runs on Node beside the command, and answers each line with a line.
pub trait Helper {
    /// It does not wait for the answer.
    fn send(&mut self, line: &str) -> io::Result<()>;
    /// The next answer, if that comes in time.
    fn receive(&mut self, patience: Duration) -> io::Result<Option<String>>;
}

/// The result in an answer, or else what went wrong.
pub(crate) fn result_of(answer: &str) -> Result<Value, String> {
    let mut answer: Value = serde_json::from_str(answer).map_err(|error| error.to_string())?;
    match answer["error"].as_str() {
        Some(cause) => Err(cause.to_owned()),
        None => Ok(answer["result"].take()),
    }
}
