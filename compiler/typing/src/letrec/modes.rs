//! How much of each variable's value an expression needs.

use mlc_base::{HashMap, Ident, with_stack};
use mlc_syntax::RecFlag;
use mlc_typedtree::{
    Apply, ArrayKind, Binding, Case, Coercion, Expr, ExprKind, Extension, Function, FunctionBody,
    Include, ModuleExpr, ModuleExprKind, Pattern, PatternKind, StructureItemKind,
};
use mlc_types::{ConstructorTag, Env, Path, PathKind, RecordRepr, TypeId, TypeKind, Types};

use crate::expr::primitive_name;

/// From the least demanding to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mode {
    Unused,
    /// Needed only when a function is called or a lazy value forced.
    Delayed,
    /// Put in a block, or dropped, unread.
    Stored,
    Returned,
    Read,
}

impl Mode {
    /// The mode of a part that is used in mode `inner` by something that is used in this mode.
    pub fn then(self, inner: Mode) -> Mode {
        match (self, inner) {
            (Mode::Unused, _) | (_, Mode::Unused) => Mode::Unused,
            (Mode::Read | Mode::Delayed, _) | (Mode::Stored, Mode::Returned) => self,
            _ => inner,
        }
    }
}

pub(super) fn is_new_reference(apply: &Apply) -> bool {
    primitive_name(&apply.function) == Some("%makemutable") && apply.arguments.len() == 1
}

fn may_be_float(types: &mut Types, env: Env, ty: TypeId) -> bool {
    let ty = types.representation(env, ty);
    match types.kind(ty) {
        TypeKind::Var(_) | TypeKind::Univar(_) | TypeKind::Constr(Path::FLOAT, _) => true,
        TypeKind::Constr(path, _) if !path.is_predefined() => {
            types.immediacy(env, ty) == mlc_types::Immediacy::Unknown
                && types.find_type(env, path).is_none_or(|decl| decl.is_abstract())
        }
        _ => false,
    }
}

/// The most demanding use of each identifier so far. A scope is visited before what it binds, whose
/// mode is then known.
pub(crate) struct Uses<'t> {
    types: &'t mut Types,
    modes: HashMap<Ident, Mode>,
}

impl<'t> Uses<'t> {
    pub fn new(types: &'t mut Types) -> Self {
        Uses { types, modes: HashMap::default() }
    }

    pub fn beyond(&self, limit: Mode) -> impl Iterator<Item = Ident> {
        self.modes.iter().filter(move |(_, mode)| **mode > limit).map(|(ident, _)| *ident)
    }

    fn mode_of(&self, ident: Ident) -> Mode {
        self.modes.get(&ident).copied().unwrap_or(Mode::Unused)
    }

    pub fn ident(&mut self, ident: Ident, mode: Mode) {
        let known = self.modes.entry(ident).or_insert(mode);
        *known = mode.max(*known);
    }

    pub fn path(&mut self, path: Path, mode: Mode) {
        match self.types.path_kind(path) {
            PathKind::Ident(ident) => self.ident(ident, mode),
            _ => self.ident(self.types.path_head(path), mode.then(Mode::Read)),
        }
    }

    fn operands(&mut self, expr: &Expr, mode: Mode) {
        expr.for_each_operand(|operand| self.expr(operand, mode));
    }

    pub fn expr(&mut self, expr: &Expr, mode: Mode) {
        use ExprKind::*;
        let (stored, read) = (mode.then(Mode::Stored), mode.then(Mode::Read));
        with_stack(|| match &expr.kind {
            Value(path, _) => self.path(*path, mode),
            ExtensionConstructor(path) => self.path(*path, read),
            Let(recursion, bindings, body) => {
                self.expr(body, mode);
                self.bindings(*recursion, bindings, mode);
            }
            Function(function) => self.function(function, mode.then(Mode::Delayed)),
            Apply(apply) => self.apply(expr, apply, mode),
            Match(matching) => {
                let needs = matching.cases.iter().map(|case| self.case(case, mode)).max();
                matching.effects.iter().for_each(|case| _ = self.case(case, mode));
                self.expr(&matching.scrutinee, needs.unwrap_or(read));
            }
            Try(handled) => {
                self.expr(&handled.body, mode);
                handled
                    .cases
                    .iter()
                    .chain(&handled.effects)
                    .for_each(|case| _ = self.case(case, mode));
            }
            Construct(constructor, _) => {
                if let ConstructorTag::Extension(path) = constructor.tag {
                    self.path(path, read);
                }
                self.operands(
                    expr,
                    if constructor.tag == ConstructorTag::Unboxed { mode } else { stored },
                );
            }
            Record(record) => {
                let fields = match record.record.repr {
                    RecordRepr::Float => read,
                    RecordRepr::Unboxed { .. } => mode,
                    _ => stored,
                };
                record.fields.iter().for_each(|(_, value)| self.expr(value, fields));
                record.base.iter().for_each(|base| self.expr(base, read));
            }
            Array(kind, items) => {
                // Elements that may be floats are looked at, to choose the layout.
                let is_read = *kind == ArrayKind::Floatarray
                    || items
                        .first()
                        .is_some_and(|item| may_be_float(self.types, item.env, item.ty));
                self.operands(expr, if is_read { read } else { stored });
            }
            Tuple(_) | Variant(..) | AtomicLocation(..) => self.operands(expr, stored),
            If(test, yes, no) => {
                self.expr(test, read);
                no.iter().chain([yes]).for_each(|branch| self.expr(branch, mode));
            }
            Sequence(first, second) => {
                self.expr(first, stored);
                self.expr(second, mode);
            }
            While(test, body) => {
                self.expr(test, read);
                self.expr(body, stored);
            }
            For(range) => {
                self.expr(&range.first, read);
                self.expr(&range.last, read);
                self.expr(&range.body, stored);
            }
            Lazy(body) => {
                let is_evaluated = matches!(body.kind, Value(..) | Function(_));
                self.expr(body, if is_evaluated { mode } else { mode.then(Mode::Delayed) });
            }
            LetModule(binding, body) => {
                self.expr(body, mode);
                self.bound_module(binding.ident, &binding.expr, mode);
            }
            LetException(extension, body) => {
                self.expr(body, mode);
                self.extension(extension, mode);
            }
            Open(include, body) => {
                self.expr(body, mode);
                self.include(include, mode);
            }
            Pack(module) => self.module(module, mode),
            Object(object) => self.object(object, mode),
            Constant(_) | Unreachable | Field(..) | SetField(..) | Send(..) | Assert(..) => {
                self.operands(expr, read);
            }
        })
    }

    fn apply(&mut self, expr: &Expr, apply: &Apply, mode: Mode) {
        let only_waits = apply.arguments.first().is_some_and(|first| first.value.is_none());
        let use_of_operands =
            if only_waits || is_new_reference(apply) { Mode::Stored } else { Mode::Read };
        self.operands(expr, mode.then(use_of_operands));
    }

    fn function(&mut self, function: &Function, mode: Mode) {
        match &function.body {
            FunctionBody::Expr(body) => self.expr(body, mode),
            FunctionBody::Cases(cases) => {
                cases.cases.iter().for_each(|case| _ = self.case(case, mode))
            }
        }
        function
            .params
            .iter()
            .flat_map(|param| &param.default)
            .for_each(|default| self.expr(default, mode));
    }

    /// Returns the mode of the value that is matched.
    fn case(&mut self, case: &Case, mode: Mode) -> Mode {
        case.guard.iter().for_each(|guard| self.expr(guard, mode.then(Mode::Read)));
        self.expr(&case.body, mode);
        self.matched(&case.pattern, mode)
    }

    /// The mode of the value that `pattern` matches, once the scope of its variables is visited.
    fn matched(&self, pattern: &Pattern, mode: Mode) -> Mode {
        let looks_inside = pattern.any(|inner| {
            use PatternKind::*;
            !matches!(inner.kind, Any | Var(_) | Alias(..) | Or(_) | Exception(_))
        });
        let mut needed = mode.then(if looks_inside { Mode::Read } else { Mode::Stored });
        pattern.for_each_binder(&mut |ident, _| needed = needed.max(self.mode_of(ident)));
        needed
    }

    pub fn bindings(&mut self, recursion: RecFlag, bindings: &[Binding], mode: Mode) {
        // In a recursive group, one definition may raise the mode of another.
        let mut visited = vec![Mode::Unused; bindings.len()];
        let mut is_stable = false;
        while !is_stable {
            is_stable = true;
            for (binding, visited) in bindings.iter().zip(&mut visited) {
                let needed = self.matched(&binding.pattern, mode);
                if needed > *visited {
                    *visited = needed;
                    is_stable = recursion == RecFlag::Nonrecursive;
                    self.expr(&binding.expr, needed);
                }
            }
        }
    }

    fn bound_module(&mut self, ident: Option<Ident>, module: &ModuleExpr, mode: Mode) {
        let needed = ident.map_or(Mode::Unused, |ident| self.mode_of(ident));
        self.module(module, needed.max(mode.then(Mode::Stored)));
    }

    fn extension(&mut self, extension: &Extension, mode: Mode) {
        extension.rebinds.iter().for_each(|&path| self.path(path, mode));
    }

    /// The fields of the module are read, unless it is written out on the spot.
    fn include(&mut self, include: &Include, mode: Mode) {
        let needed =
            include.items.iter().map(|item| self.mode_of(item.ident)).fold(mode, Mode::max);
        let is_written_out = matches!(include.module.kind, ModuleExprKind::Structure(_));
        self.module(&include.module, if is_written_out { needed } else { mode.then(Mode::Read) });
    }

    fn module(&mut self, module: &ModuleExpr, mode: Mode) {
        let read = mode.then(Mode::Read);
        with_stack(|| match &module.kind {
            ModuleExprKind::Path(path) => self.path(*path, mode),
            ModuleExprKind::Structure(structure) => {
                structure.items.iter().rev().for_each(|item| self.item(&item.kind, mode));
            }
            ModuleExprKind::Functor(functor) => {
                self.module(&functor.body, mode.then(Mode::Delayed))
            }
            ModuleExprKind::Apply(functor, argument) => {
                self.module(functor, read);
                argument.iter().for_each(|argument| self.module(&argument.0, read));
            }
            ModuleExprKind::Constraint(inner, Coercion::Identity) => self.module(inner, mode),
            ModuleExprKind::Constraint(inner, _) => self.module(inner, read),
            ModuleExprKind::Unpack(expr) => self.expr(expr, mode),
        })
    }

    fn item(&mut self, item: &StructureItemKind, mode: Mode) {
        use StructureItemKind::*;
        match item {
            Eval(expr) => self.expr(expr, mode.then(Mode::Stored)),
            Value(recursion, bindings) => self.bindings(*recursion, bindings, mode),
            Extensions(extensions) => extensions.iter().for_each(|one| self.extension(one, mode)),
            Module(binding) => self.bound_module(binding.ident, &binding.expr, mode),
            RecursiveModules(modules) => {
                modules.iter().for_each(|module| self.module(&module.expr, mode.then(Mode::Read)));
            }
            Include(include) => self.include(include, mode),
            Classes(classes) => classes.iter().for_each(|class| self.class(&class.body, mode)),
            Declarations(_) | Open(_) => {}
        }
    }
}
