//! Lambda, the untyped functional IR that the typed tree is translated to.

mod build;
mod check;
mod constant;
mod ir;
mod primitive;
mod print;
mod shape;
mod simplify;
mod table;
mod tail_mod_cons;
mod visit;

pub use check::check;
pub use constant::{Constant, FloatLiteral};
pub use ir::*;
pub use primitive::*;
pub use print::{IdentStyle, print, print_constant, print_traced};
pub use shape::{Shape, Structure};
pub use simplify::simplify;
pub use table::{Builtin, Expansion, SourceInfo, builtin};
pub use tail_mod_cons::{Hole, find_hole};
pub use visit::Position;
