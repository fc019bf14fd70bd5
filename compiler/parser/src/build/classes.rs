//! Class expressions, class types and their fields.

use mlc_syntax::*;

use super::*;

/// `virtual [params] name`
pub struct ClassHead {
    virtual_flag: VirtualFlag,
    params: Vec<TypeParam>,
    name: Name,
}

impl ClassHead {
    pub fn new(is_virtual: bool, params: Vec<TypeParam>, name: Name) -> Box<ClassHead> {
        let virtual_flag = if is_virtual { VirtualFlag::Virtual } else { VirtualFlag::Concrete };
        Box::new(ClassHead { virtual_flag, params, name })
    }
}

/// What comes before the name of a concrete instance variable or method.
pub struct MemberHead<Flag> {
    pub start: u32,
    /// Where the token after the keyword starts.
    pub rest: u32,
    pub overrides: bool,
    pub attributes: Attributes,
    pub flag: Flag,
}

impl<Flag> MemberHead<Flag> {
    fn member(&self, body: Expr) -> Member {
        let flag = if self.overrides { OverrideFlag::Override } else { OverrideFlag::Fresh };
        Member::Concrete(flag, body)
    }
}

/// What comes between the name of a method and its body.
pub enum MethodHead {
    Plain,
    Function(FunctionHead),
    Typed(Type),
    LocallyAbstract(Vec<Name>, Type),
}

impl Context<'_> {
    pub fn class_expr(&self, start: impl Start, kind: ClassExprKind) -> Box<ClassExpr> {
        Box::new(ClassExpr { kind, span: self.since(start), attributes: vec![] })
    }

    pub fn class_type(&self, start: impl Start, kind: ClassTypeKind) -> Box<ClassType> {
        Box::new(ClassType { kind, span: self.since(start), attributes: vec![] })
    }

    pub fn class_field(
        &self,
        start: impl Start,
        attributes: Attributes,
        kind: ClassFieldKind,
    ) -> Box<ClassField> {
        Box::new(ClassField { kind, span: self.since(start), attributes })
    }

    pub fn class_type_field(
        &self,
        start: impl Start,
        attributes: Attributes,
        kind: ClassTypeFieldKind,
    ) -> Box<ClassTypeField> {
        Box::new(ClassTypeField { kind, span: self.since(start), attributes })
    }

    pub fn class_function(
        &self,
        param: Box<FunctionParam>,
        body: Box<ClassExpr>,
    ) -> Box<ClassExpr> {
        let FunctionParamKind::Value(label, default, pattern) = param.kind else {
            unreachable!("the grammar gives classes no `(type a)`")
        };
        self.class_expr(param.span, ClassExprKind::Fun(label, default, Box::new(pattern), body))
    }

    pub fn class_let(&self, bindings: Bindings, body: Box<ClassExpr>) -> Fallible<Box<ClassExpr>> {
        if let Some(name) = bindings.extension {
            return fail(syntax_error(name.span, "the `let` of a class takes no extension"));
        }
        let kind = ClassExprKind::Let(bindings.rec_flag, bindings.list, body);
        Ok(self.class_expr(bindings.start, kind))
    }

    pub fn instance_variable(
        &self,
        head: Box<MemberHead<MutableFlag>>,
        name: Name,
        constraint: Option<TypeConstraint>,
        mut value: Expr,
    ) -> Box<ClassField> {
        if let Some(constraint) = constraint {
            value = constrained(value, constraint, self.since(head.rest));
        }
        let kind = ClassFieldKind::Val(name, head.flag, head.member(value));
        self.class_field(head.start, head.attributes, kind)
    }

    pub fn method(
        &self,
        head: Box<MemberHead<PrivateFlag>>,
        name: Name,
        shape: Box<MethodHead>,
        body: Expr,
    ) -> Fallible<Box<ClassField>> {
        let (span, body, ty) = match *shape {
            MethodHead::Plain => (body.span, body, None),
            MethodHead::Function(function) => {
                let function = self.defined_function(function, body);
                (function.span, function, None)
            }
            MethodHead::Typed(ty) => (self.since(ty.span), body, Some(ty)),
            MethodHead::LocallyAbstract(types, ty) => {
                let span = self.since(types[0].span);
                let mut general = ty.clone();
                general.replace_with_variables(&types)?;
                let typed = self.expr(head.rest, ExpressionKind::Constraint(body, ty));
                let body = types.iter().rev().fold(typed, |body, &abstracted| {
                    self.expr(head.rest, ExpressionKind::Newtype(abstracted, body))
                });
                let general = self.ty(head.rest, CoreTypeKind::Poly(types, general));
                (span, body, Some(ghost_type(general)))
            }
        };
        let body = boxed(ExpressionKind::Poly(body, ty), span.ghost());
        let kind = ClassFieldKind::Method(name, head.flag, head.member(body));
        Ok(self.class_field(head.start, head.attributes, kind))
    }

    pub fn class_infos<T>(
        &self,
        lead: Box<Lead>,
        head: Box<ClassHead>,
        body: Box<T>,
        after: Attributes,
    ) -> Item<ClassInfos<T>> {
        let ClassHead { virtual_flag, params, name } = *head;
        let body = *body;
        self.declare(*lead, after, |span, attributes| ClassInfos {
            virtual_flag,
            params,
            name,
            body,
            span,
            attributes,
        })
    }
}
