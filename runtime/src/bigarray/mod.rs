//! Bigarrays: custom blocks that describe numbers stored outside the heap.

mod element;
mod operations;
mod primitives;

use core::ffi::c_void;
use core::slice;
use core::sync::atomic::{AtomicUsize, Ordering::AcqRel};

use alloc::boxed::Box;
pub use element::Kind;
use mlc_abi::value::{WORD, tag};
pub use operations::OPERATIONS;

use crate::custom::Operations;
use crate::fail::Exception;
use crate::gc::{self, Collection};
use crate::value::Value;
use crate::{allocate, os};

pub const MAX_RANK: usize = 16;
const KIND_MASK: usize = 0xff;
const FORTRAN: usize = 0x100;
/// Who owns the data: C (neither bit), `malloc`, or a mapping of a file.
const MANAGED: usize = 0x200;
pub const MAPPED: usize = 0x400;

/// Counts the arrays that share some data. Laid out as C's `struct caml_ba_proxy`.
#[repr(C)]
pub struct Owner {
    references: AtomicUsize,
    data: *mut c_void,
    mapped_bytes: usize,
}

/// C's `struct caml_ba_array`. The dimensions follow it.
#[repr(C)]
pub struct Bigarray {
    data: *mut u8,
    rank: usize,
    flags: usize,
    owner: *const Owner,
}

pub fn flags_of(kind: Value, layout: Value) -> usize {
    kind.to_count() | (layout.to_count() * FORTRAN)
}

/// The bytes that an array needs, if they can be counted.
pub fn data_bytes(kind: Kind, dimensions: &[usize]) -> Option<usize> {
    dimensions.iter().try_fold(kind.size(), |bytes, &dimension| bytes.checked_mul(dimension))
}

/// Null if memory is exhausted.
fn allocate_data(bytes: usize) -> *mut u8 {
    // SAFETY: any size may be asked for.
    let data = unsafe { libc::malloc(bytes.max(1)) }.cast::<u8>();
    if bytes >= 2 * os::HUGE_PAGE && !data.is_null() {
        os::prefer_huge_pages((data as usize).next_multiple_of(os::PAGE), bytes - os::PAGE);
    }
    data
}

impl Bigarray {
    pub fn of<'a>(block: Value) -> &'a Bigarray {
        block.payload()
    }

    /// An array over `data`, or over fresh memory if that is null. May collect.
    pub fn create(flags: usize, dimensions: &[usize], data: *mut u8) -> Value {
        let exhausted = || Exception::out_of_memory().raise();
        let bytes = data_bytes(Kind::from_flags(flags), dimensions).unwrap_or_else(exhausted);
        if !data.is_null() {
            let owned = if flags & (MANAGED | MAPPED) == 0 { 0 } else { bytes };
            return Bigarray::header(flags, dimensions, data, None, owned);
        }
        gc::collect_if_needed();
        let mut data = allocate_data(bytes);
        if data.is_null() {
            gc::collect(Collection::Compacting);
            data = allocate_data(bytes);
        }
        if data.is_null() {
            exhausted();
        }
        Bigarray::header(flags | MANAGED, dimensions, data, None, bytes)
    }

    fn header(
        flags: usize,
        dimensions: &[usize],
        data: *mut u8,
        shared: Option<*const Owner>,
        owned_bytes: usize,
    ) -> Value {
        let bytes = size_of::<Bigarray>() + dimensions.len() * WORD;
        let block = allocate::block(Operations::block_words(bytes), tag::CUSTOM);
        let owner = shared.unwrap_or_else(|| Owner::new(flags, data, owned_bytes));
        Bigarray { data, rank: dimensions.len(), flags, owner }
            .store(block.slot(1).cast(), dimensions);
        OPERATIONS.adopt(block, owned_bytes)
    }

    fn store(self, place: *mut Bigarray, dimensions: &[usize]) {
        // SAFETY: the block has room for the record and the dimensions.
        unsafe {
            place.write(self);
            place.add(1).cast::<usize>().copy_from(dimensions.as_ptr(), dimensions.len());
        }
    }

    /// Another array over the same memory, from `offset` elements on.
    fn view(&self, flags: usize, dimensions: &[usize], offset: usize) -> Value {
        // SAFETY: the owner lives as long as this array.
        if let Some(owner) = unsafe { self.owner.as_ref() } {
            owner.references.fetch_add(1, AcqRel);
        }
        let data = self.data.wrapping_add(offset * self.kind().size());
        Bigarray::header(flags, dimensions, data, Some(self.owner), 0)
    }

    pub fn dimensions(&self) -> &[usize] {
        // SAFETY: they follow the record, in its block.
        unsafe { slice::from_raw_parts(core::ptr::from_ref(self).add(1).cast(), self.rank) }
    }

    pub fn kind(&self) -> Kind {
        Kind::from_flags(self.flags)
    }

    fn is_fortran(&self) -> bool {
        self.flags & FORTRAN != 0
    }

    pub fn count(&self) -> usize {
        self.dimensions().iter().product()
    }

    pub fn bytes<'a>(&self) -> &'a mut [u8] {
        self.numbers()
    }

    /// The data as numbers of any plain type.
    fn numbers<'a, T>(&self) -> &'a mut [T] {
        match self.count() * self.kind().size() / size_of::<T>() {
            0 => &mut [],
            // SAFETY: the data is this large, and lives as long as the array.
            count => unsafe { slice::from_raw_parts_mut(self.data.cast(), count) },
        }
    }
}

impl Owner {
    /// Null for data that belongs to C.
    fn new(flags: usize, data: *mut u8, bytes: usize) -> *const Owner {
        if flags & (MANAGED | MAPPED) == 0 {
            return core::ptr::null();
        }
        let mapped_bytes = if flags & MAPPED == 0 { 0 } else { bytes };
        Box::into_raw(Box::new(Owner { references: 1.into(), data: data.cast(), mapped_bytes }))
    }

    /// # Safety
    /// The caller gives up its reference, which may be null.
    unsafe fn release(owner: *const Owner, flags: usize) {
        unsafe {
            if owner.is_null() || (*owner).references.fetch_sub(1, AcqRel) > 1 {
                return;
            }
            let Owner { data, mapped_bytes, .. } = *Box::from_raw(owner.cast_mut());
            if flags & MAPPED == 0 {
                libc::free(data);
            } else if mapped_bytes > 0 {
                let misalignment = data as usize % os::PAGE;
                os::unmap(data as usize - misalignment, mapped_bytes + misalignment);
            }
        }
    }
}
