//! What the runtime learns about a function: its entry descriptor and its frame table.
//!
//! A frame table is the function's LSDA in `.eh_frame` (a 4-byte pc-relative pointer, as is the
//! FDE's address), so the linker drops it with the function. It is a `u32` count, that many
//! [`CallSite`]s in address order, and the records that they name by offset from the table's
//! start. A call with no roots and no location is left out, and so is an empty table.

/// A function whose frame is no larger compares `rsp` itself with the stack limit; if it calls
/// nothing but the runtime, it does not compare at all.
pub const SMALL_FRAME: usize = 128;
/// Usable bytes below the stack limit: two small frames, and the first pushes of a runtime stub.
pub const RED_ZONE: usize = 2 * SMALL_FRAME + 128;

pub const WORD_ARGUMENT_REGISTERS: usize = 6;
pub const FLOAT_ARGUMENT_REGISTERS: usize = 8;

/// Passed to `caml_enter`. A bitmap of the extra arguments that are roots follows it, low bit
/// first.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Entry {
    /// From this descriptor to the code that follows the function's entry tests.
    pub body: i32,
    /// The stack that the body needs, return address included.
    pub frame_bytes: u32,
    /// Which argument registers hold roots, low bit first.
    pub argument_roots: u8,
    /// Which result registers will hold roots.
    pub result_roots: u8,
    pub extra_arguments: u16,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct CallSite {
    /// From the function's start to the return address.
    pub return_offset: u32,
    /// A `u32` count, then a `u32` for each root: its distance in bytes below the frame pointer.
    pub roots: u32,
    /// Zero, or a `u32` count and then that many [`Location`]s, the innermost inlined call first.
    /// With a count of zero, the compiler made the call up, and backtraces leave it out.
    pub locations: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Location {
    /// Offsets of NUL-terminated strings.
    pub file: u32,
    pub function: u32,
    pub line: u32,
    pub start_column: u32,
    pub end_line: u32,
    pub end_column: u32,
}
