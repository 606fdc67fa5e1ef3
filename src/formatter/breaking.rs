//! Whether a pair of brackets stays in its line, or gives each item a line of its own.
//!
//! An object that is broken for its width is one that the writer broke, the next time. So both
//! count as too wide, and in no other way, and a second run decides as the first did.

use super::pieces::{Brackets, Entry, Piece, Reach, Size, is_list};
use crate::syntax::Bracket;

pub(super) const WIDTH: usize = 100;

const TOO_WIDE: usize = usize::MAX / 2;
const SEPARATOR: &str = ", ";

/// Where the brackets start, and what follows them.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub column: usize,
    pub indent: usize,
    /// How much follows the closer before a line can end.
    pub rest: usize,
}

impl Brackets<'_> {
    pub fn measure(&self) -> Size {
        let opener = Reach::of(usize::from(self.is_spaced) + self.opener.len());
        let mut size = Size::both(opener);
        for (index, item) in self.items.iter().enumerate() {
            let separator = Reach::of(if index > 0 { SEPARATOR.len() } else { 0 });
            size = size.then(Size::both(separator)).then(item.size());
        }
        let Size { mut flat, mut lead } = size.then(Size::both(Reach::of(self.closer.len())));
        let at_opener = Reach::stopping(opener.width);
        if flat.stops && !self.is_like_call() && is_list(self.kind) {
            flat = at_opener;
        } else if self.is_kept_open() {
            flat.width = TOO_WIDE;
        }
        if self.kind == Bracket::Template {
            lead = flat;
        } else if self.is_kept_open() || (is_list(self.kind) && !self.items.is_empty()) {
            lead = at_opener;
        }
        Size { flat, lead }
    }

    fn is_like_call(&self) -> bool {
        use Bracket::*;
        matches!(self.kind, Arguments | Signature | Parameters | Cover)
    }

    /// The writer's comments or line ends ask for it.
    fn is_kept_open(&self) -> bool {
        let follows_writer = self.kind == Bracket::Object || !is_list(self.kind);
        let is_broken = |item: &Entry<'_>| {
            is_list(self.kind) && item.pieces.iter().any(|piece| matches!(piece, Piece::Break(_)))
        };
        self.after.has_comments()
            || self.items.first().is_some_and(|first| follows_writer && first.before.has_line_end)
            || self.items.iter().any(|item| item.before.needs_lines() || is_broken(item))
    }

    /// Without `room`, the width does not count.
    pub fn is_open(&self, room: Option<Room>) -> bool {
        if self.is_kept_open() {
            return true;
        }
        if !is_list(self.kind) || self.items.is_empty() {
            return false;
        }
        let flat = self.size.flat;
        if flat.stops && !self.is_like_call() {
            return true;
        }
        let Some(room) = room else { return false };
        let end = room.column.saturating_add(flat.width);
        if flat.stops {
            return end > WIDTH || !self.last_line_fits(room);
        }
        // It gains nothing if what follows is too long for any line.
        let would_help = end > WIDTH || room.indent + self.closer.len() + room.rest <= WIDTH;
        end.saturating_add(room.rest) > WIDTH && would_help && !self.leaves_it_to_literal(room)
    }

    /// For a call that holds a block: the items after that.
    fn last_line_fits(&self, room: Room) -> bool {
        let count = self.items.iter().rev().take_while(|item| !item.size().flat.stops).count();
        let later = self.items[self.items.len() - count..].iter();
        let line = later.fold(Reach::of(room.indent), |line, item| {
            line.then(Reach::of(SEPARATOR.len())).then(item.size().lead)
        });
        count == 0 || line.then(Reach::of(self.closer.len())).width <= WIDTH
    }

    /// `f(a, {` may stand in one line if that literal is the only one, and last but for a `%%`.
    fn leaves_it_to_literal(&self, room: Room) -> bool {
        let items = match self.items.split_last() {
            Some((last, earlier)) if is_placeholder(last) => earlier,
            _ => &self.items,
        };
        let Some((last, earlier)) = items.split_last().filter(|_| self.is_like_call()) else {
            return false;
        };
        let Some(literal_lead) = literal_lead(last) else { return false };
        let start = Reach::of(room.column + usize::from(self.is_spaced) + self.opener.len());
        let line = earlier
            .iter()
            .fold(start, |line, item| line.then(item.size().flat).then(Reach::of(SEPARATOR.len())));
        line.then(literal_lead).width <= WIDTH && earlier.iter().all(|item| !is_literal(item))
    }

    /// A table of numbers has as many in a line as fit.
    pub fn is_filled(&self) -> bool {
        let is_number = |word: &str| word.trim_start_matches('.').starts_with(char::is_numeric);
        let is_signed_number = |item: &Entry<'_>| {
            let mut words = item.words().skip_while(|word| matches!(word, Some("-" | "+")));
            words.next().flatten().is_some_and(is_number) && words.next().is_none()
        };
        self.kind == Bracket::List && self.items.iter().all(is_signed_number)
    }
}

fn is_placeholder(item: &Entry<'_>) -> bool {
    matches!(item.words().next(), Some(Some("%" | "%%")))
}

fn is_literal(item: &Entry<'_>) -> bool {
    literal_lead(item).is_some()
}

/// The width up to its opener, if the item is a list or an object, or a lambda that gives one.
fn literal_lead(item: &Entry<'_>) -> Option<Reach> {
    let (Piece::Brackets(literal), before) = item.pieces.split_last()? else { return None };
    let is_head = |piece: &Piece<'_>| match piece {
        Piece::Word { text, .. } => matches!(*text, ":" | "&" | "|"),
        Piece::Brackets(brackets) => brackets.kind == Bracket::Parameters,
        Piece::Block(_) | Piece::Break(_) => false,
    };
    let is_literal = matches!(literal.kind, Bracket::List | Bracket::Object);
    (is_literal && !literal.items.is_empty() && before.iter().all(is_head)).then(|| {
        let head = before.iter().fold(Reach::default(), |head, piece| head.then(piece.size().flat));
        head.then(literal.size.lead)
    })
}
