//! What one source file shows to those that import or include it.

use crate::symbols::Known;
use compact_str::CompactString;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Interface {
    pub exports: indexmap::IndexMap<CompactString, Exported, FxBuildHasher>,
    /// It may have further exports: it sets some by hand, or cannot be read.
    pub is_open: bool,
    /// It imports files of the program, and so may be part of a cycle.
    pub has_own_imports: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Exported {
    pub known: Known,
    /// For a function, the optional parameters that keep a function for themselves.
    pub keepers: Vec<usize>,
    pub is_class: bool,
    /// It is a generator that waits.
    pub is_async: bool,
    /// It is first set after a wait of the top level.
    pub is_late: bool,
    /// For `export {name} from 'path'`, that path and name.
    pub origin: Option<(String, CompactString)>,
}

impl Exported {
    pub const UNKNOWN: Self = Self {
        known: Known::Nothing,
        keepers: Vec::new(),
        is_class: false,
        is_async: false,
        is_late: false,
        origin: None,
    };
}
