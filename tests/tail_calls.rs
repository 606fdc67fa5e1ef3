//! `return f(x, %%)` holds no memory and no stack, and keeps every rule of a wait.

mod support;

use support::Project;

const OTHER: &str = "export func bounce(next, n, %%)\n    return next(n - 1, %%)\n";

/// Each circle passes `pause` once in every round, and ends by giving 'end'.
fn circles(pause: &str) -> String {
    format!(
        "import {{bounce}} from './other.fs'
func now(callback)
    callback(null)
func own(n, %%)
    held: *Array(200).fill(n)
    {pause}
    return 'end' if held[0] = 0 else own(n - 1, %%)
func ping(n, %%)
    if n = 0
        return 'end'
    return pong(n, %%)
func pong(n, %%)
    {pause}
    return ping(n - 1, %%)
class Machine
    func step(n, %%)
        {pause}
        return 'end' if n = 0 else this.step(n - 1, %%)
func abroad(n, %%)
    setImmediate(%) if n % 10 = 0 else null
    return 'end' if n = 0 else bounce(abroad, n, %%)
func all(%%)
    n: 150_000
    console.log(own(n, %%), ping(n, %%), Machine().step(n, %%), abroad(n, %%))
all(%%)
all(%%) within 600_000
"
    )
}

#[test]
fn recursion_serves_as_an_endless_loop() {
    for pause in ["%", "now(%%)", "now(%)", "null"] {
        let project = Project::new(&[("a.fs", &circles(pause)), ("other.fs", OTHER)]);
        for flags in [&[][..], &["--async-stacks"], &["--shared-helpers"]] {
            project.asyncify(&[&["a.fs", "other.fs", "-d", "out"], flags].concat()).ok();
            let printed = project.node(&["--max-old-space-size=24", "out/a.js"]).ok();
            assert_eq!(printed, "end end end end\n".repeat(2), "{pause} {flags:?}");
        }
    }
}

#[test]
fn a_cancellation_reaches_the_end_of_a_long_chain() {
    let source = "controller: *AbortController()
func spin(n, %%)
    %
    if n > 0
        return spin(n - 1, %%)
    try
        setImmediate((): controller.abort('stop'))
        [].push(%)
    finally
        setTimeout(%, 1)
        console.log('cleaned')
try
    spin(1000, %%) within controller.signal
catch reason
    console.log(reason)
";
    assert_eq!(Project::new(&[("a.fs", source)]).output_of(&["a.fs"]), "cleaned\nstop\n");
}

#[test]
fn a_callee_in_the_middle_of_a_chain_may_misbehave() {
    let source = "func slow(n, %%)
    setTimeout(%, 1)
    return 'slow' if n = 0 else slow(n - 1, %%)
func hasty(n, callback)
    slow(n, callback)
    setTimeout((): callback(null, 'hasty'), 4)
func patient(n, callback)
    slow(n, (error, value):
        callback(null, value)
        callback(null, 'again')
    )
func fickle(n, callback)
    callback(null, 'taken back')
    throw 'thrown'
func descend(n, last, %%)
    %
    return last(30, %%) if n = 0 else descend(n - 1, last, %%)
for last in [hasty, patient, fickle]
    descend(5, last, (error, value): console.log(error, value))
    setTimeout(%, 300)
";
    let printed = Project::new(&[("a.fs", source)]).output_of(&["a.fs"]);
    assert_eq!(printed, "null hasty\nnull slow\nthrown undefined\n");
}

#[test]
fn a_stack_trace_has_the_innermost_tail_calls() {
    let source = "func even(n, %%)
    %
    if n = 0
        throw Error('deep')
    return odd(n - 1, %%)
func odd(n, %%)
    return even(n - 1, %%)
for depth in [6, 1000]
    try
        even(depth, %%)
    catch error
        waits: error.stack.split('\\n') |? /a\\.fs:\\d+:\\d+\\)/.test($)
        console.log(waits[0, 7].map((line): line.trim()).join(', '), waits.length > 30)
";
    let printed = Project::new(&[("a.fs", source)]).output_of(&["a.fs", "--async-stacks"]);
    let round = "at odd (a.fs:7:12), at even (a.fs:5:12), ".repeat(3);
    assert_eq!(
        printed,
        format!("{round}at <top level> (a.fs:10:9) false\n{round}at odd (a.fs:7:12) true\n")
    );
}
