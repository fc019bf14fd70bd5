//! `val` and `external`, with the attributes that say how a C function takes its arguments.

use std::rc::Rc;

use mlc_base::{Diagnostic, IndexSet, Span, Warning, with_stack};
use mlc_syntax::{Attribute, CoreType, CoreTypeKind, ValueDescription};
use mlc_types::{
    Env, Immediacy, Item, ItemKind, Namespace, NativeRepr, Path, Primitive, TypeId, TypeKind,
    ValueDecl, ValueKind,
};

use crate::placement::Place;
use crate::{Res, Typer};

/// With more arguments than this, a C function needs separate bytecode and native entries.
const MOST_DIRECT_ARGUMENTS: usize = 5;

impl Typer {
    pub(crate) fn value_description(&mut self, env: Env, syntax: &ValueDescription) -> Res<Item> {
        self.with_warning_attributes(&syntax.attributes, |typer| {
            let ty = typer.type_scheme(env, &syntax.ty)?;
            let kind = match syntax.primitive.is_empty() {
                true => ValueKind::Regular,
                false => ValueKind::Primitive(Rc::new(typer.primitive(env, syntax, ty)?)),
            };
            if !syntax.primitive.is_empty() {
                typer.check_placement(&syntax.attributes, Place::External);
            }
            let meta = typer.declaration_meta(syntax.span, &syntax.attributes);
            let ident = typer.types.stamps.fresh(syntax.name.value);
            typer.watch_value(ident.name, &meta);
            Ok(Item::new(ident, ItemKind::Value(Rc::new(ValueDecl { ty, kind, meta }))))
        })
    }

    fn primitive(&mut self, env: Env, syntax: &ValueDescription, ty: TypeId) -> Res<Primitive> {
        let everywhere = representation_attribute(&syntax.attributes, None)?;
        let mut params = Vec::new();
        let (mut rest_syntax, mut rest) = (&syntax.ty, ty);
        loop {
            match (&rest_syntax.kind, self.types.kind(rest)) {
                (CoreTypeKind::Arrow(_, param, result), TypeKind::Arrow(arrow)) => {
                    if representation_attribute(&rest_syntax.attributes, None)?.is_some() {
                        return Err(misplaced_representation(rest_syntax.span));
                    }
                    params.push(self.native_repr(env, param, arrow.param, everywhere)?);
                    (rest_syntax, rest) = (result, arrow.result);
                }
                (CoreTypeKind::Poly(_, inner) | CoreTypeKind::Alias(inner, _), _) => {
                    rest_syntax = inner
                }
                _ => break,
            }
        }
        let result = self.native_repr(env, rest_syntax, rest, everywhere)?;
        let primitive = self.name_primitive(syntax, params, result)?;
        check_arity(&primitive, syntax)?;
        self.warn_of_unboxable_types(env, ty, syntax.span);
        Ok(primitive)
    }

    /// The strings are the name, then optionally "noalloc", the native name and "float".
    fn name_primitive(
        &mut self,
        syntax: &ValueDescription,
        mut params: Vec<NativeRepr>,
        mut result: NativeRepr,
    ) -> Res<Primitive> {
        let (name, rest) = (syntax.primitive[0], &syntax.primitive[1..]);
        let old_noalloc = rest.first().is_some_and(|word| *word == "noalloc");
        let rest = &rest[usize::from(old_noalloc)..];
        let old_float = rest.get(1).is_some_and(|word| *word == "float");
        let noalloc =
            sole_attribute(syntax.attributes.iter().filter(|it| it.is("noalloc")))?.is_some();
        let is_unboxed = params.iter().chain([&result]).any(|&repr| repr != NativeRepr::Value);
        if (old_float && is_unboxed) || (old_noalloc && noalloc) {
            let message = "The strings \"float\" and \"noalloc\" cannot be mixed with attributes";
            return Err(Diagnostic::error(syntax.span, message));
        }
        if old_float {
            let message = "write [@@unboxed] [@@noalloc] instead of \"float\"";
            self.reporter.alert("deprecated", syntax.span, message);
            params.fill(NativeRepr::UnboxedFloat);
            result = NativeRepr::UnboxedFloat;
        } else if old_noalloc {
            self.reporter.alert(
                "deprecated",
                syntax.span,
                "write [@@noalloc] instead of \"noalloc\"",
            );
        }
        let native_name = rest.first().copied().filter(|name| !name.is_empty());
        if is_unboxed && native_name.is_none() {
            let message = "An external with [@unboxed] or [@untagged] needs a second, native name";
            return Err(Diagnostic::error(syntax.span, message));
        }
        let noalloc = noalloc || old_noalloc || old_float;
        Ok(Primitive { name, native_name, noalloc, params, result })
    }

    fn native_repr(
        &mut self,
        env: Env,
        syntax: &CoreType,
        ty: TypeId,
        everywhere: Option<&Attribute>,
    ) -> Res<NativeRepr> {
        refuse_inner_representation(syntax)?;
        let Some(attribute) = representation_attribute(&syntax.attributes, everywhere)? else {
            return Ok(NativeRepr::Value);
        };
        let expanded = self.types.expand_head_private(env, ty);
        let path = self.types.constr_path(expanded);
        let message = match path {
            _ if attribute.is("untagged") => {
                if path.is_some() && self.types.immediacy(env, ty) == Immediacy::Always {
                    return Ok(NativeRepr::Untagged);
                }
                "Only int and other immediate types can be untagged"
            }
            Some(Path::FLOAT) => return Ok(NativeRepr::UnboxedFloat),
            Some(Path::INT32) => return Ok(NativeRepr::UnboxedInt32),
            Some(Path::INT64) => return Ok(NativeRepr::UnboxedInt64),
            Some(Path::NATIVEINT) => return Ok(NativeRepr::UnboxedNativeint),
            _ => "Only float, int32, int64 and nativeint can be unboxed",
        };
        Err(Diagnostic::error(syntax.span, message))
    }

    fn warn_of_unboxable_types(&mut self, env: Env, ty: TypeId, span: Span) {
        let mut unboxable = IndexSet::default();
        self.types.walk(ty, &mut |types, node| {
            let expanded = types.expand_head_private(env, node);
            if let Some(path) = types.constr_path(expanded)
                && types.find_type(env, path).is_some_and(|decl| decl.unboxed_by_default)
            {
                unboxable.insert(path);
            }
            true
        });
        for path in unboxable {
            let name = self.types.show_path(env, Namespace::Type, path);
            let message = format!(
                "this external depends on the layout of the type {name}, which could be unboxed.\n\
                 Mark that type [@@boxed] or [@@unboxed]."
            );
            self.warn(span, Warning::UnboxableTypeInPrimDecl, message);
        }
    }
}

fn check_arity(primitive: &Primitive, syntax: &ValueDescription) -> Res<()> {
    let arity = primitive.params.len();
    let message = if arity == 0 && !primitive.name.starts_with('%') {
        "The type of an external must be written as a function type"
    } else if arity > MOST_DIRECT_ARGUMENTS && primitive.native_name.is_none() {
        "An external with more than 5 arguments needs a second, native name"
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(syntax.ty.span, message))
}

/// The one `[@unboxed]` or `[@untagged]` that applies, counting that of the whole declaration.
fn representation_attribute<'a>(
    attributes: &'a [Attribute],
    everywhere: Option<&'a Attribute>,
) -> Res<Option<&'a Attribute>> {
    let own = |name| attributes.iter().filter(move |attribute| attribute.is(name));
    sole_attribute(everywhere.into_iter().chain(own("untagged")).chain(own("unboxed")))
}

/// Of attributes that exclude one another, and take no payload.
fn sole_attribute<'a>(mut all: impl Iterator<Item = &'a Attribute>) -> Res<Option<&'a Attribute>> {
    let refuse = |Attribute { name, .. }: &Attribute, why| {
        Err(Diagnostic::error(name.span, format!("The attribute {} {why}", name.value)))
    };
    match (all.next(), all.next()) {
        (_, Some(second)) => refuse(second, "repeats or contradicts an earlier one"),
        (Some(only), None) if !only.payload.is_empty() => refuse(only, "takes no payload"),
        (only, None) => Ok(only),
    }
}

fn misplaced_representation(span: Span) -> Box<Diagnostic> {
    Diagnostic::error(span, "[@unboxed] and [@untagged] apply only to a whole argument or result")
}

fn refuse_inner_representation(syntax: &CoreType) -> Res<()> {
    let children: Vec<&CoreType> = match &syntax.kind {
        CoreTypeKind::Arrow(_, param, result) => vec![param, result],
        CoreTypeKind::Tuple(items) => items.iter().map(|(_, item)| item).collect(),
        CoreTypeKind::Constr(_, args) | CoreTypeKind::Class(_, args) => args.iter().collect(),
        CoreTypeKind::Alias(inner, _) | CoreTypeKind::Open(_, inner) => vec![inner],
        _ => return Ok(()),
    };
    children.into_iter().try_for_each(|child| {
        if representation_attribute(&child.attributes, None)?.is_some() {
            return Err(misplaced_representation(child.span));
        }
        with_stack(|| refuse_inner_representation(child))
    })
}
