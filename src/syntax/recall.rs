//! What was matched in the last text of a file, so that an edit costs only its own statement.

use super::matcher::Match;
use super::matching::sure_end;
use crate::source::{Span, line_around, next_token};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

#[derive(Default)]
pub(crate) struct Recall {
    /// By a hash of the statement's first line.
    earlier: FxHashMap<u64, Remembered>,
    current: FxHashMap<u64, Remembered>,
}

struct Remembered {
    /// All that the grammar can have looked at.
    text: Box<str>,
    /// As if that text started the file.
    matches: Box<[Match]>,
}

impl Recall {
    /// Forgets what the last text did not use.
    pub(super) fn start_again(&mut self) {
        self.earlier = std::mem::take(&mut self.current);
    }

    /// Fills `matches` for the top-level statement that starts `text`, which stands at `offset`.
    pub(super) fn recall_or(
        &mut self,
        text: &str,
        offset: u32,
        matches: &mut Vec<Match>,
        run: impl FnOnce(&mut Vec<Match>),
    ) {
        let first_line = line_around(text, next_token(text, 0));
        let key = FxBuildHasher.hash_one(&text[..first_line.end as usize]);
        let known = self.earlier.remove(&key).filter(|known| text.starts_with(&*known.text));
        if let Some(known) = known {
            matches.clear();
            matches.extend(known.matches.iter().map(|each| moved(each, |at| at + offset)));
            self.current.insert(key, known);
            return;
        }
        run(matches);
        let own: Box<[_]> = matches.iter().map(|each| moved(each, |at| at - offset)).collect();
        if let Some(end) = sure_end(text, &own).filter(|&end| end < text.len()) {
            let text = text[..text.ceil_char_boundary(end)].into();
            self.current.insert(key, Remembered { text, matches: own });
        }
    }
}

fn moved(matched: &Match, by: impl Fn(u32) -> u32) -> Match {
    Match { span: Span { start: by(matched.span.start), end: by(matched.span.end) }, ..*matched }
}
