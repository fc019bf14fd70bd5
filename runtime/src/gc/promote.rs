//! Copies young blocks to the major heap, depth first, so that they lie in the order of a
//! traversal. With `RACING`, other domains promote too, and a block goes to whoever first swaps
//! its header for the address of a copy; one that runs out of work takes some of theirs.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};

use mlc_abi::value::{WORD, tag};

use super::Allocator;
use super::sharing::{Exchange, STINT};
use super::space::Hole;
use crate::stack::Fiber;
use crate::stack::walk::{Scope, visit_fiber};
use crate::target::{prefetch, prefetch_block};
use crate::value::{Header, Slot, Value};
use crate::waiting;

/// Blocks that were allocated together tend to survive together, so promoting one prefetches the
/// nursery this far to either side.
const NEIGHBOURHOOD: usize = 1024;

/// A slot, and the young block that it holds.
pub type Reference = (Slot, Value);

pub static EXCHANGE: Exchange<Vec<Reference>> = Exchange::new();

pub struct Promoter<'a, const RACING: bool> {
    allocator: &'a mut Allocator,
    /// The fibres of promoted continuations, whose frames are still to be visited.
    suspended: Vec<&'static Fiber>,
    pub promoted_bytes: usize,
}

impl<'a, const RACING: bool> Promoter<'a, RACING> {
    pub fn new(allocator: &'a mut Allocator) -> Self {
        Promoter { allocator, suspended: Vec::new(), promoted_bytes: 0 }
    }

    #[inline(always)]
    pub fn promote(&mut self, slot: Slot) {
        // SAFETY: a root is a readable word. Another domain may be updating it too, to the same.
        let value = unsafe { slot.read_volatile() };
        if value.is_young() {
            self.promote_graph((slot, value));
        }
    }

    #[inline(never)]
    fn promote_graph(&mut self, first: Reference) {
        let mut hole = self.allocator.hole;
        let (mut next, mut steps) = (Some(first), 0usize);
        while let Some(reference) = next.or_else(|| self.allocator.pending.pop()) {
            next = self.step(reference, &mut hole);
            steps += 1;
            if RACING && steps % STINT == 0 {
                self.offer();
            }
        }
        self.allocator.hole = hole;
    }

    /// Offers the older half of what is pending, which is likely to be the larger.
    #[cold]
    fn offer(&mut self) {
        let pending = &mut self.allocator.pending;
        let half = if waiting::is_crowded() { 0 } else { pending.len() / 2 };
        let displaced = EXCHANGE.offer(|| (half > 0).then(|| pending.drain(..half).collect()));
        pending.extend(displaced.unwrap_or_default());
    }

    pub fn take_over(&mut self, mut references: Vec<Reference>) {
        if let Some(first) = references.pop() {
            self.allocator.pending.append(&mut references);
            self.promote_graph(first);
        }
    }

    /// Promotes what the frames of promoted continuations hold, and returns how many it saw.
    pub fn visit_suspended(&mut self) -> usize {
        let mut frames = 0;
        while let Some(fiber) = self.suspended.pop() {
            frames += visit_fiber(fiber, Scope::Young, &mut |slot| self.promote(slot));
        }
        frames
    }

    /// Updates one slot. Returns the first young field of a new copy, and leaves the rest pending.
    #[inline(always)]
    fn step(&mut self, (slot, block): Reference, hole: &mut Hole) -> Option<Reference> {
        let header = Self::header(block);
        if let Some(copy) = header.destination() {
            update(slot, copy);
            return None;
        }
        prefetch(block.0 + NEIGHBOURHOOD);
        prefetch(block.0 - NEIGHBOURHOOD);
        let mut first_value = 0;
        if header.tag() >= tag::CONTINUATION {
            if header.tag() == tag::FORWARD
                && let Some(target) = Self::shortcut(block)
            {
                return Self::redirect(slot, target);
            }
            first_value = block.first_value_field_given(header);
        }
        let copy = self.allocate(header, hole);
        // Others read the copy's header as soon as it is claimed, and nothing else until all stop.
        copy.set_header(header);
        if !Self::claim(block, header, copy) {
            return Some((slot, block));
        }
        update(slot, copy);
        self.promoted_bytes += header.bytes();
        if header.tag() >= tag::CONTINUATION {
            self.copy_unusual(block, copy, first_value);
        }
        let mut next = None;
        for index in (first_value..header.words()).rev() {
            let field = block.field(index);
            copy.init_field(index, field);
            if field.is_young() {
                prefetch_block(field);
                if let Some(later) = next.replace((copy.slot(index), field)) {
                    self.allocator.pending.push(later);
                }
            }
        }
        next
    }

    #[inline(always)]
    fn allocate(&mut self, header: Header, hole: &mut Hole) -> Value {
        let address = hole.take(header.bytes()).unwrap_or_else(|| {
            self.allocator.hole = *hole;
            let address = self.allocator.allocate_or_exit(header.bytes());
            *hole = self.allocator.hole;
            address
        });
        Value(address + WORD)
    }

    /// Copies the words that are not values.
    #[inline(always)]
    fn copy_unusual(&mut self, block: Value, copy: Value, words: usize) {
        match words {
            0 if copy.tag() == tag::CONTINUATION => self.note_continuation(block),
            0 => {}
            1..=4 => {
                for index in [0, (words - 1) / 2, words / 2, words - 1] {
                    copy.init_field(index, block.field(index));
                }
            }
            // SAFETY: both blocks are this long.
            _ => unsafe { copy.slot(0).copy_from_nonoverlapping(block.slot(0), words) },
        }
    }

    #[cold]
    fn note_continuation(&mut self, block: Value) {
        self.suspended.extend(Fiber::suspended_in(block));
    }

    #[inline(always)]
    fn header_word(block: Value) -> &'static AtomicUsize {
        // SAFETY: a header is an aligned word.
        unsafe { AtomicUsize::from_ptr(block.header_address().cast()) }
    }

    #[inline(always)]
    fn header(block: Value) -> Header {
        Header(Self::header_word(block).load(Ordering::Acquire))
    }

    /// Declares `copy` to be the block's new self, unless another domain was first.
    #[inline(always)]
    fn claim(block: Value, header: Header, copy: Value) -> bool {
        let moved = Header::moved_to(copy);
        if !RACING {
            block.set_header(moved);
            return true;
        }
        let word = Self::header_word(block);
        word.compare_exchange(header.0, moved.0, Ordering::AcqRel, Ordering::Acquire).is_ok()
    }

    /// What a forced lazy value can be replaced by, if that cannot be mistaken for another.
    #[inline(always)]
    fn shortcut(forward: Value) -> Option<Value> {
        let target = forward.field(0);
        if target.is_int() {
            return Some(target);
        }
        let mut header = Self::header(target);
        if let Some(copy) = header.destination().filter(|_| target.is_young()) {
            header = copy.header();
        }
        (!crate::value::resembles_lazy(header.tag())).then_some(target)
    }

    fn redirect(slot: Slot, target: Value) -> Option<Reference> {
        if target.is_young() {
            return Some((slot, target));
        }
        update(slot, target);
        None
    }
}

#[inline(always)]
fn update(slot: Slot, value: Value) {
    // SAFETY: the slot is a root, or a field of a copy.
    unsafe { *slot = value };
}
