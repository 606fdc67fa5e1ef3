//! The generated parser matches what pest's own does.

use super::{Rule, run};
use pest::Parser;

mod reference {
    #[derive(pest_derive::Parser)]
    #[grammar = "grammar.pest"]
    pub struct Grammar;
}

const STARTS: [(Rule, reference::Rule); 5] = [
    (Rule::top_level, reference::Rule::top_level),
    (Rule::long_top_level, reference::Rule::long_top_level),
    (Rule::lone_member, reference::Rule::lone_member),
    (Rule::lone_case, reference::Rule::lone_case),
    (Rule::sexpr_top_level, reference::Rule::sexpr_top_level),
];

/// Gives where the first statement ends.
fn compare(text: &str, (own, reference): (Rule, reference::Rule)) -> usize {
    let mut matches = Vec::new();
    run(own, text, 0, &mut matches);
    let ours = matches.iter().map(|each| (format!("{:?}", each.rule), each.span.range()));
    let pairs = reference::Grammar::parse(reference, text).unwrap().flatten();
    let theirs = pairs.map(|pair| {
        (format!("{:?}", pair.as_rule()), pair.as_span().start()..pair.as_span().end())
    });
    assert_eq!(Vec::from_iter(ours), Vec::from_iter(theirs), "{own:?} in:\n{text}");
    matches[0].span.end as usize
}

fn compare_file(mut text: &str, start: (Rule, reference::Rule)) {
    while let end @ 1.. = compare(text, start) {
        text = &text[end..];
    }
}

#[test]
fn on_every_fixture_and_on_damaged_copies() {
    let mut random = fastrand::Rng::with_seed(1);
    let rounds = std::env::var("ROUNDS").map_or(5, |rounds| rounds.parse().unwrap());
    let signs = Vec::from_iter("()[]{},:.%'`#\n\t é|".chars());
    let fixtures = glob::glob(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/**/*.[fl]*")).unwrap();
    let texts: Vec<_> = fixtures.flat_map(|path| std::fs::read_to_string(path.unwrap())).collect();
    assert!(texts.len() > 100);
    for text in texts {
        STARTS.into_iter().for_each(|start| compare_file(&text, start));
        for _ in 0..rounds {
            let mut letters: Vec<_> = text.chars().chain(['\n']).collect();
            for _ in 0..3 {
                let place = random.usize(..letters.len());
                letters[place] = *random.choice(&signs).unwrap();
            }
            compare_file(&String::from_iter(letters), random.choice(STARTS).unwrap());
        }
    }
}
