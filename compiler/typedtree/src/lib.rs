//! The typed tree and its printer.
