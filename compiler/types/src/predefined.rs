//! The predefined types and exceptions.

use std::rc::Rc;

use mlc_base::{Ident, Symbol};

use crate::*;

impl Path {
    pub const INT: Path = Path(0);
    pub const CHAR: Path = Path(1);
    pub const STRING: Path = Path(2);
    pub const BYTES: Path = Path(3);
    pub const FLOAT: Path = Path(4);
    pub const BOOL: Path = Path(5);
    pub const UNIT: Path = Path(6);
    pub const EXN: Path = Path(7);
    pub const EFF: Path = Path(8);
    pub const CONTINUATION: Path = Path(9);
    pub const ARRAY: Path = Path(10);
    pub const LIST: Path = Path(11);
    pub const OPTION: Path = Path(12);
    pub const NATIVEINT: Path = Path(13);
    pub const INT32: Path = Path(14);
    pub const INT64: Path = Path(15);
    pub const LAZY: Path = Path(16);
    pub const EXTENSION_CONSTRUCTOR: Path = Path(17);
    pub const FLOATARRAY: Path = Path(18);
    pub const IARRAY: Path = Path(19);
    pub const ATOMIC_LOC: Path = Path(20);

    pub fn is_predefined(self) -> bool {
        (self.0 as usize) < TYPES.len()
    }
}

/// With the variances of their parameters, in the order of the constants of `Path`.
pub(crate) const TYPES: [(&str, &[Variance]); 21] = [
    ("int", &[]),
    ("char", &[]),
    ("string", &[]),
    ("bytes", &[]),
    ("float", &[]),
    ("bool", &[]),
    ("unit", &[]),
    ("exn", &[]),
    ("eff", &[Variance::INVARIANT]),
    ("continuation", &[Variance::NEG, Variance::POS]),
    ("array", &[Variance::INVARIANT]),
    ("list", &[Variance::POS]),
    ("option", &[Variance::POS]),
    ("nativeint", &[]),
    ("int32", &[]),
    ("int64", &[]),
    ("lazy_t", &[Variance::POS]),
    ("extension_constructor", &[]),
    ("floatarray", &[]),
    ("iarray", &[Variance::POS]),
    ("atomic_loc", &[Variance::INVARIANT]),
];

/// The predefined exceptions, in the order of their run-time slots.
pub const PREDEFINED_EXCEPTIONS: [&str; 12] = [
    "Out_of_memory",
    "Sys_error",
    "Failure",
    "Invalid_argument",
    "End_of_file",
    "Division_by_zero",
    "Not_found",
    "Match_failure",
    "Stack_overflow",
    "Sys_blocked_io",
    "Assert_failure",
    "Undefined_recursive_module",
];

fn variant(constructors: [(&str, &[TypeId]); 2]) -> TypeDeclKind {
    TypeDeclKind::Variant(constructors.map(constructor).into(), VariantRepr::Boxed)
}

fn constructor((name, args): (&str, &[TypeId])) -> ConstructorDecl {
    let args = ConstructorArgs::Tuple(args.into());
    ConstructorDecl { name: Symbol::new(name), args, result: None, meta: Meta::NONE }
}

impl Types {
    /// Builds `Env::INITIAL`, out of the first stamps and paths.
    pub(crate) fn define_predefined(&mut self) {
        let mut env = Env::EMPTY;
        for (name, variance) in TYPES {
            let ident = self.stamps.fresh(name);
            let path = self.ident_path(ident);
            let decl = self.predefined_type(path, variance);
            env = self.add_type(env, ident, Rc::new(decl));
        }
        for name in PREDEFINED_EXCEPTIONS {
            let decl = ExtensionDecl {
                type_path: Path::EXN,
                type_params: List::new(),
                args: ConstructorArgs::Tuple(self.exception_argument(name).into_iter().collect()),
                result: None,
                private: false,
                meta: Meta::NONE,
            };
            let ident = self.stamps.fresh(name);
            env = self.add_item(env, ident, ItemKind::Extension(Rc::new(decl)));
        }
        debug_assert_eq!(env, Env::INITIAL);
    }

    fn predefined_type(&mut self, path: Path, variance: &[Variance]) -> TypeDecl {
        let params: List<_> = variance.iter().map(|_| self.new_var_at(GENERIC)).collect();
        let kind = match path {
            Path::BOOL => variant([("false", &[]), ("true", &[])]),
            Path::UNIT => {
                TypeDeclKind::Variant([constructor(("()", &[]))].into(), VariantRepr::Boxed)
            }
            Path::OPTION => variant([("None", &[]), ("Some", &params)]),
            Path::LIST => {
                let tail = self.generic_constr(path, params.clone());
                variant([("[]", &[]), ("::", &[params[0], tail])])
            }
            Path::EXN | Path::EFF => TypeDeclKind::Open,
            _ => TypeDeclKind::Abstract,
        };
        let immediate = matches!(path, Path::INT | Path::CHAR | Path::BOOL | Path::UNIT);
        TypeDecl {
            kind,
            variance: variance.into(),
            separability: variance.iter().map(|_| Separability::Independent).collect(),
            immediacy: if immediate { Immediacy::Always } else { Immediacy::Unknown },
            ..TypeDecl::new_abstract(params, Meta::NONE)
        }
    }

    fn exception_argument(&mut self, exception: &str) -> Option<TypeId> {
        let mut constant = |path| self.generic_constr(path, List::new());
        match exception {
            "Sys_error" | "Failure" | "Invalid_argument" => Some(constant(Path::STRING)),
            "Match_failure" | "Assert_failure" | "Undefined_recursive_module" => {
                let place = [Path::STRING, Path::INT, Path::INT].map(|path| (None, constant(path)));
                Some(self.new_type_at(GENERIC, TypeKind::Tuple(place.into())))
            }
            _ => None,
        }
    }

    /// The index in `PREDEFINED_EXCEPTIONS`, if `ident` is one.
    pub fn predefined_exception(&self, ident: Ident) -> Option<usize> {
        let index = (ident.stamp as usize).checked_sub(TYPES.len() + 1)?;
        (index < PREDEFINED_EXCEPTIONS.len()).then_some(index)
    }
}
