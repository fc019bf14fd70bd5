//! How much stack a new fibre gets. The first few get plenty; a crowd gets what most of its
//! members turn out to need.

use crate::sync::Lock;

/// The room for frames. A fibre takes about half a kilobyte beside it.
const LEAST: usize = 160;
const MOST: usize = 4096;
/// The size is judged each time this many fibres have been made.
const WINDOW: usize = 256;

struct Sizing {
    capacity: usize,
    made: usize,
    outgrown: usize,
}

static SIZING: Lock<Sizing> = Lock::new(Sizing { capacity: MOST, made: 0, outgrown: 0 });

pub fn first_capacity() -> usize {
    let mut sizing = SIZING.lock();
    sizing.made += 1;
    if sizing.made == WINDOW {
        let wanted = match sizing.outgrown {
            many if many > WINDOW / 4 => sizing.capacity * 2,
            few if few < WINDOW / 16 => sizing.capacity - sizing.capacity / 16 - 16,
            _ => sizing.capacity,
        };
        *sizing = Sizing { capacity: wanted.clamp(LEAST, MOST) / 16 * 16, made: 0, outgrown: 0 };
    }
    sizing.capacity
}

/// A fibre has needed a second segment.
pub fn note_outgrown() {
    SIZING.lock().outgrown += 1;
}
