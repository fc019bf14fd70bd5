//! The primitives of `Ephemeron` and `Weak`, whose indices the Stdlib has checked.

use mlc_abi::value::tag;

use super::objects::caml_obj_dup;
use crate::allocate;
use crate::fail::Exception;
use crate::gc::ephemerons::{self, ABSENT, DATA, FIRST_KEY};
use crate::value::{MAX_WORDS, Value};

fn key(index: Value) -> usize {
    FIRST_KEY + index.to_count()
}

fn contents(ephemeron: Value, field: usize) -> Option<Value> {
    Some(ephemeron.field(field)).filter(|&value| value != ABSENT)
}

fn get(ephemeron: Value, field: usize) -> Value {
    allocate::option(contents(ephemeron, field))
}

/// A custom block may own what it points to, so it is never copied.
fn get_copy(ephemeron: Value, field: usize) -> Value {
    let copy = |value: Value| if value.has_tag(tag::CUSTOM) { value } else { caml_obj_dup(value) };
    allocate::option(contents(ephemeron, field).map(copy))
}

fn check(ephemeron: Value, field: usize) -> Value {
    Value::bool(contents(ephemeron, field).is_some())
}

fn set(ephemeron: Value, field: usize, value: Value) -> Value {
    match field {
        DATA => ephemeron.set_field(field, value),
        _ => ephemerons::set_key(ephemeron, field, value),
    }
    Value::UNIT
}

fn create(keys: Value) -> Value {
    if keys.to_count() > MAX_WORDS - FIRST_KEY {
        Exception::invalid_argument("Weak.create").raise();
    }
    ephemerons::create_collecting(keys.to_count())
}

fn blit(from: Value, start: Value, to: Value, at: Value, count: Value) -> Value {
    let copy = |index| ephemerons::set_key(to, key(at) + index, from.field(key(start) + index));
    let indices = 0..count.to_count();
    if key(at) < key(start) {
        indices.for_each(copy)
    } else {
        indices.rev().for_each(copy)
    }
    Value::UNIT
}

primitives! {
    caml_ephe_create(keys) = create(keys);
    caml_ephe_get_key(table, index) = get(table, key(index));
    caml_ephe_get_key_copy(table, index) = get_copy(table, key(index));
    caml_ephe_check_key(table, index) = check(table, key(index));
    caml_ephe_set_key(table, index, value) = set(table, key(index), value);
    caml_ephe_unset_key(table, index) = set(table, key(index), ABSENT);
    caml_ephe_blit_key(from, start, to, at, count) = blit(from, start, to, at, count);
    caml_ephe_get_data(table) = get(table, DATA);
    caml_ephe_get_data_copy(table) = get_copy(table, DATA);
    caml_ephe_check_data(table) = check(table, DATA);
    caml_ephe_set_data(table, value) = set(table, DATA, value);
    caml_ephe_unset_data(table) = set(table, DATA, ABSENT);
    caml_ephe_blit_data(from, to) = set(to, DATA, from.field(DATA));
    caml_weak_create(keys) = create(keys);
    caml_weak_get(table, index) = get(table, key(index));
    caml_weak_get_copy(table, index) = get_copy(table, key(index));
    caml_weak_check(table, index) = check(table, key(index));
    caml_weak_blit(from, start, to, at, count) = blit(from, start, to, at, count);
}
