//! The parse tree, which has the shape of OCaml's `Parsetree`, and what is computed from it alone.

mod locally_abstract;
mod longident;
mod token;
mod tree;

pub use longident::{Lid, Longident};
pub use token::{TokenKind, is_keyword};
pub use tree::*;
