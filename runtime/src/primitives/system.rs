//! The primitives of `Sys`: files, the environment and the clock.
//!
//! Every `unsafe` block here is a call of the C library with valid strings and buffers.

use alloc::ffi::CString;
use alloc::vec::Vec;
use core::ffi::{CStr, c_char, c_int};
use core::mem::zeroed;

use crate::allocate::{self, string};
use crate::fail::{Exception, Fallible, OrRaise};
use crate::value::Value;
use crate::{os, poll, start, world};

/// A copy outside the heap, which may move during a system call.
fn c_path(path: Value) -> Fallible<CString> {
    let missing = || Exception::os_error_about(path.bytes(), libc::ENOENT);
    path.c_str().map(CString::from).ok_or_else(missing)
}

/// Makes a system call about a file, whose name an error carries.
fn on_path(path: Value, mut call: impl FnMut(*const c_char) -> c_int) -> Fallible<c_int> {
    let path = c_path(path)?;
    loop {
        match (world::blocking(|| call(path.as_ptr())), os::errno()) {
            (-1, libc::EINTR) => poll::run_pending()?,
            (-1, code) => return Err(Exception::os_error_about(path.to_bytes(), code)),
            (result, _) => return Ok(result),
        }
    }
}

fn command_on_path(path: Value, call: impl FnMut(*const c_char) -> c_int) -> Value {
    on_path(path, call).or_raise();
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_open(path: Value, flags: Value, permissions: Value) -> Value {
    use libc::{O_APPEND, O_CLOEXEC, O_CREAT, O_EXCL, O_NONBLOCK, O_RDONLY, O_TRUNC, O_WRONLY};
    const FLAGS: [c_int; 9] =
        [O_RDONLY, O_WRONLY, O_APPEND | O_WRONLY, O_CREAT, O_TRUNC, O_EXCL, 0, 0, O_NONBLOCK];
    let flags = flags.list_items().fold(O_CLOEXEC, |all, flag| all | FLAGS[flag.to_count()]);
    let open = |path| unsafe { libc::open(path, flags, permissions.to_int() as c_int) };
    Value::int(on_path(path, open).or_raise() as isize)
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_close(descriptor: Value) -> Value {
    unsafe { libc::close(descriptor.to_int() as c_int) };
    Value::UNIT
}

fn file_kind(path: Value) -> Fallible<libc::mode_t> {
    let mut status: libc::stat = unsafe { zeroed() };
    on_path(path, |path| unsafe { libc::stat(path, &mut status) })?;
    Ok(status.st_mode & libc::S_IFMT)
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_file_exists(path: Value) -> Value {
    Value::bool(file_kind(path).is_ok())
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_is_directory(path: Value) -> Value {
    Value::bool(file_kind(path).or_raise() == libc::S_IFDIR)
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_is_regular_file(path: Value) -> Value {
    Value::bool(file_kind(path).or_raise() == libc::S_IFREG)
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_remove(path: Value) -> Value {
    command_on_path(path, |path| unsafe { libc::unlink(path) })
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_chdir(path: Value) -> Value {
    command_on_path(path, |path| unsafe { libc::chdir(path) })
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_mkdir(path: Value, permissions: Value) -> Value {
    command_on_path(path, |path| unsafe { libc::mkdir(path, permissions.to_int() as _) })
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_rmdir(path: Value) -> Value {
    command_on_path(path, |path| unsafe { libc::rmdir(path) })
}

fn rename(old: Value, new: Value) -> Fallible<Value> {
    let (old, new) = (c_path(old)?, c_path(new)?);
    match world::blocking(|| unsafe { libc::rename(old.as_ptr(), new.as_ptr()) }) {
        0 => Ok(Value::UNIT),
        _ => Err(Exception::os_error(os::errno())),
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_rename(old: Value, new: Value) -> Value {
    rename(old, new).or_raise()
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_getcwd(_: Value) -> Value {
    let mut path = [0; libc::PATH_MAX as usize];
    if unsafe { libc::getcwd(path.as_mut_ptr(), path.len()) }.is_null() {
        Exception::os_error(os::errno()).raise();
    }
    string(unsafe { CStr::from_ptr(path.as_ptr()) }.to_bytes())
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_read_directory(path: Value) -> Value {
    let mut names: Vec<Vec<u8>> = Vec::new();
    command_on_path(path, |path| unsafe {
        let directory = libc::opendir(path);
        if directory.is_null() {
            return -1;
        }
        while let Some(entry) = libc::readdir(directory).as_ref() {
            names.push(CStr::from_ptr(entry.d_name.as_ptr()).to_bytes().to_vec());
        }
        libc::closedir(directory)
    });
    names.retain(|name| name != b"." && name != b"..");
    allocate::array(names.iter().map(string))
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_system_command(command: Value) -> Value {
    if command.c_str().is_none() {
        Exception::os_error_about(command.bytes(), libc::EINVAL).raise();
    }
    let status = on_path(command, |command| unsafe { libc::system(command) }).or_raise();
    Value::int(if libc::WIFEXITED(status) { libc::WEXITSTATUS(status) as isize } else { 255 })
}

fn variable(name: Value) -> Option<Value> {
    name.c_str().and_then(os::trusted_variable).map(string)
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_getenv(name: Value) -> Value {
    variable(name).unwrap_or_else(|| Exception::not_found().raise())
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_getenv_opt(name: Value) -> Value {
    allocate::option(variable(name))
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_argv(_: Value) -> Value {
    start::arguments()
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_modify_argv(array: Value) -> Value {
    start::set_arguments(array);
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_executable_name(_: Value) -> Value {
    let mut path = [0u8; libc::PATH_MAX as usize];
    let link = c"/proc/self/exe".as_ptr();
    match usize::try_from(unsafe { libc::readlink(link, path.as_mut_ptr().cast(), path.len()) }) {
        Ok(length) => string(&path[..length]),
        Err(_) => start::arguments().fields().first().copied().unwrap_or_else(|| string("")),
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_time_unboxed(_: Value) -> f64 {
    os::nanoseconds(libc::CLOCK_PROCESS_CPUTIME_ID) as f64 / 1e9
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_time(unit: Value) -> Value {
    allocate::float(caml_sys_time_unboxed(unit))
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_random_seed(_: Value) -> Value {
    let mut bytes = [0u8; 12];
    if unsafe { libc::getentropy(bytes.as_mut_ptr().cast(), bytes.len()) } != 0 {
        Exception::os_error(os::errno()).raise();
    }
    allocate::tuple(&bytes.map(|byte| Value::count(byte.into())))
}
