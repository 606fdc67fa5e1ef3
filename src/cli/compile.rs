//! `asyncify src.fs -o out.js`

use super::{Arguments, Failed, report};
use asyncify::fs::{Disk, read_source, tidy, write_atomically};
use asyncify::{Loader, Output};
use clap::CommandFactory;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

pub fn run(arguments: &Arguments) -> Result<(), Failed> {
    let input = arguments.input.as_deref().or(arguments.input_file.as_deref());
    if input.is_none() && io::stdin().is_terminal() {
        return print(&Arguments::command().render_help().to_string());
    }
    let (path, source) = match input.filter(|&path| path != "-") {
        Some(path) => (path, Disk.read(path)),
        None => (Path::new("<stdin>"), read_source(io::stdin(), 0)),
    };
    let source = source.map_err(|error| report::failure(format!("cannot read `{}`: {error}", path.display())))?;
    let output = asyncify::compile(source, &arguments.options(path)).map_err(|error| {
        report::diagnostics(&error.diagnostics);
        Failed
    })?;
    report::diagnostics(&output.warnings);
    match arguments.output.as_deref().filter(|&path| path != "-") {
        Some(path) => write(path, &output),
        None => print(&output.code),
    }
}

fn write(path: &Path, output: &Output) -> Result<(), Failed> {
    // Missing folders are about to be made, so `new/../a.fs` is `a.fs`.
    if let Ok(target) = path.canonicalize().or_else(|_| tidy(path).canonicalize())
        && output.files.iter().any(|file| file.canonicalize().is_ok_and(|file| file == target))
    {
        return Err(report::failure(format!("will not overwrite `{}`: it is one of the inputs", path.display())));
    }
    write_atomically(path, &output.code)
        .map_err(|error| report::failure(format!("cannot write `{}`: {error}", path.display())))
}

fn print(text: &str) -> Result<(), Failed> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(report::failure(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
