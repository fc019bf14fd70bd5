//! Where nurseries lie, and the bounds that make allocation without a test safe.
//!
//! Domain `d` owns the 4 GB of addresses from `YOUNG_BASE + (d << 32)`, of which little is mapped.
//! Its record is at the start. Its nursery begins at [`NURSERY_OFFSET`] and fills downwards, so
//! bit 31 of `r15` is clear once it is full.

/// A word is a young pointer when it is even and equals this from [`YOUNG_SHIFT`] up.
pub const YOUNG_BASE: u64 = 0x2000_0000_0000;
pub const YOUNG_SHIFT: u32 = 40;
pub const DOMAIN_SHIFT: u32 = 32;
pub const NURSERY_OFFSET: u64 = 1 << 31;

/// `caml_poll_mask` when nothing is pending. Zero sends every poll to its slow path.
pub const IDLE_POLL_MASK: u32 = 1 << 31;

/// The most that one frame allocates between polls, not counting the allocation just before one.
pub const POLL_BUDGET: usize = 512;
/// The most that one allocation takes, when several blocks are allocated together.
pub const MAX_ALLOCATION: usize = 64 * 1024;
/// The most bytes of frames in one stack segment, unless a single frame is larger.
pub const MAX_SEGMENT: usize = 256 * 1024;
const SMALLEST_FRAME: usize = 16;
/// The bytes mapped below a nursery.
pub const NURSERY_SLACK: usize = MAX_SEGMENT / SMALLEST_FRAME * POLL_BUDGET + 2 * MAX_ALLOCATION;

pub const fn is_young(word: u64) -> bool {
    word.rotate_right(1) >> (YOUNG_SHIFT - 1) == YOUNG_BASE >> YOUNG_SHIFT
}
