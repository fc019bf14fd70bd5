//! `Marshal`, in OCaml's format: a header, then the value in prefix order, with back references
//! to the blocks that are shared. Numbers are big-endian, except floats.

mod code;
mod header;
mod read;
mod swap;
mod write;

use alloc::vec::Vec;

use header::StreamHeader;
pub use header::{PREFIX, total_length};
pub use read::{caml_deserialize_error, read_custom, read_custom_bytes};
pub use swap::{copy_swapping, write_swapping};
pub use write::write_custom;

use crate::allocate;
use crate::fail::{Exception, Fallible, OrRaise};
use crate::io::{Channel, with_channel};
use crate::roots::with_roots;
use crate::value::Value;

#[unsafe(no_mangle)]
extern "C" fn caml_output_value(channel: Value, value: Value, flags: Value) -> Value {
    let flags = write::Flags::from_list(flags);
    with_channel(channel, value, |channel, value| {
        let stream = write::marshal(value.get(), flags)?;
        channel.write(|| stream.bytes())
    });
    Value::UNIT
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_output_value_to_bytes(value: Value, flags: Value) -> Value {
    let stream = write::marshal(value, write::Flags::from_list(flags)).or_raise();
    let (bytes, []) = allocate::bytes_collecting(stream.bytes().len(), []);
    bytes.bytes_mut().copy_from_slice(stream.bytes());
    bytes
}

#[unsafe(no_mangle)]
extern "C" fn caml_output_value_to_string(value: Value, flags: Value) -> Value {
    caml_output_value_to_bytes(value, flags)
}

#[unsafe(no_mangle)]
extern "C" fn caml_output_value_to_buffer(
    buffer: Value,
    offset: Value,
    length: Value,
    value: Value,
    flags: Value,
) -> Value {
    Value::count(to_memory(buffer.byte_range(offset, length), value, flags).or_raise())
}

/// Returns the length.
pub fn to_memory(room: &mut [u8], value: Value, flags: Value) -> Fallible<usize> {
    let stream = write::marshal(value, write::Flags::from_list(flags))?;
    let room = room.get_mut(..stream.bytes().len());
    let room = room.ok_or_else(|| Exception::failure("Marshal.to_buffer: buffer overflow"))?;
    room.copy_from_slice(stream.bytes());
    Ok(room.len())
}

fn read_stream(channel: &Channel) -> Fallible<(StreamHeader, Vec<u8>)> {
    let mut bytes = Vec::new();
    let read_up_to = |bytes: &mut Vec<u8>, length: usize| {
        channel.read_fully(length - bytes.len(), |piece| bytes.extend_from_slice(piece))?;
        match bytes.len() {
            read if read == length => Ok(()),
            0 => Err(Exception::end_of_file()),
            _ => Err(Exception::failure("input_value: truncated object")),
        }
    };
    read_up_to(&mut bytes, PREFIX)?;
    let header_length = StreamHeader::length(&bytes, "input_value")?;
    read_up_to(&mut bytes, header_length)?;
    let header = StreamHeader::parse(&bytes, "input_value")?;
    read_up_to(&mut bytes, header.total_length())?;
    Ok((header, bytes))
}

#[unsafe(no_mangle)]
extern "C" fn caml_input_value(channel: Value) -> Value {
    with_channel(channel, Value::UNIT, |channel, _| {
        let (header, bytes) = read_stream(channel)?;
        read::unmarshal(&header, || &bytes)
    })
}

/// `stream` is asked again after anything that may have moved it.
pub fn from_memory<'a>(stream: impl Fn() -> &'a [u8], caller: &str) -> Fallible<Value> {
    let header = StreamHeader::parse(stream(), caller)?;
    if stream().len() < header.total_length() {
        return Err(header::failure(caller, "bad length"));
    }
    read::unmarshal(&header, stream)
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_input_value_from_bytes(bytes: Value, offset: Value) -> Value {
    with_roots([bytes], |[bytes]| {
        from_memory(|| &bytes.get().bytes()[offset.to_count()..], "input_val_from_string")
    })
    .or_raise()
}

#[unsafe(no_mangle)]
extern "C" fn caml_marshal_data_size(bytes: Value, offset: Value) -> Value {
    let prefix = &bytes.bytes()[offset.to_count()..];
    Value::count(total_length(prefix, "Marshal.data_size").or_raise() - PREFIX)
}
