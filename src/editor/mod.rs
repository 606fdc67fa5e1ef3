//! What an editor asks about a project, answered from its analyses. `server` speaks the protocol.

mod calls;
mod colours;
mod completion;
mod defining;
mod describing;
mod folding;
mod index;
mod indexing;
mod linking;
mod navigation;
mod paths;
mod positions;
mod project;
mod renaming;
mod signature;
mod target;
mod texts;
mod view;

pub(crate) use colours::{Colour, Coloured};
pub(crate) use completion::{Suggestion, SuggestionKind};
pub(crate) use folding::FoldKind;
pub(crate) use index::{Definition, Kind, Usage};
pub(crate) use positions::{Lines, Position, Range};
pub(crate) use project::Project;
pub(crate) use texts::Texts;
pub(crate) use view::View;
