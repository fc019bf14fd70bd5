//! Objects and classes, with the help of `CamlinternalOO`.
//!
//! An object is a block: its table of methods, its identity, and its slots. A class is a pair:
//! a *maker*, and a function that adds the class's members to a table and returns a maker for
//! that table. A maker takes a *target*, then the class's arguments. Given `()` it makes an object;
//! given an heir's object, it fills in its own slots.
//!
//! Methods are made once for each table. So what they need of the making of one object, such as
//! an argument of the class, is kept in a slot that has no name.

mod capture;
mod definition;
mod structure;

use mlc_base::{HashMap, Ident, IndexMap, Span, Symbol};
use mlc_lambda::{ArrayKind, Constant, Field, Lambda, Mutability, Primitive, Shape};
use mlc_typedtree::{Expr, ObjectExpr};
use mlc_types::{Env, Namespace, Path, hash_tag};

use crate::Translator;

const SUPPORT: &str = "CamlinternalOO";

/// The fields of a class.
const MAKER: u32 = 0;
const DEFINER: u32 = 1;

/// Where a call site first looks for its tag in a table.
const FIRST_PLACE: Lambda = Lambda::int(1);

/// By [`mlc_typedtree::ClassStructure::object`], for the structures being translated.
pub(crate) type Structures = HashMap<Ident, Needs>;

/// What the methods of a structure need to know of their table, and the variables that hold it.
#[derive(Default)]
pub(crate) struct Needs {
    /// Where each instance variable is in the object.
    slots: IndexMap<Symbol, Ident>,
    /// Where each method is in the table.
    labels: IndexMap<Symbol, Ident>,
    /// The methods of parents.
    inherited: IndexMap<(u32, Symbol), Ident>,
}

/// Where the code that is being made stands in the source.
#[derive(Clone, Copy)]
struct Site {
    env: Env,
    span: Span,
}

fn kind_of_slot(shape: Shape) -> ArrayKind {
    if shape.is_immediate() { ArrayKind::Immediate } else { ArrayKind::Address }
}

fn get(block: Lambda, index: Ident, shape: Shape) -> Lambda {
    let element = if shape.is_immediate() { shape } else { Shape::Any };
    let get = Primitive::ArrayGet { kind: kind_of_slot(shape), element, checked: false };
    Lambda::primitive(get, [block, Lambda::Variable(index)])
}

fn set(object: Lambda, slot: Ident, value: Lambda, shape: Shape) -> Lambda {
    let set = Primitive::ArraySet { kind: kind_of_slot(shape), checked: false };
    Lambda::primitive(set, [object, Lambda::Variable(slot), value])
}

fn text(name: Symbol) -> Lambda {
    Lambda::Constant(Constant::string(name.as_str()))
}

impl Translator<'_> {
    fn call_support<const N: usize>(&mut self, at: Site, name: &str, args: [Lambda; N]) -> Lambda {
        self.support(at.env, SUPPORT, name, at.span).apply(args, at.span)
    }

    /// The fields are mutable, as those of a recursive class are filled in late.
    fn class_field(&mut self, at: Site, class: Path, index: u32) -> Lambda {
        let class = self.path(at.env, Namespace::Class, class, Shape::Block, at.span);
        class.load(Field::new(index, Mutability::Mutable, Shape::Block))
    }

    /// A reference that belongs to this place in the code.
    fn cache(&mut self, name: &str, contents: Lambda) -> Lambda {
        self.store_ahead(name, Lambda::block(0, Mutability::Mutable, vec![contents], Span::NONE))
    }

    /// `object#method arguments`, where the object is evaluated first.
    pub fn method_call(
        &mut self,
        expr: &Expr,
        object: &Expr,
        method: Symbol,
        mut arguments: Vec<Lambda>,
    ) -> Lambda {
        let at = Site { env: expr.env, span: expr.span };
        let tag = Lambda::int(hash_tag(&method).into());
        let (object, cache) = (self.expression(object), self.cache("method_cache", FIRST_PLACE));
        self.with_variable("obj", object, |this, object| {
            arguments.insert(0, Lambda::Variable(object));
            let method =
                this.call_support(at, "find_method", [Lambda::Variable(object), tag, cache]);
            this.with_variable("method", method, |_, it| {
                Lambda::Variable(it).apply(arguments, at.span)
            })
        })
    }

    /// The call of a method whose tag is known only at run time.
    pub fn send(&mut self, object: Lambda, tag: Lambda, span: Span) -> Lambda {
        self.with_variable("obj", object, |_, object| {
            let operands = [Lambda::Variable(object), tag];
            Lambda::runtime_call("caml_get_public_method", operands, span)
                .apply([Lambda::Variable(object)], span)
        })
    }

    fn slot(&mut self, object: Ident, name: Symbol) -> Ident {
        let slots = &mut self.structures.entry(object).or_default().slots;
        *slots.entry(name).or_insert_with(|| self.types.stamps.fresh(name))
    }

    pub fn object_expression(&mut self, expr: &Expr, form: &ObjectExpr) -> Lambda {
        let at = Site { env: expr.env, span: expr.span };
        match *form {
            ObjectExpr::Immediate(ref structure) => {
                self.in_scope("object", |this| this.immediate_object(at, structure))
            }
            ObjectExpr::New(class, _) => {
                self.class_field(at, class, MAKER).apply([Lambda::UNIT], at.span)
            }
            ObjectExpr::Itself(object) => self.variable(object),
            ObjectExpr::Variable(object, name) => {
                get(self.variable(object), self.slot(object, name), self.shape(at.env, expr.ty))
            }
            ObjectExpr::SetVariable(object, name, ref value) => {
                let itself = self.variable(object);
                self.set_variable(itself, object, name, value)
            }
            ObjectExpr::Copy(object, ref changes) => self.copy_object(at, object, changes),
            ObjectExpr::OwnMethod(object, name) => {
                let labels = &mut self.structures.entry(object).or_default().labels;
                let label = *labels.entry(name).or_insert_with(|| self.types.stamps.fresh(name));
                let table =
                    self.variable(object).load(Field::new(0, Mutability::Immutable, Shape::Block));
                get(table, label, Shape::Block).apply([self.variable(object)], at.span)
            }
            ObjectExpr::InheritedMethod(object, parent, name) => {
                let inherited = &mut self.structures.entry(object).or_default().inherited;
                let fresh = || self.types.stamps.fresh(name);
                let method = *inherited.entry((parent, name)).or_insert_with(fresh);
                Lambda::Variable(method).apply([self.variable(object)], at.span)
            }
        }
    }

    fn set_variable(&mut self, block: Lambda, object: Ident, name: Symbol, value: &Expr) -> Lambda {
        let (slot, shape) = (self.slot(object, name), self.shape(value.env, value.ty));
        set(block, slot, self.expression(value), shape)
    }

    fn copy_object(&mut self, at: Site, object: Ident, changes: &[(Symbol, Expr)]) -> Lambda {
        let original = self.variable(object);
        let copy = self.call_support(at, "copy", [original]);
        self.with_variable("copy", copy, |this, copy| {
            let change = |(name, value): &(Symbol, Expr)| {
                this.set_variable(Lambda::Variable(copy), object, *name, value)
            };
            Lambda::sequence(changes.iter().map(change).chain([Lambda::Variable(copy)]).collect())
        })
    }
}
