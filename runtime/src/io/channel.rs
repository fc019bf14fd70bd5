//! A channel's buffer and its file descriptor.
//!
//! Any system call may let other domains collect, and an interrupted one runs signal handlers,
//! which may use the same channel. So the state is in cells, and is read afresh after each.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::cell::{Cell, UnsafeCell};
use core::ffi::c_int;
use core::mem::MaybeUninit;
use core::slice;

use crate::fail::{Exception, Fallible, OrRaise};
use crate::roots::{Root, with_roots};
use crate::sync::BlockingMutex;
use crate::value::Value;
use crate::{os, poll, world};

pub const CAPACITY: usize = 64 << 10;
const CLOSED: c_int = -1;

pub struct Channel {
    /// The next byte to read or to write.
    cursor: Cell<usize>,
    /// The end of the input in the buffer, or of the room for output that needs no flush after it.
    limit: Cell<usize>,
    buffer: Box<MaybeUninit<UnsafeCell<[u8; CAPACITY]>>>,
    pub descriptor: Cell<c_int>,
    /// The descriptor's position in its file.
    offset: Cell<i64>,
    pub is_output: bool,
    is_buffered: Cell<bool>,
    /// How much output was waiting when the program was last told of an error.
    reported: Cell<usize>,
    mutex: BlockingMutex,
    /// How many times the mutex is held.
    holds: Cell<u32>,
}

// SAFETY: the cells are used under the mutex, or while no other thread can run or holds it.
unsafe impl Send for Channel {}
unsafe impl Sync for Channel {}

pub struct Locked<'a>(&'a Channel);

impl Drop for Locked<'_> {
    fn drop(&mut self) {
        self.0.holds.update(|count| count - 1);
        self.0.mutex.unlock();
    }
}

/// Runs `body`, which may collect, with the channel locked and `other` rooted.
#[inline(never)]
pub fn with_channel<R>(
    block: Value,
    other: Value,
    body: impl FnOnce(&Channel, &Root) -> Fallible<R>,
) -> R {
    let channel = Channel::of(block);
    with_roots([block, other], |[_, other]| {
        let _guard = channel.lock();
        body(channel, other)
    })
    .or_raise()
}

fn error(code: c_int) -> Exception {
    if code == libc::EAGAIN { Exception::blocked_io() } else { Exception::os_error(code) }
}

fn system_call(call: impl FnOnce() -> isize) -> Result<usize, c_int> {
    usize::try_from(world::blocking(call)).map_err(|_| os::errno())
}

impl Channel {
    pub fn new(descriptor: c_int, is_output: bool) -> Channel {
        Channel {
            cursor: Cell::new(0),
            limit: Cell::new(if is_output { CAPACITY } else { 0 }),
            buffer: Box::new_uninit(),
            descriptor: Cell::new(descriptor),
            // SAFETY: harmless for any descriptor.
            offset: Cell::new(unsafe { libc::lseek(descriptor, 0, libc::SEEK_CUR) }),
            is_output,
            is_buffered: Cell::new(true),
            reported: Cell::new(0),
            mutex: BlockingMutex::recursive(),
            holds: Cell::new(0),
        }
    }

    /// Valid while the block is alive.
    pub fn of<'a>(block: Value) -> &'a Channel {
        block.payload::<Arc<Channel>>()
    }

    /// Until a second thread starts, there is no need.
    pub fn lock(&self) -> Option<Locked<'_>> {
        (world::is_parallel() && self.mutex.lock() == 0).then(|| {
            self.holds.update(|count| count + 1);
            Locked(self)
        })
    }

    fn at(&self, index: usize) -> *mut u8 {
        UnsafeCell::raw_get(self.buffer.as_ptr()).cast::<u8>().wrapping_add(index)
    }

    /// The next `count` bytes of the buffer, to read or to fill, if that needs nothing more.
    #[inline(always)]
    pub fn take_quickly<'a>(&self, count: usize) -> Option<&'a mut [u8]> {
        let is_free = !world::has_domains() && self.holds.get() == 0;
        (is_free && self.cursor.get() + count <= self.limit.get()).then(|| self.take(count))
    }

    /// Advances over bytes that are known to be there.
    pub fn take<'a>(&self, count: usize) -> &'a mut [u8] {
        let start = self.cursor.replace(self.cursor.get() + count);
        // SAFETY: the cursor stays within the buffer.
        unsafe { slice::from_raw_parts_mut(self.at(start), count) }
    }

    pub fn position(&self) -> i64 {
        let ahead = if self.is_output { 0 } else { self.limit.get() };
        self.offset.get() + self.cursor.get() as i64 - ahead as i64
    }

    fn move_descriptor(&self, offset: i64, whence: c_int) -> Fallible<i64> {
        // SAFETY: harmless for any arguments.
        match unsafe { libc::lseek(self.descriptor.get(), offset, whence) } {
            -1 => Err(error(os::errno())),
            position => Ok(position),
        }
    }

    pub fn seek(&self, target: i64) -> Fallible<()> {
        if self.is_output {
            self.flush()?;
        } else {
            let buffered = self.offset.get() - self.limit.get() as i64..=self.offset.get();
            if self.descriptor.get() != CLOSED && buffered.contains(&target) && target >= 0 {
                self.cursor.set((target - buffered.start()) as usize);
                return Ok(());
            }
        }
        self.offset.set(self.move_descriptor(target, libc::SEEK_SET)?);
        if !self.is_output {
            self.cursor.set(0);
            self.limit.set(0);
        }
        Ok(())
    }

    pub fn file_size(&self) -> Fallible<i64> {
        let here = self.move_descriptor(0, libc::SEEK_CUR)?;
        let size = self.move_descriptor(0, libc::SEEK_END)?;
        self.move_descriptor(here, libc::SEEK_SET)?;
        Ok(size)
    }

    /// Later reads and writes fail.
    pub fn close(&self) -> Fallible<()> {
        let descriptor = self.descriptor.replace(CLOSED);
        self.offset.set(self.position());
        self.cursor.set(0);
        self.limit.set(0);
        if descriptor == CLOSED {
            return Ok(());
        }
        // SAFETY: the channel owned the descriptor.
        system_call(|| unsafe { libc::close(descriptor) as isize }).map(drop).map_err(error)
    }
}

/// Output.
impl Channel {
    pub fn has_output(&self) -> bool {
        self.is_output && self.cursor.get() > 0
    }

    pub fn is_buffered(&self) -> bool {
        self.is_buffered.get()
    }

    pub fn set_buffered(&self, buffered: bool) -> Fallible<()> {
        self.is_buffered.set(buffered);
        self.limit.set(if buffered && self.descriptor.get() != CLOSED { CAPACITY } else { 0 });
        if buffered { Ok(()) } else { self.flush() }
    }

    fn write_call(&self) -> isize {
        // SAFETY: the buffer is filled up to the cursor.
        unsafe { libc::write(self.descriptor.get(), self.at(0).cast(), self.cursor.get()) }
    }

    fn discard_written(&self, count: usize) {
        let left = self.cursor.get() - count;
        // SAFETY: both ranges lie in the buffer.
        unsafe { self.at(0).copy_from(self.at(count), left) };
        self.cursor.set(left);
        self.offset.set(self.offset.get() + count as i64);
        self.reported.set(0);
    }

    fn write_some(&self) -> Fallible<()> {
        match system_call(|| self.write_call()) {
            Ok(count) => self.discard_written(count),
            Err(libc::EINTR) => {}
            Err(code) => {
                self.reported.set(self.cursor.get());
                return Err(error(code));
            }
        }
        // A signal also cuts a write short.
        if self.has_output() { poll::run_pending() } else { Ok(()) }
    }

    pub fn flush(&self) -> Fallible<()> {
        while self.has_output() {
            self.write_some()?;
        }
        Ok(())
    }

    /// Returns the error, unless the program has already had it for this output.
    pub(super) fn flush_quietly(&self) -> Option<c_int> {
        while self.has_output() {
            match system_call(|| self.write_call()) {
                Ok(count) => self.discard_written(count),
                Err(libc::EINTR) => {}
                Err(libc::EAGAIN) => os::wait_until_writable(self.descriptor.get()),
                Err(code) => {
                    let is_news = self.reported.replace(self.cursor.get()) != self.cursor.get();
                    return is_news.then_some(code);
                }
            }
        }
        None
    }

    pub(super) fn flush_abruptly(&self) {
        while self.has_output()
            && let Ok(count) = usize::try_from(self.write_call())
        {
            self.discard_written(count);
        }
    }

    /// `source` is asked again after anything that may have moved it.
    pub fn write<'a>(&self, source: impl Fn() -> &'a [u8]) -> Fallible<()> {
        let mut done = 0;
        while done < source().len() {
            if self.descriptor.get() == CLOSED {
                return Err(error(libc::EBADF));
            }
            let count = (source().len() - done).min(CAPACITY - self.cursor.get());
            self.take(count).copy_from_slice(&source()[done..done + count]);
            done += count;
            if done < source().len() {
                self.write_some()?;
            }
        }
        if self.is_buffered() { Ok(()) } else { self.flush() }
    }
}

/// Input.
impl Channel {
    pub fn unread<'a>(&self) -> &'a [u8] {
        let count = self.limit.get() - self.cursor.get();
        // SAFETY: the buffer is filled up to the limit.
        unsafe { slice::from_raw_parts(self.at(self.cursor.get()), count) }
    }

    /// Reads more after what is unread; false at the end of the file or of the buffer.
    pub fn read_more(&self) -> Fallible<bool> {
        loop {
            let kept = self.unread().len();
            if kept == CAPACITY {
                return Ok(false);
            }
            // SAFETY: all the ranges lie in the buffer.
            unsafe { self.at(0).copy_from(self.at(self.cursor.replace(0)), kept) };
            self.limit.set(kept);
            let (descriptor, room) = (self.descriptor.get(), self.at(kept).cast());
            match system_call(|| unsafe { libc::read(descriptor, room, CAPACITY - kept) }) {
                Ok(count) => {
                    self.limit.set(kept + count);
                    self.offset.set(self.offset.get() + count as i64);
                    return Ok(count > 0);
                }
                Err(libc::EINTR) => poll::run_pending()?,
                Err(code) => return Err(error(code)),
            }
        }
    }

    /// Up to `wanted` bytes; none only at the end of the file.
    pub fn read<'a>(&self, wanted: usize) -> Fallible<&'a [u8]> {
        if wanted > 0 && self.unread().is_empty() {
            self.read_more()?;
        }
        Ok(self.take(wanted.min(self.unread().len())))
    }

    /// Passes `wanted` bytes to `sink` in pieces, and returns how many the file had.
    pub fn read_fully(&self, wanted: usize, mut sink: impl FnMut(&[u8])) -> Fallible<usize> {
        let mut done = 0;
        while let piece @ [_, ..] = self.read(wanted - done)? {
            sink(piece);
            done += piece.len();
        }
        Ok(done)
    }
}
