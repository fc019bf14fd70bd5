//! Patterns, for `-dsource`.

use super::expressions::is_negative;
use super::*;

/// In brackets unless it binds at least as tightly as `level`.
fn placed(node: &Pattern, level: Level) -> impl Print {
    By(move |p| {
        let needs_brackets = node.attributes.is_empty() && level > tightness(&node.kind);
        let kind = By(|p| print_kind(p, &node.kind));
        put!(p, attributed(&node.attributes, bracketed_if(needs_brackets, kind)));
    })
}

pub(super) fn simple_pattern(node: &Pattern) -> impl Print {
    placed(node, Level::Simple)
}

impl Print for Pattern {
    fn print(&self, p: &mut Printer) {
        put!(p, placed(self, Level::End));
    }
}

fn tightness(kind: &PatternKind) -> Level {
    use PatternKind::*;
    match kind {
        Alias(..) => Level::Alias,
        Or(..) | Effect(..) => Level::Alternative,
        Construct(..) if as_cons(kind).is_some() => Level::Cons,
        Construct(_, Some(_)) | Variant(_, Some(_)) | Lazy(_) | Exception(_) => Level::Prefix,
        Interval(..) | Type(_) => Level::Prefix,
        Constant(constant) if is_negative(constant) => Level::Prefix,
        _ => Level::Simple,
    }
}

fn as_cons(kind: &PatternKind) -> Option<(&Pattern, &Pattern)> {
    let PatternKind::Construct(name, Some((types, pair))) = kind else { return None };
    let PatternKind::Tuple(elements, ClosedFlag::Closed) = &pair.kind else { return None };
    let [(None, head), (None, tail)] = elements.as_slice() else { return None };
    (name.value.is("::") && types.is_empty() && pair.attributes.is_empty()).then_some((head, tail))
}

fn print_kind(p: &mut Printer, kind: &PatternKind) {
    use PatternKind::*;
    if let Some((head, tail)) = as_cons(kind) {
        return put!(p, placed(head, Level::Prefix), " ::", SPACE, placed(tail, Level::Cons));
    }
    let if_open = |closed: &ClosedFlag, text| (*closed == ClosedFlag::Open).then_some(text);
    match kind {
        Any => put!(p, "_"),
        Var(name) => put!(p, name),
        Alias(inner, name) => put!(p, inner, SPACE, "as ", name),
        Constant(constant) => put!(p, constant),
        Interval(low, high) => put!(p, low, " .. ", high),
        Tuple(elements, closed) => {
            let elements = elements.iter().map(|(label, element)| {
                let level = if label.is_some() { Level::Simple } else { Level::Cons };
                (label.map(ArgLabel::Labelled), placed(element, level))
            });
            put!(p, FILL, "(", joined(elements, (",", SPACE)), if_open(closed, ", .."), ")", END);
        }
        Construct(path, None) => put!(p, constructor(path)),
        Construct(path, Some((types, argument))) => {
            let types = (!types.is_empty()).then(|| (" (type", each(" ", types), ")"));
            put!(p, constructor(path), types, " ", simple_pattern(argument));
        }
        Variant(tag, argument) => {
            put!(p, "`", tag, after(" ", argument.as_deref().map(simple_pattern)))
        }
        Record(fields, closed) => {
            let fields =
                joined(fields.iter().map(|(label, field)| (label, " = ", field)), (";", SPACE));
            put!(p, FILL, "{ ", fields, if_open(closed, "; _"), " }", END);
        }
        Array(elements) => put!(p, FILL, "[| ", joined(elements, (";", SPACE)), " |]", END),
        Or(left, right) => {
            put!(p, placed(left, Level::Alternative), SPACE, "| ", placed(right, Level::Cons));
        }
        Constraint(inner, ty) => put!(p, FILL, "(", inner, " :", SPACE, ty, ")", END),
        Type(path) => put!(p, "#", path),
        Lazy(inner) => put!(p, "lazy ", simple_pattern(inner)),
        Unpack(name) => put!(p, "(module ", name, ")"),
        Exception(inner) => put!(p, "exception ", simple_pattern(inner)),
        Effect(effect, continuation) => {
            put!(p, "effect ", simple_pattern(effect), ", ", simple_pattern(continuation));
        }
        Extension(extension) => put!(p, extension),
        Open(module, inner) => put!(p, module, ".(", inner, ")"),
    }
}
