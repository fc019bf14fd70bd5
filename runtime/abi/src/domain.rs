//! Byte offsets into the domain record, which code finds by clearing the low 32 bits of `r15`.

/// The innermost [`handler`] record.
pub const HANDLER: usize = 0;
/// An exception that `caml_poll_in_try` left for its caller to raise and clear; otherwise zero.
pub const PENDING_EXCEPTION: usize = 8;
/// The value of `%dls_get`.
pub const LOCAL_STORAGE: usize = 16;
/// Arguments that find no register, of OCaml and C functions alike. Before it lie the runtime's
/// own fields.
pub const EXTRA_ARGUMENTS: usize = 1024;
pub const MAX_EXTRA_ARGUMENTS: usize = 256;

/// A record in the frame of a function that is inside a `try`. Raising unlinks the innermost,
/// restores `rbp` and `rsp` from it, and jumps to its code with the exception in `rax`.
pub mod handler {
    pub const PREVIOUS: usize = 0;
    pub const CODE: usize = 8;
    pub const FRAME_POINTER: usize = 16;
    pub const STACK_POINTER: usize = 24;
    pub const SIZE: usize = 32;
}
