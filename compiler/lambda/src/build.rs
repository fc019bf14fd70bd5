//! Shorthands for making Lambda terms.

use mlc_base::{Ident, Span};

use crate::{
    Apply, Binder, Catch, Comparison, Constant, Field, FieldNotation, If, Inline, Label, Lambda,
    Let, LetKind, Mutability, Primitive, Shape,
};

impl Binder {
    pub fn any(ident: Ident) -> Binder {
        Binder { ident, shape: Shape::Any }
    }
}

impl Field {
    /// A load that is spelt by its mutability.
    pub fn new(index: u32, mutability: Mutability, shape: Shape) -> Field {
        let notation = match mutability {
            Mutability::Immutable => FieldNotation::Immutable,
            Mutability::Mutable => FieldNotation::Mutable,
        };
        Field { index, mutability, shape, notation }
    }
}

impl Lambda {
    pub const UNIT: Lambda = Lambda::int(0);

    pub const fn int(value: i64) -> Lambda {
        Lambda::Constant(Constant::Int(value))
    }

    /// A primitive that has no place in the source.
    pub fn primitive(primitive: Primitive, operands: impl Into<Vec<Lambda>>) -> Lambda {
        Lambda::Primitive(primitive, operands.into(), Span::NONE)
    }

    /// A call of a function of the runtime.
    pub fn runtime_call(name: &str, arguments: impl Into<Vec<Lambda>>, span: Span) -> Lambda {
        let arguments = arguments.into();
        Lambda::Primitive(Primitive::runtime(name, arguments.len()), arguments, span)
    }

    /// A block of whose fields nothing is known.
    pub fn block(tag: u8, mutability: Mutability, fields: Vec<Lambda>, span: Span) -> Lambda {
        let shapes = vec![Shape::Any; fields.len()].into();
        Lambda::Primitive(Primitive::MakeBlock { tag, mutability, shapes }, fields, span)
    }

    pub fn load(self, field: Field) -> Lambda {
        Lambda::primitive(Primitive::Field(field), [self])
    }

    /// An immutable field.
    pub fn field(self, index: u32) -> Lambda {
        self.load(Field::new(index, Mutability::Immutable, Shape::Any))
    }

    pub fn is_same(self, other: Lambda) -> Lambda {
        Lambda::primitive(Primitive::Same(Comparison::Equal), [self, other])
    }

    pub fn apply(self, arguments: impl Into<Vec<Lambda>>, span: Span) -> Lambda {
        Lambda::Apply(Box::new(Apply {
            function: self,
            arguments: arguments.into(),
            result: Shape::Any,
            inline: Inline::Default,
            tail_call: None,
            span,
        }))
    }

    /// A `let` whose shape dumps leave out.
    pub fn bind(kind: LetKind, binder: Binder, value: Lambda, body: Lambda) -> Lambda {
        Lambda::Let(Box::new(Let { kind, binder, shape_shown: false, value, body }))
    }

    pub fn bind_strict(ident: Ident, value: Lambda, body: Lambda) -> Lambda {
        Lambda::bind(LetKind::Strict, Binder::any(ident), value, body)
    }

    /// A strict `let` whose shape dumps show.
    pub fn bind_typed(binder: Binder, value: Lambda, body: Lambda) -> Lambda {
        Lambda::Let(Box::new(Let { kind: LetKind::Strict, binder, shape_shown: true, value, body }))
    }

    pub fn branch(condition: Lambda, then: Lambda, otherwise: Lambda) -> Lambda {
        Lambda::If(Box::new(If { condition, then, otherwise }))
    }

    pub fn catch(body: Lambda, label: Label, parameters: Vec<Binder>, handler: Lambda) -> Lambda {
        Lambda::Catch(Box::new(Catch { body, label, parameters, handler }))
    }

    pub fn exit(label: Label) -> Lambda {
        Lambda::Exit(label, Vec::new())
    }

    /// `()` if there is no item.
    pub fn sequence(mut items: Vec<Lambda>) -> Lambda {
        if items.len() > 1 { Lambda::Sequence(items) } else { items.pop().unwrap_or(Lambda::UNIT) }
    }
}
