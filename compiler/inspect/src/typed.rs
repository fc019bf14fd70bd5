//! A walk over every expression, pattern and parameter of a unit.

use mlc_base::{Ident, with_stack};
use mlc_typedtree::*;
use mlc_types::{Env, TypeId};

pub enum Node<'a> {
    Expr(&'a Expr),
    Pattern(&'a Pattern),
    /// A variable that no pattern need bind.
    Binder(Ident, Env, TypeId),
}

struct Walk<'a, 'v>(&'v mut dyn FnMut(Node<'a>));

pub fn walk<'a>(structure: &'a Structure, mut visit: impl FnMut(Node<'a>)) {
    Walk(&mut visit).structure(structure);
}

impl<'a> Walk<'a, '_> {
    fn structure(&mut self, structure: &'a Structure) {
        use StructureItemKind::*;
        for item in &structure.items {
            match &item.kind {
                Eval(expr) => self.expr(expr),
                Value(_, bindings) => self.bindings(bindings),
                Module(binding) => self.module(&binding.expr),
                RecursiveModules(modules) => modules.iter().for_each(|it| self.module(&it.expr)),
                Include(include) => self.module(&include.module),
                Classes(classes) => classes.iter().for_each(|class| self.class(&class.body)),
                Declarations(_) | Extensions(_) | Open(_) => {}
            }
        }
    }

    fn module(&mut self, module: &'a ModuleExpr) {
        with_stack(|| match &module.kind {
            ModuleExprKind::Path(_) => {}
            ModuleExprKind::Structure(structure) => self.structure(structure),
            ModuleExprKind::Functor(functor) => self.module(&functor.body),
            ModuleExprKind::Apply(functor, argument) => {
                self.module(functor);
                argument.iter().for_each(|argument| self.module(&argument.0));
            }
            ModuleExprKind::Constraint(inner, _) => self.module(inner),
            ModuleExprKind::Unpack(expr) => self.expr(expr),
        })
    }

    fn class(&mut self, class: &'a ClassExpr) {
        with_stack(|| match &class.kind {
            ClassExprKind::Path(_) => {}
            ClassExprKind::Structure(structure) => self.members(structure),
            ClassExprKind::Function(param, body) => {
                self.param(param);
                param.default.iter().for_each(|default| self.expr(default));
                self.class(body);
            }
            ClassExprKind::Apply(function, arguments) => {
                self.class(function);
                arguments.iter().flat_map(|it| &it.value).for_each(|value| self.expr(value));
            }
            ClassExprKind::Let(_, bindings, body) => {
                self.bindings(bindings);
                self.class(body);
            }
            ClassExprKind::Constraint(inner) => self.class(inner),
        })
    }

    fn members(&mut self, structure: &'a ClassStructure) {
        use ClassField::*;
        for field in &structure.fields {
            match field {
                Inherit(class) => self.class(class),
                Variable(_, expr) | Method(_, expr) | Initializer(expr) => self.expr(expr),
            }
        }
    }

    fn bindings(&mut self, bindings: &'a [Binding]) {
        for binding in bindings {
            self.pattern(&binding.pattern);
            self.expr(&binding.expr);
        }
    }

    fn pattern(&mut self, pattern: &'a Pattern) {
        pattern.walk(&mut |pattern| self.0(Node::Pattern(pattern)));
    }

    fn cases(&mut self, cases: impl IntoIterator<Item = &'a Case>) {
        cases.into_iter().for_each(|case| self.pattern(&case.pattern));
    }

    fn param(&mut self, param: &'a Param) {
        self.0(Node::Binder(param.ident, param.pattern.env, param.ty));
        self.pattern(&param.pattern);
    }

    fn expr(&mut self, expr: &'a Expr) {
        self.0(Node::Expr(expr));
        with_stack(|| {
            self.parts_other_than_operands(expr);
            expr.for_each_operand(|operand| self.expr(operand));
        });
    }

    fn parts_other_than_operands(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Let(_, bindings, _) => {
                bindings.iter().for_each(|binding| self.pattern(&binding.pattern));
            }
            ExprKind::Function(function) => {
                function.params.iter().for_each(|param| self.param(param));
                if let FunctionBody::Cases(body) = &function.body {
                    self.0(Node::Binder(body.ident, expr.env, body.ty));
                    self.cases(&body.cases);
                }
            }
            ExprKind::Match(all) => self.cases(all.cases.iter().chain(&all.effects)),
            ExprKind::Try(all) => self.cases(all.cases.iter().chain(&all.effects)),
            ExprKind::For(range) => self.0(Node::Binder(range.index, expr.env, range.first.ty)),
            ExprKind::LetModule(binding, _) => self.module(&binding.expr),
            ExprKind::Open(include, _) => self.module(&include.module),
            ExprKind::Pack(module) => self.module(module),
            ExprKind::Object(object) => match &**object {
                ObjectExpr::Immediate(structure) => self.members(structure),
                ObjectExpr::SetVariable(_, _, value) => self.expr(value),
                ObjectExpr::Copy(_, values) => values.iter().for_each(|it| self.expr(&it.1)),
                _ => {}
            },
            _ => {}
        }
    }
}
