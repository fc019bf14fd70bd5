//! Types, declarations and signatures as text, in the notation of `ocamlopt -i`.

mod class;
mod decl;
mod doc;
mod explain;
mod module;
mod names;
mod ty;

use mlc_base::{Diagnostic, HashMap, Ident, Span, Symbol};
use names::Variables;
use ty::Precedence;

use crate::*;

/// How many nodes of one item are printed: as text, a graph can be exponentially larger.
const NODES_IN_MESSAGE: usize = 2_000;
const NODES_IN_LISTING: usize = 1_000_000;

/// The state of one message or one listing.
struct Writer<'a> {
    types: &'a mut Types,
    /// Decides which names are shadowed; it grows with the items of a signature.
    env: Env,
    /// Whether variables that are not generic print as weak.
    shows_weak: bool,
    node_limit: usize,
    is_abridged: bool,
    variables: Variables,
    /// Identifiers met that `env` does not bind, to tell those of one name apart.
    strangers: HashMap<Symbol, Vec<Ident>>,
}

impl Types {
    fn writer(&mut self, env: Env, shows_weak: bool) -> Writer<'_> {
        let (variables, strangers) = Default::default();
        let (node_limit, is_abridged) = (NODES_IN_MESSAGE, false);
        Writer { types: self, env, shows_weak, node_limit, is_abridged, variables, strangers }
    }

    pub fn show_type(&mut self, env: Env, ty: TypeId) -> String {
        self.writer(env, false).whole_type(ty).render()
    }

    /// With the variables that are not generic shown as weak.
    pub fn show_scheme(&mut self, env: Env, ty: TypeId) -> String {
        self.writer(env, true).whole_type(ty).render()
    }

    /// With one naming of the variables.
    pub fn show_types(&mut self, env: Env, types: &[TypeId]) -> Vec<String> {
        let mut writer = self.writer(env, false);
        types.iter().for_each(|&ty| writer.reserve_names(ty));
        types.iter().map(|&ty| writer.whole_type(ty).render()).collect()
    }

    pub fn show_path(&mut self, env: Env, namespace: Namespace, path: Path) -> String {
        self.writer(env, false).path(namespace, path)
    }

    pub fn show_item(&mut self, env: Env, item: &Item) -> String {
        let group =
            if matches!(item.kind, ItemKind::Module(_)) { Group::Alone } else { Group::First };
        let item = match &item.kind {
            ItemKind::Extension(_) => item.clone(),
            _ => Item { group, ..item.clone() },
        };
        let mut writer = self.writer(env, true);
        writer.bind(&item);
        writer.item(&item).render()
    }

    pub fn show_module_type(&mut self, env: Env, ty: &ModuleType) -> String {
        self.writer(env, true).module_type(ty).render()
    }

    pub fn show_class_type(&mut self, env: Env, ty: &ClassType) -> String {
        let mut writer = self.writer(env, true);
        writer.prepare_class(&[], ty);
        writer.class_type(&[], ty).render()
    }

    /// The output of `-i`; each line ends with a newline.
    pub fn show_signature(
        &mut self,
        env: Env,
        signature: &Signature,
    ) -> Result<String, Box<Diagnostic>> {
        let mut writer = Writer { node_limit: NODES_IN_LISTING, ..self.writer(env, true) };
        let items = writer.signature(signature);
        if writer.is_abridged {
            return Err(Diagnostic::error(Span::NONE, "A type here is too large to print"));
        }
        let text = items.into_iter().map(|item| item.render() + "\n").collect();
        self.take_fatal_error().map_or(Ok(text), Err)
    }
}

impl Writer<'_> {
    /// A type on its own, with names that earlier ones of this writer have used.
    fn whole_type(&mut self, ty: TypeId) -> doc::Doc {
        self.variables.forget_aliases();
        self.prepare(ty);
        self.ty(ty, Precedence::Alias)
    }
}
