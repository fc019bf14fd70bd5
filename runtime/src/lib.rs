//! The runtime that every compiled program links: stacks, the collector, and the primitives that
//! the Stdlib names. `docs/runtime.md` explains the design.

#![cfg_attr(not(test), no_std)]
#![cfg_attr(not(feature = "unix"), allow(dead_code))]

extern crate alloc;

mod address_map;
mod allocate;
mod backtrace;
mod barrier;
mod bigarray;
mod c_api;
mod callback;
mod custom;
mod domain;
mod exit;
mod fail;
mod gc;
mod io;
mod marshal;
mod os;
mod placement;
mod poll;
mod primitives;
mod roots;
mod settings;
mod signals;
mod stack;
mod start;
mod sync;
#[cfg_attr(all(target_arch = "x86_64", target_os = "linux"), path = "x86_64_linux.rs")]
mod target;
mod text;
mod threads;
#[cfg(feature = "unix")]
mod unix;
mod value;
mod waiting;
mod work_stack;
mod world;

pub use exit::{abort, out_of_memory};
pub use stack::release_spare_segments;
