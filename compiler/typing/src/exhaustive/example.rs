//! Writes a counter-example as a pattern.

use mlc_base::with_stack;

use super::matrix::Head;
use super::missing::Step;

pub(super) fn show_value(mut steps: &[Step]) -> String {
    next_value(&mut steps).text
}

struct Shown {
    text: String,
    /// How tightly the text holds together.
    binding: Binding,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Cons,
    Application,
    Atom,
}

impl Shown {
    fn at_least(&self, binding: Binding) -> String {
        if self.binding >= binding { self.text.clone() } else { format!("({})", self.text) }
    }
}

fn next_value(steps: &mut &[Step]) -> Shown {
    let atom = |text: String| Shown { text, binding: Binding::Atom };
    let head = match steps.split_off_first() {
        Some(Step::Head(head)) => head,
        Some(Step::Unknown(description)) => return atom(description.to_string()),
        _ => return atom("_".into()),
    };
    let parts: Vec<Shown> = (0..head.arity()).map(|_| with_stack(|| next_value(steps))).collect();
    let joined =
        |separator| parts.iter().map(|part| &*part.text).collect::<Vec<_>>().join(separator);
    let applied = |name: &str| match parts.as_slice() {
        [] => atom(name.into()),
        [one] => Shown {
            text: format!("{name} {}", one.at_least(Binding::Atom)),
            binding: Binding::Application,
        },
        _ => Shown { text: format!("{name} ({})", joined(", ")), binding: Binding::Application },
    };
    match head {
        Head::Constructor(constructor) if constructor.name == "::" && parts.len() == 2 => {
            let text = format!("{}::{}", parts[0].at_least(Binding::Application), parts[1].text);
            Shown { text, binding: Binding::Cons }
        }
        Head::Constructor(constructor) => applied(&constructor.name),
        Head::Tag(tag, _) => applied(&format!("`{tag}")),
        Head::Lazy => applied("lazy"),
        Head::Constant(constant) => atom(constant.to_string()),
        Head::Tuple(_) => atom(format!("({})", joined(", "))),
        Head::Array(_) => atom(format!("[|{}|]", joined("; "))),
        Head::Record(record) => {
            let known = record.fields.iter().zip(&parts).filter(|(_, part)| part.text != "_");
            let fields: Vec<String> =
                known.map(|(field, part)| format!("{} = {}", field.name, part.text)).collect();
            atom(match fields.len() {
                0 => "_".into(),
                count if count < parts.len() => format!("{{{}; _}}", fields.join("; ")),
                _ => format!("{{{}}}", fields.join("; ")),
            })
        }
    }
}
