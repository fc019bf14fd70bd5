//! Declarations of values, types, extension constructors and classes.

use std::collections::BTreeMap;
use std::rc::Rc;

use mlc_base::{Ident, Span, Symbol};
use serde::{Deserialize, Serialize};

use crate::{ArgLabel, Level, List, MethodCell, Path, TypeId, Variance};

/// Identifies a declaration of this unit through all its copies, to record how it is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Uid(pub(crate) u32);

impl Uid {
    /// For what nobody warns about.
    pub const NONE: Uid = Uid(0);
}

/// `[@@alert kind "message"]`; `[@@deprecated]`, `[@deprecated_mutable]` and
/// `[@warn_on_literal_pattern]` are kinds too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alert {
    pub kind: Symbol,
    pub message: Symbol,
}

/// What every declaration carries besides its meaning. See `Types::meta`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Meta {
    #[serde(skip, default = "no_span")]
    pub span: Span,
    #[serde(skip)]
    pub uid: Uid,
    pub alerts: List<Alert>,
}

fn no_span() -> Span {
    Span::NONE
}

impl Meta {
    pub const NONE: Meta = Meta { span: Span::NONE, uid: Uid::NONE, alerts: List::new() };
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ValueDecl {
    pub ty: TypeId,
    pub kind: ValueKind,
    pub meta: Meta,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ValueKind {
    Regular,
    /// Takes no field in its module's block.
    Primitive(Rc<Primitive>),
    /// `class` numbers the enclosing class among those of the unit.
    InstanceVariable {
        mutable: bool,
        class: u32,
    },
    SelfObject {
        class: u32,
    },
    /// The `super` of `inherit c as super`; `parent` numbers the `inherit`s of the class.
    Ancestor {
        class: u32,
        parent: u32,
    },
    /// Hides a name where it may not be used; the symbol says why.
    Unavailable(Symbol),
}

/// An `external`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Primitive {
    pub name: Symbol,
    /// The second name, if there is one.
    pub native_name: Option<Symbol>,
    pub noalloc: bool,
    /// One for each argument: its length is the arity.
    pub params: Vec<NativeRepr>,
    pub result: NativeRepr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NativeRepr {
    Value,
    UnboxedFloat,
    UnboxedInt32,
    UnboxedInt64,
    UnboxedNativeint,
    Untagged,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TypeDecl {
    pub params: List<TypeId>,
    pub kind: TypeDeclKind,
    pub manifest: Option<TypeId>,
    pub private: bool,
    /// One for each parameter.
    pub variance: List<Variance>,
    /// One for each parameter.
    pub separability: List<Separability>,
    pub immediacy: Immediacy,
    /// Whether an attribute states the immediacy, which is then printed.
    pub declares_immediacy: bool,
    /// Whether it could be unboxed, and no attribute says whether it is.
    pub unboxed_by_default: bool,
    /// Set on locally abstract types and existentials.
    pub is_local: bool,
    /// For a GADT equation, the scope outside which it does not hold; otherwise 0.
    pub equation_scope: Level,
    pub meta: Meta,
}

impl TypeDecl {
    /// An abstract type about which nothing is known; fill in the rest with `..`.
    pub fn new_abstract(params: List<TypeId>, meta: Meta) -> TypeDecl {
        TypeDecl {
            variance: params.iter().map(|_| Variance::UNKNOWN).collect(),
            separability: params.iter().map(|_| Separability::Deep).collect(),
            params,
            kind: TypeDeclKind::Abstract,
            manifest: None,
            private: false,
            immediacy: Immediacy::Unknown,
            declares_immediacy: false,
            unboxed_by_default: false,
            is_local: false,
            equation_scope: 0,
            meta,
        }
    }

    /// A locally abstract type, `(type a)`, or an existential.
    pub fn new_local(meta: Meta) -> TypeDecl {
        TypeDecl { is_local: true, ..TypeDecl::new_abstract(List::new(), meta) }
    }

    pub fn is_abstract(&self) -> bool {
        matches!(self.kind, TypeDeclKind::Abstract)
    }

    /// The type of the only argument or field, if the type is `[@@unboxed]`.
    pub fn unboxed_argument(&self) -> Option<TypeId> {
        match &self.kind {
            TypeDeclKind::Record(fields, RecordRepr::Unboxed { .. }) => Some(fields.first()?.ty),
            TypeDeclKind::Variant(constructors, VariantRepr::Unboxed) => {
                constructors.first()?.args.types().next()
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TypeDeclKind {
    Abstract,
    Record(List<FieldDecl>, RecordRepr),
    Variant(List<ConstructorDecl>, VariantRepr),
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RecordRepr {
    Boxed,
    /// A flat block of floats.
    Float,
    Unboxed {
        inline: bool,
    },
    /// The block of a constructor, with this tag.
    Inline(u32),
    /// The block of this extension constructor: the fields start at 1.
    Extension(Path),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VariantRepr {
    Boxed,
    Unboxed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Immediacy {
    Unknown,
    On64Bits,
    Always,
}

/// What a parameter must satisfy for the type to hold only floats or no float.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Separability {
    Independent,
    Separable,
    Deep,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FieldDecl {
    pub name: Symbol,
    pub mutable: bool,
    pub atomic: bool,
    /// A `Poly` only if the field is polymorphic.
    pub ty: TypeId,
    pub meta: Meta,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ConstructorDecl {
    pub name: Symbol,
    pub args: ConstructorArgs,
    /// Given in GADT syntax.
    pub result: Option<TypeId>,
    pub meta: Meta,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ConstructorArgs {
    Tuple(List<TypeId>),
    Record(List<FieldDecl>),
}

impl ConstructorArgs {
    /// The types of the arguments or of the fields.
    pub fn types(&self) -> impl Iterator<Item = TypeId> {
        let (types, fields): (&[TypeId], &[FieldDecl]) = match self {
            ConstructorArgs::Tuple(types) => (types, &[]),
            ConstructorArgs::Record(fields) => (&[], fields),
        };
        types.iter().copied().chain(fields.iter().map(|field| field.ty))
    }
}

/// An exception, or a constructor of `type t += ...`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExtensionDecl {
    pub type_path: Path,
    pub type_params: List<TypeId>,
    pub args: ConstructorArgs,
    pub result: Option<TypeId>,
    pub private: bool,
    pub meta: Meta,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ClassType {
    /// A named class type, and what it stands for.
    Constr(Path, List<TypeId>, Rc<ClassType>),
    Signature(Rc<ClassSignature>),
    Arrow(ArgLabel, TypeId, Rc<ClassType>),
}

impl ClassType {
    /// The signature under the names and arrows.
    pub fn signature(&self) -> &Rc<ClassSignature> {
        match self {
            ClassType::Signature(signature) => signature,
            ClassType::Constr(_, _, body) | ClassType::Arrow(_, _, body) => body.signature(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClassSignature {
    pub self_type: TypeId,
    /// The end of the row of `self_type`.
    pub self_row: TypeId,
    pub variables: BTreeMap<Symbol, ClassVariable>,
    pub methods: BTreeMap<Symbol, ClassMethod>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ClassVariable {
    pub mutable: bool,
    pub is_virtual: bool,
    pub ty: TypeId,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ClassMethod {
    /// `None` for a public method; for a private one, the state of its field in the self type.
    pub private: Option<MethodCell>,
    pub is_virtual: bool,
    pub ty: TypeId,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClassDecl {
    pub params: List<TypeId>,
    pub ty: ClassType,
    /// The object type of the same name.
    pub path: Path,
    /// The type of `new c`, unless the class is virtual.
    pub constructor: Option<TypeId>,
    pub variance: List<Variance>,
    pub meta: Meta,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClassTypeDecl {
    pub params: List<TypeId>,
    pub ty: ClassType,
    /// The object type of the same name.
    pub path: Path,
    /// What `#c` stands for.
    pub hash_type: Rc<TypeDecl>,
    pub variance: List<Variance>,
    pub meta: Meta,
}

/// Where a value, module, class or extension constructor lies at run time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// A local binder, a compilation unit, or a predefined exception.
    pub root: Ident,
    /// The positions to follow from it, outermost first.
    pub fields: Vec<u32>,
}
