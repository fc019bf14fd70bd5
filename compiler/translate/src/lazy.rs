//! Makes and forces lazy values.
//!
//! A lazy value is a suspension, a block that forwards to the result, or the result itself if that
//! cannot be taken for one of these or for a float.

use mlc_abi::value::tag;
use mlc_base::Span;
use mlc_lambda::{Comparison, Field, Lambda, Mutability, Primitive, Shape};
use mlc_typedtree::{Constant, Expr, ExprKind};
use mlc_types::{Env, Path};

use crate::Translator;

impl Translator<'_> {
    pub fn suspension(&mut self, expr: &Expr, body: &Expr) -> Lambda {
        let needs_forwarding = match &body.kind {
            ExprKind::Constant(constant) => matches!(constant, Constant::Float(_)),
            ExprKind::Function(_) => false,
            ExprKind::Construct(_, arguments) if arguments.is_empty() => false,
            ExprKind::Value(..) => {
                let representation = self.types.representation(body.env, body.ty);
                self.types.constr_path(representation) == Some(Path::LAZY)
                    || matches!(self.shape(body.env, body.ty), Shape::Any | Shape::Float)
            }
            _ => {
                let thunk = self.thunk(body);
                return Lambda::block(tag::LAZY, Mutability::Mutable, vec![thunk], expr.span);
            }
        };
        let value = self.expression(body);
        match needs_forwarding {
            true => Lambda::block(tag::FORWARD, Mutability::Mutable, vec![value], expr.span),
            // It equals a block that forwards to it, so the optimiser must not see an immediate.
            false
                if matches!(self.shape(body.env, body.ty), Shape::Immediate | Shape::NotFloat) =>
            {
                Lambda::primitive(Primitive::Opaque, [value])
            }
            false => value,
        }
    }

    pub fn force(&mut self, env: Env, value: Lambda, span: Span) -> Lambda {
        let compute = self.support(env, "CamlinternalLazy", "force_lazy_block", span);
        let tag = self.fresh("tag");
        self.with_variable("lzarg", value, |_, ident| {
            let value = || Lambda::Variable(ident);
            let has_tag = |expected: u8| {
                let equal = Primitive::compare(Comparison::Equal, Shape::Immediate);
                Lambda::primitive(equal, [Lambda::Variable(tag), Lambda::int(expected.into())])
            };
            let pending = Lambda::primitive(Primitive::Or, [tag::LAZY, tag::FORCING].map(has_tag));
            let computed = compute.apply([Lambda::primitive(Primitive::Opaque, [value()])], span);
            let forwarded = value().load(Field::new(0, Mutability::Mutable, Shape::Any));
            let unforwarded = Lambda::branch(pending, computed, value());
            let dispatch = Lambda::branch(has_tag(tag::FORWARD), forwarded, unforwarded);
            let read_tag = Lambda::primitive(Primitive::Tag, [value()]);
            let is_immediate = Lambda::primitive(Primitive::IsInt, [value()]);
            Lambda::branch(is_immediate, value(), Lambda::bind_strict(tag, read_tag, dispatch))
        })
    }
}
