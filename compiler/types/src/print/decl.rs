//! Printing of the declarations of values, types and extension constructors.

use mlc_base::Symbol;

use super::Writer;
use super::doc::{Doc, EMPTY, SPACE, seq};
use super::names::{lowercase_name, value_name};
use super::ty::{Precedence, with_arguments};
use crate::*;

fn native_attribute(repr: NativeRepr) -> Option<&'static str> {
    match repr {
        NativeRepr::Value => None,
        NativeRepr::Untagged => Some("untagged"),
        _ => Some("unboxed"),
    }
}

/// As it is written before a parameter.
pub(super) fn variance_mark(variance: Variance) -> &'static str {
    match variance.upper() {
        (false, false) => "+-",
        (true, false) => "+",
        (false, true) => "-",
        (true, true) => "",
    }
}

impl Writer<'_> {
    pub fn value(&mut self, name: Symbol, decl: &ValueDecl) -> Doc {
        self.prepare(decl.ty);
        let (keyword, ty) = match &decl.kind {
            ValueKind::Primitive(primitive) => ("external ", self.primitive(decl.ty, primitive)),
            _ => ("val ", self.ty(decl.ty, Precedence::Alias)),
        };
        seq![keyword, value_name(&name), " :", SPACE, ty].packed(2)
    }

    fn primitive(&mut self, ty: TypeId, primitive: &Primitive) -> Doc {
        let result = native_attribute(primitive.result);
        let uniform = primitive.params.iter().all(|&repr| native_attribute(repr) == result);
        let ty = match uniform {
            true => self.ty(ty, Precedence::Alias),
            false => self.native_type(ty, &primitive.params, primitive.result),
        };
        seq![
            ty,
            SPACE,
            format!("= {:?}", primitive.name),
            primitive.native_name.map(|name| seq![SPACE, format!("{name:?}")]),
            result.filter(|_| uniform).map(|attribute| seq![SPACE, format!("[@@{attribute}]")]),
            primitive.noalloc.then(|| seq![SPACE, "[@@noalloc]"]),
        ]
    }

    fn native_type(&mut self, ty: TypeId, params: &[NativeRepr], result: NativeRepr) -> Doc {
        let marked = |ty: Doc, repr| match native_attribute(repr) {
            Some(attribute) => seq!["(", ty, format!(" [@{attribute}])")],
            None => ty,
        };
        match (self.types.kind(ty), params.split_first()) {
            (TypeKind::Arrow(arrow), Some((&first, rest))) => {
                let label = arrow.label.name().filter(|_| !arrow.label.is_optional());
                let param = self.parameter(
                    if label.is_some() { ArgLabel::Nolabel } else { arrow.label },
                    arrow.param,
                );
                let label = label.map(|label| lowercase_name(&label) + ":");
                seq![
                    label,
                    marked(param, first),
                    " ->",
                    SPACE,
                    self.native_type(arrow.result, rest, result)
                ]
                .packed(0)
            }
            _ => marked(self.ty(ty, Precedence::Arrow), result),
        }
    }

    /// Readies the parameters of a declaration to be printed as variables.
    pub fn prepare_parameters(&mut self, params: &[TypeId]) {
        for &param in params {
            self.prepare(param);
            self.variables.aliased.insert(self.types.row_variable(param));
        }
    }

    /// Names the parameters, and returns the constraints on them too. One that the user left
    /// anonymous stays so, unless it occurs in `body`.
    pub fn parameters(&mut self, params: &[TypeId], body: &[TypeId]) -> (Vec<String>, Vec<Doc>) {
        let mut names = Vec::new();
        let mut constrained = Vec::new();
        for &param in params {
            let key = self.types.row_variable(param);
            let is_repeated = !self.variables.printed.insert(key);
            let is_underscore =
                matches!(self.types.kind_ref(param), TypeKind::Var(Some(name)) if *name == "_");
            let is_anonymous =
                is_underscore && !body.iter().any(|&ty| self.types.occurs_in(param, ty));
            let named = if is_repeated { self.types.new_var_at(GENERIC) } else { key };
            let name = if is_anonymous && !is_repeated { "_".into() } else { self.variable(named) };
            if is_repeated || !self.types.is_var(param) {
                constrained.push((name.clone(), param, is_repeated));
            }
            names.push(name);
        }
        let constraint = |(name, param, is_repeated)| {
            let ty = match is_repeated {
                true => self.ty(param, Precedence::Alias),
                false => self.structure(param, Precedence::Alias),
            };
            seq!["constraint ", name, " =", SPACE, ty].packed(2)
        };
        (names, constrained.into_iter().map(constraint).collect())
    }

    pub fn type_decl(&mut self, keyword: &'static str, item: &Item, decl: &TypeDecl) -> Doc {
        let mut body: Vec<_> = decl.manifest.into_iter().collect();
        match &decl.kind {
            TypeDeclKind::Record(fields, _) => body.extend(fields.iter().map(|field| field.ty)),
            TypeDeclKind::Variant(constructors, _) => {
                body.extend(
                    constructors.iter().filter(|c| c.result.is_none()).flat_map(|c| c.args.types()),
                );
            }
            TypeDeclKind::Abstract | TypeDeclKind::Open => {}
        }
        self.prepare_parameters(&decl.params);
        body.iter().for_each(|&ty| self.prepare(ty));
        let (names, constraints) = self.parameters(&decl.params, &body);
        if let TypeDeclKind::Variant(constructors, _) = &decl.kind {
            let generalized = constructors.iter().filter(|c| c.result.is_some());
            generalized
                .flat_map(|c| c.args.types().chain(c.result))
                .for_each(|ty| self.reserve_names(ty));
        }

        let params = names
            .into_iter()
            .enumerate()
            .map(|(i, name)| seq![self.parameter_marks(decl, i), name]);
        let name = with_arguments(params.collect(), lowercase_name(&item.ident.name).into());

        let private = decl.private.then_some(" private");
        let manifest = decl.manifest.map(|ty| {
            let private = private.filter(|_| decl.is_abstract());
            seq![" =", private, SPACE, self.ty(ty, Precedence::Alias)]
        });
        let kind = match &decl.kind {
            TypeDeclKind::Abstract => EMPTY,
            TypeDeclKind::Open => seq![" =", private, " .."],
            TypeDeclKind::Record(fields, _) => seq![" =", private, " ", self.fields(fields)],
            TypeDeclKind::Variant(constructors, _) if constructors.is_empty() => {
                seq![" =", private, " |"]
            }
            TypeDeclKind::Variant(constructors, _) => {
                let each = constructors.iter().map(|c| self.constructor(c.name, &c.args, c.result));
                seq![" =", private, alternatives(each.collect())]
            }
        };
        let immediacy = match decl.immediacy {
            Immediacy::Always if decl.declares_immediacy => " [@@immediate]",
            Immediacy::On64Bits if decl.declares_immediacy => " [@@immediate64]",
            _ => "",
        };
        let unboxed = decl.unboxed_argument().map(|_| " [@@unboxed]");
        let constraints: Vec<_> = constraints.into_iter().map(|c| seq![SPACE, c]).collect();
        seq![seq![keyword, name, manifest, kind].stacked(2), constraints, immediacy, unboxed]
            .packed(2)
    }

    /// Variance and injectivity, where they could not be inferred from what is printed.
    fn parameter_marks(&self, decl: &TypeDecl, index: usize) -> String {
        let is_opaque = decl.private
            || match &decl.kind {
                TypeDeclKind::Abstract | TypeDeclKind::Open => decl.manifest.is_none(),
                TypeDeclKind::Variant(constructors, _) => {
                    constructors.iter().any(|c| c.result.is_some())
                }
                TypeDeclKind::Record(..) => false,
            };
        let variance = decl
            .variance
            .get(index)
            .filter(|_| is_opaque || !self.types.is_var(decl.params[index]));
        let Some(&variance) = variance else { return String::new() };
        let is_injective = decl.is_abstract()
            && variance.has(Variance::INJECTIVE)
            && decl.manifest.is_none_or(|ty| decl.private && self.types.has_private_row(ty));
        format!("{}{}", variance_mark(variance), if is_injective { "!" } else { "" })
    }

    fn fields(&mut self, fields: &[FieldDecl]) -> Doc {
        let field = |field: &FieldDecl| {
            let (mutable, atomic) =
                (field.mutable.then_some("mutable "), field.atomic.then_some(" [@atomic]"));
            let ty = self.ty(field.ty, Precedence::Alias);
            seq![
                SPACE,
                seq![mutable, lowercase_name(&field.name), " :", SPACE, ty, atomic].packed(2),
                ";"
            ]
        };
        seq!["{", fields.iter().map(field).collect::<Vec<_>>(), Doc::Break(1, -2), "}"]
    }

    /// One in GADT syntax has variables of its own.
    fn constructor(&mut self, name: Symbol, args: &ConstructorArgs, result: Option<TypeId>) -> Doc {
        let outer = result.map(|result| {
            let outer = self.variables.enter_constructor();
            args.types().chain([result]).for_each(|ty| self.prepare(ty));
            outer
        });
        let result = result.map(|result| self.ty(result, Precedence::Atom));
        let name = if name == "::" { "(::)" } else { name.as_str() };
        let args = match args {
            ConstructorArgs::Tuple(args) if args.is_empty() => None,
            ConstructorArgs::Tuple(args) => {
                Some(Doc::join(args.iter().map(|&ty| self.ty(ty, Precedence::Atom)), " *"))
            }
            ConstructorArgs::Record(fields) => Some(self.fields(fields)),
        };
        let tail = match result {
            Some(result) => seq![" :", SPACE, args.map(|args| seq![args, " -> "]), result],
            None => args.map(|args| seq![" of", SPACE, args]).into(),
        };
        if let Some(outer) = outer {
            self.variables.leave_constructor(outer);
        }
        seq![name, tail].packed(2)
    }

    /// An exception, or the constructors of one `+=`.
    pub fn extensions(&mut self, group: Group, members: &[(Symbol, &ExtensionDecl)]) -> Doc {
        let mut constructors = Vec::new();
        let mut params = Vec::new();
        for &(name, decl) in members.iter().rev() {
            self.variables = Default::default();
            let body: Vec<_> = decl.args.types().filter(|_| decl.result.is_none()).collect();
            self.prepare_parameters(&decl.type_params);
            body.iter().for_each(|&ty| self.prepare(ty));
            params = self.parameters(&decl.type_params, &body).0;
            constructors.push(self.constructor(name, &decl.args, decl.result));
        }
        constructors.reverse();
        let first = members[0].1;
        if group == Group::Alone && first.type_path == Path::EXN {
            return seq!["exception ", constructors];
        }
        let extended = self.types.path_name(first.type_path).into();
        let extended = with_arguments(params.into_iter().map(Doc::from).collect(), extended);
        seq![
            "type ",
            extended,
            " +=",
            first.private.then_some(" private"),
            alternatives(constructors)
        ]
        .stacked(2)
    }
}

fn alternatives(constructors: Vec<Doc>) -> Doc {
    seq![Doc::Break(1, 2), Doc::join_with(constructors, &seq![SPACE, "| "])]
}
