//! The formatter keeps the meaning and the comments of any file, and a second run changes nothing.
//! `PROGRAMS` and `MUTANTS` raise the counts.

mod support;

use asyncify::{Options, TokenKind, analyse, compile, format};
use fastrand::Rng;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use support::mutants::{self, mutate};
use support::{BINARY, Project, Ran};

fn options_for(path: &Path) -> Options {
    let loader = Arc::new(asyncify::files::Disk);
    Options { path: path.to_owned(), loader: Some(loader), ..Options::default() }
}

fn formatted(source: &str) -> String {
    format(source, &Options::default()).unwrap_or_else(|error| panic!("{error}\n{source}"))
}

fn comments(source: &str) -> Vec<String> {
    let analysis = analyse(source, &Options::default());
    analysis.comments().map(|span| analysis.text()[span.range()].trim_end().to_owned()).collect()
}

/// Gives whether the file compiles.
fn check(source: &str, options: &Options) -> bool {
    if asyncify::parse(source, options).is_err() {
        assert!(format(source, options).is_err(), "{source}");
        return false;
    }
    let once = formatted(source);
    let same = |what, before: &str, after: &str| {
        support::same(what, before, after).unwrap_or_else(|diff| panic!("{diff}\n{source}"))
    };
    same("a second run", &once, &formatted(&once));
    assert_eq!(comments(source), comments(&once), "{source}");
    // A line's number is the one thing that may change.
    let code = |text: &str| compile(text.replace("__line__", "0"), options).map(|done| done.code);
    let before = code(source).ok();
    same("the code", before.as_deref().unwrap_or(""), &code(&once).unwrap_or_default());
    before.is_some()
}

/// Adds blanks, line ends and comments between the tokens, mostly where they are allowed.
fn scatter(source: &str, rng: &mut Rng) -> String {
    let analysis = analyse(source, &Options::default());
    let text = analysis.text();
    let mut scattered = String::new();
    let mut done = 0;
    let mut previous = "";
    let mut templates = 0;
    for token in analysis.tokens() {
        let gap = &text[done..token.span.start as usize];
        let word = &text[token.span.range()];
        let is_sign = token.kind == TokenKind::Punctuation;
        let margin = " ".repeat(rng.usize(..12));
        let line_ends = ["  \n", " # a\n", "\n\n\n", &format!("#b \n{margin}# c\n\n{margin}#\n")];
        let line_end = rng.choice(line_ends).unwrap();
        let is_in_brackets = matches!(previous, "(" | "[" | "{") || (is_sign && word == ")");
        let may_break = is_in_brackets || matches!(previous, "+" | "&&" | "=" | "|?");
        match gap.split_once('\n') {
            _ if templates % 2 == 1 || done == 0 || rng.u8(..4) > 0 => scattered += gap,
            Some((_, rest)) => scattered.extend([line_end, rest]),
            None if may_break && rng.u8(..3) == 0 => scattered.extend([line_end, &margin]),
            None if !gap.is_empty() || is_in_brackets || word == "," => scattered += " \t ",
            None => {}
        }
        scattered += word;
        templates += usize::from(is_sign && word == "`");
        previous = word;
        done = token.span.end as usize;
    }
    scattered
}

#[test]
fn every_fixture_keeps_its_meaning() {
    let mut rng = Rng::with_seed(1);
    let mut counts = [0, 0];
    for (path, source) in mutants::fixtures() {
        let options = options_for(&path);
        counts[0] += 3 * usize::from(check(&source, &options));
        counts[1] += (0..3).filter(|_| check(&scatter(&source, &mut rng), &options)).count();
    }
    assert!(counts[0] > 200 && counts[1] > counts[0] * 9 / 10, "{counts:?}");
}

#[test]
fn random_programs_keep_their_meaning() {
    let count = std::env::var("PROGRAMS").unwrap_or("100".into());
    let script = support::root().join("tests/differential/print.mjs");
    let printed = Ran::of(Command::new("node").arg(script).env("PROGRAMS", count), "").ok();
    let mut data: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let [programs, externs]: [Vec<String>; 2] =
        ["programs", "externs"].map(|key| serde_json::from_value(data[key].take()).unwrap());
    let options = Options { externs, ..Options::default() };
    let mut rng = Rng::with_seed(2);
    assert!(programs.iter().all(|program| check(program, &options)));
    let compiled = programs.iter().filter(|program| check(&scatter(program, &mut rng), &options));
    assert!(compiled.count() > programs.len() * 9 / 10);
}

#[test]
fn mutated_fixtures_keep_their_meaning() {
    let sources: Vec<_> = mutants::fixtures().into_iter().map(|(_, source)| source).collect();
    let mut rng = Rng::with_seed(3);
    let count = mutants::count(1000);
    let is_refused = |source: &str| {
        let error = format(source, &Options::default()).err();
        let has_soft_keyword =
            ["switch", "within", "yield"].iter().any(|word| source.contains(word));
        error.is_some_and(|error| error.diagnostics[0].code == "cannot-format") && has_soft_keyword
    };
    let (refused, rest): (Vec<_>, Vec<_>) =
        (0..count).map(|_| mutate(&mut rng, &sources)).partition(|source| is_refused(source));
    assert!(refused.len() <= count / 5000, "{refused:#?}");
    let compiled = rest.iter().filter(|source| check(source, &Options::default()));
    assert!(compiled.count() > count / 20);
}

/// `BLESS=1` rewrites the second file.
#[test]
fn the_style() {
    let folder = support::root().join("tests/formatter");
    let source = std::fs::read_to_string(folder.join("untidy.fs")).unwrap();
    check(&source, &Options::default());
    support::snapshot(&folder.join("tidy.fs"), &formatted(&source)).unwrap();
}

#[test]
fn the_examples_are_formatted() {
    let folders = ["examples", "playground/examples"];
    let mut command = Command::new(BINARY);
    Ran::of(command.args(["fmt", "--check"]).args(folders).current_dir(support::root()), "").ok();
}

#[test]
fn a_file_keeps_its_mark_and_line_ends() {
    for (source, wanted) in [
        ("\u{feff}if a\r\n\tb( `\r\n` )", "\u{feff}if a\r\n    b(`\r\n`)\r\n"),
        ("a:1\rb:2\r", "a: 1\rb: 2\r"),
        ("#!/bin/x  \n\n\n0", "#!/bin/x  \n\n0\n"),
        ("\n\n#!/bin/x\n", "\n#!/bin/x\n"),
        ("  \n\n", ""),
        ("", ""),
    ] {
        assert_eq!(formatted(source), wanted);
    }
}

#[test]
fn a_layout_that_would_change_the_meaning_is_refused() {
    let source = "func* f()\n    yield *# the class\n        Date()\n";
    let error = format(source, &Options::default()).unwrap_err();
    assert_eq!((error.diagnostics[0].code, error.diagnostics[0].line), ("cannot-format", 2));
}

#[test]
fn the_command_rewrites_only_correct_files() {
    let project =
        Project::new(&[("src/a.fs", "a:1"), ("src/b.fs", "b:  (1"), ("src/c.txt", "c:1")]);
    let ran = project.asyncify(&["fmt", "--check", "src/a.fs"]).fails(1, &["not-formatted"]);
    assert!(ran.stdout.contains("\n-a:1\n") && ran.stdout.contains("\n+a: 1\n"), "{}", ran.stdout);
    assert_eq!(project.read("src/a.fs"), "a:1");

    project.asyncify(&["fmt", "src", "absent.fs"]).fails(1, &["src/b.fs:1:", "absent.fs"]);
    let texts = ["src/a.fs", "src/b.fs", "src/c.txt"].map(|name| project.read(name));
    assert_eq!(texts, ["a: 1\n", "b:  (1", "c:1"]);
    assert_eq!(project.asyncify(&["fmt", "--check", "src", "--exclude", "b.fs"]).ok(), "");

    project.write("d.lisp", "(f  1)");
    project.asyncify(&["fmt", "d.lisp"]).fails(1, &["cannot-format"]);
}

#[test]
fn the_command_filters_standard_input() {
    let filter = |words: &[&str], input| Ran::of(Command::new(BINARY).args(words), input);
    assert_eq!(filter(&["fmt"], "unknown( 1 )").ok(), "unknown(1)\n");
    assert_eq!(filter(&["fmt", "--check", "-"], "a: 1\n").ok(), "");
    assert_eq!(filter(&["fmt", "-"], "a == 1").fails(1, &["<stdin>:1:3"]).stdout, "");
}
