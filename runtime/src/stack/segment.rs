//! Stack segments: a header, the red zone, and then the frames, which grow down towards it.

use core::cell::Cell;
use core::ptr;

use mlc_abi::frames::RED_ZONE;
use mlc_abi::heap::MAX_SEGMENT;
use mlc_abi::value::WORD;

use crate::fail::Exception;
use crate::target::{self, Registers};
use crate::{gc, settings};

const GROWTH: usize = 4;
/// A stack keeps this much of its unused segments through a major collection.
const SPARE_BYTES: usize = 16 << 20;

#[repr(C, align(16))]
pub struct Segment {
    /// The next segment, which stays linked for reuse when control leaves it.
    pub newer: Cell<*const Segment>,
    /// The bytes above the stack limit.
    pub capacity: usize,
    /// The capacity of this segment and all older ones.
    depth: usize,
}

impl Segment {
    pub const LIMIT_OFFSET: usize = size_of::<Segment>() + RED_ZONE;

    /// `trailer` bytes above the frames are the caller's.
    pub fn create(capacity: usize, older: usize, trailer: usize) -> Option<&'static Segment> {
        let bytes = Segment::LIMIT_OFFSET + capacity + trailer;
        // SAFETY: `malloc` gives aligned memory or null. It is freed only by `free_chain`.
        unsafe {
            let segment = ptr::NonNull::new(libc::malloc(bytes).cast::<Segment>())?;
            let newer = Cell::new(ptr::null());
            segment.write(Segment { newer, capacity, depth: older + capacity });
            Some(segment.as_ref())
        }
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
                libc::free(segment.cast_mut().cast());
                segment = newer;
            }
        }
    }

    /// Frees the spare segments of the stack whose top is in this one.
    pub fn free_spares(&self) {
        // SAFETY: segments above the top hold no frames.
        unsafe { Segment::free_chain(self.newer.replace(ptr::null())) }
    }

    pub fn trim_spares(&self) {
        if let Some(last) = self.chain().find(|spare| spare.depth > self.depth + SPARE_BYTES) {
            last.free_spares();
        }
    }
}

/// Links a segment for the function about to be entered after the current one.
pub extern "C" fn grow(registers: &mut Registers) {
    const ALIGNMENT_SLACK: usize = 32;
    let current = Segment::with_limit(target::stack_limit());
    current.free_spares();
    let needed = (registers.entry().frame_bytes as usize + ALIGNMENT_SLACK).next_multiple_of(16);
    let usual = ((current.capacity + Segment::LIMIT_OFFSET) * GROWTH).min(MAX_SEGMENT);
    let allowed = settings::STACK_WORDS.get().saturating_mul(WORD).saturating_sub(current.depth);
    let capacity = needed.max(usual.min(allowed) / 16 * 16);
    let segment = (capacity <= allowed).then(|| Segment::create(capacity, current.depth, 0));
    match segment.flatten() {
        Some(segment) => current.newer.set(segment),
        None => Exception::stack_overflow().raise(),
    }
    // Only a fibre can be dropped with its segments, and it starts with small ones.
    if capacity < MAX_SEGMENT {
        gc::note_external(capacity);
    }
}
