//! `asyncify run`, on Node and on the embedded engine.

mod support;

use support::{BINARY, Project, Ran};

#[test]
fn arguments_and_the_exit_status_are_the_programs() {
    let source = "#!/usr/bin/env -S asyncify run\n%\n\
        console.log(process.argv[1].endsWith('a.fs'), process.argv[2,], require.main = module)\n\
        process.exit(3)";
    let project = Project::new(&[("a.fs", source)]);
    project.on_each_engine(&["run", "a.fs", "-o", "--help", "two words"], "", |ran| {
        assert_eq!(ran.fails(3, &[]).stdout, "true [ '-o', '--help', 'two words' ] true\n");
    });
}

#[test]
fn on_node_it_is_the_main_module_and_leaves_nothing() {
    let source = "import fs from 'fs'\n\
        console.log(require('./beside.js'), fs.readFile(0, 'utf8', %%), fs.readdir(process.env.\
        TMPDIR, %%))";
    let project =
        Project::new(&[("src/a.fs", source), ("src/beside.js", "module.exports = 'beside'")]);
    std::fs::create_dir(project.path("temporary")).unwrap();
    let ran = Ran::of(
        project.command(BINARY, &["run", "src/a.fs"]).env("TMPDIR", project.path("temporary")),
        "input",
    );
    assert_eq!(ran.ok(), "beside input []\n");
    assert_eq!(std::fs::read_dir(project.path("src")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn on_node_signals_are_the_programs() {
    use std::io::{BufRead, BufReader};
    let source = "timer: setTimeout((): 0, 60_000)\nsetImmediate((): console.log('ready'))\n\
        process.once('SIGTERM', %)\nprocess.exit(7)";
    let project = Project::new(&[("a.fs", source)]);
    let mut child = project
        .command(BINARY, &["run", "a.fs"])
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    support::signal(&child, libc::SIGTERM);
    assert_eq!(child.wait().unwrap().code(), Some(7));
}

#[test]
fn a_js_file_runs_as_it_is() {
    let source = "setTimeout(() => console.log('timer'));\n\
        Promise.resolve().then(() => console.log('job'));\n\
        process.nextTick(console.log, '%s %d', 'tick', 1);";
    Project::new(&[("a.js", source)])
        .on_each_engine(&["run", "a.js"], "", |ran| assert_eq!(ran.ok(), "tick 1\njob\ntimer\n"));
}

#[test]
fn an_uncaught_error_is_shown_on_the_source() {
    for pause in ["setTimeout(%, 0)", "0"] {
        let source = format!(
            "func load(o, %%)\n    {pause}\n    return o.absent.deeper\n\
             func main(%%)\n    for i range 2\n        load({{}}, %%)\nmain(%%)\n"
        );
        Project::new(&[("boom.fs", &source)]).on_each_engine(&["run", "boom.fs"], "", |ran| {
            let stderr = ran
                .fails(
                    1,
                    &[
                        "Uncaught TypeError",
                        "[boom.fs:3:",
                        " 3 │     return o.absent.deeper\n",
                        "^\n",
                    ],
                )
                .stderr;
            let frames: Vec<_> = stderr
                .lines()
                .filter_map(|line| Some(line.strip_prefix("    at ")?.rsplit_once(':')?.0))
                .collect();
            assert_eq!(
                frames,
                ["load (boom.fs:3", "main (boom.fs:6", "<top level> (boom.fs:7"],
                "{stderr}"
            );
        });
    }
}

#[test]
fn other_failures_are_reported() {
    let project = Project::new(&[
        ("value.fs", "%\nthrow {a: 1}"),
        ("rejected.fs", "Promise.reject(Error('lost'))"),
        ("wrong.fs", "oops"),
    ]);
    project
        .on_each_engine(&["run", "value.fs"], "", |ran| _ = ran.fails(1, &["Uncaught { a: 1 }"]));
    project.on_each_engine(&["run", "rejected.fs"], "", |ran| {
        _ = ran.fails(1, &["Error: lost", "rejected.fs:1:"])
    });
    project.on_each_engine(&["run", "wrong.fs"], "", |ran| {
        _ = ran.fails(1, &["`oops` is not defined"])
    });
}

#[test]
fn a_stalled_top_level_names_its_wait() {
    let project = Project::new(&[(
        "a.fs",
        "never: (done): 0\nsetTimeout(%, 0)\nif never\n    never(%%)\nconsole.log('unreached')",
    )]);
    project.on_each_engine(&["run", "a.fs"], "", |ran| {
        _ = ran.fails(13, &["still waiting", "a.fs:4:5", "never(%%)"])
    });
}

#[test]
fn a_stalled_stream_names_its_loop() {
    let source = "{Readable}: require('stream')\nidle: *Readable({read: (): 0})\nidle.push('a')\n\
                  for await chunk in idle\n    setTimeout(%, 1)\n";
    let project = Project::new(&[("a.fs", source)]);
    project.asyncify(&["run", "a.fs"]).fails(13, &["still waiting", "a.fs:4:1", "for await"]);
}

#[test]
fn a_timeout_names_the_waits_that_it_cut_short() {
    let source = "never: (done): 0\nfunc load(%%)\n    never(%%)\nload(%%) within 1\n";
    Project::new(&[("a.fs", source)]).on_each_engine(&["run", "a.fs"], "", |ran| {
        _ = ran.fails(1, &["TimeoutError: not done within 1 ms", "load (a.fs:3:5)", "a.fs:4:1"])
    });
}

#[test]
fn the_engine_can_be_chosen() {
    let project = Project::new(&[("a.fs", "require('fs')")]);
    project
        .asyncify(&["run", "--engine", "embedded", "a.fs"])
        .fails(1, &["install Node", "a.fs:1:"]);
    Ran::of(project.command(BINARY, &["run", "--engine=node", "a.fs"]).env("PATH", ""), "")
        .fails(1, &["no `node` on the PATH"]);
}

#[test]
fn the_first_command_of_the_readme_needs_no_node() {
    let example = support::root().join("examples/tour.fs");
    Project::new(&[]).on_each_engine(&["run", example.to_str().unwrap()], "", |ran| {
        assert_eq!(
            ran.ok(),
            "one at a time: TEA\nside by side: TOAST, EGGS, JAM\ncaught: no coffee today\n"
        );
    });
}

#[cfg(all(unix, feature = "embedded"))]
#[test]
fn the_embedded_engine_has_variables_and_minds_its_limits() {
    let source = "setTimeout(%, Infinity)\nconsole.log(process.env.WORD)\n\
                  func deep()\n    return 1 + deep()\ntry\n    deep()\ncatch error\n    \
                  console.log(error.name)\n";
    let project = Project::new(&[("a.fs", source)]);
    let script = "ulimit -s 1024; WORD=here exec \"$0\" run --engine embedded a.fs";
    let mut command = project.command("sh", &["-c", script, support::BINARY]);
    assert_eq!(support::Ran::of(&mut command, "").ok(), "here\nRangeError\n");
}
