//! Runs a command under a time limit, and measures it.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{fmt, mem};

/// More of a stream than this is not kept.
const MAX_OUTPUT_BYTES: u64 = 1 << 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Exited(i32),
    Signalled(i32),
    TimedOut,
}

pub struct Outcome {
    pub status: Status,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub time: Duration,
    pub peak_bytes: u64,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Status::Exited(code) => write!(f, "exit status {code}"),
            Status::Signalled(signal) => write!(f, "killed by signal {signal}"),
            Status::TimedOut => write!(f, "out of time"),
        }
    }
}

pub fn measure(command: &mut Command, limit: Duration) -> io::Result<Outcome> {
    // Files, unlike pipes, need no reader to compete with the program for a processor.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let start = Instant::now();
    let mut child = command.spawn().map_err(|cause| {
        let program = command.get_program().display();
        io::Error::other(format!("Cannot run {program}: {cause}"))
    })?;
    let has_ended = ends_within(&child, limit)?;
    let time = start.elapsed();
    if !has_ended {
        child.kill()?;
    }
    let (status, usage) = reap(child)?;
    let status = match status.code() {
        _ if !has_ended => Status::TimedOut,
        Some(code) => Status::Exited(code),
        None => Status::Signalled(status.signal().unwrap_or_default()),
    };
    let peak_bytes = usage.ru_maxrss as u64 * 1024;
    Ok(Outcome { status, stdout: contents(stdout)?, stderr: contents(stderr)?, time, peak_bytes })
}

fn checked(result: libc::c_long) -> io::Result<i32> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result as i32) }
}

fn ends_within(child: &Child, limit: Duration) -> io::Result<bool> {
    // SAFETY: the descriptor is new, so nothing else owns it.
    let process = unsafe {
        OwnedFd::from_raw_fd(checked(libc::syscall(libc::SYS_pidfd_open, child.id(), 0))?)
    };
    is_readable_within(process.as_fd(), limit)
}

pub fn is_readable_within(file: BorrowedFd, limit: Duration) -> io::Result<bool> {
    let milliseconds = limit.as_millis().try_into().unwrap_or(i32::MAX);
    let mut entry = libc::pollfd { fd: file.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    loop {
        // SAFETY: `poll` is given one entry.
        match checked(unsafe { libc::poll(&mut entry, 1, milliseconds) }.into()) {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            ready => return Ok(ready? == 1),
        }
    }
}

fn reap(child: Child) -> io::Result<(ExitStatus, libc::rusage)> {
    // SAFETY: `rusage` holds only integers, and the child has not been waited for.
    unsafe {
        let (mut status, mut usage) = (0, mem::zeroed());
        checked(libc::wait4(child.id() as i32, &mut status, 0, &mut usage).into())?;
        Ok((ExitStatus::from_raw(status), usage))
    }
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
