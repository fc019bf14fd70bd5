//! The names of type variables, of cycles and shared rows, and of paths.

use mlc_base::{HashMap, HashSet, Ident, Symbol, with_stack};
use mlc_syntax::spelling;

use super::Writer;
use crate::*;

#[derive(Default)]
pub(super) struct Variables {
    names: HashMap<TypeId, String>,
    taken: HashSet<String>,
    /// Those that the user wrote, which are not given to other variables.
    reserved: HashSet<Symbol>,
    generated: usize,
    /// Rows and cycles that need an `as 'a`, by `Types::row_variable`.
    pub aliased: HashSet<TypeId>,
    /// Those whose `as 'a` has been printed.
    pub printed: HashSet<TypeId>,
    pub open_rows: HashSet<TypeId>,
    pub printed_nodes: usize,
}

impl Variables {
    pub fn forget_aliases(&mut self) {
        self.aliased.clear();
        self.printed.clear();
        self.open_rows.clear();
        self.printed_nodes = 0;
    }

    /// Sets the names aside, but goes on with the same supply of new ones.
    pub fn enter_constructor(&mut self) -> Variables {
        let reserved = std::mem::take(&mut self.reserved);
        std::mem::replace(
            self,
            Variables { reserved, generated: self.generated, ..Variables::default() },
        )
    }

    pub fn leave_constructor(&mut self, outer: Variables) {
        let reserved = std::mem::take(&mut self.reserved);
        *self = Variables { reserved, generated: self.generated, ..outer };
    }

    pub fn release(&mut self, variable: TypeId) {
        if let Some(name) = self.names.remove(&variable) {
            self.taken.remove(&name);
        }
    }

    fn generate(&mut self) -> String {
        loop {
            let (round, letter) =
                (self.generated / 26, char::from(b'a' + (self.generated % 26) as u8));
            self.generated += 1;
            let name = if round == 0 { letter.to_string() } else { format!("{letter}{round}") };
            if !self.taken.contains(&name) && !self.reserved.contains(&Symbol::new(&name)) {
                return name;
            }
        }
    }

    fn vary(&self, name: &str) -> String {
        let mut variants =
            std::iter::once(name.to_string()).chain((0..).map(|n| format!("{name}{n}")));
        variants.find(|name| !self.taken.contains(name)).unwrap_or_default()
    }
}

/// As the lexer needs it: a keyword is escaped.
pub(super) fn lowercase_name(name: &str) -> String {
    spelling::identifier(name).to_string()
}

pub(super) fn value_name(name: &str) -> String {
    const INFIX_WORDS: [&str; 8] = ["or", "mod", "land", "lor", "lxor", "lsl", "lsr", "asr"];
    let is_word = name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '\'');
    if is_word && !INFIX_WORDS.contains(&name) {
        lowercase_name(name)
    } else {
        format!("( {name} )")
    }
}

impl Writer<'_> {
    pub fn reserve_names(&mut self, ty: TypeId) {
        self.types.scan(&[ty], |types, ty| {
            if let TypeKind::Var(Some(name)) | TypeKind::Univar(Some(name)) = types.kind_ref(ty) {
                self.variables.reserved.insert(*name);
            }
            true
        });
    }

    /// Finds what in `ty` needs an alias. Call it on every type of an item before printing any.
    pub fn prepare(&mut self, ty: TypeId) {
        self.types.normalize(ty);
        self.reserve_names(ty);
        let mut fuel = self.node_limit;
        self.find_aliases(ty, &mut HashSet::default(), &mut fuel);
    }

    fn find_aliases(&mut self, ty: TypeId, ancestors: &mut HashSet<TypeId>, fuel: &mut usize) {
        let Some(remaining) = fuel.checked_sub(1) else { return };
        *fuel = remaining;
        let (ty, key) = (self.types.repr(ty), self.types.row_variable(ty));
        let shown: TypeVec = match self.types.kind(ty) {
            TypeKind::Var(_) | TypeKind::Univar(_) => return,
            TypeKind::Poly(body, univars) => {
                self.variables.aliased.extend(univars.iter().map(|&u| self.types.repr(u)));
                return with_stack(|| self.find_aliases(body, ancestors, fuel));
            }
            TypeKind::Object(_, Some(name)) if self.types.is_valid_object_name(&name) => {
                name.args[1..].into()
            }
            TypeKind::Object(..) | TypeKind::Field(..) => {
                self.types.methods(ty).0.iter().map(|m| m.ty).collect()
            }
            TypeKind::Variant(_) => match self.types.row_of(ty) {
                row @ Row { name: Some(_), .. } if !shows_variant_name(&row) => {
                    Row { name: None, ..row }.argument_types().collect()
                }
                Row { name: Some(name), .. } => name.args[..].into(),
                row => row.argument_types().collect(),
            },
            _ => self.types.children(ty),
        };
        if key != ty && self.is_weak(key) {
            self.variables.aliased.insert(key);
        }
        if (key != ty && !self.variables.open_rows.insert(key)) || !ancestors.insert(key) {
            self.variables.aliased.insert(key);
            return;
        }
        with_stack(|| {
            shown.into_iter().for_each(|child| self.find_aliases(child, ancestors, fuel))
        });
        ancestors.remove(&key);
    }

    fn is_weak(&self, ty: TypeId) -> bool {
        self.shows_weak && self.types.is_var(ty) && self.types.level_of(ty) < GENERIC - 1
    }

    /// With its quote.
    pub fn variable(&mut self, ty: TypeId) -> String {
        let ty = self.types.repr(ty);
        let is_weak = self.is_weak(ty);
        if !self.variables.names.contains_key(&ty) {
            let name = match *self.types.kind_ref(ty) {
                TypeKind::Var(Some(name)) | TypeKind::Univar(Some(name)) if name != "_" => {
                    self.variables.vary(&name)
                }
                _ if is_weak => format!("weak{}", self.types.weak_names.insert_full(ty).0 + 1),
                _ => self.variables.generate(),
            };
            self.variables.taken.insert(name.clone());
            self.variables.names.insert(ty, name);
        }
        let name = &self.variables.names[&ty];
        if is_weak { format!("'_{name}") } else { spelling::type_variable(name).to_string() }
    }

    pub fn path(&mut self, namespace: Namespace, path: Path) -> String {
        if self.types.short_paths
            && namespace == Namespace::Module
            && let Some(name) = self.alias_in_scope(path)
        {
            return name.to_string();
        }
        let path = self.through_library_alias(path);
        with_stack(|| match self.types.path_kind(path) {
            PathKind::Ident(ident) => self.ident(namespace, ident, path),
            PathKind::Dot(parent, name) => {
                let is_stdlib = self
                    .types
                    .path_ident(parent)
                    .is_some_and(|m| m.is_unit() && m.name == "Stdlib");
                if is_stdlib
                    && self
                        .types
                        .resolve_name(self.env, namespace, name)
                        .is_none_or(|meant| meant == path)
                {
                    return lowercase_name(&name);
                }
                format!("{}.{}", self.path(Namespace::Module, parent), lowercase_name(&name))
            }
            PathKind::Apply(functor, argument) => {
                format!(
                    "{}({})",
                    self.path(Namespace::Module, functor),
                    self.path(Namespace::Module, argument)
                )
            }
            PathKind::InlineRecord(owner, name) => {
                format!("{}.{name}", self.path(Namespace::Type, owner))
            }
            PathKind::ExtensionRecord(extension) => self.types.path_name(extension),
        })
    }

    /// `Module` for `Lib.Module` or `Lib__Module`, if it means the same here.
    fn alias_in_scope(&mut self, path: Path) -> Option<Symbol> {
        let name = match self.types.path_kind(path) {
            PathKind::Dot(_, name) => name,
            PathKind::Ident(unit) => Symbol::new(unit.name.as_str().rsplit_once("__")?.1),
            _ => return None,
        };
        let meant = self.types.resolve_name(self.env, Namespace::Module, name)?;
        let meant = self.types.normalize_module_path(self.env, meant);
        (meant == self.types.normalize_module_path(self.env, path)).then_some(name)
    }

    /// `Lib.Module` for the unit `Lib__Module`, if that is an alias of it.
    fn through_library_alias(&mut self, path: Path) -> Path {
        let unit = self.types.path_ident(path).filter(|ident| ident.is_unit());
        let Some((library, module)) = unit.and_then(|unit| unit.name.as_str().split_once("__"))
        else {
            return path;
        };
        let library = self.types.ident_path(Ident::unit(Symbol::new(library)));
        let alias = self.types.dot_path(library, Symbol::new(module));
        if self.types.normalize_module_path(self.env, alias) == path { alias } else { path }
    }

    /// A shadowed name takes its rank, as in `t/2`.
    fn ident(&mut self, namespace: Namespace, ident: Ident, path: Path) -> String {
        let name = lowercase_name(&ident.name);
        if self.types.resolve_name(self.env, namespace, ident.name) == Some(path) {
            return name;
        }
        let mut visible = self.types.resolve_all(self.env, namespace, ident.name);
        visible.dedup();
        let rank = visible.iter().position(|&other| other == path).unwrap_or_else(|| {
            let strangers = self.strangers.entry(ident.name).or_default();
            if !strangers.contains(&ident) {
                strangers.push(ident);
            }
            visible.len() + strangers.iter().take_while(|&&other| other != ident).count()
        });
        if rank == 0 || namespace == Namespace::Value {
            name
        } else {
            format!("{name}/{}", rank + 1)
        }
    }
}

/// A name can stand for the tags unless some argument is a conjunction.
pub(super) fn shows_variant_name(row: &Row) -> bool {
    row.tags.iter().all(|(_, tag)| match tag {
        Tag::Possible(tag) => row.closed && tag.args.len() == usize::from(!tag.constant),
        _ => true,
    })
}
