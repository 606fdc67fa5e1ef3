//! `asyncify repl`

mod input;

use super::engine::{self, EngineName, INTERRUPTED, Session};
use super::{Failed, Invocation};
use crate::analysis::{Depth, Subject};
use crate::bundle::{Bundle, Purpose};
use crate::inspect::{self, Item};
use crate::semantic::{
    Block, Call, Expr, ExprKind, Name, PipelineBody, PipelineKind, Statement, StatementKind,
};
use crate::syntax::Parsed;
use crate::{Options, Span};
use indexmap::IndexMap;
use input::Input;
use serde_json::{Value, json};
use signal_hook::consts::SIGINT;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

const HELP: &str = "\
.js CODE     show the JavaScript for some code
.tree NAME   show the tree of a name's definition
.scope       list the names, with their types and values
.exit        leave, as Ctrl-D does
An empty line ends a block. Ctrl-C drops the input, or stops waiting.
";

struct Repl<'i> {
    invocation: &'i Invocation,
    session: Box<dyn Session>,
    /// The names defined so far, each with the tree of its latest definition.
    names: IndexMap<String, Item>,
    entries: usize,
    /// An entry did not compile, or a command was wrong.
    has_failed: bool,
}

impl Invocation {
    pub(super) fn repl(&self, engine: Option<EngineName>) -> Result<(), Failed> {
        let failure = |error: std::io::Error| self.engine_failure(&error);
        signal_hook::flag::register(SIGINT, INTERRUPTED.clone()).map_err(failure)?;
        let on_node = || engine::node::start(self.bare_plan());
        let mut repl = Repl {
            invocation: self,
            session: engine::choose(engine, on_node, engine::embedded::start).map_err(failure)?,
            names: IndexMap::new(),
            entries: 0,
            has_failed: false,
        };
        let is_interactive = self.host.is_interactive();
        let mut input = Input::new(is_interactive).map_err(failure)?;
        if is_interactive {
            self.print(concat!(
                "asyncify ",
                env!("CARGO_PKG_VERSION"),
                ". Type .help for the commands.\n"
            ))?;
        }
        while let Some(entry) = input.next_entry().map_err(failure)? {
            if entry.trim_end() == ".exit" {
                return if is_interactive { Ok(()) } else { repl.end("leave") };
            }
            repl.obey(&entry)?;
        }
        // Piped input is a program, so what it started may finish.
        if is_interactive { Ok(()) } else { repl.end("finish") }
    }
}

impl Repl<'_> {
    /// Piped input fails if any of it has.
    fn end(&mut self, way: &str) -> Result<(), Failed> {
        self.request(&json!({way: true, "hasFailed": self.has_failed}))
    }

    /// An error ends the REPL, with that status.
    fn obey(&mut self, entry: &str) -> Result<(), Failed> {
        let (command, rest) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
        let text = match command {
            ".help" => Ok(HELP.to_owned()),
            ".scope" => return self.request(&json!({"scope": true})),
            ".js" => self.javascript(rest),
            ".tree" => self
                .names
                .get(rest.trim())
                .map(Item::drawn)
                .ok_or(format!("error: `{}` is not defined here\n", rest.trim())),
            _ if input::is_command(entry) => {
                Err(format!("error: there is no command `{command}`\n{HELP}"))
            }
            _ => return self.evaluate(entry),
        };
        match text {
            Ok(text) => return self.invocation.print(&text),
            Err(complaint) => self.invocation.host.say(&complaint),
        }
        self.has_failed = true;
        Ok(())
    }

    /// The names so far count as globals.
    fn options(&self, path: PathBuf) -> Options {
        let mut options = self.invocation.options_for(&path);
        options.externs.extend(self.names.keys().cloned());
        options
    }

    fn javascript(&self, code: &str) -> Result<String, String> {
        let output = crate::compile(code, &self.options("<repl>".into())).map_err(|error| {
            self.invocation.fail_with(&error);
            String::new()
        })?;
        let lines = output
            .code
            .split_inclusive('\n')
            .skip(1)
            .take_while(|line| !line.starts_with(crate::runtime::HEADING));
        Ok(lines.collect::<String>().trim_end().to_owned() + "\n")
    }

    fn evaluate(&mut self, entry: &str) -> Result<(), Failed> {
        self.entries += 1;
        let path = PathBuf::from(format!("<repl {}>", self.entries));
        let known = Vec::from_iter(self.names.keys().cloned());
        let mut options = engine::for_running(self.invocation.options_for(&path));
        options.externs.extend(["$show".into(), "$done".into()]);
        let subject = Subject { session: Some(&known), ..Subject::entry(&options, Depth::Compile) };
        let (source, mut parsed) = subject.parse(entry.as_bytes());
        let as_typed = Parsed::of(parsed.program.clone());
        report_to_prompt(&mut parsed.program);
        let mut analysis = subject.resolve(source.clone(), parsed);
        let mut program = self.invocation.program();
        program.add_compiled(&path, Bundle::compile(&mut analysis, &options, Purpose::Load));
        let Ok(scripts) = self.invocation.scripts_of(program) else {
            self.has_failed = true;
            return Ok(());
        };
        self.names.extend(inspect::definitions(&mut subject.resolve(source, as_typed)));
        self.request(&json!({"evaluate": engine::listed(scripts)}))
    }

    fn request(&mut self, request: &Value) -> Result<(), Failed> {
        INTERRUPTED.store(false, Ordering::Relaxed);
        let result = self.session.request(request);
        if INTERRUPTED.load(Ordering::Relaxed) {
            self.invocation.host.say("\ninterrupted\n");
        }
        match result {
            Ok(status) => status.map_or(Ok(()), |status| Err(Failed(status))),
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                self.names.clear();
                self.invocation
                    .host
                    .say("Node did not answer, so it was started again, without the names.\n");
                Ok(())
            }
            Err(error) => Err(self.invocation.engine_failure(&error)),
        }
    }
}

/// Makes an entry pass its value to `$show`, and call `$done` at its end.
fn report_to_prompt(program: &mut Block) {
    let call = |name, arguments, span: Span| {
        let callee = Expr::new(ExprKind::Name(Box::new(Name::new(name, span))), span);
        Expr::new(
            ExprKind::Call(Box::new(Call { callee, arguments, constructs: false, mark: span })),
            span,
        )
    };
    if let Some(Statement { kind: StatementKind::Expression(value), .. }) =
        program.statements.last_mut()
        && has_value_to_show(value)
    {
        *value = call("$show", [value.clone()].into(), value.span);
    }
    if !program.statements.iter().any(Statement::leaves) {
        let done = call("$done", Default::default(), Span::default());
        program.statements.push(Statement::new(StatementKind::Expression(done), Span::default()));
    }
}

fn has_value_to_show(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Call(call) => {
            call.placeholder().is_none_or(|(_, placeholder)| placeholder.takes_error)
        }
        ExprKind::Pipeline(pipeline) => {
            !matches!((&pipeline.kind, &pipeline.body), (PipelineKind::Map, PipelineBody::Block(_)))
        }
        _ => true,
    }
}
