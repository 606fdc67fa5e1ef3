//! Turns `grammar.pest` into Rust, for `src/syntax/matcher.rs`.
//!
//! pest reads and checks the grammar. Its own generated parser also gathers what an error message
//! would need, which ours never does, and is several times as slow. A test holds the two together.

mod code;
mod facts;

use pest_meta::parser::{self, Rule};
use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=grammar.pest");
    let grammar = std::fs::read_to_string("grammar.pest")?;
    let pairs = parser::parse(Rule::grammar_rules, &grammar).map_err(|error| error.to_string())?;
    let rules = parser::consume_rules(pairs).map_err(|errors| errors[0].to_string())?;
    let output = Path::new(&std::env::var("OUT_DIR")?).join("grammar.rs");
    Ok(std::fs::write(output, code::parser(&rules))?)
}
