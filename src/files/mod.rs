//! From source files to output files, for the command line, build scripts and other hosts.
//! The compiler itself never comes here unasked.

mod discovery;
mod disk;
mod job;
mod loader;

pub use discovery::{Found, find_sources};
pub use disk::{Disk, read_source};
pub use job::{Action, Builder, Job, MapMode, Outcome};
pub use loader::{FileSystem, Loader};

pub(crate) use loader::tidy;
