//! Types, signatures, environments and the interface format.

mod decl;
mod list;
mod module_type;
mod path;
mod pending;
mod ty;
mod variance;

pub use decl::*;
pub use list::List;
pub use mlc_syntax::ArgLabel;
pub use module_type::*;
pub use path::{Path, PathKind};
pub use pending::*;
pub use ty::*;
pub use variance::Variance;
