//! Unification of the rows of polymorphic variants.

use mlc_base::{HashMap, Symbol};

use super::Relate;
use super::unify::Unifier;
use crate::row::{Merged, merge};
use crate::*;

type Tags = Merged<(Symbol, Tag)>;

/// What the unification of two tags needs to know of the row that one of them is in.
#[derive(Clone, Copy)]
struct Owner {
    side: Side,
    more: TypeId,
    fixed: Option<Fixed>,
}

impl Owner {
    fn check_flexible(self) -> Relation {
        self.fixed.map_or(Ok(()), |fixed| Cause::FixedRow(self.side, fixed).into())
    }
}

impl Unifier<'_> {
    pub fn unify_variants(&mut self, a: TypeId, b: TypeId) -> Relation {
        if self.known_equal(self.types.row_end(a), self.types.row_end(b)) {
            return Ok(());
        }
        if let Some(result) = self.absorb(a, b) {
            return result;
        }
        if let Some(result) = self.absorb(b, a) {
            return result.map_err(Mismatch::swapped);
        }
        let rows = [self.types.row_of(a), self.types.row_of(b)];
        let tags = merge(&rows[0].tags, &rows[1].tags, |entry| entry.0);
        check_overlap(&rows, &tags)?;
        let owners = [(Side::First, &rows[0]), (Side::Second, &rows[1])].map(|(side, row)| Owner {
            side,
            more: row.more,
            fixed: self.types.row_fixity(row),
        });
        let common = Row {
            tags: List::new(),
            more: self.common_row_variable(owners),
            closed: rows[0].closed || rows[1].closed,
            fixed: owners[0].fixed.or(owners[1].fixed),
            name: surviving_name(&rows, &tags),
        };
        let result = (self.extend_row([owners[1], owners[0]], &rows[1], tags.left, &common))
            .and_then(|()| self.extend_row(owners, &rows[0], tags.right, &common))
            .and_then(|()| {
                let mut pairs = tags.both.iter();
                pairs.try_for_each(|((name, a), (_, b))| self.unify_tags(*name, owners, a, b))
            });
        if result.is_err() {
            rows.iter().for_each(|row| self.types.set_link(row.more, row.more));
        } else if self.types.is_var(common.more) && self.types.is_static_row(&self.types.row_of(a))
        {
            let nil = self.types.new_type_at(self.types.level_of(common.more), TypeKind::Nil);
            self.types.link(common.more, nil);
        }
        result
    }

    /// The frequent case of one tag against an open row, or against an exact one that has the
    /// tag. The small row is made to end in the other, so nothing is copied.
    fn absorb(&mut self, small: TypeId, large: TypeId) -> Option<Relation> {
        let TypeKind::Variant(small) = self.types.kind(small) else { return None };
        let [(name, tag)] = &*small.tags else { return None };
        let last = self.types.row_pieces(large).last()?.clone();
        let other = self.types.row_pieces(large).find_map(|row| row.search(*name)).cloned();
        let is_open = |row: &Row| {
            !row.closed && row.fixed.is_none() && row.name.is_none() && self.types.is_var(row.more)
        };
        let is_exact = last.closed && matches!(self.types.kind_ref(last.more), TypeKind::Nil);
        let has_tag = is_exact && last.fixed.is_none() && matches!(other, Some(Tag::Present(_)));
        if !is_open(&small) || !(has_tag || is_open(&last)) {
            return None;
        }
        let owners = [(Side::First, small.more), (Side::Second, last.more)]
            .map(|(side, more)| Owner { side, more: self.types.repr(more), fixed: None });
        let twin = self.types.new_type_at(self.types.level_of(large), self.types.kind(large));
        let result = match other {
            None => self.append_tag(large, &small, owners[1].more),
            Some(_) => Ok(()),
        };
        let result = result.and_then(|()| self.merge(owners[0].more, twin)).and_then(|()| {
            other.map_or(Ok(()), |other| self.unify_tags(*name, owners, tag, &other))
        });
        Some(
            result.inspect_err(|_| {
                owners.iter().for_each(|row| self.types.set_link(row.more, row.more))
            }),
        )
    }

    /// Extends the open `variant`, which ends in `end`, with the one tag of `addition`.
    fn append_tag(&mut self, variant: TypeId, addition: &Row, end: TypeId) -> Relation {
        let name = addition.tags[0].0;
        if self.types.tag_hashes.has_collision {
            let known = self.types.row_pieces(variant).flat_map(|row| &row.tags);
            let collides = |other: &Symbol| hash_tag(other) == hash_tag(&name);
            if let Some(other) = known.map(|tag| tag.0).find(collides) {
                return Cause::HashCollision(name, other).into();
            }
        }
        let more = self.types.new_var_at(GENERIC);
        let extension = self.types.variant_at(GENERIC, Row { more, ..addition.clone() });
        self.merge(end, extension)?;
        self.types.compact_row(variant);
        Ok(())
    }

    fn common_row_variable(&mut self, [a, b]: [Owner; 2]) -> TypeId {
        let (a_level, b_level) = (self.types.level_of(a.more), self.types.level_of(b.more));
        match (a.fixed, b.fixed) {
            (Some(_), Some(_)) if b_level < a_level => b.more,
            (Some(_), _) => a.more,
            (None, Some(_)) => b.more,
            (None, None) => self.types.new_var_at(a_level.min(b_level)),
        }
    }

    /// Adds to `row` the tags that only the other has, and makes it end as `common` does.
    fn extend_row(
        &mut self,
        [owner, other]: [Owner; 2],
        row: &Row,
        mut added: Vec<(Symbol, Tag)>,
        common: &Row,
    ) -> Relation {
        if common.closed {
            self.types.drop_absent_tags(&mut added, row.closed && other.fixed.is_none());
        }
        if !added.is_empty() && row.closed {
            return Cause::TagsNotAllowed(owner.side, added.iter().map(|tag| tag.0).collect())
                .into();
        }
        if !added.is_empty() || common.closed != row.closed {
            owner.check_flexible()?;
        }
        if self.types.has_equations(self.env) && !self.types.is_in_constraints() {
            let level = self.types.level_of(row.more);
            row.argument_types().try_for_each(|ty| self.types.lower_to(self.env, level, ty))?;
        }
        if owner.fixed.is_none() {
            let extension =
                self.types.variant_at(GENERIC, Row { tags: added.into(), ..common.clone() });
            self.merge(row.more, extension)?;
        } else if self.types.is_var(row.more) {
            self.types.link(row.more, common.more);
        } else {
            self.relate(row.more, common.more)?;
        }
        Ok(())
    }

    fn unify_tags(&mut self, name: Symbol, owners: [Owner; 2], a: &Tag, b: &Tag) -> Relation {
        match (self.types.resolve_tag(a), self.types.resolve_tag(b)) {
            (Tag::Absent, Tag::Absent) | (Tag::Present(None), Tag::Present(None)) => Ok(()),
            (Tag::Present(Some(a)), Tag::Present(Some(b))) => self.relate(a, b),
            (Tag::Present(_), Tag::Present(_)) => Cause::TagArguments(name).into(),
            (Tag::Possible(a), Tag::Possible(b)) => self.unify_possible_tags(name, owners, a, b),
            (Tag::Possible(a), b) => self.decide_tag(name, owners[0], a, b),
            (a, Tag::Possible(b)) => self.decide_tag(name, owners[1], b, a),
            (Tag::Absent, _) => Cause::TagsNotAllowed(Side::First, vec![name]).into(),
            (_, Tag::Absent) => Cause::TagsNotAllowed(Side::Second, vec![name]).into(),
        }
    }

    fn decide_tag(
        &mut self,
        name: Symbol,
        owner: Owner,
        tag: PossibleTag,
        decided: Tag,
    ) -> Relation {
        match decided {
            Tag::Absent if tag.matched => {
                return Cause::TagsNotAllowed(owner.side.other(), vec![name]).into();
            }
            Tag::Present(None) if !tag.constant || !tag.args.is_empty() => {
                return Cause::TagArguments(name).into();
            }
            Tag::Present(Some(_)) if tag.constant => return Cause::TagArguments(name).into(),
            _ => owner.check_flexible()?,
        }
        self.types.set_tag(tag.cell, decided.clone());
        let Tag::Present(Some(argument)) = decided else { return Ok(()) };
        let result = self.types.fit_into(self.env, owner.more, argument).and_then(|()| {
            self.relate_all(tag.args.iter().map(|&own| match owner.side {
                Side::First => (own, argument),
                Side::Second => (argument, own),
            }))
        });
        result.inspect_err(|_| self.types.tag_cells[tag.cell.0 as usize] = None)
    }

    fn unify_possible_tags(
        &mut self,
        name: Symbol,
        owners: [Owner; 2],
        a: PossibleTag,
        b: PossibleTag,
    ) -> Relation {
        if a.cell == b.cell {
            return Ok(());
        }
        let (constant, matched) = (a.constant || b.constant, a.matched || b.matched);
        let is_fixed = owners.iter().any(|owner| owner.fixed.is_some());
        if is_fixed && !constant && a.args.len() == b.args.len() {
            let merged = self.types.possible_tag(constant, a.args.clone(), matched);
            self.types.set_tag(a.cell, merged.clone());
            self.types.set_tag(b.cell, merged);
            return self.relate_all(a.args.iter().copied().zip(b.args.iter().copied()));
        }
        let mut conjuncts: Vec<_> = b.args.iter().chain(&a.args).copied().collect();
        if let (true, Some((&first, rest))) = (matched || is_fixed, conjuncts.split_first()) {
            if constant {
                return Cause::TagArguments(name).into();
            }
            self.relate_all(rest.iter().map(|&other| (other, first)))?;
            let (a, b) = (Tag::Possible(a.clone()), Tag::Possible(b.clone()));
            if self.types.decision(&a).is_some() || self.types.decision(&b).is_some() {
                return self.unify_tags(name, owners, &a, &b);
            }
            conjuncts.truncate(1);
        } else if !self.binders.is_empty() {
            self.unify_universal_conjuncts(&a.args, &b.args, &mut conjuncts)?;
        }
        let mut args: Vec<TypeId> = Vec::new();
        for ty in conjuncts {
            if !args.iter().any(|&earlier| self.types.same(earlier, ty)) {
                owners
                    .iter()
                    .try_for_each(|owner| self.types.fit_into(self.env, owner.more, ty))?;
                args.push(ty);
            }
        }
        let cell = self.types.new_tag_cell();
        for own in [b, a] {
            // Each side lists its own conjuncts first.
            args.sort_by_key(|&ty| !own.args.iter().any(|&arg| self.types.same(arg, ty)));
            let merged = PossibleTag { constant, args: args[..].into(), matched, cell };
            self.types.set_tag(own.cell, Tag::Possible(merged));
        }
        Ok(())
    }

    /// Conjuncts with a free universal variable cannot pile up, as they belong to their binder.
    fn unify_universal_conjuncts(
        &mut self,
        a: &[TypeId],
        b: &[TypeId],
        conjuncts: &mut Vec<TypeId>,
    ) -> Relation {
        let [a, b] = [a, b].map(|args| {
            let is_universal =
                |ty: &TypeId| self.types.check_no_free_univar(self.env, *ty).is_err();
            args.iter().copied().filter(is_universal).collect::<Vec<_>>()
        });
        match (a.first(), b.first()) {
            (None, None) => Ok(()),
            (Some(&first), Some(_)) => {
                conjuncts.retain(|ty| !a.contains(ty) || b.contains(ty));
                self.relate_all(a.iter().chain(&b).map(|&other| (first, other)))
            }
            (Some(&alone), None) | (None, Some(&alone)) => {
                self.types.check_no_free_univar(self.env, alone)
            }
        }
    }
}

fn all_absent(tags: &[(Symbol, Tag)]) -> bool {
    tags.iter().all(|(_, tag)| tag.is_absent())
}

/// Fails if the result would have no tag at all, or two with the same run-time value.
fn check_overlap([a, b]: &[Row; 2], tags: &Tags) -> Relation {
    if !tags.left.is_empty() && !tags.right.is_empty() {
        let (few, many) = match tags.left.len() < tags.right.len() {
            true => (&tags.left, &tags.right),
            false => (&tags.right, &tags.left),
        };
        let hashes: HashMap<_, _> = few.iter().map(|(name, _)| (hash_tag(name), *name)).collect();
        for (name, _) in many {
            if let Some(other) = hashes.get(&hash_tag(name)) {
                return Cause::HashCollision(*other, *name).into();
            }
        }
    }
    let only_left_survive = !b.closed && !all_absent(&tags.left);
    let only_right_survive = !a.closed && !all_absent(&tags.right);
    let is_empty = (a.closed || b.closed)
        && !(only_left_survive || only_right_survive)
        && tags.both.iter().all(|(a, b)| a.1.is_absent() || b.1.is_absent());
    let was_empty = all_absent(&a.tags) && all_absent(&b.tags);
    if is_empty && !was_empty { Cause::NoCommonTag.into() } else { Ok(()) }
}

/// A row's name survives if the result allows just the tags that the row did.
fn surviving_name([a, b]: &[Row; 2], tags: &Tags) -> Option<RowName> {
    let (no_left, no_right) = (all_absent(&tags.left), all_absent(&tags.right));
    let keeps_a = tags.both.iter().all(|(a, b)| a.1.is_absent() || !b.1.is_absent());
    let keeps_b = tags.both.iter().all(|(a, b)| b.1.is_absent() || !a.1.is_absent());
    let a_survives = (a.closed || no_right) && (!b.closed || (keeps_a && no_left));
    let b_survives = (b.closed || no_left) && (!a.closed || (keeps_b && no_right));
    a.name.clone().filter(|_| a_survives).or(b.name.clone().filter(|_| b_survives))
}
