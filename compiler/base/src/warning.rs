//! The warnings, under ocamlopt's numbers and names.

macro_rules! warnings {
    ($($variant:ident = $number:literal $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Warning {
            $($variant = $number,)*
        }

        impl Warning {
            pub const ALL: &[Warning] = &[$(Warning::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Warning::$variant => $name,)*
                }
            }
        }
    };
}

warnings! {
    CommentStart = 1 "comment-start",
    CommentNotEnd = 2 "comment-not-end",
    FragileMatch = 4 "fragile-match",
    IgnoredPartialApplication = 5 "ignored-partial-application",
    LabelsOmitted = 6 "labels-omitted",
    MethodOverride = 7 "method-override",
    PartialMatch = 8 "partial-match",
    MissingRecordFieldPattern = 9 "missing-record-field-pattern",
    NonUnitStatement = 10 "non-unit-statement",
    RedundantCase = 11 "redundant-case",
    RedundantSubpat = 12 "redundant-subpat",
    InstanceVariableOverride = 13 "instance-variable-override",
    IllegalBackslash = 14 "illegal-backslash",
    ImplicitPublicMethods = 15 "implicit-public-methods",
    UnerasableOptionalArgument = 16 "unerasable-optional-argument",
    UndeclaredVirtualMethod = 17 "undeclared-virtual-method",
    NotPrincipal = 18 "not-principal",
    NonPrincipalLabels = 19 "non-principal-labels",
    IgnoredExtraArgument = 20 "ignored-extra-argument",
    NonreturningStatement = 21 "nonreturning-statement",
    Preprocessor = 22 "preprocessor",
    UselessRecordWith = 23 "useless-record-with",
    BadModuleName = 24 "bad-module-name",
    UnusedVar = 26 "unused-var",
    UnusedVarStrict = 27 "unused-var-strict",
    WildcardArgToConstantConstr = 28 "wildcard-arg-to-constant-constr",
    EolInString = 29 "eol-in-string",
    DuplicateDefinitions = 30 "duplicate-definitions",
    ModuleLinkedTwice = 31 "module-linked-twice",
    UnusedValueDeclaration = 32 "unused-value-declaration",
    UnusedOpen = 33 "unused-open",
    UnusedTypeDeclaration = 34 "unused-type-declaration",
    UnusedForIndex = 35 "unused-for-index",
    UnusedAncestor = 36 "unused-ancestor",
    UnusedConstructor = 37 "unused-constructor",
    UnusedExtension = 38 "unused-extension",
    UnusedRecFlag = 39 "unused-rec-flag",
    NameOutOfScope = 40 "name-out-of-scope",
    AmbiguousName = 41 "ambiguous-name",
    DisambiguatedName = 42 "disambiguated-name",
    NonoptionalLabel = 43 "nonoptional-label",
    OpenShadowIdentifier = 44 "open-shadow-identifier",
    OpenShadowLabelConstructor = 45 "open-shadow-label-constructor",
    BadEnvVariable = 46 "bad-env-variable",
    AttributePayload = 47 "attribute-payload",
    EliminatedOptionalArguments = 48 "eliminated-optional-arguments",
    NoCmiFile = 49 "no-cmi-file",
    UnexpectedDocstring = 50 "unexpected-docstring",
    WrongTailcallExpectation = 51 "wrong-tailcall-expectation",
    FragileLiteralPattern = 52 "fragile-literal-pattern",
    MisplacedAttribute = 53 "misplaced-attribute",
    DuplicatedAttribute = 54 "duplicated-attribute",
    InliningImpossible = 55 "inlining-impossible",
    UnreachableCase = 56 "unreachable-case",
    AmbiguousVarInPatternGuard = 57 "ambiguous-var-in-pattern-guard",
    NoCmxFile = 58 "no-cmx-file",
    FlambdaAssignmentToNonMutableValue = 59 "flambda-assignment-to-non-mutable-value",
    UnusedModule = 60 "unused-module",
    UnboxableTypeInPrimDecl = 61 "unboxable-type-in-prim-decl",
    ConstraintOnGadt = 62 "constraint-on-gadt",
    ErroneousPrintedSignature = 63 "erroneous-printed-signature",
    UnsafeArraySyntaxWithoutParsing = 64 "unsafe-array-syntax-without-parsing",
    RedefiningUnit = 65 "redefining-unit",
    UnusedOpenBang = 66 "unused-open-bang",
    UnusedFunctorParameter = 67 "unused-functor-parameter",
    MatchOnMutableStatePreventUncurry = 68 "match-on-mutable-state-prevent-uncurry",
    UnusedField = 69 "unused-field",
    MissingMli = 70 "missing-mli",
    UnusedTmcAttribute = 71 "unused-tmc-attribute",
    TmcBreaksTailcall = 72 "tmc-breaks-tailcall",
    GenerativeApplicationExpectsUnit = 73 "generative-application-expects-unit",
    DegradedToPartialMatch = 74 "degraded-to-partial-match",
    UnnecessarilyPartialTuplePattern = 75 "unnecessarily-partial-tuple-pattern",
}

impl Warning {
    pub fn number(self) -> u8 {
        self as u8
    }

    pub fn named(name: &str) -> Option<Warning> {
        Warning::ALL.iter().copied().find(|warning| warning.name() == name)
    }
}
