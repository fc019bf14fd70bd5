//! The variance and injectivity of a declaration's parameters: inferred, and checked against the
//! `+`, `-` and `!` that the user wrote.

use mlc_base::{Diagnostic, Span};
use mlc_syntax::{self as syntax, Injectivity, TypeParam};
use mlc_types::{ConstructorArgs, Env, TypeDecl, TypeDeclKind, TypeId, TypeKind, Variance};

use super::occurrences::Occurrences;
use crate::{Res, Typer};

/// What is claimed of a parameter.
#[derive(Clone, Copy)]
pub(crate) struct Annotation {
    pub may_be_positive: bool,
    pub may_be_negative: bool,
    pub injective: bool,
}

impl Annotation {
    pub(crate) fn of_params(params: &[TypeParam]) -> Vec<Annotation> {
        use syntax::Variance::{Contravariant, Covariant, NoVariance};
        let annotation = |param: &TypeParam| Annotation {
            may_be_positive: matches!(param.variance, Covariant | NoVariance),
            may_be_negative: matches!(param.variance, Contravariant | NoVariance),
            injective: param.injectivity == Injectivity::Injective,
        };
        params.iter().map(annotation).collect()
    }

    pub(crate) fn of_variance(variance: Variance) -> Annotation {
        let (may_be_positive, may_be_negative) = variance.upper();
        Annotation { may_be_positive, may_be_negative, injective: false }
    }

    pub(crate) fn upper_bound(self) -> Variance {
        Variance::MAY_POS.when(self.may_be_positive) | Variance::MAY_NEG.when(self.may_be_negative)
    }

    /// The variance of a place that uses all that the annotation allows.
    pub(super) fn lower_bound(self) -> Variance {
        match (self.may_be_positive, self.may_be_negative) {
            (true, true) => Variance::INVARIANT,
            (true, false) => Variance::POS,
            (false, true) => Variance::NEG,
            (false, false) => Variance::INJECTIVE,
        }
    }
}

/// Parameters and the types that depend on them: a whole declaration, or one GADT constructor.
pub(super) struct Case {
    pub params: Vec<TypeId>,
    /// Each with the variance of its place.
    pub parts: Vec<(TypeId, Variance)>,
    /// Whether the annotations, rather than the parts, are what clients may rely on.
    opaque: bool,
    pub is_datatype: bool,
}

fn argument_parts(args: &ConstructorArgs) -> Vec<(TypeId, Variance)> {
    match args {
        ConstructorArgs::Tuple(types) => types.iter().map(|&ty| (ty, Variance::POS)).collect(),
        ConstructorArgs::Record(fields) => {
            let place = |mutable| if mutable { Variance::INVARIANT } else { Variance::POS };
            fields.iter().map(|field| (field.ty, place(field.mutable))).collect()
        }
    }
}

impl Typer {
    pub(crate) fn infer_variance(
        &mut self,
        env: Env,
        decl: &TypeDecl,
        annotations: &[Annotation],
    ) -> Res<Vec<Variance>> {
        let is_datatype = !decl.is_abstract();
        let cases = self.variance_cases(decl, annotations)?;
        if cases.is_empty() {
            let injective =
                |claim: &Annotation| Variance::INJECTIVE.when(claim.injective || is_datatype);
            return Ok(annotations.iter().map(|c| c.upper_bound() | injective(c)).collect());
        }
        let mut result = vec![Variance::UNUSED; annotations.len()];
        for case in &cases {
            let found = Occurrences::of_case(&mut self.types, env, case);
            for ((variance, &param), claim) in result.iter_mut().zip(&case.params).zip(annotations)
            {
                let is_constrained = !found.types.is_var(param);
                *variance = *variance
                    | found.get(param)
                    | claim.upper_bound().when(case.opaque || is_constrained)
                    | claim.lower_bound().when(is_datatype && is_constrained)
                    | Variance::INJECTIVE.when(is_datatype);
            }
        }
        Ok(if is_datatype {
            result.into_iter().map(Variance::strengthen).collect()
        } else {
            result
        })
    }

    pub(crate) fn check_variance(
        &mut self,
        env: Env,
        decl: &TypeDecl,
        annotations: &[Annotation],
        span: Span,
    ) -> Res<()> {
        let cases = self.variance_cases(decl, annotations)?;
        cases.iter().try_for_each(|case| self.check_case(env, case, annotations, span))
    }

    /// None if there is no parameter, or no definition to look at.
    fn variance_cases(&mut self, decl: &TypeDecl, all: &[Annotation]) -> Res<Vec<Case>> {
        if decl.params.is_empty() {
            return Ok(Vec::new());
        }
        let mut whole = Case {
            params: decl.params.to_vec(),
            parts: decl.manifest.iter().map(|&ty| (ty, Variance::POS)).collect(),
            opaque: decl.private,
            is_datatype: !decl.is_abstract(),
        };
        match &decl.kind {
            TypeDeclKind::Abstract | TypeDeclKind::Open if decl.manifest.is_none() => {
                return Ok(Vec::new());
            }
            TypeDeclKind::Abstract | TypeDeclKind::Open => {}
            TypeDeclKind::Record(fields, _) => {
                whole.parts.extend(argument_parts(&ConstructorArgs::Record(fields.clone())));
            }
            TypeDeclKind::Variant(constructors, _) => {
                if constructors.iter().any(|one| one.result.is_some()) {
                    let mut cases = vec![Case { opaque: true, ..whole }];
                    cases.retain(|manifest| !manifest.parts.is_empty());
                    for one in constructors {
                        cases.push(self.constructor_case(
                            &decl.params,
                            &one.args,
                            one.result,
                            all,
                            one.meta.span,
                        )?);
                    }
                    return Ok(cases);
                }
                whole.parts.extend(constructors.iter().flat_map(|one| argument_parts(&one.args)));
            }
        }
        Ok(vec![whole])
    }

    /// A GADT constructor may only instantiate the invariant parameters.
    pub(super) fn constructor_case(
        &mut self,
        params: &[TypeId],
        args: &ConstructorArgs,
        result: Option<TypeId>,
        annotations: &[Annotation],
        span: Span,
    ) -> Res<Case> {
        let parts = argument_parts(args);
        let Some(TypeKind::Constr(_, indices)) = result.map(|result| self.types.kind(result))
        else {
            return Ok(Case { params: params.to_vec(), parts, opaque: true, is_datatype: true });
        };
        for (position, (&index, claim)) in indices.iter().zip(annotations).enumerate() {
            if claim.may_be_positive && claim.may_be_negative {
                continue;
            }
            let mut others = indices[..position].iter().chain(&indices[position + 1..]);
            if !self.types.is_var(index) || others.any(|&other| self.types.occurs_in(index, other))
            {
                let message = "A GADT constructor instantiates a parameter that has a variance";
                return Err(Diagnostic::error(span, message)
                    .hint("A parameter that constructors constrain must be invariant."));
            }
        }
        Ok(Case { params: indices.to_vec(), parts, opaque: true, is_datatype: true })
    }

    pub(super) fn check_case(
        &mut self,
        env: Env,
        case: &Case,
        annotations: &[Annotation],
        span: Span,
    ) -> Res<()> {
        let mut found = Occurrences::of_case(&mut self.types, env, case);
        for (position, (&param, claim)) in (1..).zip(case.params.iter().zip(annotations)) {
            let variance = found.get(param);
            let claimed = claim.upper_bound();
            let exceeds = |bound| variance.has(bound) && !claimed.has(bound);
            let is_variable = found.types.is_var(param);
            let truth = if is_variable && (exceeds(Variance::MAY_POS) || exceeds(Variance::MAY_NEG))
            {
                format!("is declared {}, but is {}", describe(claimed), describe(variance))
            } else if claim.injective && !case.is_datatype && !variance.has(Variance::INJECTIVE) {
                "is declared injective, but cannot be deduced from the type".into()
            } else {
                continue;
            };
            let message = format!("Parameter {position} of this type {truth}");
            return Err(Diagnostic::error(span, message));
        }
        let Some((variable, complaint)) = found.unjustified_variable(case, annotations) else {
            return Ok(());
        };
        let variable = self.types.show_type(env, variable);
        let message = format!("In this definition, the type variable {variable} {complaint}");
        Err(Diagnostic::error(span, message))
    }
}

fn describe(variance: Variance) -> &'static str {
    match variance.upper() {
        (true, true) => "invariant",
        (true, false) => "covariant",
        (false, true) => "contravariant",
        (false, false) => "bivariant",
    }
}
