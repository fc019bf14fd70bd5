//! Narrows polymorphic primitives to the types at which they are used.

use std::sync::Arc;

use mlc_lambda::{
    ArrayKind, BigarrayAccess, BigarrayElement, BigarrayLayout, Field, IntegerKind, Mutability,
    Primitive, Shape, Structure,
};
use mlc_types::{Env, TypeId, TypeKind};

use super::Declared;
use crate::Translator;
use crate::data::{store, typed_field};

impl Translator<'_> {
    pub(super) fn specialize(&mut self, general: Primitive, declared: Declared) -> Primitive {
        use Primitive::*;
        let is_polymorphic = match &general {
            Compare(_, structure) => **structure == Structure::Leaf(Shape::Any),
            ArrayLength(kind) | ArrayGet { kind, .. } | ArraySet { kind, .. } => {
                *kind == ArrayKind::Generic
            }
            MakeBlock { .. } | Field(_) | SetField { .. } => true,
            _ => false,
        };
        if !is_polymorphic {
            return general;
        }
        let env = declared.env;
        let (types, result) = self.signature(env, declared.ty, declared.primitive.params.len());
        let Some(first) = types[0] else { return general };
        match general {
            Compare(comparison, _) => Compare(comparison, Arc::new(self.structure_of(env, first))),
            MakeBlock { tag, mutability, .. } => {
                MakeBlock { tag, mutability, shapes: [self.shape(env, first)].into() }
            }
            Field(field) => Field(self.projection(env, field.index, first, result)),
            SetField { index, .. } => {
                SetField { index, store: store(self.known_shape(env, types[1])) }
            }
            ArrayLength(_) => ArrayLength(ArrayKind::of_element(self.element_shape(env, first))),
            ArrayGet { checked, .. } => {
                let element = self.element_shape(env, first);
                ArrayGet { kind: ArrayKind::of_element(element), element, checked }
            }
            ArraySet { checked, .. } => {
                ArraySet { kind: ArrayKind::of_element(self.element_shape(env, first)), checked }
            }
            _ => general,
        }
    }

    /// `fst` and `!` are one primitive, but only the field of a tuple never changes.
    fn projection(&mut self, env: Env, index: u32, block: TypeId, result: Option<TypeId>) -> Field {
        let field = typed_field(index, Mutability::Mutable, self.known_shape(env, result));
        match self.types.head(env, block) {
            TypeKind::Tuple(_) => Field { mutability: Mutability::Immutable, ..field },
            _ => field,
        }
    }

    /// An access in line if the type tells the kind and layout, and otherwise a call of C.
    pub(super) fn bigarray_access(
        &mut self,
        declared: Declared,
        store: bool,
        rank: u8,
        checked: bool,
    ) -> Primitive {
        let (types, _) = self.signature(declared.env, declared.ty, 1);
        match types[0].and_then(|ty| self.bigarray_kind(declared.env, ty)) {
            Some((element, layout)) => {
                let access = BigarrayAccess { element, layout, rank, checked };
                if store { Primitive::BigarraySet(access) } else { Primitive::BigarrayGet(access) }
            }
            None if store => {
                Primitive::runtime(&format!("caml_ba_set_{rank}"), usize::from(rank) + 2)
            }
            None => Primitive::runtime(&format!("caml_ba_get_{rank}"), usize::from(rank) + 1),
        }
    }

    fn bigarray_kind(&mut self, env: Env, ty: TypeId) -> Option<(BigarrayElement, BigarrayLayout)> {
        let TypeKind::Constr(_, arguments) = self.types.head(env, ty) else { return None };
        let &[_, element, layout] = &arguments[..] else { return None };
        let element = match self.bigarray_type_name(env, element)? {
            "float32_elt" => BigarrayElement::Float32,
            "float64_elt" => BigarrayElement::Float64,
            "int8_signed_elt" => BigarrayElement::Signed8,
            "int8_unsigned_elt" => BigarrayElement::Unsigned8,
            "int16_signed_elt" => BigarrayElement::Signed16,
            "int16_unsigned_elt" => BigarrayElement::Unsigned16,
            "int_elt" => BigarrayElement::Integer(IntegerKind::Int),
            "int32_elt" => BigarrayElement::Integer(IntegerKind::Int32),
            "int64_elt" => BigarrayElement::Integer(IntegerKind::Int64),
            "nativeint_elt" => BigarrayElement::Integer(IntegerKind::Nativeint),
            _ => return None,
        };
        match self.bigarray_type_name(env, layout)? {
            "c_layout" => Some((element, BigarrayLayout::C)),
            "fortran_layout" => Some((element, BigarrayLayout::Fortran)),
            _ => None,
        }
    }

    /// The name of the type, if `Bigarray` defines it.
    fn bigarray_type_name(&mut self, env: Env, ty: TypeId) -> Option<&'static str> {
        let ty = self.types.expand_head(env, ty);
        let path = self.types.normalize_path(env, self.types.constr_path(ty)?);
        let unit = self.types.path_head(path);
        (unit.is_unit() && unit.name == "Stdlib__Bigarray")
            .then(|| self.types.path_last(path).as_str())
    }
}
