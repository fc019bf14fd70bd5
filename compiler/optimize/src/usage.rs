//! What a function does with an argument, or with a part of one, following it into callees.

use std::rc::Rc;

use cranelift_entity::SecondaryMap;
use mlc_abi::value::closure::first_capture;
use mlc_base::{HashMap, HashSet};
use mlc_closure::*;
use smallvec::SmallVec;

use crate::program::Program;

/// A search that goes further than this gives up, and says that the value escapes.
const MAX_VISITS: usize = 200;
const MAX_PATH: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Its identity may matter, or it may be needed whole.
    pub escapes: bool,
    pub inspected: bool,
    pub called: bool,
    /// It, or something loaded from it, is called.
    pub leads_to_call: bool,
}

impl std::ops::BitOr for Usage {
    type Output = Usage;

    fn bitor(self, other: Usage) -> Usage {
        Usage {
            escapes: self.escapes || other.escapes,
            inspected: self.inspected || other.inspected,
            called: self.called || other.called,
            leads_to_call: self.leads_to_call || other.leads_to_call,
        }
    }
}

/// Field numbers, outermost first.
pub type Path = SmallVec<[u16; MAX_PATH]>;

/// A parameter, or the value that `path` reaches from it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Subject {
    pub function: Name,
    pub param: usize,
    pub path: Path,
}

#[derive(Clone, Copy)]
enum Use {
    Project(u16, Var),
    Copy(Var),
    Inspect,
    Call,
    Pass(Name, usize),
    Capture(Name, u16),
    Escape,
}

struct Uses {
    params: Vars,
    of: SecondaryMap<Var, SmallVec<[Use; 2]>>,
}

#[derive(Default)]
pub struct Usages {
    tables: HashMap<Name, Option<Rc<Uses>>>,
    answers: HashMap<Subject, Usage>,
}

fn use_by(inst: &Inst, index: usize) -> Use {
    match inst.op {
        Op::Load(access)
            if access.region == Region::Fixed
                && let Some(field) = access.field_index() =>
        {
            Use::Project(field as u16, inst.results[0])
        }
        Op::Tag | Op::Unbox(_) | Op::Test(Test::IsImmediate) => Use::Inspect,
        Op::Refine | Op::Recognize { .. } => Use::Copy(inst.results[0]),
        Op::Apply if index + 1 == inst.args.len() => Use::Call,
        Op::Call(callee) => Use::Pass(callee, index),
        Op::Closure { code, arity } => {
            Use::Capture(code, (first_capture(arity.into()) + index) as u16)
        }
        _ => Use::Escape,
    }
}

fn uses(function: &Function) -> Uses {
    let mut of = SecondaryMap::<Var, SmallVec<_>>::new();
    let vars = |args: &[Operand]| -> SmallVec<[(usize, Var); 4]> {
        args.iter().enumerate().filter_map(|(index, arg)| Some((index, arg.var()?))).collect()
    };
    for block in function.blocks.values() {
        for inst in block.operations() {
            vars(&inst.args).into_iter().for_each(|(index, var)| of[var].push(use_by(inst, index)));
        }
        for (index, var) in vars(block.exit.args()) {
            match &block.exit {
                Exit::Jump(target, _) => {
                    of[var]
                        .extend([Use::Escape, Use::Copy(function.blocks[*target].params[index])]);
                }
                Exit::Branch { test: Test::IsImmediate, .. } => of[var].push(Use::Inspect),
                Exit::Branch { args: [_, Operand::Word(_)], .. } => of[var].push(Use::Inspect),
                exit if exit.inst().is_none() => of[var].push(Use::Escape),
                _ => {}
            }
        }
    }
    Uses { params: function.params().into(), of }
}

/// One step of the search. Past a load from the subject, only calls are of interest.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Step {
    function: Name,
    var: Var,
    path: Path,
    is_inside: bool,
}

impl Program<'_> {
    fn uses(&mut self, name: Name) -> Option<Rc<Uses>> {
        if !self.usages.tables.contains_key(&name) {
            let table = self.body(name).map(|body| Rc::new(uses(&body.function)));
            self.usages.tables.insert(name, table);
        }
        self.usages.tables[&name].clone()
    }

    /// The subject that a function's own closure is, which must have captures.
    pub fn environment(&mut self, code: Name) -> Option<Subject> {
        Some(Subject {
            function: code,
            param: self.uses(code)?.params.len() - 1,
            path: Path::new(),
        })
    }

    /// Whether calling a closure of this code may let the closure itself escape.
    pub fn closure_escapes(&mut self, code: Name) -> bool {
        self.environment(code).is_none_or(|subject| self.usage(&subject).escapes)
    }

    pub fn usage(&mut self, subject: &Subject) -> Usage {
        if let Some(&known) = self.usages.answers.get(subject) {
            return known;
        }
        let mut usage = Usage::default();
        let mut pending = Vec::new();
        let mut seen = HashSet::default();
        self.enter(subject.clone(), false, &mut pending, &mut usage);
        while let Some(step) = pending.pop() {
            if seen.len() > MAX_VISITS {
                usage.escapes = true;
                break;
            }
            if seen.insert(step.clone()) {
                self.visit(step, &mut pending, &mut usage);
            }
        }
        self.usages.answers.insert(subject.clone(), usage);
        usage
    }

    fn enter(
        &mut self,
        subject: Subject,
        is_inside: bool,
        pending: &mut Vec<Step>,
        usage: &mut Usage,
    ) {
        let Subject { function, param, path } = subject;
        match self.uses(function).filter(|_| path.len() <= MAX_PATH) {
            Some(uses) => {
                let step = |&var| Step { function, var, path, is_inside };
                pending.extend(uses.params.get(param).map(step));
            }
            None => usage.escapes |= !is_inside,
        }
    }

    fn visit(&mut self, step: Step, pending: &mut Vec<Step>, usage: &mut Usage) {
        let uses = self.uses(step.function).expect("a step is in a known function");
        let is_subject = step.path.is_empty() && !step.is_inside;
        for &used in &uses.of[step.var] {
            match used {
                Use::Project(field, var) => match step.path.split_first() {
                    Some((&first, rest)) if first == field => {
                        pending.push(Step { var, path: rest.into(), ..step });
                    }
                    Some(_) => {}
                    None => {
                        usage.inspected |= is_subject;
                        pending.insert(0, Step { var, path: Path::new(), is_inside: true, ..step });
                    }
                },
                Use::Copy(var) => pending.push(Step { var, ..step.clone() }),
                Use::Inspect => usage.inspected |= is_subject,
                Use::Call => {
                    usage.called |= is_subject;
                    usage.leads_to_call |= step.path.is_empty();
                }
                Use::Pass(function, param) => {
                    let subject = Subject { function, param, path: step.path.clone() };
                    self.enter(subject, step.is_inside, pending, usage);
                }
                Use::Capture(code, field) => match self.environment(code) {
                    Some(mut subject) => {
                        subject.path =
                            [field].into_iter().chain(step.path.iter().copied()).collect();
                        self.enter(subject, step.is_inside, pending, usage);
                    }
                    None => usage.escapes |= !step.is_inside,
                },
                Use::Escape => usage.escapes |= !step.is_inside,
            }
        }
    }
}
