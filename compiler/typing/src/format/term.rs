//! Values of the types of `CamlinternalFormatBasics`, with constructors known by name.

use std::borrow::Cow;

use mlc_base::with_stack;

use super::conversion::Size;

#[derive(Clone)]
pub enum Term<'a> {
    Constructor(&'static str, Vec<Term<'a>>),
    Tuple(Vec<Term<'a>>),
    Int(i64),
    Char(u8),
    String(Cow<'a, [u8]>),
}

impl Term<'_> {
    pub fn constant(name: &'static str) -> Self {
        Term::Constructor(name, Vec::new())
    }
}

/// A constructor that lacks its last argument: the rest of the format.
pub type Item<'a> = (&'static str, Vec<Term<'a>>);

pub fn option(size: Size) -> Term<'static> {
    match size {
        Size::Literal(size) => Term::Constructor("Some", vec![Term::Int(size)]),
        _ => Term::constant("None"),
    }
}

/// Links `items`, each to the next, and the last to the constructor `end`.
pub fn chain<'a>(items: Vec<Item<'a>>, end: &'static str) -> Term<'a> {
    items.into_iter().rfold(Term::constant(end), |rest, (name, mut arguments)| {
        arguments.push(rest);
        Term::Constructor(name, arguments)
    })
}

/// The `fmtty` that lists the arguments which `items` consume.
pub fn signature(items: Vec<Item<'_>>) -> Term<'_> {
    let mut types = Vec::new();
    add_argument_types(&chain(items, "End_of_format"), &mut types);
    chain(types, "End_of_fmtty")
}

fn add_argument_types<'a>(term: &Term<'a>, types: &mut Vec<Item<'a>>) {
    let Term::Constructor(name, arguments) = term else { return };
    let own = match *name {
        "Char" | "Caml_char" | "Scan_next_char" => Some(("Char_ty", vec![])),
        "String" | "Caml_string" | "Scan_char_set" => Some(("String_ty", vec![])),
        "Int" | "Scan_get_counter" => Some(("Int_ty", vec![])),
        "Int32" => Some(("Int32_ty", vec![])),
        "Nativeint" => Some(("Nativeint_ty", vec![])),
        "Int64" => Some(("Int64_ty", vec![])),
        "Float" => Some(("Float_ty", vec![])),
        "Bool" => Some(("Bool_ty", vec![])),
        "Alpha" => Some(("Alpha_ty", vec![])),
        "Theta" => Some(("Theta_ty", vec![])),
        "Reader" => Some(("Reader_ty", vec![])),
        "Format_arg" => Some(("Format_arg_ty", vec![arguments[1].clone()])),
        "Format_subst" => Some(("Format_subst_ty", vec![arguments[1].clone(); 2])),
        "Arg_padding" | "Arg_precision" => return types.push(("Int_ty", vec![])),
        "Ignored_reader" => return types.push(("Ignored_reader_ty", vec![])),
        "Ignored_format_subst" => return unchain(&arguments[1], types),
        _ => None,
    };
    let Some((rest, parameters)) = arguments.split_last() else { return };
    with_stack(|| {
        parameters.iter().for_each(|parameter| add_argument_types(parameter, types));
        types.extend(own);
        add_argument_types(rest, types);
    });
}

fn unchain<'a>(mut term: &Term<'a>, items: &mut Vec<Item<'a>>) {
    while let Term::Constructor(name, arguments) = term
        && let Some((rest, parameters)) = arguments.split_last()
    {
        items.push((name, parameters.to_vec()));
        term = rest;
    }
}
