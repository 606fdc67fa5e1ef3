//! Each rule becomes a function, which gives the end of its match at the offset `at`.

use crate::facts::{Grammar, character_class};
use pest_meta::ast::{Expr, Rule, RuleType};

const SIGNATURE: &str = "(m: &mut Matcher<'_>, at: usize) -> Option<usize>";

pub fn parser(rules: &[Rule]) -> String {
    let grammar = Grammar(rules);
    let named = rules.iter().filter(|rule| rule.ty != RuleType::Silent).map(|rule| &rule.name);
    let variants: String = named.clone().map(|name| format!("{name},")).collect();
    let arms: String = named.map(|name| format!("Rule::{name} => {name}(m, 0),")).collect();
    let functions: String = rules.iter().map(|rule| grammar.function(rule)).collect();
    format!(
        "#[derive(Clone, Copy, Debug, PartialEq, Eq)] pub enum Rule {{ {variants} }}
        pub fn run(rule: Rule, m: &mut Matcher<'_>) -> Option<usize> {{ match rule {{ {arms} }} }}
        {functions}"
    )
}

impl Grammar<'_> {
    /// Most tries fail at the first byte, and its test stands where the rule is called.
    fn function(&self, Rule { name, ty, expr }: &Rule) -> String {
        let inside = self.code(expr);
        let body = match ty {
            RuleType::Silent => inside,
            RuleType::Normal => format!("m.rule(Rule::{name}, at, |m| {inside})"),
            RuleType::Atomic => format!("m.rule(Rule::{name}, at, |m| m.quietly(|m| {inside}))"),
            _ => unsupported(ty),
        };
        let start = self.start(expr);
        if start.may_be_empty {
            return format!("fn {name}{SIGNATURE} {{ {body} }}\n");
        }
        let bytes: Vec<_> = start.bytes.iter().map(u8::to_string).collect();
        let mut call = "_whole(m, at)".to_owned();
        if *ty == RuleType::Silent && Self::is_one_character(expr) {
            call = format!("if m.byte(at).is_ascii() {{ Some(at + 1) }} else {{ {call} }}");
        }
        format!(
            "#[cfg_attr(not(debug_assertions), inline(always))]
            fn {name}{SIGNATURE} {{
                fn _whole{SIGNATURE} {{ {body} }}
                if matches!(m.byte(at), {}) {{ {call} }} else {{ None }}
            }}\n",
            bytes.join(" | ")
        )
    }

    fn code(&self, expression: &Expr) -> String {
        match expression {
            Expr::Str(text) => format!("m.text(at, {text:?})"),
            Expr::Ident(name) if name == "DROP" => "m.drop(at)".into(),
            Expr::Ident(name) => match character_class(name) {
                Some((test, _)) => format!("m.character(at, {test})"),
                None => format!("{name}(m, at)"),
            },
            Expr::Seq(..) => self.sequence(expression),
            Expr::Choice(first, other) => {
                format!("{}.or_else(|| {})", self.code(first), self.code(other))
            }
            Expr::Opt(inner) => format!("{}.or(Some(at))", self.code(inner)),
            Expr::Rep(inner) => self.repetition(inner, "0..=usize::MAX"),
            Expr::RepOnce(inner) => self.repetition(inner, "1..=usize::MAX"),
            Expr::RepMax(inner, most) => self.repetition(inner, &format!("0..={most}")),
            Expr::PosPred(inner) => format!("{}.and(Some(at))", self.look_ahead(inner)),
            Expr::NegPred(inner) => format!("{}.is_none().then_some(at)", self.look_ahead(inner)),
            Expr::Push(inner) => format!("{}.map(|end| m.push(at, end))", self.code(inner)),
            Expr::PushLiteral(text) => format!("m.push_literal(at, {text:?})"),
            Expr::PeekSlice(from, to) => format!("m.peek(at, {from}, {to:?})"),
            _ => unsupported(expression),
        }
    }

    fn sequence(&self, mut expression: &Expr) -> String {
        let mut steps = String::new();
        let mut leaves_traces = false;
        let mut earlier = Vec::new();
        while let Expr::Seq(before, last) = expression {
            earlier.push(&**last);
            expression = before;
        }
        for next in earlier.into_iter().rev() {
            steps += &format!("let at = {}?; ", self.code(expression));
            leaves_traces |= self.leaves_traces(expression);
            expression = next;
        }
        let last = self.code(expression);
        if leaves_traces {
            format!("m.attempt(|m| {{ {steps}{last} }})")
        } else {
            format!("(|| {{ {steps}{last} }})()")
        }
    }

    fn repetition(&self, inner: &Expr, counts: &str) -> String {
        format!("m.repeat(at, {counts}, |m, at| {})", self.code(inner))
    }

    fn look_ahead(&self, inner: &Expr) -> String {
        let code = self.code(inner);
        if self.leaves_traces(inner) { format!("m.quietly(|m| {code})") } else { code }
    }
}

fn unsupported(what: &impl std::fmt::Debug) -> String {
    panic!("grammar.pest uses what the build script cannot translate: {what:?}")
}
