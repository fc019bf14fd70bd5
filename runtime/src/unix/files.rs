//! Files and directories, by name.

use core::mem::zeroed;

use libc::*;
use mlc_abi::value::tag;

use super::{c_string, call, constructor_of, error, flags, from_c, int, number, primitive};
use super::{system_calls, unit};
use crate::allocate::{self, float};
use crate::fail::{Exception, Fallible};
use crate::os;
use crate::primitives::integers::box_int64;
use crate::value::Value;

system_calls! {
    caml_unix_unlink = unlink(@path) -> unit;
    caml_unix_chmod = chmod(@path, permissions) -> unit;
    caml_unix_chown = chown(@path, user, group) -> unit;
    caml_unix_truncate = truncate(@path, length) -> unit;
    caml_unix_mkdir = mkdir(@path, permissions) -> unit;
    caml_unix_mkfifo = mkfifo(@path, permissions) -> unit;
    caml_unix_rmdir = rmdir(@path) -> unit;
    caml_unix_chdir = chdir(@path) -> unit;
    caml_unix_chroot = chroot(@path) -> unit;
}

pub fn on_path<R: Copy + PartialEq + From<i8>>(
    name: &str,
    path: Value,
    system_call: impl FnOnce(*const c_char) -> R,
) -> Fallible<R> {
    let path = c_string(path, name)?;
    call(name, path.to_bytes(), || system_call(path.as_ptr()))
}

/// `blamed` is the index of the path that an error names.
fn on_two_paths(
    name: &str,
    paths: [Value; 2],
    blamed: usize,
    system_call: impl FnOnce(*const c_char, *const c_char) -> c_int,
) -> Value {
    primitive(|| {
        let paths = [c_string(paths[0], name)?, c_string(paths[1], name)?];
        let system_call = || system_call(paths[0].as_ptr(), paths[1].as_ptr());
        call(name, paths[blamed].to_bytes(), system_call).map(unit)
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_open(path: Value, modes: Value, permissions: Value) -> Value {
    const MODES: [c_int; 15] = [
        O_RDONLY, O_WRONLY, O_RDWR, O_NONBLOCK, O_APPEND, O_CREAT, O_TRUNC, O_EXCL, O_NOCTTY,
        O_DSYNC, O_SYNC, O_RSYNC, 0, O_CLOEXEC, 0,
    ];
    let modes = flags(modes, &MODES);
    let system_call = |path| unsafe { open(path, modes, int(permissions)) };
    primitive(|| on_path("open", path, system_call).map(number))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_access(path: Value, wanted: Value) -> Value {
    let wanted = flags(wanted, &[R_OK, W_OK, X_OK, F_OK]);
    primitive(|| on_path("access", path, |path| unsafe { access(path, wanted) }).map(unit))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_umask(mask: Value) -> Value {
    number(unsafe { umask(int(mask) as mode_t) })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_rename(old: Value, new: Value) -> Value {
    on_two_paths("rename", [old, new], 0, |old, new| unsafe { rename(old, new) })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_link(follow: Value, old: Value, new: Value) -> Value {
    let mode = if follow.to_option().is_some_and(Value::to_bool) { AT_SYMLINK_FOLLOW } else { 0 };
    let system_call = |old, new| unsafe { linkat(AT_FDCWD, old, AT_FDCWD, new, mode) };
    on_two_paths("link", [old, new], 1, system_call)
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_symlink(_to_directory: Value, target: Value, path: Value) -> Value {
    on_two_paths("symlink", [target, path], 1, |target, path| unsafe { symlink(target, path) })
}

/// A call that writes a path, with its NUL, into a buffer of zeros.
fn path_result(fill: impl FnOnce(*mut c_char, usize) -> Fallible<isize>) -> Value {
    let mut buffer = [0; PATH_MAX as usize + 1];
    primitive(|| fill(buffer.as_mut_ptr(), PATH_MAX as usize).map(|_| from_c(buffer.as_ptr())))
}

fn status_of<T>(pointer: *mut T) -> isize {
    if pointer.is_null() { -1 } else { pointer as isize }
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_readlink(path: Value) -> Value {
    path_result(|to, size| on_path("readlink", path, |path| unsafe { readlink(path, to, size) }))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_realpath(path: Value) -> Value {
    path_result(|to, _| on_path("realpath", path, |path| status_of(unsafe { realpath(path, to) })))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_getcwd(_: Value) -> Value {
    path_result(|to, size| call("getcwd", b"", || status_of(unsafe { getcwd(to, size) })))
}

/// A `Unix.stats`, or with `is_large` a `Unix.LargeFile.stats`.
fn statistics(is_large: Value, fill: impl FnOnce(*mut stat) -> Fallible<c_int>) -> Value {
    const KINDS: [mode_t; 7] = [S_IFREG, S_IFDIR, S_IFCHR, S_IFBLK, S_IFLNK, S_IFIFO, S_IFSOCK];
    // The fraction must not round up to the next second.
    let time = |seconds: i64, nanoseconds: i64| {
        float((seconds as f64 + nanoseconds as f64 / 1e9).min((seconds as f64 + 1.0).next_down()))
    };
    primitive(|| {
        let mut file: stat = unsafe { zeroed() };
        fill(&mut file)?;
        Ok(allocate::tuple(&[
            number(file.st_dev as i64),
            number(file.st_ino as i64),
            constructor_of(file.st_mode & S_IFMT, &KINDS),
            number(file.st_mode & 0o7777),
            number(file.st_nlink as i64),
            number(file.st_uid),
            number(file.st_gid),
            number(file.st_rdev as i64),
            if is_large.to_bool() { box_int64(file.st_size) } else { number(file.st_size) },
            time(file.st_atime, file.st_atime_nsec),
            time(file.st_mtime, file.st_mtime_nsec),
            time(file.st_ctime, file.st_ctime_nsec),
        ]))
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_stat_sized(is_large: Value, path: Value) -> Value {
    statistics(is_large, |file| on_path("stat", path, |path| unsafe { stat(path, file) }))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_lstat_sized(is_large: Value, path: Value) -> Value {
    statistics(is_large, |file| on_path("lstat", path, |path| unsafe { lstat(path, file) }))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_fstat_sized(is_large: Value, descriptor: Value) -> Value {
    statistics(is_large, |file| call("fstat", b"", || unsafe { fstat(int(descriptor), file) }))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_opendir(path: Value) -> Value {
    primitive(|| {
        let directory = on_path("opendir", path, |path| status_of(unsafe { opendir(path) }))?;
        Ok(allocate::constructor(tag::ABSTRACT, &[Value(directory as usize)]))
    })
}

fn directory(handle: Value, caller: &str) -> *mut DIR {
    match handle.field(0).0 {
        0 => error(EBADF, caller, b"").raise(),
        address => address as *mut DIR,
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_readdir(handle: Value) -> Value {
    let directory = directory(handle, "readdir");
    os::set_errno(0);
    match unsafe { readdir(directory).as_ref() } {
        Some(entry) => from_c(entry.d_name.as_ptr()),
        None if os::errno() == 0 => Exception::end_of_file().raise(),
        None => error(os::errno(), "readdir", b"").raise(),
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_rewinddir(handle: Value) -> Value {
    unsafe { rewinddir(directory(handle, "rewinddir")) };
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_closedir(handle: Value) -> Value {
    unsafe { closedir(directory(handle, "closedir")) };
    handle.init_field(0, Value(0));
    Value::UNIT
}
