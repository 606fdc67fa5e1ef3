//! From source files to output files, for the command line, build scripts and other hosts.
//! The compiler itself never comes here unasked.

mod build_script;
mod discovery;
mod disk;
mod job;
mod loader;
mod parallel;

pub use build_script::Build;
pub use discovery::Sources;
pub use disk::{Disk, read_source};
pub use job::{Action, Builder, Job, MapMode, Outcome};
pub use loader::{FileSystem, Loader};

pub(crate) use loader::{resolved, tidy};
pub(crate) use parallel::in_parallel;
