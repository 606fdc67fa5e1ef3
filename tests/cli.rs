//! The compile command, through the real binary.

mod support;

use std::process::Stdio;
use support::{BINARY, Project, Ran};

const HELLO: &str = "console.log('hello')\n";

#[test]
fn compiles_the_first_example_to_bare_callbacks() {
    let source =
        "fs: require('fs')\ncontent: fs.readFile('/etc/passwd', %%)\nconsole.log(content)\n";
    let code = Project::new(&[("a.fs", source)]).asyncify(&["a.fs"]).ok();
    let expected = "var fs, content;
fs = require('fs');
fs.readFile('/etc/passwd', function (error, result) {
  if (error) throw error;
  content = result;
  console.log(content);
});
";
    assert_eq!(code.split_once('\n').unwrap().1, expected);
}

#[test]
fn every_way_to_name_input_and_output_gives_the_same_code() {
    let project = Project::new(&[("a.fls", HELLO)]);
    let code = project.asyncify(&["a.fls"]).ok();
    for arguments in
        [&[][..], &["-"], &["-", "-o", "-"], &["-i", "a.fls"], &["--input-file", "a.fls"]]
    {
        assert_eq!(Ran::of(&mut project.command(BINARY, arguments), HELLO).ok(), code);
    }
    for flag in ["-o", "--output", "--output-file"] {
        let path = format!("new{flag}/deep/out.js");
        assert_eq!(project.asyncify(&["a.fls", flag, &path]).ok(), "");
        assert_eq!(project.read(&path), code);
    }
}

#[test]
fn externs_and_debug() {
    let project = Project::new(&[(
        "a.fs",
        "console.log(typeof a, typeof b, typeof c, __debug__)\nif __debug__ > 2\n  a('dead')\n",
    )]);
    project.asyncify(&["a.fs"]).fails(1, &["`a` is not defined"]);
    assert_eq!(
        project.output_of(&["a.fs", "-e", "a:b", "--externs", "c", "-D", "2"]),
        "undefined undefined undefined 2\n"
    );
    assert!(!project.read("out.js").contains("dead"));
}

#[test]
fn includes_are_searched_beside_the_entry_then_in_folders_then_here() {
    let project = Project::new(&[
        (
            "src/main.fs",
            "include 'a.fs' as a\ninclude 'b.fs' as b\ninclude 'c.fs' as c\n\
             console.log(a.at, b.at, c.at)\n",
        ),
        ("src/a.fs", "export at: __file__"),
        ("lib/a.fs", "export at: __file__"),
        ("lib/b.fs", "export at: __file__"),
        ("b.fs", "export at: __file__"),
        ("c.fs", "export at: __file__"),
    ]);
    assert_eq!(project.output_of(&["src/main.fs", "-I", "lib"]), "src/a.fs lib/b.fs c.fs\n");
}

#[cfg(unix)]
#[test]
fn a_file_runs_once_through_a_symbolic_link() {
    let project = Project::new(&[
        ("main.fs", "include './a.fs' as a\ninclude './b.fs' as b\nconsole.log(a = b)"),
        ("a.fs", HELLO),
    ]);
    std::os::unix::fs::symlink("a.fs", project.path("b.fs")).unwrap();
    assert_eq!(project.output_of(&["main.fs"]), "hello\ntrue\n");
}

#[test]
fn a_cycle_shows_its_chain() {
    let project =
        Project::new(&[("a.fs", "include './b.fs' as b"), ("b.fs", "include './a.fs' as a")]);
    project.asyncify(&["a.fs"]).fails(1, &["a.fs → b.fs → a.fs", "b.fs:1:9"]);
}

#[test]
fn a_failed_compile_leaves_the_output_whole() {
    let project = Project::new(&[("a.fs", "x: 1\nconsole.log(y)\n"), ("out.js", "old")]);
    let ran =
        project.asyncify(&["a.fs", "-o", "out.js"]).fails(1, &["a.fs:2:13", "console.log(y)"]);
    assert_eq!((&*ran.stdout, &*project.read("out.js")), ("", "old"));
}

#[test]
fn an_unchanged_output_still_gets_a_new_time() {
    let project = Project::new(&[("a.fs", HELLO)]);
    project.asyncify(&["a.fs", "-o", "out.js"]).ok();
    std::fs::File::open(project.path("out.js"))
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    project.asyncify(&["a.fs", "-o", "out.js"]).ok();
    let time = |name| project.path(name).metadata().unwrap().modified().unwrap();
    assert!(time("out.js") >= time("a.fs"));
}

#[test]
fn never_overwrites_an_input() {
    let project = Project::new(&[("a.fs", "include './b.fs' as b"), ("b.fs", HELLO)]);
    for target in ["a.fs", "./b.fs", "new/../b.fs"] {
        project.asyncify(&["a.fs", "-o", target]).fails(1, &["one of the inputs"]);
    }
    if cfg!(target_os = "linux") {
        let redirected = std::fs::File::open(project.path("b.fs")).unwrap();
        assert_eq!(
            project
                .command(BINARY, &["-o", "b.fs"])
                .stdin(redirected)
                .output()
                .unwrap()
                .status
                .code(),
            Some(1)
        );
    }
    assert_eq!(project.read("b.fs"), HELLO);
}

#[cfg(unix)]
#[test]
fn output_has_the_usual_permissions_and_keeps_its_own() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::new(&[("a.fs", "#!/usr/bin/env node\nconsole.log(1)")]);
    let mode = |name| project.path(name).metadata().unwrap().permissions().mode();
    project.asyncify(&["a.fs", "-o", "out.js"]).ok();
    assert_eq!(mode("out.js"), mode("a.fs"));
    std::fs::set_permissions(project.path("out.js"), PermissionsExt::from_mode(0o755)).unwrap();
    project.asyncify(&["a.fs", "-o", "out.js"]).ok();
    assert_eq!(Ran::of(&mut project.command("./out.js", &[]), "").ok(), "1\n");
}

#[test]
fn statuses_and_help() {
    let project = Project::new(&[("a.fs", HELLO)]);
    project.asyncify(&["absent.fs"]).fails(1, &["cannot read \"absent.fs\""]);
    project.asyncify(&["a.fs", "-o", "a.fs/out.js"]).fails(1, &["cannot write"]);
    project.asyncify(&["--nonsense"]).fails(2, &["--nonsense"]);
    project.asyncify(&["a.fs", "-D", "many"]).fails(2, &["many"]);
    assert!(project.asyncify(&["--help"]).ok().starts_with("Examples:"));
    assert_eq!(
        project.asyncify(&["--version"]).ok(),
        format!("asyncify {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn a_closed_pipe_is_no_crash() {
    let project = Project::new(&[("a.fs", &HELLO.repeat(10_000))]);
    let mut child = project
        .command(BINARY, &["a.fs"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
