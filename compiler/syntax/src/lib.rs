//! The parse tree, which has the shape of OCaml's `Parsetree`, and what is computed from it alone.

mod dependencies;
pub mod dump;
mod locally_abstract;
mod longident;
mod precedence;
mod source;
pub mod spelling;
mod token;
mod tree;
pub mod visit;

pub use dependencies::{AliasMaps, Dependencies};
pub use dump::{dump_signature, dump_structure};
pub use longident::{Lid, Longident};
pub use precedence::Level;
pub use source::{signature_source, structure_source};
pub use token::{TokenKind, is_keyword};
pub use tree::*;
