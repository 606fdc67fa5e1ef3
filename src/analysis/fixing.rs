//! Applies the safe fixes.

use super::{Analysis, Depth, Subject};
use crate::options::Options;
use crate::source::Span;
use std::collections::BTreeMap;

/// A line shows one syntax error at a time, so this bounds those of a single line.
const MOST_ROUNDS: usize = 1000;

/// A file after [`fix`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fixed {
    /// With its own byte order mark and line ends.
    pub text: String,
    /// How many mistakes were mended.
    pub count: usize,
}

/// Applies safe fixes until none is left.
///
/// ```
/// let fixed = asyncify::fix("const now = new Date();\n", &asyncify::Options::default());
/// assert_eq!((&*fixed.text, fixed.count), ("now: *Date()\n", 3));
/// ```
pub fn fix(source: &str, options: &Options) -> Fixed {
    let mut fixed = Fixed { text: source.to_owned(), count: 0 };
    for _ in 0..MOST_ROUNDS {
        let analysis = Subject::entry(options, Depth::Problems).analyse(fixed.text.as_bytes());
        let round = one_round(&fixed.text, &analysis);
        if round.text == fixed.text {
            break;
        }
        fixed = Fixed { count: fixed.count + round.count, ..round };
    }
    fixed
}

fn one_round(saved: &str, analysis: &Analysis<'_>) -> Fixed {
    let repairs = analysis.problems.iter().flat_map(|problem| &problem.repairs);
    // By where they start. A repair that touches an earlier one waits for the next round.
    let mut edits: BTreeMap<u32, &(Span, String)> = BTreeMap::new();
    let mut count = 0;
    for repair in repairs.filter(|repair| repair.is_safe) {
        let is_taken = |span: Span| {
            edits
                .range(..=span.end)
                .next_back()
                .is_some_and(|(_, (other, _))| other.end >= span.start)
        };
        if !repair.edits.iter().any(|(span, _)| is_taken(*span)) {
            edits.extend(repair.edits.iter().map(|edit| (edit.0.start, edit)));
            count += 1;
        }
    }
    let mut text = String::with_capacity(saved.len());
    let mut done = 0;
    for (span, replacement) in edits.into_values() {
        let range = analysis.source.saved_range(*span);
        text += &saved[done..range.start];
        text += &replacement.replace('\n', analysis.source.saved_line_end());
        done = range.end;
    }
    text += &saved[done..];
    Fixed { text, count }
}
