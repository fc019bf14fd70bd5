//! Inclusion of signatures, whose items are paired by name.

use std::rc::Rc;

use mlc_base::{HashMap, Symbol};
use mlc_typedtree::{Coercion, FieldSource, StructureCoercion};
use mlc_types::{
    Env, Item, ItemKind, Meta, ModuleType, Namespace, Notice, ROW_SUFFIX, Signature, Subst, Usage,
    ValueKind,
};

use super::difference::{Outcome, difference};
use super::{Inclusion, is_identity};
use crate::module::Comparisons;

/// The most items that one comparison may copy: module types can stand for exponentially many.
const MAX_COPIED_ITEMS: usize = 4_000_000;

/// An item of the signature that was found, and the position of its field.
pub(super) type Provided<'i> = (&'i Item, u32);

impl Inclusion<'_> {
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
        if self.layout_only && !matches!(found.kind, ItemKind::Module(_) | ItemKind::ModuleType(_))
        {
            return Ok(Coercion::Identity);
        }
        if found.kind.namespace() != Namespace::Constructor {
            self.mark_used(found.kind.meta(), Usage::USED);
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

    pub(super) fn report_dropped_alerts(&mut self, name: Symbol, found: &Meta, expected: &Meta) {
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
