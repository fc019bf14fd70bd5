//! Types, signatures, environments and the interface format.
