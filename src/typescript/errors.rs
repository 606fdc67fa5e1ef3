//! From TypeScript's errors in a view to problems of its source. Most of this is what to leave out.

use super::program::{Program, TypedFile};
use super::wording::in_source_words;
use crate::diagnostic::{Diagnostic, Problem, Repair, catalogue};
use crate::source::Span;
use serde_json::Value;

/// The errors in the result of a check, in order.
pub(crate) fn type_errors(program: &Program, result: &Value) -> Vec<Diagnostic> {
    let errors = result["errors"].as_array().into_iter().flatten();
    let mut found: Vec<_> = errors.filter_map(|error| diagnostic(program, error)).collect();
    found.sort_by(|one, other| {
        (&one.file, one.line, one.column).cmp(&(&other.file, other.line, other.column))
    });
    // A few places stand twice in a view.
    found.dedup_by(|one, other| {
        (&one.file, one.line, one.column) == (&other.file, other.line, other.column)
    });
    found
}

fn diagnostic(program: &Program, error: &Value) -> Option<Diagnostic> {
    let file = program.files.get(error["file"].as_str()?)?;
    let number = |name: &str| Some(error[name].as_u64()? as u32);
    let span = file.view.source_of(Span { start: number("start")?, end: number("end")? })?;
    let (line_index, line) = file.source.line(span.start);
    let is_in_documentation = file.source.text[line.range()].trim_start().starts_with("##");
    let code = number("code")?;
    let is_noise = is_about_annotations(code) || (!is_in_documentation && is_about_the_view(code));
    if is_noise
        || file.broken_lines.contains(&line_index)
        || (is_unknown_module(code) && error["isOfNode"] == true)
    {
        return None;
    }
    let problem = match error["literal"].as_array() {
        Some(properties) => misspelt_property(program, file, span, properties)?,
        None => described(span, code, error),
    };
    Some(problem.locate(&file.source))
}

/// It only says that a type is not stated.
fn is_about_annotations(code: u32) -> bool {
    matches!(code, 7000..7100 | 2683)
}

fn is_unknown_module(code: u32) -> bool {
    matches!(code, 2307 | 2882)
}

/// The compiler has rules of its own for these.
fn is_about_the_view(code: u32) -> bool {
    let is_syntax = matches!(code, ..2000 | 17009 | 2376 | 2377 | 18000..18040);
    let lacks_library = matches!(code, 2580..=2585 | 2591..=2593 | 2867 | 2868);
    let is_unknown_name =
        lacks_library || matches!(code, 2304 | 2552 | 2662 | 2663 | 2689 | 2693 | 2708);
    let is_early_use = matches!(code, 2448..=2450 | 2454 | 2372 | 2373 | 2565);
    let is_redefinition = matches!(code, 2300 | 2393 | 2451 | 2588 | 2628..=2632);
    // A `%%` method is an accessor in the view.
    let is_kind_of_member = matches!(code, 2423..=2426 | 2610 | 2611);
    let is_lint = matches!(code, 2408 | 2695 | 2783 | 2839 | 2845 | 2869..=2873 | 2881);
    is_syntax || is_unknown_name || is_early_use || is_redefinition || is_kind_of_member || is_lint
}

/// A literal may get any property later, so only a near miss that nothing sets is an error.
fn misspelt_property(
    program: &Program,
    file: &TypedFile,
    span: Span,
    properties: &[Value],
) -> Option<Problem> {
    const SHORTEST: usize = 4;
    let name = &file.source.text[span.range()];
    let mut known = properties.iter().filter_map(Value::as_str);
    let near =
        known.find(|known| name.len() >= SHORTEST && strsim::osa_distance(known, name) == 1)?;
    let is_digit_apart =
        name.trim_end_matches(char::is_numeric) == near.trim_end_matches(char::is_numeric);
    let settings = [" = ", " ??= ", " ||= ", ": "].map(|sign| format!("{name}{sign}"));
    let is_set = |file: &TypedFile| settings.iter().any(|setting| file.view.text.contains(setting));
    if is_digit_apart || program.files.values().any(|file| is_set(file)) {
        return None;
    }
    let message = format!("Property '{name}' does not exist. Did you mean '{near}'?");
    Some(
        catalogue::type_error(span, &message, 2551, "")
            .or(Repair::replace(span, near).safe_if(false)),
    )
}

fn described(span: Span, code: u32, error: &Value) -> Problem {
    let lines = error["lines"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let mut lines = lines
        .filter(|line| !line.starts_with("No overload matches") && !line.contains("overload gave"));
    let first = lines.next().unwrap_or("No overload matches this call.");
    let related = error["related"].as_str().filter(|text| text.contains("was not provided"));
    let lacks_callback =
        related.is_some_and(|text| text.contains("'callback'") || text.contains("'cb'"));
    let (message, help) = match first.split_once(" is not assignable to parameter of type '") {
        Some((given, wanted))
            if wanted.starts_with("Source'")
                || wanted.contains(" | Source")
                || wanted.starts_with("Source |") =>
        {
            let given = given.trim_start_matches("Argument of type ");
            let help = "a promise needs `await`, and an async iterable needs `for await`";
            (format!("A value of type {given} has no items."), help)
        }
        _ if lacks_callback => (first.to_owned(), "it takes a callback: pass `%%` to wait for it"),
        _ => (first.to_owned(), lines.next_back().or(related).unwrap_or_default()),
    };
    let problem =
        catalogue::type_error(span, &in_source_words(&message), code, &in_source_words(help));
    let suggestion =
        first.split_once("Did you mean '").and_then(|(_, rest)| rest.strip_suffix("'?"));
    match suggestion.filter(|_| code == 2551) {
        Some(near) => problem.or(Repair::replace(span, near).safe_if(false)),
        None => problem,
    }
}
