//! The module language: signatures, structures, functors and first-class modules.

mod approximate;
mod comparisons;
mod exports;
mod expression;
mod module_type;
mod open;
mod package;
mod recursive;
mod signature;
mod structure;
mod substitution;
mod walk;
mod weak;
mod with;

pub(crate) use comparisons::Comparisons;
pub(crate) use expression::Context;
pub(crate) use package::constrain_package;
pub(crate) use with::constraint_names;
