//! A cursor over the rules that pest matched.

use super::{Grammar, Rule};
use crate::diagnostic::{Fallible, catalogue};
use crate::limits::MAX_NESTING;
use crate::source::Span;
use pest::{Parser, Token};

/// One matched rule. Its children follow it directly.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub rule: Rule,
    pub span: Span,
    /// The index just past its last descendant.
    after: u32,
}

/// The kinds of nesting that are counted against the limit.
#[derive(Clone, Copy)]
pub(super) enum Nesting {
    Brackets,
    Blocks,
    Operators,
}

pub(super) struct Reader<'t> {
    pub source: &'t str,
    /// The height of the tallest expression built since the current operand began.
    pub height: u32,
    nodes: Vec<Node>,
    unfinished: Vec<usize>,
    position: usize,
    depths: [usize; 3],
}

impl<'t> Reader<'t> {
    pub fn new(source: &'t str) -> Self {
        Self { source, height: 0, nodes: Vec::new(), unfinished: Vec::new(), position: 0, depths: [0; 3] }
    }

    /// Matches `rule` at `offset`, and gives its node.
    pub fn run(&mut self, rule: Rule, offset: usize) -> Fallible<Node> {
        // The grammar turns mistakes into rules, so only a stack guard in pest can fail it.
        let pairs = Grammar::parse(rule, &self.source[offset..])
            .map_err(|_| catalogue::too_deep(Span::new(offset, offset), "brackets and blocks"))?;
        self.nodes.clear();
        (self.position, self.depths, self.height) = (0, [0; 3], 0);
        for token in pairs.tokens() {
            match token {
                Token::Start { rule: Rule::comment | Rule::gap | Rule::line_ends | Rule::sexpr_gap, .. } => {}
                Token::End { rule: Rule::comment | Rule::gap | Rule::line_ends | Rule::sexpr_gap, .. } => {}
                Token::Start { rule, pos } => {
                    self.unfinished.push(self.nodes.len());
                    let start = offset + pos.pos() - usize::from(follows_its_sign(rule));
                    self.nodes.push(Node { rule, span: Span::new(start, 0), after: 0 });
                }
                Token::End { pos, .. } => {
                    let after = self.nodes.len() as u32;
                    let node = &mut self.nodes[self.unfinished.pop().unwrap_or_default()];
                    (node.span.end, node.after) = ((offset + pos.pos()) as u32, after);
                }
            }
        }
        Ok(self.next())
    }

    /// Steps onto the next node, and so into it.
    pub fn next(&mut self) -> Node {
        self.position += 1;
        self.nodes[self.position - 1]
    }

    /// The next node, if it is inside `parent`.
    pub fn peek(&self, parent: Node) -> Option<Node> {
        (self.position < parent.after as usize).then(|| self.nodes[self.position])
    }

    pub fn is_next(&self, parent: Node, rule: Rule) -> bool {
        self.peek(parent).is_some_and(|node| node.rule == rule)
    }

    pub fn take(&mut self, parent: Node, rule: Rule) -> Option<Node> {
        self.is_next(parent, rule).then(|| self.next())
    }

    /// How many children of `parent` are left.
    pub fn children(&self, parent: Node) -> usize {
        let inside = |index: usize| Some(index).filter(|&index| index < parent.after as usize);
        std::iter::successors(inside(self.position), |&index| inside(self.nodes[index].after as usize)).count()
    }

    /// The nodes that have been stepped onto, latest first.
    pub fn behind(&self) -> impl Iterator<Item = Node> {
        self.nodes[..self.position].iter().rev().copied()
    }

    pub fn text(&self, node: Node) -> &'t str {
        &self.source[node.span.range()]
    }

    pub fn nested<T>(
        &mut self,
        kind: Nesting,
        node: Node,
        inside: impl FnOnce(&mut Self) -> Fallible<T>,
    ) -> Fallible<T> {
        self.depths[kind as usize] += 1;
        if self.depths[kind as usize] > MAX_NESTING {
            let what = ["brackets", "blocks", "prefix operators, lambdas and conditionals"][kind as usize];
            let first = self.peek(node).filter(|_| node.rule == Rule::block).unwrap_or(node);
            return Err(catalogue::too_deep(first.span.head(1), what));
        }
        let result = inside(self);
        self.depths[kind as usize] -= 1;
        result
    }

    /// Reads the inside of a bracket, which must then be closed.
    pub fn bracketed<T>(&mut self, node: Node, inside: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        let result = self.nested(Nesting::Brackets, node, inside)?;
        self.closed(node)?;
        Ok(result)
    }

    pub fn closed(&mut self, node: Node) -> Fallible<()> {
        self.take(node, Rule::unclosed)
            .map_or(Ok(()), |unclosed| Err(self.unclosed(node, unclosed.span.start as usize)))
    }

    pub fn end_of_line(&mut self, parent: Node) -> Fallible<()> {
        self.take(parent, Rule::junk).map_or(Ok(()), |junk| Err(self.unexpected(junk.span.start as usize, parent)))
    }
}

/// The grammar matches these rules after their opening sign, which belongs to their span all the same.
fn follows_its_sign(rule: Rule) -> bool {
    use Rule::*;
    matches!(rule, member | call | index | placeholder | group | list | object | template)
}
