//! Functions and recursive groups, and the closures that stand for them.

use cranelift_entity::PrimaryMap;
use mlc_abi::value::closure::first_capture;
use mlc_base::{Ident, IndexSet};
use mlc_lambda::{self as lambda, FunctionKind};

use super::scope::{Binding, Code, DIRECT_CAPTURES, Environment, Uses};
use super::{Converter, Destination, rep_of};
use crate::Builder;
use crate::flow::{normalize, promote_cells};
use crate::ir::*;

pub struct Frame {
    pub code: Builder,
    pub cells: PrimaryMap<Cell, Rep>,
    pub captures: IndexSet<Ident>,
    pub environment: Option<Environment>,
    pub tail_mod_cons: bool,
    /// The innermost variable that is kept for a debugger.
    pub scope: Option<Local>,
}

impl Frame {
    pub fn new(function: Function, notes_raises: bool) -> Frame {
        let (cells, captures) = Default::default();
        let mut code = Builder::new(function);
        code.notes_raises = notes_raises;
        Frame { code, cells, captures, environment: None, tail_mod_cons: false, scope: None }
    }
}

/// What a function's own closure is to its body.
#[derive(Clone, Copy)]
enum Recursion {
    None,
    /// Every function of the group is a static closure, and bound already.
    Closed,
    Single(Ident),
    /// The closure holds only the block of the group's captures.
    Group {
        shared: Ident,
    },
}

impl Converter<'_> {
    fn declare(&mut self, function: &lambda::Function) -> Code {
        let arity = match function.kind {
            FunctionKind::Curried => function.parameters.len() as u8,
            FunctionKind::Tupled => 1,
        };
        Code { name: self.unit.namer.fresh(&Namer::escape(&function.path)), arity }
    }

    /// Converts a function that is not recursive, and makes its closure.
    pub fn function(&mut self, function: &lambda::Function) -> (Operand, Code) {
        let code = self.declare(function);
        let mut captures = IndexSet::default();
        self.define(function, code, None, Recursion::None, &mut captures);
        if captures.is_empty() {
            self.unit.functions[&code.name].blocks[BlockId::ENTRY].params.pop();
        }
        (self.closure(code, captures), code)
    }

    pub fn recursive_functions(&mut self, group: &[(Ident, lambda::Function)]) {
        let codes: Vec<Code> = group.iter().map(|(_, function)| self.declare(function)).collect();
        for ((ident, function), code) in group.iter().zip(&codes) {
            self.bindings.remove(ident);
            if function.attributes.tail_mod_cons {
                let twin = self.unit.namer.fresh(&format!("{}$$into", code.name.local()));
                self.twins.insert(*ident, twin);
            }
        }
        if !group.iter().any(|(_, function)| self.captures_any(&function.body)) {
            for ((ident, _), &code) in group.iter().zip(&codes) {
                let closure = self.closure(code, IndexSet::default());
                self.bind(*ident, closure, Some(code));
            }
            self.define_all(group, &codes, Recursion::Closed);
        } else if let [(ident, _)] = group {
            let captures = self.define_all(group, &codes, Recursion::Single(*ident));
            let closure = self.closure(codes[0], captures);
            self.bind(*ident, closure, Some(codes[0]));
        } else {
            self.group_with_captures(group, &codes);
        }
        if let [(ident, _)] = group {
            self.count_uses(*ident, codes[0]);
        }
    }

    pub fn count_uses(&mut self, ident: Ident, code: Code) {
        self.uses.insert(ident, Uses { code: code.name, total: 0, applied: 0 });
    }

    fn group_with_captures(&mut self, group: &[(Ident, lambda::Function)], codes: &[Code]) {
        let (shared, table) = (self.stamps.fresh("shared"), self.stamps.fresh("members"));
        let unfilled = self.code().block(0, true, &vec![Operand::UNIT; group.len()]);
        self.bind(table, unfilled, None);
        for (index, ((ident, _), &code)) in group.iter().zip(codes).enumerate() {
            self.bindings.insert(*ident, Binding::Member { code, shared, table, index });
        }
        let captures = self.define_all(group, codes, Recursion::Group { shared });
        let mut values: Vec<Operand> = captures.iter().map(|&ident| self.variable(ident)).collect();
        if values.is_empty() {
            values.push(Operand::UNIT);
        }
        let block = self.code().block(0, false, &values);
        for (index, ((ident, _), &code)) in group.iter().zip(codes).enumerate() {
            let closure = self.allocate_closure(code, &[block]);
            if captures.contains(&table) {
                self.code().set_field(unfilled, index, closure);
            }
            self.bind(*ident, closure, Some(code));
        }
    }

    /// Converts the functions of a group and their twins, and returns all that they capture.
    fn define_all(
        &mut self,
        group: &[(Ident, lambda::Function)],
        codes: &[Code],
        recursion: Recursion,
    ) -> IndexSet<Ident> {
        let mut captures = IndexSet::default();
        for ((ident, function), &code) in group.iter().zip(codes) {
            self.define(function, code, None, recursion, &mut captures);
            if let Some(&twin) = self.twins.get(ident) {
                self.define(function, code, Some(twin), recursion, &mut captures);
            }
        }
        captures
    }

    fn define(
        &mut self,
        function: &lambda::Function,
        code: Code,
        twin: Option<Name>,
        recursion: Recursion,
        captures: &mut IndexSet<Ident>,
    ) {
        let mut header = Function::new(twin.unwrap_or(code.name));
        header.inline = inline_policy(function.attributes);
        header.span = function.span;
        header.roles.is_named = twin.is_none() && !code.name.source_path().ends_with("(fun)");
        header.results[0] = if twin.is_some() { Rep::Word } else { rep_of(function.result) };
        let mut frame = Frame::new(header, self.code().notes_raises);
        frame.captures = std::mem::take(captures);
        frame.tail_mod_cons = function.attributes.tail_mod_cons;
        let destination = match twin {
            None => Destination::Return,
            Some(_) => {
                let (block, index) = (frame.code.param(Rep::Value), frame.code.param(Rep::Word));
                Destination::Hole { block, index, next: None }
            }
        };
        self.frames.push(frame);
        self.bind_parameters(function);
        self.bind_environment(code, recursion);
        self.keep_captures(&function.body);
        self.deliver(&function.body, destination);
        *captures = self.finish_frame();
    }

    fn bind_parameters(&mut self, function: &lambda::Function) {
        let tupled = function.kind == FunctionKind::Tupled;
        let tuple = tupled.then(|| self.code().param(Rep::Value));
        for (index, parameter) in function.parameters.iter().enumerate() {
            let rep = rep_of(parameter.shape);
            let value = match tuple {
                Some(tuple) => self.code().field(tuple, index, rep),
                None => self.code().param(rep),
            };
            self.bind(parameter.ident, value, None);
        }
    }

    fn bind_environment(&mut self, code: Code, recursion: Recursion) {
        if matches!(recursion, Recursion::Closed) {
            return;
        }
        let closure = self.code().function.add_param(BlockId::ENTRY, Rep::Value);
        let mut environment = Environment::Closure { closure, arity: code.arity };
        match recursion {
            Recursion::Single(ident) => self.bind(ident, closure.into(), Some(code)),
            Recursion::Group { shared } => {
                let first = first_capture(code.arity.into());
                let block = self.code().field(closure.into(), first, Rep::Value);
                self.bind(shared, block, None);
                environment = Environment::Shared(block);
            }
            Recursion::None | Recursion::Closed => {}
        }
        self.frame().environment = Some(environment);
    }

    /// Adds the innermost function to the unit, and returns what it captures.
    pub fn finish_frame(&mut self) -> IndexSet<Ident> {
        let Frame { code, cells, captures, .. } = self.frames.pop().expect("a frame is open");
        let mut function = code.function;
        normalize(&mut function);
        promote_cells(&mut function, &cells);
        self.unit.functions.insert(function.name, function);
        captures
    }

    fn closure(&mut self, code: Code, captures: IndexSet<Ident>) -> Operand {
        if captures.is_empty() {
            let Code { name, arity } = code;
            let contents = Contents::Closure { code: name, arity, captures: Vec::new() };
            let base = format!("{}$$closure", name.local());
            return Operand::Static(self.unit.define(&base, contents.into()));
        }
        let mut values: Vec<Operand> = captures.iter().map(|&ident| self.variable(ident)).collect();
        if values.len() > DIRECT_CAPTURES {
            let rest = values.split_off(DIRECT_CAPTURES);
            values.push(self.code().block(0, false, &rest));
        }
        self.allocate_closure(code, &values)
    }

    pub fn allocate_closure(&mut self, code: Code, captures: &[Operand]) -> Operand {
        self.code().emit(Op::Closure { code: code.name, arity: code.arity }, captures, Rep::Value)
    }
}

fn inline_policy(attributes: lambda::FunctionAttributes) -> Inline {
    match attributes.inline {
        lambda::Inline::Never => Inline::Never,
        _ if attributes.is_functor => Inline::Functor,
        lambda::Inline::Always | lambda::Inline::Hint => Inline::Always,
        lambda::Inline::Default if attributes.stub => Inline::Always,
        lambda::Inline::Default => Inline::Default,
    }
}
