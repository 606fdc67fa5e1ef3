//! Node as the engine.

use super::{INTERRUPTED, Session, launcher};
use serde_json::{Value, json};
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use tempfile::NamedTempFile;

/// Follows the output of each request. Text does not hold this byte, so programs do not print it by
/// chance.
const END_OF_REPLY: u8 = 0xff;

/// How often to look for a Ctrl-C, and how long Node then has to answer.
const POLL: Duration = Duration::from_millis(20);
const PATIENCE: Duration = Duration::from_secs(2);

/// Node's main script, which deletes itself. A file has no size limit and leaves standard input to
/// the program.
fn saved(launcher: &str) -> io::Result<NamedTempFile> {
    let mut file = tempfile::Builder::new()
        .prefix("asyncify-")
        .suffix(".cjs")
        .tempfile()
        .map_err(io::Error::other)?;
    file.write_all(launcher.as_bytes())?;
    Ok(file)
}

pub(in crate::cli) fn run(
    file: &Path,
    launcher: Option<&str>,
    arguments: &[OsString],
) -> io::Result<u8> {
    let launcher = launcher.map(saved).transpose()?;
    let mut command = Command::new("node");
    command.arg(launcher.as_ref().map_or(file, NamedTempFile::path));
    // Node takes this process's place, so signals and the exit status are its own.
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(command.args(arguments)));
    #[cfg(not(unix))]
    return command.args(arguments).status().map(exit_status);
}

fn exit_status(status: ExitStatus) -> u8 {
    status.code().map_or(1, |code| code as u8)
}

struct Node {
    child: Child,
    replies: Receiver<()>,
    plan: Value,
    _launcher: NamedTempFile,
}

pub(in crate::cli) fn start(mut plan: Value) -> io::Result<Box<dyn Session>> {
    plan["endOfReply"] = END_OF_REPLY.into();
    let mut node = Node::spawn(plan)?;
    // Until it answers, Node would die of a Ctrl-C.
    node.request(&json!({}))?;
    Ok(Box::new(node))
}

impl Node {
    fn spawn(plan: Value) -> io::Result<Self> {
        let launcher = saved(&launcher(&plan))?;
        let mut child = Command::new("node")
            .arg(launcher.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (output, (sender, replies)) = (child.stdout.take(), mpsc::channel());
        std::thread::spawn(move || output.map(|output| forward(output, &sender)));
        Ok(Self { child, replies, plan, _launcher: launcher })
    }

    /// If Node has gone, the end of its output says so.
    fn send(&self, request: &Value) {
        let _ = self
            .child
            .stdin
            .as_ref()
            .map(|mut input| input.write_all(format!("{request}\n").as_bytes()));
    }
}

/// Passes the program's output on as it comes, also between requests.
fn forward(output: ChildStdout, replies: &Sender<()>) -> io::Result<()> {
    let mut output = BufReader::new(output);
    loop {
        let Some(piece) = output.fill_buf()?.split_inclusive(|&byte| byte == END_OF_REPLY).next()
        else {
            return Ok(());
        };
        let length = piece.len();
        let text = piece.strip_suffix(&[END_OF_REPLY]);
        io::stdout().write_all(text.unwrap_or(piece)).and_then(|()| io::stdout().flush())?;
        if text.is_some() && replies.send(()).is_err() {
            return Ok(());
        }
        output.consume(length);
    }
}

impl Session for Node {
    fn request(&mut self, request: &Value) -> io::Result<Option<u8>> {
        self.send(request);
        let mut interrupted_at = None;
        loop {
            let reply = self.replies.recv_timeout(POLL);
            if interrupted_at.is_none() && INTERRUPTED.load(Ordering::Relaxed) {
                interrupted_at = Some(Instant::now());
                self.send(&json!({"abandon": true}));
            }
            match (reply, interrupted_at) {
                (Ok(()), _) => return Ok(None),
                (Err(RecvTimeoutError::Disconnected), None) => {
                    return self.child.wait().map(exit_status).map(Some);
                }
                (Err(RecvTimeoutError::Timeout), since)
                    if since.is_none_or(|since| since.elapsed() < PATIENCE) => {}
                // Node cannot break into a busy callback.
                _ => {
                    *self = Self::spawn(self.plan.clone())?;
                    return Err(io::ErrorKind::Interrupted.into());
                }
            }
        }
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
