//! The safe fixes, and those that must not be applied unseen.

use asyncify::{Options, compile, fix};

fn fixed(source: &str) -> String {
    let externs = ["a", "b", "f", "xs"].map(String::from).into();
    let options = Options { externs, ..Options::default() };
    let text = fix(source, &options).text;
    assert!(text == source || compile(&text, &options).is_ok(), "{text}");
    text
}

#[test]
fn each_habit_is_mended() {
    let cases = [
        ("x: a == 1 and b !== 2 or not a", "x: a = 1 && b != 2 || !a"),
        ("x: a is not None", "x: a != null"),
        ("if a.b == null\n    0", "if (a.b = null || a.b = undefined)\n    0"),
        ("var {c, d} = new Map(); let e;", "{c, d}: *Map()\ne: undefined"),
        ("export const size = 1", "export size: 1"),
        ("def g(n):\n    raise Error(True)", "func g(n)\n    throw Error(true)"),
        ("f(x => x[1:2], (y, z) => y)", "f((x): x[1,2], (y, z): y)"),
        ("f(function (x) {\n    return x;\n}, 1);", "f((x):\n    return x\n, 1)"),
        ("if (a) {\n    b++;\n} else {\n    --b\n}", "if (a)\n    b += 1\nelse\n    b -= 1"),
        ("for (const x of xs) {\n    f(x); // each one\n}", "for x in xs\n    f(x) # each one"),
        (
            "try:\n    f()\nexcept Exception as e:\n    print(e)",
            "try\n    f()\ncatch e\n    console.log(e)",
        ),
        ("try\n    f()\ncatch (e)\n    f(“e”,\u{a0}e)", "try\n    f()\ncatch e\n    f(\"e\", e)"),
        (
            "class C extends a {\n    m(x) {\n        f(x)\n    }\n}",
            "class C: a\n    func m(x)\n        f(x)",
        ),
        ("func g(x = 1, {y = 2} = {})\n    f(x, y)", "func g(x := 1, {y := 2} := {})\n    f(x, y)"),
        ("for (const [k, v] of xs) {\n    f(k, v)\n}", "for [k, v] in xs\n    f(k, v)"),
        (
            "switch a\n    case 1:\n        f()\n    default:\n        f(1)",
            "switch a\n    case 1\n        f()\n    else\n        f(1)",
        ),
        ("class C\n    static m()\n        f()", "class C\n    static func m()\n        f()"),
        ("/*\n * One.\n * Two.\n */\nf('==; new')", "# One.\n# Two.\nf('==; new')"),
    ];
    for (wrong, right) in cases {
        assert_eq!(fixed(wrong), right);
    }
}

#[test]
fn what_could_change_the_meaning_is_left() {
    let cases = [
        "a = 1",
        "switch (a) {\n    case 1:\n        f()\n    case 2:\n        f(2)\n}",
        "while a\n    switch a\n        case 1:\n            break",
        "const x = a = 1",
        "x: a // b",
        "x: f() == null",
        "f(() => this.x)",
        "f(x => a = x)",
        "consle.log(1)",
        "try\n    f()\nexcept ValueError\n    0",
        "class C\n    def m(self)\n        0",
    ];
    for source in cases {
        assert_eq!(fixed(source), source);
    }
}

#[test]
fn more_mistakes_than_are_shown_are_mended() {
    assert_eq!(fixed(&"f(a == 1);\n".repeat(3000)), "f(a = 1)\n".repeat(3000));
}
