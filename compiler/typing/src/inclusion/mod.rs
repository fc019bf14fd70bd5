//! Inclusion of module types, and the coercion that turns a module of one into one of the other.

mod declarations;
mod difference;
mod private_rows;

use std::rc::Rc;

use mlc_base::{Diagnostic, HashMap, Ident, Span, Symbol, with_stack};
use mlc_typedtree::{Coercion, FieldSource, StructureCoercion};
use mlc_types::{
    Env, FunctorParam, FunctorType, Item, ItemKind, Meta, ModuleDecl, ModuleType, Namespace,
    Notice, PackageConstraints, Path, ROW_SUFFIX, Rescope, Signature, Subst, Types, Usage,
    ValueKind,
};

use crate::module::{Comparisons, constrain_package};
use difference::{Outcome, difference};
pub(crate) use difference::{indented, item_noun};

/// Marks what it finds a use for, so that unused declarations can be reported.
pub(crate) struct Inclusion<'a> {
    pub types: &'a mut Types,
    /// Where to report an alert that the inclusion drops.
    span: Span,
    /// Set while the other direction is checked as well, which keeps nested checks linear.
    in_equivalence: bool,
    /// How many identifiers there were at the start.
    first_stamp: usize,
    /// Those of the outermost signature that is found.
    comparisons: Comparisons,
}

/// The most items that one comparison may copy: module types can stand for exponentially many.
const MAX_COPIED_ITEMS: usize = 4_000_000;

/// Compares the module types of two packages, or a functor's argument with its parameter.
pub(crate) fn check_for_unification(
    types: &mut Types,
    env: Env,
    found: (&ModuleType, &PackageConstraints),
    expected: (&ModuleType, &PackageConstraints),
) -> Result<bool, Box<Diagnostic>> {
    let [found, expected] = [found, expected].map(|(ty, constraints)| {
        let mut closed = constraints.to_vec();
        closed.retain(|&(_, ty)| types.free_variables(None, &[ty]).is_empty());
        constrain_package(types, env, ty, &closed)
    });
    match Inclusion::new(types).module_types(env, &found, &expected) {
        Ok(coercion) => Ok(is_identity(&coercion)),
        Err(difference) => Err(difference.to_error(Span::NONE, "The module types do not match.")),
    }
}

fn is_identity(coercion: &Coercion) -> bool {
    matches!(coercion, Coercion::Identity)
}

/// An item of the signature that was found, and the position of its field.
type Provided<'i> = (&'i Item, u32);

impl<'a> Inclusion<'a> {
    pub(crate) fn new(types: &'a mut Types) -> Inclusion<'a> {
        Inclusion::at(types, Span::NONE)
    }

    pub(crate) fn at(types: &'a mut Types, span: Span) -> Inclusion<'a> {
        let (first_stamp, comparisons) = (types.stamps.limit(), Comparisons::default());
        Inclusion { types, span, in_equivalence: false, first_stamp, comparisons }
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
        let decl = ModuleDecl { ty: ty.clone(), present: true, meta: Meta::NONE };
        self.types.add_parameter(env, shared, Rc::new(decl))
    }

    pub(crate) fn signatures(
        &mut self,
        env: Env,
        found: &Signature,
        expected: &Signature,
    ) -> Outcome<Coercion> {
        if self.types.stamps.limit() - self.first_stamp > MAX_COPIED_ITEMS {
            return Err(difference("They are too large, or too deeply nested, to compare.".into()));
        }
        let comparisons = std::mem::take(&mut self.comparisons);
        let env = self.types.add_signature(env, found);
        let (found, expected) = (self.types.items(found), self.types.items(expected));
        let mut provided: HashMap<(Namespace, Symbol), Provided> = HashMap::default();
        let mut modules = Vec::new();
        let mut field_count = 0;
        for item in &found {
            provided.insert((item.kind.namespace(), item.ident.name), (item, field_count));
            if matches!(&item.kind, ItemKind::Module(decl) if decl.present) {
                modules.push((item.ident, field_count));
            }
            field_count += u32::from(item.kind.has_field());
        }
        let (partners, subst) = self.pair_items(env, &provided, &expected)?;
        let mut fields = Vec::new();
        for (partner, item) in partners.into_iter().zip(&expected) {
            let item = Item { kind: self.types.substitute_item(&subst, &item.kind), ..*item };
            let coercion = self.items(env, partner.0, &item)?;
            if item.kind.has_field() {
                fields.push(self.field_source(env, partner, &item, coercion, &comparisons));
            }
        }
        let is_in_place = |(field, position): (&FieldSource, u32)| match field {
            FieldSource::Field(old, coercion) => *old == position && is_identity(coercion),
            _ => false,
        };
        if fields.len() == field_count as usize && fields.iter().zip(0..).all(is_in_place) {
            return Ok(Coercion::Identity);
        }
        Ok(Coercion::Structure(Rc::new(StructureCoercion { fields, modules })))
    }

    /// The provider of each expected item, and the renaming from the latter to the former.
    fn pair_items<'i>(
        &mut self,
        env: Env,
        provided: &HashMap<(Namespace, Symbol), Provided<'i>>,
        expected: &[Item],
    ) -> Outcome<(Vec<Provided<'i>>, Subst)> {
        let mut subst = Subst::default();
        let mut partners = Vec::with_capacity(expected.len());
        for item in expected {
            let (namespace, mut name) = (item.kind.namespace(), item.ident.name);
            // A private row stands for whatever the type itself has beyond the listed cases.
            if matches!(&item.kind, ItemKind::Type(decl) if decl.manifest.is_none())
                && let Some(owner) = name.as_str().strip_suffix(ROW_SUFFIX)
            {
                name = owner.into();
            }
            let Some(&partner) = provided.get(&(namespace, name)) else {
                return Err(self.missing(env, provided, expected, (namespace, name)));
            };
            partners.push(partner);
            if !matches!(namespace, Namespace::Value | Namespace::Constructor) {
                let [from, to] = [item, partner.0].map(|item| self.types.ident_path(item.ident));
                match namespace {
                    Namespace::Module => subst.add_module(from, to),
                    Namespace::ModuleType => subst.add_module_type(from, ModuleType::Ident(to)),
                    _ => subst.add_type(from, to),
                }
            }
        }
        Ok((partners, subst))
    }

    fn field_source(
        &mut self,
        env: Env,
        (found, position): Provided,
        expected: &Item,
        coercion: Coercion,
        comparisons: &Comparisons,
    ) -> FieldSource {
        let renamed = comparisons.get(&found.ident.name);
        if let (ItemKind::Value(found), ItemKind::Value(expected)) = (&found.kind, &expected.kind)
            && let Some(primitive) = match &found.kind {
                ValueKind::Primitive(primitive) => Some(primitive),
                _ => renamed,
            }
        {
            let (primitive, span) = (primitive.clone(), found.meta.span);
            return FieldSource::Primitive { primitive, ty: expected.ty, env, span };
        }
        match &found.kind {
            ItemKind::Module(decl) if !decl.present => {
                FieldSource::Alias { path: self.types.ident_path(found.ident), env, coercion }
            }
            _ => FieldSource::Field(position, coercion),
        }
    }

    fn items(&mut self, env: Env, found: &Item, expected: &Item) -> Outcome<Coercion> {
        let name = found.ident.name;
        if found.kind.namespace() != Namespace::Constructor {
            self.types.mark_used(found.kind.meta().uid, Usage::USED);
        }
        self.report_dropped_alerts(name, found.kind.meta(), expected.kind.meta());
        let outcome = match (&found.kind, &expected.kind) {
            (ItemKind::Value(a), ItemKind::Value(b)) => self.values(env, a, b),
            (ItemKind::Type(a), ItemKind::Type(b)) => {
                let path = self.types.ident_path(found.ident);
                self.type_decls(env, path, a, b)
            }
            (ItemKind::Extension(a), ItemKind::Extension(b)) => self.extensions(env, name, a, b),
            (ItemKind::Class(a), ItemKind::Class(b)) => self.classes(env, a, b),
            (ItemKind::ClassType(a), ItemKind::ClassType(b)) => self.class_types(env, a, b),
            (ItemKind::Module(a), ItemKind::Module(b)) => {
                let path = self.types.ident_path(found.ident);
                let coercion = self.named_module(env, path, &a.ty, &b.ty, true);
                return coercion.map_err(|d| d.within(format!("module {name}")));
            }
            (ItemKind::ModuleType(a), ItemKind::ModuleType(b)) => {
                let own =
                    a.ty.clone().unwrap_or(ModuleType::Ident(self.types.ident_path(found.ident)));
                if let Some(other) = &b.ty {
                    let outcome = self.equivalent(env, &own, other);
                    outcome.map_err(|d| d.within(format!("module type {name}")))?;
                }
                Ok(())
            }
            _ => unreachable!("items are paired within a namespace"),
        };
        outcome.map_err(|reason| self.items_differ(env, found, expected, reason))?;
        Ok(Coercion::Identity)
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

    fn report_dropped_alerts(&mut self, name: Symbol, found: &Meta, expected: &Meta) {
        for &alert in found.alerts.iter().filter(|_| !self.span.is_none()) {
            if expected.alerts.iter().all(|kept| kept.kind != alert.kind) {
                self.types.notices.push(Notice::Alert {
                    span: self.span,
                    what: name.to_string(),
                    alert,
                });
            }
        }
    }
}
