//! Printing of signatures and module types.

use mlc_base::with_stack;

use super::Writer;
use super::class::ClassHeader;
use super::doc::{Doc, SPACE, seq};
use super::names::lowercase_name;
use crate::*;

impl Writer<'_> {
    pub fn bind(&mut self, item: &Item) {
        if !matches!(item.kind, ItemKind::Value(_) | ItemKind::Extension(_)) {
            self.env = self.types.add_item(self.env, item.ident, item.kind.clone());
        }
    }

    pub fn signature(&mut self, signature: &Signature) -> Vec<Doc> {
        let (outer_env, items) = (self.env, self.types.items(signature));
        let mut docs = Vec::new();
        let mut rest = &items[..];
        while !rest.is_empty() {
            let mut length = written_length(rest);
            while rest.get(length).is_some_and(|item| item.group == Group::Next) {
                length += written_length(&rest[length..]);
            }
            let group;
            (group, rest) = rest.split_at(length);
            self.group(group, &mut docs);
        }
        self.env = outer_env;
        docs
    }

    /// Items that were declared together.
    fn group(&mut self, group: &[Item], docs: &mut Vec<Doc>) {
        let mut written = Vec::new();
        let mut rest = group;
        while let Some(first) = rest.first() {
            let length = written_length(rest);
            let item = if first.is_private_row() { &rest[length - 1] } else { first };
            written.push(item);
            rest = &rest[length..];
        }
        let is_recursive = written.first().is_some_and(|item| item.group != Group::Alone);
        group.iter().filter(|_| is_recursive).for_each(|item| self.bind(item));
        let extensions = written.iter().filter_map(|item| match &item.kind {
            ItemKind::Extension(decl) => Some((item.ident.name, &**decl)),
            _ => None,
        });
        match extensions.collect::<Vec<_>>() {
            extensions if extensions.is_empty() => {
                docs.extend(written.iter().map(|item| self.item(item)))
            }
            extensions => docs.push(self.extensions(group[0].group, &extensions)),
        }
        group.iter().filter(|_| !is_recursive).for_each(|item| self.bind(item));
    }

    pub fn item(&mut self, item: &Item) -> Doc {
        self.variables = Default::default();
        let name = item.ident.name;
        let keyword = |alone, first| match item.group {
            Group::Alone => alone,
            Group::First => first,
            Group::Next => "and ",
        };
        match &item.kind {
            ItemKind::Value(decl) => self.value(name, decl),
            ItemKind::Type(decl) => self.type_decl(keyword("type nonrec ", "type "), item, decl),
            ItemKind::Extension(decl) => self.extensions(item.group, &[(name, decl)]),
            ItemKind::Module(decl) => {
                let body = match &decl.ty {
                    ModuleType::Alias(path) => {
                        seq![" =", SPACE, self.path(Namespace::Module, *path)]
                    }
                    ty => seq![" :", SPACE, self.module_type(ty)],
                };
                seq![keyword("module ", "module rec "), name.as_str(), body].packed(2)
            }
            ItemKind::ModuleType(decl) => {
                let body = decl.ty.as_ref().map(|ty| seq![" =", SPACE, self.module_type(ty)]);
                seq!["module type ", lowercase_name(&name), body].packed(2)
            }
            ItemKind::Class(decl) => {
                let (keyword, is_virtual) =
                    (keyword("class ", "class "), decl.constructor.is_none());
                let (params, variance) = (&decl.params[..], &decl.variance[..]);
                self.class(
                    &ClassHeader { keyword, is_virtual, name, params, variance, separator: " :" },
                    &decl.ty,
                )
            }
            ItemKind::ClassType(decl) => {
                let signature = decl.ty.signature();
                let is_virtual = signature.methods.values().any(|method| method.is_virtual)
                    || signature.variables.values().any(|variable| variable.is_virtual);
                let keyword = keyword("class type ", "class type ");
                let (params, variance) = (&decl.params[..], &decl.variance[..]);
                self.class(
                    &ClassHeader { keyword, is_virtual, name, params, variance, separator: " =" },
                    &decl.ty,
                )
            }
        }
    }

    pub fn module_type(&mut self, ty: &ModuleType) -> Doc {
        let outer_env = self.env;
        let doc = with_stack(|| match ty {
            ModuleType::Ident(path) => self.path(Namespace::ModuleType, *path).into(),
            ModuleType::Alias(path) => {
                format!("(module {})", self.path(Namespace::Module, *path)).into()
            }
            ModuleType::Signature(signature) => {
                let items: Vec<_> =
                    self.signature(signature).into_iter().map(|item| seq![SPACE, item]).collect();
                seq!["sig", items, Doc::Break(1, -2), "end"].stacked(2)
            }
            ModuleType::Functor(functor) => self.functor(functor),
        });
        self.env = outer_env;
        doc
    }

    fn functor(&mut self, mut functor: &FunctorType) -> Doc {
        if let FunctorParam::Named(None, param) = &functor.param {
            let param =
                self.module_type(param).parenthesized(matches!(param, ModuleType::Functor(_)));
            return seq![param, " ->", SPACE, self.module_type(&functor.result)].packed(2);
        }
        let mut params = Vec::new();
        loop {
            params.push(self.functor_parameter(&functor.param));
            match &functor.result {
                ModuleType::Functor(next) if !has_only_anonymous_parameters(next) => functor = next,
                _ => break,
            }
        }
        seq![Doc::join(params, ""), " ->", SPACE, self.module_type(&functor.result)].packed(2)
    }

    fn functor_parameter(&mut self, param: &FunctorParam) -> Doc {
        let FunctorParam::Named(ident, ty) = param else { return "()".into() };
        let name = ident.map_or("_", |ident| ident.name.as_str());
        let doc = seq!["(", name, " : ", self.module_type(ty), ")"];
        if let Some(ident) = ident {
            self.env = self.types.add_plain_parameter(self.env, *ident, ty);
        }
        doc
    }
}

fn has_only_anonymous_parameters(functor: &FunctorType) -> bool {
    let mut chain = std::iter::successors(Some(functor), |functor| match &functor.result {
        ModuleType::Functor(next) => Some(next),
        _ => None,
    });
    chain.all(|functor| matches!(functor.param, FunctorParam::Named(None, _)))
}

/// How many of the items stand for the one declaration that was written.
fn written_length(items: &[Item]) -> usize {
    let rows = items.iter().take_while(|item| item.is_private_row()).count();
    (rows + items[0].kind.item_count()).min(items.len())
}
