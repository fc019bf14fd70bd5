//! Marks what is reachable. Blocks wait in a short queue while their memory is prefetched.
//!
//! With `SHARED`, other threads mark too. Two may then scan the same block, which does no harm.

use alloc::vec::Vec;

use mlc_abi::value::{WORD, tag};

use super::bitmap::{self, Pen};
use super::sharing::{Exchange, STINT};
use super::statistics::Total;
use super::{assistants, space};
use crate::stack::Fiber;
use crate::stack::walk::{Scope, visit_fiber};
use crate::target::{prefetch, prefetch_block};
use crate::value::{Slot, Value};
use crate::world::Stopped;

const QUEUE: usize = 16;
/// A block this soon after the last is marked at once, while the memory further on is prefetched.
const NEARBY: usize = 128;
const STREAM_AHEAD: usize = 512;
/// A longer block is scanned a piece at a time, which bounds the stack.
const PIECE: usize = 256;

static EXCHANGE: Exchange<Marker> = Exchange::new();
static SHARED_BLOCKS: Total = Total::new();

/// Takes part in any shared marking that is under way.
pub fn help() {
    EXCHANGE.help(|mut part| {
        part.mark_all::<true>();
        SHARED_BLOCKS.add(part.blocks);
    });
}

#[derive(Default)]
pub struct Marker {
    /// Blocks of the major heap that may be unmarked.
    stack: Vec<Value>,
    /// The unscanned rests of long blocks.
    rests: Vec<&'static [Value]>,
    fibers: Vec<&'static Fiber>,
    /// No sweep will follow, so the fibres must stay unmarked.
    pub is_only_looking: bool,
    pub blocks: usize,
    pub frames: usize,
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
    }

    /// Adds its ancestry too.
    pub fn add_fiber(&mut self, fiber: &'static Fiber) {
        self.fibers.push(fiber);
    }

    /// Marks all that the values added so far reach.
    pub fn finish(&mut self) {
        self.mark_all::<false>();
    }

    /// The same, with the assistants and helpers. Then `blocks` may be a little too high.
    pub fn finish_shared(&mut self, stopped: &Stopped) {
        let before = SHARED_BLOCKS.get();
        EXCHANGE.open(1);
        assistants::call();
        stopped.with_helpers(help, || {
            self.mark_all::<true>();
            EXCHANGE.end_part();
            help();
        });
        self.blocks += SHARED_BLOCKS.get() - before;
    }

    fn mark_all<const SHARED: bool>(&mut self) {
        loop {
            self.mark_stack::<SHARED>();
            if let Some(rest) = self.rests.pop() {
                let piece = self.first_piece(rest);
                piece.iter().rev().for_each(|&field| self.add(field));
            } else if let Some(fiber) = self.fibers.pop() {
                self.fibers.last().inspect(|next| next.prefetch());
                self.fibers.extend(Fiber::at(fiber.parent.get()));
                if !self.is_only_looking {
                    fiber.mark();
                }
                self.frames += visit_fiber(fiber, Scope::All, &mut |slot| {
                    self.add_root(slot);
                    if self.stack.len() >= 16 * PIECE {
                        self.mark_stack::<SHARED>();
                    }
                });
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

    fn mark_stack<const SHARED: bool>(&mut self) {
        while !self.stack.is_empty() {
            let stint = STINT - self.blocks % STINT;
            let marked = self.mark_stint::<SHARED>(stint);
            self.blocks += marked;
            if SHARED
                && marked == stint
                && let Some(mut other) = EXCHANGE.offer(|| self.split())
            {
                self.stack.append(&mut other.stack);
                self.rests.append(&mut other.rests);
                self.fibers.append(&mut other.fibers);
            }
        }
    }

    /// Gives up the older half of the work, which is likely to be the larger.
    fn split(&mut self) -> Option<Marker> {
        let mut other = Marker::default();
        other.stack.extend(self.stack.drain(..self.stack.len() / 2));
        other.fibers = self.fibers.split_off(self.fibers.len() / 2);
        other.rests.extend(self.rests.drain(..self.rests.len() / 2));
        if let Some(rest) = self.rests.first_mut() {
            let (near, far) = rest.split_at(rest.len() / 2);
            *rest = near;
            other.rests.push(far);
        }
        (other.stack.len() + other.fibers.len() + other.rests.len() > 0).then_some(other)
    }

    /// Marks until the stack is empty, or `most` blocks are. Returns how many.
    #[inline(never)]
    fn mark_stint<const SHARED: bool>(&mut self, most: usize) -> usize {
        let mut stack = core::mem::take(&mut self.stack);
        let mut queue = [Value::UNIT; QUEUE];
        let (mut head, mut tail) = (0usize, 0usize);
        let mut left = most;
        while left > 0 {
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
            self.mark_run::<SHARED>(queue[head % QUEUE], &mut stack, &mut left);
            head += 1;
        }
        stack.extend((head..tail).rev().map(|index| queue[index % QUEUE]));
        self.stack = stack;
        most - left
    }

    /// Promotion has laid much out in the very order of marking, which needs no queue.
    #[inline(always)]
    fn mark_run<const SHARED: bool>(
        &mut self,
        mut block: Value,
        stack: &mut Vec<Value>,
        left: &mut usize,
    ) {
        let mut pen = Pen::<SHARED>::at(block);
        while pen.mark(block) {
            *left -= 1;
            let mut first = None;
            for &field in self.fields_to_scan(block).iter().rev() {
                if space::contains(field)
                    && let Some(later) = first.replace(field)
                {
                    stack.push(later);
                }
            }
            let Some(next) = first.or_else(|| stack.pop()) else { break };
            if next.0.wrapping_sub(block.0) > NEARBY || *left == 0 {
                stack.push(next);
                break;
            }
            prefetch(next.0 + STREAM_AHEAD);
            block = next;
        }
        pen.lift();
    }

    #[inline(always)]
    fn fields_to_scan(&mut self, block: Value) -> &'static [Value] {
        let header = block.header();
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
