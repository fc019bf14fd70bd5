//! Generic traversal of the Lambda tree.

use mlc_base::with_stack;

use crate::Lambda;

/// One body serves shared and exclusive borrows.
macro_rules! children {
    ($node:expr, $visit:ident, $($borrow:tt)+) => {
        match $node {
            Lambda::Variable(_)
            | Lambda::MutableVariable(_)
            | Lambda::Constant(_)
            | Lambda::Global(_)
            | Lambda::Exception(_) => {}
            Lambda::Assign(_, value) => $visit(value),
            Lambda::Apply(apply) => {
                $visit($($borrow)+ apply.function);
                for argument in $($borrow)+ apply.arguments {
                    $visit(argument);
                }
            }
            Lambda::Function(function) => $visit($($borrow)+ function.body),
            Lambda::Let(binding) => {
                $visit($($borrow)+ binding.value);
                $visit($($borrow)+ binding.body);
            }
            Lambda::LetRec(group) => {
                for (_, function) in $($borrow)+ group.functions {
                    $visit($($borrow)+ function.body);
                }
                $visit($($borrow)+ group.body);
            }
            Lambda::Primitive(_, items, _) | Lambda::Exit(_, items) | Lambda::Sequence(items) => {
                for item in items {
                    $visit(item);
                }
            }
            Lambda::If(branch) => {
                $visit($($borrow)+ branch.condition);
                $visit($($borrow)+ branch.then);
                $visit($($borrow)+ branch.otherwise);
            }
            Lambda::Switch(switch) => {
                $visit($($borrow)+ switch.scrutinee);
                for arm in $($borrow)+ switch.arms {
                    $visit($($borrow)+ arm.body);
                }
                if let Some(default) = $($borrow)+ switch.default {
                    $visit(default);
                }
            }
            Lambda::StringSwitch(switch) => {
                $visit($($borrow)+ switch.scrutinee);
                for (_, body) in $($borrow)+ switch.cases {
                    $visit(body);
                }
                $visit($($borrow)+ switch.default);
            }
            Lambda::Catch(catch) => {
                $visit($($borrow)+ catch.body);
                $visit($($borrow)+ catch.handler);
            }
            Lambda::Try(attempt) => {
                $visit($($borrow)+ attempt.body);
                $visit($($borrow)+ attempt.handler);
            }
            Lambda::While(repeat) => {
                $visit($($borrow)+ repeat.condition);
                $visit($($borrow)+ repeat.body);
            }
            Lambda::For(repeat) => {
                $visit($($borrow)+ repeat.first);
                $visit($($borrow)+ repeat.last);
                $visit($($borrow)+ repeat.body);
            }
        }
    };
}

impl Lambda {
    /// Visits the direct subterms in the order of the text, with stack enough to recurse.
    pub fn for_each_child<'a>(&'a self, mut visit: impl FnMut(&'a Lambda)) {
        with_stack(|| children!(self, visit, &))
    }

    pub fn for_each_child_mut(&mut self, mut visit: impl FnMut(&mut Lambda)) {
        with_stack(|| children!(self, visit, &mut))
    }

    /// Moves the term out, leaving `()`.
    pub fn take(&mut self) -> Lambda {
        std::mem::replace(self, Lambda::Constant(crate::Constant::Int(0)))
    }
}
