//! Records what each run of instructions came from, for frame tables, listings and debuggers.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::{InstBuilder, SourceLoc, types};
use mlc_abi::value::WORD;
use mlc_base::Span;
use mlc_closure::{BlockId, Local, Operand};

use super::Lowering;
use crate::code::{Site, SiteKind};

impl Lowering<'_> {
    /// Marks the instructions that follow as coming from one operation.
    pub fn begin_site(&mut self, kind: SiteKind, span: Span) {
        if !span.is_none() {
            self.span = span;
        }
        if self.options.keep_sites {
            self.push_site(kind, None);
        }
    }

    fn push_site(&mut self, kind: SiteKind, roots: Option<Vec<u32>>) {
        self.clif.set_srcloc(SourceLoc::new(self.out.sites.len() as u32));
        let Lowering { span, origin, scope, .. } = *self;
        self.out.sites.push(Site { kind, span, roots, origin, scope });
    }

    /// For going back to the current site, when more code is added to an edge.
    pub fn current_site(&self) -> SourceLoc {
        match self.options.keep_sites {
            true => SourceLoc::new(self.out.sites.len() as u32 - 1),
            false => SourceLoc::default(),
        }
    }

    /// Emits one call with its row in the frame table.
    pub fn with_roots<T>(
        &mut self,
        kind: SiteKind,
        mut roots: Vec<u32>,
        call: impl FnOnce(&mut Self) -> T,
    ) -> T {
        roots.extend(0..self.function.slots_in(self.scope));
        self.push_site(kind, Some(roots));
        let result = call(self);
        self.clif.set_srcloc(SourceLoc::default());
        self.begin_site(kind, self.span);
        result
    }

    /// Where paths meet, only the variables of the shallowest scope are set on all of them.
    pub fn bequeath(&mut self, targets: &[BlockId]) {
        if !self.options.keep_sites && self.options.debug.is_none() {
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
