//! Environments against a naive model, and interfaces through their bytes.

use std::rc::Rc;

use mlc_base::{Ident, Span, Symbol};
use mlc_syntax::Longident;
use mlc_types::*;

struct Files(Vec<(&'static str, Vec<u8>)>);

impl Loader for Files {
    fn load(&self, unit: Symbol) -> Result<Option<InterfaceFile>, String> {
        let file = self.0.iter().find(|file| unit == file.0);
        Ok(file.map(|(name, bytes)| InterfaceFile {
            file_name: format!("{name}.cmi"),
            bytes: bytes.clone().into(),
        }))
    }
}

fn store(unit: &str, files: Vec<(&'static str, Vec<u8>)>) -> Types {
    Types::new(Symbol::new(unit), Box::new(Files(files)))
}

fn value(ty: TypeId) -> ValueDecl {
    ValueDecl { ty, kind: ValueKind::Regular, meta: Meta::NONE }
}

fn lookup(types: &mut Types, parts: &[&str]) -> Result<String, String> {
    let name = Longident::from_parts(parts, Span::NONE).value;
    let (_, decl) =
        types.lookup_value(Env::INITIAL, &name, Span::NONE).map_err(|error| error.message)?;
    Ok(types.show_type(Env::INITIAL, decl.ty))
}

/// `type t  val x : t -> result`, after `unused` stamps that must leave no trace in the bytes.
fn library(result: Path, unused: u32) -> Vec<u8> {
    let mut types = store("Lib", Vec::new());
    types.stamps.reserve(unused);
    let (t, x) = (types.fresh_ident("t", 0), types.fresh_ident("x", 0));
    let own = types.ident_path(t);
    let (param, result) = (types.constr(own, &[]), types.constr(result, &[]));
    let ty = types.arrow(ArgLabel::Nolabel, param, result);
    let abstract_type = Rc::new(TypeDecl::new_abstract(List::new(), Meta::NONE));
    let items = vec![
        Item::new(t, ItemKind::Type(abstract_type)),
        Item::new(x, ItemKind::Value(Rc::new(value(ty)))),
    ];
    types.encode_interface(&Signature::new(items), &[], false).unwrap().bytes
}

#[test]
fn an_interface_depends_on_its_signature_alone() {
    assert_eq!(library(Path::INT, 0), library(Path::INT, 1000));
    let mut types = store("Main", vec![("Lib", library(Path::INT, 0))]);
    assert_eq!(lookup(&mut types, &["Lib", "x"]).as_deref(), Ok("Lib.t -> int"));
}

#[test]
fn every_cut_or_altered_interface_is_refused() {
    let good = library(Path::INT, 0);
    for index in 0..good.len() {
        let mut altered = good.clone();
        altered[index] ^= 1;
        for bytes in [altered, good[..index].to_vec()] {
            let error =
                lookup(&mut store("Main", vec![("Lib", bytes)]), &["Lib", "x"]).unwrap_err();
            assert!(error.contains("Lib.cmi") && error.contains("rebuild"), "{error}");
        }
    }
}

#[test]
fn a_stale_interface_is_named() {
    let mut user = store("User", vec![("Lib", library(Path::INT, 0))]);
    lookup(&mut user, &["Lib", "x"]).unwrap();
    let user = user.encode_interface(&Signature::new(Vec::new()), &[], false).unwrap().bytes;
    let mut types = store("Main", vec![("Lib", library(Path::BOOL, 0)), ("User", user)]);
    lookup(&mut types, &["Lib", "x"]).unwrap();
    let error = lookup(&mut types, &["User", "y"]).unwrap_err();
    assert!(error.ends_with("the interface of Lib: rebuild User.cmi"), "{error}");
}

#[test]
fn environments_persist_in_any_order_of_use() {
    let mut seed = 1u64;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % bound
    };
    let names = ["a", "b", "c", "d", "e"].map(Symbol::new);
    let mut types = store("Main", Vec::new());
    let ty = types.new_var();
    let mut envs: Vec<(Env, [Option<Ident>; 5])> = vec![(Env::INITIAL, [None; 5])];
    for _ in 0..5000 {
        let (env, mut model) = envs[envs.len() - 1 - below(envs.len().min(4))];
        let name = below(names.len());
        let ident = types.stamps.fresh(names[name]);
        model[name] = Some(ident);
        envs.push((types.add_value(env, ident, value(ty)), model));

        let ((env, model), name) = (envs[below(envs.len())], below(names.len()));
        let found = types.resolve_name(env, Namespace::Value, names[name]);
        assert_eq!(found.and_then(|path| types.path_ident(path)), model[name]);
    }
}
