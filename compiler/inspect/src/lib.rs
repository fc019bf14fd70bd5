//! Ways to see inside: listings of machine code, and comparisons with ocamlopt.

mod compare;
mod listing;

pub use compare::compare;
pub use listing::listing;
