//! Closure conversion and its IR.
