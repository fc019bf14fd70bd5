//! The `caml_*` functions that the Stdlib and generated code name, by subject.

mod arrays;
pub mod compare;
mod compiler_support;
mod digest;
mod domains;
mod ephemerons;
mod float_digits;
mod float_text;
mod floats;
mod gc;
pub mod hash;
pub mod integers;
mod mutexes;
pub mod objects;
mod strings;
mod system;
