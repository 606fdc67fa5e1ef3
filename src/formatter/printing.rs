//! Writes the pieces, and indents them.

use super::breaking::{Room, WIDTH};
use super::gaps::Gap;
use super::pieces::{Block, Brackets, Entry, Piece, Reach, columns, is_list};
use super::reading::Reader;
use crate::keywords::{LIMIT, SWITCH, WITHIN};
use crate::limits::MAX_SOURCE_BYTES;
use crate::source::is_word_part;
use crate::syntax::Bracket;

const INDENT: usize = 4;

#[derive(Default)]
pub(super) struct Printer {
    text: String,
    column: usize,
    /// A comment or a block has ended the line, so nothing more can go on it.
    is_line_over: bool,
}

/// Where a run of pieces stands.
#[derive(Clone, Copy)]
struct Place {
    indent: usize,
    /// How much deeper the lines are that continue it.
    step: usize,
    /// How much follows it before a line can end.
    rest: usize,
    /// No list is broken for its width.
    is_rigid: bool,
}

impl Printer {
    pub fn file(mut reader: Reader<'_>) -> String {
        let mut printer = Self::default();
        let had_interpreter = reader.text.starts_with("#!");
        while let Some(line) = reader.line() {
            printer.line(&line, 0);
        }
        printer.comments(&reader.finish(), 0);
        if !printer.text.is_empty() {
            printer.text.push('\n');
        }
        // At the very start, that comment would reach the output.
        if printer.text.starts_with("#!") && !had_interpreter {
            printer.text.insert(0, '\n');
        }
        printer.text
    }

    fn is_full(&self) -> bool {
        self.text.len() > MAX_SOURCE_BYTES
    }

    fn write(&mut self, text: &str) {
        self.text.push_str(text);
        self.column = match text.rsplit_once('\n') {
            Some((_, last_line)) => columns(last_line),
            None => self.column + columns(text),
        };
    }

    fn word(&mut self, text: &str, is_spaced: bool) {
        if is_spaced {
            self.write(" ");
        }
        self.write(text);
    }

    fn new_line(&mut self, indent: usize, follows_blank_line: bool) {
        if !self.text.is_empty() && !self.is_full() {
            self.text.push_str(if follows_blank_line { "\n\n" } else { "\n" });
            self.text.extend(std::iter::repeat_n(' ', indent));
        }
        self.column = indent;
        self.is_line_over = false;
    }

    fn comments(&mut self, gap: &Gap<'_>, indent: usize) {
        if let Some(comment) = gap.beside {
            let has_room = !self.is_line_over;
            if !has_room {
                self.new_line(indent, false);
            }
            self.word(comment, has_room);
        }
        for comment in &gap.below {
            self.new_line(indent, comment.follows_blank_line);
            self.write(comment.text);
        }
    }

    /// Writes a gap, and starts the line after it.
    fn gap(&mut self, gap: &Gap<'_>, indent: usize) {
        self.comments(gap, indent);
        self.new_line(indent, gap.ends_in_blank_line);
    }

    fn line(&mut self, line: &Entry<'_>, indent: usize) {
        self.gap(&line.before, indent);
        let (pieces, body) = match line.pieces.split_last() {
            Some((Piece::Block(body), header)) if body.is_body => (header, Some(body)),
            _ => (&line.pieces[..], None),
        };
        let has_body = body.is_some_and(|body| !body.lines.is_empty());
        // The lines that continue a header must not look like its body.
        let step = if has_body { 2 * INDENT } else { INDENT };
        let is_rigid = has_body && is_header_by_its_next_line(line);
        self.run(pieces, Place { indent, step, rest: 0, is_rigid });
        if let Some(body) = body {
            self.block(body, indent + INDENT);
        }
    }

    fn block(&mut self, block: &Block<'_>, indent: usize) {
        block.lines.iter().for_each(|line| self.line(line, indent));
        self.comments(&block.after, indent);
        self.is_line_over = true;
    }

    fn run(&mut self, pieces: &[Piece<'_>], mut place: Place) {
        let continued = place.indent + place.step;
        for (index, piece) in pieces.iter().enumerate() {
            let later = &pieces[index + 1..];
            match piece {
                Piece::Word { text, is_spaced } => self.word(text, *is_spaced),
                Piece::Brackets(brackets) => {
                    let rest = lead_of(later.iter().map(|piece| piece.size().lead), place.rest);
                    self.brackets(brackets, Place { rest, ..place });
                }
                Piece::Break(gap) => {
                    place.indent = continued;
                    self.gap(gap, continued);
                }
                Piece::Block(block) => {
                    // Only a line that is less deep ends a block.
                    let is_followed = !later.is_empty() || place.step > INDENT;
                    self.block(block, INDENT + if is_followed { continued } else { place.indent });
                }
            }
        }
    }

    fn brackets(&mut self, brackets: &Brackets<'_>, mut place: Place) {
        place.is_rigid |= brackets.kind == Bracket::Template;
        let room = Room { column: self.column, indent: place.indent, rest: place.rest };
        let is_open = brackets.is_open((!place.is_rigid).then_some(room));
        self.word(brackets.opener, brackets.is_spaced);
        if is_open {
            self.open_items(brackets, place);
        } else {
            self.inline_items(brackets, place);
        }
        self.sign(brackets.closer, place.indent);
    }

    /// A comma or a closer, which ends a block by starting a line.
    fn sign(&mut self, sign: &str, indent: usize) {
        if self.is_line_over {
            self.new_line(indent, false);
        }
        self.write(sign);
    }

    fn inline_items(&mut self, brackets: &Brackets<'_>, place: Place) {
        let step = if is_list(brackets.kind) { INDENT } else { place.step };
        for (index, item) in brackets.items.iter().enumerate() {
            if index > 0 {
                self.sign(", ", place.indent);
            }
            let later = brackets.items[index + 1..].iter();
            let later = later.map(|item| Reach::of(", ".len()).then(item.size().lead));
            let rest = lead_of(later, brackets.closer.len() + place.rest);
            self.run(&item.pieces, Place { step, rest, ..place });
        }
    }

    fn open_items(&mut self, brackets: &Brackets<'_>, place: Place) {
        let has_commas = is_list(brackets.kind);
        let is_filled = brackets.is_filled();
        let indent = place.indent + INDENT;
        let step = if has_commas { INDENT } else { 0 };
        let inside = Place { indent, step, rest: usize::from(has_commas), ..place };
        for (index, item) in brackets.items.iter().enumerate() {
            let has_room = || self.column + item.size().flat.width + " ,".len() <= WIDTH;
            if is_filled && index > 0 && !item.before.needs_lines() && has_room() {
                self.write(" ");
            } else if has_commas || item.before.has_line_end {
                self.gap(&item.before, indent);
            }
            self.run(&item.pieces, inside);
            let is_last = index + 1 == brackets.items.len();
            if has_commas && !(is_last && item.ends_in_block()) {
                self.sign(",", indent);
            }
        }
        self.comments(&brackets.after, indent);
        self.is_line_over = true;
    }
}

/// How much of `later`, and then of `rest`, must stand in the current line.
fn lead_of(later: impl Iterator<Item = Reach>, rest: usize) -> usize {
    let mut lead = Reach::default();
    for next in later.chain([Reach::of(rest)]) {
        lead = lead.then(next);
        if lead.stops || lead.width > WIDTH {
            break;
        }
    }
    lead.width.min(WIDTH)
}

/// `switch (a)` and `within -b` are headers only if their body starts on the next line.
fn is_header_by_its_next_line(line: &Entry<'_>) -> bool {
    let mut words = line.words();
    let is_sure = |word: &str| word.starts_with(is_word_part) && !matches!(word, LIMIT | WITHIN);
    matches!(words.next(), Some(Some(SWITCH | WITHIN)))
        && !words.next().flatten().is_some_and(is_sure)
}
