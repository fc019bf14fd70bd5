//! Whether a set of values that escapes a match has a well-typed member.

use mlc_base::with_stack;
use mlc_types::{Label, Path, PatternEnv, TypeId, TypeKind};

use super::example::show_value;
use super::matrix::Head;
use super::missing::{Question, Step};
use crate::Typer;
use crate::expr::constant_path;

/// The fuel for refutations. Looking inside a type of one form costs one unit, and trying several
/// constructors costs this much.
pub(super) const DEEP_SEARCH: u32 = 5;

/// A part of the value that is still to be typed.
#[derive(Clone, Copy)]
struct Goal {
    ty: TypeId,
    /// Whether the next step describes it; otherwise it may be anything.
    is_described: bool,
    fuel: u32,
}

/// The state of a depth-first search, which is cloned at each choice.
#[derive(Clone)]
struct Attempt<'s> {
    gadt: PatternEnv,
    steps: &'s [Step],
    /// The leftmost is last.
    goals: Vec<Goal>,
    /// What was chosen so far.
    value: Vec<Step>,
}

impl Typer {
    pub(super) fn inhabitant(&mut self, steps: &[Step], question: Question) -> Option<String> {
        let snapshot = self.types.snapshot();
        let example = self.at_inner_level(|typer| {
            // Nothing may fail for being out of scope, so the whole type moves to this level.
            let (ty, scope) = (typer.types.instance(question.ty), typer.types.level());
            typer.types.walk(ty, &mut |types, node| {
                types.set_level(node, scope);
                true
            });
            let gadt = PatternEnv { env: question.env, scope, allow_recursive_equations: true };
            let goals = vec![Goal { ty, is_described: true, fuel: question.fuel }];
            typer.complete(Attempt { gadt, steps, goals, value: Vec::new() })
        });
        self.types.backtrack(snapshot);
        example.map(|value| show_value(&value))
    }

    fn complete(&mut self, mut attempt: Attempt) -> Option<Vec<Step>> {
        while let Some(mut goal) = attempt.goals.pop() {
            let step = match goal.is_described {
                true => attempt.steps.split_off_first().expect("each part is described").clone(),
                false => Step::Any,
            };
            goal.is_described = matches!(step, Step::Head(_));
            let heads = match step {
                Step::Head(head) => vec![head],
                Step::OneOf(heads) => {
                    // Like ocamlopt, this finds no length of an array impossible.
                    if let [Head::Array(_)] = *heads {
                        goal.fuel = 0;
                    }
                    heads.to_vec()
                }
                Step::Any if let Some(heads) = self.forms_of(attempt.gadt, &mut goal) => heads,
                Step::Any | Step::Unknown(_) => {
                    attempt.value.push(step);
                    continue;
                }
            };
            if let [head] = heads.as_slice() {
                self.assume(&mut attempt, head, goal)?;
                continue;
            }
            return heads.iter().find_map(|head| {
                let (snapshot, mut attempt) = (self.types.snapshot(), attempt.clone());
                let value = self
                    .assume(&mut attempt, head, goal)
                    .and_then(|()| with_stack(|| self.complete(attempt)));
                self.types.backtrack(snapshot);
                value
            });
        }
        Some(attempt.value)
    }

    /// The heads that a value of the goal's type may have, if they are worth trying one by one.
    fn forms_of(&mut self, gadt: PatternEnv, goal: &mut Goal) -> Option<Vec<Head>> {
        if goal.fuel == 0 {
            return None;
        }
        let heads = if let TypeKind::Tuple(items) = self.types.head(gadt.env, goal.ty) {
            vec![Head::Tuple(items.len())]
        } else {
            let (path, decl) = self.types.concrete_declaration(gadt.env, goal.ty)?;
            match &decl.kind {
                mlc_types::TypeDeclKind::Variant(all, _)
                    if all.len() < 2 || all.iter().all(|c| c.result.is_some()) =>
                {
                    self.types
                        .constructors_of(gadt.env, path)
                        .iter()
                        .cloned()
                        .map(Head::Constructor)
                        .collect()
                }
                _ => vec![Head::Record(self.types.record_of(gadt.env, path)?)],
            }
        };
        goal.fuel = goal.fuel.saturating_sub(if heads.len() == 1 { 1 } else { DEEP_SEARCH });
        Some(heads)
    }

    /// Gives the goal this head, whose arguments become goals; `None` if the types forbid it.
    fn assume(&mut self, attempt: &mut Attempt, head: &Head, mut goal: Goal) -> Option<()> {
        let types = &mut self.types;
        let mut parts: Vec<TypeId> = (0..head.arity()).map(|_| types.new_var()).collect();
        let gadt = &mut attempt.gadt;
        let form = match (head, types.head(gadt.env, goal.ty)) {
            (Head::Constructor(constructor), _) => {
                let instance = types.instance_constructor(constructor, Some(gadt));
                parts = instance.args;
                instance.result
            }
            (Head::Constant(constant), _) => types.constr(constant_path(constant), &[]),
            (Head::Tuple(length), TypeKind::Tuple(items)) if items.len() == *length => {
                parts = items.iter().map(|item| item.1).collect();
                goal.ty
            }
            (Head::Record(record), _) => {
                for (index, part) in parts.iter_mut().enumerate() {
                    let instance =
                        types.instance_label(&Label { record: record.clone(), index }, false);
                    types.unify_gadt(gadt, instance.record, goal.ty).ok()?;
                    *part = instance.field;
                }
                goal.ty
            }
            (Head::Lazy, _) => {
                // A lazy value of an empty type exists: it raises or loops.
                goal.fuel = 0;
                types.constr(Path::LAZY, &parts)
            }
            (Head::Array(_), TypeKind::Constr(Path::ARRAY | Path::IARRAY, element)) => {
                parts.fill(element[0]);
                goal.ty
            }
            (Head::Tag(tag, _), TypeKind::Variant(_)) => {
                let row = types.expand_head(gadt.env, goal.ty);
                if let Some(&argument) = types.find_tag(row, *tag).argument_types().first() {
                    parts.fill(argument);
                }
                goal.ty
            }
            _ => goal.ty,
        };
        types.unify_gadt(gadt, form, goal.ty).ok()?;
        attempt.goals.extend(parts.into_iter().rev().map(|ty| Goal { ty, ..goal }));
        attempt.value.push(Step::Head(head.clone()));
        Some(())
    }
}
