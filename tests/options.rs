//! The options are defined once, in `src/options.rs`. What else lists them is held to that.

mod support;

use asyncify::options::{Shape, descriptions};

fn typescript(shape: Shape) -> String {
    match shape {
        Shape::Switch => "boolean".into(),
        Shape::Number => "number".into(),
        Shape::Text => "string".into(),
        Shape::Names | Shape::Paths => "string[]".into(),
        Shape::OneOf(names) => format!("'{}'", names.join("' | '")),
    }
}

#[test]
fn the_type_declarations_are_those_of_the_definition() {
    let mut text = String::from("// Generated from src/options.rs.\nexport interface Options {\n");
    for option in descriptions() {
        text += &format!(
            "  /** {} */\n  {}?: {};\n",
            option.about,
            option.name,
            typescript(option.shape)
        );
    }
    support::snapshot(&support::root().join("npm/lib/options.d.cts"), &(text + "}\n")).unwrap();
}

#[test]
fn the_docs_name_every_option() {
    let page =
        |name: &str| std::fs::read_to_string(support::root().join("docs").join(name)).unwrap();
    for option in descriptions() {
        assert!(page("npm.md").contains(&format!("`{}`", option.name)), "{}", option.name);
        if let Some(flag) = option.flag {
            assert!(
                page("command-line.md").contains(&format!("`--{}", flag.long)),
                "{}",
                flag.long
            );
        }
    }
}
