//! The everyday forms in modules, in the tools, and at the limits. Their meaning is tested by
//! `fixtures/everyday` and the random programs.

mod support;

use support::Project;

#[test]
fn loading_and_forwarding_work_in_both_formats() {
    let library = "export default: 'main'\nexport early: 1\nsetTimeout(%, 0)\nexport late: 2";
    let middle = "export {early, late as last, default as label, default} from './lib.js'";
    let part = "export func load(%%)\n    return (await import('./' + 'beside.mjs')).found\n\
        export {found} from './old.cjs'";
    let main = "\
import data from './data.json' with {type: 'json'}
import main, * as middle from './middle.js'
include './parts/part.fs' as part
setTimeout(%, 20)
console.log(data.n, main, middle.early, middle.last, middle.label, part.load(%%), part.found)
{url, filename, dirname}: import.meta
console.log(url.endsWith('/main.js'), filename.endsWith('main.js'), dirname = process.cwd())
console.log(import.meta.resolve('./lib.js').endsWith('/lib.js'), import.meta.resolve('fs'))
";
    for (format, package) in [("cjs", "{}"), ("esm", r#"{"type": "module"}"#)] {
        let project = Project::new(&[
            ("main.fs", main),
            ("middle.fs", middle),
            ("lib.fs", library),
            ("parts/part.fs", part),
            ("parts/beside.mjs", "export const found = 'beside'"),
            ("parts/old.cjs", "exports.found = 'old'"),
            ("data.json", r#"{"n": 7, "__esModule": true}"#),
            ("user.mjs", "import { early } from './middle.js'; console.log(early)"),
            ("package.json", package),
        ]);
        for name in ["main", "middle", "lib"] {
            let (source, output) = (format!("{name}.fs"), format!("{name}.js"));
            project.asyncify(&[&source, "--format", format, "-o", &output]).ok();
        }
        let shown = "7 main 1 2 main beside old\ntrue true true\ntrue node:fs\n";
        assert_eq!(project.node(&["main.js"]).ok(), shown, "{format}");
        assert_eq!(project.node(&["user.mjs"]).ok(), "1\n", "{format}");
    }
}

#[test]
fn a_name_cannot_be_both_forwarded_and_exported() {
    let project = Project::new(&[("main.fs", "export {join} from 'path'\nexport join: 1")]);
    project.asyncify(&["main.fs"]).fails(1, &["exported twice", "main.fs:2:8"]);
}

#[test]
fn own_names_do_not_disturb_what_the_forms_use() {
    let main = "func f(Math, BigInt)\n    return [Math ** 2, 2n ** 3n]\nconsole.log(f(3))";
    assert_eq!(Project::new(&[("main.fs", main)]).output_of(&["main.fs"]), "[ 9, 8n ]\n");
}

#[test]
fn the_repl_takes_them() {
    let input = "{a := 1, ...others}: {b: 2}\nswitch a\n    case 1\n        console.log(others)\n\n\
        a **= 2\nclass Box\n    static made: [a]\n    get size()\n        return 3\n\n\
        [...Box.made, Box()?.size ?? 0]\n";
    Project::new(&[])
        .on_each_engine(&["repl"], input, |ran| assert_eq!(ran.ok(), "{ b: 2 }\n[ 1, 3 ]\n"));
}

#[test]
fn source_maps_point_into_them() {
    let cases = [
        ("func f(a := null.x)\n    0\nf()", "main.fs:1:18"),
        ("o: {a: null}\nconsole.log(o?.a.b)", "main.fs:2:18"),
        ("switch 1\n    case 0, null.x\n        0", "main.fs:2:18"),
        ("class A\n    size: null.x\nA()", "main.fs:2:16"),
        ("func boom()\n    null.x\nboom(...[1])", "main.fs:3:1"),
    ];
    for (source, place) in cases {
        let project = Project::new(&[("main.fs", source)]);
        project.asyncify(&["main.fs", "-o", "main.js", "--source-map"]).ok();
        project.node(&["--enable-source-maps", "main.js"]).fails(1, &[place]);
    }
}

#[test]
fn inspect_shows_them() {
    let source = "class A\n    static n: 1n\n    get x()\n        return this?.y\n\
        func f({a}, b := 1, ...c)\n    for d in [...c]\n        switch d\n          \
        case a\n            break d\n";
    let project = Project::new(&[("main.fs", source)]);
    let tree = project.asyncify(&["inspect", "tree", "main.fs"]).ok();
    let parts =
        ["static fields", "Field n", "1n", "get x()", "Chain", "Optional", "Spread", "Switch"];
    for part in parts.into_iter().chain(["f({a}, b := …, ...c)", "default: Literal", "break d"]) {
        assert!(tree.contains(part), "{part} in {tree}");
    }
    for stage in ["tokens", "scopes", "output"] {
        assert!(project.asyncify(&["inspect", stage, "main.fs"]).ok().contains('f'));
    }
}

#[test]
fn long_ones_compile_and_run() {
    const COUNT: usize = 3000;
    let cases = (0..COUNT).map(|n| format!("    case {n}, -{n}\n        console.log({n})\n"));
    let defaults = (0..COUNT).map(|n| format!("p{n} := now({n}, %%), "));
    let main = format!(
        "now: (v, %%): v\no: {{}}\no.o: o\no.f: (v): this\n\
         console.log(o{links} = o, o{calls} = o, [{spreads}].length, null{absent} ?? 1)\n\
         switch -7\n{cases}func f({defaults}%%)\n    return p2999\nconsole.log(f(%%))",
        links = "?.o".repeat(COUNT),
        calls = "?.f?.(now(1, %%))".repeat(COUNT),
        spreads = "...[1], ".repeat(COUNT),
        absent = " ?? null".repeat(COUNT),
        cases = cases.collect::<String>(),
        defaults = defaults.collect::<String>(),
    );
    let printed = Project::new(&[("main.fs", &main)]).output_of(&["main.fs"]);
    assert_eq!(printed, "true true 3000 1\n7\n2999\n");
}

#[test]
fn deep_ones_are_refused() {
    for opening in ["2 ** ", "({a := ", "([a]): ", "[...", "{[", "(a := "] {
        let project = Project::new(&[("main.fs", &format!("x: {}1", opening.repeat(100_000)))]);
        project.asyncify(&["main.fs"]).fails(1, &["too-deep"]);
    }
}
