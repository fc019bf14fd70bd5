//! Interned strings, which copy and compare as one pointer.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::{LazyLock, Mutex};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::HashMap;

/// An interned string. Its hash and order follow from its text, so output never depends on
/// addresses.
#[derive(Clone, Copy)]
pub struct Symbol(&'static Entry);

struct Entry {
    hash: u64,
    text: Box<str>,
}

const SHARDS: usize = 8;
/// Enough for a small unit and the interfaces that it reads.
const FIRST_CAPACITY: usize = 200;
type Shard = Mutex<HashMap<&'static str, Symbol>>;

/// Append-only, so no compilation can observe another through it.
static TABLE: LazyLock<[Shard; SHARDS]> = LazyLock::new(|| std::array::from_fn(|_| new_shard()));

fn new_shard() -> Shard {
    Mutex::new(HashMap::with_capacity_and_hasher(FIRST_CAPACITY, Default::default()))
}

impl Symbol {
    pub fn new(text: &str) -> Symbol {
        let hash = rustc_hash::FxBuildHasher.hash_one(text);
        let mut shard = TABLE[(hash >> 32) as usize % SHARDS].lock().expect("no holder panics");
        if let Some(&symbol) = shard.get(text) {
            return symbol;
        }
        let symbol = Symbol(Box::leak(Box::new(Entry { hash, text: text.into() })));
        shard.insert(symbol.as_str(), symbol);
        symbol
    }

    pub fn as_str(self) -> &'static str {
        &self.0.text
    }
}

impl From<&str> for Symbol {
    fn from(text: &str) -> Symbol {
        Symbol::new(text)
    }
}

impl From<String> for Symbol {
    fn from(text: String) -> Symbol {
        Symbol::new(&text)
    }
}

impl Deref for Symbol {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Symbol) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Symbol {}

impl PartialEq<&str> for Symbol {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl Ord for Symbol {
    fn cmp(&self, other: &Symbol) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Symbol {
    fn partial_cmp(&self, other: &Symbol) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl Serialize for Symbol {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Symbol {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Symbol, D::Error> {
        <&str>::deserialize(deserializer).map(Symbol::new)
    }
}
