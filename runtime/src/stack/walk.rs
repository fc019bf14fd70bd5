//! Walks the frames of fibres by their frame pointers.

use super::{Fiber, frame_table};
use crate::target::{self, Frame};
use crate::value::Slot;

/// A frame that is waiting for a call to return.
#[derive(Clone, Copy)]
pub struct Activation {
    pub resumes_at: usize,
    pub frame: *mut Frame,
}

/// The callers of `callee` within its fibre, the stubs that cross segments among them.
pub fn callers(mut callee: *mut Frame) -> impl Iterator<Item = Activation> {
    core::iter::from_fn(move || {
        // SAFETY: every frame links to its caller's, up to the end of the fibre.
        let Frame { caller, return_address } = unsafe { callee.read() };
        callee = caller;
        let activation = Activation { resumes_at: return_address, frame: caller };
        (!target::is_fiber_end(return_address)).then_some(activation)
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Skips what has not run since the last minor collection.
    Young,
    All,
}

/// Visits the roots of a fibre that is not running, and returns how many frames it saw.
#[inline(always)]
pub fn visit_fiber(fiber: &Fiber, scope: Scope, visit: &mut impl FnMut(Slot)) -> usize {
    let mut frames = 0;
    for Activation { resumes_at, frame } in callers(fiber.frame.get()) {
        if target::is_segment_end(resumes_at) {
            // SAFETY: this is a crossing's frame.
            if scope == Scope::Young && unsafe { Frame::clean_flag(frame).replace(true) } {
                break;
            }
            continue;
        }
        frames += 1;
        for &distance in frame_table::roots(resumes_at) {
            visit(frame.wrapping_byte_sub(distance as usize).cast());
        }
    }
    frames
}
