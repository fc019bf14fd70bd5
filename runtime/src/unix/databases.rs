//! The system's tables of users, groups, hosts, protocols and services.

use alloc::ffi::CString;
use core::mem::zeroed;
use core::ptr;

use libc::*;

use super::addresses::{Address, FAMILIES, SOCKET_TYPES, family_of};
use super::{
    call, constructor_of, error, flags, from_c, from_c_array, int, list, number, primitive,
};
use crate::allocate::{self, tuple};
use crate::fail::Exception;
use crate::sync::BlockingMutex;
use crate::value::Value;
use crate::world;

unsafe extern "C" {
    fn gethostbyname(name: *const c_char) -> *mut hostent;
    fn gethostbyaddr(address: *const u8, length: socklen_t, family: c_int) -> *mut hostent;
}

/// The C library answers in static memory, so one thread asks at a time.
static LOOK_UPS: BlockingMutex = BlockingMutex::recursive();

/// Finds an entry by the strings in `keys`, which it passes to `find` as C strings.
fn look_up<const N: usize, T>(
    keys: [Value; N],
    find: impl FnOnce([*const c_char; N]) -> *mut T,
    convert: fn(&T) -> Value,
) -> Value {
    primitive(|| {
        let keys = keys.map(|key| key.c_str().map(CString::from));
        if keys.contains(&None) {
            return Err(Exception::not_found());
        }
        let pointers =
            keys.each_ref().map(|key| key.as_deref().map_or(ptr::null(), |it| it.as_ptr()));
        LOOK_UPS.lock();
        let found = unsafe { world::blocking(|| find(pointers)).as_ref() }.map(convert);
        LOOK_UPS.unlock();
        found.ok_or_else(Exception::not_found)
    })
}

fn user(entry: &passwd) -> Value {
    let [name, password, comment, home, shell] =
        [entry.pw_name, entry.pw_passwd, entry.pw_gecos, entry.pw_dir, entry.pw_shell]
            .map(|text| from_c(text));
    tuple(&[name, password, number(entry.pw_uid), number(entry.pw_gid), comment, home, shell])
}

fn user_group(entry: &group) -> Value {
    let members = from_c_array(entry.gr_mem);
    tuple(&[from_c(entry.gr_name), from_c(entry.gr_passwd), number(entry.gr_gid), members])
}

fn protocol(entry: &protoent) -> Value {
    tuple(&[from_c(entry.p_name), from_c_array(entry.p_aliases), number(entry.p_proto)])
}

fn service(entry: &servent) -> Value {
    let port = number(u16::from_be(entry.s_port as u16));
    tuple(&[from_c(entry.s_name), from_c_array(entry.s_aliases), port, from_c(entry.s_proto)])
}

fn host(entry: &hostent) -> Value {
    let count = crate::start::c_strings(entry.h_addr_list.cast()).len();
    let addresses = allocate::array((0..count).map(|index| unsafe {
        let address = *entry.h_addr_list.add(index);
        allocate::string(core::slice::from_raw_parts(address.cast::<u8>(), entry.h_length as usize))
    }));
    let family = constructor_of(entry.h_addrtype, &FAMILIES);
    tuple(&[from_c(entry.h_name), from_c_array(entry.h_aliases), family, addresses])
}

/// `primitive(numbers; strings) = the C call => conversion;`
macro_rules! look_ups {
    ($($name:ident($($number:ident)?; $($key:ident),*) = $find:expr => $convert:ident;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($number: Value,)? $($key: Value),*) -> Value {
            $(let $number = int($number);)?
            look_up([$($key),*], |[$($key),*]| unsafe { $find }, $convert)
        }
    )*};
}

look_ups! {
    caml_unix_getpwnam(; name) = getpwnam(name) => user;
    caml_unix_getpwuid(id;) = getpwuid(id as uid_t) => user;
    caml_unix_getgrnam(; name) = getgrnam(name) => user_group;
    caml_unix_getgrgid(id;) = getgrgid(id as gid_t) => user_group;
    caml_unix_getprotobyname(; name) = getprotobyname(name) => protocol;
    caml_unix_getprotobynumber(id;) = getprotobynumber(id) => protocol;
    caml_unix_getservbyname(; name, over) = getservbyname(name, over) => service;
    caml_unix_getservbyport(port; over) =
        getservbyport((port as u16).to_be().into(), over) => service;
    caml_unix_gethostbyname(; name) = gethostbyname(name) => host;
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_gethostbyaddr(address: Value) -> Value {
    let (length, family, mut copy) = (address.length(), family_of(address.bytes()), [0; 16]);
    copy[..length].copy_from_slice(address.bytes());
    look_up([], |[]| unsafe { gethostbyaddr(copy.as_ptr(), length as socklen_t, family) }, host)
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_getlogin(_: Value) -> Value {
    let name = unsafe { getlogin() };
    if name.is_null() { error(ENOENT, "getlogin", b"").raise() } else { from_c(name) }
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_gethostname(_: Value) -> Value {
    let mut name = [0; 256];
    primitive(|| {
        call("gethostname", b"", || unsafe { gethostname(name.as_mut_ptr(), name.len() - 1) })?;
        Ok(from_c(name.as_ptr()))
    })
}

fn hints(options: Value) -> addrinfo {
    let mut hints: addrinfo = unsafe { zeroed() };
    for option in options.list_items() {
        match option.is_block().then(|| (option.tag(), option.field(0))) {
            None => hints.ai_flags |= [AI_NUMERICHOST, AI_CANONNAME, AI_PASSIVE][option.to_count()],
            Some((0, family)) => hints.ai_family = FAMILIES[family.to_count()],
            Some((1, kind)) => hints.ai_socktype = SOCKET_TYPES[kind.to_count()],
            Some((_, protocol)) => hints.ai_protocol = int(protocol),
        }
    }
    hints
}

fn address_info(info: &addrinfo) -> Option<Value> {
    Some(tuple(&[
        constructor_of(info.ai_family, &FAMILIES),
        constructor_of(info.ai_socktype, &SOCKET_TYPES),
        number(info.ai_protocol),
        Address::copied(info.ai_addr, info.ai_addrlen).into_value().ok()?,
        from_c(info.ai_canonname),
    ]))
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_getaddrinfo(host: Value, service: Value, options: Value) -> Value {
    let [Some(host), Some(service)] = [host, service].map(|it| it.c_str().map(CString::from))
    else {
        return list([]);
    };
    let [host, service] =
        [&host, &service].map(|it| if it.is_empty() { ptr::null() } else { it.as_ptr() });
    let (hints, mut first) = (hints(options), ptr::null_mut());
    if world::blocking(|| unsafe { getaddrinfo(host, service, &hints, &mut first) }) != 0 {
        return list([]);
    }
    let all =
        core::iter::successors(unsafe { first.as_ref() }, |info| unsafe { info.ai_next.as_ref() });
    let found = list(all.filter_map(address_info));
    unsafe { freeaddrinfo(first) };
    found
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_getnameinfo(address: Value, options: Value) -> Value {
    let options =
        flags(options, &[NI_NOFQDN, NI_NUMERICHOST, NI_NAMEREQD, NI_NUMERICSERV, NI_DGRAM]);
    const ROOM: socklen_t = NI_MAXHOST;
    primitive(|| {
        let mut address = Address::from_value(address)?;
        let mut names = [[0; ROOM as usize]; 2];
        let [host, service] = names.each_mut().map(|name| name.as_mut_ptr());
        let find = || unsafe {
            getnameinfo(address.pointer(), address.length, host, ROOM, service, ROOM, options)
        };
        match world::blocking(find) {
            0 => Ok(tuple(&[from_c(host), from_c(service)])),
            _ => Err(Exception::not_found()),
        }
    })
}
