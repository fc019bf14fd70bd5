//! Ephemerons and weak arrays: opaque old blocks of keys, with data that lives while they all do.
//!
//! A minor collection clears dead young keys, but treats the data as strong.

use alloc::vec::Vec;

use mlc_abi::value::tag;

use super::bitmap::survives;
use super::mark::Marker;
use crate::allocate;
use crate::domain::Domain;
use crate::sync::Lock;
use crate::value::Value;

/// The first field is unused: C stubs and `Obj` expect the layout of OCaml.
pub const DATA: usize = 1;
pub const FIRST_KEY: usize = 2;
/// An absent key or datum: no OCaml value is a null pointer.
pub const ABSENT: Value = Value(0);

static ALL: Lock<Vec<Value>> = Lock::new(Vec::new());

pub fn create_collecting(keys: usize) -> Value {
    let ephemeron = allocate::old_block_collecting(FIRST_KEY + keys, tag::ABSTRACT);
    ephemeron.fields_mut().fill(ABSENT);
    ALL.lock().push(ephemeron);
    super::major::note_watcher();
    ephemeron
}

pub fn set_key(ephemeron: Value, index: usize, key: Value) {
    let old = ephemeron.field(index);
    ephemeron.init_field(index, key);
    if !key.is_young() {
        return;
    }
    let domain = Domain::current();
    // Promotion skips a forced lazy value, which would then seem dead.
    if matches!(key.tag(), tag::LAZY | tag::FORCING | tag::FORWARD) {
        domain.remembered.add(ephemeron.slot(index));
    } else if !old.is_own_young() {
        domain.young_keys.borrow_mut().push((ephemeron, index));
    }
}

pub fn after_minor(domain: &Domain) {
    for (ephemeron, index) in domain.young_keys.borrow_mut().drain(..) {
        let key = ephemeron.field(index);
        match key.after_minor() {
            Some(key) => ephemeron.init_field(index, key),
            None => clear(ephemeron, index),
        }
    }
}

fn clear(ephemeron: Value, index: usize) {
    ephemeron.init_field(index, ABSENT);
    ephemeron.init_field(DATA, ABSENT);
}

/// Finishes marking, with the data of every reachable ephemeron whose keys are all reachable.
pub fn mark_to_fixpoint(marker: &mut Marker) {
    marker.finish();
    let has_unmarked_data = |ephemeron: &Value| !survives(ephemeron.field(DATA));
    let mut waiting: Vec<Value> = ALL.lock().iter().copied().filter(has_unmarked_data).collect();
    loop {
        let before = waiting.len();
        waiting.retain(|&ephemeron| {
            let keys = &ephemeron.fields()[FIRST_KEY..];
            let holds = survives(ephemeron) && keys.iter().all(|&key| survives(key));
            if holds {
                marker.add(ephemeron.field(DATA));
                marker.finish();
            }
            !holds
        });
        if waiting.len() == before {
            return;
        }
        // Alternating directions settles a chain quickly, whichever way it was built.
        waiting.reverse();
    }
}

/// Forgets dead ephemerons, and clears the dead keys of the others, with their data.
pub fn sweep() {
    let mut all = ALL.lock();
    all.retain(|&ephemeron| survives(ephemeron));
    for ephemeron in all.iter() {
        for index in FIRST_KEY..ephemeron.words() {
            if !survives(ephemeron.field(index)) {
                clear(*ephemeron, index);
            }
        }
    }
}

pub fn relocate(moved: impl Fn(Value) -> Value) {
    for ephemeron in ALL.lock().iter_mut() {
        ephemeron.fields_mut().iter_mut().for_each(|field| *field = moved(*field));
        *ephemeron = moved(*ephemeron);
    }
}
