//! `Hashtbl.hash`: MurmurHash3 over the first few parts of a value, taken breadth first.

use core::mem::MaybeUninit;

use mlc_abi::hash::{FINISH, MASK, SCRAMBLE, STIR, run};
use mlc_abi::value::{closure, tag};

use super::containers::Container;
use crate::custom::Operations;
use crate::value::{Header, Value};

const MAX_PARTS: usize = 256;
/// Forced lazy values can form a cycle.
const MAX_FORWARDS: usize = 1000;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Hasher(pub u32);

/// Gives an integer that fits 32 bits the same hash on every machine.
pub fn fold_word(word: isize) -> u32 {
    (word >> 32 ^ word >> 63 ^ word) as u32
}

impl Hasher {
    #[inline(always)]
    pub fn mix(self, data: u32) -> Hasher {
        Hasher(run(&STIR, self.0 ^ run(&SCRAMBLE, data)))
    }

    pub fn mix_word(self, word: isize) -> Hasher {
        self.mix(fold_word(word))
    }

    pub fn mix_int64(self, integer: i64) -> Hasher {
        self.mix(integer as u32).mix((integer >> 32) as u32)
    }

    /// All NaNs hash alike, and so do both zeros.
    pub fn mix_double(self, number: f64) -> Hasher {
        let bits = if number.is_nan() { 0x7ff0_0000_0000_0001 } else { (number + 0.0).to_bits() };
        self.mix_int64(bits as i64)
    }

    pub fn mix_single(self, number: f32) -> Hasher {
        self.mix(if number.is_nan() { 0x7f80_0001 } else { (number + 0.0).to_bits() })
    }

    #[inline(always)]
    pub fn mix_string(self, string: Value) -> Hasher {
        let length = string.length();
        // SAFETY: the padding completes the last group of four bytes.
        let group = |index| unsafe { *(string.0 as *const u32).add(index) };
        let mut hasher = (0..length / 4).map(group).fold(self, Hasher::mix);
        if !length.is_multiple_of(4) {
            hasher = hasher.mix(group(length / 4) & 0x00ff_ffff);
        }
        Hasher(hasher.0 ^ length as u32)
    }

    #[inline(always)]
    fn finish(self) -> Value {
        Value::count((run(&FINISH, self.0) & MASK) as usize)
    }

    fn mix_header(self, block: Value) -> Hasher {
        self.mix(Header::new(block.words(), block.tag()).0 as u32)
    }
}

#[cold]
fn skip_forwards(value: Value) -> Option<Value> {
    let next = |value: &Value| value.has_tag(tag::FORWARD).then(|| value.field(0));
    let mut chain = core::iter::successors(Some(value), next).take(MAX_FORWARDS);
    chain.find(|value| !value.has_tag(tag::FORWARD))
}

/// A table is known by its size, and a queue by its first elements too. These get a fraction of
/// the `limit`, which ends any cycle.
fn mix_container(hasher: Hasher, container: Container, wanted: isize, limit: usize) -> Hasher {
    match container {
        Container::Table(table) => hasher.mix(table.sizes()[0] as u32),
        Container::Queue(queue) => {
            let elements = queue.elements().take(limit.min(wanted as usize));
            elements.fold(hasher.mix(queue.length() as u32), |hasher, &element| {
                Hasher(hash_block(wanted, limit / 16, hasher, element).to_int() as u32)
            })
        }
    }
}

/// Mixes in a block that is not simply a header and fields, and counts its parts off `wanted`.
#[inline(never)]
fn mix_unusual(hasher: Hasher, block: Value, wanted: isize, limit: usize) -> (Hasher, isize) {
    let mixed = match block.tag() {
        _ if let Some(it) = Container::of(block) => mix_container(hasher, it, wanted, limit),
        tag::DOUBLE => hasher.mix_double(block.to_float()),
        tag::DOUBLE_ARRAY => {
            let numbers = &block.floats()[..block.words().min(wanted as usize)];
            let mixed = numbers.iter().copied().fold(hasher, Hasher::mix_double);
            return (mixed, wanted - numbers.len() as isize);
        }
        tag::OBJECT => hasher.mix_word(block.field(1).to_int()),
        tag::CUSTOM if let Some(hash) = Operations::of(block).hash => {
            hasher.mix(hash(block) as u32)
        }
        tag::CLOSURE => {
            hasher.mix_header(block).mix_word(block.field(closure::UNARY_CODE).0 as isize)
        }
        _ => return (hasher, wanted),
    };
    (mixed, wanted - 1)
}

/// Looks at `limit` parts at most, and stops once `wanted` have had contents of their own.
#[inline(never)]
fn hash_block(mut wanted: isize, limit: usize, mut hasher: Hasher, root: Value) -> Value {
    // The fields of each block wait in place.
    let mut queue = [const { MaybeUninit::<&[Value]>::uninit() }; MAX_PARTS];
    let (mut next, mut queued, mut room) = (0, 0, limit.saturating_sub(1));
    let mut parts = core::slice::from_ref(&root);
    loop {
        for &(mut part) in parts {
            if part.has_tag(tag::FORWARD) {
                let Some(target) = skip_forwards(part) else { continue };
                part = target;
            }
            if part.is_int() {
                hasher = hasher.mix_word(part.0 as isize);
                wanted -= 1;
            } else if matches!(part.tag(), 0..=tag::FORCING | tag::LAZY)
                && Container::of(part).is_none()
            {
                hasher = hasher.mix_header(part);
                let fields = &part.fields()[..part.words().min(room)];
                room -= fields.len();
                queue[queued % MAX_PARTS].write(fields);
                queued += 1;
            } else if part.tag() == tag::STRING {
                hasher = hasher.mix_string(part);
                wanted -= 1;
            } else {
                (hasher, wanted) = mix_unusual(hasher, part, wanted, limit);
            }
            if wanted == 0 {
                return hasher.finish();
            }
        }
        if next == queued {
            return hasher.finish();
        }
        // SAFETY: the places below `queued` have been written.
        parts = unsafe { queue[next % MAX_PARTS].assume_init() };
        next += 1;
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_hash(meaningful: Value, total: Value, seed: Value, value: Value) -> Value {
    let hasher = Hasher(seed.to_int() as u32);
    if meaningful.to_int() <= 0 {
        return hasher.finish();
    }
    if value.is_int() {
        return hasher.mix_word(value.0 as isize).finish();
    }
    if value.tag() == tag::STRING {
        return hasher.mix_string(value).finish();
    }
    hash_block(meaningful.to_int(), total.to_count().min(MAX_PARTS), hasher, value)
}

#[unsafe(no_mangle)]
extern "C" fn caml_string_hash(seed: Value, string: Value) -> Value {
    Hasher(seed.to_int() as u32).mix_string(string).finish()
}
