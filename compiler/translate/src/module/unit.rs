//! Compilation units, whose every definition is stored in the unit's block as soon as it is made.

use mlc_base::{Diagnostic, Ident, SourceFile, Symbol, with_stack};
use mlc_lambda::{Label, Lambda, Primitive, Program, Shape, Store};
use mlc_typedtree::{
    Coercion, FieldSource, Implementation, ModuleExpr, ModuleExprKind, Structure, StructureItem,
    StructureItemKind,
};
use mlc_types::{Address, Env, Namespace, Signature, Types};

use super::coercion::{Source, module_block};
use super::{Owner, included_idents, inner_owner, member};
use crate::{Options, Translator};

/// A module of a `-pack`.
pub struct PackMember {
    pub name: Symbol,
    /// The unit that implements it; `None` if it has only an interface.
    pub unit: Option<Symbol>,
}

/// The unit that gathers the members, coerced to `signature`. Their own entries are run before it.
pub fn translate_pack(
    members: &[PackMember],
    coercion: &Coercion,
    signature: &Signature,
    types: &mut Types,
) -> Result<Program, Box<Diagnostic>> {
    let source = SourceFile::new(types.unit_name(), "");
    let mut translator = Translator::new(types, &source, Options::default());
    let idents: Vec<_> = members.iter().map(|member| translator.fresh(member.name)).collect();
    let program = translator.unit(&idents, coercion, signature, |this, steps| {
        for (member, &ident) in members.iter().zip(&idents) {
            let unit = member.unit.map(|unit| this.variable(Ident::unit(unit)));
            steps.push(this.store(ident, unit.unwrap_or_else(|| module_block(Vec::new()))));
        }
    });
    translator.error.map_or(Ok(program), Err)
}

/// The structure that a module is written as, if any, with its coercion.
fn literal_structure(module: &ModuleExpr) -> Option<(&Structure, &Coercion)> {
    let (inner, coercion) = match &module.kind {
        ModuleExprKind::Constraint(inner, coercion) => (&**inner, coercion),
        _ => (module, &Coercion::Identity),
    };
    if let ModuleExprKind::Structure(structure) = &inner.kind {
        Some((structure, coercion))
    } else {
        None
    }
}

/// Those that take a field.
fn defined_idents(item: &StructureItem) -> Vec<Ident> {
    match &item.kind {
        StructureItemKind::Value(_, bindings) => {
            bindings.iter().flat_map(|binding| binding.pattern.bound_idents()).collect()
        }
        StructureItemKind::Extensions(extensions) => extensions.iter().map(|it| it.ident).collect(),
        StructureItemKind::Module(binding) => {
            binding.ident.filter(|_| binding.present).into_iter().collect()
        }
        StructureItemKind::RecursiveModules(modules) => {
            modules.iter().filter_map(|module| module.ident).collect()
        }
        StructureItemKind::Include(include) => included_idents(include).collect(),
        StructureItemKind::Classes(classes) => classes.iter().map(|class| class.ident).collect(),
        StructureItemKind::Eval(_)
        | StructureItemKind::Declarations(_)
        | StructureItemKind::Open(_) => Vec::new(),
    }
}

impl Translator<'_> {
    pub fn implementation(&mut self, implementation: &Implementation) -> Program {
        let Implementation { structure, coercion, signature } = implementation;
        let idents = self.field_idents(structure);
        let alias = structure.items.first().and_then(|item| self.library_alias(item.env));
        let mut owner = alias.unwrap_or_else(|| self.unit.to_string());
        if let Some(pack) = self.options.pack {
            owner = format!("{pack}.{owner}");
        }
        self.unit(&idents, coercion, signature, |this, steps| {
            this.store_items(structure, Some(&owner), steps)
        })
    }

    /// `Library.Module`, if this unit is `Library__Module` and `Library` is open.
    fn library_alias(&mut self, env: Env) -> Option<String> {
        let (library, module) = self.unit.as_str().split_once("__")?;
        let path = self.types.resolve_name(env, Namespace::Module, module.into())?;
        let name = self.types.path_name(path);
        (name == format!("{library}.{module}")).then_some(name)
    }

    /// `define` stores the `idents`, which are the fields of the module before its coercion.
    fn unit(
        &mut self,
        idents: &[Ident],
        coercion: &Coercion,
        signature: &Signature,
        define: impl FnOnce(&mut Self, &mut Vec<Lambda>),
    ) -> Program {
        let items = self.types.items(signature);
        let exported = items.iter().filter(|item| item.kind.has_field());
        self.fields = exported.map(|item| item.ident.name).collect();
        let exported = self.fields.len();
        let mut steps = Vec::new();
        if let Coercion::Structure(coercion) = coercion {
            let source =
                |position: u32| Address { root: idents[position as usize], fields: Vec::new() };
            let mut derived = Vec::new();
            for (index, field) in (0..).zip(&coercion.fields) {
                match *field {
                    FieldSource::Field(position, Coercion::Identity) => {
                        self.exports.insert(idents[position as usize], index);
                    }
                    FieldSource::Primitive { .. } => steps.push(self.export(index, field, &source)),
                    _ => derived.push((index, field)),
                }
            }
            define(self, &mut steps);
            self.with_submodules(coercion, &source, |this| {
                steps.extend(
                    derived.iter().map(|(index, field)| this.export(*index, field, &source)),
                );
            });
        } else {
            self.exports = idents.iter().copied().zip(0..).collect();
            define(self, &mut steps);
        }
        steps.push(Lambda::UNIT);
        Program {
            unit: self.unit,
            fields: std::mem::take(&mut self.fields),
            exported,
            required_units: self.required_units.iter().copied().collect(),
            last_label: Label(self.last_label),
            body: Lambda::sequence(steps),
        }
    }

    fn export(&mut self, index: u32, field: &FieldSource, source: Source) -> Lambda {
        let name = self.fields[index as usize];
        let value = self.in_scope(&name, |this| this.coerced_field(field, source));
        self.initialize(index, value)
    }

    fn initialize(&self, index: u32, value: Lambda) -> Lambda {
        let store = Primitive::SetField { index, store: Store::Root };
        Lambda::primitive(store, [Lambda::Global(self.unit), value])
    }

    /// Stores the value in the identifier's field, where later code then finds it.
    fn store(&mut self, ident: Ident, value: Lambda) -> Lambda {
        let index = self.field_of(ident);
        self.move_to_field(ident, index);
        self.initialize(index, value)
    }

    /// The field that the interface sets aside for the identifier, or else a new one.
    fn field_of(&mut self, ident: Ident) -> u32 {
        self.exports.get(&ident).copied().unwrap_or_else(|| {
            self.fields.push(self.qualified(&ident.name).into());
            self.fields.len() as u32 - 1
        })
    }

    /// Has a closed term evaluated once, before the current top-level item, and reads its value.
    pub fn store_ahead(&mut self, name: &str, value: Lambda) -> Lambda {
        let ident = self.fresh(name);
        let store = self.store(ident, value);
        self.ahead.push(store);
        self.access(ident, &[], Shape::Block)
    }

    fn store_items(&mut self, structure: &Structure, owner: Owner, steps: &mut Vec<Lambda>) {
        let mut bare_expressions = Vec::new();
        for item in &structure.items {
            let first = steps.len();
            match &item.kind {
                StructureItemKind::Eval(expr) => {
                    bare_expressions.push((first, expr));
                    steps.push(Lambda::UNIT);
                }
                StructureItemKind::Module(binding)
                    if let Some(ident) = binding.ident
                        && let Some((inner, coercion)) = literal_structure(&binding.expr) =>
                {
                    let owner = member(owner, binding.ident);
                    let block = self.in_scope(&ident.name, |this| {
                        with_stack(|| this.store_items(inner, owner.as_deref(), steps));
                        this.structure_block(inner, coercion)
                    });
                    steps.push(self.store(ident, block));
                }
                StructureItemKind::Include(include) => {
                    let block = match literal_structure(&include.module) {
                        Some((inner, coercion)) => {
                            with_stack(|| {
                                self.store_items(inner, inner_owner(include, owner), steps)
                            });
                            self.structure_block(inner, coercion)
                        }
                        None => self.module(&include.module, None),
                    };
                    self.store_included(block, included_idents(include), steps);
                }
                _ => self.store_item(item, owner, steps),
            }
            steps.splice(first..first, std::mem::take(&mut self.ahead));
        }
        // These come last, so that their exits get the numbers that ocamlopt gives them.
        for (index, expr) in bare_expressions.into_iter().rev() {
            let term = self.expression(expr);
            steps[index] = Lambda::sequence(self.ahead.drain(..).chain([term]).collect());
        }
    }

    /// Only the members that are exported are copied.
    fn store_included(
        &mut self,
        block: Lambda,
        idents: impl Iterator<Item = Ident>,
        steps: &mut Vec<Lambda>,
    ) {
        let root = self.fresh("include");
        steps.push(self.store(root, block));
        for (position, ident) in (0..).zip(idents) {
            self.places.insert(ident, Address { root, fields: vec![position] });
            if self.exports.contains_key(&ident) {
                let value = self.variable(ident);
                steps.push(self.store(ident, value));
            }
        }
    }

    fn store_item(&mut self, item: &StructureItem, owner: Owner, steps: &mut Vec<Lambda>) {
        let mut definitions = Vec::new();
        self.item(item, owner, &mut definitions);
        if definitions.is_empty() {
            return;
        }
        let places: Vec<_> =
            defined_idents(item).into_iter().map(|ident| (ident, self.field_of(ident))).collect();
        let store = |&(ident, index): &_| self.initialize(index, Lambda::Variable(ident));
        let stores = Lambda::sequence(places.iter().map(store).collect());
        steps.push(self.close(definitions, stores));
        // Until now they were variables: a pattern may take apart one that it has just bound.
        places.into_iter().for_each(|(ident, index)| self.move_to_field(ident, index));
    }
}
