//! The typed view: a file as straight-line JavaScript, for TypeScript to check. It is never run.
//!
//! A wait becomes an expression with the type of its result, so the code keeps its order, its
//! blocks and its narrowing. `view.d.ts` declares the helpers. The view's own names have a `$`.

mod classes;
mod documentation;
mod expressions;
mod functions;
mod loops;
mod mappings;
mod modules;
mod patterns;
mod statements;
mod survey;
mod waits;
mod writer;

pub(crate) use mappings::{Mapping, TypedView};

use crate::analysis::Analysis;
use crate::limits::with_deep_stack;
use crate::options::Options;
use survey::Survey;
use writer::Writer;

pub(crate) const DECLARATIONS: &str = include_str!("view.d.ts");

/// The analysis must have its tokens. The file may be broken.
pub(crate) fn typed_view(analysis: &mut Analysis<'_>, options: &Options) -> TypedView {
    with_deep_stack(|| {
        let survey = Survey::of(&mut analysis.program);
        let mut writer = Writer::new(analysis, options, &survey);
        writer.file(&analysis.program);
        writer.finish()
    })
}
