//! Inclusion in a private row type, which lists only some of the tags or methods.

use mlc_base::{HashMap, Symbol};
use mlc_types::{Env, Row, Tag, TypeId, TypeKind};

use super::Inclusion;
use super::declarations::{Params, Verdict, require};

/// The argument types that must be equal.
type Pairs = Vec<(TypeId, TypeId)>;

impl Inclusion<'_> {
    /// `None` unless `expected` is a private row, and `found` a row of the same kind.
    pub(super) fn private_rows(
        &mut self,
        env: Env,
        params: Params,
        found: TypeId,
        expected: TypeId,
    ) -> Option<Verdict> {
        let expected = self.types.expand_head(env, expected);
        let end = match self.types.kind(expected) {
            TypeKind::Variant(_) => self.types.row(expected)?.more,
            TypeKind::Object(..) => self.types.methods(expected).1,
            _ => return None,
        };
        // Pairing the signatures made the abstract row a name of the type that was found.
        self.types.path_ident(self.types.constr_path(end)?)?;
        if !matches!(self.types.head(env, end), TypeKind::Object(..) | TypeKind::Variant(_)) {
            return None;
        }
        let found = self.types.expand_head(env, found);
        let pairs = match (self.types.kind(found), self.types.kind(expected)) {
            (TypeKind::Object(..), TypeKind::Object(..)) => self.method_pairs(found, expected),
            _ => tag_pairs(&self.types.row(found)?, &self.types.row(expected)?),
        };
        Some(pairs.and_then(|pairs| {
            let (own, other): (Vec<TypeId>, Vec<TypeId>) = pairs.into_iter().unzip();
            self.equal_under(env, params, [&own, &other])
        }))
    }

    fn method_pairs(&mut self, found: TypeId, expected: TypeId) -> Result<Pairs, String> {
        let (own, _) = self.types.methods(found);
        let own: HashMap<Symbol, TypeId> = own.iter().map(|m| (m.name, m.ty)).collect();
        let pair = |name: Symbol, ty| match own.get(&name) {
            Some(&own) => Ok((own, ty)),
            None => Err(format!("The first has no method {name}.")),
        };
        self.types.methods(expected).0.iter().map(|method| pair(method.name, method.ty)).collect()
    }
}

fn tag_pairs(found: &Row, expected: &Row) -> Result<Pairs, String> {
    require(found.closed || !expected.closed, || "The first may have further tags.".into())?;
    let mut own: HashMap<Symbol, &Tag> =
        found.tags.iter().map(|(name, tag)| (*name, tag)).collect();
    let mut pairs = Vec::new();
    for (name, other) in &expected.tags {
        let arguments = match (own.remove(name).unwrap_or(&Tag::Absent), other) {
            (Tag::Absent, Tag::Absent | Tag::Possible(_)) => continue,
            (Tag::Absent | Tag::Possible(_), Tag::Present(_)) => {
                return Err(format!("The first does not surely have the tag `{name}."));
            }
            (_, Tag::Absent) => return Err(format!("The second does not allow the tag `{name}.")),
            (own, other) => [own, other].map(shape),
        };
        let [(own_is_constant, own_args), (is_constant, args)] = arguments;
        require(own_is_constant == is_constant && own_args.len() == args.len(), || {
            format!("The arguments of the tag `{name} differ.")
        })?;
        pairs.extend(own_args.iter().copied().zip(args.iter().copied()));
    }
    let extra =
        own.into_iter().filter(|(_, tag)| !matches!(tag, Tag::Absent)).map(|(name, _)| name);
    match extra.min().filter(|_| expected.closed) {
        Some(name) => Err(format!("The second does not allow the tag `{name}.")),
        None => Ok(pairs),
    }
}

/// Whether the tag may be constant, and the types of its argument.
fn shape(tag: &Tag) -> (bool, &[TypeId]) {
    match tag {
        Tag::Present(arg) => (arg.is_none(), arg.as_slice()),
        Tag::Possible(tag) => (tag.constant, &tag.args),
        Tag::Absent => (false, &[]),
    }
}
