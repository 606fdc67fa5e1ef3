//! From places in a view to places in its source, and back.

use crate::source::Span;
use std::path::PathBuf;

#[derive(Default)]
pub(crate) struct TypedView {
    pub text: String,
    /// Names, literals and lines of documentation. They are in order, and apart.
    pub words: Vec<Mapping>,
    /// Expressions, which nest, by their start.
    pub nodes: Vec<Mapping>,
    /// The source files that it names.
    pub imports: Vec<PathBuf>,
    /// How it names those among them that are included.
    pub includes: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mapping {
    pub view: Span,
    pub source: Span,
    /// Both have the same text.
    pub is_verbatim: bool,
}

impl TypedView {
    /// There is none for a stretch that starts in the view's own code.
    pub fn source_of(&self, place: Span) -> Option<Span> {
        let earlier = self.words.partition_point(|word| word.view.start <= place.start);
        let word = self.words[..earlier].last().filter(|word| place.start < word.view.end);
        if let Some(word) = word.filter(|word| place.end <= word.view.end) {
            let moved = |offset| word.source.start + (offset - word.view.start);
            let exact = || Span { start: moved(place.start), end: moved(place.end) };
            return Some(if word.is_verbatim { exact() } else { word.source });
        }
        let first = self.nodes.partition_point(|node| node.view.start < place.start);
        let starting = self.nodes[first..].iter().take_while(|node| node.view.start == place.start);
        let nearest = starting.min_by_key(|node| node.view.end.abs_diff(place.end));
        nearest.or(word).map(|found| found.source)
    }

    /// Where the name starts that a cursor touches.
    pub fn name_at(&self, offset: u32) -> Option<Mapping> {
        let touched = self.words.iter().filter(|word| word.source.touches(offset));
        let names = touched.filter(|word| !self.text[word.view.range()].contains([' ', '\'']));
        // The key of `{a}` is written before its name.
        names.max_by_key(|word| word.source.start).copied()
    }
}
