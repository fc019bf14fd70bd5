//! Constructor patterns, which may bring existential types and equations.

use mlc_base::{Diagnostic, Span, Symbol, Warning};
use mlc_syntax::{self as syn, ClosedFlag, CoreType, Lid, Name, PatternKind as Kind};
use mlc_typedtree::{Pattern, PatternKind};
use mlc_types::{
    Alert, Constructor, ConstructorTag, List, Meta, Path, Relation, TypeDecl, TypeId, Usage,
};

use super::PatternScope;
use crate::attributes::has_attribute;
use crate::expr::constructor_arity_error;
use crate::{Res, Typer};

/// The predefined exceptions whose arguments are only meant for people.
const WITH_MESSAGES: [&str; 5] =
    ["Failure", "Invalid_argument", "Sys_error", "Match_failure", "Assert_failure"];

/// The `a` of `C (type a) (_ : annotation)`.
struct TypeName {
    name: Symbol,
    path: Path,
    target: TypeId,
}

impl Typer {
    pub(super) fn check_constructor_pattern<'a>(
        &mut self,
        scope: &mut PatternScope<'a>,
        pattern: &syn::Pattern,
        name: &Lid,
        argument: Option<&'a (Vec<Name>, Box<syn::Pattern>)>,
        expected: TypeId,
    ) -> Res<PatternKind> {
        let span = pattern.span;
        let constructor =
            self.choose_constructor(scope.gadt.env, name, expected, Usage::MATCHED)?;
        if let (Some(place), false) = (scope.restriction, constructor.existentials.is_empty()) {
            let message =
                format!("{} has existential types, which {place} cannot bind", name.value);
            return Err(Diagnostic::error(span, message).hint("Use \"match\" instead."));
        }
        let names = argument.map_or(&[][..], |(names, _)| names);
        let (argument, annotation) = match argument.map(|(_, argument)| &**argument) {
            Some(syn::Pattern { kind: Kind::Constraint(inner, ty), .. })
                if !names.is_empty() || constructor.args.len() > 1 =>
            {
                (Some(&**inner), Some(&**ty))
            }
            Some(argument) if !names.is_empty() => {
                let message = "A pattern that names existential types needs a type annotation";
                return Err(Diagnostic::error(argument.span, message));
            }
            argument => (argument, None),
        };
        let arguments = self.constructor_arguments(&constructor, pattern, argument)?;
        let first_stamp = self.types.stamps.limit();
        let (mut types, existentials) = self.argument_types(scope, &constructor, span, expected)?;
        if let Some(annotation) = annotation {
            let named;
            (types, named) = self.annotate_arguments(scope, names, annotation, &types)?;
            self.fix_type_names(scope, annotation.span, &named, first_stamp, &existentials)?;
        }
        if constructor.inline_record.is_some() {
            arguments.iter().try_for_each(|argument| refuse_annotated_record(argument))?;
        }
        let typed =
            arguments.into_iter().zip(types).map(|(item, ty)| self.check_pattern(scope, item, ty));
        let typed: Vec<Pattern> = typed.collect::<Res<_>>()?;
        self.warn_of_literal_message(&constructor, &typed);
        Ok(PatternKind::Construct(constructor, typed))
    }

    /// One pattern for each argument of the constructor.
    fn constructor_arguments<'a>(
        &mut self,
        constructor: &Constructor,
        pattern: &syn::Pattern,
        argument: Option<&'a syn::Pattern>,
    ) -> Res<Vec<&'a syn::Pattern>> {
        let arity = constructor.args.len();
        let takes_several = arity > 1 || has_attribute(&pattern.attributes, "explicit_arity");
        let arguments = match argument.map(|argument| (argument, &argument.kind)) {
            None => Vec::new(),
            Some((_, Kind::Tuple(items, closed))) if takes_several => {
                if *closed == ClosedFlag::Open || items.iter().any(|(label, _)| label.is_some()) {
                    let message = "The arguments of a constructor can have neither labels nor ..";
                    return Err(Diagnostic::error(pattern.span, message));
                }
                items.iter().map(|(_, item)| item).collect()
            }
            Some((wildcard, Kind::Any)) => {
                if arity == 0 {
                    let message =
                        format!("{} has no argument for this _ to match.", constructor.name);
                    self.warn(wildcard.span, Warning::WildcardArgToConstantConstr, message);
                }
                vec![wildcard; arity]
            }
            Some((argument, _)) => vec![argument],
        };
        if arguments.len() != arity {
            return Err(constructor_arity_error(constructor, arguments.len(), pattern.span));
        }
        Ok(arguments)
    }

    /// Matches the constructor's result with `expected`. Gives the types of its arguments, and its
    /// existential types.
    fn argument_types(
        &mut self,
        scope: &mut PatternScope,
        constructor: &Constructor,
        span: Span,
        expected: TypeId,
    ) -> Res<(Vec<TypeId>, Vec<TypeId>)> {
        let refines = constructor.generalized && scope.restriction.is_none();
        scope.refines |= refines;
        if refines {
            // An equation may say what the parameters are, but not which type this is.
            let parameters = self.types.children(constructor.result);
            let unknown: Vec<TypeId> = parameters.iter().map(|_| self.types.new_var()).collect();
            let head = self.types.constr_path(constructor.result).unwrap_or(constructor.type_path);
            let head = self.types.constr(head, &unknown);
            self.unify_pattern(scope.gadt.env, span, head, expected)?;
        }
        let mut existentials = Vec::new();
        let arguments = self.with_generic_structure(|typer| -> Relation<_> {
            let expected = typer.types.instance(expected);
            let instance = typer.types.instance_constructor(constructor, Some(&mut scope.gadt));
            existentials = instance.existentials;
            match refines {
                true => typer.types.unify_gadt(&mut scope.gadt, instance.result, expected)?,
                false => typer.types.unify(scope.gadt.env, instance.result, expected)?,
            }
            if !existentials.is_empty() {
                // The hidden types may depend on the parameters, which therefore cannot vary.
                for variable in typer.types.free_variables(None, &[instance.result]) {
                    typer.types.lower_to(scope.gadt.env, scope.gadt.scope, variable)?;
                }
            }
            Ok(instance.args)
        });
        let arguments = arguments.map_err(|why| {
            let mut error = self.pattern_mismatch(scope.gadt.env, span, &why);
            let hint = "To match a GADT, make its index locally abstract: f : type a. a t -> ...";
            error.hints.extend(refines.then(|| hint.into()));
            error
        })?;
        Ok((arguments, existentials))
    }

    /// `C (type names) (_ : annotation)`: the types of the arguments as written. Each name
    /// abbreviates a variable, which the annotation determines.
    fn annotate_arguments(
        &mut self,
        scope: &mut PatternScope,
        names: &[Name],
        annotation: &CoreType,
        arguments: &[TypeId],
    ) -> Res<(Vec<TypeId>, Vec<TypeName>)> {
        let mut named = Vec::new();
        for name in names {
            let (target, meta) = (self.types.new_var(), self.types.meta(name.span));
            let decl = TypeDecl { manifest: Some(target), ..TypeDecl::new_local(meta) };
            let path =
                self.declare_local_type(&mut scope.gadt.env, name.value, scope.gadt.scope, decl);
            named.push(TypeName { name: name.value, path, target });
        }
        let (env, span) = (scope.gadt.env, annotation.span);
        let written = self.pattern_annotation(scope, annotation)?;
        let parts = match arguments {
            [_] => vec![written],
            _ => self
                .tuple_parts(env, written, arguments.iter().map(|_| None))
                .map_err(|why| self.pattern_mismatch(env, span, &why))?,
        };
        for (&part, &argument) in parts.iter().zip(arguments) {
            let part = self.types.instance(part);
            self.unify_pattern(env, span, part, argument)?;
        }
        Ok((parts, named))
    }

    /// Each name must stand for another of the types that the constructor brought, whose stamps
    /// start at `first_stamp`; and if there is a name, each existential type must have one.
    fn fix_type_names(
        &mut self,
        scope: &mut PatternScope,
        span: Span,
        names: &[TypeName],
        first_stamp: usize,
        existentials: &[TypeId],
    ) -> Res<()> {
        let mut targets: Vec<Path> = Vec::new();
        for &TypeName { name, path, target } in names {
            let is_new = |target: &Path| {
                self.types.path_head(*target).stamp as usize >= first_stamp
                    && names.iter().all(|name| name.path != *target)
                    && !targets.contains(target)
            };
            let Some(target) = self.types.constr_path(target).filter(is_new) else {
                let message = format!("{name} must name a type that this constructor introduces");
                return Err(Diagnostic::error(span, message));
            };
            // From now on, every use gets its own copy of the type.
            let manifest = Some(self.types.generic_constr(target, List::new()));
            let decl = TypeDecl { manifest, ..TypeDecl::new_local(Meta::NONE) };
            scope.gadt.env = self.types.add_equation(scope.gadt.env, path, decl.into());
            targets.push(target);
        }
        let is_named =
            |&ty: &TypeId| self.types.constr_path(ty).is_some_and(|path| targets.contains(&path));
        if !names.is_empty() && !existentials.iter().all(is_named) {
            return Err(Diagnostic::error(
                span,
                "This annotation must name every existential type",
            ));
        }
        Ok(())
    }

    /// Whether the argument of the constructor is only meant for people.
    fn carries_message(&self, constructor: &Constructor) -> bool {
        let is_marked = |alert: &Alert| alert.kind == "warn_on_literal_pattern";
        let is_predefined = |path| {
            let root = self.types.path_head(path);
            (self.types.predefined_exception(root).is_some() || root.name == "Stdlib")
                && self.types.path_name(path).trim_start_matches("Stdlib.")
                    == constructor.name.as_str()
        };
        constructor.meta.alerts.iter().any(is_marked)
            || WITH_MESSAGES.contains(&constructor.name.as_str())
                && matches!(constructor.tag, ConstructorTag::Extension(path) if is_predefined(path))
    }

    fn warn_of_literal_message(&mut self, constructor: &Constructor, arguments: &[Pattern]) {
        if let [literal] = arguments
            && self.carries_message(constructor)
            && literal.any(|inner| matches!(inner.kind, PatternKind::Constant(_)))
        {
            let message = "this message is meant for people and may change: do not match on it.";
            self.warn(literal.span, Warning::FragileLiteralPattern, message);
        }
    }
}

/// An annotation could carry the type of an inline record away.
fn refuse_annotated_record(pattern: &syn::Pattern) -> Res<()> {
    mlc_base::with_stack(|| match &pattern.kind {
        Kind::Or(left, right) => refuse_annotated_record(left).and(refuse_annotated_record(right)),
        Kind::Alias(inner, _) => refuse_annotated_record(inner),
        Kind::Constraint(..) => {
            Err(Diagnostic::error(pattern.span, "An inline record cannot have a type annotation"))
        }
        _ => Ok(()),
    })
}
