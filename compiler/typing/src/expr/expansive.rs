//! The value restriction: which expressions may create mutable state when evaluated.

use mlc_base::with_stack;
use mlc_typedtree::{
    Binding, Case, ClassField, Expr, ExprKind, ModuleExpr, ModuleExprKind, ObjectExpr,
    StructureItemKind,
};
use mlc_types::ClassType;

use super::apply::primitive_name;
use crate::Typer;

impl Typer {
    /// Generalises the type of `expr` as far as the relaxed value restriction allows. Says whether
    /// it is a value.
    pub(crate) fn generalize_expr(&mut self, expr: &Expr) -> bool {
        let is_value = is_value(expr);
        if !is_value {
            self.types.lower_contravariant(expr.env, expr.ty);
        }
        self.types.generalize(expr.ty);
        is_value
    }
}

/// Whether the result can hold no state that evaluating the expression creates.
pub(crate) fn is_value(expr: &Expr) -> bool {
    use ExprKind::*;
    with_stack(|| match &expr.kind {
        Value(..) | Constant(_) | Function(_) | Unreachable | Assert(None, _) => true,
        Let(_, bindings, body) => are_values(bindings) && is_value(body),
        Apply(apply) => {
            let mut arguments = apply.arguments.iter().map(|argument| argument.value.as_ref());
            let name = primitive_name(&apply.function);
            let raises = matches!(name, Some("%raise" | "%reraise" | "%raise_notrace"));
            let only_waits = apply.arguments.first().is_some_and(|first| first.value.is_none());
            (only_waits || raises && arguments.len() == 1)
                && is_value(&apply.function)
                && arguments.all(|argument| argument.is_none_or(is_value))
        }
        Match(matching) => {
            let is_plain = |case: &Case| {
                case.pattern.split().1.is_empty()
                    && case.guard.as_deref().is_none_or(is_value)
                    && is_value(&case.body)
            };
            matching.scrutinee_is_value
                && matching.cases.iter().chain(&matching.effects).all(is_plain)
        }
        Tuple(items) | Construct(_, items) => items.iter().all(is_value),
        Variant(_, argument) => argument.as_deref().is_none_or(is_value),
        Record(record) => {
            let is_constant = |(index, value): &(usize, Expr)| {
                !record.record.fields[*index].mutable && is_value(value)
            };
            record.fields.iter().all(is_constant) && record.base.as_ref().is_none_or(is_value)
        }
        Array(_, items) => items.is_empty(),
        If(_, yes, no) => is_value(yes) && no.as_deref().is_none_or(is_value),
        Field(inner, _)
        | AtomicLocation(inner, _)
        | Sequence(_, inner)
        | Lazy(inner)
        | Assert(Some(inner), _) => is_value(inner),
        LetModule(binding, body) => is_module_value(&binding.expr) && is_value(body),
        Open(open, body) => is_module_value(&open.module) && is_value(body),
        Pack(module) => is_module_value(module),
        Object(object) => is_object_value(object),
        Try(_) | SetField(..) | While(..) | For(_) | Send(..) | LetException(..) => false,
        ExtensionConstructor(_) => false,
    })
}

fn are_values(bindings: &[Binding]) -> bool {
    bindings.iter().all(|binding| binding.is_value)
}

fn is_object_value(object: &ObjectExpr) -> bool {
    match object {
        ObjectExpr::New(_, class) => matches!(class.ty, ClassType::Arrow(..)),
        ObjectExpr::Immediate(structure) => {
            let is_plain = |field: &ClassField| match field {
                ClassField::Inherit(_) => false,
                ClassField::Variable(_, value) => is_value(value),
                ClassField::Method(..) | ClassField::Initializer(_) => true,
            };
            structure.fields.iter().all(is_plain)
                && structure.signature.variables.values().all(|variable| !variable.mutable)
        }
        ObjectExpr::Itself(_) => true,
        _ => false,
    }
}

fn is_module_value(module: &ModuleExpr) -> bool {
    with_stack(|| match &module.kind {
        ModuleExprKind::Path(_) | ModuleExprKind::Functor(_) => true,
        ModuleExprKind::Apply(..) => false,
        ModuleExprKind::Constraint(inner, _) => is_module_value(inner),
        ModuleExprKind::Unpack(expr) => is_value(expr),
        ModuleExprKind::Structure(structure) => {
            structure.items.iter().all(|item| is_item_value(&item.kind))
        }
    })
}

fn is_item_value(item: &StructureItemKind) -> bool {
    use StructureItemKind::*;
    match item {
        Eval(_) | Declarations(_) | Open(_) => true,
        Value(_, bindings) => are_values(bindings),
        Extensions(extensions) => extensions.iter().all(|extension| extension.rebinds.is_some()),
        Module(binding) => is_module_value(&binding.expr),
        RecursiveModules(modules) => modules.iter().all(|module| is_module_value(&module.expr)),
        Include(include) => is_module_value(&include.module),
        Classes(_) => false,
    }
}
