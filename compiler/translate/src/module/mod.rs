//! Module expressions and the items of structures.

mod coercion;
mod recursive;
mod unit;

use mlc_abi::value::tag;
use mlc_base::{Ident, with_stack};
use mlc_lambda::{Binder, Constant, Lambda, LetKind, Mutability, Shape};
use mlc_typedtree::{
    Coercion, Extension, Functor, Include, ModuleBinding, ModuleExpr, ModuleExprKind, Structure,
    StructureItem, StructureItemKind,
};
use mlc_types::{Address, Env, FunctorParam, ItemKind, ModuleType, Namespace, ValueKind};

pub use unit::{PackMember, translate_pack};

use crate::Translator;
use crate::apply::call;
use crate::binding::Definition;
use crate::function::{inline, within_arity_limit};

/// The path by which exceptions name the enclosing module, such as `Main.F(X)`, if it has one.
pub(crate) type Owner<'a> = Option<&'a str>;

fn member(owner: Owner, ident: Option<Ident>) -> Option<String> {
    Some(format!("{}.{}", owner?, ident?.name))
}

impl Translator<'_> {
    pub fn module(&mut self, module: &ModuleExpr, owner: Owner) -> Lambda {
        with_stack(|| match &module.kind {
            ModuleExprKind::Path(path) => {
                self.path(module.env, Namespace::Module, *path, Shape::Block, module.span)
            }
            ModuleExprKind::Structure(structure) => {
                self.structure(structure, &Coercion::Identity, owner)
            }
            ModuleExprKind::Functor(functor) => self.functor(module, functor, owner),
            ModuleExprKind::Apply(functor, argument) => {
                let functor = self.module(functor, None);
                let argument = match argument.as_deref() {
                    Some((argument, coercion)) => self.coerced_module(argument, coercion, None),
                    None => Lambda::UNIT,
                };
                call(functor, vec![argument], module.span)
            }
            ModuleExprKind::Constraint(inner, coercion) => {
                self.coerced_module(inner, coercion, owner)
            }
            ModuleExprKind::Unpack(package) => self.expression(package),
        })
    }

    fn coerced_module(&mut self, module: &ModuleExpr, coercion: &Coercion, owner: Owner) -> Lambda {
        if let ModuleExprKind::Structure(structure) = &module.kind {
            return self.structure(structure, coercion, owner);
        }
        let value = self.module(module, owner);
        self.coerce(value, coercion)
    }

    /// Directly nested functors make one function.
    fn functor(&mut self, module: &ModuleExpr, mut functor: &Functor, owner: Owner) -> Lambda {
        let mut owner = owner.map(str::to_owned);
        let mut parameters = Vec::new();
        let (request, mut ty) = (functor.inline, &module.ty);
        loop {
            let name = functor.param.map_or("_", |param| param.name.as_str());
            owner = owner.filter(|_| !is_generative(ty)).map(|path| format!("{path}({name})"));
            parameters.push(Binder::any(functor.param.unwrap_or_else(|| self.fresh("*"))));
            let ModuleExprKind::Functor(inner) = &functor.body.kind else { break };
            (ty, functor) = (&functor.body.ty, inner);
        }
        let body = self.module(&functor.body, owner.as_deref());
        let mut function = self.abstraction(parameters, body, module.span);
        function.attributes.is_functor = true;
        function.attributes.inline = inline(request);
        Lambda::Function(within_arity_limit(function))
    }

    fn structure(&mut self, structure: &Structure, coercion: &Coercion, owner: Owner) -> Lambda {
        let mut definitions = Vec::new();
        for item in &structure.items {
            self.item(item, owner, &mut definitions);
        }
        let block = self.structure_block(structure, coercion);
        self.close(definitions, block)
    }

    /// The identifiers of the fields of the structure's own block.
    fn field_idents(&mut self, structure: &Structure) -> Vec<Ident> {
        let items = self.types.items(&structure.signature);
        items.iter().filter(|item| item.kind.has_field()).map(|item| item.ident).collect()
    }

    fn structure_block(&mut self, structure: &Structure, coercion: &Coercion) -> Lambda {
        let idents = self.field_idents(structure);
        let Coercion::Structure(coercion) = coercion else {
            return coercion::module_block(idents.iter().map(|&it| self.variable(it)).collect());
        };
        let source =
            |position: u32| Address { root: idents[position as usize], fields: Vec::new() };
        self.coerced_block(coercion, &source)
    }

    fn item<'t>(&mut self, item: &'t StructureItem, owner: Owner, into: &mut Vec<Definition<'t>>) {
        match &item.kind {
            StructureItemKind::Eval(expr) => into.push(Definition::Effect(self.expression(expr))),
            StructureItemKind::Value(flag, bindings) => {
                self.value_bindings(*flag, bindings, true, into)
            }
            StructureItemKind::Declarations(items) => {
                for item in items {
                    if let ItemKind::Value(decl) = &item.kind
                        && let ValueKind::Primitive(primitive) = &decl.kind
                    {
                        self.builtin(primitive, decl.meta.span);
                    }
                }
            }
            StructureItemKind::Extensions(extensions) => {
                for extension in extensions {
                    into.push(self.extension_definition(item.env, extension, owner));
                }
            }
            StructureItemKind::Module(binding) => self.module_binding(binding, owner, into),
            StructureItemKind::RecursiveModules(modules) => {
                self.recursive_modules(modules, owner, into)
            }
            StructureItemKind::Include(include) => self.include(include, owner, into),
            StructureItemKind::Open(_) => {}
            StructureItemKind::Classes(classes) => self.classes(classes, into),
        }
    }

    pub fn extension_definition<'t>(
        &mut self,
        env: Env,
        extension: &Extension,
        owner: Owner,
    ) -> Definition<'t> {
        let (ident, span) = (extension.ident, extension.span);
        if let Some(path) = extension.rebinds {
            return Definition::strict(ident, self.extension(env, path, span));
        }
        let name = member(owner, Some(ident)).unwrap_or_else(|| ident.name.to_string());
        let identity = Lambda::runtime_call("caml_fresh_oo_id", [Lambda::UNIT], span);
        let fields = vec![Lambda::Constant(Constant::string(name)), identity];
        // Mutable, because constructors are told apart by their address.
        Definition::strict(ident, Lambda::block(tag::OBJECT, Mutability::Mutable, fields, span))
    }

    pub fn module_binding(
        &mut self,
        binding: &ModuleBinding,
        owner: Owner,
        into: &mut Vec<Definition>,
    ) {
        if !binding.present {
            return;
        }
        let value = self.named_module(binding.ident, &binding.expr, owner);
        into.push(match binding.ident {
            Some(ident) => Definition::strict(ident, value),
            None => Definition::Effect(value),
        });
    }

    fn named_module(&mut self, ident: Option<Ident>, module: &ModuleExpr, owner: Owner) -> Lambda {
        let (name, owner) = (ident.map_or("_", |it| it.name.as_str()), member(owner, ident));
        self.in_scope(name, |this| this.module(module, owner.as_deref()))
    }

    pub fn include(&mut self, include: &Include, owner: Owner, into: &mut Vec<Definition>) {
        let block = self.fresh("include");
        into.push(Definition::strict(
            block,
            self.module(&include.module, inner_owner(include, owner)),
        ));
        for (position, ident) in (0..).zip(included_idents(include)) {
            let field = Lambda::Variable(block).field(position);
            into.push(Definition::Let(LetKind::Alias, Binder::any(ident), field));
        }
    }
}

fn is_generative(functor: &ModuleType) -> bool {
    matches!(functor, ModuleType::Functor(ty) if matches!(ty.param, FunctorParam::Unit))
}

/// The exceptions of an `open struct` are named after the enclosing module; those of an `include`
/// are not.
fn inner_owner<'a>(include: &Include, owner: Owner<'a>) -> Owner<'a> {
    owner.filter(|_| include.is_open)
}

fn included_idents(include: &Include) -> impl Iterator<Item = Ident> {
    include.items.iter().filter(|item| item.kind.has_field()).map(|item| item.ident)
}
