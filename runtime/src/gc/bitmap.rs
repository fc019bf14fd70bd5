//! The mark bitmap: a bit for each word of the major heap, set over the whole of a live block.
//! It is clear except during a collection that marks.

use alloc::vec::Vec;
use core::ops::Range;
use core::slice;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use mlc_abi::value::WORD;

use super::space::{self, BASE};
use crate::os;
use crate::value::{Slot, Value};

const BITMAP: usize = 0x3800_0000_0000;
const BITS: usize = u64::BITS as usize;

fn bit_index(address: usize) -> usize {
    (address - BASE) / WORD
}

/// The word of the bitmap that covers an address.
pub fn cell(address: usize) -> *mut u64 {
    (BITMAP as *mut u64).wrapping_add(bit_index(address) / BITS)
}

/// Maps the bits of a new part of the heap.
pub fn map(start: usize, end: usize) -> bool {
    os::map(cell(start) as usize, cell(end) as usize - cell(start) as usize)
}

/// # Safety
/// That part of the heap is gone.
pub unsafe fn unmap(start: usize, end: usize) {
    unsafe { os::unmap(cell(start) as usize, cell(end) as usize - cell(start) as usize) }
}

/// The bits of the heap below `end`.
pub fn cells(end: usize) -> &'static mut [u64] {
    // SAFETY: the bitmap is mapped as far as the heap is.
    unsafe { slice::from_raw_parts_mut(BITMAP as *mut u64, bit_index(end).div_ceil(BITS)) }
}

/// Whether a block of the major heap is marked.
#[inline(always)]
pub fn is_marked(block: Value) -> bool {
    let header = block.0 - WORD;
    // SAFETY: as above.
    let bits = unsafe { *cell(header) };
    bits >> (bit_index(header) % BITS) & 1 == 1
}

/// Whether any value survives the marking that has just ended.
pub fn survives(value: Value) -> bool {
    !space::contains(value) || is_marked(value)
}

/// Whether the slot lies in a marked block, or outside the major heap.
pub fn may_be_alive(slot: Slot) -> bool {
    survives(Value(slot as usize + WORD))
}

/// Marks blocks. It gathers the bits of one cell, so that a run of small blocks takes one store,
/// which is atomic if the marking is `SHARED`.
pub struct Pen<const SHARED: bool> {
    cell: *mut u64,
    bits: u64,
}

impl<const SHARED: bool> Pen<SHARED> {
    #[inline(always)]
    pub fn at(block: Value) -> Self {
        Pen { cell: cell(block.0 - WORD), bits: 0 }
    }

    fn stored(&self) -> &'static AtomicU64 {
        // SAFETY: as above.
        unsafe { AtomicU64::from_ptr(self.cell) }
    }

    /// Stores the bits gathered so far.
    #[inline(always)]
    pub fn lift(&mut self) {
        let (stored, bits) = (self.stored(), core::mem::take(&mut self.bits));
        if !SHARED {
            stored.store(stored.load(Relaxed) | bits, Relaxed);
        } else if bits != 0 {
            stored.fetch_or(bits, Relaxed);
        }
    }

    /// False if the block was marked already.
    #[inline(always)]
    pub fn mark(&mut self, block: Value) -> bool {
        let header = block.0 - WORD;
        if cell(header) != self.cell {
            self.lift();
            self.cell = cell(header);
        }
        let first = bit_index(header) % BITS;
        let is_new = (self.stored().load(Relaxed) | self.bits) >> first & 1 == 0;
        if is_new {
            self.draw(first, block.words() + 1);
        }
        is_new
    }

    /// Sets `count` bits, at least one, from bit `first` of the cell on.
    #[inline(always)]
    fn draw(&mut self, first: usize, count: usize) {
        if first + count <= BITS {
            self.bits |= u64::MAX >> (BITS - count) << first;
            return;
        }
        self.bits |= u64::MAX << first;
        self.lift();
        let last = first + count - 1;
        if last / BITS > 1 {
            // SAFETY: as above; these cells are this block's alone.
            unsafe { self.cell.add(1).write_bytes(0xff, last / BITS - 1) };
        }
        self.cell = self.cell.wrapping_add(last / BITS);
        self.bits = u64::MAX >> (BITS - 1 - last % BITS);
    }
}

/// Marks the first `words` words of the heap, at least one.
pub fn mark_start(words: usize) {
    let mut pen = Pen::<false> { cell: cell(BASE), bits: 0 };
    pen.draw(0, words);
    pen.lift();
}

/// The maximal runs of marked addresses below `end`, in order.
pub fn marked_runs(end: usize) -> impl Iterator<Item = Range<usize>> {
    let mut edges = edges(cells(end)).map(|index| BASE + index * WORD);
    core::iter::from_fn(move || Some(edges.next()?..edges.next().unwrap_or(end)))
}

/// The indices of the bits that differ from the one before.
fn edges(cells: &[u64]) -> impl Iterator<Item = usize> {
    let (mut next_cell, mut changes, mut carry) = (0, 0u64, 0);
    core::iter::from_fn(move || {
        while changes == 0 {
            let bits = *cells.get(next_cell)?;
            changes = bits ^ (bits << 1 | carry);
            carry = bits >> (BITS - 1);
            next_cell += 1;
        }
        let bit = changes.trailing_zeros() as usize;
        changes &= changes - 1;
        Some((next_cell - 1) * BITS + bit)
    })
}

/// The marked blocks below `end`, in order.
pub fn marked_blocks(end: usize) -> impl Iterator<Item = Value> {
    marked_runs(end).flat_map(|run| {
        let next = move |block: &Value| {
            Some(Value(block.0 + block.header().bytes())).filter(|next| next.0 <= run.end)
        };
        core::iter::successors(Some(Value(run.start + WORD)), next)
    })
}

/// Counts mark bits in constant time.
pub struct Ranks {
    /// For each cell, the bits set in those before it.
    totals: Vec<usize>,
}

impl Ranks {
    pub fn new(end: usize) -> Ranks {
        let running = |total: &mut usize, bits: &u64| {
            Some(core::mem::replace(total, *total + bits.count_ones() as usize))
        };
        Ranks { totals: cells(end).iter().scan(0, running).collect() }
    }

    pub fn marked_before(&self, address: usize) -> usize {
        let index = bit_index(address);
        // SAFETY: the address lies in the heap.
        let lower = unsafe { *cell(address) } & ((1 << (index % BITS)) - 1);
        self.totals[index / BITS] + lower.count_ones() as usize
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn edges_are_found_across_cells() {
        let cells = [0b0110 | 1 << 63, u64::MAX, 1, 0];
        assert!(super::edges(&cells).eq([1, 3, 63, 129]));
    }
}
