//! Structures and module expressions, for `-dtypedtree`.

use mlc_base::with_stack;
use mlc_syntax::dump::{Outline, rec_flag};
use mlc_syntax::emit;
use mlc_types::{Env, Item, ItemKind, ValueKind};

use super::{Printer, ident, optional_ident};
use crate::{Extension, ModuleExpr, ModuleExprKind, StructureItem, StructureItemKind};

impl Printer<'_> {
    pub(super) fn structure_item(&mut self, depth: usize, node: &StructureItem) {
        use StructureItemKind::*;
        let depth = self.node(depth, "structure_item", node.span);
        match &node.kind {
            Eval(expr) => {
                emit!(self, depth, "Tstr_eval");
                self.expression(depth, expr);
            }
            Value(flag, bindings) => {
                emit!(self, depth, "Tstr_value {}", rec_flag(*flag));
                self.bindings(depth, *flag, bindings);
            }
            Declarations(items) => {
                let env = self.types.add_items(node.env, items);
                items.iter().for_each(|item| self.declaration(depth, "Tstr", env, item));
            }
            Extensions(extensions) => {
                extensions.iter().for_each(|extension| self.extension(depth, node.env, extension));
            }
            Module(binding) => {
                emit!(
                    self,
                    depth,
                    "Tstr_module ({})",
                    if binding.present { "Present" } else { "Absent" }
                );
                emit!(self, depth, "{}", optional_ident(binding.ident));
                self.module_expr(depth + 1, &binding.expr);
            }
            RecursiveModules(modules) => {
                emit!(self, depth, "Tstr_recmodule");
                self.list(depth, modules, |printer, depth, module| {
                    emit!(printer, depth, "{}", optional_ident(module.ident));
                    printer.module_expr(depth + 1, &module.expr);
                });
            }
            Include(include) => {
                emit!(self, depth, "Tstr_include");
                self.module_expr(depth, &include.module);
            }
            Open(path) => emit!(self, depth, "Tstr_open \"{}\"", self.path(*path)),
            Classes(classes) => {
                emit!(self, depth, "Tstr_class");
                self.list(depth, classes, Self::class_definition);
            }
        }
    }

    /// The item's kind and identifier, then the item as `-i` shows it.
    pub(super) fn declaration(&mut self, depth: usize, prefix: &str, env: Env, item: &Item) {
        let kind = match &item.kind {
            ItemKind::Value(decl) if matches!(decl.kind, ValueKind::Primitive(_)) => "primitive",
            ItemKind::Value(_) => "value",
            ItemKind::Type(_) => "type",
            ItemKind::Extension(decl) if decl.type_path == mlc_types::Path::EXN => "exception",
            ItemKind::Extension(_) => "typext",
            ItemKind::Module(_) => "module",
            ItemKind::ModuleType(_) => "modtype",
            ItemKind::Class(_) => "class",
            ItemKind::ClassType(_) => "class_type",
        };
        emit!(self, depth, "{prefix}_{kind} \"{}\"", ident(item.ident));
        let text = self.types.show_item(env, item);
        self.lines(depth + 1, &text);
    }

    pub(super) fn extension(&mut self, depth: usize, env: Env, extension: &Extension) {
        let item = Item::new(extension.ident, ItemKind::Extension(extension.decl.clone()));
        self.declaration(depth, "Tstr", env, &item);
        if let Some(path) = extension.rebinds {
            emit!(self, depth + 1, "Text_rebind \"{}\"", self.path(path));
        }
    }

    pub(super) fn module_expr(&mut self, depth: usize, node: &ModuleExpr) {
        let depth = self.node(depth, "module_expr", node.span);
        with_stack(|| match &node.kind {
            ModuleExprKind::Path(path) => emit!(self, depth, "Tmod_ident \"{}\"", self.path(*path)),
            ModuleExprKind::Structure(structure) => {
                emit!(self, depth, "Tmod_structure");
                self.list(depth, &structure.items, Self::structure_item);
            }
            ModuleExprKind::Functor(functor) => {
                emit!(self, depth, "Tmod_functor \"{}\"", optional_ident(functor.param));
                self.module_expr(depth, &functor.body);
            }
            ModuleExprKind::Apply(functor, argument) => {
                emit!(self, depth, "Tmod_apply{}", if argument.is_some() { "" } else { "_unit" });
                self.module_expr(depth, functor);
                argument.iter().for_each(|argument| self.module_expr(depth, &argument.0));
            }
            ModuleExprKind::Constraint(inner, _) => {
                emit!(self, depth, "Tmod_constraint");
                self.module_expr(depth, inner);
            }
            ModuleExprKind::Unpack(expr) => {
                emit!(self, depth, "Tmod_unpack");
                self.expression(depth, expr);
            }
        });
    }
}
