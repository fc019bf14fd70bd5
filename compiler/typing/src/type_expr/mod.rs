//! Type expressions: from their syntax to nodes of the type graph.

mod package;
mod rows;
mod variables;

use mlc_base::{Diagnostic, Span, Symbol, with_stack};
use mlc_syntax::{CoreType, CoreTypeKind, Lid, Name};
use mlc_types::{Env, Path, TypeId, TypeKind};

pub(crate) use variables::{Delayed, Policy, Reading, TypeVariables};

use crate::attributes::extension_error;
use crate::expr::check_distinct_labels;
use crate::placement::Place;
use crate::{Res, Typer};

const NOT_AN_INSTANCE: (&str, &str) = ("This type", "should be an instance of type");

impl Typer {
    fn read_type(&mut self, reading: &mut Reading, env: Env, syntax: &CoreType) -> Res<TypeId> {
        self.with_warning_attributes(&syntax.attributes, |typer| {
            typer.check_placement(&syntax.attributes, Place::Type);
            with_stack(|| typer.read_type_kind(reading, env, syntax))
        })
    }

    fn read_types(
        &mut self,
        reading: &mut Reading,
        env: Env,
        syntax: &[CoreType],
    ) -> Res<Vec<TypeId>> {
        syntax.iter().map(|ty| self.read_type(reading, env, ty)).collect()
    }

    fn read_type_kind(&mut self, reading: &mut Reading, env: Env, ty: &CoreType) -> Res<TypeId> {
        let span = ty.span;
        match &ty.kind {
            CoreTypeKind::Any => self.read_wildcard(reading, span),
            CoreTypeKind::Var(name) => self.read_variable(reading, *name, span),
            CoreTypeKind::Arrow(label, param, result) => {
                let mut param = self.read_type(reading, env, param)?;
                let result = self.read_type(reading, env, result)?;
                if label.is_optional() {
                    param = self.types.constr(Path::OPTION, &[param]);
                }
                Ok(self.types.arrow(*label, param, result))
            }
            CoreTypeKind::Tuple(items) => self.read_tuple(reading, env, items, span),
            CoreTypeKind::Constr(name, args) => self.read_constr(reading, env, name, args, span),
            CoreTypeKind::Object(fields, closed) => self.read_object(reading, env, fields, *closed),
            CoreTypeKind::Class(name, args) => self.read_class(reading, env, name, args, span),
            CoreTypeKind::Alias(body, name) => self.read_alias(reading, env, body, *name),
            CoreTypeKind::Variant(fields, closed, required) => {
                self.read_variant(reading, env, fields, *closed, required.as_deref(), span)
            }
            CoreTypeKind::Poly(names, body) => self.read_poly(reading, env, names, body, span),
            CoreTypeKind::Package(package) => self.read_package(reading, env, package),
            CoreTypeKind::Open(module, body) => {
                let env = self.open_path(env, module, span)?;
                self.read_type(reading, env, body)
            }
            CoreTypeKind::Extension(extension) => Err(extension_error(extension)),
        }
    }

    fn read_tuple(
        &mut self,
        reading: &mut Reading,
        env: Env,
        items: &[(Option<Symbol>, CoreType)],
        span: Span,
    ) -> Res<TypeId> {
        check_distinct_labels(items, span)?;
        let items = items.iter().map(|(label, ty)| Ok((*label, self.read_type(reading, env, ty)?)));
        let items = items.collect::<Res<Vec<_>>>()?;
        Ok(self.types.new_type(TypeKind::Tuple(items.into())))
    }

    fn read_constr(
        &mut self,
        reading: &mut Reading,
        env: Env,
        name: &Lid,
        args: &[CoreType],
        span: Span,
    ) -> Res<TypeId> {
        let (path, decl) = self.types.lookup_type(env, &name.value, name.span)?;
        self.check_applications(env, path, name.span)?;
        let repeated;
        let args = match args {
            [any @ CoreType { kind: CoreTypeKind::Any, .. }] if decl.params.len() > 1 => {
                repeated = vec![any.clone(); decl.params.len()];
                &repeated
            }
            _ => args,
        };
        let args = self.read_arguments(reading, env, name, &decl.params, args, span)?;
        Ok(self.types.constr(path, &args))
    }

    /// `#c`: any object type that has at least the methods of `c`.
    fn read_class(
        &mut self,
        reading: &mut Reading,
        env: Env,
        name: &Lid,
        args: &[CoreType],
        span: Span,
    ) -> Res<TypeId> {
        let (_, class) = self.types.lookup_class_type(env, &name.value, name.span)?;
        let decl = &class.hash_type;
        let args = self.read_arguments(reading, env, name, &decl.params, args, span)?;
        let Some(body) = decl.manifest else {
            let message = format!("The class type {} is not yet completely defined", name.value);
            return Err(Diagnostic::error(span, message));
        };
        let ty = self
            .types
            .apply(env, &decl.params, body, &args)
            .map_err(|mismatch| self.mismatch_error(env, span, &mismatch, NOT_AN_INSTANCE))?;
        reading.anonymous.push(self.types.row_variable(ty));
        Ok(ty)
    }

    /// Reads the arguments of a type constructor, and applies the constraints on its parameters.
    fn read_arguments(
        &mut self,
        reading: &mut Reading,
        env: Env,
        name: &Lid,
        params: &[TypeId],
        syntax: &[CoreType],
        span: Span,
    ) -> Res<Vec<TypeId>> {
        if params.len() != syntax.len() {
            let (name, expected, given) = (&name.value, params.len(), syntax.len());
            let plural = if expected == 1 { "" } else { "s" };
            let message =
                format!("The type {name} takes {expected} argument{plural}, but is given {given}");
            let error = Diagnostic::error(span, message);
            return Err(match expected {
                0 => error.hint("The arguments of a type come before it: int list."),
                _ => error,
            });
        }
        let args = self.read_types(reading, env, syntax)?;
        // A class is monomorphic inside its own group.
        let is_shared = |&param: &TypeId| self.types.level_of(param) != mlc_types::GENERIC;
        if params.iter().any(is_shared) || self.types.are_constrained(params) {
            let params = self.types.instances(params);
            for ((&arg, param), syntax) in args.iter().zip(params).zip(syntax) {
                self.unify_annotation(env, syntax.span, arg, param)?;
            }
        }
        Ok(args)
    }

    fn unify_annotation(&mut self, env: Env, span: Span, found: TypeId, wanted: TypeId) -> Res<()> {
        let outcome = self.types.unify(env, found, wanted);
        outcome.map_err(|mismatch| self.mismatch_error(env, span, &mismatch, NOT_AN_INSTANCE))
    }

    fn read_alias(
        &mut self,
        reading: &mut Reading,
        env: Env,
        body: &CoreType,
        name: Name,
    ) -> Res<TypeId> {
        let is_known = reading.find(name.value).is_some();
        let variable = self.read_alias_variable(reading, name)?;
        let ty = self.read_type(reading, env, body)?;
        self.types.unify(env, ty, variable).map_err(|mismatch| {
            let wording = ("This alias is bound to type", "but is used as an instance of type");
            self.mismatch_error(env, name.span, &mismatch, wording)
        })?;
        let named = self.types.row_variable(ty);
        match self.types.kind(named) {
            _ if is_known => {}
            TypeKind::Var(None) => self.types.set_kind(named, TypeKind::Var(Some(name.value))),
            TypeKind::Univar(None) => {
                self.types.set_kind(named, TypeKind::Univar(Some(name.value)))
            }
            _ => {}
        }
        Ok(ty)
    }

    /// The bound variables are ordinary ones while the body is read, so that `[> `A] as 'a` works.
    fn read_poly(
        &mut self,
        reading: &mut Reading,
        env: Env,
        names: &[Name],
        body: &CoreType,
        span: Span,
    ) -> Res<TypeId> {
        if names.is_empty() {
            let body = self.read_type(reading, env, body)?;
            return Ok(self.types.mono(body));
        }
        let (bound, body) = self.at_inner_level(|typer| {
            let bound = typer.quantified_variables(names);
            let outer = reading.quantified.len();
            reading.quantified.extend(&bound);
            let body = typer.read_type(reading, env, body);
            reading.quantified.truncate(outer);
            body.map(|body| (bound, body))
        })?;
        let mut univars = self.make_universal(env, &bound, span)?;
        univars.retain(|&univar| self.types.occurs_in(univar, body));
        self.quantify_rows(body, &mut univars);
        reading.has_univars = true;
        let poly =
            self.types.new_type_at(self.types.level() + 1, TypeKind::Poly(body, univars.into()));
        self.lower_to_current_level(env, poly, span)?;
        Ok(poly)
    }

    /// The unnamed row variable of a variant that mentions `univars` is quantified with them.
    fn quantify_rows(&mut self, body: TypeId, univars: &mut Vec<TypeId>) {
        let (level, mut rows) = (self.types.level(), Vec::new());
        self.types.walk(body, &mut |types, node| {
            let end = types.row_variable(node);
            if matches!(types.kind_ref(node), TypeKind::Variant(_))
                && types.is_var(end)
                && types.level_of(end) > level
                && univars.iter().any(|&univar| types.occurs_in(univar, node))
            {
                types.set_kind(end, TypeKind::Univar(None));
                rows.push(end);
            }
            true
        });
        univars.splice(..0, rows);
    }

    fn lower_to_current_level(&mut self, env: Env, ty: TypeId, span: Span) -> Res<()> {
        let outcome = self.types.lower_to(env, self.types.level(), ty);
        outcome.map_err(|mismatch| self.mismatch_error(env, span, &mismatch, NOT_AN_INSTANCE))
    }
}
