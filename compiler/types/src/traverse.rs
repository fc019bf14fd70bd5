//! Traversals of the graph of types.

use mlc_base::HashSet;
use smallvec::SmallVec;

use crate::*;

impl Types {
    /// The nodes just below.
    pub fn children(&self, ty: TypeId) -> TypeVec {
        let mut children = TypeVec::new();
        self.for_each_child(ty, |child| children.push(child));
        children
    }

    #[inline]
    pub(crate) fn for_each_child(&self, ty: TypeId, mut visit: impl FnMut(TypeId)) {
        match self.kind_ref(ty) {
            TypeKind::Var(_) | TypeKind::Univar(_) | TypeKind::Nil => {}
            TypeKind::Arrow(arrow) => [arrow.param, arrow.result].into_iter().for_each(visit),
            TypeKind::Tuple(items) => items.iter().for_each(|item| visit(item.1)),
            TypeKind::Constr(_, args) => args.iter().copied().for_each(visit),
            TypeKind::Object(fields, name) => {
                visit(*fields);
                name.iter().flat_map(|name| name.args.iter().copied()).for_each(visit);
            }
            TypeKind::Field(method, rest) => {
                if self.is_present(*method) {
                    visit(method.ty);
                }
                visit(*rest);
            }
            TypeKind::Variant(_) => {
                let row = self.row_of(ty);
                row.argument_types().chain([row.more]).for_each(visit);
            }
            TypeKind::Poly(body, univars) => {
                [body].into_iter().chain(univars).copied().for_each(visit)
            }
            TypeKind::Package(_, constraints) => constraints.iter().for_each(|c| visit(c.1)),
        }
    }

    /// Calls `visit` once on each reachable node; it returns whether to go below.
    pub fn walk(&mut self, ty: TypeId, visit: &mut dyn FnMut(&mut Types, TypeId) -> bool) {
        let mut seen = HashSet::default();
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            let ty = self.repr(ty);
            if seen.insert(ty) && visit(self, ty) {
                pending.extend(self.children(ty).into_iter().rev());
            }
        }
    }

    /// A faster `walk`, left to right, for visitors that only read.
    pub(crate) fn scan(&mut self, roots: &[TypeId], mut visit: impl FnMut(&Types, TypeId) -> bool) {
        let mark = self.new_mark();
        let mut pending: SmallVec<[TypeId; 32]> = roots.iter().rev().copied().collect();
        while let Some(ty) = pending.pop() {
            let ty = self.repr(ty);
            let last_mark = std::mem::replace(&mut self.nodes[ty.0 as usize].mark, mark);
            if last_mark != mark && visit(self, ty) {
                let waiting = pending.len();
                self.for_each_child(ty, |child| pending.push(child));
                pending[waiting..].reverse();
            }
        }
    }

    pub(crate) fn new_mark(&mut self) -> u32 {
        self.last_mark += 1;
        self.last_mark
    }
}
