//! Builds `switch`.

use super::Rule;
use super::lines::Body;
use super::matcher::Match;
use super::reader::Reader;
use crate::diagnostic::catalogue;
use crate::semantic::{Block, Case, Statement, Switch};

impl Body for Switch {
    const LONE_LINE: Rule = Rule::lone_case;

    fn read_line(&mut self, reader: &mut Reader<'_>) {
        let clause = reader.next();
        let keyword = clause.span.head("case".len());
        if self.otherwise.is_some() {
            reader.complain(|reader| {
                let word = &reader.source[keyword.range()];
                catalogue::malformed(
                    keyword,
                    word,
                    "a `switch` has at most one `else`, after its cases",
                )
            });
        }
        if clause.rule == Rule::else_clause {
            self.otherwise = Some(reader.required_body(clause, keyword));
            return;
        }
        let mut values = vec![reader.header_value()];
        values.extend(std::iter::from_fn(|| reader.optional_expression(clause)));
        self.cases.push(Case { values, body: reader.required_body(clause, keyword) });
    }

    fn add_stray(&mut self, body: Statement) {
        let extent = body.span;
        self.cases.push(Case { values: Vec::new(), body: Block::reaching(vec![body], extent) });
    }
}

impl Reader<'_> {
    pub fn switch(&mut self, header: Match) -> Switch {
        let mut switch =
            Switch { subject: self.header_value(), cases: Vec::new(), otherwise: None };
        if !self.read_body(header, Rule::case_block, &mut switch) {
            self.complain(|reader| reader.empty_body(header.span.head("switch".len())));
        }
        switch
    }
}
