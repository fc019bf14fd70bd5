//! Copies young blocks to the major heap, depth first, so that they lie in the order of a
//! traversal. Domains that promote at once keep each to its own nursery, so no block is contested.

use alloc::vec::Vec;

use mlc_abi::heap::DOMAIN_SHIFT;
use mlc_abi::value::{WORD, tag};

use super::Allocator;
use super::space::Hole;
use super::statistics::PROMOTED_BYTES;
use crate::domain::Domain;
use crate::stack::Fiber;
use crate::stack::walk::{Scope, visit_fiber};
use crate::target::{prefetch, prefetch_block};
use crate::value::{Header, Slot, Value};

/// Blocks that were allocated together tend to survive together, so promoting one prefetches the
/// nursery this far to either side.
const NEIGHBOURHOOD: usize = 1024;

/// How many roots ahead a block is prefetched. Its slot is, twice as far ahead.
const AHEAD: usize = 12;

/// Scanning a frame costs about as much as copying this many bytes.
pub const FRAME_COST: usize = 16;

/// A slot, and the young block that it holds.
pub type Reference = (Slot, Value);

pub struct Promoter<'a> {
    allocator: &'a mut Allocator,
    /// A young address is out of bounds if it differs from `home` in these bits.
    bounds: usize,
    home: usize,
    /// The slots that have been left holding a block of another nursery.
    pub postponed: Vec<Slot>,
    /// The fibres of promoted continuations, whose frames are still to be visited.
    suspended: Vec<&'static Fiber>,
    promoted_bytes: usize,
    frames: usize,
}

impl<'a> Promoter<'a> {
    /// It promotes from the nursery of `only`, or else from all.
    pub fn new(allocator: &'a mut Allocator, only: Option<&Domain>) -> Self {
        Promoter {
            allocator,
            bounds: only.map_or(0, |_| usize::MAX << DOMAIN_SHIFT),
            home: only.map_or(0, |domain| domain.nursery.boundary()),
            postponed: Vec::new(),
            suspended: Vec::new(),
            promoted_bytes: 0,
            frames: 0,
        }
    }

    #[inline(always)]
    fn is_out_of_bounds(&self, young: Value) -> bool {
        (young.0 ^ self.home) & self.bounds != 0
    }

    #[inline(always)]
    pub fn promote(&mut self, slot: Slot) {
        if read(slot).is_young() {
            self.promote_all(&[slot]);
        }
    }

    #[inline(never)]
    pub fn promote_all(&mut self, slots: &[Slot]) {
        let mut hole = self.allocator.hole;
        for (index, &slot) in slots.iter().enumerate() {
            if let Some(&later) = slots.get(index + 2 * AHEAD) {
                prefetch(later as usize);
                prefetch_block(read(slots[index + AHEAD]));
            }
            let mut next = Some((slot, read(slot))).filter(|(_, value)| value.is_young());
            while let Some(reference) = next {
                next = self.step(reference, &mut hole).or_else(|| self.allocator.pending.pop());
            }
        }
        self.allocator.hole = hole;
    }

    pub fn visit_frames(&mut self, fiber: &Fiber) {
        self.frames += visit_fiber(fiber, Scope::Young, &mut |slot| self.promote(slot));
    }

    /// Promotes what the frames of promoted continuations hold.
    pub fn visit_suspended(&mut self) {
        while let Some(innermost) = self.suspended.pop() {
            self.suspended.iter().nth_back(AHEAD / 4).inspect(|later| later.prefetch());
            innermost.ancestry().for_each(|fiber| self.visit_frames(fiber));
        }
    }

    /// Returns the cost of all that it has done, in bytes copied.
    pub fn finish(&mut self) -> usize {
        self.visit_suspended();
        PROMOTED_BYTES.add(self.promoted_bytes);
        self.allocator.totals.promoted += self.promoted_bytes;
        self.promoted_bytes + self.frames * FRAME_COST
    }

    /// Updates one slot. Returns the first young field of a new copy, and leaves the rest pending.
    #[inline(always)]
    fn step(&mut self, (slot, block): Reference, hole: &mut Hole) -> Option<Reference> {
        if self.is_out_of_bounds(block) {
            self.postponed.push(slot);
            return None;
        }
        let header = block.header();
        if let Some(copy) = header.destination() {
            update(slot, copy);
            return None;
        }
        prefetch(block.0 + NEIGHBOURHOOD);
        prefetch(block.0 - NEIGHBOURHOOD);
        let mut first_value = 0;
        if header.tag() >= tag::CONTINUATION {
            if header.tag() == tag::FORWARD
                && let Some(target) = self.shortcut(block)
            {
                return Self::redirect(slot, target);
            }
            first_value = block.first_value_field_given(header);
        }
        let copy = self.allocate(header, hole);
        copy.set_header(header);
        block.set_header(Header::moved_to(copy));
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

    /// What a forced lazy value can be replaced by, if that cannot be mistaken for another.
    #[inline(always)]
    fn shortcut(&self, forward: Value) -> Option<Value> {
        let target = forward.field(0);
        if target.is_int() {
            return Some(target);
        }
        if target.is_young() && self.is_out_of_bounds(target) {
            return None;
        }
        let mut header = target.header();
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
fn read(slot: Slot) -> Value {
    // SAFETY: a root is a readable word. Another domain may be updating it.
    unsafe { slot.read_volatile() }
}

#[inline(always)]
fn update(slot: Slot, value: Value) {
    // SAFETY: the slot is a root, or a field of a copy.
    unsafe { *slot = value };
}
