//! Closure conversion, and the IR that the optimiser and the code generator work on.

mod build;
mod check;
mod convert;
mod export;
pub mod flow;
mod generic;
mod ir;
mod print;

pub use build::Builder;
pub use check::check;
pub use convert::convert;
pub use export::{Definition, Exports, Imports, export};
pub use generic::{Helper, SHARED_ARITY};
pub use ir::*;
