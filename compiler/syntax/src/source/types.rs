//! Types and their declarations, for `-dsource`.

use super::*;
use crate::spelling::type_variable;

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Tightness {
    Alias,
    Arrow,
    Tuple,
    Atomic,
}

fn placed(node: &CoreType, needed: Tightness) -> impl Print {
    By(move |p| {
        let own = match &node.kind {
            CoreTypeKind::Alias(..) | CoreTypeKind::Poly(..) => Tightness::Alias,
            CoreTypeKind::Arrow(..) => Tightness::Arrow,
            // A leading label would read as that of an argument.
            CoreTypeKind::Tuple(factors) if factors[0].0.is_some() => Tightness::Arrow,
            CoreTypeKind::Tuple(_) => Tightness::Tuple,
            _ => Tightness::Atomic,
        };
        let needs_brackets = node.attributes.is_empty() && needed > own;
        let kind = By(|p| print_kind(p, &node.kind));
        put!(p, attributed(&node.attributes, bracketed_if(needs_brackets, kind)));
    })
}

pub(super) fn atomic_type(node: &CoreType) -> impl Print {
    placed(node, Tightness::Atomic)
}

impl Print for CoreType {
    fn print(&self, p: &mut Printer) {
        put!(p, FILL, placed(self, Tightness::Alias), END);
    }
}

/// `?label:ty ->`
pub(super) fn domain(label: ArgLabel, ty: &CoreType) -> impl Print {
    let label = label.name().map(|name| (label.is_optional().then_some("?"), name, " : "));
    (label, placed(ty, Tightness::Tuple), " ->", SPACE)
}

fn variable(name: Symbol) -> impl Print {
    shown(type_variable(name.as_str()))
}

/// `'a 'b.`
fn quantifier(names: &[Name]) -> impl Print {
    let variables = joined(names.iter().map(|name| variable(name.value)), " ");
    (!names.is_empty()).then_some((variables, ".", SPACE))
}

fn print_kind(p: &mut Printer, kind: &CoreTypeKind) {
    use CoreTypeKind::*;
    match kind {
        Any => put!(p, "_"),
        Var(name) => put!(p, variable(*name)),
        Arrow(label, from, to) => put!(p, domain(*label, from), placed(to, Tightness::Arrow)),
        Tuple(factors) => {
            let factors =
                factors.iter().map(|(label, ty)| (label.map(|it| (it, " : ")), atomic_type(ty)));
            put!(p, joined(factors, (" *", SPACE)));
        }
        Constr(path, args) => put!(p, arguments(args), path),
        Class(path, args) => put!(p, arguments(args), "#", path),
        Object(fields, closed) => {
            let fields = each(SPACE, fields.iter().map(|field| (field, ";")));
            put!(p, FILL, "<", fields, (*closed == ClosedFlag::Open).then_some(" .."), " >", END);
        }
        Alias(inner, name) => put!(p, inner, " as ", variable(name.value)),
        Variant(fields, closed, present) => {
            let opening = match (closed, present, fields.as_slice()) {
                (ClosedFlag::Open, ..) => "[> ",
                (_, Some(_), _) => "[< ",
                (.., [RowField { kind: RowFieldKind::Inherit(_), .. }]) => "[ | ",
                _ => "[ ",
            };
            let present = present.as_ref().filter(|tags| !tags.is_empty());
            let present = after(" >", present.map(|tags| each(" `", tags)));
            put!(p, FILL, opening, joined(fields, (SPACE, "| ")), present, " ]", END);
        }
        Poly(names, body) => put!(p, quantifier(names), body),
        Package(package) => put!(p, "(module ", package, ")"),
        Open(module, inner) => put!(p, module, ".(", inner, ")"),
        Extension(extension) => put!(p, extension),
    }
}

fn arguments(args: &[CoreType]) -> impl Print {
    By(move |p| match args {
        [] => {}
        [one] => put!(p, atomic_type(one), " "),
        _ => put!(p, "(", joined(args, (",", SPACE)), ") "),
    })
}

impl Print for ObjectField {
    fn print(&self, p: &mut Printer) {
        match &self.kind {
            ObjectFieldKind::Tag(name, ty) => {
                put!(p, name, " : ", ty, attributes(&self.attributes))
            }
            ObjectFieldKind::Inherit(ty) => put!(p, atomic_type(ty)),
        }
    }
}

impl Print for RowField {
    fn print(&self, p: &mut Printer) {
        match &self.kind {
            RowFieldKind::Tag(tag, _, args) if args.is_empty() => put!(p, "`", tag),
            RowFieldKind::Tag(tag, constant, args) => {
                put!(p, "`", tag, " of ", constant.then_some("& "), joined(args, " & "));
            }
            RowFieldKind::Inherit(ty) => put!(p, ty),
        }
        put!(p, attributes(&self.attributes));
    }
}

impl Print for PackageType {
    fn print(&self, p: &mut Printer) {
        let constraints = self.constraints.iter().map(|(path, ty)| ("type ", path, " = ", ty));
        let with = (!self.constraints.is_empty()).then_some((SPACE, "with "));
        put!(
            p,
            self.path,
            with,
            joined(constraints, (SPACE, "and ")),
            attributes(&self.attributes)
        );
    }
}

impl Print for TypeParam {
    fn print(&self, p: &mut Printer) {
        let variance = match self.variance {
            Variance::Covariant => "+",
            Variance::Contravariant => "-",
            Variance::Bivariant => "+-",
            Variance::NoVariance => "",
        };
        put!(p, variance, (self.injectivity == Injectivity::Injective).then_some("!"), self.ty);
    }
}

fn params(list: &[TypeParam]) -> impl Print {
    (!list.is_empty()).then(|| (bracketed_if(list.len() > 1, joined(list, ", ")), " "))
}

/// What follows `type`; `equal` is `=` or `:=`.
pub(super) fn type_declaration<'a>(
    node: &'a TypeDeclaration,
    name: impl Print,
    equal: &'a str,
) -> impl Print {
    By(move |p| {
        let is_abstract = matches!(node.kind, TypeKind::Abstract);
        let manifest = node.manifest.as_ref().map(|ty| (is_abstract.then_some(node.private), ty));
        put!(p, params(&node.params), name, after((" ", equal, SPACE), manifest));
        let equal = if node.manifest.is_some() { "=" } else { equal };
        put!(p, (!is_abstract).then_some((" ", equal, SPACE, node.private)));
        match &node.kind {
            TypeKind::Abstract => {}
            TypeKind::Open => put!(p, ".."),
            TypeKind::Variant(list) => put!(p, alternatives(list)),
            TypeKind::Record(labels) => put!(p, record(labels)),
        }
        let constraints = node.constraints.iter().map(|(left, right, _)| (left, " = ", right));
        put!(p, each((SPACE, "constraint "), constraints), item_attributes(&node.attributes));
    })
}

fn alternatives(list: &[impl Print]) -> impl Print {
    (ALIGN, "| ", joined(list, (SPACE, "| ")), END)
}

fn record(labels: &[LabelDeclaration]) -> impl Print {
    let labels = labels
        .iter()
        .map(|label| (label.mutable, label.name, " : ", &label.ty, attributes(&label.attributes)));
    (ALIGN, "{ ", joined(labels, (";", INDENT)), " }", END)
}

fn constructor_type<'a>(
    vars: &'a [Name],
    args: &'a ConstructorArguments,
    result: Option<&'a CoreType>,
) -> impl Print {
    By(move |p| {
        let has_args = !matches!(args, ConstructorArguments::Tuple(types) if types.is_empty());
        let args = By(|p| match args {
            ConstructorArguments::Tuple(types) => {
                put!(p, joined(types.iter().map(atomic_type), (" *", SPACE)));
            }
            ConstructorArguments::Record(labels) => put!(p, record(labels)),
        });
        let args = has_args.then_some(args);
        match result {
            None => put!(p, after(" of ", args)),
            Some(result) => {
                let args = args.map(|args| (args, " ->", SPACE));
                put!(p, " : ", quantifier(vars), args, atomic_type(result));
            }
        }
    })
}

impl Print for ConstructorDeclaration {
    fn print(&self, p: &mut Printer) {
        let ty = constructor_type(&self.vars, &self.args, self.result.as_ref());
        put!(p, FILL, constructor_name(self.name.value), ty, attributes(&self.attributes), END);
    }
}

impl Print for ExtensionConstructor {
    fn print(&self, p: &mut Printer) {
        put!(p, FILL, constructor_name(self.name.value));
        match &self.kind {
            ExtensionConstructorKind::Decl { vars, args, result } => {
                put!(p, constructor_type(vars, args, result.as_deref()));
            }
            ExtensionConstructorKind::Rebind(path) => put!(p, " = ", constructor(path)),
        }
        put!(p, attributes(&self.attributes), END);
    }
}

impl Print for TypeExtension {
    fn print(&self, p: &mut Printer) {
        put!(p, "type ", params(&self.params), self.path, " +=", SPACE, self.private);
        put!(p, alternatives(&self.constructors), item_attributes(&self.attributes));
    }
}

impl Print for TypeException {
    fn print(&self, p: &mut Printer) {
        put!(p, "exception ", self.constructor, item_attributes(&self.attributes));
    }
}

impl Print for ValueDescription {
    fn print(&self, p: &mut Printer) {
        let is_external = !self.primitive.is_empty();
        let strings = self.primitive.iter().map(|text| shown(quoted(text.as_str().as_bytes())));
        put!(p, if is_external { "external " } else { "val " }, self.name, " :", SPACE, self.ty);
        put!(
            p,
            is_external.then_some(" ="),
            each(SPACE, strings),
            item_attributes(&self.attributes)
        );
    }
}
