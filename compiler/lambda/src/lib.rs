//! Lambda, the untyped functional IR that the typed tree is translated to.

mod constant;
mod ir;
mod primitive;
mod shape;
mod table;
mod visit;

pub use constant::{Constant, FloatLiteral};
pub use ir::*;
pub use primitive::*;
pub use shape::{Shape, Structure};
pub use table::{Builtin, Expansion, SourceInfo, builtin};
