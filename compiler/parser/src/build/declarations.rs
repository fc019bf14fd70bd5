//! Declarations of types, exceptions and values.

use mlc_base::{Span, Symbol};
use mlc_syntax::*;

use super::*;
use crate::lexer::Token;

pub const INVARIANT: (Variance, Injectivity) = (Variance::NoVariance, Injectivity::NoInjectivity);

/// `type nonrec ('a, 'b)`
pub struct TypeHead {
    pub lead: Box<Lead>,
    pub nonrec: Option<Token>,
    pub params: Vec<TypeParam>,
}

impl TypeHead {
    pub fn without_nonrec(self) -> Fallible<TypeHead> {
        match self.nonrec {
            Some(keyword) => fail(syntax_error(keyword.span(), "`nonrec` has no meaning here")),
            None => Ok(self),
        }
    }
}

/// What follows the name of a type.
pub struct TypeBody {
    pub manifest: Option<Type>,
    pub private: PrivateFlag,
    pub kind: TypeKind,
    pub constraints: Vec<(CoreType, CoreType, Span)>,
    pub attributes: Attributes,
}

impl TypeBody {
    pub fn new(manifest: Option<Type>, private: Option<Token>, kind: TypeKind) -> Box<TypeBody> {
        let private = if private.is_some() { PrivateFlag::Private } else { PrivateFlag::Public };
        Box::new(TypeBody { manifest, private, kind, constraints: vec![], attributes: vec![] })
    }
}

impl Default for TypeBody {
    fn default() -> TypeBody {
        *TypeBody::new(None, None, TypeKind::Abstract)
    }
}

pub struct TypeGroup {
    pub rec_flag: RecFlag,
    pub item: Item<Vec<TypeDeclaration>>,
}

pub fn constructor_shape(
    vars: Option<Vec<Name>>,
    args: Option<ConstructorArguments>,
    result: Option<Type>,
) -> Box<ExtensionConstructorKind> {
    let args = args.unwrap_or(ConstructorArguments::Tuple(vec![]));
    Box::new(ExtensionConstructorKind::Decl { vars: vars.unwrap_or_default(), args, result })
}

impl Context<'_> {
    pub fn first_type(&self, head: TypeHead, name: Name, body: TypeBody) -> Box<TypeGroup> {
        let rec_flag = head.nonrec.map_or(RecFlag::Recursive, |_| RecFlag::Nonrecursive);
        let item = self.type_declaration(*head.lead, head.params, name, body).into_group();
        Box::new(TypeGroup { rec_flag, item })
    }

    pub fn next_type(
        &self,
        mut group: Box<TypeGroup>,
        lead: Lead,
        params: Vec<TypeParam>,
        name: Name,
        body: TypeBody,
    ) -> Box<TypeGroup> {
        group.item.value.push(self.type_declaration(lead, params, name, body).value);
        group
    }

    fn type_declaration(
        &self,
        lead: Lead,
        params: Vec<TypeParam>,
        name: Name,
        body: TypeBody,
    ) -> Item<TypeDeclaration> {
        let TypeBody { manifest, private, kind, constraints, attributes } = body;
        let manifest = manifest.map(|ty| *ty);
        self.declare(lead, attributes, |span, attributes| TypeDeclaration {
            name,
            params,
            constraints,
            kind,
            private,
            manifest,
            attributes,
            span,
        })
    }

    /// Reads marks such as `+!`, which may be one token or two.
    pub fn variance(&self, tokens: &[Token]) -> Fallible<(Variance, Injectivity)> {
        let marks: Vec<u8> = tokens.iter().flat_map(|&token| self.text(token)).copied().collect();
        let (signs, injectivity) = match marks.as_slice() {
            [b'!', signs @ ..] | [signs @ .., b'!'] => (signs, Injectivity::Injective),
            signs => (signs, Injectivity::NoInjectivity),
        };
        let variance = match signs {
            b"" => Variance::NoVariance,
            b"+" => Variance::Covariant,
            b"-" => Variance::Contravariant,
            b"+-" | b"-+" => Variance::Bivariant,
            _ => return fail(syntax_error(tokens[0].span(), "expected `+`, `-`, `!` or a name")),
        };
        Ok((variance, injectivity))
    }

    pub fn label_declaration(
        &self,
        mut label: LabelDeclaration,
        end: Option<FieldEnd>,
    ) -> LabelDeclaration {
        self.end_field(&mut label.span, &mut label.attributes, end);
        label
    }

    pub fn extension_constructor(
        &self,
        name: Name,
        kind: Box<ExtensionConstructorKind>,
        attributes: Attributes,
    ) -> Box<ExtensionConstructor> {
        Box::new(ExtensionConstructor {
            name,
            kind: *kind,
            span: self.since(name.span),
            attributes,
        })
    }

    pub fn alternative(
        &self,
        bar: Option<Token>,
        mut constructor: ExtensionConstructor,
    ) -> ExtensionConstructor {
        constructor.span.start = bar.map_or(constructor.span.start, |bar| bar.start);
        self.lexed.docs.add_label_doc(constructor.span.end, &mut constructor.attributes);
        constructor
    }

    pub fn type_extension(
        &self,
        head: Box<TypeHead>,
        path: Lid,
        private: PrivateFlag,
        constructors: Vec<ExtensionConstructor>,
        after: Attributes,
    ) -> Fallible<Item<Box<TypeExtension>>> {
        let TypeHead { lead, params, .. } = head.without_nonrec()?;
        Ok(self.declare(*lead, after, |span, attributes| {
            Box::new(TypeExtension { path, params, constructors, private, span, attributes })
        }))
    }

    /// Documentation, and the attributes after the keyword, go to the constructor.
    pub fn exception(
        &self,
        lead: Lead,
        constructor: ExtensionConstructor,
        after: Attributes,
    ) -> Item<Box<TypeException>> {
        let ExtensionConstructor { name, kind, span: own, attributes } = constructor;
        self.declare(lead, attributes, |span, attributes| {
            let is_rebinding = matches!(kind, ExtensionConstructorKind::Rebind(_));
            let own = if is_rebinding { span } else { span.to(own) };
            let constructor = ExtensionConstructor { name, kind, span: own, attributes };
            Box::new(TypeException { constructor, span, attributes: after })
        })
    }

    pub fn value_description(
        &self,
        lead: Lead,
        name: Name,
        ty: CoreType,
        strings: Vec<Token>,
        after: Attributes,
    ) -> Item<Box<ValueDescription>> {
        let literals = strings.iter().map(|token| &self.lexed.strings[token.value as usize]);
        let primitive =
            literals.map(|literal| Symbol::new(&String::from_utf8_lossy(&literal.bytes))).collect();
        self.declare(lead, after, |span, attributes| {
            Box::new(ValueDescription { name, ty, primitive, attributes, span })
        })
    }
}

pub fn constructor_declarations(list: Vec<ExtensionConstructor>) -> Vec<ConstructorDeclaration> {
    let convert = |ExtensionConstructor { name, kind, span, attributes }| match kind {
        ExtensionConstructorKind::Decl { vars, args, result } => {
            let result = result.map(|ty| *ty);
            ConstructorDeclaration { name, vars, args, result, span, attributes }
        }
        ExtensionConstructorKind::Rebind(_) => unreachable!("only extensions rebind"),
    };
    list.into_iter().map(convert).collect()
}
