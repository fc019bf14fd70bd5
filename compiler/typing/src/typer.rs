//! The state of the type checker for one compilation unit, and how it reports.

use mlc_base::{
    Diagnostic, HashMap, HashSet, Ident, IndexSet, Reporter, Span, Symbol, Warning, WarningSettings,
};
use mlc_types::{Env, Loader, Mismatch, Notice, TypeId, Types};

use crate::module::Comparisons;
use crate::placement::Placements;
use crate::type_expr::TypeVariables;
use crate::unused::UnusedChecks;
use crate::{Res, class, expr, inclusion};

/// The flags that bear on typing.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `-open`, in order; each is a module path such as `A.B`.
    pub open: Vec<String>,
    pub no_pervasives: bool,
    pub no_alias_deps: bool,
    pub no_applicative_functors: bool,
    pub no_labels: bool,
    pub no_strict_formats: bool,
    pub rectypes: bool,
    pub short_paths: bool,
    pub strict_sequence: bool,
    pub warnings: WarningSettings,
}

pub struct Typer {
    pub types: Types,
    pub reporter: Reporter,
    /// The units that a module alias names, and that must be linked even if nothing uses them.
    pub aliased_units: IndexSet<Symbol>,
    pub(crate) options: Options,
    pub(crate) exprs: expr::State,
    pub(crate) classes: class::State,
    pub(crate) type_variables: TypeVariables,
    pub(crate) unused: UnusedChecks,
    pub(crate) placements: Placements,
    /// Those of each named module.
    pub(crate) comparisons: HashMap<Ident, Comparisons>,
    /// The attributes that have been warned of, which may be read many times.
    pub(crate) noted_attributes: HashSet<Span>,
    /// The types of the structure items so far that were not fully generalised.
    pub(crate) weak_types: Vec<TypeId>,
}

impl Typer {
    pub fn new(unit: Symbol, loader: Box<dyn Loader>, options: Options) -> Typer {
        let mut types = Types::new(unit, loader);
        types.rectypes = options.rectypes;
        types.short_paths = options.short_paths;
        types.ignore_labels = options.no_labels;
        types.set_inclusion_check(inclusion::check_for_unification);
        Typer {
            types,
            reporter: Reporter::new(options.warnings.clone()),
            aliased_units: IndexSet::default(),
            options,
            exprs: expr::State::default(),
            classes: class::State::default(),
            type_variables: TypeVariables::default(),
            unused: UnusedChecks::default(),
            placements: Placements::default(),
            comparisons: HashMap::default(),
            noted_attributes: HashSet::default(),
            weak_types: Vec::new(),
        }
    }

    pub(crate) fn warn(&mut self, span: Span, warning: Warning, message: impl Into<String>) {
        self.report_notices();
        self.reporter.warn(warning, span, message);
    }

    pub(crate) fn warning_enabled(&self, warning: Warning) -> bool {
        self.reporter.is_enabled(warning)
    }

    /// Runs `work` under other warning settings.
    pub(crate) fn with_warnings<T>(
        &mut self,
        settings: WarningSettings,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.report_notices();
        let outer = std::mem::replace(&mut self.reporter.settings, settings);
        let result = work(self);
        self.report_notices();
        self.reporter.settings = outer;
        result
    }

    pub(crate) fn without_warnings<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with_warnings(WarningSettings::silent(), work)
    }

    /// Reports what look-ups have queued. This is done before each warning and each change of the
    /// settings, so those who look names up need not.
    pub(crate) fn report_notices(&mut self) {
        for notice in std::mem::take(&mut self.types.notices) {
            match notice {
                Notice::Alert { alert, .. } if alert.kind == "warn_on_literal_pattern" => {}
                Notice::Alert { span, what, alert } => {
                    let kind = alert.kind.strip_suffix("_mutable").unwrap_or(&alert.kind);
                    self.reporter.alert(kind, span, format!("{what}\n{}", alert.message));
                }
                Notice::Shadowing { open, namespace, name } => {
                    self.report_shadowing(open, namespace, name);
                }
            }
        }
    }

    /// Runs `work` one level deeper, so that the types it makes can then be generalised.
    pub(crate) fn at_inner_level<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.types.enter_level();
        let result = work(self);
        self.types.leave_level();
        result
    }

    /// A stale interface or an oversized type explains any other error, so it comes first.
    pub(crate) fn unless_fatal<T>(&mut self, span: Span, outcome: Res<T>) -> Res<T> {
        match self.types.take_fatal_error() {
            Some(error) if error.span.is_none() => Err(Box::new(Diagnostic { span, ..*error })),
            Some(error) => Err(error),
            None => outcome,
        }
    }

    /// The error "{found} T1 {expected} T2", with the part that differs.
    pub(crate) fn mismatch_error(
        &mut self,
        env: Env,
        span: Span,
        mismatch: &Mismatch,
        (found, expected): (&str, &str),
    ) -> Box<Diagnostic> {
        Diagnostic::error(span, self.types.explain(env, mismatch, found, expected))
    }
}
