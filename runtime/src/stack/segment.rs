//! Stack segments: a header, the red zone, and then the frames, which grow down towards it.

use core::cell::Cell;
use core::ptr;

use mlc_abi::frames::RED_ZONE;
use mlc_abi::heap::MAX_SEGMENT;
use mlc_abi::value::WORD;

use super::{Fiber, sizing};
use crate::fail::Exception;
use crate::target::{self, Registers};
use crate::{gc, os, settings};

#[repr(C, align(16))]
pub struct Segment {
    /// The next segment, which stays linked for reuse when control leaves it.
    pub newer: Cell<*const Segment>,
    /// The bytes above the stack limit.
    pub capacity: usize,
    /// The capacity of this segment and all older ones.
    depth: usize,
}

/// Large segments bypass `malloc`, so that freeing them really gives their addresses back.
fn is_mapped(capacity: usize) -> bool {
    capacity >= MAX_SEGMENT
}

/// Frees what a past deep recursion left on this thread's stack, beyond `kept` bytes.
pub fn release_spare_segments(kept: usize) {
    let limit = target::stack_limit();
    if limit != 0 {
        let top = Segment::with_limit(limit);
        top.chain()
            .find(|spare| spare.depth >= top.depth + kept)
            .inspect(|last| last.free_spares());
    }
}

impl Segment {
    pub const LIMIT_OFFSET: usize = size_of::<Segment>() + RED_ZONE;

    pub fn create(capacity: usize, older: usize) -> Option<&'static Segment> {
        let bytes = Segment::bytes(capacity);
        // SAFETY: both give aligned memory, which only `free_chain` releases.
        unsafe {
            let memory =
                if is_mapped(capacity) { os::map_anywhere(bytes) } else { libc::malloc(bytes) };
            let segment = ptr::NonNull::new(memory.cast::<Segment>())?;
            let newer = Cell::new(ptr::null());
            segment.write(Segment { newer, capacity, depth: older + capacity });
            Some(segment.as_ref())
        }
    }

    /// There is room above the frames for a fibre's record.
    pub fn bytes(capacity: usize) -> usize {
        Segment::LIMIT_OFFSET + capacity + size_of::<Fiber>()
    }

    pub fn with_limit(limit: usize) -> &'static Segment {
        // SAFETY: a stack limit lies at a fixed distance from its segment's header.
        unsafe { &*((limit - Segment::LIMIT_OFFSET) as *const Segment) }
    }

    pub fn top(&self) -> usize {
        ptr::from_ref(self) as usize + Segment::LIMIT_OFFSET + self.capacity
    }

    /// This segment and the newer ones.
    pub fn chain(&self) -> impl Iterator<Item = &Segment> {
        // SAFETY: links are null or live.
        core::iter::successors(Some(self), |segment| unsafe { segment.newer.get().as_ref() })
    }

    /// # Safety
    /// No frame in the segment, which may be null, or in a newer one is live.
    pub unsafe fn free_chain(mut segment: *const Segment) {
        while !segment.is_null() {
            unsafe {
                let newer = (*segment).newer.get();
                match (*segment).capacity {
                    large if is_mapped(large) => os::unmap(segment as usize, Segment::bytes(large)),
                    _ => libc::free(segment.cast_mut().cast()),
                }
                segment = newer;
            }
        }
    }

    /// Frees the spare segments of the stack whose top is in this one.
    fn free_spares(&self) {
        // SAFETY: segments above the top hold no frames.
        unsafe { Segment::free_chain(self.newer.replace(ptr::null())) }
    }
}

/// Links a segment for the function about to be entered after the current one.
pub extern "C" fn grow(registers: &mut Registers) {
    const ALIGNMENT_SLACK: usize = 32;
    const MILESTONE: usize = 8 << 20;
    let current = Segment::with_limit(target::stack_limit());
    current.free_spares();
    let needed = (registers.entry().frame_bytes as usize + ALIGNMENT_SLACK).next_multiple_of(16);
    let usual = (2 * current.depth + Segment::LIMIT_OFFSET).min(MAX_SEGMENT);
    let allowed = settings::STACK_WORDS.get().saturating_mul(WORD).saturating_sub(current.depth);
    let capacity = needed.max(usual.min(allowed) / 16 * 16);
    // A runaway leaves some memory to the handler of its exception, and to other domains.
    let is_milestone = (current.depth + capacity) / MILESTONE > current.depth / MILESTONE;
    let is_allowed = capacity <= allowed && (!is_milestone || os::has_room(3 * MILESTONE));
    let segment = is_allowed.then(|| Segment::create(capacity, current.depth));
    match segment.flatten() {
        Some(segment) => current.newer.set(segment),
        None => Exception::stack_overflow().raise(),
    }
    if current.depth == current.capacity {
        sizing::note_outgrown();
    }
    // Only a fibre can be dropped with its segments, and it starts with small ones.
    if capacity < MAX_SEGMENT {
        gc::note_external(capacity);
    }
}
