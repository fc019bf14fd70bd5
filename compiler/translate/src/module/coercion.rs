//! Rebuilds a module with the layout of another signature.

use mlc_base::{Span, with_stack};
use mlc_lambda::{Binder, Lambda, Mutability, Shape};
use mlc_typedtree::{Coercion, FieldSource, StructureCoercion};
use mlc_types::{Address, Namespace};

use crate::Translator;
use crate::builtin::Declared;

/// Where the field at each position of the old module lies.
pub(super) type Source<'a> = &'a dyn Fn(u32) -> Address;

pub(super) fn module_block(fields: Vec<Lambda>) -> Lambda {
    Lambda::block(0, Mutability::Immutable, fields, Span::NONE)
}

impl Translator<'_> {
    pub(super) fn coerce(&mut self, module: Lambda, coercion: &Coercion) -> Lambda {
        with_stack(|| match coercion {
            Coercion::Identity => module,
            Coercion::Structure(coercion) => self.with_variable("let", module, |this, root| {
                this.coerced_block(coercion, &|position| Address { root, fields: vec![position] })
            }),
            Coercion::Functor(_) => self.with_variable("let", module, |this, functor| {
                this.coerced_functor(Lambda::Variable(functor), coercion)
            }),
        })
    }

    fn coerced_functor(&mut self, functor: Lambda, coercion: &Coercion) -> Lambda {
        let Coercion::Functor(parts) = coercion else { return functor };
        let parameter = self.fresh("funarg");
        let argument = self.coerce(Lambda::Variable(parameter), &parts.0);
        let result = self.coerce(functor.apply([argument], Span::NONE), &parts.1);
        let mut stub = self.stub(vec![Binder::any(parameter)], result, Span::NONE);
        stub.attributes.is_functor = true;
        Lambda::Function(stub)
    }

    pub(super) fn coerced_block(&mut self, coercion: &StructureCoercion, source: Source) -> Lambda {
        self.with_submodules(coercion, source, |this| {
            module_block(coercion.fields.iter().map(|it| this.coerced_field(it, source)).collect())
        })
    }

    /// Lets the aliases that `contents` meets find the submodules of the old module.
    pub(super) fn with_submodules<R>(
        &mut self,
        coercion: &StructureCoercion,
        source: Source,
        contents: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let mut hidden = Vec::new();
        for &(ident, position) in &coercion.modules {
            let address = source(position);
            if address.root != ident {
                hidden.push((ident, self.places.insert(ident, address)));
            }
        }
        let result = contents(self);
        for (ident, place) in hidden {
            match place {
                Some(place) => self.places.insert(ident, place),
                None => self.places.remove(&ident),
            };
        }
        result
    }

    pub(super) fn coerced_field(&mut self, field: &FieldSource, source: Source) -> Lambda {
        match field {
            FieldSource::Field(position, coercion) => {
                let address = source(*position);
                let value = self.access(address.root, &address.fields, Shape::Any);
                self.coerce(value, coercion)
            }
            &FieldSource::Primitive { ref primitive, ty, env, span } => {
                self.primitive_value(Declared { primitive, ty, env, span })
            }
            FieldSource::Alias { path, env, coercion } => {
                let module = self.path(*env, Namespace::Module, *path, Shape::Block, Span::NONE);
                self.coerce(module, coercion)
            }
        }
    }
}
