//! Modules, opens and exceptions inside expressions, and packed modules.

use mlc_base::Diagnostic;
use mlc_syntax as syn;
use mlc_typedtree::{Expr, ExprKind};
use mlc_types::TypeKind;

use super::Site;
use crate::{Res, Typer};

impl Typer {
    pub(super) fn check_let_module(
        &mut self,
        site: Site,
        name: &syn::OptionalName,
        module: &syn::ModuleExpr,
        body: &syn::Expression,
    ) -> Res<Expr> {
        // The expected type is older than the inner level, so the module's types cannot enter it.
        let kind = self.at_inner_level(|typer| -> Res<_> {
            let (binding, env) = typer.local_module(site.env, name, module)?;
            let body = typer.check(env, body, site.expected)?;
            Ok(ExprKind::LetModule(Box::new(binding), Box::new(body)))
        })?;
        Ok(self.as_expected(site, kind))
    }

    pub(super) fn check_open(
        &mut self,
        site: Site,
        open: &syn::OpenDeclaration,
        body: &syn::Expression,
    ) -> Res<Expr> {
        let (evaluated, body) = self.at_inner_level(|typer| -> Res<_> {
            let (evaluated, env) = typer.local_open(site.env, open)?;
            Ok((evaluated, typer.check(env, body, site.expected)?))
        })?;
        Ok(match evaluated {
            Some(module) => {
                self.as_expected(site, ExprKind::Open(Box::new(module), Box::new(body)))
            }
            None => Expr { ty: self.types.instance(site.expected), ..body },
        })
    }

    pub(super) fn check_let_exception(
        &mut self,
        site: Site,
        exception: &syn::ExtensionConstructor,
        body: &syn::Expression,
    ) -> Res<Expr> {
        let kind = self.at_inner_level(|typer| -> Res<_> {
            let (exception, env) = typer.local_exception(site.env, exception)?;
            let body = typer.check(env, body, site.expected)?;
            Ok(ExprKind::LetException(Box::new(exception), Box::new(body)))
        })?;
        Ok(self.as_expected(site, kind))
    }

    pub(super) fn check_pack(
        &mut self,
        site: Site,
        module: &syn::ModuleExpr,
        package: Option<&syn::PackageType>,
    ) -> Res<Expr> {
        let env = site.env;
        let [scheme] = match package {
            Some(package) => {
                self.with_generic_structure(|t| t.package_type(env, package).map(|ty| [ty]))?
            }
            None => [site.expected],
        };
        let wanted = self.types.instance(scheme);
        match self.types.head(env, wanted) {
            TypeKind::Package(path, constraints) => {
                let (module, ty) = self.pack_module(env, module, path, &constraints)?;
                self.unify_at(Site { expected: wanted, ..site }, ty)?;
                let ty = self.types.instance(scheme);
                self.with_type(site, ExprKind::Pack(Box::new(module)), ty)
            }
            TypeKind::Var(_) => Err(Diagnostic::error(
                site.span,
                "The signature of this packed module is not known",
            )
            .hint("Write it: (module M : S).")),
            _ => Err(self.type_error(env, site.span, wanted, |ty| {
                format!("This expression is a packed module, but it is expected to have type {ty}")
            })),
        }
    }
}
