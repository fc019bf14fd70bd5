//! Printing of type expressions.

use mlc_base::{Symbol, with_stack};

use super::Writer;
use super::doc::{Doc, SPACE, seq};
use super::names::{lowercase_name, shows_variant_name};
use crate::*;

/// The loosest form that a place admits without parentheses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Alias,
    Arrow,
    Tuple,
    Atom,
}

impl Writer<'_> {
    /// The type must have been through `prepare`.
    pub fn ty(&mut self, ty: TypeId, place: Precedence) -> Doc {
        self.variables.printed_nodes += 1;
        if self.variables.printed_nodes > self.node_limit {
            self.is_abridged = true;
            return "...".into();
        }
        let key = self.types.row_variable(ty);
        let takes_alias = !matches!(
            self.types.kind_ref(ty),
            TypeKind::Var(_) | TypeKind::Univar(_) | TypeKind::Poly(..)
        );
        if !takes_alias || !self.variables.aliased.contains(&key) {
            return with_stack(|| self.structure(ty, place));
        }
        let name = self.variable(key);
        if !self.variables.printed.insert(key) {
            return name.into();
        }
        let body = with_stack(|| self.structure(ty, Precedence::Alias));
        seq![body, SPACE, "as ", name].packed(0).parenthesized(place > Precedence::Alias)
    }

    /// Frees the names of variables whose quantifier has ended.
    pub fn release_univars(&mut self, univars: &[TypeId]) {
        for &univar in univars {
            let univar = self.types.repr(univar);
            self.variables.release(univar);
            self.variables.printed.remove(&univar);
        }
    }

    /// The type itself, with no alias around it.
    pub fn structure(&mut self, ty: TypeId, place: Precedence) -> Doc {
        match self.types.kind(ty) {
            TypeKind::Var(_) | TypeKind::Univar(_) => self.variable(ty).into(),
            TypeKind::Arrow(arrow) => {
                let param = self.parameter(arrow.label, arrow.param);
                let result = self.ty(arrow.result, Precedence::Arrow);
                seq![param, " ->", SPACE, result].packed(0).parenthesized(place > Precedence::Arrow)
            }
            TypeKind::Tuple(items) => {
                let labelled = |&(label, item): &(Option<Symbol>, TypeId)| {
                    seq![
                        label.map(|label| lowercase_name(&label) + ":"),
                        self.ty(item, Precedence::Atom)
                    ]
                };
                Doc::join(items.iter().map(labelled), " *")
                    .packed(0)
                    .parenthesized(place > Precedence::Tuple)
            }
            TypeKind::Constr(path, args) => self.applied(&args, "", path),
            TypeKind::Object(_, Some(name)) if self.types.is_valid_object_name(&name) => {
                let is_open = !matches!(self.types.kind_ref(name.args[0]), TypeKind::Nil);
                self.applied(&name.args[1..], if is_open { "#" } else { "" }, name.path)
            }
            TypeKind::Object(..) | TypeKind::Field(..) | TypeKind::Nil => self.object(ty),
            TypeKind::Variant(_) => self.variant(&self.types.row_of(ty)),
            TypeKind::Poly(body, univars) if univars.is_empty() => self.ty(body, place),
            TypeKind::Poly(body, univars) => {
                let names: Vec<_> =
                    univars.iter().map(|&univar| self.variable(univar).into()).collect();
                let body = self.ty(body, Precedence::Alias);
                self.release_univars(&univars);
                seq![Doc::join(names, ""), ".", SPACE, body]
                    .packed(2)
                    .parenthesized(place > Precedence::Alias)
            }
            TypeKind::Package(path, constraints) => {
                let mut parts =
                    vec![format!("(module {}", self.path(Namespace::ModuleType, path)).into()];
                let mut constraints = constraints.to_vec();
                constraints.sort_by_key(|(name, _)| name.len());
                for (index, (name, ty)) in constraints.iter().enumerate() {
                    let name: Vec<_> = name.iter().map(|part| lowercase_name(part)).collect();
                    let keyword = if index == 0 { "with" } else { "and" };
                    let constraint = format!("{keyword} type {} = ", name.join("."));
                    parts.push(seq![SPACE, constraint, self.ty(*ty, Precedence::Alias)]);
                }
                seq![parts, ")"].packed(2)
            }
        }
    }

    /// The left of an arrow.
    pub fn parameter(&mut self, label: ArgLabel, mut ty: TypeId) -> Doc {
        if label.is_optional()
            && let TypeKind::Constr(Path::OPTION, args) = self.types.head(self.env, ty)
        {
            ty = args[0];
        }
        let mark = if label.is_optional() { "?" } else { "" };
        let label = label.name().map(|name| format!("{mark}{}:", lowercase_name(&name)));
        let starts_with_label =
            matches!(self.types.kind_ref(ty), TypeKind::Tuple(items) if items[0].0.is_some());
        seq![
            label,
            self.ty(ty, if starts_with_label { Precedence::Atom } else { Precedence::Tuple })
        ]
    }

    fn applied(&mut self, args: &[TypeId], prefix: &'static str, path: Path) -> Doc {
        let place = if args.len() == 1 { Precedence::Atom } else { Precedence::Alias };
        let args = args.iter().map(|&arg| self.ty(arg, place)).collect();
        with_arguments(args, seq![prefix, self.path(Namespace::Type, path)])
    }

    fn object(&mut self, ty: TypeId) -> Doc {
        let (methods, rest) = self.types.methods(ty);
        let mut fields = Vec::new();
        for method in methods {
            if self.types.method_state(method.state) == MethodState::Public {
                fields.push(seq![
                    lowercase_name(&method.name),
                    " : ",
                    self.ty(method.ty, Precedence::Alias)
                ]);
            }
        }
        if !matches!(self.types.kind_ref(rest), TypeKind::Nil) {
            fields.push("..".into());
        }
        seq!["< ", Doc::join(fields, ";"), " >"].packed(2)
    }

    fn variant(&mut self, row: &Row) -> Doc {
        let tags: Vec<_> =
            row.tags.iter().filter(|(_, tag)| !row.closed || !tag.is_absent()).collect();
        let present = tags.iter().filter(|(_, tag)| matches!(tag, Tag::Present(_)));
        let present: Vec<Doc> = present.map(|(name, _)| tag_name(*name).into()).collect();
        let all_present = present.len() == tags.len();
        let listed = match row.name.as_ref().filter(|_| shows_variant_name(row)) {
            Some(name) if row.closed && all_present => {
                return self.applied(&name.args, "", name.path);
            }
            Some(name) => self.applied(&name.args, "", name.path),
            None => {
                let tags: Vec<_> = tags.iter().map(|(name, tag)| self.tag(*name, tag)).collect();
                Doc::join_with(tags, &seq![Doc::Break(1, -2), "| "])
            }
        };
        let opening = match (row.closed, all_present) {
            (true, true) => "[ ",
            (true, false) => "[< ",
            (false, true) => "[> ",
            (false, false) => "[? ",
        };
        let required = (!all_present && !present.is_empty())
            .then(|| seq![Doc::Break(1, -2), "> ", Doc::join(present, "").packed(0)]);
        seq![opening, seq![listed.stacked(0), required].stacked(0), " ]"].packed(0)
    }

    fn tag(&mut self, name: Symbol, tag: &Tag) -> Doc {
        let args: Vec<_> =
            tag.argument_types().iter().map(|&ty| self.ty(ty, Precedence::Alias)).collect();
        if args.is_empty() {
            return tag_name(name).into();
        }
        let also_constant = matches!(tag, Tag::Possible(tag) if tag.constant).then_some("& ");
        seq![tag_name(name), " of", SPACE, also_constant, Doc::join(args, " &")].stacked(2)
    }
}

pub(super) fn tag_name(name: Symbol) -> String {
    format!("`{}", lowercase_name(&name))
}

/// `name`, `a name` or `(a, b) name`.
pub(super) fn with_arguments(args: Vec<Doc>, name: Doc) -> Doc {
    match args.len() {
        0 => name,
        count => seq![Doc::join(args, ",").parenthesized(count > 1), SPACE, name].packed(0),
    }
}
