//! String literals in places that expect a format.

mod conversion;
mod parse;
mod term;

use mlc_base::{Diagnostic, Span, Symbol, with_stack};
use mlc_typedtree::{Constant, Expr, ExprKind};
use mlc_types::{Env, Path, PathKind, TypeId, TypeKind};

use crate::{Res, Typer};
use term::Term;

const MODULE: &str = "CamlinternalFormatBasics";

impl Typer {
    /// The path of `format6`, if `ty` is a format type.
    pub(crate) fn format_path(&mut self, env: Env, ty: TypeId) -> Option<Path> {
        let path = self.head_path(env, ty)?;
        let PathKind::Dot(module, name) = self.types.path_kind(path) else { return None };
        let module = self.types.path_ident(module)?;
        (name == "format6" && module.is_unit() && module.name == MODULE).then_some(path)
    }

    /// The value that `text` stands for, with its most general type.
    pub(crate) fn format_literal(
        &mut self,
        env: Env,
        format6: Path,
        text: &[u8],
        span: Span,
    ) -> Res<Expr> {
        let term = parse::parse(text, !self.options.no_strict_formats).map_err(|reason| {
            Diagnostic::error(span, format!("This format is invalid: {reason}"))
        })?;
        let parameters = [(); 6].map(|()| self.types.new_var());
        let ty = self.types.constr(format6, &parameters);
        self.format_term(env, term, ty, span).ok_or_else(|| {
            Diagnostic::error(span, format!("This format does not fit the types of {MODULE}"))
        })
    }

    /// The type of each part is known before the part is read, and tells its constructors.
    fn format_term(&mut self, env: Env, term: Term, ty: TypeId, span: Span) -> Option<Expr> {
        let parts = |typer: &mut Self, terms: Vec<Term>, types: Vec<TypeId>| {
            let parts = terms.into_iter().zip(types);
            let typed = parts.map(|(term, ty)| typer.format_term(env, term, ty, span));
            with_stack(|| typed.collect::<Option<Vec<Expr>>>())
        };
        let kind = match term {
            Term::Int(value) => ExprKind::Constant(Constant::Int(value)),
            Term::Char(byte) => ExprKind::Constant(Constant::Char(byte)),
            Term::String(bytes) => ExprKind::Constant(Constant::String(bytes.into())),
            Term::Tuple(terms) => {
                let TypeKind::Tuple(items) = self.types.head(env, ty) else { return None };
                ExprKind::Tuple(parts(self, terms, items.iter().map(|item| item.1).collect())?)
            }
            Term::Constructor(name, terms) => {
                let (path, _) = self.types.concrete_declaration(env, ty)?;
                let constructor = self.types.constructor_of(env, path, Symbol::new(name))?;
                let instance = self.types.instance_constructor(&constructor, None);
                self.types.unify(env, instance.result, ty).ok()?;
                ExprKind::Construct(constructor, parts(self, terms, instance.args)?)
            }
        };
        Some(Expr { kind, span, ty, env })
    }
}
