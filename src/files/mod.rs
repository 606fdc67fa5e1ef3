//! From source files to output files, for the command line, build scripts and other hosts.
//! The compiler itself never comes here unasked.

mod build_script;
mod discovery;
mod disk;
mod job;
mod package;
mod shared_helpers;

pub use crate::loader::{Commit, FileSystem, Loader};
pub use build_script::Build;
pub use discovery::Sources;
pub use disk::{Disk, read_source};
pub use job::{Action, Job, JobRunner, MapMode, Outcome};
