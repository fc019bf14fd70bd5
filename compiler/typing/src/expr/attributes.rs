//! The attributes that steer how functions and calls are compiled.

use mlc_syntax::Attribute;
use mlc_typedtree::{FunctionAttributes, Request};

use crate::attributes::has_attribute;
use crate::placement::payload_word;

/// What the attribute `name`, if it is there, asks for.
pub(crate) fn request(attributes: &[Attribute], name: &str) -> Request {
    let Some(attribute) = attributes.iter().find(|attribute| attribute.is(name)) else {
        return Request::Unspecified;
    };
    match payload_word(attribute) {
        None | Some("always" | "true") => Request::Always,
        Some("never" | "false") => Request::Never,
        Some(_) => Request::Unspecified,
    }
}

pub(super) fn add_function_attributes(known: &mut FunctionAttributes, attributes: &[Attribute]) {
    for (slot, name) in [(&mut known.inline, "inline"), (&mut known.local, "local")] {
        if *slot == Request::Unspecified {
            *slot = request(attributes, name);
        }
    }
    known.tail_mod_cons |= has_attribute(attributes, "tail_mod_cons");
}
