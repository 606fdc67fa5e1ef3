//! The messages, apart from those for other languages' habits. An entry is
//! `function(arguments) Code: cause, label, help`, where an empty help means that there is none and
//! `also` labels a second place.

use super::{Code, Problem};
use crate::keywords::Keyword;
use crate::limits::{MAX_ARGUMENTS, MAX_DIAGNOSTICS, MAX_NESTING, MAX_SOURCE_BYTES};
use crate::source::Span;
use std::io;
use std::path::Path;

macro_rules! catalogue {
    ($(
        $name:ident($($argument:ident: $kind:ty),*) $code:ident:
            $message:literal, $label:literal, $help:literal
            $(, also $other:ident $other_label:literal)?;
    )*) => {
        $(
            #[cold]
            pub(crate) fn $name(span: Span, $($argument: $kind),*) -> Problem {
                let labels = vec![(span, format!($label)) $(, ($other, format!($other_label)))?];
                Problem::new(Code::$code, format!($message), labels, format!($help))
            }
        )*
    };
}

const MAX_MEBIBYTES: usize = MAX_SOURCE_BYTES >> 20;

catalogue! {
    // Files and limits
    cannot(verb: &str, path: &Path, cause: &io::Error, help: &str) File:
        "cannot {verb} {path:?}: {cause}", "", "{help}";
    output_is_input(path: &Path) OutputIsInput:
        "will not overwrite {path:?}: it is one of the inputs", "", "choose another output path";
    output_is_source(path: &Path) OutputIsInput:
        "will not write {path:?}: that is the name of a source file",
        "",
        "choose another output path";
    output_clash(first: &Path, second: &Path, output: &Path) OutputClash:
        "{first:?} and {second:?} would both be written to {output:?}",
        "",
        "rename or exclude one of them";
    out_of_date(path: &Path, state: &str) OutOfDate:
        "{path:?} is {state}", "", "compile again without verifying";
    not_formatted(path: &Path) NotFormatted:
        "{path:?} is not formatted", "", "run `asyncify fmt` on it";
    cannot_format(cause: &str, help: &str) CannotFormat:
        "cannot format this: {cause}", "here", "{help}";
    bad_glob(glob: &str, cause: &str) BadGlob:
        "malformed glob `{glob}`: {cause}", "", "";
    no_out_dir() NoOutDir:
        "there is no folder to write to", "", "outside a build script, call `out_dir`";
    not_utf8() NotUtf8:
        "this file is not UTF-8", "the first byte that is not valid", "save the file as UTF-8";
    too_large() TooLarge:
        "this file is too large: the limit is {MAX_MEBIBYTES} MiB",
        "in this file",
        "split it, and join the parts with `include`";
    too_deep(what: &str) TooDeep:
        "{what} are nested too deep: the limit is {MAX_NESTING} levels",
        "one level too many",
        "give the inner part a name";
    too_many_arguments() TooManyArguments:
        "JavaScript cannot take this many arguments: the limit is {MAX_ARGUMENTS}",
        "too long",
        "pass a list";
    too_many_errors() TooManyErrors:
        "stopped after {MAX_DIAGNOSTICS} errors", "the next one is here", "";

    // Literals
    unclosed_string(quote: &str) UnclosedString:
        "this string is never closed", "it starts here", "end it with {quote}";
    bad_escape(letter: char, form: &str) BadEscape:
        "malformed `\\{letter}` escape",
        "in this string",
        "write {form}, or `\\\\` for a backslash";
    bad_number(help: &str) BadNumber:
        "malformed number", "not a number", "{help}";
    bad_regex(cause: &str) BadRegex:
        "malformed regular expression: {cause}", "this one", "";
    bad_raw_option(option: &str) BadRawOption:
        "`{option}` is not an option of raw text",
        "the text starts on the next line",
        "the options are `left:keep|trim|unindent`, `right:keep|trim` and `eol:keep|trim|space`";

    // Layout and syntax
    bad_indentation() Indentation:
        "this line's indentation matches no open block",
        "unexpected indentation",
        "line it up with the statements of its block";
    mixed_indentation(other: Span) MixedIndentation:
        "this line's indentation mixes tabs and spaces with that of its block",
        "indented one way",
        "indent the whole file with spaces, or with tabs",
        also other "indented the other way";
    odd_blank(name: &str, code: u32) OddCharacter:
        "{name} (U+{code:04X}) cannot stand outside a string",
        "here",
        "delete it, and type a plain space if one is needed";
    other_language(cause: &str, way: &str) OtherLanguage:
        "{cause}", "another language's way", "{way}";
    empty_body(header: &str) EmptyBody:
        "`{header}` has an empty body",
        "no indented line follows",
        "indent the body deeper than this line; a lone `0` does nothing";
    header_colon() HeaderColon:
        "a header takes no colon", "remove this", "the indented lines below are the body";
    unclosed_bracket(opener: Span, closer: &str, found: &str) UnclosedBracket:
        "a closing `{closer}` is missing before {found}", "`{closer}` belongs before this", "",
        also opener "opened here";
    missing_comma(opener: Span, closer: &str) MissingComma:
        "a comma or a closing `{closer}` is missing",
        "before this",
        "a line end never stands for a comma",
        also opener "opened here";
    missing_else() MissingElse:
        "this conditional has no `else`",
        "`if` after a value starts a conditional",
        "write `a if condition else b`, or put `if` first on a line of its own";
    missing_value(found: &str) MissingValue:
        "a value is missing before {found}", "it belongs here", "";
    unexpected(found: &str) UnexpectedText:
        "{found} cannot stand here", "the statement is complete before this", "";
    stray_closer(closer: &str) UnexpectedText:
        "this `{closer}` belongs to no open bracket", "nothing is open here", "";
    double_equals(written: &str, meant: &str) DoubleEquals:
        "`{written}` is not an operator",
        "write `{meant}`",
        "`=` and `!=` compare strictly, like JavaScript's `===` and `!==`";
    comparison_statement(target: &str) ComparisonStatement:
        "this statement only compares, and does nothing",
        "a comparison",
        "define with `{target}: …`, or assign with `{target} := …`; the forms are `name: value` \
         and `name := value`";
    idle_comparison() ComparisonStatement:
        "this statement only compares, and does nothing",
        "a comparison",
        "define a name with `name: value`; assign to it with `name := value`";
    keyword_as_name(word: &str) Keyword:
        "`{word}` is a keyword, so it cannot be a name", "a keyword", "choose another name";
    malformed(word: &str, form: &str) MalformedStatement:
        "this `{word}` is malformed or out of place", "here", "{form}";
    dollar_in_name(name: &str) DollarInName:
        "`{name}` is not a name: names have no `$`",
        "here",
        "pipelines have `$`, `$i`, `$k` and `$r`; a property may hold `$`";
    bad_target(operator: &str, wanted: &str) BadTarget:
        "`{operator}` needs {wanted}", "this is none", "";
    bad_pattern() BadPattern:
        "this is no name and no pattern",
        "it cannot receive a value",
        "write `a`, `[a, b]`, `{{a, b}}`, `a := default` or `...rest`";
    misplaced_rest() BadPattern:
        "a rest must come last",
        "this takes all that is left",
        "only `%%` may follow it, and in an object it is a name";
    equals_as_default() EqualsAsDefault:
        "a default is written with `:=`", "`=` compares", "";
    misplaced_spread() MisplacedSpread:
        "`...` cannot stand here",
        "not in a list, an object or a call",
        "write `[...items]`, `{{...other}}` or `f(...items)`";
    open_side_by_side() MisplacedSpread:
        "each element of `&[…]`, `&{{…}}` or `|[…]` must be written out, with a fixed key",
        "not known when compiling",
        "for any number of elements, write `items |& work($, %%)`";
    assignment_as_value() AssignmentAsValue:
        "an assignment has no value",
        "a value belongs here",
        "assign in a statement of its own; an object's entry is `key: value`";
    needs_parentheses(what: &str, forms: &str) NeedsParentheses:
        "{what} needs parentheses", "it could be read in two ways", "write {forms}";
    key_without_value() MissingValue:
        "this key has no value", "only a name may stand alone", "write `key: value`";
    limit_without_fan_out() MisplacedLimit:
        "`limit` must stand right before `|&`", "here", "write `items limit 8 |& work($, %%)`";
    zero_step() ZeroStep:
        "a range cannot have a step of 0", "this never advances", "";
    unreachable(jump: Span) Unreachable:
        "this statement is unreachable", "it can never run", "remove it, or move it up",
        also jump "the block ends here";
    lone_try() LoneTry:
        "`try` needs a `catch` or a `finally`",
        "this one has neither",
        "add `catch error` or `finally`, indented like the `try`";

    // S-expressions
    bad_atom(text: &str) BadAtom:
        "`{text}` is not a number, a string, a dotted name or `%%`",
        "here",
        "names are JavaScript's, so they hold no `-` or other signs";
    no_callee() NoCallee:
        "this form calls nothing", "it must start with a function", "write `(function argument …)`";

    // Names
    undefined_name(name: &str, help: &str) UndefinedName:
        "`{name}` is not defined", "unknown name", "{help}";
    misspelt_name(name: &str, near: &str) UndefinedName:
        "`{name}` is not defined", "unknown name", "did you mean `{near}`?";
    unknown_name(name: &str) UndefinedName:
        "`{name}` is not defined",
        "unknown name",
        "define it with `{name}: value`, or declare a global of the host with `extern {name}`";
    defined_in_inner_block(name: &str, definition: Span) UndefinedName:
        "`{name}` is not defined here: its definition belongs to an inner block",
        "outside that block",
        "define it above the block, as `{name}: null`, and assign inside with `{name} := …`",
        also definition "this `{name}` ends with its block";
    defined_twice(name: &str, first: Span) DefinedTwice:
        "`{name}` is defined twice in this block",
        "defined again",
        "to assign to it, write `{name} := value`",
        also first "first defined here";
    exported_twice(name: &str) DefinedTwice:
        "`{name}` is exported twice, once from another module",
        "exported again",
        "rename one: `export {{{name} as other}} from …`";
    used_before_definition(name: &str, definition: Span) UsedBeforeDefinition:
        "`{name}` is used before its definition",
        "used here",
        "move the definition of `{name}` up; only a `func` may be used above its own",
        also definition "defined here";
    used_in_own_definition(name: &str) UsedInOwnDefinition:
        "`{name}` is used in its own definition",
        "it has no value yet",
        "`:` defines a new name; to assign to an outer one, write `{name} := value`";
    unread_shadow(name: &str, outer: Span) UnreadShadow:
        "this defines a new `{name}` that hides the outer one, and is never read",
        "a new name",
        "to assign to the outer one, write `{name} := value`",
        also outer "this one keeps its value";
    constant_assigned(name: &str) NotAssignable:
        "`{name}` cannot be assigned", "this is read-only", "define a name of your own";
    reserved_extern(name: &str) ReservedExtern:
        "`{name}` is reserved in JavaScript, so no global has that name",
        "declared as a global",
        "write `globalThis.{name}`";
    macro_without_value(name: &str, place: &str) MacroWithoutValue:
        "`{name}` has no value here", "outside {place}", "";
    outside_pipeline(name: &str) OutsidePipeline:
        "`{name}` is used outside a pipeline",
        "no pipeline's body holds this",
        "it has a value on the right of `|:`, `|?` and `|&`";

    function_as_body(name: &str, arguments: &str) FunctionAsBody:
        "this body names the function `{name}`, and does not call it",
        "the same for every item",
        "write `{name}({arguments})`";

    // Statements out of place
    outside_loop(word: &str) OutsideLoop:
        "`{word}` is outside a loop", "no loop of this function holds it", "";
    unknown_loop(name: &str) OutsideLoop:
        "no `for` that this can leave has the variable `{name}`",
        "names no loop",
        "a jump cannot leave a function, a `|&`, or a pipeline whose value is used";
    outside_function(word: &str) OutsideFunction:
        "`{word}` is outside a function", "at the top level", "";
    return_in_expression() ReturnInPipeline:
        "`return` is in a pipeline whose value is used",
        "this would leave in the middle of an expression",
        "collect with `$r.push(value)`, or make the pipeline a whole statement";
    not_in_fan_out(word: &str) NotSideBySide:
        "`{word}` cannot be used in the body of `|&`",
        "its passes overlap",
        "a pass gives the value of its last statement; `continue` ends it";
    top_level_only(word: &str) TopLevelOnly:
        "`{word}` belongs at the top level", "inside a block", "";

    // Generators and cancellation
    misplaced_yield(place: &str, help: &str) MisplacedYield:
        "`yield` cannot stand {place}", "here", "{help}";
    generator_with_callback() GeneratorCallback:
        "a generator has no `%%` parameter",
        "here",
        "remove it: a generator can wait without one, and is then read with `for await`";
    needs_for_await(name: &str, definition: Span) NeedsForAwait:
        "the generator `{name}` waits, so only `for await` or `|&` can go through it",
        "its items come later",
        "write `for await item in {name}(…)`",
        also definition "defined here";
    abandoned_call(name: &str) AbandonedCall:
        "`{name}` would run on when this is cancelled, since `await` only has its promise",
        "abandoned, and not cancelled",
        "write `{name}(…, %%)` without `await`";
    empty_race() MissingValue:
        "`|[]` has no element that could end", "it would wait for ever", "";

    // Classes
    bad_class_member() ClassMember:
        "a class body holds only methods, accessors, fields and one `ctor`",
        "this is none of them",
        "write `func name(a)`, `get name()`, `set name(value)` or `name: value`";
    accessor_parameters(form: &str) ClassMember:
        "this accessor has the wrong parameters", "here", "write `{form}`";
    member_cannot_wait(what: &str) CannotWait:
        "{what} cannot wait",
        "this waits",
        "its value is needed at once; do the waiting in a `%%` method";
    second_ctor(first: Span) ClassMember:
        "this class has a second `ctor`", "only one is allowed", "",
        also first "the first";
    ctor_with_callback() CtorCallback:
        "a constructor cannot take `%%`", "here", "do the waiting in a method or a function";
    missing_super(parameters: &str) Super:
        "the `ctor` of a derived class must call `super` in its header",
        "no `super(…)` follows",
        "write `ctor({parameters}) super({parameters})`";
    misplaced_super() Super:
        "`super` cannot be used here",
        "not a call in a derived class",
        "call `super.method(…)` in a derived class's method, outside lambdas; `super(…)` goes in \
         the header of its `ctor`";
    in_super_arguments(what: &str) Super:
        "{what} cannot stand in the header of a derived class's `ctor`",
        "the object does not exist yet",
        "";

    ambiguous_this() AmbiguousThis:
        "`this` could mean the instance, or the object that this lambda belongs to",
        "in a lambda that is a property",
        "for the instance, define `self: this` above and write `self`; for the object, define a \
         `func` above and name it here";

    // Waiting
    placeholder_as_value() MisplacedPlaceholder:
        "a placeholder must be a whole argument of a call", "not an argument", "write `f(a, %%)`";
    two_placeholders(first: Span) TwoPlaceholders:
        "a call takes at most one placeholder", "the second", "",
        also first "the first";
    bad_placeholder() MisplacedPlaceholder:
        "malformed placeholder", "here", "the forms are `%%`, `%%(a, b)`, `%`, `%a` and `%(a, b)`";
    two_callbacks(first: Span) TwoPlaceholders:
        "a function takes at most one `%%` parameter", "the second", "",
        also first "the first";
    missing_callback(name: &str, position: usize, definition: Span) MissingCallback:
        "`{name}` takes a callback as argument {position}, and this call gives none",
        "its result would be lost",
        "pass `%%` there to wait for `{name}`",
        also definition "a `%%` function";
    misplaced_callback(name: &str, position: usize, definition: Span) MissingCallback:
        "`{name}` takes its callback as argument {position}, and the placeholder is elsewhere",
        "this would never resume",
        "move the `%%` to that position",
        also definition "a `%%` function";
    callback_is_kept(name: &str, definition: Span) MissingCallback:
        "`{name}` takes a function in this place for itself, and not as its callback",
        "this would never resume",
        "pass `undefined` before the `%%`",
        also definition "a `%%` function";
    literal_callback(name: &str, position: usize, definition: Span) MissingCallback:
        "`{name}` takes a callback as argument {position}, and this is no function",
        "the callback's place",
        "pass `%%` there to wait for `{name}`",
        also definition "a `%%` function";
    lost_result(function: &str) LostResult:
        "this value is lost: a function without `%%` has returned by the time a wait resumes",
        "nobody receives this",
        "add a `%%` parameter to {function}; to map with waits, write `items |: f($, %%)`";
    wait_in_include() WaitInInclude:
        "the top level of an included file cannot wait",
        "this waits",
        "move it into an exported `%%` function";
    resumes_once(callee: &str) ResumesOnce:
        "`{callee}` calls back many times, but a wait resumes only once",
        "later calls are ignored",
        "pass a lambda to handle every call";

    // Includes
    missing_module(path: &str, cause: &str) MissingModule:
        "cannot import `{path}`: {cause}", "imported here", "the path is relative to this file";
    missing_export(path: &str, name: &str, help: &str) MissingExport:
        "`{path}` does not export `{name}`", "no such export", "{help}";
    late_export(path: &str, name: &str) LateExport:
        "`{path}` sets `{name}` after a wait, and CommonJS cannot wait for a module",
        "this could be read before it is set",
        "export a `%%` function that gives the value, or compile to ES modules with `--format esm`";
    missing_include(path: &str, cause: &str, help: &str) MissingInclude:
        "cannot include `{path}`: {cause}", "included here", "{help}";
    type_error(message: &str, number: u32, help: &str) TypeError:
        "{message}", "TS{number}", "{help}";
    no_typescript(cause: &str) NoTypeScript:
        "types need TypeScript 7.1 or later, and {cause}",
        "",
        "run `npm install --save-dev typescript@7 @types/node`";
    typescript_failed(cause: &str) NoTypeScript:
        "TypeScript has failed: {cause}", "", "";
    error_in_include(file: &str, line: usize, cause: &str) MissingInclude:
        "{file}:{line}: {cause}", "included here", "";
    include_cycle(chain: &str) IncludeCycle:
        "these files include each other in a cycle: {chain}",
        "this closes the cycle",
        "move what they share into another file";
}

/// The help for a statement that starts with this keyword and goes on wrongly.
pub(crate) fn form_of(keyword: Keyword) -> Option<&'static str> {
    Some(match keyword {
        Keyword::Else | Keyword::Elif => {
            "it must follow the body of an `if`, indented like that `if`"
        }
        Keyword::Catch | Keyword::Finally => {
            "it must follow the body of a `try`, indented like that `try`; a `try` has one `catch`"
        }
        Keyword::For => {
            "write `for item in items`, `for key, item in items` or `for i range start, end`"
        }
        Keyword::Func => "write `func name(a, b)`; a function without a name is `(a, b): value`",
        Keyword::Class => "write `class Name` or `class Name: Base`",
        Keyword::Ctor => "write `ctor(a, b)` in the body of a class",
        Keyword::Enum => "write `enum A, B, C`",
        Keyword::Extern => "write `extern a, b`",
        Keyword::Export => {
            "write `export name: value`, `export func`, `export class`, `export enum` or \
             `export {a, b as c} from 'path'`"
        }
        Keyword::Import => {
            "write `import fs from 'fs'`, `import {a, b as c} from 'path'` or \
             `import * as lib from './lib.js'`"
        }
        Keyword::Include => "write `include './file.fs' as name`",
        _ => return None,
    })
}
