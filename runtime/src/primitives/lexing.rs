//! Runs the automata of ocamllex, and tells ocamlyacc's whether to trace.

use core::slice;

use crate::fail::Exception;
use crate::value::Value;

const END_OF_INPUT: isize = 256;

/// A string of 16-bit entries, which ocamllex has made long enough for every index.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Table(*const i16);

impl Table {
    fn at(self, index: isize) -> isize {
        // SAFETY: as stated.
        unsafe { *self.0.offset(index) as isize }
    }
}

/// What follows from each state and symbol, as overlapping rows with a default.
#[repr(C)]
struct Matrix {
    /// A state's row; negative if the state is final.
    rows: Table,
    /// What holds if the match goes no further than this state.
    fallbacks: Table,
    defaults: Table,
    cells: Table,
    owners: Table,
}

impl Matrix {
    fn get(&self, state: isize, symbol: isize) -> isize {
        let cell = self.rows.at(state) + symbol;
        if self.owners.at(cell) == state { self.cells.at(cell) } else { self.defaults.at(state) }
    }
}

/// `Lexing.lex_tables`.
#[repr(C)]
struct Tables {
    states: Matrix,
    /// Offsets into `moves`.
    programs: Matrix,
    moves: Value,
}

/// The start of `Lexing.lexbuf`.
#[repr(C)]
struct Buffer {
    refill: Value,
    text: Value,
    length: Value,
    absolute_position: Value,
    start: Value,
    position: Value,
    last_position: Value,
    last_action: Value,
    is_complete: Value,
    marks: Value,
}

impl Tables {
    /// Runs a list of (target, source) moves between the marks that `as` patterns need.
    fn move_marks(&self, program: isize, marks: Value, fresh: isize) {
        const NONE: u8 = 255;
        let marks = marks.fields_mut();
        let (pairs, _) = self.moves.bytes()[program as usize..].as_chunks();
        for &[target, source] in pairs.iter().take_while(|[target, _]| *target != NONE) {
            marks[usize::from(target)] =
                if source == NONE { Value::int(fresh) } else { marks[usize::from(source)] };
        }
    }
}

/// Returns the action; or, when the buffer needs refilling, the complement of the state, which
/// the next call passes back.
#[inline(always)]
fn run<const MARKS: bool>(tables: &Tables, mut state: isize, buffer: &mut Buffer) -> Value {
    if state < 0 {
        state = !state;
    } else {
        (buffer.start, buffer.last_position) = (buffer.position, buffer.position);
        buffer.last_action = Value::int(-1);
    }
    let Tables { states, programs, .. } = tables;
    // SAFETY: `Lexing` keeps the length within the text.
    let text =
        unsafe { slice::from_raw_parts(buffer.text.0 as *const u8, buffer.length.to_count()) };
    let mut position = buffer.position.to_count();
    while states.rows.at(state) >= 0 {
        if states.fallbacks.at(state) >= 0 {
            buffer.last_position = Value::count(position);
            buffer.last_action = Value::int(states.fallbacks.at(state));
            if MARKS {
                tables.move_marks(programs.fallbacks.at(state), buffer.marks, -1);
            }
        }
        let symbol = text.get(position).map_or(END_OF_INPUT, |&byte| byte.into());
        if symbol != END_OF_INPUT {
            position += 1;
        } else if !buffer.is_complete.to_bool() {
            buffer.position = Value::count(position);
            return Value::int(!state);
        }
        let next = states.get(state, symbol);
        if next < 0 {
            return backtrack(buffer);
        }
        if MARKS && programs.get(state, symbol) > 0 {
            tables.move_marks(programs.get(state, symbol), buffer.marks, position as isize);
        }
        if symbol == END_OF_INPUT {
            // The end has been consumed: a terminal may have more to give.
            buffer.is_complete = Value::bool(false);
        }
        state = next;
    }
    if MARKS {
        tables.move_marks(programs.rows.at(state), buffer.marks, -1);
    }
    buffer.position = Value::count(position);
    Value::int(!states.rows.at(state))
}

fn backtrack(buffer: &mut Buffer) -> Value {
    buffer.position = buffer.last_position;
    if buffer.last_action.to_int() < 0 {
        Exception::failure("lexing: empty token").raise();
    }
    buffer.last_action
}

#[unsafe(no_mangle)]
extern "C" fn caml_lex_engine(tables: &Tables, state: Value, buffer: &mut Buffer) -> Value {
    run::<false>(tables, state.to_int(), buffer)
}

#[unsafe(no_mangle)]
extern "C" fn caml_new_lex_engine(tables: &Tables, state: Value, buffer: &mut Buffer) -> Value {
    run::<true>(tables, state.to_int(), buffer)
}

#[unsafe(no_mangle)]
extern "C" fn caml_parser_trace_requested(_: Value) -> Value {
    Value::bool(crate::settings::TRACES_PARSERS.get() != 0)
}
