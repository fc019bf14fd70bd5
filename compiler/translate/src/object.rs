//! Objects and classes.

use mlc_base::{Diagnostic, Span, Symbol};
use mlc_lambda::Lambda;
use mlc_typedtree::{ClassDefinition, Expr, ObjectExpr};
use mlc_types::hash_tag;

use crate::Translator;
use crate::binding::Definition;

impl Translator<'_> {
    /// `object#method arguments`, where the object is evaluated first.
    pub fn method_call(
        &mut self,
        expr: &Expr,
        object: &Expr,
        method: Symbol,
        arguments: Vec<Lambda>,
    ) -> Lambda {
        let object = self.expression(object);
        self.send(object, Lambda::int(hash_tag(&method).into()), arguments, expr.span)
    }

    pub fn send(
        &mut self,
        object: Lambda,
        tag: Lambda,
        mut arguments: Vec<Lambda>,
        span: Span,
    ) -> Lambda {
        self.with_variable("obj", object, |_, object| {
            arguments.insert(0, Lambda::Variable(object));
            let operands = [Lambda::Variable(object), tag];
            Lambda::runtime_call("caml_get_public_method", operands, span).apply(arguments, span)
        })
    }

    pub fn object_expression(&mut self, expr: &Expr, _object: &ObjectExpr) -> Lambda {
        self.fail(Diagnostic::error(expr.span, "Objects are not supported yet"))
    }

    /// Defines the identifier of each class.
    pub fn classes(&mut self, classes: &[ClassDefinition], definitions: &mut Vec<Definition>) {
        for class in classes {
            let value =
                self.fail(Diagnostic::error(class.body.span, "Classes are not supported yet"));
            definitions.push(Definition::strict(class.ident, value));
        }
    }
}
