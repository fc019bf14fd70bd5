//! The `caml_*` functions that the Stdlib and generated code name, by subject.

/// Defines primitives that take and return values.
macro_rules! primitives {
    ($($name:ident($($argument:ident),*) = $body:expr;)*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $name($($argument: Value),*) -> Value {
            $body
        }
    )*};
}

mod aliases;
mod arrays;
pub mod compare;
mod compiler_support;
mod containers;
mod digest;
mod domains;
mod ephemerons;
mod float_digits;
mod float_text;
mod floats;
mod gc;
pub mod hash;
pub mod integers;
mod lexing;
mod mutexes;
pub mod objects;
mod string_table;
mod strings;
mod system;
