//! The part of the catalogue for habits from JavaScript and Python: the cause, and this language's way.

pub(crate) type Habit = (&'static str, &'static str);

pub(crate) const ARROW: Habit = ("a lambda has no arrow", "write `(a, b): a + b`");
pub(crate) const BRACES: Habit = ("a block has no braces", "remove them, and indent the body under its header");
pub(crate) const INCREMENT: Habit =
    ("there is no increment or decrement operator", "write `i += 1` or `i -= 1`; `a ++ b` joins lists");
pub(crate) const POWER: Habit = ("there is no `**` operator", "write `Math.pow(a, b)`");
pub(crate) const SLICE: Habit = ("a slice has commas, not colons", "write `xs[1, 2]`, `xs[1,]` or `xs[,, -1]`");
pub(crate) const FORMAT_STRING: Habit =
    ("a string takes no prefix", "for values in a text, write `` `took ${time} ms` ``");
pub(crate) const ONE_LINE_BODY: Habit =
    ("a body cannot stand on its header's line", "move it to the next line, and indent it");
pub(crate) const CATCH_PARENTHESES: Habit = ("the name of a `catch` has no parentheses", "write `catch error`");
pub(crate) const BASE_CLASS: Habit = ("a base class follows a colon", "write `class Square: Shape`");
pub(crate) const PLAIN_PARAMETERS: Habit =
    ("a parameter is a plain name, with no default or type", "for a default, start the body with `size := size || 10`");
pub(crate) const TUPLE: Habit =
    ("there is no comma operator, and there are no tuples", "write a list, `[a, b]`, or one statement to a line");
pub(crate) const METHOD: Habit =
    ("a method starts with `func`", "write `func name(a, b)`, and `ctor(a, b)` for the constructor");
pub(crate) const FUNCTION: Habit =
    ("a function is defined with `func`", "write `func name(a, b)`, or for a lambda `(a, b): a + b`");

/// A word that another language puts before something.
pub(crate) fn leading_word(word: &str) -> Option<Habit> {
    Some(match word {
        "const" | "let" | "var" => (
            "a definition takes no `const`, `let` or `var`",
            "write `name: value`, and later `name := value` to assign",
        ),
        "function" | "def" | "fn" => FUNCTION,
        "async" => ("there is no `async`", "give the function a `%%` parameter: `func load(name, %%)`"),
        "lambda" => ("a lambda takes no keyword", "write `(a, b): a + b`"),
        "new" => ("there is no `new`", "write `*Date(0)`: a prefix `*` constructs"),
        "not" => ("there is no `not`", "write `!a`, or `ifnot a`"),
        "raise" => ("there is no `raise`", "write `throw Error('why')`"),
        "except" => ("there is no `except`", "write `catch error`"),
        "del" => ("there is no `del`", "write `delete o.p`"),
        "switch" | "case" | "match" => ("there is no `switch` or `match`", "write `if`, `elif` and `else`"),
        "elseif" | "elsif" => ("this is spelled `elif`", "write `elif condition` or `else if condition`"),
        "do" => ("there is no `do` loop", "write `while true`, and `break` where it is done"),
        "yield" => ("there are no generators", "to wait, write `f(%%)` or `await promise`"),
        "static" => ("a class has no `static` members", "after the class, write `Shape.make: (a): value`"),
        "from" => ("an import starts with `import`", "write `import {a, b} from 'module'`"),
        "print" => ("there is no `print`", "write `console.log(value)`"),
        _ => return None,
    })
}

/// A word or a sign that another language puts after a value. `text` starts with it.
pub(crate) fn infix(word: &str, text: &str) -> Option<Habit> {
    let is = |sign| text.starts_with(sign);
    Some(match word {
        "and" => ("there is no `and`", "write `a && b`"),
        "or" => ("there is no `or`", "write `a || b`"),
        "is" => ("there is no `is`", "write `a = b` or `a != b`"),
        "in" | "not" => ("`in` belongs only to `for`", "write `o owns key`, or `xs.includes(x)`"),
        "for" => ("there are no comprehensions", "write `xs |: $ * 2`, and `xs |? $ > 0` to filter"),
        "extends" => BASE_CLASS,
        _ if is("?.") => ("there is no `?.`", "write `o && o.p`"),
        _ if is("??") => ("there is no `??`", "write `a || b`, or `b if a = null || a = undefined else a`"),
        _ if is("?") => ("there is no `? :` operator", "write `b if a else c`"),
        _ if is(";") => ("a statement takes no semicolon", "remove it; a line end finishes the statement"),
        _ if is("//") || is("/*") => {
            ("a comment starts with `#`", "write `# like this`; to divide and round down, `Math.floor(a / b)`")
        }
        _ if is("...") => {
            ("there is no spread or rest `...`", "join lists with `a ++ b`; call with `f.apply(null, list)`")
        }
        _ if is("\\\n") => {
            ("a backslash does not continue a line", "end the line with an operator, or break it inside brackets")
        }
        _ if text.starts_with(['‘', '’', '“', '”']) => {
            ("a curly quote does not start a string", "write a straight quote, `'` or `\"`")
        }
        _ => return None,
    })
}

/// What a name that another language predefines is called here.
pub(crate) fn undefined_name(name: &str) -> Option<&'static str> {
    Some(match name {
        "True" | "False" => "write `true` or `false`",
        "None" | "nil" => "write `null`",
        "self" => "write `this`, with no parameter for it",
        "len" => "write `value.length`",
        "str" | "int" | "float" => "convert with `String(value)` or `Number(value)`",
        "range" => "write `for i range 10`",
        "pass" => "a lone `0` does nothing",
        "arguments" => "name each parameter; there is no `arguments`",
        _ => leading_word(name)?.1,
    })
}
