//! Type inference for expressions.
//!
//! Each expression is checked against an expected type, which is a variable when nothing is known.
//! The structure of an expected type may be generic (its variables never are). Each use then takes
//! a copy, so what a GADT equation leaves on one copy cannot escape through another.

mod annotation;
mod apply;
mod approximate;
mod argument;
mod arms;
mod attributes;
mod binding;
mod cases;
mod construct;
mod control;
mod disambiguate;
mod expansive;
mod expected;
mod function;
mod hints;
mod letop;
mod literal;
mod local_module;
mod object;

mod parameters;
mod record;
mod recursive;
mod statement;
mod unused;
mod variable;

use mlc_base::{Diagnostic, Span, Symbol, with_stack};
use mlc_syntax::{self as syn, ExpressionKind as Kind};
use mlc_typedtree::{Expr, ExprKind};
use mlc_types::{Env, TypeId};

use crate::placement::place_of;
use crate::{Res, Typer};
use annotation::Annotation;
pub(crate) use apply::{Callee, primitive_name};
pub(crate) use attributes::request;
pub(crate) use construct::{check_distinct_labels, constructor_arity_error};
pub(crate) use literal::{constant_path, convert_constant};
pub(crate) use record::absent_fields;

/// What the typing of expressions remembers from one to the next.
#[derive(Default)]
pub(crate) struct State {
    /// The functions whose definitions without `rec` enclose the current expression.
    being_defined: Vec<(Symbol, Span)>,
    /// The name whose look-up has just failed.
    unbound: Option<(Symbol, Span)>,
    mentions: recursive::Mentions,
    pub delayed: unused::DelayedChecks,
}

/// The place of an expression, and the type expected there.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub env: Env,
    pub span: Span,
    pub expected: TypeId,
}

impl Typer {
    pub(crate) fn infer(&mut self, env: Env, expression: &syn::Expression) -> Res<Expr> {
        if let (Kind::Ident(name), []) = (&expression.kind, expression.attributes.as_slice()) {
            return self.infer_variable(env, name, expression.span);
        }
        let unknown = self.types.new_var();
        self.check(env, expression, unknown)
    }

    pub(crate) fn check(
        &mut self,
        env: Env,
        expression: &syn::Expression,
        expected: TypeId,
    ) -> Res<Expr> {
        let site = Site { env, span: expression.span, expected };
        self.with_warning_attributes(&expression.attributes, |typer| {
            if !expression.attributes.is_empty() {
                typer.check_placement(&expression.attributes, place_of(expression));
            }
            with_stack(|| typer.check_form(site, expression))
        })
    }

    /// Infers a type and generalises it as far as the value restriction allows.
    pub(crate) fn toplevel_expression(
        &mut self,
        env: Env,
        expression: &syn::Expression,
    ) -> Res<Expr> {
        let typed = self.at_inner_level(|typer| typer.infer(env, expression))?;
        self.generalize_expr(&typed);
        Ok(typed)
    }

    fn check_form(&mut self, site: Site, expression: &syn::Expression) -> Res<Expr> {
        match &expression.kind {
            Kind::Ident(name) => self.check_variable(site, name),
            Kind::Constant(constant) => self.check_constant(site, constant),
            Kind::Let(recursion, bindings, body) => {
                self.check_let(site, *recursion, bindings, body)
            }
            Kind::Function(params, annotation, body) => {
                self.check_function(site, params, annotation.as_deref(), body, expression)
            }
            Kind::Apply(function, arguments) => self.check_apply(site, function, arguments),
            Kind::Match(scrutinee, cases) => self.check_match(site, scrutinee, cases),
            Kind::Try(body, cases) => self.check_try(site, body, cases),
            Kind::Tuple(items) => self.check_tuple(site, items),
            Kind::Construct(name, argument) => {
                self.check_construct(site, name, argument.as_deref(), &expression.attributes)
            }
            Kind::Variant(tag, argument) => self.check_variant(site, *tag, argument.as_deref()),
            Kind::Record(fields, base) => self.check_record(site, fields, base.as_deref(), false),
            Kind::Field(record, name) => self.check_field(site, record, name),
            Kind::SetField(record, name, value) => self.check_set_field(site, record, name, value),
            Kind::Array(items) => self.check_array(site, items),
            Kind::IfThenElse(test, yes, no) => self.check_if(site, test, yes, no.as_deref()),
            Kind::Sequence(first, second) => self.check_sequence(site, first, second),
            Kind::While(test, body) => self.check_while(site, test, body),
            Kind::For(index, first, last, direction, body) => {
                self.check_for(site, index, (first, *direction, last), body)
            }
            Kind::Constraint(inner, ty) => self.check_annotated(site, inner, Annotation::Exact(ty)),
            Kind::Coerce(inner, source, target) => {
                self.check_coercion(site, inner, source.as_deref(), target)
            }
            Kind::Newtype(name, body) => self.check_newtype(site, name, body),
            Kind::Send(object, method) => self.check_send(site, object, method),
            Kind::New(class) => self.check_new(site, class),
            Kind::SetInstVar(name, value) => self.check_set_variable(site, name, value),
            Kind::Override(changes) => self.check_copy(site, changes),
            Kind::Object(structure) => self.check_object(site, structure),
            Kind::Poly(..) => unreachable!("only a method has one, and takes it apart"),
            Kind::LetModule(name, module, body) => self.check_let_module(site, name, module, body),
            Kind::LetException(exception, body) => self.check_let_exception(site, exception, body),
            Kind::Open(open, body) => self.check_open(site, open, body),
            Kind::Pack(module, package) => self.check_pack(site, module, package.as_deref()),
            Kind::Assert(test) => self.check_assert(site, test, expression.inner_span),
            Kind::Lazy(body) => self.check_lazy(site, body),
            Kind::Letop(letop) => self.check_letop(site, letop),
            Kind::Extension(extension) => self.check_extension(site, extension),
            Kind::Unreachable => Ok(self.as_expected(site, ExprKind::Unreachable)),
        }
    }

    fn check_extension(&mut self, site: Site, extension: &syn::Extension) -> Res<Expr> {
        let name = extension.name.value.as_str();
        let payload = extension.payload.as_expression().map(|payload| &payload.kind);
        let needs = |what| Err(Diagnostic::error(site.span, format!("[%{name}] takes {what}")));
        match (name.strip_prefix("ocaml.").unwrap_or(name), payload) {
            ("extension_constructor", Some(Kind::Construct(constructor, None))) => {
                self.check_extension_constructor(site, constructor)
            }
            ("extension_constructor", _) => needs("a constructor"),
            ("atomic.loc", Some(Kind::Field(record, field))) => {
                self.check_atomic_location(site, record, field)
            }
            ("atomic.loc", _) => needs("a field access, such as r.x"),
            _ => Err(crate::attributes::extension_error(extension)),
        }
    }
}
