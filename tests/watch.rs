//! `--watch`, through the real binary.

mod support;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use support::{BINARY, Project};

struct Watching(Child, Receiver<String>);

impl Watching {
    fn start(project: &Project, arguments: &[&str]) -> Self {
        let mut command = project.command(BINARY, arguments);
        let mut child =
            command.args(["-w", "--message-format=short"]).stderr(Stdio::piped()).spawn().unwrap();
        let (lines, (sender, receiver)) =
            (BufReader::new(child.stderr.take().unwrap()).lines(), mpsc::channel());
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(child, receiver)
    }

    #[track_caller]
    fn says(&self, text: &str) {
        let deadline = Instant::now() + Duration::from_secs(30);
        let left = || deadline.checked_duration_since(Instant::now()).expect(text);
        while !self.1.recv_timeout(left()).expect(text).contains(text) {}
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Saves as many editors do, and in one step, so that each save is one rebuild.
fn save(project: &Project, name: &str, text: &str) {
    project.write(".swap", text);
    fs::create_dir_all(project.path(name).parent().unwrap()).unwrap();
    fs::rename(project.path(".swap"), project.path(name)).unwrap();
}

#[test]
fn rebuilds_only_what_a_change_affects() {
    let project = Project::new(&[
        ("src/a.fs", "include '../lib/c.fs' as c"),
        ("src/b.fs", "0"),
        ("lib/c.fs", "export v: 'one'"),
    ]);
    let watching = Watching::start(&project, &["src", "-d", "dist"]);
    watching.says("compiled 2 files");
    project.write("dist/b.js", "untouched");

    save(&project, "lib/c.fs", "export v: 'two'");
    watching.says("compiled 1 file");
    assert!(project.read("dist/a.js").contains("two"));

    save(&project, "src/new/deep/d.fs", "console.log('added')");
    watching.says("compiled 1 file");
    assert!(project.read("dist/new/deep/d.js").contains("added"));
    assert_eq!(project.read("dist/b.js"), "untouched");

    fs::remove_dir_all(project.path("src/new")).unwrap();
    save(&project, "src/b.fs", "oops");
    watching.says("`oops` is not defined");
    assert_eq!(project.read("dist/b.js"), "untouched");
}

#[test]
fn survives_errors_and_deleted_files() {
    let project = Project::new(&[("a.fs", "include './later/b.fs' as b")]);
    let watching = Watching::start(&project, &["a.fs", "-o", "a.js"]);
    for text in ["first", "second"] {
        watching.says("missing-include");
        save(&project, "later/b.fs", &format!("export v: '{text}'"));
        watching.says("compiled 1 file");
        assert!(project.read("a.js").contains(text));
        fs::remove_dir_all(project.path("later")).unwrap();
    }
    fs::remove_file(project.path("a.fs")).unwrap();
    watching.says("cannot read");
    project.write("a.fs", "oops");
    watching.says("`oops` is not defined");
}

#[test]
fn follows_the_type_of_the_package() {
    let project = Project::new(&[("src/a.fs", "export v: 1"), ("src/b.fs", "0")]);
    let watching = Watching::start(&project, &["src", "-d", "dist"]);
    watching.says("compiled 2 files");
    let saves = [("package.json", "module"), ("dist/package.json", "commonjs")];
    for (manifest, kind) in saves {
        save(&project, manifest, &format!(r#"{{"type": "{kind}"}}"#));
        watching.says("compiled 2 files");
        assert_eq!(project.read("dist/a.js").contains("exports"), kind == "commonjs");
    }

    project.write("dist/b.js", "untouched");
    save(&project, "dist/package.json", r#"{"name": "same-format"}"#);
    save(&project, "src/a.fs", "export v: 2");
    watching.says("compiled 1 file");
    assert_eq!(project.read("dist/b.js"), "untouched");
}
