//! Deep programs are refused, and long ones compile to linear output that runs.

mod support;

use asyncify::{Error, Options, Output};
use support::{BINARY, Project, Ran};

fn on_small_stack(source: String, options: Options) -> Result<Output, Error> {
    std::thread::Builder::new()
        .stack_size(2 << 20)
        .spawn(move || asyncify::compile(source, &options))
        .unwrap()
        .join()
        .unwrap()
}

fn nested_blocks(depth: usize) -> String {
    (0..depth)
        .map(|level| format!("{}if x\n", " ".repeat(level)))
        .chain([" ".repeat(depth), "x".into()])
        .collect()
}

#[test]
fn nesting_stops_at_256() {
    let around = [
        ("(", ")"),
        ("[", "]"),
        ("{a: ", "}"),
        ("x(", ")"),
        ("x[", "]"),
        ("`${", "}`"),
        ("- ", ""),
        ("!", ""),
    ];
    let more = [("(): ", ""), ("1 if x else ", ""), ("typeof ", ""), ("([] |: ", ")")];
    let mut shapes: Vec<Box<dyn Fn(usize) -> String>> =
        vec![Box::new(|depth| nested_blocks(depth.min(2000)))];
    for (open, close) in around.into_iter().chain(more) {
        // The last shape has a list inside its parentheses.
        let own = usize::from(open.len() == 7 && close == ")");
        shapes.push(Box::new(move |depth| {
            format!("y: {}x{}", open.repeat(depth - own), close.repeat(depth - own))
        }));
    }
    for shape in shapes {
        let compile = |depth| {
            on_small_stack(format!("x: Object((): 1)\n{}", shape(depth)), Options::default())
        };
        Project::new(&[("a.js", &compile(256).unwrap().code)]).node(&["a.js"]).ok();
        for depth in [257, 100_000] {
            let codes: Vec<_> =
                compile(depth).unwrap_err().diagnostics.iter().map(|found| found.code).collect();
            assert_eq!(codes, ["too-deep"], "{}", shape(2));
        }
    }
}

#[test]
fn includes_stop_at_256() {
    let compile = |depth: usize| {
        let text = |n: usize| {
            if n < depth { format!("include './{}.fs' as next", n + 1) } else { String::new() }
        };
        let files: std::collections::HashMap<_, _> =
            (1..=depth).map(|n| (format!("{n}.fs").into(), text(n))).collect();
        on_small_stack(
            text(0),
            Options { loader: Some(std::sync::Arc::new(files)), ..Options::default() },
        )
    };
    assert_eq!(compile(256).unwrap().files.len(), 257);
    assert_eq!(compile(257).unwrap_err().diagnostics[0].code, "too-deep");
}

#[test]
fn too_large_and_too_wide_are_refused() {
    let code = |source| on_small_stack(source, Options::default()).unwrap_err().diagnostics[0].code;
    assert_eq!(code("#".repeat((64 << 20) + 1)), "too-large");
    assert_eq!(code(format!("Array({})", "1,".repeat(70_000))), "too-many-arguments");
    let names: String = (0..70_000).map(|index| format!("v{index},")).collect();
    assert_eq!(code(format!("Array(%%({names}))")), "too-many-arguments");
    assert_eq!(code(format!("/{}{}/", "(".repeat(100_000), ")".repeat(100_000))), "bad-regex");
    assert_eq!(code(format!("/{}/", "a|".repeat(100_000))), "bad-regex");
}

/// `shape` gives statements that leave `count` in `n`. They run at the top level and in a `%%`
/// function.
fn assert_long(count: usize, shape: impl Fn(usize) -> String) {
    let prelude = "func now(v, done)\n  done(null, v)\nn: 0\n";
    let at_top = |count| format!("{prelude}{}\nconsole.log(n)\n", shape(count));
    let inside = |count| {
        format!(
            "{prelude}func f(%%)\n  {}\nf(%%)\nconsole.log(n)\n",
            shape(count).replace('\n', "\n  ")
        )
    };
    for program in [&at_top as &dyn Fn(usize) -> String, &inside] {
        let [half, whole] = [count / 2, count]
            .map(|count| on_small_stack(program(count), Options::default()).unwrap().code);
        assert!(whole.len() < half.len() * 22 / 10, "{} bytes, then {}", half.len(), whole.len());
        assert_eq!(Project::new(&[("a.js", &whole)]).node(&["a.js"]).ok(), format!("{count}\n"));
    }
}

#[test]
fn many_waits_in_a_block() {
    assert_long(10_000, |count| "n += now(1, %%)\n".repeat(count));
}

#[test]
fn many_waiting_branches() {
    assert_long(2000, |count| "if n % 2 = 0\n  n += now(1, %%)\nelse\n  n += 1\n".repeat(count));
    assert_long(20_000, |count| "if n < 0\n  now(1, %%)\nn += 1\n".repeat(count));
    assert_long(2000, |count| format!("n := [{}].length", "n && now(1, %%), ".repeat(count)));
}

#[test]
fn many_waiting_pipelines_and_handlers() {
    assert_long(1000, |count| "n += ([1] |: now($, %%))[0]\n".repeat(count));
    assert_long(1000, |count| format!("n := ([0]{})[0]", " |: now($ + 1, %%)".repeat(count)));
    assert_long(1000, |count| {
        "try\n  throw now(1, %%)\ncatch e\n  now(e, %%)\nfinally\n  n += 1\n".repeat(count)
    });
}

#[test]
fn many_arms() {
    let arms = |count: usize, arm: &dyn Fn(usize) -> String| {
        format!("k: {count}\nif k = 0\n  0\n{}", (1..=count).map(arm).collect::<String>())
    };
    assert_long(500, |count| {
        arms(count, &|i| format!("elif now(k, %%) = {i}\n  n := now({i}, %%)\n"))
    });
    assert_long(20_000, |count| arms(count, &|i| format!("elif k = {i}\n  n := {i}\n")));
}

#[test]
fn long_expressions() {
    assert_long(2000, |count| format!("n := [{}].length", "now(1, %%), ".repeat(count)));
    assert_long(2000, |count| format!("n := 0{}", " + now(1, %%)".repeat(count)));
    assert_long(50_000, |count| format!("n := 0{}", " + 2 - 1".repeat(count)));
    assert_long(50_000, |count| format!("n := `{}`.length", "${n}".repeat(count)));
    assert_long(5_000_000, |count| format!("n := '{}'.length", "x".repeat(count)));
}

#[test]
fn a_long_export_path() {
    let depth = "\nat: module.exports.a\nwhile at.b\n  at := at.b\n  n += 1";
    assert_long(5000, |count| format!("export a{}: 1{depth}", ".b".repeat(count)));
}

#[test]
fn a_long_chain_of_calls() {
    assert_long(200_000, |count| {
        format!("o: {{up: ():\n  n += 1\n  return this\n}}\no{}", ".up()".repeat(count))
    });
}

#[test]
fn a_closure_in_a_loop_with_many_captures() {
    assert_long(70_000, |count| {
        let definitions: String = (0..count).map(|index| format!("  v{index}: 1\n")).collect();
        let uses: String = (0..count).map(|index| format!("v{index}, ")).collect();
        format!("for i range 1\n{definitions}  n := ((): [{uses}])().length")
    });
}

/// The command's status and report, with at most this many MiB of address space.
fn within_memory(mebibytes: usize, name: &str, source: &str) -> Ran {
    let project = Project::new(&[(name, source)]);
    let script = format!("ulimit -v {} && exec \"$0\" {name} -o out.js", mebibytes << 10);
    Ran::of(&mut project.command("sh", &["-c", &script, BINARY]), "")
}

#[test]
fn a_refusal_is_cheap_however_long_the_file() {
    let long =
        |lead: &str, piece: &str| format!("{lead}{}", piece.repeat((20 << 20) / piece.len()));
    for piece in ["(", "(\n", "-", "`${", "[", "(): ", "1 if 1 else "] {
        within_memory(1024, "a.fs", &long("x: ", piece)).fails(1, &["too-deep"]);
    }
    within_memory(1024, "a.lisp", &long("", "(a ")).fails(1, &["too-deep"]);
    for (name, lead, piece) in
        [("a.fs", "f(", "1,"), ("a.fs", "func f(", "a,"), ("a.lisp", "(f", " a")]
    {
        within_memory(1024, name, &long(lead, piece)).fails(1, &["too-many-arguments"]);
    }
}

#[test]
fn a_small_file_needs_little_memory() {
    within_memory(190, "a.fs", "Date()").ok();
}

#[test]
fn a_long_statement_is_read_in_batches_to_the_same_tree() {
    let item = "{a: [1, -2], 'b': (x):\n        return x\n    }, # note\n    ";
    let padding = format!("'{}', ", "x".repeat(3 << 20));
    let program = |first: &str| format!("if Date\n  xs: [{first}{}]\n", item.repeat(200));
    let code = |first| on_small_stack(program(first), Options::default()).unwrap().code;
    assert!(code(&padding).replace(&"x".repeat(3 << 20), "") == code("'', "));
}

#[test]
fn every_kind_of_nesting_at_once_fits_the_stack() {
    let operators = "x || x && x owns x = x & x + x * -(";
    let value = format!("{}x{}", operators.repeat(256), ")".repeat(256));
    let blocks = nested_blocks(256);
    let source = format!("x: Object((): 1)\n{}y: {value}", blocks.strip_suffix('x').unwrap());
    on_small_stack(source, Options { source_map: true, ..Options::default() }).unwrap();
}
