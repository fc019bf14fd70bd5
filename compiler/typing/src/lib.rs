//! Type inference: parse tree to typed tree.
