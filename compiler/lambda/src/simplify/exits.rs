//! Removes the handlers that are never reached, that only jump on, or that have a single exit.

use mlc_base::{HashMap, with_stack};

use crate::{Binder, Catch, FunctionKind, Label, Lambda, Position};

pub fn run(body: &mut Lambda) {
    let mut pass = Exits::default();
    pass.count(body, 0);
    pass.rewrite(body);
}

#[derive(Clone, Copy, Default)]
struct Uses {
    /// How many terms that are not tail positions enclose the catch.
    depth: u32,
    /// An exit that is not in tail position counts twice, as the handler cannot move there.
    count: u32,
}

enum Replacement {
    Forward(Label),
    Inline(Vec<Binder>, Lambda),
}

#[derive(Default)]
struct Exits {
    uses: HashMap<Label, Uses>,
    replacements: HashMap<Label, Replacement>,
}

fn forwarding(catch: &Catch) -> Option<Label> {
    match &catch.handler {
        Lambda::Exit(next, arguments) if arguments.is_empty() && catch.parameters.is_empty() => {
            Some(*next)
        }
        _ => None,
    }
}

/// Evaluates the arguments from right to left.
fn bind_all(parameters: Vec<Binder>, arguments: Vec<Lambda>, body: Lambda) -> Lambda {
    let bindings = parameters.into_iter().zip(arguments);
    bindings.fold(body, |body, (binder, value)| Lambda::bind_typed(binder, value, body))
}

impl Exits {
    fn count(&mut self, term: &Lambda, depth: u32) {
        if let Lambda::Catch(catch) = term {
            return with_stack(|| self.count_catch(catch, depth));
        }
        if let Lambda::Exit(label, _) = term {
            self.add_uses(*label, 1, depth);
        }
        term.visit(|child, at| self.count(child, depth + u32::from(at != Position::Tail)));
    }

    fn add_uses(&mut self, label: Label, count: u32, depth: u32) {
        let uses = self.uses.entry(label).or_default();
        uses.count =
            uses.count.saturating_add(count).saturating_add(u32::from(depth != uses.depth));
    }

    fn count_catch(&mut self, catch: &Catch, depth: u32) {
        self.uses.insert(catch.label, Uses { depth, count: 0 });
        self.count(&catch.body, depth);
        match (self.uses[&catch.label].count, forwarding(catch)) {
            (0, _) => {}
            (count, Some(next)) => self.add_uses(next, count, depth),
            _ => self.count(&catch.handler, depth),
        }
    }

    fn rewrite(&mut self, term: &mut Lambda) {
        while let Lambda::Catch(catch) = term
            && self.remove(catch)
        {
            *term = catch.body.take();
        }
        term.for_each_child_mut(|child| self.rewrite(child));
        match term {
            Lambda::Exit(label, arguments) => match self.replacements.get_mut(label) {
                Some(Replacement::Forward(next)) => {
                    *label = *next;
                    self.rewrite(term);
                }
                Some(Replacement::Inline(parameters, handler)) => {
                    let (parameters, mut handler) = (std::mem::take(parameters), handler.take());
                    with_stack(|| self.rewrite(&mut handler));
                    *term = bind_all(parameters, std::mem::take(arguments), handler);
                }
                None => {}
            },
            Lambda::Apply(apply) => {
                if let Lambda::Function(function) = &mut apply.function
                    && function.kind == FunctionKind::Curried
                    && function.parameters.len() == apply.arguments.len()
                {
                    let parameters = std::mem::take(&mut function.parameters);
                    let arguments = std::mem::take(&mut apply.arguments);
                    *term = bind_all(parameters, arguments, function.body.take());
                }
            }
            _ => {}
        }
    }

    /// Whether the body can stand alone, once its exits are replaced.
    fn remove(&mut self, catch: &mut Catch) -> bool {
        let replacement = match (self.uses[&catch.label].count, forwarding(catch)) {
            (0, _) => return true,
            (_, Some(next)) => match self.replacements.get(&next) {
                Some(&Replacement::Forward(last)) => Replacement::Forward(last),
                _ => Replacement::Forward(next),
            },
            (1, _) => {
                Replacement::Inline(std::mem::take(&mut catch.parameters), catch.handler.take())
            }
            _ => return false,
        };
        self.replacements.insert(catch.label, replacement);
        true
    }
}
