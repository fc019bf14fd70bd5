//! Structures, item by item.

use std::rc::Rc;

use mlc_base::{Diagnostic, Span};
use mlc_syntax::{self as syntax, Attribute, OptionalName, RecFlag, StructureItemKind as Syntax};
use mlc_typedtree::{
    Coercion, Include, ModuleBinding, Structure, StructureItem, StructureItemKind as Kind,
};
use mlc_types::{Env, Group, Item, ItemKind, ModuleDecl, ModuleType, Signature};

use super::Context;
use super::exports::{Exported, Exports};
use super::open::Opened;
use crate::attributes::extension_error;
use crate::decl::{extension_item, extension_items};
use crate::inclusion::Inclusion;
use crate::placement::place_of_module;
use crate::{Res, Typer};

/// The parts of `module M = ...` and `let module M = ...`.
struct BindingSyntax<'a> {
    name: &'a OptionalName,
    module: &'a syntax::ModuleExpr,
    attributes: &'a [Attribute],
    span: Span,
}

impl Typer {
    /// Also gives the signature that it exports, and the coercion to that.
    pub(crate) fn structure(
        &mut self,
        mut env: Env,
        syntax: &[syntax::StructureItem],
        context: Context,
    ) -> Res<(Structure, Signature, Coercion)> {
        let mut exports = Exports::default();
        let mut items = Vec::with_capacity(syntax.len());
        self.with_warning_scope(|typer| -> Res<()> {
            for (index, item) in syntax.iter().enumerate() {
                let outcome = typer.structure_item(env, item, &mut exports, context);
                let outcome =
                    outcome.map_err(|error| typer.suggest_later(error, &syntax[index + 1..]));
                let (kind, next) = typer.unless_fatal(item.span, outcome)?;
                items.push(StructureItem { kind, span: item.span, env });
                env = next;
            }
            Ok(())
        })?;
        let Exported { signature, with_aliases } = exports.finish(&mut self.types, env)?;
        let Some(own) = with_aliases else {
            return Ok((
                Structure { items, signature: signature.clone(), env },
                signature,
                Coercion::Identity,
            ));
        };
        let mut inclusion = Inclusion::of_layouts(&mut self.types);
        let coercion = inclusion.signatures(env, &own, &signature).map_err(|difference| {
            let headline = "A module that this structure hides cannot be left out of its type.";
            difference.to_error(items[0].span, headline)
        })?;
        Ok((Structure { items, signature: own, env }, signature, coercion))
    }

    fn structure_item(
        &mut self,
        env: Env,
        item: &syntax::StructureItem,
        exports: &mut Exports,
        context: Context,
    ) -> Res<(Kind, Env)> {
        let (items, env) = match &item.kind {
            Syntax::Eval(expression, attributes) => {
                self.reset_type_variables();
                let infer = |typer: &mut Typer| typer.toplevel_expression(env, expression);
                return Ok((Kind::Eval(self.with_warning_attributes(attributes, infer)?), env));
            }
            Syntax::Value(rec, bindings) => return self.value_item(env, exports, *rec, bindings),
            Syntax::Primitive(syntax) if syntax.primitive.is_empty() => {
                return Err(Diagnostic::error(item.span, "A val is allowed only in a signature")
                    .hint("A structure defines a value with \"let\"."));
            }
            Syntax::Primitive(syntax) => {
                let item = self.value_description(env, syntax)?;
                (vec![item.clone()], self.bind(env, &item))
            }
            Syntax::Type(rec, group) => {
                let (items, env) = self.type_declarations(env, *rec, group)?;
                let env = self.identify_with_recursive_module(env, context.defines, &items);
                (items, env)
            }
            Syntax::TypeExtension(syntax) => {
                let (extensions, env) = self.type_extension(env, syntax, true)?;
                exports.declare_all(extension_items(&extensions))?;
                return Ok((Kind::Extensions(extensions), env));
            }
            Syntax::Exception(syntax) => {
                let (extension, env) = self.exception(env, syntax)?;
                exports.declare_all([extension_item(&extension, Group::Alone)])?;
                return Ok((Kind::Extensions(vec![extension]), env));
            }
            Syntax::Module(binding) => return self.module_item(env, exports, binding, context),
            Syntax::RecModule(group) => {
                let (modules, items, env) = self.recursive_modules(env, group, context)?;
                exports.declare_all(items)?;
                return Ok((Kind::RecursiveModules(modules), env));
            }
            Syntax::ModuleType(syntax) => {
                let item = self.module_type_declaration(env, syntax)?;
                (vec![item.clone()], self.bind(env, &item))
            }
            Syntax::Open(syntax) => return self.open_item(env, exports, syntax, context),
            Syntax::Include(syntax) => return self.include_item(env, exports, syntax, context),
            Syntax::Class(group) => {
                let (classes, items, env) = self.class_declarations(env, group)?;
                exports.declare_all(items)?;
                return Ok((Kind::Classes(classes), env));
            }
            Syntax::ClassType(group) => self.class_type_declarations(env, group)?,
            Syntax::Attribute(attribute) => {
                self.floating_attribute(attribute);
                (Vec::new(), env)
            }
            Syntax::Extension(extension, _) => return Err(extension_error(extension)),
        };
        exports.declare_all(items.iter().cloned())?;
        Ok((Kind::Declarations(items), env))
    }

    fn value_item(
        &mut self,
        env: Env,
        exports: &mut Exports,
        rec: RecFlag,
        syntax: &[syntax::ValueBinding],
    ) -> Res<(Kind, Env)> {
        self.reset_type_variables();
        let (bindings, env, values) = self.toplevel_bindings(env, rec, syntax)?;
        for (ident, decl) in values {
            let position =
                syntax.partition_point(|binding| binding.span.end <= decl.meta.span.start);
            let attributes = syntax.get(position).map_or(&[][..], |binding| &binding.attributes);
            self.with_warning_attributes(attributes, |typer| {
                typer.watch_value(ident.name, &decl.meta)
            });
            self.note_if_weak(env, decl.ty);
            exports.declare_all([Item::new(ident, ItemKind::Value(decl))])?;
        }
        Ok((Kind::Value(rec, bindings), env))
    }

    fn module_item(
        &mut self,
        env: Env,
        exports: &mut Exports,
        binding: &syntax::ModuleBinding,
        context: Context,
    ) -> Res<(Kind, Env)> {
        let syntax::ModuleBinding { name, expr: module, attributes, span } = binding;
        let syntax = BindingSyntax { name, module, attributes, span: *span };
        let (binding, item) = self.module_binding(env, syntax, context)?;
        let Some(item) = item else { return Ok((Kind::Module(Box::new(binding)), env)) };
        let inner = self.bind(env, &item);
        let inner = self.identify_with_recursive_module(
            inner,
            context.defines,
            std::slice::from_ref(&item),
        );
        exports.declare_all([item])?;
        Ok((Kind::Module(Box::new(binding)), inner))
    }

    /// `let module`, at a level that the caller leaves after the body.
    pub(crate) fn local_module(
        &mut self,
        env: Env,
        name: &OptionalName,
        module: &syntax::ModuleExpr,
    ) -> Res<(ModuleBinding, Env)> {
        let syntax = BindingSyntax { name, module, attributes: &[], span: name.span };
        let (binding, item) =
            self.inside_expression(|typer| typer.module_binding(env, syntax, Context::DEFAULT))?;
        Ok((binding, item.map_or(env, |item| self.bind(env, &item))))
    }

    fn module_binding(
        &mut self,
        env: Env,
        syntax: BindingSyntax,
        outer: Context,
    ) -> Res<(ModuleBinding, Option<Item>)> {
        let BindingSyntax { name, module, attributes, span } = syntax;
        let defines = outer.defines.zip(name.value);
        let defines = defines.map(|(parent, name)| self.types.dot_path(parent, name));
        let context = Context { may_alias: true, defines, ..outer.operand() };
        let (level, weak_count) = (self.types.level(), self.weak_types.len());
        let scope = self.types.new_scope();
        self.with_warning_attributes(attributes, |typer| {
            typer.check_placement(attributes, place_of_module(module));
            let expr = typer.module_expression(env, module, context)?;
            typer.lower_weak_variables(weak_count, level);
            let present = !matches!(expr.ty, ModuleType::Alias(_));
            let item = name.value.map(|name| {
                let meta = typer.declaration_meta(span, attributes);
                typer.watch_module(name, &meta);
                let decl = ModuleDecl { ty: expr.ty.clone(), present, meta };
                Item::new(typer.types.fresh_ident(name, scope), ItemKind::Module(Rc::new(decl)))
            });
            let ident = item.as_ref().map(|item| item.ident);
            let comparisons = typer.comparisons_of(&expr);
            typer.comparisons.extend(ident.map(|ident| (ident, comparisons)));
            Ok((ModuleBinding { ident, present, expr, span }, item))
        })
    }

    fn open_item(
        &mut self,
        env: Env,
        exports: &mut Exports,
        syntax: &syntax::OpenDeclaration,
        context: Context,
    ) -> Res<(Kind, Env)> {
        Ok(match self.open_declaration(env, syntax, context.operand())? {
            (Opened::Named(path), env) => (Kind::Open(path), env),
            (Opened::Evaluated(include), env) => {
                exports.open(&include.items, syntax.span);
                (Kind::Include(Box::new(include)), env)
            }
        })
    }

    fn include_item(
        &mut self,
        env: Env,
        exports: &mut Exports,
        syntax: &syntax::IncludeDeclaration,
        context: Context,
    ) -> Res<(Kind, Env)> {
        let module = self.with_warning_attributes(&syntax.attributes, |typer| {
            typer.module_expression(env, &syntax.module, context.operand())
        })?;
        let (items, env) = self.enter_items(env, &module.ty, module.span)?;
        exports.include(&items, syntax.span)?;
        Ok((Kind::Include(Box::new(Include { module, items, is_open: false })), env))
    }
}
