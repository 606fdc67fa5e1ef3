//! Decodes numbers, strings, templates, raw text and regular expressions.

use super::Rule;
use super::reader::{Node, Reader};
use crate::diagnostic::{Fallible, catalogue};
use crate::limits::MAX_ALTERNATIVES;
use crate::semantic::{Expr, ExprKind, Literal, Text, ThinVec};
use crate::source::Span;
use compact_str::{CompactString, ToCompactString};

impl Reader<'_> {
    pub fn literal(&mut self, node: Node) -> Fallible<Literal> {
        let text = self.text(node);
        Ok(match node.rule {
            Rule::number => Literal::Number(number(text).map_err(|help| catalogue::bad_number(node.span, help))?),
            Rule::string => Literal::Text(self.unescaped(self.inside_quotes(node))?),
            Rule::raw_text => Literal::Text(self.raw_text(node)?),
            _ => {
                check_regex(text).map_err(|cause| catalogue::bad_regex(node.span, &cause))?;
                Literal::Regex(text.into())
            }
        })
    }

    /// The next node, a string, as a file's path.
    pub fn path(&mut self) -> Fallible<(String, Span)> {
        let node = self.next();
        Ok((String::from_utf16_lossy(&self.code_units(self.inside_quotes(node))?), node.span))
    }

    fn inside_quotes(&self, string: Node) -> Span {
        let text = self.text(string);
        let quotes = if text.starts_with("'''") || text.starts_with("\"\"\"") { 3 } else { 1 };
        Span { start: string.span.start + quotes, end: string.span.end - quotes }
    }

    fn unescaped(&self, span: Span) -> Fallible<Text> {
        let text = &self.source[span.range()];
        Ok(if text.contains('\\') { Text::from_utf16(self.code_units(span)?) } else { Text::new(text) })
    }

    fn code_units(&self, span: Span) -> Fallible<Vec<u16>> {
        let (mut units, mut rest) = (Vec::new(), &self.source[span.range()]);
        while let Some((plain, escape)) = rest.split_once('\\') {
            units.extend(plain.encode_utf16());
            let letter = escape.chars().next().unwrap_or('\\');
            rest = escape.get(letter.len_utf8()..).unwrap_or_default();
            let code = match letter {
                '\n' => continue,
                'n' => 0x0a,
                'r' => 0x0d,
                't' => 0x09,
                'b' => 0x08,
                'f' => 0x0c,
                'v' => 0x0b,
                '0' => 0,
                'x' | 'u' => hex_escape(letter, &mut rest).ok_or_else(|| {
                    let at = span.end as usize - escape.len() - 1;
                    let form =
                        if letter == 'x' { "`\\x` and two hex digits" } else { "`\\uNNNN` or `\\u{N…}` in hex" };
                    catalogue::bad_escape(Span::new(at, at + 2), letter, form)
                })?,
                other => other as u32,
            };
            match char::from_u32(code) {
                Some(character) => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
                None => units.push(code as u16),
            }
        }
        units.extend(rest.encode_utf16());
        Ok(units)
    }

    pub fn template(&mut self, node: Node) -> Fallible<ThinVec<Expr>> {
        let mut parts = ThinVec::with_capacity(self.children(node));
        loop {
            if let Some(text) = self.take(node, Rule::template_text) {
                parts
                    .push(Expr::new(ExprKind::Literal(Box::new(Literal::Text(self.unescaped(text.span)?))), text.span));
            } else if let Some(hole) = self.take(node, Rule::template_hole) {
                parts.push(self.bracketed(hole, Self::expression)?);
            } else {
                return self.closed(node).map(|()| parts);
            }
        }
    }

    fn raw_text(&mut self, node: Node) -> Fallible<Text> {
        let (options, body) = (self.next(), self.next());
        let (mut left, mut right, mut joint) = ("keep", "keep", "\n");
        for option in self.text(options).split_whitespace().take_while(|option| !option.starts_with('#')) {
            match option.split_once(':') {
                Some(("left", way @ ("keep" | "trim" | "unindent"))) => left = way,
                Some(("right", way @ ("keep" | "trim"))) => right = way,
                Some(("eol", "keep")) => joint = "\n",
                Some(("eol", "trim")) => joint = "",
                Some(("eol", "space")) => joint = " ",
                _ => return Err(catalogue::bad_raw_option(options.span, option)),
            }
        }
        self.closed(node)?;
        let lines = self.text(body).split_terminator('\n');
        let margin = if left == "unindent" { shared_margin(lines.clone()) } else { "" };
        let trimmed = lines.map(|line| {
            let line = line.strip_prefix(margin).filter(|_| left != "trim").unwrap_or(line.trim_start_matches(BLANKS));
            if right == "trim" { line.trim_end_matches(BLANKS) } else { line }
        });
        Ok(Text::new(&trimmed.collect::<Vec<_>>().join(joint)))
    }
}

const BLANKS: [char; 2] = [' ', '\t'];

fn shared_margin<'t>(lines: impl Iterator<Item = &'t str>) -> &'t str {
    let margins =
        lines.filter_map(|line| line.find(|character| !BLANKS.contains(&character)).map(|width| &line[..width]));
    let shared = |a: &'t str, b: &'t str| &a[..a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()];
    margins.reduce(shared).unwrap_or_default()
}

/// Reads the digits after `\x` or `\u` off the front of `rest`.
fn hex_escape(letter: char, rest: &mut &str) -> Option<u32> {
    let (digits, after) = match rest.strip_prefix('{') {
        Some(braced) if letter == 'u' => braced.split_once('}')?,
        _ => rest.split_at_checked(if letter == 'x' { 2 } else { 4 })?,
    };
    *rest = after;
    u32::from_str_radix(digits, 16).ok().filter(|&code| code <= char::MAX as u32 && !digits.starts_with('+'))
}

/// The number's spelling in ES5, or else a hint.
fn number(text: &str) -> Result<CompactString, &'static str> {
    const FORMS: &str = "numbers look like `12`, `1.5`, `1e3`, `0xff`, `0b101` or `0o17`";
    if text.bytes().all(|byte| byte.is_ascii_digit()) && (text.len() == 1 || !text.starts_with('0')) {
        return Ok(text.into());
    }
    let plain: CompactString = text.chars().filter(|&character| character != '_').collect();
    let radix = match plain.as_bytes() {
        [b'0', b'x' | b'X', ..] => 16,
        [b'0', b'b' | b'B', ..] => 2,
        [b'0', b'o' | b'O', ..] => 8,
        [b'0', b'0'..=b'9', ..] => return Err("a number cannot start with 0; for octal, write `0o17`"),
        _ => 10,
    };
    let follows_digit = |(at, _)| text[..at].ends_with(|before: char| before == '_' || before.is_digit(radix.max(10)));
    if !text.match_indices('_').all(follows_digit) {
        return Err("`_` may only follow a digit");
    }
    if radix == 10 {
        return if plain.parse::<f64>().is_ok() { Ok(plain) } else { Err(FORMS) };
    }
    let digits: Vec<u32> = plain[2..].chars().map(|digit| digit.to_digit(radix)).collect::<Option<_>>().ok_or(FORMS)?;
    match radix {
        _ if digits.is_empty() => Err(FORMS),
        16 => Ok(plain),
        _ => Ok(u64::from_str_radix(&plain[2..], radix)
            .map_or_else(|_| in_hex(&digits, radix), |value| value.to_compact_string())),
    }
}

/// Leaves the rounding of a huge binary or octal number to JavaScript.
fn in_hex(digits: &[u32], radix: u32) -> CompactString {
    let bits: Vec<u32> =
        digits.iter().flat_map(|digit| (0..radix.ilog2()).rev().map(move |bit| digit >> bit & 1)).collect();
    let nibbles = bits.rchunks(4).rev().map(|nibble| nibble.iter().fold(0, |value, bit| value << 1 | bit));
    "0x".chars().chain(nibbles.filter_map(|nibble| char::from_digit(nibble, 16))).collect()
}

fn check_regex(literal: &str) -> Result<(), String> {
    let (body, flags) = literal[1..].rsplit_once('/').unwrap_or_default();
    let is_wrong = |&(at, flag): &(usize, char)| !"dgimsuvy".contains(flag) || flags[..at].contains(flag);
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
