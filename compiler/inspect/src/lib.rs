//! Ways to see inside: listings of machine code, and comparisons with ocamlopt.

mod listing;

pub use listing::listing;
