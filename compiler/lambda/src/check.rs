//! Verifies the invariants that later stages rely on.

use mlc_base::{HashMap, HashSet, Ident, with_stack};

use crate::{
    Binder, Function, Label, Lambda, LetKind, MAX_PARAMETERS, Primitive, Program, Store, Switch,
};

/// Describes the first broken invariant, which is a fault of the compiler.
pub fn check(program: &Program) -> Result<(), String> {
    let mut checker = Checker { stores: vec![0; program.fields.len()], ..Checker::default() };
    checker.term(&program.body);
    for (name, stores) in program.fields.iter().zip(std::mem::take(&mut checker.stores)) {
        // A binding whose pattern can never match stores nothing.
        checker.require(stores <= 1, || format!("field {name} is initialised {stores} times"));
    }
    checker.fault.map_or(Ok(()), Err)
}

#[derive(Default)]
struct Checker {
    /// The variables in scope; a mutable one has the depth of its function.
    scope: HashMap<Ident, Option<u32>>,
    bound: HashSet<Ident>,
    /// The labels in scope, with their arity and the depth of their function.
    labels: HashMap<Label, (usize, u32)>,
    caught: HashSet<Label>,
    depth: u32,
    stores: Vec<u32>,
    fault: Option<String>,
}

fn idents(binders: &[Binder]) -> Vec<Ident> {
    binders.iter().map(|binder| binder.ident).collect()
}

impl Checker {
    fn require(&mut self, holds: bool, fault: impl FnOnce() -> String) {
        if !holds && self.fault.is_none() {
            self.fault = Some(fault());
        }
    }

    fn within(&mut self, idents: &[Ident], mutable: bool, contents: impl FnOnce(&mut Self)) {
        for &ident in idents {
            let is_new = self.bound.insert(ident);
            self.require(is_new, || format!("{}/{} is bound twice", ident.name, ident.stamp));
            self.scope.insert(ident, mutable.then_some(self.depth));
        }
        contents(self);
        for ident in idents {
            self.scope.remove(ident);
        }
    }

    fn variable(&mut self, ident: Ident, expected: Option<u32>) {
        let holds = self.scope.get(&ident) == Some(&expected);
        self.require(holds, || format!("{}/{} is unbound or misused", ident.name, ident.stamp));
    }

    fn term(&mut self, term: &Lambda) {
        with_stack(|| match term {
            Lambda::Function(function) => self.function(function),
            Lambda::Let(binding) => {
                self.term(&binding.value);
                let mutable = binding.kind == LetKind::Mutable;
                self.within(&[binding.binder.ident], mutable, |this| this.term(&binding.body));
            }
            Lambda::LetRec(group) => {
                let names: Vec<_> = group.functions.iter().map(|(ident, _)| *ident).collect();
                self.within(&names, false, |this| {
                    group.functions.iter().for_each(|(_, function)| this.function(function));
                    this.term(&group.body);
                });
            }
            Lambda::Catch(catch) => {
                let is_new = self.caught.insert(catch.label);
                self.require(is_new, || format!("exit {} is caught twice", catch.label.0));
                self.labels.insert(catch.label, (catch.parameters.len(), self.depth));
                self.term(&catch.body);
                self.labels.remove(&catch.label);
                self.within(&idents(&catch.parameters), false, |this| this.term(&catch.handler));
            }
            Lambda::Try(attempt) => {
                self.term(&attempt.body);
                self.within(&[attempt.exception], false, |this| this.term(&attempt.handler));
            }
            Lambda::For(repeat) => {
                self.term(&repeat.first);
                self.term(&repeat.last);
                self.within(&[repeat.index], false, |this| this.term(&repeat.body));
            }
            _ => {
                self.node(term);
                term.for_each_child(|child| self.term(child));
            }
        })
    }

    fn function(&mut self, function: &Function) {
        let arity = function.parameters.len();
        let holds = (1..=MAX_PARAMETERS).contains(&arity);
        self.require(holds, || format!("{} has {arity} parameters", function.path));
        self.depth += 1;
        self.within(&idents(&function.parameters), false, |this| this.term(&function.body));
        self.depth -= 1;
    }

    /// Checks a term that binds nothing, without its subterms.
    fn node(&mut self, term: &Lambda) {
        match term {
            Lambda::Variable(ident) => self.variable(*ident, None),
            Lambda::MutableVariable(ident) | Lambda::Assign(ident, _) => {
                self.variable(*ident, Some(self.depth))
            }
            Lambda::Apply(apply) => {
                self.require(!apply.arguments.is_empty(), || "a call has no argument".into())
            }
            Lambda::Sequence(items) => {
                self.require(!items.is_empty(), || "a sequence is empty".into())
            }
            Lambda::Exit(label, arguments) => {
                let holds = self.labels.get(label) == Some(&(arguments.len(), self.depth));
                self.require(holds, || format!("exit {} fits no handler", label.0));
            }
            Lambda::Primitive(primitive, operands, _) => self.primitive(primitive, operands.len()),
            Lambda::Switch(switch) => self.switch(switch),
            _ => {}
        }
    }

    fn primitive(&mut self, primitive: &Primitive, operands: usize) {
        let holds = primitive.arity().is_none_or(|arity| arity == operands);
        self.require(holds, || format!("{primitive:?} has {operands} operands"));
        if let Primitive::SetField { index, store: Store::Root } = *primitive {
            match self.stores.get_mut(index as usize) {
                Some(stores) if self.depth == 0 => *stores += 1,
                _ => self.require(false, || format!("field {index} may not be initialised here")),
            }
        }
    }

    fn switch(&mut self, switch: &Switch) {
        let mut seen = HashSet::default();
        for arm in &switch.arms {
            let constants = arm.constants.iter().map(|&case| (false, case, switch.constant_count));
            let tags = arm.tags.iter().map(|&case| (true, u32::from(case), switch.tag_count));
            for (is_tag, case, count) in constants.chain(tags) {
                let holds = case < count && seen.insert((is_tag, case));
                self.require(holds, || format!("case {case} is repeated or out of range"));
            }
        }
    }
}
