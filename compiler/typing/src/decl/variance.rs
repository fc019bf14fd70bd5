//! The variance and injectivity of a declaration's parameters: inferred, and checked against the
//! `+`, `-` and `!` that the user wrote.

use mlc_base::{Diagnostic, HashMap, HashSet, Span, with_stack};
use mlc_syntax::{self as syntax, Injectivity, TypeParam};
use mlc_types::{
    ConstructorArgs, Env, Tag, TypeDecl, TypeDeclKind, TypeId, TypeKind, Types, Variance,
};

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
    fn lower_bound(self) -> Variance {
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
    params: Vec<TypeId>,
    /// Each with the variance of its place.
    parts: Vec<(TypeId, Variance)>,
    /// Whether the annotations, rather than the parts, are what clients may rely on.
    opaque: bool,
    is_datatype: bool,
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

/// The variance of the places where each node occurs.
struct Occurrences<'a> {
    types: &'a mut Types,
    env: Env,
    places: HashMap<TypeId, Variance>,
}

impl<'a> Occurrences<'a> {
    fn of_case(types: &'a mut Types, env: Env, case: &Case) -> Occurrences<'a> {
        let mut found = Occurrences { types, env, places: HashMap::default() };
        case.parts.iter().for_each(|&(ty, variance)| found.add(ty, variance));
        for &param in case.params.iter().filter(|_| !case.is_datatype) {
            if !found.types.is_var(param) && found.is_determined(param, &mut HashSet::default()) {
                found.add(param, Variance::INJECTIVE);
            }
        }
        found
    }

    fn get(&self, ty: TypeId) -> Variance {
        self.places.get(&self.types.repr(ty)).copied().unwrap_or_default()
    }

    fn add(&mut self, ty: TypeId, variance: Variance) {
        let known = self.get(ty);
        if known.has(variance) {
            return;
        }
        let variance = variance | known;
        self.places.insert(self.types.repr(ty), variance);
        with_stack(|| self.add_children(ty, variance));
    }

    fn add_children(&mut self, ty: TypeId, variance: Variance) {
        match self.types.kind(ty) {
            TypeKind::Arrow(arrow) => {
                self.add(arrow.param, variance.flip());
                self.add(arrow.result, variance);
            }
            TypeKind::Constr(_, args) if args.is_empty() => {}
            TypeKind::Constr(path, args) => match self.types.find_type(self.env, path) {
                Some(decl) => {
                    for (&arg, &inner) in args.iter().zip(&decl.variance) {
                        self.add(arg, variance.compose(inner));
                    }
                }
                None => args.iter().for_each(|&arg| self.add(arg, Variance::UNKNOWN)),
            },
            TypeKind::Package(_, constraints) => {
                let inner = variance.compose(Variance::INVARIANT);
                constraints.iter().for_each(|&(_, ty)| self.add(ty, inner));
            }
            TypeKind::Variant(_) => self.add_tags(ty, variance),
            TypeKind::Object(body, _) | TypeKind::Poly(body, _) => self.add(body, variance),
            _ => self.types.children(ty).into_iter().for_each(|child| self.add(child, variance)),
        }
    }

    fn add_tags(&mut self, variant: TypeId, variance: Variance) {
        let Some(row) = self.types.row(variant) else { return };
        for (_, tag) in &row.tags {
            match tag {
                Tag::Present(Some(arg)) => self.add(*arg, variance),
                // The tag may vanish, so its arguments do not surely occur.
                Tag::Possible(tag) => {
                    tag.args.iter().for_each(|&arg| self.add(arg, variance & Variance::UNKNOWN));
                }
                Tag::Present(None) | Tag::Absent => {}
            }
        }
        self.add(row.more, variance);
    }

    /// Whether all the variables that matter in `ty` occur in injective places.
    fn is_determined(&mut self, ty: TypeId, seen: &mut HashSet<TypeId>) -> bool {
        if !seen.insert(self.types.repr(ty)) || self.get(ty).has(Variance::INJECTIVE) {
            return true;
        }
        if self.types.is_var(ty) {
            return false;
        }
        let before = seen.clone();
        let children = self.types.children(ty);
        if with_stack(|| children.into_iter().all(|child| self.is_determined(child, seen))) {
            return true;
        }
        *seen = before;
        let expanded = self.types.expand_head(self.env, ty);
        !self.types.same(expanded, ty) && self.is_determined(expanded, seen)
    }

    /// A variable inside a constrained parameter may be used only as the parameter surely uses it.
    fn unjustified_variable(
        &mut self,
        case: &Case,
        annotations: &[Annotation],
    ) -> Option<(TypeId, &'static str)> {
        let mut inner = self.types.free_variables(None, &case.params);
        inner.retain(|&variable| !case.params.iter().any(|&p| self.types.same(p, variable)));
        if inner.is_empty() {
            return None;
        }
        let mut promised =
            Occurrences { types: self.types, env: self.env, places: HashMap::default() };
        for (&param, claim) in case.params.iter().zip(annotations) {
            if !promised.types.is_var(param) {
                promised.add(param, claim.lower_bound());
            }
        }
        let promised = promised.places;
        let mut seen = HashSet::default();
        let mut pending: Vec<TypeId> = case.parts.iter().rev().map(|&(ty, _)| ty).collect();
        while let Some(ty) = pending.pop() {
            let ty = self.types.repr(ty);
            if !seen.insert(ty) {
                continue;
            }
            let is_equal = |(other, _): &(&TypeId, _)| {
                self.types.equal(self.env, false, &[ty], &[**other]).is_ok()
            };
            let sure = promised.iter().filter(is_equal).fold(Variance::UNUSED, |a, (_, &b)| a | b);
            let (positive, negative) = self.get(ty).upper();
            if (!positive || sure.has(Variance::POS)) && (!negative || sure.has(Variance::NEG)) {
                continue;
            }
            if inner.contains(&ty) {
                return Some(match sure.has(Variance::INJECTIVE) {
                    true => (ty, "has a variance that the type parameters do not reflect"),
                    false => (ty, "cannot be deduced from the type parameters"),
                });
            }
            pending.extend(self.types.children(ty));
        }
        None
    }
}
