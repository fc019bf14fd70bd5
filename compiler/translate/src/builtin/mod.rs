//! Uses of `external`s: calls of C, and the built-in operations that `%` names.

mod specialize;

use std::sync::Arc;

use mlc_abi::value::tag;
use mlc_base::{Diagnostic, Span};
use mlc_lambda::{
    Binder, Builtin, Comparison, Constant, Expansion, External, Field, IntegerKind, Lambda,
    Mutability, Primitive, RaiseKind, Representation, Shape, SourceInfo, builtin,
};
use mlc_typedtree::{Expr, ExprKind};
use mlc_types::{ConstructorTag, Env, NativeRepr, Path, TypeId};

use crate::Translator;
use crate::apply::call;
use crate::function::within_arity_limit;

/// An `external`, with its type at one use.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'t> {
    pub primitive: &'t mlc_types::Primitive,
    pub ty: TypeId,
    pub env: Env,
    pub span: Span,
}

impl<'t> Declared<'t> {
    pub fn at(expr: &Expr, primitive: &'t mlc_types::Primitive) -> Self {
        Declared { primitive, ty: expr.ty, env: expr.env, span: expr.span }
    }
}

fn representation(native: NativeRepr) -> Representation {
    match native {
        NativeRepr::Value => Representation::Value,
        NativeRepr::UnboxedFloat => Representation::Float,
        NativeRepr::UnboxedInt32 => Representation::Integer(IntegerKind::Int32),
        NativeRepr::UnboxedInt64 => Representation::Integer(IntegerKind::Int64),
        NativeRepr::UnboxedNativeint => Representation::Integer(IntegerKind::Nativeint),
        NativeRepr::Untagged => Representation::Integer(IntegerKind::Int),
    }
}

fn is_constant_constructor(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Construct(constructor, _) => {
            matches!(constructor.tag, ConstructorTag::Constant(_))
        }
        ExprKind::Variant(_, argument) => argument.is_none(),
        _ => false,
    }
}

impl Translator<'_> {
    /// A C function may rely on the initialisation of the unit that declares it.
    pub fn require_external(&mut self, env: Env, path: Path, primitive: &mlc_types::Primitive) {
        if !primitive.name.starts_with('%') {
            let path = self.types.normalize_path(env, path);
            self.require_head(path);
        }
    }

    /// The meaning of a `%` name; `None` for a C function, or after an error.
    pub fn builtin(&mut self, primitive: &mlc_types::Primitive, span: Span) -> Option<Builtin> {
        let name = primitive.name;
        let message = match builtin(&name) {
            _ if !name.starts_with('%') => return None,
            Some(found) if found.accepts_arity(primitive.params.len()) => return Some(found),
            Some(_) => format!("The built-in primitive \"{name}\" has another number of arguments"),
            None => format!("There is no built-in primitive \"{name}\""),
        };
        self.fail(Diagnostic::error(span, message));
        None
    }

    /// An `external` that is not applied to all its arguments.
    pub fn primitive_value(&mut self, declared: Declared) -> Lambda {
        let arity = declared.primitive.params.len();
        let (types, result) = self.signature(declared.env, declared.ty, arity);
        let binder =
            |ty| Binder { ident: self.fresh("prim"), shape: self.known_shape(declared.env, ty) };
        let parameters: Vec<_> = types.into_iter().map(binder).collect();
        let operands = parameters.iter().map(|binder| Lambda::Variable(binder.ident)).collect();
        let body = self.primitive_call(declared, operands);
        if arity == 0 {
            return body;
        }
        let mut stub = self.stub(parameters, body, declared.span);
        stub.result = self.known_shape(declared.env, result);
        Lambda::Function(within_arity_limit(stub))
    }

    pub fn primitive_application(&mut self, declared: Declared, arguments: &[&Expr]) -> Lambda {
        let operands = arguments.iter().map(|argument| self.expression(argument)).collect();
        let mut term = self.primitive_call(declared, operands);
        if let Lambda::Primitive(primitive, operands, _) = &mut term {
            match (&*primitive, &operands[..]) {
                (&Primitive::Compare(test @ (Comparison::Equal | Comparison::NotEqual), _), _)
                    if arguments.len() == 2
                        && arguments.iter().any(|argument| is_constant_constructor(argument)) =>
                {
                    *primitive = Primitive::Same(test);
                }
                (Primitive::Raise(RaiseKind::Regular), [Lambda::Variable(exception)])
                    if self.caught.contains(exception) =>
                {
                    *primitive = Primitive::Raise(RaiseKind::Reraise);
                }
                _ => {}
            }
        }
        term
    }

    fn primitive_call(&mut self, declared: Declared, operands: Vec<Lambda>) -> Lambda {
        let primitive = match self.builtin(declared.primitive, declared.span) {
            Some(Builtin::Primitive(general)) => self.specialize(general, declared),
            Some(Builtin::Expanded(expansion)) => {
                return self.expand(expansion, declared, operands);
            }
            None => self.external(declared),
        };
        Lambda::Primitive(primitive, operands, declared.span)
    }

    fn external(&mut self, declared: Declared) -> Primitive {
        let primitive = declared.primitive;
        let (_, result) = self.signature(declared.env, declared.ty, primitive.params.len());
        Primitive::External(Arc::new(External {
            symbol: primitive.native_name.unwrap_or(primitive.name),
            name: primitive.name,
            arguments: primitive.params.iter().copied().map(representation).collect(),
            result: representation(primitive.result),
            result_shape: self.known_shape(declared.env, result),
            noalloc: primitive.noalloc,
        }))
    }

    fn expand(&mut self, expansion: Expansion, at: Declared, mut operands: Vec<Lambda>) -> Lambda {
        let span = at.span;
        match expansion {
            Expansion::Identity => operands.remove(0),
            Expansion::Apply => call(operands.remove(0), operands, span),
            Expansion::ReverseApply => call(operands.remove(1), operands, span),
            Expansion::MakeContainer => {
                Lambda::block(tag::CONTAINER, Mutability::Mutable, operands, span)
            }
            Expansion::LazyForce => self.force(at.env, operands.remove(0), span),
            Expansion::RaiseWithBacktrace => {
                self.with_variable("exn", operands.remove(0), |_, exn| {
                    operands.insert(0, Lambda::Variable(exn));
                    let restore =
                        Lambda::runtime_call("caml_restore_raw_backtrace", operands, span);
                    let reraise = Primitive::Raise(RaiseKind::Reraise);
                    let raise = Lambda::Primitive(reraise, vec![Lambda::Variable(exn)], span);
                    Lambda::Sequence(vec![restore, raise])
                })
            }
            Expansion::Source(info) if operands.is_empty() => self.source_info(info, at.span),
            Expansion::Source(info) => {
                operands.insert(0, self.source_info(info, at.span));
                Lambda::block(0, Mutability::Immutable, operands, span)
            }
            Expansion::TargetConstant(value) => {
                Lambda::Sequence(vec![operands.remove(0), Lambda::int(value)])
            }
            Expansion::Arguments => Lambda::runtime_call("caml_sys_argv", [Lambda::UNIT], span),
            Expansion::AtomicReference(operation) => {
                operands.insert(1, Lambda::int(0));
                Lambda::Primitive(Primitive::Atomic(operation), operands, span)
            }
            Expansion::AtomicLocation(operation) => {
                self.with_variable("atomic_arg", operands.remove(0), |_, location| {
                    operands
                        .splice(..0, [0, 1].map(|index| Lambda::Variable(location).field(index)));
                    Lambda::Primitive(Primitive::Atomic(operation), operands, span)
                })
            }
            Expansion::Bigarray { store, rank, checked } => {
                let access = self.bigarray_access(at, store, rank, checked);
                if matches!(access, Primitive::External(_)) {
                    return Lambda::Primitive(access, operands, span);
                }
                // Where the kind is known, the array is evaluated before the other operands.
                self.with_variable("array", operands.remove(0), |_, array| {
                    operands.insert(0, Lambda::Variable(array));
                    Lambda::Primitive(access, operands, span)
                })
            }
            Expansion::Send | Expansion::SendCached => {
                self.send(operands[0].take(), operands[1].take(), span)
            }
            Expansion::SendSelf => self.with_variable("obj", operands.remove(0), |_, object| {
                let table = Field::new(0, Mutability::Mutable, Shape::Block);
                operands.insert(0, Lambda::Variable(object).load(table));
                let kind = mlc_lambda::ArrayKind::Address;
                let method = Primitive::ArrayGet { kind, element: Shape::Block, checked: false };
                Lambda::primitive(method, operands).apply([Lambda::Variable(object)], span)
            }),
        }
    }

    fn source_info(&self, info: SourceInfo, span: Span) -> Lambda {
        let span = if span.is_none() { Span::new(0, 0) } else { span };
        let start = self.source.position(span.start);
        let (file, line, column) = (start.file, start.line, start.column);
        let end = column + (span.end - span.start);
        Lambda::Constant(match info {
            SourceInfo::File => Constant::string(file.as_str()),
            SourceInfo::Line => Constant::Int(line.into()),
            SourceInfo::Module => Constant::string(self.unit.as_str()),
            SourceInfo::Function if self.scope.is_empty() => Constant::string(self.unit.as_str()),
            SourceInfo::Function => Constant::string(format!("{}.{}", self.unit, self.scope)),
            SourceInfo::Location => {
                Constant::string(format!("File \"{file}\", line {line}, characters {column}-{end}"))
            }
            SourceInfo::Position => {
                let [line, column, end] = [line, column, end].map(|it| Constant::Int(it.into()));
                Constant::tuple([Constant::string(file.as_str()), line, column, end])
            }
        })
    }
}
