//! Instances of type schemes: copies of their generic nodes.

use std::rc::Rc;

use mlc_base::{HashSet, Symbol, with_stack};

use crate::map::Mapper;
use crate::*;

#[derive(Clone, Debug)]
pub struct ConstructorInstance {
    pub args: Vec<TypeId>,
    pub result: TypeId,
    pub existentials: Vec<TypeId>,
}

/// Makes one instance, at one level, of any number of types.
pub(crate) struct Copier<'a> {
    pub types: &'a mut Types,
    pub level: Level,
    mark: u32,
    first_node: usize,
    keep_names: bool,
    partial: Option<Box<Partial>>,
}

struct Partial {
    keep_levels: bool,
    /// The nodes with a free universal variable, which cannot be forgotten.
    under_binder: HashSet<TypeId>,
}

impl<'a> Copier<'a> {
    pub fn new(types: &'a mut Types, level: Level) -> Self {
        let (mark, first_node) = (types.new_mark(), types.nodes.len());
        Copier { types, level, mark, first_node, keep_names: false, partial: None }
    }

    pub fn keeping_names(self) -> Self {
        Copier { keep_names: true, ..self }
    }

    /// Decides what `ty` is copied to.
    pub fn assign(&mut self, ty: TypeId, copy: TypeId) {
        let ty = self.types.repr(ty);
        let node = &mut self.types.nodes[ty.0 as usize];
        (node.mark, node.copy) = (self.mark, copy);
    }

    pub fn assigned(&self, ty: TypeId) -> Option<TypeId> {
        let node = self.types.node(ty);
        (node.mark == self.mark).then_some(node.copy)
    }

    fn copy_node(&mut self, ty: TypeId) -> TypeId {
        let copy = self.types.new_var_at(self.level);
        self.types.nodes[copy.0 as usize].scope = self.types.scope_of(ty);
        self.assign(ty, copy);
        if self.types.has_outgrown(self.first_node) {
            return copy;
        }
        let kind = match self.types.kind_ref(ty) {
            TypeKind::Var(name) => TypeKind::Var(name.filter(|_| self.keep_names)),
            TypeKind::Constr(path, args) if args.is_empty() => TypeKind::Constr(*path, List::new()),

            TypeKind::Variant(_) => return with_stack(|| self.copy_variant(ty, copy)),
            kind => {
                let kind = kind.clone();
                with_stack(|| self.kind(&kind))
            }
        };
        self.types.nodes[copy.0 as usize].kind = kind;
        copy
    }

    /// All the variants that end in one variable are one type, so the variable holds their copy.
    fn copy_variant(&mut self, ty: TypeId, copy: TypeId) -> TypeId {
        let mut row = self.types.row_of(ty);
        let is_variable =
            matches!(self.types.kind_ref(row.more), TypeKind::Var(_) | TypeKind::Univar(_));
        let shared = self.types.level_of(row.more) != GENERIC && self.partial.is_none();
        let mut more = match self.assigned(row.more) {
            Some(more) => more,
            None if is_variable && !shared => self.copy_node(row.more),
            None => self.ty(row.more),
        };
        if is_variable && more.0 as usize >= self.first_node {
            // The copy of the variable, which is new, remembers the copy of the variant.
            if let Some(variant) = self.assigned(more) {
                self.types.set_link(copy, variant);
                return variant;
            }
            self.assign(more, copy);
        }
        if let (None, Some(path)) = (row.fixed, self.types.constr_path(more)) {
            row.fixed = Some(Fixed::Reified(path));
        }
        let is_possible = |(_, tag): &&(Symbol, Tag)| matches!(tag, Tag::Possible(_));
        if self.partial.as_ref().is_some_and(|p| !p.keep_levels && !p.under_binder.contains(&ty))
            && row.closed
            && row.fixed.is_none()
            && row.tags.iter().any(|entry| is_possible(&entry))
        {
            more = self.types.new_var_at(self.level);
            let tags = row.tags.iter().filter(|entry| !is_possible(entry)).cloned().collect();
            row = Row { tags, more, closed: false, fixed: None, name: None };
        }
        let cell = |this: &mut Self, cell| if shared { cell } else { this.types.new_tag_cell() };
        let row = self.row(&row, more, cell);
        self.types.nodes[copy.0 as usize].kind = TypeKind::Variant(Rc::new(row));
        copy
    }
}

impl Mapper for Copier<'_> {
    fn ty(&mut self, ty: TypeId) -> TypeId {
        let ty = self.types.repr(ty);
        let node = &self.types.nodes[ty.0 as usize];
        if node.mark == self.mark && (ty.0 as usize) < self.first_node {
            return node.copy;
        }
        match &self.partial {
            _ if node.level == GENERIC => self.copy_node(ty),
            None => ty,
            Some(partial) if partial.under_binder.contains(&ty) => self.copy_node(ty),
            Some(partial) => {
                let level = if partial.keep_levels { node.level } else { self.level };
                self.types.new_var_at(level)
            }
        }
    }
}

impl Types {
    pub fn instance(&mut self, scheme: TypeId) -> TypeId {
        self.instance_at(self.level, scheme)
    }

    pub fn instance_at(&mut self, level: Level, scheme: TypeId) -> TypeId {
        Copier::new(self, level).ty(scheme)
    }

    /// One instance of several types that share variables.
    pub fn instances(&mut self, schemes: &[TypeId]) -> Vec<TypeId> {
        let mut copier = Copier::new(self, self.level);
        schemes.iter().map(|&scheme| copier.ty(scheme)).collect()
    }

    /// A copy whose new nodes are generic again.
    pub fn generic_instance(&mut self, scheme: TypeId) -> TypeId {
        self.instance_at(GENERIC, scheme)
    }

    /// For the scrutinee of GADT cases: each part that is not generic becomes a new variable, of
    /// the part's level if `keep_levels`.
    pub fn partial_instance(&mut self, ty: TypeId, keep_levels: bool) -> TypeId {
        let under_binder = self.nodes_with_free_univars(ty, None);
        let mut copier = Copier::new(self, self.level);
        copier.partial = Some(Box::new(Partial { keep_levels, under_binder }));
        copier.ty(ty)
    }

    /// A generic copy of the structure, over the same variables.
    pub fn duplicate(&mut self, ty: TypeId) -> TypeId {
        self.substitute(&Subst::default(), ty)
    }

    /// With `pattern`, the existentials become new local types in it; without, variables.
    pub fn instance_constructor(
        &mut self,
        constructor: &Constructor,
        pattern: Option<&mut PatternEnv>,
    ) -> ConstructorInstance {
        let mut copier = Copier::new(self, self.level);
        let result = copier.ty(constructor.result);
        let args = constructor.args.iter().map(|&ty| copier.ty(ty)).collect();
        let existentials: Vec<_> = constructor.existentials.iter().map(|&t| copier.ty(t)).collect();
        if let Some(pattern) = pattern {
            for (&declared, &variable) in constructor.existentials.iter().zip(&existentials) {
                let name = match self.kind_ref(declared) {
                    TypeKind::Var(Some(name)) => format!("${name}"),
                    _ => format!("${}", constructor.name),
                };
                let path = self.new_local_type(pattern, name.into());
                let local = self.constr(path, &[]);
                self.link(variable, local);
            }
        }
        ConstructorInstance { args, result, existentials }
    }

    pub(crate) fn new_local_type(&mut self, pattern: &mut PatternEnv, name: Symbol) -> Path {
        let ident = self.fresh_ident(name, pattern.scope);
        pattern.env = self.add_type(pattern.env, ident, Rc::new(TypeDecl::new_local(Meta::NONE)));
        self.ident_path(ident)
    }

    pub fn instance_declaration(&mut self, decl: &TypeDecl) -> TypeDecl {
        Copier::new(self, self.level).keeping_names().type_decl(decl)
    }

    pub fn instance_class(
        &mut self,
        params: &[TypeId],
        ty: &ClassType,
    ) -> (Vec<TypeId>, ClassType) {
        let mut copier = Copier::new(self, self.level);
        (copier.list(params).to_vec(), copier.class_type(ty))
    }
}
