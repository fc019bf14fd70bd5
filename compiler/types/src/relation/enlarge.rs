//! The guess that `(e :> t)` makes of the type of `e`: `t`, with its rows opened.
//!
//! As the manual says, it goes through at most two abbreviations that hide objects or variants.

use std::rc::Rc;

use mlc_base::with_stack;

use crate::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Unchanged,
    /// Only the recursive occurrences of a class were replaced.
    Equivalent,
    Changed,
}

#[derive(Clone, Copy)]
struct Place {
    positive: bool,
    /// Expanding an abbreviation spends it when it is even, opening a row when it is odd.
    fuel: u32,
    /// Where the ancestors that count as a cycle start.
    first_ancestor: usize,
}

struct Enlarger<'a> {
    types: &'a mut Types,
    env: Env,
    ancestors: Vec<TypeId>,
    /// The self types of the classes being opened, and what replaces them.
    selves: Vec<(TypeId, TypeId)>,
    cut_short: bool,
}

impl Types {
    /// For `(_ :> ty)`: a type whose instances are subtypes of `ty`, and whether it was cut short.
    pub fn enlarge(&mut self, env: Env, ty: TypeId) -> (TypeId, bool) {
        self.as_one_operation(env, |types| {
            let (ancestors, selves) = Default::default();
            let mut enlarger = Enlarger { types, env, ancestors, selves, cut_short: false };
            let (ty, _) =
                enlarger.enlarge(ty, Place { positive: true, fuel: 4, first_ancestor: 0 });
            (ty, enlarger.cut_short)
        })
    }
}

impl Enlarger<'_> {
    fn enlarge(&mut self, ty: TypeId, place: Place) -> (TypeId, Outcome) {
        let ty = self.types.repr(ty);
        if self.ancestors[place.first_ancestor..].contains(&ty) {
            self.cut_short = true;
            return (ty, Outcome::Unchanged);
        }
        self.ancestors.push(ty);
        let result = with_stack(|| self.enlarge_node(ty, place));
        self.ancestors.pop();
        result.filter(|result| result.1 != Outcome::Unchanged).unwrap_or((ty, Outcome::Unchanged))
    }

    fn enlarge_node(&mut self, ty: TypeId, place: Place) -> Option<(TypeId, Outcome)> {
        let flipped = Place { positive: !place.positive, ..place };
        let mut outcome = Outcome::Unchanged;
        let mut part = |this: &mut Self, ty, place| {
            let (ty, part_outcome) = this.enlarge(ty, place);
            outcome = outcome.max(part_outcome);
            ty
        };
        let kind = match self.types.kind(ty) {
            TypeKind::Var(_) => {
                let own = self.selves.iter().find(|own| place.positive && own.0 == ty)?;
                self.cut_short = true;
                return Some((own.1, Outcome::Equivalent));
            }
            TypeKind::Nil if place.positive => {
                return Some((self.types.new_var(), Outcome::Changed));
            }
            TypeKind::Nil => {
                self.cut_short = true;
                return None;
            }
            TypeKind::Univar(_) | TypeKind::Package(..) => return None,
            TypeKind::Variant(_) => return self.enlarge_variant(ty, place),
            TypeKind::Constr(path, args) => return self.enlarge_constr(ty, path, &args, place),
            TypeKind::Arrow(arrow) => {
                let (param, result) =
                    (part(self, arrow.param, flipped), part(self, arrow.result, place));
                TypeKind::Arrow(Arrow { param, result, known: true, ..arrow })
            }
            TypeKind::Tuple(items) => TypeKind::Tuple(
                items.iter().map(|&(label, item)| (label, part(self, item, place))).collect(),
            ),
            TypeKind::Object(..) if self.is_open(ty) => return None,
            TypeKind::Object(fields, _) => {
                let inside = self.inside_row(place);
                TypeKind::Object(part(self, fields, inside), None)
            }
            TypeKind::Field(method, rest) => {
                let method = Method { ty: part(self, method.ty, place), ..method };
                TypeKind::Field(method, part(self, rest, place))
            }
            TypeKind::Poly(body, univars) => TypeKind::Poly(part(self, body, place), univars),
        };
        Some((self.types.new_type(kind), outcome))
    }

    fn is_open(&self, object: TypeId) -> bool {
        !matches!(self.types.kind_ref(self.types.row_end(object)), TypeKind::Nil)
    }

    fn inside_row(&self, place: Place) -> Place {
        match place.fuel % 2 {
            1 => Place { fuel: place.fuel - 1, first_ancestor: self.ancestors.len() - 1, ..place },
            _ => place,
        }
    }

    fn enlarge_constr(
        &mut self,
        ty: TypeId,
        path: Path,
        args: &[TypeId],
        place: Place,
    ) -> Option<(TypeId, Outcome)> {
        let expansion = self.types.expand_finished(self.env, ty);
        match expansion.filter(|&expansion| !self.types.has_private_row(expansion)) {
            Some(expansion) if place.fuel > 0 => {
                let place = Place { fuel: (place.fuel - 1) | 1, ..place };
                let is_class = place.positive
                    && matches!(self.types.kind_ref(expansion), TypeKind::Object(..))
                    && !self.is_open(expansion);
                let class = is_class.then(|| self.enlarge_class(ty, path, args, place)).flatten();
                return class.or_else(|| Some(self.enlarge(expansion, place)));
            }
            Some(_) => self.cut_short = true,
            None => {}
        }
        let mut outcome = Outcome::Unchanged;
        let places = args.iter().zip(self.types.variances(self.env, path));
        let enlarge_argument = |(&arg, variance): (&TypeId, Variance)| {
            let (arg, arg_outcome) = match variance.upper() {
                (true, true) => (arg, Outcome::Unchanged),
                (true, false) => self.enlarge(arg, place),
                (false, true) => self.enlarge(arg, Place { positive: !place.positive, ..place }),
                (false, false) => (self.types.new_var(), Outcome::Changed),
            };
            outcome = outcome.max(arg_outcome);
            arg
        };
        let args: Vec<_> = places.map(enlarge_argument).collect();
        Some((self.types.constr(path, &args), outcome))
    }

    /// Opens the object type of a class, and its positive occurrences in itself with it.
    fn enlarge_class(
        &mut self,
        ty: TypeId,
        path: Path,
        args: &[TypeId],
        place: Place,
    ) -> Option<(TypeId, Outcome)> {
        let hash_type = self.types.class_type_of_object(self.env, path)?.hash_type.clone();
        let own = self.types.apply(self.env, &hash_type.params, hash_type.manifest?, args).ok()?;
        let own = self.types.repr(own);
        let TypeKind::Object(fields, Some(name)) = self.types.kind(own) else { return None };
        if name.args.iter().any(|&arg| self.types.occurs_in(own, arg)) {
            return None;
        }
        self.types.set_kind(own, TypeKind::Var(None));
        let opened = self.types.new_var();
        self.selves.push((own, opened));
        let (fields, outcome) = self.enlarge(fields, self.inside_row(place));
        self.selves.pop();
        let keeps_name = outcome <= Outcome::Equivalent && !self.types.occurs_in(own, fields);
        self.types.set_kind(opened, TypeKind::Object(fields, keeps_name.then(|| Rc::clone(&name))));
        self.types.link(own, ty);
        Some((opened, Outcome::Changed))
    }

    fn enlarge_variant(&mut self, ty: TypeId, place: Place) -> Option<(TypeId, Outcome)> {
        let row = self.types.row(ty).filter(|row| self.types.is_static_row(row))?;
        let inside = self.inside_row(place);
        let (mut tags, mut name) = (Vec::new(), row.name.clone());
        for (label, tag) in &row.tags {
            let Tag::Present(argument) = *tag else { continue };
            let argument = argument.map(|argument| {
                let (argument, outcome) = self.enlarge(argument, inside);
                name = name.take().filter(|_| outcome == Outcome::Unchanged);
                argument
            });
            let tag = if place.positive && (place.fuel > 0 || argument.is_none()) {
                self.types.possible_tag(argument.is_none(), argument.as_slice().into(), false)
            } else {
                Tag::Present(argument)
            };
            tags.push((*label, tag));
        }
        let more = self.types.new_var();
        let row = Row { tags: tags.into(), more, closed: place.positive, fixed: None, name };
        Some((self.types.variant(row), Outcome::Changed))
    }
}
