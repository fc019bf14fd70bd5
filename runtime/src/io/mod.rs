//! Buffered channels, and the promise that output lost at the exit is reported.

mod channel;
mod primitives;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ffi::c_int;
use core::sync::atomic::{AtomicI32, Ordering::Relaxed};

pub use channel::{Channel, with_channel};

use crate::custom::Operations;
use crate::os;
use crate::sync::Lock;
use crate::value::Value;

/// The output channels that may have something to flush.
static OUTPUTS: Lock<Vec<Arc<Channel>>> = Lock::new(Vec::new());
/// Why `flush_all` lost output of whose trouble the program had not been told; otherwise zero.
static LOSS: AtomicI32 = AtomicI32::new(0);

static OPERATIONS: Operations = Operations::handle(c"_chan", finalise);

extern "C" fn finalise(block: Value) {
    // SAFETY: the block is dead, and owned this reference.
    let channel = unsafe { block.slot(1).cast::<Arc<Channel>>().read() };
    if !channel.has_output() {
        forget(&channel);
    }
}

fn open(descriptor: c_int, is_output: bool) -> Value {
    let channel = Arc::new(Channel::new(descriptor, is_output));
    if is_output {
        OUTPUTS.lock().push(channel.clone());
    }
    OPERATIONS.allocate(channel, channel::CAPACITY)
}

fn forget(channel: &Channel) {
    if channel.is_output {
        OUTPUTS.lock().retain(|other| !core::ptr::eq(&**other, channel));
    }
}

pub fn flush_all() {
    let channels = OUTPUTS.lock().clone();
    for channel in channels.iter().rev().filter(|channel| channel.has_output()) {
        let _guard = channel.lock();
        if let Some(error) = channel.flush_quietly() {
            LOSS.store(error, Relaxed);
        }
    }
}

/// Flushes without waiting for anything, as any lock may be held.
pub fn flush_in_emergency() {
    if let Some(channels) = OUTPUTS.try_lock() {
        channels.iter().for_each(|channel| channel.flush_abruptly());
    }
}

/// Says so if output has been lost.
pub fn report_lost_output() -> bool {
    let error = LOSS.swap(0, Relaxed);
    if error != 0 {
        os::write_stderr(&[b"Fatal error: output was lost: ", os::error_message(error), b"\n"]);
    }
    error != 0
}
