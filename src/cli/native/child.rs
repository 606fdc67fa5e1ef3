//! The program that `run --watch` starts and stops.

use std::ffi::OsString;
use std::io;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

/// How long it may take to end by itself.
const GRACE: Duration = Duration::from_secs(2);

pub(super) fn start(words: &[OsString]) -> io::Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    #[cfg(target_os = "linux")]
    // SAFETY: `prctl` only sets the signal that the child gets when this process ends.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM);
            Ok(())
        });
    }
    command.args(words).spawn()
}

pub(super) fn stop(mut child: Child) -> io::Result<()> {
    #[cfg(unix)]
    // SAFETY: this only sends a signal, to a child that has not been waited for.
    unsafe {
        libc::kill(child.id() as i32, libc::SIGTERM);
    }
    let start = Instant::now();
    while cfg!(unix) && child.try_wait()?.is_none() && start.elapsed() < GRACE {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill()?;
    child.wait().map(drop)
}
