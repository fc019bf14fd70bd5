//! The parse tree, which has the shape of OCaml's `Parsetree`, and what is computed from it alone.

mod longident;
mod tree;

pub use longident::{Lid, Longident};
pub use tree::*;
