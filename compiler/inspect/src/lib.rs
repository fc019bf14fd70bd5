//! Ways to see inside: listings, comparisons with ocamlopt, the explorer, and types for debuggers.

mod clambda;
mod compare;
mod describe;
mod explore;
mod listing;
mod text;
mod traced;
mod typed;

pub use clambda::Clambda;
pub use compare::{Program, compare};
pub use describe::value_types;
pub use explore::{Stages, Subject, page};
pub use listing::Listing;
