//! What the test files share: a scratch project, the real binary, and Node.

// Each test file uses a part of this.
#![allow(dead_code)]

pub mod mutants;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_asyncify");

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every file below `folder` with that extension, in order.
pub fn files_below(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(files_below(&path, extension));
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files.sort();
    files
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let input = input.to_owned();
        // A command may exit without reading its input.
        let feeder = std::thread::spawn(move || _ = stdin.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        feeder.join().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    /// Asserts success, and gives standard output.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Asserts the status, and that standard error holds each of `texts`.
    #[track_caller]
    pub fn fails(self, status: i32, texts: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        for text in texts {
            assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        }
        self
    }
}

/// A temporary folder to run commands in.
pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env_remove("NO_COLOR")
            .env_remove("FORCE_COLOR");
        command
    }

    pub fn asyncify(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(BINARY, arguments), "")
    }

    pub fn node(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command("node", arguments), "")
    }

    /// Runs a command on each engine, and checks what comes of it. The embedded one gets an empty
    /// PATH.
    pub fn on_each_engine(&self, arguments: &[&str], input: &str, check: impl Fn(Ran)) {
        check(Ran::of(&mut self.command(BINARY, arguments), input));
        check(Ran::of(self.command(BINARY, arguments).env("PATH", ""), input));
    }

    /// Compiles with these arguments, runs the result, and gives what it prints.
    #[track_caller]
    pub fn output_of(&self, arguments: &[&str]) -> String {
        self.asyncify(&[arguments, &["-o", "out.js"]].concat()).ok();
        self.node(&["out.js"]).ok()
    }
}

/// Runs one of the tests that are written for Node's own runner.
#[track_caller]
pub fn node_test(file: &str) {
    Ran::of(Command::new("node").arg(root().join(file)).env("ASYNCIFY", BINARY), "").ok();
}

#[cfg(unix)]
pub fn signal(child: &std::process::Child, signal: i32) {
    // SAFETY: this only sends a signal, to a child that has not been waited for.
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
}

/// A missing file stands for no text.
pub fn snapshot(path: &Path, actual: &str) -> Result<(), String> {
    let expected = fs::read_to_string(path).unwrap_or_default();
    if expected != actual && std::env::var_os("BLESS").is_some() {
        let written =
            if actual.is_empty() { fs::remove_file(path) } else { fs::write(path, actual) };
        return written.map_err(|error| error.to_string());
    }
    same(&format!("{} (BLESS=1 rewrites it)", path.display()), &expected, actual)
}

pub fn same(what: &str, expected: &str, actual: &str) -> Result<(), String> {
    if expected == actual {
        return Ok(());
    }
    let diff = similar::TextDiff::from_lines(expected, actual);
    Err(format!("{what} differs:\n{}", diff.unified_diff().header("expected", "actual")))
}
