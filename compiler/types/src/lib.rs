//! Types, signatures, environments and the interface format.
//!
//! One store, [`Types`], holds a compilation's type nodes, paths and environments, which are all
//! plain numbers outside it. Each file adds one family of methods to the store.

mod decl;
mod eliminate;
mod env;
mod expand;
mod generalize;
mod instance;
mod interface;
mod list;
mod map;
mod members;
mod methods;
mod module_type;
mod normalize;
mod occurrence;
mod path;
mod polymorphic;
mod predefined;
mod print;
mod relation;
mod representation;
mod row;
mod signature;
mod store;
mod strengthen;
mod subst;
mod traverse;
mod ty;
mod usage;
mod variance;

pub use decl::*;
pub use eliminate::Approximation;
pub use env::{Candidate, Env, Lookup, Notice, Wanted};
pub use instance::ConstructorInstance;
pub use interface::{Digest, Interface, InterfaceFile, Loader};
pub use list::List;
pub use members::{Constructor, ConstructorTag, Label, Record};
pub use methods::DUMMY_METHOD;
pub use mlc_syntax::ArgLabel;
pub use module_type::*;
pub use path::{Path, PathKind};
pub use polymorphic::LabelInstance;
pub use predefined::PREDEFINED_EXCEPTIONS;
pub use relation::*;
pub use row::ROW_SUFFIX;
pub use signature::Signature;
pub use store::{Snapshot, TypeVec, Types};
pub use subst::{Rescope, Subst};
pub use ty::*;
pub use usage::Usage;
pub use variance::Variance;
