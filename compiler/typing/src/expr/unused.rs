//! Unused local variables, and the other checks that wait for the end of the unit.

use mlc_base::{HashMap, Reporter, Span, Warning, WarningSettings};
use mlc_types::{Uid, Usage};

use super::statement::Discarded;
use crate::pattern::{Binder, MatchedTag, Variable};
use crate::{Res, Typer};

#[derive(Default)]
pub(crate) struct DelayedChecks {
    pub tags: Vec<MatchedTag>,
    discarded: Vec<(WarningSettings, Discarded)>,
    warnings: Vec<(WarningSettings, Span, Warning, String)>,
    /// For each name of a `let rec`, those of its group that it uses: if it is used, so are they.
    recursive_uses: HashMap<Uid, Vec<Uid>>,
    /// The names of the `let rec`s in structures, whose uses are known only at the end.
    exported: Vec<Uid>,
}

impl DelayedChecks {
    pub(super) fn add_discarded(&mut self, reporter: &Reporter, discarded: Discarded) {
        self.discarded.push((reporter.settings.clone(), discarded));
    }

    pub(super) fn add_recursive_uses(&mut self, user: Uid, used: Vec<Uid>, in_structure: bool) {
        self.recursive_uses.insert(user, used);
        self.exported.extend(in_structure.then_some(user));
    }
}

impl Typer {
    /// For what is not worth saying of a program that turns out to be ill-typed.
    pub(crate) fn warn_later(&mut self, span: Span, warning: Warning, message: String) {
        if self.warning_enabled(warning) {
            self.exprs.delayed.warnings.push((
                self.reporter.settings.clone(),
                span,
                warning,
                message,
            ));
        }
    }

    /// To be called once the unit is checked against its interface.
    pub(crate) fn run_delayed_checks(&mut self) -> Res<()> {
        let exported = std::mem::take(&mut self.exprs.delayed.exported);
        self.spread_recursive_uses(exported);
        let DelayedChecks { tags, discarded, mut warnings, .. } =
            std::mem::take(&mut self.exprs.delayed);
        tags.into_iter().try_for_each(|tag| self.check_still_possible(tag))?;
        for (settings, discarded) in discarded {
            self.with_warnings(settings, |typer| typer.report_discarded(discarded));
        }
        warnings.sort_by_key(|(_, span, ..)| *span);
        for (settings, span, warning, message) in warnings {
            self.with_warnings(settings, |typer| typer.warn(span, warning, message));
        }
        Ok(())
    }

    pub(super) fn spread_recursive_uses(&mut self, mut pending: Vec<Uid>) {
        while let Some(user) = pending.pop() {
            if self.types.usage(user) != Usage::UNUSED {
                for used in self.exprs.delayed.recursive_uses.remove(&user).unwrap_or_default() {
                    self.types.mark_used(used, Usage::USED);
                    pending.push(used);
                }
            }
        }
    }

    /// Called at the end of the scope of the variables of one pattern. A variable that could be
    /// removed with its `as`, or with its whole `let`, gets the milder of the two warnings.
    pub(crate) fn report_unused_variables(&mut self, variables: &[Variable], in_let: bool) {
        let is_used = |typer: &Self, variable: &Variable| {
            typer.types.usage(variable.meta.uid) != Usage::UNUSED
        };
        let all_unused = !variables.iter().any(|variable| is_used(self, variable));
        for variable in variables {
            let name = variable.ident.name;
            if is_used(self, variable) || name.starts_with(['_', '#', '*']) {
                continue;
            }
            let warning = match variable.binder {
                Binder::Module => continue,
                _ if in_let && !all_unused => Warning::UnusedVarStrict,
                Binder::Plain if !in_let => Warning::UnusedVarStrict,
                _ => Warning::UnusedVar,
            };
            self.with_warning_attributes(variable.attributes, |typer| {
                typer.warn_later(variable.meta.span, warning, format!("unused variable {name}."));
            });
        }
    }
}
