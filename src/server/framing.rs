//! Cuts the input into messages. Whatever is wrong with one, it finds the start of the next.

use crate::limits::MAX_SOURCE_BYTES;

const LENGTH: &str = "content-length:";
/// The largest source file, with room for JSON's escapes.
const LONGEST_MESSAGE: usize = 4 * MAX_SOURCE_BYTES;
/// How far back from a line's end a header can start.
const LONGEST_HEADER: usize = 64;

pub(crate) fn framed(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

#[derive(Default)]
pub(crate) struct Inbox {
    bytes: Vec<u8>,
    /// How many of them are known to hold no line end.
    searched: usize,
    state: State,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Seeking,
    /// A length has been read, and the empty line has not.
    InHeaders(usize),
    InBody(usize),
}

impl Inbox {
    pub fn add(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    pub fn next_message(&mut self) -> Option<Vec<u8>> {
        loop {
            if let State::InBody(length) = self.state {
                return self.body(length);
            }
            let Some(end) = self.next_line_end() else {
                self.take(self.bytes.len().saturating_sub(LONGEST_HEADER));
                return None;
            };
            let line = self.take(end + 1);
            self.state = match (length_header(&line), self.state) {
                (Some((_, length)), _) => State::InHeaders(length),
                (None, State::InHeaders(length)) if line.trim_ascii().is_empty() => {
                    State::InBody(length)
                }
                (None, state) => state,
            };
        }
    }

    /// JSON cannot hold a header's line. So where there is one, the length was too great.
    fn body(&mut self, length: usize) -> Option<Vec<u8>> {
        let mut end = (self.bytes.len() >= length).then_some(length);
        while let Some(line_end) = self.next_line_end().filter(|&at| at < length + LONGEST_HEADER) {
            if let Some((start, _)) = length_header(&self.bytes[..=line_end]) {
                end = Some(start.min(length));
                break;
            }
            self.searched = line_end + 1;
        }
        let body = self.take(end?);
        self.state = State::Seeking;
        Some(body)
    }

    fn next_line_end(&mut self) -> Option<usize> {
        let rest = &self.bytes[self.searched..];
        self.searched += rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len());
        (self.searched < self.bytes.len()).then_some(self.searched)
    }

    fn take(&mut self, count: usize) -> Vec<u8> {
        self.searched = 0;
        self.bytes.drain(..count).collect()
    }
}

/// If the text ends in that header: where it starts, and its length. What is before it is left over
/// from a malformed message.
fn length_header(text: &[u8]) -> Option<(usize, usize)> {
    let earliest = text.len().saturating_sub(LONGEST_HEADER);
    let mut windows = text[earliest..].windows(LENGTH.len());
    let start =
        earliest + windows.rposition(|word| word.eq_ignore_ascii_case(LENGTH.as_bytes()))?;
    let length = str::from_utf8(&text[start + LENGTH.len()..]).ok()?.trim().parse().ok()?;
    (length <= LONGEST_MESSAGE).then_some((start, length))
}
