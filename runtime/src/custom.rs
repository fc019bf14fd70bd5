//! Custom blocks: foreign data with its own finaliser, comparison, hash and serialisation.

use alloc::boxed::Box;
use core::ffi::{CStr, c_char, c_int};

use mlc_abi::value::{WORD, tag};

use crate::allocate;
use crate::gc::customs;
use crate::value::Value;

/// The size of the data on 32-bit and on 64-bit machines.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Sizes {
    pub narrow: usize,
    pub wide: usize,
}

/// C's `struct custom_operations`.
#[repr(C)]
pub struct Operations {
    pub identifier: *const c_char,
    pub finalize: Option<extern "C" fn(Value)>,
    pub compare: Option<extern "C" fn(Value, Value) -> c_int>,
    pub hash: Option<extern "C" fn(Value) -> isize>,
    pub serialize: Option<extern "C" fn(Value, &mut usize, &mut usize)>,
    pub deserialize: Option<extern "C" fn(*mut u8) -> usize>,
    /// Compares with an integer.
    pub compare_ext: Option<extern "C" fn(Value, Value) -> c_int>,
    pub fixed_length: Option<&'static Sizes>,
}

// SAFETY: the identifier is a constant.
unsafe impl Sync for Operations {}

/// The finaliser of a block that holds a `Box<T>`.
pub extern "C" fn drop_box<T>(block: Value) {
    // SAFETY: the block is dead, and owned the box.
    unsafe { block.slot(1).cast::<Box<T>>().drop_in_place() }
}

impl Operations {
    pub const fn named(identifier: &'static CStr) -> Operations {
        Operations {
            identifier: identifier.as_ptr(),
            finalize: None,
            compare: None,
            hash: None,
            serialize: None,
            deserialize: None,
            compare_ext: None,
            fixed_length: None,
        }
    }

    /// For blocks that hold a pointer to their object, which is also their identity.
    pub const fn handle(identifier: &'static CStr, finalize: extern "C" fn(Value)) -> Operations {
        extern "C" fn compare(left: Value, right: Value) -> c_int {
            left.field(1).0.cmp(&right.field(1).0) as c_int
        }
        extern "C" fn hash(handle: Value) -> isize {
            handle.field(1).0 as isize
        }
        Operations {
            finalize: Some(finalize),
            compare: Some(compare),
            hash: Some(hash),
            ..Operations::named(identifier)
        }
    }

    pub fn of(block: Value) -> &'static Operations {
        // SAFETY: a custom block starts with its operations.
        unsafe { &*(block.field(0).0 as *const Operations) }
    }

    pub fn name(&self) -> &[u8] {
        // SAFETY: the identifier is a C string.
        unsafe { CStr::from_ptr(self.identifier) }.to_bytes()
    }

    pub fn block_words(data_bytes: usize) -> usize {
        1 + data_bytes.div_ceil(WORD)
    }

    /// Makes a fresh block one of this kind, which owns `external_bytes` outside the heap.
    pub fn adopt(&'static self, block: Value, external_bytes: usize) -> Value {
        block.init_field(0, Value(core::ptr::from_ref(self) as usize));
        if self.finalize.is_some() {
            customs::track(block, external_bytes);
        }
        block
    }

    pub fn allocate<T>(&'static self, data: T, external_bytes: usize) -> Value {
        const { assert!(align_of::<T>() <= WORD) };
        let block = allocate::block(Operations::block_words(size_of::<T>()), tag::CUSTOM);
        // SAFETY: the block has room, and is aligned to a word.
        unsafe { block.slot(1).cast::<T>().write(data) };
        self.adopt(block, external_bytes)
    }
}
