//! Finds the values of a module that only rename a polymorphic comparison, as `let equal = (=)`
//! does. A coercion replaces them by the comparison at the type that it expects, which is faster.

use std::rc::Rc;

use mlc_base::{HashMap, Ident, Symbol};
use mlc_typedtree::{
    Binding, ExprKind, ModuleExpr, ModuleExprKind, PatternKind, Structure, StructureItemKind,
};
use mlc_types::{Namespace, Primitive, ValueKind};

use crate::Typer;

/// By the name of the value.
pub(crate) type Comparisons = HashMap<Symbol, Rc<Primitive>>;

const PRIMITIVES: [&str; 7] =
    ["%compare", "%equal", "%notequal", "%lessthan", "%lessequal", "%greaterthan", "%greaterequal"];

fn renamed_comparison(binding: &Binding) -> Option<(Ident, Rc<Primitive>)> {
    let (PatternKind::Var(ident), ExprKind::Value(_, decl)) =
        (&binding.pattern.kind, &binding.expr.kind)
    else {
        return None;
    };
    let ValueKind::Primitive(primitive) = &decl.kind else { return None };
    PRIMITIVES.contains(&&*primitive.name).then(|| (*ident, primitive.clone()))
}

impl Typer {
    pub(crate) fn comparisons_in(&mut self, structure: &Structure) -> Comparisons {
        let bindings = structure.items.iter().flat_map(|item| match &item.kind {
            StructureItemKind::Value(_, bindings) => bindings.as_slice(),
            _ => &[],
        });
        let is_exported = |(ident, _): &(Ident, _)| {
            let item = self.types.item_named(&structure.signature, Namespace::Value, ident.name);
            item.is_some_and(|item| item.ident == *ident)
        };
        let exported = bindings.filter_map(renamed_comparison).filter(is_exported);
        exported.map(|(ident, primitive)| (ident.name, primitive)).collect()
    }

    /// Only a structure that is written in this unit is seen into.
    pub(super) fn comparisons_of(&mut self, module: &ModuleExpr) -> Comparisons {
        match &module.kind {
            ModuleExprKind::Structure(structure) => self.comparisons_in(structure),
            ModuleExprKind::Path(path) => {
                let known = self.types.path_ident(*path).and_then(|it| self.comparisons.get(&it));
                known.cloned().unwrap_or_default()
            }
            _ => Comparisons::default(),
        }
    }
}
