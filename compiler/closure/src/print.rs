//! The closure IR as text, block by block, for `-dssa` and `-dump-pass`.

use std::fmt::{self, Display, Formatter, Write};

use mlc_base::{HashMap, Symbol};

use crate::ir::*;

impl Display for Unit {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for function in self.functions.values() {
            writeln!(f, "{function}")?;
        }
        for (&name, data) in &self.data {
            for Object { words, contents } in &data.objects {
                writeln!(f, "{}: {contents}", Address { name, words: *words })?;
            }
        }
        Ok(())
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.words {
            0 => write!(f, "\"{}\"", self.name),
            words => write!(f, "\"{}\"+{}", self.name, 8 * words),
        }
    }
}

/// Words are shown as the machine holds them, so the integer 1 is `3`.
impl Display for Operand {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Operand::Var(var) => var.fmt(f),
            Operand::Word(word) => word.fmt(f),
            Operand::Float(bits) => write!(f, "{:?}", f64::from_bits(*bits)),
            Operand::Static(address) => address.fmt(f),
        }
    }
}

impl Display for Contents {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Contents::String(ref bytes) => return write!(f, "\"{}\"", bytes.escape_ascii()),
            Contents::Number(Number::Float, bits) => return Operand::Float(bits).fmt(f),
            Contents::Number(number, bits) => {
                return write!(f, "({} {})", word(number), bits as i64);
            }
            Contents::Block { tag, mutable, .. } => write!(f, "({}", Op::Block { tag, mutable })?,
            Contents::Closure { code, arity, .. } => write!(f, "({}", Op::Closure { code, arity })?,
        }
        for field in self.fields() {
            match field {
                Field::Constant(value) => write!(f, " {value}")?,
                Field::Late => f.write_str(" late")?,
                Field::Mirror(slot) => write!(f, " (copy {slot})")?,
            }
        }
        f.write_char(')')
    }
}

/// The name of a plain variant, in lower case.
fn word(variant: impl fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase().replace('(', "_").replace(')', "")
}

impl Display for Rep {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&word(self))
    }
}

impl Display for Relation {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Relation::Equal => "==",
            Relation::NotEqual => "!=",
            Relation::Less => "<",
            Relation::LessEqual => "<=",
            Relation::Greater => ">",
            Relation::GreaterEqual => ">=",
        })
    }
}

impl Display for Test {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Test::Signed(relation) => relation.fmt(f),
            Test::Unsigned(relation) => write!(f, "{relation}u"),
            Test::Float(relation) => write!(f, "{relation}."),
            Test::IsImmediate => f.write_str("isint"),
            Test::IsFloatArray => f.write_str("is_float_array"),
        }
    }
}

impl Display for Access {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "[{} {}", word(self.region), word(self.scalar))?;
        if self.scale != 0 {
            write!(f, " *{}", self.scale)?;
        }
        write!(f, " {:+}]", self.offset)
    }
}

impl Display for Op {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Op::Binary(op, Width::W64) => f.write_str(&word(op)),
            Op::Binary(op, Width::W32) => write!(f, "{}32", word(op)),
            Op::FloatBinary(op) => write!(f, "{}.", word(op)),
            Op::Unary(op) => f.write_str(&word(op)),
            Op::Test(test) => test.fmt(f),
            Op::Select(test) => write!(f, "select {test}"),
            Op::Load(access) => write!(f, "load{access}"),
            Op::Store(access) => write!(f, "store{access}"),
            Op::Block { tag, mutable: false } => write!(f, "makeblock {tag}"),
            Op::Block { tag, mutable: true } => write!(f, "makemutable {tag}"),
            Op::Closure { code, arity } => write!(f, "closure {code}/{arity}"),
            Op::Initialize { object, .. } => write!(f, "initialize {object}"),
            Op::Call(name) => write!(f, "apply* {name}"),
            Op::Foreign(call) => call.symbol.fmt(f),
            Op::Compare(None) => f.write_str("compare"),
            Op::Compare(Some(relation)) => write!(f, "compare {relation}"),
            Op::Poll { .. } => f.write_str("poll"),
            Op::Keep(local) => write!(f, "keep {local}"),
            Op::Scope(Some(local)) => write!(f, "scope {local}"),
            Op::NoteRaise(_) => f.write_str("note_raise"),
            Op::Recognize { code, arity } => write!(f, "recognize {code}/{arity}"),
            Op::Scope(None) => f.write_str("scope"),
            simple => f.write_str(&word(simple)),
        }
    }
}

struct Printer<'a> {
    function: &'a Function,
    names: HashMap<Var, Symbol>,
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let names = self.var_names.iter().rev().copied().collect();
        let printer = Printer { function: self, names };
        let results: Vec<String> = self.results.iter().map(word).collect();
        write!(f, "(fun {}{} : {}", self.name, printer.binders(self.params()), results.join(" "))?;
        for (id, block) in &self.blocks {
            if id != BlockId::ENTRY {
                let cold = if block.cold { " cold" } else { "" };
                write!(f, "\n {id}{}:{cold}", printer.binders(&block.params))?;
            }
            for inst in &block.insts {
                let equals = if inst.results.is_empty() { "" } else { " =" };
                write!(f, "\n  {}{equals} {}", printer.binders(&inst.results), printer.inst(inst))?;
            }
            write!(f, "\n   {}", printer.exit(&block.exit))?;
        }
        f.write_char(')')
    }
}

impl Printer<'_> {
    fn operands(&self, operands: &[Operand]) -> String {
        let shown = operands.iter().map(|&operand| {
            match operand.var().and_then(|var| self.names.get(&var)) {
                Some(name) => format!(" {name}/{operand}"),
                None => format!(" {operand}"),
            }
        });
        shown.collect()
    }

    fn binders(&self, vars: &[Var]) -> String {
        let shown = vars.iter().map(|&var| match self.function.reps[var] {
            Rep::Value => self.operands(&[var.into()]),
            rep => format!("{}[{rep}]", self.operands(&[var.into()])),
        });
        shown.collect()
    }

    fn inst(&self, inst: &Inst) -> String {
        format!("({}{})", inst.op, self.operands(&inst.args))
    }

    fn exit(&self, exit: &Exit) -> String {
        let args = self.operands(exit.args());
        match exit {
            Exit::Jump(target, _) => format!("(goto {target}{args})"),
            Exit::Branch { test, targets: [yes, no], .. } => {
                format!("(if ({test}{args}) {yes} {no})")
            }
            Exit::Switch { targets, .. } => {
                let targets: String = targets.iter().map(|target| format!(" {target}")).collect();
                format!("(switch{args}{targets})")
            }
            Exit::Invoke { inst, targets: [next, handler] } => {
                format!("(try {} {next} with {handler})", self.inst(inst))
            }
            Exit::Return(_) => format!("(return{args})"),
            Exit::TailCall(inst) => format!("(tail {})", self.inst(inst)),
            Exit::Raise { kind: RaiseKind::Regular, .. } => format!("(raise{args})"),
            Exit::Raise { kind: RaiseKind::Reraise | RaiseKind::Onwards, .. } => {
                format!("(reraise{args})")
            }
            Exit::Raise { kind: RaiseKind::NoTrace, .. } => format!("(raise_notrace{args})"),
            Exit::Unreachable => "unreachable".into(),
        }
    }
}
