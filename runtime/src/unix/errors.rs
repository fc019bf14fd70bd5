//! `Unix_error`, for the primitives and for `unixsupport.h`.

use core::ffi::CStr;

use libc::*;

use super::{cloexec, int, number};
use crate::fail::Exception;
use crate::value::Value;
use crate::{allocate, callback, os};

/// In the order of `Unix.error`.
#[rustfmt::skip]
const CODES: [c_int; 68] = [
    E2BIG, EACCES, EAGAIN, EBADF, EBUSY, ECHILD, EDEADLK, EDOM, EEXIST, EFAULT, EFBIG, EINTR,
    EINVAL, EIO, EISDIR, EMFILE, EMLINK, ENAMETOOLONG, ENFILE, ENODEV, ENOENT, ENOEXEC, ENOLCK,
    ENOMEM, ENOSPC, ENOSYS, ENOTDIR, ENOTEMPTY, ENOTTY, ENXIO, EPERM, EPIPE, ERANGE, EROFS, ESPIPE,
    ESRCH, EXDEV, EWOULDBLOCK, EINPROGRESS, EALREADY, ENOTSOCK, EDESTADDRREQ, EMSGSIZE, EPROTOTYPE,
    ENOPROTOOPT, EPROTONOSUPPORT, ESOCKTNOSUPPORT, EOPNOTSUPP, EPFNOSUPPORT, EAFNOSUPPORT,
    EADDRINUSE, EADDRNOTAVAIL, ENETDOWN, ENETUNREACH, ENETRESET, ECONNABORTED, ECONNRESET, ENOBUFS,
    EISCONN, ENOTCONN, ESHUTDOWN, ETOOMANYREFS, ETIMEDOUT, ECONNREFUSED, EHOSTDOWN, EHOSTUNREACH,
    ELOOP, EOVERFLOW,
];

#[unsafe(no_mangle)]
pub extern "C" fn caml_unix_error_of_code(code: c_int) -> Value {
    let known = CODES.iter().position(|&known| known == code);
    known.map_or_else(|| allocate::tuple(&[number(code)]), Value::count)
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_code_of_unix_error(error: Value) -> c_int {
    if error.is_int() { CODES[error.to_count()] } else { int(error.field(0)) }
}

pub fn error(code: c_int, caller: impl AsRef<[u8]>, subject: &[u8]) -> Exception {
    let Some(constructor) = callback::named(b"Unix.Unix_error") else {
        return Exception::invalid_argument("Unix_error needs the Unix library to be linked");
    };
    let (caller, subject) = (allocate::string(caller), allocate::string(subject));
    Exception(allocate::tuple(&[constructor.get(), caml_unix_error_of_code(code), caller, subject]))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_error_message(error: Value) -> Value {
    allocate::string(os::error_message(caml_unix_code_of_unix_error(error)))
}

/// The subject is a string, or null.
#[unsafe(no_mangle)]
extern "C" fn caml_unix_error(code: c_int, caller: *const c_char, subject: Value) -> ! {
    let subject = if subject.0 == 0 { &[] } else { subject.bytes() };
    error(code, unsafe { CStr::from_ptr(caller) }.to_bytes(), subject).raise()
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_cloexec_p(option: Value) -> c_int {
    (cloexec(option) != 0).into()
}
