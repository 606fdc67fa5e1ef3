//! `asyncify explain CODE`

use super::{Failed, Invocation, report};
use crate::diagnostic::{CODES, explanation};

impl Invocation {
    pub(super) fn explain(&self, code: &str) -> Result<(), Failed> {
        let Some(markdown) = explanation(code) else {
            let nearest = CODES.iter().min_by_key(|known| strsim::osa_distance(known, code));
            let message =
                format!("there is no code `{code}`; the nearest is `{}`", nearest.unwrap_or(&""));
            return Err(report::misuse(&message, &*self.host));
        };
        self.print(&format!("{code}\n\n{}", for_terminal(markdown)))
    }
}

/// Turns each fence into a heading and indented lines.
fn for_terminal(markdown: &str) -> String {
    let mut text = String::new();
    let mut indent = "";
    for line in markdown.lines() {
        match line.strip_prefix("```") {
            Some("") => indent = "",
            Some(info) => {
                text += if info.contains("wrong") || info.contains("should_panic") {
                    "Wrong:\n"
                } else {
                    "Right:\n"
                };
                indent = "    ";
            }
            None => text.extend([indent, line, "\n"]),
        }
    }
    text
}
