//! What a word refers to, in a form that means the same in every file of a project.

use crate::symbols::SymbolId;
use compact_str::CompactString;
use std::ffi::OsStr;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::rc::Rc;

/// A real path. It is compared as text, which is quicker than by its parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct File(Rc<OsStr>);

impl File {
    pub fn new(path: &Path) -> Self {
        Self(path.as_os_str().into())
    }

    pub fn path(&self) -> &Path {
        Path::new(&*self.0)
    }
}

/// Nearly every target in one table has the same file, so more than its length is wasted.
impl Hash for File {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.len().hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Target {
    Symbol(File, SymbolId),
    /// A name of the host, or one that is defined nowhere, as this file uses it.
    Global(File, CompactString),
    /// A module. Its properties are its exports.
    Module(File),
    /// The `this` of a class's methods.
    Instance(Rc<Target>),
    Property(Rc<Target>, CompactString),
}

impl Target {
    pub fn property(self, name: &str) -> Self {
        Target::Property(Rc::new(self), name.into())
    }

    /// The file whose index knows about it.
    pub fn home(&self) -> &Path {
        match self {
            Target::Symbol(file, _) | Target::Global(file, _) | Target::Module(file) => file.path(),
            Target::Instance(owner) | Target::Property(owner, _) => owner.home(),
        }
    }

    pub fn property_name(&self) -> Option<&str> {
        if let Target::Property(_, name) = self { Some(name) } else { None }
    }

    pub fn is_export(&self) -> bool {
        matches!(self, Target::Property(owner, _) if matches!(**owner, Target::Module(_)))
    }
}
