//! Removes needless `let`s, and turns the references that do not escape into mutable variables.

use mlc_base::{HashMap, Ident, with_stack};

use crate::{Lambda, Let, LetKind, Mutability, Position, Primitive};

pub fn run(body: &mut Lambda, stamp_limit: usize) {
    let variables = vec![Variable::default(); stamp_limit];
    let mut pass = Lets { variables, values: HashMap::default() };
    pass.count(body, Depth::default());
    pass.rewrite(body);
}

/// How many functions, and how many functions or loops, enclose a term.
#[derive(Clone, Copy, Default)]
struct Depth {
    functions: u32,
    repetitions: u32,
}

#[derive(Clone, Copy, Default)]
struct Variable {
    /// That of its binder.
    depth: Depth,
    /// A use that may be evaluated many times counts twice.
    uses: u32,
    /// It is bound to a new reference, which so far is only read and written.
    is_local_reference: bool,
    copy_of: Option<Ident>,
}

struct Lets {
    /// By stamp.
    variables: Vec<Variable>,
    /// The aliases on their way to their only use.
    values: HashMap<Ident, Lambda>,
}

fn is_reference(value: &Lambda) -> bool {
    let Lambda::Primitive(Primitive::MakeBlock { tag, mutability, .. }, fields, _) = value else {
        return false;
    };
    *tag == 0 && *mutability == Mutability::Mutable && fields.len() == 1
}

/// The variable whose first field the term reads or writes.
fn accessed_reference(term: &Lambda) -> Option<Ident> {
    let Lambda::Primitive(primitive, operands, _) = term else { return None };
    let accesses = match primitive {
        Primitive::Field(field) => field.index == 0,
        Primitive::SetField { index, .. } => *index == 0,
        Primitive::OffsetRef(_) => true,
        _ => false,
    };
    match operands.first() {
        Some(&Lambda::Variable(ident)) if accesses => Some(ident),
        _ => None,
    }
}

impl Lets {
    fn variable(&mut self, ident: Ident) -> &mut Variable {
        &mut self.variables[ident.stamp as usize]
    }

    fn original(&self, ident: Ident) -> Ident {
        self.variables[ident.stamp as usize].copy_of.unwrap_or(ident)
    }

    fn count_use(&mut self, ident: Ident, depth: Depth, escapes: bool) {
        let variable = self.variable(self.original(ident));
        variable.uses += if depth.repetitions == variable.depth.repetitions { 1 } else { 2 };
        variable.is_local_reference &= !escapes && depth.functions == variable.depth.functions;
    }

    fn count(&mut self, term: &Lambda, depth: Depth) {
        match term {
            Lambda::Variable(ident) => self.count_use(*ident, depth, true),
            Lambda::Let(binding) => with_stack(|| self.count_let(binding, depth)),
            Lambda::Primitive(_, operands, _) if let Some(ident) = accessed_reference(term) => {
                self.count_use(ident, depth, false);
                operands[1..].iter().for_each(|value| with_stack(|| self.count(value, depth)));
            }
            _ => term.visit(|child, position| {
                let functions = depth.functions + u32::from(position == Position::Function);
                let repeats = matches!(position, Position::Function | Position::Loop);
                let repetitions = depth.repetitions + u32::from(repeats);
                self.count(child, Depth { functions, repetitions });
            }),
        }
    }

    fn count_let(&mut self, binding: &Let, depth: Depth) {
        let copy_of = match binding.value {
            Lambda::Variable(other) if binding.kind != LetKind::Mutable => {
                Some(self.original(other))
            }
            _ => None,
        };
        let is_local_reference = binding.kind == LetKind::Strict && is_reference(&binding.value);
        let ident = binding.binder.ident;
        *self.variable(ident) = Variable { depth, uses: 0, is_local_reference, copy_of };
        self.count(&binding.body, depth);
        let is_kept = matches!(binding.kind, LetKind::Strict | LetKind::Mutable);
        if copy_of.is_none() && (is_kept || self.variable(ident).uses > 0) {
            self.count(&binding.value, depth);
        }
    }

    fn rewrite(&mut self, term: &mut Lambda) {
        while let Lambda::Let(binding) = term
            && self.remove(binding)
        {
            *term = binding.body.take();
        }
        if let Lambda::Variable(ident) = term {
            *ident = self.original(*ident);
            if let Some(value) = self.values.remove(ident) {
                *term = value;
            }
            return;
        }
        let reference = accessed_reference(term).map(|ident| self.original(ident));
        term.for_each_child_mut(|child| self.rewrite(child));
        match term {
            Lambda::Primitive(primitive, operands, _) => {
                if let Some(ident) = reference
                    && self.variable(ident).is_local_reference
                {
                    *term = access_variable(ident, primitive, operands);
                }
            }
            Lambda::Let(binding) => {
                let ident = binding.binder.ident;
                if self.variable(ident).is_local_reference {
                    make_mutable(binding);
                } else if binding.is_returned() {
                    *term = binding.value.take();
                }
            }
            _ => {}
        }
    }

    /// Whether the body can stand alone, once the variable is replaced.
    fn remove(&mut self, binding: &mut Let) -> bool {
        let ident = binding.binder.ident;
        let Variable { uses, copy_of, .. } = *self.variable(ident);
        match (binding.kind, uses) {
            _ if copy_of.is_some() => true,
            (LetKind::Alias | LetKind::Droppable, 0) => true,
            (LetKind::Alias, 1) => {
                with_stack(|| self.rewrite(&mut binding.value));
                self.values.insert(ident, binding.value.take());
                true
            }
            _ => false,
        }
    }
}

fn access_variable(ident: Ident, access: &Primitive, operands: &mut [Lambda]) -> Lambda {
    let contents = Lambda::MutableVariable(ident);
    let new_value = match *access {
        Primitive::SetField { .. } => operands[1].take(),
        Primitive::OffsetRef(step) => {
            Lambda::primitive(Primitive::OffsetInt(step.into()), [contents])
        }
        _ => return contents,
    };
    Lambda::Assign(ident, Box::new(new_value))
}

fn make_mutable(binding: &mut Let) {
    if let Lambda::Primitive(Primitive::MakeBlock { shapes, .. }, fields, _) = &mut binding.value {
        binding.binder.shape = shapes[0];
        binding.value = fields[0].take();
        binding.kind = LetKind::Mutable;
        binding.shape_shown = true;
    }
}
