//! The exceptions that the runtime raises.
//!
//! Raising abandons the Rust frames since OCaml called, without running destructors. So code that
//! owns memory or a lock returns a [`Fallible`], and the primitive raises at its very end.

use core::ffi::c_int;

use mlc_abi::value::tag;

use crate::domain::Domain;
use crate::primitives::objects::caml_fresh_oo_id;
use crate::roots::Root;
use crate::value::Value;
use crate::{allocate, backtrace, callback, os, roots, target};

/// Not a root: it must be raised before anything collects.
pub struct Exception(pub Value);

pub type Fallible<T> = Result<T, Exception>;

pub trait OrRaise<T> {
    fn or_raise(self) -> T;
}

impl<T> OrRaise<T> for Fallible<T> {
    #[inline(always)]
    fn or_raise(self) -> T {
        self.unwrap_or_else(|exception| exception.raise())
    }
}

macro_rules! predefined {
    ($symbol:ident) => {{
        unsafe extern "C" {
            safe static $symbol: u8;
        }
        Value(&raw const $symbol as usize)
    }};
}

pub(crate) use predefined;

impl Exception {
    pub fn with_argument(constructor: Value, argument: Value) -> Exception {
        Exception(allocate::tuple(&[constructor, argument]))
    }

    #[cold]
    #[inline(never)]
    fn with_message(constructor: Value, message: &[u8]) -> Exception {
        Exception::with_argument(constructor, allocate::string(message))
    }

    pub fn failure(message: impl AsRef<[u8]>) -> Exception {
        Exception::with_message(predefined!(caml_exn_Failure), message.as_ref())
    }

    pub fn invalid_argument(message: impl AsRef<[u8]>) -> Exception {
        Exception::with_message(predefined!(caml_exn_Invalid_argument), message.as_ref())
    }

    pub fn sys_error(message: impl AsRef<[u8]>) -> Exception {
        Exception::with_message(predefined!(caml_exn_Sys_error), message.as_ref())
    }

    pub fn os_error(code: c_int) -> Exception {
        Exception::sys_error(os::error_message(code))
    }

    pub fn os_error_about(subject: &[u8], code: c_int) -> Exception {
        Exception::sys_error([subject, b": ", os::error_message(code)].concat())
    }

    pub fn out_of_bounds() -> Exception {
        Exception::invalid_argument("index out of bounds")
    }

    pub fn out_of_memory() -> Exception {
        Exception(predefined!(caml_exn_Out_of_memory))
    }

    pub fn stack_overflow() -> Exception {
        Exception(predefined!(caml_exn_Stack_overflow))
    }

    pub fn not_found() -> Exception {
        Exception(predefined!(caml_exn_Not_found))
    }

    pub fn end_of_file() -> Exception {
        Exception(predefined!(caml_exn_End_of_file))
    }

    pub fn blocked_io() -> Exception {
        Exception(predefined!(caml_exn_Sys_blocked_io))
    }

    /// Whether the exception's one argument is a tuple, which prints as several arguments.
    pub fn takes_position(constructor: Value) -> bool {
        constructor == predefined!(caml_exn_Match_failure)
            || constructor == predefined!(caml_exn_Assert_failure)
            || constructor == predefined!(caml_exn_Undefined_recursive_module)
    }

    #[cold]
    #[inline(never)]
    pub fn raise(self) -> ! {
        let domain = Domain::current();
        if domain.fiber.get().is_null() {
            crate::exit::uncaught(self.0);
        }
        if domain.records_backtraces.get() {
            backtrace::record_from_c(self.0);
        }
        self.unwind()
    }

    /// Raises without touching the backtrace.
    pub fn unwind(self) -> ! {
        roots::abandon_below(target::c_stack());
        // SAFETY: OCaml called this code, and none of its frames has work left.
        unsafe { target::caml_unwind(self.0) }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_array_bound_error() -> ! {
    Exception::out_of_bounds().raise()
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_raise_zero_divide() -> ! {
    Exception(predefined!(caml_exn_Division_by_zero)).raise()
}

/// Raises an exception of `Effect`. If that module is not linked, no handler can name it either.
fn raise_of_effect(name: &str, argument: Option<Value>) -> ! {
    let constructor = callback::named(name.as_bytes()).map(Root::get);
    match (constructor, argument) {
        (Some(constructor), Some(argument)) => Exception::with_argument(constructor, argument),
        (Some(constant), None) => Exception(constant),
        (None, _) => {
            let fields = [allocate::string(name), caml_fresh_oo_id(Value::UNIT)];
            Exception(allocate::constructor(tag::OBJECT, &fields))
        }
    }
    .raise()
}

pub extern "C" fn raise_unhandled(effect: Value) -> ! {
    raise_of_effect("Effect.Unhandled", Some(effect))
}

pub extern "C" fn raise_already_resumed() -> ! {
    raise_of_effect("Effect.Continuation_already_resumed", None)
}
