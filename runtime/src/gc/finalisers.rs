//! The functions that `Gc.finalise` and `Gc.finalise_last` attach to values.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::bitmap::survives;
use super::mark::Marker;
use crate::domain::Domain;
use crate::fail::Fallible;
use crate::value::{Slot, Value};
use crate::{callback, poll};

#[derive(Clone, Copy)]
pub struct Finaliser {
    pub function: Value,
    pub value: Value,
    /// The function receives the value, which so comes back to life; otherwise it receives unit.
    pub resurrects: bool,
}

#[derive(Default)]
pub struct Finalisers {
    /// Attached since the last minor collection.
    recent: Vec<Finaliser>,
    old: Vec<Finaliser>,
    /// Their values have died, and they wait for a poll.
    ready: VecDeque<Finaliser>,
    /// One is running, and the others wait for it.
    pub is_running: bool,
}

impl Finaliser {
    fn without_value(self) -> Finaliser {
        Finaliser { value: Value::UNIT, ..self }
    }
}

impl Finalisers {
    pub fn add(&mut self, finaliser: Finaliser) {
        super::major::note_watcher();
        self.recent.push(finaliser);
    }

    pub fn is_empty(&self) -> bool {
        self.recent.is_empty() && self.old.is_empty() && self.ready.is_empty()
    }

    pub fn can_run(&self) -> bool {
        !self.is_running && !self.ready.is_empty()
    }

    /// Takes over from a domain that ends, just after a minor collection.
    pub fn adopt(&mut self, orphans: &mut Finalisers) {
        self.old.append(&mut orphans.old);
        self.ready.append(&mut orphans.ready);
    }

    pub(super) fn visit_young(&mut self, visit: &mut impl FnMut(Slot)) {
        for finaliser in &mut self.recent {
            visit(&raw mut finaliser.function);
            if finaliser.resurrects {
                visit(&raw mut finaliser.value);
            }
        }
    }

    pub(super) fn after_minor(&mut self) {
        for finaliser in self.recent.drain(..) {
            match finaliser.value.after_minor() {
                Some(value) => self.old.push(Finaliser { value, ..finaliser }),
                None => self.ready.push_back(finaliser.without_value()),
            }
        }
    }

    pub(super) fn visit_strong(&mut self, visit: &mut impl FnMut(Slot)) {
        self.old.iter_mut().for_each(|finaliser| visit(&raw mut finaliser.function));
        for finaliser in &mut self.ready {
            visit(&raw mut finaliser.function);
            visit(&raw mut finaliser.value);
        }
    }

    pub(super) fn visit_all(&mut self, visit: &mut impl FnMut(Slot)) {
        self.visit_strong(visit);
        self.old.iter_mut().for_each(|finaliser| visit(&raw mut finaliser.value));
    }

    /// Readies the finalisers that receive their dead value, which the marker then keeps.
    pub(super) fn resurrect(&mut self, marker: &mut Marker) -> bool {
        let is_due = |finaliser: &mut Finaliser| finaliser.resurrects && !survives(finaliser.value);
        let due: Vec<_> = self.old.extract_if(.., is_due).collect();
        due.iter().for_each(|finaliser| marker.add(finaliser.value));
        self.ready.extend(due.iter().rev());
        !due.is_empty()
    }

    pub(super) fn after_major(&mut self) {
        let due: Vec<_> = self.old.extract_if(.., |each| !survives(each.value)).collect();
        self.ready.extend(due.into_iter().rev().map(Finaliser::without_value));
    }
}

pub fn run_ready() -> Fallible<()> {
    let finalisers = &Domain::current().finalisers;
    while finalisers.borrow().can_run() {
        let Some(next) = finalisers.borrow_mut().ready.pop_front() else { break };
        finalisers.borrow_mut().is_running = true;
        poll::review();
        let result = callback::call(next.function, next.value);
        finalisers.borrow_mut().is_running = false;
        result?;
    }
    Ok(())
}
