//! Copies young blocks to the major heap, depth first, so that they lie in the order of a
//! traversal. With `RACING`, other domains promote too, and a block goes to whoever first swaps
//! its header for the address of a copy.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};

use mlc_abi::value::{WORD, tag};

use super::Allocator;
use crate::stack::Fiber;
use crate::value::{Header, Slot, Value};

pub struct Promoter<'a, const RACING: bool> {
    allocator: &'a mut Allocator,
    /// The fibres of promoted continuations, whose frames are still to be visited.
    pub suspended: Vec<&'static Fiber>,
    promoted_bytes: usize,
}

impl<'a, const RACING: bool> Promoter<'a, RACING> {
    pub fn new(allocator: &'a mut Allocator) -> Self {
        Promoter { allocator, suspended: Vec::new(), promoted_bytes: 0 }
    }

    /// Returns the bytes promoted.
    pub fn finish(self) -> usize {
        self.promoted_bytes
    }

    #[inline(always)]
    pub fn promote(&mut self, slot: Slot) {
        // SAFETY: a root is a readable word. Another domain may be updating it too, to the same.
        let value = unsafe { slot.read_volatile() };
        if value.is_young() {
            self.promote_graph(slot, value);
        }
    }

    #[inline(always)]
    fn header_word(block: Value) -> &'static AtomicUsize {
        // SAFETY: a header is an aligned word.
        unsafe { AtomicUsize::from_ptr(block.header_address().cast()) }
    }

    #[inline(always)]
    fn header(block: Value) -> Header {
        if RACING {
            Header(Self::header_word(block).load(Ordering::Acquire))
        } else {
            block.header()
        }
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
    #[cold]
    fn shortcut(forward: Value) -> Option<Value> {
        let target = forward.field(0);
        if target.is_int() {
            return Some(target);
        }
        let mut header = Self::header(target);
        if let Some(copy) = header.destination().filter(|_| target.is_young()) {
            header = copy.header();
        }
        let is_ambiguous =
            matches!(header.tag(), tag::LAZY | tag::FORCING | tag::FORWARD | tag::DOUBLE);
        (!is_ambiguous).then_some(target)
    }

    #[inline(never)]
    fn promote_graph(&mut self, mut slot: Slot, mut block: Value) {
        let mut pending = core::mem::take(&mut self.allocator.pending);
        let mut hole = self.allocator.hole;
        let mut promoted = 0;
        loop {
            let header = Self::header(block);
            let mut next: Slot = core::ptr::null_mut();
            let mut next_block = block;
            let result = if let Some(copy) = header.destination() {
                copy
            } else {
                let mut first_value = 0;
                if header.tag() >= tag::CONTINUATION {
                    if header.tag() == tag::FORWARD
                        && let Some(target) = Self::shortcut(block)
                    {
                        block = target;
                        if target.is_young() {
                            continue;
                        }
                        // SAFETY: see below.
                        unsafe { *slot = target };
                        let Some(waiting) = pending.pop() else { break };
                        (slot, block) = waiting;
                        continue;
                    }
                    first_value = block.first_value_field_given(header);
                }
                let address = hole.take(header.bytes()).unwrap_or_else(|| {
                    self.allocator.hole = hole;
                    let address = self.allocator.allocate_or_exit(header.bytes());
                    hole = self.allocator.hole;
                    address
                });
                let copy = Value(address + WORD);
                copy.set_header(header);
                if RACING {
                    Self::copy_raw(block, copy, header.words());
                    if !Self::claim(block, header, copy) {
                        continue;
                    }
                } else {
                    Self::claim(block, header, copy);
                    if first_value != 0 {
                        Self::copy_raw(block, copy, first_value);
                    }
                }
                if header.tag() == tag::CONTINUATION {
                    self.suspended.extend(Fiber::suspended_in(block));
                }
                for index in (first_value..header.words()).rev() {
                    let field = block.field(index);
                    copy.init_field(index, field);
                    if field.is_young() {
                        if !next.is_null() {
                            pending.push((next, next_block));
                        }
                        (next, next_block) = (copy.slot(index), field);
                    }
                }
                promoted += header.bytes();
                copy
            };
            // SAFETY: the slot is a root, or a field of a copy.
            unsafe { *slot = result };
            (slot, block) = if !next.is_null() {
                (next, next_block)
            } else if let Some(waiting) = pending.pop() {
                waiting
            } else {
                break;
            };
        }
        self.allocator.hole = hole;
        self.allocator.pending = pending;
        self.promoted_bytes += promoted;
    }

    #[inline(always)]
    fn copy_raw(from: Value, to: Value, words: usize) {
        if words > 8 {
            // SAFETY: both blocks are this long.
            return unsafe { to.slot(0).copy_from_nonoverlapping(from.slot(0), words) };
        }
        for index in 0..words {
            // SAFETY: as above. Volatile, so that the loop does not become a call.
            to.init_field(index, unsafe { from.slot(index).read_volatile() });
        }
    }
}
