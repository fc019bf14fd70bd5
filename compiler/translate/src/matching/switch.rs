//! The code that tells the cases of one family apart.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use mlc_base::{HashMap, Ident, Span};
use mlc_lambda::{Arm, Comparison, Label, Lambda, Primitive, Shape, StringSwitch, Switch};
use mlc_typedtree::Constant;
use mlc_types::Env;

use super::rows::{Family, Head, Test};
use super::search::{compare, search};
use crate::Translator;
use crate::data::constant;

/// The values of an `int`.
const INTEGERS: RangeInclusive<i64> = -(1 << 62)..=(1 << 62) - 1;
/// Up to this many literals are tried one after the other.
const MAX_CHAIN: usize = 4;

pub(super) struct Dispatch {
    pub scrutinee: Ident,
    pub family: Family,
    pub arms: Vec<(Vec<Head>, Lambda)>,
    /// Without it, the value has one of the heads.
    pub default: Option<Lambda>,
}

/// A dispatch whose branches are jumps.
struct Jumps {
    scrutinee: Ident,
    cases: Vec<(Head, Label)>,
    default: Option<Label>,
}

impl Translator<'_> {
    pub(super) fn dispatch(&mut self, mut dispatch: Dispatch, test: &Test) -> Lambda {
        if dispatch.arms.len() == 1 && dispatch.default.is_none() {
            return dispatch.arms.remove(0).1;
        }
        let family = dispatch.family;
        if let Family::Variant { constants, tags } = family {
            return variant(dispatch, constants, tags);
        }
        if matches!(family, Family::Integers | Family::Characters) && dispatch.is_short() {
            return dispatch.into_chain(self.label());
        }
        let mut handlers = Vec::new();
        let mut jump = |body| match body {
            Lambda::Exit(label, arguments) if arguments.is_empty() => label,
            _ => handlers.push_mut((self.label(), body)).0,
        };
        let mut cases = Vec::new();
        for (heads, body) in dispatch.arms {
            let label = jump(body);
            cases.extend(heads.into_iter().map(|head| (head, label)));
        }
        let jumps =
            Jumps { scrutinee: dispatch.scrutinee, cases, default: dispatch.default.map(jump) };
        attach(self.select(family, jumps, test.env, test.span), handlers)
    }

    fn select(&mut self, family: Family, jumps: Jumps, env: Env, span: Span) -> Lambda {
        let value = Lambda::Variable(jumps.scrutinee);
        let immediates =
            |scrutinee, range| search(scrutinee, jumps.numbered(false), jumps.default, range);
        match family {
            Family::Integers | Family::Tags { immediate: true } => {
                immediates(jumps.scrutinee, INTEGERS)
            }
            Family::Characters => immediates(jumps.scrutinee, 0..=255),
            Family::Lengths(kind) => {
                let length = Lambda::primitive(Primitive::ArrayLength(kind), [value]);
                self.with_variable("len", length, |_, length| {
                    immediates(length, 0..=*INTEGERS.end())
                })
            }
            Family::Tags { .. } => self.tags(jumps),
            Family::Extensions => self.extensions(jumps, env, span),
            Family::Literals(shape) => literals(jumps, shape),
            Family::Variant { .. } | Family::Lazy(_) => unreachable!("these need no jumps"),
        }
    }

    fn tags(&mut self, jumps: Jumps) -> Lambda {
        let value = || Lambda::Variable(jumps.scrutinee);
        let among = |scrutinee, cases: Vec<_>| match cases[..] {
            [] => jumps.default.map(Lambda::exit),
            _ => Some(search(scrutinee, cases, jumps.default, INTEGERS)),
        };
        let hash = self.fresh("variant");
        let immediate = among(jumps.scrutinee, jumps.numbered(false));
        let block = among(hash, jumps.numbered(true)).map(|selection| match selection {
            Lambda::Exit(..) => selection,
            _ => {
                let field = self.access(jumps.scrutinee, &[0], Shape::Immediate);
                Lambda::bind_strict(hash, field, selection)
            }
        });
        match (immediate, block) {
            (Some(immediate), Some(block)) => {
                Lambda::branch(Lambda::primitive(Primitive::IsInt, [value()]), immediate, block)
            }
            (immediate, block) => immediate.or(block).expect("a node has a case"),
        }
    }

    /// The first field of a constant constructor is its name, which equals no constructor.
    fn extensions(&mut self, mut jumps: Jumps, env: Env, span: Span) -> Lambda {
        let mut selection = Lambda::exit(jumps.take_last_resort());
        for (head, label) in jumps.cases.into_iter().rev() {
            let Head::Extension { path, constant } = head else { continue };
            let value = Lambda::Variable(jumps.scrutinee);
            let identity = if constant { value } else { value.field(0) };
            let matches = identity.is_same(self.extension(env, path, span));
            selection = Lambda::branch(matches, Lambda::exit(label), selection);
        }
        selection
    }
}

impl Dispatch {
    /// Whether it picks out just one or two values.
    fn is_short(&self) -> bool {
        let is_single = |(heads, _): &(Vec<Head>, Lambda)| heads.len() == 1;
        self.default.is_some() && self.arms.len() <= 2 && self.arms.iter().all(is_single)
    }

    /// Tries the integers of a short dispatch in turn.
    fn into_chain(self, miss: Label) -> Lambda {
        let default = self.default.expect("a short dispatch has a default");
        let chain = self.arms.into_iter().rfold(Lambda::exit(miss), |otherwise, (heads, body)| {
            let Head::Immediate(value) = heads[0] else { unreachable!("the heads are integers") };
            let value = mlc_lambda::Constant::Int(value);
            let differs = compare(Comparison::NotEqual, Shape::Immediate, self.scrutinee, value);
            Lambda::branch(differs, otherwise, body)
        });
        Lambda::catch(chain, miss, Vec::new(), default)
    }
}

impl Jumps {
    /// The cases of blocks, or else those of immediates.
    fn numbered(&self, blocks: bool) -> Vec<(i64, Label)> {
        let numbered = |(head, label): &(Head, Label)| match (head, blocks) {
            (&Head::Immediate(number), false) | (&Head::Block(number), true) => {
                Some((number, *label))
            }
            _ => None,
        };
        self.cases.iter().filter_map(numbered).collect()
    }

    /// The default, or else the last case, which then needs no test.
    fn take_last_resort(&mut self) -> Label {
        self.default.unwrap_or_else(|| self.cases.pop().expect("a node has a case").1)
    }
}

/// Puts a branch in place of its only jump, so that a thousand cases make no thousand catches.
fn attach(mut selection: Lambda, branches: Vec<(Label, Lambda)>) -> Lambda {
    fn place(term: &mut Lambda, bodies: &mut HashMap<Label, Lambda>) {
        match term {
            Lambda::Exit(label, _) if let Some(body) = bodies.remove(label) => *term = body,
            _ => term.for_each_child_mut(|child| place(child, bodies)),
        }
    }
    let mut jumps = HashMap::<Label, usize>::default();
    selection.walk(&mut |term| {
        if let Lambda::Exit(label, _) = term {
            *jumps.entry(*label).or_default() += 1;
        }
    });
    let (single, shared): (Vec<_>, Vec<_>) =
        branches.into_iter().partition(|(label, _)| jumps.get(label) == Some(&1));
    place(&mut selection, &mut single.into_iter().collect());
    let catch = |body, (label, handler)| Lambda::catch(body, label, Vec::new(), handler);
    shared.into_iter().fold(selection, catch)
}

fn variant(dispatch: Dispatch, constant_count: u32, tag_count: u32) -> Lambda {
    let scrutinee = Lambda::Variable(dispatch.scrutinee);
    let arm = |(heads, body): (Vec<Head>, Lambda)| {
        let mut arm = Arm { constants: Vec::new(), tags: Vec::new(), body };
        for head in heads {
            match head {
                Head::Immediate(value) => arm.constants.push(value as u32),
                Head::Block(tag) => arm.tags.push(tag as u8),
                Head::Literal(_) | Head::Extension { .. } => {}
            }
        }
        arm
    };
    let mut arms: Vec<Arm> = dispatch.arms.into_iter().map(arm).collect();
    let mut default = dispatch.default;
    if arms.len() + usize::from(default.is_some()) == 2 {
        let first = &arms[0];
        let is_int = || Lambda::primitive(Primitive::IsInt, [scrutinee.clone()]);
        let (constants, tags) = (first.constants.len() as u32, first.tags.len() as u32);
        // With whether the condition holds of the first arm.
        let test = match first.constants[..] {
            _ if (constants, tags) == (constant_count, 0) => Some((is_int(), true)),
            _ if (constants, tags) == (0, tag_count) => Some((is_int(), false)),
            [value] if (constant_count, tag_count) == (2, 0) => {
                Some((scrutinee.clone(), value == 1))
            }
            [value] if tags == 0 => {
                Some((scrutinee.clone().is_same(Lambda::int(value.into())), true))
            }
            _ => None,
        };
        if let Some((condition, holds)) = test {
            let second = default.take().unwrap_or_else(|| arms[1].body.take());
            let first = arms[0].body.take();
            let (then, otherwise) = if holds { (first, second) } else { (second, first) };
            return Lambda::branch(condition, then, otherwise);
        }
    }
    Lambda::Switch(Box::new(Switch { scrutinee, constant_count, tag_count, arms, default }))
}

fn literals(mut jumps: Jumps, shape: Shape) -> Lambda {
    let default = jumps.take_last_resort();
    let literal =
        |(head, label)| if let Head::Literal(it) = head { Some((it, label)) } else { None };
    let mut cases: Vec<_> = jumps.cases.into_iter().filter_map(literal).collect();
    if shape != Shape::String {
        cases.sort_by(|(left, _), (right, _)| order(left, right));
        return search_literals(jumps.scrutinee, shape, &cases, default);
    }
    let case = |(literal, label)| match literal {
        Constant::String(text) => Some((text[..].into(), Lambda::exit(label))),
        _ => None,
    };
    Lambda::StringSwitch(Box::new(StringSwitch {
        scrutinee: Lambda::Variable(jumps.scrutinee),
        cases: cases.into_iter().filter_map(case).collect(),
        default: Lambda::exit(default),
    }))
}

fn order(left: &Constant, right: &Constant) -> Ordering {
    match (left, right) {
        (Constant::Float(left), Constant::Float(right)) => left.value.total_cmp(&right.value),
        (Constant::Int32(left), Constant::Int32(right)) => left.cmp(right),
        (Constant::Int64(left), Constant::Int64(right)) => left.cmp(right),
        (Constant::Nativeint(left), Constant::Nativeint(right)) => left.cmp(right),
        _ => Ordering::Equal,
    }
}

fn search_literals(
    scrutinee: Ident,
    shape: Shape,
    cases: &[(Constant, Label)],
    default: Label,
) -> Lambda {
    let test = |comparison, literal| compare(comparison, shape, scrutinee, constant(literal));
    if cases.len() <= MAX_CHAIN {
        return cases.iter().rfold(Lambda::exit(default), |otherwise, (literal, label)| {
            Lambda::branch(test(Comparison::Equal, literal), Lambda::exit(*label), otherwise)
        });
    }
    let (low, high) = cases.split_at(cases.len() / 2);
    let [below, above] = [low, high].map(|half| search_literals(scrutinee, shape, half, default));
    Lambda::branch(test(Comparison::Less, &high[0].0), below, above)
}
