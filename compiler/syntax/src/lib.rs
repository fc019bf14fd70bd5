//! Tokens, the parse tree and its printers.
