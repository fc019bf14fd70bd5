//! Processes, their identities and their environment.

use alloc::ffi::CString;
use alloc::vec::Vec;
use core::mem::zeroed;
use core::ptr;

use libc::*;

use super::{c_string, call, error, flags, from_c, from_c_array, int, number, primitive};
use super::{system_calls, unit};
use crate::domain::Domain;
use crate::fail::{Exception, Fallible};
use crate::signals::caml_rev_convert_signal_number as portable_signal;
use crate::value::Value;
use crate::{allocate, os, world};

unsafe extern "C" {
    static environ: *const *mut c_char;
}

system_calls! {
    caml_unix_setuid = setuid(user) -> unit;
    caml_unix_setgid = setgid(group) -> unit;
    caml_unix_initgroups = initgroups(@user, group) -> unit;
}

macro_rules! identities {
    ($($name:ident = $function:ident;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(_: Value) -> Value {
            number(unsafe { $function() })
        }
    )*};
}

identities! {
    caml_unix_getpid = getpid;
    caml_unix_getppid = getppid;
    caml_unix_getuid = getuid;
    caml_unix_geteuid = geteuid;
    caml_unix_getgid = getgid;
    caml_unix_getegid = getegid;
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_setsid(_: Value) -> Value {
    primitive(|| call("setsid", b"", || unsafe { setsid() }).map(number))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_getgroups(_: Value) -> Value {
    primitive(|| {
        let count = call("getgroups", b"", || unsafe { getgroups(0, ptr::null_mut()) })?;
        let mut groups = alloc::vec![0; count as usize];
        call("getgroups", b"", || unsafe { getgroups(count, groups.as_mut_ptr()) })?;
        Ok(allocate::array(groups.into_iter().map(number)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_setgroups(groups: Value) -> Value {
    primitive(|| {
        let groups: Vec<gid_t> = groups.fields().iter().map(|&group| int(group) as gid_t).collect();
        call("setgroups", b"", || unsafe { setgroups(groups.len(), groups.as_ptr()) }).map(unit)
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_nice(change: Value) -> Value {
    os::set_errno(0);
    match (unsafe { nice(int(change)) }, os::errno()) {
        (-1, code @ 1..) => error(code, "nice", b"").raise(),
        (niceness, _) => number(niceness),
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_environment_unsafe(_: Value) -> Value {
    from_c_array(unsafe { environ })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_environment(_: Value) -> Value {
    from_c_array(if os::is_privileged() { ptr::null() } else { unsafe { environ } })
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_unsafe_getenv(name: Value) -> Value {
    let value = name.c_str().map(|name| unsafe { getenv(name.as_ptr()) });
    value
        .filter(|text| !text.is_null())
        .map_or_else(|| Exception::not_found().raise(), |text| from_c(text))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_putenv(name: Value, text: Value) -> Value {
    match (name.c_str(), text.c_str()) {
        (Some(name), Some(text)) if unsafe { setenv(name.as_ptr(), text.as_ptr(), 1) } == 0 => {
            Value::UNIT
        }
        _ => error(EINVAL, "putenv", name.bytes()).raise(),
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_exit(status: Value) -> Value {
    unsafe { _exit(int(status)) }
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_fork(_: Value) -> Value {
    if world::has_domains() {
        Exception::failure("Unix.fork may not be called after any domain has been spawned").raise();
    }
    match Domain::current().threads.fork(|| unsafe { fork() }) {
        -1 => error(os::errno(), "fork", b"").raise(),
        process => number(process),
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_waitpid(modes: Value, process: Value) -> Value {
    let (modes, mut status) = (flags(modes, &[WNOHANG, WUNTRACED]), 0);
    primitive(|| {
        let ended = call("waitpid", b"", || unsafe { waitpid(int(process), &mut status, modes) })?;
        let (tag, code) = match status {
            _ if WIFEXITED(status) => (0, WEXITSTATUS(status)),
            _ if WIFSTOPPED(status) => (2, portable_signal(WSTOPSIG(status))),
            _ => (1, portable_signal(WTERMSIG(status))),
        };
        Ok(allocate::tuple(&[number(ended), allocate::constructor(tag, &[number(code)])]))
    })
}

type Actions = posix_spawn_file_actions_t;
type CStrings = *const *const c_char;

/// An array of strings for C.
struct Strings {
    pointers: Vec<*const c_char>,
    _owners: Vec<CString>,
}

impl Strings {
    fn new(array: Value, caller: &str) -> Fallible<Strings> {
        let copy = |text: &Value| {
            text.c_str().map(CString::from).ok_or_else(|| error(EINVAL, caller, text.bytes()))
        };
        let owners = array.fields().iter().map(copy).collect::<Fallible<Vec<_>>>()?;
        let pointers = owners.iter().map(|text| text.as_ptr()).chain([ptr::null()]).collect();
        Ok(Strings { pointers, _owners: owners })
    }
}

/// Runs `launch` on a program, its arguments and its environment; that returns an error code.
fn with_command(
    caller: &str,
    [program, arguments, environment]: [Value; 3],
    launch: impl FnOnce(*const c_char, CStrings, CStrings) -> c_int,
) -> Fallible<()> {
    let (program, arguments) = (c_string(program, caller)?, Strings::new(arguments, caller)?);
    let given = environment.to_option().map(|array| Strings::new(array, caller)).transpose()?;
    let environment = given.as_ref().map_or(unsafe { environ }.cast(), |it| it.pointers.as_ptr());
    match launch(program.as_ptr(), arguments.pointers.as_ptr(), environment) {
        0 => Ok(()),
        code => Err(error(code, caller, program.to_bytes())),
    }
}

/// Without an environment, this process's is kept.
#[unsafe(no_mangle)]
extern "C" fn caml_unix_exec(
    searches: Value,
    program: Value,
    arguments: Value,
    env: Value,
) -> Value {
    let names = [["execv", "execve"], ["execvp", "execvpe"]];
    let name = names[searches.to_count()][usize::from(env.is_block())];
    let replace = |program, arguments, environment| {
        let exec = if searches.to_bool() { execvpe } else { execve };
        unsafe { exec(program, arguments, environment) };
        os::errno()
    };
    primitive(|| with_command(name, [program, arguments, env], replace).map(unit))
}

/// Calls `spawn` with the actions that make `files` a child's standard descriptors.
fn with_redirections(files: &[Value], spawn: impl FnOnce(&Actions) -> c_int) -> c_int {
    let mut actions = unsafe { zeroed() };
    let mut status = unsafe { posix_spawn_file_actions_init(&mut actions) };
    let mut copies = Vec::new();
    for (target, &file) in (0..).zip(files) {
        let mut source = int(file);
        // A lower standard descriptor may have been replaced by the time that it is copied.
        if source < target {
            source = *copies.push_mut(unsafe { fcntl(source, F_DUPFD_CLOEXEC, 3) });
        }
        let added = unsafe { posix_spawn_file_actions_adddup2(&mut actions, source, target) };
        status = status.max(added);
    }
    if status == 0 {
        status = spawn(&actions);
    }
    copies.into_iter().for_each(|copy| _ = unsafe { close(copy) });
    unsafe { posix_spawn_file_actions_destroy(&mut actions) };
    status
}

/// Starts a program, found on the path, with the three descriptors as its standard ones.
#[unsafe(no_mangle)]
extern "C" fn caml_unix_spawn(program: Value, arguments: Value, env: Value, files: Value) -> Value {
    let mut process = 0;
    let spawn = |program, arguments: CStrings, env: CStrings| {
        with_redirections(files.fields(), |actions| unsafe {
            posix_spawnp(&mut process, program, actions, ptr::null(), arguments.cast(), env.cast())
        })
    };
    primitive(|| with_command("create_process", [program, arguments, env], spawn).map(unit));
    number(process)
}
