//! Guesses at the slip behind a type error in an expression.

use mlc_base::Diagnostic;
use mlc_syntax::{self as syn, ArgLabel, ExpressionKind as Kind};
use mlc_typedtree::{Constant, Expr, ExprKind};
use mlc_types::{Env, Path, TypeId, TypeKind};

use super::expected::WORDING;
use super::{Site, primitive_name};
use crate::Typer;

/// A primitive, the type of a wrong operand of it, and what to use on that type.
const OTHER_OPERATORS: [(&str, Path, &str); 16] = [
    ("%addint", Path::FLOAT, "For floats, the operator is +."),
    ("%subint", Path::FLOAT, "For floats, the operator is -."),
    ("%negint", Path::FLOAT, "For floats, the operator is -."),
    ("%mulint", Path::FLOAT, "For floats, the operator is *."),
    ("%divint", Path::FLOAT, "For floats, the operator is /."),
    ("%modint", Path::FLOAT, "For floats, use Float.rem."),
    ("%addfloat", Path::INT, "For integers, the operator is +"),
    ("%subfloat", Path::INT, "For integers, the operator is -"),
    ("%negfloat", Path::INT, "For integers, the operator is -"),
    ("%mulfloat", Path::INT, "For integers, the operator is *"),
    ("%divfloat", Path::INT, "For integers, the operator is /"),
    ("%addint", Path::STRING, "For strings, the operator is ^"),
    ("%addint", Path::LIST, "For lists, the operator is @"),
    ("%field0", Path::BOOL, "The negation of a boolean is written \"not\"."),
    ("%array_safe_get", Path::STRING, "A string is indexed with s.[i]."),
    ("%string_safe_get", Path::ARRAY, "An array is indexed with a.(i)."),
];

/// A type that is found, the one that is expected, and how to get from the first to the second.
const CONVERSIONS: [(Path, Path, &str); 6] = [
    (Path::CHAR, Path::STRING, "String.make 1"),
    (Path::INT, Path::STRING, "string_of_int"),
    (Path::BYTES, Path::STRING, "Bytes.to_string"),
    (Path::STRING, Path::BYTES, "Bytes.of_string"),
    (Path::LIST, Path::ARRAY, "Array.of_list"),
    (Path::ARRAY, Path::LIST, "Array.to_list"),
];

impl Typer {
    /// Adds a hint to an error that lies at one of the operands of an application.
    pub(super) fn explain_operand(
        &mut self,
        operator: &Expr,
        operands: &[(ArgLabel, syn::Expression)],
        mut error: Box<Diagnostic>,
    ) -> Box<Diagnostic> {
        let culprit = operands.iter().position(|(_, operand)| operand.span == error.span);
        let Some(index) = culprit.filter(|_| error.message.contains(WORDING.1)) else {
            return error;
        };
        if let Some(primitive) = primitive_name(operator) {
            error.hints.extend(self.operand_hint(operator.env, primitive, operands, index));
        } else if let [(_, syn::Expression { kind: Kind::Tuple(items), .. })] = operands
            && self.parameter_labels(operator.env, operator.ty).0.len() == items.len()
        {
            error.hints.push("Arguments are separated by spaces, with no commas: f x y.".into());
        }
        error
    }

    fn operand_hint(
        &mut self,
        env: Env,
        primitive: &str,
        operands: &[(ArgLabel, syn::Expression)],
        index: usize,
    ) -> Option<String> {
        let source = &operands[index].1;
        let operand = self.without_warnings(|typer| typer.infer(env, source)).ok()?;
        let found = self.head_path(env, operand.ty);
        let is_left = index == 0 && operands.len() == 2;
        let hint = match (primitive, &operand.kind, self.types.head(env, operand.ty)) {
            ("%subint" | "%subfloat", _, TypeKind::Arrow(_)) if is_left => {
                "This reads as a subtraction. A negative argument needs parentheses: f (-1)."
            }
            ("%setfield0", ExprKind::Field(_, label), _) if is_left && label.mutable => {
                "A mutable field is set with <-."
            }
            (_, ExprKind::Apply(_), TypeKind::Constr(Path::UNIT, _)) if is_left => {
                "f x + y reads as (f x) + y: put the whole argument in parentheses."
            }
            _ => OTHER_OPERATORS.iter().find(|row| row.0 == primitive && Some(row.1) == found)?.2,
        };
        Some(hint.into())
    }

    /// For an expression that does not have the type expected at `site`.
    pub(super) fn mismatch_hint(&mut self, site: Site, expr: &Expr) -> Option<String> {
        let Site { env, expected: wanted, .. } = site;
        let expected = self.head_path(env, wanted)?;
        let suffixes =
            [(Path::FLOAT, "."), (Path::INT32, "l"), (Path::INT64, "L"), (Path::NATIVEINT, "n")];
        if let ExprKind::Constant(Constant::Int(value)) = expr.kind
            && let Some((_, suffix)) = suffixes.into_iter().find(|(path, _)| *path == expected)
        {
            return Some(format!("Did you mean {value}{suffix}?"));
        }
        let hint = match self.types.head(env, expr.ty) {
            TypeKind::Arrow(arrow) if self.head_path(env, arrow.param) == Some(Path::UNIT) => {
                "Did you forget to apply it to ()?"
            }
            TypeKind::Arrow(_) if matches!(expr.kind, ExprKind::Apply(_)) => {
                "This application is partial: is an argument missing?"
            }
            TypeKind::Constr(Path::STRING, _) if self.format_path(env, wanted).is_some() => {
                "Only a literal can be a format. To print a string, write \"%s\" before it."
            }
            TypeKind::Constr(path, args) => return self.wrapper_hint(site, path, &args, expected),
            _ => return None,
        };
        Some(hint.into())
    }

    fn wrapper_hint(
        &mut self,
        site: Site,
        found: Path,
        args: &[TypeId],
        expected: Path,
    ) -> Option<String> {
        if let Some((.., function)) =
            CONVERSIONS.iter().find(|row| (row.0, row.1) == (found, expected))
        {
            return Some(format!("{function} would convert it."));
        }
        let hint = match found {
            Path::OPTION => "This is an option: match it, to tell Some from None.",
            _ if self.types.path_name(found) == "Stdlib.ref" => {
                "This is a reference: did you forget to read it with '!'?"
            }
            _ => return None,
        };
        self.types.can_unify(site.env, args[0], site.expected).then(|| hint.into())
    }

    /// For a function of type `ty` whose `result` is given a further argument.
    pub(super) fn surplus_hint(&mut self, env: Env, ty: TypeId, result: TypeId) -> &'static str {
        if let TypeKind::Arrow(arrow) = self.types.head(env, ty)
            && let TypeKind::Tuple(_) = self.types.head(env, arrow.param)
            && self.types.same(arrow.result, result)
        {
            return "It takes one tuple: f (x, y).";
        }
        match self.head_path(env, result) {
            Some(Path::UNIT) => "Is a ';' missing before the argument that is too many?",
            _ => "Are parentheses missing around an inner application?",
        }
    }

    /// For something of type `ty` that is applied to `argument`, but is no function.
    pub(super) fn non_function_hint(
        &mut self,
        env: Env,
        ty: TypeId,
        argument: &syn::Expression,
    ) -> Option<&'static str> {
        let is_list = matches!(&argument.kind, Kind::Construct(name, _) if name.value.is("::"));
        match self.head_path(env, ty) {
            Some(Path::ARRAY) if is_list => Some("An array is indexed with a.(i)."),
            Some(Path::STRING) if is_list => Some("A string is indexed with s.[i]."),
            Some(Path::UNIT) => Some("Is a ';' missing after it?"),
            _ if self.names_function(env, argument) => Some(
                "The call that follows is read as its arguments. Is an \"in\" missing before it,\n\
                 or, at top level, a \"let () =\"?",
            ),
            _ => None,
        }
    }

    fn names_function(&mut self, env: Env, source: &syn::Expression) -> bool {
        matches!(source.kind, Kind::Ident(_))
            && self
                .without_warnings(|typer| typer.infer(env, source))
                .is_ok_and(|it| matches!(self.types.head(env, it.ty), TypeKind::Arrow(_)))
    }
}
