//! Whole compilation units: implementations, interfaces and packs.

use mlc_base::{Ident, Span, Symbol};
use mlc_syntax::{
    self as syntax, Attribute, Longident, OverrideFlag, SignatureItemKind, StructureItemKind,
};
use mlc_typedtree::{Coercion, Implementation};
use mlc_types::{Alert, Env, Item, ItemKind, ModuleDecl, ModuleType, Rescope, Signature, Subst};

use crate::attributes::declared_alerts;
use crate::inclusion::Inclusion;
use crate::module::{Comparisons, Context};
use crate::placement::Place;
use crate::{Res, Typer};

/// What an implementation shows to other units.
#[derive(Clone, Debug)]
pub enum Exports {
    /// What its interface says: see `Types::decode_own_interface`. With that file's name.
    Declared(Signature, String),
    /// All that it defines.
    Inferred,
    /// The same, but only to be printed, as by `-i`: weak type variables are allowed, and no
    /// declaration is reported as unused.
    Printed,
}

pub struct TypedInterface {
    pub signature: Signature,
    /// The unit's own, for `Types::encode_interface`.
    pub alerts: Vec<Alert>,
}

pub struct TypedPack {
    /// From the block of the members, in their order, to `signature`.
    pub coercion: Coercion,
    pub signature: Signature,
}

/// The alerts that an implementation without an interface puts on its unit.
pub fn implementation_alerts(structure: &[syntax::StructureItem]) -> Vec<Alert> {
    declared_alerts(leading_attributes(structure))
}

fn leading_attributes(structure: &[syntax::StructureItem]) -> impl Iterator<Item = &Attribute> {
    structure.iter().map_while(|item| match &item.kind {
        StructureItemKind::Attribute(attribute) => Some(attribute),
        _ => None,
    })
}

impl Typer {
    /// Where a unit starts and its signature is printed: the Stdlib and `-open` modules are open.
    pub fn initial_env(&mut self) -> Res<Env> {
        let stdlib = (!self.options.no_pervasives).then(|| "Stdlib".to_owned());
        let mut env = Env::INITIAL;
        for module in stdlib.into_iter().chain(self.options.open.clone()) {
            let name = Longident::from_parts(&module.split('.').collect::<Vec<_>>(), Span::NONE);
            env = self.open_named(env, &name, OverrideFlag::Override, Span::NONE)?.1;
        }
        Ok(env)
    }

    pub fn implementation(
        &mut self,
        syntax: &[syntax::StructureItem],
        exports: Exports,
    ) -> Res<Implementation> {
        if let Exports::Printed = exports {
            self.reporter.settings.parse_warnings("-32-34-37-38-60").expect("well formed");
            self.placements.is_ignored = true;
        }
        self.unit_alerts(leading_attributes(syntax));
        self.whole_unit(|typer, env| {
            let (structure, inferred, coercion) = typer.structure(env, syntax, Context::DEFAULT)?;
            let (coercion, signature) = match exports {
                Exports::Declared(..) => {
                    let comparisons = typer.comparisons_in(&structure);
                    typer.export(structure.env, &structure.signature, exports, comparisons)?
                }
                _ => (coercion, typer.export(env, &inferred, exports, Comparisons::default())?.1),
            };

            Ok(Implementation { structure, coercion, signature })
        })
    }

    pub fn interface(&mut self, syntax: &[syntax::SignatureItem]) -> Res<TypedInterface> {
        let leading = syntax.iter().map_while(|item| match &item.kind {
            SignatureItemKind::Attribute(attribute) => Some(attribute),
            _ => None,
        });
        let alerts = self.unit_alerts(leading);
        self.whole_unit(|typer, env| {
            let signature = typer.signature(env, syntax)?;
            typer.mark_exported(&ModuleType::Signature(signature.clone()), true, true);
            Ok(TypedInterface { signature, alerts })
        })
    }

    /// The unit whose submodules are the `members`, whose interfaces come from the loader.
    pub fn pack(&mut self, members: &[Symbol], exports: Exports) -> Res<TypedPack> {
        self.whole_unit(|typer, env| {
            let idents: Vec<Ident> =
                members.iter().map(|&name| typer.types.fresh_ident(name, 0)).collect();
            let mut subst = Subst::default();
            for &ident in &idents {
                let unit = typer.types.ident_path(Ident::unit(ident.name));
                subst.add_module(unit, typer.types.ident_path(ident));
            }
            let mut items = Vec::new();
            for ident in idents {
                let name = Longident::Ident(ident.name);
                let (_, unit) = typer.types.lookup_module(Env::INITIAL, &name, Span::NONE)?;
                let ty = typer.types.substitute_module_type(&subst, Rescope::Keep, &unit.ty);
                items.push(Item::new(ident, ItemKind::Module(ModuleDecl::plain(ty))));
            }
            let (coercion, signature) =
                typer.export(env, &Signature::new(items), exports, Comparisons::default())?;
            Ok(TypedPack { coercion, signature })
        })
    }

    /// The attributes that start a file are the unit's own.
    fn unit_alerts<'a>(&mut self, leading: impl Iterator<Item = &'a Attribute>) -> Vec<Alert> {
        declared_alerts(leading.inspect(|attribute| {
            self.check_placement(std::slice::from_ref(attribute), Place::Declaration);
        }))
    }

    fn whole_unit<T>(&mut self, work: impl FnOnce(&mut Self, Env) -> Res<T>) -> Res<T> {
        let result = self.initial_env().and_then(|env| work(self, env)).and_then(|result| {
            self.run_delayed_checks()?;
            self.report_unused();
            self.report_misplaced_attributes();
            Ok(result)
        });
        self.report_notices();
        self.unless_fatal(Span::NONE, result)
    }

    fn export(
        &mut self,
        env: Env,
        own: &Signature,
        exports: Exports,
        comparisons: Comparisons,
    ) -> Res<(Coercion, Signature)> {
        if let Exports::Declared(signature, file) = exports {
            let mut inclusion = Inclusion::new(&mut self.types).specializing(comparisons);
            return match inclusion.signatures(env, own, &signature) {
                Ok(coercion) => Ok((coercion, signature)),
                Err(difference) => {
                    let headline =
                        format!("The implementation does not match the interface {file}.");
                    Err(difference.to_error(Span::NONE, &headline))
                }
            };
        }
        if let Exports::Inferred = exports {
            let inner = self.types.add_signature(env, own);
            self.refuse_weak_items(inner, own)?;
        }
        self.mark_exported(&ModuleType::Signature(own.clone()), true, false);
        for item in &self.types.items(own) {
            if let ItemKind::Value(decl) = &item.kind {
                self.types.normalize(decl.ty);
            }
        }
        Ok((Coercion::Identity, own.clone()))
    }
}
