//! The layers of `docs/architecture.md` run one way.

mod support;

/// Lowest first. A module may use those of its own layer and below.
const LAYERS: &[&[&str]] = &[
    &["source", "text", "keywords", "globals", "limits", "loader", "lock", "parallel", "runtime"],
    &["diagnostic", "symbols", "interface", "format"],
    &["output"],
    &["flow"],
    &["semantic"],
    &["syntax", "visit", "codegen"],
    &["names", "options"],
    &["analysis"],
    &["bundle", "formatter", "typed_view"],
];

/// These are above all that, and may use the crate as its users do.
const FACES: &[&str] =
    &["files", "inspect", "editor", "server", "typescript", "cli", "lib", "main"];

#[test]
fn no_module_uses_one_above_it() {
    let folder = support::root().join("src");
    let layer_of = |module: &str| LAYERS.iter().position(|layer| layer.contains(&module));
    for path in support::files_below(&folder, "rs") {
        let top = path.strip_prefix(&folder).unwrap().iter().next().unwrap().to_str().unwrap();
        let module = top.trim_end_matches(".rs");
        if FACES.contains(&module) {
            continue;
        }
        let own = layer_of(module).unwrap_or_else(|| panic!("`{module}` is in no layer"));
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for after in code.flat_map(|line| line.split("crate::").skip(1)) {
            let used = after.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
            assert!(
                layer_of(used).is_some_and(|layer| layer <= own),
                "{} uses `{used}`",
                path.display()
            );
        }
    }
}

#[test]
fn lines_fit_100_columns() {
    let mut files = support::files_below(&support::root().join("src"), "rs");
    files.extend(support::files_below(&support::root().join("tests"), "rs"));
    files.extend(support::files_below(&support::root().join("build"), "rs"));
    files.push(support::root().join("grammar.pest"));
    let mut long = Vec::new();
    for path in files {
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.lines().enumerate().filter(|(_, line)| line.chars().count() > 100);
        long.extend(lines.map(|(index, _)| format!("{}:{}", path.display(), index + 1)));
    }
    assert_eq!(long, [""; 0]);
}

/// The helpers share the file's scope with the variables of its top level.
#[test]
fn no_generated_name_hides_a_helper() {
    let text_below = |folder: &str, extension| -> String {
        let files = support::files_below(&support::root().join(folder), extension);
        files.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
    };
    let generators = text_below("src/flow", "rs") + &text_below("src/semantic", "rs");
    let helpers = text_below("src/runtime", "js");
    let declarations = helpers
        .lines()
        .filter_map(|line| line.strip_prefix("function ").or(line.strip_prefix("var ")));
    let mut seen = std::collections::HashSet::new();
    for name in declarations.filter_map(|rest| rest.split(['(', ';']).next()) {
        assert!(seen.insert(name), "{name} is defined twice");
        assert!(name == "$host" || !generators.contains(&format!("\"{name}\"")), "{name}");
    }
}
