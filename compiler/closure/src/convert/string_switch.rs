//! Dispatch on strings: by a search in line, or through a hash table if there are many.

use mlc_abi::string_table::{self, probes};
use mlc_abi::value::WORD;
use mlc_base::with_stack;
use mlc_lambda::{Constant, StringSwitch};

use super::switch::Arms;
use super::{Converter, Destination};
use crate::Builder;
use crate::ir::*;

/// From this many cases on, a table is as quick as a search, and far smaller.
const HASHED_CASES: usize = 100;

impl Converter<'_> {
    pub fn string_switch(&mut self, switch: &StringSwitch, destination: Destination) {
        let (string, count) = (self.value(&switch.scrutinee), switch.cases.len());
        let bodies = switch.cases.iter().map(|(_, body)| body).chain([&switch.default]);
        let mut arms = Arms::new(bodies, destination);
        let default = arms.block(count, self.code());
        if count >= HASHED_CASES {
            let table = self.constant(&hash_table(switch));
            let symbol = string_table::FIND.into();
            let find = Op::Foreign(Foreign { symbol, allocates: false, read_only: true });
            let case = self.code().emit(find, &[table, string], Rep::Word);
            self.code().jump_if(Test::EQUAL, [case, Operand::int(count as i64)], default, &[]);
            self.dispatch(case, true, &Vec::from_iter((0..count).map(Some)), &mut arms);
        } else {
            let code = self.code();
            let keys = switch.cases.iter().map(|(text, _)| string_key(text));
            let mut cases: Vec<_> = keys.zip((0..count).map(|arm| arms.block(arm, code))).collect();
            cases.sort_unstable();
            StringSearch { code, string, default }.search_from(&cases, 0);
        }
        self.deliver_arms(arms);
    }
}

/// Gives each string its rank among the cases, and any other their number.
fn hash_table(switch: &StringSwitch) -> Constant {
    let count = switch.cases.len();
    let empty = [Constant::Int(0), Constant::Int(count as i64)];
    let mut slots = vec![empty.clone(); 2 * count];
    for (rank, (text, _)) in (0..).zip(&switch.cases) {
        let free = probes(text, slots.len()).find(|&slot| slots[slot] == empty);
        slots[free.expect("half are empty")] =
            [Constant::String(text.clone()), Constant::Int(rank)];
    }
    Constant::tuple(slots.into_flattened())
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
