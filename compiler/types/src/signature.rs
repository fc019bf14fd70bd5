//! Signatures, whose items are substituted or decoded one by one, when they are first read.

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

use mlc_base::{HashMap, Ident, Symbol, with_stack};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

use crate::interface::StoredFile;
use crate::strengthen::Strengthening;
use crate::*;

/// Cheap to clone. Read it with `Types::items`, which does the pending substitution or decoding.
#[derive(Clone)]
pub struct Signature(Rc<Lazy>);

struct Lazy {
    source: Source,
    outline: OnceCell<Outline>,
    items: OnceCell<List<Item>>,
}

pub(crate) enum Source {
    Items(List<Item>),
    Substituted(Signature, Subst, Rescope),
    Strengthened(Signature, Strengthening),
    Stored(Rc<StoredFile>, u32),
    /// Stands for a signature of an interface file while an item is encoded or decoded.
    Numbered(u32),
}

/// What is known of a signature before its items are.
pub(crate) struct Outline {
    pub layout: Rc<Layout>,
    pub binders: Rc<Binders>,
    /// For a substituted signature, the substitution together with the renaming of its binders.
    subst: Subst,
    /// For a stored one, where each item starts.
    offsets: Vec<u32>,
    items: Box<[OnceCell<Item>]>,
}

/// What a layout needs to know of an item.
#[derive(Serialize, Deserialize)]
pub(crate) struct Heading {
    pub ident: Ident,
    namespace: Namespace,
    has_field: bool,

    members: Vec<(Namespace, Symbol)>,
}

/// The names and run-time positions of the items, which substitution leaves alone.
#[derive(Default)]
pub(crate) struct Layout {
    /// The items that bind each name, in order.
    pub index: HashMap<(Namespace, Symbol), SmallVec<[u32; 2]>>,
    pub positions: Vec<u32>,
    /// The items that are modules or module types.
    modules: Vec<u32>,
    pub has_private_rows: bool,
}

/// The identifiers of the items.
pub(crate) struct Binders {
    pub idents: Vec<Ident>,
    /// By stamp; empty if the stamps are consecutive.
    indices: HashMap<u32, usize>,
}

impl Heading {
    pub fn of(item: &Item) -> Heading {
        let members = match &item.kind {
            ItemKind::Type(decl) => decl.member_names().collect(),
            _ => Vec::new(),
        };
        let (namespace, has_field) = (item.kind.namespace(), item.kind.has_field());
        Heading { ident: item.ident, namespace, has_field, members }
    }
}

impl Binders {
    pub fn new(idents: Vec<Ident>) -> Rc<Binders> {
        let mut indices = HashMap::default();
        if idents.windows(2).any(|pair| pair[0].stamp + 1 != pair[1].stamp) {
            indices.extend(idents.iter().map(|ident| ident.stamp).zip(0..));
        }
        Rc::new(Binders { idents, indices })
    }

    pub fn index_of(&self, ident: Ident) -> Option<usize> {
        if !self.indices.is_empty() {
            return self.indices.get(&ident.stamp).copied();
        }
        let index = ident.stamp.checked_sub(self.idents.first()?.stamp)? as usize;
        (index < self.idents.len()).then_some(index)
    }
}

impl Outline {
    fn new(layout: Rc<Layout>, binders: Rc<Binders>) -> Outline {
        let items = binders.idents.iter().map(|_| OnceCell::new()).collect();
        Outline { layout, binders, subst: Subst::default(), offsets: Vec::new(), items }
    }

    fn from_headings(headings: Vec<Heading>) -> Outline {
        let mut layout = Layout::default();
        layout.index.reserve(headings.len());
        let mut position = 0;
        for (heading, index) in headings.iter().zip(0..) {
            layout.positions.push(position);
            position += u32::from(heading.has_field);
            match heading.namespace {
                Namespace::Module | Namespace::ModuleType => layout.modules.push(index),
                Namespace::Type => {
                    layout.has_private_rows |= heading.ident.name.ends_with(ROW_SUFFIX)
                }
                _ => {}
            }
            let own = (heading.namespace, heading.ident.name);
            for &name in heading.members.iter().chain([&own]) {
                layout.index.entry(name).or_default().push(index);
            }
        }
        Outline::new(Rc::new(layout), Binders::new(headings.iter().map(|h| h.ident).collect()))
    }
}

impl Signature {
    pub fn new(items: Vec<Item>) -> Signature {
        Signature::from_source(Source::Items(items.into()))
    }

    pub(crate) fn from_source(source: Source) -> Signature {
        Signature(Rc::new(Lazy { source, outline: OnceCell::new(), items: OnceCell::new() }))
    }

    /// Whether both are one signature in memory.
    pub fn is_same(&self, other: &Signature) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn number(&self) -> Option<u32> {
        match self.0.source {
            Source::Numbered(number) => Some(number),
            _ => None,
        }
    }

    pub(crate) fn outline(&self, types: &mut Types) -> &Outline {
        self.0.outline.get_or_init(|| match &self.0.source {
            Source::Items(items) => Outline::from_headings(items.iter().map(Heading::of).collect()),
            Source::Numbered(_) => Outline::from_headings(Vec::new()),
            Source::Stored(file, number) => {
                let (headings, offsets) = types.decode_headings(file, *number);
                Outline { offsets, ..Outline::from_headings(headings) }
            }
            Source::Strengthened(base, _) => {
                let base = with_stack(|| base.outline(types));
                Outline::new(base.layout.clone(), base.binders.clone())
            }
            Source::Substituted(base, subst, scope) => {
                let base = with_stack(|| base.outline(types));
                let renamed = base.binders.idents.iter().map(|&ident| types.rename(ident, *scope));
                let binders = Binders::new(renamed.collect());
                let subst = subst.renaming(base.binders.clone(), binders.clone());
                Outline { subst, ..Outline::new(base.layout.clone(), binders) }
            }
        })
    }

    pub(crate) fn item(&self, types: &mut Types, index: usize) -> &Item {
        if let Source::Items(items) = &self.0.source {
            return &items[index];
        }
        let outline = self.outline(types);
        let ident = outline.binders.idents[index];
        outline.items[index].get_or_init(|| match &self.0.source {
            Source::Substituted(base, _, scope) => {
                let item = with_stack(|| base.item(types, index));
                let kind = types.substitute_item_in(&outline.subst, *scope, &item.kind);
                Item { ident, kind, group: item.group }
            }
            Source::Strengthened(base, strengthening) => {
                let item = with_stack(|| base.item(types, index));
                Item { kind: strengthening.apply(types, base, item), ..*item }
            }
            Source::Stored(file, _) => types.decode_item(file, ident, outline.offsets[index]),
            Source::Items(_) | Source::Numbered(_) => unreachable!("they have no pending item"),
        })
    }
}

impl Types {
    pub fn items(&mut self, signature: &Signature) -> List<Item> {
        if let Source::Items(items) = &signature.0.source {
            return items.clone();
        }
        let read_all = || {
            let count = signature.outline(self).items.len();
            (0..count).map(|index| signature.item(self, index).clone()).collect()
        };
        signature.0.items.get_or_init(read_all).clone()
    }

    /// Only the modules and module types, with no work on the other items.
    pub fn module_items(&mut self, signature: &Signature) -> Vec<Item> {
        let indices = &signature.outline(self).layout.modules;
        indices.iter().map(|&index| signature.item(self, index as usize).clone()).collect()
    }

    /// The index of the last item that binds `name`, with no work on any item.
    pub fn item_index(
        &mut self,
        signature: &Signature,
        namespace: Namespace,
        name: Symbol,
    ) -> Option<usize> {
        Some(*signature.outline(self).layout.index.get(&(namespace, name))?.last()? as usize)
    }

    /// That item, with no work on the others.
    pub fn item_named(
        &mut self,
        signature: &Signature,
        namespace: Namespace,
        name: Symbol,
    ) -> Option<Item> {
        let index = self.item_index(signature, namespace, name)?;
        Some(signature.item(self, index).clone())
    }
}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0.source {
            Source::Items(items) => items.fmt(f),
            _ => f.write_str("<pending signature>"),
        }
    }
}

impl Serialize for Signature {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let unnumbered = || serde::ser::Error::custom("a signature has no number");
        self.number().ok_or_else(unnumbered)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Signature {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u32::deserialize(deserializer).map(Source::Numbered).map(Signature::from_source)
    }
}
