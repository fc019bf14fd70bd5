//! Which expressions give a value whose size is known before they are evaluated.

use mlc_base::{HashMap, Ident, with_stack};
use mlc_typedtree::{Expr, ExprKind, ModuleExpr, ModuleExprKind, PatternKind, Recursion};
use mlc_types::{ConstructorTag, Path, RecordRepr, Types};

use super::modes::is_new_reference;

pub(super) fn classify(types: &Types, expr: &Expr) -> Recursion {
    let is_known = Sizes { types, known: HashMap::default() }.is_known(expr);
    if is_known { Recursion::Static } else { Recursion::Dynamic }
}

struct Sizes<'t> {
    types: &'t Types,
    /// For the variables and modules that the expression itself binds.
    known: HashMap<Ident, bool>,
}

impl Sizes<'_> {
    fn is_known(&mut self, expr: &Expr) -> bool {
        use ExprKind::*;
        with_stack(|| match &expr.kind {
            Value(path, _) => self.is_known_name(*path),
            Let(_, bindings, body) => {
                let sizes = bindings.iter().filter_map(|binding| match binding.pattern.kind {
                    PatternKind::Var(ident) => Some((ident, self.is_known(&binding.expr))),
                    _ => None,
                });
                let sizes: Vec<_> = sizes.collect();
                self.known.extend(sizes);
                self.is_known(body)
            }
            LetModule(binding, body) => {
                let is_known = self.is_known_module(&binding.expr);
                self.known.extend(binding.ident.map(|ident| (ident, is_known)));
                self.is_known(body)
            }
            Sequence(_, body) | LetException(_, body) | Open(_, body) => self.is_known(body),
            Construct(constructor, arguments) if constructor.tag == ConstructorTag::Unboxed => {
                self.is_known(&arguments[0])
            }
            Record(record) if matches!(record.record.repr, RecordRepr::Unboxed { .. }) => {
                self.is_known(&record.fields[0].1)
            }
            // `lazy x` may be `x` itself.
            Lazy(body) if matches!(body.kind, Value(..)) => self.is_known(body),
            Apply(apply) => {
                is_new_reference(apply) || apply.arguments.iter().any(|one| one.value.is_none())
            }
            Pack(module) => self.is_known_module(module),
            Constant(_) | Function(_) | Tuple(_) | Construct(..) | Variant(..) | Record(_)
            | Array(..) => true,
            Lazy(_)
            | AtomicLocation(..)
            | ExtensionConstructor(_)
            | SetField(..)
            | While(..)
            | For(_) => true,
            Unreachable => true,
            Match(_) | Try(_) | If(..) | Field(..) | Send(..) | Object(_) | Assert(..) => false,
        })
    }

    fn is_known_name(&self, path: Path) -> bool {
        self.types.path_ident(path).is_some_and(|ident| self.known.get(&ident) == Some(&true))
    }

    fn is_known_module(&mut self, module: &ModuleExpr) -> bool {
        with_stack(|| match &module.kind {
            ModuleExprKind::Path(path) => self.is_known_name(*path),
            ModuleExprKind::Structure(_) | ModuleExprKind::Functor(_) => true,
            ModuleExprKind::Apply(..) => false,
            ModuleExprKind::Constraint(inner, mlc_typedtree::Coercion::Identity) => {
                self.is_known_module(inner)
            }
            ModuleExprKind::Constraint(..) => true,
            ModuleExprKind::Unpack(expr) => self.is_known(expr),
        })
    }
}
