//! Finds what the compiler recorded about a call site, through the linker's `.eh_frame_hdr`.

use core::ffi::CStr;
use core::slice;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use mlc_abi::frames::{CallSite, Location};

unsafe extern "C" {
    /// The linker puts this at the start of the image, whose code and tables lie within 4 GB.
    safe static __ehdr_start: libc::Elf64_Ehdr;
}

fn image() -> usize {
    &raw const __ehdr_start as usize
}

/// Reads the image's own unwinding data, whose layout the linker and `mlc_abi::frames` fix.
fn read<T: Copy>(address: usize) -> T {
    // SAFETY: as stated.
    unsafe { (address as *const T).read_unaligned() }
}

/// The items that follow a `u32` count.
fn counted<T>(address: usize) -> &'static [T] {
    // SAFETY: as for `read`; tables are aligned to four bytes.
    unsafe { slice::from_raw_parts((address + 4) as *const T, read::<u32>(address) as usize) }
}

fn offset_from(base: usize, offset: i32) -> usize {
    base.wrapping_add_signed(offset as isize)
}

/// The first of the image's segments that is wanted.
fn segment(is_wanted: impl Fn(&libc::Elf64_Phdr) -> bool) -> Option<&'static [u8]> {
    let first = image() + __ehdr_start.e_phoff as usize;
    let mut headers = (0..usize::from(__ehdr_start.e_phnum))
        .map(|index| read::<libc::Elf64_Phdr>(first + index * size_of::<libc::Elf64_Phdr>()));
    let lowest = headers.clone().find(|header| header.p_type == libc::PT_LOAD)?;
    let header = headers.find(is_wanted)?;
    let start = image() + (header.p_vaddr - lowest.p_vaddr) as usize;
    // SAFETY: the loader has mapped it.
    Some(unsafe { slice::from_raw_parts(start as *const u8, header.p_memsz as usize) })
}

/// The program's machine code.
pub fn code() -> &'static [u8] {
    segment(|header| header.p_type == libc::PT_LOAD && header.p_flags & libc::PF_X != 0)
        .unwrap_or_default()
}

/// The address of `.eh_frame_hdr`.
fn search_table() -> usize {
    match segment(|header| header.p_type == libc::PT_GNU_EH_FRAME) {
        Some(table) => table.as_ptr() as usize,
        None => crate::abort("this program was linked without --eh-frame-hdr"),
    }
}

/// Where the function that holds the address starts, and where its unwinding entry lies.
fn function(return_address: usize) -> Option<[usize; 2]> {
    const FUNCTION_COUNT: usize = 8;
    let base = search_table();
    let functions = counted::<[i32; 2]>(base + FUNCTION_COUNT);
    let after = functions.partition_point(|&[start, _]| offset_from(base, start) < return_address);
    Some(functions[after.checked_sub(1)?].map(|offset| offset_from(base, offset)))
}

/// The frame table of that function, and the call that returns there.
fn call_site(return_address: usize) -> Option<(usize, &'static CallSite)> {
    const FDE_AUGMENTATION_LENGTH: usize = 16;
    let [start, entry] = function(return_address)?;
    let augmentation = entry + FDE_AUGMENTATION_LENGTH;
    let pointer = augmentation + 1;
    if read::<u8>(augmentation) == 0 || read::<i32>(pointer) == 0 {
        return None;
    }
    let table = offset_from(pointer, read(pointer));
    let sites = counted::<CallSite>(table);
    let offset = (return_address - start) as u32;
    let index = sites.binary_search_by_key(&offset, |site| site.return_offset).ok()?;
    Some((table, &sites[index]))
}

const CACHE_SIZE: usize = 8192;
/// Each entry pairs a return address with its roots record, both as offsets into the image.
static CACHE: [AtomicU64; CACHE_SIZE] = [const { AtomicU64::new(0) }; CACHE_SIZE];
static NO_ROOTS: u32 = 0;

/// How far below the frame pointer each root lies, in the frame that continues at this address.
#[inline(always)]
pub fn roots(return_address: usize) -> &'static [u32] {
    let key = (return_address - image()) as u32;
    let cached = &CACHE[(key >> 2) as usize % CACHE_SIZE];
    let mut entry = cached.load(Relaxed);
    if entry as u32 != key {
        entry = u64::from(key) | ((find_roots(return_address) - image()) as u64) << 32;
        cached.store(entry, Relaxed);
    }
    counted(image() + (entry >> 32) as usize)
}

#[cold]
fn find_roots(return_address: usize) -> usize {
    let none = &raw const NO_ROOTS as usize;
    call_site(return_address).map_or(none, |(table, site)| table + site.roots as usize)
}

pub struct SourcePosition {
    pub file: &'static [u8],
    pub function: &'static [u8],
    pub location: &'static Location,
}

/// Whether the call is in no source, as those of wrappers and of generic application.
pub fn is_made_up(return_address: usize) -> bool {
    call_site(return_address).is_some_and(|(_, site)| site.locations != 0)
        && positions(return_address).len() == 0
}

/// Where the call stands in the source, the innermost inlined call first.
pub fn positions(return_address: usize) -> impl ExactSizeIterator<Item = SourcePosition> {
    let (table, locations) = match call_site(return_address) {
        Some((table, site)) if site.locations != 0 => {
            (table, counted::<Location>(table + site.locations as usize))
        }
        _ => (0, &[][..]),
    };
    // SAFETY: locations name NUL-terminated strings in their table.
    let text = move |offset: u32| unsafe { CStr::from_ptr((table + offset as usize) as *const _) };
    locations.iter().map(move |location| SourcePosition {
        file: text(location.file).to_bytes(),
        function: text(location.function).to_bytes(),
        location,
    })
}
