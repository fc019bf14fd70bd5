//! The dispatch on expressions, and their control structures.

use mlc_base::with_stack;
use mlc_lambda::{Direction, For, Lambda, Primitive, While};
use mlc_syntax::DirectionFlag;
use mlc_typedtree::{self as typed, Expr, ExprKind};
use mlc_types::{Namespace, Path, ValueDecl, ValueKind};

use crate::Translator;
use crate::binding::Definition;
use crate::builtin::Declared;
use crate::data::constant;

impl Translator<'_> {
    pub fn expression(&mut self, expr: &Expr) -> Lambda {
        with_stack(|| match &expr.kind {
            ExprKind::Value(path, decl) => self.value(expr, *path, decl),
            ExprKind::Constant(literal) => Lambda::Constant(constant(literal)),
            ExprKind::Let(..)
            | ExprKind::LetModule(..)
            | ExprKind::LetException(..)
            | ExprKind::Open(..) => self.local_definitions(expr),
            ExprKind::Function(function) => self.anonymously(|this| this.function(expr, function)),
            ExprKind::Apply(apply) => self.application(expr, apply),
            ExprKind::Match(matching) => {
                let term = self.match_expression(expr, matching);
                self.on_its_line(expr, term)
            }
            ExprKind::Try(attempt) => self.try_expression(expr, attempt),
            ExprKind::Tuple(items) => self.tuple(expr, items),
            ExprKind::Construct(constructor, arguments) => {
                self.construct(expr, constructor, arguments)
            }
            ExprKind::Variant(tag, argument) => self.variant(expr, *tag, argument.as_deref()),
            ExprKind::Record(record) => self.record(expr, record),
            ExprKind::Field(record, label) => self.get_field(expr, record, label),
            ExprKind::SetField(record, label, value) => self.set_field(expr, record, label, value),
            ExprKind::AtomicLocation(record, label) => self.atomic_location(expr, record, label),
            ExprKind::Array(kind, items) => self.array(expr, *kind, items),
            ExprKind::If(condition, then, otherwise) => {
                let otherwise = otherwise.as_ref().map_or(Lambda::UNIT, |it| self.outcome(it));
                let (then, condition) = (self.outcome(then), self.expression(condition));
                self.on_its_line(expr, Lambda::branch(condition, then, otherwise))
            }
            ExprKind::Sequence(..) => self.sequence(expr),
            ExprKind::While(condition, body) => {
                let (body, condition) = (self.expression(body), self.expression(condition));
                Lambda::While(Box::new(While { condition, body, span: expr.span }))
            }
            ExprKind::For(repeat) => self.for_loop(expr, repeat),
            ExprKind::Send(object, method) => self.method_call(expr, object, *method, Vec::new()),
            ExprKind::Object(object) => self.object_expression(expr, object),
            ExprKind::Assert(None, span) => self.raise_at("Assert_failure", *span),
            ExprKind::Assert(..) if self.options.no_assert => Lambda::UNIT,
            ExprKind::Assert(Some(condition), span) => {
                let failure = self.raise_at("Assert_failure", *span);
                Lambda::branch(self.expression(condition), Lambda::UNIT, failure)
            }
            ExprKind::Lazy(body) => self.suspension(expr, body),
            ExprKind::Pack(module) => self.module(module, None),
            ExprKind::ExtensionConstructor(path) => self.extension(expr.env, *path, expr.span),
            ExprKind::Unreachable => Lambda::primitive(Primitive::Unreachable, []),
        })
    }

    /// The body of a branch, a case or a `let`.
    pub fn outcome(&mut self, expr: &Expr) -> Lambda {
        match self.expression(expr) {
            term @ (Lambda::Constant(_) | Lambda::Variable(_)) => self.on_its_line(expr, term),
            term => term,
        }
    }

    /// Gives a place in the source to a term that has none, if a debugger needs that.
    fn on_its_line(&self, expr: &Expr, term: Lambda) -> Lambda {
        if !self.options.marks_lines {
            return term;
        }
        let mark = Lambda::Primitive(Primitive::Ignore, vec![Lambda::UNIT], expr.span);
        Lambda::Sequence(vec![mark, term])
    }

    pub fn expressions(&mut self, exprs: &[Expr]) -> Vec<Lambda> {
        exprs.iter().map(|expr| self.expression(expr)).collect()
    }

    fn value(&mut self, expr: &Expr, path: Path, decl: &ValueDecl) -> Lambda {
        if let ValueKind::Primitive(primitive) = &decl.kind {
            self.require_external(expr.env, path, primitive);
            return self.primitive_value(Declared::at(expr, primitive));
        }
        match self.types.path_ident(path) {
            Some(ident) if !self.places.contains_key(&ident) => Lambda::Variable(ident),
            Some(ident) => {
                let shape = self.shape(expr.env, expr.ty);
                self.access(ident, &[], shape)
            }
            None => {
                let shape = self.shape(expr.env, expr.ty);
                self.path(expr.env, Namespace::Value, path, shape, expr.span)
            }
        }
    }

    fn local_definitions(&mut self, mut expr: &Expr) -> Lambda {
        let mut scopes = Vec::new();
        while let ExprKind::Let(.., body)
        | ExprKind::LetModule(_, body)
        | ExprKind::LetException(_, body)
        | ExprKind::Open(_, body) = &expr.kind
        {
            scopes.push(std::mem::replace(&mut expr, body));
        }
        let body = self.outcome(expr);
        scopes.into_iter().rfold(body, |body, scope| {
            let definitions = self.definitions(scope);
            self.close(definitions, body)
        })
    }

    fn definitions<'t>(&mut self, scope: &'t Expr) -> Vec<Definition<'t>> {
        let mut definitions = Vec::new();
        match &scope.kind {
            ExprKind::Let(flag, bindings, _) => {
                self.value_bindings(*flag, bindings, false, &mut definitions)
            }
            ExprKind::LetModule(binding, _) => self.module_binding(binding, None, &mut definitions),
            ExprKind::LetException(extension, _) => {
                definitions.push(self.extension_definition(scope.env, extension, None))
            }
            ExprKind::Open(include, _) => self.include(include, None, &mut definitions),
            _ => {}
        }
        definitions
    }

    fn sequence(&mut self, mut expr: &Expr) -> Lambda {
        let mut effects = Vec::new();
        while let ExprKind::Sequence(first, rest) = &expr.kind {
            effects.push(first);
            expr = rest;
        }
        let mut items = vec![self.outcome(expr)];
        items.extend(effects.into_iter().rev().map(|effect| self.expression(effect)));
        items.reverse();
        Lambda::Sequence(items)
    }

    fn for_loop(&mut self, expr: &Expr, repeat: &typed::For) -> Lambda {
        Lambda::For(Box::new(For {
            index: repeat.index,
            body: self.expression(&repeat.body),
            last: self.expression(&repeat.last),
            first: self.expression(&repeat.first),
            direction: match repeat.direction {
                DirectionFlag::Upto => Direction::Up,
                DirectionFlag::Downto => Direction::Down,
            },
            span: expr.span,
        }))
    }
}
