//! The layouts and conventions that generated code and the runtime share.
//!
//! # Calls
//! OCaml functions use Cranelift's `tail` convention, and never pass anything on the stack: six
//! words go in `rdi rsi rdx rcx r8 r9`, eight floats in `xmm0-7`, and the rest in the domain's
//! [`domain::EXTRA_ARGUMENTS`]. A closure is passed after its arguments. Results come in
//! `rax rcx rdx rsi rdi r8 r9 r10` and `xmm0-7`. `rbx r12 r13 r14` survive a call, and never hold
//! a root across one. Every frame starts with `push rbp; mov rbp, rsp`.
//!
//! # Allocation
//! `r15` points at the first field of the youngest block, and allocating only lowers it: there is
//! no test, and so no collection, at an allocation. The test is the *poll*,
//! `test r15d, [caml_poll_mask]; jz slow`, which stands at the entry of each function that
//! allocates or makes tail calls, in loops, and after [`heap::POLL_BUDGET`] bytes. Between two
//! polls only frames already on the stack allocate, and the runtime polls whenever control leaves
//! a stack segment, so a nursery is overrun by at most [`heap::NURSERY_SLACK`] bytes.

#![no_std]

pub mod domain;
pub mod frames;
pub mod hash;
pub mod heap;
pub mod string_table;
pub mod symbols;
pub mod value;
