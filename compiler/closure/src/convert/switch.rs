//! Dispatch on constructors and small integers.

use mlc_base::{HashMap, IndexMap};
use mlc_lambda::{ArrayKind, Lambda, Shape, Switch};

use super::{Converter, Destination, memory};
use crate::Builder;
use crate::ir::*;

/// With fewer ranges than this, a tree of comparisons is quicker than an indirect jump.
const TABLE_RANGES: usize = 12;

/// The bodies of a switch, each with a block once a case jumps to it.
pub(super) struct Arms<'a> {
    bodies: Vec<(&'a Lambda, Option<BlockId>)>,
    destination: Destination,
}

impl<'a> Arms<'a> {
    pub fn new(bodies: impl Iterator<Item = &'a Lambda>, destination: Destination) -> Arms<'a> {
        Arms { bodies: bodies.map(|body| (body, None)).collect(), destination }
    }

    pub fn block(&mut self, arm: usize, code: &mut Builder) -> BlockId {
        *self.bodies[arm].1.get_or_insert_with(|| code.new_block(&[]))
    }
}

impl Converter<'_> {
    pub fn switch(&mut self, switch: &Switch, destination: Destination) {
        let value = self.value(&switch.scrutinee);
        let default = switch.default.as_ref().map(|_| switch.arms.len());
        let mut constants = vec![default; switch.constant_count as usize];
        let mut tags = vec![default; switch.tag_count as usize];
        for (index, arm) in switch.arms.iter().enumerate() {
            arm.constants.iter().for_each(|&constant| constants[constant as usize] = Some(index));
            arm.tags.iter().for_each(|&tag| tags[tag as usize] = Some(index));
        }
        let bodies = switch.arms.iter().map(|arm| &arm.body).chain(&switch.default);
        let mut arms = Arms::new(bodies, destination);

        let has_tags = tags.iter().any(Option::is_some);
        if constants.iter().any(Option::is_some) {
            let blocks =
                has_tags.then(|| self.code().branch(Test::IsImmediate, value, Operand::UNIT));
            self.dispatch(value, true, &constants, &mut arms);
            blocks.map(|blocks| self.code().enter(blocks));
        }
        if has_tags {
            let tag = self.code().emit(Op::Tag, &[value], Rep::Word);
            self.dispatch(tag, false, &tags, &mut arms);
        } else {
            self.code().exit(Exit::Unreachable);
        }
        self.deliver_arms(arms);
    }

    /// Goes on with the arm that `cases` gives for the value.
    pub(super) fn dispatch(
        &mut self,
        value: Operand,
        tagged: bool,
        cases: &[Option<usize>],
        arms: &mut Arms,
    ) {
        let ranges = ranges(cases);
        if ranges.len() >= TABLE_RANGES
            && let Some((table, kind)) = self.table_of_results(cases, arms)
        {
            let index = if tagged { value } else { self.code().tag(value) };
            let result = memory::array_get(self.code(), kind, Shape::Any, false, &[table, index]);
            return self.send(result, arms.destination);
        }
        let code = self.code();
        let ranges: Vec<_> =
            ranges.into_iter().map(|(start, arm)| (start, arms.block(arm, code))).collect();
        Dispatch { code, value, tagged }.run(&ranges, cases.len() as u32);
    }

    /// A static array of the result of each case, if all are constants.
    fn table_of_results(
        &mut self,
        cases: &[Option<usize>],
        arms: &Arms,
    ) -> Option<(Operand, ArrayKind)> {
        let constant = |&arm: &usize| match arms.bodies[arm].0 {
            Lambda::Constant(constant) => Some((arm, constant)),
            _ => None,
        };
        let constants: IndexMap<_, _> =
            cases.iter().flatten().map(constant).collect::<Option<_>>()?;
        let is_immediate = constants.values().all(|constant| constant.shape().is_immediate());
        let results: HashMap<_, _> =
            constants.into_iter().map(|(arm, constant)| (arm, self.constant(constant))).collect();
        let fields = cases.iter().map(|case| case.map_or(Operand::UNIT, |arm| results[&arm]));
        let kind = if is_immediate { ArrayKind::Immediate } else { ArrayKind::Address };
        Some((self.static_block(fields), kind))
    }

    pub(super) fn deliver_arms(&mut self, arms: Arms) {
        for (body, block) in arms.bodies {
            if let Some(block) = block {
                self.code().enter(block);
                self.deliver(body, arms.destination);
            }
        }
    }
}

/// Where each run of cases with one target starts. A case that cannot occur joins its neighbour.
fn ranges(cases: &[Option<usize>]) -> Vec<(u32, usize)> {
    let mut ranges: Vec<_> = (0..).zip(cases).filter_map(|(i, case)| Some((i, (*case)?))).collect();
    ranges.dedup_by_key(|(_, target)| *target);
    ranges
}

struct Dispatch<'a> {
    code: &'a mut Builder,
    value: Operand,
    tagged: bool,
}

impl Dispatch<'_> {
    fn run(&mut self, ranges: &[(u32, BlockId)], count: u32) {
        if ranges.len() < TABLE_RANGES {
            return self.search(ranges);
        }
        let mut edges = HashMap::default();
        let mut targets = Vec::with_capacity(count as usize);
        let ends = ranges[1..].iter().map(|&(start, _)| start).chain([count]);
        for (&(_, target), end) in ranges.iter().zip(ends) {
            let edge = *edges.entry(target).or_insert_with(|| {
                let edge = Block { exit: Exit::jump(target, &[]), ..Block::default() };
                self.code.function.blocks.push(edge)
            });
            targets.resize(end as usize, edge);
        }
        let index = if self.tagged { self.code.untag(self.value) } else { self.value };
        self.code.exit(Exit::Switch { index, targets });
    }

    fn key(&self, case: u32) -> Operand {
        if self.tagged { Operand::int(case.into()) } else { Operand::Word(case.into()) }
    }

    fn search(&mut self, ranges: &[(u32, BlockId)]) {
        match *ranges {
            [(_, only)] => self.code.jump(only, &[]),
            [(_, around), (case, inside), (next, again)] if around == again && next == case + 1 => {
                self.code.jump_if(Test::EQUAL, [self.value, self.key(case)], inside, &[]);
                self.code.jump(around, &[]);
            }
            _ => {
                let (low, high) = ranges.split_at(ranges.len() / 2);
                let above = self.code.branch(Test::LESS, self.value, self.key(high[0].0));
                self.search(low);
                self.code.enter(above);
                self.search(high);
            }
        }
    }
}
