//! Tidying of inferred types before they are printed or saved.

use std::rc::Rc;

use crate::*;

impl Types {
    /// Removes duplicate conjuncts and stale `#c` names, and names closed objects and private rows.
    pub fn normalize(&mut self, ty: TypeId) {
        let mut rows = Vec::new();
        self.scan(&[ty], |types, ty| {
            if matches!(types.kind_ref(ty), TypeKind::Object(..) | TypeKind::Variant(_)) {
                rows.push(ty);
            }
            true
        });
        for ty in rows {
            match (self.private_row_owner(ty), self.kind(ty)) {
                (Some((path, args)), _) => self.set_kind(ty, TypeKind::Constr(path, args)),
                (_, TypeKind::Object(fields, Some(name))) => {
                    self.normalize_object(ty, fields, &name)
                }
                (_, TypeKind::Variant(_)) => self.normalize_variant(ty),
                _ => {}
            }
        }
    }

    fn normalize_object(&mut self, object: TypeId, fields: TypeId, name: &RowName) {
        let Some((&row, args)) = name.args.split_first() else { return };
        let is_recursive = args.iter().any(|&arg| self.occurs_in(object, arg));
        match self.kind_ref(row) {
            TypeKind::Var(_) | TypeKind::Univar(_) if !is_recursive => {}
            TypeKind::Nil if !is_recursive => {
                self.set_kind(object, TypeKind::Constr(name.path, args.into()))
            }
            _ => self.set_kind(object, TypeKind::Object(fields, None)),
        }
    }

    fn normalize_variant(&mut self, variant: TypeId) {
        let row = self.row_of(variant);
        if row.tags.iter().all(|(_, tag)| tag.argument_types().len() < 2) {
            return;
        }
        let mut tags = row.tags.to_vec();
        for (_, tag) in &mut tags {
            let Tag::Possible(possible) = tag else { continue };
            let mut distinct: Vec<TypeId> = Vec::new();
            for &ty in &possible.args {
                if !distinct
                    .iter()
                    .any(|&seen| self.equal(Env::EMPTY, false, &[seen], &[ty]).is_ok())
                {
                    distinct.push(ty);
                }
            }
            possible.args = distinct.into();
        }
        self.set_kind(variant, TypeKind::Variant(Rc::new(Row { tags: tags.into(), ..row })));
    }
}
