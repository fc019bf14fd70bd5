//! Expressions, for `-dtypedtree`.

use mlc_base::with_stack;
use mlc_syntax::dump::{Outline, rec_flag};
use mlc_syntax::{RecFlag, emit};

use super::pattern::constant;
use super::{Printer, ident, optional_ident};
use crate::{Argument, Binding, Case, Coverage, Expr, ExprKind, Function, FunctionBody, Param};

fn partiality(coverage: Coverage) -> &'static str {
    if coverage == Coverage::Partial { " (Partial)" } else { "" }
}

impl Printer<'_> {
    pub(super) fn expression(&mut self, depth: usize, node: &Expr) {
        let depth = self.node(depth, "expression", node.span);
        if let ExprKind::Object(object) = &node.kind {
            return with_stack(|| self.object(depth, object));
        }
        emit!(self, depth, "Texp_{}", self.expression_head(&node.kind));
        with_stack(|| self.expression_parts(depth, node));
    }

    fn expression_head(&self, kind: &ExprKind) -> String {
        use ExprKind::*;
        let plain = match kind {
            Value(path, _) => return format!("ident \"{}\"", self.path(*path)),
            Constant(value) => return format!("constant {}", constant(value)),
            Let(flag, ..) => return format!("let {}", rec_flag(*flag)),
            Match(matching) => return format!("match{}", partiality(matching.coverage)),
            Construct(constructor, _) => return format!("construct \"{}\"", constructor.name),
            Variant(tag, _) => return format!("variant \"{tag}\""),
            Field(_, label) => return format!("field \"{}\"", label.name),
            SetField(_, label, _) => return format!("setfield \"{}\"", label.name),
            AtomicLocation(_, label) => return format!("atomic_loc \"{}\"", label.name),
            Array(kind, _) => return format!("array {kind:?}"),
            For(range) => return format!("for \"{}\" {:?}", ident(range.index), range.direction),
            Send(_, method) => return format!("send \"{method}\""),
            LetModule(binding, _) => {
                return format!("letmodule \"{}\"", optional_ident(binding.ident));
            }
            ExtensionConstructor(path) => {
                return format!("extension_constructor \"{}\"", self.path(*path));
            }
            Function(_) => "function",
            Apply(_) => "apply",
            Try(_) => "try",
            Tuple(_) => "tuple",
            Record(_) => "record",
            If(..) => "ifthenelse",
            Sequence(..) => "sequence",
            While(..) => "while",
            Object(_) => "object",
            LetException(..) => "letexception",
            Open(..) => "open",
            Assert(Some(_), _) => "assert",
            Assert(None, _) => "assert false",
            Lazy(_) => "lazy",
            Pack(_) => "pack",
            Unreachable => "unreachable",
        };
        plain.into()
    }

    fn expression_parts(&mut self, depth: usize, node: &Expr) {
        use ExprKind::*;
        match &node.kind {
            Let(flag, bindings, body) => {
                self.bindings(depth, *flag, bindings);
                return self.expression(depth, body);
            }
            Function(function) => return self.function(depth, function),
            Apply(apply) => {
                self.expression(depth, &apply.function);
                return self.list(depth, &apply.arguments, Self::argument);
            }
            Match(all) => return self.handled(depth, &all.scrutinee, [&all.cases, &all.effects]),
            Try(all) => return self.handled(depth, &all.body, [&all.cases, &all.effects]),
            Tuple(items) | Construct(_, items) | Array(_, items) => {
                return self.list(depth, items, Self::expression);
            }
            Variant(_, argument) => {
                return self.option(depth, argument.as_deref(), Self::expression);
            }
            Record(record) => {
                self.list(depth, &record.fields, |printer, depth, (index, value)| {
                    printer.string(depth, &record.record.fields[*index].name);
                    printer.expression(depth + 1, value);
                });
                return self.option(depth, record.base.as_ref(), Self::expression);
            }
            LetModule(binding, _) => self.module_expr(depth, &binding.expr),
            LetException(extension, _) => self.extension(depth, node.env, extension),
            Open(include, _) => self.module_expr(depth, &include.module),
            Pack(module) => self.module_expr(depth, module),
            _ => {}
        }
        node.for_each_operand(|operand| self.expression(depth, operand));
    }

    pub(super) fn bindings(&mut self, depth: usize, flag: RecFlag, bindings: &[Binding]) {
        self.list(depth, bindings, |printer, depth, binding| {
            match flag {
                RecFlag::Nonrecursive => emit!(printer, depth, "<def>"),
                RecFlag::Recursive => emit!(printer, depth, "<def_rec> {:?}", binding.recursion),
            }
            printer.pattern(depth + 1, &binding.pattern);
            printer.expression(depth + 1, &binding.expr);
        });
    }

    pub(super) fn argument(&mut self, depth: usize, argument: &Argument) {
        emit!(self, depth, "<arg>");
        self.label(depth + 1, argument.label);
        argument.value.iter().for_each(|value| self.expression(depth + 1, value));
    }

    pub(super) fn param(&mut self, depth: usize, param: &Param) {
        self.label(depth, param.label);
        let kind = if param.default.is_some() { "optional_default" } else { "pat" };
        emit!(self, depth, "Param_{kind}{}", partiality(param.coverage));
        self.pattern(depth + 1, &param.pattern);
        param.default.iter().for_each(|default| self.expression(depth + 1, default));
    }

    fn function(&mut self, depth: usize, function: &Function) {
        self.list(depth, &function.params, Self::param);
        match &function.body {
            FunctionBody::Expr(body) => {
                emit!(self, depth, "Tfunction_body");
                self.expression(depth + 1, body);
            }
            FunctionBody::Cases(body) => {
                let kind = format!("Tfunction_cases{}", partiality(body.coverage));
                let depth = self.node(depth, &kind, body.span);
                self.list(depth, &body.cases, Self::case);
            }
        }
    }

    fn handled(&mut self, depth: usize, subject: &Expr, lists: [&[Case]; 2]) {
        self.expression(depth, subject);
        lists.into_iter().for_each(|cases| self.list(depth, cases, Self::case));
    }

    fn case(&mut self, depth: usize, case: &Case) {
        emit!(self, depth, "<case>");
        self.pattern(depth + 1, &case.pattern);
        if let Some(name) = case.continuation {
            emit!(self, depth + 1, "<continuation> \"{}\"", ident(name));
        }
        if let Some(guard) = &case.guard {
            emit!(self, depth + 1, "<when>");
            self.expression(depth + 2, guard);
        }
        self.expression(depth + 1, &case.body);
    }
}
