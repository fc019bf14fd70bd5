//! Turns a decision tree into Lambda, loading each part of the subject when it is first needed.

use mlc_base::{HashMap, Ident, Span, with_stack};
use mlc_lambda::{Binder, Field, Label, Lambda, LetKind, Mutability, Primitive, Shape};

use super::decide::{Decision, Node};
use super::rows::{Access, Family, Part, Problem, Target, TestId, TestKind};
use super::switch::Dispatch;
use super::{Action, Clause};
use crate::Translator;

pub(super) fn emit(
    translator: &mut Translator,
    problem: &Problem,
    mut tree: Decision,
    clauses: Vec<Clause>,
    failure: Lambda,
) -> Lambda {
    let mut leaves = vec![0; clauses.len()];
    let may_fail = count_leaves(&mut tree, &mut leaves);
    let variable =
        |access: &Access| if let Access::Variable(it) = *access { Some(it) } else { None };
    let variables: Vec<_> = problem.parts.iter().map(variable).collect();
    let (fail, mut handlers) = (translator.label(), Vec::new());
    let outcome = |(clause, leaves): (Clause, usize)| {
        let mut binders = translator.binders(clause.patterns[0], clause.env);
        let action = match clause.action {
            Action::Body(body) => {
                // A function's parameter may be the very variable that its pattern binds.
                binders.retain(|binder| variables[problem.root] != Some(binder.ident));
                if leaves > 1 {
                    let label = translator.label();
                    handlers.push((label, binders.clone(), body));
                    Action::Exit(label)
                } else {
                    Action::Body(body)
                }
            }
            action => action,
        };
        Outcome { binders, guard: clause.guard, action }
    };
    let outcomes = clauses.into_iter().zip(leaves).map(outcome).collect();
    if may_fail {
        handlers.push((fail, Vec::new(), failure));
    }
    let (loaded, joins) = Default::default();
    let body =
        Emitter { translator, problem, outcomes, joins, variables, loaded }.decision(tree, fail);
    let catch = |body, (label, binders, handler)| Lambda::catch(body, label, binders, handler);
    handlers.into_iter().rfold(body, catch)
}

/// Counts the leaves of each clause, drops unused fallbacks, and tells whether the tree may fail.
fn count_leaves(tree: &mut Decision, leaves: &mut [usize]) -> bool {
    with_stack(|| match tree {
        Decision::Fail => true,
        Decision::Unreachable => false,
        Decision::Leaf { target, otherwise, .. } => {
            if let Target::Clause(index) = *target {
                leaves[index] += 1;
            }
            otherwise.as_mut().is_some_and(|rest| count_leaves(rest, leaves))
        }
        Decision::Switch(node) => {
            let branches = node.arms.iter_mut().map(|(_, arm)| arm).chain(&mut node.default);
            branches.fold(false, |fails, branch| count_leaves(branch, leaves) | fails)
        }
        Decision::Snapshot(_, rest) => count_leaves(rest, leaves),
        Decision::Fallback { body, fallback } => {
            if count_leaves(body, leaves) {
                return count_leaves(fallback, leaves);
            }
            *tree = std::mem::replace(body, Decision::Unreachable);
            false
        }
        Decision::Join { alternatives, rest, .. } => {
            count_leaves(alternatives, leaves) | count_leaves(rest, leaves)
        }
    })
}

/// What a leaf does, with the variables that it binds or passes on.
struct Outcome {
    binders: Vec<Binder>,
    guard: Option<Lambda>,
    action: Action,
}

struct Emitter<'a, 'b> {
    translator: &'a mut Translator<'b>,
    problem: &'a Problem,
    outcomes: Vec<Outcome>,
    joins: HashMap<TestId, Outcome>,
    /// By part, the variable in scope that holds it.
    variables: Vec<Option<Ident>>,
    /// The `let`s of the parts in scope, in order.
    loaded: Vec<(Part, LetKind, Binder, Lambda)>,
}

impl Emitter<'_, '_> {
    fn decision(&mut self, decision: Decision, fail: Label) -> Lambda {
        let outer = self.loaded.len();
        let term = with_stack(|| match decision {
            Decision::Fail => Lambda::exit(fail),
            Decision::Unreachable => Lambda::primitive(Primitive::Unreachable, []),
            Decision::Leaf { target, bindings, otherwise } => {
                self.leaf(target, bindings, otherwise, fail)
            }
            Decision::Switch(node) => self.node(*node, fail),
            Decision::Snapshot(test, rest) => {
                if let TestKind::Snapshot(parts) = &self.problem.test(test).kind {
                    parts.iter().for_each(|&(part, shape)| _ = self.variable(part, shape));
                }
                self.decision(*rest, fail)
            }
            Decision::Fallback { body, fallback } => {
                let label = self.translator.label();
                let body = self.decision(*body, label);
                Lambda::catch(body, label, Vec::new(), self.decision(*fallback, fail))
            }
            Decision::Join { test, alternatives, variables, rest } => {
                let label = self.translator.label();
                let binders = variables.iter().map(|&(ident, _)| Binder::any(ident)).collect();
                self.joins
                    .insert(test, Outcome { binders, guard: None, action: Action::Exit(label) });
                let body = self.decision(*alternatives, fail);
                let parameter = |&(ident, part): &(Ident, Part)| {
                    Binder::any(*self.variables[part].insert(self.translator.fresh(ident.name)))
                };
                let parameters = variables.iter().map(parameter).collect();
                Lambda::catch(body, label, parameters, self.decision(*rest, fail))
            }
        });
        self.loaded.drain(outer..).rfold(term, |body, (part, kind, binder, value)| {
            self.variables[part] = None;
            Lambda::bind(kind, binder, value, body)
        })
    }

    /// The variable that holds the part from here to the end of the current decision.
    fn variable(&mut self, part: Part, shape: Shape) -> Ident {
        if let Some(ident) = self.variables[part] {
            return ident;
        }
        let (kind, value) = with_stack(|| self.value(part, shape));
        self.define(part, kind, shape, value)
    }

    fn define(&mut self, part: Part, kind: LetKind, shape: Shape, value: Lambda) -> Ident {
        let ident = self.translator.fresh("*match*");
        self.loaded.push((part, kind, Binder { ident, shape }, value));
        *self.variables[part].insert(ident)
    }

    /// A term for the part, and the kind of `let` that may bind it.
    fn value(&mut self, part: Part, shape: Shape) -> (LetKind, Lambda) {
        if let Some(ident) = self.variables[part] {
            return (LetKind::Alias, Lambda::Variable(ident));
        }
        let problem = self.problem;
        let mut operand = |part| Lambda::Variable(self.variable(part, Shape::Any));
        match &problem.parts[part] {
            Access::Load(block, load) => {
                let (load, mutability) = match *load {
                    Primitive::Field(field) => {
                        (Primitive::Field(Field { shape, ..field }), field.mutability)
                    }
                    Primitive::FloatField { mutability, .. } => (load.clone(), mutability),
                    _ => unreachable!("a part is loaded from a field"),
                };
                let is_stable = mutability == Mutability::Immutable;
                let kind = if is_stable { LetKind::Alias } else { LetKind::Droppable };
                (kind, Lambda::primitive(load, [operand(*block)]))
            }
            &Access::Element(array, kind, index) => {
                let load = Primitive::ArrayGet { kind, element: shape, checked: false };
                let operands = [operand(array), Lambda::int(index.into())];
                (LetKind::Droppable, Lambda::primitive(load, operands))
            }
            Access::Tuple(components) => {
                let fields = components.iter().copied().map(operand).collect();
                (LetKind::Alias, Lambda::block(0, Mutability::Immutable, fields, Span::NONE))
            }
            Access::Variable(_) | Access::Joined(_) | Access::Forced(_) => {
                unreachable!("these parts are bound before their use")
            }
        }
    }

    fn outcome(&mut self, target: Target) -> &mut Outcome {
        match target {
            Target::Clause(index) => &mut self.outcomes[index],
            Target::Join(test) => self.joins.get_mut(&test).expect("a join encloses its leaves"),
        }
    }

    fn leaf(
        &mut self,
        target: Target,
        mut bindings: Vec<(Ident, Part)>,
        otherwise: Option<Box<Decision>>,
        fail: Label,
    ) -> Lambda {
        bindings.sort_by_key(|(ident, _)| ident.stamp);
        let binders = self.outcome(target).binders.clone();
        let value = |binder: &Binder| {
            let found =
                bindings.binary_search_by_key(&binder.ident.stamp, |(ident, _)| ident.stamp);
            self.value(bindings[found.expect("every alternative binds it")].1, binder.shape)
        };
        let values: Vec<_> = binders.iter().map(value).collect();
        let outcome = self.outcome(target);
        let mut body = match &mut outcome.action {
            Action::Body(body) => body.take(),
            Action::Exit(label) => {
                return Lambda::Exit(*label, values.into_iter().map(|(_, value)| value).collect());
            }
            Action::Refuted => unreachable!("a refuted clause has no row"),
        };
        if let (Some(guard), Some(otherwise)) = (outcome.guard.take(), otherwise) {
            body = Lambda::branch(guard, body, self.decision(*otherwise, fail));
        }
        let bind = |body, (binder, (kind, value))| Lambda::bind(kind, binder, value, body);
        binders.into_iter().zip(values).fold(body, bind)
    }

    fn node(&mut self, mut node: Node, fail: Label) -> Lambda {
        let test = self.problem.test(node.test);
        let TestKind::Is(family, ..) = test.kind else { unreachable!("a node tests for heads") };
        let scrutinee = self.variable(test.part, family.shape());
        if let Family::Lazy(forced) = family {
            let value = self.translator.force(test.env, Lambda::Variable(scrutinee), test.span);
            self.define(forced, LetKind::Strict, Shape::Any, value);
            return self.decision(node.arms.remove(0).1, fail);
        }
        let arms = node.arms.into_iter().map(|(heads, arm)| (heads, self.decision(arm, fail)));
        let arms = arms.collect();
        let default = node.default.map(|default| self.decision(default, fail));
        self.translator.dispatch(Dispatch { scrutinee, family, arms, default }, test)
    }
}

impl Family {
    fn shape(self) -> Shape {
        match self {
            Family::Variant { tags: 0, .. } | Family::Tags { immediate: true } => Shape::Immediate,
            Family::Integers | Family::Characters => Shape::Immediate,
            Family::Variant { .. } | Family::Tags { .. } | Family::Lazy(_) => Shape::NotFloat,
            Family::Extensions => Shape::Block,
            Family::Literals(shape) => shape,
            Family::Lengths(kind) => Shape::Array(kind),
        }
    }
}
