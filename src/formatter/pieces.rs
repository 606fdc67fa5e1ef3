//! The file as the formatter sees it: runs of words, brackets and blocks, and their widths.

use super::gaps::Gap;
use crate::syntax::Bracket;
use unicode_width::UnicodeWidthStr;

pub(super) enum Piece<'t> {
    /// Any token but a bracket.
    Word {
        text: &'t str,
        is_spaced: bool,
    },
    Brackets(Box<Brackets<'t>>),
    Block(Box<Block<'t>>),
    /// A line end that the writer put inside a statement or an item.
    Break(Box<Gap<'t>>),
}

/// A line of a block, or an item in brackets.
pub(super) struct Entry<'t> {
    pub before: Gap<'t>,
    pub pieces: Vec<Piece<'t>>,
}

pub(super) struct Block<'t> {
    pub lines: Vec<Entry<'t>>,
    pub after: Gap<'t>,
    /// It belongs to a header, and not to a lambda or a pipeline.
    pub is_body: bool,
}

pub(super) struct Brackets<'t> {
    pub kind: Bracket,
    pub opener: &'t str,
    pub closer: &'t str,
    pub is_spaced: bool,
    /// Unless it is a list, there is at most one.
    pub items: Vec<Entry<'t>>,
    /// Before the closer.
    pub after: Gap<'t>,
    /// With the blank before it.
    pub size: Size,
}

/// A width, up to some point or to the end.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub width: usize,
    /// It ends at that point, so what follows adds nothing.
    pub stops: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    /// To the first line end that no layout can avoid.
    pub flat: Reach,
    /// To the first place where a line could end.
    pub lead: Reach,
}

impl Reach {
    pub fn of(width: usize) -> Self {
        Self { width, stops: false }
    }

    pub fn stopping(width: usize) -> Self {
        Self { width, stops: true }
    }

    pub fn then(self, next: Self) -> Self {
        if self.stops {
            return self;
        }
        Self { width: self.width.saturating_add(next.width), ..next }
    }
}

impl Size {
    pub fn both(reach: Reach) -> Self {
        Self { flat: reach, lead: reach }
    }

    pub fn then(self, next: Self) -> Self {
        Self { flat: self.flat.then(next.flat), lead: self.lead.then(next.lead) }
    }
}

impl Piece<'_> {
    pub fn size(&self) -> Size {
        match self {
            Piece::Word { text, is_spaced } => {
                let first_line = text.split_once('\n').map(|(first, _)| first);
                let width = columns(first_line.unwrap_or(text)) + usize::from(*is_spaced);
                Size::both(Reach { width, stops: first_line.is_some() })
            }
            Piece::Brackets(brackets) => brackets.size,
            Piece::Block(_) | Piece::Break(_) => Size::both(Reach::stopping(0)),
        }
    }
}

impl Entry<'_> {
    pub fn size(&self) -> Size {
        self.pieces.iter().fold(Size::default(), |size, piece| size.then(piece.size()))
    }

    pub fn ends_in_block(&self) -> bool {
        matches!(self.pieces.last(), Some(Piece::Block(_)))
    }

    /// The text of each piece that is a word.
    pub fn words(&self) -> impl Iterator<Item = Option<&str>> {
        self.pieces.iter().map(|piece| match piece {
            Piece::Word { text, .. } => Some(*text),
            _ => None,
        })
    }
}

/// Whether commas part its items, so that each can have a line.
pub(super) fn is_list(kind: Bracket) -> bool {
    !matches!(kind, Bracket::Group | Bracket::Index | Bracket::Template | Bracket::Hole)
}

pub(super) fn columns(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}
