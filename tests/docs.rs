//! One test for each `fs` example in the README and `docs/`. It must compile without warnings. An
//! `output` fence right after it is what it prints, and a `js` fence is a part of its code.

mod support;

use libtest_mimic::{Arguments, Trial};
use support::Project;

struct Fence {
    line: usize,
    last_line: usize,
    language: String,
    text: String,
}

fn fences(markdown: &str) -> Vec<Fence> {
    let (mut fences, mut lines) = (Vec::new(), markdown.lines().enumerate());
    while let Some((line, opening)) = lines.find(|(_, text)| text.starts_with("```")) {
        let body: Vec<_> = lines.by_ref().map(|(_, text)| text).take_while(|text| !text.starts_with("```")).collect();
        let text = body.iter().flat_map(|text| [text, "\n"]).collect();
        fences.push(Fence { line: line + 1, last_line: line + 2 + body.len(), language: opening[3..].into(), text });
    }
    fences
}

fn check(source: &str, next: Option<(String, String)>) {
    let project = Project::new(&[("example.fs", source)]);
    let compiled = project.asyncify(&["example.fs"]);
    assert_eq!((compiled.status, &*compiled.stderr), (Some(0), ""));
    match next.as_ref().map(|(language, text)| (language.as_str(), text)) {
        Some(("output", printed)) => assert_eq!(&project.output_of(&["example.fs"]), printed),
        Some(("js", code)) => assert!(compiled.stdout.contains(code), "the code is now:\n{}", compiled.stdout),
        _ => {}
    }
}

fn main() {
    let mut trials = Vec::new();
    for page in
        support::files_below(&support::root().join("docs"), "md").into_iter().chain([support::root().join("README.md")])
    {
        let fences = fences(&std::fs::read_to_string(&page).unwrap());
        for (index, fence) in fences.iter().enumerate().filter(|(_, fence)| fence.language == "fs") {
            let next = fences.get(index + 1).filter(|next| next.line <= fence.last_line + 4);
            let (source, next) = (fence.text.clone(), next.map(|next| (next.language.clone(), next.text.clone())));
            trials.push(Trial::test(format!("{}:{}", page.file_name().unwrap().display(), fence.line), move || {
                check(&source, next);
                Ok(())
            }));
        }
    }
    assert!(!trials.is_empty());
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
