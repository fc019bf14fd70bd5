//! Warnings about declarations and `open`s that nothing uses.
//!
//! Each is watched from where it is made, with the settings in force there, and judged by its usage
//! marks when the whole unit has been typed.

use mlc_base::{HashMap, HashSet, Span, Symbol, Warning, WarningSettings, with_stack};
use mlc_syntax::{Name, OverrideFlag};
use mlc_types::{
    ConstructorArgs, ExtensionDecl, FunctorParam, ItemKind, Meta, ModuleType, Namespace, Path,
    TypeDecl, TypeDeclKind, Uid, Usage,
};

use crate::Typer;
use crate::decl::Member;

#[derive(Default)]
pub(crate) struct UnusedChecks {
    watched: Vec<Watched>,
    /// A use of the first counts as one of the others: a constructor's of its type, and a type's of
    /// those of its group that it names.
    implied_uses: HashMap<Uid, Vec<Uid>>,
    /// Those that may be warned of for shadowing, and the names already reported.
    opens: HashMap<Uid, (Span, HashSet<(Namespace, Symbol)>)>,
    in_signature: bool,
}

struct Watched {
    uid: Uid,
    span: Span,
    name: Symbol,
    warning: Warning,
    subject: Subject,
    settings: WarningSettings,
}

#[derive(Clone, Copy)]
enum Subject {
    /// Any use will do. With what messages call it.
    Named(&'static str),
    Constructor {
        noun: &'static str,
        private: bool,
    },
    Field {
        mutable: bool,
        private: bool,
    },
}

impl Subject {
    fn complaint(self, name: Symbol, usage: Usage) -> Option<String> {
        let is_used = usage.has(Usage::USED) || usage.has(Usage::EXPORTED);
        let is_readable = is_used || usage.has(Usage::EXPORTED_PRIVATE);
        match self {
            Subject::Named(noun) | Subject::Constructor { noun, .. } if usage == Usage::UNUSED => {
                Some(format!("unused {noun} {name}."))
            }
            Subject::Constructor { noun, private: false } if !is_used => {
                Some(format!("the {noun} {name} is never used to build a value."))
            }
            Subject::Field { private, .. }
                if !is_readable && (private || usage == Usage::UNUSED) =>
            {
                Some(format!("unused record field {name}."))
            }
            Subject::Field { .. } if !is_readable => {
                Some(format!("the field {name} is never read."))
            }
            Subject::Field { mutable: true, private: false }
                if !usage.has(Usage::MUTATED) && !usage.has(Usage::EXPORTED) =>
            {
                Some(format!("the mutable field {name} is never mutated."))
            }
            _ => None,
        }
    }
}

/// The constructors and fields of a type, inline ones included.
fn member_metas(decl: &TypeDecl) -> Vec<&Meta> {
    match &decl.kind {
        TypeDeclKind::Record(fields, _) => fields.iter().map(|field| &field.meta).collect(),
        TypeDeclKind::Variant(all, _) => {
            all.iter().flat_map(|one| inline_fields(&one.args).chain([&one.meta])).collect()
        }
        TypeDeclKind::Abstract | TypeDeclKind::Open => Vec::new(),
    }
}

fn inline_fields(args: &ConstructorArgs) -> impl Iterator<Item = &Meta> {
    let fields = if let ConstructorArgs::Record(fields) = args { &fields[..] } else { &[] };
    fields.iter().map(|field| &field.meta)
}

impl Typer {
    pub(crate) fn within_signature<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.unused.in_signature, true);
        let result = work(self);
        self.unused.in_signature = outer;
        result
    }

    fn watch(&mut self, name: Symbol, meta: &Meta, warning: Warning, subject: Subject) {
        if self.warning_enabled(warning) && !name.starts_with('_') && !meta.span.ghost {
            let (Meta { uid, span, .. }, settings) = (meta, self.reporter.settings.clone());
            self.unused.watched.push(Watched {
                uid: *uid,
                span: *span,
                name,
                warning,
                subject,
                settings,
            });
        }
    }

    pub(crate) fn watch_value(&mut self, name: Symbol, meta: &Meta) {
        self.watch(name, meta, Warning::UnusedValueDeclaration, Subject::Named("value"));
    }

    pub(crate) fn watch_module(&mut self, name: Symbol, meta: &Meta) {
        self.watch(name, meta, Warning::UnusedModule, Subject::Named("module"));
    }

    pub(crate) fn watch_parameter(&mut self, name: Symbol, meta: &Meta) {
        let warning = if self.unused.in_signature {
            Warning::UnusedFunctorParameter
        } else {
            Warning::UnusedModule
        };
        self.watch(name, meta, warning, Subject::Named("functor parameter"));
    }

    /// Also for locally abstract types and classes.
    pub(crate) fn watch_type(&mut self, name: Symbol, meta: &Meta) {
        self.watch(name, meta, Warning::UnusedTypeDeclaration, Subject::Named("type"));
    }

    /// The mark for the uses of the `'a` of `t as 'a`, unless the warning is off.
    pub(crate) fn watch_alias(&mut self, name: Name) -> Option<Uid> {
        let warning = Warning::UnusedTypeDeclaration;
        let meta = self.warning_enabled(warning).then(|| self.types.meta(name.span))?;
        self.watch(format!("'{}", name.value).into(), &meta, warning, Subject::Named("type alias"));
        Some(meta.uid)
    }

    pub(crate) fn watch_extension(&mut self, name: Symbol, decl: &ExtensionDecl, rebinds: bool) {
        let noun = if decl.type_path == Path::EXN { "exception" } else { "extension constructor" };
        if !self.unused.in_signature {
            let subject = Subject::Constructor { noun, private: decl.private || rebinds };
            self.watch(name, &decl.meta, Warning::UnusedExtension, subject);
        }
    }

    pub(crate) fn watch_types(&mut self, members: &[Member]) {
        let older = self.unused.watched.len();
        for Member { ident, decl, syntax, .. } in members {
            self.with_warning_attributes(&syntax.attributes, |typer| {
                typer.watch_type(ident.name, &decl.meta);
                let is_exempt = typer.unused.in_signature || ident.name.starts_with('_');
                if !is_exempt && decl.manifest.is_none() {
                    typer.watch_members(decl, &syntax.kind);
                }
            });
        }
        if self.unused.watched.len() == older {
            return;
        }
        for (member, users) in members.iter().zip(self.users_within(members)) {
            let uid = member.decl.meta.uid;
            self.types.take_usage(uid);
            let users = users.into_iter().map(|user| &members[user].decl.meta);
            for user in users.chain(member_metas(&member.decl)) {
                self.unused.implied_uses.entry(user.uid).or_default().push(uid);
            }
        }
    }

    fn watch_members(&mut self, decl: &TypeDecl, syntax: &mlc_syntax::TypeKind) {
        let private = decl.private;
        match (&decl.kind, syntax) {
            (TypeDeclKind::Variant(all, _), mlc_syntax::TypeKind::Variant(syntax)) => {
                for (one, syntax) in all.iter().zip(syntax) {
                    let subject = Subject::Constructor { noun: "constructor", private };
                    self.with_warning_attributes(&syntax.attributes, |typer| {
                        typer.watch(one.name, &one.meta, Warning::UnusedConstructor, subject);
                    });
                }
            }
            (TypeDeclKind::Record(all, _), mlc_syntax::TypeKind::Record(syntax)) => {
                for (one, syntax) in all.iter().zip(syntax) {
                    let subject = Subject::Field { mutable: one.mutable, private };
                    self.with_warning_attributes(&syntax.attributes, |typer| {
                        typer.watch(one.name, &one.meta, Warning::UnusedField, subject);
                    });
                }
            }
            _ => {}
        }
    }

    /// The mark for the look-ups that go through this `open`.
    pub(crate) fn watch_open(&mut self, module: Path, flag: OverrideFlag, span: Span) -> Uid {
        let is_plain = flag == OverrideFlag::Fresh;
        let warning = if is_plain { Warning::UnusedOpen } else { Warning::UnusedOpenBang };
        let all = [warning, Warning::OpenShadowIdentifier, Warning::OpenShadowLabelConstructor];
        if span.ghost || !all.into_iter().any(|warning| self.warning_enabled(warning)) {
            return Uid::NONE;
        }
        let meta = self.types.meta(span);
        let noun = if is_plain { "open" } else { "open!" };
        self.watch(self.types.path_name(module).into(), &meta, warning, Subject::Named(noun));
        if is_plain {
            self.unused.opens.insert(meta.uid, (span, HashSet::default()));
        }
        meta.uid
    }

    pub(crate) fn report_shadowing(&mut self, open: Uid, namespace: Namespace, name: Symbol) {
        let Some((span, reported)) = self.unused.opens.get_mut(&open) else { return };
        let warning = match namespace {
            Namespace::Constructor | Namespace::Label => Warning::OpenShadowLabelConstructor,
            _ => Warning::OpenShadowIdentifier,
        };
        if reported.insert((namespace, name)) {
            let message =
                format!("this open shadows the {} {name}, which is later used.", namespace.noun());
            self.reporter.warn(warning, *span, message);
        }
    }

    /// Marks what other units can use. They supply a functor's parameter rather than use it, unless
    /// `both_sides` is set.
    pub(crate) fn mark_exported(&mut self, ty: &ModuleType, is_output: bool, both_sides: bool) {
        if self.unused.watched.is_empty() {
            return;
        }
        with_stack(|| match ty {
            ModuleType::Ident(_) | ModuleType::Alias(_) => {}
            ModuleType::Functor(functor) => {
                if let FunctorParam::Named(_, param) = &functor.param {
                    self.mark_exported(param, !is_output, both_sides);
                }
                self.mark_exported(&functor.result, is_output, both_sides);
            }
            ModuleType::Signature(signature) => {
                for item in &self.types.items(signature) {
                    self.mark_item_exported(&item.kind, is_output, both_sides);
                }
            }
        });
    }

    fn mark_item_exported(&mut self, item: &ItemKind, is_output: bool, both_sides: bool) {
        let (mut metas, mut private) = (vec![item.meta()], false);
        match item {
            ItemKind::Module(decl) => self.mark_exported(&decl.ty, is_output, both_sides),
            ItemKind::ModuleType(decl) => {
                decl.ty.iter().for_each(|ty| self.mark_exported(ty, true, true))
            }
            ItemKind::Extension(decl) => private = decl.private,
            ItemKind::Type(decl) => {
                metas.extend(member_metas(decl));
                private = decl.private;
            }
            ItemKind::Value(_) | ItemKind::Class(_) | ItemKind::ClassType(_) => {}
        }
        let usage = if private { Usage::EXPORTED_PRIVATE } else { Usage::EXPORTED };
        for meta in metas.into_iter().filter(|_| is_output || both_sides) {
            self.types.mark_used(meta.uid, usage);
        }
    }

    pub(crate) fn report_unused(&mut self) {
        let UnusedChecks { watched, mut implied_uses, .. } = std::mem::take(&mut self.unused);
        let is_used = |uid: &Uid| self.types.usage(*uid) != Usage::UNUSED;
        let mut pending: Vec<Uid> = implied_uses.keys().copied().filter(is_used).collect();
        while let Some(user) = pending.pop() {
            for used in implied_uses.remove(&user).unwrap_or_default() {
                self.types.mark_used(used, Usage::USED);
                pending.push(used);
            }
        }
        for Watched { uid, span, name, warning, subject, settings } in watched {
            if let Some(message) = subject.complaint(name, self.types.usage(uid)) {
                self.with_warnings(settings, |typer| typer.warn(span, warning, message));
            }
        }
    }
}
