//! Expressions and bindings, for `-dsource`.

use logos::Logos;

use super::patterns::simple_pattern;
use super::types::atomic_type;
use super::*;

/// What follows an expression, which decides whether it needs brackets.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Before {
    /// A token that ends any expression.
    Closer,
    /// The `|` of a further case.
    Case,
    Semicolon,
    /// The expression must bind at least this tightly.
    Operator(Level),
}

fn placed(node: &Expression, before: Before) -> impl Print {
    By(move |p| {
        let is_bare = node.attributes.is_empty();
        let needs_brackets = is_bare && before > tightness(node);
        let before = if is_bare && !needs_brackets { before } else { Before::Closer };
        let kind = By(|p| print_kind(p, node, before));
        put!(p, attributed(&node.attributes, bracketed_if(needs_brackets, kind)));
    })
}

pub(super) fn simple(node: &Expression) -> impl Print {
    placed(node, Before::Operator(Level::Simple))
}

fn operand(node: &Expression) -> impl Print {
    placed(node, Before::Operator(Level::Or))
}

/// An expression that is not a sequence, as in `(val e)`.
pub(super) fn statement(node: &Expression) -> impl Print {
    placed(node, Before::Semicolon)
}

impl Print for Expression {
    fn print(&self, p: &mut Printer) {
        put!(p, placed(self, Before::Closer));
    }
}

/// The most demanding place in which `node` needs no brackets.
fn tightness(node: &Expression) -> Before {
    use ExpressionKind::*;
    let level = match &node.kind {
        Function(..) | Match(..) | Try(..) | Newtype(..) => return Before::Closer,
        Let(..) | Sequence(..) | LetModule(..) | LetException(..) | Open(..) | Letop(_) => {
            return Before::Case;
        }
        IfThenElse(..) | SetField(..) | SetInstVar(..) => return Before::Semicolon,
        Constant(constant) if is_negative(constant) => Level::Sum,
        Apply(..) => match as_operation(node) {
            Some((operator, [_, _])) => Level::of(operator.as_bytes()),
            _ => Level::Prefix,
        },
        Construct(..) if as_cons(node).is_some() => match list_parts(node) {
            (_, None) => Level::Simple,
            (_, Some(_)) => Level::Cons,
        },
        Construct(_, Some(_)) | Variant(_, Some(_)) | Assert(_) | Lazy(_) => Level::Prefix,
        While(..) | For(..) => Level::Prefix,
        _ => Level::Simple,
    };
    Before::Operator(level)
}

pub(super) fn is_negative(constant: &Constant) -> bool {
    matches!(&constant.kind, ConstantKind::Integer { text, .. } | ConstantKind::Float { text, .. }
        if text.starts_with('-'))
}

/// An infix operator with its two operands, or `!` with its one.
fn as_operation(node: &Expression) -> Option<(&'static str, &[(ArgLabel, Expression)])> {
    use TokenKind::*;
    let ExpressionKind::Apply(function, operands) = &node.kind else { return None };
    let ExpressionKind::Ident(path) = &function.kind else { return None };
    let operator = path.value.as_ident()?.as_str();
    let arity = match TokenKind::lexer(operator.as_bytes()).next()?.ok()? {
        Infix | FloatSign | Equal | Less | Greater | Star | Plus | Minus | ColonEqual => 2,
        Bang => 1,
        _ => return None,
    };
    let is_plain = operands.iter().all(|(label, _)| *label == ArgLabel::Nolabel);
    (is_plain && operands.len() == arity && function.attributes.is_empty())
        .then_some((operator, operands))
}

fn as_cons(node: &Expression) -> Option<(&Expression, &Expression)> {
    let ExpressionKind::Construct(name, Some(pair)) = &node.kind else { return None };
    let ExpressionKind::Tuple(elements) = &pair.kind else { return None };
    let [(None, head), (None, tail)] = elements.as_slice() else { return None };
    (name.value.is("::") && pair.attributes.is_empty()).then_some((head, tail))
}

/// The heads of a chain of `::`, and its tail unless that is `[]`.
fn list_parts(mut node: &Expression) -> (Vec<&Expression>, Option<&Expression>) {
    let mut heads = Vec::new();
    while let Some((head, tail)) = as_cons(node) {
        heads.push(head);
        node = tail;
        if !tail.attributes.is_empty() {
            return (heads, Some(tail));
        }
    }
    let is_nil = matches!(&node.kind, ExpressionKind::Construct(name, None) if name.value.is("[]"));
    (heads, (!is_nil).then_some(node))
}

fn print_kind(p: &mut Printer, node: &Expression, before: Before) {
    use ExpressionKind::*;
    let local = |p: &mut Printer, head: &dyn Print, body: &Expression| {
        put!(p, ALIGN, head, " in", SPACE, placed(body, before), END);
    };
    let applied = |p: &mut Printer, head: &dyn Print, argument: Option<&Expression>| {
        put!(p, FILL, head, after(SPACE, argument.map(simple)), END);
    };
    match &node.kind {
        Ident(path) => put!(p, path),
        Constant(constant) => put!(p, constant),
        Let(flag, list, body) => local(p, &bindings(*flag, list), body),
        LetModule(name, module, body) => local(p, &("let module ", name, " = ", module), body),
        LetException(exception, body) => local(p, &("let exception ", exception), body),
        Open(open, body) => local(p, &("let open", open.override_flag, &open.module), body),
        Letop(letop) => {
            local(p, &(&letop.first, each(SPACE, &letop.ands)), &letop.body);
        }
        Function(params, _, FunctionBody::Cases(body)) if params.is_empty() => put!(p, body),
        Function(params, result, body) => put!(p, function(params, result.as_deref(), body)),
        Newtype(name, body) => put!(p, FILL, "fun (type ", name, ") ->", SPACE, result(body), END),
        Apply(function, arguments) => match as_operation(node) {
            Some((operator, [(_, left), (_, right)])) => print_infix(p, left, operator, right),
            Some((operator, [(_, value)])) => {
                let is_name = matches!(value.kind, Ident(_));
                put!(p, operator, bracketed_if(!is_name, value));
            }
            _ => put!(p, FILL, callee(function), each(SPACE, arguments.iter().map(argument)), END),
        },
        Match(value, list) => put!(p, ALIGN, "match ", value, " with", cases(list), END),
        Try(body, list) => put!(p, ALIGN, "try", INDENT, body, SPACE, "with", cases(list), END),
        Tuple(elements) => {
            let elements = elements.iter().map(|(label, value)| {
                By(move |p| match label {
                    Some(label) => put!(p, "~", label, ":", simple(value)),
                    None => put!(p, operand(value)),
                })
            });
            put!(p, FILL, "(", joined(elements, (",", SPACE)), ")", END);
        }
        Construct(..) if as_cons(node).is_some() => print_list(p, node),
        Construct(path, argument) => applied(p, &constructor(path), argument.as_deref()),
        Variant(tag, argument) => applied(p, &("`", tag), argument.as_deref()),
        Assert(value) => applied(p, &"assert", Some(value)),
        Lazy(value) => applied(p, &"lazy", Some(value)),
        Record(fields, base) => {
            let base = base.as_ref().map(|base| (simple(base), " with", SPACE));
            put!(p, FILL, "{ ", base, field_list(fields), " }", END);
        }
        Override(fields) => put!(p, FILL, "{< ", field_list(fields), " >}", END),
        Array(elements) => {
            put!(p, FILL, "[| ", joined(elements.iter().map(statement), (";", SPACE)), " |]", END);
        }
        Field(record, label) => put!(p, callee(record), ".", label),
        SetField(record, label, value) => {
            put!(p, FILL, callee(record), ".", label, " <-", SPACE, operand(value), END);
        }
        SetInstVar(name, value) => put!(p, FILL, name, " <-", SPACE, operand(value), END),
        IfThenElse(test, yes, no) => {
            let yes = placed(yes, Before::Operator(Level::Assignment));
            put!(p, ALIGN, "if ", test, " then", INDENT, yes);
            put!(p, after((SPACE, "else "), no.as_deref().map(statement)), END);
        }
        Sequence(first, rest) => {
            put!(p, ALIGN, statement(first), ";", SPACE, placed(rest, before), END)
        }
        While(test, body) => {
            put!(p, ALIGN, "while ", test, " do", INDENT, body, SPACE, "done", END)
        }
        For(index, from, to, direction, body) => {
            let direction = if *direction == DirectionFlag::Upto { " to " } else { " downto " };
            put!(p, ALIGN, "for ", index, " = ", from, direction, to, " do");
            put!(p, INDENT, body, SPACE, "done", END);
        }
        Constraint(value, ty) => put!(p, FILL, "(", value, " :", SPACE, ty, ")", END),
        Coerce(value, from, to) => put!(p, FILL, "(", value, coercion(from, to), ")", END),
        Send(object, name) => put!(p, simple(object), "#", name),
        New(class) => put!(p, "new ", class),
        Poly(body, _) => put!(p, simple(body)),
        Object(body) => put!(p, body),
        Pack(module, ty) => put!(p, "(module ", module, after(" : ", ty.as_ref()), ")"),
        Extension(extension) => put!(p, extension),
        Unreachable => put!(p, "."),
    }
}

/// Before an argument or a `.`, a constructor or a number would read otherwise.
fn callee(node: &Expression) -> impl Print {
    use ExpressionKind::{Constant, Construct, New, Variant};
    let is_ambiguous =
        matches!(node.kind, Construct(_, None) | Variant(_, None) | Constant(_) | New(_));
    bracketed_if(is_ambiguous, simple(node))
}

fn print_infix(p: &mut Printer, left: &Expression, operator: &str, right: &Expression) {
    let level = Level::of(operator.as_bytes());
    let side = |node, may_chain: bool| {
        let is_loose = !may_chain && tightness(node) == Before::Operator(level);
        bracketed_if(is_loose, placed(node, Before::Operator(level)))
    };
    let chains_left = level.goes_before(level);
    put!(p, FILL, side(left, chains_left), " ", operator, SPACE, side(right, !chains_left), END);
}

fn print_list(p: &mut Printer, node: &Expression) {
    match list_parts(node) {
        (heads, None) => {
            put!(p, FILL, "[ ", joined(heads.into_iter().map(statement), (";", SPACE)), " ]", END);
        }
        (heads, tail) => {
            let parts = heads.into_iter().chain(tail);
            let parts = parts.map(|part| placed(part, Before::Operator(Level::Sum)));
            put!(p, FILL, joined(parts, (" ::", SPACE)), END);
        }
    }
}

fn field_list<Label: Print>(fields: &[(Label, Expression)]) -> impl Print {
    joined(fields.iter().map(|(label, value)| (label, " = ", statement(value))), (";", SPACE))
}

pub(super) fn argument((label, value): &(ArgLabel, Expression)) -> impl Print {
    (label, simple(value))
}

impl Print for ArgLabel {
    fn print(&self, p: &mut Printer) {
        let mark = if self.is_optional() { "?" } else { "~" };
        put!(p, self.name().map(|name| (mark, name, ":")));
    }
}

fn cases(list: &[Case]) -> impl Print {
    By(move |p| {
        for (index, case) in list.iter().enumerate() {
            let before = if index + 1 == list.len() { Before::Closer } else { Before::Case };
            put!(p, SPACE, FILL, "| ", case.pattern, after((SPACE, "when "), case.guard.as_ref()));
            put!(p, " ->", INDENT, placed(&case.body, before), END);
        }
    })
}

impl Print for FunctionCases {
    fn print(&self, p: &mut Printer) {
        put!(p, ALIGN, "function", attributes(&self.attributes), cases(&self.cases), END);
    }
}

/// The body of a function. A `function` there would count as one more parameter.
fn result(body: &Expression) -> impl Print {
    let is_cases = matches!(&body.kind, ExpressionKind::Function(params, ..) if params.is_empty());
    bracketed_if(is_cases, body)
}

impl Print for FunctionBody {
    fn print(&self, p: &mut Printer) {
        match self {
            FunctionBody::Body(body) => put!(p, result(body)),
            FunctionBody::Cases(body) => put!(p, body),
        }
    }
}

fn function<'a>(
    params: &'a [FunctionParam],
    constraint: Option<&'a TypeConstraint>,
    body: &'a FunctionBody,
) -> impl Print {
    // Only `let f x :> t = ...` can give a coercion, and `bindings` prints that.
    let result =
        constraint.map(|(TypeConstraint::Constraint(ty) | TypeConstraint::Coerce(_, ty))| {
            (" : ", atomic_type(ty))
        });
    (FILL, ("fun", each(SPACE, params), result, " ->"), SPACE, body, END)
}

impl Print for FunctionParam {
    fn print(&self, p: &mut Printer) {
        match &self.kind {
            FunctionParamKind::Newtype(name) => put!(p, "(type ", name, ")"),
            FunctionParamKind::Value(label, default, pattern) => {
                put!(p, parameter(*label, default.as_deref(), pattern));
            }
        }
    }
}

pub(super) fn parameter<'a>(
    label: ArgLabel,
    default: Option<&'a Expression>,
    pattern: &'a Pattern,
) -> impl Print {
    By(move |p| match label {
        ArgLabel::Optional(_) => put!(p, label, "(", pattern, after(" = ", default), ")"),
        _ => put!(p, label, simple_pattern(pattern)),
    })
}

fn coercion<'a>(from: &'a Option<Box<CoreType>>, to: &'a CoreType) -> impl Print {
    (after((" :", SPACE), from.as_ref()), " :>", SPACE, to)
}

pub(super) fn bindings(flag: RecFlag, list: &[ValueBinding]) -> impl Print {
    group(if flag == RecFlag::Recursive { "let rec" } else { "let" }, list, |binding| binding)
}

impl Print for ValueBinding {
    fn print(&self, p: &mut Printer) {
        put!(p, simple_pattern(&self.pattern));
        match &self.constraint {
            Some(ValueConstraint::Constraint { locally_abstract: names, ty }) => {
                let names = (!names.is_empty()).then(|| ("type", each(" ", names), ". "));
                put!(p, " :", SPACE, names, ty);
            }
            Some(ValueConstraint::Coercion { ground, coercion: to }) => {
                put!(p, coercion(ground, to))
            }
            None => {}
        }
        let is_name = matches!(self.pattern.kind, PatternKind::Var(_));
        let is_plain = is_name && self.constraint.is_none() && self.pattern.attributes.is_empty();
        put!(p, definition(&self.expression, is_plain), item_attributes(&self.attributes));
    }
}

/// `= value`, or `x y = body` for a function where parameters `may_precede` the `=`.
pub(super) fn definition(value: &Expression, may_precede: bool) -> impl Print {
    By(move |p| match &value.kind {
        ExpressionKind::Function(params, result, body)
            if may_precede && !params.is_empty() && value.attributes.is_empty() =>
        {
            put!(p, each(SPACE, params));
            match result.as_deref() {
                Some(TypeConstraint::Constraint(ty)) => put!(p, " :", SPACE, ty),
                Some(TypeConstraint::Coerce(from, to)) => put!(p, coercion(from, to)),
                None => {}
            }
            put!(p, " =", SPACE, body);
        }
        _ => put!(p, " =", SPACE, value),
    })
}

impl Print for BindingOp {
    fn print(&self, p: &mut Printer) {
        put!(p, FILL, self.operator.value.as_str(), " ", simple_pattern(&self.pattern));
        put!(p, " =", SPACE, self.expression, END);
    }
}
