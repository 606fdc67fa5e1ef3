//! `asyncify completions SHELL` and `asyncify man`

use super::{Arguments, Failed, Invocation};
use clap::CommandFactory;

impl Invocation {
    pub(super) fn completions(&self, shell: clap_complete::Shell) -> Result<(), Failed> {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Arguments::command(), "asyncify", &mut script);
        self.print(&String::from_utf8_lossy(&script))
    }

    pub(super) fn man_page(&self) -> Result<(), Failed> {
        let mut page = Vec::new();
        clap_mangen::Man::new(Arguments::command()).render(&mut page).map_err(|_| Failed(1))?;
        self.print(&String::from_utf8_lossy(&page))
    }
}
