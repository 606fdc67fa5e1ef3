//! How to mend another language's spelling. A repair is safe only if it keeps what was meant.

use crate::diagnostic::{Habit, Problem, Repair, catalogue};
use crate::source::{BLANKS, Span, is_word_part, line_around, margin, word_at, word_before};

/// A mistake, and the line around it.
struct Site<'t> {
    source: &'t str,
    span: Span,
    line: Span,
}

pub(super) fn habit(source: &str, span: Span, habit: Habit) -> Problem {
    habit.at(span).mended_by(Site::new(source, span).repair(habit))
}

pub(super) fn double_equals(source: &str, span: Span, meant: &str) -> Problem {
    let site = Site::new(source, span);
    let problem = catalogue::double_equals(span, site.text(), meant);
    let is_nothing = |word| matches!(word, "null" | "undefined");
    let compares_with_nothing = is_nothing(word_at(site.after().trim_start()))
        || is_nothing(word_before(site.before().trim_end()));
    // Only a loose comparison with `null` also holds for `undefined`.
    let is_loose = site.text() == "==" && compares_with_nothing;
    let both_ways = is_loose.then(|| site.null_or_undefined()).flatten();
    problem.mended_by(Some(both_ways.unwrap_or(site.replaced(meant).safe_if(!is_loose))))
}

pub(super) fn header_colon(source: &str, colon: Span) -> Problem {
    let site = Site::new(source, colon);
    let repair = match is_line_end(site.after()) {
        true => Repair::replace(site.with_blanks_before(), ""),
        false => Repair::replace(site.with_blanks_after(), &site.deeper_line()),
    };
    let is_unlike_ours = word_at(site.before()) == "case" && site.is_javascript_case();
    catalogue::header_colon(colon).mended_by(Some(repair.safe_if(!is_unlike_ours)))
}

/// `for (const x of xs)` and `for x of xs`, given the place of `for`.
pub(super) fn for_of(source: &str, keyword: Span) -> Option<Repair> {
    let site = Site::new(source, keyword);
    let header = site.after().trim_end().trim_end_matches('{').trim_end();
    let inside = header
        .trim_start()
        .strip_prefix('(')
        .map_or(Some(header), |open| open.strip_suffix(')'))?;
    let (declared, items) = inside.split_once(" of ")?;
    let declared = declared.trim();
    let is_declaration = matches!(word_at(declared), "const" | "let" | "var");
    let name = if is_declaration { declared[word_at(declared).len()..].trim() } else { declared };
    if word_at(name) != name && !name.starts_with(['[', '{']) {
        return None;
    }
    Some(Repair::replace(
        Span::at(keyword.end as usize, header.len()),
        &format!(" {name} in {items}"),
    ))
}

fn is_line_end(rest: &str) -> bool {
    let rest = rest.trim_start_matches(BLANKS);
    rest.is_empty() || rest.starts_with('#')
}

fn is_path_part(letter: char) -> bool {
    is_word_part(letter) || letter == '.'
}

/// Whether JavaScript would read an assignment in `code`, where this language would compare.
fn has_assignment(code: &str) -> bool {
    let outside_strings = code.split(['\'', '"', '`']).step_by(2);
    outside_strings
        .flat_map(|piece| piece.split(|letter| !"=!<>".contains(letter)))
        .any(|sign| sign == "=")
}

impl<'t> Site<'t> {
    fn new(source: &'t str, span: Span) -> Self {
        Self { source, span, line: line_around(source, span.start as usize) }
    }

    fn text(&self) -> &'t str {
        &self.source[self.span.range()]
    }

    /// The line up to the mistake, without its indentation.
    fn before(&self) -> &'t str {
        self.source[self.line.start as usize..self.span.start as usize].trim_start_matches(BLANKS)
    }

    fn after(&self) -> &'t str {
        self.source.get(self.span.end as usize..self.line.end as usize).unwrap_or_default()
    }

    /// The place of a slice of the source.
    fn span_of(&self, slice: &str) -> Span {
        Span::at(slice.as_ptr().addr() - self.source.as_ptr().addr(), slice.len())
    }

    fn with_blanks_before(&self) -> Span {
        let blanks = self.before().len() - self.before().trim_end().len();
        Span { start: self.span.start - blanks as u32, ..self.span }
    }

    fn with_blanks_after(&self) -> Span {
        Span { end: self.span.end + margin(self.after()).len() as u32, ..self.span }
    }

    fn margin(&self) -> &'t str {
        margin(&self.source[self.line.range()])
    }

    fn deeper_line(&self) -> String {
        let step = if self.margin().starts_with('\t') { "\t" } else { "    " };
        format!("\n{}{step}", self.margin())
    }

    fn replaced(&self, text: &str) -> Repair {
        Repair::replace(self.span, text)
    }

    fn starts_statement(&self) -> bool {
        matches!(self.before().trim_end(), "" | "export")
    }

    fn repair(&self, habit: Habit) -> Option<Repair> {
        let keyword = |text| self.starts_statement().then(|| self.replaced(text));
        match habit {
            Habit::Declaration => self.declaration(),
            Habit::Semicolon => self.semicolon(),
            Habit::Comment => self.comment(),
            Habit::Braces => {
                // The cases of JavaScript's `switch` fall through.
                let repair = Repair::replace(self.with_blanks_before(), "");
                self.without_braces(repair.safe_if(word_at(self.before()) != "switch"))
            }
            Habit::Default => Some(self.replaced("else").safe_if(!self.is_javascript_case())),
            Habit::Static => Some(self.replaced("static func").safe_if(self.has_body())),
            Habit::OneLineBody => {
                let blanks = Span { end: self.span.start, ..self.with_blanks_before() };
                Some(
                    Repair::replace(blanks, &self.deeper_line())
                        .safe_if(self.before().trim_end().ends_with(')')),
                )
            }
            Habit::ElseIf => keyword("elif"),
            Habit::Raise => keyword("throw"),
            Habit::Del => keyword("delete"),
            Habit::Except => self.except(),
            Habit::CatchParentheses => self.unwrapped(" "),
            Habit::BaseClass if self.text() == "(" => self.unwrapped(": "),
            Habit::BaseClass => Some(Repair::replace(self.with_blanks_before(), ":")),
            Habit::Function => self.function(),
            Habit::Method if self.text() == "constructor" => Some(self.replaced("ctor")),
            Habit::Method => {
                Some(Repair::replace(self.span.head(0), "func ").safe_if(self.has_body()))
            }
            Habit::Arrow if self.text() == "=>" => self.arrow(),
            Habit::New => Some(Repair::replace(self.with_blanks_after(), "*")),
            Habit::Not => Some(Repair::replace(self.with_blanks_after(), "!")),
            Habit::And => Some(self.replaced("&&")),
            Habit::Or => Some(self.replaced("||")),
            Habit::Is if word_at(self.after().trim_start()) == "not" => {
                let not = self.span_of(word_at(self.after().trim_start()));
                Some(Repair::replace(self.span.to(not), "!="))
            }
            Habit::Is => Some(self.replaced("=")),
            Habit::Increment => self.increment(),
            Habit::Slice => Some(self.replaced(",")),
            Habit::Ternary => self.ternary(),
            Habit::CurlyQuote => self.straight_quotes(),
            _ => None,
        }
    }

    /// `x == null` as `(x = null || x = undefined)`, where `x` is a whole operand.
    fn null_or_undefined(&self) -> Option<Repair> {
        let lead = self.before().trim_end();
        let path = &lead[lead.trim_end_matches(is_path_part).len()..];
        let outside = lead[..lead.len() - path.len()].trim_end();
        let nothing = word_at(self.after().trim_start());
        let rest = self.after().trim_start()[nothing.len()..].trim_start();
        let starts_operand = outside.ends_with(['(', ',', ':', '&', '|'])
            || matches!(word_before(outside), "if" | "ifnot" | "elif" | "while" | "return");
        let ends_operand =
            is_line_end(rest) || rest.starts_with([')', ',', ':', ';', '&', '|', '{']);
        let is_simple = !word_at(path).is_empty() && matches!(nothing, "null" | "undefined");
        let whole = self.span_of(path).to(self.span_of(nothing));
        let both = format!("({path} = null || {path} = undefined)");
        (starts_operand && ends_operand && is_simple).then(|| Repair::replace(whole, &both))
    }

    /// `const x = 1`
    fn declaration(&self) -> Option<Repair> {
        let rest = self.after().trim_start();
        let target = match rest.chars().next()? {
            '[' | '{' => rest[..rest.find('=')?].trim_end(),
            _ => word_at(rest),
        };
        let sign = rest[target.len()..].trim_start();
        let end_of_target = Span::at(self.span_of(target).end as usize, 0);
        let without_word = Repair::replace(self.with_blanks_after(), "");
        let repair = match sign.strip_prefix('=') {
            Some(value) => {
                let equals = end_of_target.to(self.span_of(&sign[..1]));
                without_word.and(equals, ":").safe_if(!has_assignment(value))
            }
            None if sign.starts_with(':') => without_word.safe_if(!has_assignment(sign)),
            None if is_line_end(sign.trim_start_matches(';')) => {
                without_word.and(end_of_target, ": undefined")
            }
            None => return None,
        };
        (self.starts_statement() && !target.is_empty()).then_some(repair)
    }

    fn semicolon(&self) -> Option<Repair> {
        let rest = self.after().trim_start();
        let removed = Repair::replace(self.with_blanks_before(), "");
        if rest.starts_with("//") {
            return Some(removed.and(self.span_of(&rest[..2]), "#"));
        }
        if is_line_end(rest) || rest.starts_with(';') {
            return Some(removed);
        }
        let lead = self.before();
        let is_in_brackets =
            lead.matches(['(', '[', '{']).count() > lead.matches([')', ']', '}']).count();
        let next_line = format!("\n{}", self.margin());
        (!is_in_brackets).then(|| Repair::replace(self.with_blanks_after(), &next_line))
    }

    fn comment(&self) -> Option<Repair> {
        let from_sign = &self.source[self.span.start as usize..];
        let sign = Span::at(self.span.start as usize, 2);
        if from_sign.starts_with("//") {
            // Python's `a // b` divides, but no two words in a row are an operand.
            let mut words = self.after()[1..].split_whitespace().take(2);
            let is_prose = words.clone().count() == 2
                && words.all(|word| word.starts_with(char::is_alphabetic));
            let follows_operand = self
                .before()
                .trim_end()
                .ends_with(|last| is_word_part(last) || ")]".contains(last));
            return Some(Repair::replace(sign, "#").safe_if(is_prose || !follows_operand));
        }
        let (inside, rest) = from_sign[2..].split_once("*/")?;
        let lines: Vec<_> =
            inside.trim().lines().map(|line| line.trim().trim_start_matches('*').trim()).collect();
        let text = format!("# {}", lines.join(&format!("\n{}# ", self.margin())));
        let whole = Span::at(self.span.start as usize, inside.len() + "/**/".len());
        is_line_end(rest.lines().next()?).then(|| Repair::replace(whole, &text))
    }

    /// The deeper lines below this one, and the line after them.
    fn body_and_next_line(&self) -> (&'t str, &'t str) {
        let below = &self.source[self.line.end as usize..];
        let is_outside =
            |line: &&str| !line.trim().is_empty() && margin(line).len() <= self.margin().len();
        let next = below.lines().find(is_outside).unwrap_or(&below[below.len()..]);
        (&self.source[self.line.end as usize..self.span_of(next).start as usize], next)
    }

    /// In JavaScript a case falls through, and `break` leaves the `switch`.
    fn is_javascript_case(&self) -> bool {
        let body = [self.after(), self.body_and_next_line().0].concat();
        let mut above = self.source[..self.line.start as usize].lines().rev();
        let header = above.find(|line| word_at(line.trim_start()) == "switch");
        header.is_some_and(|line| line.contains('{'))
            || body.trim().is_empty()
            || body.contains("break")
    }

    fn has_body(&self) -> bool {
        !self.body_and_next_line().0.trim().is_empty()
    }

    /// Adds the removal of the `}` that matches the `{` at the end of the line.
    fn without_braces(&self, repair: Repair) -> Option<Repair> {
        let line = &self.source[self.line.range()];
        let (_, closing) = self.body_and_next_line();
        let rest = closing.strip_prefix(self.margin())?.strip_prefix('}')?;
        let whole = self.span_of(closing);
        let removed = match rest.trim() {
            "" | ";" => Span { start: whole.start - 1, ..whole },
            _ => Span::new(
                self.span_of(rest).start as usize - 1,
                self.span_of(rest.trim_start()).start as usize,
            ),
        };
        let code = line.split(" #").next()?.split(" //").next()?;
        code.trim_end().ends_with('{').then(|| repair.and(removed, ""))
    }

    /// `(name)` without its parentheses, after `lead`.
    fn unwrapped(&self, lead: &str) -> Option<Repair> {
        let (inside, _) = self.after().split_once(')')?;
        let whole = Span { end: self.span_of(inside).end + 1, ..self.with_blanks_before() };
        let is_path = inside.trim().chars().all(is_path_part) && !inside.trim().is_empty();
        is_path.then(|| Repair::replace(whole, &format!("{lead}{}", inside.trim())))
    }

    /// Only an `except` that takes every error is a `catch`.
    fn except(&self) -> Option<Repair> {
        let header = self.after().trim_end().trim_end_matches(':');
        let (name, is_safe) = match header.split_whitespace().collect::<Vec<_>>()[..] {
            [kind, "as", name] => (format!(" {name}"), kind == "Exception"),
            [kind] => (String::new(), kind == "Exception"),
            _ => (String::new(), header.is_empty()),
        };
        Some(
            Repair::replace(self.span.to(self.span_of(header)), &format!("catch{name}"))
                .safe_if(is_safe),
        )
    }

    fn function(&self) -> Option<Repair> {
        let rest = self.after().trim_start();
        if !rest.starts_with('(') {
            let takes_self = rest[word_at(rest).len()..].starts_with("(self");
            return self.starts_statement().then(|| self.replaced("func").safe_if(!takes_self));
        }
        let parameters = &rest[..=rest.find(')')?];
        let brace = rest[parameters.len()..].trim_start().strip_prefix('{')?;
        let opening =
            Span::new(self.span_of(parameters).end as usize, self.span_of(brace).start as usize);
        let repair = Repair::replace(self.with_blanks_after(), "").and(opening, ":");
        Some(self.without_braces(repair)?.safe_if(!self.mentions_this()))
    }

    /// A lambda's `this` depends on whether it is in a class, unlike that of either JavaScript
    /// form.
    fn mentions_this(&self) -> bool {
        self.after().contains("this") || self.body_and_next_line().0.contains("this")
    }

    fn arrow(&self) -> Option<Repair> {
        let lead = self.before().trim_end();
        let name = word_before(lead);
        let head = match name {
            "" if lead.ends_with(')') => Repair::replace(self.with_blanks_before(), ":"),
            "" => return None,
            _ => Repair::replace(self.span_of(name).to(self.span), &format!("({name}):")),
        };
        let body = self.after().trim_start();
        let repair = match body.strip_prefix('{') {
            Some(rest) => {
                let brace = Span::new(self.span.end as usize, self.span_of(rest).start as usize);
                self.without_braces(head.and(brace, ""))?
            }
            None => head.safe_if(!has_assignment(body)),
        };
        Some(repair.safe_if(!self.mentions_this()))
    }

    fn increment(&self) -> Option<Repair> {
        let after = self.after().split([';', '#']).next()?.trim_end();
        let path = if after.is_empty() { self.before() } else { after };
        let is_whole =
            self.before().len() + after.len() == path.len() && path.chars().all(is_path_part);
        let start = self.span.start - self.before().len() as u32;
        let whole = Span { start, end: self.span.end + after.len() as u32 };
        let text = format!("{path} {}= 1", &self.text()[..1]);
        (is_whole && !path.is_empty()).then(|| Repair::replace(whole, &text))
    }

    /// Only where the conditional is all that a definition or a `return` holds.
    fn ternary(&self) -> Option<Repair> {
        let lead = self.before();
        let condition = lead.strip_prefix("return ").or_else(|| Some(lead.split_once(": ")?.1))?;
        let (then, otherwise) = self.after().trim_end().trim_end_matches(';').split_once(" : ")?;
        let whole = self.span_of(condition).to(self.span_of(otherwise));
        let text = format!("{} if {} else {otherwise}", then.trim(), condition.trim());
        Some(Repair::replace(whole, &text).safe_if(false))
    }

    fn straight_quotes(&self) -> Option<Repair> {
        let (closer, quote) =
            if matches!(self.text(), "‘" | "’") { ("’", "'") } else { ("”", "\"") };
        let (inside, rest) = self.after().split_once(closer)?;
        let closing = Span::at(self.span_of(inside).end as usize, closer.len());
        let is_clear = !inside.contains(quote) && !rest.starts_with(is_word_part);
        Some(self.replaced(quote).and(closing, quote).safe_if(is_clear))
    }
}
