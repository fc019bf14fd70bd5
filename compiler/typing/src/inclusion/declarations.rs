//! Inclusion of the declarations of values, types and extension constructors.
//!
//! A failure is a sentence that says how the first declaration differs from the second.

use mlc_base::Symbol;
use mlc_types::{
    ConstructorArgs, ConstructorDecl, Env, ExtensionDecl, FieldDecl, Meta, Path, RecordRepr,
    TypeDecl, TypeDeclKind, TypeId, Usage, ValueDecl, ValueKind, Variance,
};

use super::Inclusion;

pub(super) type Verdict = Result<(), String>;

/// The parameters of the two declarations, which correspond in order.
pub(super) type Params<'a> = [&'a [TypeId]; 2];

pub(super) fn require(condition: bool, reason: impl FnOnce() -> String) -> Verdict {
    if condition { Ok(()) } else { Err(reason()) }
}

fn export_usage(private: bool) -> Usage {
    if private { Usage::EXPORTED_PRIVATE } else { Usage::EXPORTED }
}

/// Of the alerts of a field, only these must not be dropped.
fn mutation_alerts(meta: &Meta) -> Meta {
    let alerts = meta.alerts.iter().filter(|alert| alert.kind == "deprecated_mutable");
    Meta { alerts: alerts.copied().collect(), ..Meta::NONE }
}

impl Inclusion<'_> {
    pub(super) fn values(&mut self, env: Env, found: &ValueDecl, expected: &ValueDecl) -> Verdict {
        self.types.more_general(env, true, found.ty, expected.ty).map_err(|mismatch| {
            self.types.explain(env, &mismatch, "The type", "is not compatible with the type")
        })?;
        match (&found.kind, &expected.kind) {
            (ValueKind::Primitive(own), ValueKind::Primitive(other)) => {
                require(own == other, || "Their names, arities or attributes differ.".into())
            }
            (_, ValueKind::Primitive(_)) => Err("The first is not an external.".into()),
            _ => Ok(()),
        }
    }

    /// `found` is the declaration of `path`.
    pub(crate) fn type_decls(
        &mut self,
        env: Env,
        path: Path,
        found: &TypeDecl,
        expected: &TypeDecl,
    ) -> Verdict {
        let same_arity = found.params.len() == expected.params.len();
        require(same_arity, || "They have different numbers of parameters.".into())?;
        let reveals =
            !expected.is_abstract() || (found.is_abstract() && expected.manifest.is_some());
        require(!(found.private && !expected.private && reveals), || {
            "A private type would be revealed.".into()
        })?;
        self.manifests(env, path, found, expected)?;
        self.definitions(env, found, expected)?;
        if expected.is_abstract() && expected.manifest.is_none() {
            require(found.immediacy >= expected.immediacy, || {
                "The first is not known to be immediate.".into()
            })?;
        }
        require(self.variances_agree(found, expected), || {
            "The variance or injectivity of their parameters differs.".into()
        })
    }

    /// Whether the types are pairwise equal when the parameters are identified.
    pub(super) fn equal_under(&mut self, env: Env, params: Params, types: Params) -> Verdict {
        let [left, right] = [0, 1].map(|side| [params[side], types[side]].concat());
        self.types.equal(env, true, &left, &right).map_err(|mismatch| {
            self.types.explain(env, &mismatch, "The type", "is not equal to the type")
        })
    }

    fn manifests(
        &mut self,
        env: Env,
        path: Path,
        found: &TypeDecl,
        expected: &TypeDecl,
    ) -> Verdict {
        let params = [&*found.params, &*expected.params];
        self.equal_under(env, params, [&[], &[]])
            .map_err(|reason| format!("Their parameters differ.\n{reason}"))?;
        let Some(other) = expected.manifest else { return Ok(()) };
        let Some(mut own) = found.manifest else {
            let own = self.types.generic_constr(path, expected.params.clone());
            return self.equal_under(env, [params[1]; 2], [&[own], &[other]]);
        };
        if let Some(verdict) = self.private_rows(env, params, own, other) {
            return verdict;
        }
        let verdict = self.equal_under(env, params, [&[own], &[other]]);
        // A private abbreviation may also stand for what the first type is a private name of.
        while verdict.is_err() && expected.private && expected.is_abstract() {
            let head = self.types.expand_head(env, own);
            let Some(revealed) = self.types.expand_once_private(env, head) else { break };
            own = revealed;
            if self.equal_under(env, params, [&[own], &[other]]).is_ok() {
                return Ok(());
            }
        }
        verdict
    }

    fn definitions(&mut self, env: Env, found: &TypeDecl, expected: &TypeDecl) -> Verdict {
        let params = [&*found.params, &*expected.params];
        let usage = export_usage(expected.private);
        let same_layout = match (&found.kind, &expected.kind) {
            (_, TypeDeclKind::Abstract) | (TypeDeclKind::Open, TypeDeclKind::Open) => true,
            (TypeDeclKind::Variant(own, own_repr), TypeDeclKind::Variant(other, other_repr)) => {
                same_names("constructor", own, other, |constructor| constructor.name)?;
                for (own, other) in own.iter().zip(other) {
                    self.mark_used(&own.meta, usage);
                    self.report_dropped_alerts(own.name, &own.meta, &other.meta);
                    self.constructors(env, params, own, other)?;
                }
                own_repr == other_repr
            }
            (TypeDeclKind::Record(own, own_repr), TypeDeclKind::Record(other, other_repr)) => {
                self.fields(env, params, own, other, usage)?;
                let is_flat = |repr: &RecordRepr| *repr == RecordRepr::Float;
                require(is_flat(own_repr) == is_flat(other_repr), || {
                    "Only one of them is a flat record of floats.".into()
                })?;
                found.unboxed_argument().is_some() == expected.unboxed_argument().is_some()
            }
            _ => {
                return Err(format!(
                    "The first is {}, the second {}.",
                    kind(found),
                    kind(expected)
                ));
            }
        };
        require(same_layout, || "Only one of them is unboxed.".into())
    }

    fn constructors(
        &mut self,
        env: Env,
        params: Params,
        found: &ConstructorDecl,
        expected: &ConstructorDecl,
    ) -> Verdict {
        let args = [&found.args, &expected.args];
        let verdict = match (found.result, expected.result) {
            (None, None) => self.arguments(env, params, args),
            (Some(own), Some(other)) => self.arguments(env, [&[own], &[other]], args),
            _ => Err("Only one of them has a result type.".into()),
        };
        verdict.map_err(|reason| format!("The constructors {} differ.\n{reason}", found.name))
    }

    fn arguments(&mut self, env: Env, params: Params, args: [&ConstructorArgs; 2]) -> Verdict {
        match args {
            [ConstructorArgs::Tuple(own), ConstructorArgs::Tuple(other)] => {
                require(own.len() == other.len(), || {
                    format!("Their numbers of arguments are {} and {}.", own.len(), other.len())
                })?;
                self.equal_under(env, params, [own, other])
            }
            [ConstructorArgs::Record(own), ConstructorArgs::Record(other)] => {
                self.fields(env, params, own, other, Usage::EXPORTED)
            }
            _ => Err("Only one of them has an inline record.".into()),
        }
    }

    fn fields(
        &mut self,
        env: Env,
        params: Params,
        found: &[FieldDecl],
        expected: &[FieldDecl],
        usage: Usage,
    ) -> Verdict {
        same_names("field", found, expected, |field| field.name)?;
        for (own, other) in found.iter().zip(expected) {
            let name = own.name;
            self.mark_used(&own.meta, usage);
            self.report_dropped_alerts(name, &mutation_alerts(&own.meta), &other.meta);
            require(own.mutable == other.mutable, || format!("Only one field {name} is mutable."))?;
            require(own.atomic == other.atomic, || format!("Only one field {name} is atomic."))?;
        }
        // Compared all at once, since the fields of an inline record may share existentials.
        let [own, other] = [found, expected].map(|all| Vec::from_iter(all.iter().map(|f| f.ty)));
        self.equal_under(env, params, [&own, &other]).map_err(|reason| {
            let differs = |(own, other): &(&FieldDecl, &FieldDecl)| {
                self.equal_under(env, params, [&[own.ty], &[other.ty]]).is_err()
            };
            match found.iter().zip(expected).find(differs) {
                Some((field, _)) => format!("The fields {} differ.\n{reason}", field.name),
                None => reason,
            }
        })
    }

    fn variances_agree(&self, found: &TypeDecl, expected: &TypeDecl) -> bool {
        let is_opaque = expected.is_abstract() && expected.manifest.is_none();
        let is_open = |decl: &TypeDecl| matches!(decl.kind, TypeDeclKind::Open);
        if !is_opaque && !found.private && !is_open(found) {
            return true;
        }
        let agrees = |((own, other), &param): ((&Variance, &Variance), &TypeId)| {
            if is_opaque || expected.private {
                let upper = [Variance::MAY_POS, Variance::MAY_NEG];
                let lower = [Variance::POS, Variance::NEG, Variance::INJECTIVE];
                upper.into_iter().all(|bound| !own.has(bound) || other.has(bound))
                    && lower.into_iter().all(|bound| !other.has(bound) || own.has(bound))
            } else if (is_open(expected) && expected.manifest.is_none())
                || !self.types.is_var(param)
            {
                own.upper() == other.upper()
            } else {
                true
            }
        };
        found.variance.iter().zip(&expected.variance).zip(&expected.params).all(agrees)
    }

    pub(super) fn extensions(
        &mut self,
        env: Env,
        name: Symbol,
        found: &ExtensionDecl,
        expected: &ExtensionDecl,
    ) -> Verdict {
        self.mark_used(&found.meta, export_usage(expected.private));
        let params = [&*found.type_params, &*expected.type_params];
        require(params[0].len() == params[1].len(), || "They extend different types.".into())?;
        let [own, other] = [found, expected]
            .map(|e| self.types.generic_constr(e.type_path, e.type_params.clone()));
        self.equal_under(env, params, [&[own], &[other]])?;
        let [own, other] = [found, expected].map(|extension| {
            let ExtensionDecl { args, result, meta, .. } = extension.clone();
            ConstructorDecl { name, args, result, meta }
        });
        self.constructors(env, params, &own, &other)?;
        require(!found.private || expected.private, || {
            "A private constructor would be revealed.".into()
        })
    }
}

fn kind(decl: &TypeDecl) -> &'static str {
    match decl.kind {
        TypeDeclKind::Abstract => "abstract",
        TypeDeclKind::Record(..) => "a record",
        TypeDeclKind::Variant(..) => "a variant",
        TypeDeclKind::Open => "extensible",
    }
}

fn same_names<T>(noun: &str, found: &[T], expected: &[T], name: fn(&T) -> Symbol) -> Verdict {
    if found.iter().map(name).eq(expected.iter().map(name)) {
        return Ok(());
    }
    let position = found.iter().zip(expected).take_while(|(a, b)| name(a) == name(b)).count();
    let extra = |side: &[T], other: &[T]| {
        side.get(position).map(name).filter(|&one| other.iter().all(|item| name(item) != one))
    };
    Err(match (extra(found, expected), extra(expected, found)) {
        (Some(own), Some(other)) => format!("The {noun} {own} is named {other} in the second."),
        (Some(own), None) => format!("The {noun} {own} is only in the first."),
        (None, Some(other)) => format!("The {noun} {other} is only in the second."),
        (None, None) => format!("Their {noun}s are not in the same order."),
    })
}
