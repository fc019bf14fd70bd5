//! Records what each run of instructions came from, for frame tables, listings and debuggers.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::{InstBuilder, SourceLoc, Type, types};
use mlc_abi::value::WORD;
use mlc_base::Span;
use mlc_closure::{BlockId, Local, Operand};

use super::Lowering;
use crate::code::{Site, SiteKind};

/// How many registers of each kind carry arguments or results.
#[derive(Clone, Copy)]
pub struct Passed {
    pub words: usize,
    pub floats: usize,
}

impl Passed {
    pub fn of(types: impl ExactSizeIterator<Item = Type>) -> Passed {
        let all = types.len();
        let floats = types.filter(|ty| ty.is_float()).count();
        Passed { words: all - floats, floats }
    }
}

/// The registers that a call changes.
#[derive(Clone, Copy)]
pub enum Clobbers {
    Nothing,
    LikeC,
    Everything,
}

/// What the machine code of a call or a switch does not show.
#[derive(Clone, Copy)]
pub enum Transfer {
    Call(Passed, Clobbers),
    Switch { cases: usize },
}

impl Lowering<'_> {
    /// Marks the instructions that follow as coming from one operation.
    pub fn begin_site(&mut self, kind: SiteKind, span: Span) {
        if !span.is_none() {
            self.span = span;
        }
        self.site_kind = kind;
        if self.options.keep_sites {
            self.push_site(None);
        }
    }

    fn push_site(&mut self, roots: Option<Vec<u32>>) {
        self.clif.set_srcloc(SourceLoc::new(self.out.sites.len() as u32));
        let Lowering { site_kind: kind, span, trail, origin, scope, .. } = *self;
        self.out.sites.push(Site { kind, span, trail, roots, origin, scope });
    }

    /// For going back to the current site, when more code is added to an edge.
    pub fn current_site(&self) -> SourceLoc {
        match self.options.keep_sites {
            true => SourceLoc::new(self.out.sites.len() as u32 - 1),
            false => SourceLoc::default(),
        }
    }

    /// Emits a call or a switch, with a site to itself. `roots` gives it a row in the frame table.
    pub fn transfer<T>(
        &mut self,
        transfer: Transfer,
        mut roots: Option<Vec<u32>>,
        emit: impl FnOnce(&mut Self) -> T,
    ) -> T {
        roots.iter_mut().for_each(|roots| roots.extend(0..self.function.slots_in(self.scope)));
        self.out.transfers.insert(self.out.sites.len() as u32, transfer);
        self.push_site(roots);
        let result = emit(self);
        self.clif.set_srcloc(SourceLoc::default());
        self.begin_site(self.site_kind, self.span);
        result
    }

    /// Where paths meet, only the variables of the shallowest scope are set on all of them.
    pub fn bequeath(&mut self, targets: &[BlockId]) {
        if !self.options.keep_sites {
            return;
        }
        let depth = |scope| self.function.slots_in(scope);
        for &target in targets {
            if self.inherited[target].is_none_or(|(_, other)| depth(self.scope) <= depth(other)) {
                self.inherited[target] = Some((self.span, self.scope));
            }
        }
    }

    pub fn keep(&mut self, local: Local, value: Operand) {
        let (value, slot) = (self.value(value), self.function.locals[local].slot);
        let offset = slot as i32 * WORD as i32;
        self.clif.ins().stack_store(types::I64, value, self.out.root_area, offset);
    }
}
