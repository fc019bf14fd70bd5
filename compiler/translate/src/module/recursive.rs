//! Recursive modules.
//!
//! A module whose values are all functions, lazy values or classes is *safe*: it starts as a block
//! of placeholders, which is patched once its definition has been evaluated. The other modules are
//! evaluated in between, each after those that it mentions.

use mlc_base::{Diagnostic, HashMap, Ident, Symbol, with_stack};
use mlc_lambda::{Constant, Lambda};
use mlc_typedtree::RecursiveModule;
use mlc_types::{Env, ItemKind, ModuleType, Path, TypeKind};

use super::Owner;
use crate::Translator;
use crate::binding::Definition;

const SUPPORT: &str = "CamlinternalMod";

/// The constant constructors of `CamlinternalMod.shape`.
const FUNCTION: Constant = Constant::Int(0);
const LAZY: Constant = Constant::Int(1);
const CLASS: Constant = Constant::Int(2);

struct Member<'t> {
    module: &'t RecursiveModule,
    ident: Ident,
    value: Lambda,
    /// Its `CamlinternalMod.shape`, or the name of the item that makes it unsafe.
    shape: Result<Constant, Symbol>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Waiting,
    Started,
    Done,
}

impl Translator<'_> {
    pub(super) fn recursive_modules(
        &mut self,
        modules: &[RecursiveModule],
        owner: Owner,
        into: &mut Vec<Definition>,
    ) {
        let mut members: Vec<_> = modules.iter().map(|module| self.member(module, owner)).collect();
        let order = evaluation_order(&members).unwrap_or_else(|error| {
            self.fail(error);
            (0..members.len()).collect()
        });
        let (mut strict, mut patches) = (Vec::new(), Vec::new());
        for index in order {
            let Member { module, ident, value, shape } = &mut members[index];
            let (env, span, value) = (module.expr.env, module.expr.span, value.take());
            let Ok(shape) = shape.clone().map(Lambda::Constant) else {
                strict.push(Definition::strict(*ident, value));
                continue;
            };
            let arguments = [self.position(span), shape.clone()];
            let placeholder = self.support(env, SUPPORT, "init_mod", span).apply(arguments, span);
            into.push(Definition::strict(*ident, placeholder));
            let arguments = [shape, Lambda::Variable(*ident), value];
            let update = self.support(env, SUPPORT, "update_mod", span).apply(arguments, span);
            patches.push(Definition::Effect(update));
        }
        into.extend(strict.into_iter().chain(patches));
    }

    fn member<'t>(&mut self, module: &'t RecursiveModule, owner: Owner) -> Member<'t> {
        let ident = module.ident.unwrap_or_else(|| self.fresh("_"));
        let value = self.named_module(module.ident, &module.expr, owner);
        let shape = match module.ident {
            Some(_) => self.module_shape(module.expr.env, &module.ty, ident.name),
            None => Err(ident.name),
        };
        Member { module, ident, value, shape }
    }

    fn module_shape(
        &mut self,
        env: Env,
        ty: &ModuleType,
        name: Symbol,
    ) -> Result<Constant, Symbol> {
        let signature = match self.types.scrape(env, ty) {
            ModuleType::Signature(signature) => signature,
            ModuleType::Alias(_) => {
                return Ok(Constant::Block { tag: 1, fields: [Constant::Int(0)].into() });
            }
            ModuleType::Ident(_) | ModuleType::Functor(_) => return Err(name),
        };
        let env = self.types.add_signature(env, &signature);
        let mut fields = Vec::new();
        for item in self.types.items(&signature).iter().filter(|item| item.kind.has_field()) {
            let name = item.ident.name;
            fields.push(match &item.kind {
                ItemKind::Value(decl) => match self.types.head(env, decl.ty) {
                    TypeKind::Arrow(_) => FUNCTION,
                    TypeKind::Constr(Path::LAZY, _) => LAZY,
                    _ => return Err(name),
                },
                ItemKind::Module(decl) => with_stack(|| self.module_shape(env, &decl.ty, name))?,
                ItemKind::Class(_) => CLASS,
                _ => return Err(name),
            });
        }
        Ok(Constant::tuple([Constant::tuple(fields)]))
    }
}

/// Source order, except that an unsafe module follows all those that it mentions.
fn evaluation_order(members: &[Member]) -> Result<Vec<usize>, Box<Diagnostic>> {
    let indices: HashMap<Ident, usize> = members.iter().map(|it| it.ident).zip(0..).collect();
    let needs = |member: &Member| {
        let mut needed = Vec::new();
        if member.shape.is_err() {
            member.value.walk(&mut |term| {
                if let Lambda::Variable(ident) = term {
                    needed.extend(indices.get(ident));
                }
            });
        }
        needed.sort_unstable();
        needed.dedup();
        needed
    };
    let needs: Vec<Vec<usize>> = members.iter().map(needs).collect();
    let mut sorter =
        Sorter { needs: &needs, visits: vec![Visit::Waiting; members.len()], order: Vec::new() };
    for index in 0..members.len() {
        sorter.visit(index).map_err(|cycle| cycle_error(members, cycle))?;
    }
    Ok(sorter.order)
}

struct Sorter<'a> {
    needs: &'a [Vec<usize>],
    visits: Vec<Visit>,
    order: Vec<usize>,
}

impl Sorter<'_> {
    /// Fails with the path, innermost first, that ran into itself.
    fn visit(&mut self, index: usize) -> Result<(), Vec<usize>> {
        match std::mem::replace(&mut self.visits[index], Visit::Started) {
            Visit::Started => return Err(vec![index]),
            Visit::Done => {}
            Visit::Waiting => {
                for &needed in &self.needs[index] {
                    if let Err(mut path) = with_stack(|| self.visit(needed)) {
                        path.push(index);
                        return Err(path);
                    }
                }
                self.order.push(index);
            }
        }
        self.visits[index] = Visit::Done;
        Ok(())
    }
}

fn cycle_error(members: &[Member], mut path: Vec<usize>) -> Box<Diagnostic> {
    let length = path.iter().rposition(|&index| index == path[0]).unwrap_or(0);
    path.truncate(length + 1);
    let names: Vec<_> =
        path.iter().rev().map(|&index| members[index].ident.name.as_str()).collect();
    let message =
        format!("These recursive modules need each other's values: {}", names.join(" -> "));
    let mut error = Diagnostic::error(members[path[0]].module.expr.span, message);
    for member in path[1..].iter().rev().map(|&index| &members[index]) {
        if let Err(item) = member.shape {
            let note = format!("{} cannot wait, because of {item}", member.ident.name);
            error = error.note(member.module.span, note);
        }
    }
    error.hint("One module of the cycle must define only functions, lazy values and classes.")
}
