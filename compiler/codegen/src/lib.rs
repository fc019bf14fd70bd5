//! Closure IR to object files.
