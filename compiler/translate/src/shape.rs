//! Reads the run-time shapes of values off their types.

use mlc_lambda::{ArrayKind, Shape, Structure};
use mlc_types::{Env, Immediacy, Path, RecordRepr, TypeDecl, TypeDeclKind, TypeId, TypeKind};

use crate::Translator;

/// How many levels of blocks, and how many fields in one type, a `Structure` describes.
const STRUCTURE_DEPTH: u32 = 3;
const STRUCTURE_WIDTH: usize = 8;

/// What the parameters of a type declaration stand for.
type Parameters = [(TypeId, Structure)];

impl Translator<'_> {
    pub fn shape(&mut self, env: Env, ty: TypeId) -> Shape {
        match self.element_type(env, ty) {
            Ok(element) => Shape::Array(self.array_kind(env, element)),
            Err(shape) => shape,
        }
    }

    /// The kind of the arrays of such elements.
    pub fn array_kind(&mut self, env: Env, element: TypeId) -> ArrayKind {
        ArrayKind::of_element(self.element_type(env, element).err().unwrap_or(Shape::Block))
    }

    /// The shape of the elements of an array of this type.
    pub fn element_shape(&mut self, env: Env, array: TypeId) -> Shape {
        match self.element_type(env, array) {
            Ok(element) => self.shape(env, element),
            Err(Shape::Array(ArrayKind::Float)) => Shape::Float,
            Err(_) => Shape::Any,
        }
    }

    /// The type of the elements of an array, or else the shape. Array types may be cyclic.
    fn element_type(&mut self, env: Env, ty: TypeId) -> Result<TypeId, Shape> {
        let ty = if self.types.constr_path(ty) == Some(Path::INT) {
            return Err(Shape::Immediate);
        } else {
            self.types.representation(env, ty)
        };
        Err(match self.types.kind(ty) {
            TypeKind::Arrow(_) | TypeKind::Tuple(_) => Shape::Block,
            TypeKind::Object(..) | TypeKind::Package(..) => Shape::Block,
            TypeKind::Variant(_) if self.types.immediacy(env, ty) == Immediacy::Unknown => {
                Shape::NotFloat
            }
            TypeKind::Variant(_) => Shape::Immediate,
            TypeKind::Constr(Path::ARRAY | Path::IARRAY, arguments) => return Ok(arguments[0]),
            TypeKind::Constr(path, _) => predefined(path).unwrap_or_else(|| {
                self.types.find_type(env, path).map_or(Shape::Any, |decl| declared(&decl))
            }),
            _ => Shape::Any,
        })
    }

    /// The types of the first `arity` parameters of a function, and of its result. They are `None`
    /// from where the type is not known to be an arrow.
    pub fn signature(
        &mut self,
        env: Env,
        ty: TypeId,
        arity: usize,
    ) -> (Vec<Option<TypeId>>, Option<TypeId>) {
        let mut result = Some(ty);
        let parameter = |_| {
            let head = self.types.expand_head_private(env, result.take()?);
            let TypeKind::Arrow(arrow) = self.types.kind(head) else { return None };
            result = Some(arrow.result);
            Some(arrow.param)
        };
        ((0..arity).map(parameter).collect(), result)
    }

    pub fn known_shape(&mut self, env: Env, ty: Option<TypeId>) -> Shape {
        ty.map_or(Shape::Any, |ty| self.shape(env, ty))
    }

    pub fn structure_of(&mut self, env: Env, ty: TypeId) -> Structure {
        self.structure_within(env, ty, STRUCTURE_DEPTH, &[])
    }

    fn structure_within(
        &mut self,
        env: Env,
        ty: TypeId,
        depth: u32,
        parameters: &Parameters,
    ) -> Structure {
        let ty = self.types.representation(env, ty);
        if let Some((_, known)) = parameters.iter().find(|(var, _)| self.types.same(*var, ty)) {
            return known.clone();
        }
        let shape = self.shape(env, ty);
        if depth == 0 || !matches!(shape, Shape::Block | Shape::NotFloat) {
            return Structure::Leaf(shape);
        }
        let inner = |this: &mut Self, ty| this.structure_within(env, ty, depth - 1, parameters);
        let described = match self.types.kind(ty) {
            TypeKind::Tuple(items) if items.len() <= STRUCTURE_WIDTH => {
                let fields = items.iter().map(|&(_, item)| inner(self, item)).collect();
                Some(Structure::Variant { constants: 0, blocks: vec![fields] })
            }
            TypeKind::Constr(Path::LIST, arguments) => {
                Some(Structure::List(Box::new(inner(self, arguments[0]))))
            }
            TypeKind::Constr(path, arguments) => self.types.find_type(env, path).and_then(|decl| {
                let pairs = decl.params.iter().zip(&arguments);
                let bound: Vec<_> = pairs.map(|(&var, &ty)| (var, inner(self, ty))).collect();
                self.declared_structure(env, &decl, depth - 1, &bound)
            }),
            _ => None,
        };
        described.unwrap_or(Structure::Leaf(shape))
    }

    fn declared_structure(
        &mut self,
        env: Env,
        decl: &TypeDecl,
        depth: u32,
        parameters: &Parameters,
    ) -> Option<Structure> {
        let (constants, blocks): (usize, Vec<Vec<TypeId>>) = match &decl.kind {
            TypeDeclKind::Record(fields, RecordRepr::Float) => {
                return Some(Structure::FloatRecord(fields.len() as u32));
            }
            TypeDeclKind::Record(fields, RecordRepr::Boxed) if fields.len() <= STRUCTURE_WIDTH => {
                (0, vec![fields.iter().map(|field| field.ty).collect()])
            }
            TypeDeclKind::Variant(constructors, _) if constructors.len() <= STRUCTURE_WIDTH => {
                let arguments = constructors.iter().map(|case| case.args.types().collect());
                let blocks: Vec<_> = arguments.filter(|types: &Vec<_>| !types.is_empty()).collect();
                (constructors.len() - blocks.len(), blocks)
            }
            _ => return None,
        };
        if decl.unboxed_argument().is_some() || blocks.iter().flatten().count() > STRUCTURE_WIDTH {
            return None;
        }
        let block = |types: Vec<TypeId>| {
            types.into_iter().map(|ty| self.structure_within(env, ty, depth, parameters)).collect()
        };
        let blocks = blocks.into_iter().map(block).collect();
        Some(Structure::Variant { constants: constants as u32, blocks })
    }
}

fn predefined(path: Path) -> Option<Shape> {
    Some(match path {
        Path::INT | Path::CHAR | Path::BOOL | Path::UNIT => Shape::Immediate,
        Path::FLOAT => Shape::Float,
        Path::INT32 => Shape::Int32,
        Path::INT64 => Shape::Int64,
        Path::NATIVEINT => Shape::Nativeint,
        Path::STRING | Path::BYTES => Shape::String,
        Path::FLOATARRAY => Shape::Array(ArrayKind::Float),
        // A forced float stays behind its forwarding block.
        Path::LIST | Path::OPTION | Path::LAZY => Shape::NotFloat,
        Path::EXN | Path::EXTENSION_CONSTRUCTOR | Path::CONTINUATION => Shape::Block,
        _ => return None,
    })
}

fn declared(decl: &TypeDecl) -> Shape {
    match &decl.kind {
        _ if decl.immediacy != Immediacy::Unknown => Shape::Immediate,
        _ if decl.unboxed_argument().is_some() => Shape::Any,
        TypeDeclKind::Abstract => Shape::Any,
        TypeDeclKind::Record(..) | TypeDeclKind::Open => Shape::Block,
        // Programs make placeholders of variant types with `Obj.magic 0`.
        TypeDeclKind::Variant(..) => Shape::NotFloat,
    }
}
