//! Open files: reading, writing, waiting, locking and mapping.

use alloc::vec::Vec;
use core::mem::{MaybeUninit, zeroed};
use core::ptr;

use libc::*;

use super::{call, cloexec, error, int, list, number, primitive, system_calls, unit};
use crate::bigarray::{self, Bigarray, Kind};
use crate::fail::{Exception, Fallible};
use crate::roots::with_roots;
use crate::value::Value;
use crate::{allocate, os, world};

system_calls! {
    caml_unix_close = close(descriptor) -> unit;
    caml_unix_fsync = fsync(descriptor) -> unit;
    caml_unix_fchmod = fchmod(descriptor, permissions) -> unit;
    caml_unix_fchown = fchown(descriptor, user, group) -> unit;
    caml_unix_ftruncate = ftruncate(descriptor, length) -> unit;
    caml_unix_lseek = lseek(descriptor, offset, origin in [SEEK_SET, SEEK_CUR, SEEK_END]) -> number;
}

/// The most that one call transfers to or from the heap.
const PIECE: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    In,
    Out,
}

/// A system call on part of a string, by way of the stack if another thread might move it.
pub fn transfer(
    name: &str,
    direction: Direction,
    [buffer, offset, length]: [Value; 3],
    system_call: impl FnOnce(*mut c_void, usize) -> isize,
) -> Fallible<Value> {
    let length = length.to_count().min(PIECE);
    with_roots([buffer], |[buffer]| {
        let heap = || buffer.get().byte_range(offset, Value::count(length)).as_mut_ptr();
        if !world::is_parallel() {
            return call(name, b"", || system_call(heap().cast(), length)).map(Value::int);
        }
        let mut stack = MaybeUninit::<[u8; PIECE]>::uninit();
        let stack = stack.as_mut_ptr().cast::<u8>();
        if direction == Direction::Out {
            unsafe { stack.copy_from(heap(), length) };
        }
        let count = call(name, b"", || system_call(stack.cast(), length))?;
        if direction == Direction::In {
            unsafe { stack.copy_to(heap(), length.min(count as usize)) };
        }
        Ok(Value::int(count))
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_read(file: Value, buffer: Value, offset: Value, length: Value) -> Value {
    let system_call = |to, count| unsafe { read(int(file), to, count) };
    primitive(|| transfer("read", Direction::In, [buffer, offset, length], system_call))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_write_once(file: Value, buffer: Value, at: Value, length: Value) -> Value {
    let system_call = |from: *mut c_void, count| unsafe { write(int(file), from, count) };
    primitive(|| transfer("write", Direction::Out, [buffer, at, length], system_call))
}

fn on_bigarray(
    name: &str,
    array: Value,
    offset: Value,
    io: impl FnOnce(*mut c_void) -> isize,
) -> Value {
    let data = Bigarray::of(array).bytes()[offset.to_count()..].as_mut_ptr();
    primitive(|| with_roots([array], |_| call(name, b"", || io(data.cast()))).map(Value::int))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_read_bigarray(file: Value, array: Value, at: Value, count: Value) -> Value {
    on_bigarray("read_bigarray", array, at, |to| unsafe { read(int(file), to, count.to_count()) })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_write_bigarray_once(
    file: Value,
    array: Value,
    at: Value,
    n: Value,
) -> Value {
    on_bigarray("write_bigarray", array, at, |from| unsafe { write(int(file), from, n.to_count()) })
}

/// Refuses what a channel's buffering would garble: anything but a stream of bytes.
#[unsafe(no_mangle)]
extern "C" fn caml_unix_require_stream(caller: Value, descriptor: Value) -> Value {
    let (mut file, mut kind): (stat, c_int) = (unsafe { zeroed() }, 0);
    if unsafe { fstat(int(descriptor), &mut file) } == -1 {
        error(os::errno(), caller.bytes(), b"").raise();
    }
    let (place, mut size) = ((&raw mut kind).cast(), size_of::<c_int>() as socklen_t);
    let is_stream = match file.st_mode & S_IFMT {
        S_IFSOCK => {
            unsafe { getsockopt(int(descriptor), SOL_SOCKET, SO_TYPE, place, &mut size) };
            kind == SOCK_STREAM
        }
        other => other != S_IFDIR,
    };
    if is_stream { Value::UNIT } else { error(EINVAL, caller.bytes(), b"").raise() }
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_isatty(descriptor: Value) -> Value {
    Value::bool(unsafe { isatty(int(descriptor)) } == 1)
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_dup(on_exec: Value, descriptor: Value) -> Value {
    let command = if cloexec(on_exec) == 0 { F_DUPFD } else { F_DUPFD_CLOEXEC };
    primitive(|| call("dup", b"", || unsafe { fcntl(int(descriptor), command, 0) }).map(number))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_dup2(on_exec: Value, from: Value, to: Value) -> Value {
    if from == to {
        let change = |is_on: Value| change_flag("dup2", from, CLOSE_ON_EXEC, is_on.to_bool());
        return on_exec.to_option().map_or(Value::UNIT, change);
    }
    let mode = cloexec(on_exec);
    primitive(|| call("dup2", b"", || unsafe { dup3(int(from), int(to), mode) }).map(unit))
}

/// The commands that get and set a word of flags, and one bit of it.
type Flag = (c_int, c_int, c_int);
const CLOSE_ON_EXEC: Flag = (F_GETFD, F_SETFD, FD_CLOEXEC);
const NON_BLOCKING: Flag = (F_GETFL, F_SETFL, O_NONBLOCK);

fn change_flag(name: &str, descriptor: Value, (get, set, bit): Flag, is_on: bool) -> Value {
    primitive(|| {
        let old = call(name, b"", || unsafe { fcntl(int(descriptor), get) })?;
        let new = if is_on { old | bit } else { old & !bit };
        call(name, b"", || unsafe { fcntl(int(descriptor), set, new) }).map(unit)
    })
}

macro_rules! flag_changes {
    ($($primitive:ident = $name:literal, $flag:ident, $is_on:literal;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $primitive(descriptor: Value) -> Value {
            change_flag($name, descriptor, $flag, $is_on)
        }
    )*};
}

flag_changes! {
    caml_unix_set_nonblock = "set_nonblock", NON_BLOCKING, true;
    caml_unix_clear_nonblock = "clear_nonblock", NON_BLOCKING, false;
    caml_unix_set_close_on_exec = "set_close_on_exec", CLOSE_ON_EXEC, true;
    caml_unix_clear_close_on_exec = "clear_close_on_exec", CLOSE_ON_EXEC, false;
}

pub fn descriptor_pair(name: &str, create: impl FnOnce(*mut c_int) -> c_int) -> Value {
    let mut ends = [0; 2];
    primitive(|| {
        call(name, b"", || create(ends.as_mut_ptr()))?;
        Ok(allocate::tuple(&ends.map(number)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_pipe(on_exec: Value, _: Value) -> Value {
    let mode = cloexec(on_exec);
    descriptor_pair("pipe", |ends| unsafe { pipe2(ends, mode) })
}

/// Built on `ppoll`, so that descriptors may be of any size.
#[unsafe(no_mangle)]
extern "C" fn caml_unix_select(
    reads: Value,
    writes: Value,
    urgent: Value,
    seconds: Value,
) -> Value {
    const EVENTS: [c_short; 3] = [POLLIN, POLLOUT, POLLPRI];
    const READY: [c_short; 3] = [POLLIN | POLLHUP | POLLERR, POLLOUT | POLLERR, POLLPRI];
    primitive(|| {
        let mut requests = Vec::new();
        for (descriptors, events) in [reads, writes, urgent].into_iter().zip(EVENTS) {
            let request = |descriptor| pollfd { fd: int(descriptor), events, revents: 0 };
            requests.extend(descriptors.list_items().map(request));
        }
        let limit = (seconds.to_float() >= 0.0).then(|| super::time::duration(seconds.to_float()));
        let limit = limit.as_ref().map_or(ptr::null(), ptr::from_ref);
        let (first, count) = (requests.as_mut_ptr(), requests.len() as nfds_t);
        call("select", b"", || unsafe { ppoll(first, count, limit, ptr::null()) })?;
        if requests.iter().any(|request| request.revents & POLLNVAL != 0) {
            return Err(error(EBADF, "select", b""));
        }
        Ok(allocate::tuple(&[0, 1, 2].map(|set| {
            let is_ready = |it: &&pollfd| it.events == EVENTS[set] && it.revents & READY[set] != 0;
            list(requests.iter().rev().filter(is_ready).map(|request| number(request.fd)))
        })))
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_lockf(descriptor: Value, command: Value, length: Value) -> Value {
    const COMMANDS: [(c_int, c_int); 6] = [
        (F_SETLK, F_UNLCK),
        (F_SETLKW, F_WRLCK),
        (F_SETLK, F_WRLCK),
        (F_GETLK, F_WRLCK),
        (F_SETLKW, F_RDLCK),
        (F_SETLK, F_RDLCK),
    ];
    let (command, kind) = COMMANDS[command.to_count()];
    let mut lock: flock = unsafe { zeroed() };
    (lock.l_type, lock.l_whence) = (kind as c_short, SEEK_CUR as c_short);
    lock.l_len = length.to_int() as off_t;
    primitive(|| {
        call("lockf", b"", || unsafe { fcntl(int(descriptor), command, &raw mut lock) })?;
        let is_held = command == F_GETLK && c_int::from(lock.l_type) != F_UNLCK;
        if is_held { Err(error(EACCES, "lockf", b"")) } else { Ok(Value::UNIT) }
    })
}

/// The library has worked out the dimensions, and made the file large enough for them.
#[unsafe(no_mangle)]
extern "C" fn caml_unix_map_range(
    descriptor: Value,
    position: Value,
    kind: Value,
    layout: Value,
    is_shared: Value,
    sizes: Value,
) -> Value {
    let flags = bigarray::flags_of(kind, layout);
    let sharing = if is_shared.to_bool() { MAP_SHARED } else { MAP_PRIVATE };
    primitive(|| {
        let dimensions: Vec<usize> = sizes.fields().iter().map(|size| size.to_count()).collect();
        let bytes = bigarray::data_bytes(Kind::from_flags(flags), &dimensions);
        let bytes = bytes.ok_or_else(Exception::out_of_memory)?;
        if bytes == 0 {
            return Ok(Bigarray::create(flags, &dimensions, ptr::null_mut()));
        }
        let skipped = position.to_count() % os::PAGE;
        let (access, start) = (PROT_READ | PROT_WRITE, (position.to_count() - skipped) as off_t);
        let address = call("map_file", b"", || unsafe {
            mmap(ptr::null_mut(), skipped + bytes, access, sharing, int(descriptor), start) as isize
        })?;
        let data = (address as usize + skipped) as *mut u8;
        Ok(Bigarray::create(flags | bigarray::MAPPED, &dimensions, data))
    })
}
