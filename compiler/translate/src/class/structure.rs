//! The body of a class or of an immediate object.

use mlc_abi::value::{MAX_YOUNG_WORDS, tag};
use mlc_base::{HashMap, HashSet, Ident, IndexMap, Symbol};
use mlc_lambda::{Lambda, Mutability, Primitive, Shape};
use mlc_typedtree::{ClassField, ClassStructure, Expr, ExprKind};
use mlc_types::Address;

use super::capture::{free_variables, substitute};
use super::definition::{Setup, Step};
use super::{Needs, Site, get, set, text};
use crate::Translator;
use crate::binding::Definition;
use crate::translator::ANONYMOUS;

/// The fields of an object before its slots: the table and the identity.
const HEADER_FIELDS: usize = 2;

/// What one field of a structure adds to the table.
enum Entry {
    /// The set-up of a parent.
    Parent(Vec<Step>),
    /// A method, or with no name an initialiser: a function of the object.
    Code { name: Option<Symbol>, itself: Ident, function: Lambda },
}

/// What one field does to a new object.
enum Action {
    Store { slot: Ident, value: Lambda, shape: Shape },
    Parent(Lambda),
}

/// A structure whose fields have been translated.
struct Parts {
    at: Site,
    view: Ident,
    /// Names the new object.
    object: Ident,
    /// In the order in which they are asked for.
    slots: Vec<Ident>,
    actions: Vec<Action>,
    has_initializer: bool,
}

/// `new` if the maker makes the object, or `inherited` if it only fills in that of an heir.
fn by_target(target: &Lambda, new: Lambda, inherited: Lambda) -> Lambda {
    if is_immediate(target) {
        return new;
    }
    Lambda::branch(Lambda::primitive(Primitive::IsInt, [target.clone()]), new, inherited)
}

/// An immediate object has no heir, so its target is the constant `()`.
fn is_immediate(target: &Lambda) -> bool {
    matches!(target, Lambda::Constant(_))
}

/// For an object with no parent and no heir, whose slots are known already.
fn fix_slots(slots: &[Ident], entries: &mut [Entry]) {
    let indices: HashMap<Ident, i64> = slots.iter().copied().zip(HEADER_FIELDS as i64..).collect();
    for entry in entries {
        if let Entry::Code { function, .. } = entry {
            substitute(function, &indices, &Lambda::int);
        }
    }
}

impl Translator<'_> {
    pub(super) fn class_structure(
        &mut self,
        at: Site,
        structure: &ClassStructure,
        view: Ident,
        target: &Lambda,
        setup: &mut Setup,
    ) -> Lambda {
        let object = self.fresh("object");
        let (mut entries, mut actions) = (Vec::new(), Vec::new());
        for field in &structure.fields {
            match field {
                ClassField::Inherit(parent) => {
                    let first = setup.steps.len();
                    let making = self.making(parent, view, &Lambda::Variable(object), setup);
                    entries.push(Entry::Parent(setup.steps.split_off(first)));
                    actions.push(Action::Parent(making));
                }
                ClassField::Variable(name, value) => {
                    let (slot, shape) =
                        (self.slot(structure.object, *name), self.shape(value.env, value.ty));
                    actions.push(Action::Store { slot, value: self.expression(value), shape });
                }
                ClassField::Method(name, body) => {
                    entries.push(self.code(structure, Some(*name), body))
                }
                ClassField::Initializer(body) => entries.push(self.code(structure, None, body)),
            }
        }
        let needs = self.structures.remove(&structure.object).unwrap_or_default();
        let captured = self.capture(&mut entries, &needs, setup);
        let store = |(&variable, &slot): (&Ident, &Ident)| Action::Store {
            slot,
            value: Lambda::Variable(variable),
            shape: Shape::Any,
        };
        actions.splice(..0, captured.iter().map(store));
        let parts = Parts {
            at,
            view,
            object,
            slots: needs.slots.values().chain(captured.values()).copied().collect(),
            actions,
            has_initializer: entries.iter().any(|it| matches!(it, Entry::Code { name: None, .. })),
        };
        let has_parent = parts.actions.iter().any(|action| matches!(action, Action::Parent(_)));
        let is_made_at_once = !has_parent && HEADER_FIELDS + parts.slots.len() < MAX_YOUNG_WORDS;
        if is_made_at_once && is_immediate(target) {
            fix_slots(&parts.slots, &mut entries);
        } else {
            self.find_slots(&parts, &needs, setup);
        }
        self.add_entries(&parts, entries, &needs, setup);
        match is_made_at_once {
            true => self.make_at_once(parts, target),
            false => self.fill_slot_by_slot(parts, target),
        }
    }

    fn code(&mut self, structure: &ClassStructure, name: Option<Symbol>, body: &Expr) -> Entry {
        let itself = self.fresh("self");
        self.places.insert(structure.object, Address { root: itself, fields: Vec::new() });
        let scope = name.map_or(ANONYMOUS.into(), |name| format!("#{name}"));
        let function = self.in_scope(&scope, |this| {
            let translated = match &body.kind {
                ExprKind::Function(function) => this.function(body, function),
                _ => this.expression(body),
            };
            this.with_first_parameter(itself, translated, body.span)
        });
        Entry::Code { name, itself, function }
    }

    /// Makes methods read from the object the variables that vary with it. Gives their slots.
    fn capture(
        &mut self,
        entries: &mut [Entry],
        needs: &Needs,
        setup: &Setup,
    ) -> IndexMap<Ident, Ident> {
        let mut named = free_variables(entries.iter().filter_map(|entry| match entry {
            Entry::Code { function, .. } => Some(function),
            Entry::Parent(_) => None,
        }));
        let of_table = needs.slots.values().chain(needs.labels.values());
        let of_table: HashSet<_> = of_table.chain(needs.inherited.values()).collect();
        named.retain(|ident| match &setup.varying {
            Some(varying) => varying.contains(ident),
            None => !of_table.contains(ident),
        });
        let slots: IndexMap<_, _> = named.into_iter().map(|it| (it, self.fresh(it.name))).collect();
        let by_variable: HashMap<_, _> = slots.clone().into_iter().collect();
        for entry in entries.iter_mut().filter(|_| !slots.is_empty()) {
            if let Entry::Code { itself, function, .. } = entry {
                let read = |slot| get(Lambda::Variable(*itself), slot, Shape::Any);
                substitute(function, &by_variable, &read);
            }
        }
        slots
    }

    fn find_slots(&mut self, parts: &Parts, needs: &Needs, setup: &mut Setup) {
        let (at, view) = (parts.at, || Lambda::Variable(parts.view));
        for (&name, &slot) in &needs.slots {
            setup.bind_index(slot, self.call_support(at, "slot", [view(), text(name)]));
        }
        for &slot in &parts.slots[needs.slots.len()..] {
            setup.bind_index(slot, self.call_support(at, "new_slot", [view()]));
        }
    }

    /// A later entry overrides an earlier one, so those of a parent are read just after it.
    fn add_entries(
        &mut self,
        parts: &Parts,
        entries: Vec<Entry>,
        needs: &Needs,
        setup: &mut Setup,
    ) {
        let (at, view) = (parts.at, || Lambda::Variable(parts.view));
        for (&name, &label) in &needs.labels {
            setup.bind_index(label, self.call_support(at, "label", [view(), text(name)]));
        }
        let mut rank = 0;
        for entry in entries {
            let step = match entry {
                Entry::Parent(steps) => {
                    setup.steps.extend(steps);
                    let called = needs.inherited.iter().filter(|((parent, _), _)| *parent == rank);
                    for (&(_, name), &method) in called {
                        let code = self.call_support(at, "get_method", [view(), text(name)]);
                        setup.bind(method, code);
                    }
                    rank += 1;
                    continue;
                }
                Entry::Code { name: Some(name), function, .. } => {
                    self.call_support(at, "set_method", [view(), text(name), function])
                }
                Entry::Code { function, .. } => {
                    self.call_support(at, "add_initializer", [view(), function])
                }
            };
            setup.steps.push((None, step));
        }
    }

    fn initialized(&mut self, parts: &Parts, object: Lambda) -> Lambda {
        self.call_support(parts.at, "initialize", [Lambda::Variable(parts.view), object])
    }

    fn fill_slot_by_slot(&mut self, parts: Parts, target: &Lambda) -> Lambda {
        let object = || Lambda::Variable(parts.object);
        let blank = self.call_support(parts.at, "new_object", [Lambda::Variable(parts.view)]);
        let result = by_target(target, self.initialized(&parts, object()), object());
        let steps = parts.actions.into_iter().map(|action| match action {
            Action::Store { slot, value, shape } => set(object(), slot, value, shape),
            Action::Parent(making) => making,
        });
        let steps = Lambda::sequence(steps.chain([result]).collect());
        Lambda::bind_strict(parts.object, by_target(target, blank, target.clone()), steps)
    }

    /// With no parent and no heir, the slots are in the order in which they were asked for.
    fn make_at_once(&mut self, mut parts: Parts, target: &Lambda) -> Lambda {
        let (at, identity) = (parts.at, self.fresh("id"));
        let fresh = self.call_support(at, "new_identity", [Lambda::UNIT]);
        let mut definitions =
            vec![Definition::strict(identity, by_target(target, fresh, Lambda::UNIT))];
        let (mut contents, mut stores) = (HashMap::default(), Vec::new());
        for action in std::mem::take(&mut parts.actions) {
            let Action::Store { slot, value, shape } = action else { continue };
            let ident = self.fresh(slot.name);
            definitions.push(Definition::strict(ident, value));
            contents.insert(slot, ident);
            stores.push(set(target.clone(), slot, Lambda::Variable(ident), shape));
        }
        let table = self.call_support(at, "methods", [Lambda::Variable(parts.view)]);
        let slot_value = |slot| contents.get(slot).map_or(Lambda::UNIT, |&it| Lambda::Variable(it));
        let fields = [table, Lambda::Variable(identity)].into_iter();
        let fields = fields.chain(parts.slots.iter().map(slot_value)).collect();
        let mut making = Lambda::block(tag::OBJECT, Mutability::Mutable, fields, at.span);
        if parts.has_initializer {
            making = self.initialized(&parts, making);
        }
        stores.push(target.clone());
        self.close(definitions, by_target(target, making, Lambda::sequence(stores)))
    }
}
