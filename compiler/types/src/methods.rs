//! The rows of objects: chains of fields, each of which is public, private or absent.

use mlc_base::{HashMap, Symbol};

use crate::store::Change;
use crate::*;

/// The private method that keeps the self type of a class open while the class is checked.
pub const DUMMY_METHOD: &str = "*dummy method*";

/// How many fields are searched one by one.
const SHORT_ROW: usize = 32;

/// The fields of a long row, as far as it went when it was last searched.
pub(crate) struct MethodIndex {
    methods: HashMap<Symbol, Method>,
    rest: TypeId,
}

impl Types {
    /// Of an `Object` or a chain of fields: those not absent, sorted by name, and the row's end.
    pub fn methods(&self, mut ty: TypeId) -> (Vec<Method>, TypeId) {
        if let TypeKind::Object(fields, _) = self.kind_ref(ty) {
            ty = *fields;
        }
        let mut methods = Vec::new();
        while let TypeKind::Field(method, rest) = self.kind_ref(ty) {
            if self.is_present(*method) {
                methods.push(*method);
            }
            ty = *rest;
        }
        methods.sort_by_key(|method| method.name);
        (methods, self.repr(ty))
    }

    /// The chain of `Field`s.
    pub fn method_chain(&mut self, level: Level, methods: &[Method], rest: TypeId) -> TypeId {
        let link = |rest, method: &Method| self.new_type_at(level, TypeKind::Field(*method, rest));
        methods.iter().rev().fold(rest, link)
    }

    pub fn new_private_method(&mut self) -> MethodCell {
        let cell = MethodCell(self.method_cells.len() as u32);
        self.method_cells.push(cell);
        cell
    }

    pub(crate) fn method_root(&self, mut cell: MethodCell) -> MethodCell {
        while self.method_cells[cell.0 as usize] != cell {
            cell = self.method_cells[cell.0 as usize];
        }
        cell
    }

    pub fn method_state(&self, cell: MethodCell) -> MethodState {
        match self.method_root(cell) {
            MethodCell::PUBLIC => MethodState::Public,
            MethodCell::ABSENT => MethodState::Absent,
            _ => MethodState::Private,
        }
    }

    /// Makes a private method's state that of `to`.
    pub fn link_method(&mut self, private: MethodCell, to: MethodCell) {
        let (private, to) = (self.method_root(private), self.method_root(to));
        if self.method_state(private) == MethodState::Private {
            self.record(Change::Method(private));
            self.method_cells[private.0 as usize] = to;
        }
    }

    /// The field of a chain that has this name and is not absent, or else the end of the chain.
    pub(crate) fn find_method(&mut self, mut row: TypeId, name: Symbol) -> Result<Method, TypeId> {
        for _ in 0..SHORT_ROW {
            match *self.kind_ref(row) {
                TypeKind::Field(method, _) if method.name == name && self.is_present(method) => {
                    return Ok(method);
                }
                TypeKind::Field(_, rest) => row = rest,
                _ => return Err(row),
            }
        }
        let empty = MethodIndex { methods: HashMap::default(), rest: row };
        let mut index = self.method_indexes.remove(&row).unwrap_or(empty);
        while let TypeKind::Field(method, rest) = *self.kind_ref(index.rest) {
            index.methods.extend(self.is_present(method).then_some((method.name, method)));
            index.rest = rest;
        }
        let found = index.methods.get(&name).copied().filter(|&method| self.is_present(method));
        let outcome = found.ok_or(index.rest);
        self.method_indexes.insert(row, index);
        outcome
    }

    pub fn is_present(&self, method: Method) -> bool {
        self.method_state(method.state) != MethodState::Absent
    }

    /// The name `#c` holds until the row is extended.
    pub(crate) fn is_valid_object_name(&self, name: &RowName) -> bool {
        use TypeKind::{Nil, Univar, Var};
        name.args.first().is_some_and(|&row| matches!(self.kind_ref(row), Var(_) | Univar(_) | Nil))
    }
}
