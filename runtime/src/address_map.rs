//! A number for each block seen in a walk during which nothing moves.
//!
//! Blocks that point to each other tend to be neighbours, so the map keeps a dense page of numbers
//! for each stretch of addresses, and hashes only to find the page.

use alloc::vec;
use alloc::vec::Vec;

use crate::value::Value;

/// No two blocks with fields are closer.
const GRAIN: usize = 16;
const PAGE: usize = 64;

#[derive(Default)]
pub struct AddressMap {
    /// Open addressing from a stretch, which is never zero, to the index of its page.
    directory: Vec<(usize, usize)>,
    pages: Vec<[u32; PAGE]>,
    recent: (usize, usize),
}

fn place_in(directory: &mut [(usize, usize)], stretch: usize) -> &mut (usize, usize) {
    let mask = directory.len() - 1;
    let mut index = stretch.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32 & mask;
    while directory[index].0 != 0 && directory[index].0 != stretch {
        index = (index + 1) & mask;
    }
    &mut directory[index]
}

impl AddressMap {
    /// The block's number, which is zero at first.
    #[inline(always)]
    pub fn entry(&mut self, block: Value) -> &mut u32 {
        let stretch = block.0 / (GRAIN * PAGE);
        if self.recent.0 != stretch {
            self.find_page(stretch);
        }
        &mut self.pages[self.recent.1][block.0 / GRAIN % PAGE]
    }

    fn find_page(&mut self, stretch: usize) {
        if 2 * self.pages.len() >= self.directory.len() {
            let mut larger = vec![(0, 0); (4 * self.directory.len()).max(16)];
            for &entry in self.directory.iter().filter(|entry| entry.0 != 0) {
                *place_in(&mut larger, entry.0) = entry;
            }
            self.directory = larger;
        }
        let place = place_in(&mut self.directory, stretch);
        if place.0 == 0 {
            *place = (stretch, self.pages.len());
            self.pages.push([0; PAGE]);
        }
        self.recent = *place;
    }
}
