//! Decodes numbers, strings, templates and raw text.

use super::matcher::Match;
use super::reader::Reader;
use super::{Rule, regex};
use crate::diagnostic::catalogue;
use crate::semantic::{Expr, ExprKind, Literal, Text, Texts, ThinVec};
use crate::source::{BLANKS, Span, margin};
use compact_str::{CompactString, ToCompactString};

impl Reader<'_> {
    pub fn literal(&mut self, literal: Match) -> Literal {
        let text = self.text(literal);
        match literal.rule {
            Rule::number if text.ends_with('n') => {
                Literal::BigInt(big_integer(text).unwrap_or_else(|| {
                    self.complain(|_| {
                        catalogue::bad_number(
                            literal.span,
                            "a BigInt is a whole number and `n`, like `10n`",
                        )
                    });
                    text.into()
                }))
            }
            Rule::number => Literal::Number(number(text).unwrap_or_else(|help| {
                self.complain(|_| catalogue::bad_number(literal.span, help));
                text.into()
            })),
            Rule::string => Literal::Text(self.unescaped(self.inside_quotes(literal))),
            Rule::raw_text => Literal::Text(self.raw_text(literal)),
            _ => {
                if let Err(cause) = regex::check(text) {
                    self.complain(|_| catalogue::bad_regex(literal.span, &cause));
                }
                Literal::Regex(text.into())
            }
        }
    }

    /// The next match, a string, as a file's path.
    pub fn path(&mut self) -> (String, Span) {
        let string = self.next();
        let units = self.code_units(self.inside_quotes(string));
        (String::from_utf16_lossy(&units), string.span)
    }

    fn inside_quotes(&self, string: Match) -> Span {
        let text = self.text(string);
        let is_tripled = text.starts_with("'''") || text.starts_with("\"\"\"");
        let quotes = if is_tripled { 3 } else { text.len().min(1) };
        Span::new(string.start() + quotes, string.end() - quotes)
    }

    fn unescaped(&mut self, span: Span) -> Text {
        let text = &self.source[span.range()];
        if text.contains('\\') { Text::from_utf16(self.code_units(span)) } else { Text::new(text) }
    }

    fn code_units(&mut self, span: Span) -> Vec<u16> {
        decoded(&self.source[span.range()]).unwrap_or_else(|(offset, letter)| {
            let escape = Span::at(span.start as usize + offset, 2);
            self.complain(|_| catalogue::bad_escape(escape, letter, form(letter)));
            Vec::new()
        })
    }

    /// The texts of a tagged template, and then its holes.
    pub fn tag_arguments(&mut self, template: Match) -> ThinVec<Expr> {
        let mut texts = Texts::default();
        let mut arguments = ThinVec::new();
        loop {
            let raw = self.take(template, Rule::template_text).map_or("", |text| self.text(text));
            texts.raw.push(Text::new(raw));
            texts.cooked.push(decoded(raw).ok().map(Text::from_utf16));
            let Some(hole) = self.take(template, Rule::template_hole) else { break };
            let value = self.bracketed(hole, Self::expression);
            match value.kind {
                ExprKind::Placeholder(_) => {
                    self.complain(|_| catalogue::placeholder_as_value(value.span))
                }
                ExprKind::Spread(_) => self.complain(|_| catalogue::misplaced_spread(value.span)),
                _ => arguments.push(value),
            }
        }
        self.expect_closed(template);
        arguments.insert(0, Expr::new(ExprKind::Texts(Box::new(texts)), template.span));
        arguments
    }

    pub fn template(&mut self, template: Match) -> ThinVec<Expr> {
        let mut parts = ThinVec::with_capacity(self.children(template));
        loop {
            if let Some(text) = self.take(template, Rule::template_text) {
                let literal = Literal::Text(self.unescaped(text.span));
                parts.push(Expr::new(ExprKind::Literal(Box::new(literal)), text.span));
            } else if let Some(hole) = self.take(template, Rule::template_hole) {
                parts.push(self.bracketed(hole, Self::expression));
            } else {
                self.expect_closed(template);
                return parts;
            }
        }
    }

    fn raw_text(&mut self, whole: Match) -> Text {
        let header = self.next();
        let body = self.next();
        let mut options = RawOptions { left: Edge::Keep, right: Edge::Keep, joint: "\n" };
        for word in self.text(header).split_whitespace().take_while(|word| !word.starts_with('#')) {
            if options.set(word).is_none() {
                self.complain(|_| catalogue::bad_raw_option(header.span, word));
            }
        }
        self.expect_closed(whole);
        Text::new(&options.apply(self.text(body)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Keep,
    Trim,
    Unindent,
}

struct RawOptions {
    left: Edge,
    right: Edge,
    joint: &'static str,
}

impl RawOptions {
    fn set(&mut self, option: &str) -> Option<()> {
        match option {
            "left:keep" => self.left = Edge::Keep,
            "left:trim" => self.left = Edge::Trim,
            "left:unindent" => self.left = Edge::Unindent,
            "right:keep" => self.right = Edge::Keep,
            "right:trim" => self.right = Edge::Trim,
            "eol:keep" => self.joint = "\n",
            "eol:trim" => self.joint = "",
            "eol:space" => self.joint = " ",
            _ => return None,
        }
        Some(())
    }

    fn apply(&self, text: &str) -> String {
        let lines = text.split_terminator('\n');
        let shared = if self.left == Edge::Unindent { shared_margin(lines.clone()) } else { "" };
        let trimmed = lines.map(|line| {
            let unindented = line.strip_prefix(shared).filter(|_| self.left != Edge::Trim);
            let line = unindented.unwrap_or(line.trim_start_matches(BLANKS));
            if self.right == Edge::Trim { line.trim_end_matches(BLANKS) } else { line }
        });
        trimmed.collect::<Vec<_>>().join(self.joint)
    }
}

fn shared_margin<'t>(lines: impl Iterator<Item = &'t str>) -> &'t str {
    let margins = lines.filter(|line| margin(line) != *line).map(margin);
    let shared = margins.reduce(|first, second| {
        let length = first.bytes().zip(second.bytes()).take_while(|(a, b)| a == b).count();
        &first[..length]
    });
    shared.unwrap_or_default()
}

/// The code units of a text with escapes, or else the offset and letter of a malformed one.
fn decoded(text: &str) -> Result<Vec<u16>, (usize, char)> {
    let mut units = Vec::new();
    let mut rest = text;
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
            'x' | 'u' => {
                hex_escape(letter, &mut rest).ok_or((text.len() - escape.len() - 1, letter))?
            }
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

/// The digits of `10n`, as `BigInt` takes them.
fn big_integer(text: &str) -> Option<CompactString> {
    let digits = number(text.strip_suffix('n')?).ok()?;
    let is_whole = digits.starts_with("0x")
        || digits.starts_with("0X")
        || digits.bytes().all(|byte| byte.is_ascii_digit());
    is_whole.then_some(digits)
}

fn form(escape: char) -> &'static str {
    if escape == 'x' { "`\\x` and two hex digits" } else { "`\\uNNNN` or `\\u{N…}` in hex" }
}

/// Reads the digits after `\x` or `\u` off the front of `rest`.
fn hex_escape(letter: char, rest: &mut &str) -> Option<u32> {
    let (digits, after) = match rest.strip_prefix('{') {
        Some(braced) if letter == 'u' => braced.split_once('}')?,
        _ => rest.split_at_checked(if letter == 'x' { 2 } else { 4 })?,
    };
    *rest = after;
    u32::from_str_radix(digits, 16)
        .ok()
        .filter(|&code| code <= char::MAX as u32 && !digits.starts_with('+'))
}

/// The number's spelling in ES5, or else a hint.
fn number(text: &str) -> Result<CompactString, &'static str> {
    const FORMS: &str = "numbers look like `12`, `1.5`, `1e3`, `0xff`, `0b101` or `0o17`";
    if text.bytes().all(|byte| byte.is_ascii_digit()) && (text.len() == 1 || !text.starts_with('0'))
    {
        return Ok(text.into());
    }
    let plain: CompactString = text.chars().filter(|&character| character != '_').collect();
    let radix = match plain.as_bytes() {
        [b'0', b'x' | b'X', ..] => 16,
        [b'0', b'b' | b'B', ..] => 2,
        [b'0', b'o' | b'O', ..] => 8,
        [b'0', b'0'..=b'9', ..] => {
            return Err("a number cannot start with 0; for octal, write `0o17`");
        }
        _ => 10,
    };
    let follows_digit = |(at, _)| {
        text[..at].ends_with(|before: char| before == '_' || before.is_digit(radix.max(10)))
    };
    if !text.match_indices('_').all(follows_digit) {
        return Err("`_` may only follow a digit");
    }
    if radix == 10 {
        return if plain.parse::<f64>().is_ok() { Ok(plain) } else { Err(FORMS) };
    }
    let digits: Vec<u32> = plain[2..]
        .chars()
        .map(|digit| digit.to_digit(radix))
        .collect::<Option<_>>()
        .ok_or(FORMS)?;
    match radix {
        _ if digits.is_empty() => Err(FORMS),
        16 => Ok(plain),
        _ => Ok(u64::from_str_radix(&plain[2..], radix)
            .map_or_else(|_| in_hex(&digits, radix), |value| value.to_compact_string())),
    }
}

/// Leaves the rounding of a huge binary or octal number to JavaScript.
fn in_hex(digits: &[u32], radix: u32) -> CompactString {
    let bits: Vec<u32> = digits
        .iter()
        .flat_map(|digit| (0..radix.ilog2()).rev().map(move |bit| digit >> bit & 1))
        .collect();
    let nibbles =
        bits.rchunks(4).rev().map(|nibble| nibble.iter().fold(0, |value, bit| value << 1 | bit));
    "0x".chars().chain(nibbles.filter_map(|nibble| char::from_digit(nibble, 16))).collect()
}
