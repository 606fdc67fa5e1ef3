//! Reads the lines of a file or a block, and recovers from mistakes in them.

use super::Rule;
use super::matcher::Match;
use super::matching::LONG;
use super::reader::{Line, Nesting, Reader};
use crate::keywords::Keyword;
use crate::semantic::{Block, Statement, StatementKind};
use crate::source::{Span, line_around, next_token, word_at};

/// What the lines of a block are read into.
pub(super) trait Body {
    /// What matches one of its lines alone.
    const LONE_LINE: Rule;

    fn read_line(&mut self, reader: &mut Reader<'_>);

    /// Takes the body of a line that made no sense.
    fn add_stray(&mut self, body: Statement);
}

impl Body for Vec<Statement> {
    const LONE_LINE: Rule = Rule::top_level;

    fn read_line(&mut self, reader: &mut Reader<'_>) {
        let documentation = reader.documentation();
        let mut statement = reader.statement();
        statement.documentation = documentation;
        self.push(statement);
    }

    fn add_stray(&mut self, body: Statement) {
        self.push(body);
    }
}

impl<'t> Reader<'t> {
    pub fn file(&mut self, whole: Span) -> Vec<Statement> {
        let mut statements = Vec::new();
        self.documented_from = self.source.contains("##").then_some(0);
        self.look_for_generators();
        let start = self.read_in_shares(&mut statements);
        self.read_top_level(start, whole.end, &mut statements);
        statements
    }

    /// Reads the statements that start before `limit`, and gives where the last one ends.
    pub fn read_top_level(&mut self, start: u32, limit: u32, body: &mut Vec<Statement>) -> u32 {
        let region = Span::new(start as usize, self.source.len());
        // Only a file whose first statement stands at the margin is read in parts.
        self.read_statements(region, limit, (start > 0).then_some(""), true, body)
    }

    /// Matches and reads one statement after another. Without a margin, the first sets that.
    fn read_statements<B: Body>(
        &mut self,
        mut region: Span,
        limit: u32,
        mut own_margin: Option<&'t str>,
        is_file: bool,
        body: &mut B,
    ) -> u32 {
        let is_last = limit == region.end;
        let is_due = |text, start| {
            start < limit && (is_last || next_token(text, start as usize) < limit as usize)
        };
        while is_due(self.source, region.start) && !self.findings.has_stopped {
            let whole = self.match_statement(region, B::LONE_LINE);
            region.start = whole.span.end;
            let margin = self.next();
            let Some(first) = self.peek(whole) else { continue };
            if *own_margin.get_or_insert(self.text(margin)) == self.text(margin) {
                self.read_lines(whole, body);
                continue;
            }
            let is_quiet = self.follows_broken_line || !is_file;
            let line = Line { is_broken: is_quiet, ..Line::starting(first) };
            let outer = std::mem::replace(&mut self.line, line);
            self.complain(|reader| reader.bad_indentation(first.start()));
            self.findings.doubt(first.span.to(whole.span));
            self.follows_broken_line = true;
            self.line = outer;
        }
        region.start
    }

    pub fn read_lines(&mut self, parent: Match, body: &mut impl Body) {
        let outer = std::mem::take(&mut self.line);
        while let Some(first) = self.peek(parent) {
            self.line = Line::starting(first);
            match first.rule {
                Rule::junk | Rule::bad_indent => self.skip(parent),
                _ => body.read_line(self),
            }
            self.documented_from = self.documented_from.and(Some(first.span.end));
            if self.is_rest_of_line_next(parent) {
                self.skip(parent);
            }
            let is_broken = self.line.is_broken;
            if let Some(stray) = self.stray_body() {
                body.add_stray(stray);
            }
            self.follows_broken_line = is_broken;
        }
        self.line = Line { own_text: parent.span.end, ..outer };
    }

    fn is_rest_of_line_next(&self, parent: Match) -> bool {
        self.peek(parent).is_some_and(|next| match next.rule {
            Rule::junk => !self.starts_line(next.start()),
            Rule::bad_indent => self.line.is_broken,
            _ => false,
        })
    }

    /// Steps over `junk` or `bad_indent`, which reach to the next line of the block.
    pub fn skip(&mut self, parent: Match) {
        let skipped = self.next();
        let line = line_around(self.source, skipped.start());
        let is_junk = skipped.rule == Rule::junk;
        if self.starts_line(skipped.start()) && self.text(skipped).starts_with([')', ']', '}']) {
            // It may close a bracket that a mistake left open.
            self.line.is_broken |=
                self.follows_broken_line || std::mem::take(&mut self.lacks_closer);
        }
        let may_have_body = is_junk || self.line.is_broken;
        self.complain(|reader| match is_junk {
            true => reader.unexpected(skipped.start(), parent),
            false => reader.bad_indentation(skipped.start()),
        });
        self.skipped_to = skipped.span.end;

        let deeper_lines = if is_junk { line.end + 1 } else { line.start };
        let header =
            || &self.source[self.line.statement..self.source.len().min(deeper_lines as usize)];
        let mut doubted = Span { start: self.line.own_text, end: skipped.span.end };
        if may_have_body && deeper_lines < skipped.span.end && looks_like_header(header()) {
            let end = self.source.len().min(skipped.end() + 1);
            self.line.skipped_body = Some(Span::new(deeper_lines as usize, end));
            doubted.end = deeper_lines - 1;
        }
        self.findings.doubt(doubted);
        self.note_skipped(Span {
            start: skipped.span.start,
            end: doubted.end.max(skipped.span.start),
        });
    }

    fn read_skipped<B: Body>(&mut self, region: Span, body: &mut B) {
        if self.is_trial {
            return;
        }
        // Only a statement can be matched in the mode for long ones.
        if B::LONE_LINE != Rule::top_level && region.range().len() > LONG {
            return self.findings.doubt(region);
        }
        let skipped_to = std::mem::take(&mut self.skipped_to);
        self.follows_broken_line = false;
        self.nested(Nesting::Blocks, region.head(0), |reader| {
            reader.aside(|reader| {
                reader.read_statements(region, region.end, None, false, body);
            });
        });
        self.skipped_to = skipped_to;
    }

    /// The body that was skipped after a mistake in the current line.
    fn stray_body(&mut self) -> Option<Statement> {
        let region = self.line.skipped_body.take()?;
        let mut statements = Vec::new();
        self.read_skipped(region, &mut statements);
        let extent = Span { start: region.start - 1, end: region.end - 1 };
        Some(Statement::new(
            StatementKind::Stray(Box::new(Block::reaching(statements, extent))),
            extent,
        ))
    }

    /// Reads the lines under a header into `body`, and gives whether there are any.
    pub fn read_body(&mut self, header: Match, rule: Rule, body: &mut impl Body) -> bool {
        if self.is_next(header, Rule::junk) {
            self.skip(header);
            let region = self.line.skipped_body.take();
            region.inspect(|&region| self.read_skipped(region, body));
            return true;
        }
        let block = self.take(header, rule);
        block.inspect(|&block| self.read_block(block, body)).is_some()
    }

    fn read_block(&mut self, block: Match, body: &mut impl Body) {
        let first = self.peek(block).unwrap_or(block);
        self.follows_broken_line = false;
        self.nested(Nesting::Blocks, first.span, |reader| reader.read_lines(block, body));
    }

    pub fn block(&mut self, block: Match) -> Block {
        let mut statements = Vec::with_capacity(self.children(block));
        self.read_block(block, &mut statements);
        Block::reaching(statements, block.span)
    }

    /// The block under a header, if there is one. That of a broken header is kept as a stray one,
    /// since what is allowed in it is not known.
    pub fn optional_body(&mut self, header: Match) -> Option<Block> {
        if self.is_next(header, Rule::junk) {
            self.skip(header);
            let stray = self.stray_body();
            let extent = stray.as_ref().map_or(Span::at(header.end(), 0), |stray| stray.span);
            return Some(Block::reaching(stray.into_iter().collect(), extent));
        }
        let block = self.take(header, Rule::block)?;
        if !self.line.is_broken {
            return Some(self.block(block));
        }
        let mut statements = Vec::new();
        if looks_like_header(&self.source[self.line.statement..block.start()]) {
            let stray = StatementKind::Stray(Box::new(self.block(block)));
            statements.push(Statement::new(stray, block.span));
        } else {
            self.findings.doubt(block.span);
            self.leave(block);
        }
        Some(Block::reaching(statements, block.span))
    }

    /// The same, for a header whose body may be left out.
    pub fn body_or_empty(&mut self, header: Match) -> Block {
        let nothing = || Block::reaching(Vec::new(), Span::at(header.end(), 0));
        self.optional_body(header).unwrap_or_else(nothing)
    }

    pub fn required_body(&mut self, header: Match, keyword: Span) -> Block {
        self.optional_body(header).unwrap_or_else(|| {
            self.complain(|reader| reader.empty_body(keyword));
            let line = line_around(self.source, keyword.start as usize);
            Block::reaching(Vec::new(), Span::at(line.end as usize, 0))
        })
    }

    pub fn starts_line(&self, offset: usize) -> bool {
        let before = self.source[..offset].trim_end_matches(crate::source::BLANKS);
        before.is_empty() || before.ends_with('\n')
    }
}

/// Whether the deeper lines below a broken line are a body, and do not merely continue it.
fn looks_like_header(text: &str) -> bool {
    let code = text.trim_end().split(" #").next().unwrap_or_default().trim_end();
    if code.contains('\n') {
        return false;
    }
    let starts_header = Keyword::of(word_at(code)).is_some_and(Keyword::has_body);
    let is_balanced =
        code.matches(['(', '[', '{']).count() <= code.matches([')', ']', '}']).count();
    match code.strip_suffix('{') {
        Some(lead) => starts_header || lead.trim_end().ends_with([')', '>']),
        None if code.ends_with(':') => true,
        None if code.ends_with([',', '(', '[', '=', '+', '-', '*', '&', '|', '?', '.', '\\']) => {
            false
        }
        None => is_balanced || starts_header,
    }
}
