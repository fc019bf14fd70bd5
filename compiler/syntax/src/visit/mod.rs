//! A traversal of the parse tree, in source order.
//!
//! Each method of `Visitor` goes on to the children by default. One that is overridden does so by
//! calling the function of the same name in this module.

mod classes;
mod core;
mod modules;

use mlc_base::with_stack;

pub use self::{classes::*, core::*, modules::*};
use crate::*;

macro_rules! nodes {
    ($($name:ident: $node:ty,)*) => {$(
        fn $name(&mut self, node: &$node) {
            with_stack(|| $name(self, node));
        }
    )*};
}

pub trait Visitor: Sized {
    nodes! {
        expression: Expression,
        pattern: Pattern,
        core_type: CoreType,
        module_expr: ModuleExpr,
        module_type: ModuleType,
        class_expr: ClassExpr,
        class_type: ClassType,
        structure: [StructureItem],
        signature: [SignatureItem],
        payload: Payload,
    }

    fn case(&mut self, node: &Case) {
        case(self, node);
    }

    fn attribute(&mut self, node: &Attribute) {
        self.payload(&node.payload);
    }

    fn extension(&mut self, node: &Extension) {
        self.payload(&node.payload);
    }

    /// A use of the name of anything but a module.
    fn path(&mut self, _: &Lid) {}

    /// A use of the name of a module.
    fn module_path(&mut self, _: &Lid) {}
}

pub fn attributes(v: &mut impl Visitor, attributes: &[Attribute]) {
    attributes.iter().for_each(|attribute| v.attribute(attribute));
}

pub fn payload(v: &mut impl Visitor, payload: &Payload) {
    match payload {
        Payload::Structure(items) => v.structure(items),
        Payload::Signature(items) => v.signature(items),
        Payload::Type(ty) => v.core_type(ty),
        Payload::Pattern(pattern, guard) => {
            v.pattern(pattern);
            guard.iter().for_each(|guard| v.expression(guard));
        }
    }
}
