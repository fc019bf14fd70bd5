//! Method calls, the making of objects, and the names that a class binds.

use std::rc::Rc;

use mlc_base::{Diagnostic, HashSet, Span, Symbol, Warning};
use mlc_syntax::{
    self as syn, CoreType, CoreTypeKind, ExpressionKind as Kind, Lid, Longident, Name,
};
use mlc_typedtree::{Expr, ExprKind, ObjectExpr};
use mlc_types::{Env, MethodError, Namespace, Path, TypeId, TypeKind, ValueDecl, ValueKind};

use super::Site;
use super::annotation::Annotation;
use crate::class::{Body, SELF_NAME, copy_spine};
use crate::{Res, Typer};

fn object_kind(object: ObjectExpr) -> ExprKind {
    ExprKind::Object(Box::new(object))
}

impl Typer {
    pub(super) fn check_send(
        &mut self,
        site: Site,
        object: &syn::Expression,
        method: &Name,
    ) -> Res<Expr> {
        let env = self.with_ancestor_as_self(site.env, object).unwrap_or(site.env);
        let (source, object) = (object, self.infer(env, object)?);
        if matches!(object.kind, ExprKind::Object(_))
            && let Some(call) = self.call_within_class(site, source, method.value)?
        {
            return Ok(call);
        }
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

    /// What the expression names, if it is a simple name, perhaps annotated.
    fn named_value(
        &mut self,
        env: Env,
        mut expression: &syn::Expression,
    ) -> Option<(Symbol, Rc<ValueDecl>)> {
        while let Kind::Constraint(inner, _) = &expression.kind {
            expression = inner;
        }
        let Kind::Ident(name) = &expression.kind else { return None };
        let name = name.value.as_ident()?;
        let path = self.types.resolve_name(env, Namespace::Value, name)?;
        Some((name, self.types.find_value(env, path)?))
    }

    fn kind_of_name(&mut self, env: Env, expression: &syn::Expression) -> Option<ValueKind> {
        Some(self.named_value(env, expression)?.1.kind.clone())
    }

    /// An ancestor's name is an expression only before a `#`, where it has the type of self.
    fn with_ancestor_as_self(&mut self, env: Env, receiver: &syn::Expression) -> Option<Env> {
        let (name, decl) = self.named_value(env, receiver)?;
        let ValueKind::Ancestor { class, .. } = decl.kind else { return None };
        let itself = ValueDecl { kind: ValueKind::SelfObject { class }, ..(*decl).clone() };
        let ident = self.types.stamps.fresh(name);
        Some(self.types.add_value(env, ident, itself))
    }

    /// `self#name` and `super#name`, which reach private methods too.
    fn call_within_class(
        &mut self,
        site: Site,
        object: &syn::Expression,
        name: Symbol,
    ) -> Res<Option<Expr>> {
        let (call, method_type) = match self.kind_of_name(site.env, object) {
            Some(ValueKind::SelfObject { class }) => {
                let ty = self.own_method_type(site, object.span, class as usize, name)?;
                (ObjectExpr::OwnMethod(self.classes.bodies[class as usize].object, name), ty)
            }
            Some(ValueKind::Ancestor { class, parent }) => {
                let body = &self.classes.bodies[class as usize];
                let methods = &body.parents[parent as usize];
                let Some(method) = methods.get(&name).filter(|method| !method.is_virtual) else {
                    let message = format!("This parent defines no method {name}");
                    let names = methods.keys().filter(|&&other| other != name);
                    return Err(Diagnostic::error(object.span, message)
                        .suggest(&name, names.map(|other| other.as_str())));
                };
                (ObjectExpr::InheritedMethod(body.object, parent, name), method.ty)
            }
            _ => return Ok(None),
        };
        let method_type = copy_spine(&mut self.types, method_type);
        let ty = self.method_instance(site.env, method_type);
        self.with_type(site, object_kind(call), ty).map(Some)
    }

    fn own_method_type(&mut self, site: Site, at: Span, class: usize, name: Symbol) -> Res<TypeId> {
        let Body { members, is_virtual, .. } = &mut self.classes.bodies[class];
        if let Some(method) = members.signature.methods.get(&name) {
            return Ok(method.ty);
        }
        let assumed = is_virtual.then(|| members.assume_method(&mut self.types, site.env, name));
        let Some(ty) = assumed.flatten() else {
            let names = members.signature.methods.keys().map(|other| other.as_str());
            let message = format!("This object has no method {name}");
            return Err(Diagnostic::error(at, message).suggest(&name, names));
        };
        let message = format!("the method {name} is not declared, so it is taken to be virtual.");
        self.warn(site.span, Warning::UndeclaredVirtualMethod, message);
        Ok(ty)
    }

    /// `(subject : source :> target)`. A coercion of self to its own class, which is not complete
    /// yet, is checked at the end of the class.
    pub(super) fn check_coercion(
        &mut self,
        site: Site,
        subject: &syn::Expression,
        source: Option<&CoreType>,
        target: &CoreType,
    ) -> Res<Expr> {
        if let (None, CoreTypeKind::Constr(name, _)) = (source, &target.kind)
            && let Some(ValueKind::SelfObject { class }) = self.kind_of_name(site.env, subject)
            && let Some(own) = self.classes.bodies[class as usize].class
            && let Some(name) = name.value.as_ident()
            && self.types.resolve_name(site.env, Namespace::Type, name) == Some(own)
        {
            self.classes.self_coercions.entry(own).or_insert(site.span);
            let (ty, subject) =
                (self.type_expression(site.env, target)?, self.infer(site.env, subject)?);
            return self.conform(site, Expr { ty, ..subject });
        }
        self.check_annotated(site, subject, Annotation::Coercion(source, target))
    }

    pub(super) fn check_object(&mut self, site: Site, syntax: &syn::ClassStructure) -> Res<Expr> {
        let structure = self.immediate_object(site.env, syntax, site.span)?;
        let ty = structure.signature.self_type;
        self.with_type(site, object_kind(ObjectExpr::Immediate(structure)), ty)
    }

    pub(super) fn check_new(&mut self, site: Site, name: &Lid) -> Res<Expr> {
        let (path, decl) = self.types.lookup_class(site.env, &name.value, name.span)?;
        let Some(constructor) = decl.constructor else {
            let message = format!("The class {} is virtual, so it has no objects", name.value);
            return Err(Diagnostic::error(site.span, message));
        };
        let ty = self.types.instance(constructor);
        self.with_type(site, object_kind(ObjectExpr::New(path, decl)), ty)
    }

    /// `name <- value`
    pub(super) fn check_set_variable(
        &mut self,
        site: Site,
        name: &Name,
        value: &syn::Expression,
    ) -> Res<Expr> {
        let (span, name) = (site.span, name.value);
        let (_, decl) = self.types.lookup_value(site.env, &Longident::Ident(name), span)?;
        let class = match decl.kind {
            ValueKind::InstanceVariable { mutable: true, class } => class as usize,
            ValueKind::InstanceVariable { .. } => {
                let message = format!("The instance variable {name} is not mutable");
                return Err(Diagnostic::error(span, message));
            }
            ValueKind::Unavailable(noun) => return Err(unavailable(span, noun, name)),
            _ => {
                let message = format!("The value {name} is not an instance variable");
                return Err(Diagnostic::error(span, message)
                    .hint("To change the contents of a reference, write := instead."));
            }
        };
        let expected = self.types.instance(decl.ty);
        let value = self.check(site.env, value, expected)?;
        let set = ObjectExpr::SetVariable(self.classes.bodies[class].object, name, value);
        let unit = self.types.constr(Path::UNIT, &[]);
        self.with_type(site, object_kind(set), unit)
    }

    /// `{< name = value; ... >}`
    pub(super) fn check_copy(
        &mut self,
        site: Site,
        changes: &[(Name, syn::Expression)],
    ) -> Res<Expr> {
        let Site { env, span, .. } = site;
        let mut seen = HashSet::default();
        if let Some((name, _)) = changes.iter().find(|(name, _)| !seen.insert(name.value)) {
            let message = format!("The instance variable {} is given twice here", name.value);
            return Err(Diagnostic::error(span, message));
        }
        let itself = self.types.lookup_value(env, &Longident::Ident(SELF_NAME.into()), span);
        let Ok(&ValueDecl { ty, kind: ValueKind::SelfObject { class }, .. }) =
            itself.as_ref().map(|(_, decl)| &**decl)
        else {
            return Err(Diagnostic::error(span, "Only a method can copy its object with {< >}"));
        };
        let mut typed = Vec::with_capacity(changes.len());
        for (Name { value: name, .. }, value) in changes {
            let variables = &self.classes.bodies[class as usize].members.signature.variables;
            let Some(variable) = variables.get(name) else {
                return Err(Diagnostic::error(span, format!("Unbound instance variable {name}"))
                    .suggest(name, variables.keys().map(|other| other.as_str())));
            };
            typed.push((*name, self.check(env, value, variable.ty)?));
        }
        let copy = ObjectExpr::Copy(self.classes.bodies[class as usize].object, typed);
        self.with_type(site, object_kind(copy), ty)
    }

    /// A name that a class binds: an instance variable, self, or an ancestor.
    pub(super) fn object_variable(&mut self, name: &Lid, decl: Rc<ValueDecl>) -> Res<ExprKind> {
        let (span, name) = (name.span, name.value.last());
        let object = |class: u32| self.classes.bodies[class as usize].object;
        Ok(object_kind(match decl.kind {
            ValueKind::InstanceVariable { class, .. } => ObjectExpr::Variable(object(class), name),
            ValueKind::SelfObject { class } => ObjectExpr::Itself(object(class)),
            ValueKind::Unavailable(noun) => return Err(unavailable(span, noun, name)),
            ValueKind::Ancestor { .. } => {
                let message =
                    format!("The ancestor {name} is no value: it can only be sent a message");
                return Err(Diagnostic::error(span, message).hint(format!("Write {name}#method.")));
            }
            ValueKind::Regular | ValueKind::Primitive(_) => unreachable!("no class binds it"),
        }))
    }
}

fn unavailable(span: Span, noun: Symbol, name: Symbol) -> Box<Diagnostic> {
    let message = format!("The {noun} {name} can only be used in a method or an initializer");
    Diagnostic::error(span, message)
}
