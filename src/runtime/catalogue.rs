//! The helpers, read from their files.
//!
//! A helper is a function or a `var` at the left margin, and needs each helper that it names. A
//! line that ends in `// with $name` is only written beside that helper.

use rustc_hash::FxHashMap;
use std::sync::{LazyLock, OnceLock};

macro_rules! files {
    ($($name:ident)*) => { [$(include_str!(concat!(stringify!($name), ".js"))),*] };
}

#[rustfmt::skip]
const FILES: &[&str] = &files![
    task guarded stack launch replay same inside tail once uncaught thenable await_call trace tick
    fan_out held all scope bound within signal race generator iterator yield_all async_iterator
    async_yield async_yield_all feed stream_feed intake iterator_of is_thenable items key_text take
    stride slice default_export owns object own_key constructor_of class members field entry spread
    flatten pull key merge omit construct given power big_integer texts import_meta moved latch
    load_later import_all namespace inherit
];

pub(super) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::read);

#[derive(Default)]
pub(super) struct Catalogue {
    pub definitions: Vec<Definition>,
    indexes: FxHashMap<&'static str, usize>,
}

pub(super) struct Definition {
    /// With the comments, up to the next definition.
    text: &'static str,
    lines: OnceLock<Vec<Line>>,
}

pub(super) struct Line {
    pub code: &'static str,
    /// The index of the helper without which it is left out.
    pub companion: Option<usize>,
    /// Those of the helpers that it names.
    pub needs: Vec<usize>,
}

impl Catalogue {
    fn read() -> Self {
        let mut catalogue = Self::default();
        for file in FILES {
            let later_lines = file.match_indices('\n').map(|(offset, _)| offset + 1);
            let mut starts = std::iter::once(0).chain(later_lines);
            let mut next = || starts.find_map(|start| Some((start, defined(&file[start..])?)));
            let mut current = next();
            while let Some((start, name)) = current {
                current = next();
                let text = &file[start..current.map_or(file.len(), |(end, _)| end)];
                catalogue.indexes.insert(name, catalogue.definitions.len());
                catalogue.definitions.push(Definition { text, lines: OnceLock::new() });
            }
        }
        catalogue
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        self.indexes.get(name).copied()
    }

    /// Without the comments, which are for this project's readers, and without blank lines.
    pub fn lines(&self, helper: usize) -> &[Line] {
        let Definition { text, lines } = &self.definitions[helper];
        let is_code = |line: &&str| line.trim_start().starts_with(|first| !"/*".contains(first));
        let read = |line: &'static str| {
            let (code, companion) = line.split_once(" // with ").unwrap_or((line, ""));
            Line { code, companion: self.index(companion), needs: self.named_in(code).collect() }
        };
        lines.get_or_init(|| text.lines().filter(is_code).map(read).collect())
    }

    fn named_in(&self, code: &str) -> impl Iterator<Item = usize> {
        let signs = code.match_indices('$').filter(|(start, _)| !code[..*start].ends_with('.'));
        signs.filter_map(|(start, _)| self.index(name_at(&code[start..])))
    }
}

fn defined(line: &'static str) -> Option<&'static str> {
    line.strip_prefix("function ").or_else(|| line.strip_prefix("var ")).map(name_at)
}

fn name_at(code: &str) -> &str {
    let end = code.find(|letter: char| letter != '$' && !letter.is_ascii_alphanumeric());
    &code[..end.unwrap_or(code.len())]
}
