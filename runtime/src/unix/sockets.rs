//! Sockets and their options.

use core::mem::zeroed;

use libc::*;

use super::addresses::{Address, FAMILIES, SOCKET_TYPES};
use super::descriptors::{Direction, descriptor_pair, transfer};
use super::errors::caml_unix_error_of_code;
use super::{call, cloexec, flags, int, number, primitive, system_calls, time, unit};
use crate::allocate::{self, option};
use crate::fail::{Fallible, OrRaise};
use crate::value::Value;

system_calls! {
    caml_unix_listen = listen(socket, backlog) -> unit;
    caml_unix_shutdown = shutdown(socket, side in [SHUT_RD, SHUT_WR, SHUT_RDWR]) -> unit;
}

fn family_and_type(on_exec: Value, family: Value, kind: Value) -> (c_int, c_int) {
    (FAMILIES[family.to_count()], SOCKET_TYPES[kind.to_count()] | cloexec(on_exec))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_socket(
    on_exec: Value,
    family: Value,
    kind: Value,
    protocol: Value,
) -> Value {
    let (family, kind) = family_and_type(on_exec, family, kind);
    primitive(|| call("socket", b"", || unsafe { socket(family, kind, int(protocol)) }).map(number))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_socketpair(
    on_exec: Value,
    family: Value,
    kind: Value,
    protocol: Value,
) -> Value {
    let (family, kind) = family_and_type(on_exec, family, kind);
    descriptor_pair("socketpair", |ends| unsafe { socketpair(family, kind, int(protocol), ends) })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_accept(on_exec: Value, socket: Value) -> Value {
    let (mode, mut peer) = (cloexec(on_exec), Address::empty());
    primitive(|| {
        let accept = || unsafe { accept4(int(socket), peer.pointer(), &mut peer.length, mode) };
        let connection = call("accept", b"", accept)?;
        Ok(allocate::tuple(&[number(connection), peer.into_value()?]))
    })
}

macro_rules! with_addresses {
    (given $($given:ident = $take:ident),*; found $($found:ident = $fill:ident),*) => {
        $(#[unsafe(no_mangle)]
        extern "C" fn $given(socket: Value, address: Value) -> Value {
            let mut address = Address::from_value(address).or_raise();
            let system_call = || unsafe { $take(int(socket), address.pointer(), address.length) };
            primitive(|| call(stringify!($take), b"", system_call).map(unit))
        })*

        $(#[unsafe(no_mangle)]
        extern "C" fn $found(socket: Value) -> Value {
            let mut found = Address::empty();
            let system_call = || unsafe { $fill(int(socket), found.pointer(), &mut found.length) };
            call(stringify!($fill), b"", system_call).and_then(|_| found.into_value()).or_raise()
        })*
    };
}

with_addresses! {
    given caml_unix_bind = bind, caml_unix_connect = connect;
    found caml_unix_getsockname = getsockname, caml_unix_getpeername = getpeername
}

fn message_flags(list: Value) -> c_int {
    flags(list, &[MSG_OOB, MSG_DONTROUTE, MSG_PEEK])
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_recv(socket: Value, to: Value, at: Value, n: Value, modes: Value) -> Value {
    let modes = message_flags(modes);
    let system_call = |to, count| unsafe { recv(int(socket), to, count, modes) };
    transfer("recv", Direction::In, [to, at, n], system_call).or_raise()
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_send(
    socket: Value,
    from: Value,
    at: Value,
    n: Value,
    modes: Value,
) -> Value {
    let modes = message_flags(modes);
    let system_call = |from: *mut c_void, count| unsafe { send(int(socket), from, count, modes) };
    transfer("send", Direction::Out, [from, at, n], system_call).or_raise()
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_recvfrom(
    socket: Value,
    to: Value,
    at: Value,
    n: Value,
    modes: Value,
) -> Value {
    let (modes, mut peer) = (message_flags(modes), Address::empty());
    let system_call = |to, count| unsafe {
        recvfrom(int(socket), to, count, modes, peer.pointer(), &mut peer.length)
    };
    let count = transfer("recvfrom", Direction::In, [to, at, n], system_call).or_raise();
    allocate::tuple(&[count, peer.into_value().or_raise()])
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_sendto(
    socket: Value,
    buffer: Value,
    offset: Value,
    length: Value,
    modes: Value,
    peer: Value,
) -> Value {
    let (modes, mut peer) = (message_flags(modes), Address::from_value(peer).or_raise());
    let system_call = |from: *mut c_void, count| unsafe {
        sendto(int(socket), from, count, modes, peer.pointer(), peer.length)
    };
    transfer("sendto", Direction::Out, [buffer, offset, length], system_call).or_raise()
}

/// A level and a name.
type SocketOption = (c_int, c_int);

fn get<T>(name: &str, socket: Value, (level, option): SocketOption) -> T {
    let (mut value, mut size): (T, _) = (unsafe { zeroed() }, size_of::<T>() as socklen_t);
    let place = (&raw mut value).cast();
    call(name, b"", || unsafe { getsockopt(int(socket), level, option, place, &mut size) })
        .or_raise();
    value
}

fn set<T>(name: &str, socket: Value, (level, option): SocketOption, value: T) -> Fallible<Value> {
    let (place, size) = ((&raw const value).cast(), size_of::<T>() as socklen_t);
    call(name, b"", || unsafe { setsockopt(int(socket), level, option, place, size) }).map(unit)
}

fn switch(constructor: Value) -> SocketOption {
    const GENERAL: [c_int; 7] = [
        SO_DEBUG,
        SO_BROADCAST,
        SO_REUSEADDR,
        SO_KEEPALIVE,
        SO_DONTROUTE,
        SO_OOBINLINE,
        SO_ACCEPTCONN,
    ];
    match constructor.to_count() {
        7 => (IPPROTO_TCP, TCP_NODELAY),
        8 => (IPPROTO_IPV6, IPV6_V6ONLY),
        9 => (SOL_SOCKET, SO_REUSEPORT),
        index => (SOL_SOCKET, GENERAL[index]),
    }
}

fn quantity(constructor: Value) -> SocketOption {
    let options = [SO_SNDBUF, SO_RCVBUF, SO_ERROR, SO_TYPE, SO_RCVLOWAT, SO_SNDLOWAT];
    (SOL_SOCKET, options[constructor.to_count()])
}

fn time_limit(constructor: Value) -> SocketOption {
    (SOL_SOCKET, [SO_RCVTIMEO, SO_SNDTIMEO][constructor.to_count()])
}

fn lingering(_: Value) -> SocketOption {
    (SOL_SOCKET, SO_LINGER)
}

fn to_linger(seconds: Value) -> linger {
    linger { l_onoff: seconds.is_block().into(), l_linger: seconds.to_option().map_or(0, int) }
}

/// `getter, setter, the suffix of their names: which option, from C, to C;`
macro_rules! options {
    ($($get:ident, $set:ident, $suffix:literal: $option:ident, $from_c:expr, $to_c:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $get(socket: Value, option: Value) -> Value {
            $from_c(get(concat!("getsockopt", $suffix), socket, $option(option)))
        }

        #[unsafe(no_mangle)]
        extern "C" fn $set(socket: Value, option: Value, value: Value) -> Value {
            set(concat!("setsockopt", $suffix), socket, $option(option), $to_c(value)).or_raise()
        }
    )*};
}

options! {
    caml_unix_getsockopt_bool, caml_unix_setsockopt_bool, "": switch,
        |is_on: c_int| Value::bool(is_on != 0), int;
    caml_unix_getsockopt_int, caml_unix_setsockopt_int, "_int": quantity,
        |amount: c_int| number(amount), int;
    caml_unix_getsockopt_optint, caml_unix_setsockopt_optint, "_optint": lingering,
        |it: linger| option((it.l_onoff != 0).then(|| number(it.l_linger))), to_linger;
    caml_unix_getsockopt_float, caml_unix_setsockopt_float, "_float": time_limit,
        |limit| allocate::float(time::seconds(limit)),
        |limit: Value| time::coarse_duration(limit.to_float());
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_getsockopt_error(socket: Value) -> Value {
    let code: c_int = get("getsockopt_error", socket, (SOL_SOCKET, SO_ERROR));
    option((code != 0).then(|| caml_unix_error_of_code(code)))
}
