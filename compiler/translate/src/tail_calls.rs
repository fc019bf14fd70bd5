//! Warns of the calls whose `[@tailcall]` attribute is wrong.

use mlc_base::{Reporter, Warning, with_stack};
use mlc_lambda::{Function, Lambda, Position, Primitive};

pub(crate) fn check(term: &Lambda, is_tail: bool, reporter: &mut Reporter) {
    // There, the attribute chooses the call that a constructor is built around.
    let is_exempt = |function: &Function| function.attributes.tail_mod_cons;
    with_stack(|| match term {
        Lambda::Function(function) if is_exempt(function) => {}
        Lambda::LetRec(group) => {
            for (_, function) in group.functions.iter().filter(|(_, it)| !is_exempt(it)) {
                check(&function.body, true, reporter);
            }
            check(&group.body, is_tail, reporter);
        }
        Lambda::Let(binding) if binding.is_returned() => check(&binding.value, is_tail, reporter),
        Lambda::Primitive(Primitive::And | Primitive::Or, operands, _) => {
            check(&operands[0], false, reporter);
            check(&operands[1], is_tail, reporter);
        }
        _ => {
            if let Lambda::Apply(apply) = term
                && apply.tail_call == Some(!is_tail)
            {
                let message = match is_tail {
                    true => "this is a tail call, though its attribute says that it is not.",
                    false => "this is not a tail call, though its attribute says that it is.",
                };
                reporter.warn(Warning::WrongTailcallExpectation, apply.span, message);
            }
            term.visit(|child, position| {
                let inherits = is_tail && position == Position::Tail;
                check(child, inherits || position == Position::Function, reporter);
            });
        }
    })
}
