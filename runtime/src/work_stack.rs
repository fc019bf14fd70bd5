//! A stack for walking values of any depth, which allocates nothing for shallow ones.

use alloc::vec::Vec;
use core::mem::MaybeUninit;

const INLINE: usize = 16;

pub struct WorkStack<T> {
    depth: usize,
    first: [MaybeUninit<T>; INLINE],
    rest: Vec<T>,
}

impl<T: Copy> WorkStack<T> {
    #[inline(always)]
    pub fn new() -> Self {
        WorkStack { depth: 0, first: [const { MaybeUninit::uninit() }; INLINE], rest: Vec::new() }
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        match self.first.get_mut(self.depth) {
            Some(place) => *place = MaybeUninit::new(item),
            None => self.rest.push(item),
        }
        self.depth += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.depth = self.depth.checked_sub(1)?;
        match self.first.get(self.depth) {
            // SAFETY: the places below the depth have been written.
            Some(place) => Some(unsafe { place.assume_init() }),
            None => self.rest.pop(),
        }
    }
}
