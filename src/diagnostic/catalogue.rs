//! Every message. An entry is `function(arguments) Severity "code": cause, label, help`, where an
//! empty help means that there is none and `also` labels a second place.

use super::excerpt::visible;
use super::{Problem, Severity};
use crate::limits::{MAX_ARGUMENTS, MAX_DIAGNOSTICS, MAX_NESTING, MAX_SOURCE_BYTES};
use crate::source::Span;
use std::io;
use std::path::Path;

/// Quoted source may be long or hold line ends, and a message is one readable line.
fn one_line(text: String) -> String {
    const MOST: usize = 600;
    let mut line: String = text.chars().take(MOST).map(visible).collect();
    if text.chars().nth(MOST).is_some() {
        line.push('…');
    }
    line
}

macro_rules! catalogue {
    ($(
        $name:ident($($argument:ident: $kind:ty),*) $severity:ident $code:literal:
            $message:literal, $label:literal, $help:literal $(, also $other:ident $other_label:literal)?;
    )*) => {
        /// The code of every diagnostic. Entries that share a code repeat it.
        pub const CODES: &[&str] = &[$($code),*];

        $(
            #[cold]
            pub(crate) fn $name(span: Span, $($argument: $kind),*) -> Box<Problem> {
                Box::new(Problem {
                    code: $code,
                    severity: Severity::$severity,
                    message: one_line(format!($message)),
                    labels: vec![(span, one_line(format!($label))) $(, ($other, format!($other_label)))?],
                    help: Some(one_line(format!($help))).filter(|help| !help.is_empty()),
                })
            }
        )*
    };
}

const MAX_MEBIBYTES: usize = MAX_SOURCE_BYTES >> 20;

catalogue! {
    // Files and limits
    cannot(verb: &str, path: &Path, cause: &io::Error, help: &str) Error "file":
        "cannot {verb} {path:?}: {cause}", "", "{help}";
    output_is_input(path: &Path) Error "output-is-input":
        "will not overwrite {path:?}: it is one of the inputs", "", "choose another output path";
    output_clash(first: &Path, second: &Path, output: &Path) Error "output-clash":
        "{first:?} and {second:?} would both be written to {output:?}", "", "rename or exclude one of them";
    out_of_date(path: &Path, state: &str) Error "out-of-date":
        "{path:?} is {state}", "", "compile again without verifying";
    bad_glob(glob: &str, cause: &str) Error "bad-glob":
        "malformed glob `{glob}`: {cause}", "", "";
    no_out_dir() Error "no-out-dir":
        "there is no folder to write to", "", "outside a build script, call `out_dir`";
    not_utf8() Error "not-utf8":
        "this file is not UTF-8", "the first byte that is not valid", "save the file as UTF-8";
    too_large() Error "too-large":
        "this file is too large: the limit is {MAX_MEBIBYTES} MiB", "in this file", "split it, and join the parts with `include`";
    too_deep(what: &str) Error "too-deep":
        "{what} are nested too deep: the limit is {MAX_NESTING} levels", "one level too many", "give the inner part a name";
    too_many_arguments() Error "too-many-arguments":
        "JavaScript cannot take this many arguments: the limit is {MAX_ARGUMENTS}", "too long", "pass a list";
    too_many_errors() Error "too-many-errors":
        "stopped after {MAX_DIAGNOSTICS} errors", "the next one is here", "";

    // Literals
    unclosed_string(quote: &str) Error "unclosed-string":
        "this string is never closed", "it starts here", "end it with {quote}";
    bad_escape(letter: char, form: &str) Error "bad-escape":
        "malformed `\\{letter}` escape", "in this string", "write {form}, or `\\\\` for a backslash";
    bad_number(help: &str) Error "bad-number":
        "malformed number", "not a number", "{help}";
    bad_regex(cause: &str) Error "bad-regex":
        "malformed regular expression: {cause}", "this one", "";
    bad_raw_option(option: &str) Error "bad-raw-option":
        "`{option}` is not an option of raw text", "the text starts on the next line",
        "the options are `left:keep|trim|unindent`, `right:keep|trim` and `eol:keep|trim|space`";

    // Layout and syntax
    bad_indentation() Error "indentation":
        "this line's indentation matches no open block", "unexpected indentation",
        "line it up with the statements of its block";
    mixed_indentation(other: Span) Error "mixed-indentation":
        "this line's indentation mixes tabs and spaces with that of its block", "indented one way",
        "indent the whole file with spaces, or with tabs", also other "indented the other way";
    odd_blank(name: &str, code: u32) Error "odd-character":
        "{name} (U+{code:04X}) cannot stand outside a string", "here", "delete it, and type a plain space if one is needed";
    habit(cause: &str, way: &str) Error "other-language":
        "{cause}", "another language's way", "{way}";
    empty_body(header: &str) Error "empty-body":
        "`{header}` has an empty body", "no indented line follows", "indent the body deeper than this line; a lone `0` does nothing";
    header_colon() Error "header-colon":
        "a header takes no colon", "remove this", "the indented lines below are the body";
    unclosed_bracket(opener: Span, closer: &str, found: &str) Error "unclosed-bracket":
        "a closing `{closer}` is missing before {found}", "`{closer}` belongs before this", "", also opener "opened here";
    missing_comma(opener: Span, closer: &str) Error "missing-comma":
        "a comma or a closing `{closer}` is missing", "before this", "a line end never stands for a comma", also opener "opened here";
    missing_else() Error "missing-else":
        "this conditional has no `else`", "`if` after a value starts a conditional",
        "write `a if condition else b`, or put `if` first on a line of its own";
    missing_value(found: &str) Error "missing-value":
        "a value is missing before {found}", "it belongs here", "";
    unexpected(found: &str) Error "unexpected-text":
        "{found} cannot stand here", "the statement is complete before this", "";
    stray_closer(closer: &str) Error "unexpected-text":
        "this `{closer}` belongs to no open bracket", "nothing is open here", "";
    double_equals(written: &str, meant: &str) Error "double-equals":
        "`{written}` is not an operator", "write `{meant}`", "`=` and `!=` compare strictly, like JavaScript's `===` and `!==`";
    comparison_statement() Error "comparison-statement":
        "this statement only compares, and does nothing", "a comparison", "define a name with `name: value`; assign to it with `name := value`";
    keyword_as_name(word: &str) Error "keyword":
        "`{word}` is a keyword, so it cannot be a name", "a keyword", "choose another name";
    malformed(word: &str, form: &str) Error "malformed-statement":
        "this `{word}` is malformed or out of place", "here", "{form}";
    dollar_in_name(name: &str) Error "dollar-in-name":
        "`{name}` is not a name: names have no `$`", "here", "pipelines have `$`, `$i`, `$k` and `$r`; a property may hold `$`";
    bad_target(operator: &str, wanted: &str) Error "bad-target":
        "`{operator}` needs {wanted}", "this is none", "";
    key_without_value() Error "missing-value":
        "this key has no value", "only a name may stand alone", "write `key: value`";
    limit_without_fan_out() Error "misplaced-limit":
        "`limit` must stand right before `|&`", "here", "write `items limit 8 |& work($, %%)`";
    zero_step() Error "zero-step":
        "a range cannot have a step of 0", "this never advances", "";
    unreachable(jump: Span) Error "unreachable":
        "this statement is unreachable", "it can never run", "remove it, or move it up", also jump "the block ends here";
    lone_try() Error "lone-try":
        "`try` needs a `catch` or a `finally`", "this one has neither", "add `catch error` or `finally`, indented like the `try`";

    // S-expressions
    bad_atom(text: &str) Error "bad-atom":
        "`{text}` is not a number, a string, a dotted name or `%%`", "here", "names are JavaScript's, so they hold no `-` or other signs";
    no_callee() Error "no-callee":
        "this form calls nothing", "it must start with a function", "write `(function argument …)`";

    // Names
    undefined_name(name: &str, help: &str) Error "undefined-name":
        "`{name}` is not defined", "unknown name", "{help}";
    defined_twice(name: &str, first: Span) Error "defined-twice":
        "`{name}` is defined twice in this block", "defined again", "to assign to it, write `{name} := value`", also first "first defined here";
    used_before_definition(name: &str, definition: Span) Error "used-before-definition":
        "`{name}` is used before its definition", "used here", "move the definition up; only a `func` may be used above its own", also definition "defined here";
    used_in_own_definition(name: &str) Error "used-in-own-definition":
        "`{name}` is used in its own definition", "it has no value yet", "`:` defines a new name; to assign to an outer one, write `{name} := value`";
    unread_shadow(name: &str, outer: Span) Warning "unread-shadow":
        "this defines a new `{name}` that hides the outer one, and is never read", "a new name",
        "to assign to the outer one, write `{name} := value`", also outer "this one keeps its value";
    constant_assigned(name: &str) Error "not-assignable":
        "`{name}` cannot be assigned", "this is read-only", "define a name of your own";
    reserved_extern(name: &str) Error "reserved-extern":
        "`{name}` is reserved in JavaScript, so no global has that name", "declared as a global", "write `globalThis.{name}`";
    macro_without_value(name: &str, place: &str) Error "macro-without-value":
        "`{name}` has no value here", "outside {place}", "";
    outside_pipeline(name: &str) Error "outside-pipeline":
        "`{name}` is used outside a pipeline", "no pipeline's body holds this", "it has a value on the right of `|:`, `|?` and `|&`";

    function_as_body(name: &str, arguments: &str) Error "function-as-body":
        "this body names the function `{name}`, and does not call it", "the same for every item", "write `{name}({arguments})`";

    // Statements out of place
    outside_loop(word: &str) Error "outside-loop":
        "`{word}` is outside a loop", "no loop of this function holds it", "";
    outside_function(word: &str) Error "outside-function":
        "`{word}` is outside a function", "at the top level", "";
    return_in_expression() Error "return-in-pipeline":
        "`return` is in a pipeline whose value is used", "this would leave in the middle of an expression",
        "collect with `$r.push(value)`, or make the pipeline a whole statement";
    not_in_fan_out(word: &str) Error "not-side-by-side":
        "`{word}` cannot be used in the body of `|&`", "its passes overlap", "a pass gives the value of its last statement; `continue` ends it";
    top_level_only(word: &str) Error "top-level-only":
        "`{word}` belongs at the top level", "inside a block", "";

    // Classes
    bad_class_member() Error "class-member":
        "a class body holds only `func` methods and one `ctor`", "this is neither", "set properties in the `ctor`: `this.name: value`";
    second_ctor(first: Span) Error "class-member":
        "this class has a second `ctor`", "only one is allowed", "", also first "the first";
    ctor_with_callback() Error "ctor-callback":
        "a constructor cannot take `%%`", "here", "do the waiting in a method or a function";
    missing_super() Error "super":
        "the `ctor` of a derived class must call `super` in its header", "no `super(…)` follows", "write `ctor(a) super(a)`";
    misplaced_super() Error "super":
        "`super` cannot be used here", "not a call in a derived class",
        "call `super.method(…)` in a derived class's method, outside lambdas; `super(…)` goes in the header of its `ctor`";
    in_super_arguments(what: &str) Error "super":
        "{what} cannot stand in the arguments of `super(…)`", "the object does not exist yet", "";

    ambiguous_this() Error "ambiguous-this":
        "`this` could mean the instance, or the object that this lambda belongs to", "in a lambda that is a property",
        "for the instance, define `self: this` above and write `self`; for the object, define a `func` above and name it here";

    // Waiting
    placeholder_as_value() Error "misplaced-placeholder":
        "a placeholder must be a whole argument of a call", "not an argument", "write `f(a, %%)`";
    two_placeholders(first: Span) Error "two-placeholders":
        "a call takes at most one placeholder", "the second", "", also first "the first";
    bad_placeholder() Error "misplaced-placeholder":
        "malformed placeholder", "here", "the forms are `%%`, `%%(a, b)`, `%`, `%a` and `%(a, b)`";
    two_callbacks(first: Span) Error "two-placeholders":
        "a function takes at most one `%%` parameter", "the second", "", also first "the first";
    missing_callback(name: &str, position: usize, definition: Span) Error "missing-callback":
        "`{name}` takes a callback as argument {position}, and this call gives none", "its result would be lost",
        "pass `%%` there to wait for it", also definition "a `%%` function";
    misplaced_callback(name: &str, position: usize, definition: Span) Error "missing-callback":
        "`{name}` takes its callback as argument {position}, and the placeholder is elsewhere", "this would never resume",
        "move the `%%` to that position", also definition "a `%%` function";
    literal_callback(name: &str, position: usize, definition: Span) Error "missing-callback":
        "`{name}` takes a callback as argument {position}, and this is no function", "the callback's place",
        "pass `%%` there to wait for it", also definition "a `%%` function";
    lost_result() Error "lost-result":
        "this value is lost: a function without `%%` has returned by the time a wait resumes", "nobody receives this",
        "add a `%%` parameter; to map with waits, write `items |: f($, %%)`";
    wait_in_include() Error "wait-in-include":
        "the top level of an included file cannot wait", "this waits", "move it into an exported `%%` function";
    resumes_once(callee: &str) Warning "resumes-once":
        "`{callee}` calls back many times, but a wait resumes only once", "later calls are ignored", "pass a lambda to handle every call";

    // Includes
    missing_include(path: &str, cause: &str, help: &str) Error "missing-include":
        "cannot include `{path}`: {cause}", "included here", "{help}";
    include_cycle(chain: &str) Error "include-cycle":
        "these files include each other in a cycle: {chain}", "this closes the cycle", "move what they share into another file";
}
