//! The types of a unit's variables, as `ocaml_values.py` in the code generator reads them.

use mlc_base::{HashMap, IndexMap};
use mlc_codegen::{Layout, ValueType, ValueTypes};
use mlc_typedtree::{PatternKind, Structure};
use mlc_types::{
    ConstructorArgs, Env, FieldDecl, Path, TypeDecl, TypeDeclKind, TypeId, TypeKind, Types,
    hash_tag,
};
use serde_json::{Value, json};

use crate::typed::{Node, walk};

/// A type may be cyclic, or exponentially large. What lies beyond these is shown without its type.
const MAX_DEPTH: u32 = 8;
const MAX_NODES: u32 = 500;

struct Describer<'a> {
    types: &'a mut Types,
    /// The records and variants that have been named, with an environment that knows them.
    named: IndexMap<Path, Env>,
    /// Those of the declaration being described.
    params: Vec<TypeId>,
    nodes: u32,
}

pub fn value_types(types: &mut Types, structure: &Structure) -> ValueTypes {
    let mut describer = Describer { types, named: IndexMap::default(), params: vec![], nodes: 0 };
    let mut variables = HashMap::default();
    walk(structure, |node| {
        let (ident, env, ty) = match node {
            Node::Binder(ident, env, ty) => (ident, env, ty),
            Node::Pattern(pattern) => match pattern.kind {
                PatternKind::Var(ident) | PatternKind::Alias(_, ident) => {
                    (ident, pattern.env, pattern.ty)
                }
                _ => return,
            },
            Node::Expr(_) => return,
        };
        variables.entry(ident).or_insert_with(|| describer.value_type(env, ty));
    });
    let mut declarations = Vec::new();
    while let Some((&path, &env)) = describer.named.get_index(declarations.len()) {
        let declaration = describer.types.find_type(env, path).expect("it was found before");
        let description = describer.declaration(env, &declaration);
        declarations.push((describer.key(declarations.len()), format!("ocaml {description}")));
    }
    ValueTypes { variables, declarations }
}

/// A type on one line.
pub fn type_name(types: &mut Types, env: Env, ty: TypeId) -> String {
    types.show_type(env, ty).split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Describer<'_> {
    fn key(&self, index: usize) -> String {
        format!("ocaml_{}_{index}", self.types.unit_name())
    }

    fn value_type(&mut self, env: Env, ty: TypeId) -> ValueType {
        let head = self.types.representation(env, ty);
        let layout = match self.types.constr_path(head) {
            Some(Path::INT) => Layout::Int,
            Some(Path::CHAR) => Layout::Char,
            Some(Path::FLOAT) => Layout::Float,
            Some(Path::STRING | Path::BYTES) => Layout::String,
            Some(path) => self.constants(env, path).unwrap_or(Layout::Other),
            None => Layout::Other,
        };
        let description = format!("ocaml {}", self.whole(env, ty));
        ValueType { name: type_name(self.types, env, ty), layout, description }
    }

    fn constants(&mut self, env: Env, path: Path) -> Option<Layout> {
        let declaration = self.types.find_type(env, path)?;
        let TypeDeclKind::Variant(cases, _) = &declaration.kind else { return None };
        let names =
            cases.iter().map(|case| case.args.types().next().is_none().then_some(case.name));
        names.collect::<Option<_>>().map(Layout::Constants)
    }

    fn whole(&mut self, env: Env, ty: TypeId) -> Value {
        self.nodes = 0;
        self.describe(env, ty, 0)
    }

    fn describe(&mut self, env: Env, ty: TypeId, depth: u32) -> Value {
        self.nodes += 1;
        if depth > MAX_DEPTH || self.nodes > MAX_NODES {
            return json!(["any"]);
        }
        let ty = self.types.representation(env, ty);
        if let Some(index) = self.params.iter().position(|&param| self.types.same(param, ty)) {
            return json!(["param", index]);
        }
        let inner = |this: &mut Self, ty| this.describe(env, ty, depth + 1);
        match self.types.kind(ty) {
            TypeKind::Arrow(_) => json!(["opaque", "fun"]),
            TypeKind::Object(..) => json!(["opaque", "obj"]),
            TypeKind::Package(..) => json!(["opaque", "module"]),
            TypeKind::Tuple(items) => {
                json!(["tuple", items.iter().map(|item| inner(self, item.1)).collect::<Value>()])
            }
            TypeKind::Variant(_) => {
                let row = self.types.row(ty).expect("a variant has a row");
                let cases = row.tags.iter().map(|(name, tag)| {
                    let argument = tag.argument_types().first().map(|&ty| inner(self, ty));
                    json!([name.as_str(), hash_tag(name), argument])
                });
                json!(["tags", cases.collect::<Value>()])
            }
            TypeKind::Constr(path, arguments) => {
                let arguments = arguments.iter().map(|&ty| inner(self, ty)).collect();
                self.constructed(env, path, arguments)
            }
            _ => json!(["any"]),
        }
    }

    fn constructed(&mut self, env: Env, path: Path, arguments: Vec<Value>) -> Value {
        match path {
            Path::INT => json!(["int"]),
            Path::CHAR => json!(["char"]),
            Path::FLOAT => json!(["float"]),
            Path::STRING | Path::BYTES => json!(["string"]),
            Path::INT32 => json!(["boxed", "i", "l"]),
            Path::INT64 => json!(["boxed", "q", "L"]),
            Path::NATIVEINT => json!(["boxed", "q", "n"]),
            Path::LIST => json!(["list", arguments[0]]),
            Path::ARRAY | Path::IARRAY => json!(["array", arguments[0]]),
            Path::LAZY => json!(["lazy", arguments[0]]),
            _ => match self.types.find_type(env, path).as_ref().map(|found| &found.kind) {
                None | Some(TypeDeclKind::Abstract) => json!(["any"]),
                Some(TypeDeclKind::Open) => json!(["extension"]),
                Some(_) => {
                    let index = self.named.insert_full(path, env).0;
                    json!(["named", self.key(index), arguments])
                }
            },
        }
    }

    fn declaration(&mut self, env: Env, declaration: &TypeDecl) -> Value {
        let labels = |fields: &[FieldDecl]| fields.iter().map(|it| it.name.as_str()).collect();
        self.params = declaration.params.to_vec();
        match &declaration.kind {
            TypeDeclKind::Record(fields, _) => {
                let types: Value = fields.iter().map(|field| self.whole(env, field.ty)).collect();
                let labels: Value = labels(fields);
                json!(["record", labels, types])
            }
            TypeDeclKind::Variant(cases, _) => {
                let (mut constants, mut blocks) = (Vec::new(), Vec::new());
                for case in cases.iter() {
                    let types: Vec<_> = case.args.types().map(|ty| self.whole(env, ty)).collect();
                    let labels = match &case.args {
                        ConstructorArgs::Record(fields) => labels(fields),
                        ConstructorArgs::Tuple(_) => Value::Null,
                    };
                    match types.is_empty() {
                        true => constants.push(case.name.as_str()),
                        false => blocks.push(json!([case.name.as_str(), labels, types])),
                    }
                }
                json!(["variant", constants, blocks])
            }
            TypeDeclKind::Abstract | TypeDeclKind::Open => json!(["any"]),
        }
    }
}
