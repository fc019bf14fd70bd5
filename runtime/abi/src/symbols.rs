//! The symbols by which generated code and the runtime name each other.

/// Defined by the startup unit: an OCaml function without arguments that calls every entry.
pub const PROGRAM: &str = "caml_program";

/// A global `u32`: see [`crate::heap::IDLE_POLL_MASK`].
pub const POLL_MASK: &str = "caml_poll_mask";
/// Thread-local (local-exec): the current segment's lowest address plus the red zone. To force
/// a poll, the runtime may set its top byte, so it is only ever compared, as unsigned.
pub const STACK_LIMIT: &str = "caml_stack_limit";
/// Thread-local (local-exec): the aligned `rsp` on which C runs. A `[@@noalloc]` call is
/// `push rbp; mov rbp, rsp; mov rsp, fs:[caml_c_stack]; call f; leave; ret`.
pub const C_STACK: &str = "caml_c_stack";

/// Jumped to, before any frame is built, when a test at a function's entry fails. `r11` points at
/// its [`crate::frames::Entry`]; `rax` and `r10` are free. Polls, finds stack, and runs the body.
pub const ENTER: &str = "caml_enter";
/// The slow path of a poll in a body. Preserves every register but `r15`, and may raise.
pub const POLL: &str = "caml_poll";
/// As [`POLL`], but leaves an exception in [`crate::domain::PENDING_EXCEPTION`].
pub const POLL_IN_TRY: &str = "caml_poll_in_try";
/// As [`POLL`], but only collects: handlers and finalisers wait for a later poll.
pub const COLLECT: &str = "caml_collect";
/// Called after a store of a young value at address `rdi`, unless that address or the value
/// replaced lies in this domain's own nursery. Preserves every register; never collects.
pub const REMEMBER: &str = "caml_remember";
/// Makes the static word at `rdi` a root for good. Preserves every register, and never collects.
pub const ADD_STATIC_ROOT: &str = "caml_add_static_root";

/// Jumped to, in place of a call of the C function `r11`, which may allocate, raise and call back.
pub const C_CALL: &str = "caml_c_call";
/// As [`C_CALL`], first copying `r10` extra arguments to the C stack.
pub const C_CALL_EXTRA: &str = "caml_c_call_extra";

/// These four are called with the exception in `rdi`.
pub const RAISE: &str = "caml_raise_exn";
pub const RERAISE: &str = "caml_reraise_exn";
pub const PASS_ON: &str = "caml_reraise_unmatched";
pub const RAISE_NOTRACE: &str = "caml_raise_notrace";
/// These four take an exception too, but only add their caller to its backtrace, and return.
pub const NOTE_RAISE: &str = "caml_note_raise";
pub const NOTE_RERAISE: &str = "caml_note_reraise";
pub const NOTE_PASSING_ON: &str = "caml_note_reraise_unmatched";
pub const NOTE_FAILED_CHECK: &str = "caml_note_failed_check";
/// These two are called with no argument.
pub const RAISE_BOUNDS: &str = "caml_raise_bounds";
pub const RAISE_ZERO_DIVIDE: &str = "caml_raise_division";

/// The runtime defines each predefined exception as static data: `caml_exn_Not_found`.
pub const EXCEPTION_PREFIX: &str = "caml_exn_";
/// The value of `[||]`.
pub const EMPTY_ARRAY: &str = "caml_empty_array";
pub const INT32_OPERATIONS: &str = "caml_int32_ops";
pub const INT64_OPERATIONS: &str = "caml_int64_ops";
pub const NATIVEINT_OPERATIONS: &str = "caml_nativeint_ops";

/// An `external` whose name starts with this is called as an OCaml function, on the OCaml stack.
pub const STUB_PREFIX: &str = "caml_stub_";
