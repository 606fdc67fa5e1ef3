//! A long file is compiled on all cores, and comes out as it does on one.

mod support;

use support::Project;

/// Some have lines at the margin that only look like statements.
const PIECES: &[&str] = &[
    "## About N.\n## More.\nexport func fN(a, %%)\n    total += later(a, %%)\n    return total\n",
    "textN: `\nfunc inside()\n    return ${total}\n## no comment\nlast: 1\n`\n",
    "rawN: :::\nif (this is no code\nx: 1\n:::\n",
    "if total > N\n    total := 0\n# between\nelse\n    total := 1\n",
    "listN: [\ntotal,\nlater,\n]\n",
    "class CN\n    func m(%%)\n        return later(this, %%) # trailing\n\n\n",
    "func* gN()\n    yield N\nfunc hN(yield)\n    return yield - 1\n",
];

fn long_file(random: &mut fastrand::Rng, mistakes: &[&str]) -> String {
    let mut text = String::from("extern later\ntotal: 0\n");
    for number in 0..4000 {
        let is_wrong = !mistakes.is_empty() && random.u32(..1000) == 0;
        let piece = random.choice(if is_wrong { mistakes } else { PIECES }).unwrap();
        text += &piece.replace('N', &number.to_string());
    }
    text
}

#[test]
fn the_output_and_the_errors_are_the_same() {
    let mut random = fastrand::Rng::with_seed(7);
    let mistakes = ["f(1, \n", "  x: 1\n", "y: )\n", "unknownN\n", "z: 'open\n"];
    for round in 0..8 {
        let source = long_file(&mut random, if round % 2 == 0 { &[] } else { &mistakes });
        let project = Project::new(&[("a.fs", &source), ("b.fs", "")]);
        let flags = ["--source-map=inline", "--async-stacks", "--message-format=short"];
        let shared = project.asyncify(&[&["a.fs", "-o", "one/a.js"], &flags[..]].concat());
        // With a file for each core, a file stays on its own.
        let alone = project.asyncify(&[&["a.fs", "b.fs", "-d", "two"], &flags[..]].concat());
        assert!(alone.stderr.starts_with(&shared.stderr), "{}\n{}", alone.stderr, shared.stderr);
        assert_eq!(alone.stderr.lines().count(), shared.stderr.lines().count() + 1);
        if round % 2 == 0 {
            shared.ok();
            assert!(project.read("one/a.js") == project.read("two/a.js"), "round {round}");
        }
    }
}
