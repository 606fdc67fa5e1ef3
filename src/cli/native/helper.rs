//! A script that runs in a Node process of its own.

use crate::typescript::Helper;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

/// The script comes as the first line, since a command line has too little room on Windows.
const LAUNCHER: &str = "(async () => {
  let answer;
  process.stdout.on('error', () => process.exit());
  for await (const line of require('node:readline').createInterface({ input: process.stdin })) {
    if (answer) process.stdout.write(`${await answer(line)}\\n`);
    else answer = new Function('builtin', 'load', JSON.parse(line))(require, (url) => import(url));
  }
  process.exit();
})()";

struct Process {
    child: Child,
    questions: Sender<String>,
    answers: Receiver<io::Result<String>>,
}

pub(super) fn start(script: &str) -> io::Result<Box<dyn Helper>> {
    let mut command = Command::new("node");
    let mut child =
        command.args(["-e", LAUNCHER]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or_else(has_ended)?;
    let (questions, unsent) = mpsc::channel::<String>();
    let (answered, answers) = mpsc::channel();
    // A busy script does not read, and that must not hold up the command.
    std::thread::spawn(move || unsent.iter().try_for_each(|line| input.write_all(line.as_bytes())));
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| answered.send(line))
    });
    let mut process = Process { child, questions, answers };
    process.send(&serde_json::Value::from(script).to_string())?;
    Ok(Box::new(process))
}

fn has_ended() -> io::Error {
    io::Error::other("it has ended")
}

impl Helper for Process {
    fn send(&mut self, line: &str) -> io::Result<()> {
        // Node's reader of lines ends one at these too.
        let line = line.replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029");
        self.questions.send(line + "\n").map_err(|_| has_ended())
    }

    fn receive(&mut self, patience: Duration) -> io::Result<Option<String>> {
        match self.answers.recv_timeout(patience) {
            Ok(line) => line.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(has_ended()),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
