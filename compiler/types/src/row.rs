//! The rows of polymorphic variants, and what they have in common with those of objects.

use std::cmp::Ordering;
use std::rc::Rc;

use mlc_base::{HashMap, Symbol};

use crate::store::Change;
use crate::*;

/// What a private row type's name takes to make the name of its abstract row.
pub const ROW_SUFFIX: &str = "#row";

/// Two lists sorted by name, split into what each has alone and what they share.
pub(crate) struct Merged<T> {
    pub left: Vec<T>,
    pub right: Vec<T>,
    pub both: Vec<(T, T)>,
}

pub(crate) fn merge<T: Clone>(left: &[T], right: &[T], name: impl Fn(&T) -> Symbol) -> Merged<T> {
    let mut merged = Merged { left: Vec::new(), right: Vec::new(), both: Vec::new() };
    let (mut i, mut j) = (0, 0);
    while let (Some(a), Some(b)) = (left.get(i), right.get(j)) {
        let order = if name(a) == name(b) { Ordering::Equal } else { name(a).cmp(&name(b)) };
        match order {
            Ordering::Less => merged.left.push(a.clone()),
            Ordering::Greater => merged.right.push(b.clone()),
            Ordering::Equal => merged.both.push((a.clone(), b.clone())),
        }
        i += usize::from(order.is_le());
        j += usize::from(order.is_ge());
    }
    merged.left.extend_from_slice(&left[i..]);
    merged.right.extend_from_slice(&right[j..]);
    merged
}

/// The run-time values of all the tags met so far. While they differ, no row needs a check.
#[derive(Default)]
pub(crate) struct TagHashes {
    names: HashMap<i32, Symbol>,
    pub has_collision: bool,
}

impl TagHashes {
    pub fn record(&mut self, row: &Row) {
        for &(name, _) in &row.tags {
            self.has_collision |= *self.names.entry(hash_tag(&name)).or_insert(name) != name;
        }
    }
}

impl Tag {
    pub fn is_absent(&self) -> bool {
        matches!(self, Tag::Absent)
    }

    pub fn argument_types(&self) -> &[TypeId] {
        match self {
            Tag::Present(argument) => argument.as_slice(),
            Tag::Possible(possible) => &possible.args,
            Tag::Absent => &[],
        }
    }
}

impl Row {
    /// Those of the tags, then those of the name.
    pub fn argument_types(&self) -> impl Iterator<Item = TypeId> {
        let of_name = self.name.iter().flat_map(|name| name.args.iter());
        self.tags.iter().flat_map(|(_, tag)| tag.argument_types()).chain(of_name).copied()
    }

    /// Sets `matched` on each tag that is only possible.
    pub fn set_matched(&mut self, matched: bool) {
        let set = |(name, tag): &(Symbol, Tag)| match tag.clone() {
            Tag::Possible(tag) => (*name, Tag::Possible(PossibleTag { matched, ..tag })),
            tag => (*name, tag),
        };
        self.tags = self.tags.iter().map(set).collect();
    }

    pub(crate) fn search(&self, name: Symbol) -> Option<&Tag> {
        let index = self.tags.binary_search_by(|entry| entry.0.cmp(&name)).ok()?;
        Some(&self.tags[index].1)
    }
}

impl Types {
    /// The whole row of a `Variant` node, with its tags resolved; `None` for any other node.
    pub fn row(&self, ty: TypeId) -> Option<Row> {
        let TypeKind::Variant(first) = self.kind_ref(ty) else { return None };
        let mut last = first;
        let mut tags = first.tags.clone();
        let mut further = Vec::new();
        while let TypeKind::Variant(extension) = self.kind_ref(last.more) {
            further.extend_from_slice(&extension.tags);
            last = extension;
        }
        if !further.is_empty() {
            further.extend_from_slice(&tags);
            further.sort_by_key(|entry| entry.0);
            further.dedup_by_key(|entry| entry.0);
            tags = further.into();
        }
        if tags.iter().any(|(_, tag)| self.decision(tag).is_some()) {
            tags = tags.iter().map(|(name, tag)| (*name, self.resolve_tag(tag))).collect();
        }
        Some(Row { tags, more: self.repr(last.more), ..Row::clone(last) })
    }

    pub(crate) fn row_of(&self, variant: TypeId) -> Row {
        self.row(variant).expect("the caller saw a variant")
    }

    /// The row of a `Variant` node as first made, then each of its extensions.
    pub(crate) fn row_pieces(&self, ty: TypeId) -> impl Iterator<Item = &Rc<Row>> {
        let piece = |ty| match self.kind_ref(ty) {
            TypeKind::Variant(row) => Some(row),
            _ => None,
        };
        std::iter::successors(piece(ty), move |row| piece(row.more))
    }

    /// Joins the last pieces of a row while they are of like size, which keeps the pieces few.
    pub(crate) fn compact_row(&mut self, variant: TypeId) {
        let mut pieces: TypeVec =
            [variant].into_iter().chain(self.row_pieces(variant).map(|row| row.more)).collect();
        pieces.pop();
        let size = |piece| self.row_pieces(piece).next().map_or(0, |row| row.tags.len());
        let (mut first, mut total) = (variant, 0);
        for &piece in pieces.iter().rev() {
            if total > 0 && size(piece) > 2 * total {
                break;
            }
            (first, total) = (piece, total + size(piece));
        }
        self.set_kind(first, TypeKind::Variant(Rc::new(self.row_of(first))));
    }

    /// How a `Variant` node ends: its row, but with the tags of the last piece only.
    pub fn row_ending(&self, ty: TypeId) -> Option<Row> {
        let last = self.row_pieces(ty).last()?;
        Some(Row { more: self.repr(last.more), ..Row::clone(last) })
    }

    /// One tag of a `Variant` node, without gathering the others; `Absent` if it is not listed.
    pub fn find_tag(&self, ty: TypeId, name: Symbol) -> Tag {
        let tag = self.row_pieces(ty).find_map(|row| row.search(name));
        tag.map_or(Tag::Absent, |tag| self.resolve_tag(tag))
    }

    /// Sorts the tags.
    pub fn variant(&mut self, row: Row) -> TypeId {
        self.variant_at(self.level, row)
    }

    pub fn variant_at(&mut self, level: Level, mut row: Row) -> TypeId {
        self.tag_hashes.record(&row);
        if !row.tags.is_sorted_by_key(|entry| entry.0) {
            let mut tags = row.tags.to_vec();
            tags.sort_by_key(|entry| entry.0);
            row.tags = tags.into();
        }
        self.new_type_at(level, TypeKind::Variant(Rc::new(row)))
    }

    pub fn possible_tag(&mut self, constant: bool, args: List<TypeId>, matched: bool) -> Tag {
        Tag::Possible(PossibleTag { constant, args, matched, cell: self.new_tag_cell() })
    }

    pub(crate) fn new_tag_cell(&mut self) -> TagCell {
        self.tag_cells.push(None);
        TagCell(self.tag_cells.len() as u32 - 1)
    }

    pub(crate) fn decision(&self, tag: &Tag) -> Option<&Tag> {
        match tag {
            Tag::Possible(possible) => self.tag_cells[possible.cell.0 as usize].as_ref(),
            _ => None,
        }
    }

    pub fn resolve_tag(&self, tag: &Tag) -> Tag {
        let mut last = tag;
        while let Some(next) = self.decision(last) {
            last = next;
        }
        match tag {
            Tag::Possible(own) if self.substituted_tags.contains(&own.cell) => {
                self.with_own_arguments(own, last)
            }
            _ => last.clone(),
        }
    }

    /// What was `decided` for one copy of a weak tag holds for all, but each keeps its arguments.
    fn with_own_arguments(&self, own: &PossibleTag, decided: &Tag) -> Tag {
        match (decided, own.args.first()) {
            (Tag::Present(Some(_)), Some(&argument)) => Tag::Present(Some(argument)),
            (Tag::Possible(later), _) => {
                let is_new = |&&ty: &&TypeId| own.args.iter().all(|&arg| !self.same(arg, ty));
                let args =
                    own.args.iter().chain(later.args.iter().filter(is_new)).copied().collect();
                Tag::Possible(PossibleTag { args, ..later.clone() })
            }
            _ => decided.clone(),
        }
    }

    /// Decides what a `Possible` tag becomes.
    pub fn set_tag(&mut self, cell: TagCell, tag: Tag) {
        if let Tag::Possible(next) = &tag
            && self.substituted_tags.contains(&cell)
        {
            self.substituted_tags.insert(next.cell);
        }
        self.record(Change::Tag(cell));
        self.tag_cells[cell.0 as usize] = Some(tag);
    }

    /// Closed, with no `Possible` tag.
    pub fn is_static_row(&self, row: &Row) -> bool {
        row.closed && !row.tags.iter().any(|(_, t)| matches!(self.resolve_tag(t), Tag::Possible(_)))
    }

    /// `row.fixed`, or what the kind of `row.more` implies.
    pub fn row_fixity(&self, row: &Row) -> Option<Fixed> {
        row.fixed.or(match self.kind_ref(row.more) {
            TypeKind::Univar(_) => Some(Fixed::Univar(row.more)),
            TypeKind::Constr(path, _) => Some(Fixed::Reified(*path)),
            _ => None,
        })
    }

    /// Removes the absent tags; with `erase`, also makes absent those that are only possible.
    pub(crate) fn drop_absent_tags(&mut self, tags: &mut Vec<(Symbol, Tag)>, erase: bool) {
        tags.retain(|(_, tag)| match self.resolve_tag(tag) {
            Tag::Possible(possible) if erase && !possible.matched => {
                self.set_tag(possible.cell, Tag::Absent);
                false
            }
            tag => !tag.is_absent(),
        });
    }

    /// What ends the row of an object, a chain of fields or a variant; for other types, `ty`.
    pub fn row_end(&self, mut ty: TypeId) -> TypeId {
        loop {
            ty = match self.kind_ref(ty) {
                TypeKind::Object(rest, _) | TypeKind::Field(_, rest) => *rest,
                TypeKind::Variant(row) => row.more,
                _ => return self.repr(ty),
            }
        }
    }

    /// The row variable of an object or non-static variant type; for other types, `ty`.
    pub fn row_variable(&self, ty: TypeId) -> TypeId {
        let end = self.row_end(ty);
        let is_closed = match self.kind_ref(ty) {
            TypeKind::Object(..) => matches!(self.kind_ref(end), TypeKind::Nil),
            TypeKind::Variant(_) => self.is_static_row(&self.row_of(ty)),
            _ => true,
        };
        if is_closed { self.repr(ty) } else { end }
    }

    /// Whether `ty` is an object or variant whose row is abstract, as in `private [> ... ]`.
    pub fn has_private_row(&self, ty: TypeId) -> bool {
        self.constr_path(ty).is_none() && self.constr_path(self.row_end(ty)).is_some()
    }

    /// `M.t` and its arguments, for an object or variant whose row is `M.t#row`.
    pub(crate) fn private_row_owner(&mut self, ty: TypeId) -> Option<(Path, List<TypeId>)> {
        if !matches!(self.kind_ref(ty), TypeKind::Object(..) | TypeKind::Variant(_)) {
            return None;
        }
        let TypeKind::Constr(row, args) = self.kind(self.row_end(ty)) else { return None };
        let PathKind::Dot(module, name) = self.path_kind(row) else { return None };
        let owner = Symbol::new(name.strip_suffix(ROW_SUFFIX)?);
        Some((self.dot_path(module, owner), args))
    }
}
