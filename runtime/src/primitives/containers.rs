//! The Stdlib's queues and hash tables, as comparison and hashing see them.
//!
//! Their layouts depend on their histories, so equal contents need not give equal blocks. Each is
//! a record of tag [`tag::CONTAINER`] whose last field is a mark: see `stdlib/queue.ml`,
//! `stdlib/internal/hash_table.ml` and `stdlib/internal/hash_store.ml`.

use alloc::vec::Vec;
use core::cmp::Reverse;

use mlc_abi::value::tag;

use crate::value::Value;

const QUEUE_MARK: Value = Value::int(0x0051_5545_5545_4d4c);
const TABLE_MARK: Value = Value::int(0x0054_4142_4c45_4d4c);

const HASH_BITS: usize = 0x3fff_ffff;
const REMOVED_BIT: usize = 0x4000_0000;

#[derive(Clone, Copy)]
pub enum Container {
    Queue(Queue),
    Table(Table),
}

#[derive(Clone, Copy)]
pub struct Queue(Value);

#[derive(Clone, Copy)]
pub struct Table(Value);

pub struct Binding {
    pub bucket: usize,
    pub key_and_datum: &'static [Value],
}

impl Container {
    #[inline(always)]
    pub fn of(block: Value) -> Option<Container> {
        if block.tag() != tag::CONTAINER {
            return None;
        }
        match *block.fields() {
            [_, _, _, QUEUE_MARK] => Some(Container::Queue(Queue(block))),
            [_, _, _, _, _, TABLE_MARK] => Some(Container::Table(Table(block))),
            _ => None,
        }
    }
}

impl Queue {
    pub fn length(self) -> usize {
        self.0.field(0).to_count()
    }

    pub fn elements(self) -> impl Iterator<Item = &'static Value> {
        let next = |chunk: &Value| chunk.field(3).to_option();
        core::iter::successors(Some(self.0.field(1)), next).flat_map(|chunk| {
            let range = chunk.field(1).to_count()..chunk.field(2).to_count();
            chunk.field(0).fields().get(range).unwrap_or_default()
        })
    }
}

impl Table {
    /// The numbers of bindings and of buckets.
    pub fn sizes(self) -> [usize; 2] {
        [0, 1].map(|index| self.0.field(index).to_count())
    }

    /// The seed, and the first number of buckets.
    pub fn settings(self) -> &'static [Value] {
        &self.0.fields()[3..5]
    }

    /// In the order of `Hashtbl.iter`: by bucket, and the newest first.
    pub fn bindings(self) -> Vec<Binding> {
        let ([_, buckets], store) = (self.sizes(), self.0.field(2));
        let entries = store.field(2).fields().chunks_exact(3).take(store.field(4).to_count());
        let live = entries.filter(|entry| entry[0].to_count() & REMOVED_BIT == 0);
        let binding = |entry: &'static [Value]| Binding {
            bucket: entry[0].to_count() & HASH_BITS & (buckets - 1),
            key_and_datum: &entry[1..],
        };
        let mut bindings: Vec<_> = live.map(binding).collect();
        bindings.sort_unstable_by_key(|it| (it.bucket, Reverse(it.key_and_datum.as_ptr())));
        bindings
    }
}
