//! The state of a translation, and how names become run-time accesses.

use std::sync::Arc;

use mlc_base::{Diagnostic, HashMap, HashSet, Ident, IndexSet, SourceFile, Span, Symbol};
use mlc_lambda::{
    Binder, Constant, Field, Label, Lambda, LetKind, Mutability, Primitive, RaiseKind, Shape,
};
use mlc_types::{Address, Env, Namespace, Path, Types};

use crate::Options;
use crate::class::Structures;
use crate::recursion::Size;

/// Longer scope paths stop growing, so that deep nesting stays linear.
const MAX_SCOPE_LENGTH: usize = 500;
/// The scope of a function that has no name.
pub(crate) const ANONYMOUS: &str = "(fun)";

pub(crate) struct Translator<'a> {
    pub types: &'a mut Types,
    pub source: &'a SourceFile,
    pub options: Options,
    pub unit: Symbol,
    /// The path of the enclosing definitions, such as `Sub.f`.
    pub scope: Arc<str>,
    /// The identifiers that are not variables, above all those stored in the unit's block.
    pub places: HashMap<Ident, Address>,
    /// The names of the fields of the unit's block.
    pub fields: Vec<Symbol>,
    /// The fields that the interface sets aside for identifiers.
    pub exports: HashMap<Ident, u32>,
    pub required_units: IndexSet<Symbol>,
    /// The variables that hold a caught exception, which keeps its backtrace if raised again.
    pub caught: HashSet<Ident>,
    /// The variables known to hold a block of some size.
    pub sizes: HashMap<Ident, Size>,
    /// The catches whose bodies never return, which a search for results can skip.
    pub always_taken: HashSet<Label>,
    pub structures: Structures,
    pub has_tail_mod_cons: bool,
    /// What must be stored in the unit's block before the current top-level item.
    pub ahead: Vec<Lambda>,
    /// Translation goes on after the first error, and its result is dropped.
    pub error: Option<Box<Diagnostic>>,
    pub last_label: u32,
}

impl<'a> Translator<'a> {
    pub fn new(types: &'a mut Types, source: &'a SourceFile, options: Options) -> Self {
        Translator {
            unit: types.unit_name(),
            types,
            source,
            options,
            scope: "".into(),
            places: HashMap::default(),
            fields: Vec::new(),
            exports: HashMap::default(),
            required_units: IndexSet::default(),
            caught: HashSet::default(),
            sizes: HashMap::default(),
            always_taken: HashSet::default(),
            structures: Structures::default(),
            has_tail_mod_cons: false,
            ahead: Vec::new(),
            error: None,
            last_label: 0,
        }
    }

    pub fn fresh(&mut self, name: impl Into<Symbol>) -> Ident {
        self.types.stamps.fresh(name)
    }

    pub fn label(&mut self) -> Label {
        self.last_label += 1;
        Label(self.last_label)
    }

    /// Leaves out numbers where ocamlopt does, so that dumps can be compared: one for each match,
    /// even of a variable. For the same reason, what runs later is mostly translated first.
    pub fn skip_labels(&mut self, count: u32) {
        self.last_label += count;
    }

    /// Gives a term to stand for the one that could not be translated.
    pub fn fail(&mut self, error: Box<Diagnostic>) -> Lambda {
        self.error.get_or_insert(error);
        Lambda::UNIT
    }

    /// The current scope's path, extended by a name, or by a method written as `#name`.
    pub fn qualified(&self, name: &str) -> String {
        let is_word = |name: &str| name.starts_with(|c: char| c.is_alphabetic() || c == '_');
        if self.scope.len() >= MAX_SCOPE_LENGTH {
            return self.scope.to_string();
        }
        let dot = if self.scope.is_empty() { "" } else { "." };
        match name.strip_prefix('#') {
            Some(method) if is_word(method) => [&self.scope, name].concat(),
            _ if is_word(name) || name == ANONYMOUS => [&self.scope, dot, name].concat(),
            _ => [&self.scope, dot, "(", name, ")"].concat(),
        }
    }

    pub fn in_scope<R>(&mut self, name: &str, contents: impl FnOnce(&mut Self) -> R) -> R {
        let inner = self.qualified(name).into();
        let outer = std::mem::replace(&mut self.scope, inner);
        let result = contents(self);
        self.scope = outer;
        result
    }

    /// Gives `body` a variable that holds the value.
    pub fn with_variable(
        &mut self,
        name: &str,
        value: Lambda,
        body: impl FnOnce(&mut Self, Ident) -> Lambda,
    ) -> Lambda {
        if let Lambda::Variable(ident) = value {
            return body(self, ident);
        }
        let ident = self.fresh(name);
        Lambda::bind(LetKind::Strict, Binder::any(ident), value, body(self, ident))
    }

    /// The field of this unit's block that the term reads, if that is all it does.
    fn own_field(&self, term: &Lambda) -> Option<u32> {
        let Lambda::Primitive(Primitive::Field(field), operands, _) = term else { return None };
        matches!(operands[0], Lambda::Global(unit) if unit == self.unit).then_some(field.index)
    }

    /// Whether the term is a name of the source, which may be read again at no cost.
    pub fn is_name(&self, term: &Lambda) -> bool {
        matches!(term, Lambda::Variable(_)) || self.own_field(term).is_some()
    }

    /// A new identifier for the term, if that is a field of this unit's block.
    pub fn name_of_place(&mut self, term: &Lambda) -> Option<Ident> {
        let (index, ident) = (self.own_field(term)?, self.fresh("*match*"));
        self.move_to_field(ident, index);
        Some(ident)
    }

    /// From now on, the identifier is read from this field of the unit's block.
    pub fn move_to_field(&mut self, ident: Ident, index: u32) {
        self.places.insert(ident, Address { root: Ident::unit(self.unit), fields: vec![index] });
    }

    /// Loads what lies at `fields` from `root`, and has that shape.
    pub fn access(&mut self, root: Ident, fields: &[u32], shape: Shape) -> Lambda {
        if let Some(place) = self.places.get(&root) {
            let (root, fields) = (place.root, [&place.fields, fields].concat());
            return self.access(root, &fields, shape);
        }
        let mut term = if root.is_unit() {
            self.require(root.name);
            Lambda::Global(root.name)
        } else if self.types.predefined_exception(root).is_some() {
            Lambda::Exception(root.name)
        } else {
            Lambda::Variable(root)
        };
        for (depth, &index) in fields.iter().enumerate() {
            let shape = if depth + 1 == fields.len() { shape } else { Shape::Block };
            term = term.load(Field::new(index, Mutability::Immutable, shape));
        }
        term
    }

    pub fn variable(&mut self, ident: Ident) -> Lambda {
        self.access(ident, &[], Shape::Any)
    }

    /// A value of this shape, or a module, class or extension constructor.
    pub fn path(
        &mut self,
        env: Env,
        namespace: Namespace,
        path: Path,
        shape: Shape,
        span: Span,
    ) -> Lambda {
        match self.types.address(env, namespace, path) {
            Some(address) => self.access(address.root, &address.fields, shape),
            None => {
                let (noun, name) = (namespace.noun(), self.types.path_name(path));
                let message = format!("The {noun} {name} is needed, but its interface is missing");
                self.fail(Diagnostic::error(span, message).hint("Add its directory with -I."))
            }
        }
    }

    pub fn extension(&mut self, env: Env, path: Path, span: Span) -> Lambda {
        self.path(env, Namespace::Constructor, path, Shape::Block, span)
    }

    pub fn require(&mut self, unit: Symbol) {
        if unit != self.unit {
            self.required_units.insert(unit);
        }
    }

    /// Links the unit that the path starts from, if it does start from one.
    pub fn require_head(&mut self, path: Path) {
        let head = self.types.path_head(path);
        if head.is_unit() {
            self.require(head.name);
        }
    }

    /// A function of a Stdlib unit that compiled code relies on.
    pub fn support(&mut self, env: Env, unit: &str, name: &str, span: Span) -> Lambda {
        if self.unit == unit
            && let Some(index) = self.fields.iter().position(|field| *field == name)
        {
            return Lambda::Global(self.unit).field(index as u32);
        }
        let unit = self.types.ident_path(Ident::unit(unit.into()));
        let path = self.types.dot_path(unit, name.into());
        self.path(env, Namespace::Value, path, Shape::Block, span)
    }

    /// The file, line and column, as `Match_failure` and its kin carry them.
    pub fn position(&self, span: Span) -> Lambda {
        let (file, line, column) = if span.is_none() {
            (self.source.name(), 0, 0)
        } else {
            let position = self.source.position(span.start);
            (position.file, position.line, position.column)
        };
        let (line, column) = (Constant::Int(line.into()), Constant::Int(column.into()));
        Lambda::Constant(Constant::tuple([Constant::string(file.as_str()), line, column]))
    }

    /// Raises `Match_failure` or `Assert_failure`.
    pub fn raise_at(&self, exception: &str, span: Span) -> Lambda {
        let fields = vec![Lambda::Exception(exception.into()), self.position(span)];
        let value = Lambda::block(0, Mutability::Immutable, fields, span);
        Lambda::Primitive(Primitive::Raise(RaiseKind::Regular), vec![value], span)
    }
}
