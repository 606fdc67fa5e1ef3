//! `asyncify inspect STAGE FILE`

use super::{Failed, Invocation};
use crate::inspect::{Stage, inspect};
use std::path::Path;

impl Invocation {
    pub(super) fn inspect(&self, stage: Stage, file: &Path, as_json: bool) -> Result<(), Failed> {
        let text = inspect(&self.read(file)?, stage, as_json, &self.options_for(file));
        self.print(&text.map_err(|error| self.fail_with(&error))?)
    }
}
