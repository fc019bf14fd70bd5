//! The primitives that OCaml's own compiler and some libraries name, and the Stdlib does not.

use core::mem::zeroed;

use super::integers::box_int64;
use crate::allocate;
use crate::bigarray::Bigarray;
use crate::fail::Exception;
use crate::io::Channel;
use crate::value::Value;

fn processor_time(who: libc::c_int) -> f64 {
    // SAFETY: zero is a valid `rusage`, which the call fills in.
    let mut usage: libc::rusage = unsafe { zeroed() };
    unsafe { libc::getrusage(who, &mut usage) };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    seconds(usage.ru_utime) + seconds(usage.ru_stime)
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_time_include_children(include: Value) -> Value {
    let children = if include.to_bool() { processor_time(libc::RUSAGE_CHILDREN) } else { 0.0 };
    allocate::float(processor_time(libc::RUSAGE_SELF) + children)
}

/// The height of the terminal, or -1 if the channel is not one.
#[unsafe(no_mangle)]
extern "C" fn caml_terminfo_rows(channel: Value) -> Value {
    let descriptor = Channel::of(channel).descriptor.get();
    // SAFETY: zero is a valid `winsize`, which the call fills in or leaves alone.
    let mut size: libc::winsize = unsafe { zeroed() };
    let is_terminal = unsafe { libc::ioctl(descriptor, libc::TIOCGWINSZ, &mut size) } == 0;
    Value::int(if is_terminal { size.ws_row as isize } else { -1 })
}

/// Whether `Marshal` can compress.
#[unsafe(no_mangle)]
extern "C" fn caml_zstd_initialize(_: Value) -> Value {
    Value::bool(false)
}

/// One step of `Random`'s generator, which the Stdlib has in OCaml so that it is inlined.
#[unsafe(no_mangle)]
extern "C" fn caml_lxm_next_unboxed(state: Value) -> u64 {
    // SAFETY: a state is a bigarray of four words.
    let [increment, linear, low, high] =
        unsafe { &mut *Bigarray::of(state).bytes().as_mut_ptr().cast::<[u64; 4]>() };
    let fold = |word: u64| word ^ word >> 32;
    let stir = |word: u64| fold(word).wrapping_mul(0xdaba_0b6e_b093_22e3);
    let (result, mixed) = (fold(stir(stir(linear.wrapping_add(*low)))), *low ^ *high);
    *linear = linear.wrapping_mul(0xd134_2543_de82_ef95).wrapping_add(*increment);
    (*low, *high) = (low.rotate_left(24) ^ mixed ^ mixed << 16, mixed.rotate_left(37));
    result
}

#[unsafe(no_mangle)]
extern "C" fn caml_lxm_next(state: Value) -> Value {
    box_int64(caml_lxm_next_unboxed(state) as i64)
}

/// The bytecode linker names these, and calls them only when it runs inside a bytecode toplevel.
macro_rules! bytecode_only {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(_: Value) -> Value {
            Exception::failure(concat!(stringify!($name), " needs the bytecode runtime")).raise()
        }
    )*};
}

bytecode_only! {
    caml_dynlink_open_lib
    caml_dynlink_close_lib
    caml_dynlink_lookup_symbol
    caml_dynlink_add_primitive
    caml_dynlink_get_current_libs
    caml_dynlink_get_bytecode_sections
    caml_get_global_data
    caml_realloc_global
    caml_reify_bytecode
    caml_static_release_bytecode
    caml_invoke_traced_function
}
