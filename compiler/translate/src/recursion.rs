//! Compiles `let rec` of any values to one that binds only functions.
//!
//! A block is allocated first as a dummy of the right size, and overwritten once its definition has
//! been evaluated. The type checker has made sure that nothing reads it in between.

use mlc_abi::value::tag;
use mlc_base::{HashSet, Ident, Span, with_stack};
use mlc_lambda::{
    ArrayKind, Binder, Constant, Field, Function, FunctionKind, Lambda, Mutability, Position,
    Primitive, Shape, Store,
};
use mlc_typedtree::{Binding, Recursion};
use mlc_types::Env;

use crate::Translator;
use crate::binding::Definition;

const DUMMY: &str = "caml_alloc_dummy";
const FLOAT_DUMMY: &str = "caml_alloc_dummy_float";

/// What a definition evaluates to, as far as making room for it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    Block(usize),
    Floats(usize),
    Lazy,
    Function {
        arity: usize,
    },
    /// A value that holds none of those being defined.
    Independent,
}

/// The steps of a `let rec`, in the order of their evaluation.
#[derive(Default)]
struct Steps<'t> {
    dummies: Vec<Definition<'t>>,
    independent: Vec<Definition<'t>>,
    functions: Vec<(Ident, Function)>,
    patches: Vec<Definition<'t>>,
}

/// One definition of a `let rec`.
pub(crate) struct RecursiveValue {
    pub binder: Binder,
    pub value: Lambda,
    pub recursion: Recursion,
    pub env: Env,
    pub span: Span,
}

fn set_contents(cell: Ident, value: Lambda) -> Lambda {
    let store = Primitive::SetField { index: 0, store: Store::Pointer };
    Lambda::primitive(store, [Lambda::Variable(cell), value])
}

/// An independent value may still mention the others, in parts that it drops.
fn forget(term: &mut Lambda, group: &HashSet<Ident>) {
    match term {
        Lambda::Variable(ident) if group.contains(ident) => *term = Lambda::UNIT,
        _ => term.for_each_child_mut(|child| forget(child, group)),
    }
}

impl Translator<'_> {
    pub fn recursive_bindings(
        &mut self,
        bindings: &[Binding],
        in_structure: bool,
        definitions: &mut Vec<Definition>,
    ) {
        let idents: Vec<_> = bindings.iter().flat_map(|it| it.pattern.bound_idents()).collect();
        let value = |(&ident, binding): (_, &Binding)| RecursiveValue {
            binder: self.binder(ident, &binding.pattern),
            value: self.bound_value(binding, in_structure),
            recursion: binding.recursion,
            env: binding.expr.env,
            span: binding.span,
        };
        let values = idents.iter().zip(bindings).map(value).collect();
        self.recursive_values(values, definitions);
    }

    pub fn recursive_values(
        &mut self,
        values: Vec<RecursiveValue>,
        definitions: &mut Vec<Definition>,
    ) {
        let group: HashSet<_> = values.iter().map(|it| it.binder.ident).collect();
        let mut steps = Steps::default();
        for mut member in values {
            if let Lambda::Function(function) = member.value {
                steps.functions.push((member.binder.ident, *function));
                continue;
            }
            let size = match member.recursion {
                Recursion::Static => self.size(&member.value).unwrap_or(Size::Independent),
                Recursion::Dynamic => Size::Independent,
            };
            match size {
                Size::Block(words) => patch_block(DUMMY, words, member, &mut steps),
                Size::Floats(words) => patch_block(FLOAT_DUMMY, words, member, &mut steps),
                Size::Lazy => self.patch_lazy(member, &mut steps),
                Size::Function { arity } => self.patch_function(arity, member, &mut steps),
                Size::Independent => {
                    forget(&mut member.value, &group);
                    steps.independent.push(Definition::Typed(member.binder, member.value));
                }
            }
        }
        definitions.extend(steps.dummies.into_iter().chain(steps.independent));
        if !steps.functions.is_empty() {
            definitions.push(Definition::Functions(steps.functions));
        }
        definitions.extend(steps.patches);
    }

    /// The dummy is a suspension, whose computation is given later.
    fn patch_lazy(&mut self, mut member: RecursiveValue, steps: &mut Steps) {
        let ident = member.binder.ident;
        let dummy = Lambda::block(tag::LAZY, Mutability::Mutable, vec![Lambda::UNIT], member.span);
        steps.dummies.push(Definition::strict(ident, dummy));
        let thunk = match &mut member.value {
            Lambda::Primitive(Primitive::MakeBlock { tag: tag::LAZY, .. }, fields, _) => {
                fields[0].take()
            }
            _ => self.with_variable("lazy", member.value, |this, inner| {
                let parameter = this.fresh("param");
                let forced = this.force(member.env, Lambda::Variable(inner), member.span);
                this.closure(&[parameter], forced, member.span)
            }),
        };
        steps.patches.push(Definition::Effect(set_contents(ident, thunk)));
    }

    /// The size of a closure is not known yet, so the function calls the real one through a cell.
    fn patch_function(&mut self, arity: usize, member: RecursiveValue, steps: &mut Steps) {
        let cell = self.fresh("letrec_function_context");
        let empty = Lambda::block(0, Mutability::Mutable, vec![Lambda::UNIT], member.span);
        steps.dummies.push(Definition::strict(cell, empty));
        let parameters: Vec<_> = (0..arity).map(|_| Binder::any(self.fresh("param"))).collect();
        let arguments: Vec<_> = parameters.iter().map(|it| Lambda::Variable(it.ident)).collect();
        let target = Lambda::Variable(cell).load(Field::new(0, Mutability::Mutable, Shape::Any));
        let stub = self.stub(parameters, target.apply(arguments, member.span), member.span);
        steps.functions.push((member.binder.ident, *stub));
        steps.patches.push(Definition::Effect(set_contents(cell, member.value)));
    }

    /// `None` if the term does not return.
    fn size(&mut self, term: &Lambda) -> Option<Size> {
        Some(match term {
            Lambda::Variable(ident) => self.sizes.get(ident).copied().unwrap_or(Size::Independent),
            Lambda::Function(function) => function_size(function),
            Lambda::Primitive(Primitive::Opaque, operands, _) => return self.size(&operands[0]),
            Lambda::Primitive(primitive, operands, _) => {
                return primitive_size(primitive, operands);
            }
            Lambda::Exit(..) => return None,
            Lambda::Let(binding) => {
                if let Some(size) = with_stack(|| self.size(&binding.value)) {
                    self.sizes.entry(binding.binder.ident).or_insert(size);
                }
                return with_stack(|| self.size(&binding.body));
            }
            Lambda::LetRec(group) => {
                let sizes = group.functions.iter().map(|(ident, it)| (*ident, function_size(it)));
                self.sizes.extend(sizes);
                return with_stack(|| self.size(&group.body));
            }
            Lambda::Sequence(_)
            | Lambda::If(_)
            | Lambda::Switch(_)
            | Lambda::StringSwitch(_)
            | Lambda::Catch(_) => {
                let mut size = None;
                term.visit(|child, position| {
                    if position == Position::Tail && size.is_none() {
                        size = self.size(child);
                    }
                });
                return size;
            }
            _ => Size::Independent,
        })
    }
}

fn patch_block(allocator: &str, words: usize, member: RecursiveValue, steps: &mut Steps) {
    let ident = member.binder.ident;
    let dummy = Lambda::runtime_call(allocator, [Lambda::int(words as i64)], member.span);
    steps.dummies.push(Definition::strict(ident, dummy));
    let operands = [Lambda::Variable(ident), member.value];
    let update = Lambda::runtime_call("caml_update_dummy", operands, member.span);
    steps.patches.push(Definition::Effect(update));
}

fn function_size(function: &Function) -> Size {
    let arity = if function.kind == FunctionKind::Tupled { 1 } else { function.parameters.len() };
    Size::Function { arity }
}

fn primitive_size(primitive: &Primitive, operands: &[Lambda]) -> Option<Size> {
    Some(match (primitive, operands) {
        (Primitive::Raise(_) | Primitive::Unreachable, _) => return None,
        (_, []) => Size::Independent,
        (Primitive::MakeBlock { tag: tag::LAZY | tag::FORWARD, .. }, _) => Size::Lazy,
        (Primitive::MakeArray(ArrayKind::Float, _), _) => Size::Floats(operands.len()),
        (Primitive::MakeArray(ArrayKind::Generic, _), _) => Size::Independent,
        (Primitive::MakeBlock { .. } | Primitive::MakeArray(..), _) => Size::Block(operands.len()),
        (Primitive::DuplicateArray(_), [Lambda::Constant(Constant::Block { fields, .. })]) => {
            Size::Block(fields.len())
        }
        (Primitive::DuplicateArray(_), [Lambda::Constant(Constant::FloatArray(floats))]) => {
            Size::Floats(floats.len())
        }
        // The dummy of an inner `let rec`.
        (Primitive::External(call), &[Lambda::Constant(Constant::Int(words))]) => {
            match call.symbol.as_str() {
                DUMMY => Size::Block(words as usize),
                FLOAT_DUMMY => Size::Floats(words as usize),
                _ => Size::Independent,
            }
        }
        _ => Size::Independent,
    })
}
