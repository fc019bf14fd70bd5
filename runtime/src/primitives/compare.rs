//! Polymorphic comparison.

use alloc::vec::Vec;
use core::cmp::Ordering::{self, Equal, Greater, Less};
use core::mem::MaybeUninit;
use core::ptr::null_mut;

use mlc_abi::value::tag;

use super::containers::Container;
use super::integers::caml_int64_ops;
use super::strings;
use crate::custom::Operations;
use crate::domain::Domain;
use crate::fail::Exception;
use crate::value::{Slot, Value};
use crate::work_stack::WorkStack;

/// Comparing cyclic values gives up at this depth.
const MAX_DEPTH: usize = 32 << 20;
/// Deeper values take the general path.
const PLAIN_DEPTH: usize = 32;

/// The result of comparing two values, or the parts of them seen so far.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Ordered(Ordering),
    /// A NaN decided it.
    Unordered,
    Refused(Reason),
}

#[derive(Clone, Copy, PartialEq)]
enum Reason {
    Function,
    Abstract,
    Continuation,
    Depth,
}

use Verdict::{Ordered, Refused, Unordered};

/// The total order on floats: NaN equals itself, and is below the rest.
pub fn order_floats(left: f64, right: f64) -> Ordering {
    left.partial_cmp(&right).unwrap_or_else(|| right.is_nan().cmp(&left.is_nan()))
}

#[inline(always)]
fn floats<const TOTAL: bool>(left: f64, right: f64) -> Verdict {
    match left.partial_cmp(&right) {
        Some(order) => Ordered(order),
        None if TOTAL => Ordered(order_floats(left, right)),
        None => Unordered,
    }
}

fn customs<const TOTAL: bool>(left: Value, right: Value) -> Verdict {
    let (ours, theirs) = (Operations::of(left), Operations::of(right));
    if ours.compare.map(|f| f as usize) != theirs.compare.map(|f| f as usize) {
        return Ordered(if ours.name() < theirs.name() { Less } else { Greater });
    }
    let Some(compare) = ours.compare else { return Refused(Reason::Abstract) };
    let met_nan = &Domain::current().compared_nan;
    met_nan.set(false);
    let order = compare(left, right).cmp(&0);
    if !TOTAL && met_nan.get() { Unordered } else { Ordered(order) }
}

/// Exactly one of the values is an integer, which comes first unless a custom block knows better.
fn mixed(left: Value, right: Value) -> Ordering {
    let (block, order) = if left.is_int() { (right, Less) } else { (left, Greater) };
    let custom = (block.tag() == tag::CUSTOM).then(|| Operations::of(block).compare_ext);
    custom.flatten().map_or(order, |compare| compare(left, right).cmp(&0))
}

/// Two blocks of the same tag, whose fields are not simply compared in turn.
#[inline(always)]
fn leaves<const TOTAL: bool>(left: Value, right: Value, tag: u8) -> Verdict {
    match tag {
        tag::STRING => Ordered(strings::compare(left, right)),
        tag::DOUBLE => floats::<TOTAL>(left.to_float(), right.to_float()),
        _ => rare_leaves::<TOTAL>(left, right, tag),
    }
}

#[inline(never)]
fn rare_leaves<const TOTAL: bool>(left: Value, right: Value, tag: u8) -> Verdict {
    match tag {
        tag::DOUBLE_ARRAY if left.words() != right.words() => {
            Ordered(left.words().cmp(&right.words()))
        }
        tag::DOUBLE_ARRAY => (left.floats().iter().zip(right.floats()))
            .map(|(left, right)| floats::<TOTAL>(*left, *right))
            .find(|&verdict| verdict != Ordered(Equal))
            .unwrap_or(Ordered(Equal)),
        tag::OBJECT => Ordered(left.field(1).to_int().cmp(&right.field(1).to_int())),
        tag::CUSTOM => customs::<TOTAL>(left, right),
        tag::CONTINUATION => Refused(Reason::Continuation),
        tag::ABSTRACT => Refused(Reason::Abstract),
        _ => Refused(Reason::Function),
    }
}

fn integers(left: Value, right: Value) -> Ordering {
    (left.0 as isize).cmp(&(right.0 as isize))
}

fn is_int64(custom: Value) -> bool {
    core::ptr::eq(Operations::of(custom), &caml_int64_ops)
}

/// Fields of two blocks that are still to be compared.
#[derive(Clone, Copy)]
struct Remaining {
    left: Slot,
    right: Slot,
    count: usize,
}

impl Remaining {
    const NOTHING: Remaining = Remaining { left: null_mut(), right: null_mut(), count: 0 };

    /// The blocks are equally long.
    fn all(left: Value, right: Value) -> Remaining {
        Remaining { left: left.slot(0), right: right.slot(0), count: left.words() }
    }

    /// The slices are equally long.
    fn of(left: &'static [Value], right: &'static [Value]) -> Remaining {
        let [ours, theirs] = [left, right].map(|fields| fields.as_ptr().cast_mut());
        Remaining { left: ours, right: theirs, count: left.len() }
    }

    fn is_empty(self) -> bool {
        self.count == 0
    }

    /// There is a next pair.
    fn take(&mut self) -> (Value, Value) {
        let Remaining { left, right, count } = *self;
        // SAFETY: both blocks have `count` more fields.
        unsafe {
            *self = Remaining { left: left.add(1), right: right.add(1), count: count - 1 };
            (*left, *right)
        }
    }
}

/// Orders two containers by size, as OCaml's are ordered. If that ties, leaves their contents on
/// the stack, above `rest`.
#[cold]
fn containers(
    pair: (Container, Container),
    rest: Remaining,
    stack: &mut WorkStack<Remaining>,
) -> Verdict {
    /// Stand for a bucket that has ended, and for one that goes on.
    const ENDED: &[Value] = &[Value::int(0)];
    const GOES_ON: &[Value] = &[Value::int(1)];
    let mut parts = Vec::new();
    match pair {
        (Container::Queue(left), Container::Queue(right)) => {
            if left.length() != right.length() {
                return Ordered(left.length().cmp(&right.length()));
            }
            let [left, right] = [left, right].map(|it| it.elements().map(core::slice::from_ref));
            parts.extend(left.zip(right).map(|(left, right)| Remaining::of(left, right)));
        }
        (Container::Table(left), Container::Table(right)) => {
            if left.sizes() != right.sizes() {
                return Ordered(left.sizes().cmp(&right.sizes()));
            }
            let pairs = left.bindings().into_iter().zip(right.bindings());
            parts.extend(pairs.map(|(left, right)| match left.bucket.cmp(&right.bucket) {
                Less => Remaining::of(GOES_ON, ENDED),
                Equal => Remaining::of(left.key_and_datum, right.key_and_datum),
                Greater => Remaining::of(ENDED, GOES_ON),
            }));
            parts.push(Remaining::of(left.settings(), right.settings()));
        }
        (Container::Queue(_), Container::Table(_)) => return Ordered(Less),
        (Container::Table(_), Container::Queue(_)) => return Ordered(Greater),
    }
    if stack.depth() >= MAX_DEPTH {
        return Refused(Reason::Depth);
    }
    parts.extend((!rest.is_empty()).then_some(rest));
    parts.into_iter().rev().for_each(|part| stack.push(part));
    Ordered(Equal)
}

/// `TOTAL` is `compare`'s order, in which a value equals itself whatever it holds.
#[inline(always)]
fn structurally<const TOTAL: bool>(mut left: Value, mut right: Value) -> Verdict {
    let mut stack = WorkStack::<Remaining>::new();
    let mut rest = Remaining::NOTHING;
    loop {
        if left == right && (TOTAL || left.is_int()) {
        } else if left.is_int() && right.is_int() {
            return Ordered(integers(left, right));
        } else if left.has_tag(tag::FORWARD) {
            left = left.field(0);
            continue;
        } else if right.has_tag(tag::FORWARD) {
            right = right.field(0);
            continue;
        } else if left.is_int() || right.is_int() {
            match mixed(left, right) {
                Equal => {}
                order => return Ordered(order),
            }
        } else {
            let (ours, theirs) = (left.header(), right.header());
            if ours.tag() != theirs.tag() {
                return Ordered(ours.tag().cmp(&theirs.tag()));
            }
            if ours.tag() >= tag::CONTINUATION && ours.tag() != tag::LAZY {
                match leaves::<TOTAL>(left, right, ours.tag()) {
                    Ordered(Equal) => {}
                    verdict => return verdict,
                }
            } else if let Some(pair) = Container::of(left).zip(Container::of(right)) {
                match containers(pair, rest, &mut stack) {
                    Ordered(Equal) => rest = Remaining::NOTHING,
                    verdict => return verdict,
                }
            } else if ours.words() != theirs.words() {
                return Ordered(ours.words().cmp(&theirs.words()));
            } else {
                if !rest.is_empty() {
                    if stack.depth() >= MAX_DEPTH {
                        return Refused(Reason::Depth);
                    }
                    stack.push(rest);
                }
                rest = Remaining::all(left, right);
            }
        }
        if rest.is_empty() {
            let Some(outer) = stack.pop() else { return Ordered(Equal) };
            rest = outer;
        }
        (left, right) = rest.take();
    }
}

#[cold]
fn refuse(reason: Reason) -> ! {
    match reason {
        Reason::Function => Exception::invalid_argument("compare: functional value"),
        Reason::Abstract => Exception::invalid_argument("compare: abstract value"),
        Reason::Continuation => Exception::invalid_argument("compare: continuation value"),
        Reason::Depth => Exception::out_of_memory(),
    }
    .raise()
}

#[inline(never)]
fn blocks<const TOTAL: bool>(left: Value, right: Value) -> Option<Ordering> {
    match structurally::<TOTAL>(left, right) {
        Ordered(order) => Some(order),
        Unordered => None,
        Refused(reason) => refuse(reason),
    }
}

/// The order of ordinary data, or `None` at the first sign of anything else. It calls nothing, so
/// it has few registers to save.
#[inline(always)]
fn plainly<const TOTAL: bool>(mut left: Value, mut right: Value) -> Option<Ordering> {
    let mut stack = [const { MaybeUninit::<Remaining>::uninit() }; PLAIN_DEPTH];
    let mut depth = 0;
    let mut rest = Remaining::NOTHING;
    loop {
        if left == right && (TOTAL || left.is_int()) {
        } else if left.is_int() && right.is_int() {
            return Some(integers(left, right));
        } else if left.is_int() || right.is_int() {
            let (block, order) = if left.is_int() { (right, Less) } else { (left, Greater) };
            return (block.tag() < tag::FORCING).then_some(order);
        } else {
            let (ours, theirs) = (left.header(), right.header());
            if ours.tag() != theirs.tag() {
                return (ours.tag().max(theirs.tag()) < tag::FORCING)
                    .then(|| ours.tag().cmp(&theirs.tag()));
            }
            if ours.tag() < tag::CONTAINER {
                if ours.words() != theirs.words() {
                    return Some(ours.words().cmp(&theirs.words()));
                }
                if !rest.is_empty() {
                    stack.get_mut(depth)?.write(rest);
                    depth += 1;
                }
                rest = Remaining::all(left, right);
            } else {
                let order = match ours.tag() {
                    tag::STRING => strings::compare_short(left, right)?,
                    tag::DOUBLE => left.to_float().partial_cmp(&right.to_float())?,
                    tag::CUSTOM if is_int64(left) && is_int64(right) => {
                        i64::cmp(left.payload(), right.payload())
                    }
                    _ => return None,
                };
                if order != Equal {
                    return Some(order);
                }
            }
        }
        if rest.is_empty() {
            if depth == 0 {
                return Some(Equal);
            }
            depth -= 1;
            // SAFETY: the places below the depth have been written.
            rest = unsafe { stack.get_unchecked(depth).assume_init() };
        }
        (left, right) = rest.take();
    }
}

#[inline(never)]
fn in_depth<const TOTAL: bool>(left: Value, right: Value) -> Option<Ordering> {
    plainly::<TOTAL>(left, right).or_else(|| blocks::<TOTAL>(left, right))
}

/// Code that is polymorphic mostly meets integers and short strings, which need no frame.
#[inline(always)]
fn order<const TOTAL: bool>(left: Value, right: Value) -> Option<Ordering> {
    if left.is_int() && right.is_int() {
        return Some(integers(left, right));
    }
    if left.has_tag(tag::STRING) && right.has_tag(tag::STRING) {
        return Some(strings::compare(left, right));
    }
    in_depth::<TOTAL>(left, right)
}

#[unsafe(no_mangle)]
extern "C" fn caml_compare(left: Value, right: Value) -> Value {
    Value::int(order::<true>(left, right).unwrap_or(Equal) as isize)
}

/// One copy of the code serves every relation.
#[inline(never)]
fn partial_order(left: Value, right: Value) -> Option<Ordering> {
    order::<false>(left, right)
}

macro_rules! relations {
    ($($name:ident = $holds:pat,)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(left: Value, right: Value) -> Value {
            Value::bool(matches!(partial_order(left, right), $holds))
        }
    )*};
}

relations! {
    caml_equal = Some(Equal),
    caml_notequal = Some(Less | Greater) | None,
    caml_lessthan = Some(Less),
    caml_lessequal = Some(Less | Equal),
    caml_greaterthan = Some(Greater),
    caml_greaterequal = Some(Greater | Equal),
}
