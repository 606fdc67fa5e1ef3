//! `asyncify src.fs -o out.js`

use super::{Arguments, Failed, report};
use asyncify::files::{Action, Job, read_source};
use clap::CommandFactory;
use std::io::{self, IsTerminal};

pub fn run(arguments: &Arguments) -> Result<(), Failed> {
    let flags = &arguments.compile;
    let input = flags.input.clone().or(flags.input_file.clone());
    if input.is_none() && io::stdin().is_terminal() {
        return report::print(&Arguments::command().render_help().to_string());
    }
    let (builder, output) = (arguments.builder(Action::Write), flags.output.clone().filter(|path| path != "-"));
    arguments.report.outcome(&match input.filter(|path| path != "-") {
        Some(input) => builder.run(&Job { input, output }),
        None => builder.run_on(&Job { input: "<stdin>".into(), output }, read_source(io::stdin(), 0)),
    })
}
