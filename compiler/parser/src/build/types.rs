//! Type expressions.

use mlc_base::{Span, Symbol};
use mlc_syntax::*;

use super::*;
use crate::lexer::Token;

/// What comes before a `->`.
pub struct Domain {
    pub start: u32,
    pub label: ArgLabel,
    pub ty: Type,
}

/// The `; [@attribute]` after a field.
pub struct FieldEnd {
    pub semicolon: Token,
    pub attributes: Attributes,
}

pub fn ghost_type(mut ty: Type) -> Type {
    ty.span.ghost = true;
    ty
}

pub fn package(package: Box<PackageType>) -> Type {
    let span = package.span;
    Box::new(CoreType::new(CoreTypeKind::Package(package), span))
}

/// Only some module types can be the type of a first-class module.
pub fn package_type(ty: ModuleType, span: Span) -> Fallible<Box<PackageType>> {
    let (head, constraints) = match ty.kind {
        ModuleTypeKind::With(head, constraints) => (head.kind, constraints),
        kind => (kind, vec![]),
    };
    let ModuleTypeKind::Ident(path) = head else {
        let problem = "a package type is the name of a module type, with `with type` at most";
        return fail(syntax_error(ty.span, problem));
    };
    let constraints = constraints.into_iter().map(|constraint| equation(constraint, ty.span));
    let constraints = constraints.collect::<Fallible<_>>()?;
    Ok(Box::new(PackageType { path, constraints, span, attributes: ty.attributes }))
}

fn equation(constraint: WithConstraint, whole: Span) -> Fallible<(Lid, CoreType)> {
    let WithConstraint::Type(path, declaration) = constraint else {
        return fail(syntax_error(whole, "a package type takes only `with type t = ...`"));
    };
    match declaration.manifest {
        Some(ty)
            if declaration.params.is_empty()
                && declaration.constraints.is_empty()
                && declaration.private == PrivateFlag::Public =>
        {
            Ok((path, ty))
        }
        _ => {
            let problem = "in a package type, a type has no parameter, `private` or `constraint`";
            fail(syntax_error(declaration.span, problem))
        }
    }
}

impl Context<'_> {
    pub fn ty(&self, start: impl Start, kind: CoreTypeKind) -> Type {
        Box::new(CoreType::new(kind, self.since(start)))
    }

    /// A type that starts with a keyword.
    pub fn led_type(&self, lead: Box<Lead>, kind: CoreTypeKind) -> Type {
        let ty = prepend_attributes(lead.attributes, self.ty(lead.start, kind));
        let Some(name) = lead.extension else { return ty };
        let payload = Payload::Type(ghost_type(ty));
        self.ty(lead.start, CoreTypeKind::Extension(Box::new(Extension { name, payload })))
    }

    pub fn arrow_type(&self, mut domain: Domain, arrow: Token, result: Type) -> Type {
        self.lexed.docs.add_label_doc(arrow.start, &mut domain.ty.attributes);
        self.ty(domain.start, CoreTypeKind::Arrow(domain.label, domain.ty, result))
    }

    pub fn labelled_tuple_type(
        &self,
        first: Name,
        mut factors: Vec<(Option<Symbol>, CoreType)>,
    ) -> Type {
        factors[0].0 = Some(first.value);
        self.ty(first.span, CoreTypeKind::Tuple(factors))
    }

    pub fn variant_type(
        &self,
        opening: Token,
        fields: Vec<RowField>,
        closed: ClosedFlag,
        present: Option<Vec<Name>>,
    ) -> Type {
        let present = present.map(|tags| tags.iter().map(|tag| tag.value).collect());
        self.ty(opening, CoreTypeKind::Variant(fields, closed, present))
    }

    pub fn tag_field(
        &self,
        tag: Name,
        constant: bool,
        types: Vec<CoreType>,
        mut attributes: Attributes,
    ) -> Box<RowField> {
        self.lexed.docs.add_label_doc(self.end(), &mut attributes);
        let kind = RowFieldKind::Tag(tag, constant, types);
        Box::new(RowField { kind, span: self.since(tag.span), attributes })
    }

    pub fn inherited_row(&self, start: u32, ty: CoreType) -> Box<RowField> {
        let kind = RowFieldKind::Inherit(ty);
        Box::new(RowField { kind, span: self.since(start), attributes: vec![] })
    }

    pub fn object_field(&self, mut field: ObjectField, end: Option<FieldEnd>) -> ObjectField {
        if let ObjectFieldKind::Tag(..) = field.kind {
            self.end_field(&mut field.span, &mut field.attributes, end);
        }
        field
    }

    /// The documentation of a field may come before its `;` or after.
    pub fn end_field(&self, span: &mut Span, attributes: &mut Attributes, end: Option<FieldEnd>) {
        let docs = &self.lexed.docs;
        let Some(end) = end else {
            docs.add_label_doc(span.end, attributes);
            return;
        };
        attributes.extend(end.attributes);
        if !docs.add_label_doc(end.semicolon.start, attributes) {
            docs.add_label_doc(self.end(), attributes);
        }
        *span = self.since(*span);
    }
}
