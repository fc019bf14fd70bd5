//! Classes and class types.

use mlc_base::{Diagnostic, Span};
use mlc_syntax::{ClassDeclaration, ClassDescription, ClassTypeDeclaration};
use mlc_typedtree::ClassDefinition;
use mlc_types::{ClassDecl, ClassTypeDecl, Env, Item};

use crate::inclusion::Inclusion;
use crate::{Res, Typer};

fn unsupported<T>(span: Span) -> Res<T> {
    Err(Diagnostic::error(span, "Classes are not supported yet"))
}

impl Typer {
    /// `class c = ... and ...`: three items for each class, and the environment that has them.
    pub(crate) fn class_declarations(
        &mut self,
        _env: Env,
        group: &[ClassDeclaration],
    ) -> Res<(Vec<ClassDefinition>, Vec<Item>, Env)> {
        unsupported(group[0].span)
    }

    /// `class c : ... and ...`: three items for each class.
    pub(crate) fn class_descriptions(
        &mut self,
        _env: Env,
        group: &[ClassDescription],
    ) -> Res<(Vec<Item>, Env)> {
        unsupported(group[0].span)
    }

    /// `class type c = ... and ...`: two items for each class type.
    pub(crate) fn class_type_declarations(
        &mut self,
        _env: Env,
        group: &[ClassTypeDeclaration],
    ) -> Res<(Vec<Item>, Env)> {
        unsupported(group[0].span)
    }

    /// For a first look at a recursive module's signature: the class types and object types of
    /// the group, with the right number of parameters and no member.
    pub(crate) fn approximate_classes(
        &mut self,
        _env: Env,
        group: &[ClassDescription],
    ) -> Res<Vec<Item>> {
        unsupported(group[0].span)
    }
}

/// A failure is a sentence that says how the first declaration differs from the second.
impl Inclusion<'_> {
    pub(crate) fn classes(&mut self, _: Env, _: &ClassDecl, _: &ClassDecl) -> Result<(), String> {
        Err("Classes are not supported yet.".into())
    }

    pub(crate) fn class_types(
        &mut self,
        _: Env,
        _: &ClassTypeDecl,
        _: &ClassTypeDecl,
    ) -> Result<(), String> {
        Err("Classes are not supported yet.".into())
    }
}
