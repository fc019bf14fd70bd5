//! Generic traversal of the Lambda tree.

use mlc_base::with_stack;

use crate::Lambda;

/// Where a subterm stands in its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// Its value is the parent's, with nothing left to do.
    Tail,
    /// It is evaluated at most once, and the parent goes on.
    Inner,
    Loop,
    /// It is the body of a function.
    Function,
}

/// One body serves shared and exclusive borrows.
macro_rules! children {
    ($node:expr, $visit:ident, $($borrow:tt)+) => {
        match $node {
            Lambda::Variable(_)
            | Lambda::MutableVariable(_)
            | Lambda::Constant(_)
            | Lambda::Global(_)
            | Lambda::Exception(_) => {}
            Lambda::Assign(_, value) => $visit(value, Position::Inner),
            Lambda::Apply(apply) => {
                $visit($($borrow)+ apply.function, Position::Inner);
                for argument in $($borrow)+ apply.arguments {
                    $visit(argument, Position::Inner);
                }
            }
            Lambda::Function(function) => $visit($($borrow)+ function.body, Position::Function),
            Lambda::Let(binding) => {
                $visit($($borrow)+ binding.value, Position::Inner);
                $visit($($borrow)+ binding.body, Position::Tail);
            }
            Lambda::LetRec(group) => {
                for (_, function) in $($borrow)+ group.functions {
                    $visit($($borrow)+ function.body, Position::Function);
                }
                $visit($($borrow)+ group.body, Position::Tail);
            }
            Lambda::Primitive(_, items, _) | Lambda::Exit(_, items) => {
                for item in items {
                    $visit(item, Position::Inner);
                }
            }
            Lambda::Sequence(items) => {
                let mut remaining = items.len();
                for item in items {
                    remaining -= 1;
                    $visit(item, if remaining == 0 { Position::Tail } else { Position::Inner });
                }
            }
            Lambda::If(branch) => {
                $visit($($borrow)+ branch.condition, Position::Inner);
                $visit($($borrow)+ branch.then, Position::Tail);
                $visit($($borrow)+ branch.otherwise, Position::Tail);
            }
            Lambda::Switch(switch) => {
                $visit($($borrow)+ switch.scrutinee, Position::Inner);
                for arm in $($borrow)+ switch.arms {
                    $visit($($borrow)+ arm.body, Position::Tail);
                }
                if let Some(default) = $($borrow)+ switch.default {
                    $visit(default, Position::Tail);
                }
            }
            Lambda::StringSwitch(switch) => {
                $visit($($borrow)+ switch.scrutinee, Position::Inner);
                for (_, body) in $($borrow)+ switch.cases {
                    $visit(body, Position::Tail);
                }
                $visit($($borrow)+ switch.default, Position::Tail);
            }
            Lambda::Catch(catch) => {
                $visit($($borrow)+ catch.body, Position::Tail);
                $visit($($borrow)+ catch.handler, Position::Tail);
            }
            Lambda::Try(attempt) => {
                $visit($($borrow)+ attempt.body, Position::Inner);
                $visit($($borrow)+ attempt.handler, Position::Tail);
            }
            Lambda::While(repeat) => {
                $visit($($borrow)+ repeat.condition, Position::Loop);
                $visit($($borrow)+ repeat.body, Position::Loop);
            }
            Lambda::For(repeat) => {
                $visit($($borrow)+ repeat.first, Position::Inner);
                $visit($($borrow)+ repeat.last, Position::Inner);
                $visit($($borrow)+ repeat.body, Position::Loop);
            }
        }
    };
}

impl Lambda {
    /// Visits the direct subterms in the order of the text, with stack enough to recurse.
    pub fn visit<'a>(&'a self, mut visit: impl FnMut(&'a Lambda, Position)) {
        with_stack(|| children!(self, visit, &))
    }

    pub fn visit_mut(&mut self, mut visit: impl FnMut(&mut Lambda, Position)) {
        with_stack(|| children!(self, visit, &mut))
    }

    pub fn for_each_child<'a>(&'a self, mut visit: impl FnMut(&'a Lambda)) {
        self.visit(|child, _| visit(child))
    }

    pub fn for_each_child_mut(&mut self, mut visit: impl FnMut(&mut Lambda)) {
        self.visit_mut(|child, _| visit(child))
    }

    /// Visits this term, then all those inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Lambda)) {
        visit(self);
        self.for_each_child(|child| child.walk(visit));
    }

    /// Moves the term out, leaving `()`.
    pub fn take(&mut self) -> Lambda {
        std::mem::replace(self, Lambda::UNIT)
    }
}
