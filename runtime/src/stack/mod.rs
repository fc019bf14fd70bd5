//! OCaml's stacks: fibres, each a chain of segments, and the frames in them.

mod fiber;
pub mod frame_table;
mod segment;
mod sizing;
pub mod walk;

pub use fiber::{Fiber, add_spare_fiber, for_each_fiber, sweep_fibers};
pub use segment::{Segment, grow, release_spare_segments};
