//! Constructors and record fields as expressions and patterns see them, derived on demand.

use std::cell::OnceCell;
use std::ops::Deref;
use std::rc::Rc;

use mlc_base::{HashMap, Symbol};

use crate::*;

/// Its types are generic.
#[derive(Debug)]
pub struct Constructor {
    pub name: Symbol,
    pub type_path: Path,
    pub result: TypeId,
    /// For an inline record, one argument: the record's type.
    pub args: List<TypeId>,
    pub existentials: List<TypeId>,
    pub tag: ConstructorTag,
    /// How many constant constructors, and how many others, the type has; 0 if it is open.
    pub constant_count: u32,
    pub block_count: u32,
    /// Declared in GADT syntax.
    pub generalized: bool,
    pub private: bool,
    pub inline_record: Option<Rc<TypeDecl>>,
    pub meta: Meta,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ConstructorTag {
    Constant(u32),
    Block(u32),
    Unboxed,
    /// The path of the constructor itself: see `Types::address`.
    Extension(Path),
}

/// Its types are generic.
#[derive(Debug)]
pub struct Record {
    pub type_path: Path,
    pub result: TypeId,
    pub fields: List<FieldDecl>,
    pub repr: RecordRepr,
    pub private: bool,
}

/// A field of a record type; it dereferences to its `FieldDecl`.
#[derive(Clone, Debug)]
pub struct Label {
    pub record: Rc<Record>,
    pub index: usize,
}

impl Deref for Label {
    type Target = FieldDecl;

    fn deref(&self) -> &FieldDecl {
        &self.record.fields[self.index]
    }
}

/// A type declaration under its path.
pub(crate) struct TypeEntry {
    pub path: Path,
    pub decl: Rc<TypeDecl>,
    members: OnceCell<Box<Members>>,
}

#[derive(Default)]
pub(crate) struct Members {
    pub constructors: List<Rc<Constructor>>,
    pub record: Option<Rc<Record>>,
    positions: HashMap<Symbol, usize>,
}

impl TypeEntry {
    pub fn new(path: Path, decl: Rc<TypeDecl>) -> Rc<TypeEntry> {
        Rc::new(TypeEntry { path, decl, members: OnceCell::new() })
    }

    pub fn members(&self, types: &mut Types) -> &Members {
        self.members.get_or_init(|| Box::new(types.describe_members(self.path, &self.decl)))
    }

    pub fn constructor(&self, types: &mut Types, name: Symbol) -> Option<Rc<Constructor>> {
        let members = self.members(types);
        members.constructors.get(*members.positions.get(&name)?).cloned()
    }

    pub fn label(&self, types: &mut Types, name: Symbol) -> Option<Label> {
        let members = self.members(types);
        Some(Label { record: members.record.clone()?, index: *members.positions.get(&name)? })
    }
}

impl TypeDecl {
    /// The names that it binds besides its own.
    pub(crate) fn member_names(&self) -> impl Iterator<Item = (Namespace, Symbol)> {
        let (constructors, fields): (&[ConstructorDecl], &[FieldDecl]) = match &self.kind {
            TypeDeclKind::Variant(constructors, _) => (constructors, &[]),
            TypeDeclKind::Record(fields, _) => (&[], fields),
            TypeDeclKind::Abstract | TypeDeclKind::Open => (&[], &[]),
        };
        let constructors = constructors.iter().map(|c| (Namespace::Constructor, c.name));
        constructors.chain(fields.iter().map(|field| (Namespace::Label, field.name)))
    }
}

/// The type that a constructor belongs to.
struct Owner {
    path: Path,
    result: TypeId,
    private: bool,
    constant_count: u32,
    block_count: u32,
}

impl Types {
    fn describe_members(&mut self, path: Path, decl: &TypeDecl) -> Members {
        let positions = decl.member_names().map(|member| member.1).zip(0..).collect();
        let mut members = Members { positions, ..Members::default() };
        let (result, private) = (self.generic_constr(path, decl.params.clone()), decl.private);
        match &decl.kind {
            TypeDeclKind::Abstract | TypeDeclKind::Open => {}
            TypeDeclKind::Record(fields, repr) => {
                let (fields, repr) = (fields.clone(), *repr);
                members.record =
                    Some(Rc::new(Record { type_path: path, result, fields, repr, private }));
            }
            TypeDeclKind::Variant(constructors, repr) => {
                let is_constant = |c: &ConstructorDecl| c.args.types().next().is_none();
                let constant_count = constructors.iter().filter(|c| is_constant(c)).count() as u32;
                let block_count = constructors.len() as u32 - constant_count;
                let owner = Owner { path, result, private, constant_count, block_count };
                let (mut constants, mut blocks) = (0.., 0..);
                let describe = |constructor| {
                    let tag = match repr {
                        VariantRepr::Unboxed => Some(ConstructorTag::Unboxed),
                        _ if is_constant(constructor) => {
                            constants.next().map(ConstructorTag::Constant)
                        }
                        _ => blocks.next().map(ConstructorTag::Block),
                    };
                    Some(self.describe_constructor(&owner, constructor, tag?))
                };
                members.constructors = constructors.iter().filter_map(describe).collect();
            }
        }
        members
    }

    /// The constructor that an extension declares under `path`.
    pub fn describe_extension(&mut self, path: Path, decl: &ExtensionDecl) -> Rc<Constructor> {
        let result = self.generic_constr(decl.type_path, decl.type_params.clone());
        let owner = Owner {
            path: decl.type_path,
            result,
            private: decl.private,
            constant_count: 0,
            block_count: 0,
        };
        let ExtensionDecl { args, result, meta, .. } = decl.clone();
        let constructor = ConstructorDecl { name: self.path_last(path), args, result, meta };
        self.describe_constructor(&owner, &constructor, ConstructorTag::Extension(path))
    }

    fn describe_constructor(
        &mut self,
        owner: &Owner,
        decl: &ConstructorDecl,
        tag: ConstructorTag,
    ) -> Rc<Constructor> {
        let mut existentials = Vec::new();
        if let Some(result) = decl.result {
            let universals = self.free_variables(None, &[result]);
            existentials = self.free_variables(None, &decl.args.types().collect::<TypeVec>());
            existentials.retain(|variable| !universals.contains(variable));
        }
        let (args, inline_record) = match &decl.args {
            ConstructorArgs::Tuple(args) => (args.clone(), None),
            ConstructorArgs::Record(fields) => {
                let (path, record) = self.inline_record(owner, decl.name, fields, tag);
                ([self.generic_constr(path, record.params.clone())].into(), Some(Rc::new(record)))
            }
        };
        Rc::new(Constructor {
            name: decl.name,
            type_path: owner.path,
            result: decl.result.unwrap_or(owner.result),
            args,
            existentials: existentials.into(),
            tag,
            constant_count: owner.constant_count,
            block_count: owner.block_count,
            generalized: decl.result.is_some(),
            private: owner.private,
            inline_record,
            meta: decl.meta.clone(),
        })
    }

    fn inline_record(
        &mut self,
        owner: &Owner,
        name: Symbol,
        fields: &List<FieldDecl>,
        tag: ConstructorTag,
    ) -> (Path, TypeDecl) {
        let in_variant = PathKind::InlineRecord(owner.path, name);
        let (path, repr) = match tag {
            ConstructorTag::Extension(path) => {
                (PathKind::ExtensionRecord(path), RecordRepr::Extension(path))
            }
            ConstructorTag::Unboxed => (in_variant, RecordRepr::Unboxed { inline: true }),
            ConstructorTag::Constant(tag) | ConstructorTag::Block(tag) => {
                (in_variant, RecordRepr::Inline(tag))
            }
        };
        // A row variable cannot be a parameter: the whole variant is one.
        let mut params = Vec::new();
        let mut rows = Vec::new();
        self.scan(&fields.iter().map(|field| field.ty).collect::<TypeVec>(), |types, ty| {
            if let Some(row) = types.row(ty).filter(|row| types.is_var(row.more)) {
                rows.push(row.more);
                params.extend((!types.is_static_row(&row)).then_some(ty));
            } else if types.is_var(ty) && !rows.contains(&ty) {
                params.push(ty);
            }
            true
        });
        let decl = TypeDecl {
            kind: TypeDeclKind::Record(fields.clone(), repr),
            private: owner.private,
            variance: params.iter().map(|_| Variance::UNKNOWN | Variance::INJECTIVE).collect(),
            ..TypeDecl::new_abstract(params.into(), Meta::NONE)
        };
        (self.path(path), decl)
    }
}
