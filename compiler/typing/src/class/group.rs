//! Groups of classes or class types, and the object types that they define.
//!
//! Inside its group a class is monomorphic: its object type, `#c` and `new c` are unknowns, which
//! are unified with the real ones once its definition has been read.

use std::rc::Rc;

use mlc_base::{Diagnostic, Ident, Span};
use mlc_syntax::{ArgLabel, ClassInfos, VirtualFlag};
use mlc_types::{
    ClassDecl, ClassType, ClassTypeDecl, Env, Group, Item, ItemKind, Level, List, Meta, Path,
    TypeDecl, TypeId, Variance,
};

use super::members::{Members, check_concrete, check_distinct_hashes};
use super::{Owner, name_self, split_parameters, types_of};
use crate::decl::Annotation;
use crate::inclusion::indented;
use crate::{Res, Typer};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Class,
    ClassType,
}

/// The parameters and the body of a type abbreviation.
#[derive(Clone)]
struct Abbreviation {
    params: List<TypeId>,
    body: TypeId,
}

/// One class of a group.
struct Class {
    /// Those of the class, its class type and its object type.
    idents: [Ident; 3],
    object_type: Path,
    form: Form,
    meta: Meta,
    claims: Vec<Annotation>,
    params: List<TypeId>,
    ty: ClassType,
    object: Abbreviation,
    /// `#c`
    open_object: Abbreviation,
    constructor: Option<TypeId>,
    variance: List<Variance>,
}

impl Class {
    fn declaration(&self, Abbreviation { params, body }: &Abbreviation) -> TypeDecl {
        TypeDecl {
            manifest: Some(*body),
            variance: self.variance.clone(),
            ..TypeDecl::new_abstract(params.clone(), self.meta.clone())
        }
    }

    fn items(&self, group: Group) -> impl Iterator<Item = Item> + use<> {
        let (params, path, variance, meta) =
            (self.params.clone(), self.object_type, self.variance.clone(), self.meta.clone());
        let class_type = ClassTypeDecl {
            params: params.clone(),
            ty: split_parameters(&self.ty).1.clone(),
            path,
            hash_type: Rc::new(self.declaration(&self.open_object)),
            variance: variance.clone(),
            meta: meta.clone(),
        };
        let (ty, constructor) = (self.ty.clone(), self.constructor);
        let kinds = [
            ItemKind::Class(Rc::new(ClassDecl { params, ty, path, constructor, variance, meta })),
            ItemKind::ClassType(Rc::new(class_type)),
            ItemKind::Type(Rc::new(self.declaration(&self.object))),
        ];
        let items = self.idents.into_iter().zip(kinds);
        let items = items.skip(usize::from(self.form == Form::ClassType));
        items.map(move |(ident, kind)| Item { group, ..Item::new(ident, kind) })
    }
}

impl Typer {
    /// `labels` gives those of the parameters that a body shows, and `read` its type and place.
    pub(super) fn class_group<T>(
        &mut self,
        env: Env,
        group: &[ClassInfos<T>],
        form: Form,
        labels: fn(&T) -> Vec<ArgLabel>,
        mut read: impl FnMut(&mut Self, Env, Owner, &T) -> Res<(ClassType, Span)>,
    ) -> Res<(Vec<Item>, Env)> {
        let scope = self.types.new_scope();
        self.types.enter_class_level();
        let unknown = |syntax: &ClassInfos<T>| self.unknown_class(syntax, form, scope, labels);
        let mut classes: Vec<Class> = group.iter().map(unknown).collect();
        let mut inner = self.add_classes(env, &classes);
        for (class, syntax) in classes.iter_mut().zip(group) {
            self.with_warning_attributes(&syntax.attributes, |typer| {
                typer.define_class(inner, class, syntax, &mut read)
            })?;
            inner = self.add_classes(inner, std::slice::from_ref(class));
        }
        for class in &mut classes {
            class.open_object = self.open_object_type(class).0;
        }
        self.types.leave_level();

        classes.iter().for_each(|class| self.generalize_class(class));
        let env = self.infer_class_variances(env, &mut classes)?;
        for (class, syntax) in classes.iter().zip(group) {
            self.check_closed_class(env, class)?;
            let object = class.declaration(&class.object);
            self.check_variance(env, &object, &class.claims, class.meta.span)?;
            self.check_self_coercion(env, class)?;
            self.types.take_usage(class.meta.uid);
            self.with_warning_attributes(&syntax.attributes, |typer| {
                typer.watch_type(syntax.name.value, &class.meta);
            });
        }
        let placed = classes.iter().zip(Group::places());
        Ok((placed.flat_map(|(class, place)| class.items(place)).collect(), env))
    }

    fn add_classes(&mut self, env: Env, classes: &[Class]) -> Env {
        let items = classes.iter().flat_map(|class| class.items(Group::First));
        items.fold(env, |env, item| self.types.add_item(env, item.ident, item.kind))
    }

    fn unknown_class<T>(
        &mut self,
        syntax: &ClassInfos<T>,
        form: Form,
        scope: Level,
        labels: fn(&T) -> Vec<ArgLabel>,
    ) -> Class {
        let idents = [(); 3].map(|()| self.types.fresh_ident(syntax.name.value, scope));
        let [class, class_type, object_type] = idents.map(|ident| self.types.ident_path(ident));
        self.classes.undefined.extend([class, class_type]);
        let [object, open_object] = [(); 2].map(|()| Abbreviation {
            params: syntax.params.iter().map(|_| self.types.new_var()).collect(),
            body: Members::new(&mut self.types).signature.self_type,
        });
        let constructor = (syntax.virtual_flag == VirtualFlag::Concrete).then(|| {
            let unknown = self.types.new_var();
            let arrow = |result, label| self.approximate_arrow(label, None, result);
            labels(&syntax.body).into_iter().rfold(unknown, arrow)
        });
        Class {
            idents,
            object_type,
            form,
            meta: self.declaration_meta(syntax.span, &syntax.attributes),
            claims: Annotation::of_params(&syntax.params),
            params: object.params.clone(),
            ty: ClassType::Signature(Rc::new(Members::new(&mut self.types).signature)),
            object,
            open_object,
            constructor,
            variance: syntax.params.iter().map(|_| Variance::UNKNOWN).collect(),
        }
    }

    fn define_class<T>(
        &mut self,
        env: Env,
        class: &mut Class,
        syntax: &ClassInfos<T>,
        read: &mut impl FnMut(&mut Self, Env, Owner, &T) -> Res<(ClassType, Span)>,
    ) -> Res<()> {
        self.reset_type_variables();
        self.types.enter_class_level();
        let params = syntax.params.iter().map(|param| self.type_parameter(&param.ty));
        class.params = params.collect::<Res<Vec<_>>>()?.into();
        let owner = Owner {
            object_type: Some(class.object_type),
            scope: self.types.level(),
            is_virtual: syntax.virtual_flag == VirtualFlag::Virtual,
        };
        let (ty, body_span) = read(self, env, owner, &syntax.body)?;
        Members::resume(&mut self.types, env, ty.signature()).release(
            &mut self.types,
            env,
            owner.scope,
        );
        class.ty = self.completed(env, syntax.span, &ty)?;
        self.types.leave_level();

        check_concrete(body_span, owner, class.ty.signature())?;
        check_distinct_hashes(syntax.span, class.ty.signature())?;
        self.collapse_conjunctions(env, class)?;
        self.generalize_self(env, &class.params, &class.ty);
        for ident in class.idents {
            self.classes.undefined.remove(&self.types.ident_path(ident));
        }
        self.resolve_unknowns(env, class)
    }

    /// A parameter may not be constrained to a tag whose argument has several types.
    fn collapse_conjunctions(&mut self, env: Env, class: &Class) -> Res<()> {
        let mut pairs = Vec::new();
        for &param in &class.params {
            self.types.walk(param, &mut |types, node| {
                for (_, tag) in types.row(node).iter().flat_map(|row| &row.tags) {
                    pairs.extend(tag.argument_types().windows(2).map(|pair| (pair[0], pair[1])));
                }
                true
            });
        }
        pairs.into_iter().try_for_each(|(a, b)| {
            self.types.unify(env, a, b).map_err(|mismatch| {
                let wording = ("In a parameter of this class, a tag has both the type", "and");
                self.mismatch_error(env, class.meta.span, &mismatch, wording)
            })
        })
    }

    /// A new instance of `#c`, and of the class type that has it for self.
    fn open_object_type(&mut self, class: &Class) -> (Abbreviation, ClassType) {
        let (params, ty) = self.types.instance_class(&class.params, &class.ty);
        name_self(&mut self.types, ty.signature(), class.object_type, &params);
        (Abbreviation { params: params.into(), body: ty.signature().self_type }, ty)
    }

    /// Checks the class against what its uses in the group have required of it.
    fn resolve_unknowns(&mut self, env: Env, class: &Class) -> Res<()> {
        let (name, span) = (class.idents[0].name, class.meta.span);
        let unify = |typer: &mut Self, subject: String, defined, used| {
            typer.types.unify(env, defined, used).map_err(|mismatch| {
                typer.mismatch_error(env, span, &mismatch, (&subject, "but it is used as"))
            })
        };
        let unify_params = |typer: &mut Self, defined: &[TypeId], used: &[TypeId]| {
            let subject = || format!("A type parameter of {name} is defined as");
            defined.iter().zip(used).try_for_each(|(&defined, &used)| {
                // The names that the definition gives to its variables prevail.
                if typer.types.is_var(used) && typer.types.is_var(defined) {
                    typer.types.set_kind(used, typer.types.kind(defined));
                }
                unify(typer, subject(), defined, used)
            })
        };

        let (params, ty) = self.types.instance_class(&class.params, &class.ty);
        Members::resume(&mut self.types, env, ty.signature()).close(&mut self.types, env);
        unify_params(self, &params, &class.object.params)?;
        let object = self.types.constr(class.object_type, &class.object.params);
        unify(self, format!("The type {name} stands for"), ty.signature().self_type, object)?;

        let (open, _) = self.open_object_type(class);
        unify_params(self, &open.params, &class.open_object.params)?;
        unify(self, format!("The type #{name} stands for"), open.body, class.open_object.body)?;

        let Some(used) = class.constructor else { return Ok(()) };
        let defined = self.maker_type(&split_parameters(&ty).0, object);
        unify(self, format!("The expression \"new {name}\" has type"), defined, used)
    }

    fn generalize_class(&mut self, class: &Class) {
        let mut types = [&class.params[..], &types_of(&class.ty)].concat();
        for abbreviation in [&class.object, &class.open_object] {
            types.extend(abbreviation.params.iter().chain([&abbreviation.body]));
        }
        types.extend(class.constructor);
        // The nodes that lead to the row of self are generic already, and hide the others.
        let mut seen = mlc_base::HashSet::default();
        while let Some(ty) = types.pop() {
            if self.types.level_of(ty) != mlc_types::GENERIC {
                self.types.generalize(ty);
            } else if seen.insert(self.types.repr(ty)) {
                types.extend(self.types.children(ty));
            }
        }
    }

    /// Gives the environment that has the finished classes.
    fn infer_class_variances(&mut self, env: Env, classes: &mut [Class]) -> Res<Env> {
        for class in classes.iter_mut() {
            class.variance = class.params.iter().map(|_| Variance::UNUSED).collect();
        }
        loop {
            let (inner, mut is_stable) = (self.add_classes(env, classes), true);
            for class in classes.iter_mut() {
                let object = class.declaration(&class.object);
                let found = self.infer_variance(inner, &object, &class.claims)?;
                let joined = found.iter().zip(&class.variance).map(|(&new, &old)| new | old);
                let joined: List<Variance> = joined.collect();
                is_stable &= joined == class.variance;
                class.variance = joined;
            }
            if is_stable {
                return Ok(inner);
            }
        }
    }

    /// The type of a class has no weak variable, and its objects' no variable but the parameters.
    fn check_closed_class(&mut self, env: Env, class: &Class) -> Res<()> {
        let all = self.types.tuple(&[&class.params[..], &types_of(&class.ty)].concat());
        if !self.types.weak_variables(env, all).is_empty() {
            let headline = "The type of this class has variables that cannot be generalized";
            return Err(self.class_error(env, class, headline.into()));
        }
        let signature = class.ty.signature();
        let mut bound = [&class.params[..], &[signature.self_row]].concat();
        let count = self.types.free_variables(None, &bound).len();
        bound.push(signature.self_type);
        let Some(&unbound) = self.types.free_variables(None, &bound).get(count) else {
            return Ok(());
        };
        let mut methods = signature.methods.iter().filter(|(_, method)| method.private.is_none());
        let culprit = methods.find(|(_, method)| {
            let mut found = false;
            self.types.walk(method.ty, &mut |types, node| {
                found |= types.same(node, unbound);
                !types.same(node, signature.self_type)
            });
            found
        });
        let place = culprit.map_or("self".into(), |(name, _)| format!("the method {name}"));
        let headline = format!("A type variable of {place} is unbound in this class");
        Err(self.class_error(env, class, headline).hint(
            "Annotate it with a type, quantify the variable ('a. ...), or make it a parameter.",
        ))
    }

    fn class_error(&mut self, env: Env, class: &Class, headline: String) -> Box<Diagnostic> {
        let shown = class.items(Group::First).next().map(|item| self.types.show_item(env, &item));
        let shown = indented(&shown.unwrap_or_default());
        Diagnostic::error(class.meta.span, format!("{headline}:\n{shown}"))
    }

    /// `(self :> c)` is taken on trust inside `c`: it holds if every heir is a subtype of `c`.
    fn check_self_coercion(&mut self, env: Env, class: &Class) -> Res<()> {
        let Some(span) = self.classes.self_coercions.remove(&class.object_type) else {
            return Ok(());
        };
        let (heir, ty) = self.open_object_type(class);
        let object = self.types.constr(class.object_type, &heir.params);
        let holds = self.types.subtype(env, heir.body, object).is_ok_and(|equalities| {
            equalities.into_iter().all(|(a, b)| self.types.unify(env, a, b).is_ok())
        });
        if holds && self.types.is_var(self.types.row_end(ty.signature().self_row)) {
            return Ok(());
        }
        Err(self_coercion_error(span, class))
    }
}

fn self_coercion_error(span: Span, class: &Class) -> Box<Diagnostic> {
    let name = class.idents[0].name;
    Diagnostic::error(span, format!("Self cannot be coerced to {name}"))
        .hint("A method takes the type of self as an argument, so an heir may not be a subtype.")
}
