//! Lists of items (structures, signatures and classes), with their documentation.

use mlc_base::Span;
use mlc_syntax::*;

use super::*;

/// The contents of an item, with the `%extension` that is to wrap it.
pub struct Item<T> {
    start: u32,
    extension: Option<Name>,
    pub value: T,
}

impl<T> Item<T> {
    pub fn map<U>(self, wrap: impl FnOnce(T) -> U) -> Item<U> {
        Item { start: self.start, extension: self.extension, value: wrap(self.value) }
    }

    pub fn into_group(self) -> Item<Vec<T>> {
        self.map(|first| vec![first])
    }
}

impl<T> Item<Vec<T>> {
    pub fn and(self, next: Item<T>) -> Self {
        self.map(|group| push(group, next.value))
    }
}

/// A member of a list in which documentation may float.
pub trait ListItem {
    fn floating(attribute: Attribute) -> Self;
    fn span(&mut self) -> &mut Span;
}

macro_rules! list_items {
    ($($item:ident: $kind:ident { $($field:ident)? })*) => {$(
        impl ListItem for $item {
            fn floating(attribute: Attribute) -> $item {
                let span = attribute.span;
                $item { kind: $kind::Attribute(attribute), span, $($field: vec![])? }
            }

            fn span(&mut self) -> &mut Span {
                &mut self.span
            }
        }
    )*};
}

list_items! {
    StructureItem: StructureItemKind {}
    SignatureItem: SignatureItemKind {}
    ClassField: ClassFieldKind { attributes }
    ClassTypeField: ClassTypeFieldKind { attributes }
}

fn text_items<T: ListItem>(text: Attributes) -> impl DoubleEndedIterator<Item = T> {
    text.into_iter().map(T::floating)
}

impl Context<'_> {
    /// Adds the documentation around `span` to `attributes`.
    pub fn docs(&self, span: Span, mut attributes: Attributes) -> Attributes {
        self.lexed.docs.add_item_docs(span, &mut attributes);
        attributes
    }

    /// Gives `make` the span and all the attributes of the declaration that `lead` starts.
    pub fn declare<T>(
        &self,
        mut lead: Lead,
        after: Attributes,
        make: impl FnOnce(Span, Attributes) -> T,
    ) -> Item<T> {
        let span = self.since(lead.start);
        lead.attributes.extend(after);
        self.document_member(span, lead.continues, &mut lead.attributes);
        Item { start: lead.start, extension: lead.extension, value: make(span, lead.attributes) }
    }

    /// Text that floats before an `and` goes to the declaration that it starts.
    fn document_member(&self, span: Span, continues: bool, attributes: &mut Attributes) {
        self.lexed.docs.add_item_docs(span, attributes);
        if continues {
            attributes.splice(..0, self.lexed.docs.floating(span.start));
        }
    }

    /// Ends a field of a class with its item attributes.
    pub fn documented<T: ListItem + Annotated>(
        &self,
        mut field: Box<T>,
        after: Attributes,
    ) -> Box<T> {
        let span = self.since(*field.span());
        *field.span() = span;
        field.attributes().extend(after);
        self.lexed.docs.add_item_docs(span, field.attributes());
        field
    }

    pub fn push_text<T: ListItem>(&self, mut items: Vec<T>, offset: u32) -> Vec<T> {
        items.extend(text_items(self.lexed.docs.floating(offset)));
        items
    }

    pub fn push_with_text<T: ListItem>(&self, items: Vec<T>, mut item: T) -> Vec<T> {
        push(self.push_text(items, item.span().start), item)
    }

    /// As `push_text`, for a structure that is built from its end.
    pub fn precede_with_text(&self, offset: u32, mut rest: Structure) -> Structure {
        rest.extend(text_items(self.lexed.docs.floating(offset)).rev());
        rest
    }

    pub fn precede(&self, item: StructureItem, rest: Structure) -> Structure {
        self.precede_with_text(item.span.start, push(rest, item))
    }

    /// Adds the text at both ends of a whole list, whose first token is at `start`.
    pub fn with_edge_text<T: ListItem>(&self, start: u32, mut items: Vec<T>) -> Vec<T> {
        let docs = &self.lexed.docs;
        if items.is_empty() {
            return text_items(docs.alone(self.end())).collect();
        }
        items.splice(..0, text_items(docs.after_opening(start)));
        items.extend(text_items(docs.before_closing(self.end())));
        items
    }

    pub fn evaluation(&self, expression: Expr, attributes: Attributes) -> Box<StructureItem> {
        let span = expression.span;
        self.lexed.docs.mark_neighbours(self.since(span));
        Box::new(StructureItem { kind: StructureItemKind::Eval(expression, attributes), span })
    }

    pub fn let_item(&self, bindings: Bindings) -> Box<StructureItem> {
        let Bindings { start, extension, rec_flag, mut list, .. } = bindings;
        for (index, binding) in list.iter_mut().enumerate() {
            self.document_member(binding.span, index > 0, &mut binding.attributes);
        }
        let value = StructureItemKind::Value(rec_flag, list);
        self.structure_item(Item { start, extension, value })
    }

    pub fn structure_item(&self, item: Item<StructureItemKind>) -> Box<StructureItem> {
        let span = self.since(item.start);
        let Some(name) = item.extension else {
            return Box::new(StructureItem { kind: item.value, span });
        };
        // Of the two items, ocamlopt takes the outer one for made up only around a `let`.
        let is_let = matches!(item.value, StructureItemKind::Value(..));
        let inner = StructureItem { kind: item.value, span: Span { ghost: !is_let, ..span } };
        let extension = Box::new(Extension { name, payload: Payload::Structure(vec![inner]) });
        let kind = StructureItemKind::Extension(extension, vec![]);
        Box::new(StructureItem { kind, span: Span { ghost: is_let, ..span } })
    }

    pub fn signature_item(&self, item: Item<SignatureItemKind>) -> Box<SignatureItem> {
        let span = self.since(item.start);
        let Some(name) = item.extension else {
            return Box::new(SignatureItem { kind: item.value, span });
        };
        let inner = SignatureItem { kind: item.value, span: span.ghost() };
        let extension = Box::new(Extension { name, payload: Payload::Signature(vec![inner]) });
        Box::new(SignatureItem { kind: SignatureItemKind::Extension(extension, vec![]), span })
    }
}
