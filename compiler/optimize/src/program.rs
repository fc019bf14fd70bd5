//! The functions and data that the optimiser can see: the unit's own, and those it imports.

use std::rc::Rc;

use mlc_base::{HashMap, HashSet, Symbol, with_stack};
use mlc_closure::*;

use crate::budget::{Budget, Purpose};
use crate::catching::Copies;
use crate::fusion::Consumer;
use crate::passes::{self, Options, Pass};
use crate::specialize::Specializations;
use crate::summary::{Summary, size};
use crate::usage::Usages;
use crate::worker;

enum State {
    Raw(Rc<Summary>),
    /// Being optimised. `is_wanted` says that this led back to it.
    Busy {
        raw: Rc<Summary>,
        is_wanted: bool,
    },
    Done {
        summary: Rc<Summary>,
        order: usize,
    },
}

pub struct Program<'a> {
    pub options: &'a Options,
    pub dump: String,
    /// Holds the namer and the data; the functions are in `states`.
    pub unit: Unit,
    states: HashMap<Name, State>,
    finished: usize,
    imports: &'a mut dyn Imports,
    units: HashMap<&'static str, Option<Exports>>,
    imported_trails: HashMap<&'static str, Option<StoredTrails>>,
    imported_functions: HashMap<Name, Option<Rc<Summary>>>,
    imported_data: HashMap<Name, Option<Data>>,
    /// The single-use functions that have been inlined once already.
    pub moved: HashSet<Name>,
    /// The functions that run often. In a program, any may.
    pub hot: Option<HashSet<Name>>,
    pub budget: Budget,
    /// What is left for copies of the code of closures.
    pub closure_budget: usize,
    pub catching: Copies,
    pub consumers: HashMap<Name, Option<Consumer>>,
    pub usages: Usages,
    pub specializations: Specializations,
}

impl<'a> Program<'a> {
    pub fn new(
        mut unit: Unit,
        purpose: Purpose,
        imports: &'a mut dyn Imports,
        options: &'a Options,
    ) -> Program<'a> {
        let functions = std::mem::take(&mut unit.functions);
        let budget = Budget::new(purpose, functions.values().map(size).sum());
        let mut program = Program {
            hot: None,
            budget,
            closure_budget: 0,
            options,
            dump: String::new(),
            unit,
            specializations: Specializations::new(budget.copies),
            states: HashMap::default(),
            finished: 0,
            imports,
            units: HashMap::default(),
            imported_trails: HashMap::default(),
            imported_functions: HashMap::default(),
            imported_data: HashMap::default(),
            moved: HashSet::default(),
            catching: Copies::default(),
            consumers: HashMap::default(),
            usages: Usages::default(),
        };
        functions.into_values().for_each(|function| program.add_function(function));
        program.hot = (purpose == Purpose::Library && !options.off).then(|| program.find_hot());
        program
    }

    pub fn add_function(&mut self, function: Function) {
        self.states.insert(function.name, State::Raw(Rc::new(Summary::new(function))));
    }

    /// Adds a function that the main passes are to leave as it is.
    pub fn add_finished(&mut self, function: Function) -> Rc<Summary> {
        let name = function.name;
        let summary = Rc::new(Summary::new(function));
        self.states.insert(name, State::Done { summary: summary.clone(), order: self.finished });
        self.finished += 1;
        summary
    }

    pub fn raw_function(&self, name: Name) -> Option<&Summary> {
        if let State::Raw(raw) = self.states.get(&name)? { Some(raw) } else { None }
    }

    pub fn defines(&self, function: Name) -> bool {
        self.states.contains_key(&function)
    }

    pub fn function_names(&self) -> impl Iterator<Item = Name> {
        self.states.keys().copied()
    }

    fn import(&mut self, name: Name) -> Option<Definition<'static>> {
        let unit = name.unit().filter(|&unit| self.unit.name != unit)?;
        let exports = self.units.entry(unit).or_insert_with(|| self.imports.exports(unit));
        exports.as_ref()?.find(name)
    }

    /// The optimised function, unless it is hidden or being optimised.
    pub fn optimized(&mut self, name: Name) -> Option<Rc<Summary>> {
        match self.states.get_mut(&name) {
            Some(State::Done { summary, .. }) => Some(summary.clone()),
            Some(State::Busy { is_wanted, .. }) => {
                *is_wanted = true;
                None
            }
            Some(State::Raw(_)) => Some(with_stack(|| self.optimize(name, true))),
            None => self.imported_function(name),
        }
    }

    /// One of the unit's functions, which if it is still raw has no direct caller here.
    pub fn optimized_for_closure(&mut self, name: Name) -> Rc<Summary> {
        if let State::Raw(raw) = &self.states[&name] {
            self.optimize(name, raw.function.roles.is_named);
        }
        self.optimized(name).expect("nothing is busy")
    }

    /// The optimised function, if it is another unit's or has been optimised already.
    pub fn finished(&mut self, name: Name) -> Option<Rc<Summary>> {
        match self.states.get(&name) {
            Some(State::Done { summary, .. }) => Some(summary.clone()),
            Some(_) => None,
            None => self.imported_function(name),
        }
    }

    /// The best body that there is for a function now.
    pub fn body(&mut self, name: Name) -> Option<Rc<Summary>> {
        self.optimized(name).or_else(|| match self.states.get(&name)? {
            State::Busy { raw, .. } => Some(raw.clone()),
            _ => None,
        })
    }

    fn imported_function(&mut self, name: Name) -> Option<Rc<Summary>> {
        if let Some(known) = self.imported_functions.get(&name) {
            return known.clone();
        }
        let summary = match self.import(name) {
            Some(Definition::Function(function)) => {
                let mut function = function.into_owned();
                if function.inline == Inline::SingleUse {
                    function.inline = Inline::Default;
                }
                self.adopt_trails(&mut function);
                Some(Rc::new(Summary::new(function)))
            }
            _ => None,
        };
        self.imported_functions.insert(name, summary.clone());
        summary
    }

    /// Renumbers the trails of another unit's function, or drops them if this unit has none.
    fn adopt_trails(&mut self, function: &mut Function) {
        let unit = function.name.unit().expect("it came from one");
        if self.unit.trails.is_some() && !self.imported_trails.contains_key(unit) {
            let trails = match self.import(Name::trails(Symbol::new(unit))) {
                Some(Definition::Trails(trails)) => Some(trails),
                _ => None,
            };
            self.imported_trails.insert(unit, trails);
        }
        let theirs = self.imported_trails.get(unit).and_then(Option::as_ref);
        let mut tables = self.unit.trails.as_mut().zip(theirs);
        for (_, trail) in function.blocks.values_mut().flat_map(Block::trails_mut) {
            *trail = tables.as_mut().zip(*trail).map(|((own, theirs), it)| own.adopt(theirs, it));
        }
    }

    fn optimize(&mut self, name: Name, has_callers: bool) -> Rc<Summary> {
        let Some(State::Raw(raw)) = self.states.remove(&name) else {
            unreachable!("only a raw function is optimised")
        };
        let started = self.finished;
        self.states.insert(name, State::Busy { raw: raw.clone(), is_wanted: false });
        let mut function = passes::run_main(self, &raw);

        self.specializations.charge(name, size(&function).saturating_sub(raw.size));
        let is_wanted = matches!(self.states[&name], State::Busy { is_wanted: true, .. });
        let may_lead_back = |inst: &Inst| {
            let Some(callee) = inst.callee() else { return false };
            matches!(self.states.get(&callee), Some(State::Done { order, .. }) if *order >= started)
        };
        let breaks_cycle = is_wanted && function.operations().any(may_lead_back);
        if breaks_cycle && function.inline != Inline::Never {
            function.inline = Inline::BreaksCycle;
        }
        if has_callers
            && self.options.enables(Pass::Worker)
            && let Some(worker) = worker::split(&mut self.unit, &mut function)
        {
            let worker_name = worker.name;
            self.add_function(worker);
            if self.is_hot(name) {
                self.heat(worker_name);
            }
        }
        self.add_finished(function)
    }

    pub fn contents(&mut self, Address { name, words }: Address) -> Option<&Contents> {
        if self.unit.data.contains_key(&name) {
            return self.unit.data[&name].at(words);
        }
        if !self.imported_data.contains_key(&name) {
            let data = match self.import(name) {
                Some(Definition::Data(data)) => Some(data.into_owned()),
                _ => None,
            };
            self.imported_data.insert(name, data);
        }
        self.imported_data[&name].as_ref()?.at(words)
    }

    /// The static copy of an immutable object, named after `user` if it is new.
    pub fn constant(&mut self, user: Name, contents: Contents) -> Operand {
        if let Some(&address) = self.unit.constants.get(&contents) {
            return Operand::Static(address);
        }
        let address = self.unit.define(&data_name(user, &contents), contents.clone().into());
        self.unit.constants.insert(contents, address);
        Operand::Static(address)
    }
}

pub fn data_name(user: Name, contents: &Contents) -> String {
    match contents {
        Contents::Closure { code, .. } => format!("{}$$closure", code.stem()),
        _ => format!("{}$$data", user.stem()),
    }
}
