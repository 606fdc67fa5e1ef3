//! One test for each example in the README and `docs/`.
//!
//! - An `fs` example compiles without warnings. An `output` fence right after it is what it prints,
//!   and a `js` fence is a part of its code.
//! - An `fs wrong` or `sh wrong` example gives the diagnostic that its heading names.
//! - An `sh right` example succeeds.
//!
//! `tests/walkthroughs.test.mjs` follows the tutorial and the recipes, which need more.

mod support;

use libtest_mimic::{Arguments, Trial};
use std::path::Path;
use support::{BINARY, Project, Ran};

#[derive(Clone)]
struct Fence {
    line: usize,
    last_line: usize,
    heading: String,
    language: String,
    text: String,
}

fn fences(markdown: &str) -> Vec<Fence> {
    let mut fences = Vec::new();
    let mut heading = "";
    let mut lines = markdown.lines().enumerate();
    while let Some((index, line)) = lines.next() {
        if line.starts_with('#') {
            heading = line.trim_matches(['#', ' ', '`']);
        }
        let Some(language) = line.strip_prefix("```") else { continue };
        let body: Vec<_> = lines
            .by_ref()
            .map(|(_, text)| text)
            .take_while(|text| !text.starts_with("```"))
            .collect();
        fences.push(Fence {
            line: index + 1,
            last_line: index + 2 + body.len(),
            heading: heading.into(),
            language: language.into(),
            text: body.iter().flat_map(|text| [text, "\n"]).collect(),
        });
    }
    fences
}

fn shell(project: &Project, script: &str) -> Ran {
    let folder = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
    Ran::of(project.command("sh", &["-c", script]).env("PATH", path), "")
}

fn check(example: &Fence, next: Option<&Fence>) {
    let project = Project::new(&[("app.fs", "0\n")]);
    let is_shell = example.language.starts_with("sh");
    if !is_shell {
        project.write("example.fs", &example.text);
    }
    let ran =
        if is_shell { shell(&project, &example.text) } else { project.asyncify(&["example.fs"]) };
    if example.language.ends_with("wrong") {
        return assert!(ran.stderr.contains(&format!("[{}]", example.heading)), "{}", ran.stderr);
    }
    assert!(is_shell || ran.stderr.is_empty(), "{}", ran.stderr);
    let code = ran.ok();
    match next.map(|next| (next.language.as_str(), &next.text)) {
        Some(("output", printed)) => assert_eq!(&project.output_of(&["example.fs"]), printed),
        Some(("js", part)) => assert!(code.contains(part), "the code is now:\n{code}"),
        _ => {}
    }
}

/// Each spelling in the table of "Coming from JavaScript" compiles, in the right surroundings.
fn check_spellings() {
    const SURROUNDINGS: [&str; 9] = [
        "§",
        "§\n    0",
        "if c\n    0\n§\n    0",
        "try\n    0\n§",
        "§\n    case 1\n        0",
        "switch x\n    §\n        0",
        "class A: B\n    §",
        "§\n    func m()",
        "value: §",
    ];
    let page = std::fs::read_to_string(support::root().join("docs/from-javascript.md")).unwrap();
    let cells = page.lines().filter_map(|row| row.split_once("` | ")).map(|(_, ours)| ours);
    let spellings: Vec<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    assert!(spellings.len() > 30);
    let externs = "B c f k n o x xs y ys".split(' ').map(String::from).collect();
    let options = asyncify::Options { externs, ..Default::default() };
    for spelling in spellings.into_iter().map(|text| text.replace("\\|", "|")) {
        let compiles =
            |text: &&str| asyncify::compile(text.replace('§', &spelling), &options).is_ok();
        assert!(SURROUNDINGS.iter().any(compiles), "{spelling}");
    }
}

fn main() {
    let mut trials = vec![Trial::test("from-javascript.md", || {
        check_spellings();
        Ok(())
    })];
    let mut pages = support::files_below(&support::root().join("docs"), "md");
    pages.push(support::root().join("README.md"));
    for page in pages {
        let fences = fences(&std::fs::read_to_string(&page).unwrap());
        for (index, example) in fences.iter().cloned().enumerate() {
            if !matches!(&*example.language, "fs" | "fs wrong" | "sh wrong" | "sh right") {
                continue;
            }
            let next =
                fences.get(index + 1).filter(|next| next.line <= example.last_line + 4).cloned();
            let name = format!("{}:{}", page.file_name().unwrap().display(), example.line);
            trials.push(Trial::test(name, move || {
                check(&example, next.as_ref());
                Ok(())
            }));
        }
    }
    assert!(trials.len() > 100);
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
