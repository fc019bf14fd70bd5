//! Removes the temporary files when a signal ends the process.
//!
//! The handler only wakes a thread, which waits for the writes under way, removes the temporary
//! folders, and lets the signal take its course.

use std::io::{self, PipeReader, Read};
use std::os::fd::IntoRawFd;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32};
use std::sync::{Condvar, Mutex, MutexGuard, Once};
use std::{fs, thread};

static IS_PENDING: AtomicBool = AtomicBool::new(false);
/// The pipe on which the handler sends the signal's number.
static PIPE: AtomicI32 = AtomicI32::new(-1);
static WORK: Mutex<Work> = Mutex::new(Work { guards: 0, folders: Vec::new() });
static GUARD_DROPPED: Condvar = Condvar::new();

struct Work {
    guards: usize,
    folders: Vec<PathBuf>,
}

fn work() -> MutexGuard<'static, Work> {
    WORK.lock().expect("no holder panics")
}

/// An interrupt waits until this is dropped. A thread holds at most one.
pub struct Guard(());

impl Guard {
    pub fn new() -> Guard {
        static HANDLERS: Once = Once::new();
        // Without a pipe or a thread to spare, a signal ends the process at once.
        HANDLERS.call_once(|| _ = install_handlers());
        stop_if_interrupted();
        work().guards += 1;
        Guard(())
    }

    pub fn remove_on_interrupt(&self, folder: &Path) {
        work().folders.push(folder.into());
    }

    pub fn forget(&self, folder: &Path) {
        work().folders.retain(|other| other != folder);
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        work().guards -= 1;
        GUARD_DROPPED.notify_one();
        stop_if_interrupted();
    }
}

fn stop_if_interrupted() {
    while IS_PENDING.load(SeqCst) {
        thread::park();
    }
}

fn install_handlers() -> io::Result<()> {
    // SAFETY: no handler is involved. A write past `ulimit -f` now fails as on a full disk.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    let (reader, writer) = io::pipe()?;
    thread::Builder::new().spawn(|| end_on_signal(reader))?;
    PIPE.store(writer.into_raw_fd(), SeqCst);
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
        // SAFETY: the handler uses only atomics and an async-signal-safe call.
        unsafe {
            if libc::signal(signal, on_signal as *const () as usize) == libc::SIG_IGN {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
    Ok(())
}

extern "C" fn on_signal(signal: i32) {
    IS_PENDING.store(true, SeqCst);
    // SAFETY: the call reads one byte, and the pipe is never closed.
    unsafe { libc::write(PIPE.load(SeqCst), [signal as u8].as_ptr().cast(), 1) };
}

fn end_on_signal(mut pipe: PipeReader) {
    let mut signal = [0];
    pipe.read_exact(&mut signal).expect("the pipe is never closed");
    let work = GUARD_DROPPED.wait_while(work(), |work| work.guards > 0).expect("no holder panics");
    for folder in &work.folders {
        // There is no one left to tell of a failure.
        let _ = fs::remove_dir_all(folder);
    }
    // SAFETY: neither call touches memory.
    unsafe {
        libc::signal(signal[0].into(), libc::SIG_DFL);
        libc::raise(signal[0].into());
    }
}
