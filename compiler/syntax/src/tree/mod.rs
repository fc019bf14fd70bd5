//! The parse tree: one file for each sublanguage.

mod class;
mod common;
mod expression;
mod module;
mod pattern;
mod types;

pub use class::*;
pub use common::*;
pub use expression::*;
pub use module::*;
pub use pattern::*;
pub use types::*;
