//! The check that a `let rec` reads none of its values before they are complete.
//!
//! It follows Reynaud, Scherer and Yallop, "A practical mode system for recursive definitions"
//! (2021).

mod modes;
mod objects;
mod size;

use mlc_base::Diagnostic;
use mlc_typedtree::{Binding, ExprKind, PatternKind, Recursion};

use crate::{Res, Typer};
pub(crate) use modes::{Mode, Uses};

impl Typer {
    /// Also sets the `recursion` of each binding.
    pub(crate) fn check_recursive_values(&mut self, bindings: &mut [Binding]) -> Res<()> {
        let names = bindings.iter().filter_map(|binding| match binding.pattern.kind {
            PatternKind::Var(ident) => Some(ident),
            _ => None,
        });
        let names: mlc_base::HashSet<_> = names.collect();
        for Binding { expr, recursion, .. } in bindings {
            if let ExprKind::Function(_) = expr.kind {
                *recursion = Recursion::Static;
                continue;
            }
            *recursion = size::classify(&self.types, expr);
            let allowed = if *recursion == Recursion::Static { Mode::Stored } else { Mode::Unused };
            let mut uses = Uses::new(&mut self.types);
            uses.expr(expr, Mode::Returned);
            if let Some(name) = uses.beyond(allowed).filter(|name| names.contains(name)).min() {
                let message =
                    format!("This definition may need {} before it is complete", name.name);
                let hint = match recursion {
                    Recursion::Static => {
                        "It can only be stored, or used in a function or a lazy value."
                    }
                    Recursion::Dynamic => {
                        "Only a function, a lazy value or a new block may name it."
                    }
                };
                return Err(Diagnostic::error(expr.span, message).hint(hint));
            }
        }
        Ok(())
    }
}
