//! The right-hand sides of a `let rec`, which see the names being defined.

use mlc_base::{Diagnostic, HashMap, Ident, Warning};
use mlc_typedtree::{Binding, Pattern, PatternKind};
use mlc_types::Uid;

use super::Site;
use super::binding::{Definitions, Demand, Obligation};
use crate::pattern::Binder;
use crate::{Res, Typer};

/// The uses that the enclosing recursive groups make of their own names.
#[derive(Default)]
pub(super) struct Mentions {
    /// From the outermost group.
    groups: Vec<Vec<Uid>>,
    group_of: HashMap<Uid, usize>,
}

impl Mentions {
    fn enter(&mut self, names: &[Uid]) {
        self.group_of.extend(names.iter().map(|&name| (name, self.groups.len())));
        self.groups.push(Vec::new());
    }

    pub fn note(&mut self, name: Uid) {
        if let Some(&group) = self.group_of.get(&name) {
            self.groups[group].push(name);
        }
    }

    /// Those of the innermost group since the last call.
    fn take(&mut self) -> Vec<Uid> {
        self.groups.last_mut().map(std::mem::take).unwrap_or_default()
    }

    fn leave(&mut self, names: &[Uid]) {
        names.iter().for_each(|name| _ = self.group_of.remove(name));
        self.groups.pop();
    }
}

impl Typer {
    pub(super) fn check_recursive_sides(
        &mut self,
        definitions: &mut Definitions,
        mut sides: Vec<(Pattern, Demand)>,
        in_structure: bool,
    ) -> Res<Vec<Obligation>> {
        let env = definitions.env;
        if let Some(error) = sides.iter().find_map(|(pattern, _)| recursive_name(pattern).err()) {
            // An error on the right comes first.
            definitions.env = self.bind_variables(env, &definitions.variables)?;
            return self.check_right_sides(definitions, sides, |_, _| {}).and(Err(error));
        }
        for ((pattern, _), (source, _)) in sides.iter_mut().zip(&definitions.parts) {
            pattern.kind = PatternKind::Var(recursive_name(pattern)?);
            if source.constraint.is_none() {
                let approximation = self.approximate(env, &source.expression)?;
                self.unify_pattern(env, pattern.span, pattern.ty, approximation)?;
            }
        }
        definitions.env = self.bind_variables(env, &definitions.variables)?;
        let uids: Vec<Uid> =
            definitions.variables.iter().map(|variable| variable.meta.uid).collect();
        self.exprs.mentions.enter(&uids);
        let mut is_recursive = false;
        let obligations = self.check_right_sides(definitions, sides, |typer, index| {
            let used = typer.exprs.mentions.take();
            is_recursive |= !used.is_empty();
            typer.exprs.delayed.add_recursive_uses(uids[index], used, in_structure);
        })?;
        self.exprs.mentions.leave(&uids);
        self.check_independent_of_modules(definitions)?;
        // Uses inside the group count only once their user is itself used.
        for value in definitions.variables.iter().filter(|one| one.binder != Binder::Module) {
            self.types.take_usage(value.meta.uid);
        }
        if !is_recursive {
            let (first, _) = definitions.parts[0];
            self.with_warning_attributes(&first.attributes, |typer| {
                let message = "nothing here is recursive, so \"rec\" is of no use.";
                typer.warn(first.pattern.span, Warning::UnusedRecFlag, message);
            });
        }
        Ok(obligations)
    }

    /// No type in a recursive group may come from a module that the group unpacks.
    fn check_independent_of_modules(&mut self, definitions: &Definitions) -> Res<()> {
        let module = definitions.variables.iter().find(|one| one.binder == Binder::Module);
        let Some(module) = module else { return Ok(()) };
        let outside = self.types.ident_scope(module.ident).saturating_sub(1);
        definitions.bindings.iter().try_for_each(|Binding { expr, .. }| {
            let site = Site { env: expr.env, span: expr.span, expected: expr.ty };
            let escape = self.types.check_scope_escape(expr.env, outside, expr.ty);
            escape.map_err(|why| self.expression_mismatch(site, &why))
        })
    }
}

fn recursive_name(pattern: &Pattern) -> Res<Ident> {
    match &pattern.kind {
        PatternKind::Var(ident) => Ok(*ident),
        PatternKind::Alias(inner, ident) if matches!(inner.kind, PatternKind::Any) => Ok(*ident),
        _ => Err(Diagnostic::error(pattern.span, "A \"let rec\" can only define variables")),
    }
}
