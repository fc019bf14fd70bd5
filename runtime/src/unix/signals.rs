//! Sending signals, masking them, and waiting for them.

use core::mem::zeroed;

use libc::*;

use super::{call, error, int, list, number, primitive, run_signal_handlers, unit};
use crate::roots::with_roots;
use crate::signals::{self, SIGNALS};
use crate::signals::{
    caml_convert_signal_number as system, caml_rev_convert_signal_number as portable,
};
use crate::value::Value;
use crate::world;

fn set_of(signals: Value) -> sigset_t {
    let mut set = unsafe { zeroed() };
    signals.list_items().for_each(|signal| _ = unsafe { sigaddset(&mut set, system(int(signal))) });
    set
}

fn list_of(is_member: impl Fn(c_int) -> bool) -> Value {
    list((1..=SIGNALS).rev().filter(|&signal| is_member(signal)).map(|it| number(portable(it))))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_kill(process: Value, signal: Value) -> Value {
    primitive(|| {
        call("kill", b"", || unsafe { kill(int(process), system(int(signal))) })?;
        run_signal_handlers().map(unit)
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_sigprocmask(command: Value, changed: Value) -> Value {
    let command = [SIG_SETMASK, SIG_BLOCK, SIG_UNBLOCK][command.to_count()];
    let old = signals::change_mask(command, Some(&set_of(changed)));
    let old = list_of(|signal| unsafe { sigismember(&old, signal) } == 1);
    signals::announce();
    primitive(|| with_roots([old], |[old]| run_signal_handlers().map(|()| old.get())))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_sigpending(_: Value) -> Value {
    let mut set = unsafe { zeroed() };
    unsafe { sigpending(&mut set) };
    list_of(|signal| unsafe { sigismember(&set, signal) } == 1 || signals::has_arrived(signal))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_sigsuspend(masked: Value) -> Value {
    let masked = set_of(masked);
    world::blocking(|| unsafe { sigsuspend(&masked) });
    // The handlers run under the mask that let their signals in.
    let old = signals::change_mask(SIG_SETMASK, Some(&masked));
    let result = run_signal_handlers();
    signals::change_mask(SIG_SETMASK, Some(&old));
    primitive(|| result.map(unit))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_sigwait(awaited: Value) -> Value {
    let (awaited, mut signal) = (set_of(awaited), 0);
    match world::blocking(|| unsafe { sigwait(&awaited, &mut signal) }) {
        0 => number(portable(signal)),
        code => error(code, "sigwait", b"").raise(),
    }
}
