//! Dispatch on constructors and on strings.

use mlc_abi::value::WORD;
use mlc_base::{HashMap, with_stack};
use mlc_lambda::{StringSwitch, Switch};

use super::{Converter, Destination};
use crate::Builder;
use crate::ir::*;

/// With fewer ranges than this, a tree of comparisons is quicker than an indirect jump.
const TABLE_RANGES: usize = 12;

impl Converter<'_> {
    pub fn switch(&mut self, switch: &Switch, destination: Destination) {
        let value = self.value(&switch.scrutinee);
        let code = self.code();
        let default = switch.default.as_ref().map(|_| code.new_block(&[]));
        let mut constants = vec![default; switch.constant_count as usize];
        let mut tags = vec![default; switch.tag_count as usize];
        let mut bodies = Vec::new();
        for arm in &switch.arms {
            let block = code.new_block(&[]);
            arm.constants.iter().for_each(|&constant| constants[constant as usize] = Some(block));
            arm.tags.iter().for_each(|&tag| tags[tag as usize] = Some(block));
            bodies.push((block, &arm.body));
        }
        bodies.extend(default.zip(switch.default.as_ref()));

        let (constants, tags) = (ranges(&constants), ranges(&tags));
        if !constants.is_empty() {
            let blocks =
                (!tags.is_empty()).then(|| code.branch(Test::IsImmediate, value, Operand::UNIT));
            Dispatch { code, value, tagged: true }.run(&constants, switch.constant_count);
            blocks.map(|blocks| code.enter(blocks));
        }
        if tags.is_empty() {
            code.exit(Exit::Unreachable);
        } else {
            let value = code.emit(Op::Tag, &[value], Rep::Word);
            Dispatch { code, value, tagged: false }.run(&tags, switch.tag_count);
        }
        for (block, body) in bodies {
            self.code().enter(block);
            self.deliver(body, destination);
        }
    }

    pub fn string_switch(&mut self, switch: &StringSwitch, destination: Destination) {
        let string = self.value(&switch.scrutinee);
        let code = self.code();
        let default = code.new_block(&[]);
        let blocks: Vec<BlockId> = switch.cases.iter().map(|_| code.new_block(&[])).collect();
        let keys = switch.cases.iter().map(|(text, _)| string_key(text));
        let mut cases: Vec<(Vec<i64>, BlockId)> = keys.zip(blocks.iter().copied()).collect();
        cases.sort_unstable();
        StringSearch { code, string, default }.search_from(&cases, 0);
        let bodies = blocks.into_iter().zip(switch.cases.iter().map(|(_, body)| body));
        for (block, body) in bodies.chain([(default, &switch.default)]) {
            self.code().enter(block);
            self.deliver(body, destination);
        }
    }
}

/// Where each run of cases with one target starts. A case that cannot occur joins its neighbour.
fn ranges(cases: &[Option<BlockId>]) -> Vec<(u32, BlockId)> {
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

/// A string's tagged size in words, then those words with their padding.
fn string_key(text: &[u8]) -> Vec<i64> {
    let bytes = padded(text);
    let words = bytes.as_chunks::<WORD>().0.iter().map(|&word| i64::from_le_bytes(word));
    [mlc_abi::value::tagged((bytes.len() / WORD) as i64)].into_iter().chain(words).collect()
}

/// A binary search on each word of the key in turn.
struct StringSearch<'a> {
    code: &'a mut Builder,
    string: Operand,
    default: BlockId,
}

impl StringSearch<'_> {
    /// The cases agree before `position`.
    fn search_from(&mut self, cases: &[(Vec<i64>, BlockId)], position: usize) {
        match cases.first() {
            None => return self.code.jump(self.default, &[]),
            Some((key, target)) if key.len() == position => return self.code.jump(*target, &[]),
            Some(_) => {}
        }
        let op = match position.checked_sub(1) {
            None => Op::ArrayLength,
            Some(index) => Op::Load(Access::field(index, Scalar::Word, Region::Bytes)),
        };
        let word = self.code.emit(op, &[self.string], Rep::Word);
        let groups: Vec<_> = cases.chunk_by(|a, b| a.0[position] == b.0[position]).collect();
        with_stack(|| self.among(&groups, word, position));
    }

    fn among(&mut self, groups: &[&[(Vec<i64>, BlockId)]], word: Operand, position: usize) {
        let key = |group: &[(Vec<i64>, BlockId)]| Operand::Word(group[0].0[position]);
        if groups.len() > 3 {
            let (low, high) = groups.split_at(groups.len() / 2);
            let above = self.code.branch(Test::LESS, word, key(high[0]));
            self.among(low, word, position);
            self.code.enter(above);
            return self.among(high, word, position);
        }
        for group in groups {
            let next = self.code.branch(Test::EQUAL, word, key(group));
            self.search_from(group, position + 1);
            self.code.enter(next);
        }
        self.code.jump(self.default, &[]);
    }
}
