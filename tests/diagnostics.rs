//! Reporting: `check`, the formats, warnings, and files as people save them.

mod support;

use serde_json::{Value, json};
use support::{BINARY, Project, Ran};

const SHADOW: &str = "found: false\nif process.argv\n    found: true\nconsole.log(found)\n";

fn short_report(source: &str) -> Vec<String> {
    let ran = Project::new(&[("a.fs", source)])
        .asyncify(&["check", "a.fs", "--message-format", "short"])
        .fails(1, &[]);
    ran.stderr.lines().map(|line| line.split(']').next().unwrap().to_owned()).collect()
}

#[test]
fn one_run_reports_every_name_error() {
    let expected = [
        "a.fs:1:1: error[undefined-name",
        "a.fs:3:5: error[undefined-name",
        "a.fs:4:1: error[outside-loop",
    ];
    assert_eq!(short_report("one()\nfunc f()\n    two()\nbreak\n"), expected);
}

#[test]
fn one_run_reports_syntax_errors_in_separate_statements() {
    let source = "if 1 == 2\n    0\nelse\n    0\nfine: 1\nf(1, ]\nlast: 1;\n";
    let expected = [
        "a.fs:1:6: error[double-equals",
        "a.fs:6:6: error[unclosed-bracket",
        "a.fs:7:8: error[other-language",
    ];
    assert_eq!(short_report(source), expected);
}

#[test]
fn errors_are_capped() {
    for wrong in ["nope()\n", "a == 1\n"] {
        let report = short_report(&wrong.repeat(1000));
        assert_eq!(report.len(), 51);
        assert!(report[50].ends_with("too-many-errors"));
    }
}

#[test]
fn a_long_line_is_cut_around_the_place() {
    let source = format!("x: [{0}oops, {0}1]\n", "'é', ".repeat(5000));
    let ran = Project::new(&[("a.fs", &source)])
        .asyncify(&["a.fs"])
        .fails(1, &["a.fs:1:25005", "'é', oops, 'é'", "…"]);
    assert!(ran.stderr.len() < 1000);
}

#[test]
fn check_searches_folders_and_writes_nothing() {
    let project = Project::new(&[
        ("src/b.fs", "b()"),
        ("src/deep/a.fls", "a()"),
        ("src/node_modules/c.fs", "c()"),
        ("ok.fs", "0"),
    ]);
    assert_eq!(project.asyncify(&["check", "ok.fs"]).ok(), "");
    let ran = project
        .asyncify(&["check", "src", "absent.fs", "ok.fs", "--message-format=short"])
        .fails(1, &[]);
    let files: Vec<_> = ran.stderr.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(files, ["src/b.fs", "src/deep/a.fls", "absent.fs"]);
    assert_eq!(project.asyncify(&["check", "src", "-e", "a:b"]).ok(), "");
    assert_eq!(support::files_below(&project.path(""), "js").len(), 0);
}

#[test]
fn json_is_one_object_a_line() {
    let project = Project::new(&[("a \"b\".fs", "content: 1\n['😀', contnet]\nother\n")]);
    let ran = project.asyncify(&["a \"b\".fs", "--message-format", "json"]).fails(1, &[]);
    let objects: Vec<Value> =
        ran.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let fields = ["file", "line", "column", "code", "help"].map(|field| objects[0][field].clone());
    assert_eq!(
        json!(fields),
        json!(["a \"b\".fs", 2, 7, "undefined-name", "did you mean `content`?"])
    );
    assert_eq!(objects.len(), 2);
}

#[test]
fn a_warning_fails_only_when_denied() {
    let project = Project::new(&[("a.fs", SHADOW)]);
    project.asyncify(&["a.fs", "-o", "denied.js", "--deny-warnings"]).fails(1, &["found := value"]);
    project
        .asyncify(&["a.fs", "-o", "allowed.js"])
        .fails(0, &["warning[unread-shadow]", "a.fs:3:5"]);
    assert_eq!(
        (project.path("denied.js").exists(), project.path("allowed.js").exists()),
        (false, true)
    );
}

#[test]
fn colour_is_for_terminals_or_on_request() {
    let project = Project::new(&[("a.fs", "oops # \u{1b}[31m")]);
    let has_colour = |arguments: &[&str]| project.asyncify(arguments).stderr.contains('\u{1b}');
    assert_eq!(
        [&["a.fs"][..], &["a.fs", "--color=never"], &["a.fs", "--color=always"]].map(has_colour),
        [false, false, true]
    );
}

#[test]
fn every_code_is_explained_with_two_examples() {
    let project = Project::new(&[]);
    for code in asyncify::CODES {
        let text = project.asyncify(&["explain", code]).ok();
        assert!(text.contains("\nWrong:\n    ") && text.contains("\nRight:\n    "), "{text}");
    }
    let page = std::fs::read_to_string(support::root().join("docs/errors.md")).unwrap();
    assert_eq!(page.matches("\n### ").count(), asyncify::CODES.len());
    project.asyncify(&["explain", "undefind-name"]).fails(2, &["`undefined-name`"]);
}

#[test]
fn json_has_spans_and_fixes_in_the_file_as_saved() {
    let source = "\u{feff}a: 'é'\r\nif a == 1\r\n    0\r\n";
    let ran = Project::new(&[("a.fs", source)]).asyncify(&["a.fs", "--message-format=json"]);
    let object: Value = serde_json::from_str(&ran.stderr).unwrap();
    let start = source.find("==").unwrap();
    assert_eq!(object["span"], json!({"start": start, "end": start + 2}));
    let edit = json!({
        "start": start, "end": start + 2, "line": 2, "column": 6,
        "endLine": 2, "endColumn": 8, "text": "=",
    });
    assert_eq!(object["fixes"], json!([{"safe": true, "edits": [edit]}]));
}

#[test]
fn fix_mends_files_in_place_and_reports_the_rest() {
    let project =
        Project::new(&[("a.fs", "\u{feff}if 1 == 1: Date();\r\n"), ("b.fs", "let x = consle\n")]);
    project
        .asyncify(&["check", "--fix", "a.fs", "b.fs"])
        .fails(1, &["fixed 3 mistakes in a.fs", "`console`"]);
    assert_eq!(project.read("a.fs"), "\u{feff}if 1 = 1\r\n    Date()\r\n");
    assert_eq!(project.read("b.fs"), "x: consle\n");
    assert_eq!(
        Ran::of(&mut project.command(BINARY, &["check", "--fix", "-"]), "Date();").ok(),
        "Date()"
    );
}

#[test]
fn a_file_as_people_save_it_compiles_like_the_clean_one() {
    let clean = "#!/usr/bin/env node\nfunc f(%%)\n    if f\n        return `a\nb` + :::\nc\n:::\n\
        \nx: [\n    1,\n] |:\n    f(%%)\n";
    let trailing =
        clean.replace("%%)\n", "%%) \t\n").replace("\n\n", "\n   \n").replace("|:\n", "|:  \n");
    let variants = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace("    ", "\t"),
        clean.trim_end().to_owned(),
        format!("{trailing}\n  \n  # the end"),
    ];
    let project = Project::new(&[("clean.fs", clean), ("empty.fs", "")]);
    let expected = project.asyncify(&["clean.fs"]).ok();
    for variant in variants {
        project.write("mes données/été 1.fs", &variant);
        assert_eq!(project.asyncify(&["mes données/été 1.fs"]).ok(), expected, "{variant:?}");
        assert_eq!(Ran::of(&mut project.command(BINARY, &[]), &variant).ok(), expected);
    }
    assert_eq!(project.output_of(&["empty.fs"]), "");
}

#[test]
fn other_encodings_are_named() {
    let project = Project::new(&[]);
    project.write("latin.fs", b"a: 1\r\nb: 'caf\xe9'\r\n");
    project.write("wide.fs", b"\xff\xfea\0:\0 \x001\0");
    project.asyncify(&["latin.fs"]).fails(1, &["not UTF-8", "latin.fs:2:8"]);
    project.asyncify(&["wide.fs"]).fails(1, &["not UTF-8"]);
}
