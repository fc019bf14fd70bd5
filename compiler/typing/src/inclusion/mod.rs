//! Inclusion of module types, and the coercion that turns a module of one into one of the other.

mod declarations;
mod difference;
mod private_rows;
mod signatures;

use std::rc::Rc;

use mlc_base::{Diagnostic, Ident, Span, with_stack};
use mlc_typedtree::Coercion;
use mlc_types::{
    Env, FunctorParam, FunctorType, Meta, ModuleType, PackageConstraints, Path, Rescope, Subst,
    Types, Usage,
};

use crate::module::{Comparisons, constrain_package};
use difference::{Outcome, difference};
pub(crate) use difference::{indented, item_noun};

/// Marks what it finds a use for, so that unused declarations can be reported.
pub(crate) struct Inclusion<'a> {
    pub types: &'a mut Types,
    /// Where to report an alert that the inclusion drops.
    span: Span,
    /// Set where the inclusion is known to hold, and only its coercion is wanted.
    layout_only: bool,
    /// Set while the other direction is checked as well, which keeps nested checks linear.
    in_equivalence: bool,
    /// How many identifiers there were at the start.
    first_stamp: usize,
    /// Those of the outermost signature that is found.
    comparisons: Comparisons,
}

/// Compares the module types of two packages, or a functor's argument with its parameter.
pub(crate) fn check_for_unification(
    types: &mut Types,
    env: Env,
    found: (&ModuleType, &PackageConstraints),
    expected: (&ModuleType, &PackageConstraints),
) -> Result<bool, Box<Diagnostic>> {
    let [found, expected] =
        [found, expected].map(|(ty, constraints)| constrain_package(types, env, ty, constraints));
    match Inclusion::new(types).module_types(env, &found, &expected) {
        Ok(coercion) => Ok(is_identity(&coercion)),
        Err(difference) => Err(difference.to_error(Span::NONE, "The module types do not match.")),
    }
}

fn is_identity(coercion: &Coercion) -> bool {
    matches!(coercion, Coercion::Identity)
}

impl<'a> Inclusion<'a> {
    pub(crate) fn new(types: &'a mut Types) -> Inclusion<'a> {
        Inclusion::at(types, Span::NONE)
    }

    pub(crate) fn at(types: &'a mut Types, span: Span) -> Inclusion<'a> {
        let (first_stamp, comparisons) = (types.stamps.limit(), Comparisons::default());
        Inclusion {
            types,
            span,
            layout_only: false,
            in_equivalence: false,
            first_stamp,
            comparisons,
        }
    }

    /// For two views of one module. Some well-formed items are not included in themselves.
    pub(crate) fn of_layouts(types: &'a mut Types) -> Inclusion<'a> {
        Inclusion { layout_only: true, ..Inclusion::new(types) }
    }

    fn mark_used(&mut self, meta: &Meta, usage: Usage) {
        if !self.layout_only {
            self.types.mark_used(meta.uid, usage);
        }
    }

    pub(crate) fn specializing(self, comparisons: Comparisons) -> Inclusion<'a> {
        Inclusion { comparisons, ..self }
    }

    pub(crate) fn module_types(
        &mut self,
        env: Env,
        found: &ModuleType,
        expected: &ModuleType,
    ) -> Outcome<Coercion> {
        if self.have_one_name(env, found, expected) {
            return Ok(Coercion::Identity);
        }
        let expected = self.types.scrape(env, expected);
        if let (ModuleType::Alias(path), false) = (found, matches!(expected, ModuleType::Alias(_)))
        {
            let path = self.types.normalize_module_path(env, *path);
            let Some(target) = self.types.find_module(env, path) else {
                let name = self.types.path_name(path);
                return Err(difference(format!("The interface of the module {name} is missing.")));
            };
            return self.named_module(env, path, &target.ty, &expected, true);
        }
        with_stack(|| match (self.types.scrape(env, found), expected) {
            (ModuleType::Signature(found), ModuleType::Signature(expected)) => {
                self.signatures(env, &found, &expected)
            }
            (ModuleType::Functor(found), ModuleType::Functor(expected)) => {
                self.functors(env, &found, &expected)
            }
            (found, expected) if self.have_one_name(env, &found, &expected) => {
                Ok(Coercion::Identity)
            }
            (found, expected) => Err(self.module_types_differ(env, &found, &expected)),
        })
    }

    /// For the module at `path`, whose abstract types are known by that name.
    pub(crate) fn named_module(
        &mut self,
        env: Env,
        path: Path,
        found: &ModuleType,
        expected: &ModuleType,
        aliasable: bool,
    ) -> Outcome<Coercion> {
        if self.have_one_name(env, found, expected) {
            return Ok(Coercion::Identity);
        }
        let found = self.types.strengthen(env, found, path, aliasable);
        self.module_types(env, &found, expected)
    }

    fn have_one_name(&mut self, env: Env, found: &ModuleType, expected: &ModuleType) -> bool {
        let types = &mut *self.types;
        match (found, expected) {
            (&ModuleType::Ident(a), &ModuleType::Ident(b)) => {
                a == b
                    || types.normalize_module_type_path(env, a)
                        == types.normalize_module_type_path(env, b)
            }
            (ModuleType::Alias(_), ModuleType::Alias(_)) if self.layout_only => true,
            (&ModuleType::Alias(a), &ModuleType::Alias(b)) => {
                types.is_aliasable(env, b)
                    && (a == b
                        || types.normalize_module_path(env, a)
                            == types.normalize_module_path(env, b))
            }
            _ => false,
        }
    }

    fn functors(
        &mut self,
        env: Env,
        found: &FunctorType,
        expected: &FunctorType,
    ) -> Outcome<Coercion> {
        let mut results = [found.result.clone(), expected.result.clone()];
        let (env, argument) = match (&found.param, &expected.param) {
            (FunctorParam::Unit, FunctorParam::Unit) => (env, Coercion::Identity),
            (FunctorParam::Named(own, needed), FunctorParam::Named(other, given)) => {
                let argument = self.module_types(env, given, needed);
                let argument = argument.map_err(|d| d.within("the functor's parameter".into()))?;
                (self.share_parameter(env, [*own, *other], given, &mut results), argument)
            }
            (FunctorParam::Unit, _) => {
                return Err(difference("The functor takes (), but should take a module.".into()));
            }
            (_, FunctorParam::Unit) => {
                return Err(difference("The functor takes a module, but should take ().".into()));
            }
        };
        let result = self.module_types(env, &results[0], &results[1]);
        let result = result.map_err(|d| d.within("the functor's result".into()))?;
        Ok(match is_identity(&argument) && is_identity(&result) {
            true => Coercion::Identity,
            false => Coercion::Functor(Rc::new((argument, result))),
        })
    }

    /// Makes the results of two functors speak of one parameter, of type `ty`.
    fn share_parameter(
        &mut self,
        env: Env,
        params: [Option<Ident>; 2],
        ty: &ModuleType,
        results: &mut [ModuleType; 2],
    ) -> Env {
        let Some(model) = params[0].or(params[1]) else { return env };
        let shared = self.types.fresh_ident(model.name, self.types.ident_scope(model));
        for (param, result) in params.into_iter().zip(results) {
            let Some(param) = param else { continue };
            let mut subst = Subst::default();
            subst.add_module(self.types.ident_path(param), self.types.ident_path(shared));
            *result = self.types.substitute_module_type(&subst, Rescope::Keep, result);
        }
        self.types.add_plain_parameter(env, shared, ty)
    }

    /// Equal module types also have one layout.
    pub(crate) fn equivalent(&mut self, env: Env, a: &ModuleType, b: &ModuleType) -> Outcome<()> {
        let is_nested = std::mem::replace(&mut self.in_equivalence, true);
        let forward = self.module_types(env, a, b)?;
        let backward = if is_nested { Coercion::Identity } else { self.module_types(env, b, a)? };
        self.in_equivalence = is_nested;
        if is_identity(&forward) && is_identity(&backward) {
            return Ok(());
        }
        let explanation = "The two module types must have the same items in the same order.";
        Err(difference(explanation.into()))
    }
}
