//! `asyncify inspect`, and S-expression input.

mod support;

use serde_json::{Value, json};
use support::{BINARY, Project, Ran};

const SOURCE: &str = "n: 0 # é\nfunc add(read, %%)\n    n += read(%%)\n";

fn inspect(arguments: &[&str], source: &str) -> String {
    Ran::of(
        &mut Project::new(&[]).command(BINARY, &[&["inspect"], arguments, &["-"]].concat()),
        source,
    )
    .ok()
}

fn data(arguments: &[&str], source: &str) -> Value {
    serde_json::from_str(&inspect(&[arguments, &["--json"]].concat(), source)).unwrap()
}

#[test]
fn tokens() {
    let tokens = data(&["tokens"], "if '😀' owns a.b(%%, `x${1}`) # c\n    0");
    let words: Vec<_> = tokens
        .as_array()
        .unwrap()
        .iter()
        .map(|token| {
            format!("{}={}", &token["kind"].as_str().unwrap()[..3], token["text"].as_str().unwrap())
        })
        .collect();
    let expected = "key=if str='😀' ope=owns nam=a pun=. nam=b pun=( pla=%% pun=, pun=` str=x \
        pun=${ num=1 pun=} pun=` pun=) com=# c num=0";
    assert_eq!(words.join(" "), expected);
    assert_eq!(tokens[2], json!({"kind": "operator", "text": "owns", "line": 1, "column": 8}));
    assert!(
        inspect(&["tokens"], SOURCE)
            .starts_with("1:1      name         n\n1:2      operator     :\n")
    );
}

#[test]
fn tree() {
    let expected = "\
Block @1:1
├── Definition n @1:1
│   └── Literal 0 @1:4
└── Func add(read, %%) @2:1
    └── body: Block @3:5 [waits]
        └── Assignment Add @3:5 [waits]
            ├── target: Name n @3:5
            └── Call @3:10 [waits]
                ├── callee: Name read @3:10
                └── argument: Placeholder %% @3:15
";
    assert_eq!(inspect(&["tree"], SOURCE), expected);
    assert_eq!(data(&["tree"], SOURCE)["children"][1]["children"][0]["waits"], true);
}

#[test]
fn scopes() {
    let expected = "\
scope file @1:1
├── name n @1:1 [captured] [reassigned]
├── func add @2:6
└── scope Func body @2:1
    └── parameter read @2:10
";
    assert_eq!(inspect(&["scopes"], SOURCE), expected);
    let name = json!({
        "kind": "name", "text": "n", "line": 1, "column": 1, "captured": true, "reassigned": true,
    });
    assert_eq!(data(&["scopes"], SOURCE)["children"][0], name);
}

#[test]
fn output_shows_the_rest_inside_the_callback() {
    let expected = "\
Program
└── Statement
    └── Call
        ├── Word $tick
        └── Function ()
            └── Statement
                └── Call
                    └── Word Date
";
    assert_eq!(inspect(&["output"], "%\nDate()"), expected);
    assert_eq!(data(&["output"], "%")["kind"], "Program");
}

#[test]
fn a_wrong_program_gets_its_errors() {
    Project::new(&[("a.fs", "oops")])
        .asyncify(&["inspect", "tree", "a.fs"])
        .fails(1, &["`oops` is not defined"]);
}

#[test]
fn s_expressions_are_a_second_front_end() {
    let source = "(add 2 (subtract 4 2))";
    let project = Project::new(&[
        ("a.lisp", source),
        ("a.txt", source),
        ("boom.lisp", "(Date)\n  (JSON.absent 1)"),
    ]);
    for arguments in [&["a.lisp"][..], &["a.txt", "--syntax", "sexpr"]] {
        assert_eq!(
            project.asyncify(arguments).ok().lines().skip(1).collect::<Vec<_>>(),
            ["add(2, subtract(4, 2));"]
        );
    }
    assert_eq!(data(&["tokens", "--syntax=sexpr"], source).as_array().unwrap().len(), 9);
    assert!(
        inspect(&["tree", "--syntax=sexpr"], "(fs.readFile \"a\" %%)")
            .contains("Call @1:1 [waits]")
    );

    project.asyncify(&["boom.lisp", "-o", "boom.js", "--source-map"]).ok();
    project.node(&["--enable-source-maps", "boom.js"]).fails(1, &["boom.lisp:2:9"]);
    project.write("deep.lisp", "(f ".repeat(100_000));
    project.asyncify(&["deep.lisp"]).fails(1, &["too-deep"]);
    project.write("long.lisp", format!("(f a{})", ".b".repeat(200_000)));
    project.asyncify(&["long.lisp"]).ok();
}

#[test]
fn any_text_has_a_typed_view_and_that_of_a_correct_one_is_javascript() {
    let sources: Vec<_> = support::mutants::fixtures().into_iter().map(|(_, text)| text).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mutants: Vec<_> = (0..support::mutants::count(200))
        .map(|_| support::mutants::mutate(&mut rng, &sources))
        .collect();
    let project = Project::new(&[]);
    let mut views = Vec::new();
    for source in sources.iter().chain(&mutants) {
        project.write("a.fs", source);
        let printed = project.asyncify(&["inspect", "types", "a.fs", "--json"]).ok();
        let view: serde_json::Value = serde_json::from_str(&printed).unwrap();
        let is_plain = !["import", "export", "yield"].iter().any(|word| source.contains(word));
        if is_plain && asyncify::compile(source, &asyncify::Options::default()).is_ok() {
            views.push(view["text"].clone());
        }
    }
    assert!(views.len() > 50);
    project.write("views.json", serde_json::Value::from(views).to_string());
    let script = "for (const view of require('./views.json')) new (require('vm').Script)(view)";
    project.node(&["-e", script]).ok();
}
