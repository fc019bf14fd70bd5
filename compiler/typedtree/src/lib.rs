//! The typed tree: a program with its names resolved, as translation needs it.
//!
//! Type annotations, `(type a)`, coercions and the `open` of a named module leave no node. The
//! type of a node is read in that node's `env`, which holds the GADT equations in force there.

mod class;
mod constant;
mod dump;
mod expression;
mod module;
mod pattern;
mod walk;

pub use class::*;
pub use constant::*;
pub use dump::{dump_signature, dump_structure};
pub use expression::*;
pub use module::*;
pub use pattern::*;
