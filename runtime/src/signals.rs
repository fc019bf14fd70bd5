//! Signals: the system's handler only takes note, and OCaml's handler runs at the next poll.

use core::ffi::c_int;
use core::mem::zeroed;
use core::ptr;
use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

use libc::*;

use crate::fail::{Exception, Fallible, OrRaise};
use crate::roots::{self, Root, keeping};
use crate::sync::Lock;
use crate::value::Value;
use crate::{allocate, callback, os, poll};

pub const SIGNALS: c_int = 64;

/// `Sys` numbers these -1, -2 and so on.
const PORTABLE: [c_int; 30] = [
    SIGABRT, SIGALRM, SIGFPE, SIGHUP, SIGILL, SIGINT, SIGKILL, SIGPIPE, SIGQUIT, SIGSEGV, SIGTERM,
    SIGUSR1, SIGUSR2, SIGCHLD, SIGCONT, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU, SIGVTALRM, SIGPROF,
    SIGBUS, SIGPOLL, SIGSYS, SIGTRAP, SIGURG, SIGXCPU, SIGXFSZ, SIGIO, SIGWINCH,
];

/// Bit `n - 1` says that signal `n` has arrived.
static ARRIVED: AtomicU64 = AtomicU64::new(0);
/// Whether polls have been told of that.
static ANNOUNCED: AtomicBool = AtomicBool::new(false);
static HANDLERS: Lock<[Option<&'static Root>; SIGNALS as usize]> = Lock::new([None; _]);

/// The stack of the system's handlers, as OCaml's segments have no room for them.
pub struct AlternateStack(*mut c_void);

impl AlternateStack {
    pub fn install() -> AlternateStack {
        const BYTES: usize = 64 << 10;
        // SAFETY: the memory stays allocated until the stack is disabled.
        unsafe {
            let stack = stack_t { ss_sp: malloc(BYTES), ss_flags: 0, ss_size: BYTES };
            if stack.ss_sp.is_null() {
                crate::out_of_memory();
            }
            sigaltstack(&stack, ptr::null_mut());
            AlternateStack(stack.ss_sp)
        }
    }
}

impl Drop for AlternateStack {
    fn drop(&mut self) {
        let disabled = stack_t { ss_sp: ptr::null_mut(), ss_flags: SS_DISABLE, ss_size: 0 };
        // SAFETY: as above.
        unsafe {
            sigaltstack(&disabled, ptr::null_mut());
            free(self.0);
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_record_signal(signal: c_int) {
    ARRIVED.fetch_or(1 << (signal - 1), SeqCst);
    announce();
}

/// Has the next poll look at the signals that have arrived, some of which may have been masked.
pub fn announce() {
    if ARRIVED.load(SeqCst) != 0 {
        // Counted first, so that the count is never below the truth.
        poll::add_reason();
        if ANNOUNCED.swap(true, SeqCst) {
            poll::remove_reason();
        }
    }
}

/// Whether the signal awaits its OCaml handler.
pub fn has_arrived(signal: c_int) -> bool {
    ARRIVED.load(SeqCst) >> (signal - 1) & 1 == 1
}

pub fn are_announced() -> bool {
    ANNOUNCED.load(SeqCst)
}

/// Changes this thread's mask, and returns the old one.
pub fn change_mask(how: c_int, signals: Option<&sigset_t>) -> sigset_t {
    // SAFETY: a zeroed set is valid, and the call fills it.
    unsafe {
        let mut old = zeroed();
        pthread_sigmask(how, signals.map_or(ptr::null(), ptr::from_ref), &mut old);
        old
    }
}

pub fn run_handlers() -> Fallible<()> {
    if are_announced() && ANNOUNCED.swap(false, SeqCst) {
        poll::remove_reason();
    }
    if ARRIVED.load(SeqCst) == 0 {
        return Ok(());
    }
    let mask = change_mask(SIG_BLOCK, None);
    for signal in 1..=SIGNALS {
        let bit = 1 << (signal - 1);
        // SAFETY: the set is initialised.
        let is_masked = unsafe { sigismember(&mask, signal) } == 1;
        if !is_masked && ARRIVED.fetch_and(!bit, SeqCst) & bit != 0 {
            run_handler(signal, mask)?;
        }
    }
    Ok(())
}

/// The signal is masked while its own handler runs.
fn run_handler(signal: c_int, mask: sigset_t) -> Fallible<()> {
    let Some(handler) = HANDLERS.lock()[signal as usize - 1].map(Root::get) else { return Ok(()) };
    let mut wider = mask;
    // SAFETY: the set is initialised.
    unsafe { sigaddset(&mut wider, signal) };
    change_mask(SIG_SETMASK, Some(&wider));
    let result =
        callback::call(handler, Value::int(caml_rev_convert_signal_number(signal) as isize));
    change_mask(SIG_SETMASK, Some(&mask));
    announce();
    result.map(drop)
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_convert_signal_number(portable: c_int) -> c_int {
    usize::try_from(!portable).ok().and_then(|index| PORTABLE.get(index)).map_or(portable, |&s| s)
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_rev_convert_signal_number(signal: c_int) -> c_int {
    PORTABLE.iter().position(|&known| known == signal).map_or(signal, |index| !(index as c_int))
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_convert_signal_number(signal: Value) -> Value {
    Value::int(caml_convert_signal_number(signal.to_int() as c_int) as isize)
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_rev_convert_signal_number(signal: Value) -> Value {
    Value::int(caml_rev_convert_signal_number(signal.to_int() as c_int) as isize)
}

/// Installs the system's handler, and returns the one before.
fn set_action(signal: c_int, handler: sighandler_t) -> Fallible<sighandler_t> {
    // SAFETY: a zeroed action is valid, and the handler only touches atomics.
    unsafe {
        let (mut action, mut old): (sigaction, sigaction) = (zeroed(), zeroed());
        action.sa_sigaction = handler;
        action.sa_flags = SA_ONSTACK;
        match sigaction(signal, &action, &mut old) {
            0 => Ok(old.sa_sigaction),
            _ => Err(Exception::os_error(os::errno())),
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_install_signal_handler(signal: Value, behaviour: Value) -> Value {
    const DEFAULT: Value = Value::int(0);
    const IGNORE: Value = Value::int(1);
    let signal = caml_convert_signal_number(signal.to_int().clamp(-999, 999) as c_int);
    if !(1..=SIGNALS).contains(&signal) {
        Exception::invalid_argument("Sys.signal: unavailable signal").raise();
    }
    let ours = caml_record_signal as *const () as sighandler_t;
    let mut handlers = HANDLERS.lock();
    let root = &mut handlers[signal as usize - 1];
    let old_closure = root.map(Root::get);
    if let Some(closure) = behaviour.to_option() {
        let root = root.get_or_insert_with(|| roots::permanent(closure));
        crate::barrier::store(root.as_ptr(), closure);
    }
    drop(handlers);
    let action = match behaviour {
        DEFAULT => SIG_DFL,
        IGNORE => SIG_IGN,
        _ => ours,
    };
    let old = match set_action(signal, action).or_raise() {
        SIG_IGN => IGNORE,
        old if old == ours => allocate::option(old_closure),
        _ => DEFAULT,
    };
    keeping([old], || poll::run_pending().or_raise())[0]
}
