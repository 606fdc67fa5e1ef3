//! Checks a regular expression as JavaScript would.

use crate::limits::MAX_ALTERNATIVES;

/// Gives the cause, if the literal is malformed.
pub(super) fn check(literal: &str) -> Result<(), String> {
    let (body, flags) = literal[1..].rsplit_once('/').unwrap_or_default();
    let is_wrong =
        |&(at, flag): &(usize, char)| !"dgimsuvy".contains(flag) || flags[..at].contains(flag);
    if let Some((_, flag)) = flags.char_indices().find(is_wrong) {
        return Err(format!("the flag `{flag}` is unknown or repeated"));
    }
    if flags.contains('u') && flags.contains('v') {
        return Err("the flags `u` and `v` exclude each other".into());
    }
    if body.matches('|').count() > MAX_ALTERNATIVES {
        return Err(format!("it has too many alternatives: the limit is {MAX_ALTERNATIVES}"));
    }
    let flags = regress::Flags { no_opt: true, ..regress::Flags::from(flags) };
    let checked = if flags.unicode || flags.unicode_sets {
        regress::backends::try_parse(body.chars().map(u32::from), flags)
    } else {
        regress::backends::try_parse(units_without_u_flag(body).into_iter(), flags)
    };
    checked.map(drop).map_err(|error| error.text.to_lowercase())
}

/// The checker reads `\u` escapes as if the `u` flag were set. Without it, a surrogate escape is a
/// unit by itself, and `\u{` is the letter `u`. Only a group's name is read as with the flag.
fn units_without_u_flag(body: &str) -> Vec<u32> {
    let mut units = Vec::with_capacity(body.len());
    let mut rest = body;
    let mut in_class = false;
    while let Some(first) = rest.chars().next() {
        let escape = rest.strip_prefix("\\u");
        let code = escape.and_then(|digits| u32::from_str_radix(digits.get(..4)?, 16).ok());
        if let Some(surrogate @ 0xd800..=0xdfff) = code {
            units.push(surrogate);
            rest = &rest["\\uNNNN".len()..];
            continue;
        }
        if escape.is_some_and(|after| after.starts_with(['{', '+'])) {
            rest = &rest[1..];
            continue;
        }
        let name = ["(?<", "\\k<"].iter().find_map(|lead| rest.strip_prefix(lead));
        let length = match name.filter(|name| !in_class && !name.starts_with(['=', '!'])) {
            Some(name) => 3 + name.find(['>', '[', '(', ')']).unwrap_or(name.len()),
            None if first == '\\' => rest.ceil_char_boundary(2),
            None => first.len_utf8(),
        };
        in_class = (in_class || first == '[') && first != ']';
        if name.is_some() && !in_class {
            units.extend(rest[..length].chars().map(u32::from));
        } else {
            units.extend(rest[..length].encode_utf16().map(u32::from));
        }
        rest = &rest[length..];
    }
    units
}
