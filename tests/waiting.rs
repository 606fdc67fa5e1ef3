//! The guarantees of waiting that take several files, or many waits, to show.

mod support;

use support::Project;

#[test]
fn returns_pass_through_any_number_of_files() {
    let link = "export func descend(links, n, %%)
    %
    return 0 if n = 0 else 1 + links[n % links.length].descend(links, n - 1, %%)
";
    let main = "const links = Array.from({ length: 3000 }, () => {
        delete require.cache[require.resolve('./link.js')];
        return require('./link.js');
    });
    links[0].descend(links, 100000, (error, depth) => console.log(error, depth));";
    let project = Project::new(&[("link.fs", link), ("main.js", main)]);
    project.asyncify(&["link.fs", "-o", "link.js"]).ok();
    assert_eq!(project.node(&["main.js"]).ok(), "null 100000\n");
}

#[test]
fn functions_without_a_callback_can_hand_a_lock_down() {
    let source = "waiters: []
served: 0
func queue()
    waiters.push(%)
    served += 1
    if waiters.length
        waiters.pop()()
for i range 100_000
    queue()
waiters.pop()()
console.log(served)
";
    assert_eq!(Project::new(&[("a.fs", source)]).output_of(&["a.fs"]), "100000\n");
}

#[test]
fn the_same_32_calls_are_open_everywhere() {
    let prelude = "open: 0\nfunc around(body)\n  open += 1\n  body()\n  open -= 1\n\
        func now(done)\n  done()\n";
    let rest = format!("{}{}console.log(open)", "now(%%)\n".repeat(40), "around(%)\n".repeat(40));
    let indented = rest.replace('\n', "\n  ");
    let places = [
        rest.clone(),
        format!("func f(%%)\n  {indented}\nf(%%)"),
        format!("func f()\n  {indented}\nf()"),
        format!("for i range 1\n  {indented}"),
    ];
    for place in places {
        assert_eq!(
            Project::new(&[("a.fs", &format!("{prelude}{place}"))]).output_of(&["a.fs"]),
            "32\n"
        );
    }
}

#[test]
fn only_a_callee_that_is_known_gets_a_bare_callback() {
    let is_bare = |source: &str| {
        !asyncify::compile(source, &Default::default()).unwrap().code.contains("$once")
    };
    assert!(is_bare("import {stat} from 'node:fs'\nstat('a', %%)"));
    assert!(is_bare("{stat}: require('fs')\nstat('a', %%)\nsetTimeout(%, 1)"));
    assert!(!is_bare("fs: require('./fs')\nfs.stat('a', %%)"));
    assert!(!is_bare("fs: require('fs')\nfs.watch('a', %%)"));
    assert!(!is_bare("fs: require('fs')\nfs.stat: module.stat\nfs.stat('a', %%)"));
    assert!(!is_bare("fs: require('fs')\nfs := module\nfs.stat('a', %%)"));
}

#[test]
fn a_held_error_is_reported_on_each_engine() {
    let source =
        "func fail(%%)\n  %\n  throw Error('held')\nnever: (done): 0\n&[never(%%), fail(%%)]";
    Project::new(&[("a.fs", source)])
        .on_each_engine(&["run", "a.fs"], "", |ran| _ = ran.fails(1, &["Error: held"]));
}

#[test]
fn a_dropped_pipeline_keeps_no_results() {
    let source = "func big(%%)\n  setImmediate(%)\n  return Array(100_000).fill(0.5)\n\
        Array(2000) limit 2 |& big(%%)";
    let project = Project::new(&[("a.fs", source)]);
    project.asyncify(&["a.fs", "-o", "a.js"]).ok();
    project.node(&["--max-old-space-size=100", "a.js"]).ok();
}

#[test]
fn a_test_runner_sees_a_failure_after_a_wait() {
    let source = "test: require('node:test')\n\
        test('late', ():\n  setTimeout(%, 1)\n  throw Error('too late')\n)";
    let project = Project::new(&[("a.fs", source)]);
    project.asyncify(&["a.fs", "-o", "a.js"]).ok();
    assert!(
        project
            .node(&["--test-reporter=tap", "a.js"])
            .fails(1, &[])
            .stdout
            .contains("not ok 1 - late")
    );
}
