//! Marks what is reachable. Blocks wait in a short queue while their memory is prefetched.

use alloc::vec::Vec;

use mlc_abi::value::{WORD, tag};

use super::{bitmap, space};
use crate::stack::Fiber;
use crate::stack::walk::{Scope, visit_fiber};
use crate::target::{prefetch, prefetch_block};
use crate::value::{Slot, Value};

const QUEUE: usize = 16;
/// A block this soon after the last is marked at once, while the memory further on is prefetched.
const NEARBY: usize = 128;
const STREAM_AHEAD: usize = 512;
/// A longer block is scanned a piece at a time, which bounds the stack.
const PIECE: usize = 256;

#[derive(Default)]
pub struct Marker {
    /// Blocks of the major heap that may be unmarked.
    stack: Vec<Value>,
    /// The unscanned rests of long blocks.
    rests: Vec<&'static [Value]>,
    fibers: Vec<&'static Fiber>,
    pub blocks: usize,
}

impl Marker {
    pub fn add(&mut self, value: Value) {
        if space::contains(value) {
            self.stack.push(value);
        }
    }

    pub fn add_root(&mut self, slot: Slot) {
        // SAFETY: a root is a readable word.
        self.add(unsafe { *slot });
        if self.stack.len() >= 16 * PIECE {
            self.mark_stack();
        }
    }

    pub fn add_fiber(&mut self, fiber: &'static Fiber) {
        self.fibers.push(fiber);
    }

    /// Marks all that the values added so far reach.
    pub fn finish(&mut self) {
        loop {
            self.mark_stack();
            if let Some(rest) = self.rests.pop() {
                let piece = self.first_piece(rest);
                piece.iter().rev().for_each(|&field| self.add(field));
            } else if let Some(fiber) = self.fibers.pop() {
                fiber.is_marked.set(true);
                visit_fiber(fiber, Scope::All, &mut |slot| self.add_root(slot));
            } else {
                return;
            }
        }
    }

    #[inline(always)]
    fn first_piece(&mut self, fields: &'static [Value]) -> &'static [Value] {
        if fields.len() <= PIECE {
            return fields;
        }
        self.rests.push(&fields[PIECE..]);
        &fields[..PIECE]
    }

    #[inline(never)]
    fn mark_stack(&mut self) {
        let mut stack = core::mem::take(&mut self.stack);
        let mut queue = [Value::UNIT; QUEUE];
        let (mut head, mut tail) = (0usize, 0usize);
        let mut blocks = 0;
        loop {
            while tail - head < QUEUE
                && let Some(block) = stack.pop()
            {
                prefetch_block(block);
                prefetch(bitmap::cell(block.0 - WORD) as usize);
                queue[tail % QUEUE] = block;
                tail += 1;
            }
            if head == tail {
                break;
            }
            let mut block = queue[head % QUEUE];
            head += 1;
            // Promotion has laid much out in this very order, which needs no queue.
            while !bitmap::is_marked(block) {
                blocks += 1;
                let mut first = None;
                for &field in self.mark_block(block).iter().rev() {
                    if space::contains(field)
                        && let Some(later) = first.replace(field)
                    {
                        stack.push(later);
                    }
                }
                let Some(next) = first.or_else(|| stack.pop()) else { break };
                if next.0.wrapping_sub(block.0) > NEARBY {
                    stack.push(next);
                    break;
                }
                prefetch(next.0 + STREAM_AHEAD);
                block = next;
            }
        }
        self.blocks += blocks;
        self.stack = stack;
    }

    /// Returns the fields to scan now.
    #[inline(always)]
    fn mark_block(&mut self, block: Value) -> &'static [Value] {
        let header = block.header();
        bitmap::mark(block.0 - WORD, header.words() + 1);
        let mut fields = block.fields();
        if header.tag() >= tag::CONTINUATION {
            if header.tag() == tag::CONTINUATION {
                self.fibers.extend(Fiber::suspended_in(block));
            }
            fields = fields.get(block.first_value_field_given(header)..).unwrap_or_default();
        }
        self.first_piece(fields)
    }
}
