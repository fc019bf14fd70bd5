//! The attributes that steer how functions and calls are compiled.

use mlc_syntax::{Attribute, ExpressionKind};
use mlc_typedtree::{FunctionAttributes, Request};

use crate::attributes::has_attribute;

/// What the attribute `name`, if it is there, asks for.
pub(crate) fn request(attributes: &[Attribute], name: &str) -> Request {
    let Some(attribute) = attributes.iter().find(|attribute| attribute.is(name)) else {
        return Request::Unspecified;
    };
    let word = match attribute.payload.as_expression().map(|payload| &payload.kind) {
        None => return Request::Always,
        Some(ExpressionKind::Ident(word) | ExpressionKind::Construct(word, None)) => word,
        Some(_) => return Request::Unspecified,
    };
    match word.value.last().as_str() {
        "always" | "true" => Request::Always,
        "never" | "false" => Request::Never,
        _ => Request::Unspecified,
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
