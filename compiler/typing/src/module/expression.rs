//! Module expressions: paths, functors and their applications, and constraints.

use mlc_base::{Diagnostic, Ident, Span, Warning, with_stack};
use mlc_syntax::{self as syntax, FunctorParameter, Lid, ModuleExprKind as Syntax};
use mlc_typedtree::{Coercion, Functor, ModuleExpr, ModuleExprKind};
use mlc_types::{
    Approximation, ConstructorArgs, Env, FunctorParam, FunctorType, ItemKind, ModuleType, Path,
    Rescope, Subst,
};

use super::module_type::functor_type;
use crate::attributes::extension_error;
use crate::inclusion::{Inclusion, indented};
use crate::placement::place_of_module;
use crate::{Res, Typer, expr};

/// Where a module expression stands.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    /// Whether a path may be given the type of an alias.
    pub(super) may_alias: bool,
    /// Whether the abstract types of a path are known as its own. A functor that is applied to a
    /// nameless module has no use for that.
    pub(super) strengthen: bool,
    /// In the body of an applicative functor, nothing may make new types at run time.
    pub(super) in_applicative_functor: bool,
    /// The recursive module, or part of one, that this defines.
    pub(super) defines: Option<Path>,
    /// For `F (X)` in `F (X) (Y)`, the place of the whole.
    pub(super) application: Option<Span>,
}

impl Context {
    pub(crate) const DEFAULT: Context = Context {
        may_alias: false,
        strengthen: true,
        in_applicative_functor: false,
        defines: None,
        application: None,
    };

    /// That of a part which is neither bound nor constrained.
    pub(super) fn operand(self) -> Context {
        Context { in_applicative_functor: self.in_applicative_functor, ..Context::DEFAULT }
    }
}

/// A typed module, and its path if types may refer to it.
type Named = (ModuleExpr, Option<Path>);

impl Typer {
    pub(super) fn module_expression(
        &mut self,
        env: Env,
        syntax: &syntax::ModuleExpr,
        context: Context,
    ) -> Res<ModuleExpr> {
        Ok(self.named_module(env, syntax, context)?.0)
    }

    pub(super) fn named_module(
        &mut self,
        env: Env,
        syntax: &syntax::ModuleExpr,
        context: Context,
    ) -> Res<Named> {
        let (kind, ty, path) = self.with_warning_attributes(&syntax.attributes, |typer| {
            typer.check_placement(&syntax.attributes, place_of_module(syntax));
            with_stack(|| typer.module_kind(env, syntax, context))
        })?;
        Ok((ModuleExpr { kind, span: syntax.span, ty, env }, path))
    }

    fn module_kind(
        &mut self,
        env: Env,
        syntax: &syntax::ModuleExpr,
        context: Context,
    ) -> Res<(ModuleExprKind, ModuleType, Option<Path>)> {
        let (kind, ty) = match &syntax.kind {
            Syntax::Ident(name) => {
                let (path, ty) = self.module_path(env, name, context)?;
                return Ok((ModuleExprKind::Path(path), ty, Some(path)));
            }
            Syntax::Structure(items) => {
                self.structure_expression(env, items, syntax.span, context)?
            }
            Syntax::Functor(param, body) => self.functor(env, syntax, param, body)?,
            Syntax::Apply(functor, argument) => {
                return self.application(env, syntax.span, functor, Some(argument), context);
            }
            Syntax::ApplyUnit(functor) => {
                return self.application(env, syntax.span, functor, None, context);
            }
            Syntax::Constraint(module, ty) => {
                let inner = Context { may_alias: true, strengthen: true, ..context };
                let (module, path) = self.named_module(env, module, inner)?;
                let ty = self.module_type(env, ty)?;
                let coercion = self.coerce_module(env, &module, &ty)?;
                return Ok((ModuleExprKind::Constraint(Box::new(module), coercion), ty, path));
            }
            Syntax::Unpack(package) => {
                let (package, ty) = self.unpack(env, package, syntax.span)?;
                self.refuse_new_types(env, &ty, context, syntax.span)?;
                (ModuleExprKind::Unpack(Box::new(package)), ty)
            }
            Syntax::Extension(extension) => return Err(extension_error(extension)),
        };
        Ok((kind, ty, None))
    }

    fn structure_expression(
        &mut self,
        env: Env,
        items: &[syntax::StructureItem],
        span: Span,
        context: Context,
    ) -> Res<(ModuleExprKind, ModuleType)> {
        let (structure, exported, coercion) = self.structure(env, items, context)?;
        let ty = ModuleType::Signature(structure.signature.clone());
        let mut kind = ModuleExprKind::Structure(Box::new(structure));
        if !matches!(coercion, Coercion::Identity) {
            kind =
                ModuleExprKind::Constraint(Box::new(ModuleExpr { kind, span, ty, env }), coercion);
        }
        Ok((kind, ModuleType::Signature(exported)))
    }

    fn module_path(&mut self, env: Env, name: &Lid, context: Context) -> Res<(Path, ModuleType)> {
        let path = match context.may_alias {
            true => self.alias_target(env, name)?,
            false => self.types.lookup_module_path(env, &name.value, name.span, true)?,
        };
        let aliasable = self.types.is_aliasable(env, path);
        if context.may_alias && aliasable {
            let root = self.types.path_head(path);
            if root.is_unit() && !self.options.no_alias_deps {
                self.aliased_units.insert(root.name);
            }
            return Ok((path, ModuleType::Alias(path)));
        }
        let target = self.types.normalize_module_path(env, path);
        let decl = self.types.find_module(env, target);
        let decl = decl.ok_or_else(|| self.missing_alias_target(target, name.span))?;
        if !context.strengthen {
            return Ok((path, decl.ty.clone()));
        }
        Ok((path, self.types.strengthen(env, &decl.ty, target, aliasable || target != path)))
    }

    fn functor(
        &mut self,
        env: Env,
        whole: &syntax::ModuleExpr,
        param: &FunctorParameter,
        body: &syntax::ModuleExpr,
    ) -> Res<(ModuleExprKind, ModuleType)> {
        let (param, inner) = self.functor_parameter(env, param)?;
        let (ident, in_applicative_functor) = match param {
            FunctorParam::Unit => (None, false),
            FunctorParam::Named(ident, _) => (ident, true),
        };
        let context = Context { in_applicative_functor, ..Context::DEFAULT };
        let body = self.module_expression(inner, body, context)?;
        let ty = functor_type(param, body.ty.clone());
        let inline = expr::request(&whole.attributes, "inline");
        Ok((ModuleExprKind::Functor(Box::new(Functor { param: ident, body, inline })), ty))
    }

    fn inclusion_of(&mut self, module: &ModuleExpr) -> Inclusion<'_> {
        let comparisons = self.comparisons_of(module);
        Inclusion::at(&mut self.types, module.span).specializing(comparisons)
    }

    pub(super) fn coerce_module(
        &mut self,
        env: Env,
        module: &ModuleExpr,
        ty: &ModuleType,
    ) -> Res<Coercion> {
        let coercion = self.inclusion_of(module).module_types(env, &module.ty, ty);
        coercion.map_err(|d| d.to_error(module.span, "This module does not match its signature."))
    }

    fn application(
        &mut self,
        env: Env,
        span: Span,
        functor: &syntax::ModuleExpr,
        argument_syntax: Option<&syntax::ModuleExpr>,
        context: Context,
    ) -> Res<(ModuleExprKind, ModuleType, Option<Path>)> {
        self.check_functor_placement(functor);
        let argument = argument_syntax.map(|one| self.named_module(env, one, context.operand()));
        let (argument, argument_path) = argument.transpose()?.unzip();
        let argument_path = argument_path.flatten();
        let is_named = argument_path.is_some() && !self.options.no_applicative_functors;
        let whole = context.application.unwrap_or(span);
        let is_curried = matches!(functor.kind, Syntax::Apply(..) | Syntax::ApplyUnit(_));
        let inner = Context {
            strengthen: context.strengthen && is_named,
            application: is_curried.then_some(whole),
            ..context.operand()
        };
        let (functor, functor_path) = self.named_module(env, functor, inner)?;
        let FunctorType { param, result } = self.expect_functor(env, &functor, span)?;
        let (argument, ty) = match (param, argument) {
            (FunctorParam::Unit, _) => {
                self.check_unit_argument(argument_syntax, functor.span)?;
                self.refuse_new_types(env, &result, context, span)?;
                (None, result)
            }
            (FunctorParam::Named(..), None) => {
                return Err(Diagnostic::error(span, "This functor takes a module, not ()"));
            }
            (FunctorParam::Named(param, param_type), Some(argument)) => {
                let mut inclusion = self.inclusion_of(&argument);
                let coercion = inclusion.module_types(env, &argument.ty, &param_type);
                let coercion = coercion.map_err(|difference| {
                    let headline = "The argument does not match the parameter of this functor.";
                    let error = difference.to_error(whole, headline);
                    match is_curried || whole != span {
                        true => error.note(argument.span, "This is the argument."),
                        false => error,
                    }
                })?;
                let ty =
                    self.applied_type(env, span, param, (&argument.ty, argument_path), &result)?;
                self.check_recursive_parts(env, &ty, span)?;
                (Some(Box::new((argument, coercion))), ty)
            }
        };
        let paths = functor_path.zip(argument_path).filter(|_| is_named);
        let path = paths.map(|(functor, argument)| self.types.apply_path(functor, argument));
        Ok((ModuleExprKind::Apply(Box::new(functor), argument), ty, path))
    }

    fn expect_functor(&mut self, env: Env, module: &ModuleExpr, span: Span) -> Res<FunctorType> {
        match self.types.scrape_alias(env, &module.ty) {
            ModuleType::Functor(functor) => Ok((*functor).clone()),
            ModuleType::Alias(path) => Err(self.missing_alias_target(path, module.span)),
            _ => Err(Diagnostic::error(span, "This module is applied, but is not a functor")),
        }
    }

    fn check_unit_argument(
        &mut self,
        argument: Option<&syntax::ModuleExpr>,
        span: Span,
    ) -> Res<()> {
        let Some(argument) = argument else { return Ok(()) };
        if !matches!(&argument.kind, Syntax::Structure(items) if items.is_empty()) {
            return Err(Diagnostic::error(span, "This functor is generative: apply it to ()"));
        }
        self.with_warning_attributes(&argument.attributes, |typer| {
            let message = "a generative functor should be applied to (), not to (struct end).";
            typer.warn(argument.span, Warning::GenerativeApplicationExpectsUnit, message);
        });
        Ok(())
    }

    /// The functor's `result`, once `param` is the argument.
    fn applied_type(
        &mut self,
        env: Env,
        span: Span,
        param: Option<Ident>,
        (argument, path): (&ModuleType, Option<Path>),
        result: &ModuleType,
    ) -> Res<ModuleType> {
        if let Some(path) = path {
            let mut subst = Subst::default();
            if let Some(param) = param {
                subst.add_module(self.types.ident_path(param), path);
            }
            let scope = Rescope::To(self.types.new_scope());
            return Ok(self.types.substitute_module_type(&subst, scope, result));
        }
        let Some(param) = param else { return Ok(result.clone()) };
        let inner = self.types.add_module(env, param, argument.clone());
        let way = Approximation::Supertype;
        self.types.eliminate_in_module_type(inner, &[param], way, result).map_err(|_| {
            let shown = indented(&self.types.show_module_type(inner, result));
            let name = param.name;
            let message = format!("The result of this functor needs a name for {name}:\n{shown}");
            Diagnostic::error(span, message).hint("Bind the argument to a module name first.")
        })
    }

    fn refuse_new_types(
        &mut self,
        env: Env,
        ty: &ModuleType,
        context: Context,
        at: Span,
    ) -> Res<()> {
        if context.in_applicative_functor && self.has_own_types(env, ty) {
            let message = "This makes new types, so it cannot be in an applicative functor";
            return Err(Diagnostic::error(at, message)
                .hint("A further parameter () makes the functor generative."));
        }
        Ok(())
    }

    fn has_own_types(&mut self, env: Env, ty: &ModuleType) -> bool {
        with_stack(|| match self.types.scrape(env, ty) {
            ModuleType::Ident(_) => true,
            ModuleType::Alias(_) => false,
            ModuleType::Functor(functor) => self.has_own_types(env, &functor.result),
            ModuleType::Signature(signature) => {
                self.types.items(&signature).iter().any(|item| match &item.kind {
                    ItemKind::Type(decl) => {
                        decl.manifest.is_none() || (decl.private && decl.is_abstract())
                    }
                    ItemKind::Extension(decl) => {
                        matches!(decl.args, ConstructorArgs::Record(_))
                    }
                    ItemKind::ModuleType(_) => true,
                    ItemKind::Module(decl) => self.has_own_types(env, &decl.ty),
                    ItemKind::Value(_) | ItemKind::Class(_) | ItemKind::ClassType(_) => false,
                })
            }
        })
    }
}
