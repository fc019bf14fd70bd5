//! Prints one function as an expression.

use cranelift_entity::{EntityRef, SecondaryMap};
use mlc_base::pretty::Layout;
use mlc_base::{HashMap, Span, Symbol, with_stack};
use mlc_closure::{BlockId, Exit, Function, Inst, Op, Operand, Rep, Test, Var};

use super::nesting::{Inlined, Node, Place, nest_blocks};
use super::{Page, words};

pub(super) fn print(out: &mut Page, function: &Function, names: HashMap<Var, Symbol>) {
    let inlined = Inlined::new(function, |var| names.contains_key(&var));
    let mut dump = Dump { out, function, names, inlined, nodes: nest_blocks(function) };
    dump.form(function.span, Layout::V, &format!("fun {}", function.name), |dump| {
        let results = function.results.iter().filter(|&&rep| rep != Rep::Value);
        results.for_each(|rep| write!(dump.out.printer, ":{rep}"));
        write!(dump.out.printer, " {}", function.params().len());
        dump.binders(function.params());
        dump.out.printer.space();
        dump.block(BlockId::ENTRY);
    });
}

struct Dump<'a> {
    out: &'a mut Page,
    function: &'a Function,
    names: HashMap<Var, Symbol>,
    inlined: Inlined<'a>,
    nodes: SecondaryMap<BlockId, Node>,
}

/// A step of straight-line code.
#[derive(Clone, Copy)]
enum Step<'a> {
    Inst(&'a Inst),
    Operand(Operand),
    /// The exit of a block, and all that it leads to but the block's sequel.
    Exit(BlockId),
    /// A block that is entered with its parameters as they are.
    Loop(BlockId),
}

impl<'a> Dump<'a> {
    /// `(head contents)`. Without a span of its own, it shares that of the text around it.
    fn form(&mut self, span: Span, layout: Layout, head: &str, contents: impl FnOnce(&mut Self)) {
        self.out.printer.open(layout, 2);
        let outer = (!span.is_none()).then(|| self.out.credit(span));
        self.out.printer.text("(").text(head);
        with_stack(|| contents(self));
        self.out.printer.text(")");
        outer.map(|span| self.out.credit(span));
        self.out.printer.close();
    }

    fn application(&mut self, span: Span, head: &str, operands: &[Operand]) {
        self.form(span, Layout::B, head, |dump| {
            for &operand in operands {
                dump.out.printer.space();
                dump.operand(operand);
            }
        })
    }

    fn variable(&mut self, var: Var) {
        match self.names.get(&var) {
            Some(name) => write!(self.out.printer, "{name}/{}", var.index()),
            None => write!(self.out.printer, "{var}"),
        }
    }

    fn binder(&mut self, var: Var) {
        self.variable(var);
        if self.function.reps[var] != Rep::Value {
            write!(self.out.printer, "[{}]", self.function.reps[var]);
        }
    }

    fn binders(&mut self, vars: &[Var]) {
        for &var in vars {
            self.out.printer.text(" ");
            self.binder(var);
        }
    }

    fn operand(&mut self, operand: Operand) {
        match (self.inlined.get(operand), operand) {
            (Some(inst), _) => self.inst(inst),
            (None, Operand::Var(var)) => self.variable(var),
            (None, constant) => write!(self.out.printer, "{constant}"),
        }
    }

    fn values(&mut self, operands: &[Operand]) {
        match *operands {
            [] => write!(self.out.printer, "()"),
            [only] => self.operand(only),
            _ => self.application(Span::NONE, "values", operands),
        }
    }

    fn inst(&mut self, inst: &Inst) {
        self.application(inst.span, &words::operation(inst.op), &words::operands(inst));
    }

    /// The steps from the start of a block, each with the variables that it binds, and the last.
    fn steps(&self, mut id: BlockId) -> (Vec<(&'a [Var], Step<'a>)>, Step<'a>) {
        let mut steps = Vec::new();
        loop {
            let block = &self.function.blocks[id];
            let is_in_place = |var: &Var| self.inlined.get((*var).into()).is_some();
            let insts = block.insts.iter().filter(|inst| !inst.results.iter().any(is_in_place));
            steps.extend(insts.map(|inst| (&inst.results[..], Step::Inst(inst))));
            id = match (self.nodes[id].sequel, &block.exit) {
                (Some(sequel), _) if self.only_yields(sequel) => return (steps, Step::Exit(id)),
                (Some(sequel), _) => {
                    steps.push((&self.function.blocks[sequel].params, Step::Exit(id)));
                    sequel
                }
                (None, Exit::Jump(target, args)) if self.follows(*target) => {
                    let params = self.function.blocks[*target].params.chunks(1);
                    steps.extend(params.zip(args.iter().map(|&arg| Step::Operand(arg))));
                    *target
                }
                _ => return (steps, Step::Exit(id)),
            };
            if self.nodes[id].is_loop {
                return (steps, Step::Loop(id));
            }
        }
    }

    /// Whether the value of a block is just its parameters.
    fn only_yields(&self, id: BlockId) -> bool {
        let block = &self.function.blocks[id];
        let yields = match block.exit {
            Exit::Jump(target, _) => target > id && self.nodes[target].place == Place::Sequel,
            ref exit => matches!(exit, Exit::Return(_)),
        };
        let params = block.params.iter().map(|&var| Operand::from(var));
        yields && block.insts.is_empty() && block.operands().eq(params)
    }

    fn follows(&self, target: BlockId) -> bool {
        self.nodes[target].place == Place::AtEdge && !self.nodes[target].is_loop
    }

    fn block(&mut self, id: BlockId) {
        let (steps, last) = self.steps(id);
        let binds = |step: &(&[Var], Step)| step.0.iter().any(|&var| self.is_worth_binding(var));
        let (bindings, effects) =
            steps.split_at(steps.iter().rposition(binds).map_or(0, |i| i + 1));
        if bindings.is_empty() {
            return self.sequence(effects, last);
        }
        self.form(Span::NONE, Layout::B, "let", |dump| {
            dump.out.printer.space().open(Layout::Hv, 1).text("(");
            for (index, &(vars, step)) in bindings.iter().enumerate() {
                if index > 0 {
                    dump.out.printer.space();
                }
                dump.binding(vars, step);
            }
            dump.out.printer.text(")").close().space();
            dump.sequence(effects, last);
        })
    }

    fn is_worth_binding(&self, var: Var) -> bool {
        self.inlined.is_used(var) || self.names.contains_key(&var)
    }

    fn binding(&mut self, vars: &[Var], step: Step) {
        self.out.printer.open(Layout::B, 2);
        if !vars.iter().any(|&var| self.is_worth_binding(var)) {
            self.out.printer.text("_");
        } else {
            self.binder(vars[0]);
            self.binders(&vars[1..]);
        }
        self.out.printer.space();
        self.step(step);
        self.out.printer.close();
    }

    fn sequence(&mut self, effects: &[(&[Var], Step)], last: Step) {
        if effects.is_empty() {
            return self.step(last);
        }
        self.form(Span::NONE, Layout::Hv, "seq", |dump| {
            for step in effects.iter().map(|effect| effect.1).chain([last]) {
                dump.out.printer.space();
                dump.step(step);
            }
        })
    }

    fn step(&mut self, step: Step) {
        match step {
            Step::Inst(inst) => self.inst(inst),
            Step::Operand(operand) => self.operand(operand),
            Step::Loop(header) => {
                let params = self.function.blocks[header].params.iter();
                let args: Vec<_> = params.map(|&var| Operand::from(var)).collect();
                self.catch(&[header], |dump| dump.leave(header, &args))
            }
            Step::Exit(id) => match self.nodes[id].handlers.clone()[..] {
                [] => self.exit(id),
                ref handlers => self.catch(handlers, |dump| dump.exit(id)),
            },
        }
    }

    /// A handler may exit to a later one, and under `rec` to itself.
    fn catch(&mut self, handlers: &[BlockId], body: impl FnOnce(&mut Self)) {
        let loops = handlers.iter().any(|&handler| self.nodes[handler].is_loop);
        self.form(Span::NONE, Layout::Hv, if loops { "catch rec" } else { "catch" }, |dump| {
            dump.out.printer.space();
            body(dump);
            for &handler in handlers {
                write!(dump.out.printer.break_hint(1, -1), "with ({}", handler.index());
                dump.binders(&dump.function.blocks[handler].params);
                dump.out.printer.text(")").space();
                dump.block(handler);
            }
        })
    }

    fn leave(&mut self, target: BlockId, args: &[Operand]) {
        self.application(Span::NONE, &format!("exit {}", target.index()), args)
    }

    fn exit(&mut self, id: BlockId) {
        match &self.function.blocks[id].exit {
            Exit::Jump(target, args) => match self.nodes[*target].place {
                _ if *target <= id => self.leave(*target, args),
                Place::AtEdge => self.catch(&[*target], |dump| dump.leave(*target, args)),
                Place::Sequel => self.values(args),
                Place::Handler => self.leave(*target, args),
            },
            Exit::Branch { test, args, targets } => {
                self.form(Span::NONE, Layout::Hv, "if ", |dump| {
                    dump.condition(*test, args);
                    for &target in targets {
                        dump.out.printer.space();
                        dump.block(target);
                    }
                })
            }
            Exit::Switch { index, targets } => self.switch(*index, targets),
            Exit::Invoke { inst, targets: [next, handler] } => self.attempt(inst, *next, *handler),
            Exit::Return(results) => self.values(results),
            Exit::TailCall(inst) => self.inst(inst),
            Exit::Raise { kind, exception, span, .. } => {
                self.application(*span, words::raise(*kind), &[*exception])
            }
            Exit::Unreachable => write!(self.out.printer, "unreachable"),
        }
    }

    fn condition(&mut self, test: Test, args: &[Operand; 2]) {
        let gives_boolean =
            |inst: &Inst| matches!(inst.op, Op::Test(_) | Op::Compare(Some(_)) | Op::StringEqual);
        let is_boolean = self.inlined.get(args[0]).is_some_and(gives_boolean);
        if is_boolean && test == Test::NOT_EQUAL && args[1] == Operand::FALSE {
            return self.operand(args[0]);
        }
        self.inst(&Inst::new(Op::Test(test), args, &[]));
    }

    fn switch(&mut self, index: Operand, targets: &[BlockId]) {
        let mut arms = mlc_base::IndexMap::<BlockId, String>::default();
        for (case, &target) in targets.iter().enumerate() {
            *arms.entry(target).or_default() += &format!("case {case}: ");
        }
        self.form(Span::NONE, Layout::V, "switch ", |dump| {
            dump.operand(index);
            for (target, cases) in arms {
                dump.out
                    .printer
                    .break_hint(1, -1)
                    .open(Layout::B, 2)
                    .text(cases.trim_end())
                    .space();
                dump.block(target);
                dump.out.printer.close();
            }
        })
    }

    /// The handler covers one operation, and not what follows `then`.
    fn attempt(&mut self, inst: &Inst, next: BlockId, handler: BlockId) {
        self.form(Span::NONE, Layout::Hv, "try ", |dump| {
            dump.inst(inst);
            let then = (!dump.only_yields(next)).then_some(("then", next));
            for (word, target) in [("with", handler)].into_iter().chain(then) {
                dump.out.printer.break_hint(1, -1).text(word);
                dump.binders(&dump.function.blocks[target].params);
                dump.out.printer.space();
                dump.block(target);
            }
        })
    }
}
