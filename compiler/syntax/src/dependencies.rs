//! The module names that a file uses without binding them, as ocamldep finds them.
//!
//! Without types this can only err on the safe side: after `open M`, where `M` is another unit, a
//! submodule of `M` looks like a unit too.

use std::collections::BTreeSet;
use std::sync::Arc;

use mlc_base::{HashMap, Symbol, with_stack};

use crate::visit::{self, Visitor};
use crate::*;

#[derive(Default)]
pub struct Dependencies {
    pub used: BTreeSet<Symbol>,
    /// The `M` of each `module A = M`, which `-no-alias-deps` makes no dependency of.
    pub aliased: BTreeSet<Symbol>,
    /// That of the file itself.
    shape: Arc<Shape>,
}

/// The units whose aliases are followed, as `ocamldep -map` asks.
#[derive(Clone, Default)]
pub struct AliasMaps(Members);

impl AliasMaps {
    pub fn add(&mut self, unit: Symbol, found: &Dependencies) {
        let submodules = found.shape.submodules.clone();
        self.0.insert(unit, Arc::new(Shape { unit: Some(unit), submodules }));
    }
}

impl Dependencies {
    /// `opened` holds the paths of `-open`.
    pub fn of_structure(items: &[StructureItem], maps: &AliasMaps, opened: &[String]) -> Self {
        let mut finder = Finder::new(maps, opened);
        Dependencies { shape: finder.shape_of_structure(items), ..finder.found }
    }

    pub fn of_signature(items: &[SignatureItem], maps: &AliasMaps, opened: &[String]) -> Self {
        let mut finder = Finder::new(maps, opened);
        Dependencies { shape: finder.shape_of_signature(items), ..finder.found }
    }

    /// What `ocamldep -modules` prints, in its order.
    pub fn all(&self) -> impl Iterator<Item = Symbol> {
        self.used.union(&self.aliased).copied()
    }
}

/// What the text alone tells of a module.
#[derive(Default)]
struct Shape {
    /// The unit that it is an alias of.
    unit: Option<Symbol>,
    submodules: Members,
}

type Members = HashMap<Symbol, Arc<Shape>>;

#[derive(Default)]
struct Finder {
    found: Dependencies,
    /// The innermost binding of each name comes last.
    scope: HashMap<Symbol, Vec<Arc<Shape>>>,
    /// The names in `scope`, in the order of their binding.
    bound: Vec<Symbol>,
}

impl Finder {
    fn new(maps: &AliasMaps, opened: &[String]) -> Finder {
        let mut finder = Finder::default();
        for (&unit, shape) in &maps.0 {
            finder.bind(Some(unit), shape.clone());
        }
        for path in opened {
            let mut names = path.split('.').map(Symbol::new);
            let Some(mut shape) = names.next().map(|name| finder.lookup(name)) else { continue };
            for name in names {
                finder.found.used.extend(shape.unit);
                shape = shape.submodules.get(&name).cloned().unwrap_or_default();
            }
            finder.open(&shape);
        }
        finder
    }

    fn lookup(&self, name: Symbol) -> Arc<Shape> {
        match self.scope.get(&name).and_then(|all| all.last()) {
            Some(shape) => shape.clone(),
            None => Arc::new(Shape { unit: Some(name), ..Shape::default() }),
        }
    }

    fn scoped<R>(&mut self, visit: impl FnOnce(&mut Finder) -> R) -> R {
        let outer = self.bound.len();
        let result = with_stack(|| visit(self));
        for name in self.bound.drain(outer..) {
            self.scope.get_mut(&name).and_then(Vec::pop);
        }
        result
    }

    fn bind(&mut self, name: Option<Symbol>, shape: Arc<Shape>) {
        if let Some(name) = name {
            self.scope.entry(name).or_default().push(shape);
            self.bound.push(name);
        }
    }

    /// Binds a member of the structure or signature whose members are `members`.
    fn define(&mut self, members: &mut Members, name: Option<Symbol>, shape: Arc<Shape>) {
        members.extend(name.map(|name| (name, shape.clone())));
        self.bind(name, shape);
    }

    fn open(&mut self, shape: &Shape) {
        self.found.used.extend(shape.unit);
        for (&name, submodule) in &shape.submodules {
            self.bind(Some(name), submodule.clone());
        }
    }

    fn include(&mut self, members: &mut Members, shape: &Shape) {
        self.open(shape);
        members.extend(shape.submodules.clone());
    }

    /// Looks a module up, without counting that as a use of it.
    fn resolve(&mut self, path: &Lid) -> Arc<Shape> {
        with_stack(|| match &path.value {
            Longident::Ident(name) => self.lookup(*name),
            Longident::Dot(parent, name) => {
                self.use_module(parent).submodules.get(&name.value).cloned().unwrap_or_default()
            }
            Longident::Apply(functor, argument) => {
                self.use_module(functor);
                self.use_module(argument);
                Arc::default()
            }
        })
    }

    fn use_module(&mut self, path: &Lid) -> Arc<Shape> {
        let shape = self.resolve(path);
        self.found.used.extend(shape.unit);
        shape
    }

    fn alias(&mut self, path: &Lid) -> Arc<Shape> {
        let shape = self.resolve(path);
        self.found.aliased.extend(shape.unit);
        shape
    }

    fn shape_of_expr(&mut self, module: &ModuleExpr) -> Arc<Shape> {
        self.scoped(|finder| match &module.kind {
            ModuleExprKind::Ident(path) => finder.alias(path),
            ModuleExprKind::Structure(items) => finder.shape_of_structure(items),
            ModuleExprKind::Functor(param, body) => {
                finder.functor_parameter(param);
                finder.module_expr(body);
                Arc::default()
            }
            _ => {
                visit::module_expr(finder, module);
                Arc::default()
            }
        })
    }

    fn shape_of_type(&mut self, ty: &ModuleType) -> Arc<Shape> {
        self.scoped(|finder| match &ty.kind {
            ModuleTypeKind::Alias(path) => finder.alias(path),
            ModuleTypeKind::Signature(items) => finder.shape_of_signature(items),
            ModuleTypeKind::TypeOf(module) => {
                let shape = finder.shape_of_expr(module);
                finder.found.used.extend(shape.unit);
                shape
            }
            ModuleTypeKind::Functor(param, result) => {
                finder.functor_parameter(param);
                finder.module_type(result);
                Arc::default()
            }
            _ => {
                visit::module_type(finder, ty);
                Arc::default()
            }
        })
    }

    fn functor_parameter(&mut self, param: &FunctorParameter) {
        if let FunctorParameter::Named(name, ty) = param {
            self.module_type(ty);
            self.bind(name.value, Arc::default());
        }
    }

    fn shape_of_structure(&mut self, items: &[StructureItem]) -> Arc<Shape> {
        let mut members = Members::default();
        for item in items {
            match &item.kind {
                StructureItemKind::Module(binding) => {
                    let shape = self.shape_of_expr(&binding.expr);
                    self.define(&mut members, binding.name.value, shape);
                }
                StructureItemKind::RecModule(group) => {
                    for binding in group {
                        self.define(&mut members, binding.name.value, Arc::default());
                    }
                    visit::structure_item(self, item);
                }
                StructureItemKind::Open(open) => {
                    let shape = self.shape_of_expr(&open.module);
                    self.open(&shape);
                }
                StructureItemKind::Include(include) => {
                    let shape = self.shape_of_expr(&include.module);
                    self.include(&mut members, &shape);
                }
                _ => visit::structure_item(self, item),
            }
        }
        Arc::new(Shape { unit: None, submodules: members })
    }

    fn shape_of_signature(&mut self, items: &[SignatureItem]) -> Arc<Shape> {
        let mut members = Members::default();
        for item in items {
            match &item.kind {
                SignatureItemKind::Module(declaration) => {
                    let shape = self.shape_of_type(&declaration.ty);
                    self.define(&mut members, declaration.name.value, shape);
                }
                SignatureItemKind::ModuleSubst(substitution) => {
                    let shape = self.use_module(&substitution.manifest);
                    self.bind(Some(substitution.name.value), shape);
                }
                SignatureItemKind::RecModule(group) => {
                    for declaration in group {
                        self.define(&mut members, declaration.name.value, Arc::default());
                    }
                    visit::signature_item(self, item);
                }
                SignatureItemKind::Open(open) => self.open_path(&open.module),
                SignatureItemKind::Include(include) => {
                    let shape = self.shape_of_type(&include.module);
                    self.include(&mut members, &shape);
                }
                _ => visit::signature_item(self, item),
            }
        }
        Arc::new(Shape { unit: None, submodules: members })
    }

    fn open_path(&mut self, path: &Lid) {
        let shape = self.resolve(path);
        self.open(&shape);
    }
}

impl Visitor for Finder {
    fn expression(&mut self, node: &Expression) {
        self.scoped(|finder| match &node.kind {
            ExpressionKind::LetModule(name, module, body) => {
                let shape = finder.shape_of_expr(module);
                finder.bind(name.value, shape);
                finder.expression(body);
            }
            ExpressionKind::Open(open, body) => {
                let shape = finder.shape_of_expr(&open.module);
                finder.open(&shape);
                finder.expression(body);
            }
            _ => visit::expression(finder, node),
        });
    }

    fn case(&mut self, node: &Case) {
        self.scoped(|finder| visit::case(finder, node));
    }

    /// Leaves what the pattern binds in scope.
    fn pattern(&mut self, node: &Pattern) {
        match &node.kind {
            PatternKind::Unpack(name) => self.bind(name.value, Arc::default()),
            PatternKind::Open(module, inner) => self.scoped(|finder| {
                finder.open_path(module);
                finder.pattern(inner);
            }),
            _ => with_stack(|| visit::pattern(self, node)),
        }
    }

    fn core_type(&mut self, node: &CoreType) {
        self.scoped(|finder| match &node.kind {
            CoreTypeKind::Open(module, inner) => {
                finder.open_path(module);
                finder.core_type(inner);
            }
            _ => visit::core_type(finder, node),
        });
    }

    fn class_expr(&mut self, node: &ClassExpr) {
        self.scoped(|finder| match &node.kind {
            ClassExprKind::Open(open, body) => {
                finder.open_path(&open.module);
                finder.class_expr(body);
            }
            _ => visit::class_expr(finder, node),
        });
    }

    fn class_type(&mut self, node: &ClassType) {
        self.scoped(|finder| match &node.kind {
            ClassTypeKind::Open(open, body) => {
                finder.open_path(&open.module);
                finder.class_type(body);
            }
            _ => visit::class_type(finder, node),
        });
    }

    fn module_expr(&mut self, node: &ModuleExpr) {
        let shape = self.shape_of_expr(node);
        self.found.used.extend(shape.unit);
    }

    fn module_type(&mut self, node: &ModuleType) {
        self.shape_of_type(node);
    }

    fn structure(&mut self, items: &[StructureItem]) {
        self.shape_of_structure(items);
    }

    fn signature(&mut self, items: &[SignatureItem]) {
        self.shape_of_signature(items);
    }

    fn attribute(&mut self, _: &Attribute) {}

    fn extension(&mut self, node: &Extension) {
        let name = node.name.value.as_str();
        if let "extension_constructor" | "atomic.loc" = name.trim_start_matches("ocaml.") {
            self.payload(&node.payload);
        }
    }

    fn path(&mut self, path: &Lid) {
        if let Longident::Dot(module, _) = &path.value {
            self.use_module(module);
        }
    }

    fn module_path(&mut self, path: &Lid) {
        self.use_module(path);
    }
}
