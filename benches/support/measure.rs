//! Runs a command with its output dropped, and prints its status, CPU milliseconds, wall
//! milliseconds and peak kilobytes. Node cannot ask the kernel for those of a child.

#[cfg(not(unix))]
fn main() -> std::io::Result<()> {
    Err(std::io::Error::other("the benchmarks need a Unix system"))
}

#[cfg(unix)]
fn main() -> std::io::Result<()> {
    use std::process::{Command, Stdio};
    use std::time::Instant;

    let words: Vec<String> = std::env::args().skip(1).collect();
    let start = Instant::now();
    let status = Command::new(&words[0])
        .args(&words[1..])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()?;
    let wall = start.elapsed().as_secs_f64() * 1e3;
    // SAFETY: `rusage` is plain numbers, and `getrusage` only fills it in.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let milliseconds = |time: libc::timeval| time.tv_sec as f64 * 1e3 + time.tv_usec as f64 / 1e3;
    let cpu = milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime);
    println!("{} {cpu} {wall} {}", status.code().unwrap_or(-1), usage.ru_maxrss);
    Ok(())
}
