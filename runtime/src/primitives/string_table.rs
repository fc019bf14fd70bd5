//! Finds the case of a `match` on many strings.

use mlc_abi::string_table::probes;

use crate::value::Value;

#[unsafe(no_mangle)]
extern "C" fn caml_find_string_case(table: Value, string: Value) -> Value {
    let (slots, text) = (table.fields().as_chunks().0, string.bytes());
    let found = probes(text, slots.len())
        .map(|slot| slots[slot])
        .find(|[key, _]| key.is_int() || key.bytes() == text);
    found.map_or(Value::UNIT, |[_, case]| case)
}
