//! Recursive type definitions must be well founded and regular.
//!
//! Well founded: expanding an abbreviation never leads back to it, unless under an object or a
//! polymorphic variant. Regular: where it does lead back, the arguments are its own parameters.

use std::rc::Rc;

use mlc_base::{Diagnostic, HashMap, HashSet, Span, with_stack};
use mlc_types::{Env, Path, TypeDecl, TypeId, TypeKind, Types};

use super::definition::parts;
use crate::{Res, Typer};

/// Tells the paths that may be part of the recursion being checked.
pub(crate) type InGroup<'a> = &'a dyn Fn(&Types, Path) -> bool;

/// A type of the recursion, and where to report a fault in it.
pub(crate) type Definition = (Path, Rc<TypeDecl>, Span);

impl Typer {
    pub(crate) fn check_well_founded(
        &mut self,
        env: Env,
        definitions: &[Definition],
        in_group: InGroup,
    ) -> Res<()> {
        let mut search = CycleSearch {
            types: &mut self.types,
            env,
            in_group,
            nodes: HashMap::default(),
            expanding: Vec::new(),
            paths: HashMap::default(),
        };
        for (path, decl, span) in definitions.iter().filter(|(_, d, _)| d.manifest.is_some()) {
            // Copies, here and below: expanding a constrained type instantiates its arguments.
            let params = search.types.instances(&decl.params);
            let root = search.types.constr(*path, &params);
            search.visit(root).map_err(|Cycle| search.error(*path, *span))?;
        }
        for (path, decl, span) in definitions {
            if search.types.are_constrained(&decl.params) || definitions.len() > 1 {
                search.visit_uses(decl).map_err(|Cycle| search.error(*path, *span))?;
            }
        }
        Ok(())
    }

    /// Arguments are compared in `opaque`, where the group's own abbreviations need not expand.
    pub(crate) fn check_regular(
        &mut self,
        (env, opaque): (Env, Env),
        definitions: &[Definition],
        in_group: InGroup,
    ) -> Res<()> {
        for &(path, ref decl, span) in definitions.iter().filter(|(_, d, _)| !d.params.is_empty()) {
            let Some((params, body)) = instance_of_abbreviation(&mut self.types, decl) else {
                continue;
            };
            let roots = [&params[..], &[body]].concat();
            let (seen, expanding) = (HashSet::default(), Vec::new());
            let mut search = Regularity {
                typer: self,
                env,
                opaque,
                in_group,
                path,
                params,
                span,
                seen,
                expanding,
            };
            roots.into_iter().try_for_each(|root| search.visit(root))?;
        }
        Ok(())
    }
}

fn instance_of_abbreviation(types: &mut Types, decl: &TypeDecl) -> Option<(Vec<TypeId>, TypeId)> {
    let mut copies = types.instances(&[&decl.params[..], &[decl.manifest?]].concat());
    copies.pop().map(|body| (copies, body))
}

struct Cycle;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    Started,
    Finished,
}

/// A depth-first search through what a type exposes when it is expanded.
struct CycleSearch<'a> {
    types: &'a mut Types,
    env: Env,
    in_group: InGroup<'a>,
    nodes: HashMap<TypeId, Visit>,
    paths: HashMap<Path, Visit>,
    /// The abbreviations being expanded, outermost first.
    expanding: Vec<Path>,
}

impl CycleSearch<'_> {
    /// Starts a search at each use of the group in `decl`, since arguments can close a cycle too.
    fn visit_uses(&mut self, decl: &TypeDecl) -> Result<(), Cycle> {
        let mut uses = Vec::new();
        for ty in self.types.instances(&[&decl.params[..], &parts(decl)].concat()) {
            self.types.walk(ty, &mut |types, node| {
                if types.constr_path(node).is_some_and(|path| (self.in_group)(types, path)) {
                    uses.push(node);
                }
                true
            });
        }
        uses.into_iter().try_for_each(|node| self.visit(node))
    }

    fn visit(&mut self, ty: TypeId) -> Result<(), Cycle> {
        let ty = self.types.repr(ty);
        match self.nodes.get(&ty) {
            Some(Visit::Started) => return Err(Cycle),
            Some(Visit::Finished) => return Ok(()),
            None => self.nodes.insert(ty, Visit::Started),
        };
        with_stack(|| match self.types.kind(ty) {
            TypeKind::Object(..) | TypeKind::Variant(_) => Ok(()),
            TypeKind::Constr(path, args) => self.visit_constr(ty, path, &args),
            _ if self.types.rectypes => Ok(()),
            _ => self.types.children(ty).into_iter().try_for_each(|child| self.visit(child)),
        })?;
        self.nodes.insert(ty, Visit::Finished);
        Ok(())
    }

    fn visit_constr(&mut self, ty: TypeId, path: Path, args: &[TypeId]) -> Result<(), Cycle> {
        if self.types.rectypes && self.types.is_contractive(self.env, path) {
            return Ok(());
        }
        let in_group = (self.in_group)(self.types, path);
        if !in_group && args.is_empty() {
            return Ok(());
        }
        let decl = self.types.find_type(self.env, path).filter(|decl| decl.manifest.is_some());
        if in_group || decl.is_none() {
            args.iter().try_for_each(|&arg| self.visit(arg))?;
        }
        let is_guard =
            |ty| matches!(self.types.kind(ty), TypeKind::Object(..) | TypeKind::Variant(_));
        let Some(decl) = decl.filter(|decl| !decl.manifest.is_some_and(is_guard)) else {
            return Ok(());
        };
        if in_group {
            let is_plain = !self.types.are_constrained(&decl.params);
            match self.paths.insert(path, Visit::Started) {
                Some(Visit::Started) => return Err(Cycle),
                Some(Visit::Finished) if is_plain => {}
                _ => {
                    self.expanding.push(path);
                    self.visit_expansion(ty)?;
                    self.expanding.pop();
                }
            }
            self.paths.insert(path, Visit::Finished);
            return Ok(());
        }
        if self.mentions_group(ty) { self.visit_expansion(ty) } else { Ok(()) }
    }

    fn visit_expansion(&mut self, ty: TypeId) -> Result<(), Cycle> {
        self.types.expand_once_private(self.env, ty).map_or(Ok(()), |body| self.visit(body))
    }

    fn mentions_group(&mut self, ty: TypeId) -> bool {
        let mut found = false;
        self.types.walk(ty, &mut |types, node| {
            found |= types.constr_path(node).is_some_and(|path| (self.in_group)(types, path));
            !found
        });
        found
    }

    fn error(&mut self, path: Path, span: Span) -> Box<Diagnostic> {
        let name = self.types.path_name(path);
        let chain: Vec<String> = self.expanding.iter().map(|&p| self.types.path_name(p)).collect();
        let message = match chain.len() {
            0 | 1 => format!("The definition of the type {name} is cyclic"),
            _ => format!(
                "The definition of the type {name} is cyclic, by way of {}",
                chain[1..].join(", ")
            ),
        };
        Diagnostic::error(span, message)
            .hint("A recursive type must go through a variant, a record or an object.")
    }
}

struct Regularity<'a> {
    typer: &'a mut Typer,
    env: Env,
    opaque: Env,
    in_group: InGroup<'a>,
    path: Path,
    params: Vec<TypeId>,
    span: Span,
    seen: HashSet<TypeId>,
    expanding: Vec<Path>,
}

impl Regularity<'_> {
    fn visit(&mut self, ty: TypeId) -> Res<()> {
        let types = &mut self.typer.types;
        if !self.seen.insert(types.repr(ty)) {
            return Ok(());
        }
        match types.kind(ty) {
            TypeKind::Constr(path, args) if path == self.path => self.check_use(ty, &args)?,
            TypeKind::Constr(path, args)
                if (self.in_group)(types, path) && !self.expanding.contains(&path) =>
            {
                self.visit_definition(path, &args)?;
            }
            TypeKind::Poly(body, univars) if !univars.is_empty() => {
                let (_, body) = types.instance_poly(&univars, body, false);
                return with_stack(|| self.visit(body));
            }
            _ => {}
        }
        let children = self.typer.types.children(ty);
        with_stack(|| children.into_iter().try_for_each(|child| self.visit(child)))
    }

    fn check_use(&mut self, used: TypeId, args: &[TypeId]) -> Res<()> {
        let types = &mut self.typer.types;
        if types.equal(self.opaque, false, &self.params, args).is_ok() {
            return Ok(());
        }
        let defined = types.constr(self.path, &self.params);
        let shown = types.show_types(self.opaque, &[defined, used]);
        let (defined, used) = (&shown[0], &shown[1]);
        let message =
            format!("This recursive type is not regular: it defines {defined}, but uses {used}");
        Err(Diagnostic::error(self.span, message)
            .hint("An abbreviation may only refer to itself with its own parameters."))
    }

    fn visit_definition(&mut self, path: Path, args: &[TypeId]) -> Res<()> {
        let types = &mut self.typer.types;
        let Some(decl) = types.find_type(self.env, path) else { return Ok(()) };
        let Some((params, body)) = instance_of_abbreviation(types, &decl) else { return Ok(()) };
        for (&arg, param) in args.iter().zip(params) {
            self.typer.types.unify(self.opaque, arg, param).map_err(|mismatch| {
                self.typer.unsatisfied_constraint(self.opaque, self.span, &mismatch)
            })?;
        }
        self.expanding.push(path);
        with_stack(|| self.visit(body))?;
        self.expanding.pop();
        Ok(())
    }
}
