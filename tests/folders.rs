//! Folders, `--verify`, `--depfile` and the shell's helpers.

mod support;

use asyncify::files::{Disk, FileSystem};
use support::Project;

fn written(project: &Project) -> Vec<String> {
    let folder = project.path("dist");
    support::files_below(&folder, "js")
        .iter()
        .map(|file| file.strip_prefix(&folder).unwrap().display().to_string())
        .collect()
}

#[test]
fn a_folder_is_mirrored() {
    let names = [
        "a.fs",
        "b.c.fls",
        "deep/é d.fs",
        "node_modules/x.fs",
        ".git/x.fs",
        "vendor/x.fs",
        "deep/x.test.fs",
        "notes.txt",
    ];
    let project = Project::new(&[("lone.fs", "0")]);
    names.iter().for_each(|name| project.write(&format!("src/{name}"), "console.log(__file__)"));
    let ran = project.asyncify(&[
        "src",
        "lone.fs",
        "-d",
        "dist",
        "--exclude",
        "vendor",
        "--exclude",
        "**/*.test.fs",
        "--source-map",
    ]);
    assert_eq!(ran.fails(0, &[]).stderr, "compiled 4 files to dist\n");
    assert_eq!(written(&project), ["a.js", "b.c.js", "deep/é d.js", "lone.js"]);
    assert_eq!(project.node(&["dist/deep/é d.js"]).ok(), "src/deep/é d.fs\n");
    assert!(project.read("dist/deep/é d.js.map").contains("\"../../src/deep/é d.fs\""));
}

#[test]
fn every_failure_is_reported_in_order() {
    let project = Project::new(&[]);
    (10..40).for_each(|n| {
        project.write(&format!("src/{n}.fs"), if n % 10 == 0 { "oops" } else { "0" })
    });
    let stderr =
        project.asyncify(&["src", "-d", "dist", "--message-format=short"]).fails(1, &[]).stderr;
    let starts: Vec<_> = stderr.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(starts, ["src/10.fs", "src/20.fs", "src/30.fs", "3 of 30 files failed"]);
    assert_eq!(written(&project).len(), 27);
}

#[test]
fn two_inputs_cannot_share_an_output() {
    let project = Project::new(&[("src/a.fs", "0"), ("src/a.fls", "0")]);
    project.asyncify(&["src", "-d", "dist"]).fails(1, &["src/a.fls", "src/a.fs", "dist/a.js"]);
    assert!(!project.path("dist").exists());
    project.asyncify(&["src/a.fs", "./src/a.fs", "-d", "dist"]).fails(0, &["compiled 1 file"]);
}

#[test]
fn wrong_combinations_are_bad_usage() {
    let project = Project::new(&[("a.fs", "0")]);
    let lines = [
        "a.fs a.fs",
        "a.fs -o x -d y",
        "a.fs --verify",
        "a.fs -w",
        "-d dist",
        "a.fs -p a..b",
        "a.fs -p a --format esm",
    ];
    for line in lines {
        project.asyncify(&line.split(' ').collect::<Vec<_>>()).fails(2, &["error:"]);
    }
    project.asyncify(&[".", "-o", "x.js"]).fails(1, &["--out-dir"]);
    project.asyncify(&[".", "-d", "dist", "--exclude", "["]).fails(1, &["malformed glob"]);
}

#[test]
fn verify_shows_a_diff_and_writes_nothing() {
    let project = Project::new(&[("src/a.fs", "console.log(1)")]);
    for target in [["src/a.fs", "-o", "dist/a.js"], ["src", "-d", "dist"]] {
        let verify = || project.asyncify(&[&target[..], &["--verify"]].concat());
        project.write("src/a.fs", "console.log(1)");
        verify().fails(1, &["is missing"]);
        project.asyncify(&target).ok();
        assert_eq!(verify().ok(), "");
        let before = project.read("dist/a.js");
        project.write("src/a.fs", "console.log(2)");
        let diff = verify().fails(1, &["is out of date"]).stdout;
        assert!(
            diff.starts_with("--- dist/a.js\n+++ dist/a.js")
                && diff.ends_with("-console.log(1);\n+console.log(2);\n"),
            "{diff}"
        );
        assert_eq!(project.read("dist/a.js"), before);
        std::fs::remove_dir_all(project.path("dist")).unwrap();
    }
}

#[test]
fn a_depfile_lists_what_was_read() {
    let project =
        Project::new(&[("src/a.fs", "include '../my lib/$#.fs' as b"), ("my lib/$#.fs", "0")]);
    project.asyncify(&["src", "-d", "dist", "--depfile", "deps.d"]).ok();
    assert_eq!(
        project.read("deps.d"),
        "dist/a.js: src/a.fs my\\ lib/$$\\#.fs\nmy\\ lib/$$\\#.fs:\n"
    );
    project
        .asyncify(&["src", "-d", "dist", "--depfile", "src/a.fs"])
        .fails(1, &["one of the inputs"]);
}

#[test]
fn completions_and_the_man_page_know_the_flags() {
    let project = Project::new(&[]);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(project.asyncify(&["completions", shell]).ok().contains("out-dir"));
    }
    let page = project.asyncify(&["man"]).ok();
    assert!(page.contains(".TH asyncify 1") && page.contains("out\\-dir"));
}

#[test]
fn an_output_larger_than_any_source_is_read_whole() {
    let size = (64 << 20) + 100;
    let project = Project::new(&[("a.js", "")]);
    std::fs::File::options().write(true).open(project.path("a.js")).unwrap().set_len(size).unwrap();
    assert_eq!(Disk.read_output(&project.path("a.js")).unwrap().len() as u64, size);
}

#[test]
fn shared_helpers_are_written_once_for_each_format() {
    let project = Project::new(&[
        ("src/deep/twice.fs", "export func twice(n, %%)\n  %\n  return n * 2\n"),
        ("src/plain.fs", "export tag: (texts): texts[0]\nexport word: tag`plain`\n"),
        (
            "src/main.fs",
            "import {twice} from './deep/twice.fs'\nimport {tag, word} from './plain.fs'\n\
             console.log(tag`own`, word, [1, 2] |& twice($, %%))\nnull.fails\n",
        ),
        ("other.fs", "func* ones()\n  yield 1\nconsole.log([...ones()])\n"),
    ]);
    for extension in ["cjs", "mjs"] {
        let flags =
            ["-d", "dist", "--shared-helpers", "--source-map", "--out-extension", extension];
        project.asyncify(&[&["src"], &flags[..]].concat()).ok();
        let helpers = project.read(&format!("dist/asyncify-helpers.{extension}"));
        assert!(helpers.contains("function $fanOut(") && !helpers.contains("function $yield("));
        assert!(helpers.contains("//# sourceMappingURL=data:"));
        assert!(!project.read(&format!("dist/deep/twice.{extension}")).contains("function $Task"));

        // A second build into the folder must leave the first whole.
        project.asyncify(&[&["other.fs"], &flags[..]].concat()).ok();
        project.asyncify(&[&["src", "--verify"], &flags[..]].concat()).ok();
        assert_eq!(project.node(&[&format!("dist/other.{extension}")]).ok(), "[ 1 ]\n");
        let ran = project.node(&["--enable-source-maps", &format!("dist/main.{extension}")]);
        assert_eq!(ran.fails(1, &["main.fs:4:6"]).stdout, "own plain [ 2, 4 ]\n");

        project.write(&format!("dist/asyncify-helpers.{extension}"), "");
        project.asyncify(&[&["src", "--verify"], &flags[..]].concat()).fails(1, &["out of date"]);
    }
}

#[test]
fn a_map_tells_debuggers_to_skip_the_helpers() {
    let project = Project::new(&[("a.fs", "func f(%%)\n  %\n  null.fails\nf(%%)\n")]);
    project.asyncify(&["a.fs", "-o", "a.js", "--source-map"]).ok();
    let map: serde_json::Value = serde_json::from_str(&project.read("a.js.map")).unwrap();
    assert_eq!(map["sources"], serde_json::json!(["a.fs", "asyncify-helpers"]));
    assert_eq!(map["ignoreList"], serde_json::json!([1]));
    let ran = project.node(&["--enable-source-maps", "a.js"]);
    assert!(!ran.fails(1, &["a.fs:3:8", "asyncify-helpers:1:1"]).stderr.contains("a.js:"));
}
