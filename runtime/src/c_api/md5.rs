//! `md5.h`: a digest in steps, whose state C keeps, and may move, between them.

use md5::Md5Core;
use md5::digest::core_api::{Buffer, FixedOutputCore, UpdateCore};

use super::c_slice;

/// No larger than C's `struct MD5Context`, which stubs declare for themselves.
#[repr(C)]
struct Context {
    core: Md5Core,
    /// Less than a block.
    pending: [u8; 63],
    pending_length: u8,
}

const _: () = assert!(size_of::<Context>() <= 88);

impl Context {
    fn new(core: Md5Core, rest: &[u8]) -> Context {
        let mut pending = [0; 63];
        pending[..rest.len()].copy_from_slice(rest);
        Context { core, pending, pending_length: rest.len() as u8 }
    }

    fn into_parts(self) -> (Md5Core, Buffer<Md5Core>) {
        (self.core, Buffer::<Md5Core>::new(&self.pending[..self.pending_length.into()]))
    }
}

#[unsafe(export_name = "caml_MD5Init")]
extern "C" fn start(context: *mut Context) {
    unsafe { context.write_unaligned(Context::new(Md5Core::default(), &[])) }
}

#[unsafe(export_name = "caml_MD5Update")]
extern "C" fn update(context: *mut Context, bytes: *const u8, length: usize) {
    let (mut core, mut buffer) = unsafe { context.read_unaligned() }.into_parts();
    buffer.digest_blocks(c_slice(bytes, length), |blocks| core.update_blocks(blocks));
    unsafe { context.write_unaligned(Context::new(core, buffer.get_data())) }
}

#[unsafe(export_name = "caml_MD5Final")]
extern "C" fn finish(digest: *mut u8, context: *const Context) {
    let (mut core, mut buffer) = unsafe { context.read_unaligned() }.into_parts();
    core.finalize_fixed_core(&mut buffer, c_slice(digest, 16).into());
}
