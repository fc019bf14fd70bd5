//! Method calls, and the way to the expressions that belong to classes.

use std::rc::Rc;

use mlc_base::Diagnostic;
use mlc_syntax::{self as syn, Lid, Name};
use mlc_typedtree::{Expr, ExprKind};
use mlc_types::{Env, MethodError, Path, TypeId, TypeKind, ValueDecl};

use super::Site;
use crate::{Res, Typer};

impl Typer {
    pub(super) fn check_send(
        &mut self,
        site: Site,
        object: &syn::Expression,
        method: &Name,
    ) -> Res<Expr> {
        let object = self.infer(site.env, object)?;
        let method_type = self.types.filter_method(site.env, object.ty, method.value);
        let method_type = method_type.map_err(|why| self.send_error(&object, method, why))?;
        let ty = self.method_instance(site.env, method_type);
        self.with_type(site, ExprKind::Send(Box::new(object), method.value), ty)
    }

    /// The type of one call. A method that is not known to be polymorphic is not.
    pub(crate) fn method_instance(&mut self, env: Env, method_type: TypeId) -> TypeId {
        if let TypeKind::Poly(body, univars) = self.types.kind(method_type) {
            let (_, body) = self.types.instance_poly(&univars, body, false);
            return self.types.instance(body);
        }
        let ty = self.types.new_var();
        let monomorphic = self.types.mono(ty);
        self.types.unify(env, method_type, monomorphic).map_or(method_type, |()| ty)
    }

    fn send_error(&mut self, object: &Expr, method: &Name, why: MethodError) -> Box<Diagnostic> {
        let (env, span, ty, method) = (object.env, object.span, object.ty, method.value);
        match why {
            MethodError::NotAnObject => self.type_error(env, span, ty, |ty| {
                format!("This expression has type {ty}, which is not an object type")
            }),
            MethodError::NoSuchMethod => {
                let head = self.types.expand_head(env, ty);
                let names = self.types.methods(head).0.into_iter().map(|other| other.name.as_str());
                let message = |ty| format!("This object has type {ty}\nIt has no method {method}");
                self.type_error(env, span, ty, message).suggest(&method, names)
            }
            MethodError::Mismatch(mismatch) => {
                self.expression_mismatch(Site { env, span, expected: ty }, &mismatch)
            }
        }
    }

    /// `new`, `object ... end`, `{< >}`, assignments to instance variables, and method bodies.
    pub(super) fn check_object_form(&mut self, site: Site, _: &syn::Expression) -> Res<Expr> {
        Err(Diagnostic::error(site.span, "Objects are not supported yet"))
    }

    /// A name that a class binds: an instance variable, self, or an ancestor.
    pub(super) fn object_variable(
        &mut self,
        _env: Env,
        name: &Lid,
        _path: Path,
        _decl: Rc<ValueDecl>,
    ) -> Res<ExprKind> {
        Err(Diagnostic::error(name.span, "Objects are not supported yet"))
    }
}
