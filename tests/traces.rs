//! Source maps and async stacks, as Node's own stack traces show them.

mod support;

use serde_json::{Value, json};
use support::Project;

const MAIN: &str = "\
include './lib/part.fs' as part
func place(error)
    console.log(error.stack.match(/[^\\/]+\\.fs:\\d+:\\d+/)[0])
func work(o, %%)
    place(*Error())
    setTimeout(%, 0)
    place(Error('😀', '😀') && Error())
    for i range 1
        setTimeout(%, 0)
        try
            o.absent.deeper
        catch error
            place(error)
    [1] |:
        try
            o['😀'].missing(setTimeout(%, 0))
        catch error
            place(error)
    try
        o.missing(setTimeout(%, 0))
    catch error
        place(error)
    try
        part.fail()
    catch error
        place(error)
work({}, %%)
";

#[test]
fn stack_traces_point_at_the_source() {
    let project = Project::new(&[
        ("my src/main.fs", MAIN),
        ("my src/lib/part.fs", "export func fail()\n  throw *TypeError('é')\n"),
    ]);
    let expected =
        "main.fs:5:11\nmain.fs:7:32\nmain.fs:11:22\nmain.fs:16:21\nmain.fs:20:11\npart.fs:2:9\n";
    for flag in ["--source-map", "--source-map=inline"] {
        project.asyncify(&["my src/main.fs", "-o", "dist/my out.js", flag]).ok();
        assert_eq!(project.node(&["--enable-source-maps", "dist/my out.js"]).ok(), expected);
        assert_eq!(
            std::fs::remove_file(project.path("dist/my out.js.map")).is_ok(),
            flag == "--source-map"
        );
    }
}

#[test]
fn the_map_has_relative_paths_and_the_source_text() {
    let text = "include './b#1.fs' as b\nconsole.log('\"\\\\\u{2028}</script>')\n";
    let project = Project::new(&[("src/a.fs", text), ("src/b#1.fs", "0\n")]);
    let plain = project.asyncify(&["src/a.fs"]).ok();
    project.asyncify(&["src/a.fs", "-o", "dist/deep/a.js", "--source-map"]).ok();
    let map: Value = serde_json::from_str(&project.read("dist/deep/a.js.map")).unwrap();
    assert_eq!(map["sources"], json!(["../../src/b%231.fs", "../../src/a.fs"]));
    assert_eq!((&map["sourcesContent"], &map["file"]), (&json!(["0\n", text]), &json!("a.js")));
    assert_eq!(project.read("dist/deep/a.js"), plain + "//# sourceMappingURL=a.js.map\n");
}

#[test]
fn a_helper_is_not_taken_for_a_line_of_the_source() {
    let project = Project::new(&[("a.fs", "for i range 0, 1, process.argv.length * 0\n    0\n")]);
    project.asyncify(&["a.fs", "-o", "a.js", "--source-map"]).ok();
    let stderr = project.node(&["--enable-source-maps", "a.js"]).fails(1, &["a.fs:1:"]).stderr;
    assert!(
        stderr.lines().any(|line| line.contains("at $stride") && line.contains("asyncify-helpers")),
        "{stderr}"
    );
}

fn run_traced(source: &str) -> support::Ran {
    let project = Project::new(&[("main.fs", source)]);
    project.asyncify(&["main.fs", "-o", "out.js", "--async-stacks"]).ok();
    project.node(&["out.js"])
}

#[test]
fn an_uncaught_error_shows_the_chain_of_waits() {
    let source = "\
fs: require('fs')
func load(name, %%)
    return fs.readFile(name, %%)
class Shelf
    func fill(%%)
        return ['absent'] |& load($, %%)
start: (%%): await Shelf().fill(undefined)
start(%%)
";
    let chain = "    at load (main.fs:3:15)\n    at Shelf.fill (main.fs:6:27)\n    at start \
        (main.fs:7:14)\n    at <top level> (main.fs:8:1)";
    run_traced(source).fails(1, &["ENOENT", chain]);
}

#[test]
fn the_chain_has_a_cap_and_other_values_pass_unchanged() {
    let source = "\
func fail(value, n, %%)
    %
    if n = 0
        throw value
    fail(value, n - 1, %%)
frozen: Object.freeze(Error())
for value in [Error(), frozen, {stack: 'mine'}, 'text', 0]
    before: value.stack
    try
        fail(value, 1000, %%)
    catch error
        console.log(error = value, error.stack = before || error.stack.split('\\n').length)
";
    assert_eq!(run_traced(source).ok(), "true 51\ntrue true\ntrue true\ntrue true\ntrue true\n");
}
