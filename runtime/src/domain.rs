//! The domain record: all the state of one parallel strand of OCaml execution.
//!
//! A record is used by its own thread, and by a collection while that thread is stopped.

use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::mem::offset_of;
use core::ptr;

use mlc_abi::domain::{
    EXTRA_ARGUMENTS, HANDLER, LOCAL_STORAGE, MAX_EXTRA_ARGUMENTS, PENDING_EXCEPTION,
};
use mlc_abi::heap::{DOMAIN_SHIFT, YOUNG_BASE, YOUNG_SHIFT};
use mlc_abi::value::WORD;

use crate::backtrace::Backtrace;
use crate::barrier::{self, RememberedSet};
use crate::gc::finalisers::Finalisers;
use crate::gc::nursery::Nursery;
use crate::gc::{Allocator, Collection, Totals, customs};
use crate::os;
use crate::roots::RootBlock;
use crate::stack::Fiber;
use crate::target::{self, Frame};
use crate::threads::Threads;
use crate::value::{Slot, Value};

pub const MAX_DOMAINS: usize = 1 << (YOUNG_SHIFT - DOMAIN_SHIFT);
const REMEMBERED_BUFFER: usize = EXTRA_ARGUMENTS + MAX_EXTRA_ARGUMENTS * WORD;
const RECORD_BYTES: usize = REMEMBERED_BUFFER + barrier::BUFFER_SLOTS * WORD;

#[repr(C)]
pub struct Domain {
    pub handler: Cell<usize>,
    pub pending_exception: Cell<Value>,
    pub local_storage: Cell<Value>,
    /// The allocation pointer, while Rust or C runs.
    pub young: Cell<usize>,
    /// The frame of the stub through which OCaml last called out.
    pub last_frame: Cell<*mut Frame>,
    pub fiber: Cell<*const Fiber>,
    /// Finished fibres, linked through their `parent`.
    pub spare_fibers: Cell<*const Fiber>,
    pub local_roots: Cell<*const RootBlock>,
    pub remembered: RememberedSet,
    pub nursery: Nursery,
    pub records_backtraces: Cell<bool>,
    /// Whether this domain is one of the reasons why polls take their slow path.
    pub wants_poll: Cell<bool>,
    /// Whether this domain has done its own share of the minor collection under way.
    pub has_done_share: Cell<bool>,
    pub owes_out_of_memory: Cell<bool>,
    /// Set by the comparison of a custom block that has met a NaN.
    pub compared_nan: Cell<bool>,
    pub requested: Cell<Option<Collection>>,
    pub allocator: RefCell<Allocator>,
    pub finalisers: RefCell<Finalisers>,
    /// Young custom blocks that have a finaliser.
    pub young_customs: RefCell<Vec<customs::Tracked>>,
    /// Each ephemeron and index that may hold a young key.
    pub young_keys: RefCell<Vec<(Value, usize)>>,
    pub backtrace: RefCell<Backtrace>,
    /// What `Marshal` is writing or reading, for the functions of custom blocks.
    pub marshal_stream: Cell<*mut ()>,
    pub next_object_id: Cell<usize>,
    pub threads: Threads,
    /// `None` once it has ended. It changes under the lock of the world.
    pub id: Cell<Option<usize>>,
}

const _: () = {
    assert!(offset_of!(Domain, handler) == HANDLER);
    assert!(offset_of!(Domain, pending_exception) == PENDING_EXCEPTION);
    assert!(offset_of!(Domain, local_storage) == LOCAL_STORAGE);
    assert!(size_of::<Domain>() <= EXTRA_ARGUMENTS);
};

impl Domain {
    pub fn current() -> &'static Domain {
        // SAFETY: a thread that runs OCaml has a domain, whose record outlives it.
        unsafe { &*target::current_domain() }
    }

    /// The first domain, which never ends.
    pub fn main() -> &'static Domain {
        // SAFETY: the program has started.
        unsafe { &*(YOUNG_BASE as *const Domain) }
    }

    /// Maps the record and the nursery at an index that is not in use.
    pub fn create(index: usize) -> Option<&'static Domain> {
        let address = YOUNG_BASE as usize + (index << DOMAIN_SHIFT);
        if !os::map(address, RECORD_BYTES) {
            return None;
        }
        let Some(nursery) = Nursery::create(address) else {
            // SAFETY: it was mapped just now.
            unsafe { os::unmap(address, RECORD_BYTES) };
            return None;
        };
        let domain = Domain {
            handler: Cell::new(0),
            pending_exception: Cell::new(Value(0)),
            local_storage: Cell::new(target::atom(0)),
            young: Cell::new(nursery.start()),
            last_frame: Cell::new(ptr::null_mut()),
            fiber: Cell::new(ptr::null()),
            spare_fibers: Cell::new(ptr::null()),
            local_roots: Cell::new(ptr::null()),
            remembered: RememberedSet::new((address + REMEMBERED_BUFFER) as *mut Slot),
            nursery,
            records_backtraces: Cell::new(crate::settings::RECORDS_BACKTRACES.get() != 0),
            wants_poll: Cell::new(false),
            has_done_share: Cell::new(false),
            owes_out_of_memory: Cell::new(false),
            compared_nan: Cell::new(false),
            requested: Cell::new(None),
            allocator: RefCell::default(),
            finalisers: RefCell::default(),
            young_customs: RefCell::default(),
            young_keys: RefCell::default(),
            backtrace: RefCell::default(),
            marshal_stream: Cell::new(ptr::null_mut()),
            next_object_id: Cell::new(0),
            threads: Threads::new(),
            id: Cell::new(None),
        };
        // SAFETY: the mapping is fresh, and lasts until `destroy`.
        unsafe {
            (address as *mut Domain).write(domain);
            Some(&*(address as *const Domain))
        }
    }

    /// Starts a domain in a new or vacant record, whose nursery may hold live values.
    pub fn move_in(&self, id: usize) {
        self.id.set(Some(id));
        self.allocator.borrow_mut().totals = Totals::default();
        self.nursery.past_words.set((self.young_bytes() / WORD).wrapping_neg());
    }

    /// # Safety
    /// Nothing may refer to the domain or into its nursery.
    pub unsafe fn destroy(domain: *const Domain) {
        unsafe {
            domain.cast_mut().drop_in_place();
            os::unmap(domain as usize, RECORD_BYTES);
        }
    }

    pub fn index(&self) -> usize {
        (ptr::from_ref(self) as usize - YOUNG_BASE as usize) >> DOMAIN_SHIFT
    }

    pub fn extra_arguments(&self) -> Slot {
        (ptr::from_ref(self) as usize + EXTRA_ARGUMENTS) as Slot
    }

    /// The fibre that has called out of OCaml, made ready to be walked.
    pub fn running_fiber(&self) -> Option<&'static Fiber> {
        Fiber::at(self.fiber.get()).inspect(|fiber| fiber.frame.set(self.last_frame.get()))
    }

    pub fn nursery_is_full(&self) -> bool {
        self.young.get() < self.nursery.boundary()
    }

    /// The bytes allocated since the last minor collection.
    pub fn young_bytes(&self) -> usize {
        self.nursery.start() - self.young.get()
    }
}
