//! Functions: their parameters, defaults and attributes.

use mlc_base::{Ident, Span};
use mlc_lambda::{
    Binder, Function, FunctionAttributes, FunctionKind, Inline, Lambda, MAX_PARAMETERS, Primitive,
    Shape,
};
use mlc_typedtree::{self as typed, Expr, FunctionBody, Param, Pattern, PatternKind, Request};
use mlc_types::{Env, TypeId, TypeKind};

use crate::Translator;
use crate::binding::Definition;
use crate::matching::{Clause, Subject};
use crate::translator::ANONYMOUS;

pub(crate) fn inline(request: Request) -> Inline {
    match request {
        Request::Unspecified => Inline::Default,
        Request::Always => Inline::Always,
        Request::Never => Inline::Never,
    }
}

pub(crate) fn wish(request: Request) -> Option<bool> {
    (request != Request::Unspecified).then_some(request == Request::Always)
}

/// The number of components, if the function takes just a tuple and always takes it apart.
fn tupled_arity(function: &typed::Function) -> Option<usize> {
    let arity = |pattern: &Pattern| match &pattern.kind {
        PatternKind::Tuple(items) if items.len() <= MAX_PARAMETERS => Some(items.len()),
        _ => None,
    };
    match (&function.params[..], &function.body) {
        ([param], FunctionBody::Expr(_)) if param.default.is_none() => arity(&param.pattern),
        ([], FunctionBody::Cases(cases)) => {
            let mut patterns = cases.cases.iter().map(|case| &case.pattern);
            let first = arity(patterns.next()?)?;
            let fits = |it: &Pattern| matches!(it.kind, PatternKind::Any) || arity(it).is_some();
            patterns.all(fits).then_some(first)
        }
        _ => None,
    }
}

impl Translator<'_> {
    /// Runs `contents` in the scope of a function that has no name.
    pub fn anonymously<R>(&mut self, contents: impl FnOnce(&mut Self) -> R) -> R {
        if self.scope.ends_with(ANONYMOUS) {
            contents(self)
        } else {
            self.in_scope(ANONYMOUS, contents)
        }
    }

    /// A curried function, named by the current scope.
    pub fn abstraction(&self, parameters: Vec<Binder>, body: Lambda, span: Span) -> Box<Function> {
        Box::new(Function {
            path: self.scope.clone(),
            kind: FunctionKind::Curried,
            parameters,
            result: Shape::Any,
            body,
            attributes: FunctionAttributes::default(),
            span,
        })
    }

    /// A function that has no counterpart in the source.
    pub fn closure(&mut self, parameters: &[Ident], body: Lambda, span: Span) -> Lambda {
        let parameters = parameters.iter().copied().map(Binder::any).collect();
        Lambda::Function(self.anonymously(|this| this.abstraction(parameters, body, span)))
    }

    /// A function that only passes its arguments on.
    pub fn stub(&mut self, parameters: Vec<Binder>, body: Lambda, span: Span) -> Box<Function> {
        let mut function = self.anonymously(|this| this.abstraction(parameters, body, span));
        function.attributes.stub = true;
        function
    }

    /// `fun _ -> body`
    pub fn thunk(&mut self, body: &Expr) -> Lambda {
        let (parameter, translated) = (self.fresh("param"), self.expression(body));
        self.closure(&[parameter], translated, body.span)
    }

    /// Shapes come from the function's own type, which no GADT equation of its patterns refines.
    pub fn function(&mut self, expr: &Expr, function: &typed::Function) -> Lambda {
        let mut idents: Vec<_> = function.params.iter().map(|param| param.ident).collect();
        if let FunctionBody::Cases(cases) = &function.body {
            idents.push(cases.ident);
        }
        let (types, result) = self.signature(expr.env, expr.ty, idents.len());
        let tupled = tupled_arity(function).and_then(|_| self.components(expr.env, types[0]?));
        let mut translated = if let Some(components) = tupled {
            let subject = Subject::Tuple(components.iter().map(|binder| binder.ident).collect());
            let body = self.tupled_body(function, subject);
            let mut translated = self.abstraction(components, body, expr.span);
            translated.kind = FunctionKind::Tupled;
            translated
        } else {
            let binder = |(ident, ty)| Binder { ident, shape: self.known_shape(expr.env, ty) };
            let parameters = idents.into_iter().zip(types).map(binder).collect();
            let body = self.curried_body(function);
            self.abstraction(parameters, body, expr.span)
        };
        translated.result = self.known_shape(expr.env, result);
        self.has_tail_mod_cons |= function.attributes.tail_mod_cons;
        translated.attributes = FunctionAttributes {
            inline: inline(function.attributes.inline),
            local: wish(function.attributes.local),
            tail_mod_cons: function.attributes.tail_mod_cons,
            ..FunctionAttributes::default()
        };
        Lambda::Function(within_arity_limit(translated))
    }

    /// A parameter for each component of a tuple type.
    fn components(&mut self, env: Env, ty: TypeId) -> Option<Vec<Binder>> {
        let TypeKind::Tuple(items) = self.types.head(env, ty) else { return None };
        let binder =
            |&(_, ty): &_| Binder { ident: self.fresh("param"), shape: self.shape(env, ty) };
        Some(items.iter().map(binder).collect())
    }

    fn tupled_body(&mut self, function: &typed::Function, subject: Subject) -> Lambda {
        match &function.body {
            FunctionBody::Cases(cases) => {
                self.match_cases(subject, &cases.cases, cases.coverage, cases.span)
            }
            FunctionBody::Expr(body) => {
                let param = &function.params[0];
                let clause = Clause::single(&param.pattern, self.expression(body));
                self.match_or_fail(subject, vec![clause], param.coverage, param.span)
            }
        }
    }

    fn curried_body(&mut self, function: &typed::Function) -> Lambda {
        let mut definitions = Vec::new();
        for param in &function.params {
            definitions.extend(self.parameter(param));
        }
        let body = match &function.body {
            FunctionBody::Expr(body) => self.expression(body),
            FunctionBody::Cases(cases) => {
                let subject = Subject::Variable(cases.ident);
                self.match_cases(subject, &cases.cases, cases.coverage, cases.span)
            }
        };
        self.skip_labels((function.params.len() - definitions.len()) as u32);
        self.close(definitions, body)
    }

    /// Binds the variables of a parameter's pattern, unless the parameter is the only one.
    pub fn parameter<'t>(&mut self, param: &'t Param) -> Option<Definition<'t>> {
        let argument = Lambda::Variable(param.ident);
        let value = match (&param.default, &param.pattern.kind) {
            (None, PatternKind::Any) => return None,
            (None, PatternKind::Var(ident)) if *ident == param.ident => return None,
            (None, _) => argument,
            (Some(default), _) => {
                let is_omitted = Lambda::primitive(Primitive::IsInt, [argument.clone()]);
                Lambda::branch(is_omitted, self.expression(default), argument.field(0))
            }
        };
        let (pattern, coverage, span) = (&param.pattern, param.coverage, param.span);
        Some(Definition::Pattern { pattern, value, coverage, span })
    }
}

/// Nests functions where one would have more parameters than a closure can describe.
pub(crate) fn within_arity_limit(mut function: Box<Function>) -> Box<Function> {
    while function.parameters.len() > MAX_PARAMETERS {
        let kept = (function.parameters.len() - 1) / MAX_PARAMETERS * MAX_PARAMETERS;
        let inner = Function {
            path: function.path.clone(),
            parameters: function.parameters.split_off(kept),
            body: function.body.take(),
            ..*function
        };
        function.body = Lambda::Function(Box::new(inner));
        function.result = Shape::Block;
    }
    function
}
