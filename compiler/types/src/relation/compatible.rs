//! Whether two types could turn out equal, once what is abstract here is known.

use mlc_base::{HashSet, Symbol, with_stack};

use super::{Binders, Relate, either_is_optional};
use crate::row::merge;
use crate::*;

struct Comparison<'a> {
    types: &'a mut Types,
    env: Env,
    binders: Binders,
    seen: HashSet<(TypeId, TypeId)>,
}

impl Types {
    /// Whether the types could be equal under some equations.
    pub fn compatible(&mut self, env: Env, a: TypeId, b: TypeId) -> bool {
        self.as_one_operation(env, |types| {
            let (binders, seen) = Default::default();
            Comparison { types, env, binders, seen }.relate(a, b).is_ok()
        })
    }
}

fn require(condition: bool) -> Relation {
    if condition { Ok(()) } else { Cause::Different.into() }
}

impl Relate for Comparison<'_> {
    fn context(&mut self) -> (&mut Types, Env, &mut Binders) {
        (self.types, self.env, &mut self.binders)
    }

    fn relate(&mut self, a: TypeId, b: TypeId) -> Relation {
        if self.types.same_constant(a, b) {
            return Ok(());
        }
        let a = self.types.expand_head_private(self.env, a);
        let b = self.types.expand_head_private(self.env, b);
        if a == b || !self.seen.insert((a, b)) {
            return Ok(());
        }
        with_stack(|| match (self.types.kind(a), self.types.kind(b)) {
            (TypeKind::Var(_), _) | (_, TypeKind::Var(_)) => Ok(()),
            (TypeKind::Constr(p, a), TypeKind::Constr(q, b)) => self.constructors((p, &a), (q, &b)),
            (TypeKind::Constr(path, args), _) => self.could_be(path, &args, b),
            (_, TypeKind::Constr(path, args)) => self.could_be(path, &args, a),
            (TypeKind::Arrow(a), TypeKind::Arrow(b)) if !either_is_optional(&a, &b) => {
                self.relate_all([(a.param, b.param), (a.result, b.result)])
            }
            (TypeKind::Package(..), TypeKind::Package(..)) => Ok(()),
            (TypeKind::Object(..), TypeKind::Object(..))
            | (TypeKind::Field(..), TypeKind::Field(..)) => self.methods(a, b),
            (TypeKind::Variant(_), TypeKind::Variant(_)) => self.variants(a, b),
            // The binders may lie outside what is being compared.
            (TypeKind::Univar(_), TypeKind::Univar(_)) if !self.binders.binds_either(a, b) => {
                Ok(())
            }
            _ => self.relate_structures(a, b),
        })
    }
}

impl Comparison<'_> {
    /// Whether the type `path` could be `structure`, which is no type constructor.
    fn could_be(&mut self, path: Path, args: &[TypeId], structure: TypeId) -> Relation {
        if args.is_empty() {
            self.types.check_no_injective_univar(self.env, structure)?;
        }
        let decl = self.types.find_type(self.env, path);
        require(decl.is_none_or(|decl| decl.is_abstract() && !self.types.is_distinct(path, &decl)))
    }

    fn constructors(&mut self, (p, a): (Path, &[TypeId]), (q, b): (Path, &[TypeId])) -> Relation {
        let (Some(left), Some(right)) =
            (self.types.find_type(self.env, p), self.types.find_type(self.env, q))
        else {
            return Ok(());
        };
        let arguments = a.iter().copied().zip(b.iter().copied());
        if p == q {
            let places = arguments.zip(&left.variance);
            return self
                .relate_all(places.filter(|(_, v)| v.has(Variance::INJECTIVE)).map(|p| p.0));
        }
        let distinct = (self.types.is_distinct(p, &left), self.types.is_distinct(q, &right));
        require(distinct != (true, true))?;
        match (&left.kind, &right.kind) {
            (TypeDeclKind::Abstract, TypeDeclKind::Abstract) => return Ok(()),
            (TypeDeclKind::Abstract, _) => return require(!distinct.0),
            (_, TypeDeclKind::Abstract) => return require(!distinct.1),
            (TypeDeclKind::Open, TypeDeclKind::Open) => {}
            (TypeDeclKind::Record(f, r), TypeDeclKind::Record(g, s)) if r == s => {
                self.fields(f, g)?
            }
            (TypeDeclKind::Variant(c, r), TypeDeclKind::Variant(d, s)) if r == s => {
                require(c.len() == d.len())?;
                c.iter().zip(d).try_for_each(|(c, d)| self.constructor(c, d))?;
            }
            _ => return Cause::Different.into(),
        }
        require(a.len() == b.len())?;
        self.relate_all(arguments)
    }

    fn fields(&mut self, a: &[FieldDecl], b: &[FieldDecl]) -> Relation {
        let shape = |field: &FieldDecl| (field.name, field.mutable, field.atomic);
        require(a.iter().map(shape).eq(b.iter().map(shape)))?;
        self.relate_all(a.iter().zip(b).map(|(a, b)| (a.ty, b.ty)))
    }

    fn constructor(&mut self, a: &ConstructorDecl, b: &ConstructorDecl) -> Relation {
        require(a.name == b.name && a.result.is_some() == b.result.is_some())?;
        self.relate_all(a.result.zip(b.result))?;
        match (&a.args, &b.args) {
            (ConstructorArgs::Tuple(a), ConstructorArgs::Tuple(b)) if a.len() == b.len() => {
                self.relate_all(a.iter().copied().zip(b.iter().copied()))
            }
            (ConstructorArgs::Record(a), ConstructorArgs::Record(b)) => self.fields(a, b),
            _ => Cause::Different.into(),
        }
    }

    fn methods(&mut self, a: TypeId, b: TypeId) -> Relation {
        let ((a_methods, a_rest), (b_methods, b_rest)) =
            (self.types.methods(a), self.types.methods(b));
        let methods = merge(&a_methods, &b_methods, |method| method.name);
        for (extra, rest) in [(&methods.left, b_rest), (&methods.right, a_rest)] {
            let is_public =
                |method: &Method| self.types.method_state(method.state) == MethodState::Public;
            require(
                !extra.iter().any(is_public) || !matches!(self.types.kind_ref(rest), TypeKind::Nil),
            )?;
        }
        self.relate(a_rest, b_rest)?;
        self.relate_all(methods.both.iter().map(|(a, b)| (a.ty, b.ty)))
    }

    fn variants(&mut self, a: TypeId, b: TypeId) -> Relation {
        let (a, b) = (self.types.row_of(a), self.types.row_of(b));
        let tags = merge(&a.tags, &b.tags, |entry| entry.0);
        let is_present = |(_, tag): &(Symbol, Tag)| matches!(tag, Tag::Present(_));
        require(!(a.closed && tags.right.iter().any(is_present)))?;
        require(!(b.closed && tags.left.iter().any(is_present)))?;
        tags.both.iter().try_for_each(|((_, a), (_, b))| match (a, b) {
            (Tag::Present(argument), other) | (other, Tag::Present(argument)) => {
                let constant = match other {
                    Tag::Absent => return Cause::Different.into(),
                    Tag::Present(other) => other.is_none(),
                    Tag::Possible(other) => other.constant,
                };
                require(constant == argument.is_none())?;
                require(argument.is_some() || other.argument_types().is_empty())?;
                let (left, right) = (a.argument_types(), b.argument_types());
                self.relate_all(left.iter().flat_map(|&a| right.iter().map(move |&b| (a, b))))
            }
            _ => Ok(()),
        })
    }
}
