//! Turns a local function into a static catch, when every call of it returns to the same place.

use mlc_base::{HashMap, Ident, with_stack};

use crate::{Function, FunctionKind, Inline, Label, Lambda, Let, LetKind, Position};

pub fn run(body: &mut Lambda, last_label: Label) {
    let mut analysis = Analysis::default();
    analysis.term(body, Context { region: address(body), function: address(body) });
    if !analysis.chosen.is_empty() {
        let Analysis { chosen, regions, .. } = analysis;
        let labels = chosen.into_iter().zip(last_label.0 + 1..);
        let labels = labels.map(|((ident, in_place), label)| (ident, (Label(label), in_place)));
        Rewriter { labels: labels.collect(), regions, removed: HashMap::default() }.term(body);
    }
}

/// Identifies a node, for as long as it does not move.
type Address = *const Lambda;

fn address(term: &Lambda) -> Address {
    term
}

#[derive(Clone, Copy, PartialEq)]
struct Context {
    /// The outermost term in whose tail position we are.
    region: Address,
    function: Address,
}

struct Candidate {
    arity: usize,
    function: Address,
    /// That of the calls seen so far.
    region: Option<Address>,
}

#[derive(Default)]
struct Analysis {
    candidates: HashMap<Ident, Candidate>,
    /// With whether the catch stands where the function was defined.
    chosen: Vec<(Ident, bool)>,
    /// The functions whose catches go around each region, innermost first.
    regions: HashMap<Address, Vec<Ident>>,
}

fn candidate(binding: &Let) -> Option<&Function> {
    let Lambda::Function(function) = &binding.value else { return None };
    let attributes = function.attributes;
    let wanted = attributes.local.unwrap_or(attributes.inline == Inline::Default);
    let possible = binding.kind == LetKind::Strict && function.kind == FunctionKind::Curried;
    (wanted && possible && !attributes.tail_mod_cons).then_some(function)
}

impl Analysis {
    fn term(&mut self, term: &Lambda, context: Context) {
        match term {
            Lambda::Variable(ident) => {
                self.candidates.remove(ident);
            }
            Lambda::Let(binding) if let Some(function) = candidate(binding) => {
                with_stack(|| self.definition(binding, function, context));
            }
            Lambda::Apply(apply) if let Lambda::Variable(callee) = apply.function => {
                self.call(callee, apply.arguments.len(), context);
                for argument in &apply.arguments {
                    with_stack(|| self.child(argument, Position::Inner, context));
                }
            }
            _ => term.visit(|child, position| self.child(child, position, context)),
        }
    }

    fn child(&mut self, child: &Lambda, position: Position, context: Context) {
        let region = address(child);
        let context = match position {
            Position::Tail => context,
            Position::Inner | Position::Loop => Context { region, ..context },
            Position::Function => Context { region, function: region },
        };
        self.term(child, context);
    }

    fn call(&mut self, callee: Ident, arity: usize, context: Context) {
        if let Some(candidate) = self.candidates.get_mut(&callee) {
            let region = *candidate.region.get_or_insert(context.region);
            if candidate.arity != arity
                || context != (Context { region, function: candidate.function })
            {
                self.candidates.remove(&callee);
            }
        }
    }

    fn definition(&mut self, binding: &Let, function: &Function, context: Context) {
        let ident = binding.binder.ident;
        let arity = function.parameters.len();
        self.candidates
            .insert(ident, Candidate { arity, function: context.function, region: None });
        self.term(&binding.body, context);
        let Some(region) = self.candidates.remove(&ident).and_then(|candidate| candidate.region)
        else {
            return self.child(&function.body, Position::Function, context);
        };
        let in_place = region == context.region;
        self.chosen.push((ident, in_place));
        if !in_place {
            self.regions.entry(region).or_default().push(ident);
        }
        self.term(&function.body, Context { region, ..context });
    }
}

struct Rewriter {
    labels: HashMap<Ident, (Label, bool)>,
    regions: HashMap<Address, Vec<Ident>>,
    /// The functions on their way from their definition to their region.
    removed: HashMap<Ident, Box<Function>>,
}

impl Rewriter {
    /// Moves a node only after its own rewriting, so that addresses stay valid until then.
    fn term(&mut self, term: &mut Lambda) {
        let handlers = self.regions.remove(&address(term));
        match term {
            Lambda::Let(binding) if self.labels.contains_key(&binding.binder.ident) => {
                let ident = binding.binder.ident;
                with_stack(|| self.term(&mut binding.value));
                if let Lambda::Function(function) = binding.value.take() {
                    self.removed.insert(ident, function);
                }
                with_stack(|| self.term(&mut binding.body));
                *term = binding.body.take();
                if self.labels[&ident].1 {
                    self.add_handler(term, ident);
                }
            }
            _ => {
                term.for_each_child_mut(|child| self.term(child));
                if let Lambda::Apply(apply) = term
                    && let Lambda::Variable(callee) = apply.function
                    && let Some(&(label, _)) = self.labels.get(&callee)
                {
                    *term = Lambda::Exit(label, std::mem::take(&mut apply.arguments));
                }
            }
        }
        for ident in handlers.into_iter().flatten() {
            self.add_handler(term, ident);
        }
    }

    fn add_handler(&mut self, term: &mut Lambda, ident: Ident) {
        let function = self.removed.remove(&ident).expect("a definition precedes its calls");
        let label = self.labels[&ident].0;
        *term = Lambda::catch(term.take(), label, function.parameters, function.body);
    }
}
