//! What stands between two tokens of code: comments, line ends and blank lines.

use crate::source::{BLANKS, Span};

#[derive(Default)]
pub(super) struct Gap<'t> {
    /// A comment on the line of the token before.
    pub beside: Option<&'t str>,
    /// The comments on lines of their own.
    pub below: Vec<Comment<'t>>,
    pub has_line_end: bool,
    /// The line above the next token is blank.
    pub ends_in_blank_line: bool,
}

pub(super) struct Comment<'t> {
    pub text: &'t str,
    pub follows_blank_line: bool,
    /// How far it was indented.
    margin: usize,
}

impl<'t> Gap<'t> {
    /// The gap from `start` to `end`, which holds these comments.
    pub fn of(text: &'t str, whole: Span, comments: impl Iterator<Item = Span>) -> Self {
        let mut gap = Self::default();
        let mut done = whole.start as usize;
        for span in comments {
            let before = &text[done..span.start as usize];
            gap.add_comment(&text[span.range()], before, done == 0);
            done = span.end as usize;
        }
        let line_ends = line_ends(&text[done..whole.end as usize]);
        Self { has_line_end: line_ends > 0, ends_in_blank_line: line_ends > 1, ..gap }
    }

    fn add_comment(&mut self, comment: &'t str, before: &str, is_first_of_file: bool) {
        // That line is copied to the output.
        let is_interpreter = is_first_of_file && comment.starts_with("#!");
        let text = if is_interpreter { comment } else { comment.trim_end_matches(BLANKS) };
        match before.rsplit_once('\n') {
            None if !is_first_of_file => self.beside = Some(text),
            split => self.below.push(Comment {
                text,
                follows_blank_line: line_ends(before) > 1,
                margin: split.map_or(before, |(_, margin)| margin).len(),
            }),
        }
    }

    pub fn has_comments(&self) -> bool {
        self.beside.is_some() || !self.below.is_empty()
    }

    /// Whether no line can hold it.
    pub fn needs_lines(&self) -> bool {
        self.has_comments() || self.ends_in_blank_line
    }

    /// For a gap at the start of a block or a bracket.
    pub fn without_first_blank_line(mut self) -> Self {
        match self.below.first_mut() {
            Some(first) => first.follows_blank_line = false,
            None => self.ends_in_blank_line = false,
        }
        self
    }

    /// Takes the comments that end a block: those that are indented at least as far as `margin`.
    pub fn take_end_of_block(&mut self, margin: usize) -> Self {
        let count = self.below.iter().take_while(|comment| comment.margin >= margin).count();
        let below = self.below.drain(..count).collect();
        Self { beside: self.beside.take(), below, ..Self::default() }
    }

    /// The gaps before and after a comma, as one after it.
    pub fn and(mut self, mut later: Self) -> Self {
        match later.beside {
            Some(text) if self.has_comments() => {
                self.below.push(Comment { text, follows_blank_line: false, margin: 0 });
            }
            beside => self.beside = self.beside.or(beside),
        }
        self.below.append(&mut later.below);
        Self { beside: self.beside, below: self.below, ..later }
    }
}

fn line_ends(blanks: &str) -> usize {
    blanks.bytes().filter(|&byte| byte == b'\n').count()
}
