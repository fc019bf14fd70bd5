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

/// Whether the arms read two fields of one node, as a search that goes left or right does. Both
/// exist, since only a comparison with a constant could have told constructors apart.
fn descends(test: Test, compared: [Operand; 2], arms: [&Block; 2]) -> bool {
    let [left, right] = arms.map(|arm| match &arm.insts[..] {
        [Inst { op: Op::Load(Access { region: Region::Fixed, scale: 0, .. }), args, .. }] => {
            Some(args[0])
        }
        _ => None,
    });
    let is_ordering = test == Test::LESS && !compared.iter().any(|operand| operand.is_constant());
    is_ordering && left.is_some() && left == right
}

fn convertible(function: &Function, test: Test, compared: [Operand; 2], arms: [&Block; 2]) -> bool {
    let same_place = match (&arms[0].exit, &arms[1].exit) {
        (Exit::Jump(a, _), Exit::Jump(b, _)) => a == b,
        (Exit::Return(_), Exit::Return(_)) => true,
        _ => false,
    };
    let descends = descends(test, compared, arms);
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
        if !convertible(function, test, args, targets.map(|arm| &function.blocks[arm])) {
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
