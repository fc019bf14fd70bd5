//! The primitives of `Gc`.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mlc_abi::value::WORD;

use crate::allocate::{float, string, tuple};
use crate::domain::Domain;
use crate::fail::{Exception, OrRaise};
use crate::gc::finalisers::Finaliser;
use crate::gc::statistics::*;
use crate::gc::{self, Collection, Totals};
use crate::settings::{self, Setting};
use crate::value::{Value, resembles_lazy};
use crate::{callback, poll, text};

/// What `Gc.get` reports as the size of a nursery that adapts.
const NOMINAL_NURSERY_WORDS: usize = 256 << 10;

fn collect(kind: Collection) -> Value {
    gc::collect(kind);
    poll::run_pending().or_raise();
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_gc_minor(_: Value) -> Value {
    collect(Collection::Minor)
}

#[unsafe(no_mangle)]
extern "C" fn caml_gc_major(_: Value) -> Value {
    FORCED_COLLECTIONS.add(1);
    collect(Collection::Major)
}

/// Collects again after running finalisers, which may have let go of more.
fn collect_fully(kind: Collection) -> Value {
    FORCED_COLLECTIONS.add(1);
    gc::collect(kind);
    if Domain::current().finalisers.borrow().can_run() {
        poll::run_pending().or_raise();
        collect(kind.min(Collection::Counting));
    }
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_gc_full_major(_: Value) -> Value {
    collect_fully(Collection::Major)
}

#[unsafe(no_mangle)]
extern "C" fn caml_gc_compaction(_: Value) -> Value {
    collect_fully(Collection::Compacting)
}

/// Marking is never done in slices, so the work asked for brings the next collection nearer.
#[unsafe(no_mangle)]
extern "C" fn caml_gc_major_slice(words: Value) -> Value {
    let words = if words.to_int() > 0 { words.to_count() } else { NOMINAL_NURSERY_WORDS };
    gc::note_external(words.saturating_mul(WORD));
    collect(Collection::Minor)
}

fn young_words(domain: &Domain) -> usize {
    domain.nursery.past_words.get().wrapping_add(domain.young_bytes() / WORD)
}

/// Minor, promoted and major words.
fn allocated(young_words: usize, Totals { promoted, direct }: Totals) -> [Value; 3] {
    [young_words, promoted / WORD, (promoted + direct) / WORD].map(|words| float(words as f64))
}

#[unsafe(no_mangle)]
extern "C" fn caml_gc_minor_words_unboxed(_: Value) -> f64 {
    young_words(Domain::current()) as f64
}

#[unsafe(no_mangle)]
extern "C" fn caml_gc_minor_words(unit: Value) -> Value {
    float(caml_gc_minor_words_unboxed(unit))
}

#[unsafe(no_mangle)]
extern "C" fn caml_gc_counters(_: Value) -> Value {
    let domain = Domain::current();
    let totals = domain.allocator.borrow().totals;
    tuple(&allocated(young_words(domain), totals))
}

#[unsafe(no_mangle)]
extern "C" fn caml_gc_quick_stat(_: Value) -> Value {
    let young = YOUNG_BYTES.get() + Domain::current().young_bytes();
    let totals = Totals { promoted: PROMOTED_BYTES.get(), direct: DIRECT_BYTES.get() };
    let [minor_words, promoted_words, major_words] = allocated(young / WORD, totals);
    let heap = heap_size();
    let words = |bytes: usize| Value::count(bytes / WORD);
    let none = Value::int(0);
    tuple(&[
        minor_words,
        promoted_words,
        major_words,
        Value::count(MINOR_COLLECTIONS.get()),
        Value::count(MAJOR_COLLECTIONS.get()),
        words(heap.bytes),
        none,
        words(heap.live_bytes),
        Value::count(heap.live_blocks),
        words(heap.bytes.saturating_sub(heap.live_bytes)),
        none,
        none,
        none,
        Value::count(COMPACTIONS.get()),
        words(heap.peak_bytes),
        none,
        Value::count(FORCED_COLLECTIONS.get()),
    ])
}

#[unsafe(no_mangle)]
extern "C" fn caml_gc_stat(unit: Value) -> Value {
    collect_fully(Collection::Counting);
    caml_gc_quick_stat(unit)
}

#[unsafe(no_mangle)]
extern "C" fn caml_get_minor_free(_: Value) -> Value {
    let domain = Domain::current();
    Value::count(domain.nursery.size().saturating_sub(domain.young_bytes()) / WORD)
}

/// Reported back as set, though this collector has no use for them.
static CUSTOM_PARAMETERS: [Setting; 3] = [Setting::new(44), Setting::new(100), Setting::new(70000)];

/// The fields of `Gc.control` after the nursery's size; the rest are obsolete.
static CONTROL: [(usize, &Setting); 6] = [
    (2, &settings::SPACE_OVERHEAD),
    (3, &settings::VERBOSITY),
    (5, &settings::STACK_WORDS),
    (8, &CUSTOM_PARAMETERS[0]),
    (9, &CUSTOM_PARAMETERS[1]),
    (10, &CUSTOM_PARAMETERS[2]),
];

fn nursery_words() -> usize {
    match settings::NURSERY_WORDS.get() {
        0 => NOMINAL_NURSERY_WORDS,
        words => words,
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_gc_get(_: Value) -> Value {
    let mut fields = [Value::int(0); 11];
    fields[0] = Value::count(nursery_words());
    CONTROL.iter().for_each(|&(index, setting)| fields[index] = Value::count(setting.get()));
    tuple(&fields)
}

#[unsafe(no_mangle)]
extern "C" fn caml_gc_set(control: Value) -> Value {
    let field = |index| control.field(index).to_int().max(0) as usize;
    let lowers_stack_limit = field(5) < settings::STACK_WORDS.get();
    CONTROL.iter().for_each(|&(index, setting)| setting.set(field(index)));
    if lowers_stack_limit {
        crate::stack::release_spare_segments(0);
    }
    if field(0) == nursery_words() {
        return Value::UNIT;
    }
    settings::NURSERY_WORDS.set(field(0).max(1));
    collect(Collection::Minor)
}

fn add_finaliser(function: Value, value: Value, resurrects: bool) -> Value {
    if value.is_int() || resembles_lazy(value.tag()) {
        Exception::invalid_argument("Gc.finalise").raise();
    }
    Domain::current().finalisers.borrow_mut().add(Finaliser { function, value, resurrects });
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_final_register(function: Value, value: Value) -> Value {
    add_finaliser(function, value, true)
}

#[unsafe(no_mangle)]
extern "C" fn caml_final_register_called_without_value(function: Value, value: Value) -> Value {
    add_finaliser(function, value, false)
}

#[unsafe(no_mangle)]
extern "C" fn caml_final_release(_: Value) -> Value {
    Domain::current().finalisers.borrow_mut().is_running = false;
    poll::review();
    Value::UNIT
}

/// The budget already grows with the heap, so no work is put off.
#[unsafe(no_mangle)]
extern "C" fn caml_ml_gc_ramp_up(function: Value) -> Value {
    tuple(&[callback::call(function, Value::UNIT).or_raise(), Value::int(0)])
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_gc_ramp_down(_work: Value) -> Value {
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_runtime_variant(_: Value) -> Value {
    string("")
}

#[unsafe(no_mangle)]
extern "C" fn caml_runtime_parameters(_: Value) -> Value {
    let parameters = [
        ("b=", Domain::current().records_backtraces.get().into()),
        (",l=", settings::STACK_WORDS.get()),
        (",o=", settings::SPACE_OVERHEAD.get()),
        (",s=", nursery_words()),
        (",v=", settings::VERBOSITY.get()),
        (",S=", settings::STRESS.get()),
    ];
    let mut line = Vec::new();
    text::push_labelled(&mut line, &parameters);
    string(line)
}

static WARNINGS: AtomicBool = AtomicBool::new(false);

#[unsafe(no_mangle)]
extern "C" fn caml_ml_enable_runtime_warnings(enabled: Value) -> Value {
    WARNINGS.store(enabled.to_bool(), Relaxed);
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_runtime_warnings_enabled(_: Value) -> Value {
    Value::bool(WARNINGS.load(Relaxed))
}
