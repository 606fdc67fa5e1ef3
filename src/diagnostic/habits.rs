//! The messages for habits from JavaScript and Python. An entry is `Habit: cause, this language's
//! way`.

use super::{Problem, catalogue};
use crate::source::Span;

macro_rules! habits {
    ($($habit:ident: $cause:literal, $way:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Habit { $($habit),* }

        impl Habit {
            fn cause(self) -> &'static str {
                match self { $(Habit::$habit => $cause),* }
            }

            pub fn way(self) -> &'static str {
                match self { $(Habit::$habit => $way),* }
            }
        }
    };
}

habits! {
    // Statements
    Declaration: "a definition takes no `const`, `let` or `var`",
        "write `name: value`, and later `name := value` to assign";
    Semicolon: "a statement takes no semicolon", "remove it; a line end finishes the statement";
    Comment: "a comment starts with `#`",
        "write `# like this`; to divide and round down, `Math.floor(a / b)`";
    Backslash: "a backslash does not continue a line",
        "end the line with an operator, or break it inside brackets";
    Braces: "a block has no braces", "remove them, and indent the body under its header";
    OneLineBody: "a body cannot stand on its header's line",
        "move it to the next line, and indent it";
    ElseIf: "this is spelled `elif`", "write `elif condition` or `else if condition`";
    Match: "there is no `match`", "write `switch value`, and below it `case a, b` and `else`";
    Default: "the last clause of a `switch` is `else`", "write `else`, with its body below";
    Do: "there is no `do` loop", "write `while true`, and `break` where it is done";
    Raise: "there is no `raise`", "write `throw Error('why')`";
    Except: "there is no `except`", "write `catch error`";
    CatchParentheses: "the name of a `catch` has no parentheses", "write `catch error`";
    Del: "there is no `del`", "write `delete o.p`";
    Pass: "there is no `pass`", "a lone `0` does nothing";
    FromImport: "an import starts with `import`", "write `import {a, b} from 'module'`";
    Print: "there is no `print`", "write `console.log(value)`";

    // Functions and classes
    Function: "a function is defined with `func`",
        "write `func name(a, b)`, or for a lambda `(a, b): a + b`";
    Arrow: "a lambda has no arrow", "write `(a, b): a + b`";
    Lambda: "a lambda takes no keyword", "write `(a, b): a + b`";
    Async: "there is no `async`", "give the function a `%%` parameter: `func load(name, %%)`";
    Yield: "`yield` is outside a generator", "define the function with a star: `func* rows()`";
    ParameterType: "a parameter has no type", "write the name alone; a default is `size := 10`";
    Arguments: "there is no `arguments`", "take the arguments as a rest: `func f(...values)`";
    Method: "a method starts with `func`",
        "write `func name(a, b)`, and `ctor(a, b)` for the constructor";
    BaseClass: "a base class follows a colon", "write `class Square: Shape`";
    Static: "a static method starts with `static func`", "write `static func make(a, b)`";
    SelfParameter: "there is no `self`", "write `this`, with no parameter for it";

    // Expressions
    New: "there is no `new`", "write `*Date(0)`: a prefix `*` constructs";
    And: "there is no `and`", "write `a && b`";
    Or: "there is no `or`", "write `a || b`";
    Not: "there is no `not`", "write `!a`, or `ifnot a`";
    Is: "there is no `is`", "write `a = b` or `a != b`";
    In: "`in` belongs only to `for`", "write `o owns key`, or `xs.includes(x)`";
    Ternary: "there is no `? :` operator", "write `b if a else c`";
    Increment: "there is no increment or decrement operator",
        "write `i += 1` or `i -= 1`; `a ++ b` joins lists";
    Slice: "a slice has commas, not colons", "write `xs[1, 2]`, `xs[1,]` or `xs[,, -1]`";
    Comprehension: "there are no comprehensions",
        "write `xs |: $ * 2`, and `xs |? $ > 0` to filter";
    Tuple: "there is no comma operator, and there are no tuples",
        "write a list, `[a, b]`, or one statement to a line";
    FormatString: "a string takes no prefix", "for values in a text, write `` `took ${time} ms` ``";
    CurlyQuote: "a curly quote does not start a string", "write a straight quote, `'` or `\"`";
    Boolean: "booleans are lower case", "write `true` or `false`";
    Null: "there is no `None` or `nil`", "write `null`";
    Length: "there is no `len`", "write `value.length`";
    Conversion: "there is no such type", "convert with `String(value)` or `Number(value)`";
    Range: "`range` is no function", "write `for i range 10`";
}

impl Habit {
    pub fn at(self, span: Span) -> Problem {
        catalogue::other_language(span, self.cause(), self.way())
    }

    /// For a word that another language puts before something.
    pub fn of_leading_word(word: &str) -> Option<Self> {
        Some(match word {
            "const" | "let" | "var" => Habit::Declaration,
            "function" | "def" | "fn" => Habit::Function,
            "async" => Habit::Async,
            "lambda" => Habit::Lambda,
            "new" => Habit::New,
            "not" => Habit::Not,
            "raise" => Habit::Raise,
            "except" => Habit::Except,
            "del" => Habit::Del,
            "match" => Habit::Match,
            "elseif" | "elsif" => Habit::ElseIf,
            "do" => Habit::Do,
            "yield" => Habit::Yield,
            "from" => Habit::FromImport,
            "print" => Habit::Print,
            _ => return None,
        })
    }

    /// For a word or a sign that another language puts after a value. `text` starts with it.
    pub fn of_infix(word: &str, text: &str) -> Option<Self> {
        const SIGNS: &[(&str, Habit)] = &[
            ("?", Habit::Ternary),
            (";", Habit::Semicolon),
            ("//", Habit::Comment),
            ("/*", Habit::Comment),
            ("\\\n", Habit::Backslash),
        ];
        Some(match word {
            "and" => Habit::And,
            "or" => Habit::Or,
            "is" => Habit::Is,
            "in" | "not" => Habit::In,
            "for" => Habit::Comprehension,
            "extends" => Habit::BaseClass,
            _ if text.starts_with(['‘', '’', '“', '”']) => Habit::CurlyQuote,
            _ => SIGNS.iter().find(|(sign, _)| text.starts_with(sign))?.1,
        })
    }

    /// For a name that another language predefines, with what to write for it if that is sure.
    pub fn of_undefined_name(name: &str) -> Option<(Self, Option<&'static str>)> {
        Some(match name {
            "True" => (Habit::Boolean, Some("true")),
            "False" => (Habit::Boolean, Some("false")),
            "None" | "nil" => (Habit::Null, Some("null")),
            "print" => (Habit::Print, Some("console.log")),
            "pass" => (Habit::Pass, Some("0")),
            "self" => (Habit::SelfParameter, None),
            "len" => (Habit::Length, None),
            "str" | "int" | "float" => (Habit::Conversion, None),
            "range" => (Habit::Range, None),
            "arguments" => (Habit::Arguments, None),
            _ => (Self::of_leading_word(name)?, None),
        })
    }
}
