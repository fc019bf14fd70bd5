//! Tuples, constructors, polymorphic variants, arrays and lazy values.

use mlc_base::{Diagnostic, HashSet, Span, Symbol};
use mlc_syntax::{self as syn, ExpressionKind as Kind, Lid};
use mlc_typedtree::{ArrayKind, Expr, ExprKind};
use mlc_types::{
    Constructor, ConstructorTag, Env, Path, Relation, Row, Tag, TypeId, TypeKind, Usage,
};

use super::Site;
use crate::attributes::has_attribute;
use crate::{Res, Typer};

pub(crate) fn check_distinct_labels<T>(items: &[(Option<Symbol>, T)], span: Span) -> Res<()> {
    let mut seen = HashSet::default();
    match items.iter().filter_map(|(label, _)| *label).find(|&label| !seen.insert(label)) {
        Some(label) => Err(Diagnostic::error(span, format!("This tuple has two labels ~{label}"))),
        None => Ok(()),
    }
}

pub(crate) fn constructor_arity_error(
    constructor: &Constructor,
    given: usize,
    span: Span,
) -> Box<Diagnostic> {
    let arguments = match constructor.args.len() {
        0 => "no argument".to_string(),
        1 => "1 argument".to_string(),
        count => format!("{count} arguments"),
    };
    let name = constructor.name;
    Diagnostic::error(
        span,
        format!("The constructor {name} takes {arguments}, but has {given} here"),
    )
}

impl Typer {
    pub(super) fn check_tuple(
        &mut self,
        site: Site,
        items: &[(Option<Symbol>, syn::Expression)],
    ) -> Res<Expr> {
        check_distinct_labels(items, site.span)?;
        let labels = items.iter().map(|(label, _)| *label);
        let parts = self.tuple_parts(site.env, site.expected, labels);
        let parts = parts.map_err(|mismatch| self.expression_mismatch(site, &mismatch))?;
        let typed = self.check_all(site.env, items.iter().map(|(_, item)| item).zip(parts))?;
        Ok(self.as_expected(site, ExprKind::Tuple(typed)))
    }

    fn check_all<'a>(
        &mut self,
        env: Env,
        items: impl ExactSizeIterator<Item = (&'a syn::Expression, TypeId)>,
    ) -> Res<Vec<Expr>> {
        let mut typed = Vec::with_capacity(items.len());
        for (item, expected) in items {
            typed.push(self.check(env, item, expected)?);
        }
        Ok(typed)
    }

    /// The types of the components of `expected`, which must be a tuple with these labels.
    pub(crate) fn tuple_parts(
        &mut self,
        env: Env,
        expected: TypeId,
        labels: impl ExactSizeIterator<Item = Option<Symbol>> + Clone,
    ) -> Relation<Vec<TypeId>> {
        if let TypeKind::Tuple(parts) = self.types.kind(expected)
            && parts.iter().map(|(label, _)| *label).eq(labels.clone())
        {
            return Ok(parts.iter().map(|(_, ty)| *ty).collect());
        }
        self.decompose(env, expected, labels.len(), |types, parts| {
            types.new_type(TypeKind::Tuple(labels.zip(parts.iter().copied()).collect()))
        })
    }

    /// The parameter of `expected`, which must be an instance of the unary type `path`.
    pub(crate) fn parameter_of(&mut self, env: Env, ty: TypeId, path: Path) -> Relation<TypeId> {
        Ok(self.decompose(env, ty, 1, |types, parts| types.constr(path, parts))?[0])
    }

    pub(super) fn contents(&mut self, site: Site, path: Path) -> Res<TypeId> {
        let contents = self.parameter_of(site.env, site.expected, path);
        contents.map_err(|mismatch| self.expression_mismatch(site, &mismatch))
    }

    /// What `[| ... |]` means where `expected` is, and the type of the elements.
    pub(crate) fn array_parts(&mut self, env: Env, ty: TypeId) -> Relation<(ArrayKind, TypeId)> {
        Ok(match self.head_path(env, ty) {
            Some(Path::FLOATARRAY) => (ArrayKind::Floatarray, self.types.constr(Path::FLOAT, &[])),
            Some(Path::IARRAY) => (ArrayKind::Iarray, self.parameter_of(env, ty, Path::IARRAY)?),
            _ => (ArrayKind::Array, self.parameter_of(env, ty, Path::ARRAY)?),
        })
    }

    pub(super) fn check_array(&mut self, site: Site, items: &[syn::Expression]) -> Res<Expr> {
        let parts = self.array_parts(site.env, site.expected);
        let (kind, element) =
            parts.map_err(|mismatch| self.expression_mismatch(site, &mismatch))?;
        let typed = self.check_all(site.env, items.iter().map(|item| (item, element)))?;
        Ok(self.as_expected(site, ExprKind::Array(kind, typed)))
    }

    pub(super) fn check_lazy(&mut self, site: Site, body: &syn::Expression) -> Res<Expr> {
        let contents = self.contents(site, Path::LAZY)?;
        let body = self.check(site.env, body, contents)?;
        Ok(self.as_expected(site, ExprKind::Lazy(Box::new(body))))
    }

    pub(super) fn check_construct(
        &mut self,
        site: Site,
        name: &Lid,
        argument: Option<&syn::Expression>,
        attributes: &[syn::Attribute],
    ) -> Res<Expr> {
        let env = site.env;
        let constructor = self.choose_constructor(env, name, site.expected, Usage::USED)?;
        let takes_several =
            constructor.args.len() > 1 || has_attribute(attributes, "explicit_arity");
        let arguments: smallvec::SmallVec<[_; 4]> = match argument.map(|argument| &argument.kind) {
            Some(Kind::Tuple(items)) if takes_several => {
                if items.iter().any(|(label, _)| label.is_some()) {
                    let message = "The arguments of a constructor cannot have labels";
                    return Err(Diagnostic::error(site.span, message));
                }
                items.iter().map(|(_, item)| item).collect()
            }
            _ => argument.into_iter().collect(),
        };
        if arguments.len() != constructor.args.len() {
            return Err(constructor_arity_error(&constructor, arguments.len(), site.span));
        }
        let mut types = self.shielded(env, |typer| -> Res<_> {
            let mut instance = typer.types.instance_constructor(&constructor, None);
            typer.unify_at(site, instance.result)?;
            instance.args.push(instance.result);
            Ok(instance.args)
        })?;
        // Under equations, what one argument needs of them bears on the others and on the result.
        let shared = self.types.has_equations(env).then(|| self.types.instances(&types));
        let result = types.pop().expect("the result comes last");
        let mut typed = Vec::with_capacity(types.len());
        for (argument, ty) in arguments.into_iter().zip(types) {
            typed.push(match constructor.inline_record {
                Some(_) => self.check_inline_record(env, argument, ty, site.span)?,
                None => self.check_argument(env, argument, ty)?,
            });
        }
        for (argument, &expected) in typed.iter().zip(shared.iter().flatten()) {
            self.unify_at(Site { env, span: argument.span, expected }, argument.ty)?;
        }
        if constructor.private {
            return Err(self.type_error(env, site.span, result, |ty| {
                format!("The constructor {} of {ty} is private: it can only be matched", name.value)
            }));
        }
        let ty =
            shared.and_then(|mut types| types.pop()).unwrap_or_else(|| self.types.instance(result));
        Ok(Expr { kind: ExprKind::Construct(constructor, typed), span: site.span, ty, env })
    }

    fn check_inline_record(
        &mut self,
        env: Env,
        argument: &syn::Expression,
        expected: TypeId,
        whole: Span,
    ) -> Res<Expr> {
        let site = Site { env, span: argument.span, expected };
        let is_name = |expression: &syn::Expression| matches!(expression.kind, Kind::Ident(_));
        let refuse = |span| Err(Diagnostic::error(span, "This constructor takes an inline record"));
        let record = match &argument.kind {
            Kind::Record(fields, base) if base.as_deref().is_none_or(is_name) => {
                return self.check_record(site, fields, base.as_deref(), true);
            }
            Kind::Ident(_) => self.record_operand(env, argument)?,
            _ => return refuse(whole),
        };
        if self.is_inline_record(record.ty) {
            self.conform(site, record)
        } else {
            refuse(site.span)
        }
    }

    pub(super) fn check_extension_constructor(&mut self, site: Site, name: &Lid) -> Res<Expr> {
        let unknown = self.types.new_var();
        let constructor = self.choose_constructor(site.env, name, unknown, Usage::USED)?;
        let ConstructorTag::Extension(path) = constructor.tag else {
            let message = format!("{} is not a constructor of an extensible type", name.value);
            return Err(Diagnostic::error(name.span, message));
        };
        let ty = self.types.constr(Path::EXTENSION_CONSTRUCTOR, &[]);
        self.with_type(site, ExprKind::ExtensionConstructor(path), ty)
    }

    pub(super) fn check_variant(
        &mut self,
        site: Site,
        tag: Symbol,
        argument: Option<&syn::Expression>,
    ) -> Res<Expr> {
        let argument = match (self.present_tag(site.env, site.expected, tag), argument) {
            (Some(None), None) => None,
            (Some(Some(ty)), Some(argument)) => Some(self.check_argument(site.env, argument, ty)?),
            _ => {
                let argument =
                    argument.map(|argument| self.infer(site.env, argument)).transpose()?;
                let ty = self.open_variant([(tag, Tag::Present(argument.as_ref().map(|e| e.ty)))]);
                return self.with_type(site, ExprKind::Variant(tag, argument.map(Box::new)), ty);
            }
        };
        Ok(self.as_expected(site, ExprKind::Variant(tag, argument.map(Box::new))))
    }

    /// If `ty` is known to have `tag`, the type of its argument.
    pub(crate) fn present_tag(
        &mut self,
        env: Env,
        ty: TypeId,
        tag: Symbol,
    ) -> Option<Option<TypeId>> {
        // The argument's type outlives the question, so it is a copy that may depend on equations.
        let ty = if self.types.has_equations(env) { self.types.generic_instance(ty) } else { ty };
        let head = self.types.expand_head(env, ty);
        let TypeKind::Variant(_) = self.types.kind(head) else { return None };
        let Tag::Present(argument) = self.types.find_tag(head, tag) else { return None };
        Some(argument)
    }

    pub(crate) fn open_variant(&mut self, tags: impl IntoIterator<Item = (Symbol, Tag)>) -> TypeId {
        let (tags, more) = (tags.into_iter().collect(), self.types.new_var());
        self.types.variant(Row { tags, more, closed: false, fixed: None, name: None })
    }
}
