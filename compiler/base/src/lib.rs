//! What every stage shares: names, source positions and diagnostics.

mod diagnostic;
mod ident;
pub mod pretty;
mod render;
mod reporter;
mod source;
mod span;
mod spelling;
mod symbol;
mod warning;
mod warning_settings;

pub use diagnostic::{Diagnostic, Note, Severity};
pub use ident::{Ident, Stamps};
pub use reporter::Reporter;
pub use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};
pub use source::{Location, Position, SourceFile};
pub use span::{Span, Spanned};
pub use spelling::{did_you_mean, did_you_mean_after};
pub use symbol::Symbol;
pub use warning::Warning;
pub use warning_settings::WarningSettings;

/// A map that iterates in insertion order.
pub type IndexMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
/// A set that iterates in insertion order.
pub type IndexSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;

/// Runs one step of a recursion whose depth the input decides, on a larger stack if need be.
#[inline]
pub fn with_stack<R>(step: impl FnOnce() -> R) -> R {
    const RED_ZONE: usize = 256 * 1024;
    const SEGMENT: usize = 16 * 1024 * 1024;
    stacker::maybe_grow(RED_ZONE, SEGMENT, step)
}
