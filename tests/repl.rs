//! `asyncify repl`, reading a pipe, on both engines.

mod support;

use support::{Project, Ran};

fn session(input: &str, check: impl Fn(Ran)) {
    Project::new(&[("part.fs", "export size: 4")]).on_each_engine(&["repl"], input, check);
}

#[test]
fn names_last_and_can_be_defined_again() {
    let input = "n: 1\nread: (): n\nn: n + 1\nread()\nif n\n    n: 'inner'\n    console.log(n)\n\
        n = 2\nMap: 'mine'\n[Map] |: $\ninclude './part.fs' as part\npart\n";
    session(input, |ran| assert_eq!(ran.ok(), "2\ninner\ntrue\n[ 'mine' ]\n{ size: 4 }\n"));
}

#[test]
fn blocks_brackets_and_waits_span_lines() {
    let input = "func slow(v, %%)\n    setTimeout(%, 5)\n\n    return v\nslow([1,\n2], %%)\n\
        if false\n    0\nelse\n    console.log(await slow('else'))\n\n\
                 setTimeout(%, 1)\n[1]\n    |: $ + 1\nsetTimeout((): console.log('last'), 9) && 0";
    session(input, |ran| assert_eq!(ran.ok(), "[ 1, 2 ]\nelse\n[ 2 ]\n0\nlast\n"));
}

#[test]
fn no_error_ends_it() {
    let input = "oops\n1 == 2\nfunc late(%%)\n    %\n    null.x\nlate(%%)\nthrow 5\n\
        ((done): 0)(%%)\n.nonsense\n.tree absent\n'alive'\nprocess.exit(4)\n'unreached'\n";
    session(input, |ran| {
        let texts = [
            "`oops` is not defined",
            "not an operator",
            "TypeError",
            "null.x",
            "Uncaught 5",
            "could resume",
            "no command",
            "`absent`",
        ];
        assert_eq!(ran.fails(4, &texts).stdout, "'alive'\n");
    });
}

#[test]
fn commands_look_inside() {
    let input = "count: 2\nfunc get(%%)\n    return count\n.scope\n.js x: get(%%)\n.tree get\n\
        # a comment\n0 && 0 || undefined\n.exit\n1\n";
    let expected = "\
count: number = 2
get: function = [Function: get]
var $next, x;
get($next = function (error, result) {
  if (this !== $next) return $once($next, error, arguments);
  if (error) throw error;
  x = result;
});
Func get(%%) @1:1
└── body: Block @2:5
    └── Return @2:5
        └── Name count @2:12
";
    session(input, |ran| assert_eq!(ran.ok(), expected));
}

/// The REPL in a process group of its own, as under a terminal.
#[cfg(unix)]
fn interruptible(project: &Project, engine: &str) -> std::process::Child {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;
    let mut command = project.command(support::BINARY, &["repl", "--engine", engine]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.process_group(0).spawn().unwrap()
}

#[cfg(unix)]
#[test]
fn ctrl_c_at_the_end_of_an_entry_spares_the_next() {
    use std::io::Write;
    let project = Project::new(&[]);
    let mut child = interruptible(&project, "node");
    let input = "signalled: process.kill(-process.ppid, 'SIGINT')\n\
        if true\n    for i range 1e7\n        0\n    console.log('next')\n\n";
    child.stdin.take().unwrap().write_all(input.repeat(5).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "next\n".repeat(5));
    assert!(output.status.success());
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_an_entry_but_not_the_repl() {
    use std::io::{BufRead, BufReader, Write};
    for engine in ["node", "embedded"] {
        let project = Project::new(&[]);
        let mut child = interruptible(&project, engine);
        let mut input = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut complaints = child.stderr.take().unwrap();
        let mut next_line = || match lines.next() {
            Some(line) => line.unwrap(),
            None => panic!("{engine} ended: {:?}", std::io::read_to_string(&mut complaints)),
        };
        let waiting = ("setTimeout((): console.log('started'), 0)", "setTimeout(%, 1e6)");
        for (started, endless) in [waiting, ("console.log('started')", "while true\n        0")] {
            write!(input, "kept: 'kept'\nif kept\n    {started}\n    {endless}\n\nkept\n'next'\n")
                .unwrap();
            assert_eq!(next_line(), "started");
            // SAFETY: this only signals the child's own process group, as a terminal would.
            assert_eq!(unsafe { libc::killpg(child.id() as i32, libc::SIGINT) }, 0);
            assert_eq!(next_line(), "'kept'");
            assert_eq!(next_line(), "'next'");
        }
        input.write_all(b".exit\n").unwrap();
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn piped_input_fails_if_any_of_it_has() {
    let project = Project::new(&[]);
    for input in [
        "oops\n1\n",
        "throw 1\n2\n",
        "throw 1\n.exit\n",
        ".nonsense\n",
        "((done): 0)(%%)\n",
        "timer: setTimeout((): null.a, 20)\n",
    ] {
        project.on_each_engine(&["repl"], input, |ran| assert_eq!(ran.status, Some(1), "{input}"));
    }
    project.on_each_engine(&["repl"], "1\n.exit\noops\n", |ran| assert_eq!(ran.ok(), "1\n"));
}
