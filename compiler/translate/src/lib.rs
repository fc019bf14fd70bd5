//! Typed tree to Lambda.
