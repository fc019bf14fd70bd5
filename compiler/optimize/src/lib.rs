//! Passes over the closure IR.
