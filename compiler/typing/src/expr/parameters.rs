//! Which argument of an application goes to which parameter.

use mlc_base::{Diagnostic, HashSet, Span, Warning};
use mlc_syntax::{self as syn, ArgLabel};
use mlc_typedtree::Argument;
use mlc_types::{Arrow, Env, Path, TypeId, TypeKind};

use super::Site;
use super::apply::{Callee, MANY_PARAMETERS};
use crate::pending::Pending;
use crate::{Res, Typer};

/// An argument as it is written.
type Written<'a> = (ArgLabel, &'a syn::Expression);

/// What a parameter receives.
enum Supply<'a> {
    /// An argument of the parameter's type.
    Argument(&'a syn::Expression),
    /// `~label:e` for an optional parameter.
    Wrapped(&'a syn::Expression),
    /// An argument from which the parameter was guessed.
    Guessed(&'a syn::Expression),
    /// `None`, for an optional parameter that a later argument passes over.
    Default,
    /// Nothing yet.
    Skipped,
}

/// An application while its arguments are matched with parameters.
struct Call<'a> {
    callee: &'a Callee,
    remaining: Pending<Written<'a>>,
    parameters: Vec<(ArgLabel, TypeId, Supply<'a>)>,
    /// The type of the function after `parameters`.
    rest: TypeId,
}

impl Typer {
    /// The typed arguments, in the order of the parameters, and the type of the result.
    pub(crate) fn apply_arguments<'a>(
        &mut self,
        env: Env,
        callee: &'a Callee,
        written: impl Iterator<Item = Written<'a>>,
    ) -> Res<(Vec<Argument>, TypeId)> {
        let remaining = Pending::new(written.map(|argument| (argument.0.name(), argument)));
        let mut call = Call { callee, remaining, parameters: Vec::new(), rest: callee.function.ty };
        let by_position = self.types.ignore_labels || self.omits_all_labels(env, &call);
        while call.remaining.first().is_some()
            && let TypeKind::Arrow(arrow @ Arrow { known: true, .. }) =
                self.types.head(env, call.rest)
        {
            let supply = self.supply(env, &mut call, arrow.label, by_position)?;
            call.parameters.push((arrow.label, arrow.param, supply));
            call.rest = arrow.result;
        }
        while let Some((label, argument)) = call.remaining.take_first() {
            let arrow = self.guess_parameter(env, &call, (label, argument))?;
            call.parameters.push((label, arrow.param, Supply::Guessed(argument)));
            call.rest = arrow.result;
        }
        let result = self.residual_type(&call);
        let mut arguments = Vec::with_capacity(call.parameters.len());
        for (label, ty, supply) in call.parameters {
            let value = match supply {
                Supply::Argument(argument) => Some(self.check_argument(env, argument, ty)?),
                Supply::Wrapped(argument) => Some(self.check_wrapped_argument(env, argument, ty)?),
                Supply::Guessed(argument) => Some(self.check(env, argument, ty)?),
                Supply::Default => Some(self.option_value(env, None, ty)),
                Supply::Skipped => None,
            };
            arguments.push(Argument { label, value });
        }
        Ok((arguments, result))
    }

    /// The labels of the parameters, and whether the result is unknown and so may take more.
    pub(super) fn parameter_labels(&mut self, env: Env, mut ty: TypeId) -> (Vec<ArgLabel>, bool) {
        let mut labels = Vec::new();
        let mut seen = HashSet::default();
        self.inspect(env, |types| {
            loop {
                ty = types.expand_head(env, ty);

                match types.kind_ref(ty) {
                    TypeKind::Arrow(arrow) if labels.len() < MANY_PARAMETERS || seen.insert(ty) => {
                        labels.push(arrow.label);
                        ty = arrow.result;
                    }
                    _ => return (labels, types.is_var(ty)),
                }
            }
        })
    }

    /// A total application may leave out all labels, and then goes by position.
    fn omits_all_labels(&mut self, env: Env, call: &Call) -> bool {
        let Some(count) = call.remaining.count_if_unlabelled() else { return false };
        let (mut labels, may_take_more) = self.parameter_labels(env, call.rest);
        labels.retain(|label| !label.is_optional());
        if may_take_more || labels.len() != count {
            return false;
        }
        let names: Vec<&str> = labels.iter().filter_map(|l| Some(l.name()?.as_str())).collect();
        if !names.is_empty() {
            let message = format!("this application leaves out the labels ~{}.", names.join(", ~"));
            self.warn(call.callee.span, Warning::LabelsOmitted, message);
        }
        !names.is_empty()
    }

    /// Takes from the remaining arguments what the parameter `label` receives.
    fn supply<'a>(
        &mut self,
        env: Env,
        call: &mut Call<'a>,
        label: ArgLabel,
        by_position: bool,
    ) -> Res<Supply<'a>> {
        let mut name = label.name();
        if label.is_optional() && !call.remaining.has(name) && call.remaining.has(None) {
            return Ok(Supply::Default);
        }
        if by_position
            && let Some((given, argument)) = call.remaining.first()
            && given.name() != name
        {
            if label.is_optional() || given != ArgLabel::Nolabel {
                return Err(self.wrong_label(env, call.rest, given, argument.span));
            }
            name = None;
        }
        let Some((given, argument)) = call.remaining.take(name) else { return Ok(Supply::Skipped) };
        if given.is_optional() && !label.is_optional() {
            let message = format!("the parameter {label} is not optional.");
            self.warn(argument.span, Warning::NonoptionalLabel, message);
        }
        Ok(match label.is_optional() && !given.is_optional() {
            true => Supply::Wrapped(argument),
            false => Supply::Argument(argument),
        })
    }

    /// The next parameter, where the function's type is known only from its applications.
    fn guess_parameter(&mut self, env: Env, call: &Call, (label, argument): Written) -> Res<Arrow> {
        match self.types.head(env, call.rest) {
            TypeKind::Var(_) => {
                if call.callee.never_returns {
                    let message = "the function never returns, so it will not use this argument.";
                    self.warn(argument.span, Warning::IgnoredExtraArgument, message);
                }
                let param = self.unknown_parameter(label);
                let arrow = Arrow { label, param, result: self.types.new_var(), known: false };
                let guess = self.types.new_type(TypeKind::Arrow(arrow));
                self.unify_at(Site { env, span: call.callee.span, expected: guess }, call.rest)?;
                Ok(arrow)
            }
            TypeKind::Arrow(arrow) if arrow.label == label => Ok(arrow),
            TypeKind::Arrow(arrow)
                if self.types.ignore_labels
                    && label == ArgLabel::Nolabel
                    && !arrow.label.is_optional() =>
            {
                Ok(arrow)
            }
            _ => Err(self.surplus_argument(env, call, (label, argument))),
        }
    }

    pub(super) fn unknown_parameter(&mut self, label: ArgLabel) -> TypeId {
        let unknown = self.types.new_var();
        if label.is_optional() { self.types.constr(Path::OPTION, &[unknown]) } else { unknown }
    }

    /// The type of the application so far: it still takes the parameters that were skipped.
    fn residual_type(&mut self, call: &Call) -> TypeId {
        let skipped =
            call.parameters.iter().filter(|(.., supply)| matches!(supply, Supply::Skipped));
        skipped.rfold(call.rest, |result, &(label, ty, _)| self.types.arrow(label, ty, result))
    }

    fn surplus_argument(
        &mut self,
        env: Env,
        call: &Call,
        (label, argument): Written,
    ) -> Box<Diagnostic> {
        let (function, residual, span) =
            (&call.callee.function, self.residual_type(call), argument.span);
        let (labels, may_take_more) = self.parameter_labels(env, call.rest);
        if !labels.is_empty() && (may_take_more || labels.contains(&label)) {
            let message = "This function is applied to labels in another order than elsewhere";
            return Diagnostic::error(call.callee.span, message)
                .hint("Labels commute only when the function's type is known: annotate it.");
        }
        if matches!(self.types.head(env, residual), TypeKind::Arrow(_)) {
            return self.wrong_label(env, residual, label, span);
        }
        let subject = self.describe(function).unwrap_or_else(|| "This expression".into());
        let ty = self.types.show_type(env, function.ty);
        if call.parameters.is_empty() {
            let message =
                format!("{subject} has type {ty}\nIt is not a function, so it cannot be applied");
            let mut error = Diagnostic::error(call.callee.span, message);
            error
                .hints
                .extend(self.non_function_hint(env, function.ty, argument).map(String::from));
            return error;
        }
        let whole = Span { start: call.callee.span.start.min(span.start), ghost: false, ..span };
        Diagnostic::error(whole, format!("{subject} has type {ty}\nIt is given too many arguments"))
            .note(span, "This argument is one too many")
            .hint(self.surplus_hint(env, function.ty, call.rest))
    }

    fn wrong_label(
        &mut self,
        env: Env,
        ty: TypeId,
        label: ArgLabel,
        span: Span,
    ) -> Box<Diagnostic> {
        let argument = match label {
            ArgLabel::Nolabel => "without a label".to_string(),
            ArgLabel::Labelled(name) => format!("labelled ~{name}"),
            ArgLabel::Optional(name) => format!("labelled ?{name}"),
        };
        let names = self.parameter_labels(env, ty).0.into_iter().filter_map(ArgLabel::name);
        let error = self.type_error(env, span, ty, |ty| {
            format!("The function applied here has type {ty}\nIt takes no argument {argument}")
        });
        match label.name() {
            Some(name) => error.suggest(&name, names.map(|name| name.as_str())),
            None => error,
        }
    }
}
