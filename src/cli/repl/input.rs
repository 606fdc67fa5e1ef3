//! Gathers lines into entries, from a terminal or a pipe.

use crate::diagnostic::Code;
use crate::keywords::Keyword;
use crate::semantic::StatementKind;
use crate::source::word_at;
use crate::syntax::{self, Syntax, Thoroughness};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use std::io::{self, BufRead, BufReader, ErrorKind, Stdin};
use std::path::PathBuf;

enum Lines {
    Terminal(Box<DefaultEditor>, Option<PathBuf>),
    Pipe(BufReader<Stdin>),
}

pub(super) struct Input {
    lines: Lines,
    /// The line that ended the last entry, and starts the next.
    held: Option<String>,
}

#[derive(PartialEq, Eq)]
enum Progress {
    Complete,
    /// More lines of a block may follow.
    InBlock,
    /// A bracket, a string or an operator is open.
    Open,
}

pub(super) fn is_command(entry: &str) -> bool {
    entry.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

impl Input {
    pub fn new(is_interactive: bool) -> io::Result<Self> {
        if !is_interactive {
            return Ok(Self {
                lines: Lines::Pipe(BufReader::with_capacity(1 << 20, io::stdin())),
                held: None,
            });
        }
        let mut editor = DefaultEditor::new().map_err(io::Error::other)?;
        let history = std::env::home_dir().map(|home| home.join(".asyncify_history"));
        // There is none at first.
        let _ = history.as_ref().map(|path| editor.load_history(path));
        Ok(Self { lines: Lines::Terminal(Box::new(editor), history), held: None })
    }

    pub fn next_entry(&mut self) -> io::Result<Option<String>> {
        let mut entry = String::new();
        let mut progress = Progress::Complete;
        loop {
            let line = match self.held.take().map_or_else(
                || self.lines.read(if entry.is_empty() { "> " } else { ". " }),
                |held| Ok(Some(held)),
            ) {
                Ok(Some(line)) => line,
                Ok(None) => return Ok(Some(entry).filter(|entry| !entry.is_empty())),
                Err(error) if error.kind() == ErrorKind::Interrupted => {
                    entry = String::new();
                    progress = Progress::Complete;
                    continue;
                }
                Err(error) => return Err(error),
            };
            let is_blank = line.trim().is_empty();
            if is_blank && entry.is_empty() {
                continue;
            } else if progress == Progress::InBlock && !is_blank && !continues(&line) {
                self.held = Some(line);
                return Ok(Some(entry));
            }
            entry.extend([&line, "\n"]);
            progress = match code_of(&entry) {
                None => Progress::Complete,
                Some(_) if self.lines.has_continuation_waiting() => Progress::Open,
                Some(code) => progress_of(code),
            };
            if progress == Progress::Complete || (progress == Progress::InBlock && is_blank) {
                return Ok(Some(entry));
            }
        }
    }
}

impl Lines {
    fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        match self {
            Lines::Pipe(pipe) => pipe.lines().next().transpose(),
            Lines::Terminal(editor, history) => match editor.readline(prompt) {
                Ok(line) => {
                    // A home folder that cannot be written only costs the history.
                    let _ = editor
                        .add_history_entry(&line)
                        .map(|_| history.as_ref().map(|path| editor.append_history(path)));
                    Ok(Some(line))
                }
                Err(ReadlineError::Eof) => Ok(None),
                Err(ReadlineError::Interrupted) => Err(ErrorKind::Interrupted.into()),
                Err(error) => Err(io::Error::other(error)),
            },
        }
    }

    /// In a piped file, an empty line does not end a block that goes on below it.
    fn has_continuation_waiting(&self) -> bool {
        let Lines::Pipe(pipe) = self else { return false };
        let next =
            pipe.buffer().split(|&byte| byte == b'\n').find(|line| !line.trim_ascii().is_empty());
        next.is_some_and(|line| continues(&String::from_utf8_lossy(line)))
    }
}

fn continues(line: &str) -> bool {
    line.starts_with([' ', '\t', '#']) || Keyword::is_clause(word_at(line))
}

/// Of the commands, only `.js` holds code.
fn code_of(entry: &str) -> Option<&str> {
    if is_command(entry) { entry.strip_prefix(".js ") } else { Some(entry) }
}

fn progress_of(code: &str) -> Progress {
    let thoroughness = Thoroughness { most_problems: 0, keeps_tokens: false };
    let parsed =
        crate::limits::with_deep_stack(|| syntax::parse(code, Syntax::Dialect, thoroughness, None));
    let code = code.trim_end();
    let ends_indented = code.rsplit_once('\n').is_some_and(|(_, last_line)| continues(last_line));
    let last = parsed.program.statements.last().map(|statement| &statement.kind);
    // Until a `case` follows, `switch (a)` is a call.
    let may_take_body = code.starts_with("switch (")
        || matches!(last, Some(StatementKind::Func(_) | StatementKind::Class(_)));
    match parsed.problems.first() {
        Some(problem) if problem.code == Code::UnclosedString => Progress::Open,
        Some(problem) if problem.span().start as usize >= code.len() => Progress::Open,
        Some(problem) if matches!(problem.code, Code::EmptyBody | Code::MissingElse) => {
            Progress::InBlock
        }
        _ if ends_indented => Progress::InBlock,
        None if may_take_body => Progress::InBlock,
        _ => Progress::Complete,
    }
}
