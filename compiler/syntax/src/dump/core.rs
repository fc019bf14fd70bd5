//! Expressions and patterns, for `-dparsetree`.

use mlc_base::with_stack;

use super::{Dump, Outline, rec_flag};
use crate::*;

impl Dump<'_> {
    pub(super) fn expression(&mut self, depth: usize, node: &Expression) {
        let depth = self.node(depth, "expression", node.span, &node.attributes);
        with_stack(|| {
            self.expression_head(depth, &node.kind);
            self.expression_parts(depth, &node.kind);
        });
    }

    fn expression_head(&mut self, depth: usize, kind: &ExpressionKind) {
        use ExpressionKind::*;
        let plain = match kind {
            Ident(path) => return emit!(self, depth, "Pexp_ident {}", self.name(path)),
            Let(flag, ..) => return emit!(self, depth, "Pexp_let {}", rec_flag(*flag)),
            Construct(path, _) => return emit!(self, depth, "Pexp_construct {}", self.name(path)),
            Variant(tag, _) => return emit!(self, depth, "Pexp_variant \"{tag}\""),
            Send(_, name) => return emit!(self, depth, "Pexp_send \"{}\"", name.value),
            New(path) => return emit!(self, depth, "Pexp_new {}", self.name(path)),
            SetInstVar(name, _) => {
                return emit!(self, depth, "Pexp_setinstvar {}", self.name(name));
            }
            LetModule(name, ..) => {
                return emit!(self, depth, "Pexp_letmodule {}", self.optional_name(name));
            }
            Newtype(name, _) => return emit!(self, depth, "Pexp_newtype \"{}\"", name.value),
            Open(open, _) => return emit!(self, depth, "Pexp_open {:?}", open.override_flag),
            Extension(extension) => return self.extension(depth, "Pexp", extension, &[]),
            For(.., DirectionFlag::Upto, _) => "for Up",
            For(.., DirectionFlag::Downto, _) => "for Down",
            Constant(_) => "constant",
            Function(..) => "function",
            Apply(..) => "apply",
            Match(..) => "match",
            Try(..) => "try",
            Tuple(_) => "tuple",
            Record(..) => "record",
            Field(..) => "field",
            SetField(..) => "setfield",
            Array(_) => "array",
            IfThenElse(..) => "ifthenelse",
            Sequence(..) => "sequence",
            While(..) => "while",
            Constraint(..) => "constraint",
            Coerce(..) => "coerce",
            Override(_) => "override",
            LetException(..) => "letexception",
            Assert(_) => "assert",
            Lazy(_) => "lazy",
            Poly(..) => "poly",
            Object(_) => "object",
            Pack(..) => "pack",
            Letop(_) => "letop",
            Unreachable => "unreachable",
        };
        emit!(self, depth, "Pexp_{plain}");
    }

    fn expression_parts(&mut self, depth: usize, kind: &ExpressionKind) {
        use ExpressionKind::*;
        match kind {
            Ident(_) | New(_) | Extension(_) | Unreachable => {}
            Constant(constant) => self.constant(depth, constant),
            Let(_, bindings, body) => {
                self.list(depth, bindings, Dump::value_binding);
                self.expression(depth, body);
            }
            Function(params, result, body) => {
                self.list(depth, params, Dump::function_param);
                self.option(depth, result.as_deref(), Dump::type_constraint);
                self.function_body(depth, body);
            }
            Apply(function, arguments) => {
                self.expression(depth, function);
                self.list(depth, arguments, Dump::argument);
            }
            Match(subject, cases) | Try(subject, cases) => {
                self.expression(depth, subject);
                self.list(depth, cases, Dump::case);
            }
            Tuple(elements) => self.list(depth, elements, |dump, depth, (label, element)| {
                dump.option(depth, label.as_ref(), Dump::string);
                dump.expression(depth, element);
            }),
            Construct(_, argument) | Variant(_, argument) => {
                self.option(depth, argument.as_deref(), Dump::expression);
            }
            Record(fields, base) => {
                self.list(depth, fields, |dump, depth, (label, value)| {
                    dump.name_line(depth, label);
                    dump.expression(depth + 1, value);
                });
                self.option(depth, base.as_deref(), Dump::expression);
            }
            Field(record, label) => {
                self.expression(depth, record);
                self.name_line(depth, label);
            }
            SetField(record, label, value) => {
                self.expression(depth, record);
                self.name_line(depth, label);
                self.expression(depth, value);
            }
            Array(elements) => self.list(depth, elements, Dump::expression),
            IfThenElse(test, yes, no) => {
                self.expressions(depth, &[test, yes]);
                self.option(depth, no.as_deref(), Dump::expression);
            }
            Sequence(first, second) | While(first, second) => {
                self.expressions(depth, &[first, second]);
            }
            For(index, from, to, _, body) => {
                self.pattern(depth, index);
                self.expressions(depth, &[from, to, body]);
            }
            Constraint(inner, ty) => {
                self.expression(depth, inner);
                self.core_type(depth, ty);
            }
            Coerce(inner, from, to) => {
                self.expression(depth, inner);
                self.coercion(depth, from.as_deref(), to);
            }
            Send(inner, _) | SetInstVar(_, inner) | Assert(inner) | Lazy(inner) => {
                self.expression(depth, inner);
            }
            Newtype(_, body) => self.expression(depth, body),
            Override(fields) => self.list(depth, fields, |dump, depth, (name, value)| {
                emit!(dump, depth, "<override> {}", dump.name(name));
                dump.expression(depth + 1, value);
            }),
            LetModule(_, module, body) => {
                self.module_expr(depth, module);
                self.expression(depth, body);
            }
            LetException(constructor, body) => {
                self.extension_constructor(depth, constructor);
                self.expression(depth, body);
            }
            Poly(body, ty) => {
                self.expression(depth, body);
                self.option(depth, ty.as_deref(), Dump::core_type);
            }
            Object(body) => self.class_structure(depth, body),
            Pack(module, ty) => {
                self.module_expr(depth, module);
                self.option(depth, ty.as_deref(), Dump::package_type);
            }
            Open(open, body) => {
                self.module_expr(depth, &open.module);
                self.expression(depth, body);
            }
            Letop(letop) => {
                self.binding_op(depth, &letop.first);
                self.list(depth, &letop.ands, Dump::binding_op);
                self.expression(depth, &letop.body);
            }
        }
    }

    fn expressions(&mut self, depth: usize, nodes: &[&Expression]) {
        nodes.iter().for_each(|node| self.expression(depth, node));
    }

    pub(super) fn argument(&mut self, depth: usize, (label, value): &(ArgLabel, Expression)) {
        emit!(self, depth, "<arg>");
        self.label(depth, *label);
        self.expression(depth + 1, value);
    }

    fn case(&mut self, depth: usize, case: &Case) {
        emit!(self, depth, "<case>");
        self.pattern(depth + 1, &case.pattern);
        self.guard(depth + 1, case.guard.as_deref());
        self.expression(depth + 1, &case.body);
    }

    pub(super) fn guard(&mut self, depth: usize, guard: Option<&Expression>) {
        if let Some(guard) = guard {
            emit!(self, depth, "<when>");
            self.expression(depth + 1, guard);
        }
    }

    pub(super) fn value_binding(&mut self, depth: usize, binding: &ValueBinding) {
        emit!(self, depth, "<def>");
        let depth = depth + 1;
        self.attributes(depth, &binding.attributes);
        self.pattern(depth, &binding.pattern);
        match &binding.constraint {
            Some(ValueConstraint::Constraint { locally_abstract: names, ty }) => {
                if !names.is_empty() {
                    let names: Vec<_> = names.iter().map(|it| self.name(it).to_string()).collect();
                    emit!(self, depth, "<type> {}.", names.join(" "));
                }
                self.core_type(depth, ty);
            }
            Some(ValueConstraint::Coercion { ground, coercion }) => {
                emit!(self, depth, "<coercion>");
                self.coercion(depth, ground.as_deref(), coercion);
            }
            None => {}
        }
        self.expression(depth, &binding.expression);
    }

    fn coercion(&mut self, depth: usize, from: Option<&CoreType>, to: &CoreType) {
        self.option(depth, from, Dump::core_type);
        self.core_type(depth, to);
    }

    fn binding_op(&mut self, depth: usize, binding: &BindingOp) {
        let operator = self.name(&binding.operator);
        emit!(self, depth, "<binding_op> {operator} {}", self.at(binding.span));
        self.pattern(depth + 1, &binding.pattern);
        self.expression(depth + 1, &binding.expression);
    }

    fn function_param(&mut self, depth: usize, param: &FunctionParam) {
        match &param.kind {
            FunctionParamKind::Value(label, default, pattern) => {
                let depth = self.node(depth, "Pparam_val", param.span, &[]);
                self.parameter(depth, *label, default.as_deref(), pattern);
            }
            FunctionParamKind::Newtype(name) => {
                emit!(self, depth, "Pparam_newtype \"{}\" {}", name.value, self.at(param.span));
            }
        }
    }

    pub(super) fn parameter(
        &mut self,
        depth: usize,
        label: ArgLabel,
        default: Option<&Expression>,
        pattern: &Pattern,
    ) {
        self.label(depth, label);
        self.option(depth, default, Dump::expression);
        self.pattern(depth, pattern);
    }

    fn type_constraint(&mut self, depth: usize, constraint: &TypeConstraint) {
        match constraint {
            TypeConstraint::Constraint(ty) => {
                emit!(self, depth, "Pconstraint");
                self.core_type(depth + 1, ty);
            }
            TypeConstraint::Coerce(from, to) => {
                emit!(self, depth, "Pcoerce");
                self.coercion(depth + 1, from.as_deref(), to);
            }
        }
    }

    fn function_body(&mut self, depth: usize, body: &FunctionBody) {
        match body {
            FunctionBody::Body(body) => {
                emit!(self, depth, "Pfunction_body");
                self.expression(depth + 1, body);
            }
            FunctionBody::Cases(body) => {
                let depth = self.node(depth, "Pfunction_cases", body.span, &[]);
                self.attributes(depth, &body.attributes);
                self.list(depth, &body.cases, Dump::case);
            }
        }
    }

    pub(super) fn pattern(&mut self, depth: usize, node: &Pattern) {
        let depth = self.node(depth, "pattern", node.span, &node.attributes);
        with_stack(|| self.pattern_kind(depth, &node.kind));
    }

    fn pattern_kind(&mut self, depth: usize, kind: &PatternKind) {
        use PatternKind::*;
        match kind {
            Any => emit!(self, depth, "Ppat_any"),
            Var(name) => emit!(self, depth, "Ppat_var {}", self.name(name)),
            Alias(inner, name) => {
                self.patterns(depth, &format!("alias {}", self.name(name)), &[inner])
            }
            Constant(constant) => {
                emit!(self, depth, "Ppat_constant");
                self.constant(depth, constant);
            }
            Interval(low, high) => {
                emit!(self, depth, "Ppat_interval");
                self.constant(depth, low);
                self.constant(depth, high);
            }
            Tuple(elements, closed) => {
                emit!(self, depth, "Ppat_tuple {closed:?}");
                self.list(depth, elements, |dump, depth, (label, element)| {
                    dump.option(depth, label.as_ref(), Dump::string);
                    dump.pattern(depth, element);
                });
            }
            Construct(path, argument) => {
                emit!(self, depth, "Ppat_construct {}", self.name(path));
                self.option(depth, argument.as_ref(), |dump, depth, (types, argument)| {
                    dump.list(depth, types, Dump::name_line);
                    dump.pattern(depth, argument);
                });
            }
            Variant(tag, argument) => {
                emit!(self, depth, "Ppat_variant \"{tag}\"");
                self.option(depth, argument.as_deref(), Dump::pattern);
            }
            Record(fields, closed) => {
                emit!(self, depth, "Ppat_record {closed:?}");
                self.list(depth, fields, |dump, depth, (label, field)| {
                    dump.name_line(depth, label);
                    dump.pattern(depth + 1, field);
                });
            }
            Array(elements) => {
                emit!(self, depth, "Ppat_array");
                self.list(depth, elements, Dump::pattern);
            }
            Or(left, right) => self.patterns(depth, "or", &[left, right]),
            Constraint(inner, ty) => {
                self.patterns(depth, "constraint", &[inner]);
                self.core_type(depth, ty);
            }
            Type(path) => {
                emit!(self, depth, "Ppat_type");
                self.name_line(depth, path);
            }
            Lazy(inner) => self.patterns(depth, "lazy", &[inner]),
            Unpack(name) => emit!(self, depth, "Ppat_unpack {}", self.optional_name(name)),
            Exception(inner) => self.patterns(depth, "exception", &[inner]),
            Effect(effect, continuation) => self.patterns(depth, "effect", &[effect, continuation]),
            Extension(extension) => self.extension(depth, "Ppat", extension, &[]),
            Open(module, inner) => {
                self.patterns(depth, &format!("open \"{}\"", self.name(module)), &[inner]);
            }
        }
    }

    fn patterns(&mut self, depth: usize, head: &str, nodes: &[&Pattern]) {
        emit!(self, depth, "Ppat_{head}");
        nodes.iter().for_each(|node| self.pattern(depth, node));
    }
}
