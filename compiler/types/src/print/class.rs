//! Printing of classes and class types.

use mlc_base::{Symbol, with_stack};

use super::Writer;
use super::decl::variance_mark;
use super::doc::{Doc, SPACE, seq};
use super::names::lowercase_name;
use super::ty::Precedence;
use crate::*;

/// What a class and a class type have in common.
pub(super) struct ClassHeader<'a> {
    pub keyword: &'static str,
    pub is_virtual: bool,
    pub name: Symbol,
    pub params: &'a [TypeId],
    pub variance: &'a [Variance],
    pub separator: &'static str,
}

impl Writer<'_> {
    pub fn class(&mut self, header: &ClassHeader, ty: &ClassType) -> Doc {
        self.prepare_parameters(header.params);
        self.prepare_class(header.params, ty);
        let (names, constraints) = self.parameters(header.params, &[ty.signature().self_type]);
        let params = names.into_iter().zip(header.params.iter().zip(header.variance));
        let params: Vec<_> = params
            .map(|(name, (&param, &variance))| {
                seq![(!self.types.is_var(param)).then(|| variance_mark(variance)), name]
            })
            .collect();
        let params =
            (!params.is_empty()).then(|| seq!["[", Doc::join(params, ","), "] "].packed(1));
        let body = self.class_body(header.params, constraints, ty);
        let (virtual_mark, name) =
            (header.is_virtual.then_some("virtual "), lowercase_name(&header.name));
        seq![header.keyword, virtual_mark, params, name, header.separator, SPACE, body].packed(2)
    }

    /// A class type goes by its name unless that would hide a constraint or the self type.
    fn shows_class_name(&mut self, params: &[TypeId], args: &[TypeId], body: &ClassType) -> bool {
        let own = self.types.row_variable(body.signature().self_type);
        !self.variables.open_rows.contains(&own)
            && params.iter().all(|&param| self.types.is_var(param))
            && !args.iter().any(|&arg| self.types.occurs_in(own, arg))
    }

    pub fn prepare_class(&mut self, params: &[TypeId], ty: &ClassType) {
        with_stack(|| match ty {
            ClassType::Constr(_, args, body) if self.shows_class_name(params, args, body) => {
                args.iter().for_each(|&arg| self.prepare(arg));
            }
            ClassType::Constr(_, _, body) => self.prepare_class(params, body),
            ClassType::Arrow(_, param, body) => {
                self.prepare(*param);
                self.prepare_class(params, body);
            }
            ClassType::Signature(signature) => {
                let own = self.types.row_variable(signature.self_type);
                if !self.variables.open_rows.insert(own) {
                    self.variables.aliased.insert(own);
                }
                let variables = signature.variables.values().map(|variable| variable.ty);
                let methods = signature.methods.values().map(|method| method.ty);
                for ty in variables.chain(methods) {
                    match *self.types.kind_ref(ty) {
                        TypeKind::Poly(body, _) => self.prepare(body),
                        _ => self.prepare(ty),
                    }
                }
            }
        });
    }

    pub fn class_type(&mut self, params: &[TypeId], ty: &ClassType) -> Doc {
        self.class_body(params, Vec::new(), ty)
    }

    fn class_body(&mut self, params: &[TypeId], constraints: Vec<Doc>, ty: &ClassType) -> Doc {
        with_stack(|| match ty {
            ClassType::Constr(path, args, body) if self.shows_class_name(params, args, body) => {
                let args: Vec<_> =
                    args.iter().map(|&arg| self.ty(arg, Precedence::Alias)).collect();
                let args =
                    (!args.is_empty()).then(|| seq!["[", Doc::join(args, ","), "] "].packed(1));
                let is_class = self.types.find_class(self.env, *path).is_some();
                seq![
                    args,
                    self.path(
                        if is_class { Namespace::Class } else { Namespace::ClassType },
                        *path
                    )
                ]
            }
            ClassType::Constr(_, _, body) => self.class_body(params, constraints, body),
            ClassType::Arrow(label, param, body) => {
                let own = self.types.row_variable(body.signature().self_type);
                if self.variables.aliased.contains(&own) && self.variables.printed.insert(own) {
                    self.variable(own);
                }
                let param = self.parameter(*label, *param);
                seq![param, " ->", SPACE, self.class_body(params, constraints, body)].packed(0)
            }
            ClassType::Signature(signature) => self.class_signature(constraints, signature),
        })
    }

    /// In a class type, the quantifier of a public method is implicit.
    fn member_type(&mut self, ty: TypeId) -> Doc {
        let TypeKind::Poly(body, univars) = self.types.kind(ty) else {
            return self.ty(ty, Precedence::Alias);
        };
        let body = self.ty(body, Precedence::Alias);
        self.release_univars(&univars);
        body
    }

    fn class_signature(&mut self, mut members: Vec<Doc>, signature: &ClassSignature) -> Doc {
        let own = self.types.row_variable(signature.self_type);
        self.variables.printed.insert(own);
        let own =
            self.variables.aliased.contains(&own).then(|| format!(" ({})", self.variable(own)));
        let variables = signature.variables.iter().map(|(name, variable)| {
            (
                "val ",
                variable.mutable.then_some("mutable "),
                variable.is_virtual,
                *name,
                variable.ty,
            )
        });
        let methods = signature.methods.iter().filter(|(name, _)| **name != DUMMY_METHOD);
        let methods = methods.map(|(name, method)| {
            ("method ", method.private.map(|_| "private "), method.is_virtual, *name, method.ty)
        });
        for (keyword, mark, is_virtual, name, ty) in variables.chain(methods) {
            let name = lowercase_name(&name);
            let ty =
                if mark.is_some() { self.ty(ty, Precedence::Alias) } else { self.member_type(ty) };
            members.push(
                seq![keyword, mark, is_virtual.then_some("virtual "), name, " :", SPACE, ty]
                    .packed(2),
            );
        }
        let members: Vec<_> = members.into_iter().map(|member| seq![SPACE, member]).collect();
        seq!["object", own, members, Doc::Break(1, -2), "end"].stacked(2)
    }
}
