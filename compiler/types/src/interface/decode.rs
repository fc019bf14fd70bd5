//! Reading an interface, piece by piece. The checksum turns damage into an error at the outset.

use std::cell::Cell;
use std::rc::Rc;

use mlc_base::{Diagnostic, HashMap, Ident, Span, with_stack};
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::{FAMILY, Header, StoredItem, VERSION};
use crate::map::Mapper;
use crate::signature::{Heading, Source};
use crate::*;

pub(crate) struct StoredFile {
    pub(super) file: InterfaceFile,
    pub(super) header: Header,
    body_start: usize,
    /// What turns the file's identifiers into those of this compilation.
    stamp_offset: u32,
    paths: Vec<Cell<Option<Path>>>,
}

fn damaged(file: &InterfaceFile) -> String {
    format!("The compiled interface {} is damaged or cut short: rebuild it", file.file_name)
}

impl StoredFile {
    pub(super) fn open(types: &mut Types, file: InterfaceFile) -> Result<StoredFile, String> {
        let name = &file.file_name;
        if [FAMILY, VERSION].concat().starts_with(&file.bytes) {
            return Err(damaged(&file));
        }
        let Some(rest) = file.bytes.strip_prefix(FAMILY) else {
            return Err(format!("{name} is not an interface compiled by mlc: rebuild it with mlc"));
        };
        let Some(rest) = rest.strip_prefix(VERSION) else {
            return Err(format!("{name} was compiled by another version of mlc: rebuild it"));
        };
        let (header, body): (Header, _) = (rest.split_first_chunk())
            .filter(|(checksum, contents)| xxh3_64(contents).to_le_bytes() == **checksum)
            .and_then(|(_, contents)| postcard::take_from_bytes(contents).ok())
            .ok_or_else(|| damaged(&file))?;
        let body_start = file.bytes.len() - body.len();
        let stamp_offset = types.stamps.reserve(header.directory.ident_count);
        let paths = vec![Cell::new(None); header.directory.paths.len()];
        Ok(StoredFile { file, header, body_start, stamp_offset, paths })
    }

    fn read<T: DeserializeOwned>(&self, types: &mut Types, offset: Option<u32>) -> Option<T> {
        let bytes =
            offset.and_then(|offset| self.file.bytes.get(self.body_start + offset as usize..));
        let value = bytes.and_then(|bytes| postcard::from_bytes(bytes).ok());
        if value.is_none() {
            types.fail(Diagnostic::error(Span::NONE, damaged(&self.file)));
        }
        value
    }

    fn ident(&self, ident: Ident) -> Ident {
        if ident.is_unit() {
            ident
        } else {
            Ident { stamp: ident.stamp + self.stamp_offset, ..ident }
        }
    }
}

impl Types {
    /// The headings of a signature's items, and where the items start.
    pub(crate) fn decode_headings(
        &mut self,
        file: &StoredFile,
        signature: u32,
    ) -> (Vec<Heading>, Vec<u32>) {
        let offset = file.header.directory.signatures.get(signature as usize).copied();
        let (mut headings, offsets): (Vec<Heading>, _) =
            file.read(self, offset).unwrap_or_default();
        headings.iter_mut().for_each(|heading| heading.ident = file.ident(heading.ident));
        (headings, offsets)
    }

    pub(crate) fn decode_item(&mut self, file: &Rc<StoredFile>, ident: Ident, offset: u32) -> Item {
        let Some(StoredItem { nodes, kind, group }) = file.read(self, Some(offset)) else {
            let decl = TypeDecl::new_abstract(List::new(), Meta::NONE);
            return Item::new(ident, ItemKind::Type(Rc::new(decl)));
        };
        let first_node = self.nodes.len() as u32;
        let mut decoder =
            Decoder { types: self, file, first_node, private_methods: HashMap::default() };
        for node in &nodes {
            let kind = match node {
                TypeKind::Variant(row) => {
                    decoder.types.tag_hashes.record(row);
                    let more = decoder.ty(row.more);
                    TypeKind::Variant(Rc::new(
                        decoder.row(row, more, |this, _| this.types.new_tag_cell()),
                    ))
                }
                other => decoder.kind(other),
            };
            decoder.types.new_type_at(GENERIC, kind);
        }
        Item { ident, kind: decoder.item(&kind), group }
    }
}

struct Decoder<'a> {
    types: &'a mut Types,
    file: &'a Rc<StoredFile>,
    first_node: u32,
    private_methods: HashMap<MethodCell, MethodCell>,
}

impl Mapper for Decoder<'_> {
    fn ty(&mut self, ty: TypeId) -> TypeId {
        TypeId(self.first_node + ty.0)
    }

    fn path(&mut self, _: Namespace, path: Path) -> Path {
        let Some(index) = (path.0 as usize).checked_sub(predefined::TYPES.len()) else {
            return path;
        };
        if let Some(known) = self.file.paths[index].get() {
            return known;
        }
        let kind = with_stack(|| match self.file.header.directory.paths[index] {
            PathKind::Ident(ident) => PathKind::Ident(self.file.ident(ident)),
            other => other.map(|inner| self.path(Namespace::Module, inner)),
        });
        let path = self.types.path(kind);
        self.file.paths[index].set(Some(path));
        path
    }

    fn method_cell(&mut self, cell: MethodCell) -> MethodCell {
        match cell {
            MethodCell::PUBLIC | MethodCell::ABSENT => cell,
            _ => {
                *self.private_methods.entry(cell).or_insert_with(|| self.types.new_private_method())
            }
        }
    }

    fn module_type(&mut self, ty: &ModuleType) -> ModuleType {
        with_stack(|| match ty {
            ModuleType::Signature(signature) => {
                let source =
                    Source::Stored(self.file.clone(), signature.number().unwrap_or(u32::MAX));
                ModuleType::Signature(Signature::from_source(source))
            }
            other => self.outer_module_type(other, |this, ident| this.file.ident(ident)),
        })
    }
}
