//! One test for each `fixtures/**/NAME.fs` outside a `parts` folder. Beside it:
//!
//! - `NAME.js`: the generated code, without the helpers
//! - `NAME.out`: what that prints on Node
//! - `NAME.dies`: Node fails, with this text on standard error
//! - `NAME.report`: the compiler's errors and warnings
//! - `NAME.error`: `LINE:COLUMN words` that the report must hold; the compile fails
//!
//! Unless `hosts.json` says that it needs Node, it also runs on the embedded engine.
//!
//! `BLESS=1` rewrites `.js` and `.report`. The others state what is right, so a person writes them.

mod support;

use libtest_mimic::{Arguments, Failed, Trial};
use std::fs;
use std::path::Path;
use std::process::Command;
use support::{BINARY, Project, Ran, same, snapshot};

fn main() {
    let folder = support::root().join("fixtures");
    let mut trials = Vec::new();
    let hosts: serde_json::Value =
        serde_json::from_str(&beside(&folder.join("hosts"), "json").unwrap()).unwrap();
    for source in
        ["fs", "lisp"].into_iter().flat_map(|extension| support::files_below(&folder, extension))
    {
        let name = source.strip_prefix(&folder).unwrap().with_extension("");
        if !name.iter().any(|step| step == "parts") {
            let name = name.display().to_string();
            if cfg!(feature = "embedded")
                && beside(&source, "out").is_some()
                && hosts["node"].get(&name).is_none()
            {
                let source = source.clone();
                trials.push(Trial::test(format!("{name} (embedded)"), move || {
                    check_embedded(&source)
                }));
            }
            trials.push(Trial::test(name, move || check(&source)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn beside(source: &Path, extension: &str) -> Option<String> {
    fs::read_to_string(source.with_extension(extension)).ok()
}

fn run_beside(program: &str, file: &Path) -> Ran {
    Ran::of(
        Command::new(program).arg(file.file_name().unwrap()).current_dir(file.parent().unwrap()),
        "",
    )
}

fn check(source: &Path) -> Result<(), Failed> {
    let compiled = run_beside(BINARY, source);
    snapshot(&source.with_extension("report"), &compiled.stderr)?;
    snapshot(&source.with_extension("js"), without_helpers(&compiled.stdout))?;
    if let Some(wanted) = beside(source, "error") {
        return check_error(source, &wanted, &compiled);
    }
    let project = Project::new(&[("main.js", &compiled.ok())]);
    let mut node = Command::new("node");
    check_run(
        source,
        &Ran::of(node.arg(project.path("main.js")).current_dir(source.parent().unwrap()), ""),
    )
}

/// The helpers are the same in every output, and `src/runtime` has them.
fn without_helpers(code: &str) -> &str {
    code.split("\n// Run-time support").next().unwrap()
}

fn check_embedded(source: &Path) -> Result<(), Failed> {
    let mut command = Command::new(BINARY);
    command
        .arg("run")
        .arg(source.file_name().unwrap())
        .current_dir(source.parent().unwrap())
        .env("PATH", "");
    check_run(source, &Ran::of(&mut command, ""))
}

fn check_error(source: &Path, wanted: &str, compiled: &Ran) -> Result<(), Failed> {
    let (place, words) = wanted.trim().split_once(' ').unwrap();
    let place = format!("{}:{place}", source.file_name().unwrap().display());
    let is_quoted_source =
        |line: &&str| line.trim_start().starts_with(|first: char| first.is_ascii_digit());
    let own_words =
        compiled.stderr.lines().filter(|line| !is_quoted_source(line) && !line.contains("╭─["));
    let has_words = own_words.collect::<String>().to_lowercase().contains(&words.to_lowercase());
    if compiled.status != Some(1) || !compiled.stderr.contains(&place) || !has_words {
        return Err(format!(
            "wanted status 1, {place} and {words:?}, got {:?}:\n{}",
            compiled.status, compiled.stderr
        )
        .into());
    }
    Ok(())
}

fn check_run(source: &Path, ran: &Ran) -> Result<(), Failed> {
    let wanted = beside(source, "out").ok_or("a fixture needs a .out or a .error file")?;
    same("the program's output", &wanted, &ran.stdout)
        .map_err(|diff| format!("{diff}\n{}", ran.stderr))?;
    match (beside(source, "dies"), ran.status) {
        (None, Some(0)) => Ok(()),
        (Some(text), status) if status != Some(0) && ran.stderr.contains(text.trim()) => Ok(()),
        (_, status) => Err(format!("the program's status was {status:?}:\n{}", ran.stderr).into()),
    }
}
