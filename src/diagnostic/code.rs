//! The kinds of diagnostic. `docs/errors.md` explains each, for readers and for `asyncify explain`.

use super::Severity;

macro_rules! codes {
    ($($code:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Code { $($code),* }

        /// The code of every kind of diagnostic.
        pub const CODES: &[&str] = &[$($name),*];
    };
}

codes! {
    File "file", OutputIsInput "output-is-input", OutputClash "output-clash",
    OutOfDate "out-of-date", NotFormatted "not-formatted", CannotFormat "cannot-format",
    BadGlob "bad-glob", NoOutDir "no-out-dir", NotUtf8 "not-utf8",
    TooLarge "too-large", TooDeep "too-deep", TooManyArguments "too-many-arguments",
    TooManyErrors "too-many-errors", UnclosedString "unclosed-string", BadEscape "bad-escape",
    BadNumber "bad-number", BadRegex "bad-regex", BadRawOption "bad-raw-option",
    Indentation "indentation", MixedIndentation "mixed-indentation", OddCharacter "odd-character",
    OtherLanguage "other-language", EmptyBody "empty-body", HeaderColon "header-colon",
    UnclosedBracket "unclosed-bracket", MissingComma "missing-comma", MissingElse "missing-else",
    MissingValue "missing-value", UnexpectedText "unexpected-text", DoubleEquals "double-equals",
    ComparisonStatement "comparison-statement", Keyword "keyword",
    MalformedStatement "malformed-statement", DollarInName "dollar-in-name",
    BadTarget "bad-target", MisplacedLimit "misplaced-limit", ZeroStep "zero-step",
    Unreachable "unreachable", LoneTry "lone-try", BadAtom "bad-atom", NoCallee "no-callee",
    UndefinedName "undefined-name", DefinedTwice "defined-twice",
    UsedBeforeDefinition "used-before-definition", UsedInOwnDefinition "used-in-own-definition",
    UnreadShadow "unread-shadow", NotAssignable "not-assignable",
    ReservedExtern "reserved-extern", MacroWithoutValue "macro-without-value",
    OutsidePipeline "outside-pipeline", FunctionAsBody "function-as-body",
    OutsideLoop "outside-loop", OutsideFunction "outside-function",
    ReturnInPipeline "return-in-pipeline", NotSideBySide "not-side-by-side",
    TopLevelOnly "top-level-only", ClassMember "class-member", CtorCallback "ctor-callback",
    Super "super", AmbiguousThis "ambiguous-this", MisplacedPlaceholder "misplaced-placeholder",
    TwoPlaceholders "two-placeholders", MissingCallback "missing-callback",
    LostResult "lost-result", WaitInInclude "wait-in-include", ResumesOnce "resumes-once",
    BadPattern "bad-pattern", EqualsAsDefault "equals-as-default",
    MisplacedSpread "misplaced-spread", AssignmentAsValue "assignment-as-value",
    NeedsParentheses "needs-parentheses", CannotWait "cannot-wait",
    MisplacedYield "misplaced-yield", GeneratorCallback "generator-callback",
    NeedsForAwait "needs-for-await", AbandonedCall "abandoned-call",
    MissingModule "missing-module", MissingExport "missing-export", LateExport "late-export",
    MissingInclude "missing-include", IncludeCycle "include-cycle",
    TypeError "type-error", NoTypeScript "no-typescript",
}

impl Code {
    pub fn name(self) -> &'static str {
        CODES[self as usize]
    }

    pub fn severity(self) -> Severity {
        let is_warning =
            matches!(self, Code::UnreadShadow | Code::ResumesOnce | Code::AbandonedCall);
        if is_warning { Severity::Warning } else { Severity::Error }
    }

    /// Whether it only says that the text makes no sense there, so a closer look may find the
    /// cause.
    pub fn is_general(self) -> bool {
        use Code::*;
        matches!(
            self,
            MissingValue
                | UnexpectedText
                | UnclosedBracket
                | MissingComma
                | MissingElse
                | HeaderColon
        )
    }

    /// Whether it depends on the kind of function, loop or class around its place.
    pub fn depends_on_surroundings(self) -> bool {
        use Code::*;
        matches!(
            self,
            OutsideLoop
                | OutsideFunction
                | OutsidePipeline
                | ReturnInPipeline
                | NotSideBySide
                | MisplacedYield
                | MacroWithoutValue
                | Super
                | WaitInInclude
                | UsedBeforeDefinition
                | UsedInOwnDefinition
        )
    }
}

/// The cause of a kind of diagnostic, with a wrong and a right example, as Markdown.
pub fn explanation(code: &str) -> Option<&'static str> {
    const PAGE: &str = include_str!("../../docs/errors.md");
    let (_, section) = PAGE.split_once(&format!("\n### `{code}`\n"))?;
    let length = section.find("\n##").unwrap_or(section.len());
    Some(section[..length].trim())
}

/// Runs the page's Rust examples. `tests/docs.rs` runs the others.
#[cfg(doctest)]
#[doc = include_str!("../../docs/errors.md")]
struct ErrorsPage;
