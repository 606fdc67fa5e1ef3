//! `asyncify lsp`, and `asyncify words` for the grammars of editors.

use super::{Failed, Input, Invocation, Next};
use crate::editor::Project;
use crate::files::{Action, Sources};
use crate::globals::PREDECLARED;
use crate::keywords::{Keyword, Macro, PipelineVariable, Position, SOFT_KEYWORDS};
use crate::server::{Server, StartHelper};
use serde_json::json;

impl Invocation {
    pub(super) fn lsp(&self, excluded: &[String], has_types: bool) -> Result<(), Failed> {
        // This reports a malformed glob.
        self.sources(&[], excluded)?;
        let sources = Sources { excluded: excluded.to_vec(), ..Sources::default() };
        let host = self.host.clone();
        let start: StartHelper = Box::new(move |script| host.start_helper(script));
        let project = Project::new(self.runner(Action::Check), sources);
        let mut server = Server::new(project, has_types.then_some(start));
        let host = self.host.clone();
        self.listen(move |input| {
            match input {
                Input::Bytes(bytes) => server.receive(bytes),
                Input::Pause => server.work(),
                Input::End => server.exit(),
            }
            match (host.print(&server.take_output()), server.exit_status()) {
                (Err(_), _) => Next::Exit(1),
                (_, Some(status)) => Next::Exit(status),
                _ if server.has_work() => Next::Work,
                _ => Next::Wait,
            }
        })
    }

    pub(super) fn print_words(&self) -> Result<(), Failed> {
        let at = |position| {
            let keywords = Keyword::ALL.iter().filter(|keyword| keyword.position() == position);
            keywords.map(|keyword| keyword.text()).collect::<Vec<_>>()
        };
        let words = json!({
            "headers": at(Position::Header),
            "clauses": at(Position::Clause),
            "statements": at(Position::Statement),
            "expressions": at(Position::Expression),
            "soft": SOFT_KEYWORDS,
            "macros": Macro::ALL.map(|(name, _)| name),
            "pipelineVariables": PipelineVariable::NAMES.concat(),
            "globals": PREDECLARED,
        });
        self.print(&format!("{words}\n"))
    }
}
