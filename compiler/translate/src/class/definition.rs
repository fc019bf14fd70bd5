//! Class expressions, each split into the set-up of a table and the making of one object.

use mlc_base::{HashMap, HashSet, Ident, Span, Symbol, with_stack};
use mlc_lambda::{
    ArrayKind, Binder, Constant, FunctionKind, Lambda, MAX_PARAMETERS, Mutability, Primitive, Shape,
};
use mlc_typedtree::{ClassDefinition, ClassExpr, ClassExprKind, ClassStructure, Param, Recursion};
use mlc_types::ClassSignature;

use super::capture::{free_variables, substitute};
use super::{DEFINER, Site};
use crate::Translator;
use crate::binding::Definition;
use crate::recursion::RecursiveValue;

/// A binding, or else an effect.
pub(super) type Step = (Option<Binder>, Lambda);

/// The code that fills a table, which grows while that of the maker is translated.
pub(super) struct Setup {
    pub steps: Vec<Step>,
    /// The variables that differ from one object to the next. For an immediate object it is
    /// `None`: all do, but those of the steps.
    pub varying: Option<HashSet<Ident>>,
}

impl Setup {
    pub fn bind(&mut self, ident: Ident, value: Lambda) -> Ident {
        self.steps.push((Some(Binder::any(ident)), value));
        ident
    }

    /// For a slot or a label, of which the collector need not know.
    pub fn bind_index(&mut self, ident: Ident, value: Lambda) {
        self.steps.push((Some(Binder { ident, shape: Shape::Immediate }), value));
    }

    pub fn idents(&self) -> HashSet<Ident> {
        self.steps.iter().filter_map(|(binder, _)| binder.map(|binder| binder.ident)).collect()
    }

    fn note_varying(&mut self, idents: impl IntoIterator<Item = Ident>) {
        if let Some(varying) = &mut self.varying {
            varying.extend(idents);
        }
    }

    fn into_definitions<'t>(self) -> Vec<Definition<'t>> {
        let definition = |(binder, value)| match binder {
            Some(binder) => Definition::Typed(binder, value),
            None => Definition::Effect(value),
        };
        self.steps.into_iter().map(definition).collect()
    }
}

fn array(items: Vec<Lambda>) -> Lambda {
    Lambda::primitive(Primitive::MakeArray(ArrayKind::Address, Mutability::Immutable), items)
}

fn names<'a>(names: impl Iterator<Item = &'a Symbol>) -> Lambda {
    let names: Vec<_> = names.map(|name| Constant::string(name.as_str())).collect();
    if names.is_empty() { array(Vec::new()) } else { Lambda::Constant(Constant::tuple(names)) }
}

impl Translator<'_> {
    /// `fun parameter -> body`, as one function with the body if that is one.
    pub(super) fn with_first_parameter(&self, first: Ident, body: Lambda, span: Span) -> Lambda {
        Lambda::Function(match body {
            Lambda::Function(mut function)
                if function.kind == FunctionKind::Curried
                    && function.parameters.len() < MAX_PARAMETERS =>
            {
                function.parameters.insert(0, Binder::any(first));
                function
            }
            _ => self.abstraction(vec![Binder::any(first)], body, span),
        })
    }

    /// Defines the identifier of each class.
    pub fn classes(&mut self, classes: &[ClassDefinition], definitions: &mut Vec<Definition>) {
        let value = |class: &ClassDefinition| RecursiveValue {
            binder: Binder::any(class.ident),
            value: self.in_scope(&class.ident.name, |this| this.class_value(class)),
            recursion: Recursion::Static,
            env: class.body.env,
            span: class.body.span,
        };
        let values: Vec<_> = classes.iter().map(value).collect();
        let named = free_variables(values.iter().map(|class| &class.value));
        if classes.iter().any(|class| named.contains(&class.ident)) {
            return self.recursive_values(values, definitions);
        }
        definitions
            .extend(values.into_iter().map(|it| Definition::strict(it.binder.ident, it.value)));
    }

    /// The `let`s that open a class are evaluated once, with its definition.
    fn class_value(&mut self, class: &ClassDefinition) -> Lambda {
        let (mut definitions, mut body) = (Vec::new(), &class.body);
        while let ClassExprKind::Let(flag, bindings, rest) = &body.kind {
            self.value_bindings(*flag, bindings, false, &mut definitions);
            body = rest;
        }
        let at = Site { env: body.env, span: body.span };
        let [definer, view, target] = ["define", "view", "target"].map(|name| self.fresh(name));
        let mut setup = Setup { steps: Vec::new(), varying: Some(HashSet::default()) };
        let making = self.making(body, view, &Lambda::Variable(target), &mut setup);
        let maker = self.with_first_parameter(target, making, at.span);
        let define = self.close(setup.into_definitions(), maker);
        let define =
            self.in_scope("define", |t| t.abstraction(vec![Binder::any(view)], define, at.span));
        definitions.push(Definition::strict(definer, Lambda::Function(define)));

        let maker = match class.decl.constructor {
            Some(_) => {
                let view = self.new_table(at, class.decl.ty.signature());
                Lambda::Variable(definer).apply([view], at.span)
            }
            None => Lambda::UNIT,
        };
        let fields = vec![maker, Lambda::Variable(definer)];
        self.close(definitions, Lambda::block(0, Mutability::Mutable, fields, at.span))
    }

    fn new_table(&mut self, at: Site, signature: &ClassSignature) -> Lambda {
        let public = signature.methods.iter().filter(|(_, method)| method.private.is_none());
        self.call_support(at, "new_table", [names(public.map(|(name, _)| name))])
    }

    /// The view of a class whose other members are hidden from `view`, and the reverse.
    fn restricted_view(&mut self, class: &ClassExpr, view: Ident) -> Lambda {
        let (at, signature) = (Site { env: class.env, span: class.span }, class.ty.signature());
        let (variables, methods) = (signature.variables.keys(), signature.methods.keys());
        self.call_support(
            at,
            "restrict",
            [Lambda::Variable(view), names(variables), names(methods)],
        )
    }

    /// What the maker does with its target. `view` gives the meaning of the names of members.
    pub(super) fn making(
        &mut self,
        class: &ClassExpr,
        view: Ident,
        target: &Lambda,
        setup: &mut Setup,
    ) -> Lambda {
        let at = Site { env: class.env, span: class.span };
        with_stack(|| match &class.kind {
            ClassExprKind::Path(path) => {
                let view = self.restricted_view(class, view);
                let maker = self.class_field(at, *path, DEFINER).apply([view], at.span);
                let maker = setup.bind(self.fresh("maker"), maker);
                Lambda::Variable(maker).apply([target.clone()], at.span)
            }
            ClassExprKind::Structure(body) => self.class_structure(at, body, view, target, setup),
            ClassExprKind::Function(param, body) => {
                setup.note_varying(param.pattern.bound_idents());
                let definitions = Vec::from_iter(self.parameter(param));
                let rest = self.making(body, view, target, setup);
                self.class_function(param, definitions, rest, at.span)
            }
            ClassExprKind::Apply(function, arguments) => {
                let function = self.making(function, view, target, setup);
                self.apply_labelled(function, arguments, at.span)
            }
            ClassExprKind::Let(flag, bindings, body) => {
                setup.note_varying(bindings.iter().flat_map(|it| it.pattern.bound_idents()));
                let mut definitions = Vec::new();
                self.value_bindings(*flag, bindings, false, &mut definitions);
                let rest = self.making(body, view, target, setup);
                self.close(definitions, rest)
            }
            ClassExprKind::Constraint(inner) => {
                let restricted = self.restricted_view(class, view);
                let view = setup.bind(self.fresh("view"), restricted);
                self.making(inner, view, target, setup)
            }
        })
    }

    /// A pattern is matched once the next arguments are given too, but a default does not wait.
    fn class_function(
        &mut self,
        param: &Param,
        definitions: Vec<Definition>,
        mut rest: Lambda,
        span: Span,
    ) -> Lambda {
        let scope = match &mut rest {
            Lambda::Function(function) if param.default.is_none() => &mut function.body,
            _ => &mut rest,
        };
        *scope = self.close(definitions, scope.take());
        self.with_first_parameter(param.ident, rest, span)
    }

    /// The table is set up on first use, and again only if the parents are other classes.
    pub(super) fn immediate_object(&mut self, at: Site, structure: &ClassStructure) -> Lambda {
        let mut setup = Setup { steps: Vec::new(), varying: None };
        let table = self.new_table(at, &structure.signature);
        let view = setup.bind(self.fresh("view"), table);
        let mut making = self.class_structure(at, structure, view, &Lambda::UNIT, &mut setup);

        let own = setup.idents();
        let parents = free_variables(setup.steps.iter().map(|(_, step)| step));
        let parents = parents.into_iter().filter(|ident| !own.contains(ident));
        let parents = array(parents.map(Lambda::Variable).collect());
        let mut needed = free_variables([&making]);
        needed.retain(|ident| own.contains(ident));
        let results = needed.iter().copied().map(Lambda::Variable).collect();
        let results = Lambda::block(0, Mutability::Immutable, results, at.span);
        let (results, unit) = (self.close(setup.into_definitions(), results), self.fresh("param"));
        let set_up = self.closure(&[unit], results, at.span);
        let cache = self.cache("table_cache", Lambda::UNIT);
        let results = self.call_support(at, "set_up_once", [cache, parents, set_up]);
        self.with_variable("table", results, |_, results| {
            let positions: HashMap<Ident, u32> = needed.into_iter().zip(0..).collect();
            substitute(&mut making, &positions, &|index| Lambda::Variable(results).field(index));
            making
        })
    }
}
