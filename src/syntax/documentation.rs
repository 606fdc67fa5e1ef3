//! `##` lines, which document what follows them.

use super::reader::Reader;
use crate::semantic::Documentation;
use crate::source::BLANKS;

impl Reader<'_> {
    /// That of the line which is about to be read.
    pub fn documentation(&self) -> Option<Box<Documentation>> {
        let start = self.documented_from? as usize;
        let above = self.source.get(start..self.line.statement)?.trim_end_matches(BLANKS);
        // The first piece is the end of the last statement's line.
        let above = if start == 0 { above } else { above.split_once('\n')?.1 };
        let mut lines: Vec<_> = above.lines().rev().map_while(text_of).collect();
        lines.reverse();
        (!lines.is_empty()).then(|| Box::new(Documentation(lines.join("\n"))))
    }
}

fn text_of(line: &str) -> Option<&str> {
    let rest = line.trim_matches(BLANKS).strip_prefix("##")?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix(' ') }
}
