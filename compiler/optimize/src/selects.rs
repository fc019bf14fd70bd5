//! Replaces a branch between two cheap values by a conditional move.

use mlc_closure::flow::normalize;
use mlc_closure::*;

const MAX_ARM: usize = 3;
const MAX_SELECTS: usize = 2;

/// Whether the instruction is quick, and safe whatever its operands are.
fn is_cheap(inst: &Inst) -> bool {
    match inst.op {
        Op::Binary(op, _) => !matches!(op, Binary::Div | Binary::Rem),
        Op::Select(test) | Op::Test(test) => matches!(test, Test::Signed(_) | Test::Unsigned(_)),
        op => op == Op::Unary(Unary::Untag),
    }
}

/// The block whose immutable field `inst` loads.
fn node_of(inst: &Inst) -> Option<Operand> {
    let is_field = matches!(inst.op, Op::Load(Access { region: Region::Fixed, scale: 0, .. }));
    is_field.then(|| inst.args[0])
}

fn convertible(
    function: &Function,
    test: Test,
    compared: [Operand; 2],
    arms: [&Block; 2],
    is_ordering: bool,
) -> bool {
    let same_place = match (&arms[0].exit, &arms[1].exit) {
        (Exit::Jump(a, _), Exit::Jump(b, _)) => a == b,
        (Exit::Return(_), Exit::Return(_)) => true,
        _ => false,
    };
    // A search that goes left or right reads one of two fields of a node that it has read already.
    let descends = match [&arms[0].insts[..], &arms[1].insts[..]] {
        [[left], [right]] => {
            test == Test::LESS
                && is_ordering
                && [left, right].map(node_of) == [node_of(left); 2]
                && node_of(left).is_some()
        }
        _ => false,
    };
    let is_light = |arm: &&Block| {
        !arm.cold && arm.insts.len() <= MAX_ARM && (descends || arm.insts.iter().all(is_cheap))
    };
    if !same_place || !arms.iter().all(is_light) || matches!(test, Test::IsFloatArray) {
        return false;
    }
    let pairs = arms[0].exit.args().iter().zip(arms[1].exit.args());
    let choices: Vec<[Operand; 2]> = pairs.filter(|(a, b)| a != b).map(|(&a, &b)| [a, b]).collect();
    // Among floats, the processor can choose only the smaller or the larger.
    let is_possible = |&[a, b]: &[Operand; 2]| {
        let is_extreme =
            test == Test::Float(Relation::Less) && ([a, b] == compared || [b, a] == compared);
        function.rep(a) != Rep::Float || is_extreme
    };
    choices.len() <= MAX_SELECTS && choices.iter().all(is_possible)
}

pub fn introduce(function: &mut Function) -> bool {
    let mut changed = false;
    for id in function.blocks.keys().rev() {
        let Exit::Branch { test, args, targets } = function.blocks[id].exit else { continue };
        // Constructors are told apart by comparing with a constant.
        let is_ordering = !args.iter().any(|arg| arg.is_constant());
        if !convertible(function, test, args, targets.map(|arm| &function.blocks[arm]), is_ordering)
        {
            continue;
        }
        let [mut yes, no] = targets.map(|arm| std::mem::take(&mut function.blocks[arm]));
        let mut insts: Vec<Inst> = yes.insts.into_iter().chain(no.insts).collect();
        for (chosen, &other) in yes.exit.args_mut().iter_mut().zip(no.exit.args()) {
            if *chosen != other {
                let result = function.reps.push(function.rep(*chosen).join(function.rep(other)));
                insts.push(Inst::new(
                    Op::Select(test),
                    &[args[0], args[1], *chosen, other],
                    &[result],
                ));
                *chosen = result.into();
            }
        }
        function.blocks[id].insts.extend(insts);
        function.blocks[id].exit = yes.exit;
        changed = true;
    }
    if changed {
        normalize(function);
    }
    changed
}
