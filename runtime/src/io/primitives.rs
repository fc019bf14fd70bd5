//! The primitives on channels. The common ones first try the buffer alone.

use core::ffi::c_int;

use super::{Channel, with_channel};
use crate::bigarray::Bigarray;
use crate::fail::{Exception, Fallible};
use crate::os;
use crate::primitives::integers::box_int64;
use crate::value::Value;

fn query<R>(channel: Value, body: impl FnOnce(&Channel) -> Fallible<R>) -> R {
    with_channel(channel, Value::UNIT, |channel, _| body(channel))
}

fn command(channel: Value, body: impl FnOnce(&Channel) -> Fallible<()>) -> Value {
    query(channel, body);
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_open_descriptor_in(descriptor: Value) -> Value {
    super::open(descriptor.to_int() as c_int, false)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_open_descriptor_out(descriptor: Value) -> Value {
    super::open(descriptor.to_int() as c_int, true)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_close_channel(channel: Value) -> Value {
    command(channel, |channel| {
        super::forget(channel);
        channel.close()
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_channel_descriptor(channel: Value) -> Value {
    match Channel::of(channel).descriptor.get() {
        -1 => Exception::os_error(libc::EBADF).raise(),
        descriptor => Value::int(descriptor as isize),
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_isatty(channel: Value) -> Value {
    // SAFETY: harmless for any descriptor.
    Value::bool(unsafe { libc::isatty(Channel::of(channel).descriptor.get()) } == 1)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_set_binary_mode(_channel: Value, _mode: Value) -> Value {
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_is_binary_mode(_channel: Value) -> Value {
    Value::bool(true)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_set_buffered(channel: Value, buffered: Value) -> Value {
    command(channel, |channel| channel.set_buffered(buffered.to_bool()))
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_is_buffered(channel: Value) -> Value {
    Value::bool(Channel::of(channel).is_buffered())
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_flush(channel: Value) -> Value {
    command(channel, Channel::flush)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_flush_all(_: Value) -> Value {
    super::flush_all();
    Value::UNIT
}

#[inline(always)]
fn output_array<const N: usize>(channel: Value, bytes: [u8; N]) -> Value {
    match Channel::of(channel).take_quickly(N) {
        Some(room) => room.copy_from_slice(&bytes),
        None => query(channel, move |channel| channel.write(|| &bytes)),
    }
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_output_char(channel: Value, byte: Value) -> Value {
    output_array(channel, [byte.to_int() as u8])
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_output_int(channel: Value, integer: Value) -> Value {
    output_array(channel, (integer.to_int() as i32).to_be_bytes())
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_output(channel: Value, text: Value, offset: Value, length: Value) -> Value {
    match Channel::of(channel).take_quickly(length.to_count()) {
        Some(room) => room.copy_from_slice(text.byte_range(offset, length)),
        None => with_channel(channel, text, move |channel, text| {
            channel.write(|| text.get().byte_range(offset, length))
        }),
    }
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_output_bytes(channel: Value, data: Value, at: Value, length: Value) -> Value {
    caml_ml_output(channel, data, at, length)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_output_bigarray(to: Value, array: Value, at: Value, length: Value) -> Value {
    let source = &Bigarray::of(array).bytes()[at.to_count()..][..length.to_count()];
    with_channel(to, array, |channel, _| channel.write(|| source));
    Value::UNIT
}

#[inline(always)]
fn input_array<const N: usize>(channel: Value) -> [u8; N] {
    let bytes = Channel::of(channel).take_quickly(N).unwrap_or_else(|| {
        query(channel, |channel| {
            while channel.unread().len() < N {
                if !channel.read_more()? {
                    channel.take(channel.unread().len());
                    return Err(Exception::end_of_file());
                }
            }
            Ok(channel.take(N))
        })
    });
    core::array::from_fn(|index| bytes[index])
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_input_char(channel: Value) -> Value {
    Value::count(u8::from_be_bytes(input_array(channel)).into())
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_input_int(channel: Value) -> Value {
    Value::int(i32::from_be_bytes(input_array(channel)) as isize)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_input(channel: Value, data: Value, offset: Value, length: Value) -> Value {
    if let Some(bytes) = Channel::of(channel).take_quickly(length.to_count()) {
        data.byte_range(offset, length).copy_from_slice(bytes);
        return length;
    }
    with_channel(channel, data, move |channel, data| {
        let bytes = channel.read(length.to_count())?;
        let count = Value::count(bytes.len());
        data.get().byte_range(offset, count).copy_from_slice(bytes);
        Ok(count)
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_input_bigarray(from: Value, array: Value, at: Value, length: Value) -> Value {
    let room = &mut Bigarray::of(array).bytes()[at.to_count()..];
    with_channel(from, array, |channel, _| {
        let bytes = channel.read(length.to_count())?;
        room[..bytes.len()].copy_from_slice(bytes);
        Ok(Value::count(bytes.len()))
    })
}

/// The length of the next line with its newline; without one, minus what could be buffered.
#[unsafe(no_mangle)]
extern "C" fn caml_ml_input_scan_line(channel: Value) -> Value {
    query(channel, |channel| {
        loop {
            if let Some(index) = os::find_byte(channel.unread(), b'\n') {
                return Ok(Value::count(index + 1));
            }
            if !channel.read_more()? {
                return Ok(Value::int(-(channel.unread().len() as isize)));
            }
        }
    })
}

/// Defines primitives that differ only in the direction of their channel.
macro_rules! for_both_directions {
    ($($input:ident, $output:ident = |$($argument:ident),*| $body:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $input($($argument: Value),*) -> Value {
            $body
        }

        #[unsafe(no_mangle)]
        extern "C" fn $output($($argument: Value),*) -> Value {
            $input($($argument),*)
        }
    )*};
}

for_both_directions! {
    caml_ml_seek_in, caml_ml_seek_out = |channel, target| seek(channel, target.to_int() as i64);
    caml_ml_seek_in_64, caml_ml_seek_out_64 = |channel, target| seek(channel, *target.payload());
    caml_ml_pos_in, caml_ml_pos_out = |channel| Value::int(position(channel) as isize);
    caml_ml_pos_in_64, caml_ml_pos_out_64 = |channel| box_int64(position(channel));
}

fn seek(channel: Value, target: i64) -> Value {
    command(channel, |channel| channel.seek(target))
}

fn position(channel: Value) -> i64 {
    query(channel, |channel| Ok(channel.position()))
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_channel_size(channel: Value) -> Value {
    Value::int(query(channel, Channel::file_size) as isize)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_channel_size_64(channel: Value) -> Value {
    box_int64(caml_ml_channel_size(channel).to_int() as i64)
}

/// The name would serve only in warnings, which this runtime never gives.
#[unsafe(no_mangle)]
extern "C" fn caml_ml_set_channel_name(_channel: Value, _name: Value) -> Value {
    Value::UNIT
}
