//! Grows a decision tree from rows of tests.
//!
//! Each node takes the first test of the first row, and sorts the rows by what they ask of that
//! part. A row that asks nothing of it, or has alternatives, is copied into several branches.
//! Copies are paid for from a budget; the rows from the first that cannot be paid for are left to a
//! fallback, which every failure of the node jumps to. A guarded row is never copied.

use std::collections::VecDeque;

use mlc_base::{Ident, IndexMap, IndexSet, with_stack};
use mlc_typedtree::Coverage;

use super::rows::{Conjunction, Family, Head, Part, Problem, Row, Target, TestId, TestKind};

/// The most tests that one node may copy.
const NODE_BUDGET: usize = 64;
/// All the nodes together may copy this many tests, and two more for each of the patterns'.
const BASE_BUDGET: usize = 200;
/// The tests beyond this many, which only a generator writes, earn a quarter of a copy each.
const HANDWRITTEN_TESTS: usize = 300;

pub(super) enum Decision {
    /// Jumps to the innermost fallback, or fails the match.
    Fail,
    Unreachable,
    Leaf {
        target: Target,
        bindings: Vec<(Ident, Part)>,
        /// What follows if the guard is false.
        otherwise: Option<Box<Decision>>,
    },
    Switch(Box<Node>),
    /// Loads the parts of a [`TestKind::Snapshot`].
    Snapshot(TestId, Box<Decision>),
    Fallback {
        body: Box<Decision>,
        fallback: Box<Decision>,
    },
    /// `alternatives` decides one or-pattern; `rest` finds each of its variables in a new part.
    Join {
        test: TestId,
        alternatives: Box<Decision>,
        variables: Vec<(Ident, Part)>,
        rest: Box<Decision>,
    },
}

pub(super) struct Node {
    /// One of the tests that it decides, which tells the part and the family.
    pub test: TestId,
    pub arms: Vec<(Vec<Head>, Decision)>,
    pub default: Option<Decision>,
}

type Rows = VecDeque<Row>;

pub(super) fn decide(problem: &mut Problem, rows: Vec<Row>, coverage: Coverage) -> Decision {
    let handwritten = problem.tests.len().min(HANDWRITTEN_TESTS);
    let budget = BASE_BUDGET + 2 * handwritten + (problem.tests.len() - handwritten) / 4;
    Decider { problem, budget }.decide(rows.into(), coverage == Coverage::Partial)
}

struct Decider<'a> {
    problem: &'a mut Problem,
    budget: usize,
}

/// The rows of a node, as they are sorted into its branches.
#[derive(Default)]
struct Branches {
    by_head: IndexMap<Head, Vec<Row>>,
    /// The branches that no row has ended by always matching.
    open: IndexSet<usize>,
    default: Vec<Row>,
    default_cost: usize,
    spent: usize,
}

impl Row {
    fn always_matches(&self) -> bool {
        self.pending.tests.is_empty() && !self.guarded
    }

    /// Replaces the test at `position` by what remains once it has passed.
    fn advance(&mut self, position: usize, then: &Conjunction) {
        self.pending.tests.remove(position);
        self.pending.tests.insert_from_slice(position, &then.tests);
        self.pending.bindings.extend(&then.bindings);
    }
}

fn is_closed(rows: &[Row]) -> bool {
    rows.last().is_some_and(Row::always_matches)
}

impl Decider<'_> {
    /// Unless `may_fail`, the value is known to match one of the rows.
    fn decide(&mut self, mut rows: Rows, may_fail: bool) -> Decision {
        with_stack(|| {
            loop {
                let Some(first) = rows.front() else {
                    return if may_fail { Decision::Fail } else { Decision::Unreachable };
                };
                let Some(&test) = first.pending.tests.first() else {
                    return self.leaf(rows, may_fail);
                };
                match self.problem.test(test).kind {
                    TestKind::Is(family, ..) => return self.switch(test, family, rows, may_fail),
                    TestKind::Snapshot(_) => {
                        rows[0].pending.tests.remove(0);
                        return Decision::Snapshot(test, Box::new(self.decide(rows, may_fail)));
                    }
                    TestKind::Either(_) => {}
                }
                if !self.expand(&mut rows, 0, &mut 0) {
                    return self.join(test, rows, may_fail);
                }
            }
        })
    }

    fn leaf(&mut self, mut rows: Rows, may_fail: bool) -> Decision {
        let Row { target, guarded, pending } = rows.pop_front().expect("a first row");
        let otherwise = guarded.then(|| Box::new(self.decide(rows, may_fail)));
        Decision::Leaf { target, bindings: pending.bindings, otherwise }
    }

    /// What one more copy of the row costs.
    fn cost(&self, row: &Row) -> usize {
        if row.guarded { NODE_BUDGET + 1 } else { self.problem.weight(&row.pending) }
    }

    fn pay(&mut self, cost: usize, spent: &mut usize) -> bool {
        let affordable = cost <= self.budget && *spent + cost <= NODE_BUDGET;
        if affordable {
            self.budget -= cost;
            *spent += cost;
        }
        affordable
    }

    /// Replaces the first row by one for each alternative of its test at `position`, if it can.
    fn expand(&mut self, rows: &mut Rows, position: usize, spent: &mut usize) -> bool {
        let id = rows[0].pending.tests[position];
        let test = self.problem.test(id);
        let TestKind::Either(alternatives) = &test.kind else { return false };
        // Alternatives that lead to the same rows end up sharing one branch.
        let copies = if alternatives.iter().all(|it| self.is_bare(it, test.part)) {
            1
        } else {
            alternatives.len() - 1
        };
        if rows[0].guarded || !self.pay(copies * (self.cost(&rows[0]) - test.weight), spent) {
            return false;
        }
        let row = rows.pop_front().expect("a first row");
        if let TestKind::Either(alternatives) = &self.problem.test(id).kind {
            for alternative in alternatives.iter().rev() {
                let mut copy = row.clone();
                copy.advance(position, alternative);
                rows.push_front(copy);
            }
        }
        true
    }

    /// Whether the alternative only asks for a head of the part.
    fn is_bare(&self, alternative: &Conjunction, part: Part) -> bool {
        let &[id] = &alternative.tests[..] else { return false };
        let test = self.problem.test(id);
        alternative.bindings.is_empty()
            && test.part == part
            && matches!(&test.kind, TestKind::Is(_, _, then) if *then == Conjunction::default())
    }

    /// Decides the first row alone, without copying what follows its or-pattern.
    fn join(&mut self, test: TestId, mut rows: Rows, may_fail: bool) -> Decision {
        let mut row = rows.pop_front().expect("a first row");
        row.pending.tests.remove(0);
        let pending = Conjunction { tests: [test][..].into(), bindings: Vec::new() };
        let mut idents = Vec::new();
        self.collect_variables(&pending, &mut idents);
        let variables: Vec<_> =
            idents.into_iter().map(|it| (it, self.problem.joined(it))).collect();
        row.pending.bindings.extend(&variables);
        self.with_fallback(rows, may_fail, |this, may_fail| {
            let alone = Row { target: Target::Join(test), guarded: false, pending };
            let alternatives = Box::new(this.decide([alone].into(), may_fail));
            let rest = Box::new(this.decide([row].into(), may_fail));
            Decision::Join { test, alternatives, variables, rest }
        })
    }

    fn collect_variables(&self, conjunction: &Conjunction, idents: &mut Vec<Ident>) {
        idents.extend(conjunction.bindings.iter().map(|(ident, _)| ident));
        for &id in &conjunction.tests {
            let inner = match &self.problem.test(id).kind {
                TestKind::Is(_, _, then) => then,
                TestKind::Either(alternatives) => &alternatives[0],
                TestKind::Snapshot(_) => continue,
            };
            with_stack(|| self.collect_variables(inner, idents));
        }
    }

    fn with_fallback(
        &mut self,
        remaining: Rows,
        may_fail: bool,
        body: impl FnOnce(&mut Self, bool) -> Decision,
    ) -> Decision {
        if remaining.is_empty() {
            return body(self, may_fail);
        }
        let body = Box::new(body(self, true));
        // The fallback reads fields anew, and a guard or another domain may have changed them.
        let fallback = Box::new(self.decide(remaining, may_fail || self.problem.tests_mutable));
        Decision::Fallback { body, fallback }
    }

    fn switch(&mut self, test: TestId, family: Family, mut rows: Rows, may_fail: bool) -> Decision {
        let part = self.problem.test(test).part;
        let mut branches = Branches::default();
        while !rows.is_empty() && self.sort_first(&mut rows, part, family, &mut branches) {
            if is_closed(&branches.default) {
                rows.clear();
            }
        }
        self.with_fallback(rows, may_fail, |this, may_fail| {
            this.node(test, family, branches, may_fail)
        })
    }

    /// Moves the first row, or its alternatives, towards the branches; false if it has to wait.
    fn sort_first(
        &mut self,
        rows: &mut Rows,
        part: Part,
        family: Family,
        branches: &mut Branches,
    ) -> bool {
        let tests = &rows[0].pending.tests;
        let position = tests.iter().position(|&id| self.problem.test(id).examines(part));
        let Some(position) = position else {
            let hidden = tests.iter().position(|&id| self.may_test(id, part));
            return match hidden {
                Some(position) => self.expand(rows, position, &mut branches.spent),
                None => self.sort_indifferent(rows, branches),
            };
        };
        let id = tests[position];
        let head = match &self.problem.test(id).kind {
            // Under different GADT equations, one part may have different types.
            TestKind::Is(other, ..) if *other != family => return false,
            TestKind::Is(_, head, _) => head.clone(),
            _ => return self.expand(rows, position, &mut branches.spent),
        };
        let known = branches.by_head.get_index_of(&head);
        // Two paths may name one constructor, so a branch that can fail must not hide later rows.
        if family == Family::Extensions && branches.open.iter().any(|&open| Some(open) != known) {
            return false;
        }
        if known.is_none() && !self.pay(branches.default_cost, &mut branches.spent) {
            return false;
        }
        let mut row = rows.pop_front().expect("a first row");
        if let TestKind::Is(_, _, then) = &self.problem.test(id).kind {
            row.advance(position, then);
        }
        branches.add(head, row);
        true
    }

    /// Whether the test is an or-pattern of which an alternative asks something of the part.
    fn may_test(&self, id: TestId, part: Part) -> bool {
        let TestKind::Either(alternatives) = &self.problem.test(id).kind else { return false };
        let asks = |&id: &TestId| self.problem.test(id).examines(part) || self.may_test(id, part);
        with_stack(|| alternatives.iter().any(|alternative| alternative.tests.iter().any(asks)))
    }

    /// Sorts a first row that asks nothing of the part into every branch.
    fn sort_indifferent(&mut self, rows: &mut Rows, branches: &mut Branches) -> bool {
        let cost = self.cost(&rows[0]);
        if !self.pay(cost * branches.open.len(), &mut branches.spent) {
            return false;
        }
        let row = rows.pop_front().expect("a first row");
        for &index in &branches.open {
            branches.by_head[index].push(row.clone());
        }
        branches.default_cost += cost;
        branches.default.push(row);
        true
    }

    fn node(
        &mut self,
        test: TestId,
        family: Family,
        branches: Branches,
        may_fail: bool,
    ) -> Decision {
        let is_complete = family.size() == Some(branches.by_head.len());
        let arm = |(heads, rows): (_, Vec<Row>)| (heads, self.decide(rows.into(), may_fail));
        let arms = group_heads(family, branches.by_head).into_iter().map(arm).collect();
        let has_default = !is_complete && (may_fail || !branches.default.is_empty());
        let default = has_default.then(|| self.decide(branches.default.into(), may_fail));
        Decision::Switch(Box::new(Node { test, arms, default }))
    }
}

/// Gives one branch to the heads that lead to the same rows.
fn group_heads(family: Family, by_head: IndexMap<Head, Vec<Row>>) -> Vec<(Vec<Head>, Vec<Row>)> {
    let mut groups: IndexMap<(Vec<Row>, usize), Vec<Head>> = IndexMap::default();
    for (index, (head, rows)) in by_head.into_iter().enumerate() {
        // Extension constructors are tried in order, so only neighbours may share a branch.
        let position = match groups.last() {
            _ if family != Family::Extensions => 0,
            Some(((previous, position), _)) if *previous == rows => *position,
            _ => index,
        };
        groups.entry((rows, position)).or_default().push(head);
    }
    groups.into_iter().map(|((rows, _), heads)| (heads, rows)).collect()
}

impl Branches {
    fn add(&mut self, head: Head, row: Row) {
        let entry = self.by_head.entry(head);
        let index = entry.index();
        let rows = entry.or_insert_with(|| self.default.clone());
        if is_closed(rows) {
            return;
        }
        rows.push(row);
        if is_closed(rows) {
            self.open.swap_remove(&index);
        } else {
            self.open.insert(index);
        }
    }
}

impl Family {
    /// The number of cases, if patterns can list them all.
    fn size(self) -> Option<usize> {
        match self {
            Family::Variant { constants, tags } => Some((constants + tags) as usize),
            Family::Characters => Some(256),
            Family::Lazy(_) => Some(1),
            _ => None,
        }
    }
}
