//! First-class modules: packing, unpacking, and the module type of a package.

use std::rc::Rc;

use mlc_base::{Diagnostic, Span, Symbol, with_stack};
use mlc_syntax::{self as syntax, Expression};
use mlc_typedtree::{Expr, ModuleExpr, ModuleExprKind};
use mlc_types::{
    Env, ItemKind, List, ModuleType, PackageConstraints, Path, Rescope, Signature, Subst, TypeId,
    TypeKind, Types,
};

use super::Context;
use crate::decl::abbreviation_immediacy;
use crate::{Res, Typer};

/// The names along `M.t`, and the type that it is equal to.
type TypeConstraint = (List<Symbol>, TypeId);

/// `ty` with the constrained types made manifest.
pub(crate) fn constrain_package(
    types: &mut Types,
    env: Env,
    ty: &ModuleType,
    constraints: &PackageConstraints,
) -> ModuleType {
    if constraints.is_empty() {
        return ty.clone();
    }
    let constraints: Vec<_> = constraints.iter().map(|(names, ty)| (&names[..], *ty)).collect();
    // Renamed first, as a constraint may mention another instance of the same signature.
    let ty = types.scrape(env, ty);
    let ty = types.substitute_module_type(&Subst::default(), Rescope::Keep, &ty);
    constrain(types, env, &ty, &constraints)
}

fn constrain(
    types: &mut Types,
    env: Env,
    ty: &ModuleType,
    all: &[(&[Symbol], TypeId)],
) -> ModuleType {
    let ModuleType::Signature(signature) = types.scrape(env, ty) else { return ty.clone() };
    let mut items = types.items(&signature).to_vec();
    for item in &mut items {
        let own = all.iter().filter(|(names, _)| names[0] == item.ident.name);
        let own: Vec<_> = own.map(|(names, ty)| (&names[1..], *ty)).collect();
        match (&mut item.kind, own.as_slice()) {
            (ItemKind::Type(decl), &[([], manifest)]) if decl.params.is_empty() => {
                let decl = Rc::make_mut(decl);
                decl.manifest = Some(types.duplicate(manifest));
                decl.immediacy = decl.immediacy.max(abbreviation_immediacy(types, env, manifest));
            }
            (ItemKind::Module(decl), [_, ..]) => {
                let inner = types.add_signature(env, &signature);
                let decl = Rc::make_mut(decl);
                decl.ty = with_stack(|| constrain(types, inner, &decl.ty, &own));
            }
            _ => {}
        }
    }
    ModuleType::Signature(Signature::new(items))
}

impl Typer {
    pub(crate) fn module_type_of_package(
        &mut self,
        env: Env,
        span: Span,
        path: Path,
        constraints: &PackageConstraints,
    ) -> Res<ModuleType> {
        let ty = ModuleType::Ident(path);
        if !constraints.is_empty() {
            self.expect_signature_type(env, &ty, span)?;
        }
        Ok(constrain_package(&mut self.types, env, &ty, constraints))
    }

    /// `(val package)`
    pub(super) fn unpack(
        &mut self,
        env: Env,
        syntax: &Expression,
        span: Span,
    ) -> Res<(Expr, ModuleType)> {
        let package = self.infer(env, syntax)?;
        let complaint = match self.types.head(env, package.ty) {
            TypeKind::Package(path, constraints) => {
                let constrained: Vec<TypeId> = constraints.iter().map(|&(_, ty)| ty).collect();
                if self.types.free_variables(Some(env), &constrained).is_empty() {
                    return Ok((
                        package,
                        self.module_type_of_package(env, span, path, &constraints)?,
                    ));
                }
                "still has type variables"
            }
            TypeKind::Var(_) => {
                let message = "The signature of this packed module is not known";
                return Err(Diagnostic::error(span, message).hint("Write (val ... : S)."));
            }
            _ => "is not that of a packed module",
        };
        let ty = self.types.show_type(env, package.ty);
        Err(Diagnostic::error(span, format!("The type of this expression, {ty}, {complaint}")))
    }

    /// `(module M)`, where a package of `path` with these constraints is expected. The type that
    /// it gives has the module's own types in the constraints.
    pub(crate) fn pack_module(
        &mut self,
        env: Env,
        syntax: &syntax::ModuleExpr,
        path: Path,
        expected: &PackageConstraints,
    ) -> Res<(ModuleExpr, TypeId)> {
        let span = syntax.span;
        let (module, inner, constraints) = self.at_inner_level(|typer| -> Res<_> {
            let module =
                typer.inside_expression(|t| t.module_expression(env, syntax, Context::DEFAULT))?;
            let (inner, constraints) = typer.packed_types(env, &module, expected)?;
            Ok((module, inner, constraints))
        })?;
        let ty = self.module_type_of_package(inner, span, path, &constraints)?;
        for (names, ty) in &constraints {
            if self.types.lower_to(inner, self.types.level(), *ty).is_err() {
                let name = names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(".");
                let message = format!("The type {name} of this module cannot be named outside it");
                return Err(Diagnostic::error(span, message));
            }
        }
        let coercion = self.coerce_module(inner, &module, &ty)?;
        let kind = ModuleExprKind::Constraint(Box::new(module), coercion);
        let package = self.types.new_type(TypeKind::Package(path, constraints.into()));
        Ok((ModuleExpr { kind, span, ty, env }, package))
    }

    /// The module's types of the constrained names, and an environment where they make sense.
    fn packed_types(
        &mut self,
        mut env: Env,
        module: &ModuleExpr,
        expected: &PackageConstraints,
    ) -> Res<(Env, Vec<TypeConstraint>)> {
        let mut constraints = Vec::new();
        if expected.is_empty() {
            return Ok((env, constraints));
        }
        let root = match module.kind {
            ModuleExprKind::Path(path) => path,
            _ => {
                let scope = self.types.new_scope();
                let ident = self.types.fresh_ident("(module)", scope);
                env = self.types.add_module(env, ident, module.ty.clone());
                self.types.ident_path(ident)
            }
        };
        for (names, _) in expected {
            let path = names.iter().fold(root, |parent, &name| self.types.dot_path(parent, name));
            if self.types.find_type(env, path).is_some_and(|decl| decl.params.is_empty()) {
                constraints.push((names.clone(), self.types.constr(path, &[])));
            }
        }
        Ok((env, constraints))
    }
}
