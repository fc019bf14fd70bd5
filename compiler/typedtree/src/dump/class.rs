//! Classes and objects, for `-dtypedtree`.

use mlc_syntax::dump::Outline;
use mlc_syntax::emit;

use super::{Printer, ident};
use crate::{ClassDefinition, ObjectExpr};

impl Printer<'_> {
    pub(super) fn class_definition(&mut self, depth: usize, class: &ClassDefinition) {
        emit!(self, depth, "class_declaration \"{}\"", ident(class.ident));
    }

    pub(super) fn object(&mut self, depth: usize, _object: &ObjectExpr) {
        emit!(self, depth, "Texp_object");
    }
}
