//! Writing an interface. Nodes, paths and identifiers are numbered in the order met, so the
//! bytes depend on the signature alone.

use std::rc::Rc;

use mlc_base::{Diagnostic, HashMap, Ident, IndexSet, Span, with_stack};
use serde::Serialize;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{Directory, FAMILY, Header, StoredItem, VERSION};
use crate::map::Mapper;
use crate::signature::{Heading, Source};
use crate::*;

/// Nested module types can stand for exponentially many.
const MAX_SIGNATURES: usize = 250_000;

struct Encoder<'a> {
    types: &'a mut Types,
    body: Vec<u8>,
    idents: IndexSet<Ident>,
    paths: IndexSet<PathKind>,
    signatures: Vec<u32>,
    item: ItemNodes,
}

#[derive(Default)]
struct ItemNodes {
    nodes: Vec<TypeKind>,
    numbers: HashMap<TypeId, TypeId>,
    /// By row variable.
    variants: HashMap<TypeId, TypeId>,
    private_methods: IndexSet<MethodCell>,
}

fn append(bytes: &mut Vec<u8>, value: &impl Serialize) -> u32 {
    let offset = bytes.len() as u32;
    postcard::to_io(value, bytes).expect("every signature is numbered, and memory takes any write");
    offset
}

impl Types {
    /// The `.cmi` of this unit. `alerts` are the unit's own, from `[@@@alert ...]`.
    pub fn encode_interface(
        &mut self,
        signature: &Signature,
        alerts: &[Alert],
        opaque: bool,
    ) -> Result<Interface, Box<Diagnostic>> {
        let unit = self.unit_name();
        let (body, idents, paths, signatures, item) = Default::default();
        let mut encoder = Encoder { types: self, body, idents, paths, signatures, item };
        encoder.signature(signature);
        let Encoder { body, idents, paths, signatures, .. } = encoder;
        self.take_fatal_error().map_or(Ok(()), Err)?;
        let (ident_count, paths) = (idents.len() as u32, paths.into_iter().collect());
        let directory =
            Directory { unit, opaque, alerts: alerts.to_vec(), ident_count, paths, signatures };

        let mut covered = body.clone();
        append(&mut covered, &directory);
        let digest = xxh3_128(&covered);
        let imports = self.imports().into_iter().filter(|import| import.0 != unit);
        let imports = imports.map(|(unit, digest)| (unit, digest.to_le_bytes())).collect();
        let mut contents = Vec::new();
        append(&mut contents, &Header { digest: digest.to_le_bytes(), imports, directory });
        contents.extend(body);
        let bytes = [FAMILY, VERSION, &xxh3_64(&contents).to_le_bytes(), &contents].concat();
        Ok(Interface { bytes, digest })
    }
}

impl Encoder<'_> {
    fn ident(&mut self, ident: Ident) -> Ident {
        if ident.is_unit() {
            return ident;
        }
        Ident { stamp: self.idents.insert_full(ident).0 as u32 + 1, name: ident.name }
    }

    /// Returns its number.
    fn signature(&mut self, signature: &Signature) -> u32 {
        if self.signatures.len() > MAX_SIGNATURES {
            let message =
                format!("This interface is too large: it has over {MAX_SIGNATURES} signatures");
            self.types.fail(Diagnostic::error(Span::NONE, message));
            return 0;
        }
        let items = self.types.items(signature);
        let heading = |item| {
            let mut heading = Heading::of(item);
            heading.ident = self.ident(heading.ident);
            heading
        };
        let headings: Vec<_> = items.iter().map(heading).collect();
        let offsets: Vec<_> = items.iter().map(|item| self.store_item(item)).collect();
        self.signatures.push(append(&mut self.body, &(headings, offsets)));
        self.signatures.len() as u32 - 1
    }

    fn store_item(&mut self, item: &Item) -> u32 {
        let kind = self.item(&item.kind);
        let nodes = std::mem::take(&mut self.item).nodes;
        append(&mut self.body, &StoredItem { nodes, kind, group: item.group })
    }
}

impl Mapper for Encoder<'_> {
    fn ty(&mut self, ty: TypeId) -> TypeId {
        let ty = self.types.repr(ty);
        if let Some(&number) = self.item.numbers.get(&ty) {
            return number;
        }
        let number = TypeId(self.item.nodes.len() as u32);
        let row = self.types.row(ty);
        if let Some(row) = row.as_ref().filter(|row| self.types.is_var(row.more)) {
            let first = *self.item.variants.entry(row.more).or_insert(number);
            if first != number {
                return first;
            }
        }
        self.item.numbers.insert(ty, number);
        self.item.nodes.push(TypeKind::Nil);
        self.item.nodes[number.0 as usize] = with_stack(|| match row {
            Some(row) => {
                let more = self.ty(row.more);
                TypeKind::Variant(Rc::new(self.row(&row, more, |_, _| TagCell(0))))
            }
            None => self.kind(&self.types.kind(ty)),
        });
        number
    }

    fn path(&mut self, _: Namespace, path: Path) -> Path {
        if path.is_predefined() {
            return path;
        }
        let kind = with_stack(|| match self.types.path_kind(path) {
            PathKind::Ident(ident) => PathKind::Ident(self.ident(ident)),
            other => other.map(|inner| self.path(Namespace::Module, inner)),
        });
        Path((predefined::TYPES.len() + self.paths.insert_full(kind).0) as u32)
    }

    fn method_cell(&mut self, cell: MethodCell) -> MethodCell {
        let root = self.types.method_root(cell);
        if self.types.method_state(root) != MethodState::Private {
            return root;
        }
        MethodCell(MethodCell::ABSENT.0 + 1 + self.item.private_methods.insert_full(root).0 as u32)
    }

    fn module_type(&mut self, ty: &ModuleType) -> ModuleType {
        with_stack(|| match ty {
            ModuleType::Signature(signature) => ModuleType::Signature(Signature::from_source(
                Source::Numbered(self.signature(signature)),
            )),
            other => self.outer_module_type(other, Self::ident),
        })
    }
}
