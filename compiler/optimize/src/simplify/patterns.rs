//! Finds what a call's arguments tell that its callee could be specialised for.

use mlc_abi::frames::WORD_ARGUMENT_REGISTERS;
use mlc_abi::value::tag;
use mlc_base::HashMap;
use mlc_closure::*;

use super::Simplifier;
use crate::passes::Pass;
use crate::specialize::Pattern;
use crate::usage::{Path, Subject, Usage};

const MAX_DEPTH: usize = 4;
const MAX_PARAMS: usize = 14;
/// The sizes up to which a function is copied: to reveal code, and only to save a block.
const FOR_CODE: usize = 1200;
const FOR_DATA: usize = 200;

#[derive(Default)]
struct Leaves {
    passed: Operands,
    /// Where among them the captures of closures are.
    captures: HashMap<Operand, usize>,
}

impl Simplifier<'_, '_> {
    /// A copy of the function `name` that suits `args`, and the arguments that it takes.
    pub fn specialized(&mut self, name: Name, args: &[Operand]) -> Option<(Name, Operands)> {
        let is_known = |&arg: &Operand| {
            matches!(arg, Operand::Static(_))
                || self.origin(arg).is_some_and(|inst| inst.op.is_allocation())
        };
        if self.context.is_cold
            || !self.program.options.enables(Pass::Specialize)
            || !args.iter().any(is_known)
        {
            return None;
        }
        // It is a functor's member, or a local function.
        let has_known_captures = self.closure(*args.last()?).is_some_and(|own| own.0 == name);
        if self.runs_once() && has_known_captures && !self.program.specializations.are_few() {
            return None;
        }
        let callee = self.program.body(name)?;
        let function = &callee.function;
        let repeats = self.is_hot() || callee.has_loop || callee.is_recursive;
        if !(repeats || has_known_captures)
            || matches!(function.inline, Inline::Never | Inline::Functor)
            || self.out.inline == Inline::Functor
            || callee.size > FOR_CODE
            || args.len() < function.params().len()
        {
            return None;
        }
        let mut patterns = Vec::new();
        let mut leaves = Leaves::default();
        for (param, (&var, &arg)) in function.params().iter().zip(args).enumerate() {
            let subject = Subject { function: name, param, path: Path::new() };
            let pattern = self.pattern(&[subject], arg, function.reps[var], 0);
            let params = leaves.passed.len() + pattern.leaves() + args.len() - param - 1;
            let is_worthwhile = match &pattern {
                // Lifting a closure into arguments that find no registers would gain nothing.
                Pattern::Built(_, parts) if self.closure(arg).is_some_and(|own| own.0 == name) => {
                    params
                        <= if parts.iter().any(Pattern::reveals_code) {
                            MAX_PARAMS
                        } else {
                            WORD_ARGUMENT_REGISTERS
                        }
                }
                _ if pattern.reveals_code() => params <= MAX_PARAMS,
                _ => params <= MAX_PARAMS && callee.size <= FOR_DATA && !self.runs_once(),
            };
            patterns.push(match pattern {
                Pattern::Built(..) | Pattern::Constant(_) if is_worthwhile => pattern,
                _ => Pattern::Any(self.with_layout(function.reps[var], arg)),
            });
            self.collect_leaves(&mut patterns[param], arg, &mut leaves);
        }
        if patterns.iter().all(|pattern| matches!(pattern, Pattern::Any(_))) {
            return None;
        }
        let copy = self.program.specialize(self.out.name, &callee, patterns)?;
        if self.is_hot() {
            self.program.heat(copy);
        }
        Some((copy, leaves.passed))
    }

    /// A copy that is made anyway may as well know whether its array holds floats.
    fn with_layout(&self, param: Rep, arg: Operand) -> Rep {
        self.out.rep(arg).array_layout().map_or(param, |layout| param.meet(layout))
    }

    /// Closures often hold the same variable, which is then passed once.
    fn collect_leaves(&mut self, pattern: &mut Pattern, value: Operand, leaves: &mut Leaves) {
        let Pattern::Built(form, patterns) = pattern else {
            if !matches!(pattern, Pattern::Constant(_)) {
                leaves.passed.push(value);
            }
            return;
        };
        let (_, parts) = self.form_of_state(value).expect("the pattern came from the value");
        for (pattern, part) in patterns.iter_mut().zip(parts) {
            let is_capture = matches!(form.op, Op::Closure { .. }) && part.var().is_some();
            if is_capture && matches!(pattern, Pattern::Any(rep) if rep.is_root()) {
                let next = leaves.passed.len();
                let first = *leaves.captures.entry(part).or_insert(next);
                if first < next {
                    *pattern = Pattern::Same(first);
                    continue;
                }
            }
            self.collect_leaves(pattern, part, leaves);
        }
    }

    /// The pattern of a value that is used as all of `subjects` are.
    fn pattern(&mut self, subjects: &[Subject], value: Operand, rep: Rep, depth: usize) -> Pattern {
        let any = Pattern::Any(rep);
        // A sequence's state changes at each step, so its constants are not worth a copy each.
        let is_state = self
            .program
            .body(subjects[0].function)
            .is_some_and(|callee| callee.function.roles.takes_steps);
        let form = if is_state { self.form_of_state(value) } else { self.form(value) };
        let form = form.filter(|_| depth < MAX_DEPTH);
        if form.is_none() && !matches!(value, Operand::Static(_)) {
            return any;
        }
        let usages = subjects.iter().map(|subject| self.program.usage(subject));
        let usage = usages.fold(Usage::default(), |all, usage| all | usage);
        let Some((form, parts)) = form else {
            let is_read_closure = usage.inspected && self.closure(value).is_some();
            let holds_code = usage.leads_to_call && self.program.holds_code(value);
            return if is_read_closure || holds_code { Pattern::Constant(value) } else { any };
        };

        let mut subjects = subjects.to_vec();
        let is_opened = match form.op {
            Op::Closure { code, .. } if usage.called => {
                subjects.extend(self.program.environment(code));
                !self.program.closure_escapes(code)
            }
            // One constructor of a variant would give a copy that serves only the first call.
            Op::Block { tag, .. } => usage.inspected && matches!(tag, 0 | tag::DOUBLE_ARRAY),
            _ => usage.inspected,
        };
        if usage.escapes || !is_opened {
            return any;
        }
        let patterns = parts.into_iter().zip(form.first_field() as u16..).map(|(part, field)| {
            if form.part_rep() != Rep::Value {
                return Pattern::Any(form.part_rep());
            }
            let mut inner = subjects.clone();
            inner.iter_mut().for_each(|subject| subject.path.push(field));
            // A closure's captures have one type for good, whichever call they come from.
            let rep = Some(self.rep(part))
                .filter(|rep| form.first_field() > 0 && !rep.is_vague() && !is_state);
            let rep = rep.unwrap_or(Rep::Value);
            self.pattern(&inner, part, rep, depth + 1)
        });
        Pattern::Built(form, patterns.collect())
    }
}
