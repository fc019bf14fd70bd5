//! `let` in all its forms, and functions.

use mlc_base::Span;
use mlc_syntax::*;

use super::*;
use crate::lexer::Token;

/// What comes before the body of a `let` or a `fun`.
pub enum Binder {
    Let(Box<Bindings>),
    Operators(Vec<BindingOp>),
    Module(Box<Lead>, OptionalName, Box<ModuleExpr>),
    Exception(Box<Lead>, Box<ExtensionConstructor>),
    Open(Box<Lead>, Box<OpenDeclaration>),
    Function(Box<Lead>, Vec<FunctionParam>, Option<Type>),
}

/// `let a = 1 and b = 2`, as far as it has been read.
pub struct Bindings {
    pub start: u32,
    pub extension: Option<Name>,
    pub rec_flag: RecFlag,
    pub list: Vec<ValueBinding>,
    /// The keyword of the binding being read, and the attributes after it.
    current: (u32, Attributes),
}

impl Bindings {
    pub fn new(keyword: Token, decoration: Decoration, rec_flag: RecFlag) -> Box<Bindings> {
        let (start, extension) = (keyword.start, decoration.extension);
        let current = (start, decoration.attributes);
        Box::new(Bindings { start, extension, rec_flag, list: Vec::new(), current })
    }

    pub fn and(mut self: Box<Self>, keyword: Token, attributes: Attributes) -> Box<Bindings> {
        self.current = (keyword.start, attributes);
        self
    }

    pub fn with(
        mut self: Box<Self>,
        cx: &Context,
        binding: ValueBinding,
        after: Attributes,
    ) -> Box<Bindings> {
        let (start, mut attributes) = std::mem::take(&mut self.current);
        attributes.extend(after);
        self.list = push(self.list, ValueBinding { attributes, span: cx.since(start), ..binding });
        self
    }

    /// `let%extension x`, which is short for `let%extension x = x`.
    pub fn with_pun(
        self: Box<Self>,
        cx: &Context,
        name: Name,
        after: Attributes,
    ) -> Fallible<Box<Bindings>> {
        if self.extension.is_none() {
            let problem = format!("expected `=` and a value for `{}`", name.value);
            return fail(syntax_error(cx.lookahead().span(), &problem));
        }
        Ok(self.with(cx, cx.punned_binding(name), after))
    }
}

/// A binding up to its `=`.
pub struct BindingLeft {
    pattern: Pat,
    constraint: Option<ValueConstraint>,
    function: Option<FunctionHead>,
}

pub struct FunctionHead {
    pub params: Vec<FunctionParam>,
    pub result: Option<TypeConstraint>,
}

impl BindingLeft {
    pub fn value(pattern: Pat, constraint: Option<ValueConstraint>) -> Box<BindingLeft> {
        Box::new(BindingLeft { pattern, constraint, function: None })
    }

    pub fn function(name: Name, head: FunctionHead) -> Box<BindingLeft> {
        let pattern = variable_pattern(name);
        Box::new(BindingLeft { pattern, constraint: None, function: Some(head) })
    }
}

pub fn plain_constraint(ty: Type) -> ValueConstraint {
    ValueConstraint::Constraint { locally_abstract: vec![], ty }
}

pub fn value_constraint(constraint: TypeConstraint) -> ValueConstraint {
    match constraint {
        TypeConstraint::Constraint(ty) => plain_constraint(ty),
        TypeConstraint::Coerce(ground, coercion) => ValueConstraint::Coercion { ground, coercion },
    }
}

/// `(type a b)` is two parameters.
pub fn add_newtypes(
    mut params: Vec<FunctionParam>,
    names: Vec<Name>,
    span: Span,
) -> Vec<FunctionParam> {
    let span = Span { ghost: names.len() > 1, ..span };
    let kinds = names.into_iter().map(FunctionParamKind::Newtype);
    params.extend(kinds.map(|kind| FunctionParam { kind, span }));
    params
}

impl Context<'_> {
    pub fn param(
        &self,
        start: impl Start,
        label: ArgLabel,
        default: Option<Expr>,
        pattern: Pat,
    ) -> Box<FunctionParam> {
        let kind = FunctionParamKind::Value(label, default, *pattern);
        Box::new(FunctionParam { kind, span: self.since(start) })
    }

    pub fn binding(&self, left: BindingLeft, value: Expr) -> ValueBinding {
        let BindingLeft { pattern, constraint, function } = left;
        let expression = match function {
            Some(head) => *self.defined_function(head, value),
            None => *value,
        };
        let span = self.since(pattern.span);
        ValueBinding { pattern: *pattern, expression, constraint, attributes: vec![], span }
    }

    pub fn punned_binding(&self, name: Name) -> ValueBinding {
        self.binding(*BindingLeft::value(variable_pattern(name), None), variable(name))
    }

    pub fn binding_op(&self, operator: Token, start: u32, binding: ValueBinding) -> BindingOp {
        let ValueBinding { pattern, expression, .. } = binding;
        BindingOp { operator: self.name(operator), pattern, expression, span: self.since(start) }
    }

    /// The function of `let f x = body`, which has no `fun` of its own.
    pub fn defined_function(&self, head: FunctionHead, body: Expr) -> Expr {
        let span = self.since(head.params[0].span).ghost();
        boxed(self.function(head, body), span)
    }

    fn function(
        &self,
        FunctionHead { params, result }: FunctionHead,
        body: Expr,
    ) -> ExpressionKind {
        let newtypes = params.iter().map(|param| match param.kind {
            FunctionParamKind::Newtype(name) => Some((name, param.span)),
            FunctionParamKind::Value(..) => None,
        });
        let (newtypes, body) = match (newtypes.collect::<Option<Vec<_>>>(), function_body(body)) {
            (Some(newtypes), FunctionBody::Body(body)) => (newtypes, body),
            (_, body) => return ExpressionKind::Function(params, result.map(Box::new), body),
        };
        let span = body.span.ghost();
        let body = match result {
            Some(constraint) => constrained(body, constraint, span),
            None => body,
        };
        let wrap = |body, (name, start): (Name, Span)| {
            boxed(ExpressionKind::Newtype(name, body), self.since(start).ghost())
        };
        newtypes.into_iter().rev().fold(body, wrap).kind
    }

    pub fn bound(&self, binder: Box<Binder>, body: Expr) -> Expr {
        match *binder {
            Binder::Let(bindings) => {
                let Bindings { start, extension, rec_flag, list, .. } = *bindings;
                let lead = Lead { start, extension, attributes: vec![], continues: false };
                self.decorated(lead, self.expr(start, ExpressionKind::Let(rec_flag, list, body)))
            }
            Binder::Operators(mut ands) => {
                let mut first = ands.remove(0);
                first.span = self.since(first.span);
                self.expr(
                    first.span,
                    ExpressionKind::Letop(Box::new(Letop { first, ands, body: *body })),
                )
            }
            Binder::Module(lead, name, module) => {
                self.led(lead, ExpressionKind::LetModule(name, module, body))
            }
            Binder::Exception(lead, constructor) => {
                self.led(lead, ExpressionKind::LetException(constructor, body))
            }
            Binder::Open(lead, open) => self.led(lead, ExpressionKind::Open(open, body)),
            Binder::Function(lead, params, result) => {
                let result = result.map(TypeConstraint::Constraint);
                self.led(lead, self.function(FunctionHead { params, result }, body))
            }
        }
    }
}

/// A `function` that directly follows the parameters adds one more; in brackets, it does not.
fn function_body(body: Expr) -> FunctionBody {
    match body.kind {
        ExpressionKind::Function(params, None, FunctionBody::Cases(mut cases))
            if params.is_empty() && body.span == body.inner_span =>
        {
            cases.attributes = body.attributes;
            FunctionBody::Cases(cases)
        }
        _ => FunctionBody::Body(body),
    }
}
