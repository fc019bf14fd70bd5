//! What objects and classes need of the values that they name.

use mlc_base::{Diagnostic, HashSet, with_stack};
use mlc_typedtree::{
    ClassDefinition, ClassExpr, ClassExprKind, ClassField, ClassStructure, ObjectExpr,
};

use super::{Mode, Uses};
use crate::{Res, Typer};

impl Typer {
    /// The `let`s that open a class are evaluated before the classes of its group exist.
    pub(crate) fn check_recursive_classes(&mut self, classes: &[ClassDefinition]) -> Res<()> {
        let names: HashSet<_> = classes.iter().map(|class| class.ident).collect();
        for class in classes {
            let mut uses = Uses::new(&mut self.types);
            uses.opening_lets(&class.body);
            if let Some(name) = uses.beyond(Mode::Stored).filter(|name| names.contains(name)).min()
            {
                let message = format!("This class may need {} before it is complete", name.name);
                return Err(Diagnostic::error(class.body.span, message));
            }
        }
        Ok(())
    }
}

impl Uses<'_> {
    fn opening_lets(&mut self, class: &ClassExpr) {
        with_stack(|| match &class.kind {
            ClassExprKind::Let(recursion, bindings, body) => {
                self.opening_lets(body);
                self.bindings(*recursion, bindings, Mode::Returned);
            }
            ClassExprKind::Constraint(inner) => self.opening_lets(inner),
            _ => {}
        })
    }

    pub(super) fn object(&mut self, object: &ObjectExpr, mode: Mode) {
        let read = mode.then(Mode::Read);
        match object {
            ObjectExpr::Immediate(structure) => self.class_structure(structure, read),
            ObjectExpr::New(path, _) => self.path(*path, read),
            ObjectExpr::SetVariable(_, _, value) => self.expr(value, read),
            ObjectExpr::Copy(_, changes) => {
                changes.iter().for_each(|(_, value)| self.expr(value, read));
            }
            ObjectExpr::Itself(_)
            | ObjectExpr::Variable(..)
            | ObjectExpr::OwnMethod(..)
            | ObjectExpr::InheritedMethod(..) => {}
        }
    }

    fn class_structure(&mut self, structure: &ClassStructure, read: Mode) {
        for field in &structure.fields {
            match field {
                ClassField::Inherit(parent) => self.class(parent, read),
                ClassField::Variable(_, value) => self.expr(value, read),
                ClassField::Method(_, body) | ClassField::Initializer(body) => {
                    self.expr(body, read);
                }
            }
        }
    }

    pub(super) fn class(&mut self, class: &ClassExpr, mode: Mode) {
        let read = mode.then(Mode::Read);
        with_stack(|| match &class.kind {
            ClassExprKind::Path(path) => self.path(*path, read),
            ClassExprKind::Structure(structure) => self.class_structure(structure, read),
            ClassExprKind::Function(param, body) => {
                let delayed = mode.then(Mode::Delayed);
                self.class(body, delayed);
                param.default.iter().for_each(|default| self.expr(default, delayed));
            }
            ClassExprKind::Apply(inner, arguments) => {
                self.class(inner, read);
                arguments.iter().flat_map(|it| &it.value).for_each(|it| self.expr(it, read));
            }
            ClassExprKind::Let(recursion, bindings, body) => {
                self.class(body, mode);
                self.bindings(*recursion, bindings, mode);
            }
            ClassExprKind::Constraint(inner) => self.class(inner, mode),
        })
    }
}
