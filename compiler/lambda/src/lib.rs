//! The Lambda IR.
