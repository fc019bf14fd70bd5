//! Other names under which libraries ask for primitives.

use super::arrays::*;
use super::digest::caml_md5_string;
use super::ephemerons::{caml_ephe_set_key, caml_ephe_unset_key};
use super::strings::{caml_create_bytes, caml_fill_bytes};
use crate::value::Value;

primitives! {
    caml_make_vect(length, item) = caml_array_make(length, item);
    caml_make_float_vect(length) = caml_floatarray_create(length);
    caml_array_create_float(length) = caml_floatarray_create(length);
    caml_floatarray_blit(from, start, to, at, count) = caml_array_blit(from, start, to, at, count);
    caml_floatarray_fill(array, start, count, item) = caml_array_fill(array, start, count, item);
    caml_floatarray_sub(array, start, count) = caml_array_sub(array, start, count);
    caml_floatarray_append(front, back) = caml_array_append(front, back);
    caml_floatarray_concat(list) = caml_array_concat(list);
    caml_create_string(length) = caml_create_bytes(length);
    caml_fill_string(bytes, start, count, byte) = caml_fill_bytes(bytes, start, count, byte);
    caml_md5_bytes(bytes, start, count) = caml_md5_string(bytes, start, count);
    caml_weak_set(table, index, option) = match option.to_option() {
        Some(value) => caml_ephe_set_key(table, index, value),
        None => caml_ephe_unset_key(table, index),
    };
}
