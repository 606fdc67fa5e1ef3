//! The keywords. `grammar.pest` and the reference spell them too, and a test holds both to this
//! list.

/// Where a keyword stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Position {
    /// It starts a statement that has a body.
    Header,
    /// It starts a further part of such a statement.
    Clause,
    /// It starts a statement without a body.
    Statement,
    Expression,
}

macro_rules! keywords {
    ($($position:ident: $($keyword:ident $text:literal),*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Keyword { $($($keyword,)*)* }

        impl Keyword {
            #[cfg(any(test, feature = "commands"))]
            pub const ALL: &[Keyword] = &[$($(Keyword::$keyword,)*)*];

            pub fn of(word: &str) -> Option<Self> {
                match word {
                    $($($text => Some(Keyword::$keyword),)*)*
                    _ => None,
                }
            }

            pub fn text(self) -> &'static str {
                match self { $($(Keyword::$keyword => $text,)*)* }
            }

            pub fn position(self) -> Position {
                match self { $($(Keyword::$keyword)|* => Position::$position,)* }
            }
        }
    };
}

keywords! {
    Header: If "if", IfNot "ifnot", For "for", While "while", Try "try", Func "func", Class "class",
        Ctor "ctor";
    Clause: Elif "elif", Else "else", Catch "catch", Finally "finally";
    Statement: Break "break", Continue "continue", Return "return", Throw "throw", Delete "delete",
        Enum "enum", Extern "extern", Export "export", Import "import", Include "include";
    Expression: Await "await", TypeOf "typeof", Owns "owns", InstanceOf "instanceof", True "true",
        False "false", This "this", Super "super";
}

/// These are names too, wherever their own form cannot be meant.
pub(crate) const YIELD: &str = "yield";
pub(crate) const WITHIN: &str = "within";
pub(crate) const SWITCH: &str = "switch";
pub(crate) const LIMIT: &str = "limit";

/// Every word that is special only in its own place.
#[cfg(any(test, feature = "commands"))]
pub(crate) const SOFT_KEYWORDS: [&str; 14] = [
    "range", "in", "as", "from", "with", LIMIT, WITHIN, YIELD, SWITCH, "case", "static", "get",
    "set", "debugger",
];

/// A name that stands for a constant.
#[derive(Clone, Copy)]
pub(crate) enum Macro {
    File,
    Line,
    Func,
    Class,
    ClassFunc,
    Debug,
}

impl Macro {
    pub const ALL: [(&str, Self); 6] = [
        ("__file__", Self::File),
        ("__line__", Self::Line),
        ("__func__", Self::Func),
        ("__class__", Self::Class),
        ("__class_func__", Self::ClassFunc),
        ("__debug__", Self::Debug),
    ];

    pub fn of(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|(name, _)| *name == word).map(|(_, found)| *found)
    }
}

impl Keyword {
    pub fn is_clause(word: &str) -> bool {
        Self::of(word).is_some_and(|keyword| keyword.position() == Position::Clause)
    }

    pub fn has_body(self) -> bool {
        matches!(self.position(), Position::Header | Position::Clause)
    }

    /// Whether JavaScript, and so an S-expression, may use it as a name.
    pub fn is_free_in_javascript(self) -> bool {
        use Keyword::*;
        matches!(self, IfNot | Elif | Func | Ctor | Extern | Include | Owns)
    }
}

/// What stands for the pass in a pipeline's body, in the order of the pipeline's scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PipelineVariable {
    Item,
    Index,
    Key,
    Result,
}

impl PipelineVariable {
    pub const ALL: [Self; 4] = [Self::Item, Self::Index, Self::Key, Self::Result];

    /// The short and the long name of each.
    pub const NAMES: [[&str; 2]; 4] =
        [["$", "$element"], ["$i", "$index"], ["$k", "$key"], ["$r", "$result"]];

    pub fn of(word: &str) -> Option<Self> {
        let index = word
            .starts_with('$')
            .then(|| Self::NAMES.iter().position(|names| names.contains(&word)))??;
        Some(Self::ALL[index])
    }

    pub fn short_name(self) -> &'static str {
        Self::NAMES[self as usize][0]
    }
}

#[test]
fn every_other_list_of_keywords_agrees() {
    let grammar = include_str!("../grammar.pest");
    let reference = include_str!("../docs/language.md");
    let (_, reference) = reference.split_once("**Keywords**: `").unwrap();
    let (reference, later) = reference.split_once('`').unwrap();
    let (soft, _) = later.split_once("are special").unwrap();
    assert!(soft.split('`').skip(1).step_by(2).eq(SOFT_KEYWORDS));
    assert_eq!(reference.split_whitespace().count(), Keyword::ALL.len());
    assert!(reference.split_whitespace().all(|word| Keyword::of(word).is_some()));
    for keyword in Keyword::ALL {
        let starts_statement = matches!(keyword.position(), Position::Header | Position::Statement);
        let is_spelled = grammar.contains(&format!("\"{}\"", keyword.text()));
        assert!(is_spelled || !starts_statement, "{keyword:?}");
    }
}
