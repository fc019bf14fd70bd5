//! Socket addresses. An `inet_addr` is a string of four or sixteen bytes.

use core::mem::{offset_of, zeroed};

use libc::*;

use super::{error, from_c, int, number};
use crate::allocate::{self, string};
use crate::fail::{Exception, Fallible, OrRaise};
use crate::value::Value;

unsafe extern "C" {
    fn inet_pton(family: c_int, text: *const c_char, address: *mut u8) -> c_int;
    fn inet_ntop(family: c_int, address: *const u8, text: *mut c_char, size: socklen_t) -> usize;
}

/// In the order of `Unix.socket_domain` and of `Unix.socket_type`. Stubs read them too.
#[unsafe(export_name = "caml_unix_socket_domain_table")]
pub static FAMILIES: [c_int; 3] = [AF_UNIX, AF_INET, AF_INET6];
#[unsafe(export_name = "caml_unix_socket_type_table")]
pub static SOCKET_TYPES: [c_int; 4] = [SOCK_STREAM, SOCK_DGRAM, SOCK_RAW, SOCK_SEQPACKET];

const PATH_OFFSET: usize = offset_of!(sockaddr_un, sun_path);

pub fn family_of(host: &[u8]) -> c_int {
    if host.len() == 16 { AF_INET6 } else { AF_INET }
}

pub struct Address {
    storage: sockaddr_storage,
    pub length: socklen_t,
}

impl Address {
    /// Room for the system to fill.
    pub fn empty() -> Address {
        Address { storage: unsafe { zeroed() }, length: size_of::<sockaddr_storage>() as socklen_t }
    }

    pub fn copied(from: *const sockaddr, length: socklen_t) -> Address {
        let mut address = Address::empty();
        address.length = address.length.min(length);
        unsafe { address.pointer().cast::<u8>().copy_from(from.cast(), address.length as usize) };
        address
    }

    pub fn pointer(&mut self) -> *mut sockaddr {
        (&raw mut self.storage).cast()
    }

    fn as_kind<T>(&mut self) -> &mut T {
        unsafe { &mut *self.pointer().cast() }
    }

    pub fn from_value(value: Value) -> Fallible<Address> {
        let mut address = Address::empty();
        let text = value.field(0).bytes();
        if value.tag() == 0 {
            let local = address.as_kind::<sockaddr_un>();
            // A name that starts with a NUL is abstract, and may hold more.
            if text.len() >= local.sun_path.len() {
                return Err(error(ENAMETOOLONG, "", text));
            } else if text.first() != Some(&0) && text.contains(&0) {
                return Err(error(ENOENT, "", text));
            }
            local.sun_family = AF_UNIX as sa_family_t;
            local.sun_path.iter_mut().zip(text).for_each(|(to, &from)| *to = from as c_char);
            address.length = (PATH_OFFSET + text.len()) as socklen_t;
            return Ok(address);
        }
        let port = (int(value.field(1)) as u16).to_be();
        if let Ok(host) = text.try_into() {
            let short = address.as_kind::<sockaddr_in>();
            (short.sin_port, short.sin_addr.s_addr) = (port, u32::from_ne_bytes(host));
            address.length = size_of::<sockaddr_in>() as socklen_t;
        } else {
            let long = address.as_kind::<sockaddr_in6>();
            long.sin6_port = port;
            long.sin6_addr.s6_addr.copy_from_slice(text);
            address.length = size_of::<sockaddr_in6>() as socklen_t;
        }
        address.storage.ss_family = family_of(text) as sa_family_t;
        Ok(address)
    }

    pub fn into_value(mut self) -> Fallible<Value> {
        let internet = |host: &[u8], port: u16| {
            Ok(allocate::constructor(1, &[string(host), number(u16::from_be(port))]))
        };
        match self.storage.ss_family.into() {
            AF_INET => {
                let short = self.as_kind::<sockaddr_in>();
                internet(&short.sin_addr.s_addr.to_ne_bytes(), short.sin_port)
            }
            AF_INET6 => {
                let long = self.as_kind::<sockaddr_in6>();
                internet(&long.sin6_addr.s6_addr, long.sin6_port)
            }
            AF_UNIX | AF_UNSPEC => {
                let length = (self.length as usize).saturating_sub(PATH_OFFSET);
                let path = self.as_kind::<sockaddr_un>().sun_path.map(|byte| byte as u8);
                let path = &path[..length.min(path.len())];
                let end = path.iter().position(|&byte| byte == 0).filter(|&end| end > 0);
                Ok(allocate::tuple(&[string(&path[..end.unwrap_or(path.len())])]))
            }
            _ => Err(error(EAFNOSUPPORT, "", b"")),
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_get_sockaddr(value: Value, to: *mut u8, length: &mut socklen_t) {
    let mut address = Address::from_value(value).or_raise();
    *length = address.length;
    unsafe { to.copy_from(address.pointer().cast(), size_of::<sockaddr_un>()) };
}

/// Closes the descriptor, unless it is -1, if the address is of no known family.
#[unsafe(no_mangle)]
extern "C" fn caml_unix_alloc_sockaddr(
    from: *const sockaddr,
    length: socklen_t,
    on_error: c_int,
) -> Value {
    Address::copied(from, length)
        .into_value()
        .inspect_err(|_| _ = unsafe { close(on_error) })
        .or_raise()
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_inet_addr_of_string(text: Value) -> Value {
    let parse = |(family, length): (c_int, usize)| {
        let mut host = [0; 16];
        let is_valid = unsafe { inet_pton(family, text.c_str()?.as_ptr(), host.as_mut_ptr()) } == 1;
        is_valid.then(|| string(&host[..length]))
    };
    let host = [(AF_INET, 4), (AF_INET6, 16)].into_iter().find_map(parse);
    host.unwrap_or_else(|| Exception::failure("inet_addr_of_string").raise())
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_string_of_inet_addr(host: Value) -> Value {
    let (host, mut text) = (host.bytes(), [0; 64]);
    unsafe {
        inet_ntop(family_of(host), host.as_ptr(), text.as_mut_ptr(), text.len() as socklen_t)
    };
    from_c(text.as_ptr())
}
