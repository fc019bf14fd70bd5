//! The grammar: tokens to a parse tree.
