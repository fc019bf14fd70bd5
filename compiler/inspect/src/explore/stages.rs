//! Collects the stages of one unit while it is compiled.

use mlc_base::{HashMap, Ident, IndexSet, SourceFile, Span, Symbol};
use mlc_lambda::Program;
use mlc_syntax::StructureItem;
use mlc_typedtree::Implementation;
use mlc_types::{Env, ModuleType, Types};

use crate::Clambda;
use crate::describe::type_name;
use crate::traced::Traced;
use crate::typed::{Node, walk};

#[derive(Default)]
pub struct Stages {
    pub(super) parse_tree: Traced,
    pub(super) typed_tree: Traced,
    pub(super) lambda: Traced,
    pub(super) raw_closures: Traced,
    pub(super) clambda: Clambda,
    /// By the last part of their names; `Span::NONE` where several share it.
    pub(super) functions: HashMap<String, Span>,
    /// Each expression and pattern, with the index of its type.
    pub(super) nodes: Vec<(Span, usize)>,
    pub(super) types: IndexSet<String>,
}

impl Stages {
    pub fn parsed(&mut self, items: &[StructureItem], source: &SourceFile) {
        self.parse_tree = Traced::tree(&mlc_syntax::dump_structure(items, Some(source)));
    }

    pub fn typed(&mut self, types: &mut Types, typed: &Implementation, source: &SourceFile) {
        let dump = mlc_typedtree::dump_structure(types, &typed.structure, Some(source));
        self.typed_tree = Traced::tree(&dump);
        walk(&typed.structure, |node| {
            let (span, env, ty) = match node {
                Node::Expr(expr) => (expr.span, expr.env, expr.ty),
                Node::Pattern(pattern) => (pattern.span, pattern.env, pattern.ty),
                Node::Binder(..) => return,
            };
            if !span.is_none() {
                self.nodes.push((span, self.types.insert_full(type_name(types, env, ty)).0));
            }
        });
    }

    pub fn translated(&mut self, types: &mut Types, env: Env, program: &Program) {
        let mut names = HashMap::from_iter([(program.unit, program.fields.clone())]);
        let mut field_name = |unit, index: u32| {
            let fields = names.entry(unit).or_insert_with(|| field_names(types, env, unit));
            fields.get(index as usize).copied()
        };
        let (text, marks) = mlc_lambda::print_traced(program, &mut field_name);
        self.lambda = Traced { text, marks };
    }

    pub fn converted(&mut self, unit: &mlc_closure::Unit) {
        self.clambda = Clambda::new(unit);
        self.raw_closures = self.clambda.traced(unit);
        for function in unit.functions.values() {
            let name = function.name.source_path().rsplit('.').next().unwrap_or_default().into();
            self.functions
                .entry(name)
                .and_modify(|span| *span = Span::NONE)
                .or_insert(function.span);
        }
    }
}

fn field_names(types: &mut Types, env: Env, unit: Symbol) -> Vec<Symbol> {
    let path = types.ident_path(Ident::unit(unit));
    let Some(module) = types.find_module(env, path) else { return Vec::new() };
    let ModuleType::Signature(signature) = types.scrape(env, &module.ty) else { return Vec::new() };
    let items = types.items(&signature);
    items.iter().filter(|item| item.kind.has_field()).map(|item| item.ident.name).collect()
}
