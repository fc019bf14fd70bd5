//! Exceptions and the constructors of `type t += ...`.

use std::rc::Rc;

use mlc_base::{Diagnostic, Ident, Span};
use mlc_syntax::{
    ExtensionConstructor, ExtensionConstructorKind, Lid, PrivateFlag, TypeException, TypeExtension,
};
use mlc_typedtree::Extension;
use mlc_types::{
    Constructor, ConstructorArgs, ConstructorTag, Env, ExtensionDecl, Group, Item, ItemKind, List,
    Namespace, Path, TypeDecl, TypeDeclKind, TypeId, TypeKind, Usage,
};

use super::Annotation;
use super::definition::ConstructorSyntax;
use crate::placement::Place;
use crate::{Res, Typer};

/// The type that constructors are added to.
struct Extended {
    path: Path,
    params: List<TypeId>,
    private: bool,
}

impl Typer {
    pub(crate) fn local_exception(
        &mut self,
        env: Env,
        syntax: &ExtensionConstructor,
    ) -> Res<(Extension, Env)> {
        let extended = Extended { path: Path::EXN, params: List::new(), private: false };
        let ident = self.extension_ident(syntax);
        let extension = self.with_local_type_variables(|typer| {
            typer.reset_type_variables();
            typer.at_inner_level(|typer| typer.extension(env, &extended, ident, syntax))
        })?;
        let env = self.finish_extension(env, &extension)?;
        Ok((extension, env))
    }

    pub(crate) fn exception(&mut self, env: Env, syntax: &TypeException) -> Res<(Extension, Env)> {
        self.with_warning_attributes(&syntax.attributes, |typer| {
            typer.local_exception(env, &syntax.constructor)
        })
    }

    /// A signature may mention constructors of a private extensible type; a structure adds none.
    pub(crate) fn type_extension(
        &mut self,
        env: Env,
        syntax: &TypeExtension,
        in_structure: bool,
    ) -> Res<(Vec<Extension>, Env)> {
        self.with_warning_attributes(&syntax.attributes, |typer| {
            let (path, decl) =
                typer.types.lookup_type(env, &syntax.path.value, syntax.path.span)?;
            check_extensible(syntax, &decl, in_structure)?;
            let idents: Vec<Ident> =
                syntax.constructors.iter().map(|c| typer.extension_ident(c)).collect();
            let extensions = typer.at_inner_level(|typer| -> Res<Vec<Extension>> {
                let params = typer.type_parameters(&syntax.params)?;
                for (&param, declared) in params.iter().zip(typer.types.instances(&decl.params)) {
                    typer.impose_constraint(env, syntax.span, param, declared)?;
                }
                let extended =
                    Extended { path, params, private: syntax.private == PrivateFlag::Private };
                let all = idents.into_iter().zip(&syntax.constructors);
                all.map(|(ident, one)| typer.extension(env, &extended, ident, one)).collect()
            })?;
            let claims: Vec<_> =
                decl.variance.iter().map(|&v| Annotation::of_variance(v)).collect();
            let mut extended_env = env;
            for extension in &extensions {
                extended_env = typer.finish_extension(extended_env, extension)?;
                let ExtensionDecl { type_params, args, result, .. } = &*extension.decl;
                let case =
                    typer.constructor_case(type_params, args, *result, &claims, extension.span)?;
                typer.check_case(env, &case, &claims, syntax.span)?;
            }
            Ok((extensions, extended_env))
        })
    }

    /// It has a scope, because its inline record is a type.
    fn extension_ident(&mut self, syntax: &ExtensionConstructor) -> Ident {
        let scope = self.types.new_scope();
        self.types.fresh_ident(syntax.name.value, scope)
    }

    fn extension(
        &mut self,
        env: Env,
        extended: &Extended,
        ident: Ident,
        syntax: &ExtensionConstructor,
    ) -> Res<Extension> {
        let span = syntax.span;
        self.with_warning_attributes(&syntax.attributes, |typer| {
            typer.check_placement(&syntax.attributes, Place::Constructor);
            let ((args, result), rebinds) = match &syntax.kind {
                ExtensionConstructorKind::Decl { vars, args, result } => {
                    let syntax = ConstructorSyntax { vars, args, result: result.as_deref(), span };
                    (typer.constructor_type(env, extended.path, syntax)?, None)
                }
                ExtensionConstructorKind::Rebind(name) => {
                    let (path, original) = typer.rebound_constructor(env, extended, name)?;
                    (typer.rebound_type(env, extended, &original, name.span)?, Some(path))
                }
            };
            let decl = Rc::new(ExtensionDecl {
                type_path: extended.path,
                type_params: extended.params.clone(),
                args,
                result,
                private: extended.private,
                meta: typer.declaration_meta(span, &syntax.attributes),
            });
            typer.watch_extension(ident.name, &decl, rebinds.is_some());
            Ok(Extension { ident, decl, rebinds, span })
        })
    }

    fn finish_extension(&mut self, env: Env, extension: &Extension) -> Res<Env> {
        let ExtensionDecl { type_params, args, result, .. } = &*extension.decl;
        let args: Vec<TypeId> = args.types().collect();
        type_params.iter().chain(&args).chain(result).for_each(|&ty| self.types.generalize(ty));
        let item = extension_item(extension, Group::Alone);
        if result.is_none() {
            self.check_bound_by(env, extension.span, type_params, &args, &item)?;
        }
        Ok(self.types.add_item(env, item.ident, item.kind))
    }

    /// The `C` of `exception E = C`, which must extend the same type.
    fn rebound_constructor(
        &mut self,
        env: Env,
        extended: &Extended,
        name: &Lid,
    ) -> Res<(Path, Rc<Constructor>)> {
        let found = self.types.lookup_constructor(env, &name.value, name.span)?;
        let original = found.value;
        let usage = if extended.private { Usage::EXPORTED_PRIVATE } else { Usage::EXPORTED };
        self.note_use(name, &original.meta, usage);
        self.types.mark_used(found.open, Usage::USED);
        let complaint = match original.tag {
            ConstructorTag::Extension(path) if self.extends(env, &original, extended.path) => {
                if !original.private || extended.private {
                    return Ok((path, original));
                }
                "is private".into()
            }
            _ => {
                let [own, wanted] = [original.type_path, extended.path]
                    .map(|path| self.types.show_path(env, Namespace::Type, path));
                format!("belongs to the type {own}, not to {wanted}")
            }
        };
        Err(Diagnostic::error(name.span, format!("The constructor {} {complaint}", name.value)))
    }

    fn extends(&mut self, env: Env, constructor: &Constructor, path: Path) -> bool {
        let [own, other] = [constructor.type_path, path].map(|path| {
            let params = self.types.find_type(env, path).map(|decl| decl.params.clone());
            let params = params.unwrap_or_default();
            [&[self.types.generic_constr(path, params.clone())], &params[..]].concat()
        });
        own.len() == other.len() && self.types.equal(env, true, &own, &other).is_ok()
    }

    /// The arguments and result of `original`, over the parameters of the extension.
    fn rebound_type(
        &mut self,
        env: Env,
        extended: &Extended,
        original: &Constructor,
        span: Span,
    ) -> Res<(ConstructorArgs, Option<TypeId>)> {
        let instance = self.types.instance_constructor(original, None);
        let params = match original.generalized {
            true => extended.params.iter().map(|_| self.types.new_var()).collect(),
            false => extended.params.clone(),
        };
        let result = self.types.constr(extended.path, &params);
        self.types.unify(env, instance.result, result).map_err(|mismatch| {
            let wording = ("This constructor has type", "but it should have type");
            self.mismatch_error(env, span, &mismatch, wording)
        })?;
        let mut args = ConstructorArgs::Tuple(instance.args.as_slice().into());
        if let Some(record) = &original.inline_record
            && let TypeKind::Constr(_, indices) = self.types.kind(instance.args[0])
            && let record = self.types.instance_declaration(record)
            && let TypeDeclKind::Record(fields, _) = record.kind
        {
            for (&param, &index) in record.params.iter().zip(&indices) {
                self.impose_constraint(env, span, param, index)?;
            }
            args = ConstructorArgs::Record(fields);
        }
        Ok((args, original.generalized.then_some(result)))
    }
}

pub(crate) fn extension_item(extension: &Extension, group: Group) -> Item {
    Item { group, ..Item::new(extension.ident, ItemKind::Extension(extension.decl.clone())) }
}

/// The items of the constructors of one `+=`.
pub(crate) fn extension_items(extensions: &[Extension]) -> Vec<Item> {
    extensions.iter().zip(Group::places()).map(|(one, group)| extension_item(one, group)).collect()
}

fn check_extensible(syntax: &TypeExtension, decl: &TypeDecl, in_structure: bool) -> Res<()> {
    let name = &syntax.path.value;
    if !matches!(decl.kind, TypeDeclKind::Open) {
        return Err(Diagnostic::error(syntax.span, format!("The type {name} is not extensible")));
    }
    let is_new =
        |one: &&ExtensionConstructor| matches!(one.kind, ExtensionConstructorKind::Decl { .. });
    if let Some(new) = syntax.constructors.iter().find(is_new)
        && decl.private
        && in_structure
    {
        let message = format!("The type {name} is private, so it cannot be extended here");
        return Err(Diagnostic::error(new.span, message));
    }
    let allows = |(claim, &variance): (Annotation, &_)| {
        claim.upper_bound().has(Annotation::of_variance(variance).upper_bound())
    };
    let difference = if syntax.params.len() != decl.params.len() {
        "number of parameters"
    } else if !Annotation::of_params(&syntax.params).into_iter().zip(&decl.variance).all(allows) {
        "variance"
    } else {
        return Ok(());
    };
    let message = format!("This extension and the type {name} differ in their {difference}");
    Err(Diagnostic::error(syntax.span, message))
}
