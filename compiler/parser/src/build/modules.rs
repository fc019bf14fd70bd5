//! Module expressions, module types, and the items that declare them.

use mlc_base::{Span, Spanned};
use mlc_syntax::*;

use super::*;
use crate::lexer::Token;

/// What comes before the `->` of a functor type.
pub struct FunctorTypeHead {
    pub attributes: Attributes,
    pub params: Vec<(u32, FunctorParameter)>,
}

impl FunctorTypeHead {
    pub fn anonymous(start: u32, ty: Box<ModuleType>) -> Box<FunctorTypeHead> {
        let param = FunctorParameter::Named(Spanned { value: None, span: Span::NONE }, ty);
        Box::new(FunctorTypeHead { attributes: vec![], params: vec![(start, param)] })
    }
}

/// `ty with constraints and`
pub struct WithHead {
    pub start: u32,
    pub ty: Box<ModuleType>,
    pub constraints: Vec<WithConstraint>,
}

/// `type params path = private ty`, after `with`.
pub struct WithType {
    pub start: u32,
    pub params: Vec<TypeParam>,
    pub path: Lid,
    pub private: PrivateFlag,
    pub ty: Type,
}

/// `module rec A : S and name :`
pub struct RecursiveHead {
    pub group: Option<Item<Vec<ModuleDeclaration>>>,
    pub lead: Box<Lead>,
    pub name: OptionalName,
}

pub fn open_infos<T>(module: T, override_flag: OverrideFlag, span: Span) -> Box<OpenInfos<T>> {
    Box::new(OpenInfos { module, override_flag, span, attributes: vec![] })
}

impl Context<'_> {
    pub fn module_expr(&self, start: impl Start, kind: ModuleExprKind) -> Box<ModuleExpr> {
        Box::new(ModuleExpr { kind, span: self.since(start), attributes: vec![] })
    }

    pub fn module_type(&self, start: impl Start, kind: ModuleTypeKind) -> Box<ModuleType> {
        Box::new(ModuleType { kind, span: self.since(start), attributes: vec![] })
    }

    pub fn functor(
        &self,
        params: Vec<(u32, FunctorParameter)>,
        body: Box<ModuleExpr>,
    ) -> Box<ModuleExpr> {
        params.into_iter().rev().fold(body, |body, (start, param)| {
            self.module_expr(start, ModuleExprKind::Functor(param, body))
        })
    }

    pub fn functor_type(&self, head: FunctorTypeHead, result: Box<ModuleType>) -> Box<ModuleType> {
        let ty = head.params.into_iter().rev().fold(result, |result, (start, param)| {
            self.module_type(start, ModuleTypeKind::Functor(param, result))
        });
        prepend_attributes(head.attributes, ty)
    }

    /// The `E : S` of `(val E : S)`.
    pub fn packed(&self, expression: Expr, constraint: TypeConstraint) -> Expr {
        let span = self.since(expression.span).ghost();
        constrained(expression, constraint, span)
    }

    pub fn with_type(&self, head: WithHead, last: WithConstraint) -> Box<ModuleType> {
        self.module_type(head.start, ModuleTypeKind::With(head.ty, push(head.constraints, last)))
    }

    pub fn with_type_constraint(
        &self,
        head: Box<WithType>,
        constraints: Vec<(CoreType, CoreType, Span)>,
    ) -> Box<WithConstraint> {
        let (path, declaration) = self.with_declaration(*head, constraints);
        Box::new(WithConstraint::Type(path, declaration))
    }

    pub fn with_type_substitution(
        &self,
        keyword: Token,
        params: Vec<TypeParam>,
        path: Lid,
        ty: Type,
    ) -> Box<WithConstraint> {
        let head =
            WithType { start: keyword.start, params, path, private: PrivateFlag::Public, ty };
        let (path, declaration) = self.with_declaration(head, vec![]);
        Box::new(WithConstraint::TypeSubst(path, declaration))
    }

    fn with_declaration(
        &self,
        head: WithType,
        constraints: Vec<(CoreType, CoreType, Span)>,
    ) -> (Lid, Box<TypeDeclaration>) {
        let declaration = TypeDeclaration {
            name: last_name(&head.path),
            params: head.params,
            constraints,
            kind: TypeKind::Abstract,
            private: head.private,
            manifest: Some(*head.ty),
            attributes: vec![],
            span: self.since(head.start),
        };
        (head.path, Box::new(declaration))
    }

    pub fn module_binding(
        &self,
        lead: Box<Lead>,
        name: OptionalName,
        body: Box<ModuleExpr>,
        after: Attributes,
    ) -> Item<ModuleBinding> {
        let expr = *body;
        self.declare(*lead, after, |span, attributes| ModuleBinding {
            name,
            expr,
            attributes,
            span,
        })
    }

    pub fn module_declaration(
        &self,
        lead: Box<Lead>,
        name: OptionalName,
        ty: Box<ModuleType>,
        after: Attributes,
    ) -> Item<ModuleDeclaration> {
        let ty = *ty;
        self.declare(*lead, after, |span, attributes| ModuleDeclaration {
            name,
            ty,
            attributes,
            span,
        })
    }

    pub fn recursive_declaration(
        &self,
        head: RecursiveHead,
        ty: Box<ModuleType>,
        after: Attributes,
    ) -> Item<Vec<ModuleDeclaration>> {
        let declaration = self.module_declaration(head.lead, head.name, ty, after);
        match head.group {
            Some(group) => group.and(declaration),
            None => declaration.into_group(),
        }
    }

    pub fn module_substitution(
        &self,
        lead: Box<Lead>,
        name: Name,
        manifest: Lid,
        after: Attributes,
    ) -> Item<Box<ModuleSubstitution>> {
        self.declare(*lead, after, |span, attributes| {
            Box::new(ModuleSubstitution { name, manifest, attributes, span })
        })
    }

    pub fn module_type_declaration(
        &self,
        lead: Box<Lead>,
        name: Name,
        ty: Option<Box<ModuleType>>,
        after: Attributes,
    ) -> Item<Box<ModuleTypeDeclaration>> {
        self.declare(*lead, after, |span, attributes| {
            Box::new(ModuleTypeDeclaration { name, ty: ty.map(|ty| *ty), attributes, span })
        })
    }

    pub fn open<T>(
        &self,
        lead: Box<Lead>,
        override_flag: OverrideFlag,
        module: T,
        after: Attributes,
    ) -> Item<Box<OpenInfos<T>>> {
        self.declare(*lead, after, |span, attributes| {
            Box::new(OpenInfos { module, override_flag, span, attributes })
        })
    }

    pub fn include<T>(
        &self,
        lead: Box<Lead>,
        module: Box<T>,
        after: Attributes,
    ) -> Item<Box<IncludeInfos<T>>> {
        self.declare(*lead, after, |span, attributes| {
            Box::new(IncludeInfos { module: *module, span, attributes })
        })
    }
}
