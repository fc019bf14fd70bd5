//! The message for two types that do not agree.

use super::Writer;
use super::doc::{Doc, SPACE, seq};
use super::ty::tag_name;
use crate::*;

impl Types {
    /// "{found} T1 {expected} T2", then the part that differs and why; `found` reads like
    /// "This expression has type", `expected` like "but an expression was expected of type".
    pub fn explain(
        &mut self,
        env: Env,
        mismatch: &Mismatch,
        found: &str,
        expected: &str,
    ) -> String {
        let mut writer = self.writer(env, false);
        for &(a, b) in &mismatch.trace {
            writer.reserve_names(a);
            writer.reserve_names(b);
        }
        let mut lines = Vec::new();
        if let Some(&(a, b)) = mismatch.trace.last() {
            let (a, b) = (writer.with_expansion(a), writer.with_expansion(b));
            let shown = (a.clone().render(), b.clone().render());
            lines.push(comparison(found, a, expected, b));
            let is_row =
                |ty| matches!(writer.types.kind_ref(ty), TypeKind::Field(..) | TypeKind::Nil);
            let inner = mismatch.trace.iter().find(|(a, b)| !is_row(*a) && !is_row(*b));
            if let Some(&(a, b)) = inner.filter(|_| !matches!(mismatch.cause, Cause::Cycle(..))) {
                let (a, b) = (writer.with_expansion(a), writer.with_expansion(b));
                if (a.clone().render(), b.clone().render()) != shown {
                    lines.push(comparison("They differ in this part:", a, "is not", b));
                }
            }
        }
        lines.extend(writer.cause(&mismatch.cause));
        if lines.is_empty() {
            lines.push("The types do not agree".into());
        }
        lines.join("\n")
    }

    /// Only why the types do not agree, if there is more to say than that they differ.
    pub fn explain_cause(&mut self, env: Env, mismatch: &Mismatch) -> Option<String> {
        self.writer(env, false).cause(&mismatch.cause)
    }
}

fn comparison(before: &str, a: Doc, between: &str, b: Doc) -> String {
    let part = |words: &str, ty| seq![words.to_string(), Doc::Break(1, 2), ty];
    seq![part(before, a), SPACE, part(between, b)].packed(0).render()
}

fn ordinal(side: Side) -> &'static str {
    match side {
        Side::First => "first",
        Side::Second => "second",
    }
}

impl Writer<'_> {
    /// `t`, or `t = int` for an abbreviation.
    fn with_expansion(&mut self, ty: TypeId) -> Doc {
        let written = self.whole_type(ty);
        let copy = self.types.duplicate(ty);
        let head = self.types.expand_head(self.env, copy);
        let path = self.types.constr_path(ty).map(|path| self.types.normalize_path(self.env, path));
        if path.is_none() || self.types.constr_path(head) == path {
            return written;
        }
        let head = match self.types.row(head) {
            Some(row) => self.types.variant_at(GENERIC, Row { name: None, ..row }),
            None => head,
        };
        seq![written, " =", SPACE, self.whole_type(head)].packed(2)
    }

    fn text_of(&mut self, ty: TypeId) -> String {
        self.whole_type(ty).render()
    }

    fn cause(&mut self, cause: &Cause) -> Option<String> {
        Some(match cause {
            Cause::Different => return None,
            Cause::Cycle(inner, outer) => {
                let (inner, outer) = (self.text_of(*inner), self.text_of(*outer));
                format!("The type would be infinite, as {inner} occurs inside {outer}")
            }
            Cause::TypeEscapes(path) => {
                format!("The type {} would escape its scope", self.path(Namespace::Type, *path))
            }
            Cause::ModuleTypeEscapes(path) => {
                format!(
                    "The module type {} would escape its scope",
                    self.path(Namespace::ModuleType, *path)
                )
            }
            Cause::UnivarEscapes(univar) => {
                format!("The universal variable {} would escape its scope", self.text_of(*univar))
            }
            Cause::SelfEscapes => "The type of self cannot escape its class".into(),
            Cause::Ambiguous(ty) => format!(
                "The type {} is ambiguous outside the case that gives it an equation: annotate it",
                self.text_of(*ty)
            ),
            Cause::Weak(variable) => {
                format!(
                    "The variable {} is weak: it stands for one type only",
                    self.text_of(*variable)
                )
            }
            Cause::MissingMethod(side, name) => {
                format!("The {} object type has no method {name}", ordinal(*side))
            }
            Cause::MethodPrivacy(name) => {
                format!("The method {name} is private in only one of them")
            }
            Cause::SelfCannotClose => "The type of self cannot be a closed object type".into(),
            Cause::TagsNotAllowed(side, tags) => {
                let tags: Vec<_> = tags.iter().map(|&tag| tag_name(tag)).collect();
                format!("The {} variant type does not allow {}", ordinal(*side), tags.join(", "))
            }
            Cause::TagArguments(tag) => {
                format!("They disagree on the argument of {}", tag_name(*tag))
            }
            Cause::TagNotGuaranteed(side, tag) => {
                format!("The {} variant type may lack {}", ordinal(*side), tag_name(*tag))
            }
            Cause::NoCommonTag => "The two variant types have no tag in common".into(),
            Cause::HashCollision(a, b) => {
                format!(
                    "The tags {} and {} have the same hash: rename one",
                    tag_name(*a),
                    tag_name(*b)
                )
            }
            Cause::Openness(side) => format!("Only the {} variant type is open", ordinal(*side)),
            Cause::FixedRow(side, fixed) => {
                let why = match fixed {
                    Fixed::Private | Fixed::Reified(_) => "private",
                    Fixed::Univar(_) | Fixed::Rigid => "polymorphic in its tags",
                };
                format!("The {} variant type is {why}, so its tags cannot change", ordinal(*side))
            }
            Cause::Package(message) => message.clone(),
        })
    }
}
