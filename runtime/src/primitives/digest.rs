//! MD5 and BLAKE2b.

use alloc::boxed::Box;

use blake2b_simd::{Params, State};
use md5::{Digest, Md5};

use crate::allocate::string;
use crate::custom::{Operations, drop_box};
use crate::fail::Exception;
use crate::io::with_channel;
use crate::value::Value;

#[unsafe(no_mangle)]
pub extern "C" fn caml_md5_string(text: Value, offset: Value, length: Value) -> Value {
    string(Md5::digest(text.byte_range(offset, length)))
}

/// A negative length asks for the rest of the channel.
#[unsafe(no_mangle)]
extern "C" fn caml_md5_chan(channel: Value, length: Value) -> Value {
    with_channel(channel, Value::UNIT, |channel, _| {
        let mut state = Md5::new();
        let read = channel.read_fully(length.to_count(), |piece| state.update(piece))?;
        if (read as isize) < length.to_int() {
            return Err(Exception::end_of_file());
        }
        Ok(string(state.finalize()))
    })
}

static BLAKE2: Operations = Operations::handle(c"_blake2", drop_box::<State>);

fn blake2(hash_length: Value, key: Value) -> Params {
    let mut parameters = Params::new();
    parameters.hash_length(hash_length.to_count()).key(key.bytes());
    parameters
}

#[unsafe(no_mangle)]
extern "C" fn caml_blake2_create(hash_length: Value, key: Value) -> Value {
    BLAKE2.allocate(Box::new(blake2(hash_length, key).to_state()), size_of::<State>())
}

#[unsafe(no_mangle)]
extern "C" fn caml_blake2_update(state: Value, text: Value, at: Value, length: Value) -> Value {
    state.payload::<Box<State>>().update(text.byte_range(at, length));
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_blake2_final(state: Value, _hash_length: Value) -> Value {
    string(state.payload::<Box<State>>().finalize())
}

#[unsafe(no_mangle)]
extern "C" fn caml_blake2_string(
    hash_length: Value,
    key: Value,
    text: Value,
    offset: Value,
    length: Value,
) -> Value {
    string(blake2(hash_length, key).hash(text.byte_range(offset, length)))
}
